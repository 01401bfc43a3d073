//! Python values as the core's partitions.
//!
//! Plain dicts, lists and integer arrays are read here at once. `partscore._inputs` takes anything
//! else apart into such columns.

mod arrow;
mod buffer;
mod ids;
mod objects;
mod plain;

use std::sync::Arc;

use partscore_core::{
    self as core, Components, Error, IdKind, IdValues, Ids, Labels, MISSING, Names, WrittenNames, renumber,
};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyTuple};

pub use ids::{HostIds, id_object, share_ids};
pub use objects::{ObjectEncoder, label_object, to_value};

use crate::error::{OrRaise, raise};

const ID_KINDS: [(&str, IdKind); 3] =
    [("ids", IdKind::Plain), ("row names", IdKind::RowNames), ("vertex names", IdKind::VertexNames)];

/// Labels, and the ids of their items if they have any.
#[pyclass(frozen, subclass, skip_from_py_object, module = "partscore._native")]
#[derive(Clone)]
pub struct Partition {
    pub ids: HostIds,
    pub labels: Labels,
}

impl From<core::Partition> for Partition {
    fn from(partition: core::Partition) -> Self {
        Self { ids: partition.ids.map_or(HostIds::None, HostIds::Ready), labels: partition.labels }
    }
}

impl Partition {
    /// Reads anything that a user may pass. `none_is_label` holds for mappings only.
    pub fn read(value: &Bound<'_, PyAny>, none_is_label: bool) -> PyResult<Self> {
        static ADAPT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = value.py();
        let partition = match Self::read_plain(value, none_is_label)? {
            Some(partition) => partition,
            None => ADAPT
                .import(py, "partscore._inputs", "adapt")?
                .call1((value, none_is_label))?
                .cast::<Self>()?
                .get()
                .clone(),
        };
        if objects::are_all_distinct_objects(&partition.labels) && !value.is_instance_of::<Self>() {
            let has_ids = !matches!(partition.ids, HostIds::None);
            py.import("partscore._groups")?
                .call_method1("refuse_groups_as_labels", (partition.labels(py)?, has_ids))?;
        }
        Ok(partition)
    }

    fn read_plain(value: &Bound<'_, PyAny>, none_is_label: bool) -> PyResult<Option<Self>> {
        let positional = |labels| Self { ids: HostIds::None, labels };
        if let Ok(dict) = value.cast_exact::<PyDict>() {
            return plain::read_dict(dict, none_is_label);
        }
        if value.is_exact_instance_of::<PyList>() || value.is_exact_instance_of::<PyTuple>() {
            return Ok(plain::read_sequence(value)?.map(positional));
        }
        if let Some(ints) = buffer::plain_integer_array(value) {
            return Ok(Some(positional(Labels::integers(ints))));
        }
        Ok(value.cast::<Self>().ok().map(|partition| partition.get().clone()))
    }

    /// The core's partition. Ids that are Python objects must have gone through [`share_ids`].
    pub fn into_core(self) -> core::Partition {
        core::Partition {
            ids: if let HostIds::Ready(ids) = self.ids { Some(ids) } else { None },
            labels: self.labels,
        }
    }
}

/// The labels in a list, a buffer or an Arrow column.
fn read_column(column: &Bound<'_, PyAny>, none_is_label: bool) -> PyResult<Labels> {
    if let Ok(list) = column.cast::<PyList>() {
        return plain::read_list(list, none_is_label);
    }
    match arrow::read(column)? {
        Some(labels) => Ok(labels),
        None => buffer::read(column),
    }
}

/// Labels from codes into `categories`, among which some may be equal or missing.
fn categorical(codes: core::Ints, categories: &Bound<'_, PyList>) -> PyResult<Labels> {
    let mut encoder = ObjectEncoder::new(categories.py(), false);
    let new = encoder.code_all(categories)?;
    let in_range = |(low, high)| low >= i64::from(MISSING) && high < new.len() as i64;
    if (0..).zip(&new).all(|(old, &new)| old == new)
        && (codes.is_empty() || in_range(codes.bounds(0..codes.len())))
    {
        return Ok(Labels::coded(codes, encoder.into_names()));
    }
    let mut codes = codes.to_codes();
    renumber(&mut codes, &new);
    Ok(Labels::coded(codes, encoder.into_names()))
}

