//! Excel's and OpenDocument's workbooks.

mod book;
mod grid;
mod spans;

use self::book::Book;
use super::{Job, Result, refused};
use crate::Reply;

/// How many values show what a sheet holds.
const SHOWN_VALUES: usize = 3;

pub fn read(job: &Job) -> Result<Reply> {
    let Some(mut book) = Book::open(job)? else { return Ok(Reply::Foreign) };
    let sheets = book.sheets();
    let name = match (&job.request.sheet, &sheets[..]) {
        (None, [(only, _)]) => only.clone(),
        (Some(wanted), _) if named(&sheets, wanted).is_some() => named(&sheets, wanted).unwrap_or_default(),
        (wanted, _) => match &with_data(&mut book, sheets, job)?[..] {
            [] => return Err(refused("No sheet of the workbook holds anything.")),
            [(only, _)] if wanted.is_none() => only.clone(),
            several => return Ok(Reply::Sheets(several.to_vec())),
        },
    };
    let mut grid = book.cells(&name, usize::MAX, job)?;
    // Finding the merged cells takes a second pass, and they leave gaps.
    if grid.has_gaps() {
        grid.fill(&book.merged(&name)?, &job.budget)?;
    }
    grid.into_worksheet(name, &job.budget).map(Reply::Worksheet)
}

/// The sheet with this name, in any letter case, or with this number.
fn named(sheets: &[(String, bool)], wanted: &str) -> Option<String> {
    let names = || sheets.iter().map(|(name, _)| name);
    let in_any_case = || names().find(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
    let by_number = || names().nth(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    names().find(|name| *name == wanted).or_else(in_any_case).or_else(by_number).cloned()
}

/// The sheets that hold anything, with their first values. Hidden ones count only if no other does.
fn with_data(book: &mut Book, sheets: Vec<(String, bool)>, job: &Job) -> Result<Vec<(String, Vec<String>)>> {
    let (mut shown, mut hidden) = (Vec::new(), Vec::new());
    for (name, is_visible) in sheets {
        let values = book.cells(&name, SHOWN_VALUES, job)?.into_values();
        if !values.is_empty() {
            if is_visible { &mut shown } else { &mut hidden }.push((name, values));
        }
    }
    Ok(if shown.is_empty() { hidden } else { shown })
}
