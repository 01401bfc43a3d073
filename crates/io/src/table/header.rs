//! Finds where a table starts, and weighs the evidence in one file for a header.

use std::borrow::Cow;

use super::Separator;
use super::sample::{Row, Sample};
use crate::cell::{all_distinct, has_digit, is_missing, is_number, is_word, same_pattern};
use crate::column::Column;
use crate::layout::{is_comment, numbered_lines};
use crate::names::Role;
use crate::options::{Format, matches_glob};
use crate::sheet::{Header, Sheet};

/// How far down a header is sought.
const TITLE_ROWS: usize = 30;
/// The fewest rows in which a label that never recurs is remarkable.
const MANY_ROWS: usize = 20;

/// The top of a table.
pub struct Top {
    /// The sample's row at which the table starts, header included.
    pub row: usize,
    pub header: Header,
    /// One a column. They are empty without a header.
    pub names: Vec<String>,
    /// The sample's row at which the items start.
    pub body: usize,
}

/// How one row compares with the columns below it.
#[derive(Default)]
struct Signs {
    /// How many cells are conventional column names that do not recur below.
    conventional: usize,
    /// How many cells are words above columns of numbers.
    words_over_numbers: usize,
    /// A cell has no digit, and all below it have.
    stands_out: bool,
    /// A word recurs below, or is numbered as those below are.
    word_blends: bool,
    /// A number has numbers below it.
    number_blends: bool,
    number_recurs: bool,
    number_over_words: bool,
}

impl Signs {
    fn of(sample: &Sample, row: usize, below: usize) -> Self {
        let (mut signs, cells) = (Self::default(), &sample.rows[row].cells);
        // A second copy of the whole row is a second header, not a recurrence.
        let rows: Vec<&Row> =
            sample.body(below).filter(|other| sample.width == 1 || other.cells != *cells).collect();
        for (at, cell) in cells.iter().enumerate().take(sample.width).filter(|(_, cell)| !is_missing(cell)) {
            let column = rows.iter().map(|row| &*row.cells[at]).filter(|cell| !is_missing(cell));
            let count = column.clone().count();
            let all = |test: &dyn Fn(&str) -> bool| count > 0 && column.clone().all(test);
            if is_number(cell) {
                signs.number_blends |= column.clone().any(is_number);
                signs.number_recurs |= column.clone().any(|other| other == cell);
                signs.number_over_words |= all(&is_word);
            } else if column.clone().any(|other| other == cell || same_pattern(other, cell))
                || (cell.len() >= 8 && has_digit(cell) && all(&|other| other.len() == cell.len()))
            {
                signs.word_blends = true;
            } else {
                signs.conventional += usize::from(Role::of(cell).is_conventional());
                signs.words_over_numbers += usize::from(all(&is_number));
                signs.stands_out |= count >= 3 && !has_digit(cell) && all(&has_digit);
            }
        }
        signs
    }

    fn blends(&self) -> bool {
        self.word_blends || self.number_blends
    }
}

pub fn find(text: &str, sample: &Sample, separator: Option<Separator>, format: &Format) -> Top {
    let width = sample.width;
    let row = start(sample);
    let first = &sample.rows[row];
    let header = match format.header {
        Some(true) => Header::Present("you said so"),
        Some(false) => Header::Absent("you said so"),
        None if is_short(sample, row) => Header::Present("it is one name short, as R writes it"),
        None if !first.fits(width) => Header::Absent("the first row is not a row of names"),
        None => judge(sample, row, format),
    };
    if let Header::Present(_) = header {
        let mut names: Vec<String> = first.cells.iter().take(width).map(|name| name.to_string()).collect();
        names[0] = names[0].trim_start_matches(['#', '@']).to_owned();
        if is_short(sample, row) || names.len() + 1 == width {
            names.insert(0, String::new());
        }
        names.resize(width, String::new());
        return Top { row, header, names, body: row + 1 };
    }
    let above = &text[..text.len() - first.start.rest().len()];
    match commented_names(above, width, separator) {
        Some(names) => Top { row, header: Header::Present("a comment names the columns"), names, body: row },
        None => Top { row, header, names: vec![String::new(); width], body: row },
    }
}

