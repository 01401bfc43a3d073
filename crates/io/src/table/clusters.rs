//! One cluster a line, with or without a `name:` before its members.

use std::collections::HashSet;

use partscore_core::words::quoted;
use partscore_core::{Error, Result};

use super::Separator;
use super::split::Splitter;
use crate::Layout;
use crate::sheet::{Sheet, SheetBuilder};

/// The name that opens a line, and the text after its colon.
pub fn split_name(text: &str) -> Option<(&str, &str)> {
    let end = text.find([':', ',', ';', '\t', '"', '\n', '\r'])?;
    let rest = text[end..].strip_prefix(':')?;
    (end > 0 && rest.chars().next().is_none_or(char::is_whitespace)).then(|| (text[..end].trim(), rest))
}

/// Whether the line is a remark such as OSLOM's `#module 0 size: 7`, not a cluster of hashtags.
pub fn is_remark(text: &str) -> bool {
    let is_tag = |word: &str| word.is_empty() || word.starts_with('#');
    text.starts_with('#')
        && !text.split(['\n', '\r']).take(1).flat_map(|line| line.split([' ', '\t', ',', ';'])).all(is_tag)
}

fn is_bracketed(text: &str) -> bool {
    let line = text.split(['\n', '\r']).next().unwrap_or_default().trim();
    line.starts_with(['[', '{']) && line.find([']', '}']) == Some(line.len() - 1)
}

pub fn read(mut splitter: Splitter, separator: Option<Separator>, are_named: bool) -> Result<Sheet> {
    let mut builder = SheetBuilder::of_items(Layout::Clusters);
    let (mut names, mut count) = (HashSet::new(), 0u64);
    while splitter.seek_row() {
        let line = splitter.line;
        if is_remark(splitter.rest()) {
            splitter.skip_line();
            continue;
        }
        let label = match split_name(splitter.rest()).filter(|_| are_named) {
            Some((name, _)) if !names.insert(name) => {
                return Err(
                    Error::invalid(format!("A second cluster is called {}.", quoted(name))).at_line(line)
                );
            }
            Some((name, members)) => {
                splitter.advance(splitter.rest().len() - members.len());
                Some(name.to_owned())
            }
            None => (!are_named).then(|| count.to_string()),
        };
        let (rows, mut is_last) = (builder.sheet.rows, false);
        // As Python prints a list or a set.
        let is_printed = are_named && is_bracketed(splitter.rest());
        while !is_last {
            let cell;
            (cell, is_last) = splitter.cell()?;
            let member = if is_printed { cell.trim_matches(['[', ']', '{', '}', '\'', '"']) } else { &cell };
            match &label {
                _ if member.is_empty() => {}
                Some(label) => builder.push(&[member, label], line)?,
                None => {
                    return Err(
                        Error::invalid("This cluster has no \"name:\", as those above have.").at_line(line)
                    );
                }
            }
        }
        count += u64::from(builder.sheet.rows > rows);
    }
    builder.sheet.separator = separator;
    Ok(builder.finish())
}
