//! Cuts a typed or printed table into cells.

use partscore_core::Result;

use crate::lines::raw_lines;
use crate::separator::Separator;
use crate::text::{Splitter, TextRow, printed_rows};

pub fn is_name(cell: &str) -> bool {
    !cell.is_empty() && !cell.parse::<f64>().is_ok_and(f64::is_finite)
}

/// The lines that hold anything.
pub fn lines(text: &str) -> Result<Vec<TextRow>> {
    let lines = match printed_rows(text)? {
        Some(rows) => rows,
        None => match [Separator::Tab, Separator::Semicolon, Separator::Comma]
            .into_iter()
            .find(|mark| text.as_bytes().contains(&mark.byte()))
        {
            Some(mark) => separated(text, mark)?,
            None => aligned(text).map_or_else(|| separated(text, Separator::Space).map(join_names), Ok)?,
        },
    };
    Ok(lines.into_iter().filter(|line: &TextRow| line.cells.iter().any(|cell| !cell.is_empty())).collect())
}

fn separated(text: &str, mark: Separator) -> Result<Vec<TextRow>> {
    let (mut splitter, mut cells, mut lines) = (Splitter::new(text, Some(mark)), Vec::new(), Vec::new());
    while splitter.seek_row() {
        let number = splitter.line;
        splitter.row(&mut cells)?;
        lines.push(TextRow { line: number, cells: cells.iter().map(|cell| cell.to_string()).collect() });
    }
    Ok(lines)
}

/// Cells two or more spaces apart, as pandas prints them. `None` if any counts are closer than that.
fn aligned(text: &str) -> Option<Vec<TextRow>> {
    let line = |(number, line): (u64, &str)| {
        let cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
        TextRow { line: number, cells: cells.map(str::to_owned).collect() }
    };
    let lines: Vec<TextRow> = raw_lines(text).map(line).filter(|line| !line.cells.is_empty()).collect();
    let width = lines.last()?.cells.len();
    let is_row =
        |line: &TextRow| line.cells.len() == width && !line.cells[1..].iter().any(|cell| is_name(cell));
    let has_only_numbers = |cell: &String| cell.contains(' ') && !cell.split(' ').any(is_name);
    let rows_line_up = lines.iter().rev().take(lines.len().saturating_sub(2).max(1)).all(is_row);
    let is_cut =
        lines[0].cells.len() + 1 >= width && !lines.iter().flat_map(|line| &line.cells).any(has_only_numbers);
    (width > 1 && rows_line_up && is_cut).then_some(lines)
}

/// Makes one name of the words before each line's counts, as in `T cell 4 1` and `Cluster 2 4 1`.
fn join_names(mut lines: Vec<TextRow>) -> Vec<TextRow> {
    let words = |line: &TextRow| line.cells.iter().take_while(|cell| is_name(cell)).count();
    let mut rows: Vec<&mut TextRow> =
        lines.iter_mut().filter(|line| (1..line.cells.len()).contains(&words(line))).collect();
    let stem = |line: &TextRow| line.cells[..words(line)].to_vec();
    let are_numbered = rows.len() > 1 && rows.iter().all(|line| stem(line) == stem(rows[0]));
    for line in &mut rows {
        let end = words(line) + usize::from(are_numbered);
        let name = line.cells[..end].join(" ");
        line.cells.splice(..end, [name]);
    }
    lines
}
