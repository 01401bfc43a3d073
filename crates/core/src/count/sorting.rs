//! A counting sort of the items by their rows.
//!
//! With very many rows in no order, each item would miss the cache three times. So they go first into
//! bands of rows, which are few, and each band is then sorted inside the cache.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64};

use super::{Axis, labels_changed, threads_with_arrays};
use crate::input::{BLOCK, blocks};
use crate::{Ints, Result, Side, checkpoint_at, ensure_room, parallel};

/// The fewest rows that repay bands.
const BANDS_FROM: usize = 1 << 19;
/// About how many bands there are, as a power of two.
const BANDS_LOG: u32 = 7;

pub(super) struct Sorted {
    /// Row `r`'s items lie between entries `r` and `r + 1`.
    pub bounds: Vec<u32>,
    pub columns: Vec<u32>,
    pub weights: Option<Vec<u64>>,
}

impl Sorted {
    /// Each thread places its own share of the items.
    pub fn by_row(keys: [&Ints; 2], axes: &[Axis; 2], weights: Option<&Ints>) -> Result<Self> {
        let (items, rows) = (keys[Side::Partition].len(), axes[Side::Partition].width());
        let shift = band_shift(keys[Side::Partition], &axes[Side::Partition]);
        let bands = rows.div_ceil(1 << shift);
        let shares = parallel::ranges(items, threads_with_arrays(items, bands));
        let per_item = 1 + usize::from(shift > 0) + 2 * usize::from(weights.is_some());
        ensure_room(
            items.saturating_mul(per_item).saturating_add(rows * shares.len() + 2 * axes[Side::Gt].width()),
            4,
        );

        let placing = Placing::new(keys, axes, weights, shift);
        let sizes = parallel::each(shares.clone(), |share| placing.band_sizes(share, bands));
        let mut cursors: Vec<Vec<u32>> =
            sizes.into_iter().collect::<Option<_>>().ok_or_else(labels_changed)?;
        // Each size becomes the place where that thread's items of that band start.
        let mut start = 0;
        for band in 1..=bands {
            checkpoint_at(band);
            cursors.iter_mut().for_each(|cursors| start += std::mem::replace(&mut cursors[band], start));
        }

        let placed = parallel::each(shares.into_iter().zip(cursors).collect(), |(share, mut cursors)| {
            placing.place(share, &mut cursors[1..]).map(|()| cursors)
        });
        // The last thread's cursors have come to the ends of the bands, unless the keys changed meanwhile.
        let bounds = placed.into_iter().try_fold(Vec::new(), |_, cursors| cursors);
        let bounds = bounds.filter(|bounds| bounds.is_sorted() && bounds[bands] as usize == items);
        let sorted = Self {
            bounds: bounds.ok_or_else(labels_changed)?,
            columns: placing.columns.into_iter().map(AtomicU32::into_inner).collect(),
            weights: weights.map(|_| placing.sorted_weights.into_iter().map(AtomicU64::into_inner).collect()),
        };
        if shift == 0 {
            return Ok(sorted);
        }
        let rows_in_bands = Vec::from_iter(placing.rows_in_bands.into_iter().map(AtomicU16::into_inner));
        sorted.with_bands_sorted(&rows_in_bands, rows, shift).ok_or_else(labels_changed)
    }

    fn with_bands_sorted(mut self, mut rows_in_bands: &[u16], rows: usize, shift: u32) -> Option<Self> {
        let (items, mut bounds) = (self.columns.len(), vec![0; rows + 1]);
        let (mut columns, mut weights) = (&mut self.columns[..], self.weights.as_deref_mut());
        let band = |(span, ends): (&[u32], _)| {
            let own = ..(span[1] - span[0]) as usize;
            Some(Band {
                start: span[0],
                ends,
                rows: rows_in_bands.split_off(own)?,
                columns: columns.split_off_mut(own)?,
                weights: weights.as_mut().and_then(|weights| weights.split_off_mut(own)),
            })
        };
        let bands = self
            .bounds
            .windows(2)
            .zip(bounds[1..].chunks_mut(1 << shift))
            .map(band)
            .collect::<Option<_>>()?;
        let sorted = parallel::map_slices(items, bands, |bands| {
            let mut spare = Spare::default();
            bands.iter_mut().try_for_each(|band| band.sort(&mut spare))
        });
        sorted.into_iter().collect::<Option<()>>()?;
        Some(Self { bounds, ..self })
    }
}

/// How many low bits of a row's number tell it from the others in its band.
fn band_shift(keys: &Ints, axis: &Axis) -> u32 {
    if axis.width() < BANDS_FROM || keys.len() < BANDS_FROM {
        return 0;
    }
    let (shift, mut rows) = ((axis.width().ilog2() - BANDS_LOG).min(u16::BITS), [0; BLOCK]);
    axis.read(keys, keys.len() / 2, &mut rows);
    let jumps = rows.windows(2).filter(|pair| pair[0] >> shift != pair[1] >> shift).count();
    if jumps > BLOCK / 4 { shift } else { 0 }
}

/// Items on their way into their bands. With no shift, each row is a band.
struct Placing<'a> {
    keys: [&'a Ints; 2],
    axes: &'a [Axis; 2],
    weights: Option<&'a Ints>,
    shift: u32,
    /// The threads write to different places. Relaxed stores say so to the compiler at no cost.
    columns: Vec<AtomicU32>,
    sorted_weights: Vec<AtomicU64>,
    rows_in_bands: Vec<AtomicU16>,
}

