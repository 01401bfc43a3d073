//! What one item, or one sampled class, does to a score: when it is left out, and at most when one
//! more is added. Each statistic changes by a few terms, so no table is rebuilt.
//!
//! Nothing is resampled with replacement: an item's copies would count as true pairs.

mod bcubed;
mod classes;
mod information;
mod pairs;
mod shapes;

use super::spread::{Leeway, OrDeclined, population_range};
use crate::measures::Formula;
use crate::{Comparison, Measure};
use shapes::Shapes;

/// The fewest items, or sampled classes, that can show a variance.
const FEWEST: u64 = 10;
pub(super) const NOT_FOR_COVERS: &str = "There is no interval for the sampling of items in covers.";

pub(super) struct Influence {
    /// How the estimate changes without one item or class, and how many give that change.
    pub changes: Vec<(f64, u64)>,
    pub leeway: Leeway,
    /// For [`Detail::ByCell`], the place in `changes` of each of the table's cells.
    pub places: Vec<u32>,
}

/// Whether it matters which cell gives which of [`Influence::changes`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    ByCell,
    Pooled,
}

impl Influence {
    pub fn of(comparison: &Comparison, measure: &Measure, detail: Detail) -> OrDeclined<Self> {
        if comparison.has_covers() {
            return Err(NOT_FOR_COVERS);
        }
        let stats = &comparison.stats;
        let shapes = || Shapes::of(stats, detail);
        let mut influence = match (&comparison.sample, measure.compute) {
            (Some(sample), _) => classes::influence(sample, measure)?,
            (None, Formula::Matches(_) | Formula::Table(_)) => {
                return Err(
                    "Intervals cover the pair scores, the information scores but reduced MI, and B-cubed.",
                );
            }
            _ if comparison.n() < FEWEST => return Err("There are too few items for an interval."),
            (None, Formula::Pairs(_)) => pairs::influence(stats, measure, shapes()),
            (None, Formula::Information(formula)) => information::influence(stats, formula, shapes)?,
            // Chance agreement vanishes in a large population, which leaves NMI.
            (None, Formula::Adjusted(mean)) => {
                information::influence(stats, |known| known.nmi(mean), shapes)?
            }
            (None, Formula::BCubed(formula)) => bcubed::influence(stats, formula),
        };
        if detail == Detail::ByCell && influence.places.is_empty() {
            // There is a change for each sampled class, or else for each cell.
            let cells = (0..).zip(comparison.table().cells());
            influence.places =
                cells.map(|(at, cell)| if comparison.sample.is_some() { cell.class } else { at }).collect();
        }
        let [least, most] = population_range(measure);
        influence.leeway.bracket = influence.leeway.bracket.map(|end| end.clamp(least, most));
        Ok(influence)
    }
}
