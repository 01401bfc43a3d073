//! One item a row: tables, and lists of labels.

use std::borrow::Cow;

use partscore_core::words::counted;
use partscore_core::{Choice, Error, Result, checkpoint};

use super::header::is_lonely;
use super::sample::{RowSample, filled};
use super::signs::Signs;
use super::split::Splitter;
use super::top::Top;
use crate::ask::{IS_AN_ITEM, as_cover};
use crate::cell::{all_distinct, as_text, is_ellipsis, is_number, number};
use crate::faults;
use crate::layout::Layout;
use crate::limits;
use crate::lines::raw_lines;
use crate::options::Format;
use crate::sheet::{Column, Header, Sheet, SheetBuilder};

/// The fewest values that must all differ before a list looks like one of members.
const FEWEST_MEMBERS: usize = 4;

pub fn read_one_line(mut splitter: Splitter) -> Result<Sheet> {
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
    Ok(builder.finish())
}

pub fn read(sample: &RowSample, top: &Top, layout: Layout, format: &Format) -> Result<Sheet> {
    limits::check_width(sample.width)?;
    refuse_second_header(sample, top)?;
    refuse_repeated_top(sample, top)?;
    let mut splitter = sample.rows[top.row].start.clone();
    let mut builder = SheetBuilder::new(layout, &top.names);
    builder.cells_are_clean = splitter.rest().is_ascii();
    if top.header != Header::Unknown {
        builder.keep_only_needed(format);
    }
    if sample.rows[..top.row].iter().any(|row| !row.is_marked()) {
        builder.sheet.notes.push(format!("The table starts at line {}, below a title.", splitter.line));
    }
    let mut header = Vec::new();
    if top.body > top.row {
        splitter.row(&mut header)?;
    }
    if sample.width == 1 {
        builder.pass_blanks(1, top.blank_lines);
    }
    let comments = read_body(splitter, &header, &mut builder, format)?;
    let mut sheet = Sheet { header: top.header, ..builder.finish() };
    for column in sheet.columns.iter_mut().filter(|_| sample.width > 1) {
        if let Some(whole) = whole_ids(column) {
            *column = whole?;
        }
    }
    if comments > 0 {
        sheet.notes.push(format!("Passed over {} among the rows.", counted(comments, "comment line")));
    }
    if format.layout.is_none() {
        refuse_members_in_blocks(&sheet, comments)?;
    }
    if format.header.is_none() && !top.header.is_present() && is_lonely(&sheet) {
        sheet.header = Header::Unknown;
    }
    Ok(sheet)
}

/// The ids that `numpy.savetxt` writes as `5.000000000000000000e+00`, as integers.
fn whole_ids(column: &Column) -> Option<Result<Column>> {
    let whole = |text: &[u8]| {
        let is_numpys = text.len() == 24 && text[20] == b'e';
        is_numpys.then(|| number(as_text(text)))?.filter(|number| number.fract() == 0.0)
    };
    let texts = column.texts();
    let are_whole = matches!(column, Column::Plain(_)) && texts.iter().all(|text| whole(text).is_some());
    are_whole.then(|| Column::of(texts.iter().filter_map(whole).map(|id| id.to_string()), texts.len()))
}

/// Returns how many comment lines lay among the rows.
fn read_body<'a>(
    mut splitter: Splitter<'a>,
    header: &[Cow<'a, str>],
    builder: &mut SheetBuilder,
    format: &Format,
) -> Result<u64> {
    let (width, comments_above, mut cells) = (builder.sheet.width(), splitter.comments, Vec::new());
    let initial = header.first().and_then(|name| name.as_bytes().first());
    loop {
        let (next_line, comments) = (splitter.line, splitter.comments);
        let has_row = splitter.seek_row();
        let (line, start) = (splitter.line, splitter.offset());
        // In a lone column, an empty cell is a blank line.
        if line > next_line && width == 1 {
            builder.pass_blanks(next_line, line - next_line - (splitter.comments - comments));
        }
        if !has_row {
            return Ok(splitter.comments - comments_above);
        }
        splitter.row(&mut cells)?;
        if splitter.line > line + 1 && !format.is_literal() {
            builder.sheet.has_spanning_values = true;
            refuse_swallowed_rows(splitter.since(start), splitter.separator, width)
                .map_err(|error| error.at_line(line))?;
        }
        if cells.len() != width || cells[0].is_empty() {
            checkpoint(8);
            let text = splitter.since(start);
            match filled(&cells) {
                // Writers quote the empty value of a lone column, to tell it from a blank line.
                0 if width == 1 && text.starts_with('"') => {}
                0 => {
                    builder.pass_blanks(line, (cells.len() >= width).into());
                    continue;
                }
                found if found <= width && cells.len() >= width => {}
                _ if text.starts_with('#') => {
                    splitter.comments += 1;
                    continue;
                }
                _ if cells.iter().any(|cell| is_ellipsis(cell)) => return Err(faults::elided().at_line(line)),
                found => return Err(ragged(found, width).at_line(line)),
            }
        }
        if cells[0].as_bytes().first() == initial && cells == header && width > 1 {
            return Err(faults::repeated_header().at_line(line));
        }
        builder.push_inlined(&cells[..width], line)?;
    }
}

