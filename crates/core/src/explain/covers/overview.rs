//! What a picture of two covers shows.

use std::cmp::Reverse;

use super::{Outcome, Standings};
use crate::Side;
use crate::cover::Covers;
use crate::explain::{Focus, Overview, Tile, by_size};

impl Standings<'_> {
    /// The `wanted` groups, the largest classes, and the clusters that account for them. There is no place for the rest,
    /// whose intersections would count an item many times.
    pub fn overview(&self, covers: &Covers, most: usize, wanted: &[Focus]) -> Overview {
        let wanted_on = |side| wanted.iter().filter(move |group| group.side == side).map(|group| group.index);
        let mut classes = first_distinct(wanted_on(Side::Gt).chain(by_size(self.table, Side::Gt)), most);
        classes.sort_by_key(|&class| (Reverse(self.size(Side::Gt, class)), class));
        let clusters = self.clusters_for(wanted_on(Side::Partition), &classes, most);
        let outcomes = [(Side::Partition, &clusters), (Side::Gt, &classes)]
            .map(|(side, shown)| Vec::from_iter(shown.iter().map(|&at| self.outcome(side, at))));
        let shared = self.shared_items(covers, [&clusters, &classes]);
        let mut tiles = Vec::new();
        for (row, &cluster) in clusters.iter().enumerate() {
            for (column, &class) in classes.iter().enumerate() {
                let count = self.overlap(Side::Partition, cluster, class);
                let is_match = |side: Side| {
                    let best = self.along(side)[[cluster, class][side]].best;
                    matches!(outcomes[side][[row, column][side]], Outcome::Exact | Outcome::Found)
                        && best.is_some_and(|(best, _)| best as usize == [class, cluster][side])
                };
                let matched = if Side::BOTH.into_iter().any(is_match) { count } else { 0 };
                let is_shared = matched == 0 && 2 * shared[row * classes.len() + column] > count;
                tiles.extend((count > 0).then_some(Tile { at: [row, column], count, matched, is_shared }));
            }
        }
        Overview { shown: [clusters, classes], tiles, outcomes: Some(outcomes) }
    }

    /// For each cell that is shown, its items that also lie in another class which its cluster stands for.
    fn shared_items(&self, covers: &Covers, shown: [&[usize]; 2]) -> Vec<u64> {
        let places = Side::BOTH.map(|side| {
            let mut places = vec![None; self.along(side).len()];
            shown[side].iter().enumerate().for_each(|(place, &at)| places[at] = Some(place));
            places
        });
        let mut shared = vec![0; shown[0].len() * shown[1].len()];
        for (item, [clusters, classes]) in covers.items().filter(|(_, [_, classes])| classes.len() > 1) {
            for (cluster, row) in
                clusters.iter().filter_map(|&at| Some((at as usize, places[0][at as usize]?)))
            {
                let Some(&home) = classes.iter().find(|&&class| self.stands_for(cluster, class)) else {
                    continue;
                };
                let others =
                    classes.iter().filter(|&&class| class != home && !self.stands_for(cluster, class));
                for column in others.filter_map(|&class| places[1][class as usize]) {
                    shared[row * shown[1].len() + column] += covers.weight(item);
                }
            }
        }
        shared
    }

    /// The `wanted`, each class's best match, and then the largest others, in the order of the classes that they match best.
    fn clusters_for(
        &self,
        wanted: impl Iterator<Item = usize>,
        classes: &[usize],
        most: usize,
    ) -> Vec<usize> {
        let best = |side: Side, at: usize| self.along(side)[at].best.map(|(best, _)| best as usize);
        let place =
            |cluster: usize| classes.iter().position(|&class| Some(class) == best(Side::Partition, cluster));
        let mut others = by_size(self.table, Side::Partition);
        others.sort_by_cached_key(|&cluster| place(cluster).is_none());
        let matches = classes.iter().filter_map(|&class| best(Side::Gt, class));
        let mut clusters = first_distinct(wanted.chain(matches).chain(others), most);
        clusters.sort_by_key(|&cluster| {
            (place(cluster).unwrap_or(usize::MAX), Reverse(self.size(Side::Partition, cluster)))
        });
        clusters
    }
}

fn first_distinct(groups: impl Iterator<Item = usize>, most: usize) -> Vec<usize> {
    let mut first = Vec::new();
    for group in groups {
        if first.len() < most && !first.contains(&group) {
            first.push(group);
        }
    }
    first
}
