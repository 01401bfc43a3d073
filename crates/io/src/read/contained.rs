//! The steps that only sheets from containers take.

use partscore_core::Result;

use super::batch::Batch;
use super::blame::blame;
use crate::containers;
use crate::reading::Reading;

pub fn check_cells(batch: &Batch) -> Result<()> {
    (0..batch.uses.len()).try_for_each(|at| {
        containers::check_cells(batch.sheet(at), &batch.uses[at].picked, batch.is_literal(at))
            .map_err(|error| blame(batch, at, error))
    })
}

/// There is a reading for each use.
pub fn restate(batch: &Batch, readings: &mut [Reading]) {
    for (at, reading) in readings.iter_mut().enumerate() {
        batch.sheet(at).origin.iter().for_each(|origin| origin.restate(reading));
    }
}
