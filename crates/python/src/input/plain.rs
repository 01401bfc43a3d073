//! Dicts, lists and tuples. Where they hold only `int` or only `str`, they are read in place,
//! which runs no Python code and so cannot see them change.
#![expect(unsafe_code, reason = "borrowed references spare two reference counts an item")]

use std::ptr::null_mut;

use partscore_core::{IdKind, IdValues, Ids, Ints, Labels, TextEncoder, Texts, check_item_count};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};

use super::buffer::Strided;
use super::ids::HostIds;
use super::{ObjectEncoder, Partition};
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

impl Collected {
    fn for_ids(first: Option<Item>, count: usize) -> Self {
        match first.and_then(exact_text) {
            Some(text) => Self::Ids(Texts::with_capacity(count, count.saturating_mul(text.len().min(24)))),
            None => Self::Narrow(Vec::with_capacity(count)),
        }
    }

    fn for_labels(first: Option<Item>, count: usize) -> Self {
        match first.and_then(exact_text) {
            Some(_) => Self::Labels(TextEncoder::default(), Vec::with_capacity(count)),
            None => Self::Narrow(Vec::with_capacity(count)),
        }
    }

    fn extend(&mut self, items: &[Item]) {
        let kept = match self {
            Self::Narrow(numbers) => {
                let start = numbers.len();
                let kept = extend_with(numbers, items, |item| i32::try_from(exact_int(item)?).ok());
                if !kept {
                    *self = Self::Wide(numbers[..start].iter().map(|&number| number.into()).collect());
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
            Self::Mixed => return,
        };
        if !kept {
            *self = Self::Mixed;
        }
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
const BATCH: usize = 64;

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

fn collect(list: &Bound<'_, PyList>, start: fn(Option<Item>, usize) -> Collected) -> PyResult<Collected> {
    let count = list.len();
    check_item_count(count).or_raise()?;
    // SAFETY: each position is in range, since collecting runs no Python code that could shrink the list.
    let item = |at: usize| unsafe {
        Borrowed::from_ptr_or_opt(list.py(), ffi::PyList_GetItem(list.as_ptr(), at.cast_signed()))
    };
    Ok(collect_items(count, item, start))
}

#[inline(always)]
fn collect_items<'a, 'py>(
    count: usize,
    item: impl Fn(usize) -> Option<Item<'a, 'py>>,
    start: fn(Option<Item>, usize) -> Collected,
) -> Collected {
    let first = (count > 0).then(|| item(0)).flatten();
    let mut collected = start(first, count);
    let Some(first) = first else { return if count == 0 { collected } else { Collected::Mixed } };
    let mut batch = [first; BATCH];
    for start in (0..count).step_by(BATCH) {
        let batch = &mut batch[..BATCH.min(count - start)];
        if !(start..).zip(batch.iter_mut()).all(|(at, slot)| item(at).map(|item| *slot = item).is_some()) {
            return Collected::Mixed;
        }
        collected.extend(batch);
    }
    collected
}

/// The labels in an array of objects, if all are `int` or all are `str`.
pub(super) fn read_pointers(py: Python<'_>, pointers: Strided) -> Option<Labels> {
    let address = |at| std::ptr::with_exposed_provenance_mut(usize::from_ne_bytes(pointers.array(at)));
    // SAFETY: the array owns its objects, and collecting runs no Python code that could replace them.
    collect_items(
        pointers.len,
        |at| unsafe { Borrowed::from_ptr_or_opt(py, address(at)) },
        Collected::for_labels,
    )
    .into_labels()
}

/// The ids in a list, if all are `int` or all are `str`.
pub(super) fn ids(list: &Bound<'_, PyList>) -> PyResult<Option<IdValues>> {
    Ok(collect(list, Collected::for_ids)?.into_ids())
}

pub(super) fn texts(list: &Bound<'_, PyList>) -> PyResult<Texts> {
    match ids(list)? {
        Some(IdValues::Text(texts)) => Ok(texts),
        _ if list.is_empty() => Ok(Texts::default()),
        _ => Err(type_error("Text from a file must be strings.")),
    }
}

pub(super) fn read_list(list: &Bound<'_, PyList>, none_is_label: bool) -> PyResult<Labels> {
    match collect(list, Collected::for_labels)?.into_labels() {
        Some(labels) => Ok(labels),
        None => ObjectEncoder::new(list.py(), none_is_label).into_labels(list),
    }
}

/// `None` if the sequence starts with a group of items, not a label.
pub(super) fn read_sequence(sequence: &Bound<'_, PyAny>) -> PyResult<Option<Labels>> {
    let list = match sequence.cast::<PyTuple>() {
        Ok(tuple) => tuple.to_list(),
        Err(_) => sequence.cast::<PyList>()?.clone(),
    };
    if list
        .iter()
        .next()
        .is_some_and(|first| first.is_instance_of::<PySet>() || first.is_instance_of::<PyFrozenSet>())
    {
        return Ok(None);
    }
    read_list(&list, false).map(Some)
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

/// `None` if the labels are sets.
pub(super) fn read_dict(dict: &Bound<'_, PyDict>, none_is_label: bool) -> PyResult<Option<Partition>> {
    let count = dict.len();
    check_item_count(count).or_raise()?;
    let (first_id, first_label) = entries(dict).next().unzip();
    if first_label.is_some_and(|label| label.is_instance_of::<PySet>()) {
        return Ok(None);
    }
    let (mut ids, mut labels) =
        (Collected::for_ids(first_id, count), Collected::for_labels(first_label, count));
    if let Some((id, label)) = first_id.zip(first_label) {
        let (mut keys, mut values, mut entries) = ([id; BATCH], [label; BATCH], entries(dict));
        for _ in 0..count.div_ceil(BATCH) {
            let slots = keys.iter_mut().zip(&mut values).zip(&mut entries);
            let filled = slots.map(|((key, value), entry)| (*key, *value) = entry).count();
            ids.extend(&keys[..filled]);
            labels.extend(&values[..filled]);
        }
    }
    // Both lists are taken before any `__hash__` or `__eq__` can run.
    let ids = ids.into_ids().ok_or_else(|| dict.keys());
    let labels = labels.into_labels().ok_or_else(|| dict.values());
    Ok(Some(Partition {
        ids: match ids {
            Ok(values) => HostIds::Ready(Ids::distinct(values)),
            Err(keys) => HostIds::of_objects(keys, IdKind::Distinct)?,
        },
        labels: labels.or_else(|values| ObjectEncoder::new(dict.py(), none_is_label).into_labels(&values))?,
    }))
}
