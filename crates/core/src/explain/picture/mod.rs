//! The table as a heat map and as a flow diagram. Both draw one [`layout::Layout`].

mod flow;
mod heatmap;
mod layout;
mod svg;

pub(super) use layout::shown_groups;
pub use svg::escape_xml;

use crate::Comparison;
use layout::Layout;

impl Comparison {
    /// An SVG of the table, ordered by the matching.
    pub fn heatmap(&self) -> String {
        heatmap::draw(&Layout::of(self))
    }

    /// An SVG of how the items flow from the classes to the clusters.
    pub fn flow(&self) -> String {
        flow::draw(&Layout::of(self))
    }
}
