//! A row for every cluster, class, matched pair or item.

use std::cmp::Reverse;

use serde::Serialize;

use super::profile::Profiles;
use super::{Axis, Group};
use crate::{Comparison, Result, Table, narrow};

/// How well a cluster and a class agree. Every item that they share has these scores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Scores {
    /// The overlap's share of the cluster.
    pub precision: f64,
    /// The overlap's share of the class.
    pub recall: f64,
    pub f1: f64,
    /// The overlap's share of the larger of the two.
    pub element_centric: f64,
}

impl Scores {
    #[inline]
    pub fn of(overlap: u64, cluster_size: u64, class_size: u64) -> Self {
        let (overlap, cluster_size, class_size) = (overlap as f64, cluster_size as f64, class_size as f64);
        let (precision, recall) = (overlap / cluster_size, overlap / class_size);
        let f1 = 2.0 * overlap / (cluster_size + class_size);
        Self { precision, recall, f1, element_centric: precision.min(recall) }
    }
}

impl Table {
    /// The scores of each of [`Table::cells`].
    pub fn cell_scores(&self) -> impl Iterator<Item = Scores> {
        let (clusters, classes) = (self.clusters().sizes(), self.classes().sizes());
        self.entries()
            .map(|(cluster, cell)| Scores::of(cell.count, clusters[cluster], classes[cell.class as usize]))
    }
}

/// A cluster or class, and the group of the other side with which it shares the most items.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BestMatch {
    pub group: Group,
    pub best_match: Group,
    pub overlap: u64,
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    /// How many groups of the other side share items with it.
    pub part_count: u32,
    /// A cluster's false pairs, or a class's missed pairs.
    pub wrong_pairs: u128,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchedPair {
    pub cluster: Group,
    pub gt_class: Group,
    pub overlap: u64,
}

/// The one-to-one matching that covers the most items.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchedPairs {
    /// In the table's order of clusters.
    pub pairs: Vec<MatchedPair>,
    pub unmatched_clusters: Vec<Group>,
    pub unmatched_classes: Vec<Group>,
    /// The items that the pairs share.
    pub matched_items: u64,
}

/// Columns with a row for each scored item.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ItemScores {
    /// The item's index in [`Comparison::items`].
    pub item: Vec<u32>,
    /// Its row in the table.
    pub cluster: Vec<u32>,
    /// Its column in the table.
    pub gt_class: Vec<u32>,
    pub precision: Vec<f64>,
    pub recall: Vec<f64>,
    pub element_centric: Vec<f64>,
}

impl Comparison {
    /// Every cluster with its best class, largest cluster first.
    pub fn clusters(&self) -> Vec<BestMatch> {
        best_matches(self.table(), Axis::Clusters)
    }

    /// Every class with its best cluster, largest class first.
    pub fn classes(&self) -> Vec<BestMatch> {
        best_matches(self.table(), Axis::Classes)
    }

    /// [`Comparison::matching`] with labels and counts.
    pub fn matched_pairs(&self) -> MatchedPairs {
        let table = self.table();
        let pairs: Vec<MatchedPair> = (self.matched_cells())
            .map(|([cluster, class], overlap)| MatchedPair {
                cluster: Axis::Clusters.group(table, cluster),
                gt_class: Axis::Classes.group(table, class),
                overlap,
            })
            .collect();
        let [unmatched_clusters, unmatched_classes] =
            Axis::BOTH.map(|axis| self.unmatched(axis).map(|index| axis.group(table, index)).collect());
        let matched_items = pairs.iter().map(|pair| pair.overlap).sum();
        MatchedPairs { pairs, unmatched_clusters, unmatched_classes, matched_items }
    }

    /// The cluster, class and count of each cell on the matching.
    pub(super) fn matched_cells(&self) -> impl Iterator<Item = ([usize; 2], u64)> {
        let table = self.table();
        self.matching().iter().enumerate().filter_map(|(cluster, &class)| {
            let class = class? as usize;
            Some(([cluster, class], table.cells()[table.position(cluster, class)?].count))
        })
    }

    pub(super) fn unmatched(&self, axis: Axis) -> impl Iterator<Item = usize> {
        let mut matched = vec![false; axis.margin(self.table()).len()];
        self.matched_cells().for_each(|(cell, _)| matched[cell[axis as usize]] = true);
        (0..matched.len()).filter(move |&index| !matched[index])
    }

    /// Each scored item's B-cubed precision and recall and its element-centric score.
    pub fn item_scores(&self) -> Result<ItemScores> {
        let (table, items) = (self.table(), self.items()?);
        let cells: Vec<_> = table.entries().zip(table.cell_scores()).collect();
        let mut columns = ItemScores::default();
        for item in 0..items.len() {
            let Some(position) = items.cell(item) else { continue };
            let ((cluster, cell), scores) = cells[position];
            columns.item.push(narrow(item));
            columns.cluster.push(narrow(cluster));
            columns.gt_class.push(cell.class);
            columns.precision.push(scores.precision);
            columns.recall.push(scores.recall);
            columns.element_centric.push(scores.element_centric);
        }
        Ok(columns)
    }
}

fn best_matches(table: &Table, axis: Axis) -> Vec<BestMatch> {
    let (profiles, sizes) = (Profiles::of(table), axis.margin(table).sizes());
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_unstable_by_key(|&index| (Reverse(sizes[index]), index));
    let row = |index: usize| {
        let profile = profiles.along(axis)[index];
        let (group, best_match) =
            (axis.group(table, index), axis.other().group(table, profile.best() as usize));
        let Scores { precision, recall, f1, .. } = match axis {
            Axis::Clusters => Scores::of(profile.overlap(), group.size, best_match.size),
            Axis::Classes => Scores::of(profile.overlap(), best_match.size, group.size),
        };
        let (overlap, part_count, wrong_pairs) =
            (profile.overlap(), profile.parts(), profile.parted_pairs(group.size));
        BestMatch { group, best_match, overlap, precision, recall, f1, part_count, wrong_pairs }
    };
    order.into_iter().map(row).collect()
}
