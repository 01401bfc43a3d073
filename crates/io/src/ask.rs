//! Questions that several steps of the reader ask.

use partscore_core::words::quoted;
use partscore_core::{Choice, Error, ErrorKind, Options, Setting};

/// An error whose only fault is that the input could mean several things.
pub fn undecided(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Choice, message)
}

/// An answer that sets each option to its value.
pub fn answer(settings: &[(&str, &str)], meaning: impl Into<String>) -> Choice {
    Choice::setting(settings.iter().map(|&(option, value)| Setting::text(option, value)).collect(), meaning)
}

/// Offers to take odd values as they are written.
pub fn about_literal(error: Error, ask: &str, meaning: &str) -> Error {
    error.asking("literal", ask, vec![Choice::new("yes", meaning)])
}

/// Adds the answer that the clusters are meant to overlap, before the question's own.
pub fn or_overlap(error: Error) -> Error {
    let choices = vec![Options::overlap_choice()];
    match error.question.clone() {
        Some(question) => error.asking(question.option, question.ask, [choices, question.choices].concat()),
        None => error.asking("overlap", "Can an item be in several clusters?", choices),
    }
}

pub fn about_header(first_row: &[String]) -> Error {
    let message = format!("The first row, {}, could be a header or an item.", quoted(&first_row.join(", ")));
    let choices =
        vec![Choice::new("yes", "It names the columns"), Choice::new("no", "It is an item like the rest")];
    undecided(message).asking("header", "Is the first row a header?", choices)
}
