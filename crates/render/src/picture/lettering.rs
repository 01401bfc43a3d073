//! How much room text takes, and how it is made to fit.

use partscore_core::Value;
use partscore_core::words::shortened_to_fit;

pub(super) const MARGIN: f64 = 16.0;
pub(super) const FONT_SIZE: f64 = 12.0;
/// The height of a line of text.
pub(super) const LINE: f64 = 18.0;
/// From the middle of a line down to its baseline.
pub(super) const BASELINE: f64 = 4.0;
/// How far a slanted label reaches sideways, and upwards, for each pixel of its length.
pub(super) const SLANT: f64 = std::f64::consts::FRAC_1_SQRT_2;

/// A generous guess in pixels, since the viewer picks the font.
fn char_width(c: char) -> f64 {
    match c {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'' | '|' | '!' => 3.8,
        'f' | 'r' | 't' | '-' | '(' | ')' | '/' | '\\' => 4.8,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 11.6,
        'A'..='Z' | '&' | '<' | '>' | '=' | '+' | '#' => 9.2,
        ..'\u{1100}' => 7.5,
        '\u{1f000}'.. => 15.0,
        _ => 12.0,
    }
}

pub(super) fn text_width(text: &str) -> f64 {
    text.chars().map(char_width).sum()
}

pub(super) fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
    texts.into_iter().map(|text| text_width(text.as_ref())).fold(0.0, f64::max)
}

/// Printable names within `room` pixels, which differ as they did.
pub(super) fn fitted(names: &[impl AsRef<str>], room: f64) -> Vec<String> {
    shortened_to_fit(names, room, char_width)
}

/// A label's text, which is never blank.
pub(super) fn visible(label: &Value) -> String {
    let text = label.to_string();
    if text.trim().is_empty() { format!("\"{text}\"") } else { text }
}

/// The lines of a sentence, each within `room` pixels.
pub(super) fn wrapped(sentence: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split_inclusive(' ') {
        match lines.last_mut() {
            Some(line) if text_width(line) + text_width(word) <= room => *line += word,
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A count in at most four characters: `987`, `1.2k`, `35k`, `4.0M`.
pub(super) fn brief(count: u64) -> String {
    if count < 1000 {
        return count.to_string();
    }
    let (mut scaled, mut unit) = (count as f64 / 1e3, 0);
    while scaled >= 999.5 && unit < 3 {
        (scaled, unit) = (scaled / 1e3, unit + 1);
    }
    format!("{scaled:.*}{}", usize::from(scaled < 9.95), ["k", "M", "G", "T"][unit])
}
