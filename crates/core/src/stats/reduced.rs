//! Reduced mutual information in its Dirichlet-multinomial form (Jerdee, Kirkley and Newman).
//!
//! The factorials of the definition cancel, leaving sums of `lnΓ(m+x) - lnΓ(x)`. Their leading
//! parts, `m ln m - m`, add up to the plain mutual information, which is known to 31 digits. Only
//! the small remainders are evaluated here.

use super::Information;
use crate::count::{Histogram, Sizes};
use crate::numeric::stirling_error;

/// The concentration is fitted between `1 / WIDEST` and `WIDEST`.
const WIDEST: f64 = 1e4;

/// The reduced mutual information over that of the ground truth with itself.
pub(crate) fn normalised(sizes: &Sizes, information: &Information) -> f64 {
    let classes = sizes.columns.groups() as f64;
    let cost = |groups: &Histogram, cells: &Histogram| {
        minimum(|ln_alpha| {
            let alpha = libm::exp(ln_alpha);
            remainders(groups, classes * alpha) - remainders(cells, alpha)
        })
    };
    let alone = cost(&Histogram(vec![(sizes.n, 1)]), &sizes.columns);
    let shared = information.mutual.hi + alone - cost(&sizes.rows, &sizes.cells);
    shared / (information.gt_entropy().hi + alone - cost(&sizes.columns, &sizes.columns))
}

/// The sum of `lnΓ(m+x) - lnΓ(x) - (m ln m - m)` over the sizes `m`.
fn remainders(sizes: &Histogram, x: f64) -> f64 {
    let at_x = stirling_error(x);
    let remainder =
        |m: f64| m * libm::log1p(x / m) + (x - 0.5) * libm::log1p(m / x) + (stirling_error(m + x) - at_x);
    sizes.0.iter().map(|&(size, times)| remainder(size as f64) * times as f64).sum()
}

/// A grid finds the valley, and golden sections its floor.
fn minimum(cost: impl Fn(f64) -> f64) -> f64 {
    const STEPS: i32 = 8;
    const GOLDEN: f64 = 0.381_966_011_250_105_1;
    let step = libm::log(WIDEST) / f64::from(STEPS);
    let grid = (-STEPS..=STEPS).map(|at| (cost(f64::from(at) * step), at));
    let (mut least, at) =
        grid.fold((f64::INFINITY, 0), |best, point| if point.0 < best.0 { point } else { best });
    let [mut low, mut best, mut high] =
        [at - 1, at, at + 1].map(|at| f64::from(at.clamp(-STEPS, STEPS)) * step);
    while high - low > 1e-7 {
        let upward = high - best > best - low;
        let trial = best + GOLDEN * (if upward { high } else { low } - best);
        let value = cost(trial);
        if value < least {
            *(if upward { &mut low } else { &mut high }) = best;
            (best, least) = (trial, value);
        } else {
            *(if upward { &mut high } else { &mut low }) = trial;
        }
    }
    least
}
