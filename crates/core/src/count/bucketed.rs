//! Items sorted into their rows, for tables with many more cells than items. A row's cells are
//! counted when it is visited, so they take no memory.

use std::ops::{AddAssign, Range};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::{Axis, Entry, Histogram, Tally, labels_changed, threads_with_arrays};
use crate::input::{BLOCK, blocks};
use crate::{Ints, Result, narrow, parallel};

pub(crate) struct Bucketed {
    pub shape: [usize; 2],
    /// Row `r`'s items lie between entries `r` and `r + 1`.
    bounds: Vec<u32>,
    columns: Vec<u32>,
    weights: Option<Vec<u64>>,
}

impl Bucketed {
    /// A counting sort, in which each thread places its own share of the items.
    pub fn count(keys: [&Ints; 2], axes: &[Axis; 2], weights: Option<&Ints>) -> Result<Self> {
        let items = keys[0].len();
        let shape = [axes[0].width(), axes[1].width()];
        let shares = parallel::ranges(items, threads_with_arrays(items, shape[0]));
        let cursors = parallel::each(shares.clone(), |share| row_sizes(keys[0], &axes[0], share));
        let mut cursors: Vec<Vec<u32>> =
            cursors.into_iter().collect::<Option<_>>().ok_or_else(labels_changed)?;
        let mut start = 0;
        for row in 1..=shape[0] {
            cursors.iter_mut().for_each(|cursors| start += std::mem::replace(&mut cursors[row], start));
        }

        // The threads write to different places. Relaxed stores say so to the compiler at no cost.
        let columns: Vec<AtomicU32> = vec![0; items].into_iter().map(AtomicU32::new).collect();
        let sorted_weights: Vec<AtomicU64> =
            vec![0; weights.map_or(0, Ints::len)].into_iter().map(AtomicU64::new).collect();
        let placed = parallel::each(shares.into_iter().zip(cursors).collect(), |(share, mut cursors)| {
            let (mut places, mut numbers, next) = ([0; BLOCK], [0; BLOCK], &mut cursors[1..]);
            for block in blocks(share) {
                let (places, numbers) = (&mut places[..block.len()], &mut numbers[..block.len()]);
                (axes[0].read(keys[0], block.start, places) && axes[1].read(keys[1], block.start, numbers))
                    .then_some(())?;
                for place in places.iter_mut() {
                    let cursor = &mut next[*place as usize];
                    *place = std::mem::replace(cursor, *cursor + 1);
                }
                for (&place, &column) in places.iter().zip(&*numbers) {
                    columns.get(place as usize)?.store(column, Relaxed);
                }
                if let Some(weights) = weights {
                    places.iter().zip(block).for_each(|(&place, at)| {
                        sorted_weights[place as usize].store(weights.key(at).cast_unsigned(), Relaxed)
                    });
                }
            }
            Some(cursors)
        });
        // The last thread's cursors have come to the ends of the rows, unless the keys changed meanwhile.
        let bounds = placed.into_iter().try_fold(Vec::new(), |_, cursors| cursors);
        let bounds = bounds
            .filter(|bounds| bounds.is_sorted() && bounds[shape[0]] as usize == items)
            .ok_or_else(labels_changed)?;
        let weights = weights.map(|_| sorted_weights.into_iter().map(AtomicU64::into_inner).collect());
        Ok(Self { shape, bounds, columns: columns.into_iter().map(AtomicU32::into_inner).collect(), weights })
    }

    pub fn items(&self) -> usize {
        self.columns.len()
    }

    pub fn row_size(&self, row: usize) -> u64 {
        let span = self.bounds[row] as usize..self.bounds[row + 1] as usize;
        self.weights.as_ref().map_or(span.len() as u64, |weights| weights[span].iter().sum())
    }

    fn column_sums<T: Copy + Default + AddAssign>(&self, weights: impl Iterator<Item = T>) -> Vec<T> {
        let mut sums = vec![T::default(); self.shape[1]];
        self.columns.iter().zip(weights).for_each(|(&column, weight)| sums[column as usize] += weight);
        sums
    }

    pub fn column_sizes(&self) -> Vec<u64> {
        match &self.weights {
            Some(weights) => self.column_sums(weights.iter().copied()),
            None => self.column_sums(std::iter::repeat(1u32)).into_iter().map(u64::from).collect(),
        }
    }

    /// The histogram of the rows (side 0) or of the columns (side 1).
    pub fn histogram(&self, side: usize) -> Histogram {
        match (side, &self.weights) {
            (0, _) => Tally::of((0..self.shape[0]).map(|row| self.row_size(row))).finish(),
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

    /// Rows are short and their lengths unpredictable, so no loop here is over one row's items.
    pub fn for_each_batch(&self, rows: Range<usize>, mut visit: impl FnMut(&[Entry])) {
        // Cells are numbered from 1 as they appear. A column remembers its latest.
        let mut latest = vec![0u32; self.shape[1]];
        let mut entries = Vec::new();
        let (mut first_held, mut first_of_row, mut next_cell) = (1, 1, 1);
        let (mut next_row, mut row) = (rows.start, 0);
        for block in blocks(self.bounds[rows.start] as usize..self.bounds[rows.end] as usize) {
            // Each row marks its first item with its number plus one. An empty row's mark is overwritten.
            let mut marks = [0; BLOCK];
            while (self.bounds[next_row] as usize) < block.end {
                marks[self.bounds[next_row] as usize - block.start] = narrow(next_row + 1);
                next_row += 1;
            }
            entries.resize((next_cell - first_held) as usize + block.len(), Entry::default());
            for ((at, &class), mark) in block.clone().zip(&self.columns[block]).zip(marks) {
                let weight = self.weights.as_ref().map_or(1, |weights| weights[at]);
                row = row.max(mark);
                first_of_row = std::hint::select_unpredictable(mark > 0, next_cell, first_of_row);
                if weight > 0 {
                    let cell = &mut latest[class as usize];
                    let is_new = *cell < first_of_row;
                    *cell = std::hint::select_unpredictable(is_new, next_cell, *cell);
                    next_cell += u32::from(is_new);
                    let entry = &mut entries[(*cell - first_held) as usize];
                    *entry = Entry { cluster: row - 1, class, count: entry.count + weight };
                }
            }
            // The last row may go on in the next block.
            entries.truncate((next_cell - first_held) as usize);
            visit(entries.drain(..(first_of_row - first_held) as usize).as_slice());
            first_held = first_of_row;
        }
        visit(&entries);
    }
}

/// The size of row `r` at index `r + 1`. `None` if a key is off the axis.
fn row_sizes(keys: &Ints, axis: &Axis, share: Range<usize>) -> Option<Vec<u32>> {
    let (mut sizes, mut rows) = (vec![0; axis.width() + 1], [0; BLOCK]);
    for block in blocks(share) {
        let rows = &mut rows[..block.len()];
        axis.read(keys, block.start, rows).then_some(())?;
        rows.iter().for_each(|&row| sizes[row as usize + 1] += 1);
    }
    Some(sizes)
}
