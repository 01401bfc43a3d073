//! Whether the noise label, more than the clusters, makes the result.

use crate::count::Histogram;
use crate::words::{on_sides, percent, rounded};
use crate::{Comparison, Label, Pairs, Side, Treatment, Unlabelled, ensure_room};

/// Noise drives the result if ARI moves this far without it.
const DRIVING_CHANGE: f64 = 0.1;
/// Or if at least one item in this many was dropped as noise.
const DRIVING_SHARE: u64 = 5;

impl Comparison {
    pub(super) fn noise_sentence(&self, ari: f64) -> Option<String> {
        let (counts, options) = (self.noise_items(), &self.policy.options);
        let most = counts[Side::Partition].max(counts[Side::Gt]);
        if most == 0 {
            return None;
        }
        let marks = format!("{} marks {}", options.noise_subject(), on_sides(counts));
        if options.noise == Some(Treatment::Drop) {
            let all = self.n() + self.affected.dropped_noise;
            let share = percent(self.n(), all);
            return (DRIVING_SHARE * self.affected.dropped_noise >= all)
                .then(|| format!("{marks}, so this describes only the other {share} of the items."));
        }
        let rest = self.pairs_without_noise();
        if rest.all == 0 {
            return Some(format!("{marks}, which leaves no other pair to score."));
        }
        // Beside a single other class, as with labels -1 and 1, the rest has no ARI worth telling.
        if counts[Side::Gt] > 0 && rest.single_cluster()[Side::Gt] {
            return None;
        }
        let without = if rest.identical() { 1.0 } else { rest.ari() };
        ((without - ari).abs() >= DRIVING_CHANGE).then(|| {
            format!("{marks} and drives this result: the other items alone have ARI {}.", rounded(without))
        })
    }

    fn pairs_without_noise(&self) -> Pairs {
        let table = self.table();
        ensure_room(table.clusters().len() + table.classes().len(), 16);
        let is_noise = Side::BOTH.map(|side| {
            let keys = self.policy.options.noise_keys(side, &self.aligned.labels[side]);
            Vec::from_iter(table.margin(side).labels().iter().map(|label| match label {
                Label::Key(key) => keys.binary_search(key).is_ok(),
                other => matches!(other, Label::Alone(Unlabelled::Noise, _)),
            }))
        });
        let (mut sizes, mut both) = (table.margins().map(|margin| vec![0; margin.len()]), 0);
        for (cluster, cell) in table.entries() {
            let groups = [cluster, cell.class as usize];
            if Side::BOTH.into_iter().all(|side| !is_noise[side][groups[side]]) {
                Side::BOTH.into_iter().for_each(|side| sizes[side][groups[side]] += cell.count);
                both += Pairs::among(cell.count);
            }
        }
        let [rows, columns] = sizes.map(|sizes: Vec<u64>| Histogram::of(&sizes));
        Pairs { both, partition: rows.pairs(), gt: columns.pairs(), all: Pairs::among(rows.items()) }
    }
}
