//! Integer arrays of any width, owned here or lent by the host.

use std::ops::{Deref, Range};
use std::sync::Arc;

use multiversion::multiversion;

use super::MISSING;
use super::blocks::{BLOCK, Lookahead, blocks, pieces};
use crate::{ensure_room, parallel};

/// A slice kept alive by its owner, which may be a host's buffer.
pub struct Shared<T> {
    owner: Arc<dyn AsRef<[T]> + Send + Sync>,
    is_lent: bool,
}

impl<T> Shared<T> {
    pub fn new(owner: impl AsRef<[T]> + Send + Sync + 'static) -> Self {
        Self { owner: Arc::new(owner), is_lent: false }
    }

    /// Memory that the host may change or unmap once the call has returned.
    pub fn lent(owner: impl AsRef<[T]> + Send + Sync + 'static) -> Self {
        Self { is_lent: true, ..Self::new(owner) }
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { owner: Arc::clone(&self.owner), is_lent: self.is_lent }
    }
}

impl<T> Deref for Shared<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        (*self.owner).as_ref()
    }
}

/// An element of [`Ints`]. Its key is its value, but for `u64`, whose upper half wraps.
trait Element: Copy {
    fn key(self) -> i64;
}

macro_rules! define_ints {
    ($($variant:ident($int:ty)),*) => {
        #[derive(Clone)]
        pub enum Ints {
            $($variant(Shared<$int>)),*
        }

        $(impl Element for $int {
            #[inline(always)]
            fn key(self) -> i64 {
                self as i64
            }
        }

        impl From<Shared<$int>> for Ints {
            fn from(values: Shared<$int>) -> Self {
                Self::$variant(values)
            }
        }

        impl From<Vec<$int>> for Ints {
            fn from(values: Vec<$int>) -> Self {
                Self::$variant(Shared::new(values))
            }
        })*

        impl Ints {
            pub fn is_lent(&self) -> bool {
                match self {
                    $(Self::$variant(shared) => shared.is_lent),*
                }
            }
        }

        macro_rules! with_slice {
            ($ints:expr, $slice:ident => $body:expr) => {
                match $ints {
                    $(Ints::$variant(shared) => {
                        let $slice = &**shared;
                        $body
                    })*
                }
            };
        }
    };
}

define_ints!(I8(i8), U8(u8), I16(i16), U16(u16), I32(i32), U32(u32), I64(i64), U64(u64));

