//! Whether one result is really better than another.

use serde::Serialize;
use ts_rs::TS;

use super::changes::{Changes, ClassChange};
use super::influence::{Detail, Influence, NOT_FOR_COVERS};
use super::interval::{Interval, check_level};
use super::spread::{Leeway, OrDeclined, Spread, population_range};
use super::student::Student;
use crate::numeric::unordered_sum;
use crate::words::counted;
use crate::{Comparison, Error, ErrorKind, Ids, Measure, Options, Partition, Result, Side, Weights};
use crate::{checkpoint_at, ensure_room};

const COVERS_RUNS: &str =
    "The interval covers the variation between runs, such as the seed, on these fixed items.";

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Difference {
    /// Each side's score, or its mean over the runs.
    pub a: f64,
    pub b: f64,
    /// Around `a - b`.
    #[serde(flatten)]
    pub interval: Interval,
    pub p_value: Option<f64>,
    /// `a` or `b`, if the interval excludes zero.
    #[ts(type = r#""a" | "b" | null"#)]
    pub better: Option<&'static str>,
    /// The classes that `a` finds better than `b` does, and those that it finds worse. The most come first.
    pub gained: Vec<ClassChange>,
    pub lost: Vec<ClassChange>,
}

/// With one run a side, a jackknife that leaves each item, or each sampled class, out of both at
/// once. With replicate runs, Welch's interval for the difference of their means.
pub fn difference(
    sides: [&[Partition]; 2],
    gt: &Partition,
    weights: Option<&Weights>,
    options: &Options,
    measure: &Measure,
    level: f64,
) -> Result<Difference> {
    check_level(level)?;
    let compare = |side: usize, run: &Partition| {
        Comparison::new(run, gt, weights, options).map_err(|error| error.in_input(["a", "b"][side]))
    };
    let mut changes = Changes::new(&gt.labels);
    let ([a, b], spread, covers) = if let [[a], [b]] = sides {
        let both = [compare(0, a)?, compare(1, b)?];
        (0..2).for_each(|side| changes.add(side, &both[side]));
        let scores = [both[0].required_score(measure)?, both[1].required_score(measure)?];
        (scores, paired(&both, measure, scores[0] - scores[1])?, both[0].what_is_covered())
    } else {
        let first = options.sample.and(sides[0].first()).map(|run| compare(0, run)).transpose()?;
        let mut score = |side: usize, run| {
            let comparison = compare(side, run)?;
            first.iter().try_for_each(|first| check_same_outside([first, &comparison]))?;
            changes.add(side, &comparison);
            comparison.required_score(measure)
        };
        let mut scores =
            |side: usize| sides[side].iter().map(|run| score(side, run)).collect::<Result<Vec<_>>>();
        let (means, spread) = welch([scores(0)?, scores(1)?])?;
        (means, spread, COVERS_RUNS)
    };
    let [least, most] = population_range(measure);
    let interval = Interval::new(measure, a - b, level, &spread, [least - most, most - least], covers);
    let is_clear = interval.low.zip(interval.high).is_some_and(|(low, high)| low > 0.0 || high < 0.0);
    let better = is_clear.then_some(if measure.prefers(a, b) { "a" } else { "b" });
    let [gained, lost] = changes.largest();
    Ok(Difference {
        gained,
        lost,
        a,
        b,
        interval,
        p_value: spread.ok().map(|spread| spread.p_value()),
        better,
    })
}

fn paired(both: &[Comparison; 2], measure: &Measure, gap: f64) -> Result<OrDeclined<Spread>> {
    if both.iter().any(Comparison::has_covers) {
        return Ok(Err(NOT_FOR_COVERS));
    }
    let mut units = shared_cells(both)?;
    if both[0].sample.is_some() {
        check_same_outside(both.each_ref())?;
        units = shared_classes(both, &units);
    }
    let influence = |side: usize| Influence::of(&both[side], measure, Detail::InOrder);
    Ok(influence(0).and_then(|first| {
        let second = influence(1)?;
        ensure_room(units.len(), 16);
        let change = |(at, &([a, b], times)): (usize, &([usize; 2], u64))| {
            checkpoint_at(at);
            (first.changes[a].0 - second.changes[b].0, times)
        };
        let changes = Vec::from_iter(units.iter().enumerate().map(change));
        Ok(Spread::of_jackknife(gap, &changes, first.leeway.less(second.leeway)))
    }))
}

