//! Picks the id columns of two files so that they join in the one plausible way.

use partscore_core::words::quoted;
use partscore_core::{Choice, Error, ErrorKind, Result, Side};

use super::columns::{name_list, shared_count};
use super::ids::{self, ASK, DIFFERENTLY, OPTION, ambiguous, by_row_order, is_counter, is_named_as_index};
use super::keys;
use super::pairings::Pairings;
use crate::ask::undecided;
use crate::cell::nearly_all;
use crate::layout::Layout;
use crate::names::Role;
use crate::sheet::{Sheet, ValueKind};

/// What is known of a file's ids.
#[derive(Clone)]
pub enum IdColumns {
    /// They form the id together. With none, the items go by row order.
    Settled(Vec<usize>),
    /// Each could be the id alone.
    Candidates(Vec<usize>),
}

/// A file's part in a join.
#[derive(Clone, Copy)]
pub struct Party<'a> {
    pub sheet: &'a Sheet,
    pub ids: &'a IdColumns,
    /// For each column, whether it holds labels or weights.
    pub is_taken: &'a [bool],
}

impl Party<'_> {
    fn columns(&self) -> &[usize] {
        let (IdColumns::Settled(columns) | IdColumns::Candidates(columns)) = self.ids;
        columns
    }

    fn several_columns(&self) -> Option<&[usize]> {
        Some(self.columns()).filter(|columns| matches!(self.ids, IdColumns::Settled(_)) && columns.len() > 1)
    }

    /// Whether no one column is known to tell the items apart, except by their order.
    fn lacks_ids(&self) -> bool {
        let is_no_id = |&at: &usize| is_counter(self.sheet, at) || !self.sheet.columns[at].is_distinct();
        matches!(self.ids, IdColumns::Candidates(columns) if columns.iter().all(is_no_id))
    }

    fn parts(&self) -> Vec<usize> {
        keys::parts(self.sheet, self.is_taken)
    }

    /// The id columns to use where any would do.
    pub fn likeliest(&self) -> Vec<usize> {
        self.several_columns()
            .map_or_else(|| self.columns().iter().copied().take(1).collect(), <[usize]>::to_vec)
    }

    /// The id columns that the file would have by itself.
    pub fn alone(&self) -> Result<Vec<usize>> {
        match self.ids {
            IdColumns::Settled(columns) => Ok(columns.clone()),
            IdColumns::Candidates(columns) => ids::alone(self.sheet, columns).map(Vec::from_iter),
        }
    }
}

/// The id columns that join a run to its reference. An error's side says which file it is about.
pub fn join(parties: [Party; 2], ids_compare: bool) -> Result<[Vec<usize>; 2]> {
    let [run, reference] = parties;
    if parties.iter().any(|party| party.several_columns().is_some()) {
        return for_each_side(|side| following(parties[side], parties[side.other()]));
    }
    if !ids_compare {
        return for_each_side(|side| parties[side].alone());
    }
    if run.lacks_ids()
        && reference.lacks_ids()
        && let Some(key) = keys::shared([run.sheet, reference.sheet], [&run.parts(), &reference.parts()])?
    {
        return Ok(key);
    }
    let candidates = Side::BOTH.map(|side| match overlooked_ids(parties[side], parties[side.other()]) {
        Some(at) => vec![at],
        None => without_unshared_decimals(parties[side], parties[side.other()]),
    });
    if candidates.iter().any(Vec::is_empty) {
        let by_number =
            |side: Side| numbered(parties[side], &candidates[side], parties[side.other()].sheet.rows);
        return for_each_side(|side| by_number(side).map(Vec::from_iter));
    }
    Ok(Pairings { sheets: [run.sheet, reference.sheet], candidates: &candidates }.best()?.map(|at| vec![at]))
}

fn for_each_side(choose: impl Fn(Side) -> Result<Vec<usize>>) -> Result<[Vec<usize>; 2]> {
    let [run, reference] = Side::BOTH.map(|side| choose(side).map_err(|error| error.on_side(side)));
    Ok([run?, reference?])
}

/// The id columns of `party`, where one of the files has an id of several.
fn following(party: Party, other: Party) -> Result<Vec<usize>> {
    let (IdColumns::Candidates(_), Some(theirs)) = (party.ids, other.several_columns()) else {
        return party.alone();
    };
    if let Some(mine) = keys::namesakes(other.sheet, theirs, party.sheet) {
        return Ok(mine);
    }
    let message = format!(
        "The other file's ids come from {}, and this has no columns of those names.",
        name_list(other.sheet, theirs)
    );
    let possible = keys::possible(party.sheet, &party.parts())?;
    let choices: Vec<_> = possible.iter().map(|key| keys::choice(party.sheet, key)).collect();
    Err(if choices.is_empty() {
        Error::invalid(message)
    } else {
        undecided(message).asking(OPTION, ASK, choices)
    })
}

