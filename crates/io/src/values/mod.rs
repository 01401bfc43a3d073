//! Turns a chosen column into the core's labels or weights.

mod labels;
mod lists;
mod several;
mod spelling;
mod strays;
mod weights;

pub use labels::labels;
pub use lists::first_list;
pub use several::memberships;
pub use weights::weights;
