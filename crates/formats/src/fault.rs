//! Why a file could not be read.

use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub enum Fault {
    /// A library's account of what is wrong.
    Damaged(String),
    Encrypted,
    /// More than [`crate::Request::most_bytes`] would be unpacked.
    TooLarge,
    TooWide,
    /// Whole sentences, and the line that they are about.
    Refused(String, Option<u64>),
}

impl<Cause: std::error::Error> From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self::Damaged(cause.to_string())
    }
}
