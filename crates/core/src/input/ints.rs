//! Integer arrays of any width, owned here or lent by the host.

use std::ops::{Deref, Range};
use std::sync::Arc;

use multiversion::multiversion;

use super::MISSING;

/// A slice kept alive by its owner, which may be a host's buffer.
pub struct Shared<T>(Arc<dyn AsRef<[T]> + Send + Sync>);

impl<T> Shared<T> {
    pub fn new(owner: impl AsRef<[T]> + Send + Sync + 'static) -> Self {
        Self(Arc::new(owner))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        (*self.0).as_ref()
    }
}

/// An element of [`Ints`]. Its key is its value, but for `u64`, whose upper half wraps.
trait Element: Copy + Ord {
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

/// How many items the kernels convert at a time: few enough to stay in the first-level cache.
pub(crate) const BLOCK: usize = 1024;

/// `range` cut into blocks.
pub(crate) fn blocks(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let end = range.end;
    range.step_by(BLOCK).map(move |start| start..end.min(start + BLOCK))
}

impl Ints {
    pub fn len(&self) -> usize {
        with_slice!(self, values => values.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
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
        with_slice!(self, values => positions.iter().map(|&at| values[at as usize]).collect::<Vec<_>>().into())
    }

    /// The same numbers in 16 bits, if they fit.
    #[expect(clippy::cast_possible_truncation, reason = "the bounds are checked first")]
    pub(crate) fn narrowed(self) -> Ints {
        let fits = |key| i16::try_from(self.number(key)).is_ok();
        match (!self.is_empty()).then(|| self.bounds(0..self.len())) {
            Some((low, high)) if fits(low) && fits(high) => {
                with_slice!(&self, values => values.iter().map(|value| value.key() as i16).collect::<Vec<_>>().into())
            }
            _ => self,
        }
    }

    /// The keys as 32-bit codes, with [`MISSING`] for any that does not fit.
    pub fn to_codes(&self) -> Vec<i32> {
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

    /// The least and greatest key in a range that is not empty.
    pub fn bounds(&self, range: Range<usize>) -> (i64, i64) {
        with_slice!(self, values => bounds(&values[range]))
    }

    /// Writes `key - low` for the items from `start` on. Returns whether all lie below `width`.
    pub(crate) fn read_offsets(&self, start: usize, low: i64, width: u32, offsets: &mut [u32]) -> bool {
        with_slice!(self, values => offsets_from(&values[start..], low, width, offsets))
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn bounds<T: Element>(values: &[T]) -> (i64, i64) {
    // Independent lanes hide the latency of a 64-bit minimum.
    let (mut lows, mut highs) = ([values[0]; 16], [values[0]; 16]);
    let (chunks, rest) = values.as_chunks::<16>();
    for chunk in chunks {
        for lane in 0..16 {
            lows[lane] = lows[lane].min(chunk[lane]);
            highs[lane] = highs[lane].max(chunk[lane]);
        }
    }
    let extremes = lows.iter().chain(&highs).chain(rest);
    let (low, high) =
        extremes.fold((values[0], values[0]), |(low, high), &value| (low.min(value), high.max(value)));
    // Unsigned values on both sides of 2^63 have keys at both ends of the signed range.
    if low.key() <= high.key() { (low.key(), high.key()) } else { (i64::MIN, i64::MAX) }
}

#[multiversion(targets("x86_64+avx2"))]
#[expect(clippy::cast_possible_truncation, reason = "the upper halves are checked apart")]
fn offsets_from<T: Element>(values: &[T], low: i64, width: u32, offsets: &mut [u32]) -> bool {
    let (mut all_bits, mut greatest) = (0u64, 0u32);
    for (offset, value) in offsets.iter_mut().zip(values) {
        let wide = value.key().wrapping_sub(low).cast_unsigned();
        all_bits |= wide;
        *offset = wide as u32;
        greatest = greatest.max(*offset);
    }
    all_bits >> 32 == 0 && greatest < width
}
