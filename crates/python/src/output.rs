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
        ($code:literal, $int:ty) => {
            packed(
                py,
                $code,
                numbers.map(|number| <$int>::try_from(number).unwrap_or_default().to_ne_bytes()),
            )
        };
    }
    match bits {
        ..0x80 => pack!("b", i8),
        0x80..0x8000 => pack!("h", i16),
        0x8000..0x8000_0000 => pack!("i", i32),
        _ => pack!("q", i64),
    }
}

/// An `array.array` of doubles, within a watched call.
pub fn floats<'py>(py: Python<'py>, numbers: &[f64]) -> PyResult<Object<'py>> {
    packed(py, "d", numbers.iter().map(|number| number.to_ne_bytes()))
}

fn packed<'py, const N: usize>(
    py: Python<'py>,
    code: &str,
    elements: impl ExactSizeIterator<Item = [u8; N]>,
) -> PyResult<Object<'py>> {
    // The bytes, and the array's copy of them.
    ensure_room(elements.len(), 2 * N);
    let bytes = PyBytes::new_with(py, elements.len() * N, |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(elements).for_each(|(place, element)| *place = element);
        Ok(())
    })?;
    py.import("array")?.call_method1("array", (code, bytes))
}
