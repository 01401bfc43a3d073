//! What the first lines of separated values show about their layout.

use std::collections::HashSet;

use partscore_core::plain_integer;

use super::likeness::{columns_differ, lists_ids};
use super::members::{Naming, Style, in_cell, is_remark};
use super::sample::{Row, RowSample};
use super::top::Top;
use crate::cell::{has_only_spaced_commas, is_number, is_word, open_brackets};
use crate::layout::Layout;
use crate::names::{Role, names_a_cluster, speaks_of_clusters};
use crate::separator::Separator;

/// The most columns that a table is likely to have when none of its values repeats.
pub const NARROW_TABLE: usize = 3;

pub struct Evidence<'a> {
    pub sample: &'a RowSample<'a>,
    pub top: &'a Top,
    pub separator: Option<Separator>,
    /// The rows that would be a table's items.
    pub items: Vec<&'a Row<'a>>,
    /// The rows that would be clusters.
    pub lines: Vec<&'a Row<'a>>,
    pub has_heading: bool,
    /// Whether that is still open.
    pub may_have_heading: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(
        sample: &'a RowSample<'a>,
        top: &'a Top,
        separator: Option<Separator>,
        header: Option<bool>,
    ) -> Self {
        let from = |start: usize| sample.rows[start..].iter().filter(|row| !is_remark(row.start.rest()));
        let has_heading = header
            .unwrap_or_else(|| from(0).next().is_some_and(names_clusters_and_members) || has_title(sample));
        let lines = from(0).skip(has_heading.into()).collect();
        Self {
            sample,
            top,
            separator,
            items: from(top.body).collect(),
            lines,
            has_heading,
            may_have_heading: header.is_none() && !has_heading,
        }
    }

    /// Whether the numbers that seem to name the lines could be their first members, as they would be in
    /// sorted clusters that overlap.
    pub fn may_start_with_members(&self) -> bool {
        let starts_lowest = |row: &&Row| {
            let mut numbers = row.cells[..row.filled].iter().map(|cell| plain_integer(cell.as_bytes()));
            numbers
                .next()
                .flatten()
                .is_some_and(|first| numbers.all(|other| other.is_some_and(|other| other > first)))
        };
        !self.has_heading && self.lines.iter().all(starts_lowest)
    }

    /// Whether many lines start with ever higher numbers, which then identify them.
    pub fn has_ascending_keys(&self) -> bool {
        let firsts: Option<Vec<i64>> =
            self.place(0).iter().map(|cell| plain_integer(cell.as_bytes())).collect();
        firsts.is_some_and(|firsts| firsts.len() > NARROW_TABLE && firsts.is_sorted())
            && !self.may_start_with_members()
    }

    /// Whether the lines differ in length, as lists of each item's clusters would.
    pub fn are_ragged(&self) -> bool {
        let lengths = || self.items.iter().map(|row| row.filled);
        self.separator.is_some() && !self.is_even() && lengths().min() != lengths().max()
    }

    /// How the lines would be cut up under a layout of clusters.
    pub fn style(&self, layout: Layout) -> Style {
        let (naming, inner_separator) = match layout {
            Layout::Named => (Naming::Cells(1), self.inner_separator()),
            Layout::Memberships => (Naming::Id, self.inner_separator()),
            Layout::Gmt => (Naming::Cells(2), None),
            _ => (Naming::Nothing, None),
        };
        let has_heading = self.has_heading || (layout == Layout::Memberships && self.has_table_header());
        Style { layout, separator: self.separator, naming, inner_separator, has_heading }
    }

    pub fn members(&self, layout: Layout) -> impl Iterator<Item = &'a str> {
        let Style { naming, inner_separator, .. } = self.style(layout);
        let skipped = if let Naming::Cells(count) = naming { count } else { 0 };
        let cells = self.lines.iter().flat_map(move |row| row.cells.iter().skip(skipped));
        cells.flat_map(move |cell| in_cell(cell, inner_separator))
    }

    /// What separates the members within the cells that follow a name, if anything does.
    fn inner_separator(&self) -> Option<char> {
        let cells = || self.lines.iter().flat_map(|row| &row.cells[1..]);
        let has_one_cell = self.lines.iter().all(|row| row.filled <= 2);
        let lists = || cells().filter(|cell| !is_number(cell) || !has_one_cell || cell.contains(','));
        let separates =
            |&mark: &char| lists().any(|cell| cell.contains(mark) && (has_one_cell || lists_ids(cell)));
        [',', ';', ' '].into_iter().find(separates)
    }

    /// The cell at `place` in each line.
    pub fn place(&self, place: usize) -> Vec<&'a str> {
        self.lines.iter().map(|row| row.cells.get(place).map_or("", |cell| cell)).collect()
    }

    fn fitting_rows(&self) -> usize {
        self.items.iter().filter(|row| row.fits(self.sample.width)).count()
    }

    pub fn is_even(&self) -> bool {
        self.fitting_rows() == self.items.len()
    }

    pub fn is_mostly_even(&self) -> bool {
        self.sample.width > 1 && self.fitting_rows() * 5 >= self.items.len() * 3
    }

    /// Whether the rows line up, and their columns from `start` on hold different kinds of value.
    pub fn has_unlike_columns(&self, start: usize) -> bool {
        let columns = (start..self.sample.width).map(|at| self.sample.column(self.top.body, at).collect());
        self.is_mostly_even()
            && columns_differ(&columns.collect::<Vec<_>>(), self.is_even() && self.items.len() > 1)
    }

    pub fn has_table_header(&self) -> bool {
        let is_one_name =
            self.separator == Some(Separator::Space) && Role::of(&self.top.names.concat()).names_labels();
        let is_named = match self.top.conventional_names() {
            0 => self.items.is_empty() && self.top.body > self.top.row,
            1 => self.is_mostly_even() && !(self.repeated_lines() > 0 && self.may_be_phrases()),
            _ => !is_one_name || self.repeated_lines() == 0,
        };
        self.sample.width > 1 && is_named
    }

    pub fn repeated_lines(&self) -> usize {
        self.items.len() - self.items.iter().map(|row| &row.cells).collect::<HashSet<_>>().len()
    }

    pub fn many_lines_repeat(&self) -> bool {
        self.repeated_lines() * 5 >= self.items.len()
    }

    /// Whether what separates the cells could be part of labels such as `T cell` or `Smith, Jo`.
    pub fn may_be_phrases(&self) -> bool {
        let is_prose = |row: &&Row| match self.separator {
            Some(Separator::Space) => !row.text().contains(['\t', '"']),
            Some(Separator::Comma) => has_only_spaced_commas(row.text()),
            _ => false,
        };
        let has_words = self.items.iter().any(|row| row.cells.iter().any(|cell| is_word(cell)));
        has_words && (!self.is_mostly_even() || self.items.iter().all(is_prose))
    }

    pub fn varying_columns(&self) -> usize {
        let column = |at| self.sample.column(self.top.body, at);
        (0..self.sample.width).filter(|&at| column(at).min() != column(at).max()).count()
    }

    /// Whether the separator falls inside brackets in most rows.
    pub fn cuts_brackets(&self) -> bool {
        let is_cut = |row: &&&Row| {
            row.cells.iter().any(|cell| open_brackets(cell) != 0) && open_brackets(row.text()) == 0
        };
        self.items.iter().filter(is_cut).count() * 2 > self.items.len()
    }

    /// Whether remarks name the clusters, as OSLOM's do.
    pub fn has_a_remark_a_line(&self) -> bool {
        self.sample.rows.iter().filter(|row| is_remark(row.start.rest())).count() + 1
            >= self.lines.len().max(2)
    }

    pub fn is_one_long_line(&self) -> bool {
        self.sample.rows.len() == 1 && self.sample.width > 2 && !self.has_table_header()
    }

    /// Whether the first of the clusters may be a title, or the names that a frame gives its columns.
    pub fn opens_with_heading(&self) -> bool {
        let [first, below @ ..] = &self.lines[..] else { return false };
        let cells = || first.cells[..first.filled].iter().map(|cell| &**cell);
        let is_unlike_the_rest = |test: fn(&str) -> bool| {
            cells().any(test) && !below.iter().flat_map(|row| &row.cells).any(|cell| test(cell))
        };
        let counts_up = first.filled == self.sample.width
            && cells().zip(0usize..).all(|(cell, at)| cell.parse() == Ok(at));
        let is_heading = (counts_up && is_unlike_the_rest(is_number))
            || (cells().all(names_a_cluster) && is_unlike_the_rest(names_a_cluster))
            || is_unlike_the_rest(speaks_of_clusters);
        self.may_have_heading && !below.is_empty() && is_heading
    }
}

/// Whether a phrase stands alone above a gap, and the lines below have none.
fn has_title(sample: &RowSample) -> bool {
    let has_phrase = |row: &Row| row.cells.iter().any(|cell| cell.contains(' '));
    matches!(&sample.rows[..], [first, below @ ..] if first.filled == 1
        && !first.is_marked()
        && has_phrase(first)
        && below.first().is_some_and(|row| row.follows_gap)
        && below.iter().any(|row| row.filled != sample.width)
        && !below.iter().any(has_phrase))
}

/// Whether a line is a header above clusters, as `cluster members` is.
fn names_clusters_and_members(row: &Row) -> bool {
    matches!(&row.cells[..row.filled], [a, b] if Role::of(a).names_labels() && Role::of(b) == Role::Id)
}
