//! Finds totals, sources and second tables among the last rows, where they would pass for items.

use partscore_core::words::quoted;
use partscore_core::{Error, Result, is_name_for_totals};

use crate::ask::{IS_AN_ITEM, about_literal, undecided};
use crate::cell::{has_digit, is_missing};
use crate::names::{Role, names_a_summary, plainly_names_a_summary};
use crate::sheet::{Column, Sheet};

/// How many of the last rows are looked at, and how many of the first they are compared with.
const ROWS: usize = 200;
const FEWEST_ITEMS: usize = 2;

pub fn check(sheet: &Sheet, ids: &Column, is_literal: bool) -> Result<()> {
    let last = sheet.rows - 1;
    let are_numbered = |end: usize| (0..end).all(|row| has_digit(ids.get(row)));
    if is_name_for_totals(ids.get(last)) && last >= FEWEST_ITEMS && are_numbered(last) {
        return Err(Error::invalid("This looks like a row of totals, not an item. Remove it.")
            .at_line(sheet.line(last)));
    }
    if is_literal || sheet.lists_members || sheet.is_double_spaced() {
        return Ok(());
    }
    let is_summary = |&row: &usize| {
        let id = ids.get(row);
        let is_set_off = sheet.line(row) > sheet.line(row - 1) + 1;
        let is_unlike = || !has_digit(id) && !is_missing(id) && are_numbered(row.min(ROWS));
        let counts_the_rows = || {
            let others = sheet.columns.iter().filter(|column| !column.is_forgotten());
            others.map(|column| column.get(row)).any(|cell| cell.parse() == Ok(row))
        };
        match names_a_summary(id) {
            _ if plainly_names_a_summary(id) => true,
            true => is_set_off || is_unlike() || (id.len() > 1 && counts_the_rows()),
            false => is_set_off && (Role::of(id).names_labels() || is_unlike()),
        }
    };
    let Some(row) = (last.saturating_sub(ROWS).max(FEWEST_ITEMS)..=last).find(is_summary) else {
        return Ok(());
    };
    let message = format!(
        "The row {} looks like a total, a remark or the start of another table. Remove the rows that are no items.",
        quoted(ids.get(row))
    );
    Err(about_literal(undecided(message).at_line(sheet.line(row)), "Is it an item?", IS_AN_ITEM))
}
