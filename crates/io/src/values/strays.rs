//! Finds a title, a remark or a second header among the labels, where it would pass for an item.

use partscore_core::{checkpoint, plain_integer};

use crate::cell::{as_text, has_digit, is_fraction, is_missing, is_word};
use crate::layout::Layout;
use crate::names::{Role, names_leftovers};
use crate::sheet::{Column, Sheet};

/// The fewest labels among which one can be odd.
const FEWEST_ROWS: usize = 5;
/// More words than this among numbers are labels too.
const MOST_ODD_WORDS: usize = 3;

/// The row of a label that occurs once and is unlike the others.
pub fn stray_row(sheet: &Sheet, column: &Column) -> Option<usize> {
    let Column::Coded(codes, _) = column else { return None };
    let suspects = match sheet.layout {
        _ if sheet.rows < FEWEST_ROWS => return None,
        Layout::Labels => words_among_numbers(column),
        Layout::Table => [0, sheet.rows - 1].into_iter().filter(|&row| is_odd_end(column, row)).collect(),
        _ => return None,
    };
    let occurs_once = |row: usize| codes.iter().filter(|&&code| code == codes[row]).count() == 1;
    // Whether the first row is a header is a question of its own.
    suspects.into_iter().find(|&row| (row > 0 || sheet.header.is_present()) && occurs_once(row))
}

/// The first row of each of a few words in a list of numbers, unless it reads as a label.
fn words_among_numbers(column: &Column) -> Vec<usize> {
    let names = column.texts();
    let words = names.iter().inspect(|_| checkpoint(8)).map(as_text).filter(|name| is_word(name));
    let words = Vec::from_iter(words.take(MOST_ODD_WORDS + 1));
    if words.len() > MOST_ODD_WORDS || words.len() + 1 >= names.len() {
        return Vec::new();
    }
    let is_like_a_label = |word: &str| names_leftovers(word) || (has_digit(word) && !word.contains(' '));
    words.into_iter().filter(|word| !is_like_a_label(word)).filter_map(|word| column.position(word)).collect()
}

/// Whether a table's first or last label is alone of its kind, as in a second header or a footer.
fn is_odd_end(column: &Column, row: usize) -> bool {
    let label = column.get(row);
    let mut others = column.texts().iter().map(as_text).filter(|&other| other != label && !is_missing(other));
    let is_remark = is_word(label) && !has_digit(label) && !names_leftovers(label);
    let is_heading =
        row == 0 && (Role::of(label).names_labels() || label == "categorical" || label.starts_with("--"));
    is_heading
        || ((is_remark || is_fraction(label))
            && others.all(|other| plain_integer(other.as_bytes()).is_some()))
}
