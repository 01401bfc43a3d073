//! The sums that the measures read, kept up to date as rows and cells come and go.

use super::chance::ExpectedBySize;
use super::cluster::{Cluster, ScoredClasses, square};
use crate::measures::{Basis, Formula};
use crate::numeric::{Double, RunningSum, Sign, k_ln_k};
use crate::stats::{BCubed, ClassSums, Information, Matches, Statistics, Sums};
use crate::{Cell, Measure, Pairs, Score, ensure_room};

pub(super) trait Totals {
    /// For a cluster that has some scored item.
    fn count_cluster(&mut self, sign: Sign, cluster: &Cluster);
    fn count_cell(&mut self, sign: Sign, cell: Cell);
    fn score(&self, measure: &Measure) -> Score;
}

/// The items' B-cubed scores, summed.
struct ItemSums {
    precision: RunningSum,
    recall: RunningSum,
}

impl ItemSums {
    fn new(n: u64) -> Self {
        Self { precision: RunningSum::up_to(n as f64), recall: RunningSum::up_to(n as f64) }
    }

    #[inline]
    fn count_cluster(&mut self, sign: Sign, cluster: &Cluster, classes: ScoredClasses) {
        let precision = match cluster.pure_cell() {
            Some(Cell { class, count }) => classes.weigh(class, count.into()),
            None => cluster.sums(classes).squares / cluster.size as f64,
        };
        self.precision.change(sign, precision);
    }

    #[inline]
    fn count_cell(&mut self, sign: Sign, Cell { class, count }: Cell, classes: ScoredClasses) {
        self.recall.change(sign, classes.weigh(class, square(count)) / classes.size(class) as f64);
    }
}

/// The class that a cluster equals.
fn equal_class(cluster: &Cluster, classes: ScoredClasses) -> Option<u32> {
    cluster.pure_cell().filter(|cell| cell.count == classes.size(cell.class)).map(|cell| cell.class)
}

/// Against a whole ground truth. What no measure reads is not kept.
pub(super) struct WholeTotals<'a> {
    classes: ScoredClasses<'a>,
    /// Those of the first cut, of which the columns' stay.
    sums: Sums,
    pairs: Pairs,
    /// Of `k ln k` over the rows, and over the cells.
    entropies: Option<[RunningSum; 2]>,
    expected: Option<(ExpectedBySize, RunningSum)>,
    bcubed: Option<ItemSums>,
    /// With each class's largest cell.
    matches: Option<(Matches, Vec<u64>)>,
}

impl<'a> WholeTotals<'a> {
    /// With no row counted yet. `stats` are those of the first cut.
    pub fn new(
        stats: &Statistics,
        classes: ScoredClasses<'a>,
        measures: &[&Measure],
        expected: impl FnOnce() -> ExpectedBySize,
    ) -> Self {
        let needs = |reads: fn(Formula) -> bool| measures.iter().any(|measure| reads(measure.compute));
        let (sums, n) = (*stats.sums(), stats.sizes.n);
        let of_logs = || RunningSum::up_to(sums.whole.hi);
        let matches = || {
            ensure_room(classes.sizes.len(), 8);
            let matches = Matches { n, classes: classes.sizes.len() as u64, ..Matches::default() };
            (matches, vec![0; classes.sizes.len()])
        };
        Self {
            classes,
            sums,
            pairs: Pairs { both: 0, partition: 0, ..stats.pairs },
            entropies: needs(|formula| matches!(formula, Formula::Information(_) | Formula::Adjusted(_)))
                .then(|| [of_logs(), of_logs()]),
            expected: needs(|formula| matches!(formula, Formula::Adjusted(_)))
                .then(|| (expected(), of_logs())),
            bcubed: needs(|formula| matches!(formula, Formula::BCubed(_))).then(|| ItemSums::new(n)),
            matches: needs(|formula| matches!(formula, Formula::Matches(_))).then(matches),
        }
    }
}

