//! Ids on their way to the core. Integers and text go as they are. Other objects get codes that
//! all the inputs of a call share.

use std::sync::Arc;

use partscore_core::{IdKind, IdValues, Ids, Labels, Names, Texts};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::objects::{self, ObjectEncoder, as_integer, as_text, label_object, named_object};
use super::{Partition, arrow, buffer, plain};
use crate::error::OrRaise;

#[derive(Clone)]
pub enum HostIds {
    None,
    Ready(Ids),
    Objects(Arc<Py<PyList>>, IdKind),
    /// A pandas index that has not been read.
    Index(Arc<Py<PyAny>>),
}

impl HostIds {
    /// The ids in a list, a buffer or an Arrow column.
    pub(super) fn read(column: &Bound<'_, PyAny>, kind: IdKind) -> PyResult<Self> {
        if let Ok(list) = column.cast::<PyList>() {
            return plain::ids(list)?.map_or_else(
                || Self::of_objects(list.to_tuple().to_list(), kind),
                |values| Ok(Self::Ready(Ids::with(values, kind))),
            );
        }
        if let Some(texts) = arrow::texts(column)? {
            return Ok(Self::Ready(Ids::with(IdValues::Text(texts), kind)));
        }
        Self::of_labels(column.py(), arrow::read(column)?.map_or_else(|| buffer::read(column), Ok)?, kind)
    }

    pub(super) fn of_labels(py: Python<'_>, items: Labels, kind: IdKind) -> PyResult<Self> {
        match items.names {
            None => Ok(Self::Ready(Ids::with(IdValues::Ints(items.keys), kind))),
            Some(_) => Self::read(objects::to_list(py, &items)?.as_any(), kind),
        }
    }

    /// Objects that all equal integers, or all equal strings, become those, so that they can join
    /// positions and files. No user code can reach `objects`.
    pub(super) fn of_objects(objects: Bound<'_, PyList>, kind: IdKind) -> PyResult<Self> {
        let integers: Option<Vec<i64>> =
            objects.iter().map(|id| i64::try_from(as_integer(&id)?).ok()).collect();
        if let Some(integers) = integers {
            return Ok(Self::Ready(Ids::with(IdValues::Ints(integers.into()), kind)));
        }
        let mut texts = Texts::default();
        for id in &objects {
            match as_text(&id) {
                Some(text) => texts.push(text.as_bytes()).or_raise()?,
                None => {
                    return Ok(Self::Objects(Arc::new(objects.unbind()), kind));
                }
            }
        }
        Ok(Self::Ready(Ids::with(IdValues::Text(texts), kind)))
    }

    pub(super) fn len(&self, py: Python<'_>) -> Option<usize> {
        match self {
            Self::None | Self::Index(_) => None,
            Self::Ready(ids) => Some(ids.len()),
            Self::Objects(objects, _) => Some(objects.bind(py).len()),
        }
    }

    pub(super) fn are_written(&self) -> bool {
        matches!(self, Self::Ready(ids) if matches!(ids.values(), IdValues::Written(_)))
    }

    pub(super) fn kind(&self) -> IdKind {
        match self {
            Self::None => IdKind::Plain,
            Self::Ready(ids) => ids.kind(),
            Self::Objects(_, kind) => *kind,
            Self::Index(_) => IdKind::RowNames,
        }
    }

    pub fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(Some(match self {
            Self::None => return Ok(None),
            Self::Ready(ids) => PyList::new(
                py,
                (0..ids.len()).map(|at| id_object(py, ids, at)).collect::<PyResult<Vec<_>>>()?,
            )?
            .into_any(),
            Self::Objects(objects, _) => objects.bind(py).to_tuple().to_list().into_any(),
            Self::Index(index) => index.bind(py).call_method0("tolist")?,
        }))
    }
}

pub fn id_object<'py>(py: Python<'py>, ids: &Ids, at: usize) -> PyResult<Bound<'py, PyAny>> {
    match ids.values() {
        IdValues::Ints(ints) => named_object(py, ints, at),
        IdValues::Text(texts) | IdValues::Written(texts) => named_object(py, texts, at),
        IdValues::Interned(codes, names) => {
            label_object(py, &Labels { keys: codes.clone(), names: Some(Arc::clone(names)) }, codes.key(at))
        }
    }
}

/// Makes the ids of one call's inputs comparable. Returns the pandas index that was left unread
/// because positions give the same join, if there is one.
pub fn share_ids(py: Python<'_>, inputs: &mut [Partition]) -> PyResult<Option<Py<PyAny>>> {
    let unread = read_indexes(py, inputs)?;
    if !inputs.iter().any(|input| matches!(input.ids, HostIds::Objects(..))) {
        return Ok(unread);
    }
    let mut encoder = ObjectEncoder::for_ids(py);
    let mut coded = Vec::new();
    for input in inputs {
        let objects = match &input.ids {
            HostIds::Ready(ids) if input.ids.are_written() && ids.integers().is_some() => ids
                .integers()
                .map(|integers| objects::to_list(py, &Labels::integers(integers.clone())))
                .transpose()?
                .map(Bound::into_any),
            ids => ids.to_list(py)?,
        };
        if let Some(objects) = objects {
            coded.push((encoder.code_all(objects.cast()?)?, input));
        }
    }
    let names: Arc<dyn Names> = Arc::new(encoder.into_names());
    for (codes, input) in coded {
        input.ids =
            HostIds::Ready(Ids::with(IdValues::Interned(codes.into(), Arc::clone(&names)), input.ids.kind()));
    }
    Ok(unread)
}

fn read_indexes(py: Python<'_>, inputs: &mut [Partition]) -> PyResult<Option<Py<PyAny>>> {
    let index_of = |input: &Partition| {
        if let HostIds::Index(index) = &input.ids { Some(index.bind(py).clone()) } else { None }
    };
    let indexes: Vec<_> = inputs.iter().filter_map(index_of).collect();
    let Some(first) = indexes.first() else { return Ok(None) };
    let pandas = py.import("partscore._pandas")?;
    let no_other_ids = inputs.iter().all(|input| matches!(input.ids, HostIds::None | HostIds::Index(_)));
    if no_other_ids && pandas.call_method1("join_by_position", (&indexes,))?.is_truthy()? {
        inputs.iter_mut().for_each(|input| input.ids = HostIds::None);
        return Ok(Some(first.clone().unbind()));
    }
    // The columns of one frame share an index, which is then read and hashed once.
    let mut last: Option<(Bound<PyAny>, HostIds)> = None;
    for input in inputs {
        let Some(index) = index_of(input) else { continue };
        input.ids = match last {
            Some((known, ids)) if index.call_method1("is_", (&known,))?.is_truthy()? => ids,
            _ => HostIds::read(&pandas.call_method1("index_column", (&index,))?, IdKind::RowNames)?,
        };
        last = Some((index, input.ids.clone()));
    }
    Ok(None)
}
