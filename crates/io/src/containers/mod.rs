//! Binary and XML files to sheets. `partscore_formats` parses them.

mod call;
mod doubts;
mod origin;
mod signature;
mod table;
mod worksheet;

use std::sync::Arc;

use partscore_core::{Error, Result};
use partscore_formats::{Container, Reply, Seekable};

pub use self::doubts::check as check_cells;
pub use self::origin::Origin;
pub use self::signature::{by_root_element, by_signature};
use crate::bytes::Foreign;
use crate::layout::Layout;
use crate::options::Format;
use crate::reading::Preview;
use crate::sheet::{PREVIEW_ROWS, SETTLING_ROWS, Sheet};

/// The layouts that no text has.
pub const LAYOUTS: [Layout; 6] =
    [Layout::Workbook, Layout::Parquet, Layout::H5ad, Layout::Npy, Layout::Graphml, Layout::Gexf];

pub struct Opened {
    pub container: Container,
    pub file: Arc<dyn Seekable>,
}

impl Opened {
    fn layout(&self) -> Layout {
        match self.container {
            Container::Zip | Container::Office => Layout::Workbook,
            Container::Parquet => Layout::Parquet,
            Container::Hdf5 => Layout::H5ad,
            Container::Npy => Layout::Npy,
            Container::Graphml => Layout::Graphml,
            Container::Gexf => Layout::Gexf,
        }
    }

    pub fn sheets(&self, format: &Format) -> Result<Vec<Sheet>> {
        let format = &Format { layout: self.inner_layout(format)?, ..format.clone() };
        match self.call(format, SETTLING_ROWS, None)? {
            Reply::Table(top) => Ok(vec![table::read(self, top, format)?]),
            Reply::Worksheet(sheet) => worksheet::read(sheet, format),
            Reply::Sheets(sheets) => Err(worksheet::ask_which(&sheets, format)),
            Reply::Foreign if self.container == Container::Hdf5 => Err(Foreign::OTHER_HDF5.refusal()),
            Reply::Foreign => Err(Foreign::ARCHIVE.refusal()),
        }
    }

    pub fn preview(&self, format: &Format) -> Option<Preview> {
        let format = &Format { layout: self.inner_layout(format).ok()?, ..format.clone() };
        match self.call(format, PREVIEW_ROWS, None).ok()? {
            Reply::Table(top) => {
                Some(Preview::of_sheet(&table::first_rows(self.layout(), &top, format).ok()?))
            }
            Reply::Worksheet(sheet) => Some(worksheet::preview(&sheet, format)),
            _ => None,
        }
    }

    /// What the user says of how the rows and columns inside are laid out.
    fn inner_layout(&self, format: &Format) -> Result<Option<Layout>> {
        use Layout::{Cdhit, Gml, Json, Labels, Printed, Table, Tree};
        match format.layout.filter(|&told| told != self.layout()) {
            Some(told) if LAYOUTS.contains(&told) => Err(not_laid_out_as(told)),
            Some(told @ (Printed | Json | Tree | Cdhit | Gml)) => Err(not_laid_out_as(told)),
            told @ (None | Some(Table | Labels)) => Ok(told),
            told if self.layout() == Layout::Workbook => Ok(told),
            Some(told) => Err(not_laid_out_as(told)),
        }
    }
}

pub fn not_laid_out_as(told: Layout) -> Error {
    Error::invalid(format!("The layout {} was chosen, but the file is of another kind.", told.name()))
}
