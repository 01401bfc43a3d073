//! The estimates from a sample of whole classes.

use super::{FEWEST, Influence};
use crate::count::Histogram;
use crate::inference::spread::{Leeway, OrDeclined};
use crate::numeric::unordered_sum;
use crate::sample::ClassSample;
use crate::stats::ClassSums;
use crate::{Family, Measure, SampleDesign, checkpoint_at, ensure_room};

/// Sampled sizes have a heavy tail if one more class's share of the true pairs, times the ratio of the largest
/// size to the mean, reaches this. As draws are added the product falls for light tails, and grows for heavy ones.
const HEAVY_TAIL: f64 = 0.3;
/// A class may then have been missed that is this many times the largest.
const MISSED_RATIO: f64 = 3.0;

pub(super) fn influence(sample: &ClassSample, measure: &Measure) -> OrDeclined<Influence> {
    let estimator = measure.estimator()?;
    if (sample.classes.len() as u64) < FEWEST {
        return Err("There are too few sampled classes for an interval.");
    }
    if sample.meets_every_cluster() {
        return Err(
            "Every cluster given meets the sample, as in the table of a result, so nothing shows what the \
                    sample missed. An interval needs the whole partition, with its clusters outside the sample.",
        );
    }
    ensure_room(sample.classes.len(), 32);
    let all = estimator(&sample.totals);
    let value = all.value();
    let without = |(at, class)| {
        checkpoint_at(at);
        let rest = estimator(&sample.totals.without(class, sample.design.chance(class)));
        ((rest.value() - value, 1), all.whole - rest.whole)
    };
    let (changes, weights): (Vec<_>, Vec<f64>) = sample.classes.iter().enumerate().map(without).unzip();

    // One more class, as heavy as those that carry the estimate, could be wholly wrong or wholly right.
    let share = share_of_one_more(weights.iter().copied());
    let mut leeway = Leeway { bracket: [value; 2], steps: [share * value, share * (1.0 - value)] };
    match sample.design {
        SampleDesign::Uniform => {
            // Equal chances miss the few large classes, whose true pairs may fill a cluster that looks wrong.
            if measure.family == Family::Pairs {
                leeway.allow_step(share_of_true_pairs(sample) * (1.0 - value));
            }
        }
        SampleDesign::BySize => {
            leeway.allow_value(estimator(&sample.totals_by_inclusion()).value());
            // Draws by size miss the small classes, and in a mean over classes one of a single item weighs most.
            if measure.family == Family::Clusters {
                let share = 1.0 / (sample.totals.classes + 1.0);
                leeway.allow_step(-share * value);
                leeway.allow_step(share * (1.0 - value));
            }
        }
    }
    if let Some(missed) = missed_large_class(sample) {
        let totals = sample.totals.with(&missed, sample.design.chance(&missed));
        leeway.allow_step(estimator(&totals).value() - value);
    }
    // The clusters that were missed may be wholly wrong, or wholly right. The largest one met is often a
    // lump of many classes, which says nothing of how large a right cluster can be.
    let met = Histogram::of(sample.table.clusters().sizes());
    let [wrong, right] = [met.distinct().next_back().unwrap_or(0), met.second_largest()]
        .map(|bar| share_of_missed_clusters(sample, &met, bar, measure.family));
    leeway.bracket = [leeway.bracket[0] * (1.0 - wrong), leeway.bracket[1] * (1.0 - right) + right];
    Ok(Influence { changes, leeway, places: Vec::new() })
}

/// The share of the total that one more weight would have, if drawn in proportion to its size.
fn share_of_one_more(weights: impl Iterator<Item = f64> + Clone) -> f64 {
    let sum = unordered_sum(weights.clone().map(|weight| (weight, 1)));
    let squares = unordered_sum(weights.map(|weight| (weight * weight, 1)));
    if sum > 0.0 { squares / (sum * sum + squares) } else { 1.0 }
}

/// A class that the sample may have missed, where its sizes have a heavy tail. If it was split
/// into small clusters, the partition shows no trace of it.
fn missed_large_class(sample: &ClassSample) -> Option<ClassSums> {
    let (totals, largest) = (&sample.totals, sample.largest_class());
    let is_heavy_tailed = share_of_true_pairs(sample) * largest * totals.classes / totals.items >= HEAVY_TAIL;
    let outside =
        sample.cluster_sizes.items() as f64 - sample.classes.iter().map(|class| class.items).sum::<f64>();
    is_heavy_tailed.then(|| ClassSums::shattered((MISSED_RATIO * largest).min(outside)))
}

fn share_of_true_pairs(sample: &ClassSample) -> f64 {
    share_of_one_more(sample.classes.iter().map(|class| class.gt))
}

/// The share of the partition's pairs, items or clusters in the clusters above `bar` in size that the
/// sample has not `met`. A few such can hold most pairs.
fn share_of_missed_clusters(sample: &ClassSample, met: &Histogram, bar: u64, family: Family) -> f64 {
    let amount = |&(size, times): &(u64, u64)| {
        let each = match family {
            Family::Pairs => size as f64 * (size - 1) as f64,
            Family::Clusters => 1.0,
            _ => size as f64,
        };
        each * times as f64
    };
    let sizes = sample.cluster_sizes.0.iter();
    let missed =
        sizes.clone().filter(|&&(size, _)| size > bar).map(|&(size, times)| (size, times - met.times(size)));
    missed.map(|larger| amount(&larger)).sum::<f64>() / sizes.map(amount).sum::<f64>().max(1.0)
}
