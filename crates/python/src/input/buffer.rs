//! One-dimensional buffers of any element type, stride and byte order.
#![expect(unsafe_code, reason = "a buffer is a raw pointer")]

use std::sync::Arc;

use partscore_core::{Ints, Labels, Shared, TextEncoder, check_item_count};
use pyo3::buffer::PyUntypedBuffer;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyType};

use super::{categorical, plain};
use crate::error::{OrRaise, type_error};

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
pub(super) struct Strided {
    start: *const u8,
    pub len: usize,
    stride: isize,
    width: usize,
}

// SAFETY: the elements are only read.
unsafe impl Sync for Strided {}

impl Strided {
    /// # Safety
    /// `len` elements must be readable for as long as the result, or integers made from it, are used.
    pub unsafe fn new(start: *const u8, len: usize, stride: isize, width: usize) -> Self {
        Self { start, len, stride, width }
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> &[u8] {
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
    pub fn integers(self, signed: bool, swapped: bool, owner: impl Send + Sync + 'static) -> Ints {
        macro_rules! read {
            ($int:ty) => {{
                let start = self.start.cast::<$int>();
                if self.len > 0 && !swapped && self.stride == self.width.cast_signed() && start.is_aligned() {
                    Shared::new(Lent { start, len: self.len, _owner: owner }).into()
                } else {
                    let number = move |at| {
                        let number = <$int>::from_ne_bytes(self.array(at));
                        if swapped { number.swap_bytes() } else { number }
                    };
                    let narrowed = Ints::collect(self.len, move |start, keys| {
                        (start..).zip(keys.iter_mut()).for_each(|(at, key)| *key = number(at) as i64);
                        signed || keys.iter().all(|&key| key >= 0)
                    });
                    narrowed.unwrap_or_else(|| Vec::from_iter((0..self.len).map(number)).into())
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

fn open(column: &Bound<'_, PyAny>) -> PyResult<Option<(Strided, Arc<PyUntypedBuffer>)>> {
    let buffer = PyUntypedBuffer::get(column)?;
    let (&[len], &[stride], None) = (buffer.shape(), buffer.strides(), buffer.suboffsets()) else {
        return Ok(None);
    };
    check_item_count(len).or_raise()?;
    // SAFETY: the exporter vouches for this layout until the buffer, returned with it, is released.
    let elements = unsafe { Strided::new(buffer.buf_ptr().cast(), len, stride, buffer.item_size()) };
    Ok(Some((elements, Arc::new(buffer))))
}

fn integers(elements: Strided, buffer: &Arc<PyUntypedBuffer>) -> Option<Ints> {
    let (swapped, letter) = match *buffer.format().to_bytes() {
        [letter] | [b'@' | b'=', letter] => (false, letter),
        [b'<', letter] => (cfg!(target_endian = "big"), letter),
        [b'>' | b'!', letter] => (cfg!(target_endian = "little"), letter),
        _ => return None,
    };
    if matches!((letter, swapped), (b'f' | b'd', false)) {
        return elements.whole_floats();
    }
    let is_integer =
        b"bhilqn".contains(&letter.to_ascii_lowercase()) && matches!(elements.width, 1 | 2 | 4 | 8);
    is_integer.then(|| elements.integers(letter.is_ascii_lowercase(), swapped, Arc::clone(buffer)))
}

/// Subclasses, such as masked arrays, are not plain.
fn is_plain_array(value: &Bound<'_, PyAny>) -> bool {
    static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (py, kind) = (value.py(), value.get_type());
    if NDARRAY.get(py).is_none() && kind.fully_qualified_name().is_ok_and(|name| name == "numpy.ndarray") {
        NDARRAY.get_or_init(py, || kind.clone().unbind());
    }
    NDARRAY.get(py).is_some_and(|ndarray| ndarray.is(&kind))
}

/// The commonest input, read without a call into Python.
pub(super) fn plain_integer_array(value: &Bound<'_, PyAny>) -> Option<Ints> {
    let (elements, buffer) = is_plain_array(value).then(|| open(value).ok())???;
    integers(elements, &buffer)
}

/// Whole numbers are their own labels. Other elements are told apart by their bytes, and only the first
/// of each kind becomes a Python object, through `column[position]`.
pub(super) fn read(column: &Bound<'_, PyAny>) -> PyResult<Labels> {
    let (elements, buffer) = open(column)?.ok_or_else(|| type_error("Labels must have one dimension."))?;
    if let Some(ints) = integers(elements, &buffer) {
        return Ok(Labels::integers(ints));
    }
    if buffer.format() == c"O" {
        let objects = || plain::read_list(column.call_method0("tolist")?.cast()?, false);
        return plain::read_pointers(column.py(), elements).map_or_else(objects, Ok);
    }
    let mut codes = vec![0; elements.len];
    column
        .py()
        .detach(|| TextEncoder::default().code_all(&mut codes, |at| Some(elements.get(at))))
        .or_raise()?;
    let (categories, mut next) = (PyList::empty(column.py()), 0);
    for (at, &code) in codes.iter().enumerate() {
        if code == next {
            let element = column.get_item(at)?;
            categories.append(if element.hasattr("item")? {
                element.call_method0("item")?
            } else {
                element
            })?;
            next += 1;
        }
    }
    categorical(codes.into(), &categories)
}
