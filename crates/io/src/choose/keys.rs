//! Ids that several columns form together.

use partscore_core::{Choice, Result, Setting};

use super::columns::{name_list, shared_count};
use super::ids::{OPTION, is_counter};
use crate::names::Role;
use crate::rank::sort_by_rank;
use crate::sheet::{Column, KEY_COLUMNS, Sheet, ValueKind};

/// The most columns that are combined unasked.
const MOST_PARTS: u32 = 4;
/// The most keys that a question offers.
const MOST_OFFERED: usize = 3;

/// The first few columns that could be part of an id.
pub fn parts(sheet: &Sheet, is_taken: &[bool]) -> Vec<usize> {
    let may_be_part = |&at: &usize| {
        let (column, role) = (&sheet.columns[at], sheet.roles[at]);
        let is_other = is_taken[at] || role.names_labels() || role == Role::Aside || is_counter(sheet, at);
        !is_other && !column.is_forgotten() && column.texts().len() > 1
    };
    (0..sheet.width().min(KEY_COLUMNS)).filter(may_be_part).collect()
}

/// The sets of `parts` that have enough values to tell the rows apart and leave a column for the
/// labels, the smallest and leftmost first.
fn combinations(sheet: &Sheet, parts: &[usize]) -> Vec<Vec<usize>> {
    let mut sets: Vec<u32> =
        (1..1 << parts.len()).filter(|set: &u32| set.count_ones() <= MOST_PARTS).collect();
    sort_by_rank(&mut sets, |set| u8::try_from(set.count_ones()).unwrap_or(u8::MAX));
    let columns = |set: u32| (0..parts.len()).filter(|at| set >> at & 1 == 1).map(|at| parts[at]).collect();
    let most = sheet.width() - 1 - usize::from(is_counter(sheet, 0));
    let could_do = |columns: &Vec<usize>| {
        let counts = columns.iter().map(|&at| sheet.columns[at].texts().len());
        columns.len() <= most && counts.fold(1, usize::saturating_mul) >= sheet.rows
    };
    sets.into_iter().map(columns).filter(could_do).collect()
}

/// The ids that these columns form, if they tell the rows apart.
fn distinct_ids(sheet: &Sheet, columns: &[usize]) -> Result<Option<Column>> {
    if sheet.repeats_early(columns) {
        return Ok(None);
    }
    Ok(Some(sheet.combined(columns)?).filter(Column::is_distinct))
}

/// The first few sets of several `parts` that tell the rows apart with none to spare.
pub fn possible(sheet: &Sheet, parts: &[usize]) -> Result<Vec<Vec<usize>>> {
    let mut keys: Vec<Vec<usize>> = Vec::new();
    for columns in combinations(sheet, parts) {
        let is_needless = keys.iter().any(|key| key.iter().all(|at| columns.contains(at)));
        if keys.len() < MOST_OFFERED && !is_needless && distinct_ids(sheet, &columns)?.is_some() {
            keys.push(columns);
        }
    }
    Ok(keys)
}

pub fn choice(sheet: &Sheet, key: &[usize]) -> Choice {
    let settings = key.iter().map(|&at| Setting::text(OPTION, &sheet.names[at])).collect();
    Choice::setting(
        settings,
        format!("{}{}", name_list(sheet, key), if key.len() > 1 { " together" } else { "" }),
    )
}

/// The columns of `other` that are called as these of `sheet` are.
pub fn namesakes(sheet: &Sheet, columns: &[usize], other: &Sheet) -> Option<Vec<usize>> {
    let namesake = |&at: &usize| {
        let found = other.names.iter().position(|name| name.eq_ignore_ascii_case(&sheet.names[at]));
        found.filter(|&at| !other.columns[at].is_forgotten())
    };
    columns.iter().map(namesake).collect()
}

/// Columns that both sheets have, and that form the same ids in each.
pub fn shared(sheets: [&Sheet; 2], parts: [&[usize]; 2]) -> Result<Option<[Vec<usize>; 2]>> {
    let [mine, theirs] = sheets;
    for columns in combinations(mine, parts[0]).into_iter().filter(|_| mine.rows == theirs.rows) {
        let fits = |others: &Vec<usize>| {
            others.len() < theirs.width() && others.iter().all(|at| parts[1].contains(at))
        };
        let Some(others) = namesakes(mine, &columns, theirs).filter(fits) else { continue };
        let Some(own_ids) = distinct_ids(mine, &columns)? else { continue };
        let Some(other_ids) = distinct_ids(theirs, &others)? else { continue };
        if shared_count(&own_ids.values(), &other_ids.values()) == mine.rows {
            // Coordinates in the same order add nothing to that order, and make poor names.
            let is_measured = columns.iter().any(|&at| mine.columns[at].kind() == ValueKind::Measurements);
            return Ok((!is_measured || !own_ids.equals(&other_ids)).then_some([columns, others]));
        }
    }
    Ok(None)
}
