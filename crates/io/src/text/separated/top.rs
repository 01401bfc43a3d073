//! Finds where a table starts, and what its columns are called.

use super::header;
use super::sample::{Row, RowSample};
use super::signs::Signs;
use crate::cell::{all_distinct, is_number, is_word};
use crate::lines::{is_comment, numbered_lines};
use crate::names::Role;
use crate::options::Format;
use crate::separator::Separator;
use crate::sheet::Header;

/// How far down a header is sought.
const TITLE_ROWS: usize = 30;

/// The top of a table.
pub struct Top {
    /// The sample's row at which the table starts, header included.
    pub row: usize,
    pub header: Header,
    /// One a column. They are empty without a header.
    pub names: Vec<String>,
    /// The sample's row at which the items start.
    pub body: usize,
    /// How many lines are above it, if all are blank.
    pub blank_lines: u64,
    /// Whether the user said that the rows are pairs.
    pub has_pairs: bool,
}

impl Top {
    pub fn find(text: &str, sample: &RowSample, separator: Option<Separator>, format: &Format) -> Self {
        let (width, has_pairs) = (sample.width, format.pairs.are_expected());
        let row = if has_pairs { above_any_pair(sample, start(sample)) } else { start(sample) };
        let first = &sample.rows[row];
        let header = match format.header {
            Some(true) => Header::Present("you said so"),
            Some(false) => Header::Absent("you said so"),
            None if is_short(sample, row) => Header::Present("it is one name short, as R writes it"),
            None if !first.fits(width) => Header::Absent("the first row is not a row of names"),
            None => header::judge(sample, row, format),
        };
        if header.is_present() {
            return Self {
                row,
                header,
                names: written_names(sample, row),
                body: row + 1,
                blank_lines: 0,
                has_pairs,
            };
        }
        let above = &text[..text.len() - first.start.rest().len()];
        let blank_lines = if above.trim_ascii().is_empty() { first.start.line - 1 } else { 0 };
        let (header, names) = match commented_names(above, width, separator) {
            Some(names) => (Header::Present("a comment names the columns"), names),
            None => (header, vec![String::new(); width]),
        };
        Self { row, header, names, body: row, blank_lines, has_pairs }
    }

    pub fn conventional_names(&self) -> usize {
        self.names.iter().filter(|name| Role::of(name).is_conventional()).count()
    }
}

fn written_names(sample: &RowSample, row: usize) -> Vec<String> {
    let cells = sample.rows[row].cells.iter().take(sample.width);
    let mut names: Vec<String> = cells.map(|name| name.to_string()).collect();
    names[0] = names[0].trim_start_matches(['#', '@']).to_owned();
    // pandas prints the name of a Series' index alone above its two columns.
    let names_the_index =
        sample.width == 2 && Role::of(&names[0]) == Role::Id && !all_distinct(sample.column(row + 1, 1));
    if !names_the_index && (is_short(sample, row) || names.len() + 1 == sample.width) {
        names.insert(0, String::new());
    }
    names.resize(sample.width, String::new());
    names
}

/// The row at which the table starts, below any title. No row that looks like an item is passed.
fn start(sample: &RowSample) -> usize {
    let mut marked = sample.rows.iter().take_while(|row| row.is_marked());
    marked.position(|row| row.cells[0].starts_with("@@")).unwrap_or_else(|| {
        let first = below_metadata(sample);
        likeliest_header(sample, first).or_else(|| below_title(sample, first)).unwrap_or(first)
    })
}

/// Any words may be a pair's ids, so a full row is no title unless a gap sets it off.
fn above_any_pair(sample: &RowSample, start: usize) -> usize {
    let is_pair = |&at: &usize| {
        let row = &sample.rows[at];
        !row.is_marked() && !is_sparse(row, sample.width) && !sample.rows[at + 1].follows_gap
    };
    (0..start).rev().take_while(is_pair).last().unwrap_or(start)
}

fn below_metadata(sample: &RowSample) -> usize {
    let is_prose = |row: &Row| sample.width == 1 && row.cells[0].contains(' ');
    let is_metadata = |row: &Row| row.is_marked() && (!row.fits(sample.width) || is_prose(row));
    sample.rows.iter().position(|row| !is_metadata(row)).unwrap_or(0)
}

fn is_sparse(row: &Row, width: usize) -> bool {
    row.cells.iter().filter(|cell| !cell.is_empty()).count() != width
}

