//! The first rows of a text, from which its shape is judged.

use std::borrow::Cow;

use partscore_core::{Result, checkpoint};

use super::split::Splitter;
use crate::cell::{is_missing, most_common};
use crate::limits;
use crate::lines::split_line;

pub const SAMPLE_ROWS: usize = 1000;
pub const SAMPLE_BYTES: usize = 1 << 16;
/// Rows that are sampled however long they are.
const FEWEST_ROWS: usize = 4;

pub struct Row<'a> {
    /// A splitter about to read this row.
    pub start: Splitter<'a>,
    /// At most one more than a table may have.
    pub cells: Vec<Cow<'a, str>>,
    /// As [`filled`] counts them.
    pub filled: usize,
    pub follows_gap: bool,
}

/// The number of cells, less the empty ones at the end.
pub fn filled(cells: &[Cow<str>]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1)
}

/// Whether a line starts as comments and metadata do. Hashtags and handles start so too.
pub fn is_marked(line: &str) -> bool {
    line.starts_with(['#', '%', '@', '*'])
}

impl<'a> Row<'a> {
    /// The row's first line, as it is written.
    pub fn text(&self) -> &'a str {
        split_line(self.start.rest()).0
    }

    pub fn is_marked(&self) -> bool {
        is_marked(self.start.rest())
    }

    /// Whether the row has `width` cells, apart from empty ones after those.
    pub fn fits(&self, width: usize) -> bool {
        self.cells.len() >= width && self.filled <= width
    }
}

pub struct RowSample<'a> {
    pub rows: Vec<Row<'a>>,
    /// How many columns the rows have, if they are a table.
    pub width: usize,
    /// How many cells most rows have, empty ones at the end included.
    pub written_width: usize,
    /// Whether the text has no more rows.
    pub is_whole: bool,
}

impl<'a> RowSample<'a> {
    pub fn take(mut splitter: Splitter<'a>) -> Result<Self> {
        let (mut rows, length) = (Vec::new(), splitter.rest().len());
        let mut next_line = splitter.line;
        while splitter.seek_row()
            && rows.len() < SAMPLE_ROWS
            && (rows.len() < FEWEST_ROWS || length - splitter.rest().len() < SAMPLE_BYTES)
        {
            let mut row = Row {
                start: splitter.clone(),
                cells: Vec::new(),
                filled: 0,
                follows_gap: splitter.line > next_line,
            };
            let mut is_last = false;
            while !is_last {
                checkpoint(8);
                let cell;
                (cell, is_last) = splitter.cell()?;
                if row.cells.len() <= limits::COLUMNS {
                    row.cells.push(cell);
                }
            }
            row.filled = filled(&row.cells);
            if row.filled > 0 {
                rows.push(row);
                next_line = splitter.line;
            }
        }
        let all_marked = rows.iter().all(Row::is_marked);
        // Titles may outnumber the rows of a short table, so the later rows count double.
        let telling = || {
            rows.iter().chain(&rows[rows.len().div_ceil(2)..]).filter(|row| all_marked || !row.is_marked())
        };
        let written_width = most_common(telling().map(|row| row.cells.len())).0;
        let usual = telling().filter(|row| row.cells.len() == written_width);
        let width = usual.map(|row| row.filled).max().unwrap_or(0);
        Ok(Self { width, written_width, is_whole: !splitter.seek_row(), rows })
    }

    /// The rows from `start` on that fit the table.
    pub fn body(&self, start: usize) -> impl Iterator<Item = &Row<'a>> + Clone {
        self.rows.iter().skip(start).filter(|row| row.fits(self.width))
    }

    /// The values of one column from row `start` on, less the missing ones.
    pub fn column(&self, start: usize, at: usize) -> impl Iterator<Item = &str> + Clone {
        self.body(start).map(move |row| &*row.cells[at]).filter(|cell| !is_missing(cell))
    }
}
