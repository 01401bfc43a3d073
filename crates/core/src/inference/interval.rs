//! Intervals for the value that a score has in the population which was sampled.

use serde::Serialize;
use ts_rs::TS;

use super::influence::{Detail, Influence};
use super::spread::{OrDeclined, Spread, population_range};
use crate::{Comparison, Error, Measure, Result, SampleDesign};

pub const DEFAULT_LEVEL: f64 = 0.95;
const COVERS_ITEMS: &str = "The interval covers the sampling of items, for these fixed labelings. It says nothing of the algorithm's seed.";
const COVERS_CLASSES: &str = "The interval covers the sampling of classes, for this fixed partition. It says nothing of the algorithm's seed.";
const COVERS_UNIFORM_CLASSES: &str = "The interval covers the sampling of classes, for this fixed partition, if no class far larger than the sampled \
                                      ones was missed and split into small clusters. It says nothing of the algorithm's seed.";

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

pub(super) fn check_level(level: f64) -> Result<()> {
    if level > 0.0 && level < 1.0 {
        return Ok(());
    }
    Err(Error::invalid("The level of an interval must lie between 0 and 1, such as 0.95."))
}

impl Interval {
    /// An interval that holds `value`, and otherwise stays within `range`.
    pub(super) fn new(
        measure: &Measure,
        value: f64,
        level: f64,
        spread: &OrDeclined<Spread>,
        [least, most]: [f64; 2],
        covers: &'static str,
    ) -> Self {
        let ends = spread.as_ref().ok().map(|spread| spread.ends(level));
        Self {
            measure: measure.id,
            value,
            level,
            low: ends.map(|[low, _]| low.max(least).min(value)),
            high: ends.map(|[_, high]| high.min(most).max(value)),
            reason: spread.as_ref().err().copied(),
            standard_error: spread.as_ref().ok().map(|spread| spread.variance.sqrt()),
            covers,
        }
    }
}

impl Comparison {
    pub fn interval(&self, measure: &Measure, level: f64) -> Result<Interval> {
        check_level(level)?;
        let value = self.required_score(measure)?;
        let spread =
            Influence::of(self, measure, Detail::Pooled).map(|Influence { changes, leeway, .. }| {
                Spread::of_jackknife(value, changes.iter().copied(), leeway)
            });
        Ok(Interval::new(measure, value, level, &spread, population_range(measure), self.what_is_covered()))
    }

    pub(super) fn what_is_covered(&self) -> &'static str {
        match self.sample_design() {
            Some(SampleDesign::Uniform) => COVERS_UNIFORM_CLASSES,
            Some(SampleDesign::BySize) => COVERS_CLASSES,
            None => COVERS_ITEMS,
        }
    }
}
