//! A contingency table that a user typed, or pasted from a spreadsheet or a console.

mod cells;

use std::collections::HashSet;

use partscore_core::words::{counted, quoted};
use partscore_core::{
    Choice, Error, MAX_TOTAL, Result, Side, bad_count, ends_in_sums, is_name_for_totals, written_count,
};
use serde::Serialize;

use self::cells::is_name;
use crate::ask::undecided;
use crate::cell::most_common;
use crate::options::either;
use crate::text::TextRow;

const ARE_COUNTS: &str = "Counts, like the others";

/// Rows are the partition's clusters. A row or column with no name goes by its number.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Crosstab {
    pub clusters: Vec<String>,
    pub classes: Vec<String>,
    pub counts: Vec<Vec<u64>>,
}

/// The answers to a typed table's questions.
#[derive(Clone, Debug, Default)]
pub struct CrosstabOptions {
    /// `yes` or `no`, for a first column of numbers that could be either names or counts.
    pub row_names: Option<String>,
    /// `drop` or `keep`, for a last row or column that could be totals.
    pub totals: Option<String>,
}

/// The parts of a table's text.
struct Outline {
    header: Option<TextRow>,
    body: Vec<TextRow>,
    /// Whether the way the header is written shows the first column to hold names.
    has_corner: bool,
}

fn all_named(lines: &[TextRow]) -> bool {
    lines.iter().all(|line| is_name(&line.cells[0]))
}

impl Outline {
    fn of(text: &str) -> Result<Self> {
        let mut body = cells::lines(text)?;
        // R prints the name of the columns' variable above them, and pandas that of the rows' below.
        let is_title = |&at: &usize| matches!(&body[at].cells[..], [only] if is_name(only));
        let title = (0..2).filter(|_| body.len() > 2).find(is_title).map(|at| body.remove(at));
        // Of equally common widths it is the greatest, since cells are more often lost than added.
        let (width, _) = most_common(body.iter().map(|line| line.cells.len()));
        let [top, below @ ..] = &mut body[..] else { return Err(Error::invalid("The table is empty.")) };
        let has_names = top.cells[1..].iter().any(|cell| is_name(cell));
        // Names above all the columns but the first, as R prints them, make a short first line.
        let is_indented =
            text.lines().find(|line| !line.trim().is_empty()).is_some_and(|line| line.starts_with(' '));
        if top.cells.len() + 1 == width && (has_names || is_indented || title.is_some()) {
            top.cells.insert(0, String::new());
        }
        let has_corner = top.cells[0].is_empty() || title.is_some();
        let has_header =
            !below.is_empty() && (has_corner || has_names || (is_name(&top.cells[0]) && !all_named(below)));
        if let Some(TextRow { line: number, cells }) = body.iter().find(|line| line.cells.len() != width) {
            let message = format!("It has {}, and others have {width}.", counted(cells.len() as u64, "cell"));
            return Err(Error::invalid(message).at_line(*number));
        }
        Ok(Self { header: has_header.then(|| body.remove(0)), has_corner: has_header && has_corner, body })
    }

    fn has_row_names(&self, told: Option<bool>) -> Result<bool> {
        match (told, &self.header) {
            (Some(told), _) => Ok(told),
            _ if self.has_corner || all_named(&self.body) => Ok(true),
            (None, Some(header)) => {
                let message = format!(
                    "The first line names the columns, and {} holds numbers.",
                    quoted(&header.cells[0])
                );
                let choices = vec![Choice::new("yes", "The clusters' names"), Choice::new("no", ARE_COUNTS)];
                Err(undecided(message).asking("row_names", "What is in the first column?", choices))
            }
            (None, None) => Ok(false),
        }
    }
}

fn count(cell: &str) -> Result<u64> {
    match written_count(cell) {
        Some(count) if count > MAX_TOTAL => Err(Error::past_limit("items in all", MAX_TOTAL)),
        Some(count) => Ok(count),
        None => Err(bad_count(&quoted(cell))),
    }
}

/// The names given, or else numbers.
fn names(given: Option<Vec<String>>, count: usize) -> Result<Vec<String>> {
    let names = given.unwrap_or_else(|| (1..=count).map(|number| number.to_string()).collect());
    let mut seen = HashSet::new();
    match names.iter().find(|name| !seen.insert(*name)) {
        Some(name) => Err(Error::invalid(format!("The name {} is used twice.", quoted(name)))),
        None => Ok(names),
    }
}

impl Crosstab {
    pub fn parse(text: &str, options: &CrosstabOptions) -> Result<Self> {
        let told = |option, value: &Option<String>, words| {
            value.as_ref().map_or(Ok(None), |value| either(option, value, words))
        };
        let drops_totals = told("totals", &options.totals, ["drop", "keep"])?;
        let outline = Outline::of(text)?;
        let has_names = outline.has_row_names(told("row_names", &options.row_names, ["yes", "no"])?)?;
        let Outline { header, body, has_corner } = outline;
        let skipped = usize::from(has_names || has_corner);
        let row = |TextRow { line, cells }: &TextRow| {
            cells[skipped..].iter().map(|cell| count(cell).map_err(|error| error.at_line(*line))).collect()
        };
        let table = Self {
            counts: body.iter().map(row).collect::<Result<_>>()?,
            clusters: names(
                has_names.then(|| body.iter().map(|line| line.cells[0].clone()).collect()),
                body.len(),
            )?,
            classes: names(
                header.map(|header| header.cells[skipped..].to_vec()),
                body[0].cells.len() - skipped,
            )?,
        };
        table.settling_totals(drops_totals)
    }

    /// Whether the last row, and whether the last column, could be totals.
    fn possible_totals(&self) -> [bool; 2] {
        let names = [&self.clusters, &self.classes];
        let are_sums = ends_in_sums(names.map(Vec::len), |row, column| self.counts[row][column]);
        // Two equal lines are no sum of anything.
        Side::BOTH.map(|side| {
            (are_sums[side] && names[side].len() > 2)
                || names[side].last().is_some_and(|name| is_name_for_totals(name))
        })
    }

    fn settling_totals(mut self, drops: Option<bool>) -> Result<Self> {
        let [in_row, in_column] = self.possible_totals();
        let what = match [in_row, in_column] {
            [true, true] => "row and column look",
            [true, false] => "row looks",
            [false, true] => "column looks",
            [false, false] => return Ok(self),
        };
        let choices = vec![Choice::new("drop", "Totals: leave them out"), Choice::new("keep", ARE_COUNTS)];
        let ask = || {
            undecided(format!("The last {what} like totals.")).asking("totals", "What do they hold?", choices)
        };
        if drops.ok_or_else(ask)? {
            self.clusters.truncate(self.clusters.len() - usize::from(in_row));
            self.classes.truncate(self.classes.len() - usize::from(in_column));
            self.counts.truncate(self.clusters.len());
            self.counts.iter_mut().for_each(|row| row.truncate(self.classes.len()));
        }
        Ok(self)
    }
}
