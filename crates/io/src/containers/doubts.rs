//! Refuses ids and labels that a spreadsheet changed or never worked out.

use partscore_core::words::quoted;
use partscore_core::{Error, Result, checkpoint};
use partscore_formats::Doubt;

use crate::ask::{about_literal, undecided};
use crate::cell::{as_text, is_missing};
use crate::reading::Picked;
use crate::sheet::Sheet;

pub fn check(sheet: &Sheet, picked: &Picked, is_literal: bool) -> Result<()> {
    let Some(doubts) = sheet.origin.as_ref().map(|origin| &origin.doubts).filter(|doubts| !doubts.is_empty())
    else {
        return Ok(());
    };
    let doubt_about = |value: &str| {
        checkpoint(32);
        doubts.binary_search_by(|(text, _)| text.as_str().cmp(value)).ok().map(|at| doubts[at].1)
    };
    let is_picked = sheet.marking(picked.ids.iter().chain(&picked.labels).chain(&picked.weight).copied());
    let goes_by_order = picked.ids.iter().all(|&at| sheet.columns[at].counts_rows());
    for at in (0..sheet.width()).filter(|&at| is_picked[at] || goes_by_order) {
        let values = || sheet.columns[at].texts().iter().map(as_text).filter(|value| !is_missing(value));
        let are_dates = values().all(|value| doubt_about(value) == Some(Doubt::Date));
        let matters = |&(_, doubt): &(&str, Doubt)| match doubt {
            // Formulas in any column may have been the ids.
            Doubt::Uncomputed => true,
            Doubt::Date => is_picked[at] && !is_literal && !are_dates,
            Doubt::LongNumber => is_picked[at] && !is_literal,
        };
        if let Some((value, doubt)) =
            values().filter_map(|value| Some((value, doubt_about(value)?))).find(matters)
        {
            return Err(refusal(doubt, value, &sheet.names[at]).at_line(sheet.line_of(at, value)));
        }
    }
    Ok(())
}

fn refusal(doubt: Doubt, value: &str, column: &str) -> Error {
    let column = quoted(column);
    let message = match doubt {
        Doubt::Uncomputed => {
            return Error::invalid(format!(
                "Column {column} has a formula whose result is not in the file. Open the workbook in a spreadsheet program and save it."
            ));
        }
        Doubt::Date => format!(
            "Column {column} has the date {value} among other values. A spreadsheet turns names such as MARCH1 and 1-2 into dates. Format the column as text and enter them again."
        ),
        Doubt::LongNumber => format!(
            "Column {column} has the number {value}, and a spreadsheet keeps only 15 digits, so different values may have become one. Format the column as text and enter them again."
        ),
    };
    about_literal(undecided(message), "Or is the value right?", "Take it as it is")
}
