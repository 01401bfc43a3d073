//! Labels and ids of any hashable type, equal as dict keys are.

use std::any::Any;

use partscore_core::{
    HostValue, Ints, Labels, MISSING, Names, TextEncoder, Value, checkpoint, ensure_room,
    ensure_room_to_grow, narrow,
};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use super::plain::{self, BATCH, exact_int, exact_text};
use super::times::TimeNames;
use crate::error::{OrRaise, changed_size, type_error};
use crate::output::list;

/// The distinct objects behind a column of codes.
pub struct ObjectNames {
    objects: Vec<Py<PyAny>>,
    codes: Py<PyDict>,
}

impl Names for ObjectNames {
    fn count(&self) -> usize {
        self.objects.len()
    }

    fn value(&self, code: usize) -> Value {
        Python::attach(|py| to_value(self.objects[code].bind(py)))
    }

    fn find(&self, wanted: &HostValue) -> Option<usize> {
        Python::attach(|py| {
            let object =
                match wanted.original.as_ref().and_then(|original| original.downcast_ref::<Py<PyAny>>()) {
                    Some(original) => original.bind(py).clone(),
                    None => from_value(py, wanted.value.clone()).ok()?,
                };
            enter(&self.objects, self.codes.bind(py)).ok()?;
            self.codes.bind(py).get_item(object).ok()??.extract().ok()
        })
    }

    fn are_objects(&self) -> bool {
        true
    }
}

/// Gives `codes` the last of `objects`, which it may lack.
fn enter(objects: &[Py<PyAny>], codes: &Bound<'_, PyDict>) -> PyResult<()> {
    (codes.len()..objects.len()).try_for_each(|code| codes.set_item(&objects[code], code))
}

/// A copy, which no `__eq__` can resize.
pub(super) fn copied<'py>(list: &Bound<'py, PyList>) -> PyResult<Bound<'py, PyList>> {
    Ok(list.as_sequence().get_slice(0, list.len())?.cast_into()?)
}

pub(super) fn read_list(list: &Bound<'_, PyList>) -> PyResult<Labels> {
    if let Some(labels) = plain::labels(list)? {
        return Ok(labels);
    }
    let mut encoder = ObjectEncoder::new(list.py());
    Ok(Labels::coded(encoder.code_all(list)?, encoder.into_names()))
}

/// Labels from codes into `categories`, among which some may be equal or missing.
pub(super) fn categorical(codes: Ints, categories: &Bound<'_, PyList>) -> PyResult<Labels> {
    let mut encoder = ObjectEncoder::new(categories.py());
    let new = encoder.code_all(categories)?;
    Ok(Labels::coded(new, encoder.into_names()).taken(codes))
}

pub struct ObjectEncoder<'py> {
    objects: Vec<Py<PyAny>>,
    codes: Bound<'py, PyDict>,
    /// Ids are never missing.
    for_ids: bool,
    /// Strings, and tuples of strings and integers, are known by their spelling, and need no dict.
    spellings: TextEncoder,
    spelled_codes: Vec<i32>,
    spelling: Vec<u8>,
}

impl<'py> ObjectEncoder<'py> {
    pub fn new(py: Python<'py>) -> Self {
        Self {
            objects: Vec::new(),
            codes: PyDict::new(py),
            for_ids: false,
            spellings: TextEncoder::default(),
            spelled_codes: Vec::new(),
            spelling: Vec::new(),
        }
    }

    pub fn for_ids(py: Python<'py>) -> Self {
        Self { for_ids: true, ..Self::new(py) }
    }

    pub fn code_all(&mut self, list: &Bound<'py, PyList>) -> PyResult<Vec<i32>> {
        let count = list.len();
        ensure_room(count, 4);
        let mut codes = Vec::with_capacity(count);
        let (mut items, mut batch) = (list.iter(), Vec::new());
        // Fetching a batch first lets the processor wait for all its objects at once.
        for start in (0..count).step_by(BATCH) {
            batch.extend(items.by_ref().take(BATCH.min(count - start)));
            checkpoint(64 * BATCH);
            for item in batch.drain(..) {
                codes.push(self.code(&item)?);
            }
        }
        // An `__eq__` or a signal handler can do so.
        if [codes.len(), list.len()] != [count; 2] {
            return Err(changed_size("list"));
        }
        Ok(codes)
    }

