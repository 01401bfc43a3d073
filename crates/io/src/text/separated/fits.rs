//! Which layouts account for lines of separated values.
//!
//! Each layout has a rule that gives the evidence for it, or nothing. No layout is a fallback.

use std::collections::HashSet;

use partscore_core::{Error, Options, Result, plain_integer};

use super::likeness::{
    are_unlike, columns_differ, holds_syntax, lists_ids, number_the_lines, odd_member, open_brackets,
};
use super::members::{Naming, Style, in_cell, is_remark};
use super::orthogroups;
use super::sample::{Row, RowSample};
use super::top::Top;
use crate::ask::{answer, undecided};
use crate::cell::{all_distinct, has_digit, is_missing, is_number, is_word};
use crate::faults::unknown_format;
use crate::layout::Layout;
use crate::names::{Role, names_a_cluster, speaks_of_clusters};
use crate::separator::Separator;

/// The most columns that a table is likely to have when none of its values repeats.
const NARROW_TABLE: usize = 3;

type Grounds = &'static str;
type LayoutRule = fn(&Evidence) -> Option<Grounds>;

const ITEM_RULES: [(Layout, LayoutRule); 2] = [(Layout::Labels, fits_labels), (Layout::Table, fits_table)];
/// The most particular comes first.
const CLUSTER_RULES: [(Layout, LayoutRule); 3] =
    [(Layout::Gmt, fits_gmt), (Layout::Named, fits_named), (Layout::Clusters, fits_clusters)];

