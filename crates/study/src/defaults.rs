//! What a call does when the user names nothing.

pub use partscore_core::DEFAULT_LEVEL as LEVEL;
use partscore_core::{Chance, Measure, Result, Scoring};

/// The most findings in each list of an explanation.
pub const TOP: usize = 10;

/// The measure of runs against each other: the one named, or else AMI, or for covers overlapping NMI.
pub(crate) fn pairwise_measure(id: Option<&str>, scoring: Scoring) -> Result<&'static Measure> {
    Measure::find(id.unwrap_or(if scoring == Scoring::Covers { "onmi" } else { "ami" }))
}

/// The measure of an interval or a difference: the one named, or else the first leading one.
pub fn measure(id: Option<&str>, scoring: Scoring) -> Result<&'static Measure> {
    Measure::find(id.unwrap_or(Measure::leading(scoring)[0]))
}

/// The measures that a summary shows.
pub fn leading(scoring: Scoring) -> Vec<&'static Measure> {
    Measure::select(&Measure::leading(scoring)).expect("the leading measures are in the catalogue")
}

/// The measures named, or else those whose chance levels are shown unasked.
pub fn chance_measures(ids: &[String]) -> Result<Vec<&'static Measure>> {
    if ids.is_empty() { Measure::select(&Chance::MEASURES) } else { Measure::select(ids) }
}
