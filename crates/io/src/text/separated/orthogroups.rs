//! OrthoFinder's tables: an orthogroup a row, and a column of its genes for each species.

use super::members::{Naming, Style};
use super::sample::RowSample;
use crate::cell::{all_distinct, is_digits};
use crate::layout::Layout;
use crate::separator::Separator;

/// The columns that come before the species in a table of hierarchical orthogroups.
const HIERARCHICAL: [&str; 3] = ["HOG", "OG", "Gene Tree Parent Clade"];

fn is_orthogroup(name: &str) -> bool {
    let (before, number) = name.split_once("OG").unwrap_or_default();
    is_digits(number) && (before.is_empty() || before.ends_with(".H"))
}

pub fn fits(sample: &RowSample) -> bool {
    let [header, rows @ ..] = &sample.rows[..] else { return false };
    let names = || rows.iter().map(|row| &*row.cells[0]);
    let genes = rows.iter().flat_map(|row| row.cells.iter().skip(name_cells(sample)));
    ["", "Orthogroup", HIERARCHICAL[0]].contains(&&*header.cells[0])
        && !rows.is_empty()
        && names().all(is_orthogroup)
        && all_distinct(names())
        // Orthogroups may also be the items of an ordinary table.
        && all_distinct(genes.map(|cell| &**cell).filter(|cell| !cell.is_empty()))
}

fn name_cells(sample: &RowSample) -> usize {
    let header = sample.rows[0].cells.iter();
    header.zip(HIERARCHICAL).take_while(|(cell, name)| cell == name).count().max(1)
}

pub fn style(sample: &RowSample) -> Style {
    Style {
        layout: Layout::Orthogroups,
        separator: Some(Separator::Tab),
        naming: Naming::Cells(name_cells(sample)),
        inner_separator: Some(','),
        has_heading: true,
    }
}
