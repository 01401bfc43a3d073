//! Seeded shufflings, for the measures whose mean by chance has no closed form. They start from the
//! sizes alone, so item order does not matter.

use std::sync::Arc;

use fastrand::Rng;

use crate::count::{Histogram, Sizes};
use crate::numeric::{index, stirling_error};
use crate::stats::Statistics;
use crate::stats::expected::likeliest_overlap;
use crate::{Cell, Comparison, Labels, Measure, Options, Partition, Table};
use crate::{checkpoint, checkpoint_at, ensure_room, narrow};

/// The items shuffled in all, which sets the number of shufflings.
const SHUFFLED_ITEMS: u64 = 2_000_000;
const FEWEST_ROUNDS: u64 = 2;
/// The most that one shuffling may cost, in items.
const MOST_WORK: u64 = 10_000_000;
/// What it costs to draw a cell's count, in items shuffled.
const WORK_A_CELL: u64 = 32;

pub(super) fn means(sizes: &Sizes, measures: Vec<&Measure>) -> Vec<Option<f64>> {
    let mut means = vec![Some(0.0); measures.len()];
    let rounds = if measures.is_empty() { 0 } else { (SHUFFLED_ITEMS / sizes.n).clamp(FEWEST_ROUNDS, 1000) };
    let by_cells = (sizes.rows.groups() * sizes.columns.groups()).saturating_mul(WORK_A_CELL);
    // Up to here the items' work is fixed, since the rounds fall as the items grow.
    let has_many_items = sizes.n >= SHUFFLED_ITEMS / FEWEST_ROUNDS;
    let mut random = Rng::with_seed(0);
    for _ in 0..rounds {
        checkpoint(1 << 12);
        let shuffled = if has_many_items && by_cells <= sizes.n.min(MOST_WORK) {
            Some(Statistics::of_table(Arc::new(drawn_table(sizes, &mut random))))
        } else {
            (sizes.n <= MOST_WORK).then(|| shuffled_items(sizes, &mut random)).flatten()
        };
        for (mean, measure) in means.iter_mut().zip(&measures) {
            *mean =
                mean.and_then(|mean| Some(mean + measure.evaluate(shuffled.as_ref()?).ok()? / rounds as f64));
        }
    }
    means
}

fn shuffled_items(sizes: &Sizes, random: &mut Rng) -> Option<Statistics> {
    ensure_room(index(sizes.n), 2 * 8);
    let labels_of = |sizes: &Histogram| -> Vec<u32> {
        (0..).zip(sizes.each()).flat_map(|(label, size)| std::iter::repeat_n(label, index(size))).collect()
    };
    let mut labels = labels_of(&sizes.rows);
    // The library's own shuffle draws differently where usize has 32 bits.
    for at in 1..labels.len() {
        checkpoint_at(at);
        labels.swap(at, random.u32(..=narrow(at)) as usize);
    }
    let [partition, gt] = [labels, labels_of(&sizes.columns)]
        .map(|labels| Partition { ids: None, labels: Labels::integers(labels) });
    Some(Comparison::new(&partition, &gt, None, &Options::default()).ok()?.stats)
}

/// The table of a shuffling, with no item visited: each cluster draws its items from those that are left.
fn drawn_table(sizes: &Sizes, random: &mut Rng) -> Table {
    let (mut left, mut all_left) = (Vec::from_iter(sizes.columns.each()), sizes.n);
    let mut cells = Vec::new();
    for (cluster, size) in (0..).zip(sizes.rows.each()) {
        let (mut wanted, mut among) = (size, all_left);
        for (class, in_class) in (0..).zip(&mut left) {
            checkpoint(256);
            let count = overlap([wanted, *in_class], among, random);
            (wanted, among, *in_class) = (wanted - count, among - *in_class, *in_class - count);
            cells.extend((count > 0).then_some((cluster, Cell { class, count })));
        }
        all_left -= size;
    }
    Table::of_cells([index(sizes.rows.groups()), left.len()], &cells)
}

/// How many items two random sets of these sizes share among `n`: a hypergeometric number, by
/// Stadlober's (1990) ratio of uniforms.
#[expect(clippy::cast_possible_truncation, reason = "the number lies between two counts")]
fn overlap([a, b]: [u64; 2], n: u64, random: &mut Rng) -> u64 {
    let (least, most) = ((a + b).saturating_sub(n), a.min(b));
    if least == most {
        return least;
    }
    let hat = Hat::new([a, b], n);
    loop {
        let (height, along) = (1.0 - random.f64(), random.f64() - 0.5);
        let count = (hat.centre + hat.width * along / height).floor();
        if (least as f64..=most as f64).contains(&count)
            && 2.0 * libm::log(height) <= hat.ln_likelihood(count)
        {
            return count as u64;
        }
    }
}

