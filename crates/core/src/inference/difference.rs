//! Whether one result is really better than another.

use serde::Serialize;
use ts_rs::TS;

use super::interval::{Interval, Spread, Unseen};
use super::jackknife::leave_one_out;
use super::student::Student;
use crate::{
    Comparison, Error, ErrorKind, Measure, Options, Partition, Result, Weights, checkpoint_at, ensure_room,
};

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
}

/// With one run a side, a jackknife that leaves each item out of both at once. With replicate runs,
/// Welch's interval for the difference of their means.
pub fn difference(
    sides: [&[Partition]; 2],
    gt: &Partition,
    weights: Option<&Weights>,
    options: &Options,
    measure: &Measure,
    level: f64,
) -> Result<Difference> {
    let compare = |side: usize, run: &Partition| {
        Comparison::new(run, gt, weights, options).map_err(|error| error.in_input(["a", "b"][side]))
    };
    let paired = sides.iter().all(|runs| runs.len() == 1);
    let ([a, b], spread) = if paired {
        let both = [compare(0, &sides[0][0])?, compare(1, &sides[1][0])?];
        let scores = [both[0].required_score(measure)?, both[1].required_score(measure)?];
        let cells = shared_cells(&both)?;
        let spread = leave_one_out(&both[0].stats, measure).and_then(|first| {
            let second = leave_one_out(&both[1].stats, measure)?;
            let changes = cells
                .iter()
                .map(|&([a, b], weight)| ((first[a] - scores[0]) - (second[b] - scores[1]), weight));
            Ok(Spread::of_jackknife(
                changes,
                both[0].n(),
                Unseen::of(&both[0], measure).less(Unseen::of(&both[1], measure)),
            ))
        });
        (scores, spread)
    } else {
        let scores = |side: usize| {
            sides[side]
                .iter()
                .map(|run| compare(side, run)?.required_score(measure))
                .collect::<Result<Vec<f64>>>()
        };
        let (means, spread) = welch([scores(0)?, scores(1)?])?;
        (means, Ok(spread))
    };
    let mut interval =
        Interval::new(measure, a - b, level, spread.as_ref().map_err(|reason| *reason), [None, None])?;
    if !paired {
        interval.covers = COVERS_RUNS;
    }
    let p_value = spread.ok().filter(|spread| spread.objection.is_none()).map(|spread| {
        // As in the interval, only the part of the difference that bias cannot explain counts.
        let unexplained = ((a - b).abs() - (spread.bias * (a - b).signum()).max(0.0)).max(0.0);
        spread.student.beyond(unexplained / spread.standard_error)
    });
    let clear = interval.low.zip(interval.high).is_some_and(|(low, high)| low > 0.0 || high < 0.0);
    Ok(Difference {
        a,
        b,
        interval,
        p_value,
        better: clear.then_some(if measure.prefers(a, b) { "a" } else { "b" }),
    })
}

/// Each item's cell in both comparisons, and its weight.
fn shared_cells(both: &[Comparison; 2]) -> Result<Vec<([usize; 2], u64)>> {
    let [first, second] = [both[0].items()?, both[1].items()?];
    ensure_room(first.len(), 16 + 2 * 24);
    let mut by_gt_position = vec![None; both[0].inputs()[1].labels.len()];
    for item in 0..second.len() {
        checkpoint_at(item);
        if let [_, Some(at)] = second.positions(item) {
            by_gt_position[at] = second.cell(item);
        }
    }
    let cells =
        |item| Some(([first.cell(item)?, by_gt_position[first.positions(item)[1]?]?], first.weight(item)));
    let shared: Vec<_> = (0..first.len()).inspect(|&item| checkpoint_at(item)).filter_map(cells).collect();
    let total: u64 = shared.iter().map(|&(_, weight)| weight).sum();
    if both.iter().any(|comparison| comparison.n() != total) {
        let message = "A paired difference needs a and b to be scored on the same items of the ground truth, but some count for only one. \
                       Restrict both to the items they share, or score those items as singletons.";
        return Err(Error::new(ErrorKind::Alignment, message));
    }
    Ok(shared)
}

/// A side with one run is taken to have no variation.
fn welch(scores: [Vec<f64>; 2]) -> Result<([f64; 2], Spread)> {
    if scores.iter().any(Vec::is_empty) {
        return Err(Error::invalid("Each side needs at least one run."));
    }
    let [a, b] = scores.map(|scores| {
        let (runs, degrees) = (scores.len() as f64, (scores.len() - 1).max(1) as f64);
        let mean = scores[0] + scores.iter().map(|score| score - scores[0]).sum::<f64>() / runs;
        let variance =
            scores.iter().map(|score| (score - mean) * (score - mean)).sum::<f64>() / degrees / runs;
        (mean, variance, variance * variance / degrees)
    });
    let variance = a.1 + b.1;
    let objection = (variance == 0.0)
        .then_some("The runs of each side all score the same, so they cannot show how it would vary.");
    Ok((
        [a.0, b.0],
        Spread {
            standard_error: variance.sqrt(),
            bias: 0.0,
            student: Student::new(variance * variance / (a.2 + b.2)),
            objection,
        },
    ))
}
