//! What the library does not tell of an OpenDocument workbook: its merged cells, and how large it is.

use std::collections::HashMap;
use std::io::{BufReader, Read};

use calamine::Dimensions;
use partscore_core::checkpoint;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::readers::xml::attribute;
use crate::readers::{Budget, Result};

/// What the library holds for each cell within the bounds of the values, besides its text.
const BYTES_A_CELL: usize = 128;

/// By the name of the sheet.
pub type Spans = HashMap<String, Vec<Dimensions>>;

/// One element can stand for any number of cells, and the library makes them all. So this spends on them first.
pub fn find(content: impl Read, budget: &Budget) -> Result<Spans> {
    let mut reader = Reader::from_reader(BufReader::new(content));
    let (mut spans, mut sheet, mut buffer) = (Spans::new(), String::new(), Vec::new());
    // The cells that the latest row and cell stand for.
    let (mut rows, mut columns) = (0..0u32, 0..0u32);
    // How far down and across the sheet has values.
    let (mut height, mut width) = (0, 0);
    loop {
        checkpoint(64);
        buffer.clear();
        let bytes = match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(spans),
            Event::Text(text) => text.trim().len(),
            Event::Start(element) | Event::Empty(element) => match element.local_name().as_ref() {
                "table" => {
                    sheet = attribute(&element, "name")?.unwrap_or_default().into();
                    (rows, height, width) = (0..0, 0, 0);
                    0
                }
                "table-row" => {
                    rows = rows.end..rows.end.saturating_add(number(&element, "number-rows-repeated")?);
                    columns = 0..0;
                    0
                }
                "table-cell" | "covered-table-cell" => {
                    columns =
                        columns.end..columns.end.saturating_add(number(&element, "number-columns-repeated")?);
                    let more = (
                        number(&element, "number-rows-spanned")? - 1,
                        number(&element, "number-columns-spanned")? - 1,
                    );
                    if more != (0, 0) {
                        let end = (rows.start.saturating_add(more.0), columns.start.saturating_add(more.1));
                        spans
                            .entry(sheet.clone())
                            .or_default()
                            .push(Dimensions::new((rows.start, columns.start), end));
                    }
                    attribute(&element, "value-type")?.map_or(0, |_| element.attributes_raw().len())
                }
                _ => 0,
            },
            _ => 0,
        };
        if bytes > 0 {
            let before = usize::saturating_mul(height, width);
            (height, width) = (rows.end as usize, width.max(columns.end as usize));
            budget.spend(height.saturating_mul(width) - before, BYTES_A_CELL)?;
            budget.spend(rows.len().saturating_mul(columns.len()), bytes)?;
        }
    }
}

fn number(element: &BytesStart, name: &str) -> Result<u32> {
    Ok(attribute(element, name)?.map_or(Ok(1), |number| number.parse())?.max(1))
}
