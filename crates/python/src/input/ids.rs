//! Ids on their way to the core. Integers and text go as they are. Other objects get codes that
//! all the inputs of a call share.

use std::sync::Arc;

use partscore_core::{IdKind, IdValues, Ids, Labels, Names, Texts, checkpoint, ensure_room};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::objects::{self, ObjectEncoder, as_integer, as_text, copied, label_object, named_object};
use super::{arrow, buffer, plain};
use crate::error::OrRaise;
use crate::output::list;

#[derive(Clone)]
pub enum HostIds {
    None,
    Ready(Ids),
    Objects(Arc<Py<PyList>>, IdKind),
}

impl HostIds {
    /// The ids in a list, a buffer or an Arrow column of text. They are always copied.
    pub(super) fn read(column: &Bound<'_, PyAny>, kind: IdKind) -> PyResult<Self> {
        if let Ok(list) = column.cast::<PyList>() {
            return plain::ids(list)?.map_or_else(
                || Self::of_objects(copied(list)?, kind),
                |values| Ok(Self::Ready(Ids::with(values, kind))),
            );
        }
        if let Some(texts) = arrow::texts(column)? {
            return Ok(Self::Ready(Ids::with(IdValues::Text(texts), kind)));
        }
        Self::of_labels(column.py(), buffer::read(column)?, kind)
    }

    pub(super) fn of_labels(py: Python<'_>, items: Labels, kind: IdKind) -> PyResult<Self> {
        match items.names {
            None => Ok(Self::Ready(Ids::with(IdValues::Ints(items.keys.owned()), kind))),
            Some(_) => Self::read(objects::to_list(py, &items)?.as_any(), kind),
        }
    }

    /// Objects that all equal integers, or all equal strings, become those, so that they can join
    /// positions and files. No user code can reach `objects`.
    pub(super) fn of_objects(objects: Bound<'_, PyList>, kind: IdKind) -> PyResult<Self> {
        ensure_room(objects.len(), 16);
        let integers: Option<Vec<i64>> = objects
            .iter()
            .inspect(|_| checkpoint(64))
            .map(|id| i64::try_from(as_integer(&id)?).ok())
            .collect();
        if let Some(integers) = integers {
            return Ok(Self::Ready(Ids::with(IdValues::Ints(integers.into()), kind)));
        }
        let mut texts = Texts::default();
        for id in &objects {
            checkpoint(64);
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
            Self::None => None,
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
        }
    }

    pub(super) fn ready(&self) -> Option<&Ids> {
        if let Self::Ready(ids) = self { Some(ids) } else { None }
    }

    /// With `numbers`, ids that are all plainly written as integers become those.
    pub(super) fn to_list<'py>(
        &self,
        py: Python<'py>,
        numbers: bool,
    ) -> PyResult<Option<Bound<'py, PyList>>> {
        Ok(Some(match self {
            Self::None => return Ok(None),
            Self::Ready(ids) => match (numbers && self.are_written()).then(|| ids.integers()).flatten() {
                Some(integers) => list(py, ids.len(), |at| named_object(py, integers, at))?,
                None => list(py, ids.len(), |at| id_object(py, ids, at))?,
            },
            Self::Objects(objects, _) => copied(objects.bind(py))?,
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

/// Gives the ids of all inputs codes into one list of objects.
pub(super) fn shared<'a>(
    py: Python<'_>,
    inputs: impl Iterator<Item = &'a HostIds>,
) -> PyResult<Vec<Option<Ids>>> {
    let mut encoder = ObjectEncoder::for_ids(py);
    let mut code = |ids: &HostIds| {
        ids.to_list(py, true)?.map(|list| Ok((encoder.code_all(&list)?, ids.kind()))).transpose()
    };
    let coded = inputs.map(&mut code).collect::<PyResult<Vec<_>>>()?;
    let names: Arc<dyn Names> = Arc::new(encoder.into_names());
    let interned = |(codes, kind): (Vec<i32>, IdKind)| {
        Ids::with(IdValues::Interned(codes.into(), Arc::clone(&names)), kind)
    };
    Ok(coded.into_iter().map(|coded| coded.map(interned)).collect())
}
