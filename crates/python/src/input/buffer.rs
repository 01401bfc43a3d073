//! One-dimensional buffers of any element type, stride and byte order.
#![expect(unsafe_code, reason = "a buffer is a raw pointer")]

use std::sync::Arc;

use partscore_core::{Ints, Labels, TextEncoder, check_item_count, checkpoint, ensure_room};
use pyo3::buffer::PyUntypedBuffer;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyType};

use super::objects::{categorical, read_list};
use super::plain;
use super::strided::Strided;
use crate::error::{OrRaise, type_error};

/// `None` unless the buffer has one dimension.
fn elements(buffer: &PyUntypedBuffer) -> PyResult<Option<Strided<'_>>> {
    let (&[len], &[stride], None) = (buffer.shape(), buffer.strides(), buffer.suboffsets()) else {
        return Ok(None);
    };
    check_item_count(len).or_raise()?;
    // SAFETY: the exporter vouches for this layout until the buffer is released.
    Ok(Some(unsafe { Strided::new(buffer.buf_ptr().cast(), len, stride, buffer.item_size()) }))
}

fn integers(buffer: &Arc<PyUntypedBuffer>) -> Option<Ints> {
    let elements = elements(buffer).ok()??;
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
    // SAFETY: the elements are this buffer's.
    is_integer.then(|| unsafe { elements.integers(letter.is_ascii_lowercase(), swapped, Arc::clone(buffer)) })
}

/// Subclasses, such as masked arrays, are not plain.
pub(super) fn is_plain_array(value: &Bound<'_, PyAny>) -> bool {
    static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (py, kind) = (value.py(), value.get_type());
    // SAFETY: the value is a live object.
    let may_be_array = || unsafe { pyo3::ffi::PyObject_CheckBuffer(value.as_ptr()) } != 0;
    if NDARRAY.get(py).is_none()
        && may_be_array()
        && kind.fully_qualified_name().is_ok_and(|name| name == "numpy.ndarray")
    {
        NDARRAY.get_or_init(py, || kind.clone().unbind());
    }
    NDARRAY.get(py).is_some_and(|ndarray| ndarray.is(&kind))
}

/// The commonest input, read at once.
pub(super) fn plain_integer_array(value: &Bound<'_, PyAny>) -> Option<Ints> {
    integers(&Arc::new(is_plain_array(value).then(|| PyUntypedBuffer::get(value).ok())??))
}

/// Whole numbers are their own labels. Other elements are told apart by their bytes, and only the first
/// of each kind becomes a Python object, through `column[position]`.
pub(super) fn read(column: &Bound<'_, PyAny>) -> PyResult<Labels> {
    let buffer = Arc::new(PyUntypedBuffer::get(column)?);
    let elements = elements(&buffer)?.ok_or_else(|| type_error("Labels must have one dimension."))?;
    if let Some(ints) = integers(&buffer) {
        return Ok(Labels::integers(ints));
    }
    if buffer.format() == c"O" {
        // SAFETY: this format holds pointers to objects that the array owns.
        let plain = unsafe { plain::read_pointers(column.py(), elements) }?;
        return plain.map_or_else(|| read_list(column.call_method0("tolist")?.cast()?), Ok);
    }
    ensure_room(elements.len, 4);
    let mut codes = vec![0; elements.len];
    column
        .py()
        .detach(|| TextEncoder::default().code_all(&mut codes, |at| Some(elements.get(at))))
        .or_raise()?;
    let (categories, mut next) = (PyList::empty(column.py()), 0);
    for (at, &code) in codes.iter().enumerate() {
        if code == next {
            checkpoint(256);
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
