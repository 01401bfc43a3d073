//! Whether the noise label, more than the clusters, makes the result.

use crate::count::Histogram;
use crate::sample::ClassSample;
use crate::stats::ClassSums;
use crate::words::{on_sides, percent, rounded};
use crate::{Comparison, Label, Pairs, Side, Table, Treatment, Unlabelled, ensure_room};

/// Noise drives the result if the score moves this far without it.
const DRIVING_CHANGE: f64 = 0.1;
/// Or if at least one item in this many was dropped as noise.
const DRIVING_SHARE: u64 = 5;

impl Comparison {
    /// `score` is ARI, or pair F1 if the ground truth is a sample.
    pub(super) fn noise_sentence(&self, score: f64) -> Option<String> {
        let (counts, options) = (self.noise_items(), &self.policy.options);
        let most = counts[Side::Partition].max(counts[Side::Gt]);
        if most == 0 {
            return None;
        }
        let marks = format!("{} marks {}", options.noise_subject(), on_sides(counts));
        if options.noise == Some(Treatment::Drop) {
            let kept = self.n() + self.outside_sample();
            let all = kept + self.affected.dropped_noise;
            let share = percent(kept, all);
            return (DRIVING_SHARE * self.affected.dropped_noise >= all)
                .then(|| format!("{marks}, so this describes only the other {share} of the items."));
        }
        let rest = self.without_noise();
        let pairs = rest.pairs();
        if pairs.all == 0 {
            return Some(format!("{marks}, which leaves no other pair to score."));
        }
        // Beside a single other class, as with labels -1 and 1, the rest has no score worth telling.
        if counts[Side::Gt] > 0 && pairs.single_cluster()[Side::Gt] {
            return None;
        }
        let (name, without) = match &self.sample {
            Some(sample) => ("an estimated pair F1 of", rest.estimated_f1(sample)),
            None => ("ARI", if pairs.identical() { 1.0 } else { pairs.ari() }),
        };
        ((without - score).abs() >= DRIVING_CHANGE).then(|| {
            format!("{marks} and drives this result: the other items alone have {name} {}.", rounded(without))
        })
    }

    fn without_noise(&self) -> WithoutNoise<'_> {
        let table = self.table();
        ensure_room(table.clusters().len() + table.classes().len(), 16);
        let is_noise = Side::BOTH.map(|side| {
            let keys = self.policy.options.noise_keys(side, &self.aligned.labels[side]);
            Vec::from_iter(table.margin(side).labels().iter().map(|label| match label {
                Label::Key(key) => keys.binary_search(key).is_ok(),
                other => matches!(other, Label::Alone(Unlabelled::Noise, _)),
            }))
        });
        WithoutNoise { table, is_noise }
    }
}

/// A table, less its rows and columns of noise.
struct WithoutNoise<'a> {
    table: &'a Table,
    is_noise: [Vec<bool>; 2],
}

impl WithoutNoise<'_> {
    /// The row, column and count of each cell.
    fn cells(&self) -> impl Iterator<Item = ([usize; 2], u64)> {
        let cells = self.table.entries().map(|(cluster, cell)| ([cluster, cell.class as usize], cell.count));
        cells.filter(|(groups, _)| Side::BOTH.into_iter().all(|side| !self.is_noise[side][groups[side]]))
    }

    fn sizes(&self) -> [Vec<u64>; 2] {
        let mut sizes = self.table.margins().map(|margin| vec![0; margin.len()]);
        for (groups, count) in self.cells() {
            Side::BOTH.into_iter().for_each(|side| sizes[side][groups[side]] += count);
        }
        sizes
    }

    fn pairs(&self) -> Pairs {
        let both = self.cells().map(|(_, count)| Pairs::among(count)).sum();
        let [rows, columns] = self.sizes().map(|sizes| Histogram::of(&sizes));
        Pairs { both, partition: rows.pairs(), gt: columns.pairs(), all: Pairs::among(rows.items()) }
    }

    /// Each class keeps the weight with which it was drawn.
    fn estimated_f1(&self, sample: &ClassSample) -> f64 {
        ensure_room(sample.classes.len(), size_of::<ClassSums>());
        let [rows, columns] = self.sizes();
        let unpaired = |&class| ClassSums { both: 0.0, partition: 0.0, gt: 0.0, ..class };
        let mut classes = Vec::from_iter(sample.classes.iter().map(unpaired));
        for ([cluster, class], count) in self.cells() {
            let Some(sums) = classes.get_mut(class) else { continue };
            let partners = |size: u64| count as f64 * (size - 1) as f64;
            sums.both += partners(count);
            sums.partition += partners(rows[cluster]);
            sums.gt += partners(columns[class]);
        }
        ClassSums::weighted(&classes, |class| sample.design.chance(class)).f1().value()
    }
}
