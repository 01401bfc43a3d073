//! Weighs each candidate for one file's ids against each of the other's.

use partscore_core::{Ids, Result, Side};

use super::columns::{prefer, shared_count};
use super::ids::{DIFFERENTLY, ambiguous, is_counter};
use crate::sheet::Sheet;

/// Whether the column is a writer's own count of the rows, as pandas' index and NetworkX's `id` are.
fn only_counts_rows(sheet: &Sheet, at: usize) -> bool {
    is_counter(sheet, at) || (sheet.layout.is_graph() && sheet.columns[at].counts_rows())
}

/// One candidate of each file, and how many values they share.
#[derive(Clone, Copy)]
struct Pairing {
    columns: [usize; 2],
    shared: usize,
}

/// The ways in which the candidates of two files could join them.
pub struct Pairings<'a> {
    pub sheets: [&'a Sheet; 2],
    pub candidates: &'a [Vec<usize>; 2],
}

impl Pairings<'_> {
    fn values(&self, columns: [usize; 2]) -> [Ids; 2] {
        Side::BOTH.map(|side| self.sheets[side].columns[columns[side]].values())
    }

    fn name(&self, side: Side, pairing: Pairing) -> &str {
        &self.sheets[side].names[pairing.columns[side]]
    }

    /// Two columns that each have a namesake in the other file do not belong together.
    fn is_crossed(&self, pairing: Pairing) -> bool {
        let has_another_namesake = |side: Side| {
            let (other, name) = (side.other(), self.name(side, pairing));
            let is_namesake =
                |&at: &usize| at != pairing.columns[other] && self.sheets[other].names[at] == name;
            !self.sheets[side].is_unnamed(pairing.columns[side])
                && self.candidates[other].iter().any(is_namesake)
        };
        Side::BOTH.into_iter().all(has_another_namesake)
    }

    fn is_by_order(&self, pairing: Pairing) -> bool {
        Side::BOTH.iter().any(|&side| only_counts_rows(self.sheets[side], pairing.columns[side]))
    }

    fn is_complete(&self, pairing: Pairing) -> bool {
        self.sheets.iter().all(|sheet| sheet.rows == pairing.shared)
    }

    /// Ids that both files have in full refute the mere numbers of the rows, unless those fit as well.
    fn refutes_order(&self, pairing: Pairing, all: &[Pairing]) -> bool {
        let are_names = || self.sheets[0].columns[pairing.columns[0]].numbering().is_none();
        let order_fits = all.iter().any(|&other| self.is_by_order(other) && self.is_complete(other));
        self.is_complete(pairing) && (!order_fits || are_names())
    }

    /// Of two nameless columns, the first is the id where that works.
    fn has_ids_first(&self, pairing: Pairing) -> bool {
        Side::BOTH.iter().all(|&side| pairing.columns[side] == 0 || self.sheets[side].names != ["1", "2"])
    }

    /// The pairings that no rule speaks against, the likeliest first.
    fn viable(&self, all: &[[usize; 2]]) -> Vec<Pairing> {
        let pairing = |&columns: &[usize; 2]| {
            let [mine, theirs] = self.values(columns);
            Pairing { columns, shared: shared_count(&mine, &theirs) }
        };
        let mut viable: Vec<Pairing> = all.iter().map(pairing).collect();
        // A few chance matches do not make a rival.
        let fewest = viable.iter().map(|pairing| pairing.shared).max().unwrap_or(0) / 10;
        viable.retain(|pairing| pairing.shared > fewest);
        prefer(&mut viable, |pairing| !self.is_crossed(pairing));
        if viable.iter().any(|&pairing| self.refutes_order(pairing, &viable)) {
            prefer(&mut viable, |pairing| !self.is_by_order(pairing));
        }
        prefer(&mut viable, |pairing| self.has_ids_first(pairing));
        viable
    }

    /// The columns that join the files, if all that could do so agree.
    pub fn best(&self) -> Result<[usize; 2]> {
        let [mine, theirs] = self.candidates;
        let all: Vec<[usize; 2]> = mine.iter().flat_map(|&a| theirs.iter().map(move |&b| [a, b])).collect();
        let viable = if all.len() == 1 { Vec::new() } else { self.viable(&all) };
        let [best, rivals @ ..] = &viable[..] else { return Ok(all[0]) };
        let positions = |pairing: &Pairing| {
            let [mine, theirs] = self.values(pairing.columns);
            mine.positions_in(&theirs)
        };
        if rivals.iter().all(|rival| positions(rival) == positions(best)) {
            return Ok(best.columns);
        }
        let runs_differ = rivals.iter().any(|rival| rival.columns[0] != best.columns[0]);
        let side = if runs_differ { Side::Partition } else { Side::Gt };
        let mut columns: Vec<usize> = viable.iter().map(|pairing| pairing.columns[side]).collect();
        columns.dedup();
        Err(ambiguous(self.sheets[side], &columns, DIFFERENTLY).on_side(side))
    }
}