    pub fn into_names(self) -> ObjectNames {
        ObjectNames { objects: self.objects, codes: self.codes.unbind() }
    }

    fn code(&mut self, item: &Bound<'py, PyAny>) -> PyResult<i32> {
        if self.for_ids {
            return self.look_up(item);
        }
        let spelling = exact_text(item.as_borrowed()).or_else(|| spelled_tuple(item, &mut self.spelling));
        let Some(spelling) = spelling else { return self.look_up(item) };
        let seen = self.spellings.code(spelling).or_raise()?.cast_unsigned() as usize;
        if seen == self.spelled_codes.len() {
            // Spelled labels can only equal those of other types, which are all in the dict.
            let code = if self.codes.is_empty() { self.add(item) } else { self.look_up(item)? };
            self.spelled_codes.push(code);
        }
        Ok(self.spelled_codes[seen])
    }

    fn look_up(&mut self, item: &Bound<'py, PyAny>) -> PyResult<i32> {
        if item.is_none() && !self.for_ids {
            return Ok(MISSING);
        }
        enter(&self.objects, &self.codes)?;
        let known = self.codes.get_item(item);
        if let Ok(Some(code)) = &known {
            return code.extract();
        }
        if !self.for_ids && self.is_missing(item)? {
            return Ok(MISSING);
        }
        match known {
            Err(error) if error.is_instance_of::<PyTypeError>(item.py()) && item.hash().is_err() => {
                return Err(self.unhashable(item)?);
            }
            known => drop(known?),
        }
        // A tensor hashes by identity, so equal ones would all differ.
        if !is_builtin(item)
            && item.hasattr(intern!(item.py(), "__dlpack__"))?
            && !item.hasattr(intern!(item.py(), "__array_struct__"))?
        {
            return Err(self.unhashable(item)?);
        }
        let code = self.add(item);
        self.codes.set_item(item, code)?;
        Ok(code)
    }

    fn add(&mut self, item: &Bound<'py, PyAny>) -> i32 {
        ensure_room_to_grow(self.objects.len(), 16);
        self.objects.push(item.clone().unbind());
        narrow(self.objects.len() - 1).cast_signed()
    }

    fn is_missing(&self, item: &Bound<'py, PyAny>) -> PyResult<bool> {
        if let Ok(number) = item.cast::<PyFloat>() {
            return Ok(number.value().is_nan());
        }
        if is_builtin(item) {
            return Ok(false);
        }
        let marker = matches!(item.get_type().name()?.to_str()?, "NAType" | "MaskedConstant");
        // NaN and NaT of every type differ from themselves.
        Ok(marker || (item.hash().is_ok() && item.ne(item)?))
    }

    fn unhashable(&self, item: &Bound<'py, PyAny>) -> PyResult<PyErr> {
        let (kind, shown) = (item.get_type().name()?, to_value(item).quoted());
        Ok(type_error(if self.for_ids {
            format!("An id must be a single hashable value, unlike the {kind} {shown}.")
        } else {
            format!(
                "A label must be a single hashable value, unlike the {kind} {shown}. If each {kind} holds the items of one \
                 cluster, pass partscore.from_clusters(...). If each holds one label, flatten them. If each lists the \
                 clusters of one item, these overlap: pass a mapping from the items to them, and overlap=\"keep\". Only if each is the labels of a \
                 separate run, use partscore.compare_many."
            )
        }))
    }
}

