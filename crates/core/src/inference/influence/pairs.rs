//! The pair scores. A sample's shares of pairs are unbiased, so there is nothing to bracket.

use super::Influence;
use super::shapes::Shapes;
use crate::inference::Imagined;
use crate::inference::spread::Leeway;
use crate::stats::Statistics;
use crate::{Measure, Pairs};

pub(super) fn influence(stats: &Statistics, measure: &Measure, shapes: Shapes) -> Influence {
    let (pairs, n, start) = (stats.pairs, stats.sizes.n, Imagined::like(stats));
    // A pair formula always has a value.
    let score = |pairs: Pairs| measure.evaluate(&Imagined { pairs, ..start }).unwrap_or_default();
    let value = score(pairs);
    let changes = shapes.per_item(|shape| score(pairs - shape.shrunk().new_pairs(n - 1)) - value);

    let mut leeway = Leeway::at(value);
    changes.iter().for_each(|&(change, _)| leeway.allow_step(-change));
    for shape in shapes.extremes(stats) {
        leeway.allow_step(score(pairs + shape.new_pairs(n)) - value);
    }
    // Shared pairs are a sum of squares. Near its minimum no single item matters, yet the variance
    // grows with the score as if each brought twice the second largest cell. High scores are far from it.
    let curvature = 2 * u128::from(stats.sizes.cells.second_largest().saturating_sub(1));
    let curved = score(Pairs { both: pairs.both + curvature, ..pairs }) - value;
    leeway.allow_step(curved * (2.0 * (1.0 - value)).min(1.0));
    Influence { changes, leeway, places: shapes.places }
}
