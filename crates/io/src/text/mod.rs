//! Text to sheets.
//!
//! A layout with a syntax of its own claims the text or declines it. What none claims is lines of
//! separated values, which may fit several layouts.

mod cdhit;
mod covers;
mod gml;
mod json;
mod nested;
mod printed;
mod separated;
mod tree;

use partscore_core::{Error, Result};

use self::json::JsonText;
pub use self::nested::TextRow;
use self::printed::{frame, r_console, statements};
pub use self::separated::Splitter;
use crate::containers;
use crate::layout::Layout;
use crate::lines::{after_comments, numbered_lines};
use crate::options::Format;
use crate::sheet::Sheet;

/// One sheet for each layout that accounts for the whole text. There is at least one.
pub fn read(text: &str, format: &Format) -> Result<Vec<Sheet>> {
    let claimed = match format.layout {
        Some(layout) => read_as(layout, text, format)?,
        None => recognised(text, format)?,
    };
    checked(claimed.map_or_else(|| separated::read(text, format), Ok)?, format)
}

/// [`read`], for text that is known to be rows of cells.
pub fn read_cells(text: &str, format: &Format) -> Result<Vec<Sheet>> {
    checked(separated::read(text, format)?, format)
}

fn checked(mut sheets: Vec<Sheet>, format: &Format) -> Result<Vec<Sheet>> {
    for sheet in &mut sheets {
        sheet.check_not_empty()?;
        if format.layout.is_some() {
            sheet.why = Layout::CHOSEN;
        }
    }
    Ok(sheets)
}

/// Whether the top of the text can be read without the rest.
pub fn goes_by_lines(text: &str) -> bool {
    let body = after_comments(text);
    !json::starts(body) && !gml::starts(body)
}

/// The rows of a matrix that Python or R printed. `None` for any other text.
pub fn printed_rows(text: &str) -> Result<Option<Vec<TextRow>>> {
    statements::to_json(text)?.map(|json| nested::rows_of_matrix(&JsonText::parse(&json)?)).transpose()
}

fn read_as(layout: Layout, text: &str, format: &Format) -> Result<Option<Vec<Sheet>>> {
    match layout {
        Layout::Json => read_json(text, layout, format).map(Some),
        Layout::Printed => read_printed(text, format)?.ok_or_else(statements::none_found).map(Some),
        Layout::Tree => tree::read(text, format.level.unwrap_or(1)).map(only),
        Layout::Cdhit => cdhit::read(text).map(only),
        Layout::Gml => gml::read(text, format).map(only),
        // Rows and clusters may also be written in brackets.
        Layout::Table | Layout::Clusters | Layout::Memberships => match statements::to_json(text) {
            Ok(Some(json)) => read_json(&json, layout, format).map(Some),
            _ => Ok(None),
        },
        _ if containers::LAYOUTS.contains(&layout) => Err(containers::not_laid_out_as(layout)),
        _ => Ok(None),
    }
}

fn recognised(text: &str, format: &Format) -> Result<Option<Vec<Sheet>>> {
    let body = after_comments(text);
    let first =
        numbered_lines(body).map(|(_, line)| line).find(|line| !line.starts_with('#')).unwrap_or_default();
    let (layout, why) = if cdhit::starts(first) {
        (Layout::Cdhit, "it opens with >Cluster")
    } else if tree::starts(first) {
        (Layout::Tree, "its lines hold a path, a flow and a quoted name")
    } else if gml::starts(body) {
        (Layout::Gml, "it opens with graph [")
    } else {
        return bracketed_or_printed(text, json::starts(body), format);
    };
    Ok(read_as(layout, text, format)?.map(|sheets| because(why, sheets)))
}

fn bracketed_or_printed(text: &str, opens_as_json: bool, format: &Format) -> Result<Option<Vec<Sheet>>> {
    let mut json_fault: Option<Error> = None;
    if opens_as_json {
        match JsonText::parse(text) {
            Ok(json) => {
                return Ok(Some(because(
                    "it opens with a bracket",
                    nested::read(&json, Layout::Json, format)?,
                )));
            }
            Err(fault) => json_fault = Some(fault),
        }
    }
    match read_printed(text, format)? {
        Some(sheets) => Ok(Some(because("it is written as Python or R writes values", sheets))),
        None => json_fault.map_or(Ok(None), Err),
    }
}

fn only(sheet: Sheet) -> Option<Vec<Sheet>> {
    Some(vec![sheet])
}

fn because(why: &'static str, sheets: Vec<Sheet>) -> Vec<Sheet> {
    sheets.into_iter().map(|sheet| Sheet { why, ..sheet }).collect()
}

fn read_json(text: &str, layout: Layout, format: &Format) -> Result<Vec<Sheet>> {
    nested::read(&JsonText::parse(text)?, layout, format)
}

fn read_printed(text: &str, format: &Format) -> Result<Option<Vec<Sheet>>> {
    if let Some(sheet) = frame::read(text)? {
        return Ok(only(sheet));
    }
    if let Some(sheet) = r_console::read(text)? {
        return Ok(only(sheet));
    }
    statements::to_json(text)?.map(|json| read_json(&json, Layout::Printed, format)).transpose()
}