/// Each scored item's cell in both comparisons, and its weight.
fn shared_cells(both: &[Comparison; 2]) -> Result<Vec<([usize; 2], u64)>> {
    let [first, second] = [both[0].items()?, both[1].items()?];
    ensure_room(first.len(), 16 + 2 * 24);
    let mut by_gt_position = vec![None; both[0].inputs()[Side::Gt].labels.len()];
    for item in 0..second.len() {
        checkpoint_at(item);
        if let [_, Some(at)] = second.positions(item) {
            by_gt_position[at] = second.scored_cell(item);
        }
    }
    let cells = |item| {
        checkpoint_at(item);
        let cells = [first.scored_cell(item)?, by_gt_position[first.positions(item)[Side::Gt]?]?];
        Some((cells, first.weight(item)))
    };
    let shared: Vec<_> = (0..first.len()).filter_map(cells).collect();
    let total: u64 = shared.iter().map(|&(_, weight)| weight).sum();
    if both.iter().any(|comparison| comparison.n() != total) {
        let message = "A paired difference needs a and b to be scored on the same items of the ground truth, but some count for only one. \
                       Restrict both to the items they share, or score those items as singletons.";
        return Err(Error::new(ErrorKind::Alignment, message));
    }
    Ok(shared)
}

/// A partition that lacks some items outside the sample is spared its false pairs with them.
fn check_same_outside(both: [&Comparison; 2]) -> Result<()> {
    let [first, second] = both.map(|comparison| &comparison.aligned);
    ensure_room(first.len() + second.len(), 16);
    let mut by_gt_position = vec![None; second.inputs[Side::Gt].labels.len()];
    for item in 0..second.len() {
        checkpoint_at(item);
        if let [_, Some(at)] = second.positions(item) {
            by_gt_position[at] = Some(item);
        }
    }
    let [mine, theirs] = [first, second].map(|aligned| aligned.inputs[Side::Partition].ids.as_ref());
    let by_id = mine.zip(theirs).map(|(mine, theirs)| mine.positions_in(theirs));
    let in_second = |item: usize| match first.positions(item)[Side::Gt] {
        Some(at) => by_gt_position[at],
        None => by_id.as_ref().map(|by_id| by_id[item]).filter(|&at| at != Ids::ABSENT).map(|at| at as usize),
    };
    let is_shared = |&item: &usize| {
        checkpoint_at(item);
        both[0].is_kept_outside(item) && in_second(item).is_some_and(|twin| both[1].is_kept_outside(twin))
    };
    let shared: u64 = (0..first.len()).filter(is_shared).map(|item| first.weight(item)).sum();
    let unshared: u64 = both.iter().map(|comparison| comparison.outside_sample().abs_diff(shared)).sum();
    if unshared == 0 {
        return Ok(());
    }
    let message = format!(
        "A difference needs the partitions to have the same items outside the sample, but one lacks or drops {} \
         that another has, which hides wrong links. Give each partition every item, if need be as a singleton.",
        counted(unshared, "item")
    );
    Err(Error::new(ErrorKind::Alignment, message).affecting(unshared))
}

/// Each sampled class's column in both comparisons, and how many classes are like it.
fn shared_classes(both: &[Comparison; 2], cells: &[([usize; 2], u64)]) -> Vec<([usize; 2], u64)> {
    let tables = both.each_ref().map(|comparison| comparison.table());
    let classes = tables[0].classes();
    let mut shared = vec![([0, 0], 0); classes.len()];
    for (at, &(cells, weight)) in cells.iter().enumerate() {
        checkpoint_at(at);
        let columns = [0, 1].map(|side| tables[side].cells()[cells[side]].class as usize);
        // A weighted item that was made into singletons stands for that many classes.
        shared[columns[0]] = (columns, weight.div_ceil(classes.sizes()[columns[0]]));
    }
    shared.retain(|&(_, times)| times > 0);
    shared
}

/// A side with one run is taken to have no variation.
fn welch(scores: [Vec<f64>; 2]) -> Result<([f64; 2], OrDeclined<Spread>)> {
    if scores.iter().any(Vec::is_empty) {
        return Err(Error::invalid("Each side needs at least one run."));
    }
    let [a, b] = scores.map(|scores| Replicates::of(&scores));
    let variance = a.variance_of_mean + b.variance_of_mean;
    let spread = if variance == 0.0 {
        Err("The runs of each side all score the same, so they cannot show how it would vary.")
    } else {
        let doubt = |side: &Replicates| side.variance_of_mean * side.variance_of_mean / side.degrees;
        let student = Student::new(variance * variance / (doubt(&a) + doubt(&b)));
        Ok(Spread { variance, student, leeway: Leeway::at(a.mean - b.mean) })
    };
    Ok(([a.mean, b.mean], spread))
}

/// The scores of one side's runs.
struct Replicates {
    mean: f64,
    variance_of_mean: f64,
    degrees: f64,
}

impl Replicates {
    fn of(scores: &[f64]) -> Self {
        let (runs, degrees) = (scores.len() as f64, (scores.len() - 1).max(1) as f64);
        // Counting from one of the scores keeps the mean of equal ones exact.
        let least = scores.iter().copied().fold(f64::INFINITY, f64::min);
        let mean = least + unordered_sum(scores.iter().map(|score| (score - least, 1))) / runs;
        let squares = unordered_sum(scores.iter().map(|score| ((score - mean) * (score - mean), 1)));
        Self { mean, variance_of_mean: squares / degrees / runs, degrees }
    }
}