impl<'a> Placing<'a> {
    fn new(keys: [&'a Ints; 2], axes: &'a [Axis; 2], weights: Option<&'a Ints>, shift: u32) -> Self {
        let items = keys[Side::Gt].len();
        let columns = vec![0; items].into_iter().map(AtomicU32::new).collect();
        let sorted_weights = vec![0; weights.map_or(0, Ints::len)].into_iter().map(AtomicU64::new).collect();
        let rows_in_bands =
            vec![0; if shift > 0 { items } else { 0 }].into_iter().map(AtomicU16::new).collect();
        Self { keys, axes, weights, shift, columns, sorted_weights, rows_in_bands }
    }

    fn read(&self, side: Side, start: usize, numbers: &mut [u32]) -> Option<()> {
        self.axes[side].read(self.keys[side], start, numbers).then_some(())
    }

    /// The size of band `b` at index `b + 1`. `None` if a key is off the axis.
    fn band_sizes(&self, share: Range<usize>, bands: usize) -> Option<Vec<u32>> {
        let (mut sizes, mut rows) = (vec![0; bands + 1], [0; BLOCK]);
        let ahead = self.keys[Side::Partition].lookahead();
        for block in blocks(share) {
            let rows = &mut rows[..block.len()];
            self.read(Side::Partition, block.start, rows)?;
            for (item, rows) in block.step_by(8).zip(rows.chunks(8)) {
                ahead.fetch_after(item);
                rows.iter().for_each(|&row| sizes[(row >> self.shift) as usize + 1] += 1);
            }
        }
        Some(sizes)
    }

    /// Puts each item of `share` at its band's cursor. `None` if the keys have changed.
    #[expect(clippy::cast_possible_truncation, reason = "a row's place in its band has at most 16 bits")]
    fn place(&self, share: Range<usize>, cursors: &mut [u32]) -> Option<()> {
        let [mut rows, mut columns, mut places] = [[0; BLOCK]; 3];
        let (ahead, shift) = (self.keys.map(Ints::lookahead), self.shift);
        let (all_columns, all_rows) = (&self.columns[..], &self.rows_in_bands[..]);
        for block in blocks(share) {
            let (rows, places) = (&mut rows[..block.len()], &mut places[..block.len()]);
            self.read(Side::Partition, block.start, rows)?;
            self.read(Side::Gt, block.start, &mut columns[..block.len()])?;
            for (item, (places, rows)) in
                block.clone().step_by(8).zip(places.chunks_mut(8).zip(rows.chunks(8)))
            {
                ahead.iter().for_each(|keys| keys.fetch_after(item));
                for (place, &row) in places.iter_mut().zip(rows) {
                    let cursor = &mut cursors[(row >> shift) as usize];
                    *place = std::mem::replace(cursor, *cursor + 1);
                }
            }
            for (&place, &column) in places.iter().zip(&columns) {
                all_columns.get(place as usize)?.store(column, Relaxed);
            }
            if shift > 0 {
                for (&place, &row) in places.iter().zip(&*rows) {
                    all_rows[place as usize].store((row & ((1 << shift) - 1)) as u16, Relaxed);
                }
            }
            if let Some(weights) = self.weights {
                for (&place, at) in places.iter().zip(block) {
                    self.sorted_weights[place as usize].store(weights.key(at).cast_unsigned(), Relaxed);
                }
            }
        }
        Some(())
    }
}

/// Some neighbouring rows, and their items.
struct Band<'a> {
    /// The items before the band.
    start: u32,
    /// Gets where each row ends.
    ends: &'a mut [u32],
    rows: &'a [u16],
    columns: &'a mut [u32],
    weights: Option<&'a mut [u64]>,
}

/// Memory that serves one band after another.
#[derive(Default)]
struct Spare {
    columns: Vec<u32>,
    weights: Vec<u64>,
}

impl Band<'_> {
    /// `None` if an item's row is not the band's, since the keys changed.
    fn sort(&mut self, spare: &mut Spare) -> Option<()> {
        for block in blocks(0..self.rows.len()) {
            self.rows[block]
                .iter()
                .try_for_each(|&row| self.ends.get_mut(usize::from(row)).map(|size| *size += 1))?;
        }
        let mut start = 0;
        self.ends.iter_mut().for_each(|size| start += std::mem::replace(size, start));
        if let Some(weights) = &mut self.weights {
            rearrange(weights, self.rows, &mut self.ends.to_vec(), &mut spare.weights);
        }
        rearrange(self.columns, self.rows, self.ends, &mut spare.columns);
        self.ends.iter_mut().for_each(|end| *end += self.start);
        Some(())
    }
}

/// Moves each value to its row's cursor.
fn rearrange<T: Copy>(values: &mut [T], rows: &[u16], cursors: &mut [u32], spare: &mut Vec<T>) {
    ensure_room(values.len(), 2 * size_of::<T>());
    values.clone_into(spare);
    for block in blocks(0..values.len()) {
        for (&value, &row) in spare[block.clone()].iter().zip(&rows[block]) {
            let cursor = &mut cursors[usize::from(row)];
            values[*cursor as usize] = value;
            *cursor += 1;
        }
    }
}
