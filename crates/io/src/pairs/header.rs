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
    if !matches!(sheet.header, Header::Unknown | Header::ProbablyAbsent) || sheet.width() < 2 {
        return Ok(sheet);
    }
    let first = &sheet.first_rows[0];
    if splink::ends(first).is_some() && sheet.rows > 1 {
        return sheet.with_header("it has splink's column names");
    }
    if !format.pairs.are_expected() {
        return Ok(sheet);
    }
    // This is a likely first pair, and also what pandas calls two columns that have no names.
    if *first == ["0", "1"] && matches!(sheet.separator, Some(Separator::Comma | Separator::Tab)) {
        return Err(about_header(first).at_line(sheet.line(0)));
    }
    let is_below =
        |at: usize, id: &str| (1..sheet.rows).any(|row| sheet.columns[at].bytes(row) == id.as_bytes());
    if first[..2].iter().any(|id| is_below(0, id) || is_below(1, id)) {
        return Ok(Sheet { header: Header::Absent("an id of the first row comes again"), ..sheet });
    }
    let names_ends = |at: usize| {
        name_two_ends(&first[at], &first[at + 1]) && !same_pattern(&first[at], &sheet.first_rows[1][at])
    };
    match sheet.rows > 1 && (0..sheet.width() - 1).any(names_ends) {
        true => sheet.with_header("it names the two ends of a pair"),
        false => Ok(sheet),
    }
}
