//! A column of labels with the ids of its items: what the Python package hands over for each input.

use std::any::Any;
use std::sync::Arc;

use partscore_core::{
    Error, IdKind, IdValues, Ids, Ints, Labels, Links, MISSING, Partition, Side, Weights, WrittenNames,
    parse_choice,
};
use partscore_study::{Form, Input};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use super::ids::{HostIds, shared};
use super::objects::{self, categorical, label_object};
use super::{arrow, buffer, plain, times};
use crate::call;
use crate::error::{OrRaise, changed_size, raise};
use crate::output::{Object, array, list};

/// Pickles hold these names.
const ID_KINDS: [(&str, IdKind); 6] = [
    ("ids", IdKind::Plain),
    ("paired", IdKind::Paired),
    ("members", IdKind::Members),
    ("row names", IdKind::RowNames),
    ("vertices", IdKind::VertexNames),
    ("captions", IdKind::VertexCaptions),
];
const FORMS: [(&str, Form); 5] = [
    ("mapping", Form::Mapping { only_null: true }),
    ("clusters", Form::Clusters),
    ("sets", Form::Sets),
    ("memberships", Form::Memberships),
    ("categories", Form::Categories),
];

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Labelling>()?;
    module.add_function(wrap_pyfunction!(read_plain, module)?)
}

#[pyclass(frozen, skip_from_py_object, module = "partscore._native")]
#[derive(Clone)]
pub struct Labelling {
    ids: HostIds,
    pub labels: Labels,
    form: Form,
}

impl From<Labels> for Labelling {
    fn from(labels: Labels) -> Self {
        Self { ids: HostIds::None, labels, form: Form::Values }
    }
}

impl From<Partition> for Labelling {
    fn from(Partition { ids, labels }: Partition) -> Self {
        Self { ids: ids.map_or(HostIds::None, HostIds::Ready), labels, form: Form::Categories }
    }
}

impl From<Weights> for Labelling {
    fn from(Weights { ids, counts }: Weights) -> Self {
        Partition { ids, labels: Labels::integers(counts) }.into()
    }
}

/// The inputs of one call, with ids that can be compared.
#[inline]
pub fn with_shared_ids<'a>(
    py: Python<'_>,
    inputs: impl Iterator<Item = &'a Labelling> + Clone,
) -> PyResult<Vec<Input>> {
    let input = |one: &Labelling, ids| Input {
        partition: Partition { ids, labels: one.labels.clone() },
        form: one.form,
    };
    if inputs.clone().any(|one| matches!(one.ids, HostIds::Objects(..))) {
        let ids = call::watched(|| shared(py, inputs.clone().map(|one| &one.ids)))?;
        return Ok(inputs.zip(ids).map(|(one, ids)| input(one, ids)).collect());
    }
    Ok(inputs.map(|one| input(one, one.ids.ready().cloned())).collect())
}

/// `None` unless both are plain arrays of whole numbers.
pub fn integer_arrays(values: [&Object; 2]) -> Option<[Input; 2]> {
    let input = |value| {
        let labels = Labels::integers(buffer::plain_integer_array(value)?);
        Some(Input { partition: Partition { ids: None, labels }, form: Form::Values })
    };
    buffer::is_plain_array(values[1]).then_some(())?;
    Some([input(values[0])?, input(values[1])?])
}

/// The commonest inputs, which need no recognising: an integer array, or a plain list, tuple or dict
/// of `int` or of `str`. `None` for any other.
#[pyfunction]
fn read_plain(value: &Object) -> PyResult<Option<Labelling>> {
    call::watched(|| {
        if let Ok(dict) = value.cast_exact::<PyDict>() {
            let Some((ids, labels)) = plain::read_dict(dict)? else { return Ok(None) };
            return Labelling::of_mapping(dict, HostIds::Ready(Ids::distinct(ids)), labels, true).map(Some);
        }
        let labels = if let Ok(list) = value.cast_exact::<PyList>() {
            plain::labels(list)?
        } else if let Ok(tuple) = value.cast_exact::<PyTuple>() {
            plain::labels(&tuple.to_list())?
        } else {
            buffer::plain_integer_array(value).map(Labels::integers)
        };
        Ok(labels.map(Labelling::from))
    })
}

impl Labelling {
    /// `labels` for the items of `links`, which were found among these labels.
    pub fn of_mentioned(&self, py: Python<'_>, links: Links, labels: Labels) -> PyResult<Self> {
        let are_all_paired = 2 * links.pairs().len() == self.labels.len();
        let kind = if are_all_paired { IdKind::Paired } else { IdKind::Distinct };
        let ids = call::watched(|| HostIds::of_labels(py, links.items, kind))?;
        Ok(Self { ids, labels, form: Form::Categories })
    }

