//! Settles what a sheet leaves open: its header, its id column and its label columns.

pub mod header;
pub mod ids;
pub mod labels;
pub mod values;

use partscore_core::words::{clipped, listed, quoted};
use partscore_core::{Choice, Error, ErrorKind, Result};

use crate::cell::clean;
use crate::options::matches_glob;
use crate::sheet::Sheet;

/// The most columns that a question offers.
const MOST_CHOICES: usize = 60;

/// The column with this name, in any letter case, or with this number.
fn named(sheet: &Sheet, wanted: &str) -> Option<usize> {
    let wanted = clean(wanted);
    let names = || sheet.names.iter();
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < sheet.names.len());
    let in_any_case = || {
        let mut matches = names().zip(0..).filter(|(name, _)| name.to_lowercase() == wanted.to_lowercase());
        matches.next().filter(|_| matches.next().is_none()).map(|(_, at)| at)
    };
    let blank = || (wanted.is_empty() && sheet.is_unnamed(0)).then_some(0);
    names().position(|name| *name == wanted).or_else(in_any_case).or_else(by_number).or_else(blank)
}

/// The one column that `wanted` stands for. `offered` are the choices if there is none.
pub fn one(sheet: &Sheet, wanted: &str, option: &str, ask: &str, offered: &[usize]) -> Result<usize> {
    let matches: Vec<usize> =
        (0..sheet.names.len()).filter(|&at| matches_glob(wanted, &sheet.names[at])).collect();
    match (named(sheet, wanted), &matches[..]) {
        (Some(at), _) | (None, &[at]) => Ok(at),
        (None, []) => Err(no_such_column(sheet, wanted).asking(option, ask, choices(sheet, offered))),
        (None, _) => {
            let message = format!("{} matches several columns, and one is needed.", quoted(wanted));
            Err(undecided(message).asking(option, ask, choices(sheet, &matches)))
        }
    }
}

fn no_such_column(sheet: &Sheet, wanted: &str) -> Error {
    let all: Vec<usize> = (0..sheet.names.len()).collect();
    Error::invalid(format!("There is no column {}. The file has {}.", quoted(wanted), name_list(sheet, &all)))
}

/// Keeps the candidates that pass `test`, unless none does.
fn prefer<T: Copy>(candidates: &mut Vec<T>, test: impl Fn(T) -> bool) {
    if candidates.iter().any(|&one| test(one)) {
        candidates.retain(|&one| test(one));
    }
}

fn undecided(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Choice, message)
}

pub fn name_list(sheet: &Sheet, columns: &[usize]) -> String {
    const MOST: usize = 12;
    let mut names: Vec<String> = columns.iter().take(MOST).map(|&at| quoted(&sheet.names[at])).collect();
    if columns.len() > MOST {
        names.push(format!("{} more", columns.len() - MOST));
    }
    listed(&names, "and")
}

/// Each column with its first few values.
fn choices(sheet: &Sheet, columns: &[usize]) -> Vec<Choice> {
    let choice = |&at: &usize| {
        let mut examples: Vec<String> = Vec::new();
        for example in sheet.first_rows.iter().map(|row| clipped(&row[at], 20)) {
            if examples.len() < 3 && !example.is_empty() && !examples.contains(&example) {
                examples.push(example);
            }
        }
        examples.push("…".to_owned());
        Choice::new(&sheet.names[at], examples.join(", "))
    };
    columns.iter().take(MOST_CHOICES).map(choice).collect()
}
