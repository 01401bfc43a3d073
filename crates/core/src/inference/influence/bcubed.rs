//! B-cubed. In a sample each item is a large part of its own small group, which flatters it. Judged by
//! the *other* members it is unbiased, and an item that has none could score anything from 0 to 1.

use super::Influence;
use crate::inference::spread::Leeway;
use crate::numeric::{Double, unordered_sum};
use crate::stats::{BCubed, Statistics};
use crate::{Cell, Side, checkpoint, ensure_room};

/// An item changes its own score, and by as much again those of its group's other members.
const REACH: f64 = 2.0;

pub(super) fn influence(stats: &Statistics, formula: fn(&BCubed) -> f64) -> Influence {
    let (table, n) = (stats.table(), stats.sizes.n);
    ensure_room(2 * table.cells().len() + table.clusters().len() + table.classes().len(), 16);
    let sizes = table.margins().map(|margin| margin.sizes());
    // Each group's ordered pairs that the other side joins too.
    let mut shared = sizes.map(|sizes| vec![0; sizes.len()]);
    for (cluster, cell) in table.entries() {
        let pairs = u128::from(cell.count) * u128::from(cell.count - 1);
        shared[Side::Partition][cluster] += pairs;
        shared[Side::Gt][cell.class as usize] += pairs;
    }
    let group_sum = |shared: u128, size: u64| if size > 1 { shared as f64 / (size - 1) as f64 } else { 0.0 };
    let least = Side::BOTH.map(|side| {
        unordered_sum(
            shared[side].iter().zip(sizes[side]).map(|(&shared, &size)| (group_sum(shared, size), 1)),
        )
    });
    let alone = [&stats.sizes.rows, &stats.sizes.columns].map(|sizes| sizes.times(1) as f64);
    let most = Side::BOTH.map(|side| least[side] + alone[side]);

    let score = |n: u64, sums: [f64; 2], gains: [f64; 2]| {
        let [precision, recall] = Side::BOTH.map(|side| Double::from(sums[side]) + gains[side].into());
        formula(&BCubed { n, precision, recall })
    };
    let bracket = [least, most].map(|sums| score(n, sums, [0.0; 2]));
    let worst = score(n, least, least.map(|sum| -REACH * sum / n as f64));
    let best = score(n, most, least.map(|sum| REACH * (1.0 - sum / n as f64)));

    let change = |(cluster, cell): (usize, Cell)| {
        checkpoint(32);
        let gains = Side::BOTH.map(|side| {
            let group = [cluster, cell.class as usize][side];
            let (shared, size) = (shared[side][group], sizes[side][group]);
            group_sum(shared - 2 * u128::from(cell.count - 1), size - 1) - group_sum(shared, size)
        });
        (score(n - 1, least, gains) - bracket[0], cell.count)
    };
    let leeway = Leeway { bracket, steps: [bracket[0] - worst, best - bracket[1]] };
    Influence { changes: table.entries().map(change).collect(), leeway, places: Vec::new() }
}
