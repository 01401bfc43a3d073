//! Items sorted into their rows, for tables with many more cells than items. A row's cells are
//! counted when it is visited, so they take no memory.

use std::ops::{Add, Range};

use super::{Axis, Histogram, labels_changed};
use crate::input::{BLOCK, blocks};
use crate::{Cell, Ints, Result, parallel};

/// Wide enough for the sum of all items' weights.
pub(crate) trait Count:
    Copy + Default + PartialEq + Add<Output = Self> + Into<u64> + Send + Sync
{
    fn weight(weights: &[u64], at: usize) -> Self;
}

impl Count for u32 {
    #[inline(always)]
    fn weight(_: &[u64], _: usize) -> u32 {
        1
    }
}

impl Count for u64 {
    #[inline(always)]
    fn weight(weights: &[u64], at: usize) -> u64 {
        weights[at]
    }
}

/// One thread's share of the items, ordered by row.
struct Segment {
    /// Row `r` lies between entries `r` and `r + 1`.
    bounds: Vec<u32>,
    columns: Vec<u32>,
    /// Empty if items are not weighted.
    weights: Vec<u64>,
}

pub(crate) struct Bucketed<C> {
    pub shape: [usize; 2],
    pub column_histogram: Histogram,
    segments: Vec<Segment>,
    count_type: std::marker::PhantomData<C>,
}

impl<C: Count> Bucketed<C> {
    pub fn count(keys: [&Ints; 2], axes: &mut [Axis; 2], weights: Option<&Ints>) -> Result<Self> {
        let items = keys[0].len();
        let shape = [axes[0].width(), axes[1].width()];
        // Each segment costs a visit to every row.
        let threads = parallel::threads_for(items).min(items / (4 * shape[0]).max(1)).max(1);
        let segments = parallel::each(parallel::ranges(items, threads), |range| {
            Segment::sort(keys, axes, weights, range)
        });
        let segments = segments.into_iter().collect::<Option<_>>().ok_or_else(labels_changed)?;
        axes.iter_mut().for_each(Axis::forget_items);
        let mut bucketed = Self {
            shape,
            column_histogram: Histogram::default(),
            segments,
            count_type: std::marker::PhantomData,
        };
        bucketed.column_histogram = Histogram::of(&bucketed.column_sizes());
        Ok(bucketed)
    }

    pub fn items(&self) -> usize {
        self.segments.iter().map(|segment| segment.columns.len()).sum()
    }

    pub fn column_sizes(&self) -> Vec<C> {
        let mut sizes = vec![C::default(); self.shape[1]];
        for Segment { columns, weights, .. } in &self.segments {
            for (at, &column) in columns.iter().enumerate() {
                sizes[column as usize] = sizes[column as usize] + C::weight(weights, at);
            }
        }
        sizes
    }

    /// Ranges of rows that hold about equally many items.
    pub fn balanced_rows(&self, parts: usize) -> Vec<Range<usize>> {
        let items_before =
            |row: usize| self.segments.iter().map(|segment| segment.bounds[row] as usize).sum::<usize>();
        let (mut ranges, mut start) = (Vec::new(), 0);
        for share in &parallel::ranges(self.items(), parts)[1..] {
            let mut end = start;
            for step in (0..usize::BITS).rev().map(|bit| 1 << bit) {
                if step <= self.shape[0] - end && items_before(end + step) <= share.start {
                    end += step;
                }
            }
            ranges.push(start..end);
            start = end;
        }
        ranges.push(start..self.shape[0]);
        ranges
    }

    pub fn for_each_row(&self, rows: Range<usize>, mut visit: impl FnMut(usize, &[Cell])) {
        let mut counts = vec![C::default(); self.shape[1]];
        let mut cells = Vec::new();
        for row in rows {
            let mut filled = 0;
            for Segment { bounds, columns, weights } in &self.segments {
                let span = bounds[row] as usize..bounds[row + 1] as usize;
                let room = (filled + span.len()).min(self.shape[1]) + 1;
                if cells.len() < room {
                    cells.resize(room, Cell::default());
                }
                for (at, &column) in span.clone().zip(&columns[span]) {
                    let (count, weight) = (&mut counts[column as usize], C::weight(weights, at));
                    // Written every time and kept only when new: a branch here would be mispredicted.
                    cells[filled].class = column;
                    filled += usize::from((*count == C::default()) & (weight != C::default()));
                    *count = *count + weight;
                }
            }
            for cell in &mut cells[..filled] {
                cell.count = std::mem::take(&mut counts[cell.class as usize]).into();
            }
            if filled > 0 {
                visit(row, &cells[..filled]);
            }
        }
    }
}

impl Segment {
    /// A counting sort. `None` if the keys change between its passes.
    fn sort(keys: [&Ints; 2], axes: &[Axis; 2], weights: Option<&Ints>, range: Range<usize>) -> Option<Self> {
        let (mut rows, mut columns, mut places) = ([0; BLOCK], [0; BLOCK], [0; BLOCK]);
        let mut bounds = vec![0u32; axes[0].width() + 1];
        let next = &mut bounds[1..];
        for block in blocks(range.clone()) {
            let rows = &mut rows[..block.len()];
            axes[0].read(keys[0], block.start, rows).then_some(())?;
            rows.iter().for_each(|&row| next[row as usize] += 1);
        }
        let mut start = 0;
        for size in next.iter_mut() {
            start += std::mem::replace(size, start);
        }
        let mut sorted = vec![0; range.len()];
        let mut sorted_weights = vec![0; weights.map_or(0, |_| range.len())];
        for block in blocks(range.clone()) {
            let (rows, columns) = (&mut rows[..block.len()], &mut columns[..block.len()]);
            (axes[0].read(keys[0], block.start, rows) && axes[1].read(keys[1], block.start, columns))
                .then_some(())?;
            for (place, &row) in places.iter_mut().zip(&*rows) {
                *place = next[row as usize];
                next[row as usize] += 1;
            }
            for (&place, &column) in places.iter().zip(&*columns) {
                *sorted.get_mut(place as usize)? = column;
            }
            if let Some(weights) = weights {
                for (&place, at) in places.iter().zip(block) {
                    sorted_weights[place as usize] = weights.key(at).cast_unsigned();
                }
            }
        }
        let whole = bounds.is_sorted() && bounds[bounds.len() - 1] as usize == range.len();
        whole.then_some(Self { bounds, columns: sorted, weights: sorted_weights })
    }
}
