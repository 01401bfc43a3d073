//! The layouts that are lines of separated values: tables, labels and clusters.

mod evidence;
mod fits;
mod header;
mod likeness;
mod marks;
mod members;
mod orthogroups;
mod packed;
mod preamble;
mod questions;
mod rows;
mod sample;
mod signs;
mod split;
mod top;

use partscore_core::{Error, Result};

use self::evidence::Evidence;
use self::fits::{Grounds, LENGTHS_DIFFER, LINES_REPEAT};
use self::members::{Naming, Style};
use self::preamble::Preamble;
use self::sample::RowSample;
pub use self::split::Splitter;
use self::top::Top;
use super::covers;
use crate::cell::all_distinct;
use crate::layout::Layout;
use crate::options::Format;
use crate::separator::Separator;
use crate::sheet::Sheet;

/// One sheet for each layout that fits.
pub fn read(text: &str, format: &Format) -> Result<Vec<Sheet>> {
    let preamble = Preamble::of(text);
    if !preamble.is_pajek() {
        return Body {
            text,
            preamble: &preamble,
            format,
            may_be_packed: format.layout != Some(Layout::Labels),
        }
        .read();
    }
    preamble::refuse_network(text)?;
    let format = Format { header: Some(false), ..format.clone() };
    let sheets = Body { text, preamble: &preamble, format: &format, may_be_packed: false }.read()?;
    sheets.into_iter().take(1).map(|sheet| preamble.check_vertices(sheet)).collect()
}

/// The text below its preamble.
struct Body<'a> {
    text: &'a str,
    preamble: &'a Preamble,
    format: &'a Format,
    /// Whether a lone column may hold whole rows.
    may_be_packed: bool,
}

