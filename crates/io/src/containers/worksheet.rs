//! A workbook's sheet, which is read as its CSV would be.

use std::sync::Arc;

use partscore_core::words::{clipped, listed, quoted};
use partscore_core::{Choice, Error, Result};
use partscore_formats::Worksheet;

use super::Origin;
use crate::ask::undecided;
use crate::choose::columns::MOST_CHOICES;
use crate::layout::Layout;
use crate::lines::head;
use crate::options::Format;
use crate::preview::ENOUGH_BYTES;
use crate::reading::Preview;
use crate::separator::Separator;
use crate::sheet::Sheet;
use crate::text;

fn read_csv(csv: &str, format: &Format) -> Result<Vec<Sheet>> {
    text::read_cells(csv, &Format { separator: Some(Separator::Comma), ..format.clone() })
}

pub fn read(Worksheet { name, csv, doubts }: Worksheet, format: &Format) -> Result<Vec<Sheet>> {
    let origin = Arc::new(Origin {
        layout: Layout::Workbook,
        worksheet: Some(name),
        has_index: false,
        has_unreadable: false,
        doubts,
    });
    let mut sheets = read_csv(&csv, format).map_err(|error| origin.locate(error))?;
    for sheet in &mut sheets {
        (sheet.origin, sheet.separator) = (Some(origin.clone()), None);
        sheet.notes.iter_mut().for_each(|note| *note = note.replace(" line", " row"));
    }
    Ok(sheets)
}

pub fn preview(sheet: &Worksheet, format: &Format) -> Preview {
    let top = head(&sheet.csv, ENOUGH_BYTES);
    Preview::of_text(top, read_csv(top, format))
}

/// Each of the `sheets` has a name and its first values.
pub fn ask_which(sheets: &[(String, Vec<String>)], format: &Format) -> Error {
    let sheets = &sheets[..sheets.len().min(MOST_CHOICES)];
    let names = listed(&Vec::from_iter(sheets.iter().map(|(name, _)| quoted(name))), "and");
    let error = match &format.sheet {
        Some(wanted) => {
            Error::invalid(format!("There is no sheet {}. The workbook has {names}.", quoted(wanted)))
        }
        None => undecided(format!("Several sheets have data: {names}.")),
    };
    let choice = |(name, values): &(String, Vec<String>)| {
        let values: String = values.iter().map(|value| clipped(value, 20) + ", ").collect();
        Choice::new(name, format!("The sheet {} ({values}…)", quoted(name)))
    };
    error.asking("sheet", "Which sheet holds the labels?", sheets.iter().map(choice).collect())
}
