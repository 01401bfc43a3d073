//! Decides a doubtful header from the evidence in another file.

use partscore_core::words::quoted;
use partscore_core::{Choice, Error};

use super::undecided;
use crate::column::Column;
use crate::names::Role;
use crate::sheet::{Header, Sheet};

pub fn is_open(sheet: &Sheet) -> bool {
    matches!(sheet.header, Header::Unknown | Header::ProbablyAbsent)
}

/// What `other` shows about the first row of `sheet`, if anything.
pub fn evidence(sheet: &Sheet, other: &Sheet) -> Option<Header> {
    let is_sure = other.header != Header::Unknown;
    let shared = id_columns(sheet).flat_map(|mine| id_columns(other).map(move |theirs| (mine, theirs)));
    let mut shared =
        shared.filter(|(mine, theirs)| mine.len() > 1 && theirs.position(mine.get(mine.len() - 1)).is_some());
    let seems_header = match shared.next() {
        Some((mine, theirs)) => match theirs.position(mine.get(0)) {
            Some(row) if is_sure || row > 0 => {
                return Some(Header::Absent("the other file has the first row's id"));
            }
            Some(_) => return None,
            None => sheet.rows == other.rows + usize::from(is_sure),
        },
        None if is_sure && sheet.rows == other.rows => {
            return Some(Header::Absent("the other file has as many items"));
        }
        None => is_sure && sheet.rows == other.rows + 1,
    };
    match sheet.header {
        // Ids counted from 0 against ids counted from 1 look the same, so the user decides.
        Header::ProbablyAbsent => (seems_header && sheet.columns.len() == 1).then_some(Header::Unknown),
        _ => seems_header.then_some(Header::Present("the other file has no item for it")),
    }
}

/// The first few columns that may hold ids.
fn id_columns(sheet: &Sheet) -> impl Iterator<Item = &Column> {
    sheet
        .columns
        .iter()
        .filter(|column| sheet.columns.len() > 1 && matches!(column, Column::Plain(_)))
        .take(4)
}

/// Whether a lone column's unusual name recurs in it, or is just the item it lacks against `other`.
pub fn may_be_a_label(sheet: &Sheet, other: &Sheet) -> bool {
    matches!(sheet.header, Header::Present(_))
        && matches!(sheet.roles[..], [Role::Unknown])
        && (sheet.rows + 1 == other.rows || sheet.columns[0].position(&sheet.names[0]).is_some())
}

pub fn doubted(sheet: &Sheet) -> Error {
    ask(undecided(format!("The first row, {}, could be a header or a label.", quoted(&sheet.names[0]))))
}

pub fn ask(error: Error) -> Error {
    let choices =
        vec![Choice::new("yes", "It names the columns"), Choice::new("no", "It is an item like the rest")];
    error.asking("header", "Is the first row a header?", choices)
}

pub fn unsettled(sheet: &Sheet) -> Error {
    let row = quoted(&sheet.first_rows[0].join(", "));
    ask(undecided(format!("The first row, {row}, could be a header or an item.")).at_line(sheet.line(0)))
}
