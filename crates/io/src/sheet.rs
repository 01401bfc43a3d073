//! The form that every layout is read into: named columns, and the line of each row.

use std::borrow::Cow;
use std::collections::HashSet;

use partscore_core::{Error, Result, TextEncoder, check_item_count};

use crate::cell::clean;
use crate::column::{Column, ColumnBuilder};
use crate::names::Role;
use crate::options::Format;
use crate::{Layout, Separator, limits};

/// After this many rows, each column's storage is settled.
const SETTLING_ROWS: usize = 4096;
pub const PREVIEW_ROWS: usize = 6;

/// Whether a table's first row names its columns, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// The layout has no such row.
    Inapplicable,
    Present(&'static str),
    Absent(&'static str),
    /// The row looks like data, but so does the header that pandas gives unnamed columns.
    ProbablyAbsent,
    /// The row is held as data until another file or the user settles it.
    Unknown,
}

pub struct Sheet {
    pub layout: Layout,
    /// The evidence for the layout.
    pub why: &'static str,
    pub separator: Option<Separator>,
    pub header: Header,
    /// Distinct names. A column with none goes by its number.
    pub names: Vec<String>,
    pub roles: Vec<Role>,
    pub columns: Vec<Column>,
    pub rows: usize,
    pub first_rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
    pub lines: Lines,
}

impl Sheet {
    pub fn line(&self, row: usize) -> u64 {
        self.lines.of(row + self.lines.promoted)
    }

    /// Whether the file gives this column no name.
    pub fn is_unnamed(&self, at: usize) -> bool {
        self.names[at].parse() == Ok(at + 1) || self.names[at].starts_with("Unnamed: ")
    }

    /// Turns the first row into the header.
    pub fn promote_header(&mut self, why: &'static str) -> Result<()> {
        (self.names, self.roles) = name_columns(&self.first_rows.remove(0));
        self.columns = self.columns.iter().map(Column::without_first_row).collect::<Result<_>>()?;
        self.header = Header::Present(why);
        self.rows -= 1;
        self.lines.promoted = 1;
        self.check_not_empty()
    }

    pub fn check_not_empty(&self) -> Result<()> {
        match (self.rows, self.header) {
            (0, Header::Present(_)) => Err(Error::invalid("The file has a header but no rows.")),
            (0, _) => Err(Error::invalid("The file holds no items.")),
            _ => Ok(()),
        }
    }
}

fn name_columns(given: &[impl AsRef<str>]) -> (Vec<String>, Vec<Role>) {
    let mut taken = HashSet::new();
    let name = |(given, number): (_, usize)| {
        let given = clean(AsRef::as_ref(given));
        let mut name = if given.is_empty() { number.to_string() } else { given.to_string() };
        while !taken.insert(name.clone()) {
            name = format!("{name}_{number}");
        }
        (name, Role::of(&given))
    };
    given.iter().zip(1..).map(name).unzip()
}

/// The line of each row, as stretches with a constant step.
#[derive(Default)]
pub struct Lines {
    stretches: Vec<Stretch>,
    promoted: usize,
}

#[derive(Clone, Copy)]
struct Stretch {
    row: usize,
    line: u64,
    step: u64,
}

impl Stretch {
    fn line_of(self, row: usize) -> u64 {
        self.line + (row - self.row) as u64 * self.step
    }
}

impl Lines {
    #[inline(always)]
    fn push(&mut self, row: usize, line: u64) {
        match self.stretches.last_mut() {
            Some(last) if last.line_of(row) == line => {}
            Some(last) if last.row + 1 == row && line > last.line => last.step = line - last.line,
            _ => self.stretches.push(Stretch { row, line, step: 0 }),
        }
    }

    fn of(&self, row: usize) -> u64 {
        self.stretches.iter().rfind(|stretch| stretch.row <= row).map_or(1, |stretch| stretch.line_of(row))
    }
}

pub struct SheetBuilder {
    pub sheet: Sheet,
    columns: Vec<ColumnBuilder>,
    needed: Vec<bool>,
    /// Whether every cell will be trimmed ASCII, which spares a look at each.
    pub cells_are_clean: bool,
}

impl SheetBuilder {
    pub fn new(layout: Layout, names: &[impl AsRef<str>]) -> Self {
        let (names, roles) = name_columns(names);
        Self {
            columns: names.iter().map(|_| ColumnBuilder::default()).collect(),
            needed: vec![true; names.len()],
            cells_are_clean: false,
            sheet: Sheet {
                layout,
                why: "",
                separator: None,
                header: Header::Inapplicable,
                names,
                roles,
                columns: Vec::new(),
                rows: 0,
                first_rows: Vec::new(),
                notes: Vec::new(),
                lines: Lines::default(),
            },
        }
    }

    /// For layouts that give each item and its cluster.
    pub fn of_items(layout: Layout) -> Self {
        Self::new(layout, &["item", "cluster"])
    }

    /// Lets a long table forget the columns that hold neither ids nor the labels asked for.
    pub fn keep_only_needed(&mut self, format: &Format) {
        for (at, (name, &role)) in self.sheet.names.iter().zip(&self.sheet.roles).enumerate() {
            self.needed[at] = at == 0 || role == Role::Id || format.may_need(name, at);
        }
    }

    /// Adds a row that has a cell for each column.
    pub fn push(&mut self, cells: &[impl AsRef<str>], line: u64) -> Result<()> {
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            if self.cells_are_clean {
                column.push(cell.as_ref().as_bytes())?;
            } else {
                column.push(clean(cell.as_ref()).as_bytes())?;
            }
        }
        self.sheet.lines.push(self.sheet.rows, line);
        self.sheet.rows += 1;
        if self.sheet.rows <= PREVIEW_ROWS {
            self.sheet.first_rows.push(cells.iter().map(|cell| clean(cell.as_ref()).into_owned()).collect());
        } else if self.sheet.rows == SETTLING_ROWS {
            self.columns.iter_mut().zip(&self.needed).for_each(|(column, &needed)| column.settle(needed));
        }
        check_item_count(self.sheet.rows)
    }

    pub fn finish(self) -> Sheet {
        Sheet { columns: self.columns.into_iter().map(ColumnBuilder::finish).collect(), ..self.sheet }
    }
}

