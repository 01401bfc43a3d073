//! The table as a heat map and as a flow diagram. Both draw one [`layout::Layout`].

mod flow;
mod heatmap;
mod layout;
mod svg;

pub(super) use layout::shown_units;
pub use svg::escape_xml;

use crate::Comparison;
use layout::{Diagonal, Layout};

/// The screen that a picture is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Wide,
    /// A phone's: fewer groups and shorter labels, in about 380 pixels.
    Narrow,
}

impl Width {
    /// The most groups a side that a picture tells apart.
    fn groups(self) -> usize {
        [30, 7][self as usize]
    }

    /// The most pixels for a label.
    fn label_room(self) -> f64 {
        [160.0, 70.0][self as usize]
    }

    /// The pixels that a heat map's cells share, if they can.
    fn grid_side(self) -> f64 {
        [480.0, 200.0][self as usize]
    }

    fn ribbon_length(self) -> f64 {
        [300.0, 110.0][self as usize]
    }
}

impl Comparison {
    /// An SVG of the table, ordered by the matching.
    pub fn heatmap(&self) -> String {
        self.heatmap_at(Width::Wide)
    }

    pub fn heatmap_at(&self, width: Width) -> String {
        heatmap::draw(&Layout::of(self, width, Diagonal::AllPairs))
    }

    /// An SVG of how the items flow from the classes to the clusters.
    pub fn flow(&self) -> String {
        self.flow_at(Width::Wide)
    }

    pub fn flow_at(&self, width: Width) -> String {
        flow::draw(&Layout::of(self, width, Diagonal::BestMatches))
    }
}
