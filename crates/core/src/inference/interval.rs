//! Jackknife intervals for the sampling of items.
//!
//! Items are never resampled with replacement: an item's copies would count as true pairs.

use serde::Serialize;
use ts_rs::TS;

use super::jackknife::leave_one_out;
use super::student::Student;
use crate::count::{Histogram, Sizes};
use crate::measures::Formula;
use crate::{Comparison, Error, Measure, Result};

pub const DEFAULT_LEVEL: f64 = 0.95;
pub(super) const COVERS_ITEMS: &str = "The interval covers the sampling of items, for these fixed labelings. It says nothing of the algorithm's seed.";
/// With a larger share of singletons, even two scores that drift alike cannot be compared.
const MOST_SINGLETONS: f64 = 0.2;
/// The stretch away from a perfect score already allows for few errors. Fewer degrees of freedom
/// would allow for them twice, and give intervals that span the whole range.
const FEWEST_DEGREES: f64 = 8.0;
const FEWEST_ITEMS: u64 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Interval {
    pub measure: &'static str,
    pub value: f64,
    pub level: f64,
    /// `None`, with a reason, where no interval would hold its level.
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub reason: Option<&'static str>,
    pub standard_error: Option<f64>,
    /// What the interval does and does not cover.
    pub covers: &'static str,
}

/// How uncertain an estimate is.
pub(super) struct Spread {
    pub standard_error: f64,
    pub bias: f64,
    pub student: Student,
    /// Why no interval should be built on this.
    pub objection: Option<&'static str>,
}

/// Groups seen once stand for groups not seen at all (Good and Turing). Those bias the scores that
/// are neither ratios of pair counts nor corrected for chance, in a way that a jackknife cannot see.
#[derive(Clone, Copy, Default)]
pub(super) struct Unseen {
    /// The share of items in such groups, which is about the size of the bias.
    drift: f64,
    /// The share of items that are alone in their cluster or in their class.
    singletons: f64,
}

impl Unseen {
    pub fn of(comparison: &Comparison, measure: &Measure) -> Self {
        let Sizes { n, rows, columns, cells } = &comparison.stats.sizes;
        let alone = |sizes: &Histogram| {
            sizes.0.first().filter(|(size, _)| *size == 1).map_or(0.0, |&(_, times)| times as f64 / *n as f64)
        };
        let singletons = alone(rows).max(alone(columns));
        match measure.compute {
            Formula::Information(_) => Self { drift: alone(cells), singletons },
            Formula::BCubed(_) => Self { drift: singletons, singletons },
            _ => Self::default(),
        }
    }

    /// For the difference of two scores.
    pub fn less(self, other: Self) -> Self {
        Self { drift: self.drift - other.drift, singletons: self.singletons.max(other.singletons) }
    }
}

impl Spread {
    /// From `(change when an item is left out, how many items give it)`.
    pub fn of_jackknife(changes: impl Iterator<Item = (f64, u64)> + Clone, n: u64, unseen: Unseen) -> Self {
        let items = n as f64;
        let mean = changes.clone().map(|(change, times)| change * times as f64).sum::<f64>() / items;
        let (squares, fourths) = changes.fold((0.0, 0.0), |(squares, fourths), (change, times)| {
            let square = (change - mean) * (change - mean);
            (squares + square * times as f64, fourths + square * square * times as f64)
        });
        // Scores are rounded to 1e-16, so smaller changes are no evidence of anything.
        let varies = squares > 1e-31 * items;
        let standard_error = if varies { (squares * (items - 1.0) / items).sqrt() } else { 0.0 };
        let bias = mean * (items - 1.0);
        // When a few items carry the variance, it is itself uncertain (Satterthwaite).
        let degrees =
            (2.0 / (fourths / (squares * squares) - 1.0 / items).abs()).max(FEWEST_DEGREES).min(items - 1.0);
        let objection = if n < FEWEST_ITEMS {
            Some("There are too few items for an interval.")
        } else if !varies {
            Some("Every item has the same effect on the score, so these data cannot show how it would vary.")
        } else if bias.abs().max(unseen.drift.abs()) > standard_error || unseen.singletons > MOST_SINGLETONS {
            Some(
                "With this many small clusters or cells, the score drifts with the number of items by more than it varies between samples. The pair scores, such as ARI, do not.",
            )
        } else {
            None
        };
        Self { standard_error, bias, student: Student::new(degrees), objection }
    }
}

impl Interval {
    /// An interval around `value`, stretched on one side by the bias and kept within `range`.
    pub(super) fn new(
        measure: &Measure,
        value: f64,
        level: f64,
        spread: std::result::Result<&Spread, &'static str>,
        range: [Option<f64>; 2],
    ) -> Result<Self> {
        if !(level > 0.0 && level < 1.0) {
            return Err(Error::invalid("The level of an interval must lie between 0 and 1, such as 0.95."));
        }
        let usable = spread.and_then(|spread| spread.objection.map_or(Ok(spread), Err));
        let ends = usable.ok().map(|spread| {
            let margin = spread.student.half_width(level) * spread.standard_error;
            // Errors are counted, so a sample that happens to have few also understates their variance.
            // As in Wilson's interval, the variance is taken to follow `value (1 - value)`.
            let skew = if range[1] == Some(1.0) && value > 0.5 && value < 1.0 {
                margin * margin * (value - 0.5) / (value * (1.0 - value))
            } else {
                0.0
            };
            [
                value - spread.bias.max(0.0) - skew - libm::hypot(margin, skew),
                value - spread.bias.min(0.0) + margin,
            ]
        });
        Ok(Self {
            measure: measure.id,
            value,
            level,
            low: ends.map(|[low, _]| range[0].map_or(low, |bound| low.max(bound))),
            high: ends.map(|[_, high]| range[1].map_or(high, |bound| high.min(bound))),
            reason: usable.err(),
            standard_error: spread.ok().map(|spread| spread.standard_error),
            covers: COVERS_ITEMS,
        })
    }
}

impl Comparison {
    pub fn interval(&self, measure: &Measure, level: f64) -> Result<Interval> {
        let value = self.required_score(measure)?;
        let spread = leave_one_out(&self.stats, measure).map(|values| {
            let cells = values.iter().zip(self.table().cells());
            Spread::of_jackknife(
                cells.map(|(without, cell)| (without - value, cell.count)),
                self.n(),
                Unseen::of(self, measure),
            )
        });
        Interval::new(
            measure,
            value,
            level,
            spread.as_ref().map_err(|reason| *reason),
            [measure.lower, measure.upper],
        )
    }
}
