//! An open workbook of any kind.

use std::collections::HashSet;
use std::io::Read;

use calamine::{Data, DataRef, Dimensions, Ods, OdsError, Reader, SheetType, SheetVisible, Sheets};
use calamine::{Xls, XlsError, Xlsb, Xlsx, XlsxError};
use partscore_core::{checkpoint, ensure_room};
use zip::ZipArchive;

use super::grid::Grid;
use super::spans::{self, Spans};
use crate::readers::{Cursor, Job, Result, count, refused};
use crate::{Container, Fault};

/// How many times its size the library may hold of a part that it loads whole.
const GROWTH: usize = 4;
/// How much is unpacked at a time. A workbook's settings fit in it.
const STEP: usize = 1 << 20;

pub struct Book {
    sheets: Sheets<Cursor>,
    /// The merged cells of an OpenDocument workbook, which the library does not give.
    spans: Spans,
    /// Whether its writer left the formulas for a spreadsheet to work out, as XlsxWriter does with a 0 for each.
    awaits_calculation: bool,
}

impl Book {
    /// `None` if the file is no workbook.
    pub fn open(job: &Job) -> Result<Option<Self>> {
        let plain = |sheets| Self { sheets, spans: Spans::default(), awaits_calculation: false };
        if job.request.container == Container::Office {
            return Ok(open_xls(job)?.map(plain));
        }
        let mut archive = ZipArchive::new(job.cursor())?;
        let find = |wanted: &str| (0..archive.len()).find(|&at| is_called(&archive, at, wanted));
        let [xlsx, xlsb, ods] = ["xl/workbook.xml", "xl/workbook.bin", "content.xml"].map(find);
        if xlsx.or(xlsb).or(ods).is_none() {
            return Ok(None);
        }
        check_parts(&mut archive, job)?;
        if let Some(at) = xlsx {
            let mut settings = Vec::new();
            archive.by_index(at)?.take(STEP as u64).read_to_end(&mut settings)?;
            let awaits_calculation = memchr::memmem::find(&settings, b"fullCalcOnLoad=\"1\"").is_some();
            return Ok(Some(Self { awaits_calculation, ..plain(Sheets::Xlsx(Xlsx::new(job.cursor())?)) }));
        }
        let Some(at) = ods else { return Ok(Some(plain(Sheets::Xlsb(Xlsb::new(job.cursor())?)))) };
        // Where the content is encrypted, the library's account of it is the better one.
        let spans = match spans::find(archive.by_index(at)?, &job.budget) {
            Err(Fault::TooLarge) => return Err(Fault::TooLarge),
            spans => spans,
        };
        match Ods::new(job.cursor()) {
            Ok(book) => Ok(Some(Self { spans: spans?, ..plain(Sheets::Ods(book)) })),
            Err(OdsError::Password) => Err(Fault::Encrypted),
            Err(OdsError::InvalidMime(_)) => Ok(None),
            Err(cause) => Err(cause.into()),
        }
    }

    /// The name of each sheet of cells, and whether it is shown.
    pub fn sheets(&self) -> Vec<(String, bool)> {
        let of_cells = self.sheets.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        of_cells.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect()
    }

    /// The first cells that hold anything, up to `most` of them.
    pub fn cells(&mut self, name: &str, most: usize, job: &Job) -> Result<Grid> {
        let mut grid = Grid::default();
        match &mut self.sheets {
            Sheets::Xlsx(book) => {
                let mut reader = book.worksheet_cells_reader(name)?;
                // The formulas that gave 0, and the columns in which any gave something else.
                let (mut zeros, mut computed) = (Vec::new(), HashSet::new());
                while grid.len() + zeros.len() < most
                    && let Some(cell) = reader.next_cell_with_formula_metadata()?
                {
                    match (&cell.formula, &cell.value) {
                        (None, value) => grid.push(cell.pos, Some(value), &job.budget)?,
                        (_, DataRef::Empty) => grid.push(cell.pos, None, &job.budget)?,
                        (_, DataRef::Float(0.0)) if self.awaits_calculation => zeros.push(cell.pos),
                        (_, value) => {
                            computed.insert(cell.pos.1);
                            grid.push(cell.pos, Some(value), &job.budget)?;
                        }
                    }
                }
                for place in zeros {
                    grid.push(place, computed.contains(&place.1).then_some(&DataRef::Int(0)), &job.budget)?;
                }
            }
            Sheets::Xlsb(book) => {
                let mut reader = book.worksheet_cells_reader(name)?;
                while grid.len() < most
                    && let Some(cell) = reader.next_cell()?
                {
                    grid.push(cell.get_position(), Some(cell.get_value()), &job.budget)?;
                }
            }
            loaded => {
                let range = loaded.worksheet_range(name)?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells() {
                    if grid.len() < most {
                        let place = (top + u32::try_from(row)?, left + u32::try_from(column)?);
                        grid.push(place, Some(&borrowed(value)), &job.budget)?;
                    }
                }
            }
        }
        Ok(grid)
    }

    pub fn merged(&mut self, name: &str) -> Result<Vec<Dimensions>> {
        Ok(match &mut self.sheets {
            Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(name)?,
            Sheets::Xlsb(book) => book.merge_cells_by_sheet_name(name)?,
            Sheets::Xls(book) => book.merge_cells_by_sheet_name(name)?,
            Sheets::Ods(_) => self.spans.remove(name).unwrap_or_default(),
        })
    }
}

fn is_called(archive: &ZipArchive<Cursor>, at: usize, wanted: &str) -> bool {
    archive
        .name_for_index(at)
        .is_some_and(|name| name.is_ok_and(|name| name.replace('\\', "/").eq_ignore_ascii_case(wanted)))
}

/// Refuses what is encrypted, would unpack to too much, or fails its checksum.
fn check_parts(archive: &mut ZipArchive<Cursor>, job: &Job) -> Result<()> {
    for at in 0..archive.len() {
        let is_held = is_called(archive, at, "xl/sharedStrings.xml");
        let part = archive.by_index_raw(at)?;
        if part.encrypted() {
            return Err(Fault::Encrypted);
        }
        job.budget.pass(part.size())?;
        ensure_room(if is_held { count(part.size())? } else { 0 }, GROWTH);
    }
    // The library stops short of a part's end, where the checksum is compared.
    for at in 0..archive.len() {
        let mut part = archive.by_index(at)?;
        while std::io::copy(&mut part.by_ref().take(STEP as u64), &mut std::io::sink())? > 0 {
            checkpoint(STEP);
        }
    }
    Ok(())
}

fn open_xls(job: &Job) -> Result<Option<Sheets<Cursor>>> {
    job.budget.spend(count(job.file.size())?, GROWTH)?;
    match Xls::new(job.cursor()) {
        Ok(book) => Ok(Some(Sheets::Xls(book))),
        Err(XlsError::Password) => Err(Fault::Encrypted),
        // An encrypted xlsx is wrapped in the older container.
        Err(_) if matches!(Xlsx::new(job.cursor()), Err(XlsxError::Password)) => Err(Fault::Encrypted),
        Err(_) => Err(refused(
            "This is an Office file, but no workbook or a damaged one. Save the sheet as xlsx or CSV UTF-8.",
        )),
    }
}

fn borrowed(value: &Data) -> DataRef<'_> {
    match value {
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) => DataRef::SharedString(text),
        Data::Bool(is_true) => DataRef::Bool(*is_true),
        Data::DateTime(date) => DataRef::DateTime(*date),
        Data::DateTimeIso(text) => DataRef::DateTimeIso(text.clone()),
        Data::DurationIso(text) => DataRef::DurationIso(text.clone()),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}