/// The row at which the table starts, below any title. No row that looks like an item is passed.
fn start(sample: &Sample) -> usize {
    let (rows, width) = (&sample.rows, sample.width);
    if let Some(at) =
        rows.iter().take_while(|row| row.is_marked()).position(|row| row.cells[0].starts_with("@@"))
    {
        return at;
    }
    let is_metadata =
        |row: &&Row| row.is_marked() && (!row.fits(width) || (width == 1 && row.cells[0].contains(' ')));
    let first = rows.iter().take_while(is_metadata).count() % rows.len();
    let is_item = |at: usize, below: usize| rows[at].fits(width) && Signs::of(sample, at, below).blends();
    let is_sparse = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count() != width;
    let mut best = (first, 0);
    for at in first..rows.len().min(first + TITLE_ROWS) {
        let cells = &rows[at].cells;
        let is_candidate = rows[at].fits(width) || is_short(sample, at);
        if !is_candidate || cells.iter().any(|cell| is_number(cell)) || (at > first && at + 1 == rows.len()) {
            continue;
        }
        let is_set_off = at > first && (rows[at].follows_gap || is_sparse(&rows[at - 1]));
        if !is_set_off && !cells.iter().any(|cell| Role::of(cell).is_conventional()) {
            continue;
        }
        let signs = Signs::of(sample, at, at + 1);
        let strength = 2 * signs.conventional
            + usize::from(
                is_set_off && (signs.words_over_numbers > 0 || signs.stands_out || signs.conventional > 0),
            );
        let is_sure = signs.conventional >= 2 && signs.conventional == rows[at].filled;
        if strength > best.1
            && !signs.word_blends
            && (is_sure || !(first..at).any(|above| is_item(above, at + 1)))
        {
            best = (at, strength);
        }
    }
    // A title above a table with no header.
    let is_title = |row: &Row| {
        is_sparse(row) && is_word(&row.cells[0]) && (row.cells.len() > width || row.cells[0].contains(' '))
    };
    let titles = rows[first..].iter().take_while(|row| is_title(row)).count();
    match rows.get(first + titles) {
        Some(row) if best.1 == 0 && row.follows_gap => first + titles,
        _ => best.0,
    }
}

/// Whether the row names every column but a first one of row names.
fn is_short(sample: &Sample, at: usize) -> bool {
    let (cells, width) = (&sample.rows[at].cells, sample.width);
    sample.rows[at].filled + 1 == width
        && cells.len() + 1 == sample.written_width
        && cells[..width - 1].iter().all(|cell| is_word(cell))
        && all_distinct(sample.column(at + 1, 0))
        && !Signs::of(sample, at, at + 1).word_blends
}

/// Whether the cells are 0, 1, 2 and so on, as pandas calls columns that have no names.
fn counts_up(cells: &[Cow<str>]) -> bool {
    cells.iter().zip(0usize..).all(|(cell, number)| *cell == number.to_string())
}

