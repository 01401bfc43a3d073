//! A table of results in each output format. Users' text stays text in all of them.

use partscore_core::checkpoint;
use partscore_core::words::{grouped, isolated, printable, rounded_or_none};
use unicode_width::UnicodeWidthStr;

use crate::escape::{csv, latex, markdown, xml};
use crate::format::OutputFormat;

/// These classes stop a notebook from typesetting a label such as `$x$`.
pub const PLAIN_TEXT: &str = "class=\"tex2jax_ignore mathjax_ignore\"";

#[derive(Clone)]
pub enum Field {
    Text(String),
    /// Text that is set as a number is.
    Figure(String),
    Count(u128),
    Score(Option<f64>),
}

impl Field {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    /// The cell as people read it, with text passed through `escape`.
    fn shown(&self, escape: fn(&str) -> String) -> String {
        match self {
            Self::Text(text) | Self::Figure(text) => escape(&isolated(text)),
            Self::Count(count) => grouped(*count),
            Self::Score(score) => rounded_or_none(*score),
        }
    }

    /// The cell as programs read it, at full precision.
    fn in_csv(&self) -> String {
        match self {
            Self::Text(text) | Self::Figure(text) => csv(text),
            Self::Count(count) => count.to_string(),
            Self::Score(score) => score.map(|score| format!("{score:?}")).unwrap_or_default(),
        }
    }
}

pub struct Grid {
    /// Empty for a text table with no header.
    header: Vec<String>,
    rows: Vec<Vec<Field>>,
}

impl Grid {
    pub fn new(header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<Field>>) -> Self {
        Self {
            header: header.iter().map(|name| name.as_ref().to_owned()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    pub fn headless(rows: impl IntoIterator<Item = Vec<Field>>) -> Self {
        Self { header: Vec::new(), rows: rows.into_iter().collect() }
    }

    /// Whether a column holds numbers, which are set flush right.
    fn is_numeric(&self, column: usize) -> bool {
        self.rows.first().is_some_and(|row| !matches!(row[column], Field::Text(_)))
    }

    /// The header and the rows as `show` writes their cells.
    fn lines(&self, show: impl Fn(&Field) -> String) -> Vec<Vec<String>> {
        let header: Vec<Field> = self.header.iter().map(Field::text).collect();
        let rows = [&header].into_iter().filter(|header| !header.is_empty()).chain(&self.rows);
        rows.inspect(|row| checkpoint(64 * row.len())).map(|row| row.iter().map(&show).collect()).collect()
    }

    /// The lines with their cells padded to the width of each column.
    fn padded(&self, escape: fn(&str) -> String) -> Vec<Vec<String>> {
        let mut lines = self.lines(|cell| cell.shown(escape));
        for column in 0..lines.first().map_or(0, Vec::len) {
            checkpoint(64 * lines.len());
            let width = lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
            for cell in lines.iter_mut().map(|line| &mut line[column]) {
                let padding = " ".repeat(width - cell.width());
                cell.insert_str(if self.is_numeric(column) { 0 } else { cell.len() }, &padding);
            }
        }
        lines
    }

    pub fn html(&self) -> String {
        let row = |(at, cells): (usize, Vec<String>)| {
            let tag = if at == 0 && !self.header.is_empty() { "th" } else { "td" };
            let cell = |(column, cell): (usize, &String)| {
                let class = if self.is_numeric(column) { r#" class="number""# } else { "" };
                format!("<{tag}{class}>{cell}</{tag}>")
            };
            format!("<tr>{}</tr>", cells.iter().enumerate().map(cell).collect::<String>())
        };
        let rows: String = self.lines(|field| field.shown(xml)).into_iter().enumerate().map(row).collect();
        format!("<table {PLAIN_TEXT}>{rows}</table>")
    }

    /// The table, ending in a line end. JSON has its own shape, and gets plain text here.
    pub fn render(&self, format: OutputFormat) -> String {
        let columns = 0..self.header.len();
        let lines: Vec<String> = match format {
            OutputFormat::Text | OutputFormat::Json => {
                self.padded(printable).iter().map(|line| line.join("  ").trim_end().to_owned()).collect()
            }
            OutputFormat::Csv => self.lines(Field::in_csv).iter().map(|line| line.join(",")).collect(),
            OutputFormat::Html => vec![format!(r#"<div class="table" tabindex="0">{}</div>"#, self.html())],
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
        OutputFormat::Html => format!("<p>{}</p>\n", xml(sentence)),
    };
    sentences.iter().map(line).collect()
}
