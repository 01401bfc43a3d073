//! Items sorted into their rows, for tables with many more cells than items. A row's cells are
//! counted when it is visited, so they take no memory.

use std::hint::select_unpredictable;
use std::ops::{AddAssign, Range};

use prefetch_index::prefetch_index;

use super::sorting::Sorted;
use super::{Axis, Entry, Histogram, Tally};
use crate::input::{BLOCK, blocks};
use crate::{Ints, Result, Side, ensure_room, narrow, parallel};

/// How many items ahead a column's counter is fetched.
const AHEAD: usize = 48;

pub(crate) struct Bucketed {
    pub shape: [usize; 2],
    /// Row `r`'s items lie between entries `r` and `r + 1`.
    bounds: Vec<u32>,
    columns: Vec<u32>,
    weights: Option<Vec<u64>>,
}

impl Bucketed {
    pub fn count(keys: [&Ints; 2], axes: &[Axis; 2], weights: Option<&Ints>) -> Result<Self> {
        let Sorted { bounds, columns, weights } = Sorted::by_row(keys, axes, weights)?;
        Ok(Self { shape: axes.each_ref().map(Axis::width), bounds, columns, weights })
    }

    pub fn items(&self) -> usize {
        self.columns.len()
    }

    pub fn row_size(&self, row: usize) -> u64 {
        let span = self.bounds[row] as usize..self.bounds[row + 1] as usize;
        self.weights.as_ref().map_or(span.len() as u64, |weights| weights[span].iter().sum())
    }

    fn column_sums<T: Copy + Default + AddAssign>(&self, mut weights: impl Iterator<Item = T>) -> Vec<T> {
        ensure_room(self.shape[Side::Gt], size_of::<T>());
        let mut sums = vec![T::default(); self.shape[Side::Gt]];
        for block in blocks(0..self.columns.len()) {
            self.columns[block]
                .iter()
                .zip(&mut weights)
                .for_each(|(&column, weight)| sums[column as usize] += weight);
        }
        sums
    }

    pub fn column_sizes(&self) -> Vec<u64> {
        match &self.weights {
            Some(weights) => self.column_sums(weights.iter().copied()),
            None => self.column_sums(std::iter::repeat(1u32)).into_iter().map(u64::from).collect(),
        }
    }

    /// The histogram of the rows or of the columns.
    pub fn histogram(&self, side: Side) -> Histogram {
        match (side, &self.weights) {
            (Side::Partition, _) => {
                Tally::of((0..self.shape[Side::Partition]).map(|row| self.row_size(row))).finish()
            }
            (_, Some(_)) => Histogram::of(&self.column_sizes()),
            (_, None) => Histogram::of(&self.column_sums(std::iter::repeat(1u32))),
        }
    }

    /// Ranges of rows that hold about equally many items.
    pub fn balanced_rows(&self, parts: usize) -> Vec<Range<usize>> {
        let row_at = |item: usize| self.bounds.partition_point(|&start| (start as usize) < item);
        parallel::ranges(self.items(), parts)
            .into_iter()
            .map(|share| row_at(share.start)..row_at(share.end))
            .collect()
    }

    /// Shows `visit` the cells of these rows, some whole rows at a time.
    ///
    /// Rows are short and their lengths unpredictable, so no loop here is over one row's items.
    pub fn for_each_batch(&self, rows: Range<usize>, mut visit: impl FnMut(&[Entry])) {
        let mut cells = OpenCells::new(self.shape[Side::Gt]);
        let mut next_row = rows.start;
        for block in blocks(self.bounds[rows.start] as usize..self.bounds[rows.end] as usize) {
            // Each row marks its first item with its number plus one. An empty row's mark is overwritten.
            let mut marks = [0; BLOCK];
            while (self.bounds[next_row] as usize) < block.end {
                marks[self.bounds[next_row] as usize - block.start] = narrow(next_row + 1);
                next_row += 1;
            }
            let weights = self.weights.as_ref().map(|weights| &weights[block.clone()]);
            cells.add(&self.columns[block.start..], block.len(), weights, &marks);
            cells.hand_over_whole_rows(&mut visit);
        }
        visit(&cells.entries);
    }
}

/// The cells that are being counted. They are numbered from 1 as they appear.
struct OpenCells {
    /// The cells from number `first_held` on.
    entries: Vec<Entry>,
    /// Each column's latest cell, which is in the current row if it is not below `first_of_row`.
    latest: Vec<u32>,
    first_held: u32,
    first_of_row: u32,
    next_cell: u32,
    /// The current row's number plus one.
    row_mark: u32,
}

impl OpenCells {
    fn new(columns: usize) -> Self {
        Self {
            entries: Vec::new(),
            latest: vec![0; columns],
            first_held: 1,
            first_of_row: 1,
            next_cell: 1,
            row_mark: 0,
        }
    }

    /// Counts the first `items` of `columns`. An item whose mark is not zero starts a row.
    #[inline(always)]
    fn add(&mut self, columns: &[u32], items: usize, weights: Option<&[u64]>, marks: &[u32; BLOCK]) {
        let Self { first_held, mut first_of_row, mut next_cell, mut row_mark, .. } = *self;
        self.entries.resize(self.entries.len() + items, Entry::default());
        for (at, (&class, &mark)) in columns[..items].iter().zip(marks).enumerate() {
            prefetch_index(&self.latest, columns.get(at + AHEAD).map_or(0, |&class| class as usize));
            let weight = weights.map_or(1, |weights| weights[at]);
            row_mark = row_mark.max(mark);
            first_of_row = select_unpredictable(mark > 0, next_cell, first_of_row);
            if weight > 0 {
                let cell = &mut self.latest[class as usize];
                let is_new = *cell < first_of_row;
                *cell = select_unpredictable(is_new, next_cell, *cell);
                next_cell += u32::from(is_new);
                let entry = &mut self.entries[(*cell - first_held) as usize];
                *entry = Entry { cluster: row_mark - 1, class, count: entry.count + weight };
            }
        }
        self.entries.truncate((next_cell - first_held) as usize);
        (self.first_of_row, self.next_cell, self.row_mark) = (first_of_row, next_cell, row_mark);
    }

    /// The current row stays, since it may go on in the next block.
    #[inline(always)]
    fn hand_over_whole_rows(&mut self, visit: &mut impl FnMut(&[Entry])) {
        visit(self.entries.drain(..(self.first_of_row - self.first_held) as usize).as_slice());
        self.first_held = self.first_of_row;
    }
}