impl Totals for WholeTotals<'_> {
    #[inline]
    fn count_cluster(&mut self, sign: Sign, cluster: &Cluster) {
        sign.apply(&mut self.pairs.partition, Pairs::among(cluster.size));
        if let (Some([rows, _]), 2..) = (&mut self.entropies, cluster.size) {
            rows.change(sign, k_ln_k(cluster.size));
        }
        if let Some((by_size, sum)) = &mut self.expected {
            sum.change(sign, by_size.of(cluster.size));
        }
        if let Some(bcubed) = &mut self.bcubed {
            bcubed.count_cluster(sign, cluster, self.classes);
        }
        if let Some((matches, _)) = &mut self.matches {
            sign.apply(&mut matches.clusters, 1);
            sign.apply(&mut matches.row_majorities, cluster.sums(self.classes).largest);
            sign.apply(&mut matches.exact_clusters, equal_class(cluster, self.classes).is_some().into());
        }
    }

    #[inline]
    fn count_cell(&mut self, sign: Sign, cell: Cell) {
        sign.apply(&mut self.pairs.both, Pairs::among(cell.count));
        if let (Some([_, cells]), 2..) = (&mut self.entropies, cell.count) {
            cells.change(sign, k_ln_k(cell.count));
        }
        if let Some(bcubed) = &mut self.bcubed {
            bcubed.count_cell(sign, cell, self.classes);
        }
        // A cell only ever goes to make a larger one.
        if let Some((matches, largest)) = &mut self.matches {
            let largest = &mut largest[cell.class as usize];
            matches.column_majorities += cell.count.saturating_sub(*largest);
            *largest = cell.count.max(*largest);
        }
    }

    #[inline]
    fn score(&self, measure: &Measure) -> Score {
        measure.evaluate(self)
    }
}

const IS_KEPT: &str = "the totals keep what their measures read";

impl Basis for WholeTotals<'_> {
    fn pairs(&self) -> Pairs {
        self.pairs
    }

    fn information(&self) -> Information {
        let [rows, cells] = self.entropies.as_ref().expect(IS_KEPT).each_ref().map(RunningSum::total);
        Information::new(Sums { rows, cells, ..self.sums }, &self.pairs)
    }

    fn expected(&self) -> Double {
        self.expected.as_ref().expect(IS_KEPT).1.total()
    }

    fn bcubed(&self) -> BCubed {
        let ItemSums { precision, recall } = self.bcubed.as_ref().expect(IS_KEPT);
        BCubed { n: self.sums.n, precision: precision.total(), recall: recall.total() }
    }

    fn statistics(&self) -> Option<&Statistics> {
        None
    }

    fn matches(&self) -> Option<Matches> {
        self.matches.as_ref().map(|&(matches, _)| matches)
    }
}

/// Against a sample of whole classes.
pub(super) struct SampleTotals<'a> {
    classes: ScoredClasses<'a>,
    /// Those of the first cut, of which the ground truth's stay.
    sums: ClassSums,
    both: RunningSum,
    partition: RunningSum,
    bcubed: ItemSums,
    exact: RunningSum,
}

impl<'a> SampleTotals<'a> {
    /// With no row counted yet. `population` includes the items outside the sample.
    pub fn new(sums: ClassSums, classes: ScoredClasses<'a>, population: u64) -> Self {
        Self {
            classes,
            sums,
            both: RunningSum::up_to(sums.gt),
            partition: RunningSum::up_to(sums.items * population as f64),
            bcubed: ItemSums::new(population),
            exact: RunningSum::up_to(sums.classes),
        }
    }
}

impl Totals for SampleTotals<'_> {
    fn count_cluster(&mut self, sign: Sign, cluster: &Cluster) {
        self.partition.change(sign, cluster.sums(self.classes).items * (cluster.size - 1) as f64);
        self.bcubed.count_cluster(sign, cluster, self.classes);
        if let Some(class) = equal_class(cluster, self.classes) {
            self.exact.change(sign, self.classes.weigh(class, 1));
        }
    }

    fn count_cell(&mut self, sign: Sign, cell: Cell) {
        self.both.change(sign, self.classes.weigh(cell.class, 2 * Pairs::among(cell.count)));
        self.bcubed.count_cell(sign, cell, self.classes);
    }

    fn score(&self, measure: &Measure) -> Score {
        let sums = ClassSums {
            both: self.both.total().hi,
            partition: self.partition.total().hi,
            precision: self.bcubed.precision.total().hi,
            recall: self.bcubed.recall.total().hi,
            exact: self.exact.total().hi,
            ..self.sums
        };
        Ok(measure.estimator()?(&sums).value())
    }
}