/// The first of the rows from `first` on that look most like a header.
fn likeliest_header(sample: &RowSample, first: usize) -> Option<usize> {
    // A header needs a row below it, unless it is the only one.
    let end = (sample.rows.len() - 1).clamp(first + 1, first + TITLE_ROWS);
    let strengths = (first..end).rev().map(|at| (at, header_strength(sample, first, at)));
    strengths.filter(|&(_, strength)| strength > 0).max_by_key(|&(_, strength)| strength).map(|(at, _)| at)
}

/// How strongly row `at` looks like a header, with the rows from `first` to it as a title.
fn header_strength(sample: &RowSample, first: usize, at: usize) -> usize {
    let (rows, width) = (&sample.rows, sample.width);
    let row = &rows[at];
    if !(row.fits(width) || is_short(sample, at)) || row.cells.iter().any(|cell| is_number(cell)) {
        return 0;
    }
    // Above another such answer, True is no name for a ground truth.
    let is_answer = |cell: &str| cell.eq_ignore_ascii_case("true") || cell.eq_ignore_ascii_case("false");
    let below = rows.get(at + 1).map_or(&[][..], |below| &below.cells);
    if row.cells.iter().zip(below).any(|(cell, below)| is_answer(cell) && is_answer(below)) {
        return 0;
    }
    let is_set_off = at > first && (row.follows_gap || is_sparse(&rows[at - 1], width));
    let is_conventional = row.cells.iter().any(|cell| Role::of(cell).is_conventional());
    // Any word in a lone column may be a label, and any gap a missing one.
    let is_below_prose =
        || rows[first..at].iter().all(|above| above.cells[0].contains(' ') || is_set_off && is_conventional);
    if !(is_set_off || is_conventional) || (width == 1 && !is_below_prose()) {
        return 0;
    }
    // A line that is written twice is a label, not a title.
    let recurs = |above: &Row| rows.iter().filter(|other| other.cells == above.cells).count() > 1;
    if rows[first..at].iter().any(recurs) {
        return 0;
    }
    let signs = Signs::of(sample, at, at + 1);
    let is_sure = signs.conventional >= 2 && signs.conventional == row.filled;
    let is_item = |above: usize| rows[above].fits(width) && Signs::of(sample, above, at + 1).blends();
    if signs.word_blends || (!is_sure && (first..at).any(is_item)) {
        return 0;
    }
    2 * signs.conventional + usize::from(is_set_off && (signs.is_odd() || signs.conventional > 0))
}

/// The first row of a table with no header, if prose and a gap come before it.
fn below_title(sample: &RowSample, first: usize) -> Option<usize> {
    let is_title = |row: &Row| {
        let is_prose = row.cells.len() > sample.width || row.cells[0].contains(' ');
        is_sparse(row, sample.width) && is_word(&row.cells[0]) && is_prose
    };
    (first..sample.rows.len())
        .find(|&at| !is_title(&sample.rows[at]))
        .filter(|&at| sample.rows[at].follows_gap)
}

/// Whether the row names every column but a first one of row names.
fn is_short(sample: &RowSample, at: usize) -> bool {
    let (cells, width) = (&sample.rows[at].cells, sample.width);
    sample.rows[at].filled + 1 == width
        && cells.len() + 1 == sample.written_width
        && cells[..width - 1].iter().all(|cell| is_word(cell))
        && all_distinct(sample.column(at + 1, 0))
        && !Signs::of(sample, at, at + 1).word_blends
}

/// The names in the last comment above the table, as in Infomap's `# node_id module flow`.
fn commented_names(above: &str, width: usize, separator: Option<Separator>) -> Option<Vec<String>> {
    let (_, line) = numbered_lines(above).last().filter(|(_, line)| is_comment(line.as_bytes()))?;
    let line = line.trim_start_matches(['#', '%', ' ']).trim_end_matches(':');
    let mark = char::from(separator?.byte());
    let names: Vec<&str>;
    let is_convincing = if mark != ' ' && line.contains(mark) {
        names = line.split(mark).map(|name| name.trim_matches([' ', '"'])).collect();
        names.iter().all(|name| Role::of(name).is_conventional() || !name.contains(' '))
    } else {
        // Two words of prose fit a table of two columns, so spaces need more evidence.
        names = line.split_whitespace().collect();
        names.iter().any(|name| Role::of(name) == Role::Id)
    };
    (names.len() == width && is_convincing).then(|| names.into_iter().map(str::to_owned).collect())
}