/// A curve that lies above the probabilities of the overlaps.
struct Hat {
    centre: f64,
    width: f64,
    /// The items in both sets, in neither, and in each alone, at the likeliest overlap.
    likeliest: [f64; 4],
}

impl Hat {
    fn new([a, b]: [u64; 2], n: u64) -> Self {
        let mode = likeliest_overlap(a, b, n) as f64;
        let [a, b, n] = [a, b, n].map(|count| count as f64);
        let variance = a * b / n * ((n - a) / n) * ((n - b) / (n - 1.0));
        let e = std::f64::consts::E;
        Self {
            centre: a * b / n + 0.5,
            width: 2.0 * (2.0 / e * (variance + 0.5)).sqrt() + 3.0 - 2.0 * (3.0 / e).sqrt(),
            likeliest: [mode, n - a - b + mode, a - mode, b - mode],
        }
    }

    /// The logarithm of an overlap's probability over the likeliest one's.
    fn ln_likelihood(&self, count: f64) -> f64 {
        // `ln (m + step)! - ln m!`, less `step`. No term is as large as the factorials' logarithms.
        let growth = |m: f64, step: f64| {
            let (from, to) = (m + 1.0, m + 1.0 + step);
            (from - 0.5) * libm::log1p(step / from) + step * libm::log(to) + stirling_error(to)
                - stirling_error(from)
        };
        let step = count - self.likeliest[0];
        -self.likeliest.iter().zip([step, step, -step, -step]).map(|(&m, step)| growth(m, step)).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hat_lies_above_the_exact_probabilities() {
        let choose = |n: u64, k: u64| (0..k).map(|at| (n - at) as f64 / (at + 1) as f64).product::<f64>();
        for n in (2..40).chain([150]) {
            for [a, b] in (1..n).flat_map(|a| (1..n).map(move |b| [a, b])) {
                let (hat, counts) = (Hat::new([a, b], n), (a + b).saturating_sub(n)..=a.min(b));
                let ways = |count: u64| choose(a, count) * choose(n - a, b - count);
                let most = counts.clone().map(ways).fold(0.0, f64::max);
                for count in counts {
                    let (share, at) = (ways(count) / most, count as f64);
                    assert!((hat.ln_likelihood(at) - share.ln()).abs() < 1e-10);
                    let reach = (at - hat.centre).abs().max((at + 1.0 - hat.centre).abs());
                    assert!(reach * share.sqrt() <= hat.width / 2.0, "{count} of {a} and {b} among {n}");
                }
            }
        }
    }

    #[test]
    fn drawn_tables_have_the_margins_and_the_moments_of_shufflings() {
        const ROUNDS: f64 = 20_000.0;
        for scale in [1, 1_000, 50_000_000_000] {
            let [rows, columns] = [[1, 4, 15], [2, 7, 11]].map(|sizes| sizes.map(|size: u64| size * scale));
            let sizes = Sizes::new(Histogram::of(&rows), Histogram::of(&columns), Histogram::default());
            let (mut random, mut moments, n) = (Rng::with_seed(1), [[[0.0; 2]; 3]; 3], sizes.n as f64);
            for _ in 0..20_000 {
                let table = drawn_table(&sizes, &mut random);
                assert_eq!(table.margins().map(|margin| margin.sizes()), [rows, columns]);
                for (row, column) in (0..3).flat_map(|row| (0..3).map(move |column| (row, column))) {
                    let count = table.position(row, column).map_or(0, |at| table.cells()[at].count);
                    let (a, b) = (rows[row] as f64, columns[column] as f64);
                    let z =
                        (count as f64 - a * b / n) / (a * b * (n - a) * (n - b) / (n * n * (n - 1.0))).sqrt();
                    moments[row][column][0] += z / ROUNDS;
                    moments[row][column][1] += z * z / ROUNDS;
                }
            }
            for [mean, variance] in moments.into_iter().flatten() {
                assert!(mean.abs() < 0.03 && (variance - 1.0).abs() < 0.08, "{mean}, {variance} at {scale}");
            }
        }
    }
}