pub struct Evidence<'a> {
    pub sample: &'a RowSample<'a>,
    pub top: &'a Top,
    pub separator: Option<Separator>,
    /// The rows that would be a table's items.
    items: Vec<&'a Row<'a>>,
    /// The rows that would be clusters.
    lines: Vec<&'a Row<'a>>,
    has_heading: bool,
    /// Whether that is still open.
    may_have_heading: bool,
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

    /// The layouts that fit, with the evidence for each. There is at least one.
    pub fn fitting_layouts(&self) -> Result<Vec<(Layout, Grounds)>> {
        if self.separator.is_none() {
            return Ok(vec![(Layout::Labels, "each line has one value")]);
        }
        if self.top.has_pairs {
            return Ok(vec![(Layout::Table, "pairs are rows")]);
        }
        if self.separator == Some(Separator::Tab) && orthogroups::fits(self.sample) {
            return Ok(vec![(Layout::Orthogroups, "each row starts with an orthogroup")]);
        }
        let apply = |&(layout, rule): &(Layout, LayoutRule)| Some((layout, rule(self)?));
        let mut fitting: Vec<_> = ITEM_RULES.iter().filter_map(apply).collect();
        let disjoint = CLUSTER_RULES.iter().filter(|(layout, _)| all_distinct(self.members(*layout)));
        fitting.extend(disjoint.filter_map(apply));
        if matches!(fitting[..], [(Layout::Clusters, _)]) && self.opens_with_heading() {
            return Err(self.heading_question());
        }
        if matches!(fitting[..], [(Layout::Named, _)]) && self.may_start_with_members() {
            return Err(first_value_question());
        }
        if fitting.is_empty() {
            // Whoever takes the ids says which item overlaps.
            fitting.push(CLUSTER_RULES.iter().find_map(apply).ok_or_else(|| self.nothing_fits())?);
        }
        Ok(fitting)
    }

    /// The layout in which the lines would be clusters, however they overlap. Two full columns are a table.
    pub fn overlapping_layout(&self) -> Option<(Layout, Grounds)> {
        let may_be =
            self.separator.is_some() && (self.sample.width > 2 || !self.is_even() || self.has_heading);
        CLUSTER_RULES.iter().filter(|_| may_be).find_map(|&(layout, rule)| Some((layout, rule(self)?)))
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

    fn members(&self, layout: Layout) -> impl Iterator<Item = &'a str> {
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
    fn place(&self, place: usize) -> Vec<&'a str> {
        self.lines.iter().map(|row| row.cells.get(place).map_or("", |cell| cell)).collect()
    }

    fn fitting_rows(&self) -> usize {
        self.items.iter().filter(|row| row.fits(self.sample.width)).count()
    }

    fn is_even(&self) -> bool {
        self.fitting_rows() == self.items.len()
    }

    fn is_mostly_even(&self) -> bool {
        self.sample.width > 1 && self.fitting_rows() * 5 >= self.items.len() * 3
    }

    /// Whether the rows line up, and their columns from `start` on hold different kinds of value.
    fn has_unlike_columns(&self, start: usize) -> bool {
        let columns = (start..self.sample.width).map(|at| self.sample.column(self.top.body, at).collect());
        self.is_mostly_even()
            && columns_differ(&columns.collect::<Vec<_>>(), self.is_even() && self.items.len() > 1)
    }

    fn has_table_header(&self) -> bool {
        let is_one_name =
            self.separator == Some(Separator::Space) && Role::of(&self.top.names.concat()).names_labels();
        let is_named = match self.top.conventional_names() {
            0 => self.items.is_empty() && self.top.body > self.top.row,
            1 => self.is_mostly_even() && !(self.repeated_lines() > 0 && self.may_be_phrases()),
            _ => !is_one_name || self.repeated_lines() == 0,
        };
        self.sample.width > 1 && is_named
    }

    fn repeated_lines(&self) -> usize {
        self.items.len() - self.items.iter().map(|row| &row.cells).collect::<HashSet<_>>().len()
    }

    pub fn many_lines_repeat(&self) -> bool {
        self.repeated_lines() * 5 >= self.items.len()
    }

    /// Whether what separates the cells could be part of labels such as `T cell` or `Smith, Jo`.
    fn may_be_phrases(&self) -> bool {
        let is_prose = |row: &&Row| match self.separator {
            Some(Separator::Space) => !row.text().contains(['\t', '"']),
            Some(Separator::Comma) => row.text().split(',').skip(1).all(|after| after.starts_with(' ')),
            _ => false,
        };
        let has_words = self.items.iter().any(|row| row.cells.iter().any(|cell| is_word(cell)));
        has_words && (!self.is_mostly_even() || self.items.iter().all(is_prose))
    }

    fn varying_columns(&self) -> usize {
        let column = |at| self.sample.column(self.top.body, at);
        (0..self.sample.width).filter(|&at| column(at).min() != column(at).max()).count()
    }

    /// Whether the separator falls inside brackets in most rows.
    fn cuts_brackets(&self) -> bool {
        let is_cut = |row: &&&Row| {
            row.cells.iter().any(|cell| open_brackets(cell) != 0) && open_brackets(row.text()) == 0
        };
        self.items.iter().filter(is_cut).count() * 2 > self.items.len()
    }

    /// Whether each name is followed by cells that plainly list ids, all different.
    fn lists_members_in_cells(&self) -> bool {
        let has_list = self
            .lines
            .iter()
            .any(|row| row.cells[1..].iter().any(|cell| lists_ids(cell) && !is_number(cell)));
        has_list
            && fits_named(self).is_some()
            && (self.has_heading || all_distinct(self.members(Layout::Named)))
    }

    /// Whether remarks name the clusters, as OSLOM's do.
    fn has_a_remark_a_line(&self) -> bool {
        self.sample.rows.iter().filter(|row| is_remark(row.start.rest())).count() + 1
            >= self.lines.len().max(2)
    }

    fn is_one_long_line(&self) -> bool {
        self.sample.rows.len() == 1 && self.sample.width > 2 && !self.has_table_header()
    }

    /// Whether the first of the clusters may be a title, or the names that a frame gives its columns.
    fn opens_with_heading(&self) -> bool {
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

    fn heading_question(&self) -> Error {
        let message = "The first line may be a title or a header. If each column below it is a cluster, write each cluster on a line instead.";
        let choices = vec![
            answer(
                &[("layout", "clusters"), ("header", "yes")],
                "It is a heading, and each line below is a cluster",
            ),
            answer(&[("layout", "clusters"), ("header", "no")], "It is a cluster like the rest"),
        ];
        undecided(message).at_line(self.lines[0].start.line).asking(
            "header",
            "What is the first line?",
            choices,
        )
    }

    fn nothing_fits(&self) -> Error {
        let members: Vec<&str> = self.members(Layout::Clusters).collect();
        let odd = odd_member(&members);
        let row = self.lines.iter().find(|row| row.cells.iter().any(|cell| Some(&**cell) == odd));
        let line = row.unwrap_or(&&self.sample.rows[0]).start.line;
        let mut choices: Vec<_> = [Layout::Clusters, Layout::Named, Layout::Table].map(Layout::choice).into();
        if line == self.sample.rows[0].start.line && self.may_have_heading {
            choices.insert(0, answer(&[("header", "yes")], "The first line is a title or a header"));
        }
        unknown_format(odd, choices).at_line(line)
    }
}

