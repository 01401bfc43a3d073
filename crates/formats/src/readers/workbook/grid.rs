//! A sheet's cells, and the CSV that stands for them.

use std::collections::{BTreeMap, BTreeSet};

use calamine::{CellErrorType, DataRef, Dimensions, ExcelDateTime};
use partscore_core::{checkpoint, ensure_room_to_grow};

use crate::readers::spell::whole;
use crate::readers::{Budget, Result};
use crate::{Doubt, Values, Worksheet};

/// A spreadsheet keeps 15 digits.
const LONG_NUMBER: f64 = 1e15;
const UNCOMPUTED: &str = "=(formula)";

/// A row and a column, from 0.
type Place = (u32, u32);

#[derive(Default)]
pub struct Grid {
    /// Each with its position among the values. Empty cells are left out.
    cells: Vec<(Place, usize)>,
    values: Values,
    doubts: BTreeMap<String, Doubt>,
}

impl Grid {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// `None` is a formula with no result.
    pub fn push(&mut self, place: Place, value: Option<&DataRef>, budget: &Budget) -> Result<()> {
        match value {
            None => self.push_doubtful(UNCOMPUTED.to_owned(), Doubt::Uncomputed),
            Some(DataRef::Empty) => return Ok(()),
            Some(DataRef::String(text)) if text.trim().is_empty() => return Ok(()),
            Some(DataRef::SharedString(text)) if text.trim().is_empty() => return Ok(()),
            Some(DataRef::String(text)) => self.values.push(text),
            Some(DataRef::SharedString(text)) => self.values.push(text),
            Some(DataRef::Int(number)) => self.values.push_integer(*number),
            Some(DataRef::Float(number)) => self.push_number(*number),
            Some(DataRef::Bool(is_true)) => self.values.push_bool(*is_true),
            Some(DataRef::DateTime(date)) => self.push_doubtful(written_date(date), Doubt::Date),
            Some(DataRef::DateTimeIso(text) | DataRef::DurationIso(text)) => {
                self.push_doubtful(text.trim_end_matches("T00:00:00").to_owned(), Doubt::Date);
            }
            // The newer errors are missing values like the old.
            Some(DataRef::Error(_)) => self.values.push(&CellErrorType::NA.to_string()),
        }
        let at = self.values.text_count() - 1;
        ensure_room_to_grow(self.cells.len(), size_of::<(Place, usize)>());
        self.cells.push((place, at));
        budget.spend(self.values.text(at).len() + size_of::<(Place, usize)>(), 1)
    }

    fn push_number(&mut self, number: f64) {
        match whole(number) {
            _ if number.abs() >= LONG_NUMBER => self.push_doubtful(number.to_string(), Doubt::LongNumber),
            Some(integer) => self.values.push_integer(integer),
            // To the digits that are shown, so that a formula's 2.9999999999999996 is 3.
            None => self.values.push_float(format!("{number:.14e}").parse::<f64>().unwrap_or(number)),
        }
    }

    fn push_doubtful(&mut self, text: String, doubt: Doubt) {
        self.values.push(&text);
        self.doubts.insert(text, doubt);
    }

    pub fn first_values(&self, count: usize) -> Vec<String> {
        self.values.iter().take(count).map(str::to_owned).collect()
    }

    /// Whether it is one column of sentences that all differ, below any heading.
    pub fn is_prose(&self) -> bool {
        let lines = BTreeSet::from_iter(
            self.values.iter().skip(1).filter(|line| line.split_whitespace().count() > 2),
        );
        self.columns().len() == 1 && lines.len() + 1 == self.len()
    }

    fn columns(&self) -> std::ops::Range<u32> {
        let columns = || self.cells.iter().map(|&((_, column), _)| column);
        columns().min().unwrap_or_default()..columns().max().map_or(0, |last| last.saturating_add(1))
    }

    /// Whether some cell within the bounds of the others is empty.
    pub fn has_gaps(&self) -> bool {
        let rows = || self.cells.iter().map(|&((row, _), _)| u64::from(row));
        let height = rows().max().zip(rows().min()).map_or(0, |(last, first)| last - first + 1);
        height * self.columns().len() as u64 != self.cells.len() as u64
    }

    /// Gives a merged cell's value to each cell that it covers. A title across the table stays one cell.
    pub fn fill(&mut self, merged: &[Dimensions], budget: &Budget) -> Result<()> {
        self.cells.sort_by_key(|&(place, _)| place);
        let (mut covered, last_column) = (Vec::new(), self.columns().end.saturating_sub(1));
        let is_one_column = self.columns().len() == 1;
        let from = |place: Place| &self.cells[self.cells.partition_point(|&(other, _)| other < place)..];
        for &Dimensions { start, end } in merged {
            let Some(&(_, value)) = from(start).first().filter(|(place, _)| *place == start) else {
                continue;
            };
            let columns = start.1..=end.1.min(last_column);
            for row in start.0..=end.0 {
                let in_row =
                    || from((row, 0)).iter().map(|&(place, _)| place).take_while(|place| place.0 == row);
                // pandas writes spans that run on over the next values.
                if in_row().any(|place| place != start && columns.contains(&place.1)) {
                    break;
                }
                budget.spend(columns.clone().count().max(in_row().count()), size_of::<(Place, usize)>())?;
                if is_one_column || in_row().any(|place| place != start) {
                    ensure_room_to_grow(covered.len(), size_of::<(Place, usize)>());
                    covered.extend(columns.clone().map(|column| ((row, column), value)));
                }
            }
        }
        self.cells.append(&mut covered);
        Ok(())
    }

    pub fn into_worksheet(mut self, name: String, budget: &Budget) -> Result<Worksheet> {
        self.cells.sort_by_key(|&(place, _)| place);
        self.cells.dedup_by_key(|&mut (place, _)| place);
        let columns = self.columns();
        let texts =
            self.cells.iter().map(|&(_, at)| self.values.text(at).len()).fold(0, usize::saturating_add);
        let rows = || self.cells.chunk_by(|a, b| a.0.0 == b.0.0);
        let height = self.cells.last().map_or(0, |&((row, _), _)| row as usize);
        let size = rows().count().saturating_mul(columns.len()).saturating_add(texts).saturating_add(height);
        budget.spend(size, 1)?;

        let (mut csv, mut next_row) = (String::with_capacity(size), 0);
        for cells in rows() {
            checkpoint(8 * columns.len());
            let (row, mut next_column) = (cells[0].0.0, columns.start);
            csv.extend((next_row..row).map(|_| '\n'));
            for &((_, column), at) in cells {
                csv.extend((next_column..column).map(|_| ','));
                write_cell(self.values.text(at), cells.len() == columns.len() && cells.len() > 1, &mut csv);
                next_column = column;
            }
            csv.extend((next_column + 1..columns.end).map(|_| ','));
            next_row = row;
        }
        csv.push('\n');
        Ok(Worksheet { name, csv, doubts: self.doubts.into_iter().collect() })
    }
}

/// A line break becomes a space, so that lines and rows keep the same numbers. A full row is no comment.
fn write_cell(text: &str, is_in_full_row: bool, csv: &mut String) {
    let opens_comment = is_in_full_row && text.starts_with(['#', '%', '/']);
    if opens_comment || text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
        csv.extend(["\"", &text.replace('"', "\"\"").replace("\r\n", " ").replace(['\n', '\r'], " "), "\""]);
    } else {
        csv.push_str(text);
    }
}

fn written_date(date: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, millisecond) = date.to_ymd_hms_milli();
    let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{millisecond:03}");
    text.trim_end_matches(".000").trim_end_matches(" 00:00:00").to_owned()
}
