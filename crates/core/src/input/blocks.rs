//! Long arrays are worked on a block at a time.

use std::ops::Range;

use prefetch_index::prefetch_index;

use crate::checkpoint;

/// How many items the kernels convert at a time: few enough to stay in the first-level cache.
pub(crate) const BLOCK: usize = 512;

/// Has the next block of an array fetched while this one is worked on. Processors do not foresee reads
/// that come a block at a time, and wait for memory longer than they count.
#[derive(Clone, Copy)]
pub(crate) struct Lookahead<'a> {
    bytes: &'a [u8],
    width: usize,
}

impl<'a> Lookahead<'a> {
    pub fn of<T: bytemuck::Pod>(values: &'a [T]) -> Self {
        Self { bytes: bytemuck::cast_slice(values), width: size_of::<T>() }
    }

    /// To be called for every eighth item.
    #[inline(always)]
    pub fn fetch_after(self, item: usize) {
        prefetch_index(self.bytes, (item + BLOCK).wrapping_mul(self.width));
    }
}

/// `range` cut into blocks.
pub(crate) fn blocks(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    pieces(range, BLOCK)
}

/// `range` cut into pieces of `length`, and a shorter last one. The work may be stopped between them.
pub(super) fn pieces(range: Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> {
    let end = range.end;
    range.step_by(length).enumerate().map(move |(piece, start)| {
        if piece % 16 == 15 {
            checkpoint(16 * length);
        }
        start..end.min(start + length)
    })
}
