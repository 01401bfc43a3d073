//! Checks a match by row order against the columns that it leaves unused.

use partscore_core::words::quoted;
use partscore_core::{Error, ErrorKind, Result};

use super::columns::{name_list, shared_count};
use super::ids::{OPTION, by_row_order};
use super::keys;
use super::standing::is_in_series;
use crate::ask::undecided;
use crate::cell::nearly_all;
use crate::sheet::{Column, Content, Sheet};

const ASK: &str = "What identifies the items?";
/// The fewest rows whose being all different in two columns is no accident.
const FEWEST_ROWS: usize = 8;
/// Ids that repeat still have at least one value for this many rows.
const ROWS_AN_ID: usize = 20;

/// Whether two columns describe the same items, wherever in the files those are.
fn are_one_column([mine, theirs]: [&Sheet; 2], [a, b]: [usize; 2]) -> bool {
    let (own, other) = (&mine.columns[a], &theirs.columns[b]);
    let share_many_values = || {
        let count = own.texts().len().max(other.texts().len());
        let is_no_run = !mine.is_unnamed(a) && !mine.roles[a].suggests_labels() && !is_in_series(mine, a);
        is_no_run
            && count > FEWEST_ROWS.max(mine.rows / ROWS_AN_ID)
            && nearly_all(shared_count(&own.values(), &other.values()), count)
    };
    own.tally() == other.tally() || (mine.names[a] == theirs.names[b] && share_many_values())
}

fn ask(error: Error, sheet: &Sheet, keys: &[Vec<usize>]) -> Error {
    let choices = keys.iter().map(|key| keys::choice(sheet, key)).chain([by_row_order()]);
    error.asking(OPTION, ASK, choices.collect())
}

/// Refuses to match two sheets by row order if a column that both have disagrees row by row.
/// `parts` are the columns of each that could be part of an id.
pub fn check_against(sheets: [&Sheet; 2], parts: [&[usize]; 2]) -> Result<()> {
    let [mine, theirs] = sheets;
    let disagrees = |&a: &usize| {
        let alike: Vec<&Column> = parts[1]
            .iter()
            .filter(|&&b| are_one_column(sheets, [a, b]))
            .map(|&b| &theirs.columns[b])
            .collect();
        // Two runs that differ only in the names of their clusters do not disagree.
        let agrees = |other: &&Column| {
            mine.columns[a].equals(other) || (!other.is_distinct() && mine.columns[a].groups_as(other))
        };
        let row =
            |other: &&Column| (0..mine.rows).find(|&row| mine.columns[a].bytes(row) != other.bytes(row));
        Some((a, row(alike.first().filter(|_| !alike.iter().any(agrees))?)?))
    };
    let Some((at, row)) = parts[0].iter().filter(|_| mine.rows == theirs.rows).find_map(disagrees) else {
        return Ok(());
    };
    let message = format!(
        "No column identifies the items, and their order will not do: the other file has the values of {} too, in other rows.",
        quoted(&mine.names[at])
    );
    Err(ask(
        Error::new(ErrorKind::Alignment, message).at_line(mine.line(row)),
        mine,
        &keys::possible(mine, parts[0])?,
    ))
}

/// Asks before a sheet that no other file can check goes by row order, if its columns form an id.
pub fn check_alone(sheet: &Sheet, parts: &[usize]) -> Result<()> {
    let is_no_run = |&at: &usize| {
        let is_measured = sheet.columns[at].content() == Content::Measurements;
        !is_measured && !sheet.roles[at].suggests_labels() && !is_in_series(sheet, at)
    };
    let parts: Vec<usize> = parts.iter().copied().filter(is_no_run).collect();
    let keys = if sheet.rows < FEWEST_ROWS { Vec::new() } else { keys::possible(sheet, &parts)? };
    let Some(key) = keys.first() else { return Ok(()) };
    let message =
        format!("No one column identifies the items, but {} could together.", name_list(sheet, key));
    Err(ask(undecided(message), sheet, &keys))
}
