//! Tells a list of matched pairs, in which two columns hold ids, from ids with their labels.

use partscore_core::{Choice, Error, Ids, Result};

use super::columns::{all, name_list, neighbours, prefer};
use super::ids::is_counter;
use crate::ask::{undecided, with_answers};
use crate::cell::{as_text, common_pattern, nearly_all};
use crate::layout::Layout;
use crate::names::{Role, name_two_ends, names_a_sources_ids};
use crate::options::is_about_columns;
use crate::pairs::{layout_choices, named_ends};
use crate::sheet::{Column, Sheet, ValueKind};
use crate::values::first_list;

/// The fewest rows in which labels that never repeat are remarkable.
pub const FEWEST_ROWS: usize = 5;
/// The fewest rows in which labels that seldom repeat are.
pub const MANY_ROWS: usize = 20;
/// How many values show a column's pattern.
const SAMPLE: usize = 100;

type PairsRule = fn(&Sheet, [usize; 2]) -> bool;
const SIGNS_OF_PAIRS: [PairsRule; 5] =
    [are_named_as_ends, are_ids_of_two_sources, neither_repeats, both_seldom_repeat, are_drawn_from_one_set];

fn are_alike(sheet: &Sheet, [a, b]: [usize; 2]) -> bool {
    sheet.columns[a].kind() == sheet.columns[b].kind()
}

fn are_named_as_ends(sheet: &Sheet, [a, b]: [usize; 2]) -> bool {
    name_two_ends(&sheet.names[a], &sheet.names[b]) && are_alike(sheet, [a, b])
}

fn are_ids_of_two_sources(sheet: &Sheet, ends: [usize; 2]) -> bool {
    let holds_ids = |&at: &usize| {
        names_a_sources_ids(&sheet.names[at]) && sheet.columns[at].texts().len() * 2 > sheet.rows
    };
    ends.iter().all(holds_ids)
}

fn neither_repeats(sheet: &Sheet, ends: [usize; 2]) -> bool {
    let is_remarkable = sheet.rows >= FEWEST_ROWS || (sheet.rows > 1 && are_alike(sheet, ends));
    is_remarkable && ends.iter().all(|&at| sheet.columns[at].is_distinct())
}

fn both_seldom_repeat(sheet: &Sheet, ends: [usize; 2]) -> bool {
    let seldom_repeats = |&at: &usize| nearly_all(sheet.columns[at].texts().len(), sheet.rows);
    sheet.rows >= MANY_ROWS && are_alike(sheet, ends) && ends.iter().all(seldom_repeats)
}

/// Whether both columns hold many names of one pattern, such as `rec17`.
fn are_drawn_from_one_set(sheet: &Sheet, ends: [usize; 2]) -> bool {
    let texts = ends.map(|at| sheet.columns[at].texts());
    let values = texts.iter().flat_map(|texts| texts.iter().take(SAMPLE)).map(as_text);
    sheet.rows >= FEWEST_ROWS
        && sheet.columns[ends[0]].kind() == ValueKind::Words
        && texts.iter().all(|texts| texts.len() * 3 > sheet.rows)
        && common_pattern(values).is_some()
        && !sheet.repeats_early(&ends)
}

/// Whether each label is an item that has itself as its label, as MMseqs2's representatives are.
fn names_representatives(ids: &Column, labels: &Column) -> bool {
    let values = labels.values();
    let is_own_label =
        |(at, row): (usize, u32)| row != Ids::ABSENT && labels.bytes(row as usize) == labels.texts().get(at);
    ids.ids().is_some_and(|ids| values.positions_in(ids).into_iter().enumerate().all(is_own_label))
}

/// The two columns that could be the ends of pairs: the only two that matter, or two named so.
fn ends(sheet: &Sheet) -> Option<[usize; 2]> {
    let matters = |&at: &usize| {
        let is_score = sheet.roles[at] == Role::Aside || sheet.columns[at].kind() == ValueKind::Measurements;
        !is_score && !is_counter(sheet, at)
    };
    let columns: Vec<usize> = (0..sheet.width()).filter(matters).collect();
    let has_labels = columns.iter().any(|&at| sheet.roles[at].suggests_labels());
    match columns[..] {
        _ if has_labels => None,
        [a, b] => Some([a, b]),
        _ => neighbours(&columns).find(|&pair| are_named_as_ends(sheet, pair)),
    }
}

/// The two columns of a table that both seem to hold ids.
fn likely_ends(sheet: &Sheet) -> Option<[usize; 2]> {
    let is_table = matches!(sheet.layout, Layout::Table | Layout::Json | Layout::Printed);
    let ends = ends(sheet).filter(|&ends| is_table && SIGNS_OF_PAIRS.iter().any(|rule| rule(sheet, ends)))?;
    let [first, second] = ends.map(|at| &sheet.columns[at]);
    let has_lists = [first, second]
        .iter()
        .any(|column| column.get(0).contains([' ', ',', ';']) && first_list(column.texts()).is_some());
    (!has_lists && !names_representatives(first, second) && !names_representatives(second, first))
        .then_some(ends)
}

/// Whether the sheet seems to match each id with one other. As labels, any two such lists agree.
pub fn are_one_to_one(sheet: &Sheet) -> bool {
    likely_ends(sheet).is_some_and(|ends| are_alike(sheet, ends) && neither_repeats(sheet, ends))
}

/// Asks about a table in which two columns seem to hold ids.
pub fn check(sheet: &Sheet) -> Result<()> {
    let Some([a, b]) = likely_ends(sheet) else { return Ok(()) };
    let message = format!(
        "Columns {} both seem to hold ids, so this may be a list of matched pairs. Pairs are not ids with labels, and would get a wrong score as such.",
        name_list(sheet, &[a, b])
    );
    // The labels are where the other column could identify the items, if either could.
    let mut labels = vec![[a, b], [b, a]];
    prefer(&mut labels, |[ids, _]| sheet.columns[ids].is_distinct());
    let choices = layout_choices()
        .into_iter()
        .chain(labels.into_iter().map(|[_, labels]| as_labels(sheet, labels)))
        .collect();
    Err(undecided(message).asking("column", "What are they?", choices))
}

/// Adds the layouts of pairs to a question about the columns of a table whose ids repeat.
pub fn also_offering(sheet: &Sheet, error: Error) -> Error {
    let both_repeat = |ends: &[usize; 2]| ends.iter().all(|&at| !sheet.columns[at].is_distinct());
    let may_be_pairs =
        !sheet.lists_members && ends(sheet).filter(both_repeat).is_some_and(|ends| are_alike(sheet, ends));
    // A column of labels beside two that are named as ends says whether each pair matches.
    let are_judged = !sheet.lists_members && named_ends(sheet, &all(sheet)).is_some();
    match error.question.as_ref().is_some_and(|question| is_about_columns(&question.option)) {
        true if may_be_pairs => with_answers(error, &[], &layout_choices()),
        true if are_judged => with_answers(error, &layout_choices(), &[]),
        _ => error,
    }
}

fn as_labels(sheet: &Sheet, at: usize) -> Choice {
    let effect = match sheet.columns[at].is_distinct() {
        true => "puts every item in a cluster of its own",
        false => "names each item's cluster",
    };
    Choice::new(&sheet.names[at], format!("Not pairs: this column {effect}"))
}
