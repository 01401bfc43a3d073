//! A counter for every pair of labels, for tables not much larger than the input.

use std::ops::Range;

use multiversion::multiversion;
use smallvec::SmallVec;

use super::{Axis, Entry, Histogram, Sizes, Tally};
use crate::input::{BLOCK, blocks};
use crate::{Ints, Side, checkpoint, ensure_room, narrow, parallel};

/// Tables up to this size are kept in several interleaved copies, so that a run of equal labels
/// does not queue on one counter.
const INTERLEAVE_UP_TO: usize = 4096;
const COPIES: usize = 4;
/// Counts below this are tallied by comparison, many at a time.
const SMALL: u32 = 6;
const LANES: usize = 16;

pub(crate) struct Flat {
    pub shape: [usize; 2],
    counts: Vec<u32>,
}

impl Flat {
    /// `None` if the table would be too large, if a key lies outside its axis, or if the weights could overflow.
    pub fn count(keys: [&Ints; 2], axes: &[Axis; 2], weights: Option<&Ints>) -> Option<Flat> {
        let items = keys[0].len();
        let shape = [axes[0].width(), padded(axes[1].width())];
        let cells = shape[Side::Partition]
            .checked_mul(shape[Side::Gt])
            .filter(|&cells| cells / 4 <= items + 64 && u32::try_from(cells).is_ok())?;
        let copies = if cells <= INTERLEAVE_UP_TO && items >= 16 * cells + BLOCK { COPIES } else { 1 };
        // Each thread has a table to clear and to add up, which its share of the items must repay.
        let threads = parallel::threads_for(items).min(items / cells).max(1);
        // One block for all threads: the allocator then keeps it for the next call.
        ensure_room(cells, 4 * (copies * threads + 1));
        let mut counts = vec![0; cells * copies * threads];
        let count = |(range, counts): (Range<usize>, &mut [u32])| {
            count_range(
                keys,
                axes,
                weights.map(|weights| (weights, u32::MAX / narrow(items.max(1)))),
                range,
                [shape[Side::Gt], copies].map(narrow),
                counts,
            )
        };
        let are_on_axes = if threads == 1 {
            count((0..items, &mut counts))
        } else {
            let shares = parallel::ranges(items, threads).into_iter().zip(counts.chunks_mut(cells * copies));
            !parallel::each(shares.collect(), count).contains(&false)
        };
        if !are_on_axes {
            return None;
        }
        let (total, others) = counts.split_at_mut(cells * copies);
        others.chunks(total.len()).for_each(|part| add_to(total, part));
        counts.truncate(cells * copies);
        if copies > 1 {
            counts = counts.as_chunks::<COPIES>().0.iter().map(|copies| copies.iter().sum()).collect();
        }
        Some(Flat { shape, counts })
    }

    fn row(&self, row: usize) -> &[u32] {
        &self.counts[row * self.shape[Side::Gt]..][..self.shape[Side::Gt]]
    }

    /// The items in one row or column.
    pub fn line_size(&self, side: Side, at: usize) -> u64 {
        let size: u32 = if side == Side::Partition {
            self.row(at).iter().sum()
        } else {
            self.counts[at..].iter().step_by(self.shape[Side::Gt]).sum()
        };
        size.into()
    }

    pub fn column_sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.shape[Side::Gt]];
        (0..self.shape[Side::Partition]).for_each(|row| add_to(&mut sizes, self.row(row)));
        sizes
    }

    pub fn for_each_row(&self, rows: Range<usize>, mut visit: impl FnMut(&[Entry])) {
        let mut entries = vec![Entry::default(); self.shape[Side::Gt]];
        for row in rows {
            let filled = list_cells(narrow(row), self.row(row), &mut entries);
            visit(&entries[..filled]);
        }
    }

    /// The histograms, without listing the cells.
    pub fn sizes(&self) -> Sizes {
        let of_rows = |range| {
            let (mut rows, mut cells, mut columns) = (
                Tally::default(),
                Tally::default(),
                SmallVec::<[u32; 32]>::from_elem(0, self.shape[Side::Gt]),
            );
            for row in range {
                checkpoint(self.shape[Side::Gt]);
                rows.add(tally_row(self.row(row), &mut columns, &mut cells).into(), 1);
            }
            (rows, columns, cells)
        };
        // Counters are scanned many at a time.
        let threads = parallel::threads_for(self.counts.len() / 8);
        let (rows, columns, cells) = parallel::reduce(
            self.shape[Side::Partition],
            threads,
            of_rows,
            |(rows, mut columns, cells), more| {
                add_to(&mut columns, &more.1);
                (rows.merged(more.0), columns, cells.merged(more.2))
            },
        );
        Sizes::new(rows.finish(), Histogram::of(&columns), cells.finish())
    }
}

