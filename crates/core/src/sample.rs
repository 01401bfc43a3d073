//! A ground truth that holds only some of the classes, each of them whole. The partition's other items
//! are not scored, but a cluster that holds some makes false pairs with them.

use std::sync::Arc;

use crate::count::Histogram;
use crate::stats::ClassSums;
use crate::{
    Cell, Label, Margin, Measure, SampleDesign, Score, Side, Table, checkpoint, checkpoint_at, ensure_room,
    narrow,
};

pub(crate) struct ClassSample {
    pub design: SampleDesign,
    /// The clusters that meet a sampled class. Their items outside the sample are the last column.
    pub table: Arc<Table>,
    /// Of the whole partition.
    pub cluster_sizes: Histogram,
    /// In the order of the table's columns.
    pub classes: Vec<ClassSums>,
    pub totals: ClassSums,
}

impl SampleDesign {
    /// A class's chance of being drawn, up to a common factor.
    pub(crate) fn chance(self, class: &ClassSums) -> f64 {
        match self {
            Self::Uniform => 1.0,
            Self::BySize => class.items,
        }
    }
}

impl ClassSample {
    /// The sample in a table of all items, and the table of the sampled items alone. Both tables
    /// number their groups alike.
    pub fn split(design: SampleDesign, whole: &Table, is_outside: impl Fn(Label) -> bool) -> (Self, Table) {
        ensure_room(whole.cells().len() + whole.classes().len(), 256);
        let [mut clusters, mut classes] = whole.margins().map(|margin| Margin::new(margin.source()));
        let columns = whole.classes().labels().iter();
        let columns =
            Vec::from_iter(columns.map(|&label| (!is_outside(label)).then(|| classes.push(label, 0))));
        let outside_column = narrow(classes.len());

        let (mut sampled, mut outside) = (Vec::new(), Vec::new());
        for (cluster, &label) in whole.clusters().labels().iter().enumerate() {
            checkpoint_at(cluster);
            let (row, size) = (narrow(clusters.len()), whole.clusters().sizes()[cluster]);
            let mut rest = size;
            for &Cell { class, count } in whole.row(cluster) {
                if let Some(class) = columns[class as usize] {
                    sampled.push((row, Cell { class, count }));
                    rest -= count;
                }
            }
            if rest < size {
                clusters.push(label, 0);
                outside.extend((rest > 0).then_some((row, Cell { class: outside_column, count: rest })));
            }
        }

        let scored = Table::from_cells([clusters.clone(), classes.clone()], &sampled);
        if !outside.is_empty() {
            classes.push(Label::Outside, 0);
        }
        let table = Table::from_cells([clusters, classes], &[sampled, outside].concat());
        let classes = class_sums(&scored, table.clusters().sizes());
        let totals = ClassSums::weighted(&classes, |class| design.chance(class));
        let cluster_sizes = Histogram::of(whole.clusters().sizes());
        (Self { design, table: Arc::new(table), cluster_sizes, classes, totals }, scored)
    }

    pub fn estimate(&self, measure: &Measure) -> Score {
        Ok(measure.estimator()?(&self.totals).value())
    }

    /// Then the input may be only the part of the partition that meets the sample, as `table` is.
    pub fn meets_every_cluster(&self) -> bool {
        self.cluster_sizes.groups() == self.table.clusters().len() as u64
    }

    pub fn largest_class(&self) -> f64 {
        self.classes.iter().map(|class| class.items).fold(0.0, f64::max)
    }

    /// How often each item was expected to be drawn, if the partition holds the whole population.
    pub fn draws_per_item(&self) -> f64 {
        let population = self.cluster_sizes.items() as f64;
        let sizes = Histogram::of(&self.table.classes().sizes()[..self.classes.len()]);
        // There were as many draws as make the weighted classes add up to the population.
        let mut rate = self.classes.len() as f64 / population;
        for _ in 0..30 {
            checkpoint(32 * sizes.0.len());
            let items =
                |&(size, times): &(u64, u64)| (size * times) as f64 / chance_of_any(rate * size as f64);
            rate *= sizes.0.iter().map(items).sum::<f64>() / population;
        }
        rate
    }

    /// A large class may be drawn many times but is listed once, so `1 / size` weighs it too little.
    /// These totals weigh each class by its chance of being drawn at all.
    pub fn totals_by_inclusion(&self) -> ClassSums {
        let rate = self.draws_per_item();
        ClassSums::weighted(&self.classes, |class| chance_of_any(rate * class.items))
    }
}

fn chance_of_any(expected_draws: f64) -> f64 {
    -libm::expm1(-expected_draws)
}

fn class_sums(scored: &Table, cluster_sizes: &[u64]) -> Vec<ClassSums> {
    /// Integers add up alike in any order, so fractions are counted in this many parts.
    const PARTS: f64 = (1u128 << 85) as f64;
    #[derive(Clone, Copy, Default)]
    struct Exact {
        squares: u128,
        cluster_mates: u128,
        precision_parts: u128,
    }
    let class_sizes = scored.margin(Side::Gt).sizes();
    let mut sums = vec![Exact::default(); class_sizes.len()];
    for (cluster, Cell { class, count }) in scored.entries() {
        let (sums, size) = (&mut sums[class as usize], cluster_sizes[cluster]);
        sums.squares += u128::from(count) * u128::from(count);
        sums.cluster_mates += u128::from(count) * u128::from(size - 1);
        #[expect(clippy::cast_possible_truncation, reason = "a class's total is at most its size")]
        let parts = (count as f64 * (count as f64 / size as f64) * PARTS) as u128;
        sums.precision_parts += parts;
    }
    let finish = |(sums, &size): (Exact, &u64)| {
        let (items, size) = (size as f64, u128::from(size));
        let (both, gt) = (sums.squares - size, size * (size - 1));
        ClassSums {
            both: both as f64,
            partition: sums.cluster_mates as f64,
            gt: gt as f64,
            precision: sums.precision_parts as f64 / PARTS,
            recall: if both == gt { items } else { sums.squares as f64 / items },
            items,
            exact: f64::from(both == gt && both == sums.cluster_mates),
            classes: 1.0,
        }
    };
    sums.into_iter().zip(class_sizes).map(finish).collect()
}
