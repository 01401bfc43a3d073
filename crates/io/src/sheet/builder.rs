//! Fills a sheet row by row.

use partscore_core::{Result, check_item_count, checkpoint, ensure_room_to_grow};

use super::column::{ColumnBuilder, SETTLING_ROWS, ValueKind, count_up};
use super::contents::{Blanks, ITEM_COLUMNS, PREVIEW_ROWS, Sheet};
use crate::cell::{clean, nearly_all, same_pattern};
use crate::layout::Layout;
use crate::names::Role;
use crate::options::Format;

/// How many of the first columns may together identify the rows of a table.
pub const KEY_COLUMNS: usize = 8;

pub struct SheetBuilder {
    pub sheet: Sheet,
    columns: Vec<ColumnBuilder>,
    is_asked_for: Vec<bool>,
    needs_ids: bool,
    /// A power of two: after so many rows comes a look at the time and the memory.
    stride: usize,
    /// Whether every cell will be trimmed ASCII, which spares a look at each.
    pub cells_are_clean: bool,
}

impl SheetBuilder {
    pub fn new(layout: Layout, names: &[impl AsRef<str>]) -> Self {
        Self {
            sheet: Sheet::empty(layout, names),
            columns: names.iter().map(|_| ColumnBuilder::default()).collect(),
            is_asked_for: vec![true; names.len()],
            stride: (SETTLING_ROWS / names.len().next_power_of_two()).max(1),
            needs_ids: true,
            cells_are_clean: false,
        }
    }

    /// For layouts that give each item and its cluster.
    pub fn of_items(layout: Layout) -> Self {
        Self::new(layout, &ITEM_COLUMNS)
    }

    /// [`Self::of_items`], where the file lists each cluster's members.
    pub fn of_members(layout: Layout) -> Self {
        let mut builder = Self::of_items(layout);
        builder.sheet.lists_members = true;
        builder
    }

    /// Lets a long table forget the columns that hold neither ids nor the labels asked for.
    pub fn keep_only_needed(&mut self, format: &Format) {
        self.needs_ids = !format.needs_no_ids;
        let names = &self.sheet.names;
        self.is_asked_for = (0..names.len()).map(|at| format.may_need(names, at)).collect();
    }

    /// Adds a row that has a cell for each column.
    #[inline(never)]
    pub fn push(&mut self, cells: &[impl AsRef<str>], line: u64) -> Result<()> {
        self.push_inlined(cells, line)
    }

    /// [`Self::push`], for the loops that most files go through.
    #[inline(always)]
    pub fn push_inlined(&mut self, cells: &[impl AsRef<str>], line: u64) -> Result<()> {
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
            self.keep_for_preview(cells);
        }
        if self.sheet.rows & (self.stride - 1) == 0 {
            return self.take_stock();
        }
        Ok(())
    }

    #[cold]
    fn keep_for_preview(&mut self, cells: &[impl AsRef<str>]) {
        self.sheet.first_rows.push(cells.iter().map(|cell| clean(cell.as_ref()).into_owned()).collect());
    }

    #[cold]
    fn take_stock(&mut self) -> Result<()> {
        let (rows, width) = (self.sheet.rows, self.columns.len());
        if rows == SETTLING_ROWS {
            self.settle();
        }
        checkpoint(self.stride * width * 8);
        let kept =
            self.columns.iter().filter(|column| !matches!(column, ColumnBuilder::Forgotten(_))).count();
        ensure_room_to_grow(rows, kept * size_of::<i32>());
        check_item_count(rows)
    }

    /// Notes `count` blank rows from `line` on.
    pub fn pass_blanks(&mut self, line: u64, count: u64) {
        if count > 0 {
            ensure_room_to_grow(self.sheet.blanks.len(), size_of::<Blanks>());
            self.sheet.blanks.push(Blanks { row: self.sheet.rows, line, count });
        }
    }

    /// Keeps what is needed, and whatever may turn out to identify the rows.
    fn settle(&mut self) {
        let may_hold_ids = |column: &ColumnBuilder| {
            nearly_all(column.texts().len(), SETTLING_ROWS)
                && ValueKind::of(column.texts(), SETTLING_ROWS) != ValueKind::Measurements
        };
        let has_ids = self.columns.iter().any(|column| may_hold_ids(column) && !count_up(column.texts()));
        let names = &self.sheet.names;
        let chosen = Vec::from_iter(
            (0..names.len().min(KEY_COLUMNS)).filter(|&at| self.is_asked_for[at]).map(|at| &*names[at]),
        );
        // Such as k3 beside a chosen k2, which is one more run.
        let may_be_key = |at: usize| {
            at < KEY_COLUMNS
                && (self.sheet.is_unnamed(at) || !chosen.iter().any(|name| same_pattern(name, &names[at])))
        };
        for (at, column) in self.columns.iter_mut().enumerate() {
            let is_needed =
                self.is_asked_for[at] || self.sheet.roles[at] == Role::Id || (at == 0 && may_be_key(at));
            column
                .settle(is_needed || may_hold_ids(column) || (self.needs_ids && !has_ids && may_be_key(at)));
        }
    }

    pub fn finish(self) -> Sheet {
        Sheet { columns: self.columns.into_iter().map(ColumnBuilder::finish).collect(), ..self.sheet }
    }
}
