//! Vectors, factors and lists as R's console prints them.

use std::collections::HashSet;

use partscore_core::{Error, Result, checkpoint, ensure_room, ensure_room_to_grow};

use super::literal::unquoted;
use crate::cell::all_distinct;
use crate::faults::elided;
use crate::layout::Layout;
use crate::lines::{is_comment, numbered_lines, raw_lines};
use crate::sheet::{Sheet, SheetBuilder};

/// The fewest values on a line that make names above values likelier than a table.
const FEWEST_NAMES: usize = 4;
/// The widest label of a factor whose padding is looked for.
const WIDEST_LABEL: usize = 200;

/// The position that opens a line such as `[26] 3 3 0`, and its values.
fn indexed(line: &str) -> Option<(usize, &str)> {
    let (position, values) = line.strip_prefix('[')?.split_once("] ")?;
    Some((position.parse().ok()?, values))
}

/// The name in a line such as `[[2]]` or `$north`, which opens an element of a list.
fn element(line: &str) -> Option<&str> {
    let numbered = || line.strip_prefix("[[")?.strip_suffix("]]").filter(|name| name.parse::<u64>().is_ok());
    line.strip_prefix('$').map(|name| name.trim_matches('`')).or_else(numbered)
}

/// The levels in the line that follows a factor.
fn levels(line: &str) -> Option<&str> {
    line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').strip_prefix("Levels:")
}

fn is_output(line: &str) -> bool {
    !line.trim_start().starts_with("> ") && !is_comment(line.as_bytes())
}

fn output(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = numbered_lines(text).filter(|(_, line)| is_output(line));
    // A title, such as kmeans gives its labels.
    lines.skip_while(|(_, line)| line.ends_with(':'))
}

/// `None` if R did not print this.
pub fn read(text: &str) -> Result<Option<Sheet>> {
    let first: Vec<&str> = output(text).map(|(_, line)| line).take(2).collect();
    // Ids such as [1] and [2], each with one label, are a table.
    let is_vector =
        |line: &str| matches!(indexed(line), Some((1, values)) if values.trim().contains([' ', '"']));
    match first[..] {
        [name, values] if element(name).is_some() && indexed(values).is_some() => {
            vectors(text, true).map(Some)
        }
        [line, ..] if is_vector(line) => vectors(text, false).map(Some),
        _ => named_vector(text),
    }
}

/// One vector of labels, or a list with a vector of members for each cluster.
fn vectors(text: &str, is_list: bool) -> Result<Sheet> {
    let mut builder = match is_list {
        true => SheetBuilder::of_members(Layout::Printed),
        false => SheetBuilder::new(Layout::Printed, &["cluster"]),
    };
    let factor_levels = output(text).find_map(|(_, line)| levels(line)).map(Levels::of);
    let (mut name, mut count) = ("", 0);
    for (number, line) in output(text).take_while(|(_, line)| is_list || levels(line).is_none()) {
        let refuse = |message: &str| Error::invalid(message).at_line(number);
        if line.starts_with("[ reached") {
            return Err(elided().at_line(number));
        }
        if let Some(next) = element(line).filter(|_| is_list) {
            (name, count) = (next, 0);
            continue;
        }
        let (position, values) =
            indexed(line).ok_or_else(|| refuse("Expected a line such as \"[1] 3 3 0\"."))?;
        if position != count + 1 {
            return Err(refuse(
                "The position that opens this line does not follow from the values above it.",
            ));
        }
        let padded = factor_levels.as_ref().and_then(|levels| padded_labels(values, levels));
        let values = padded.or_else(|| words(values)).ok_or_else(|| refuse("A quote here is not closed."))?;
        count += values.len();
        values.iter().try_for_each(|value| builder.push(&[value, name][..=is_list.into()], number))?;
    }
    Ok(builder.finish())
}

/// Values between spaces, quoted or bare.
fn words(mut line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    loop {
        line = line.trim_start();
        let word;
        (word, line) = match line.split_once(' ').unwrap_or((line, "")) {
            ("", _) => return Some(words),
            _ if line.starts_with('"') => unquoted(line)?,
            (word, rest) => (word.to_owned(), rest),
        };
        checkpoint(32);
        ensure_room_to_grow(words.len(), 2 * size_of::<String>());
        words.push(word);
    }
}

/// The words in a factor's levels. Those are not padded, so where one ends is unknown.
struct Levels<'a> {
    words: HashSet<&'a str>,
    count: usize,
}

impl<'a> Levels<'a> {
    fn of(line: &'a str) -> Self {
        Self { words: line.split_whitespace().collect(), count: line.split_whitespace().count() }
    }

    /// Whether there could be a level for each of the labels.
    fn allow(&self, labels: &[String]) -> bool {
        let distinct: HashSet<&String> = labels.iter().filter(|label| *label != "<NA>").collect();
        let words = || distinct.iter().flat_map(|label| label.split_whitespace());
        self.words.contains("...")
            || (words().count() <= self.count && words().all(|word| self.words.contains(word)))
    }
}

/// A factor's labels, which are unquoted and may hold spaces, but are padded to one width.
fn padded_labels(line: &str, levels: &Levels) -> Option<Vec<String>> {
    ensure_room(line.len(), size_of::<char>() + size_of::<String>());
    let chars: Vec<char> = line.chars().collect();
    let of_width = |width: usize| {
        checkpoint(chars.len());
        let is_cell = |cell: &[char]| cell[0] != ' ' && cell.get(width).is_none_or(|&gap| gap == ' ');
        let label =
            |cell: &[char]| is_cell(cell).then(|| cell.iter().collect::<String>().trim_end().to_owned());
        chars.chunks(width + 1).map(label).collect::<Option<Vec<_>>>()
    };
    (1..=chars.len().min(WIDEST_LABEL)).find_map(of_width).filter(|labels| levels.allow(labels))
}

/// Where each word of a line ends.
fn word_ends(line: &str) -> impl Iterator<Item = usize> {
    let next = line.chars().skip(1).chain([' ']);
    line.chars().zip(next).enumerate().filter(|&(_, (c, next))| c != ' ' && next == ' ').map(|(at, _)| at)
}

/// A vector with names, which R prints as a line of names above each line of values.
fn named_vector(text: &str) -> Result<Option<Sheet>> {
    let lines = raw_lines(text).filter(|(_, line)| !line.trim().is_empty() && is_output(line));
    let mut lines = lines.take_while(|(_, line)| levels(line).is_none());
    let mut builder = SheetBuilder::of_items(Layout::Printed);
    while let Some((_, names)) = lines.next() {
        let is_first = builder.sheet.rows == 0;
        let is_plain = |line: &str| !line.contains([',', ';', '\t']);
        let Some((number, values)) = lines.next() else { return Ok(None) };
        if !is_plain(names)
            || !word_ends(names).eq(word_ends(values))
            || !all_distinct(names.split_whitespace())
            || (is_first && word_ends(names).count() < FEWEST_NAMES)
        {
            return Ok(None);
        }
        for (name, value) in names.split_whitespace().zip(values.split_whitespace()) {
            builder.push(&[name, value.trim_matches('"')], number)?;
        }
    }
    // Otherwise the lines could be rows of a table, or clusters of one size.
    Ok(Some(builder.finish())
        .filter(|sheet| sheet.columns[0].is_distinct() && !sheet.columns[1].is_distinct()))
}
