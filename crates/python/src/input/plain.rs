//! Dicts, lists and tuples. Where they hold only `int` or only `str`, they are read in place,
//! which runs no Python code and so cannot see them change.
#![expect(unsafe_code, reason = "borrowed references spare two reference counts an item")]

use std::ops::Range;
use std::ptr::null_mut;

use partscore_core::{IdValues, Ints, Labels, TextEncoder, Texts, check_item_count, ensure_room};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyString};

use super::strided::Strided;
use crate::call::uninterrupted;
use crate::error::{OrRaise, type_error};

type Item<'a, 'py> = Borrowed<'a, 'py, PyAny>;

#[inline(always)]
pub(super) fn exact_int(item: Item) -> Option<i64> {
    if !item.is_exact_instance_of::<PyInt>() {
        return None;
    }
    let mut overflow = 0;
    // SAFETY: the item is a live `int`, for which this call sets no exception.
    let number = unsafe { ffi::PyLong_AsLongLongAndOverflow(item.as_ptr(), &raw mut overflow) };
    (overflow == 0).then_some(number)
}

/// `None` also for a string with a lone surrogate, which has no UTF-8 form.
#[inline(always)]
pub(super) fn exact_text<'a>(item: Item<'a, '_>) -> Option<&'a [u8]> {
    if !item.is_exact_instance_of::<PyString>() {
        return None;
    }
    let mut length = 0;
    // SAFETY: the item is a live `str`, which owns the returned bytes for as long as it lives.
    unsafe {
        let start = ffi::PyUnicode_AsUTF8AndSize(item.as_ptr(), &raw mut length);
        if start.is_null() {
            ffi::PyErr_Clear();
            return None;
        }
        Some(std::slice::from_raw_parts(start.cast(), length.cast_unsigned()))
    }
}

/// Values of one plain type. The first sets the type, and any other ends the collection.
enum Collected {
    Narrow(Vec<i32>),
    Wide(Vec<i64>),
    Ids(Texts),
    Labels(TextEncoder, Vec<i32>),
    Mixed,
}

/// Begins a collection from its first value and its length.
type Start = fn(Option<Item>, usize) -> Collected;

impl Collected {
    fn for_ids(first: Option<Item>, count: usize) -> Self {
        ensure_room(count, 4);
        match first.and_then(exact_text) {
            Some(text) => Self::Ids(Texts::with_capacity(count, count.saturating_mul(text.len().min(24)))),
            None => Self::Narrow(Vec::with_capacity(count)),
        }
    }

    fn for_labels(first: Option<Item>, count: usize) -> Self {
        ensure_room(count, 4);
        match first.and_then(exact_text) {
            Some(_) => Self::Labels(TextEncoder::default(), Vec::with_capacity(count)),
            None => Self::Narrow(Vec::with_capacity(count)),
        }
    }

    /// Returns whether the values are still of one plain type.
    fn extend(&mut self, items: &[Item]) -> bool {
        let kept = match self {
            Self::Narrow(numbers) => {
                let start = numbers.len();
                let kept = extend_with(numbers, items, |item| i32::try_from(exact_int(item)?).ok());
                if !kept && items.iter().all(|&item| exact_int(item).is_some()) {
                    ensure_room(numbers.capacity(), 8);
                    let mut wide = Vec::with_capacity(numbers.capacity());
                    wide.extend(numbers[..start].iter().map(|&number| i64::from(number)));
                    *self = Self::Wide(wide);
                    return self.extend(items);
                }
                kept
            }
            Self::Wide(numbers) => extend_with(numbers, items, exact_int),
            Self::Ids(texts) => {
                items.iter().all(|&item| exact_text(item).is_some_and(|text| texts.push(text).is_ok()))
            }
            Self::Labels(encoder, codes) => {
                extend_with(codes, items, |item| encoder.code(exact_text(item)?).ok())
            }
            Self::Mixed => false,
        };
        if !kept {
            *self = Self::Mixed;
        }
        kept
    }

    fn into_ints(self) -> Option<Ints> {
        match self {
            Self::Narrow(numbers) => Some(numbers.into()),
            Self::Wide(numbers) => Some(numbers.into()),
            _ => None,
        }
    }

    fn into_ids(self) -> Option<IdValues> {
        match self {
            Self::Ids(texts) => Some(IdValues::Text(texts)),
            other => other.into_ints().map(IdValues::Ints),
        }
    }

    fn into_labels(self) -> Option<Labels> {
        match self {
            Self::Labels(encoder, codes) => Some(Labels::coded(codes, encoder.into_names())),
            other => other.into_ints().map(Labels::integers),
        }
    }
}

/// Items are fetched and converted a batch at a time, since two tight loops beat one loose one.
pub(super) const BATCH: usize = 64;

/// Returns whether every item could be converted.
#[inline(always)]
fn extend_with<'a, 'py, T: Copy + Default>(
    values: &mut Vec<T>,
    items: &[Item<'a, 'py>],
    mut convert: impl FnMut(Item<'a, 'py>) -> Option<T>,
) -> bool {
    let mut converted = [T::default(); BATCH];
    let all = converted
        .iter_mut()
        .zip(items)
        .all(|(slot, &item)| convert(item).map(|value| *slot = value).is_some());
    values.extend_from_slice(&converted[..items.len()]);
    all
}

