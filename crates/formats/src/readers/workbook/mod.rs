//! Excel's and OpenDocument's workbooks.

mod book;
mod grid;
mod spans;

use self::book::Book;
use super::{Job, Result, refused};
use crate::Reply;

/// How many values show what a sheet holds.
const SHOWN_VALUES: usize = 3;
/// The most lines on a sheet of notes.
const MOST_NOTES: usize = 20;

pub fn read(job: &Job) -> Result<Reply> {
    let Some(mut book) = Book::open(job)? else { return Ok(Reply::Foreign) };
    let sheets = book.sheets();
    let wanted = job.request.sheet.as_deref();
    let name = match wanted.and_then(|wanted| named(&sheets, wanted)) {
        Some(name) => name,
        None => match &with_data(&mut book, sheets, job)?[..] {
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

/// The sheets that hold anything, with their first values. Hidden ones and notes count only if no other does.
fn with_data(book: &mut Book, sheets: Vec<(String, bool)>, job: &Job) -> Result<Vec<(String, Vec<String>)>> {
    let mut found = Vec::new();
    for (name, is_visible) in sheets {
        let top = book.cells(&name, MOST_NOTES + 1, job)?;
        let is_notes = top.len() <= MOST_NOTES && top.is_prose();
        if top.len() > 0 {
            found.push(((!is_visible, is_notes), name, top.first_values(SHOWN_VALUES)));
        }
    }
    let best = found.iter().map(|&(standing, ..)| standing).min();
    Ok(found
        .into_iter()
        .filter(|&(standing, ..)| Some(standing) == best)
        .map(|(_, name, values)| (name, values))
        .collect())
}