impl Body<'_> {
    fn read(&self) -> Result<Vec<Sheet>> {
        let rest = self.preamble.splitter(self.text, None).rest();
        let lines = marks::telling_lines(rest);
        if let Some(sheets) = self.read_named_by_colons(&lines)? {
            return Ok(sheets);
        }
        let separator = self.separator(rest, &lines)?;
        let sample = self.sample(separator)?;
        if sample.rows.is_empty() {
            return Err(Error::invalid("The file is empty, or holds only comments."));
        }
        if self.may_be_packed
            && let Some(text) = &packed::unpacked(&sample)?
        {
            let format = &Format { separator: None, ..self.format.clone() };
            return Body { text, preamble: &Preamble::of(text), format, may_be_packed: false }.read();
        }
        let top = Top::find(self.text, &sample, separator, self.format);
        let evidence = Evidence::new(&sample, &top, separator, self.format.header);
        if !self.format.keeps_overlap || self.format.layout.is_some() {
            return self.read_partitions(&evidence);
        }
        self.with_covers(self.read_partitions(&evidence), &evidence)
    }

    fn read_fitting(&self, (layout, why): (Layout, Grounds), evidence: &Evidence) -> Result<Sheet> {
        self.checked(Sheet { why, ..self.read_as(layout, evidence)? })
    }

    /// The `plain` readings, with those in which clusters overlap. Disjoint clusters leave no doubt.
    fn with_covers(&self, plain: Result<Vec<Sheet>>, evidence: &Evidence) -> Result<Vec<Sheet>> {
        let are_disjoint = |sheet: &Sheet| sheet.lists_members && sheet.columns[0].is_distinct();
        let is_settled = |sheet: &Sheet| are_disjoint(sheet) || sheet.layout == Layout::Orthogroups;
        if plain.iter().flatten().any(is_settled) {
            return plain;
        }
        let by_cluster =
            fits::overlapping_layout(evidence).and_then(|fit| self.read_fitting(fit, evidence).ok());
        let could_be_by_item =
            evidence.are_ragged() && by_cluster.as_ref().is_none_or(|sheet| sheet.layout != Layout::Gmt);
        let by_item = could_be_by_item.then(|| {
            self.read_fitting((Layout::Memberships, "each line starts with another item"), evidence).ok()
        });
        let mut sheets = match (by_cluster, by_item.flatten()) {
            (Some(by_cluster), Some(by_item)) => {
                let has_keys = by_cluster.layout == Layout::Named || evidence.has_ascending_keys();
                covers::either_way(by_cluster, by_item, has_keys)
            }
            (Some(only), None) | (None, Some(only)) => vec![only],
            (None, None) => return plain,
        };
        if sheets.iter().any(|sheet| sheet.layout == Layout::Named) && evidence.may_start_with_members() {
            sheets.extend(self.read_fitting((Layout::Clusters, LENGTHS_DIFFER), evidence).ok());
        }
        // Lines that outnumber their values may be items, in order, each with its labels.
        let values = |sheet: &Sheet, at: usize| sheet.columns[at].texts().len();
        let may_be_labels = matches!(&sheets[..], [only] if only.layout == Layout::Clusters && values(only, 1) > values(only, 0));
        let mut others = Vec::from_iter(plain.into_iter().flatten().filter(|sheet| !sheet.lists_members));
        if may_be_labels && others.iter().all(|sheet| sheet.layout != Layout::Labels) {
            others.extend(self.read_fitting((Layout::Labels, LINES_REPEAT), evidence).ok());
        }
        sheets.append(&mut others);
        Ok(sheets)
    }

    fn read_partitions(&self, evidence: &Evidence) -> Result<Vec<Sheet>> {
        let fitting = match self.format.layout {
            Some(layout) => vec![(layout, "")],
            None => fits::fitting_layouts(evidence)?,
        };
        let read = |fit| self.read_fitting(fit, evidence);
        let mut readings: Vec<Result<Sheet>> = fitting.into_iter().map(read).collect();
        // Any lines could be labels, so a table's fault is no evidence for that unless many repeat.
        if matches!(&readings[..], [Ok(first), Err(_), ..] if first.layout == Layout::Labels)
            && !evidence.many_lines_repeat()
        {
            drop(readings.remove(0));
        }
        unrefuted(readings)
    }

    /// The sheet, unless it is a guess at clusters with something else among their members.
    fn checked(&self, sheet: Sheet) -> Result<Sheet> {
        if self.format.layout.is_none() && sheet.lists_members && sheet.layout != Layout::Orthogroups {
            members::check_are_ids(&sheet)?;
        }
        Ok(sheet)
    }

    fn chosen_separator(&self) -> Option<Separator> {
        self.format.separator.or(self.preamble.separator)
    }

    fn separator(&self, rest: &str, lines: &[&str]) -> Result<Option<Separator>> {
        match (self.format.layout, self.chosen_separator()) {
            (Some(Layout::Labels), _) if lines.len() > 1 => Ok(None),
            (_, Some(chosen)) => Ok(Some(chosen)),
            (Some(Layout::Gmt | Layout::Orthogroups), _) => Ok(Some(Separator::Tab)),
            _ => match marks::detect(lines)? {
                Some(Separator::Space) if marks::has_empty_cells_between_spaces(rest) => {
                    Ok(Some(Separator::SingleSpace))
                }
                None => marks::detect_late(rest, lines),
                found => Ok(found),
            },
        }
    }

    fn sample(&self, separator: Option<Separator>) -> Result<RowSample<'_>> {
        RowSample::take(self.preamble.splitter(self.text, separator))
    }

    fn read_members(&self, style: &Style) -> Result<Sheet> {
        members::read(self.preamble.splitter(self.text, style.separator), style)
    }

    /// `None` unless each line opens with a name and a colon.
    fn read_named_by_colons(&self, lines: &[&str]) -> Result<Option<Vec<Sheet>>> {
        let has_heading = self.format.header == Some(true);
        let lines = lines.get(has_heading.into()..).unwrap_or_default();
        let members: Option<Vec<&str>> =
            lines.iter().map(|line| Some(members::split_name(line)?.1.trim())).collect();
        let may_be = match self.format.layout {
            Some(layout) => matches!(layout, Layout::Clusters | Layout::Named | Layout::Memberships),
            None => all_distinct(lines.iter().copied()),
        };
        let Some(members) = members.filter(|members| may_be && !members.is_empty()) else { return Ok(None) };
        let separator =
            self.chosen_separator().map_or_else(|| marks::detect(&members), |mark| Ok(Some(mark)))?;
        let separator = separator.filter(|&mark| mark != Separator::Pipe);
        // As clusters of one item each, lines such as "ann: 3" could only overlap.
        let are_items =
            separator.is_none() && self.format.layout.is_none() && !all_distinct(members.into_iter());
        let style = Style {
            naming: if are_items { Naming::IdAndColon } else { Naming::Colon },
            has_heading,
            ..Style::plain(separator.or(Some(Separator::Space)))
        };
        let by_item =
            || self.read_members(&Style { layout: Layout::Memberships, naming: Naming::IdAndColon, ..style });
        if self.format.layout == Some(Layout::Memberships) {
            return Ok(Some(vec![by_item()?]));
        }
        let sheet = self.read_members(&style)?;
        let sheet = self.checked(Sheet { why: "each line opens with a name and a colon", ..sheet })?;
        covers::with_rival(sheet, self.format, by_item).map(Some)
    }

    fn read_as(&self, layout: Layout, evidence: &Evidence) -> Result<Sheet> {
        let Evidence { sample, top, separator, .. } = *evidence;
        let has_cells = sample.rows.iter().any(|row| row.filled > 1);
        match (layout, &sample.rows[..]) {
            (Layout::Labels, [row]) if has_cells => rows::read_one_line(row.start.clone()),
            (Layout::Labels, _) if has_cells => {
                let lines = self.sample(None)?;
                rows::read(&lines, &Top::find(self.text, &lines, None, self.format), layout, self.format)
            }
            // Lines that end in a separator are still one column.
            (Layout::Labels | Layout::Table, _) => {
                let layout = if separator.is_some() { layout } else { Layout::Labels };
                let sheet = rows::read(sample, top, layout, self.format)?;
                Ok(Sheet { separator: separator.filter(|_| sample.width > 1), ..sheet })
            }
            (Layout::Orthogroups, _) => self.read_members(&orthogroups::style(sample)),
            _ => {
                // Members often hold pipes.
                let separator = self.chosen_separator().or(separator.filter(|&mark| mark != Separator::Pipe));
                self.read_members(&Style { separator, ..evidence.style(layout) })
            }
        }
    }
}

/// Drops the readings that failed further down the text, unless all did.
fn unrefuted(mut readings: Vec<Result<Sheet>>) -> Result<Vec<Sheet>> {
    let stands = |reading: &Result<Sheet>| {
        reading.as_ref().is_ok_and(|sheet| sheet.rows > 0 && !sheet.repeats_a_member())
    };
    if readings.len() > 1 && readings.iter().any(stands) {
        readings.retain(stands);
    } else {
        readings.truncate(1);
    }
    readings.into_iter().collect()
}
