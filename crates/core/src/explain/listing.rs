//! A row for every cluster, class, matched pair or item.

use serde::Serialize;
use ts_rs::TS;

use super::covers::Standings;
use super::profile::Profiles;
use super::{Group, Outcome, Part, by_size};
use crate::items::{UNSCORED, locate};
use crate::{CellScores, Comparison, Result, Side, Table, checkpoint_at, ensure_room, narrow};

/// A cluster or class, and the group of the other side with which it shares the most items. In
/// covers it is the one with the highest F1, and there may be none.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct BestMatch {
    pub group: Group,
    pub best_match: Option<Group>,
    pub overlap: u64,
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    /// How many groups of the other side share items with it.
    pub part_count: u32,
    /// A cluster's false pairs, or a class's missed pairs. `None` in covers.
    #[ts(type = "bigint | null")]
    pub wrong_pairs: Option<u128>,
    /// Only in covers.
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct MatchedPair {
    pub cluster: Group,
    pub gt_class: Group,
    pub overlap: u64,
}

/// The one-to-one matching that covers the most items.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "Matching")]
pub struct MatchedPairs {
    /// In the table's order of clusters.
    pub pairs: Vec<MatchedPair>,
    pub unmatched_clusters: Vec<Group>,
    pub unmatched_classes: Vec<Group>,
    /// The items that the pairs share.
    pub matched_items: u64,
}

/// The scored items. Those of one cell have the same scores, which are held once.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "ScoredItems")]
pub struct ItemScores {
    /// Their indexes in [`Comparison::items`], unless that is all of them.
    pub items: Option<Vec<u32>>,
    /// Each one's place in the columns.
    pub cells: Vec<u32>,
    pub by_cell: ScoreColumns,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ScoreColumns {
    /// The row in the table.
    pub cluster: Vec<u32>,
    /// The column in the table.
    pub gt_class: Vec<u32>,
    pub precision: Vec<f64>,
    pub recall: Vec<f64>,
    pub element_centric: Vec<f64>,
}

impl Comparison {
    /// Every group of a side with its best match, largest first.
    pub fn best_matches(&self, side: Side) -> Vec<BestMatch> {
        match &self.covers {
            Some(covers) => best_matches_in_covers(&Standings::of(covers), side),
            None => best_matches(self.table(), side),
        }
    }

    /// [`Comparison::matching`] with labels and counts.
    pub fn matched_pairs(&self) -> Result<MatchedPairs> {
        self.refuse_covers("A one-to-one matching")?;
        let table = self.table();
        ensure_room(table.clusters().len() + table.classes().len(), 256);
        let pairs: Vec<MatchedPair> = (self.matched_cells())
            .map(|([cluster, class], overlap)| MatchedPair {
                cluster: Group::of(table, Side::Partition, cluster),
                gt_class: Group::of(table, Side::Gt, class),
                overlap,
            })
            .collect();
        let [unmatched_clusters, unmatched_classes] = Side::BOTH.map(|side| {
            self.unmatched(side)
                .filter(|&index| index < table.groups(side))
                .map(|index| Group::of(table, side, index))
                .collect()
        });
        let matched_items = pairs.iter().map(|pair| pair.overlap).sum();
        Ok(MatchedPairs { pairs, unmatched_clusters, unmatched_classes, matched_items })
    }

    /// The cluster, class and count of each cell on the matching.
    pub(super) fn matched_cells(&self) -> impl Iterator<Item = ([usize; 2], u64)> {
        let table = self.table();
        self.matching().iter().enumerate().filter_map(|(cluster, &class)| {
            let class = class? as usize;
            Some(([cluster, class], table.cells()[table.position(cluster, class)?].count))
        })
    }

    pub(super) fn unmatched(&self, side: Side) -> impl Iterator<Item = usize> {
        let mut matched = vec![false; self.table().margin(side).len()];
        self.matched_cells().for_each(|(cell, _)| matched[cell[side]] = true);
        (0..matched.len()).filter(move |&index| !matched[index])
    }

    /// Each scored item's B-cubed precision and recall and its element-centric score.
    pub fn item_scores(&self) -> Result<ItemScores> {
        self.refuse_covers("An item's precision and recall")?;
        let table = self.table();
        let mut cells = locate(&self.aligned, &self.policy, table)?;
        let outside = table.outside().map(narrow);
        let is_scored = |&cell: &u32| {
            cell != UNSCORED && outside.is_none_or(|outside| table.cells()[cell as usize].class != outside)
        };
        ensure_room(cells.len(), 2 * 4);
        let items = (!cells.iter().all(is_scored)).then(|| {
            let items =
                Vec::from_iter((0..).zip(&cells).filter(|(_, cell)| is_scored(cell)).map(|(item, _)| item));
            cells.retain(is_scored);
            items
        });
        ensure_room(table.cells().len(), 32);
        let (cluster, gt_class) = (table.cell_rows(), table.cells().iter().map(|cell| cell.class).collect());
        let (clusters, classes) = (table.clusters().sizes(), table.classes().sizes());
        let scores = table.cells().iter().zip(&cluster).enumerate().map(|(at, (cell, &row))| {
            checkpoint_at(at);
            let scores = CellScores::of(cell.count, clusters[row as usize], classes[cell.class as usize]);
            (scores.precision, scores.recall, scores.element_centric)
        });
        let (precision, recall, element_centric) = scores.collect();
        let by_cell = ScoreColumns { cluster, gt_class, precision, recall, element_centric };
        Ok(ItemScores { items, cells, by_cell })
    }
}

fn best_matches(table: &Table, side: Side) -> Vec<BestMatch> {
    let (profiles, sizes) = (Profiles::of(table), table.margin(side).sizes());
    ensure_room(sizes.len(), 256);
    let row = |index: usize| {
        checkpoint_at(index);
        let profile = profiles.along(side)[index];
        let best = Part {
            group: Group::of(table, side.other(), profile.best() as usize),
            overlap: profile.overlap(),
        };
        let row = BestMatch::new(Group::of(table, side, index), Some(best), profile.parts());
        BestMatch { wrong_pairs: Some(profile.parted_pairs(sizes[index])), ..row }
    };
    by_size(table, side).into_iter().map(row).collect()
}

fn best_matches_in_covers(standings: &Standings, side: Side) -> Vec<BestMatch> {
    ensure_room(standings.along(side).len(), 256);
    let row = |index: usize| {
        checkpoint_at(index);
        let (group, meets) = (Group::of(standings.table, side, index), standings.along(side)[index].meets);
        let row = BestMatch::new(group, standings.best_part(side, index), meets);
        BestMatch { outcome: Some(standings.outcome(side, index)), ..row }
    };
    by_size(standings.table, side).into_iter().map(row).collect()
}

impl BestMatch {
    fn new(group: Group, best: Option<Part>, part_count: u32) -> Self {
        let (overlap, other_size) = best.as_ref().map_or((0, 1), |best| (best.overlap, best.group.size));
        let [cluster_size, class_size] = [[group.size, other_size], [other_size, group.size]][group.side];
        let CellScores { precision, recall, f1, .. } = CellScores::of(overlap, cluster_size, class_size);
        let best_match = best.map(|best| best.group);
        Self {
            group,
            best_match,
            overlap,
            precision,
            recall,
            f1,
            part_count,
            wrong_pairs: None,
            outcome: None,
        }
    }
}
