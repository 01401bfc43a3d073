//! A table of results in each output format. Users' text stays text in all of them.

use partscore_core::words::{grouped, printable, rounded_or_none};
use unicode_width::UnicodeWidthStr;

use super::OutputFormat;
use crate::cell::is_number;

#[derive(Clone)]
pub enum Cell {
    Text(String),
    Count(u128),
    Score(Option<f64>),
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    /// The cell as people read it, with text passed through `escape`.
    fn shown(&self, escape: fn(&str) -> String) -> String {
        match self {
            Self::Text(text) => escape(text),
            Self::Count(count) => grouped(*count),
            Self::Score(score) => rounded_or_none(*score),
        }
    }

    /// The cell as programs read it, at full precision.
    fn in_csv(&self) -> String {
        match self {
            Self::Text(text) => csv(text),
            Self::Count(count) => count.to_string(),
            Self::Score(score) => score.map(|score| format!("{score:?}")).unwrap_or_default(),
        }
    }
}

pub struct Grid {
    /// Empty for a text table with no header.
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Grid {
    pub fn new(header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self {
            header: header.iter().map(|name| name.as_ref().to_owned()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// Whether a column holds numbers, which are set flush right.
    fn is_numeric(&self, column: usize) -> bool {
        self.rows.first().is_some_and(|row| !matches!(row[column], Cell::Text(_)))
    }

    /// The header and the rows as `show` writes their cells.
    fn lines(&self, show: impl Fn(&Cell) -> String) -> Vec<Vec<String>> {
        let header: Vec<Cell> = self.header.iter().map(Cell::text).collect();
        let rows = [&header].into_iter().filter(|header| !header.is_empty()).chain(&self.rows);
        rows.map(|row| row.iter().map(&show).collect()).collect()
    }

    /// The lines with their cells padded to the width of each column.
    fn padded(&self, escape: fn(&str) -> String) -> Vec<Vec<String>> {
        let mut lines = self.lines(|cell| cell.shown(escape));
        for column in 0..lines.first().map_or(0, Vec::len) {
            let width = lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
            for cell in lines.iter_mut().map(|line| &mut line[column]) {
                let padding = " ".repeat(width - cell.width());
                cell.insert_str(if self.is_numeric(column) { 0 } else { cell.len() }, &padding);
            }
        }
        lines
    }

    /// The table, ending in a line end. JSON has its own shape, and gets plain text here.
    pub fn render(&self, format: OutputFormat) -> String {
        let columns = 0..self.header.len();
        let lines: Vec<String> = match format {
            OutputFormat::Text | OutputFormat::Json => {
                self.padded(printable).iter().map(|line| line.join("  ").trim_end().to_owned()).collect()
            }
            OutputFormat::Csv => self.lines(Cell::in_csv).iter().map(|line| line.join(",")).collect(),
            OutputFormat::Markdown => {
                let mut lines = self.padded(markdown);
                let rule = |column: usize| {
                    let dashes = "-".repeat(lines[0][column].width().max(2) - 1);
                    dashes + if self.is_numeric(column) { ":" } else { "-" }
                };
                lines.insert(1, columns.map(rule).collect());
                lines.iter().map(|line| format!("| {} |", line.join(" | "))).collect()
            }
            OutputFormat::Latex => {
                let sides: String =
                    columns.map(|column| if self.is_numeric(column) { 'r' } else { 'l' }).collect();
                let mut lines: Vec<String> =
                    self.padded(latex).iter().map(|line| line.join(" & ") + r" \\").collect();
                lines.insert(1, r"\hline".to_owned());
                lines.insert(0, format!("\\begin{{tabular}}{{{sides}}}\n\\hline"));
                lines.push("\\hline\n\\end{tabular}".to_owned());
                lines
            }
        };
        lines.join("\n") + "\n"
    }
}

/// Sentences to follow a table, one a line. CSV has no place for them.
pub fn remarks(sentences: &[String], format: OutputFormat) -> String {
    let line = |sentence: &String| match format {
        OutputFormat::Text | OutputFormat::Json => printable(sentence) + "\n",
        OutputFormat::Csv => String::new(),
        OutputFormat::Markdown => format!("- {}\n", markdown(sentence)),
        OutputFormat::Latex => format!("% {}\n", printable(sentence)),
    };
    sentences.iter().map(line).collect()
}

fn csv(text: &str) -> String {
    let mut text = printable(text);
    // A spreadsheet would run these as formulas.
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number(&text) {
        text.insert(0, '\'');
    }
    // Some spreadsheets split at semicolons.
    if !text.contains([',', '"', ';']) {
        return text;
    }
    let mut escaped = vec![0; text.len() * 2];
    let (_, _, length) = csv_core::quote(text.as_bytes(), &mut escaped, b'"', b'"', true);
    format!("\"{}\"", crate::cell::as_text(&escaped[..length]))
}

fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

fn latex(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '<' => escaped.push_str(r"\textless{}"),
            '>' => escaped.push_str(r"\textgreater{}"),
            '|' => escaped.push_str(r"\textbar{}"),
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            // At the start of a row, these would be arguments to the line break above.
            '[' | '*' => escaped.extend(['{', c, '}']),
            _ => escaped.push(c),
        }
    }
    escaped
}
