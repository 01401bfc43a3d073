//! What one value of a file is: its clean form, and what it looks like.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use partscore_core::{checkpoint, ensure_room_to_grow};

const MISSING: &[&str] = &[
    "",
    "NA",
    "N/A",
    "n/a",
    "#N/A",
    "<NA>",
    "NaN",
    "nan",
    "NAN",
    "None",
    "null",
    "NULL",
    "#DIV/0!",
    "#NAME?",
    "#NULL!",
    "#NUM!",
    "#REF!",
    "#VALUE!",
    "#SPILL!",
    "#CALC!",
    "#FIELD!",
    "#BLOCKED!",
    "#CONNECT!",
    "#BUSY!",
    "#UNKNOWN!",
];

/// The value trimmed and in Unicode's composed form, with ordinary spaces for no-break ones.
#[inline(always)]
pub fn clean(cell: &str) -> Cow<'_, str> {
    if cell.is_ascii() { cell.trim_ascii().into() } else { clean_unicode(cell) }
}

fn clean_unicode(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
    let cell = composed(cell);
    if cell.contains('\u{a0}') { cell.replace('\u{a0}', " ").into() } else { cell }
}

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
fn composed(cell: &str) -> Cow<'_, str> {
    const { icu_normalizer::ComposingNormalizerBorrowed::new_nfc() }.normalize(cell)
}

/// JavaScript hosts implement the same standard, which spares the page its tables.
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
fn composed(cell: &str) -> Cow<'_, str> {
    // Nothing below the combining marks changes.
    if cell.chars().all(|c| c < '\u{300}') {
        return cell.into();
    }
    String::from(js_sys::JsString::from(cell).normalize("NFC")).into()
}

/// Stored values came from text, so they are UTF-8.
pub fn as_text(stored: &[u8]) -> &str {
    str::from_utf8(stored).unwrap_or_default()
}

pub fn is_missing(cell: &str) -> bool {
    is_missing_bytes(cell.as_bytes())
}

pub fn is_missing_bytes(cell: &[u8]) -> bool {
    MISSING.iter().any(|word| word.as_bytes() == cell)
}

/// Whether the value is what a console prints in place of those it leaves out.
pub fn is_ellipsis(cell: &str) -> bool {
    matches!(cell, ".." | "..." | "…" | "⋮")
}

/// The number that a value spells, with a decimal point or comma.
pub fn number(cell: &str) -> Option<f64> {
    if !cell.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    cell.parse().or_else(|_| cell.replacen(',', ".", 1).parse()).ok()
}

pub fn is_digits(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_number(cell: &str) -> bool {
    is_digits(cell) || number(cell).is_some()
}

pub fn is_fraction(cell: &str) -> bool {
    cell.bytes().any(|byte| matches!(byte, b'.' | b',' | b'-'))
        && number(cell).is_some_and(|number| number.fract() != 0.0)
}

pub fn is_word(cell: &str) -> bool {
    !is_missing(cell) && !is_number(cell)
}

pub fn has_digit(cell: &str) -> bool {
    cell.bytes().any(|byte| byte.is_ascii_digit())
}

/// How many more brackets the value opens than it closes.
pub fn open_brackets(value: &str) -> isize {
    value.matches(['[', '(', '{']).count().cast_signed()
        - value.matches([']', ')', '}']).count().cast_signed()
}

/// Whether a space follows each comma, as in `Smith, Jo`.
pub fn has_only_spaced_commas(cell: &str) -> bool {
    cell.split(',').skip(1).all(|after| after.starts_with(' '))
}

/// Whether two values differ only in their numbers, as `cell_7` and `cell_12` do.
pub fn same_pattern(a: &str, b: &str) -> bool {
    checkpoint(16);
    fn words(cell: &str) -> impl Iterator<Item = &str> {
        cell.split(|c: char| c.is_ascii_digit()).filter(|word| !word.is_empty())
    }
    (is_digits(a) && is_digits(b)) || (has_digit(a) && has_digit(b) && words(a).eq(words(b)))
}

/// The first value, if all have its pattern.
pub fn common_pattern<'a>(mut cells: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    cells.next().filter(|first| has_digit(first) && cells.all(|cell| same_pattern(first, cell)))
}

pub fn all_distinct<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::new();
    cells.into_iter().all(|cell| {
        checkpoint(16);
        ensure_room_to_grow(seen.len(), 2 * size_of::<&str>());
        seen.insert(cell)
    })
}

/// The most common value, the greatest of equals, and how often it occurs.
pub fn most_common(values: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut counts = HashMap::new();
    // The values nearly always come in runs.
    for run in Vec::from_iter(values).chunk_by(usize::eq) {
        *counts.entry(run[0]).or_insert(0) += run.len();
    }
    counts.into_iter().max_by_key(|&(value, count)| (count, value)).unwrap_or_default()
}

pub fn nearly_all(part: usize, whole: usize) -> bool {
    part >= whole - whole / 10
}
