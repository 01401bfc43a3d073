//! Results as Python values.

use partscore_core::{checkpoint, ensure_room};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};
use serde::Serialize;

pub type Object<'py> = Bound<'py, PyAny>;

/// A small object, and its places in a vector and a list.
pub const OBJECT_BYTES: usize = 80;

pub fn plain<'py>(py: Python<'py>, result: &impl Serialize) -> PyResult<Object<'py>> {
    Ok(pythonize::pythonize(py, result)?)
}

/// A list of `len` things, within a watched call.
pub fn list<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    len: usize,
    element: impl Fn(usize) -> PyResult<T>,
) -> PyResult<Bound<'py, PyList>> {
    ensure_room(len, OBJECT_BYTES);
    let mut objects = Vec::with_capacity(len);
    for at in 0..len {
        checkpoint(16);
        objects.push(element(at)?.into_bound_py_any(py)?);
    }
    PyList::new(py, objects)
}

/// An `array.array` of the narrowest signed type that holds the numbers, within a watched call.
pub fn array(py: Python<'_>, numbers: impl ExactSizeIterator<Item = i64> + Clone) -> PyResult<Object<'_>> {
    let bits = numbers.clone().fold(0, |bits, number| bits | (number ^ (number >> 63)));
    macro_rules! pack {
        ($int:ty) => {{
            // The bytes, Python's copy of them, and the array.
            ensure_room(numbers.len(), 3 * size_of::<$int>());
            let mut bytes = Vec::with_capacity(numbers.len() * size_of::<$int>());
            numbers
                .for_each(|number| bytes.extend(<$int>::try_from(number).unwrap_or_default().to_ne_bytes()));
            bytes
        }};
    }
    let (code, bytes) = match bits {
        ..0x80 => ("b", pack!(i8)),
        0x80..0x8000 => ("h", pack!(i16)),
        0x8000..0x8000_0000 => ("i", pack!(i32)),
        _ => ("q", pack!(i64)),
    };
    py.import("array")?.call_method1("array", (code, PyBytes::new(py, &bytes)))
}