/// A row length that puts the diagonal's counters, often the busiest, an odd number of cache lines
/// apart. Near a power of two they would all compete for a few places in the cache.
fn padded(width: usize) -> usize {
    if (16..1500).contains(&width) { (width + 17).next_multiple_of(32) - 17 } else { width }
}

/// Any `weights` come with a number that each must stay below.
#[multiversion(targets("x86_64+avx2"))]
fn count_range(
    keys: [&Ints; 2],
    axes: &[Axis; 2],
    weights: Option<(&Ints, u32)>,
    range: Range<usize>,
    [width, copies]: [u32; 2],
    counts: &mut [u32],
) -> bool {
    let (mut rows, mut columns) = ([0; BLOCK], [0; BLOCK]);
    let ahead = keys.map(Ints::lookahead);
    for block in blocks(range) {
        let (slots, columns) = (&mut rows[..block.len()], &mut columns[..block.len()]);
        if !(axes[0].read(keys[0], block.start, slots) && axes[1].read(keys[1], block.start, columns)) {
            return false;
        }
        for (at, (slot, column)) in slots.iter_mut().zip(&*columns).enumerate() {
            *slot = (*slot * width + *column) * copies + (narrow(at) & (copies - 1));
        }
        if let Some((weights, limit)) = weights {
            // The columns have served, so their memory takes the weights.
            if !weights.read_offsets(block.start, 0, limit, columns) {
                return false;
            }
            slots.iter().zip(columns).for_each(|(&slot, weight)| counts[slot as usize] += *weight);
            continue;
        }
        let (groups, rest) = slots.as_chunks::<8>();
        for (item, group) in (block.start..).step_by(8).zip(groups) {
            ahead.iter().for_each(|keys| keys.fetch_after(item));
            group.iter().for_each(|&slot| counts[slot as usize] += 1);
        }
        rest.iter().for_each(|&slot| counts[slot as usize] += 1);
    }
    true
}

#[multiversion(targets("x86_64+avx2"))]
fn add_to(sums: &mut [u32], counts: &[u32]) {
    for (sum, count) in sums.iter_mut().zip(counts) {
        *sum += count;
    }
}

/// Writes the cells that have items to the front of `cells`, and returns how many there are.
#[multiversion(targets("x86_64+avx2"))]
fn list_cells(cluster: u32, counts: &[u32], cells: &mut [Entry]) -> usize {
    let mut filled = 0;
    for (start, chunk) in (0..).step_by(64).zip(counts.chunks(64)) {
        let mut occupied =
            chunk.iter().enumerate().fold(0u64, |bits, (at, &count)| bits | u64::from(count > 0) << at);
        while occupied != 0 {
            let at = occupied.trailing_zeros();
            cells[filled] = Entry { cluster, class: start + at, count: chunk[at as usize].into() };
            (filled, occupied) = (filled + 1, occupied & (occupied - 1));
        }
    }
    filled
}

/// Adds a row to the column sizes and its counts to `cells`, and returns its size.
#[multiversion(targets("x86_64+avx2"))]
fn tally_row(counts: &[u32], columns: &mut [u32], cells: &mut Tally) -> u32 {
    let mut size = 0;
    for (column, count) in columns.iter_mut().zip(counts) {
        *column += count;
        size += count;
    }
    if size == 0 {
        return 0;
    }
    let (chunks, rest) = counts.as_chunks::<LANES>();
    rest.iter().for_each(|&count| cells.add(count.into(), 1));
    if !chunks.is_empty() {
        for small in 1..SMALL {
            let times: u32 = chunks.as_flattened().iter().map(|&count| u32::from(count == small)).sum();
            cells.add(small.into(), times.into());
        }
        for chunk in
            chunks.iter().filter(|chunk| chunk.iter().fold(0, |most, &count| most.max(count)) >= SMALL)
        {
            chunk.iter().for_each(|&count| cells.add(count.into(), u64::from(count >= SMALL)));
        }
    }
    size
}