/// The party's candidates, less any of decimals that the other file does not have: those are measurements.
fn without_unshared_decimals(party: Party, other: Party) -> Vec<usize> {
    let stands = |&at: &usize| {
        let column = &party.sheet.columns[at];
        let is_shared =
            |&theirs: &usize| shared_count(&column.values(), &other.sheet.columns[theirs].values()) > 0;
        let is_guess = matches!(party.ids, IdColumns::Candidates(_)) && party.sheet.roles[at] != Role::Id;
        !is_guess || column.kind() != ValueKind::Measurements || other.columns().iter().any(is_shared)
    };
    party.columns().iter().copied().filter(stands).collect()
}

/// A column that was no candidate, and that the other file shows to hold the ids.
fn overlooked_ids(party: Party, other: Party) -> Option<usize> {
    let (IdColumns::Candidates(mine), IdColumns::Settled(theirs)) = (party.ids, other.ids) else {
        return repeating_ids(party, other);
    };
    let sheet = party.sheet;
    let is_free = |&at: &usize| !mine.contains(&at) && !party.is_taken[at] && !sheet.is_unnamed(at);
    let namesake = keys::namesakes(other.sheet, theirs, sheet).and_then(|columns| columns.first().copied());
    let namesake = namesake.filter(|at| is_free(at) && sheet.width() > 1 && sheet.columns[*at].is_distinct());
    namesake.or_else(|| repeating_ids(party, other))
}

/// A column with repeats that holds the other file's ids, in a file that seemed to have none.
fn repeating_ids(party: Party, other: Party) -> Option<usize> {
    let has_no_candidate = party.lacks_ids() && party.columns().iter().all(|&at| is_counter(party.sheet, at));
    let theirs = other
        .columns()
        .first()
        .filter(|_| has_no_candidate && !other.lacks_ids() && party.sheet.width() > 1)?;
    let theirs = other.sheet.columns[*theirs].ids().filter(|ids| ids.len() < party.sheet.rows)?;
    let holds_them = |&at: &usize| {
        let mine = party.sheet.columns[at].values();
        nearly_all(shared_count(&mine, theirs), mine.len().max(theirs.len()))
    };
    party.parts().into_iter().find(holds_them)
}

/// The id column that joins a file with no ids, and with `rows` items.
fn numbered(party: Party, candidates: &[usize], rows: usize) -> Result<Option<usize>> {
    let sheet = party.sheet;
    let (columns, orders): (Vec<usize>, Vec<Vec<i64>>) =
        candidates.iter().filter_map(|&at| Some((at, sheet.columns[at].numbering()?))).unzip();
    let has_an_order = sheet.rows == rows && !sheet.lists_members && sheet.layout != Layout::Tree;
    let is_shuffled_index = |at: usize| {
        let is_guess = matches!(party.ids, IdColumns::Candidates(_));
        is_guess && has_an_order && is_named_as_index(sheet, at) && !sheet.columns[at].counts_rows()
    };
    match (columns.first(), candidates.first()) {
        (Some(&at), _) if is_shuffled_index(at) => {
            let message = "This file's rows are numbered out of order, as after sorting or shuffling, and the other file has no ids.";
            let choices = vec![
                Choice::new(&sheet.names[at], "The other file is in the order of these numbers"),
                by_row_order(),
            ];
            Err(Error::new(ErrorKind::Alignment, message).asking(OPTION, "What matches the items?", choices))
        }
        (Some(&at), _) if orders.iter().all(|order| *order == orders[0]) => Ok(Some(at)),
        (Some(_), _) => Err(ambiguous(sheet, &columns, DIFFERENTLY)),
        (None, Some(&at)) if has_an_order && sheet.columns[at].is_distinct() => {
            let message = format!(
                "This file has ids, such as {}, and the other has none, so only the order of the rows could match them.",
                quoted(sheet.columns[at].get(0))
            );
            let ask = "Are the items in the same order in both files?";
            Err(Error::new(ErrorKind::Alignment, message).asking(OPTION, ask, vec![by_row_order()]))
        }
        (None, first) => Ok(first.copied()),
    }
}
