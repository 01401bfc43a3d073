//! What a partition that knows nothing would score against the same ground truth.

use std::cell::LazyCell;

use ethnum::I256;
use serde::Serialize;
use ts_rs::TS;

use super::Imagined;
use crate::count::Histogram;
use crate::measures::Formula;
use crate::numeric::{Double, index, nearest_float};
use crate::stats::{BCubed, Statistics, Sums};
use crate::{
    Comparison, Labels, Measure, Options, Pairs, Partition, Result, checkpoint, checkpoint_at, ensure_room,
    narrow,
};

/// Measures without a closed form need real labels, which are made for at most this many items.
const MOST_SIMULATED: u64 = 10_000_000;
/// The items shuffled in all, which sets the number of shufflings.
const SIMULATED_ITEMS: u64 = 2_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Baseline {
    pub measure: &'static str,
    pub observed: Option<f64>,
    /// The mean when the partition's labels are shuffled among the items.
    pub shuffled: Option<f64>,
    /// Whether `shuffled` comes from a closed form, and not from seeded shufflings.
    pub exact: bool,
    pub singletons: Option<f64>,
    pub one_cluster: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Chance {
    pub baselines: Vec<Baseline>,
    /// How many standard deviations the shared pairs lie above their mean under shuffling.
    /// `None` if shuffling cannot change them.
    pub z_score: Option<f64>,
}

impl Chance {
    /// The measures that are shown unless the user names others.
    pub const MEASURES: [&str; 6] = ["ari", "ami", "nmi", "f1", "rand", "mi"];
}

impl Comparison {
    pub fn chance(&self, measures: &[&'static Measure]) -> Result<Chance> {
        let stats = self.whole_statistics("The level of chance")?;
        let closed: Vec<Option<f64>> = measures.iter().map(|measure| shuffled_mean(measure, stats)).collect();
        let mut simulated = simulate(
            stats,
            measures
                .iter()
                .zip(&closed)
                .filter(|(_, mean)| mean.is_none())
                .map(|(measure, _)| *measure)
                .collect(),
        )
        .into_iter();
        let extremes = [true, false].map(|apart| {
            let labels =
                move || (0..narrow(index(stats.sizes.n))).map(|item| item * u32::from(apart)).collect();
            (extreme(stats, apart), LazyCell::new(move || against_gt(stats, labels)))
        });
        let baseline = |(measure, closed): (&&'static Measure, Option<f64>)| {
            let [singletons, one_cluster] =
                extremes.each_ref().map(|(imagined, real)| match measure.compute {
                    Formula::Matches(_) | Formula::Table(_) => real.as_ref()?.score(measure).ok(),
                    _ => measure.evaluate(imagined).ok(),
                });
            let shuffled = closed.or_else(|| simulated.next().flatten());
            Baseline {
                measure: measure.id,
                observed: self.score(measure).ok(),
                shuffled,
                exact: closed.is_some(),
                singletons,
                one_cluster,
            }
        };
        Ok(Chance { baselines: measures.iter().zip(closed).map(baseline).collect(), z_score: z_score(stats) })
    }
}

/// The exact mean under shuffling, where the measure is linear in a statistic whose mean is known.
fn shuffled_mean(measure: &Measure, stats: &Statistics) -> Option<f64> {
    let (pairs, n) = (stats.pairs, stats.sizes.n);
    if pairs.shuffling_changes_nothing() {
        return measure.evaluate(stats).ok();
    }
    match measure.compute {
        _ if measure.chance_corrected => Some(0.0),
        _ if !measure.linear => None,
        Formula::Pairs(formula) => {
            let (below, rest) =
                (I256::from(pairs.partition) * I256::from(pairs.gt)).div_rem(pairs.all.into());
            let at = |step: u128| formula(&Pairs { both: below.as_u128() + step, ..pairs });
            Some(at(0) + (at(u128::from(rest != 0)) - at(0)) * (nearest_float(rest) / pairs.all as f64))
        }
        Formula::Information(formula) => Some(formula(&crate::stats::Information::new(
            Sums { cells: stats.expected(), ..*stats.sums() },
            &pairs,
        ))),
        Formula::BCubed(formula) => {
            // An item always meets itself, and each other member of its group with the other side's pair rate.
            let sum = |groups: u64, together: u128| {
                Double::from(groups as f64)
                    + Double::from(together) / Double::from(pairs.all) * (n - groups) as f64
            };
            let (precision, recall) = (
                sum(stats.sizes.rows.groups(), pairs.gt),
                sum(stats.sizes.columns.groups(), pairs.partition),
            );
            Some(formula(&BCubed { n, precision, recall }))
        }
        Formula::Adjusted(_) | Formula::Matches(_) | Formula::Table(_) => None,
    }
}

/// The partition into singletons (`apart`) or into one cluster.
fn extreme(stats: &Statistics, apart: bool) -> Imagined {
    let mut table = Imagined::like(stats);
    let Imagined { pairs, sums, bcubed, .. } = &mut table;
    let n = Double::from(sums.n as f64);
    if apart {
        (pairs.partition, pairs.both, sums.rows, sums.cells) = (0, 0, Double::ZERO, Double::ZERO);
        (bcubed.precision, bcubed.recall) = (n, (stats.sizes.columns.groups() as f64).into());
    } else {
        (pairs.partition, pairs.both, sums.rows, sums.cells) =
            (pairs.all, pairs.gt, sums.whole, sums.columns);
        (bcubed.precision, bcubed.recall) = (Double::from(2 * pairs.gt) / n + Double::ONE, n);
    }
    table
}

fn labels_of(sizes: &Histogram) -> Vec<u32> {
    let groups = sizes.0.iter().flat_map(|&(size, times)| (0..times).map(move |_| index(size)));
    (0..).zip(groups).flat_map(|(label, size)| std::iter::repeat_n(label, size)).collect()
}

fn against_gt(stats: &Statistics, labels: impl FnOnce() -> Vec<u32>) -> Option<Comparison> {
    (stats.sizes.n <= MOST_SIMULATED).then_some(())?;
    ensure_room(index(stats.sizes.n), 2 * 8);
    let [partition, gt] = [labels(), labels_of(&stats.sizes.columns)]
        .map(|labels| Partition { ids: None, labels: Labels::integers(labels) });
    Comparison::new(&partition, &gt, None, &Options::default()).ok()
}

/// Means over seeded shufflings. They start from the sizes alone, so item order does not matter.
fn simulate(stats: &Statistics, measures: Vec<&Measure>) -> Vec<Option<f64>> {
    let mut means = vec![Some(0.0); measures.len()];
    let rounds = if measures.is_empty() { 0 } else { (SIMULATED_ITEMS / stats.sizes.n).clamp(2, 1000) };
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..rounds {
        checkpoint(1 << 12);
        let shuffled = against_gt(stats, || {
            let mut labels = labels_of(&stats.sizes.rows);
            // The library's own shuffle draws differently where usize has 32 bits.
            for at in 1..labels.len() {
                checkpoint_at(at);
                labels.swap(at, random.u32(..=narrow(at)) as usize);
            }
            labels
        });
        for (mean, measure) in means.iter_mut().zip(&measures) {
            *mean =
                mean.and_then(|mean| Some(mean + shuffled.as_ref()?.score(measure).ok()? / rounds as f64));
        }
    }
    means
}

/// Each side's pair indicators split into a part explained by the items' cluster sizes and a
/// rest. Shuffling mixes each part only with its like, so the variance is a sum of two products,
/// with no cancellation outside exact integers.
pub(crate) fn z_score(stats: &Statistics) -> Option<f64> {
    let (pairs, n) = (stats.pairs, stats.sizes.n);
    if n < 3 {
        return None;
    }
    let (count, items) = (I256::from(n), n as f64);
    let [mine, theirs] =
        [(&stats.sizes.rows, pairs.partition), (&stats.sizes.columns, pairs.gt)].map(|(sizes, together)| {
            let together = I256::from(together);
            let squared_degrees: I256 = sizes
                .0
                .iter()
                .map(|&(size, times)| I256::from(size * times) * I256::from(size - 1).pow(2))
                .sum();
            let by_size = count * squared_degrees - 4 * together * together;
            let rest =
                2 * together * (I256::from(pairs.all) - together) * (count - 2) - by_size * (count - 1);
            [nearest_float(by_size), nearest_float(rest) / (items - 1.0)]
                .map(|part| part / (items * (items - 2.0)))
        });
    let rest = if n > 3 { mine[1] * theirs[1] / (items * (items - 3.0) / 2.0) } else { 0.0 };
    let variance = mine[0] * theirs[0] / (items - 1.0) + rest;
    (variance > 0.0).then(|| pairs.excess() / pairs.all as f64 / variance.sqrt())
}
