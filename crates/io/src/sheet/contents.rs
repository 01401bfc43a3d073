//! A sheet, and the sheets that other readings of its rows give.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use partscore_core::{Error, Result, check_item_count};

use super::column::{Column, SETTLING_ROWS};
use super::row_lines::RowLines;
use crate::cell::{as_text, clean};
use crate::containers::Origin;
use crate::layout::Layout;
use crate::names::Role;
use crate::separator::Separator;

pub const PREVIEW_ROWS: usize = 6;
pub(super) const ITEM_COLUMNS: [&str; 2] = ["item", "cluster"];

/// Whether a table's first row names its columns, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// The layout has no such row.
    Inapplicable,
    Present(&'static str),
    Absent(&'static str),
    /// The row passes for a header, unless another file shows an item to be lacking.
    ProbablyPresent(&'static str),
    /// The row passes for an item, unless another file shows one too many.
    ProbablyAbsent,
    /// The row is held as an item until another file or the user settles it.
    Unknown,
}

impl Header {
    /// The grounds for taking a first row for an item when nothing marks it out.
    pub const LIKE_THE_OTHERS: &str = "the first row looks like the others";

    pub fn is_present(self) -> bool {
        matches!(self, Self::Present(_) | Self::ProbablyPresent(_))
    }
}

/// Rows with nothing in them, which may be items whose labels are all missing.
#[derive(Clone, Copy)]
pub struct Blanks {
    /// How many rows come before them.
    pub row: usize,
    pub line: u64,
    pub count: u64,
}

#[derive(Clone)]
pub struct Sheet {
    pub layout: Layout,
    /// The evidence for the layout.
    pub why: &'static str,
    pub separator: Option<Separator>,
    pub header: Header,
    /// Whether the file lists each cluster's members. The columns are then an item and its cluster.
    pub lists_members: bool,
    /// Whether quotes may carry some value over a line's end.
    pub has_spanning_values: bool,
    /// Distinct names. A column with none goes by its number.
    pub names: Vec<String>,
    pub roles: Vec<Role>,
    pub columns: Vec<Column>,
    pub rows: usize,
    /// The blank rows that were passed over.
    pub blanks: Vec<Blanks>,
    pub first_rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
    pub lines: RowLines,
    /// `None` for a text file.
    pub origin: Option<Arc<Origin>>,
    /// For the records of a list of pairs, how they were found.
    pub pairs: Option<Arc<crate::pairs::Paired>>,
}

impl Sheet {
    pub(super) fn empty(layout: Layout, names: &[impl AsRef<str>]) -> Self {
        let (names, roles) = name_columns(names);
        Self {
            layout,
            why: "",
            separator: None,
            header: Header::Inapplicable,
            lists_members: false,
            has_spanning_values: false,
            names,
            roles,
            columns: Vec::new(),
            rows: 0,
            blanks: Vec::new(),
            first_rows: Vec::new(),
            notes: Vec::new(),
            lines: RowLines::default(),
            origin: None,
            pairs: None,
        }
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    pub fn line(&self, row: usize) -> u64 {
        self.lines.of(row)
    }

    /// The first line on which column `at` holds `value`.
    pub fn line_of(&self, at: usize, value: &str) -> u64 {
        self.line(self.columns[at].position(value).unwrap_or_default())
    }

    /// Whether the file gives this column no name.
    pub fn is_unnamed(&self, at: usize) -> bool {
        self.names[at].parse() == Ok(at + 1) || self.names[at].starts_with("Unnamed: ")
    }

    /// Whether the layout itself says which column is the item and which its cluster.
    pub fn gives_items_and_clusters(&self) -> bool {
        self.header == Header::Inapplicable && self.names == ITEM_COLUMNS
    }

    /// Whether its rows come from lists: of each cluster's members, or of each item's clusters.
    pub fn is_from_lists(&self) -> bool {
        self.lists_members || self.layout == Layout::Memberships
    }

    /// Whether the file lists some member twice.
    pub fn repeats_a_member(&self) -> bool {
        self.lists_members && !self.columns[0].is_distinct()
    }

    /// Whether the file's own format identifies the rows by the first column.
    pub fn has_index(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.has_index)
    }

    /// For each column, whether it is among these.
    pub fn marking(&self, columns: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut marks = vec![false; self.width()];
        columns.for_each(|at| marks[at] = true);
        marks
    }

    /// A value of the column that goes on over a line's end because of quotes.
    pub fn spanning_value<'a>(&self, column: &'a Column) -> Option<&'a str> {
        let spans = |text: &&[u8]| memchr::memchr2(b'\n', b'\r', text).is_some();
        self.has_spanning_values.then(|| column.texts().iter().find(spans).map(as_text))?
    }

    /// One column with the values of several, joined by `|`.
    pub fn combined(&self, columns: &[usize]) -> Result<Column> {
        if let [only] = columns {
            return Ok(self.columns[*only].clone());
        }
        let joined = |row: usize| {
            let mut id = Vec::new();
            for &at in columns {
                for &byte in self.columns[at].bytes(row) {
                    id.extend(b"|\\".contains(&byte).then_some(b'\\').into_iter().chain([byte]));
                }
                id.push(b'|');
            }
            id.pop();
            id
        };
        Column::of((0..self.rows).map(joined), self.rows)
    }

    /// Whether two of the first rows are equal in all these columns.
    pub fn repeats_early(&self, columns: &[usize]) -> bool {
        let mut seen = HashSet::new();
        let cells = |row| columns.iter().map(|&at| self.columns[at].bytes(row)).collect::<Vec<_>>();
        !(0..self.rows.min(SETTLING_ROWS)).all(|row| seen.insert(cells(row)))
    }

    pub fn check_not_empty(&self) -> Result<()> {
        match self.rows {
            0 if self.header.is_present() => Err(Error::invalid("The file has a header but no rows.")),
            0 => Err(Error::invalid("The file holds no items.")),
            _ => Ok(()),
        }
    }

    /// The sheet with its first row as the header.
    pub fn with_header(&self, why: &'static str) -> Result<Self> {
        let (names, roles) = name_columns(&self.first_rows[0]);
        let below = |blanks: &Blanks| Some(Blanks { row: blanks.row.checked_sub(1)?, ..*blanks });
        let blanks = self.blanks.iter().filter_map(below).collect();
        Ok(Self { names, roles, blanks, header: Header::Present(why), ..self.with_only(1..self.rows)? })
    }

    /// The sheet with only these rows.
    pub fn with_only(&self, rows: impl Iterator<Item = usize> + Clone) -> Result<Self> {
        self.rebuilt(rows.map(|row| (Some(row), self.line(row))))
    }

    /// Whether blank rows lie neither above all that is written nor below it.
    pub fn are_inner(&self, blanks: &Blanks) -> bool {
        blanks.row < self.rows && (blanks.row > 0 || self.header.is_present())
    }

    pub fn inner_blanks(&self) -> u64 {
        self.blanks.iter().filter(|blanks| self.are_inner(blanks)).map(|blanks| blanks.count).sum()
    }

    /// Whether each row is as far from the next, with blank ones between.
    pub fn is_double_spaced(&self) -> bool {
        let gaps = || {
            self.blanks
                .iter()
                .filter(|blanks| (1..self.rows).contains(&blanks.row))
                .map(|blanks| blanks.count)
        };
        self.rows > 2 && gaps().count() + 1 == self.rows && gaps().min() == gaps().max()
    }

    /// The sheet with an empty item for each of these blank rows.
    pub fn with_items_for(&self, blanks: &[Blanks]) -> Result<Self> {
        let added: u64 = blanks.iter().map(|blanks| blanks.count).sum();
        check_item_count(usize::try_from(added).unwrap_or(usize::MAX).saturating_add(self.rows))?;
        let written = |rows: Range<usize>| rows.map(|row| (Some(row), self.line(row)));
        let empty = |blanks: &Blanks| (blanks.line..blanks.line + blanks.count).map(|line| (None, line));
        let starts = [0].into_iter().chain(blanks.iter().map(|blanks| blanks.row));
        let through_blanks =
            starts.zip(blanks).flat_map(|(start, blanks)| written(start..blanks.row).chain(empty(blanks)));
        self.rebuilt(through_blanks.chain(written(blanks.last().map_or(0, |blanks| blanks.row)..self.rows)))
    }

    /// Each of `rows` is one of this sheet's, or else empty, and has a line.
    fn rebuilt(&self, rows: impl Iterator<Item = (Option<usize>, u64)> + Clone) -> Result<Self> {
        let (mut lines, mut count) = (RowLines::default(), 0);
        for (_, line) in rows.clone() {
            lines.push(count, line);
            count += 1;
        }
        let sources = rows.map(|(row, _)| row);
        let columns = self.columns.iter().map(|column| match column.is_forgotten() {
            true => Ok(column.clone()),
            false => {
                Column::of(sources.clone().map(|row| row.map_or(&[][..], |row| column.bytes(row))), count)
            }
        });
        Ok(Self {
            columns: columns.collect::<Result<_>>()?,
            rows: count,
            blanks: Vec::new(),
            first_rows: sources.take(PREVIEW_ROWS).map(|row| self.cells(row)).collect(),
            lines,
            names: self.names.clone(),
            roles: self.roles.clone(),
            notes: self.notes.clone(),
            origin: self.origin.clone(),
            pairs: self.pairs.clone(),
            ..*self
        })
    }

    fn cells(&self, row: Option<usize>) -> Vec<String> {
        let cell = |column: &Column| row.map_or("", |row| column.get(row)).to_owned();
        let kept = row.and_then(|row| self.first_rows.get(row)).cloned();
        kept.unwrap_or_else(|| self.columns.iter().map(cell).collect())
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
