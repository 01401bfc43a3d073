//! Pairs of items, by how many clusters they share on each side.
//!
//! Items with the same clusters and classes are one pattern. Pairs of patterns are counted in one of
//! two ways, whichever costs a pattern less: through the subsets of its groups, or by walking their members.

mod patterns;
mod subsets;
mod walk;

use ethnum::I256;
use patterns::Patterns;

use super::Covers;
use crate::numeric::nearest_float;
use crate::{Pairs, Side};

/// The most steps that counting may take.
const MAX_STEPS: u64 = 20_000_000_000;
const TOO_COSTLY: &str =
    "so many items share so many clusters that counting their pairs would pass the limit of 20 billion steps";

#[derive(Clone, Default)]
pub(crate) struct Sharing {
    all: u128,
    /// For each side, the pairs that share exactly 0, 1, 2 or more of its groups.
    by_side: [Vec<u128>; 2],
    /// The pairs that share equally many on both sides.
    agreeing: u128,
    /// The pairs that share some on both sides.
    both: u128,
}

impl Sharing {
    pub(super) fn of(covers: &Covers) -> Result<Self, &'static str> {
        let patterns = Patterns::of(covers);
        if patterns.steps > MAX_STEPS {
            return Err(TOO_COSTLY);
        }
        let mut sharing = Self::default();
        for (at, &weight) in patterns.weights.iter().enumerate() {
            sharing.add(patterns.shape(at), Pairs::among(weight));
        }
        walk::count(&patterns, &mut sharing);
        subsets::count(&patterns, &mut sharing);
        sharing.add([0, 0], Pairs::among(covers.n) - sharing.all);
        Ok(sharing)
    }

    /// Counts pairs that share this many clusters and classes.
    #[inline]
    fn add(&mut self, shared: [usize; 2], pairs: u128) {
        for (counts, shared) in self.by_side.iter_mut().zip(shared) {
            if counts.len() <= shared {
                counts.resize(shared + 1, 0);
            }
            counts[shared] += pairs;
        }
        self.all += pairs;
        self.agreeing += if shared[0] == shared[1] { pairs } else { 0 };
        self.both += if shared.contains(&0) { 0 } else { pairs };
    }

    fn merge(&mut self, other: &Self) {
        for (counts, more) in self.by_side.iter_mut().zip(&other.by_side) {
            counts.resize(counts.len().max(more.len()), 0);
            counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
        }
        self.all += other.all;
        self.agreeing += other.agreeing;
        self.both += other.both;
    }

    pub fn pairs(&self) -> Pairs {
        let [partition, gt] = Side::BOTH.map(|side| self.all - self.by_side[side][0]);
        Pairs { both: self.both, partition, gt, all: self.all }
    }

    pub fn omega(&self) -> f64 {
        if self.agreeing == self.all {
            return 1.0;
        }
        let product = |a: u128, b: u128| I256::from(a) * I256::from(b);
        let [clusters, classes] = &self.by_side;
        let by_chance: I256 = clusters.iter().zip(classes).map(|(&a, &b)| product(a, b)).sum();
        nearest_float(product(self.all, self.agreeing) - by_chance)
            / nearest_float(product(self.all, self.all) - by_chance)
    }
}
