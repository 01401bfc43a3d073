//! Which layouts account for lines of separated values.
//!
//! Each layout has a rule that gives the evidence for it, or nothing. No layout is a fallback.

use partscore_core::Result;

use super::evidence::{Evidence, NARROW_TABLE};
use super::likeness::{are_unlike, holds_syntax, lists_ids, number_the_lines, odd_member};
use super::sample::{Row, RowSample};
use super::{orthogroups, questions};
use crate::cell::{all_distinct, has_digit, is_missing, is_number};
use crate::layout::Layout;
use crate::names::{Role, names_a_cluster};
use crate::separator::Separator;

pub type Grounds = &'static str;
type LayoutRule = fn(&Evidence) -> Option<Grounds>;

const ONE_VALUE_A_LINE: Grounds = "each line has one value";
pub const LINES_REPEAT: Grounds = "whole lines repeat";
pub const LENGTHS_DIFFER: Grounds = "its lines differ in length";

const ITEM_RULES: [(Layout, LayoutRule); 2] = [(Layout::Labels, fits_labels), (Layout::Table, fits_table)];
/// The most particular comes first.
const CLUSTER_RULES: [(Layout, LayoutRule); 3] =
    [(Layout::Gmt, fits_gmt), (Layout::Named, fits_named), (Layout::Clusters, fits_clusters)];

/// The layouts that fit, with the evidence for each. There is at least one.
pub fn fitting_layouts(evidence: &Evidence) -> Result<Vec<(Layout, Grounds)>> {
    if evidence.separator.is_none() {
        return Ok(vec![(Layout::Labels, ONE_VALUE_A_LINE)]);
    }
    if evidence.top.has_pairs {
        return Ok(vec![(Layout::Table, "pairs are rows")]);
    }
    if evidence.separator == Some(Separator::Tab) && orthogroups::fits(evidence.sample) {
        return Ok(vec![(Layout::Orthogroups, "each row starts with an orthogroup")]);
    }
    let apply = |&(layout, rule): &(Layout, LayoutRule)| Some((layout, rule(evidence)?));
    let mut fitting: Vec<_> = ITEM_RULES.iter().filter_map(apply).collect();
    let disjoint = CLUSTER_RULES.iter().filter(|(layout, _)| all_distinct(evidence.members(*layout)));
    fitting.extend(disjoint.filter_map(apply));
    if matches!(fitting[..], [(Layout::Clusters, _)]) && evidence.opens_with_heading() {
        return Err(questions::about_heading(evidence));
    }
    if matches!(fitting[..], [(Layout::Named, _)]) && evidence.may_start_with_members() {
        return Err(questions::about_first_values());
    }
    if fitting.is_empty() {
        // Whoever takes the ids says which item overlaps.
        fitting.push(CLUSTER_RULES.iter().find_map(apply).ok_or_else(|| questions::nothing_fits(evidence))?);
    }
    Ok(fitting)
}

/// The layout in which the lines would be clusters, however they overlap. Two full columns are a table.
pub fn overlapping_layout(evidence: &Evidence) -> Option<(Layout, Grounds)> {
    let may_be = evidence.separator.is_some()
        && (evidence.sample.width > 2 || !evidence.is_even() || evidence.has_heading);
    CLUSTER_RULES.iter().filter(|_| may_be).find_map(|&(layout, rule)| Some((layout, rule(evidence)?)))
}

fn fits_labels(evidence: &Evidence) -> Option<Grounds> {
    let RowSample { rows, width, .. } = evidence.sample;
    if evidence.is_one_long_line() {
        let cells = || rows[0].cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty());
        let is_a_list = !all_distinct(cells()) || cells().all(is_number);
        return (is_a_list && !cells().any(holds_syntax)).then_some("its one line lists values");
    }
    if rows.iter().all(|row| row.filled == 1) && (evidence.sample.is_whole || evidence.repeated_lines() > 0) {
        return Some(ONE_VALUE_A_LINE);
    }
    if evidence.has_table_header() || !(*width == 1 || evidence.may_be_phrases()) {
        return None;
    }
    let opens_alike = || {
        let firsts = || evidence.items.iter().map(|row| &row.cells[0]);
        evidence.is_even() && evidence.items.len() > 1 && firsts().min() == firsts().max()
    };
    (evidence.repeated_lines() > 0 || opens_alike()).then_some(LINES_REPEAT)
}

/// Whether each name is followed by cells that plainly list ids, all different.
fn lists_members_in_cells(evidence: &Evidence) -> bool {
    let has_list = evidence
        .lines
        .iter()
        .any(|row| row.cells[1..].iter().any(|cell| lists_ids(cell) && !is_number(cell)));
    has_list
        && fits_named(evidence).is_some()
        && (evidence.has_heading || all_distinct(evidence.members(Layout::Named)))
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
    if lists_members_in_cells(evidence) {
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
    let why = if evidence.is_even() { "no value repeats" } else { LENGTHS_DIFFER };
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
