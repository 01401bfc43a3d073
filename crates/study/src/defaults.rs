//! What a call does when the user names nothing.

pub use partscore_core::DEFAULT_LEVEL as LEVEL;
use partscore_core::{Chance, Measure, Result};

/// The measure of an interval and of a difference.
pub const MEASURE: &str = "ari";
/// The measure of runs against each other.
pub const PAIRWISE_MEASURE: &str = "ami";
/// The most findings in each list of an explanation.
pub const TOP: usize = 10;

/// The measures named, or else those whose chance levels are shown unasked.
pub fn chance_measures(ids: &[String]) -> Result<Vec<&'static Measure>> {
    if ids.is_empty() { Measure::select(&Chance::MEASURES) } else { Measure::select(ids) }
}
