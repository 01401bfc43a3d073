//! How one row compares with the columns below it.

use partscore_core::checkpoint;

use super::sample::{Row, RowSample};
use crate::cell::{has_digit, is_missing, is_number, is_word, same_pattern};
use crate::names::Role;

/// The fewest characters at which equal lengths suggest codes of one kind, such as hashes.
const CODE_LENGTH: usize = 8;

#[derive(Default)]
pub struct Signs {
    /// How many cells are conventional column names that do not recur below.
    pub conventional: usize,
    /// How many cells are words above columns of numbers.
    pub words_over_numbers: usize,
    /// A cell has no digit, and all below it have.
    pub stands_out: bool,
    /// A word recurs below, or is numbered as those below are.
    pub word_blends: bool,
    /// A number has numbers below it.
    pub number_blends: bool,
    pub number_recurs: bool,
    pub number_over_words: bool,
}

impl Signs {
    /// The signs of `row` against the rows from `below` on.
    pub fn of(sample: &RowSample, row: usize, below: usize) -> Self {
        let (mut signs, cells) = (Self::default(), &sample.rows[row].cells);
        // A second copy of the whole row is a second header, not a recurrence.
        let rows: Vec<&Row> =
            sample.body(below).filter(|other| sample.width == 1 || other.cells != *cells).collect();
        for (at, cell) in cells.iter().enumerate().take(sample.width).filter(|(_, cell)| !is_missing(cell)) {
            let column: Vec<&str> =
                rows.iter().map(|row| &*row.cells[at]).filter(|cell| !is_missing(cell)).collect();
            signs.add(cell, &column);
        }
        signs
    }

    fn add(&mut self, cell: &str, column: &[&str]) {
        checkpoint(16 * column.len());
        let all = |test: &dyn Fn(&str) -> bool| !column.is_empty() && column.iter().all(|other| test(other));
        let is_code_like_the_rest = || {
            cell.len() >= CODE_LENGTH
                && has_digit(cell)
                && all(&|other| other.len() == cell.len() && is_word(other))
        };
        if is_number(cell) {
            self.number_blends |= column.iter().any(|other| is_number(other));
            self.number_recurs |= column.contains(&cell);
            self.number_over_words |= all(&is_word);
        } else if column.iter().any(|&other| other == cell || same_pattern(other, cell))
            || is_code_like_the_rest()
        {
            self.word_blends = true;
        } else {
            self.conventional += usize::from(Role::of(cell).is_conventional());
            self.words_over_numbers += usize::from(all(&is_number));
            self.stands_out |= column.len() >= 3 && !has_digit(cell) && all(&has_digit);
        }
    }

    pub fn blends(&self) -> bool {
        self.word_blends || self.number_blends
    }

    /// Whether a cell is of another kind than all those below it.
    pub fn is_odd(&self) -> bool {
        self.words_over_numbers > 0 || self.stands_out
    }
}