impl Ints {
    pub fn len(&self) -> usize {
        with_slice!(self, values => values.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn lookahead(&self) -> Lookahead<'_> {
        with_slice!(self, values => Lookahead::of(values))
    }

    /// The element as 64 bits. Equal elements of one array have equal keys.
    #[inline]
    pub fn key(&self, at: usize) -> i64 {
        with_slice!(self, values => values[at].key())
    }

    /// The number that a key of this array stands for.
    pub fn number(&self, key: i64) -> i128 {
        match self {
            Ints::U64(_) => key.cast_unsigned().into(),
            _ => key.into(),
        }
    }

    /// The key that `number` would have in this array.
    pub(crate) fn key_of(&self, number: i128) -> Option<i64> {
        match self {
            Ints::U64(_) => u64::try_from(number).ok().map(u64::cast_signed),
            _ => i64::try_from(number).ok(),
        }
    }

    /// The elements at these positions.
    pub fn gather(&self, positions: &[u32]) -> Ints {
        fn gather<T: Copy>(values: &[T], positions: &[u32]) -> Vec<T> {
            ensure_room(positions.len(), size_of::<T>());
            let mut gathered = Vec::with_capacity(positions.len());
            for block in blocks(0..positions.len()) {
                gathered.extend(positions[block].iter().map(|&at| values[at as usize]));
            }
            gathered
        }
        with_slice!(self, values => gather(values, positions).into())
    }

    pub(crate) fn slice(&self, range: Range<usize>) -> Ints {
        ensure_room(range.len(), 8);
        with_slice!(self, values => values[range].to_vec().into())
    }

    /// The elements in a new order. `read_places` writes the new positions of the block that starts somewhere.
    pub(crate) fn scatter(&self, mut read_places: impl FnMut(usize, &mut [u32])) -> Ints {
        fn scatter<T: Copy + Default>(
            values: &[T],
            read_places: &mut dyn FnMut(usize, &mut [u32]),
        ) -> Vec<T> {
            ensure_room(values.len(), size_of::<T>());
            let (mut scattered, mut places) = (vec![T::default(); values.len()], [0; BLOCK]);
            for block in blocks(0..values.len()) {
                read_places(block.start, &mut places[..block.len()]);
                places
                    .iter()
                    .zip(&values[block])
                    .for_each(|(&place, &value)| scattered[place as usize] = value);
            }
            scattered
        }
        with_slice!(self, values => scatter(values, &mut read_places).into())
    }

    /// `len` numbers in as few bits as they need. `fill` writes the block that starts at a position,
    /// or gives up by returning false.
    #[expect(clippy::cast_possible_truncation, reason = "each cut number is checked against the whole")]
    pub fn collect(len: usize, fill: impl Fn(usize, &mut [i64]) -> bool + Sync) -> Option<Ints> {
        collect_as(len, &fill, |key| key as i16)
            .or_else(|_| collect_as(len, &fill, |key| key as i32))
            .or_else(|_| collect_as(len, &fill, |key| key))
            .ok()?
    }

    /// The floats as integers, if all are whole numbers of moderate size. `read` fetches a block of them.
    pub fn collect_whole(len: usize, read: impl Fn(usize, &mut [f64]) + Sync) -> Option<Ints> {
        Self::collect(len, |start, keys| {
            let mut floats = [0.0; BLOCK];
            read(start, &mut floats[..keys.len()]);
            whole_numbers(&floats, keys)
        })
    }

    /// A copy of the numbers, in fewer bits if they fit.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "each cut number is checked")]
    pub fn narrowed(&self) -> Ints {
        let narrowed = match self {
            Ints::I32(values) => {
                copy_as(values, |key| key as i8).or_else(|| copy_as(values, |key| key as i16))
            }
            Ints::U32(values) => copy_as(values, |key| key as u16),
            Ints::I64(values) => copy_as(values, |key| key as i8)
                .or_else(|| copy_as(values, |key| key as i16))
                .or_else(|| copy_as(values, |key| key as i32)),
            Ints::U64(values) => {
                copy_as(values, |key| key as u16).or_else(|| copy_as(values, |key| key as u32))
            }
            _ => None,
        };
        narrowed.unwrap_or_else(|| {
            ensure_room(self.len(), 8);
            with_slice!(self, values => values.to_vec().into())
        })
    }

    /// The keys of several arrays, end to end. Either all of them hold `u64`, or none does.
    pub fn end_to_end(pieces: &[&Ints]) -> Ints {
        let len = pieces.iter().map(|piece| piece.len()).sum();
        ensure_room(len, 8);
        let mut keys = Vec::with_capacity(len);
        for piece in pieces {
            piece.for_each_block(0..piece.len(), |_, block| keys.extend_from_slice(block));
        }
        pieces.first().map_or_else(|| Vec::<i64>::new().into(), |first| first.of_same_sign(keys))
    }

    /// The numbers that these keys of this array stand for.
    pub(super) fn of_same_sign(&self, keys: Vec<i64>) -> Ints {
        match self {
            Ints::U64(_) => Vec::from_iter(keys.into_iter().map(i64::cast_unsigned)).into(),
            _ => keys.into(),
        }
    }

    /// The same numbers in memory that no host can change.
    pub fn owned(&self) -> Ints {
        if self.is_lent() { self.narrowed() } else { self.clone() }
    }

    /// The keys as 32-bit codes, with [`MISSING`] for any that does not fit.
    pub fn to_codes(&self) -> Vec<i32> {
        ensure_room(self.len(), 4);
        with_slice!(self, values => values.iter().map(|value| i32::try_from(value.key()).unwrap_or(MISSING)).collect())
    }

    /// Calls `visit` with each block of `range`: its first position and its keys.
    pub fn for_each_block(&self, range: Range<usize>, mut visit: impl FnMut(usize, &[i64])) {
        let mut keys = vec![0; BLOCK.min(range.len())];
        for block in blocks(range) {
            let keys = &mut keys[..block.len()];
            self.read_keys(block.start, keys);
            visit(block.start, keys);
        }
    }

    pub(crate) fn read_keys(&self, start: usize, keys: &mut [i64]) {
        with_slice!(self, values => {
            for (key, value) in keys.iter_mut().zip(&values[start..]) {
                *key = value.key();
            }
        })
    }

    /// The least and greatest key in a range. For an empty one they lie the wrong way round.
    pub fn bounds(&self, range: Range<usize>) -> (i64, i64) {
        const PIECE: usize = 1 << 18;
        let of_piece = |piece: Range<usize>| with_slice!(self, values => bounds(&values[piece]));
        pieces(range, PIECE).map(of_piece).fold((i64::MAX, i64::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// Each `key - low` in few bits, if all lie below `width`.
    pub(crate) fn offsets(&self, low: i64, width: u32) -> Option<Ints> {
        Self::collect(self.len(), |start, offsets| {
            with_slice!(self, values => {
                wide_offsets_from(&values[start..], low, width, offsets)
            })
        })
    }

    /// Writes `key - low` for the items from `start` on. Returns whether all lie below `width`.
    pub(crate) fn read_offsets(&self, start: usize, low: i64, width: u32, offsets: &mut [u32]) -> bool {
        with_slice!(self, values => offsets_from(&values[start..], low, width, offsets))
    }
}

/// `None` unless `cut` keeps every number.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn copy_as<T: Element, U: Element, F: Fn(i64) -> U>(values: &[T], cut: F) -> Option<Ints>
where
    Ints: From<Vec<U>>,
{
    ensure_room(values.len(), size_of::<U>());
    let mut copy = Vec::with_capacity(values.len());
    let lowest = if cut(-1).key() < 0 { -(1 << (8 * size_of::<U>() - 1)) } else { 0 };
    for block in blocks(0..values.len()) {
        let mut all_bits = 0;
        copy.resize(block.end, cut(0));
        for (number, value) in copy[block.clone()].iter_mut().zip(&values[block]) {
            all_bits |= value.key().wrapping_sub(lowest);
            *number = cut(value.key());
        }
        if all_bits >> (8 * size_of::<U>()) != 0 {
            return None;
        }
    }
    Some(copy.into())
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
#[expect(clippy::cast_possible_truncation, reason = "the upper halves are checked apart")]
fn bounds<T: Element>(values: &[T]) -> (i64, i64) {
    // Keys usually lie near the first, and then 32-bit lanes compare them many at a time.
    if let Some(base) = values[0].key().checked_sub(1 << 31).filter(|&base| base < i64::MAX - (1 << 32)) {
        let (mut all_bits, mut low, mut high) = (0u64, u32::MAX, 0);
        for value in values {
            let wide = value.key().wrapping_sub(base).cast_unsigned();
            (all_bits, low, high) = (all_bits | wide, low.min(wide as u32), high.max(wide as u32));
        }
        if all_bits >> 32 == 0 {
            return (base + i64::from(low), base + i64::from(high));
        }
    }
    values
        .iter()
        .fold((i64::MAX, i64::MIN), |(low, high), value| (low.min(value.key()), high.max(value.key())))
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
#[expect(clippy::cast_possible_truncation, reason = "the upper halves are checked apart")]
fn offsets_from<T: Element>(values: &[T], low: i64, width: u32, offsets: &mut [u32]) -> bool {
    let (mut all_bits, mut greatest) = (0u64, 0u32);
    // Narrow keys need only 32-bit lanes, provided that one below `low` cannot wrap into range.
    if size_of::<T>() < 4 && low.unsigned_abs() < 1 << 20 && width < 1 << 20 {
        for (offset, value) in offsets.iter_mut().zip(values) {
            *offset = (value.key() as i32).wrapping_sub(low as i32).cast_unsigned();
            greatest = greatest.max(*offset);
        }
        return greatest < width;
    }
    for (offset, value) in offsets.iter_mut().zip(values) {
        let wide = value.key().wrapping_sub(low).cast_unsigned();
        all_bits |= wide;
        *offset = wide as u32;
        greatest = greatest.max(*offset);
    }
    all_bits >> 32 == 0 && greatest < width
}

#[multiversion(targets("x86_64+avx2"))]
fn wide_offsets_from<T: Element>(values: &[T], low: i64, width: u32, offsets: &mut [i64]) -> bool {
    let mut signs = 0;
    for (offset, value) in offsets.iter_mut().zip(values) {
        *offset = value.key().wrapping_sub(low);
        signs |= *offset | (i64::from(width) - 1).wrapping_sub(*offset);
    }
    signs >= 0
}

struct TooWide;

type Fill<'a> = &'a (dyn Fn(usize, &mut [i64]) -> bool + Sync);

fn collect_as<T>(
    len: usize,
    fill: Fill,
    cut: impl Fn(i64) -> T + Copy + Sync,
) -> Result<Option<Ints>, TooWide>
where
    T: Element + Default + Send,
    Ints: From<Vec<T>>,
{
    ensure_room(len, size_of::<T>());
    let mut numbers = vec![T::default(); len];
    let share = len.div_ceil(parallel::threads_for(len)).max(1);
    let filled = parallel::each(numbers.chunks_mut(share).enumerate().collect(), |(part, numbers)| {
        let mut keys = [0; BLOCK];
        for (block, numbers) in blocks(0..numbers.len()).zip(numbers.chunks_mut(BLOCK)) {
            if !fill(part * share + block.start, &mut keys[..numbers.len()]) {
                return Ok(false);
            }
            cut_keys(&keys, numbers, cut).then_some(()).ok_or(TooWide)?;
        }
        Ok(true)
    });
    Ok(filled.into_iter().try_fold(true, |all, filled| Ok(all & filled?))?.then(|| numbers.into()))
}

/// Returns whether every key survived the cut.
#[multiversion(targets("x86_64+avx2"))]
fn cut_keys<T: Element>(keys: &[i64], numbers: &mut [T], cut: impl Fn(i64) -> T) -> bool {
    let mut lost = 0;
    for (number, &key) in numbers.iter_mut().zip(keys) {
        *number = cut(key);
        lost |= number.key() ^ key;
    }
    lost == 0
}

#[multiversion(targets("x86_64+avx2"))]
fn whole_numbers(floats: &[f64], keys: &mut [i64]) -> bool {
    // Adding this leaves a whole number below 2^51 in the low bits, with no conversion instruction.
    const SHIFT: f64 = (3u64 << 51) as f64;
    let mut whole = true;
    for (key, &float) in keys.iter_mut().zip(floats) {
        *key = (float + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()).cast_signed();
        whole &= (float + SHIFT - SHIFT == float) & (float.abs() < SHIFT / 3.0);
    }
    whole
}
