//! The items of a cell of the table or of a picture.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::picture::shown_units;
use super::{Axis, Width};
use crate::words::quoted;
use crate::{Comparison, Error, Result, Value, narrow};

/// A row or column. It prints as, and parses from, a picture's `data-cluster` or `data-class`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// By its index in the table.
    One(usize),
    /// All those that the pictures of this width draw as one.
    Rest(Width),
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::One(index) => index.fmt(f),
            Self::Rest(Width::Wide) => f.write_str("rest"),
            Self::Rest(Width::Narrow) => f.write_str("narrow-rest"),
        }
    }
}

impl FromStr for Pick {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let rest =
            [Width::Wide, Width::Narrow].map(Self::Rest).into_iter().find(|rest| rest.to_string() == text);
        rest.or_else(|| text.parse().ok().map(Self::One))
            .ok_or_else(|| Error::invalid(format!("{} names no row or column of a picture.", quoted(text))))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CellItem {
    /// Its index in [`Comparison::items`].
    pub index: u32,
    /// Its id, or else its position.
    pub id: Value,
    pub weight: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CellItems {
    /// The first ones, in the order of the input.
    pub items: Vec<CellItem>,
    /// How many there are, listed or not. Each counts once, whatever its weight.
    pub total: u64,
}

impl Comparison {
    /// Up to `limit` of the items that a cluster shares with a class.
    pub fn cell_items(&self, cluster: Pick, class: Pick, limit: usize) -> Result<CellItems> {
        let (clusters, classes) = (self.picked(Axis::Clusters, cluster)?, self.picked(Axis::Classes, class)?);
        let cells = self.table().entries();
        let wanted: Vec<bool> =
            cells.map(|(row, cell)| clusters[row] && classes[cell.class as usize]).collect();
        let all = self.items()?;
        let mut inside = (0..all.len()).filter(|&item| all.cell(item).is_some_and(|cell| wanted[cell]));
        let describe = |item| CellItem { index: narrow(item), id: all.id(item), weight: all.weight(item) };
        let items: Vec<CellItem> = inside.by_ref().take(limit).map(describe).collect();
        Ok(CellItems { total: (items.len() + inside.count()) as u64, items })
    }

    /// Whether each group of a side is picked.
    fn picked(&self, axis: Axis, pick: Pick) -> Result<Vec<bool>> {
        let mut picked = vec![matches!(pick, Pick::Rest(_)); axis.margin(self.table()).len()];
        match pick {
            Pick::Rest(width) => {
                let shown = shown_units(self, width).into_iter().filter_map(|unit| unit[axis as usize]);
                shown.for_each(|index| picked[index] = false);
            }
            Pick::One(index) if index < picked.len() => picked[index] = true,
            Pick::One(index) => {
                return Err(Error::invalid(format!("No {} has the index {index}.", axis.noun())));
            }
        }
        Ok(picked)
    }
}