    fn of_mapping(dict: &Bound<'_, PyDict>, ids: HostIds, labels: Labels, only_null: bool) -> PyResult<Self> {
        if [ids.len(dict.py()), Some(labels.len())] != [Some(dict.len()); 2] {
            return Err(changed_size("dict"));
        }
        Ok(Self { ids, labels, form: Form::Mapping { only_null } })
    }
}

#[pymethods]
impl Labelling {
    /// From a list or a buffer. With `categories` it holds codes into them, and `written` marks those as
    /// text from a file, whose `7` is also the number. `mask` is true where a label is missing.
    #[new]
    #[pyo3(signature = (column, *, categories=None, mask=None, written=false))]
    fn new(
        column: &Object,
        categories: Option<&Bound<'_, PyList>>,
        mask: Option<&Object>,
        written: bool,
    ) -> PyResult<Self> {
        call::watched(|| {
            let mut labels =
                column.cast::<PyList>().map_or_else(|_| buffer::read(column), objects::read_list)?;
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
                let masked = (0..mask.len()).zip(&mut codes).filter(|(at, _)| mask.key(*at) != 0);
                masked.for_each(|(_, code)| *code = MISSING);
                labels = Labels { keys: codes.into(), ..coded };
            }
            Ok(Self {
                form: if categories.is_some() { Form::Categories } else { Form::Values },
                ..labels.into()
            })
        })
    }

    /// From a dict with labels of any type.
    #[staticmethod]
    fn of_dict(dict: &Bound<'_, PyDict>) -> PyResult<Self> {
        call::watched(|| {
            // Both lists are taken before any `__hash__` or `__eq__` can run.
            let (keys, values) = (dict.call_method0("keys")?, dict.call_method0("values")?);
            let as_list = |view| dict.py().get_type::<PyList>().call1((view,));
            let (keys, values) = (as_list(keys)?, as_list(values)?.cast_into::<PyList>()?);
            let labels = objects::read_list(&values)?;
            let is_nan =
                |(at, value): (usize, Object)| labels.keys.key(at) == i64::from(MISSING) && !value.is_none();
            let has_nan = labels.names.is_some() && values.iter().enumerate().any(is_nan);
            Self::of_mapping(dict, HostIds::read(&keys, IdKind::Distinct)?, labels, !has_nan)
        })
    }

    /// `None` for an Arrow type that is not read in place.
    #[staticmethod]
    fn of_arrow(column: &Object) -> PyResult<Option<Self>> {
        call::watched(|| Ok(arrow::read(column)?.map(Self::from)))
    }

    /// These labels as categories, and a buffer of codes into them.
    fn taken(&self, codes: &Object) -> PyResult<Self> {
        let labels = call::watched(|| Ok(self.labels.taken(buffer::read(codes)?.keys)))?;
        Ok(Self { form: Form::Categories, ..labels.into() })
    }

    /// These integers as times, of which `of_ticks` makes one from its integer.
    fn as_times(&self, py: Python<'_>, of_ticks: Py<PyAny>) -> PyResult<Self> {
        call::sized(py, self.labels.len() as u64, || Ok(times::as_times(&self.labels, of_ticks).into()))
    }

    /// Whether `end_to_end` can join the two.
    fn can_follow(&self, other: &Self) -> bool {
        self.labels.have_same_keys(&other.labels)
    }

    /// These labels and then those of pieces that can follow them, without ids.
    fn end_to_end(&self, pieces: Vec<PyRef<Self>>) -> PyResult<Self> {
        let keys = Vec::from_iter(
            [self].into_iter().chain(pieces.iter().map(|piece| &**piece)).map(|piece| &piece.labels.keys),
        );
        let labels =
            Labels { keys: call::watched(|| Ok(Ints::end_to_end(&keys)))?, names: self.labels.names.clone() };
        Ok(Self { form: self.form, ..labels.into() })
    }

    /// The same labels with the ids in a list, an integer buffer or an Arrow column of text.
    #[pyo3(signature = (column, *, kind="ids", written=false))]
    fn with_ids(&self, column: &Object, kind: &str, written: bool) -> PyResult<Self> {
        let (_, kind) = parse_choice("kind", kind, &ID_KINDS, |(name, _)| name).or_raise()?;
        let ids = call::watched(|| match written {
            true => Ok(HostIds::Ready(Ids::with(IdValues::Written(plain::texts(column.cast()?)?), kind))),
            false => HostIds::read(column, kind),
        })?;
        if ids.len(column.py()) != Some(self.labels.len()) {
            return Err(raise(Error::invalid("There must be as many ids as labels.")));
        }
        Ok(Self { ids, ..self.clone() })
    }

    /// The same labels with an equally long labelling's ids, which are then indexed only once.
    fn with_ids_of(&self, other: &Self) -> Self {
        assert_eq!(self.labels.len(), other.labels.len());
        Self { ids: other.ids.clone(), ..self.clone() }
    }

    fn with_form(&self, form: &str) -> PyResult<Self> {
        Ok(Self { form: parse_choice("form", form, &FORMS, |(name, _)| name).or_raise()?.1, ..self.clone() })
    }

    /// Marks plain values as only some of a longer column's.
    fn as_chunk(&self) -> Self {
        let is_plain = matches!(self.form, Form::Values | Form::Mapping { .. });
        Self { form: if is_plain { Form::Chunk } else { self.form }, ..self.clone() }
    }

    /// A copy that lends nothing from the caller's array.
    fn owned(&self, py: Python<'_>) -> PyResult<Self> {
        let keys = call::sized(py, self.labels.len() as u64, || Ok(self.labels.keys.owned()))?;
        Ok(Self { labels: Labels { keys, names: self.labels.names.clone() }, ..self.clone() })
    }

    /// Refuses now what a comparison would refuse for its form.
    fn check(&self, py: Python<'_>) -> PyResult<()> {
        let input = with_shared_ids(py, [self].into_iter())?.remove(0);
        call::detached(py, || input.accept(Side::Partition).map(drop))
    }

    /// How many items there are, however many entries each has, and whether some are in two clusters.
    fn items(&self, py: Python<'_>) -> PyResult<(usize, bool)> {
        let partition = with_shared_ids(py, [self].into_iter())?.remove(0).partition;
        call::detached(py, || {
            let members = partition.ids.as_ref().filter(|ids| ids.kind() == IdKind::Members);
            Ok((members.map_or(partition.labels.len(), |ids| ids.distinct_count()), partition.overlaps()))
        })
    }

    /// Takes the labels as items, the first `2 * pairs` of them linked in pairs.
    fn components(&self, py: Python<'_>, pairs: usize) -> PyResult<Self> {
        let links = call::detached(py, || Links::new(&self.labels, 0..2 * pairs))?;
        let labels = call::detached(py, || Ok(Labels::integers(links.components(|_| true))))?;
        self.of_mentioned(py, links, labels)
    }

    #[getter]
    fn size(&self) -> usize {
        self.labels.len()
    }

    #[getter]
    fn is_clusters(&self) -> bool {
        matches!(self.form, Form::Clusters | Form::Sets | Form::Memberships)
    }

    #[getter]
    fn has_ids(&self) -> bool {
        !matches!(self.ids, HostIds::None)
    }

    /// The ids, or `None` if the items are known by position. With `numbers`, a file's `7` is the number.
    #[pyo3(signature = (*, numbers=false))]
    fn ids<'py>(&self, py: Python<'py>, numbers: bool) -> PyResult<Option<Bound<'py, PyList>>> {
        call::watched(|| self.ids.to_list(py, numbers))
    }

    /// The labels, with `None` for a missing one.
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        call::watched(|| objects::to_list(py, &self.labels))
    }

    /// The distinct labels if they are Python objects, and else nothing.
    fn objects<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let count =
            self.labels.names.as_ref().filter(|names| names.are_objects()).map_or(0, |names| names.count());
        call::watched(|| list(py, count, |code| label_object(py, &self.labels, code as i64)))
    }

    /// The codes, the categories, the ids, their kind, and whether the categories and the ids are written.
    fn parts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        call::watched(|| {
            let coded = self.labels.to_coded();
            let names = coded.names.as_deref().expect("coded labels have names");
            let categories = list(py, names.count(), |code| label_object(py, &coded, code as i64))?;
            let codes = array(py, (0..coded.len()).map(|at| coded.keys.key(at)))?;
            let (kind, _) =
                ID_KINDS.into_iter().find(|&(_, kind)| kind == self.ids.kind()).unwrap_or(ID_KINDS[0]);
            let written = [(names as &dyn Any).is::<WrittenNames>(), self.ids.are_written()];
            (codes, categories, self.ids.to_list(py, false)?, kind, written).into_pyobject(py)
        })
    }
}
