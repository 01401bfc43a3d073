//! Questions that several steps of the reader ask.

use partscore_core::words::quoted;
use partscore_core::{Choice, Error, ErrorKind, Options, Setting};

use crate::layout::Layout;

/// What answers to several questions mean.
pub const IS_AN_ITEM: &str = "It is an item like the rest";
pub const IS_ONE_LABEL: &str = "The whole text is one label";

/// An error whose only fault is that the input could mean several things.
pub fn undecided(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Choice, message)
}

/// An answer that sets each option to its value.
pub fn answer(settings: &[(&str, &str)], meaning: impl Into<String>) -> Choice {
    Choice::setting(settings.iter().map(|&(option, value)| Setting::text(option, value)).collect(), meaning)
}

/// The answer that the file has this layout, and its clusters overlap.
pub fn as_cover(layout: Layout, meaning: &str) -> Choice {
    answer(&[("layout", layout.name()), ("overlap", Options::KEEP)], meaning)
}

/// Offers to take odd values as they are written.
pub fn about_literal(error: Error, ask: &str, meaning: &str) -> Error {
    error.asking("literal", ask, vec![Choice::new("yes", meaning)])
}

pub fn about_layout(error: Error, choices: Vec<Choice>) -> Error {
    error.asking("layout", "How is it laid out?", choices)
}

/// Adds answers before and after those of the error's question, if it has one.
pub fn with_answers(error: Error, before: &[Choice], after: &[Choice]) -> Error {
    let Some(question) = error.question.clone() else { return error };
    error.asking(question.option, question.ask, [before, &question.choices, after].concat())
}

/// Adds the answer that the clusters are meant to overlap, before the question's own.
pub fn or_overlap(error: Error) -> Error {
    let choices = vec![Options::overlap_choice()];
    match error.question {
        Some(_) => with_answers(error, &choices, &[]),
        None => error.asking("overlap", "Can an item be in several clusters?", choices),
    }
}

pub fn about_header(first_row: &[String]) -> Error {
    let message = format!("The first row, {}, could be a header or an item.", quoted(&first_row.join(", ")));
    let choices = vec![Choice::new("yes", "It names the columns"), Choice::new("no", IS_AN_ITEM)];
    undecided(message).asking("header", "Is the first row a header?", choices)
}
