//! Weighs the evidence in one file for a header.

use std::borrow::Cow;

use super::sample::RowSample;
use super::signs::Signs;
use crate::cell::{all_distinct, is_missing, is_number, is_word};
use crate::names::{Role, names_leftovers};
use crate::options::Format;
use crate::sheet::{Column, Header, Sheet};

/// The fewest rows in which a label that never recurs is remarkable.
const MANY_ROWS: usize = 20;

/// A first row that has a cell for each column.
struct FirstRow<'a> {
    cells: &'a [Cow<'a, str>],
    signs: Signs,
    sample: &'a RowSample<'a>,
    /// The sample's row that follows it.
    below: usize,
    format: &'a Format,
}

type HeaderRule = fn(&FirstRow) -> Option<Header>;

/// The first rule that applies decides. If none does, the header is unknown.
const RULES: &[HeaderRule] = &[
    marked_as_header,
    names_a_chosen_column,
    is_its_own_cluster,
    has_empty_corner,
    may_be_name_or_label,
    has_words_like_those_below,
    has_conventional_names,
    has_words_above_numbers,
    numbers_the_columns,
    has_no_sign_of_names,
];

pub fn judge(sample: &RowSample, row: usize, format: &Format) -> Header {
    let (cells, signs) = (&sample.rows[row].cells[..sample.width], Signs::of(sample, row, row + 1));
    let first = FirstRow { cells, signs, sample, below: row + 1, format };
    RULES.iter().find_map(|rule| rule(&first)).unwrap_or(Header::Unknown)
}

impl FirstRow<'_> {
    /// Whether the cells from `start` on are 0, 1, 2 and so on, as pandas calls columns with no names.
    fn counts_from(&self, start: usize) -> bool {
        self.cells[start..].iter().zip(0usize..).all(|(cell, number)| *cell == number.to_string())
    }

    fn suggests_names(&self) -> bool {
        self.signs.is_odd() || self.signs.conventional > 0
    }
}

fn marked_as_header(row: &FirstRow) -> Option<Header> {
    row.cells[0].starts_with("@@").then_some(Header::Present("it is marked with @@"))
}

fn names_a_chosen_column(row: &FirstRow) -> Option<Header> {
    let is_named = row.cells.iter().any(|cell| row.format.mentions_by_name(cell));
    is_named.then_some(Header::Present("it names the column you chose"))
}

/// MMseqs2 starts each cluster with its representative, twice.
fn is_its_own_cluster(row: &FirstRow) -> Option<Header> {
    let is_twice = matches!(row.cells, [a, b] if a == b) && row.signs.conventional == 0;
    (is_twice && row.signs.words_over_numbers == 0)
        .then_some(Header::Absent("the first row has one value twice"))
}

fn has_empty_corner(row: &FirstRow) -> Option<Header> {
    let row_names = || row.sample.column(row.below, 0);
    let has_row_names =
        || row_names().count() == row.sample.body(row.below).count() && all_distinct(row_names());
    let is_like_an_item = (row.signs.word_blends || row.signs.number_recurs) && !row.counts_from(1);
    (row.cells[0].is_empty() && has_row_names()).then(|| match is_like_an_item && !row.suggests_names() {
        true => Header::Unknown,
        false => Header::Present("its first name is empty, as pandas and R write it"),
    })
}

/// A lone column's name recurs where two files were joined, and a label such as `noise` need not.
fn may_be_name_or_label(row: &FirstRow) -> Option<Header> {
    let [cell] = row.cells else { return None };
    let column = || row.sample.column(row.below, 0);
    let recurs = column().any(|other| other == cell);
    let is_only_word = || {
        let mut others = column().filter(|other| other != cell).peekable();
        is_word(cell) && others.peek().is_some() && others.all(is_number)
    };
    let is_doubtful = match names_leftovers(cell) {
        true => !recurs,
        false => recurs && (Role::of(cell).is_conventional() || is_only_word()),
    };
    is_doubtful.then_some(Header::Unknown)
}

fn has_words_like_those_below(row: &FirstRow) -> Option<Header> {
    row.signs.word_blends.then(|| if row.suggests_names() { Header::Unknown } else { Header::ProbablyAbsent })
}

