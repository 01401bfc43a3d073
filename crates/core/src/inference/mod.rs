//! Whether a score matters: what chance gives, and how far the score could move.

mod chance;
mod changes;
mod difference;
mod influence;
mod interval;
mod pairing;
mod shuffling;
mod spread;
mod student;

pub(crate) use chance::z_score;
pub use chance::{Baseline, Chance};
pub use changes::ClassChange;
pub use difference::{Difference, difference};
pub use interval::{DEFAULT_LEVEL, Interval};

use crate::Pairs;
use crate::measures::Basis;
use crate::numeric::Double;
use crate::stats::{BCubed, Information, Statistics, Sums};

/// The statistics of a table that is never built. A measure reads only its own part.
#[derive(Clone, Copy)]
struct Imagined {
    pairs: Pairs,
    sums: Sums,
    expected: Double,
    bcubed: BCubed,
}

impl Imagined {
    /// A starting point with the real table's pairs and sums.
    fn like(stats: &Statistics) -> Self {
        let bcubed = BCubed { n: stats.sizes.n, precision: Double::ZERO, recall: Double::ZERO };
        Self { pairs: stats.pairs, sums: *stats.sums(), expected: Double::ZERO, bcubed }
    }
}

impl Basis for Imagined {
    fn pairs(&self) -> Pairs {
        self.pairs
    }

    fn information(&self) -> Information {
        Information::new(self.sums, &self.pairs)
    }

    fn expected(&self) -> Double {
        self.expected
    }

    fn bcubed(&self) -> BCubed {
        self.bcubed
    }

    fn statistics(&self) -> Option<&Statistics> {
        None
    }
}

#[cfg(test)]
mod tests;
