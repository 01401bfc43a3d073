//! The one-to-one matching of clusters to classes with the greatest weight.
//!
//! Weights are integers, so the best total is exact whichever method finds it and however ties fall.

mod auction;
mod paths;

use crate::{Cell, Table};
use paths::Solver;

/// The greatest weight of a cell, which leaves room for sums of a few.
pub(crate) const HEAVIEST: i64 = 1 << 60;
const NONE: u32 = u32::MAX;
/// What it costs to visit a row besides its cells, in cells: a few cache misses.
const STEPS_A_ROW: u64 = 8;
/// An auction is tried once the searches that are left seem to need this many passes over the table.
const PASSES_OF_SLOW_SEARCHES: u64 = 12;
/// One that goes well takes 15 to 50 passes.
const PASSES_OF_AN_AUCTION: u64 = 128;

pub(crate) struct Matching {
    /// Each cluster's class.
    pub classes: Vec<Option<u32>>,
    pub weight: u128,
}

impl Matching {
    fn new(classes: Vec<u32>, weight: u128) -> Self {
        Self { classes: classes.into_iter().map(|class| (class != NONE).then_some(class)).collect(), weight }
    }
}

/// `weight` gets a cell and its position in [`Table::cells`].
pub(crate) fn best(table: &Table, weight: impl Fn(usize, Cell) -> i64) -> Matching {
    Solver::new(table, weight).finish()
}

/// [`best`] for weights of many slightly different values, among which the searches can grow long. An
/// auction is then quicker. Exact ties can drag that out in turn, so it gets only so many steps.
pub(crate) fn best_of_varied(table: &Table, weight: impl Fn(usize, Cell) -> i64) -> Matching {
    let pass = table.cells().len() as u64 + STEPS_A_ROW * table.clusters().len() as u64;
    let (mut solver, mut patience) = (Solver::new(table, &weight), pass);
    while let Some(steps_left) = solver.advance(pass) {
        if steps_left > PASSES_OF_SLOW_SEARCHES * patience {
            if let Some(matching) = auction::hold(table, &weight, PASSES_OF_AN_AUCTION * patience) {
                return matching;
            }
            patience *= 16;
        }
    }
    solver.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Comparison, Labels, Options, Partition};

    #[test]
    fn the_auction_and_the_paths_find_the_same_total() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..400 {
            let items = random.usize(1..600);
            let [partition, gt] = [random.u32(1..120), random.u32(1..120)].map(|groups| Partition {
                ids: None,
                labels: Labels::integers(Vec::from_iter((0..items).map(|_| random.u32(..groups)))),
            });
            let comparison = Comparison::new(&partition, &gt, None, &Options::default()).unwrap();
            let table = comparison.table();
            // Ties, weights that differ only in their last bits, and weights of any size.
            let (least, spread) = random.choice([(0, 3), (HEAVIEST - 4, 4), (0, HEAVIEST)]).unwrap();
            let weights = Vec::from_iter(table.cells().iter().map(|_| least + random.i64(0..=spread)));
            let weight = |at: usize, _| weights[at];

            let sold = auction::hold(table, weight, u64::MAX).unwrap();
            assert_eq!(sold.weight, best(table, weight).weight);

            let pairs = sold.classes.iter().enumerate().filter_map(|(row, &class)| Some((row, class?)));
            let cells = pairs.clone().map(|(row, class)| table.position(row, class as usize).unwrap());
            assert_eq!(cells.map(|at| weights[at] as u128).sum::<u128>(), sold.weight);
            let classes = std::collections::BTreeSet::from_iter(pairs.clone().map(|(_, class)| class));
            assert_eq!(classes.len(), pairs.count());
            assert!(auction::hold(table, weight, 1).is_none());
        }
    }
}
