//! What a file holds.

use serde::{Deserialize, Serialize};

use crate::values::Values;

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Table(Table),
    Worksheet(Worksheet),
    /// The request did not tell which of these sheets is meant. Each has a name and its first values.
    Sheets(Vec<(String, Vec<String>)>),
    /// The container holds something else, such as a document in place of a workbook.
    Foreign,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Table {
    /// Of every column that can be read. A column with no name has an empty one.
    pub names: Vec<String>,
    /// Whether the first column is what the format itself identifies the rows by.
    pub has_index: bool,
    /// How many rows the file has.
    pub rows: usize,
    /// Those that were asked for, each in stretches of rows.
    pub columns: Vec<Vec<Values>>,
    /// The line of each row, if the file is text.
    pub lines: Vec<u64>,
    /// The names of the columns that hold something other than one plain value a row.
    pub unreadable: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Worksheet {
    pub name: String,
    /// One line for each row, from the first on. People lay a sheet out as freely as a text file.
    pub csv: String,
    /// The values that may not be what was typed or meant, sorted.
    pub doubts: Vec<(String, Doubt)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Doubt {
    Date,
    /// A whole number with more digits than a spreadsheet keeps.
    LongNumber,
    /// It stands in for the result of a formula that was never worked out.
    Uncomputed,
}
