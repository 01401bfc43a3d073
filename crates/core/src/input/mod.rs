//! What a host hands to the core: labels, and the ids of the items that carry them.

mod axis;
mod blocks;
mod encode;
mod ids;
mod index;
mod ints;
mod labels;
mod links;
mod matrix;
mod measured;
mod partition;
mod texts;
mod weights;

pub(crate) use axis::Axis;
pub(crate) use blocks::{BLOCK, blocks};
pub use encode::{IntEncoder, TextEncoder, renumber};
pub use ids::{IdKind, IdValues, Ids};
pub use ints::{Ints, Shared};
pub(crate) use labels::UNMATCHED;
pub use labels::{Labels, MISSING, Names, WrittenNames};
pub use links::Links;
pub(crate) use links::{Forest, numbered_trees};
pub use matrix::{Matrix, ends_in_sums, is_name_for_totals};
pub use measured::are_measurements;
pub use partition::Partition;
pub use texts::Texts;
pub use weights::{Weights, bad_count, written_count};
