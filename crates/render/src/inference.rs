//! Chance levels, intervals and differences as text.

use partscore_core::words::{
    QUOTED_CHARS, counted, in_quotes, isolated, listed, rounded, rounded_or_none, shortened,
};
use partscore_core::{Baseline, Chance, ClassChange, Difference, Interval, Report, Value};
use partscore_io::Reading;
use serde::Serialize;

use crate::files::reading_sentences;
use crate::format::{OutputFormat, json, paragraphs};
use crate::grid::{Field, Grid, remarks};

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
            let percent = percent_of(interval.level);
            format!("{score}, {percent}% interval {} to {}. {}", rounded(low), rounded(high), interval.covers)
        }
        None => format!("{score}, no interval. {}", interval.reason.unwrap_or_default()),
    }
}

/// What the intervals of one run cover, and why any has no ends.
pub(crate) fn interval_notes(Report { intervals, chance, .. }: &Report) -> Vec<String> {
    let declined =
        Vec::from_iter(intervals.iter().filter_map(|interval| Some((interval.measure, interval.reason?))));
    let reasons = declined.chunk_by(|a, b| a.1 == b.1).map(|same| {
        format!(
            "No interval for {}. {}",
            listed(&Vec::from_iter(same.iter().map(|&(id, _)| id)), "or"),
            same[0].1
        )
    });
    let of_chance = if chance.is_empty() { "" } else { ", and chance is the mean for shuffled labels" };
    let about = intervals.iter().find(|interval| interval.reason.is_none()).map(|first| {
        format!("Intervals are at the {}% level{of_chance}. {}", percent_of(first.level), first.covers)
    });
    about.into_iter().chain(reasons).collect()
}

fn percent_of(level: f64) -> f64 {
    (level * 1e6).round() / 1e4
}

/// The verdict and the interval.
fn verdict(difference: &Difference, names: [&str; 2]) -> Vec<String> {
    let verdict = match (difference.better, difference.interval.reason) {
        (Some(side), _) => format!("{} is better", names[usize::from(side == "b")]),
        (None, None) => "neither is clearly better".to_owned(),
        (None, Some(_)) => "these data cannot say which is better".to_owned(),
    };
    let [a, b] = [difference.a, difference.b].map(rounded);
    vec![
        format!("{} scores {a} and {} {b}: {verdict}.", names[0], names[1]),
        format!("Difference in {}", interval(&difference.interval)),
    ]
}

/// A sentence for the classes that each side finds better.
fn changes(difference: &Difference, names: [&str; 2]) -> Vec<String> {
    let labels = difference.gained.iter().chain(&difference.lost).map(|change| change.label.to_string());
    let mut short = shortened(&Vec::from_iter(labels), QUOTED_CHARS).into_iter();
    let sentence = |(side, changes): (usize, &Vec<ClassChange>)| {
        let class = |change: &ClassChange| {
            let short = short.next().unwrap_or_default();
            let label =
                if matches!(change.label, Value::Text(_)) { in_quotes(&short) } else { isolated(&short) };
            let [own, other] = [side, 1 - side].map(|side| rounded([change.a, change.b][side]));
            format!("{label} ({}, F1 {own} against {other})", counted(change.size, "item"))
        };
        let classes = listed(&Vec::from_iter(changes.iter().map(class)), "and");
        (!changes.is_empty()).then(|| format!("Better found by {}: {classes}.", names[side]))
    };
    [&difference.gained, &difference.lost].into_iter().enumerate().filter_map(sentence).collect()
}

pub fn difference(difference: &Difference) -> String {
    [verdict(difference, ["a", "b"]), changes(difference, ["a", "b"])].concat().join("\n")
}

/// The difference of two named runs. Its table has a row for the score, and one for each class that is listed.
pub fn difference_report(
    difference: &Difference,
    names: [&str; 2],
    readings: &[Reading],
    format: OutputFormat,
) -> String {
    #[derive(Serialize)]
    struct Named<'a> {
        names: [&'a str; 2],
        difference: &'a Difference,
    }
    if format == OutputFormat::Json {
        return json(Named { names, difference }, readings);
    }
    let (files, names) = (remarks(&reading_sentences(readings), format), names.map(isolated));
    let names = names.each_ref().map(String::as_str);
    let (Difference { a, b, interval, p_value, .. }, sentences) =
        (difference, remarks(&verdict(difference, names), format));
    let whole =
        [Field::text(format.heading(interval.measure)), Field::text(""), Field::Figure(String::new())];
    let whole = whole.into_iter().chain(
        [Some(*a), Some(*b), Some(interval.value), interval.low, interval.high, *p_value].map(Field::Score),
    );
    let class = |&ClassChange { ref label, size, a, b, .. }: &ClassChange| {
        let start = [Field::text("class F1"), Field::text(label.to_string()), Field::Count(size.into())];
        start.into_iter().chain([Some(a), Some(b), Some(a - b), None, None, None].map(Field::Score)).collect()
    };
    let rows =
        [whole.collect()].into_iter().chain(difference.gained.iter().chain(&difference.lost).map(class));
    let grid = Grid::new(
        &["measure", "class", "items", "a", "b", "difference", "low", "high", "p_value"]
            .map(|id| format.heading(id)),
        rows,
    );
    match format {
        OutputFormat::Text => paragraphs([sentences, remarks(&changes(difference, names), format), files]),
        _ => {
            let key = remarks(&[format!("a is {} and b is {}.", names[0], names[1])], format);
            format.file("Two runs compared", paragraphs([grid.render(format), key + &sentences, files]))
        }
    }
}
