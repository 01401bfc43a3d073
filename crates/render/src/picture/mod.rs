//! The table as a heat map and as a flow diagram, which both draw one [`scene::Scene`], and a sweep as a curve.

mod axis;
mod curve;
mod flow;
mod heatmap;
mod scene;
mod svg;
mod width;

pub use curve::Curve;
use partscore_core::explain::Diagonal;
use partscore_core::{Comparison, Result};
use scene::Scene;
pub use width::{Width, parse_pick};

/// An SVG of the table, ordered by the matching.
pub fn heatmap(comparison: &Comparison, width: Width) -> String {
    heatmap::draw(&Scene::of(comparison, width, Diagonal::AllPairs))
}

/// An SVG of how the items flow from the classes to the clusters.
pub fn flow(comparison: &Comparison, width: Width) -> Result<String> {
    comparison.refuse_covers("A flow diagram")?;
    Ok(flow::draw(&Scene::of(comparison, width, Diagonal::BestMatches)))
}
