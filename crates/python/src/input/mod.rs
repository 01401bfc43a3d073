//! Python columns as the core's labels and ids. `partscore._forms` takes other objects apart into these.

mod arrow;
mod buffer;
mod ids;
mod labelling;
mod objects;
mod plain;
mod strided;
mod times;

pub use ids::id_object;
pub use labelling::{Labelling, integer_arrays, register, with_shared_ids};
pub use objects::{label_object, to_value};
