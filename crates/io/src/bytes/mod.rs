//! What a file's bytes are: gzip, text in some encoding, or a format known by its signature.

mod decode;
mod gzip;
mod signature;

pub use decode::{decode, encoding_named};
pub use gzip::unpack;
pub use signature::Foreign;
