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

use crate::{Cell, Error, Ints, Result, Table, parallel};

/// The counts in whichever form was quickest to make. Rows and columns may be empty.
pub(crate) enum Counts {
    Flat(Flat),
    Bucketed(Bucketed<u32>),
    Weighted(Bucketed<u64>),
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
    let counts = match (try_flat(&axes), weights) {
        (Some(flat), _) => Counts::Flat(flat),
        (None, None) => Counts::Bucketed(Bucketed::count(keys, &mut axes, None)?),
        (None, Some(_)) => Counts::Weighted(Bucketed::count(keys, &mut axes, weights)?),
    };
    axes.iter_mut().for_each(Axis::forget_items);
    Ok(Counted { counts, axes })
}

impl Counted {
    /// The items that have this key on the partition's side (0) or the ground truth's (1).
    pub fn size_of(&self, side: usize, key: i64) -> u64 {
        let Some(at) = self.axes[side].number(key) else { return 0 };
        match (&self.counts, side) {
            (Counts::Flat(flat), _) => flat.line_size(side, at),
            (counts, 0) => {
                let mut size = 0;
                counts.for_each_row(at..at + 1, |_, cells| size = cells.iter().map(|cell| cell.count).sum());
                size
            }
            (counts, _) => counts.column_sizes()[at],
        }
    }
}

impl Counts {
    /// The number of rows and of columns.
    pub fn shape(&self) -> [usize; 2] {
        match self {
            Counts::Flat(flat) => flat.shape,
            Counts::Bucketed(bucketed) => bucketed.shape,
            Counts::Weighted(bucketed) => bucketed.shape,
            Counts::Table(table) => [table.clusters().len(), table.classes().len()],
        }
    }

    pub fn column_sizes(&self) -> Vec<u64> {
        match self {
            Counts::Flat(flat) => flat.column_sizes().into_iter().map(u64::from).collect(),
            Counts::Bucketed(bucketed) => bucketed.column_sizes().into_iter().map(u64::from).collect(),
            Counts::Weighted(bucketed) => bucketed.column_sizes(),
            Counts::Table(table) => table.classes().sizes().to_vec(),
        }
    }

    /// How many threads a pass over the rows should use, given that each needs a column array.
    fn threads(&self) -> usize {
        let entries = match self {
            Counts::Flat(flat) => flat.shape[0] * flat.shape[1],
            Counts::Bucketed(bucketed) => bucketed.items(),
            Counts::Weighted(bucketed) => bucketed.items(),
            Counts::Table(table) => table.cells().len(),
        };
        parallel::threads_for(entries).min(2 * entries / self.shape()[1].max(1)).max(1)
    }

    /// Ranges of rows with about equal work, one a thread.
    fn row_ranges(&self) -> Vec<Range<usize>> {
        match (self, self.threads()) {
            (Counts::Bucketed(bucketed), threads @ 2..) => bucketed.balanced_rows(threads),
            (_, threads) => parallel::ranges(self.shape()[0], threads),
        }
    }

    /// Shows `visit` each row that has items, with its cells in no set order. Each thread folds a
    /// range of rows into a state of its own, and the states come back in row order.
    pub fn fold_rows<S: Send>(
        &self,
        start: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, usize, &[Cell]) + Sync,
    ) -> Vec<S> {
        parallel::each(self.row_ranges(), |rows| {
            let mut state = start();
            self.for_each_row(rows, |row, cells| visit(&mut state, row, cells));
            state
        })
    }

    fn for_each_row(&self, rows: Range<usize>, visit: impl FnMut(usize, &[Cell])) {
        match self {
            Counts::Flat(flat) => flat.for_each_row(rows, visit),
            Counts::Bucketed(bucketed) => bucketed.for_each_row(rows, visit),
            Counts::Weighted(bucketed) => bucketed.for_each_row(rows, visit),
            Counts::Table(table) => table.for_each_row(rows, visit),
        }
    }

    pub fn sizes(&self) -> Sizes {
        let columns = match self {
            Counts::Flat(flat) => return flat.sizes(self.row_ranges()),
            Counts::Bucketed(bucketed) => bucketed.column_histogram.clone(),
            Counts::Weighted(bucketed) => bucketed.column_histogram.clone(),
            Counts::Table(table) => Histogram::of(table.classes().sizes()),
        };
        let tallies = self.fold_rows(<(Tally, Tally)>::default, |(rows, counts), _, cells| {
            let mut size = 0;
            for cell in cells {
                size += cell.count;
                counts.add(cell.count, 1);
            }
            rows.add(size, 1);
        });
        let (rows, cells): (Vec<_>, Vec<_>) = tallies.into_iter().unzip();
        Sizes::new(Tally::merge(rows), columns, Tally::merge(cells))
    }
}

#[cfg(test)]
mod tests;
