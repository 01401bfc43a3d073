//! What a partition that knows nothing would score against the same ground truth.

use std::cell::LazyCell;
use std::sync::Arc;

use ethnum::I256;
use serde::Serialize;
use ts_rs::TS;

use super::{Imagined, shuffling};
use crate::count::Histogram;
use crate::measures::Formula;
use crate::numeric::{Double, index, nearest_float};
use crate::stats::{BCubed, Information, Statistics, Sums};
use crate::{Cell, Comparison, Measure, Pairs, Result, Table, ensure_room};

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
        let without_closed_form = measures.iter().zip(&closed).filter(|(_, mean)| mean.is_none());
        let to_simulate = without_closed_form.map(|(measure, _)| *measure).collect();
        let mut simulated = shuffling::means(&stats.sizes, to_simulate).into_iter();
        let extremes = [true, false].map(|apart| {
            (extreme(stats, apart), LazyCell::new(move || extreme_in_full(&stats.sizes.columns, apart)))
        });
        let baseline = |(measure, closed): (&&'static Measure, Option<f64>)| {
            let [singletons, one_cluster] =
                extremes.each_ref().map(|(imagined, real)| match measure.compute {
                    Formula::Matches(_) | Formula::Table(_) => measure.evaluate(&**real).ok(),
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
        Formula::Information(formula) => {
            Some(formula(&Information::new(Sums { cells: stats.expected(), ..*stats.sums() }, &pairs)))
        }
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

/// The same with a table, which some measures need.
pub(super) fn extreme_in_full(classes: &Histogram, apart: bool) -> Statistics {
    if apart {
        return Statistics::of_singletons(classes);
    }
    ensure_room(index(classes.groups()), 80);
    let cells = Vec::from_iter((0..).zip(classes.each()).map(|(class, count)| (0, Cell { class, count })));
    Statistics::of_table(Arc::new(Table::of_cells([1, cells.len()], &cells)))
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