/// Shows `read` the batches of `0..count` until it returns false, and returns whether it never did.
///
/// Signal handlers may change any object, so they run only between stretches of batches.
#[inline(always)]
fn in_batches(py: Python<'_>, count: usize, mut read: impl FnMut(Range<usize>) -> bool) -> PyResult<bool> {
    const STRETCH: usize = 1024 * BATCH;
    for start in (0..count).step_by(STRETCH) {
        if start > 0 {
            py.check_signals()?;
        }
        let mut starts = (start..count.min(start + STRETCH)).step_by(BATCH);
        if !uninterrupted(|| starts.all(|start| read(start..count.min(start + BATCH)))) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn collect(list: &Bound<'_, PyList>, start: Start) -> PyResult<Collected> {
    // SAFETY: the call checks the position, and the list owns the item until Python code next runs.
    let item = |at: usize| unsafe {
        Borrowed::from_ptr_or_opt(list.py(), ffi::PyList_GetItem(list.as_ptr(), at.cast_signed()))
    };
    let collected = collect_items(list.py(), list.len(), item, start)?;
    // A signal handler may have shortened the list.
    PyErr::take(list.py()).map_or(Ok(collected), Err)
}

#[inline(always)]
fn collect_items<'a, 'py>(
    py: Python<'py>,
    count: usize,
    item: impl Fn(usize) -> Option<Item<'a, 'py>>,
    start: Start,
) -> PyResult<Collected> {
    check_item_count(count).or_raise()?;
    let first = (count > 0).then(|| item(0)).flatten();
    let mut collected = start(first, count);
    let Some(first) = first else { return Ok(if count == 0 { collected } else { Collected::Mixed }) };
    let mut batch = [first; BATCH];
    let is_plain = in_batches(py, count, |range| {
        let batch = &mut batch[..range.len()];
        range.zip(batch.iter_mut()).all(|(at, slot)| item(at).map(|item| *slot = item).is_some())
            && collected.extend(batch)
    })?;
    Ok(if is_plain { collected } else { Collected::Mixed })
}

/// The labels in an array of objects, if all are `int` or all are `str`.
///
/// # Safety
/// Each element must be null, or point to an object that the array owns.
pub(super) unsafe fn read_pointers(py: Python<'_>, pointers: Strided) -> PyResult<Option<Labels>> {
    let address = |at| std::ptr::with_exposed_provenance_mut(usize::from_ne_bytes(pointers.array(at)));
    // SAFETY: the array owns each object until Python code next runs.
    let item = |at| unsafe { Borrowed::from_ptr_or_opt(py, address(at)) };
    Ok(collect_items(py, pointers.len, item, Collected::for_labels)?.into_labels())
}

/// The ids in a list, if all are `int` or all are `str`.
pub(super) fn ids(list: &Bound<'_, PyList>) -> PyResult<Option<IdValues>> {
    Ok(collect(list, Collected::for_ids)?.into_ids())
}

/// The labels in a list, if all are `int` or all are `str`.
pub(super) fn labels(list: &Bound<'_, PyList>) -> PyResult<Option<Labels>> {
    Ok(collect(list, Collected::for_labels)?.into_labels())
}

pub(super) fn texts(list: &Bound<'_, PyList>) -> PyResult<Texts> {
    match ids(list)? {
        Some(IdValues::Text(texts)) => Ok(texts),
        _ if list.is_empty() => Ok(Texts::default()),
        _ => Err(type_error("Text from a file must be strings.")),
    }
}

fn entries<'a, 'py>(dict: &'a Bound<'py, PyDict>) -> impl Iterator<Item = (Item<'a, 'py>, Item<'a, 'py>)> {
    let (mut position, mut key, mut value) = (0, null_mut(), null_mut());
    // SAFETY: the dict owns both objects, and callers run no Python code while they hold them.
    std::iter::from_fn(move || unsafe {
        (ffi::PyDict_Next(dict.as_ptr(), &raw mut position, &raw mut key, &raw mut value) != 0)
            .then_some(())?;
        Borrowed::from_ptr_or_opt(dict.py(), key).zip(Borrowed::from_ptr_or_opt(dict.py(), value))
    })
}

/// A dict's ids and labels, if each are all `int` or all `str`.
pub(super) fn read_dict(dict: &Bound<'_, PyDict>) -> PyResult<Option<(IdValues, Labels)>> {
    let count = dict.len();
    check_item_count(count).or_raise()?;
    let (first_id, first_label) = entries(dict).next().unzip();
    let (mut ids, mut labels) =
        (Collected::for_ids(first_id, count), Collected::for_labels(first_label, count));
    if let Some((id, label)) = first_id.zip(first_label) {
        let (mut keys, mut values, mut entries) = ([id; BATCH], [label; BATCH], entries(dict));
        in_batches(dict.py(), count, |_| {
            let slots = keys.iter_mut().zip(&mut values).zip(&mut entries);
            let filled = slots.map(|((key, value), entry)| (*key, *value) = entry).count();
            ids.extend(&keys[..filled]) && labels.extend(&values[..filled])
        })?;
    }
    Ok(ids.into_ids().zip(labels.into_labels()))
}
