//! What the input holds, which decides the parts of the page.

use partscore_core::{Measure, Scoring, Succession};
use serde::Serialize;
use ts_rs::TS;

use super::NoiseOffer;
use crate::Study;

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum StudyShape {
    /// One run, and nothing to compare it with.
    Alone,
    /// Runs with no ground truth.
    Peers,
    Run,
    Runs,
    Groups,
    Hierarchy,
}

#[derive(Serialize, TS)]
pub struct Outline {
    shape: StudyShape,
    noise: Option<NoiseOffer>,
    /// Whether the runs can be drawn as one flow.
    has_flow: bool,
    /// The measure of the matrix, unless another is chosen.
    matrix_measure: &'static str,
}

impl Study {
    pub fn outline(&self) -> Outline {
        let shape = match (&self.gt, self.row_names().len() > 1) {
            (None, false) => StudyShape::Alone,
            (None, true) => StudyShape::Peers,
            _ if self.hierarchy().is_some() => StudyShape::Hierarchy,
            (_, false) => StudyShape::Run,
            _ if self.by().is_some() => StudyShape::Groups,
            _ => StudyShape::Runs,
        };
        Outline {
            shape,
            // A typed table takes no choices.
            noise: self.noise_offer().filter(|_| !self.readings.is_empty()),
            has_flow: self.scoring() != Scoring::Covers
                && (2..=Succession::MOST_RUNS).contains(&self.runs.len()),
            matrix_measure: self.matrix_measure(),
        }
    }

    pub fn matrix_measure(&self) -> &'static str {
        let scoring = if self.scoring() == Scoring::Covers { Scoring::Covers } else { Scoring::Partitions };
        Measure::leading(scoring)[0]
    }
}
