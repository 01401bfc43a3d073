//! Counts the items in each pair of labels, in memory linear in the items.

mod bucketed;
mod flat;
mod histogram;
mod list;
mod sorting;

use std::ops::Range;
use std::sync::Arc;

use bucketed::Bucketed;
use flat::Flat;
use histogram::Tally;
pub(crate) use histogram::{Histogram, Sizes};

use crate::input::Axis;
use crate::{
    Cell, Error, Ints, Result, Side, Table, checkpoint, checkpoint_at, ensure_room, narrow, parallel,
};

/// A cell that has items.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub cluster: u32,
    pub class: u32,
    pub count: u64,
}

/// The counts in whichever form was quickest to make. Rows and columns may be empty.
pub(crate) enum Counts {
    Flat(Flat),
    Bucketed(Bucketed),
    Table(Arc<Table>),
}

/// Counts with the label key of each row and column.
pub(crate) struct Counted {
    pub counts: Counts,
    pub axes: [Axis; 2],
}

/// Another thread wrote to a lent array.
pub(crate) fn labels_changed() -> Error {
    Error::invalid("The labels changed while they were being read. Pass a copy.")
}

/// Counts equally long columns of keys: the partition's, then the ground truth's.
pub(crate) fn count(keys: [&Ints; 2], weights: Option<&Ints>) -> Result<Counted> {
    let items = keys[0].len();
    let try_flat = |axes: &[Axis; 2]| Flat::count(keys, axes, weights);
    // Weighted entries may be a table's cells, whose labels must keep the order in which they come.
    let keeps_order = |axes: &[Axis; 2]| axes.iter().all(|axis| matches!(axis, Axis::Offset { .. }));
    // A sample usually reveals the labels, which saves a pass over them.
    if let Some(axes) = Axis::guess_both(keys).filter(|axes| weights.is_none() || keeps_order(axes))
        && let Some(flat) = try_flat(&axes)
    {
        return Ok(Counted { counts: Counts::Flat(flat), axes });
    }
    let mut axes = parallel::both(items, keys, Axis::fit);
    let counts = match try_flat(&axes) {
        Some(flat) => Counts::Flat(flat),
        None => Counts::Bucketed(Bucketed::count(keys, &axes, weights)?),
    };
    axes.iter_mut().for_each(Axis::forget_items);
    Ok(Counted { counts, axes })
}

/// How many threads should share a pass, if each needs an array of `width` numbers to itself.
fn threads_with_arrays(work: usize, width: usize) -> usize {
    parallel::threads_for(work).min((work + work / 2) / width.max(1)).max(1)
}

impl Counted {
    /// The items that have one of these keys on a side.
    pub fn size_of(&self, side: Side, keys: &[i64]) -> u64 {
        let mut numbers = keys.iter().filter_map(|&key| self.axes[side].number(key)).peekable();
        match (&self.counts, side) {
            _ if numbers.peek().is_none() => 0,
            (Counts::Flat(flat), _) => numbers.map(|at| flat.line_size(side, at)).sum(),
            (Counts::Bucketed(bucketed), Side::Partition) => numbers.map(|at| bucketed.row_size(at)).sum(),
            (counts, _) => {
                let sizes = counts.margin(side);
                numbers.map(|at| sizes[at]).sum()
            }
        }
    }
}

impl Counts {
    pub fn shape(&self) -> [usize; 2] {
        match self {
            Counts::Flat(flat) => flat.shape,
            Counts::Bucketed(bucketed) => bucketed.shape,
            Counts::Table(table) => table.margins().map(|margin| margin.len()),
        }
    }

    /// The steps in a pass over the cells.
    pub fn work(&self) -> usize {
        match self {
            Counts::Flat(flat) => flat.shape[Side::Partition] * flat.shape[Side::Gt],
            Counts::Bucketed(bucketed) => bucketed.items(),
            Counts::Table(table) => table.cells().len(),
        }
    }

    /// The sizes of the rows or of the columns.
    pub fn margin(&self, side: Side) -> Vec<u64> {
        ensure_room(self.shape()[side], 2 * 12);
        match (self, side) {
            (Counts::Flat(flat), Side::Partition) => {
                (0..flat.shape[Side::Partition]).map(|row| flat.line_size(side, row)).collect()
            }
            (Counts::Flat(flat), _) => flat.column_sizes().into_iter().map(u64::from).collect(),
            (Counts::Bucketed(bucketed), Side::Partition) => {
                (0..bucketed.shape[Side::Partition]).map(|row| bucketed.row_size(row)).collect()
            }
            (Counts::Bucketed(bucketed), _) => bucketed.column_sizes(),
            (Counts::Table(table), _) => table.margin(side).sizes().to_vec(),
        }
    }

    /// Ranges of rows with about equal work, one a thread.
    fn row_ranges(&self) -> Vec<Range<usize>> {
        let threads = |columns| threads_with_arrays(self.work(), columns);
        match self {
            Counts::Flat(flat) => {
                parallel::ranges(flat.shape[Side::Partition], threads(flat.shape[Side::Gt]))
            }
            Counts::Bucketed(bucketed) => bucketed.balanced_rows(threads(bucketed.shape[Side::Gt])),
            Counts::Table(table) => parallel::ranges(table.clusters().len(), threads(table.classes().len())),
        }
    }

    /// Shows `visit` the cells in batches of whole rows, in no set order within a row. Each thread
    /// folds a range of rows into a state of its own, and the states come back in row order.
    pub fn fold<S: Send>(
        &self,
        start: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &[Entry]) + Sync,
    ) -> Vec<S> {
        let ranges = self.row_ranges();
        // Each thread remembers something of every column, and one row may hold all of them.
        ensure_room(self.shape()[Side::Gt], 36 * ranges.len());
        parallel::each(ranges, |rows| {
            let mut state = start();
            self.for_each_batch(rows, &mut |entries| {
                checkpoint(entries.len() + 1);
                visit(&mut state, entries);
            });
            state
        })
    }

    fn for_each_batch(&self, rows: Range<usize>, visit: &mut dyn FnMut(&[Entry])) {
        match self {
            Counts::Flat(flat) => flat.for_each_row(rows, visit),
            Counts::Bucketed(bucketed) => bucketed.for_each_batch(rows, visit),
            Counts::Table(table) => {
                let mut entries = Vec::new();
                for row in rows {
                    checkpoint_at(row);
                    entries.clear();
                    entries.extend(table.row(row).iter().map(|&Cell { class, count }| Entry {
                        cluster: narrow(row),
                        class,
                        count,
                    }));
                    visit(&entries);
                }
            }
        }
    }

    pub fn sizes(&self) -> Sizes {
        let [rows, columns] = match self {
            Counts::Flat(flat) => return flat.sizes(),
            Counts::Bucketed(bucketed) => {
                parallel::both(self.work(), Side::BOTH, |side| bucketed.histogram(side))
            }
            Counts::Table(table) => table.margins().map(|margin| Histogram::of(margin.sizes())),
        };
        let cells = self.fold(Tally::default, |tally, entries| {
            entries.iter().for_each(|entry| tally.add(entry.count, 1))
        });
        Sizes::new(rows, columns, cells.into_iter().reduce(Tally::merged).unwrap_or_default().finish())
    }
}

#[cfg(test)]
mod tests;
