//! Labels that differ only in how they are written.

use std::borrow::Cow;

use partscore_core::{Result, TextEncoder, Texts, checkpoint, ensure_room, plain_integer};

use crate::cell::{as_text, clean, is_missing};

/// What the half-width kana and their marks stand for, in order.
const KANA: &str = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテ\
    トナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン\u{3099}\u{309a}";
/// Zeros past this many are not written out.
const LONGEST_NUMBER: usize = 40;

/// For each name, the first that is another spelling of it. `None` if that is always itself.
pub fn first_spellings(names: &Texts) -> Result<Option<Vec<usize>>> {
    if names.iter().inspect(|_| checkpoint(8)).all(is_plainest) || have_one_stem(names) {
        return Ok(None);
    }
    ensure_room(names.len(), 4 * size_of::<usize>());
    let (mut folded, mut firsts) = (TextEncoder::default(), Vec::new());
    let mut spellings = Vec::with_capacity(names.len());
    for (code, name) in names.iter().map(as_text).enumerate() {
        checkpoint(32);
        if is_missing(name) {
            spellings.push(code);
            continue;
        }
        let group = folded.code(plainest(name).as_bytes())?.cast_unsigned() as usize;
        if group == firsts.len() {
            firsts.push(code);
        }
        spellings.push(firsts[group]);
    }
    Ok(spellings.iter().enumerate().any(|(code, &first)| code != first).then_some(spellings))
}

/// Whether the names are one word and a number, as `E7` and `E12` are.
fn have_one_stem(names: &Texts) -> bool {
    fn stem(name: &[u8]) -> &[u8] {
        &name[..name.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)]
    }
    let first =
        names.iter().next().map(stem).filter(|stem| stem.first().is_some_and(u8::is_ascii_alphabetic));
    first.is_some_and(|first| names.iter().inspect(|_| checkpoint(8)).all(|name| stem(name) == first))
}

/// Whether [`plainest`] would surely leave the name as it is.
fn is_plainest(name: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_-:".contains(byte);
    plain_integer(name).is_some()
        || (name.first().is_none_or(u8::is_ascii_lowercase) && name.iter().all(is_plain))
}

/// The name at ordinary width, in lower case, with no spaces or final full stop, and a number in one way.
fn plainest(name: &str) -> String {
    let mut plain = narrowed(name).to_lowercase();
    plain.retain(|c| !c.is_whitespace());
    if plain.len() > 1 && plain.ends_with(['.', '。']) {
        plain.pop();
    }
    plainest_number(&plain).unwrap_or(plain)
}

/// The name with ordinary characters for full-width and half-width ones. Unicode's compatibility
/// forms would also merge `x²` with `x2`, and their tables would weigh on the page.
fn narrowed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        return name.into();
    }
    let ordinary = |c: char| match u32::from(c) {
        code @ 0xff01..=0xff5e => char::from_u32(code - 0xfee0),
        code @ 0xff61..=0xff9f => KANA.chars().nth((code - 0xff61) as usize),
        _ => None,
    };
    clean(&name.chars().map(|c| ordinary(c).unwrap_or(c)).collect::<String>()).into_owned().into()
}

/// One spelling for each number, worked out on its digits so that none is lost.
fn plainest_number(text: &str) -> Option<String> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    if !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        || whole.len() + fraction.len() == 0
    {
        return None;
    }
    let digits = format!("{whole}{fraction}");
    let zeros = digits.len() - digits.trim_end_matches('0').len();
    let power = i64::from(exponent.parse::<i32>().ok()?) + zeros as i64 - fraction.len() as i64;
    let sign = if text.starts_with('-') { "-" } else { "" };
    Some(match (digits.trim_matches('0'), usize::try_from(power)) {
        ("", _) => "0".to_owned(),
        (digits, Ok(zeros @ ..LONGEST_NUMBER)) => format!("{sign}{digits}{}", "0".repeat(zeros)),
        (digits, _) => format!("{sign}{digits}e{power}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_label() {
        for spellings in [
            &["1", "1.0", "1e0", "01", "+1", "1.", "1,0", "１", "1.000000000000000000e+00", "10e-1"][..],
            &["0", "-0.0", "0e5"],
            &["-1", "-1.0"],
            &["T cell", "t  cell", "Tcell", "T cell.", "Ｔ cell"],
            &["ガ", "ｶﾞ"],
        ] {
            assert!(
                spellings.iter().all(|spelling| plainest(spelling) == plainest(spellings[0])),
                "{spellings:?}"
            );
        }
    }

    #[test]
    fn different_labels() {
        for (a, b) in [
            ("CD4+", "CD4-"),
            ("1", "-1"),
            ("1", "10"),
            ("x²", "x2"),
            ("9007199254740992", "9007199254740993"),
        ] {
            assert_ne!(plainest(a), plainest(b));
        }
    }
}
