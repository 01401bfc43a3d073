//! How much a picture shows.

use partscore_core::explain::Pick;
use partscore_core::words::quoted;
use partscore_core::{Error, Result};

/// The screen that a picture is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Wide,
    /// A phone's: fewer groups and shorter labels, in about 380 pixels.
    Narrow,
}

impl Width {
    /// The most groups a side that a picture tells apart.
    pub(super) fn groups(self) -> usize {
        [30, 7][self as usize]
    }

    /// The most pixels for a label.
    pub(super) fn label_room(self) -> f64 {
        [160.0, 70.0][self as usize]
    }

    /// The pixels that a heat map's cells share, if they can.
    pub(super) fn grid_side(self) -> f64 {
        [480.0, 200.0][self as usize]
    }

    pub(super) fn ribbon_length(self) -> f64 {
        [300.0, 110.0][self as usize]
    }
}

/// A picture's `data-cluster` or `data-class`.
pub(super) fn pick_name(pick: Pick) -> String {
    match pick {
        Pick::One(index) => index.to_string(),
        Pick::Rest(groups) if groups == Width::Narrow.groups() => "narrow-rest".to_owned(),
        Pick::Rest(_) => "rest".to_owned(),
    }
}

/// The row or column that a picture's `data-cluster` or `data-class` stands for.
pub fn parse_pick(name: &str) -> Result<Pick> {
    let mut rests = [Width::Wide, Width::Narrow].map(|width| Pick::Rest(width.groups())).into_iter();
    let pick = rests.find(|&rest| pick_name(rest) == name).or_else(|| name.parse().ok().map(Pick::One));
    pick.ok_or_else(|| Error::invalid(format!("{} names no row or column of a picture.", quoted(name))))
}