/// Bytes that only an equal tuple has, if its parts are all `int` or `str`. Each part starts with a byte
/// that UTF-8 never uses.
#[inline(always)]
fn spelled_tuple<'a>(item: &Bound<'_, PyAny>, spelling: &'a mut Vec<u8>) -> Option<&'a [u8]> {
    spelling.clear();
    for part in item.cast_exact::<PyTuple>().ok()?.iter_borrowed() {
        if let Some(number) = exact_int(part) {
            spelling.extend_from_slice(&(number.checked_mul(256)? | 0xfe).to_le_bytes());
        } else {
            spelling.push(0xff);
            spelling.extend(exact_text(part)?);
        }
    }
    (!spelling.is_empty()).then_some(spelling)
}

fn is_builtin(item: &Bound<'_, PyAny>) -> bool {
    item.is_exact_instance_of::<PyInt>()
        || item.is_exact_instance_of::<PyString>()
        || item.is_exact_instance_of::<PyTuple>()
        || item.is_exact_instance_of::<PyFloat>()
}

/// The integer that is the same dict key as `item`: so for `True`, `2.0` and NumPy's integers.
pub(super) fn as_integer(item: &Bound<'_, PyAny>) -> Option<i128> {
    let py = item.py();
    let number = match item.extract::<i64>() {
        Ok(number) => number.into_pyobject(py).ok()?.into_any(),
        Err(_) if item.hasattr(intern!(py, "as_integer_ratio")).ok()? => {
            py.get_type::<PyInt>().call1((item,)).ok()?
        }
        Err(_) => return None,
    };
    same_key(item, &number).then(|| number.extract().ok())?
}

/// The text that is the same dict key as `item`: so for NumPy's strings and a `StrEnum`.
pub(super) fn as_text<'a>(item: &'a Bound<'_, PyAny>) -> Option<&'a str> {
    let text = item.cast::<PyString>().ok()?.to_str().ok()?;
    (item.is_exact_instance_of::<PyString>() || same_key(item, &PyString::new(item.py(), text)))
        .then_some(text)
}

fn same_key(a: &Bound<'_, PyAny>, b: &Bound<'_, PyAny>) -> bool {
    a.hash().ok() == b.hash().ok() && a.eq(b).unwrap_or(false)
}

pub fn to_value(item: &Bound<'_, PyAny>) -> Value {
    if let Some(text) = as_text(item) {
        return Value::Text(text.to_owned());
    }
    match as_integer(item) {
        Some(number) => Value::Int(number),
        None => Value::Other(
            item.str()
                .map_or_else(|_| "(unprintable)".to_owned(), |text| text.to_string_lossy().into_owned()),
        ),
    }
}

pub(super) fn from_value(py: Python<'_>, value: Value) -> PyResult<Bound<'_, PyAny>> {
    Ok(match value {
        Value::Int(number) => match i64::try_from(number) {
            Ok(small) => small.into_pyobject(py)?.into_any(),
            Err(_) => number.into_pyobject(py)?.into_any(),
        },
        Value::Text(text) | Value::Other(text) => PyString::new(py, &text).into_any(),
    })
}

/// The user's own object behind a code, where there was one.
pub(super) fn named_object<'py>(
    py: Python<'py>,
    names: &dyn Names,
    code: usize,
) -> PyResult<Bound<'py, PyAny>> {
    let any: &dyn Any = names;
    match (any.downcast_ref::<ObjectNames>(), any.downcast_ref::<TimeNames>()) {
        (Some(names), _) => Ok(names.objects[code].bind(py).clone()),
        (_, Some(names)) => names.object(py, code),
        (None, None) => from_value(py, names.value(code)),
    }
}

/// The label that a key stands for; `None` for a missing one.
pub fn label_object<'py>(py: Python<'py>, labels: &Labels, key: i64) -> PyResult<Bound<'py, PyAny>> {
    match (&labels.names, usize::try_from(key)) {
        (Some(names), Ok(code)) if code < names.count() => named_object(py, &**names, code),
        _ => labels.value(key).map_or_else(|| Ok(py.None().into_bound(py)), |value| from_value(py, value)),
    }
}

pub(super) fn to_list<'py>(py: Python<'py>, labels: &Labels) -> PyResult<Bound<'py, PyList>> {
    list(py, labels.len(), |at| label_object(py, labels, labels.keys.key(at)))
}
