//! Pictures. Each is a list of [`shapes`], which [`svg`] writes out and a host may draw by other means.

mod axis;
mod curve;
mod flow;
mod heatmap;
mod lattice;
mod lettering;
mod lines;
mod matrix;
mod ribbon;
mod runs;
mod scene;
mod shapes;
mod succession;
mod svg;
mod width;

pub use curve::Curve;
pub use matrix::matrix;
use partscore_core::explain::{Diagonal, Focus};
use partscore_core::{Comparison, Result};
pub use runs::ranking_curve;
use scene::Scene;
pub use shapes::Picture;
pub use succession::flow_of_runs;
pub use svg::plain_svg;
pub use width::{Width, parse_pick};

/// The table, ordered by the matching. It shows the `focus`, the worst findings, and then the largest groups.
pub fn heatmap(comparison: &Comparison, width: Width, focus: Option<Focus>) -> Result<Picture> {
    Ok(heatmap::draw(&Scene::of(comparison, width, focus, Diagonal::AllPairs)?))
}

/// How the items flow from the classes to the clusters.
pub fn flow(comparison: &Comparison, width: Width, focus: Option<Focus>) -> Result<Picture> {
    comparison.refuse_covers("A flow diagram")?;
    Ok(flow::draw(&Scene::of(comparison, width, focus, Diagonal::BestMatches)?))
}
