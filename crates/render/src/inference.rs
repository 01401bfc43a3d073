//! Chance levels, intervals and differences as text.

use partscore_core::words::{rounded, rounded_or_none};
use partscore_core::{Baseline, Chance, Difference, Interval};

use crate::format::OutputFormat;
use crate::grid::{Field, Grid};

pub fn chance(chance: &Chance) -> String {
    let row = |baseline: &Baseline| {
        let mark = if baseline.exact || baseline.shuffled.is_none() { "" } else { "~" };
        vec![
            Field::text(baseline.measure),
            Field::Score(baseline.observed),
            Field::Figure(format!("{mark}{}", rounded_or_none(baseline.shuffled))),
            Field::Score(baseline.singletons),
            Field::Score(baseline.one_cluster),
        ]
    };
    let header = ["measure", "observed", "shuffled", "all singletons", "one cluster"];
    let table = Grid::new(&header, chance.baselines.iter().map(row)).render(OutputFormat::Text);
    match chance.z_score {
        Some(z) => format!("{table}The z-score of the shared pairs under shuffling is {}.", rounded(z)),
        None => format!("{table}Shuffling cannot change the number of shared pairs."),
    }
}

pub fn interval(interval: &Interval) -> String {
    let score = format!("{} {}", interval.measure, rounded(interval.value));
    match interval.low.zip(interval.high) {
        Some((low, high)) => {
            let percent = (interval.level * 1e6).round() / 1e4;
            format!("{score}, {percent}% interval {} to {}. {}", rounded(low), rounded(high), interval.covers)
        }
        None => format!("{score}, no interval. {}", interval.reason.unwrap_or_default()),
    }
}

pub fn difference(difference: &Difference) -> String {
    let verdict = match (difference.better, difference.interval.reason) {
        (Some(side), _) => format!("{side} is better"),
        (None, None) => "neither is clearly better".to_owned(),
        (None, Some(_)) => "these data cannot say which is better".to_owned(),
    };
    let [a, b] = [difference.a, difference.b].map(rounded);
    format!("a scores {a} and b {b}: {verdict}.\nDifference in {}", interval(&difference.interval))
}
