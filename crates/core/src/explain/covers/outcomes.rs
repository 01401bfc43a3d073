//! What became of each cluster and class.

use serde::Serialize;
use ts_rs::TS;

use crate::cover::Covers;
use crate::explain::{Group, Part};
use crate::lists::Lists;
use crate::{CellScores, Side, Table, checkpoint, ensure_room, narrow};

/// A group is divided only if its smaller parts add at least one item in this many to the largest.
const LEAST_ADDED: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(into = "&str")]
#[ts(rename_all = "snake_case", rename = "GroupOutcome")]
pub enum Outcome {
    /// The other side has exactly its items as a group.
    Exact,
    /// It and its best match share most of their items.
    Found,
    /// A class that is made up of several clusters, or one of those clusters.
    Split,
    /// A cluster that is made up of several classes, or one of those classes.
    Merged,
    /// A class that is none of these.
    Missed,
    /// A cluster that is none of these.
    Spurious,
}

impl From<Outcome> for &str {
    fn from(outcome: Outcome) -> Self {
        ["exact", "found", "split", "merged", "missed", "spurious"][outcome as usize]
    }
}

/// How one group lies among those of the other side.
#[derive(Clone, Copy, Default)]
pub struct Placing {
    /// The group with the highest F1, and the items that they share. Of equals it is the first.
    pub best: Option<(u32, u64)>,
    pub f1: f64,
    /// How many groups share items with it.
    pub meets: u32,
    /// Its items that lie in its parts, which are the groups that lie mostly inside it.
    pub in_parts: u64,
    largest_part: u64,
}

pub struct Standings<'a> {
    pub table: &'a Table,
    placings: [Vec<Placing>; 2],
    /// For each group, those that it is a part of.
    wholes: [Lists; 2],
}

impl<'a> Standings<'a> {
    pub fn of(covers: &'a Covers) -> Self {
        let table = covers.table();
        let sizes = table.margins().map(|margin| margin.sizes());
        ensure_room(sizes[0].len() + sizes[1].len(), size_of::<Placing>() + 8);
        ensure_room(table.cells().len(), 2 * 16);
        let mut placings = sizes.map(|sizes| vec![Placing::default(); sizes.len()]);
        let mut inside = [Vec::new(), Vec::new()];
        for (cluster, cell) in table.entries() {
            let at = [cluster, cell.class as usize];
            let f1 = CellScores::of(cell.count, sizes[0][at[0]], sizes[1][at[1]]).f1;
            for side in Side::BOTH {
                let (own, other) = (&mut placings[side][at[side]], at[side.other()]);
                own.meets += 1;
                if f1 > own.f1 {
                    (own.f1, own.best) = (f1, Some((narrow(other), cell.count)));
                }
                if 2 * cell.count > sizes[side.other()][other] {
                    own.largest_part = own.largest_part.max(cell.count);
                    inside[side.other()].push((narrow(other), narrow(at[side])));
                }
            }
        }
        let wholes = Side::BOTH.map(|side| Lists::grouped(sizes[side].len(), inside[side].iter().copied()));
        // Parts may overlap each other, so their items are counted one by one.
        for (item, groups) in covers.items() {
            for side in Side::BOTH {
                checkpoint(groups[0].len() * groups[1].len());
                for &whole in groups[side] {
                    let is_part =
                        |&other: &u32| wholes[side.other()].get(other as usize).binary_search(&whole).is_ok();
                    if groups[side.other()].iter().any(is_part) {
                        placings[side][whole as usize].in_parts += covers.weight(item);
                    }
                }
            }
        }
        Self { table, placings, wholes }
    }

    pub fn along(&self, side: Side) -> &[Placing] {
        &self.placings[side]
    }

    pub fn size(&self, side: Side, at: usize) -> u64 {
        self.table.margin(side).sizes()[at]
    }

    /// Whether several parts together make up most of a group, and no single match is nearly as good.
    pub fn is_divided(&self, side: Side, at: usize) -> bool {
        let (Placing { in_parts, largest_part, .. }, size) = (self.placings[side][at], self.size(side, at));
        2 * in_parts > size && LEAST_ADDED * (in_parts - largest_part) >= size
    }

    pub fn outcome(&self, side: Side, at: usize) -> Outcome {
        let ([divided, part], other) =
            ([[Outcome::Merged, Outcome::Split], [Outcome::Split, Outcome::Merged]][side], side.other());
        let unmatched = [Outcome::Spurious, Outcome::Missed][side];
        let Some((best, overlap)) = self.placings[side][at].best else { return unmatched };
        let larger = self.size(side, at).max(self.size(other, best as usize));
        if overlap == larger {
            Outcome::Exact
        } else if self.is_divided(side, at) {
            divided
        } else if 2 * overlap > larger && !self.is_divided(other, best as usize) {
            Outcome::Found
        } else if self.wholes[side].get(at).iter().any(|&whole| self.is_divided(other, whole as usize)) {
            part
        } else {
            unmatched
        }
    }

    /// Whether a class is a cluster's best match, or one of those that it merges.
    pub fn stands_for(&self, cluster: usize, class: u32) -> bool {
        let is_merged = || {
            self.is_divided(Side::Partition, cluster)
                && self.wholes[Side::Gt].get(class as usize).contains(&narrow(cluster))
        };
        self.placings[Side::Partition][cluster].best.is_some_and(|(best, _)| best == class) || is_merged()
    }

    pub fn best_part(&self, side: Side, at: usize) -> Option<Part> {
        let (best, overlap) = self.placings[side][at].best?;
        Some(Part { group: Group::of(self.table, side.other(), best as usize), overlap })
    }

    /// The parts of each group of a side.
    pub fn parts(&self, side: Side) -> Lists {
        self.wholes[side.other()].inverse(self.placings[side].len())
    }

    /// The items that a group shares with one of the other side.
    pub fn overlap(&self, side: Side, at: usize, other: usize) -> u64 {
        let [cluster, class] = [[at, other], [other, at]][side];
        self.table.position(cluster, class).map_or(0, |position| self.table.cells()[position].count)
    }
}