/// Rows that name their own values, as GML nodes and JSON objects do.
#[derive(Default)]
pub struct Records<'a> {
    names: TextEncoder,
    values: Vec<(usize, Cow<'a, str>)>,
    /// Each row's line, and where its values end.
    rows: Vec<(u64, usize)>,
}

impl<'a> Records<'a> {
    pub fn set(&mut self, name: &str, value: Cow<'a, str>) -> Result<()> {
        self.values.push((self.names.code(name.as_bytes())?.cast_unsigned() as usize, value));
        limits::check(self.names.names().len(), limits::ATTRIBUTES, "attributes")
    }

    pub fn end_row(&mut self, line: u64) {
        self.rows.push((line, self.values.len()));
    }

    /// An attribute given twice in a row keeps both values, so that neither passes for the only one.
    pub fn into_sheet(self, layout: Layout, format: &Format) -> Result<Sheet> {
        let names: Vec<&str> = self.names.names().iter().map(crate::cell::as_text).collect();
        let gaps = (names.len().saturating_mul(self.rows.len())).saturating_sub(self.values.len());
        limits::check(
            gaps,
            limits::ABSENT_ATTRIBUTES,
            "gaps where an item lacks an attribute that another has",
        )?;
        let mut builder = SheetBuilder::new(layout, &names);
        builder.keep_only_needed(format);
        let (mut cells, mut start) = (vec![String::new(); names.len()], 0);
        for &(line, end) in self.rows.iter().filter(|_| !names.is_empty()) {
            cells.iter_mut().for_each(String::clear);
            for (at, value) in &self.values[start..end] {
                let gap = if cells[*at].is_empty() { "" } else { " " };
                cells[*at].extend([gap, value]);
            }
            builder.push(&cells, line)?;
            start = end;
        }
        Ok(builder.finish())
    }
}
