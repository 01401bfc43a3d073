//! Finds what separates the cells of a text.

use partscore_core::{Choice, Error, Result, checkpoint};

use super::sample::{SAMPLE_BYTES, SAMPLE_ROWS, is_marked};
use crate::cell::{all_distinct, has_only_spaced_commas, is_number, most_common, nearly_all};
use crate::lines::{head, is_comment, numbered_lines, raw_lines, tail};
use crate::separator::Separator;

/// How much of one line is looked at.
const LONGEST_LINE: usize = 1 << 20;

/// The lines that show the text's shape: neither comments nor, unless all are, lines that may be.
pub fn telling_lines(text: &str) -> Vec<&str> {
    let mut budget = SAMPLE_BYTES;
    let lines = numbered_lines(text).map(|(_, line)| line).filter(|line| !is_comment(line.as_bytes()));
    let within_budget = |line: &&str| {
        let had_room = budget > 0;
        budget = budget.saturating_sub(line.len());
        had_room
    };
    let (marked, plain): (Vec<&str>, Vec<&str>) =
        lines.take(SAMPLE_ROWS).take_while(within_budget).partition(|line| is_marked(line));
    if plain.is_empty() { marked } else { plain }
}

/// How often `separator` occurs in `line` outside quotes.
fn count(line: &str, separator: Separator) -> usize {
    checkpoint(line.len());
    let line = (0..=line.len().min(LONGEST_LINE)).rev().find_map(|end| line.get(..end)).unwrap_or_default();
    let outside = line.split('"').step_by(2).flat_map(str::bytes);
    outside.filter(|&byte| byte == separator.byte()).count()
}

/// `None` if no line has more than one cell.
pub fn detect(lines: &[&str]) -> Result<Option<Separator>> {
    let counts = |separator| lines.iter().map(move |line| count(line, separator)).filter(|&count| count > 0);
    let present = |separator| counts(separator).count();
    let steady = |separator| most_common(counts(separator)).1;
    // Of equals, the last is the greatest.
    let marks = [Separator::Comma, Separator::Semicolon, Separator::Tab];
    let usual = marks.into_iter().filter(|&mark| present(mark) * 2 >= lines.len().max(1));
    match usual.max_by_key(|&mark| if mark == Separator::Tab { present(mark) } else { steady(mark) }) {
        Some(Separator::Semicolon) if steady(Separator::Comma) == lines.len() && !commas_are_text(lines) => {
            let choices = [Separator::Comma, Separator::Semicolon]
                .map(|mark| Choice::new(mark.name(), format!("Split at each {}", mark.name())));
            Err(Error::invalid("Every line has both commas and semicolons.").asking(
                "separator",
                "Which separates the columns?",
                choices.into(),
            ))
        }
        Some(mark) => Ok(Some(mark)),
        None if is_piped(lines) => Ok(Some(Separator::Pipe)),
        None if !lines.is_empty() && nearly_all(present(Separator::Space), lines.len()) => {
            Ok(Some(Separator::Space))
        }
        None => {
            let rare = marks.into_iter().max_by_key(|&mark| present(mark));
            Ok(rare.into_iter().chain([Separator::Space]).find(|&mark| present(mark) > 0))
        }
    }
}

/// The separator in the last line of a text whose first `lines` have one value each, all different.
/// Clusters may be sorted with the single items first.
pub fn detect_late(text: &str, lines: &[&str]) -> Result<Option<Separator>> {
    let last = numbered_lines(tail(text, SAMPLE_BYTES)).last().map(|(_, line)| line);
    let last = last.filter(|line| !is_marked(line) && all_distinct(lines.iter().copied()));
    last.map_or(Ok(None), |line| detect(&[line]))
}

/// Whether the rows line up at single spaces and not at runs of them, as they do where a cell is empty.
pub fn has_empty_cells_between_spaces(text: &str) -> bool {
    let is_row = |line: &&str| !line.is_empty() && !is_marked(line);
    let lines = || raw_lines(head(text, SAMPLE_BYTES)).map(|(_, line)| line).filter(is_row).take(SAMPLE_ROWS);
    let has_empty_cell = |line: &str| line.contains("  ") || line.ends_with(' ');
    let counts = || lines().map(|line| count(line, Separator::Space));
    lines().skip(1).any(|line| has_empty_cell(line) || line.starts_with(' '))
        && lines().next().is_some_and(|first| !has_empty_cell(first))
        && !lines().any(|line| line.contains('\t'))
        && counts().min() == counts().max()
}

/// Ids and labels often hold pipes, so they separate only lines that differ and all have as many.
fn is_piped(lines: &[&str]) -> bool {
    let [first, _, ..] = lines else { return false };
    let pipes = count(first, Separator::Pipe);
    pipes > 0
        && !first.contains([' ', '\t', ',', ';'])
        && lines.iter().all(|line| count(line, Separator::Pipe) == pipes)
        && all_distinct(lines.iter().copied())
}

/// Whether each comma is a decimal one or is followed by a space, as in `0,5` and `Smith, Jo`.
fn commas_are_text(lines: &[&str]) -> bool {
    let mut cells = lines.iter().flat_map(|line| line.split(';'));
    cells.all(|cell| is_number(cell.trim()) || has_only_spaced_commas(cell))
}
