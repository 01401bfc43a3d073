//! The statement of how a file was read.

use partscore_core::words::{clipped, counted, grouped};
use partscore_core::{Result, Setting, Side};
use serde::Serialize;
use ts_rs::TS;

use crate::choose::columns::name_list;
use crate::layout::Layout;
use crate::lines::numbered_lines;
use crate::pairs::Paired;
use crate::separator::Separator;
use crate::sheet::{Header, PREVIEW_ROWS, Sheet};

const PREVIEW_CHARS: usize = 120;

/// How one file was read for one side of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Reading {
    pub name: String,
    pub side: Side,
    /// The main facts in one line.
    pub summary: String,
    pub layout: Layout,
    /// The evidence for the layout, as a clause.
    pub layout_reason: &'static str,
    pub separator: Option<Separator>,
    /// `None` for layouts that never have a header.
    pub header: Option<bool>,
    pub header_reason: Option<&'static str>,
    /// Every column. One with no name goes by its number.
    pub columns: Vec<String>,
    /// The first of `id_columns`.
    pub id_column: Option<String>,
    /// Those that form the id. There are none if the items go by row order.
    pub id_columns: Vec<String>,
    pub label_columns: Vec<String>,
    pub weight_column: Option<String>,
    /// The column that groups the items.
    pub by_column: Option<String>,
    /// In a file of pairs, whose ends are the id columns.
    pub score_column: Option<String>,
    pub items: u64,
    /// Sentences about what was passed over or chosen.
    pub notes: Vec<String>,
    /// Sentences about what may be a mistake.
    pub warnings: Vec<String>,
    /// The options, other than its label columns, with which the file alone would be read like this.
    #[serde(skip)]
    pub settings: Vec<Setting>,
    /// The first few items, with a printable cell for each column.
    #[serde(skip)]
    pub first_rows: Vec<Vec<String>>,
}

/// The columns that one side takes from a sheet.
#[derive(Clone, Default)]
pub(crate) struct Picked {
    /// Several form one id together.
    pub ids: Vec<usize>,
    pub labels: Vec<usize>,
    pub weight: Option<usize>,
    pub by: Option<usize>,
}

impl Reading {
    pub(crate) fn new(name: &str, side: Side, sheet: &Sheet, picked: &Picked, items: u64) -> Self {
        match &sheet.pairs {
            Some(paired) => Self::of_pairs(name, side, sheet, paired),
            None => Self::of_table(name, side, sheet, picked, items),
        }
    }

    /// The columns are the file's own, and `records` were found in them.
    fn of_pairs(name: &str, side: Side, records: &Sheet, paired: &Paired) -> Self {
        let Paired { table, ends, score, matches, options, .. } = paired;
        let picked = Picked { ids: ends.to_vec(), ..Picked::default() };
        let reading = Self::of_table(name, side, table, &picked, records.rows as u64);
        let mut parts = vec![records.layout.description().to_owned()];
        parts.extend(reading.header.map(header_words));
        parts.push(format!("ids from {}", source(table, ends)));
        parts.extend(score.map(|at| format!("scores from {}", source(table, &[at]))));
        parts.push(counted(table.rows as u64, "pair"));
        parts.extend(
            options.threshold.map(|least| format!("{} of them at {least} or more", grouped(*matches as u64))),
        );
        parts.push(counted(reading.items, "item"));
        Self {
            summary: parts.join(", "),
            layout: records.layout,
            layout_reason: records.why,
            label_columns: records.names[1..].to_vec(),
            score_column: score.map(|at| table.names[at].clone()),
            notes: records.notes.clone(),
            ..reading
        }
    }

