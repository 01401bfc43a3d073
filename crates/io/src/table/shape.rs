//! Tells a table from a list of labels and from a list of clusters.

use std::collections::HashSet;

use partscore_core::{Error, Result, TextEncoder};

use super::Separator;
use super::clusters::is_remark;
use super::header::Top;
use super::sample::{Row, Sample};
use crate::Layout;
use crate::cell::{all_distinct, is_number, is_word, same_pattern};
use crate::layout::ask_layout;
use crate::names::Role;
use crate::sheet::Header;

const ASK: &str = "How is the file laid out?";

/// The layout of a text in which some line has several cells, and the evidence.
pub fn decide(sample: &Sample, top: &Top, separator: Separator) -> Result<(Layout, &'static str)> {
    let width = sample.width;
    let rows: Vec<&Row> = sample.rows[top.body..].iter().filter(|row| !is_remark(row.start.rest())).collect();
    let fitting = rows.iter().filter(|row| row.fits(width)).count();
    let is_even = fitting == rows.len();
    let is_mostly_even = width > 1 && fitting * 5 >= rows.len() * 3;
    let roles = top.names.iter().filter(|name| Role::of(name).is_conventional()).count();

    let is_one_name =
        roles < 2 || (separator == Separator::Space && Role::of(&top.names.concat()).names_labels());

    if (separator == Separator::Space || !is_mostly_even) && is_one_name && lines_repeat(&rows) {
        let has_words = rows.iter().any(|row| row.cells.iter().any(|cell| is_word(cell)));
        let are_quoted = rows.iter().any(|row| row.cells.len() > 1 && row.start.rest().starts_with('"'));
        let varying =
            (0..width).filter(|&at| sample.column(top.body, at).min() != sample.column(top.body, at).max());
        if width == 1 || (has_words && !are_quoted && (!is_even || varying.count() <= 1)) {
            return Ok((Layout::Labels, "whole lines repeat"));
        } else if has_words && !are_quoted {
            let error = Error::invalid("The lines could be labels with spaces in them, or rows of a table.");
            return Err(ask_layout(error, ASK, &[Layout::Labels, Layout::Table]));
        }
    }
    if width > 1 && (roles >= 2 || (roles == 1 && is_mostly_even) || (rows.is_empty() && top.body > top.row))
    {
        return Ok((Layout::Table, "it has a header"));
    }
    let table = (Layout::Table, "its rows have the same number of columns");
    if is_mostly_even && columns_differ(sample, top.body, is_even) {
        return Ok(table);
    }
    let uneven = (Layout::Clusters, "its lines differ in length");
    let lines = sample.rows.iter().filter(|row| !is_remark(row.start.rest()));
    let members =
        lines.clone().flat_map(|row| &row.cells).map(|cell| &**cell).filter(|cell| !cell.is_empty());
    if !all_distinct(members) {
        return Ok(if is_mostly_even || (width > 1 && matches!(top.header, Header::Present(_))) {
            table
        } else {
            uneven
        });
    }
    if lines.clone().any(|row| row.filled != width) {
        return Ok(uneven);
    }
    match scan(sample)? {
        Further::Repeats => Ok(if width == 1 { (Layout::Labels, "whole lines repeat") } else { table }),
        Further::Uneven => Ok(uneven),
        Further::Same if width == 1 => Ok((Layout::Labels, "each line has one value")),
        Further::Same if width > 3 => Ok((Layout::Clusters, "no value repeats")),
        Further::Same => {
            let message = format!(
                "Every line has {width} values and none repeats, so the lines could be clusters of {width}, or items with their labels."
            );
            Err(ask_layout(Error::invalid(message), ASK, &[Layout::Table, Layout::Clusters]))
        }
    }
}

/// Whether at least a fifth of the rows are copies of others.
fn lines_repeat(rows: &[&Row]) -> bool {
    let lines: HashSet<String> = rows.iter().map(|row| row.cells.join("\0")).collect();
    lines.len() < rows.len() && lines.len() * 5 <= rows.len() * 4
}

/// Whether the columns hold different kinds of value, as ids and labels do and members do not.
fn columns_differ(sample: &Sample, start: usize, by_pattern: bool) -> bool {
    let columns = || {
        (0..sample.width).map(|at| sample.column(start, at)).filter(|column| column.clone().next().is_some())
    };
    let by_type =
        columns().any(|mut column| column.all(is_number)) && columns().any(|mut column| column.all(is_word));
    let patterns: Option<Vec<&str>> = columns()
        .map(|mut column| column.next().filter(|first| column.all(|cell| same_pattern(first, cell))))
        .collect();
    let differ = |patterns: Vec<&str>| patterns.windows(2).any(|pair| !same_pattern(pair[0], pair[1]));
    by_type || (by_pattern && sample.body(start).count() > 1 && patterns.is_some_and(differ))
}

enum Further {
    Repeats,
    Uneven,
    Same,
}

/// Reads on through a text whose first rows are even and share no value, until either changes.
fn scan(sample: &Sample) -> Result<Further> {
    let mut splitter = sample.rows[0].start.clone();
    let mut seen = TextEncoder::default();
    while !sample.is_whole && splitter.seek_row() {
        if is_remark(splitter.rest()) {
            splitter.skip_line();
            continue;
        }
        let (before, mut is_last) = (seen.names().len(), false);
        while !is_last {
            let (cell, known);
            (cell, is_last) = splitter.cell()?;
            known = seen.names().len();
            if !cell.is_empty() && (seen.code(cell.as_bytes())?.cast_unsigned() as usize) < known {
                return Ok(Further::Repeats);
            }
        }
        if ![0, sample.width].contains(&(seen.names().len() - before)) {
            return Ok(Further::Uneven);
        }
    }
    Ok(Further::Same)
}
