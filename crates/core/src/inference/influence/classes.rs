//! The estimates from a sample of whole classes.

use super::{FEWEST, Influence};
use crate::count::Histogram;
use crate::inference::spread::{Leeway, OrDeclined};
use crate::numeric::unordered_sum;
use crate::sample::ClassSample;
use crate::stats::ClassSums;
use crate::{Family, Measure, SampleDesign, checkpoint, checkpoint_at, ensure_room};

pub(super) fn influence(sample: &ClassSample, measure: &Measure) -> OrDeclined<Influence> {
    let estimator = measure.estimator()?;
    if (sample.classes.len() as u64) < FEWEST {
        return Err("There are too few sampled classes for an interval.");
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
        // Equal chances miss the few large classes, whose true pairs may fill a cluster that looks wrong.
        SampleDesign::Uniform if measure.family == Family::Pairs => {
            leeway.allow_step(share_of_one_more(sample.classes.iter().map(|class| class.gt)) * (1.0 - value));
        }
        SampleDesign::Uniform => {}
        SampleDesign::BySize => {
            leeway.allow_value(
                estimator(&ClassSums::weighted(&sample.classes, chance_of_inclusion(sample))).value(),
            );
        }
    }
    // The clusters that were missed may be wholly wrong, or wholly right. The largest one met is often a
    // lump of many classes, which says nothing of how large a right cluster can be.
    let met = Histogram::of(sample.table.clusters().sizes());
    let [wrong, right] = [met.distinct().next_back().unwrap_or(0), met.second_largest()]
        .map(|bar| share_of_missed_clusters(sample, &met, bar, measure.family));
    leeway.bracket = [leeway.bracket[0] * (1.0 - wrong), leeway.bracket[1] * (1.0 - right) + right];
    Ok(Influence { changes, leeway })
}

/// The share of the total that one more weight would have, if drawn in proportion to its size.
fn share_of_one_more(weights: impl Iterator<Item = f64> + Clone) -> f64 {
    let sum = unordered_sum(weights.clone().map(|weight| (weight, 1)));
    let squares = unordered_sum(weights.map(|weight| (weight * weight, 1)));
    if sum > 0.0 { squares / (sum * sum + squares) } else { 1.0 }
}

/// A large class may be drawn many times but is listed once, so `1 / size` weighs it too little. This
/// is its chance of being drawn at all, if the partition holds the whole population.
fn chance_of_inclusion(sample: &ClassSample) -> impl Fn(&ClassSums) -> f64 {
    let population = sample.cluster_sizes.items() as f64;
    let chance = move |draws: f64, size: f64| -libm::expm1(-draws * size / population);
    let sizes = Histogram::of(&sample.table.classes().sizes()[..sample.classes.len()]);
    // There were as many draws as make the weighted classes add up to the population.
    let mut draws = sample.classes.len() as f64;
    for _ in 0..30 {
        checkpoint(32 * sizes.0.len());
        let items = sizes.0.iter().map(|&(size, times)| (size * times) as f64 / chance(draws, size as f64));
        draws *= items.sum::<f64>() / population;
    }
    move |class| chance(draws, class.items)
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
