//! The measures that pair whole clusters with whole classes.

use super::Score;
use crate::numeric::Double;
use crate::stats::Statistics;
use crate::stats::matching::{self, HEAVIEST, Matching};
use crate::{Cell, checkpoint, ensure_room};

pub(super) fn accuracy(stats: &Statistics) -> Score {
    let table = stats.table();
    let pairs = stats.matching().iter().enumerate();
    let matched = pairs.filter_map(|(cluster, &class)| table.position(cluster, class? as usize));
    Ok(matched.map(|cell| table.cells()[cell].count).sum::<u64>() as f64 / stats.sizes.n as f64)
}

/// Each cell's `count / divisor(cluster size, class size)`, as a weight.
#[expect(clippy::cast_possible_truncation, reason = "a share of at most 1 becomes a whole weight")]
fn shares(stats: &Statistics, divisor: impl Fn(u64, u64) -> u64) -> impl Fn(usize, Cell) -> i64 {
    let table = stats.table();
    let (clusters, classes) = (table.clusters().sizes(), table.classes().sizes());
    let weight = |cluster: usize, cell: &Cell| {
        let share = cell.count.cast_signed() as f64
            / divisor(clusters[cluster], classes[cell.class as usize]).cast_signed() as f64;
        (share * HEAVIEST as f64) as i64
    };
    // Searches read a weight many times, and division is slow.
    ensure_room(table.cells().len(), 8);
    let mut weights = Vec::with_capacity(table.cells().len());
    for cluster in 0..clusters.len() {
        checkpoint(table.span(cluster).len());
        weights.extend(table.row(cluster).iter().map(|cell| weight(cluster, cell)));
    }
    move |at, _| weights[at]
}

/// Where a matching's sum of shares lies between `floor` and `ceiling`.
fn rescaled(matching: &Matching, floor: Double, ceiling: u64) -> f64 {
    let value = Double::from(matching.weight) / HEAVIEST as f64;
    ((value - floor) / (Double::from(ceiling as f64) - floor)).hi.max(0.0)
}

pub(super) fn nca(stats: &Statistics) -> Score {
    let classes = stats.sizes.columns.groups();
    if stats.sizes.rows.groups() != classes {
        return Err("it needs as many clusters as classes");
    }
    Ok(rescaled(&matching::best(stats.table(), shares(stats, |_, class| class)), Double::ONE, classes))
}

pub(super) fn psi(stats: &Statistics) -> Score {
    let (rows, columns) = (&stats.sizes.rows, &stats.sizes.columns);
    let smaller_sizes: u64 = rows.each().rev().zip(columns.each().rev()).map(|(a, b)| a.min(b)).sum();
    let by_chance = Double::from(smaller_sizes as f64) / stats.sizes.n as f64;
    let best = matching::best_of_varied(stats.table(), shares(stats, u64::max));
    Ok(rescaled(&best, by_chance, rows.groups().max(columns.groups())))
}
