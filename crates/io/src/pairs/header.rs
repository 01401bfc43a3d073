//! What pairs show about their first row that other tables do not.

use partscore_core::Result;

use super::splink;
use crate::ask::about_header;
use crate::cell::same_pattern;
use crate::names::name_two_ends;
use crate::options::Format;
use crate::separator::Separator;
use crate::sheet::{Header, Sheet};

/// The sheet, with its header settled if it holds pairs and they settle it.
pub(crate) fn with_settled_header(sheet: Sheet, format: &Format) -> Result<Sheet> {
    let is_an_id = |at: usize| {
        !sheet.is_unnamed(at) && sheet.columns[..2].iter().any(|ids| ids.position(&sheet.names[at]).is_some())
    };
    let is_judged_header = sheet.header.is_present() && format.header.is_none() && sheet.width() >= 2;
    if format.pairs.are_expected() && is_judged_header && (0..2).any(is_an_id) {
        return Err(about_header(&sheet.names));
    }
    if !matches!(sheet.header, Header::Unknown | Header::ProbablyAbsent) || sheet.width() < 2 {
        return Ok(sheet);
    }
    let first = &sheet.first_rows[0];
    if splink::ends(first).is_some() && sheet.rows > 1 {
        return sheet.with_header("it has splink's column names");
    }
    let is_below =
        |at: usize, id: &str| (1..sheet.rows).any(|row| sheet.columns[at].bytes(row) == id.as_bytes());
    let comes_again = || first[..2].iter().any(|id| is_below(0, id) || is_below(1, id));
    let names_ends = |at: usize| {
        name_two_ends(&first[at], &first[at + 1]) && !same_pattern(&first[at], &sheet.first_rows[1][at])
    };
    let may_be_names = sheet.rows > 1 && (format.pairs.are_expected() || sheet.header == Header::Unknown);
    if may_be_names && (0..sheet.width() - 1).any(names_ends) && !comes_again() {
        return sheet.with_header("it names the two ends of a pair");
    }
    if !format.pairs.are_expected() {
        return Ok(sheet);
    }
    // This is a likely first pair, and also what pandas calls two columns that have no names.
    if *first == ["0", "1"] && matches!(sheet.separator, Some(Separator::Comma | Separator::Tab)) {
        return Err(about_header(first).at_line(sheet.line(0)));
    }
    Ok(match comes_again() {
        true => Sheet { header: Header::Absent("an id of the first row comes again"), ..sheet },
        false => sheet,
    })
}
