//! The layouts that are lines of separated values: tables, labels and clusters.

mod clusters;
mod header;
mod sample;
mod separator;
mod shape;
mod split;

use partscore_core::words::{counted, grouped};
use partscore_core::{Error, Result};

pub use split::Separator;

use self::header::Top;
use self::sample::{SAMPLE_BYTES, Sample, filled};
use self::split::Splitter;
use crate::cell::all_distinct;
use crate::layout::{ask_layout, numbered_lines};
use crate::options::Format;
use crate::sheet::{Header, Sheet, SheetBuilder};
use crate::{Layout, limits};

/// What lines such as Excel's `sep=;` and Pajek's `*Vertices 34` declare.
#[derive(Default)]
struct Preamble {
    separator: Option<Separator>,
    /// The number of vertices, and the line that gives it.
    vertices: Option<(usize, u64)>,
    /// The last line of the preamble.
    end: u64,
}

impl Preamble {
    fn of(text: &str) -> Self {
        let mut preamble = Self::default();
        for (number, line) in numbered_lines(text).filter(|(_, line)| !line.starts_with(['%', '#'])).take(2) {
            let line = line.get(..64).unwrap_or(line).trim_matches('"').to_ascii_lowercase();
            if let Some(mark) = line.strip_prefix("sep=") {
                let mark = mark.bytes().next().unwrap_or(b'\t');
                preamble.separator =
                    Separator::ALL.iter().copied().find(|separator| separator.byte() == mark);
            } else if let Some(count) = line.strip_prefix("*vertices") {
                let count = count.split_whitespace().next().and_then(|count| count.parse().ok());
                preamble.vertices = count.map(|count| (count, number));
            } else if !line.starts_with("*partition") {
                break;
            }
            preamble.end = number;
        }
        preamble
    }

    fn splitter<'a>(&self, text: &'a str, separator: Option<Separator>) -> Splitter<'a> {
        let mut splitter = Splitter::new(text, separator);
        (0..self.end).for_each(|_| splitter.skip_line());
        splitter
    }
}

pub fn read(text: &str, format: &Format) -> Result<Sheet> {
    let preamble = Preamble::of(text);
    let Some((vertices, line)) = preamble.vertices else { return read_below(&preamble, text, format) };
    let is_link = |line: &str| {
        ["*edges", "*arcs", "*matrix"].iter().any(|word| line.to_ascii_lowercase().starts_with(word))
    };
    if let Some((line, _)) = numbered_lines(text).find(|(_, line)| line.starts_with('*') && is_link(line)) {
        return Err(
            Error::invalid("This is a Pajek network. Give its partition, the .clu file.").at_line(line)
        );
    }
    let mut sheet = read_below(&preamble, text, &Format { header: Some(false), ..format.clone() })?;
    if sheet.rows != vertices {
        let (declared, found) = (grouped(vertices as u64), counted(sheet.rows as u64, "label"));
        return Err(Error::invalid(format!(
            "This line promises {declared} vertices, but the file has {found}."
        ))
        .at_line(line));
    }
    (sheet.why, sheet.header) = ("it opens with *Vertices", Header::Inapplicable);
    Ok(sheet)
}

fn read_below(preamble: &Preamble, text: &str, format: &Format) -> Result<Sheet> {
    let body = preamble.splitter(text, None).rest();
    let lines = separator::telling_lines(body);
    let chosen = format.separator.or(preamble.separator);
    let detect = |lines: &[&str]| chosen.map_or_else(|| separator::detect(lines), |chosen| Ok(Some(chosen)));
    let read_clusters = |separator, are_named, why| {
        Ok(Sheet { why, ..clusters::read(preamble.splitter(text, separator), separator, are_named)? })
    };

    let members: Option<Vec<&str>> =
        lines.iter().map(|line| Some(clusters::split_name(line)?.1.trim())).collect();
    if let Some(members) = members.filter(|members| !members.is_empty())
        && format
            .layout
            .map_or_else(|| all_distinct(lines.iter().copied()), |layout| layout == Layout::Clusters)
    {
        return read_clusters(
            detect(&members)?.or(Some(Separator::Space)),
            true,
            "each line opens with a name and a colon",
        );
    }
    let mut separator =
        if format.layout == Some(Layout::Labels) && lines.len() > 1 { None } else { detect(&lines)? };
    if separator.is_none() && format.layout != Some(Layout::Labels) && all_distinct(lines.iter().copied()) {
        // Clusters may be sorted with the single items first.
        let tail = (body.len().saturating_sub(SAMPLE_BYTES)..body.len()).find_map(|at| body.get(at..));
        let last_lines = numbered_lines(tail.unwrap_or_default()).last().map(|(_, line)| [line]);
        separator =
            last_lines.filter(|[line]| !sample::is_marked(line)).map_or(Ok(None), |lines| detect(&lines))?;
    }
    if format.layout == Some(Layout::Clusters) {
        return read_clusters(chosen.or(separator.filter(|&found| found != Separator::Pipe)), false, "");
    }

    let sample = Sample::take(preamble.splitter(text, separator))?;
    if sample.rows.is_empty() {
        return Err(Error::invalid("The file is empty, or holds only comments."));
    }
    if let [row] = &sample.rows[..]
        && format.layout.map_or_else(
            || sample.width > 2 && !all_distinct(row.cells.iter().map(|cell| &**cell)),
            |layout| layout == Layout::Labels,
        )
    {
        return read_row_of_labels(row.start.clone());
    }
    let top = header::find(text, &sample, separator, format);
    let (layout, why) = match (format.layout, separator) {
        (_, None) => (Layout::Labels, "each line has one value"),
        (Some(layout), _) => (layout, ""),
        (None, Some(separator)) => shape::decide(&sample, &top, separator)?,
    };
    let sheet = match layout {
        Layout::Clusters => return read_clusters(separator, false, why),
        // Lines that end in a separator are still one column.
        Layout::Labels if sample.rows.iter().any(|row| row.filled > 1) => {
            let lines = Sample::take(preamble.splitter(text, None))?;
            Sheet { layout, ..read_rows(&lines, &header::find(text, &lines, None, format), format)? }
        }
        _ => Sheet {
            layout,
            separator: separator.filter(|_| sample.width > 1),
            ..read_rows(&sample, &top, format)?
        },
    };
    Ok(Sheet { why, ..sheet })
}