#[pymethods]
impl Partition {
    /// With `categories`, the column holds codes into them. `mask` is true where a label is missing.
    /// `written` marks text from a file, whose `7` is also the number.
    #[new]
    #[pyo3(signature = (column, *, categories=None, mask=None, none_is_label=false, written=false))]
    fn new(
        column: &Bound<'_, PyAny>,
        categories: Option<&Bound<'_, PyList>>,
        mask: Option<&Bound<'_, PyAny>>,
        none_is_label: bool,
        written: bool,
    ) -> PyResult<Self> {
        let mut labels = read_column(column, none_is_label)?;
        match categories {
            Some(categories) if written => {
                labels.names = Some(Arc::new(WrittenNames(plain::texts(categories)?)))
            }
            Some(categories) => labels = categorical(labels.keys, categories)?,
            None => {}
        }
        if let Some(mask) = mask {
            let (mask, coded) = (buffer::read(mask)?.keys, labels.to_coded());
            let mut codes = coded.keys.to_codes();
            (0..mask.len())
                .zip(&mut codes)
                .filter(|(at, _)| mask.key(*at) != 0)
                .for_each(|(_, code)| *code = MISSING);
            labels = Labels { keys: codes.into(), ..coded };
        }
        Ok(Self { ids: HostIds::None, labels })
    }

    /// The same labels with the ids in a column. `kind` is a name in [`ID_KINDS`].
    #[pyo3(signature = (column, *, kind="ids", written=false))]
    fn with_ids(&self, column: &Bound<'_, PyAny>, kind: &str, written: bool) -> PyResult<Self> {
        let (_, kind) = core::parse_choice("kind", kind, &ID_KINDS, |(name, _)| name).or_raise()?;
        let ids = match written {
            true => HostIds::Ready(Ids::with(IdValues::Written(plain::texts(column.cast()?)?), kind)),
            false => HostIds::read(column, kind)?,
        };
        if ids.len(column.py()) != Some(self.labels.len()) {
            return Err(raise(Error::invalid("There must be as many ids as labels.")));
        }
        Ok(Self { ids, labels: self.labels.clone() })
    }

    /// The same labels with a pandas index, which is read only if a join needs it.
    fn with_index(&self, index: Py<PyAny>) -> Self {
        Self { ids: HostIds::Index(Arc::new(index)), labels: self.labels.clone() }
    }

    /// Refuses an id that repeats, as an overlap of clusters.
    fn check_disjoint(&self, py: Python<'_>) -> PyResult<()> {
        let mut alone = [self.clone()];
        share_ids(py, &mut alone)?;
        let [alone] = alone;
        alone.into_core().check_disjoint().or_raise()
    }

    /// Takes the labels as items, the first `2 * links` of them linked in pairs.
    fn components(&self, py: Python<'_>, links: usize) -> PyResult<Self> {
        let ends = &self.labels;
        if ends.names.is_some() && !ends.is_empty() && ends.keys.bounds(0..ends.len()).0 < 0 {
            return Err(raise(Error::invalid(
                "An item in the pairs is missing (None, NaN or NA). Remove those pairs first.",
            )));
        }
        let Components { firsts, labels } = py.detach(|| Components::of(&ends.keys, links));
        let items = Labels { keys: ends.keys.gather(&firsts), names: ends.names.clone() };
        Ok(Self { ids: HostIds::of_labels(py, items, IdKind::Distinct)?, labels: Labels::integers(labels) })
    }

    fn __len__(&self) -> usize {
        self.labels.len()
    }

    /// The ids as a list, or `None` if the items are known by position.
    #[getter]
    fn ids<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.ids.to_list(py)
    }

    /// The labels as a list, with `None` for a missing one.
    #[getter]
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        objects::to_list(py, &self.labels)
    }

    /// Pickles as a call to `partscore._stored.partition`.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let coded = self.labels.to_coded();
        let names: &dyn Names = coded.names.as_deref().expect("coded labels have names");
        let categories = (0..names.count())
            .map(|code| label_object(py, &coded, code as i64))
            .collect::<PyResult<Vec<_>>>()?;
        let written = [(names as &dyn std::any::Any).is::<WrittenNames>(), self.ids.are_written()];
        let codes = crate::table::to_array(py, (0..coded.len()).map(|at| coded.keys.key(at)))?;
        let (kind, _) =
            ID_KINDS.into_iter().find(|&(_, kind)| kind == self.ids.kind()).unwrap_or(ID_KINDS[0]);
        let state = (codes, categories, self.ids.to_list(py)?, kind, written);
        Ok((py.import("partscore._stored")?.getattr("partition")?, state.into_pyobject(py)?))
    }
}
