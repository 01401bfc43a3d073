//! Counts the items in each pair of labels, in memory linear in the items.

mod axis;
mod bucketed;
mod flat;
mod histogram;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use axis::Axis;
use bucketed::Bucketed;
use flat::Flat;
use histogram::Tally;
pub(crate) use histogram::{Histogram, Sizes};

use crate::{Cell, Error, Ints, Result, Table, narrow, parallel};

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

/// Another thread, or the caller between two uses, wrote to a lent array.
pub(crate) fn labels_changed() -> Error {
    Error::invalid("The labels changed after they were passed in. Pass a copy, or compare them again.")
}

/// Counts equally long columns of keys: the partition's, then the ground truth's.
pub(crate) fn count(keys: [&Ints; 2], weights: Option<&Ints>) -> Result<Counted> {
    let items = keys[0].len();
    let try_flat = |axes: &[Axis; 2]| if weights.is_none() { Flat::count(keys, axes) } else { None };
    // A sample usually reveals the labels, which saves a pass over them.
    if let Some(axes) = Axis::guess_both(keys)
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
    /// The items that have this key on the partition's side (0) or the ground truth's (1).
    pub fn size_of(&self, side: usize, key: i64) -> u64 {
        let Some(at) = self.axes[side].number(key) else { return 0 };
        match (&self.counts, side) {
            (Counts::Flat(flat), _) => flat.line_size(side, at),
            (Counts::Bucketed(bucketed), 0) => bucketed.row_size(at),
            (counts, _) => counts.margin(side)[at],
        }
    }
}

impl Counts {
    /// The steps in a pass over the cells.
    pub fn work(&self) -> usize {
        match self {
            Counts::Flat(flat) => flat.shape[0] * flat.shape[1],
            Counts::Bucketed(bucketed) => bucketed.items(),
            Counts::Table(table) => table.cells().len(),
        }
    }

    /// The sizes of the rows (side 0) or of the columns (side 1).
    pub fn margin(&self, side: usize) -> Vec<u64> {
        match (self, side) {
            (Counts::Flat(flat), 0) => (0..flat.shape[0]).map(|row| flat.line_size(0, row)).collect(),
            (Counts::Flat(flat), _) => flat.column_sizes().into_iter().map(u64::from).collect(),
            (Counts::Bucketed(bucketed), 0) => {
                (0..bucketed.shape[0]).map(|row| bucketed.row_size(row)).collect()
            }
            (Counts::Bucketed(bucketed), _) => bucketed.column_sizes(),
            (Counts::Table(table), _) => table.margins()[side].sizes().to_vec(),
        }
    }

    /// Ranges of rows with about equal work, one a thread.
    fn row_ranges(&self) -> Vec<Range<usize>> {
        let threads = |columns| threads_with_arrays(self.work(), columns);
        match self {
            Counts::Flat(flat) => parallel::ranges(flat.shape[0], threads(flat.shape[1])),
            Counts::Bucketed(bucketed) => bucketed.balanced_rows(threads(bucketed.shape[1])),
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
        parallel::each(self.row_ranges(), |rows| {
            let mut state = start();
            self.for_each_batch(rows, &mut |entries| visit(&mut state, entries));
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
                parallel::both(self.work(), [0, 1], |side| bucketed.histogram(side))
            }
            Counts::Table(table) => table.margins().map(|margin| Histogram::of(margin.sizes())),
        };
        let cells = self.fold(Tally::default, |tally, entries| {
            entries.iter().for_each(|entry| tally.add(entry.count, 1))
        });
        Sizes::new(rows, columns, Tally::merge(cells))
    }
}

#[cfg(test)]
mod tests;