fn read_row_of_labels(mut splitter: Splitter) -> Result<Sheet> {
    let mut builder = SheetBuilder::new(Layout::Labels, &[""]);
    let (line, mut is_last) = (splitter.line, false);
    while !is_last {
        let label;
        (label, is_last) = splitter.cell()?;
        if !is_last || !label.is_empty() {
            builder.push(&[label], line)?;
        }
    }
    builder.sheet.notes.push("All the labels are on one line.".to_owned());
    Ok(Sheet { why: "its one line has repeated values", ..builder.finish() })
}

fn read_rows(sample: &Sample, top: &Top, format: &Format) -> Result<Sheet> {
    let width = sample.width;
    limits::check(width, limits::COLUMNS, "columns")?;
    if header::has_second_header(sample, top) {
        let message = "This row has words where the rows below have numbers. Remove it if it holds units or a second header.";
        return Err(Error::invalid(message).at_line(sample.rows[top.body].start.line));
    }
    let mut builder = SheetBuilder::new(Layout::Table, &top.names);
    builder.sheet.header = top.header;
    builder.cells_are_clean = sample.rows[top.row].start.rest().is_ascii();
    if top.header != Header::Unknown {
        builder.keep_only_needed(format);
    }
    let (mut splitter, mut cells, mut header) = (sample.rows[top.row].start.clone(), Vec::new(), Vec::new());
    let (first_line, comments_above) = (splitter.line, splitter.comments);
    if top.body > top.row {
        splitter.row(&mut header)?;
    }
    while splitter.seek_row() {
        let (line, opening) = (splitter.line, splitter.rest().as_bytes()[0]);
        splitter.row(&mut cells)?;
        if cells.len() != width || cells[0].is_empty() {
            match filled(&cells) {
                // Writers quote the empty value of a lone column, to tell it from a blank line.
                0 if width == 1 && opening == b'"' => {}
                0 => continue,
                found if found <= width && cells.len() >= width => {}
                _ if opening == b'#' => {
                    splitter.comments += 1;
                    continue;
                }
                found => return Err(ragged(found, width).at_line(line)),
            }
        }
        if width > 1 && cells.first() == header.first() && cells == header {
            return Err(Error::invalid(
                "The header appears again, so this is several tables joined together.",
            )
            .at_line(line));
        }
        builder.push(&cells[..width], line)?;
    }
    if sample.rows[..top.row].iter().any(|row| !row.is_marked()) {
        builder.sheet.notes.push(format!("The table starts at line {first_line}, below a title."));
    }
    if splitter.comments > comments_above {
        let count = counted(splitter.comments - comments_above, "comment line");
        builder.sheet.notes.push(format!("Passed over {count} among the rows."));
    }
    let mut sheet = builder.finish();
    // In a lone column, an empty cell is a blank line.
    let span = (sheet.line(sheet.rows.saturating_sub(1)) + 1).saturating_sub(sheet.line(0));
    let blanks = span.saturating_sub(sheet.rows as u64 + splitter.comments - comments_above);
    if width == 1 && sheet.rows > 0 && blanks > 0 {
        let count = counted(blanks, "blank line");
        sheet.notes.push(format!("Passed over {count} among the labels. Write NA for a missing label."));
    }
    if format.header.is_none() && !matches!(top.header, Header::Present(_)) && header::is_lonely(&sheet) {
        sheet.header = Header::Unknown;
    }
    Ok(sheet)
}

fn ragged(found: usize, width: usize) -> Error {
    let cause = if found > width {
        "Quote a value that holds the separator. Overlapping clusters cannot be scored."
    } else {
        "A value may be lost, or the file cut short."
    };
    let message =
        format!("This row has {}, and the others have {width}. {cause}", counted(found as u64, "value"));
    ask_layout(
        Error::invalid(message),
        "If the file is not a table, how is it laid out?",
        &[Layout::Clusters, Layout::Labels],
    )
}
