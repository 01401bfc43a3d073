//! A table whose whole rows lie in one column, as a spreadsheet keeps a CSV with another separator.

use partscore_core::{Result, checkpoint, ensure_room};

use super::sample::RowSample;
use crate::cell::all_distinct;

const FEWEST_ROWS: usize = 3;

/// The cells as lines, if they all differ and most have a separator that no space follows.
pub fn unpacked(sample: &RowSample) -> Result<Option<String>> {
    let cells = || sample.rows.iter().map(|row| &*row.cells[0]);
    let is_row = |cell: &&str| cell.split([',', ';', '\t']).skip(1).any(|after| !after.starts_with(' '));
    let is_packed = sample.width == 1
        && sample.rows.len() >= FEWEST_ROWS
        && cells().filter(is_row).count() * 2 > sample.rows.len()
        && all_distinct(cells());
    if !is_packed {
        return Ok(None);
    }
    let mut splitter = sample.rows[0].start.clone();
    ensure_room(splitter.rest().len(), 1);
    let (mut text, mut line, mut row) = (String::new(), 1, Vec::new());
    while splitter.seek_row() {
        checkpoint(8);
        text.extend((line..splitter.line).map(|_| '\n'));
        line = splitter.line;
        splitter.row(&mut row)?;
        if row.iter().skip(1).any(|cell| !cell.is_empty()) {
            return Ok(None);
        }
        text.push_str(&row[0]);
    }
    Ok(Some(text))
}