fn first_value_question() -> Error {
    let as_members = [("layout", Layout::Clusters.name()), ("overlap", Options::KEEP)];
    let choices = vec![
        Layout::Named.choice(),
        answer(&as_members, "Each line lists a cluster's members, and the clusters overlap"),
    ];
    undecided("The first number of each line could be the cluster's name or its first member.").asking(
        "layout",
        "Which is it?",
        choices,
    )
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

fn fits_labels(evidence: &Evidence) -> Option<Grounds> {
    let RowSample { rows, width, .. } = evidence.sample;
    if evidence.is_one_long_line() {
        let cells = || rows[0].cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty());
        let is_a_list = !all_distinct(cells()) || cells().all(is_number);
        return (is_a_list && !cells().any(holds_syntax)).then_some("its one line lists values");
    }
    if rows.iter().all(|row| row.filled == 1) && (evidence.sample.is_whole || evidence.repeated_lines() > 0) {
        return Some("each line has one value");
    }
    if evidence.has_table_header() || !(*width == 1 || evidence.may_be_phrases()) {
        return None;
    }
    let opens_alike = || {
        let firsts = || evidence.items.iter().map(|row| &row.cells[0]);
        evidence.is_even() && evidence.items.len() > 1 && firsts().min() == firsts().max()
    };
    (evidence.repeated_lines() > 0 || opens_alike()).then_some("whole lines repeat")
}

fn fits_table(evidence: &Evidence) -> Option<Grounds> {
    let values = || {
        evidence.lines.iter().flat_map(|row| &row.cells).map(|cell| &**cell).filter(|cell| !cell.is_empty())
    };
    let (width, has_repeats) = (evidence.sample.width, !all_distinct(values()));
    let are_phrases = || {
        evidence.many_lines_repeat()
            && evidence.may_be_phrases()
            && (!evidence.is_even() || evidence.varying_columns() <= 1)
    };
    // With two columns, a line that ends in the separator may be an item with no label.
    let is_full = |row: &&Row| if width == 2 { row.fits(width) } else { row.filled == width };
    let is_narrow_and_full = || width <= NARROW_TABLE && evidence.lines.iter().all(is_full);
    if evidence.lists_members_in_cells() {
        return None;
    }
    if evidence.has_table_header() {
        return Some("it has a header");
    }
    if width == 1 || evidence.is_one_long_line() || evidence.cuts_brackets() || are_phrases() {
        return None;
    }
    let lines_up = match has_repeats {
        true => {
            evidence.is_mostly_even()
                || (evidence.top.header.is_present() && evidence.top.body > evidence.top.row)
        }
        false => evidence.has_unlike_columns(0) || is_narrow_and_full(),
    };
    lines_up.then_some("its rows have the same number of columns")
}