fn judge(sample: &Sample, row: usize, format: &Format) -> Header {
    let cells = &sample.rows[row].cells[..sample.width];
    let signs = Signs::of(sample, row, row + 1);
    let is_mentioned = |cell: &str| {
        let is_specific =
            |wanted: &str| wanted.parse::<usize>().is_err() && wanted.contains(char::is_alphanumeric);
        format
            .mentioned
            .iter()
            .any(|wanted| is_specific(wanted) && *wanted != "none" && matches_glob(wanted, cell))
    };

    let has_row_names = || {
        sample.column(row + 1, 0).count() == sample.body(row + 1).count()
            && all_distinct(sample.column(row + 1, 0))
    };
    let is_odd = signs.words_over_numbers > 0 || signs.stands_out;
    if cells[0].starts_with("@@") {
        Header::Present("it is marked with @@")
    } else if cells.iter().any(|cell| is_mentioned(cell)) {
        Header::Present("it names the column you chose")
    } else if cells[0].is_empty() && has_row_names() {
        let is_item = signs.word_blends || signs.number_recurs;
        if is_item && !counts_up(&cells[1..]) && signs.conventional == 0 && !is_odd {
            Header::Unknown
        } else {
            Header::Present("its first name is empty, as pandas and R write it")
        }
    } else if signs.word_blends {
        if is_odd || signs.conventional > 0 {
            Header::Unknown
        } else {
            Header::Absent("the first row looks like the others")
        }
    } else if signs.conventional > 0 && (is_odd || !signs.number_blends || counts_up(&cells[1..])) {
        Header::Present("it has conventional column names")
    } else if is_odd && (!signs.number_blends || (signs.words_over_numbers > 0 && counts_up(&cells[1..]))) {
        Header::Present("it has words above columns of numbers")
    } else if counts_up(cells) && signs.number_over_words {
        Header::Present("it numbers the columns, as pandas does")
    } else if is_odd || signs.conventional > 0 || (cells.len() > 2 && counts_up(cells)) {
        Header::Unknown
    } else if counts_up(cells) {
        Header::ProbablyAbsent
    } else if signs.number_blends || cells.iter().any(|cell| is_missing(cell)) || sample.rows.len() == row + 1
    {
        Header::Absent("the first row looks like the others")
    } else {
        Header::Unknown
    }
}

/// Whether a first row that passed for data is a header of numbers after all: it counts the rows
/// below, or holds the only value in each column that occurs once.
pub fn is_lonely(sheet: &Sheet) -> bool {
    let stands_alone = |column: &Column| {
        let Column::Coded(codes, names) = column else { return false };
        if codes.len() < sheet.rows || codes[1..].contains(&0) {
            return false;
        }
        let mut counts = vec![0u8; names.len()];
        for code in codes.iter().map(|code| code.cast_unsigned() as usize) {
            counts[code] = counts[code].saturating_add(1);
        }
        !counts[1..].contains(&1) || column.get(0).parse() == Ok(sheet.rows - 1)
    };
    sheet.rows > MANY_ROWS && sheet.columns.iter().all(stands_alone)
}

/// The names in the last comment above the table, as in Infomap's `# node_id module flow`.
fn commented_names(above: &str, width: usize, separator: Option<Separator>) -> Option<Vec<String>> {
    let (_, line) = numbered_lines(above).last().filter(|(_, line)| is_comment(line.as_bytes()))?;
    let line = line.trim_start_matches(['#', '%', ' ']).trim_end_matches(':');
    let mark = char::from(separator?.byte());
    let is_marked = mark != ' ' && line.contains(mark);
    let names: Vec<&str> = if is_marked {
        line.split(mark).map(|name| name.trim_matches([' ', '"'])).collect()
    } else {
        line.split_whitespace().collect()
    };
    // Two words of prose fit a table of two columns, so spaces need more evidence.
    let convinces = |name: &&str| {
        if is_marked {
            Role::of(name).is_conventional() || !name.contains(' ')
        } else {
            Role::of(name) == Role::Id
        }
    };
    let is_convincing = if is_marked { names.iter().all(convinces) } else { names.iter().any(convinces) };
    (names.len() == width && is_convincing).then(|| names.into_iter().map(str::to_owned).collect())
}

/// Whether the row below the header holds units or more names, and no item.
pub fn has_second_header(sample: &Sample, top: &Top) -> bool {
    let Some(row) = sample.rows.get(top.body).filter(|row| top.body > top.row && row.fits(sample.width))
    else {
        return false;
    };
    let signs = Signs::of(sample, top.body, top.body + 1);
    sample.width > 1
        && sample.rows.len() > top.body + 3
        && signs.words_over_numbers >= 2
        && signs.words_over_numbers == row.filled
}
