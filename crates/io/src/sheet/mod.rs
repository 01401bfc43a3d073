//! The form that every layout is read into: named columns, and the line of each row.

mod builder;
mod column;
mod contents;
mod records;
mod row_lines;

pub use builder::{KEY_COLUMNS, SheetBuilder};
pub use column::{Column, SETTLING_ROWS, ValueKind, copy, unordered_digest};
pub use contents::{Blanks, Header, PREVIEW_ROWS, Sheet};
pub use records::Records;
