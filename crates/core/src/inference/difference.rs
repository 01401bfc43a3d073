//! Whether one result is really better than another.

use serde::Serialize;
use ts_rs::TS;

use super::changes::{Changes, ClassChange};
use super::influence::{Detail, Influence, NOT_FOR_COVERS};
use super::interval::{Interval, check_level};
use super::pairing::{Pairing, check_same_outside};
use super::spread::{Leeway, OrDeclined, Spread, population_range};
use super::student::Student;
use crate::numeric::unordered_sum;
use crate::{Comparison, Error, Measure, Options, Partition, Result, Weights};
use crate::{checkpoint_at, parallel};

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
        Comparison::new(run, gt, weights, options).map_err(|error| error.in_run(["a", "b"][side]))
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
    let pairing = Pairing::new(both)?;
    if both[0].sample.is_some() {
        check_same_outside(both.each_ref())?;
    }
    let cells = both[0].table().cells().len();
    let [first, second] =
        match parallel::both(cells, both.each_ref(), |one| Influence::of(one, measure, Detail::ByCell)) {
            [Ok(first), Ok(second)] => [first, second],
            [Err(reason), _] | [_, Err(reason)] => return Ok(Err(reason)),
        };
    let class_sizes = both[0].sample.as_ref().map(|_| both[0].table().classes().sizes());
    let kinds = [&first.places[..], &second.places];
    // Items are too seldom alike in a table of small cells to repay the search for them.
    let are_cells_small = class_sizes.is_none() && cells > both[0].aligned.len() / 16;
    let units = if are_cells_small { pairing.list(kinds)? } else { pairing.pool(kinds)? };
    let change = |(at, ([a, b], weight)): (usize, ([u32; 2], u64))| {
        checkpoint_at(at);
        // In a sample the units are classes. A weighted item that was made into singletons is that many.
        let times = class_sizes.map_or(weight, |sizes| weight.div_ceil(sizes[a as usize]));
        (first.changes[a as usize].0 - second.changes[b as usize].0, times)
    };
    // Each change takes its unit's place in memory.
    let changes = parallel::each(units, |units| Vec::from_iter(units.into_iter().enumerate().map(change)));
    Ok(Ok(Spread::of_jackknife(gap, changes.iter().flatten().copied(), first.leeway.less(second.leeway))))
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
