//! A sweep as the page shows it.

use partscore_core::Sweep;
use partscore_render::{self as render, Curve, Width};
use serde::Serialize;
use ts_rs::TS;

use super::ShownScore;

/// A cut that the curve shows.
#[derive(Serialize, TS)]
pub struct CutPoint {
    cut: usize,
    /// From the left of the picture, in its own units.
    x: f64,
    name: String,
    threshold: String,
    clusters: u64,
    scores: Vec<ShownScore>,
    /// The measures by which it is the best.
    best_by: Vec<&'static str>,
}

#[derive(Serialize, TS)]
pub struct SweepView {
    summary: Vec<String>,
    cuts: usize,
    curve: String,
    /// The top and the bottom of the plot in the picture.
    span: [f64; 2],
    /// From left to right.
    points: Vec<CutPoint>,
    /// The cut to show first.
    best: usize,
}

impl SweepView {
    pub fn of(sweep: &Sweep, width: Width) -> Self {
        let (Curve { picture, points, span }, bests) = (Curve::of(sweep, width), render::best_cuts(sweep));
        let point = |(cut, x): (usize, f64)| CutPoint {
            cut,
            x,
            name: render::cut_name(sweep, cut),
            threshold: render::threshold_text(sweep.hierarchy.threshold(cut)),
            clusters: sweep.clusters[cut],
            scores: sweep
                .scored()
                .map(|(measure, scores)| ShownScore::new(measure.id, Some(scores[cut])))
                .collect(),
            best_by: bests.iter().filter(|&&(_, best)| best == cut).map(|&(id, _)| id).collect(),
        };
        Self {
            summary: render::sweep_summary(sweep),
            cuts: sweep.hierarchy.cuts(),
            curve: picture.svg(),
            span,
            points: points.into_iter().map(point).collect(),
            best: bests.first().map_or(0, |&(_, cut)| cut),
        }
    }
}
