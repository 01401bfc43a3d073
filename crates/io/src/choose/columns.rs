//! Finds the columns that users name, and names columns to users.

use partscore_core::words::{clipped, listed, quoted};
use partscore_core::{Choice, Error, Ids, Result};

use crate::ask::undecided;
use crate::cell::clean;
use crate::options::{matches_glob, numbered};
use crate::sheet::Sheet;

/// The most columns that a question offers.
pub const MOST_CHOICES: usize = 60;
const EXAMPLES: usize = 3;

pub fn all(sheet: &Sheet) -> Vec<usize> {
    (0..sheet.width()).collect()
}

/// Each of the columns with the next.
pub fn neighbours(columns: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    columns.windows(2).map(|pair| [pair[0], pair[1]])
}

/// The column with this name, in any letter case, or with this number.
pub fn named(sheet: &Sheet, wanted: &str) -> Option<usize> {
    let wanted = clean(wanted);
    let names = || sheet.names.iter();
    let in_any_case = || {
        let mut matches = names().zip(0..).filter(|(name, _)| name.to_lowercase() == wanted.to_lowercase());
        matches.next().filter(|_| matches.next().is_none()).map(|(_, at)| at)
    };
    let blank = || (wanted.is_empty() && sheet.is_unnamed(0)).then_some(0);
    let by_name = names().position(|name| *name == wanted).or_else(in_any_case);
    by_name.or_else(|| numbered(&wanted, sheet.width())).or_else(blank)
}

/// Whether `wanted` has wildcards, and is not just the name of a column such as `match?`.
pub fn is_glob(sheet: &Sheet, wanted: &str) -> bool {
    wanted.contains(['*', '?']) && named(sheet, wanted).is_none()
}

pub fn matching(sheet: &Sheet, glob: &str) -> Vec<usize> {
    (0..sheet.width()).filter(|&at| matches_glob(glob, &sheet.names[at])).collect()
}

/// The one column that `wanted` stands for. `offered` are the choices if there is none.
pub fn one(sheet: &Sheet, wanted: &str, option: &str, ask: &str, offered: &[usize]) -> Result<usize> {
    let matches = matching(sheet, wanted);
    match (named(sheet, wanted), &matches[..]) {
        (Some(at), _) | (None, &[at]) => Ok(at),
        (None, []) => Err(no_such_column(sheet, wanted, option, offered)),
        (None, _) => {
            let message = format!("{} matches several columns, and one is needed.", quoted(wanted));
            Err(undecided(message).asking(option, ask, choices(sheet, &matches)))
        }
    }
}

pub fn no_such_column(sheet: &Sheet, wanted: &str, option: &str, offered: &[usize]) -> Error {
    let message =
        format!("There is no column {}. The file has {}.", quoted(wanted), name_list(sheet, &all(sheet)));
    if offered.is_empty() {
        return Error::invalid(message);
    }
    Error::invalid(message).asking(option, "Which is meant in its place?", choices(sheet, offered))
}

/// Keeps the candidates that pass `test`, unless none does.
pub fn prefer<T: Copy>(candidates: &mut Vec<T>, test: impl Fn(T) -> bool) {
    if candidates.iter().any(|&one| test(one)) {
        candidates.retain(|&one| test(one));
    }
}

pub fn name_list(sheet: &Sheet, columns: &[usize]) -> String {
    const MOST: usize = 12;
    let mut names: Vec<String> = columns.iter().take(MOST).map(|&at| quoted(&sheet.names[at])).collect();
    if columns.len() > MOST {
        names.push(format!("{} more", columns.len() - MOST));
    }
    listed(&names, "and")
}

/// A column's first few values.
pub fn examples(sheet: &Sheet, at: usize) -> String {
    let mut examples: Vec<String> = Vec::new();
    for example in sheet.first_rows.iter().map(|row| clipped(&row[at], 20)) {
        if examples.len() < EXAMPLES && !example.is_empty() && !examples.contains(&example) {
            examples.push(example);
        }
    }
    examples.push("…".to_owned());
    examples.join(", ")
}

pub fn choices(sheet: &Sheet, columns: &[usize]) -> Vec<Choice> {
    columns.iter().take(MOST_CHOICES).map(|&at| Choice::new(&sheet.names[at], examples(sheet, at))).collect()
}

/// How many of the values in `mine` are among `theirs`.
pub fn shared_count(mine: &Ids, theirs: &Ids) -> usize {
    mine.positions_in(theirs).into_iter().filter(|&at| at != Ids::ABSENT).count()
}