    fn of_table(name: &str, side: Side, sheet: &Sheet, picked: &Picked, items: u64) -> Self {
        let (header, header_reason) = match sheet.header {
            Header::Inapplicable => (None, None),
            Header::Present(why) | Header::ProbablyPresent(why) => (Some(true), Some(why)),
            Header::Absent(why) => (Some(false), Some(why)),
            Header::ProbablyAbsent | Header::Unknown => (Some(false), Some(Header::LIKE_THE_OTHERS)),
        };
        let column = |at: usize| sheet.names[at].clone();
        Self {
            name: name.to_owned(),
            side,
            summary: summary(sheet, picked, header, items),
            layout: sheet.layout,
            layout_reason: sheet.why,
            separator: sheet.separator,
            header,
            header_reason,
            columns: sheet.names.clone(),
            id_column: picked.ids.first().copied().map(column),
            id_columns: picked.ids.iter().copied().map(column).collect(),
            label_columns: picked.labels.iter().copied().map(column).collect(),
            weight_column: picked.weight.map(column),
            by_column: picked.by.map(column),
            score_column: None,
            items,
            notes: sheet.notes.clone(),
            warnings: Vec::new(),
            settings: Vec::new(),
            first_rows: shown_rows(sheet),
        }
    }

    /// The first rows as they were read, at no further cost.
    pub fn preview(&self) -> Preview {
        Preview { columns: self.columns.clone(), rows: self.first_rows.clone() }
    }
}

fn header_words(has_header: bool) -> String {
    if has_header { "header" } else { "no header" }.to_owned()
}

fn source(sheet: &Sheet, columns: &[usize]) -> String {
    let is_numbered = |at: usize| sheet.names[at].parse() == Ok(at + 1);
    match *columns {
        [at] if is_numbered(at) => format!("column {}", at + 1),
        [a, b] if is_numbered(a) && is_numbered(b) => format!("columns {} and {}", a + 1, b + 1),
        _ => name_list(sheet, columns),
    }
}

fn summary(sheet: &Sheet, picked: &Picked, header: Option<bool>, items: u64) -> String {
    let layout = sheet.layout.description();
    let mut parts = vec![match sheet.separator.filter(|_| sheet.layout == Layout::Table) {
        Some(separator) => format!("{}-separated {layout}", separator.name().replace('_', "-")),
        None => layout.to_owned(),
    }];
    parts.extend(header.map(header_words));
    let source = |columns: &[usize]| source(sheet, columns);
    let has_own_names = (sheet.layout == Layout::Table || sheet.layout.is_graph())
        || (sheet.width() > 1 && !sheet.gives_items_and_clusters());
    if picked.ids.is_empty() {
        parts.push("in row order".to_owned());
    } else if has_own_names {
        parts.push(format!("ids from {}", source(&picked.ids)));
    }
    if has_own_names {
        parts.push(format!("labels from {}", source(&picked.labels)));
    }
    parts.extend(picked.weight.map(|at| format!("weights from {}", source(&[at]))));
    parts.extend(picked.by.map(|at| format!("groups from {}", source(&[at]))));
    parts.push(counted(items, "item"));
    parts.join(", ")
}

fn shown_rows(sheet: &Sheet) -> Vec<Vec<String>> {
    sheet.first_rows.iter().map(|row| row.iter().map(|cell| clipped(cell, PREVIEW_CHARS)).collect()).collect()
}

/// The top of a file, for a user who must answer a question about it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Preview {
    /// Empty if the file could not be split into columns. Each row is then one whole line.
    pub columns: Vec<String>,
    /// Printable cells. Empty if the file is not text.
    pub rows: Vec<Vec<String>>,
}

impl Preview {
    pub(crate) fn of_sheet(sheet: &Sheet) -> Self {
        Self { columns: sheet.names.clone(), rows: shown_rows(sheet) }
    }

    /// The one sheet that the `top` of a text was read as, or else its lines.
    pub(crate) fn of_text(top: &str, sheets: Result<Vec<Sheet>>) -> Self {
        if let Ok([sheet]) = sheets.as_deref() {
            return Self::of_sheet(sheet);
        }
        let lines = numbered_lines(top).take(PREVIEW_ROWS);
        Self {
            columns: Vec::new(),
            rows: lines.map(|(_, line)| vec![clipped(line, PREVIEW_CHARS)]).collect(),
        }
    }
}
