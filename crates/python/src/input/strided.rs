//! Elements in memory that another library owns.
#![expect(unsafe_code, reason = "they lie behind a raw pointer")]

use std::marker::PhantomData;

use partscore_core::{Ints, Shared, ensure_room};

/// Elements that another library owns.
struct Lent<T, Owner> {
    start: *const T,
    len: usize,
    _owner: Owner,
}

// SAFETY: the elements are only read, and stay in place while their owner lives.
unsafe impl<T: Sync, Owner: Send> Send for Lent<T, Owner> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync, Owner: Sync> Sync for Lent<T, Owner> {}

impl<T, Owner> AsRef<[T]> for Lent<T, Owner> {
    fn as_ref(&self) -> &[T] {
        // SAFETY: `Strided::integers` checked the alignment, and the owner keeps the memory. The core
        // checks every value that it reads, so a write from another thread cannot take it out of bounds.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

/// Elements of one width at equal distances in memory.
#[derive(Clone, Copy)]
pub(super) struct Strided<'a> {
    start: *const u8,
    pub len: usize,
    stride: isize,
    pub width: usize,
    memory: PhantomData<&'a [u8]>,
}

// SAFETY: the elements are only read.
unsafe impl Sync for Strided<'_> {}

impl<'a> Strided<'a> {
    /// # Safety
    /// `len` elements must be readable for `'a`.
    pub unsafe fn new(start: *const u8, len: usize, stride: isize, width: usize) -> Self {
        Self { start, len, stride, width, memory: PhantomData }
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> &'a [u8] {
        assert!(at < self.len);
        // SAFETY: the element is one of those promised to `new`.
        unsafe { std::slice::from_raw_parts(self.start.offset(at.cast_signed() * self.stride), self.width) }
    }

    #[inline(always)]
    pub fn array<const N: usize>(&self, at: usize) -> [u8; N] {
        assert!(at < self.len && N == self.width);
        // SAFETY: as in `get`.
        unsafe { self.start.offset(at.cast_signed() * self.stride).cast::<[u8; N]>().read() }
    }

    /// Floats in the machine's byte order as integers, if all are whole.
    pub fn whole_floats(self) -> Option<Ints> {
        Ints::collect_whole(self.len, |start, floats| match (self.width, self.stride) {
            (8, 8) => {
                assert!(start + floats.len() <= self.len);
                // SAFETY: the elements are among those promised to `new`, and any bits are a float.
                unsafe {
                    self.start
                        .add(start * 8)
                        .copy_to_nonoverlapping(floats.as_mut_ptr().cast(), floats.len() * 8)
                }
            }
            (8, _) => {
                (start..).zip(floats).for_each(|(at, float)| *float = f64::from_ne_bytes(self.array(at)))
            }
            _ => (start..)
                .zip(floats)
                .for_each(|(at, float)| *float = f32::from_ne_bytes(self.array(at)).into()),
        })
    }

    /// The elements as integers: in place if they are laid out as Rust would, and else copied.
    ///
    /// # Safety
    /// `owner` must keep the elements in place for as long as it lives.
    pub unsafe fn integers(self, signed: bool, swapped: bool, owner: impl Send + Sync + 'static) -> Ints {
        macro_rules! read {
            ($int:ty) => {{
                let start = self.start.cast::<$int>();
                if self.len > 0 && !swapped && self.stride == self.width.cast_signed() && start.is_aligned() {
                    Shared::lent(Lent { start, len: self.len, _owner: owner }).into()
                } else {
                    let number = move |at| {
                        let number = <$int>::from_ne_bytes(self.array(at));
                        if swapped { number.swap_bytes() } else { number }
                    };
                    let narrowed = Ints::collect(self.len, move |start, keys| {
                        (start..).zip(keys.iter_mut()).for_each(|(at, key)| *key = number(at) as i64);
                        signed || keys.iter().all(|&key| key >= 0)
                    });
                    narrowed.unwrap_or_else(|| {
                        ensure_room(self.len, self.width);
                        Vec::from_iter((0..self.len).map(number)).into()
                    })
                }
            }};
        }
        match (self.width, signed) {
            (1, true) => read!(i8),
            (1, false) => read!(u8),
            (2, true) => read!(i16),
            (2, false) => read!(u16),
            (4, true) => read!(i32),
            (4, false) => read!(u32),
            (_, true) => read!(i64),
            (_, false) => read!(u64),
        }
    }
}
