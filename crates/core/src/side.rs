//! The two sides of a comparison.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::Serialize;
use ts_rs::TS;

/// It indexes any pair of things, the partition's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// What is being judged. Its groups are clusters, and the rows of a table.
    Partition,
    /// The reference. Its groups are classes, and the columns of a table.
    Gt,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Partition, Self::Gt];

    pub fn other(self) -> Self {
        [Self::Gt, Self::Partition][self]
    }

    pub fn name(self) -> &'static str {
        ["partition", "gt"][self]
    }

    /// What one of this side's groups is called.
    pub fn noun(self) -> &'static str {
        ["cluster", "class"][self]
    }
}

impl<T> Index<Side> for [T] {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T] {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["the partition", "the ground truth"][*self])
    }
}

/// Any input of a comparison, as a message names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Operand {
    Weights,
    Groups,
    #[serde(untagged)]
    Side(Side),
}

impl From<Side> for Operand {
    fn from(side: Side) -> Self {
        Self::Side(side)
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Side(side) => side.fmt(f),
            Self::Weights => f.write_str("the weights"),
            Self::Groups => f.write_str("the groups"),
        }
    }
}