fn fits_clusters(evidence: &Evidence) -> Option<Grounds> {
    let members: Vec<&str> = evidence.members(Layout::Clusters).collect();
    let is_table = evidence.has_table_header() || evidence.has_unlike_columns(0);
    let are_named = fits_named(evidence).is_some() && evidence.place(0).into_iter().all(names_a_cluster);
    let is_lone_column = evidence.sample.is_whole && evidence.lines.iter().all(|row| row.filled == 1);
    let is_other = is_table || are_named || is_lone_column || has_descriptions(evidence);
    let why = if evidence.is_even() { "no value repeats" } else { "its lines differ in length" };
    (!is_other && odd_member(&members).is_none()).then_some(why)
}

/// Whether each line starts with a name of its own, and the rest could be members.
fn has_names_and_members(evidence: &Evidence, layout: Layout, members: &[&str]) -> bool {
    let lists_members = evidence.style(layout).inner_separator.is_some();
    let is_table = match lists_members {
        true => evidence.top.names.first().is_some_and(|name| Role::of(name) == Role::Id),
        false => {
            let start = if layout == Layout::Gmt { 2 } else { 1 };
            (evidence.has_table_header() && !evidence.has_heading) || evidence.has_unlike_columns(start)
        }
    };
    let has_several = members.len() > evidence.lines.len();
    let names = evidence.place(0);
    let are_names =
        !names.iter().any(|name| holds_syntax(name.trim_end_matches([':', '.', ')'])) && !name.contains('('));
    !is_table && has_several && are_names && all_distinct(names.into_iter()) && odd_member(members).is_none()
}

fn fits_named(evidence: &Evidence) -> Option<Grounds> {
    let (names, members): (_, Vec<&str>) = (evidence.place(0), evidence.members(Layout::Named).collect());
    let is_set_off = evidence.has_heading || evidence.style(Layout::Named).inner_separator.is_some();
    let are_cluster_names = names.iter().all(|name| names_a_cluster(name))
        && !members.first().is_some_and(|member| names_a_cluster(member));
    // A cluster may be named after its first member.
    let are_representatives = members.len() > names.len() && evidence.place(1) == names && {
        !are_unlike(&names, &Vec::from_iter(evidence.members(Layout::Gmt)))
    };
    let stands_apart = are_representatives
        || is_set_off
        || are_cluster_names
        || are_unlike(&names, &members)
        || (number_the_lines(&names, &members) && !evidence.has_a_remark_a_line());
    (stands_apart && !has_descriptions(evidence) && has_names_and_members(evidence, Layout::Named, &members))
        .then_some("the first value of each line is unlike the rest")
}

/// Whether the second cells are what GMT files have there: prose, links, or a placeholder.
fn has_descriptions(evidence: &Evidence) -> bool {
    let is_prose = |cell: &str| cell.contains("://") || (cell.contains(' ') && !lists_ids(cell));
    let (seconds, is_placeholder) = (evidence.place(1), |cell: &&str| is_missing(cell) || *cell == "na");
    evidence.separator == Some(Separator::Tab)
        && evidence.lines.iter().any(|row| row.filled > 2)
        && (seconds.iter().any(|cell| is_prose(cell)) || seconds.iter().all(is_placeholder))
        && !evidence.members(Layout::Gmt).any(is_prose)
}

fn fits_gmt(evidence: &Evidence) -> Option<Grounds> {
    if evidence.separator != Some(Separator::Tab) {
        return None;
    }
    let (names, seconds) = (evidence.place(0), evidence.place(1));
    let members: Vec<&str> = evidence.members(Layout::Gmt).collect();
    let is_filler = seconds == names
        || (seconds.len() > 1 && seconds.iter().all(|cell| *cell == seconds[0] && !has_digit(cell)));
    let are_sizes = evidence.lines.len() > 2
        && evidence
            .lines
            .iter()
            .zip(&seconds)
            .all(|(row, size)| size.parse() == Ok(row.filled.saturating_sub(2)));
    let stand_apart = are_unlike(&names, &members) && are_unlike(&seconds, &members);
    ((has_descriptions(evidence) || is_filler || are_sizes || stand_apart)
        && has_names_and_members(evidence, Layout::Gmt, &members))
    .then_some("each line starts with a name and a description")
}
