//! How numbers and users' text appear inside sentences.

mod shorten;

pub use self::shorten::{shortened, shortened_to_fit};
use crate::Side;

/// The longest stretch of a user's text that a sentence quotes.
pub const QUOTED_CHARS: usize = 60;
/// Text between these two has no say in the direction of what surrounds it.
const ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];

/// `1234567` as `1,234,567`.
pub fn grouped(count: impl Into<u128>) -> String {
    let digits = count.into().to_string();
    let mut text = String::new();
    for (at, digit) in digits.chars().enumerate() {
        if at > 0 && (digits.len() - at) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 item`, `2,000 items`, `3 classes`.
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(count))
}

/// A score as people read it: four decimals, with no negative zero.
pub fn rounded(score: f64) -> String {
    match format!("{score:.4}") {
        text if text == "-0.0000" => text[1..].to_owned(),
        text => text,
    }
}

fn steers(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{fffe}' | '\u{ffff}')
}

fn runs_right_to_left(text: &str) -> bool {
    text.contains(|c| {
        matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
            || matches!(c, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
    })
}

/// Text with every control and direction character spelled out.
fn spelled_out(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Text with control and direction characters spelled out, so that it cannot steer a terminal. What is
/// [`isolated`] stays so, since it steers nothing.
pub fn printable(text: &str) -> String {
    let mut pieces = text.split(ISOLATE[0]);
    let mut shown = spelled_out(pieces.next().unwrap_or_default());
    for piece in pieces {
        shown += &match piece.split_once(ISOLATE[1]) {
            Some((inside, after)) if runs_right_to_left(inside) => isolated(inside) + &spelled_out(after),
            _ => spelled_out(&format!("{}{piece}", ISOLATE[0])),
        };
    }
    shown
}

/// A user's text, printable, and unable to reorder the numbers beside it if it runs from right to left.
pub fn isolated(text: &str) -> String {
    match printable(text) {
        // In a sentence, the names are isolated already.
        text if runs_right_to_left(&text) && !text.contains(ISOLATE[0]) => {
            format!("{}{text}{}", ISOLATE[0], ISOLATE[1])
        }
        text => text,
    }
}

/// Printable text cut to at most `chars` characters.
pub fn clipped(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some(_) => {
            let kept: String = text.chars().take(chars.saturating_sub(1)).collect();
            spelled_out(&kept) + "…"
        }
        None => spelled_out(text),
    }
}

/// A user's text as a sentence shows it, without quotes.
pub fn excerpt(text: &str) -> String {
    isolated(&clipped(text, QUOTED_CHARS))
}

/// A user's text as a sentence quotes it.
pub fn quoted(text: &str) -> String {
    in_quotes(&clipped(text, QUOTED_CHARS))
}

/// Text that is short enough already.
pub fn in_quotes(text: &str) -> String {
    isolated(&format!("\"{text}\""))
}

/// `run 3`, or `group "liver"`, for each name. A bare number would read as a score or a count.
pub fn run_names(noun: &str, names: impl IntoIterator<Item: AsRef<str>>) -> impl Fn(usize) -> String {
    let names = Vec::from_iter(names);
    let is_short =
        |name: &str| name.len() <= QUOTED_CHARS && name.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    // Only long names bear on each other.
    let all = (!names.iter().all(|name| is_short(name.as_ref()))).then(|| shortened(&names, QUOTED_CHARS));
    move |at| {
        let name = all.as_ref().map_or(names[at].as_ref(), |all| &all[at]);
        let is_number = name.parse::<f64>().is_ok_and(f64::is_finite);
        format!("{noun} {}", if is_number { name.to_owned() } else { in_quotes(name) })
    }
}

/// `a`, `a or b`, `a, b or c`.
pub fn listed(parts: &[impl AsRef<str>], conjunction: &str) -> String {
    let parts: Vec<&str> = parts.iter().map(AsRef::as_ref).collect();
    match parts.split_last() {
        None => String::new(),
        Some((last, [])) => (*last).to_owned(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// [`rounded`], or a dash for a score that has no value.
pub fn rounded_or_none(score: Option<f64>) -> String {
    score.map_or_else(|| "-".to_owned(), rounded)
}

/// A whole percentage that is `0%` only for nothing and `100%` only for everything.
pub fn percent(part: impl Into<u128>, whole: impl Into<u128>) -> String {
    let (part, whole) = (part.into(), whole.into());
    match (200 * part + whole) / (2 * whole).max(1) {
        0 if part > 0 => "under 1%".to_owned(),
        100 if part < whole => "over 99%".to_owned(),
        rounded => format!("{rounded}%"),
    }
}

/// `2 items in the partition and 1 item in the ground truth`, without a side that has none.
pub fn on_sides(counts: [u64; 2]) -> String {
    let sides = Side::BOTH.into_iter().filter(|&side| counts[side] > 0);
    listed(&Vec::from_iter(sides.map(|side| format!("{} in {side}", counted(counts[side], "item")))), "and")
}
