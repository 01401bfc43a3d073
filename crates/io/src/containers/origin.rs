//! The container that a sheet came out of. The sheet's own layout is that of its rows and columns.

use std::sync::Arc;

use partscore_core::Error;
use partscore_core::words::quoted;
use partscore_formats::{Doubt, Table};

use crate::layout::Layout;
use crate::names::names_coordinates;
use crate::reading::Reading;

pub struct Origin {
    pub layout: Layout,
    /// The name of a workbook's sheet.
    pub worksheet: Option<String>,
    /// Whether the container itself identifies the rows by the first column.
    pub has_index: bool,
    /// Whether it has nested columns that could hold labels, which the sheet lacks.
    pub has_unreadable: bool,
    /// Sorted.
    pub doubts: Vec<(String, Doubt)>,
}

impl Origin {
    pub fn of_table(layout: Layout, table: &Table) -> Arc<Self> {
        let (has_index, has_unreadable) =
            (table.has_index, table.unreadable.iter().any(|name| !names_coordinates(name)));
        Arc::new(Self { layout, worksheet: None, has_index, has_unreadable, doubts: Vec::new() })
    }

    /// Whether places in it are rows, and not lines.
    pub fn has_rows(&self) -> bool {
        !self.layout.is_graph()
    }

    /// The error, with its line as a row of the container.
    pub fn locate(&self, error: Error) -> Error {
        if self.has_rows() { error.among_rows(self.worksheet.as_deref()) } else { error }
    }

    /// Names the container in a reading of the sheet. A layout that says more than "table" stays.
    pub fn restate(&self, reading: &mut Reading) {
        let is_plain = matches!(reading.layout, Layout::Table | Layout::Labels);
        if let Some(name) = &self.worksheet {
            reading.summary = format!("sheet {}, {}", quoted(name), reading.summary);
        } else if is_plain {
            let rest = reading
                .summary
                .trim_start_matches(reading.layout.description())
                .trim_start_matches(", header");
            reading.summary = format!("{}{rest}", self.layout.description());
            (reading.header, reading.header_reason) = (None, None);
        }
        if is_plain {
            (reading.layout, reading.layout_reason) = (self.layout, "its first bytes say so");
        }
    }
}
