//! Binary and XML files to columns of text. Libraries parse them, and nothing here chooses a column.
//!
//! A [`Request`] and its [`Reply`] are plain data, and no state outlives them, so that they can
//! cross between two WebAssembly modules.

mod fault;
mod reply;
mod request;
mod values;

#[cfg(feature = "readers")]
mod readers;

pub use fault::Fault;
#[cfg(feature = "readers")]
pub use readers::read;
pub use reply::{Doubt, Reply, Table, Worksheet};
pub use request::{Container, Request, Seekable};
pub use values::Values;
