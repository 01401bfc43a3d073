//! Turns a chosen column into the core's labels or weights.

mod labels;
mod lists;
mod spelling;
mod weights;

pub use labels::labels;
pub use weights::weights;
