//! Checks a match by row order against the columns that it leaves unused.

use partscore_core::words::quoted;
use partscore_core::{Error, ErrorKind, Result, checkpoint_at, ensure_room};

use super::columns::{name_list, shared_count};
use super::ids::{OPTION, by_row_order};
use super::keys;
use super::standing::is_in_series;
use crate::ask::undecided;
use crate::cell::{nearly_all, number};
use crate::sheet::{Column, Sheet, ValueKind};

const ASK: &str = "What identifies the items?";
/// The fewest rows whose being all different in two columns is no accident.
const FEWEST_ROWS: usize = 8;
/// Ids that repeat still have at least one value for this many rows.
const ROWS_AN_ID: usize = 20;
/// The share of their range by which two writings of the same numbers may differ.
const ROUNDING: f64 = 0.01;

fn is_named_as_a_run(sheet: &Sheet, at: usize) -> bool {
    sheet.roles[at].suggests_labels() || is_in_series(sheet, at)
}

/// Whether two columns describe the same items, wherever in the files those are.
fn are_one_column([mine, theirs]: [&Sheet; 2], [a, b]: [usize; 2]) -> bool {
    let (own, other) = (&mine.columns[a], &theirs.columns[b]);
    let share_many_values = || {
        let count = own.texts().len().max(other.texts().len());
        !mine.is_unnamed(a)
            && !is_named_as_a_run(mine, a)
            && count > FEWEST_ROWS.max(mine.rows / ROWS_AN_ID)
            && nearly_all(shared_count(&own.values(), &other.values()), count)
    };
    let have_same_tally = own.texts().len() == other.texts().len() && own.tally() == other.tally();
    have_same_tally || (mine.names[a] == theirs.names[b] && share_many_values())
}

/// The first row in which two columns of numbers differ by more than rounding, if they would not once sorted.
fn first_moved_number(columns: [&Column; 2], rows: usize) -> Option<usize> {
    if !columns.iter().any(|column| column.texts().get(0).contains(&b'.')) {
        return None;
    }
    ensure_room(rows, 2 * size_of::<f64>());
    let numbers = |column: &Column| {
        (0..rows)
            .inspect(|&row| checkpoint_at(row))
            .map(|row| number(column.get(row)))
            .collect::<Option<Vec<f64>>>()
    };
    let (mut mine, mut theirs) = (numbers(columns[0])?, numbers(columns[1])?);
    let range = mine.iter().copied().reduce(f64::max)? - mine.iter().copied().reduce(f64::min)?;
    let first_difference =
        |a: &[f64], b: &[f64]| a.iter().zip(b).position(|(a, b)| (a - b).abs() > range * ROUNDING);
    let row = first_difference(&mine, &theirs)?;
    mine.sort_unstable_by(f64::total_cmp);
    theirs.sort_unstable_by(f64::total_cmp);
    first_difference(&mine, &theirs).is_none().then_some(row)
}

/// The first row in which column `a` disagrees with the same column of the other sheet, if that has it.
fn first_disagreement(sheets: [&Sheet; 2], a: usize, others: &[usize]) -> Option<usize> {
    let [mine, theirs] = sheets;
    let column = &mine.columns[a];
    // Two runs that differ only in the names of their clusters do not disagree.
    let agrees = |other: &Column| column.equals(other) || (!other.is_distinct() && column.groups_as(other));
    if others.iter().any(|&b| agrees(&theirs.columns[b])) {
        return None;
    }
    others.iter().find_map(|&b| match are_one_column(sheets, [a, b]) {
        true => (0..mine.rows).find(|&row| column.bytes(row) != theirs.columns[b].bytes(row)),
        false if mine.names[a] == theirs.names[b] => {
            first_moved_number([column, &theirs.columns[b]], mine.rows)
        }
        false => None,
    })
}

fn ask(error: Error, sheet: &Sheet, keys: &[Vec<usize>]) -> Error {
    let choices = keys.iter().map(|key| keys::choice(sheet, key)).chain([by_row_order()]);
    error.asking(OPTION, ASK, choices.collect())
}

/// Refuses to match two sheets by row order if a column that both have disagrees row by row.
/// `parts` are the columns of each that could be part of an id.
pub fn check_against(sheets: [&Sheet; 2], parts: [&[usize]; 2]) -> Result<()> {
    let [mine, theirs] = sheets;
    let disagreement = |&at: &usize| Some((at, first_disagreement(sheets, at, parts[1])?));
    let Some((at, row)) = parts[0].iter().filter(|_| mine.rows == theirs.rows).find_map(disagreement) else {
        return Ok(());
    };
    let message = format!(
        "Only the order of the rows would match the items, and it will not do: the other file has the values of {} too, in other rows.",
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
        let is_measured = sheet.columns[at].kind() == ValueKind::Measurements;
        !is_measured && !is_named_as_a_run(sheet, at)
    };
    let parts: Vec<usize> = parts.iter().copied().filter(is_no_run).collect();
    let keys = if sheet.rows < FEWEST_ROWS { Vec::new() } else { keys::possible(sheet, &parts)? };
    let Some(key) = keys.first() else { return Ok(()) };
    let message =
        format!("No one column identifies the items, but {} could together.", name_list(sheet, key));
    Err(ask(undecided(message), sheet, &keys))
}
