//! What the measures are made of, each part computed once and only on demand.

pub(crate) mod expected;
mod information;
mod likeness;
mod matches;
pub(crate) mod matching;
mod overlaps;
mod pairs;
pub(crate) mod reduced;
mod sampled;

use std::sync::{Arc, OnceLock};

pub use information::{Entropies, Mean};
pub(crate) use information::{Information, Sums};
pub(crate) use likeness::{BestPartners, Likeness};
pub(crate) use matches::Matches;
pub(crate) use overlaps::{BCubed, Overlaps};
pub use pairs::Pairs;
pub(crate) use sampled::{ClassSums, Estimator};

use crate::count::{Counted, Counts, Histogram, Sizes};
use crate::numeric::Double;
use crate::{Labels, Side, Table};

enum Counting {
    /// Most scores never need the labelled table, so it is listed late.
    Counted {
        counted: Counted,
        labels: [Labels; 2],
        table: OnceLock<Arc<Table>>,
    },
    Listed(Counts, Arc<Table>),
}

pub(crate) struct Statistics {
    counting: Counting,
    pub sizes: Sizes,
    pub pairs: Pairs,
    sums: OnceLock<Sums>,
    expected: OnceLock<Double>,
    // Boxes keep a comparison small, and so quick to move.
    overlaps: OnceLock<Box<Overlaps>>,
    matching: OnceLock<Vec<Option<u32>>>,
    likeness: OnceLock<Box<Likeness>>,
}

impl Statistics {
    pub fn of_counts(counted: Counted, labels: [Labels; 2]) -> Self {
        Self::new(counted.counts.sizes(), Counting::Counted { counted, labels, table: OnceLock::new() })
    }

    pub fn of_table(table: Arc<Table>) -> Self {
        let counts = Counts::Table(Arc::clone(&table));
        Self::new(counts.sizes(), Counting::Listed(counts, table))
    }

    /// Of the partition into singletons, against classes of these sizes.
    ///
    /// The table has only one of each class's singletons. They are all alike, and a matching can use no more.
    pub fn of_singletons(classes: &Histogram) -> Self {
        let (n, sizes) = (classes.items(), Vec::from_iter(classes.each()));
        let table = Arc::new(Table::of_lone_items(&sizes));
        let alone = Histogram(vec![(1, n)]);
        Self {
            overlaps: Box::new(Overlaps::of_singletons(classes)).into(),
            likeness: Box::new(Likeness::of_copied_rows(&table, &sizes)).into(),
            ..Self::new(
                Sizes::new(alone.clone(), classes.clone(), alone),
                Counting::Listed(Counts::Table(Arc::clone(&table)), table),
            )
        }
    }

    fn new(sizes: Sizes, counting: Counting) -> Self {
        let pairs = Pairs::of(&sizes);
        let (sums, expected, overlaps, matching, likeness) = Default::default();
        Self { counting, sizes, pairs, sums, expected, overlaps, matching, likeness }
    }

    pub fn table(&self) -> &Arc<Table> {
        match &self.counting {
            Counting::Listed(_, table) => table,
            Counting::Counted { counted, labels, table } => {
                table.get_or_init(|| Arc::new(counted.list(labels.each_ref())))
            }
        }
    }

    /// Whether no choice changed the table after it was counted.
    pub fn is_as_counted(&self) -> bool {
        matches!(self.counting, Counting::Counted { .. })
    }

    /// The scored items that have one of these ascending keys on a side.
    pub fn size_of(&self, side: Side, keys: &[i64]) -> u64 {
        match &self.counting {
            Counting::Counted { counted, .. } => counted.size_of(side, keys),
            Counting::Listed(_, table) => table.margin(side).size_of(keys),
        }
    }

    pub fn sums(&self) -> &Sums {
        self.sums.get_or_init(|| Sums::of(&self.sizes))
    }

    pub fn information(&self) -> Information {
        Information::new(*self.sums(), &self.pairs)
    }

    /// The mean of [`Sums::cells`] over all shufflings of the labels.
    pub fn expected(&self) -> Double {
        *self.expected.get_or_init(|| expected::cell_sum(&self.sizes))
    }

    pub fn overlaps(&self) -> &Overlaps {
        let (Counting::Counted { counted: Counted { counts, .. }, .. } | Counting::Listed(counts, _)) =
            &self.counting;
        self.overlaps.get_or_init(|| Box::new(Overlaps::of(counts, &self.sizes)))
    }

    pub fn likeness(&self) -> &Likeness {
        self.likeness.get_or_init(|| Box::new(Likeness::of_partitions(self.table())))
    }

    /// Each cluster's class in a one-to-one matching that covers the most items.
    pub fn matching(&self) -> &[Option<u32>] {
        self.matching.get_or_init(|| matching::best(self.table(), |_, cell| cell.count.cast_signed()).classes)
    }
}
