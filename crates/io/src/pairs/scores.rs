//! The scores of pairs, and the question of where to cut them.

use partscore_core::words::{counted, grouped, quoted};
use partscore_core::{Choice, Error, Result, checkpoint_at, ensure_room};

use super::options::threshold_setting;
use crate::ask::{about_literal, undecided};
use crate::cell::{as_text, is_missing, number};
use crate::names::names_a_distance;
use crate::sheet::{Column, Sheet};

/// The words for a match, and those for none.
const WORDS: [([&str; 6], f64); 2] = [
    (["true", "t", "yes", "y", "match", "accept"], 1.0),
    (["false", "f", "no", "n", "non-match", "reject"], 0.0),
];

/// A number, which may be infinite as a match weight is, or a word for 1 or 0.
pub(super) fn parse(cell: &str) -> Option<f64> {
    let as_word = || {
        WORDS
            .iter()
            .find(|(words, _)| words.iter().any(|word| cell.eq_ignore_ascii_case(word)))
            .map(|&(_, score)| score)
    };
    cell.parse().ok().filter(|score: &f64| !score.is_nan()).or_else(|| number(cell)).or_else(as_word)
}

/// One score a row.
pub(super) fn read(sheet: &Sheet, at: usize, is_literal: bool) -> Result<Vec<f64>> {
    let (column, name) = (&sheet.columns[at], quoted(&sheet.names[at]));
    if names_a_distance(&sheet.names[at]) && !is_literal {
        let message = format!(
            "Column {name} seems to be lower for likelier matches, but a higher score links sooner. Negate it first."
        );
        return Err(about_literal(
            undecided(message),
            "Or is higher better here?",
            "A higher value is a likelier match",
        ));
    }
    let score = |(position, cell): (usize, &[u8])| {
        checkpoint_at(position);
        let cell = as_text(cell);
        parse(cell).ok_or_else(|| {
            let message = match is_missing(cell) {
                true => format!("This pair has no score in column {name}. Remove it, or give it one."),
                false => format!("The score {} in column {name} is not a number, yes or no. Remove the pair, or give it one.", quoted(cell)),
            };
            Error::invalid(message).at_line(sheet.line_of(at, cell))
        })
    };
    ensure_room(sheet.rows, 3 * 8);
    let distinct: Vec<f64> = column.texts().iter().enumerate().map(score).collect::<Result<_>>()?;
    Ok(match column {
        Column::Coded(codes, _) => codes.iter().map(|code| distinct[code.cast_unsigned() as usize]).collect(),
        _ => distinct,
    })
}

pub(super) fn ask_for_threshold(name: &str, scores: &[f64]) -> Error {
    let (low, high) = scores
        .iter()
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &score| (low.min(score), high.max(score)));
    let usual: &[f64] = match (low, high) {
        (0.0.., ..=1.0) => &[0.5, 0.9, 0.99],
        (0.0.., 50.0..=100.0) => &[50.0, 90.0],
        _ => &[0.0, high],
    };
    let mut offered = Vec::new();
    for &threshold in usual.iter().chain([&low]) {
        let matches = scores.iter().filter(|&&score| score >= threshold).count();
        if matches > 0 && offered.iter().all(|&(_, earlier)| earlier != matches) {
            offered.push((threshold, matches));
        }
    }
    let choice = |(threshold, matches): (f64, usize)| {
        let (matches, pairs) = (grouped(matches as u64), counted(scores.len() as u64, "pair"));
        Choice::setting(
            vec![threshold_setting(threshold)],
            format!("{threshold} or more: {matches} of {pairs}"),
        )
    };
    let message = format!(
        "These pairs have scores in column {}, from {low:?} to {high:?}, and one that scores low is no match. A sweep scores every threshold.",
        quoted(name)
    );
    let ask = "What is the least score of a match? Any number will do.";
    undecided(message).asking("threshold", ask, offered.into_iter().map(choice).collect())
}