/// Refuses a row below the header that holds units or more names, and no item.
fn refuse_second_header(sample: &RowSample, top: &Top) -> Result<()> {
    let has_rows_to_compare = top.body > top.row && sample.width > 1 && sample.rows.len() > top.body + 3;
    let Some(row) = sample.rows.get(top.body).filter(|row| has_rows_to_compare && row.fits(sample.width))
    else {
        return Ok(());
    };
    if row.filled < 2 || Signs::of(sample, top.body, top.body + 1).words_over_numbers < row.filled {
        return Ok(());
    }
    let message = "This row has words where the rows below have numbers. Remove it if it holds units or a second header.";
    Err(Error::invalid(message).at_line(row.start.line))
}

/// Refuses a table whose first row may be a header, and comes again.
fn refuse_repeated_top(sample: &RowSample, top: &Top) -> Result<()> {
    let (first, below) = (&sample.rows[top.row], &sample.rows[top.row + 1..]);
    let is_doubtful =
        top.header == Header::Unknown && sample.width > 1 && first.cells.iter().all(|cell| !is_number(cell));
    let Some(again) = below.iter().find(|row| is_doubtful && row.cells == first.cells) else { return Ok(()) };
    let choices = vec![Choice::new("no", IS_AN_ITEM)];
    Err(faults::repeated_header().at_line(again.start.line).asking(
        "header",
        "Or is the first row no header?",
        choices,
    ))
}

/// Refuses a row on several lines if each would be a whole row but for the quotes.
#[cold]
fn refuse_swallowed_rows(row: &str, separator: u8, width: usize) -> Result<()> {
    let is_whole = |line: &str| line.bytes().filter(|&byte| byte == separator).count() + 1 == width;
    if raw_lines(row).all(|(_, line)| is_whole(line)) { Err(faults::stray_quote()) } else { Ok(()) }
}

/// Refuses a lone column in which nothing repeats and something divides the lines into blocks.
fn refuse_members_in_blocks(sheet: &Sheet, comments: u64) -> Result<()> {
    let [column] = &sheet.columns[..] else { return Ok(()) };
    if column.texts().len() < FEWEST_MEMBERS.max(sheet.rows / 2) {
        return Ok(());
    }
    let is_rule =
        |row: &usize| column.get(*row).len() > 1 && !column.get(*row).contains(char::is_alphanumeric);
    let are_members = match column.first_repeat() {
        None => comments > 0 || (sheet.inner_blanks() > 0 && !sheet.is_double_spaced()),
        Some((row, _)) => {
            is_rule(&row)
                && all_distinct((0..sheet.rows).filter(|row| !is_rule(row)).map(|row| column.get(row)))
        }
    };
    if !are_members {
        return Ok(());
    }
    let message = "No value repeats, and comments, rules or blank lines divide them, so these may be the members of clusters. If so, write each cluster on one line.";
    Err(Error::invalid(message).asking("layout", "Are they labels after all?", vec![Layout::Labels.choice()]))
}

fn ragged(found: usize, width: usize) -> Error {
    let cause = if found > width {
        "Quote a value that holds the separator, unless the row lists clusters that overlap."
    } else {
        "A value may be lost, or the file cut short."
    };
    let message =
        format!("This row has {}, and the others have {width}. {cause}", counted(found as u64, "value"));
    let choices = [Layout::Clusters, Layout::Named, Layout::Labels].map(Layout::choice);
    let listed = as_cover(Layout::Memberships, Layout::Memberships.meaning());
    let choices = choices.into_iter().chain([listed]).collect();
    Error::invalid(message).asking("layout", "If the file is not a table, how is it laid out?", choices)
}
