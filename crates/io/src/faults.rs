//! Faults that several layouts can have.

use partscore_core::words::quoted;
use partscore_core::{Choice, Error};

use crate::ask::about_literal;
use crate::cell::is_ellipsis;

pub fn elided() -> Error {
    Error::invalid(
        "Values were left out here when this was printed. Print them all, or write them to a file.",
    )
}

/// For lines that fit no layout because of an `odd` value. The `choices` force one.
pub fn unknown_format(odd: Option<&str>, choices: Vec<Choice>) -> Error {
    if odd.is_some_and(is_ellipsis) {
        return elided();
    }
    let cause = odd.map(|odd| format!(": {} is unlike an id or a label", quoted(odd))).unwrap_or_default();
    Error::invalid(format!("This is not a table, a list of labels or a list of clusters{cause}.")).asking(
        "layout",
        "If it is one after all, which?",
        choices,
    )
}

pub fn repeated_header() -> Error {
    Error::invalid("The header appears again, so this is several tables joined together.")
}

pub fn stray_quote() -> Error {
    let message = "A quote opens here and closes on a later line, so the rows between are read as one value. Remove the stray quotes.";
    about_literal(Error::invalid(message), "Or is that intended?", "The value does span lines")
}