fn has_conventional_names(row: &FirstRow) -> Option<Header> {
    let has_no_data = row.signs.is_odd() || !row.signs.number_blends || row.counts_from(1);
    (row.signs.conventional > 0 && has_no_data).then_some(Header::Present("it has conventional column names"))
}

fn has_words_above_numbers(row: &FirstRow) -> Option<Header> {
    let has_no_data = !row.signs.number_blends || (row.signs.words_over_numbers > 0 && row.counts_from(1));
    (row.signs.is_odd() && has_no_data)
        .then_some(Header::ProbablyPresent("it has words above columns of numbers"))
}

fn numbers_the_columns(row: &FirstRow) -> Option<Header> {
    let starts_again = || {
        let ids = || row.sample.column(row.below, 0);
        row.cells.len() == 2 && ids().any(|id| id == "0") && all_distinct(ids())
    };
    row.counts_from(0).then(|| match row.cells.len() {
        _ if row.signs.number_over_words => Header::ProbablyPresent("it numbers the columns, as pandas does"),
        ..=2 if !starts_again() => Header::ProbablyAbsent,
        _ => Header::Unknown,
    })
}

fn has_no_sign_of_names(row: &FirstRow) -> Option<Header> {
    let has_data = row.signs.number_blends || row.cells.iter().any(|cell| is_missing(cell));
    let is_only_row = row.sample.rows.len() == row.below;
    (!row.suggests_names() && (has_data || is_only_row)).then_some(Header::Absent(Header::LIKE_THE_OTHERS))
}

/// Whether a first row that passed for data may be a header after all: it counts the rows below, or
/// holds far the rarest value of each column. That occurs once, or twice if two files were joined.
pub fn is_lonely(sheet: &Sheet) -> bool {
    let stands_alone = |column: &Column| {
        let Column::Coded(codes, names) = column else { return false };
        if codes.iter().filter(|&&code| code == 0).nth(2).is_some() || is_missing(column.get(0)) {
            return false;
        }
        let mut counts = vec![0u8; names.len()];
        for code in codes.iter().map(|code| code.cast_unsigned() as usize) {
            counts[code] = counts[code].saturating_add(1);
        }
        let is_rarest = counts[1..].iter().all(|&count| count > counts[0] * counts[0]);
        is_rarest || (counts[0] == 1 && column.get(0).parse() == Ok(sheet.rows - 1))
    };
    sheet.rows > MANY_ROWS && sheet.columns.iter().all(stands_alone)
}

#[cfg(test)]
mod tests {
    use super::super::split::Splitter;
    use super::*;
    use crate::separator::Separator;

    #[test]
    fn each_rule_applies_to_its_own_case_only() {
        let cases: [(HeaderRule, &str, &str); 10] = [
            (marked_as_header, "@@a,b\nx,1", "@a,b\nx,1"),
            (names_a_chosen_column, "who,mine\nx,y", "who,yours\nx,y"),
            (is_its_own_cluster, "Z9,Z9\nP1,P1", "run,run\n1,2"),
            (has_empty_corner, ",x\na,1\nb,1", ",x\na,1\na,1"),
            (may_be_name_or_label, "gmm\n1\ngmm\n2", "noise\n1\nnoise\n2"),
            (has_words_like_those_below, "c1,x\nc2,y", "who,x\nc2,y"),
            (has_conventional_names, "node,x\na,y", "name,3\nage,3"),
            (has_words_above_numbers, "who,what\n1,1", "one,1\n2,1"),
            (numbers_the_columns, "0,1\na,5", "1,2\na,5"),
            (has_no_sign_of_names, "a,1\nb,1", "who,what\nann,red"),
        ];
        let format = Format { mentioned: vec!["mine".to_owned()], ..Format::default() };
        for (rule, fitting, other) in cases {
            let applies = |text| {
                let sample = RowSample::take(Splitter::new(text, Some(Separator::Comma))).unwrap();
                let (cells, signs) = (&sample.rows[0].cells, Signs::of(&sample, 0, 1));
                rule(&FirstRow { cells, signs, sample: &sample, below: 1, format: &format }).is_some()
            };
            assert!(applies(fitting) && !applies(other), "{fitting:?}");
        }
    }
}
