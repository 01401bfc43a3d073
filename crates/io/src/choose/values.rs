//! Turns a chosen column into the core's labels or weights.

use std::collections::HashSet;

use partscore_core::words::{counted, quoted};
use partscore_core::{
    Choice, Error, Ints, Labels, MISSING, Result, Shared, TextEncoder, Texts, WrittenNames, narrow,
    plain_integer, written_count,
};

use super::undecided;
use crate::Layout;
use crate::cell::{as_text, is_missing};
use crate::column::Kind;
use crate::options::Case;
use crate::sheet::Sheet;

/// The fewest items among which all-different labels are suspect.
const MANY_ITEMS: usize = 20;

/// The labels of a column, and warnings about them. `is_literal` takes `2 8` for one label.
pub fn labels(
    sheet: &Sheet,
    at: usize,
    case: Option<Case>,
    is_literal: bool,
) -> Result<(Labels, Vec<String>)> {
    let (mut codes, mut names) = sheet.columns[at].encoded()?;
    let line_of = |name: &str| sheet.line(sheet.columns[at].position(name).unwrap_or_default());
    if let Some(name) = several_labels(&names).filter(|_| !is_literal && sheet.layout != Layout::Clusters) {
        let message = format!(
            "This item is in several clusters, {}. Clusters that overlap cannot be scored.",
            quoted(name)
        );
        let choices = vec![Choice::new(sheet.layout.name(), "Take the whole text as one label")];
        return Err(Error::invalid(message).at_line(line_of(name)).asking(
            "layout",
            "Is that one label?",
            choices,
        ));
    }
    let merged = if case == Some(Case::Keep) { None } else { first_spellings(&names)? };
    if let (Some(first), None) = (&merged, case) {
        let twins: Vec<usize> = (0..first.len()).filter(|&code| first[code] != code).collect();
        let [earlier, later] = [first[twins[0]], twins[0]].map(|code| as_text(names.get(code)));
        let count = codes.iter().filter(|&&code| first[index(code)] != index(code)).count() as u64;
        let message = format!(
            "The labels {} and {} differ only in letter case. In all, {} affected.",
            quoted(earlier),
            quoted(later),
            counted(count, "item") + if count == 1 { " is" } else { " are" }
        );
        let choices = vec![
            Choice::new("fold", "They are the same cluster"),
            Choice::new("keep", "They are different clusters"),
        ];
        let error = undecided(message).at_line(line_of(later)).affecting(count);
        return Err(error.asking("case", "Are they the same cluster?", choices));
    }
    if merged.is_some() || names.iter().any(|name| is_missing(as_text(name))) {
        (codes, names) = recode(&codes, &names, merged.as_deref())?;
    }
    let warnings =
        warning(&names, sheet.rows).map(|what| format!("Column {} {what}", quoted(&sheet.names[at])));
    Ok((Labels::coded(codes, WrittenNames(names)), warnings.into_iter().collect()))
}

fn index(code: i32) -> usize {
    code.cast_unsigned() as usize
}

/// A label such as `2 8` that lists another label, as LFR writes an overlapping node.
fn several_labels(names: &Texts) -> Option<&str> {
    let parts = |name| <[u8]>::split(name, |byte| b" \t;".contains(byte)).filter(|part| !part.is_empty());
    let is_list = |name: &&[u8]| name.iter().any(|byte| b" \t;".contains(byte));
    let mut lists = names
        .iter()
        .filter(is_list)
        .filter(|&name| parts(name).all(|part| plain_integer(part).is_some()))
        .peekable();
    lists.peek()?;
    let mut seen: HashSet<&[u8]> = names.iter().collect();
    lists.find(|&name| parts(name).any(|part| !seen.insert(part))).map(as_text)
}

/// For each name, the first that equals it apart from letter case. `None` if that is always itself.
fn first_spellings(names: &Texts) -> Result<Option<Vec<usize>>> {
    if !names.iter().flatten().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()) {
        return Ok(None);
    }
    let (mut folded, mut firsts) = (TextEncoder::default(), Vec::new());
    let mut spellings = Vec::with_capacity(names.len());
    for (code, name) in names.iter().map(as_text).enumerate() {
        if is_missing(name) {
            spellings.push(code);
            continue;
        }
        let group = index(folded.code(name.to_lowercase().as_bytes())?);
        if group == firsts.len() {
            firsts.push(code);
        }
        spellings.push(firsts[group]);
    }
    Ok(spellings.iter().enumerate().any(|(code, &first)| code != first).then_some(spellings))
}

/// Marks missing labels and merges spellings. Returns the new codes, and the names that remain.
fn recode(codes: &[i32], names: &Texts, first_spellings: Option<&[usize]>) -> Result<(Shared<i32>, Texts)> {
    let (mut kept, mut new_codes) = (Texts::default(), Vec::with_capacity(names.len()));
    for (code, name) in names.iter().enumerate() {
        new_codes.push(match first_spellings.map_or(code, |firsts| firsts[code]) {
            _ if is_missing(as_text(name)) => MISSING,
            first if first < code => new_codes[first],
            _ => kept.push(name).map(|()| narrow(kept.len() - 1).cast_signed())?,
        });
    }
    let codes: Vec<i32> = codes.iter().map(|&code| new_codes[index(code)]).collect();
    Ok((Shared::new(codes), kept))
}

fn warning(names: &Texts, rows: usize) -> Option<String> {
    if Kind::of(names) == Kind::Measurements && names.len() > 2 {
        return Some(
            "looks like continuous numbers, not labels: each distinct value counts as a cluster.".to_owned(),
        );
    }
    if rows >= MANY_ITEMS && names.len() == rows {
        return Some("looks like ids, not labels: every item has a different value.".to_owned());
    }
    let mut pointed = names.iter().filter_map(|name| Some((name.strip_suffix(b".0")?, name))).peekable();
    pointed.peek()?;
    let all: HashSet<&[u8]> = names.iter().collect();
    let (plain, pointed) = pointed.find(|(plain, _)| all.contains(plain))?;
    Some(format!(
        "has both {} and {}, which count as different labels.",
        quoted(as_text(plain)),
        quoted(as_text(pointed))
    ))
}

pub fn weights(sheet: &Sheet, at: usize) -> Result<Ints> {
    let (codes, names) = sheet.columns[at].encoded()?;
    let parse = |name: &[u8]| {
        let text = as_text(name);
        written_count(text).ok_or_else(|| {
            let message = format!(
                "A weight must be a whole number, 0 or more, with no separators, not {}.",
                quoted(text)
            );
            Error::invalid(message).at_line(sheet.line(sheet.columns[at].position(text).unwrap_or_default()))
        })
    };
    let counts: Vec<u64> = names.iter().map(parse).collect::<Result<_>>()?;
    Ok(codes.iter().map(|&code| counts[index(code)]).collect::<Vec<u64>>().into())
}
