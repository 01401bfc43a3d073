//! What pairs show about their first row that other tables do not.

use partscore_core::Result;

use super::splink;
use crate::ask::about_header;
use crate::cell::same_pattern;
use crate::names::{name_two_ends, names_a_sources_ids};
use crate::options::Format;
use crate::separator::Separator;
use crate::sheet::{Header, Sheet};

/// The sheet, with its header settled if it holds pairs and they settle it.
pub(crate) fn with_settled_header(sheet: Sheet, format: &Format) -> Result<Sheet> {
    if sheet.width() < 2 || sheet.rows == 0 || format.header.is_some() {
        return Ok(sheet);
    }
    let (first, are_expected) = (&sheet.first_rows[0], format.pairs.are_expected());
    let is_open = matches!(sheet.header, Header::Unknown | Header::ProbablyAbsent);
    if is_open && sheet.rows > 1 && splink::ends(first).is_some() {
        return sheet.with_header(splink::GROUNDS);
    }
    // What passed for the header may have been a title.
    let may_be_names = sheet.header == Header::Unknown || are_expected;
    if may_be_names && opens_with_names_of_ends(&sheet) {
        return sheet.with_header("it names the two ends of a pair");
    }
    if are_expected
        && sheet.header.is_present()
        && (0..2).any(|at| !sheet.is_unnamed(at) && is_an_end(&sheet, &sheet.names[at], 0))
    {
        return Err(about_header(&sheet.names));
    }
    if !are_expected || !is_open {
        return Ok(sheet);
    }
    // This is a likely first pair, and also what pandas calls two columns that have no names.
    if *first == ["0", "1"] && matches!(sheet.separator, Some(Separator::Comma | Separator::Tab)) {
        return Err(about_header(first).at_line(sheet.line(0)));
    }
    Ok(match first_ids_come_again(&sheet) {
        true => Sheet { header: Header::Absent("an id of the first row comes again"), ..sheet },
        false => sheet,
    })
}

/// Whether one of the first two columns has this value, from the row `start` on.
fn is_an_end(sheet: &Sheet, id: &str, start: usize) -> bool {
    sheet.columns[..2].iter().any(|ids| (start..sheet.rows).any(|row| ids.bytes(row) == id.as_bytes()))
}

fn first_ids_come_again(sheet: &Sheet) -> bool {
    sheet.first_rows[0][..2].iter().any(|id| is_an_end(sheet, id, 1))
}

fn opens_with_names_of_ends(sheet: &Sheet) -> bool {
    let [first, second, ..] = &sheet.first_rows[..] else { return false };
    let are_names = |at: usize| {
        let are_of_sources = first[at..at + 2].iter().all(|name| names_a_sources_ids(name));
        (are_of_sources || name_two_ends(&first[at], &first[at + 1]))
            && !same_pattern(&first[at], &second[at])
    };
    (0..sheet.width() - 1).any(are_names) && !first_ids_come_again(sheet)
}
