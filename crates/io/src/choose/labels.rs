//! Picks the columns that hold labels.

use partscore_core::{Choice, Error, Result, Side};

use super::ids::is_display_name;
use super::{choices, name_list, named, no_such_column, one, prefer, undecided};
use crate::cell::same_pattern;
use crate::column::{Column, Kind};
use crate::names::Role;
use crate::options::matches_glob;
use crate::sheet::Sheet;
use crate::{Layout, ReadOptions};

const OPTION: &str = "column";
const ASK: &str = "Which column holds the labels?";

/// The columns that the user plainly means for labels, so that they are not taken for ids.
pub fn named_outright(sheet: &Sheet, wanted: &[String]) -> Vec<usize> {
    let is_matched = |&at: &usize| {
        let matches = |glob: &String| glob != "*" && matches_glob(glob, &sheet.names[at]);
        sheet.roles[at] != Role::Id && !sheet.is_unnamed(at) && wanted.iter().any(matches)
    };
    let by_name = wanted.iter().filter_map(|wanted| named(sheet, wanted));
    by_name.chain((0..sheet.names.len()).filter(is_matched)).collect()
}

/// The columns that could hold labels, apart from those `taken` for ids or weights.
pub fn plausible(sheet: &Sheet, taken: &[usize]) -> Vec<usize> {
    let mut columns: Vec<usize> = (0..sheet.columns.len()).filter(|at| !taken.contains(at)).collect();
    // A long table forgets the columns that were not asked for. They may still be offered.
    let is_forgotten = |at: usize| sheet.columns[at].len() < sheet.rows;
    let is_suggested = |at: usize| sheet.roles[at].suggests_labels() && !is_display_name(sheet, at);
    prefer(&mut columns, |at| {
        !is_display_name(sheet, at) && !matches!(sheet.roles[at], Role::Aside | Role::Id)
    });
    prefer(&mut columns, |at| {
        is_forgotten(at) || sheet.roles[at].names_labels() || sheet.columns[at].kind() != Kind::Empty
    });
    prefer(&mut columns, |at| {
        sheet.roles[at].names_labels() || sheet.columns[at].kind() != Kind::Measurements
    });
    // A column of all-different values holds names, unless it is one of a series of runs.
    let repeats = |at: usize| sheet.columns[at].ids().is_none();
    let in_series = |at: usize| {
        let mut neighbours =
            (at.saturating_sub(1)..sheet.names.len()).take(3).filter(|other| !taken.contains(other));
        !sheet.is_unnamed(at)
            && neighbours.any(|other| repeats(other) && same_pattern(&sheet.names[at], &sheet.names[other]))
    };
    prefer(&mut columns, |at| is_suggested(at) || repeats(at) || in_series(at));
    columns
}

/// The label columns of one side. `opposite` are those that the other side takes from this sheet.
pub fn choose(
    sheet: &Sheet,
    side: Side,
    options: &ReadOptions,
    taken: &[usize],
    opposite: &[usize],
) -> Result<Vec<usize>> {
    let (wanted, only_one) = (options.label_columns(side), side == Side::Gt || options.one_run);
    let plausible = plausible(sheet, taken);
    let mut offered = plausible.clone();
    // A column is not left over just because the other side's was guessed.
    if !options.label_columns(if side == Side::Gt { Side::Partition } else { Side::Gt }).is_empty() {
        prefer(&mut offered, |at| !opposite.contains(&at));
    }
    match wanted {
        [wanted] if only_one => return Ok(vec![one(sheet, wanted, OPTION, ASK, &offered)?]),
        [_, _, ..] if only_one => return Err(Error::invalid("Name one label column, not several.")),
        _ => {}
    }
    if wanted.is_empty() {
        return match offered[..] {
            [] => Err(Error::invalid("The file has ids but no column of labels.")),
            [only] if !lacks_labels(sheet, only) => Ok(offered),
            _ => by_name(sheet, side, &plausible)
                .filter(|at| offered.contains(at) && !opposite.contains(at))
                .map(|at| vec![at])
                .ok_or_else(|| ask(sheet, side, &offered, only_one)),
        };
    }
    let mut chosen = Vec::new();
    for wanted in wanted {
        let matching = |at: &usize| !taken.contains(at) && matches_glob(wanted, &sheet.names[*at]);
        let mut found: Vec<usize> = (0..sheet.names.len()).filter(matching).collect();
        prefer(&mut found, |at| !opposite.contains(&at));
        if wanted == "*" {
            prefer(&mut found, |at| offered.contains(&at));
        }
        let found = named(sheet, wanted).map_or(found, |at| vec![at]);
        if found.is_empty() {
            return Err(no_such_column(sheet, wanted).asking(OPTION, ASK, choices(sheet, &offered)));
        }
        let new: Vec<usize> = found.into_iter().filter(|at| !chosen.contains(at)).collect();
        chosen.extend(new);
    }
    Ok(chosen)
}

/// Whether the last column left is plainly something else, as the names of a bare graph are.
fn lacks_labels(sheet: &Sheet, at: usize) -> bool {
    let is_other = is_display_name(sheet, at) || matches!(sheet.roles[at], Role::Id | Role::Aside);
    is_other && (sheet.columns.len() > 2 || sheet.layout == Layout::Gml || sheet.columns[at].ids().is_some())
}

/// The column that conventional names single out for this side.
fn by_name(sheet: &Sheet, side: Side, plausible: &[usize]) -> Option<usize> {
    let having = |test: &dyn Fn(Role) -> bool| -> Vec<usize> {
        plausible.iter().copied().filter(|&at| test(sheet.roles[at]) && !is_display_name(sheet, at)).collect()
    };
    let (truths, others) = (having(&|role| role == Role::Truth), having(&|role| role != Role::Truth));
    let suggested = having(&|role| role != Role::Truth && role.suggests_labels());
    // Columns such as k2 and k3 are runs, whatever the others are called.
    let is_series = |pair: &[usize]| same_pattern(&sheet.names[pair[0]], &sheet.names[pair[1]]);
    let is_coded = |at: &usize| matches!(sheet.columns[*at], Column::Coded(..));
    let has_series = others.windows(2).any(|pair| is_series(pair) && pair.iter().all(is_coded));
    match (side, &truths[..], &suggested[..]) {
        (Side::Gt, &[truth], _) => Some(truth),
        (Side::Gt, [], &[only]) => (sheet.roles[only] == Role::Label).then_some(only),
        (Side::Gt, ..) => None,
        (_, [], &[only]) if !has_series => sheet.roles[only].names_labels().then_some(only),
        (_, [_], _) if others.len() == 1 => Some(others[0]),
        _ => None,
    }
}

fn ask(sheet: &Sheet, side: Side, offered: &[usize], only_one: bool) -> Error {
    let mut choices = choices(sheet, offered);
    let message = if let [only] = offered {
        format!("No column looks like labels. The only one left is {}.", name_list(sheet, &[*only]))
    } else {
        if !only_one {
            choices.push(Choice::new("*", "Each of these, as a run of its own"));
        }
        let lacks_ids = sheet.columns.len() == 2
            && offered.len() == 2
            && sheet.columns.iter().all(|column| column.ids().is_none());
        let hint = if lacks_ids {
            " Both have repeats, so if one holds ids, the clusters overlap and cannot be scored."
        } else {
            ""
        };
        format!("Several columns could hold the labels: {}.{hint}", name_list(sheet, offered))
    };
    let ask = if side == Side::Gt { "Which column holds the ground truth?" } else { ASK };
    undecided(message).asking(OPTION, ask, choices)
}
