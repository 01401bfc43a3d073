//! How well two partitions of the same items agree, and where they differ.

mod error;
mod input;
mod options;
pub mod parallel;
pub mod words;

pub use error::{Choice, Dialect, Error, ErrorKind, Question, Result, Side};
pub use input::*;
pub use options::{Options, Treatment, parse_choice};
