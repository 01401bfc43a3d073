//! Hierarchies, and the scores of all their cuts.

use partscore_core::{Hierarchy, Labels, Levels, Links, Partition, Sweep, ensure_room, parse_choice};
use partscore_render::{Curve, OutputFormat};
use partscore_study::Study;
use pyo3::buffer::{Element, PyBuffer};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::call;
use crate::error::OrRaise;
use crate::input::Labelling;
use crate::output::{Object, array, floats, list};
use crate::picture::{Drawn, drawn};
use crate::study::PyStudy;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyHierarchy>()?;
    module.add_class::<PySweep>()
}

fn copied<T: Element>(buffer: &Object) -> PyResult<Vec<T>> {
    // The buffer of an empty array need not be aligned.
    if buffer.is_empty()? {
        return Ok(Vec::new());
    }
    call::watched(|| {
        ensure_room(buffer.len()?, size_of::<T>());
        PyBuffer::get(buffer)?.to_vec(buffer.py())
    })
}

fn without_ids(labels: Labels) -> Labelling {
    Partition { ids: None, labels }.into()
}

#[pyclass(frozen, name = "Hierarchy", module = "partscore._native")]
pub struct PyHierarchy(pub Hierarchy);

#[pymethods]
impl PyHierarchy {
    /// The labels of `mentions` are items, and then the ends of `pairs` pairs. Also returns each item alone.
    #[staticmethod]
    fn of_pairs(mentions: &Labelling, pairs: usize, scores: &Object) -> PyResult<(Self, Labelling)> {
        let (py, scores, end) = (scores.py(), copied(scores)?, mentions.labels.len());
        let links = call::detached(py, || Links::new(&mentions.labels, end - 2 * pairs..end))?;
        let hierarchy = call::detached(py, || Hierarchy::of_pairs(&links, &scores))?;
        let items = mentions.of_mentioned(py, links, call::detached(py, || hierarchy.cut(0))?)?;
        Ok((Self(hierarchy), items))
    }

    /// From rows of `width` floats, laid end to end.
    #[staticmethod]
    fn of_linkage(rows: &Object, width: usize, items: Option<usize>) -> PyResult<Self> {
        let (py, rows) = (rows.py(), copied(rows)?);
        call::detached(py, || Hierarchy::of_linkage(&rows, width, items).map(Self))
    }

    /// From a number of items, and what `parts` gave.
    #[staticmethod]
    fn of_parts(items: usize, merges: Vec<u32>, levels: &Object, kind: &str) -> PyResult<Self> {
        let (py, levels) = (levels.py(), copied(levels)?);
        let kind = parse_choice("kind", kind, Levels::ALL, Levels::name).or_raise()?;
        call::detached(py, || Hierarchy::of_parts(items, &merges, &levels, kind).map(Self))
    }

    fn parts<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Object<'py>, &'static str)> {
        call::watched(|| {
            let merges = array(py, self.0.merges().as_flattened().iter().map(|&item| item.into()))?;
            Ok((merges, floats(py, self.0.levels())?, self.0.kind().name()))
        })
    }

    #[getter]
    fn cuts(&self) -> usize {
        self.0.cuts()
    }

    fn check_id_count(&self, ids: usize) -> PyResult<()> {
        self.0.check_id_count(ids).or_raise()
    }

    fn cut(&self, py: Python<'_>, row: usize) -> PyResult<Labelling> {
        call::detached(py, || self.0.cut(row).map(without_ids))
    }

    fn cut_at(&self, py: Python<'_>, threshold: f64) -> PyResult<Labelling> {
        call::detached(py, || self.0.cut_at(threshold).map(without_ids))
    }

    fn cut_into(&self, py: Python<'_>, clusters: i64) -> PyResult<Labelling> {
        call::detached(py, || self.0.cut_into(clusters).map(without_ids))
    }
}

#[pyclass(frozen, name = "Sweep", module = "partscore._native")]
pub struct PySweep {
    sweep: Sweep,
    study: Py<PyStudy>,
}

impl PySweep {
    fn study(&self) -> &Study {
        &self.study.get().0
    }
}

#[pymethods]
impl PySweep {
    #[new]
    fn new(py: Python<'_>, study: Py<PyStudy>, measures: Vec<String>) -> PyResult<Self> {
        Ok(Self { sweep: call::detached(py, || study.get().0.sweep(&measures))?, study })
    }

    /// Refuses a mistyped measure or format, before any time goes into reading files.
    #[staticmethod]
    fn check_request(measures: Vec<String>, format: &str) -> PyResult<()> {
        Sweep::select(&measures).and(OutputFormat::parse(format)).map(drop).or_raise()
    }

    #[getter]
    fn n(&self) -> u64 {
        self.sweep.n
    }

    fn measures(&self) -> Vec<&'static str> {
        self.sweep.columns.iter().map(|(measure, _)| measure.id).collect()
    }

    fn thresholds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let hierarchy = &self.sweep.hierarchy;
        call::watched(|| list(py, hierarchy.cuts(), |cut| Ok(hierarchy.threshold(cut))))
    }

    fn clusters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        call::watched(|| list(py, self.sweep.clusters.len(), |cut| Ok(self.sweep.clusters[cut])))
    }

    /// A measure's scores as an array, or why it has none.
    fn column<'py>(
        &self,
        py: Python<'py>,
        id: &str,
    ) -> PyResult<(Option<Object<'py>>, Option<&'static str>)> {
        Ok(match &self.sweep.column(id).or_raise()?.1 {
            Ok(scores) => (Some(call::watched(|| floats(py, scores))?), None),
            Err(reason) => (None, Some(*reason)),
        })
    }

    /// The threshold, the clusters and the scores of a row that exists.
    fn row(&self, row: usize) -> (Option<f64>, u64, Vec<Option<f64>>) {
        let scores =
            self.sweep.columns.iter().map(|(_, scores)| scores.as_ref().ok().map(|scores| scores[row]));
        (self.sweep.hierarchy.threshold(row), self.sweep.clusters[row], scores.collect())
    }

    fn best(&self, id: Option<&str>) -> PyResult<usize> {
        Ok(self.sweep.best(id).or_raise()?.1)
    }

    fn study_of(&self, py: Python<'_>, row: usize) -> PyResult<PyStudy> {
        call::detached(py, || self.study().cut(row).map(PyStudy))
    }

    fn notes(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        call::detached(py, || Ok(self.study().report_on(&self.sweep)?.notes))
    }

    fn curve<'py>(&self, py: Python<'py>, width: Option<f64>) -> PyResult<Drawn<'py>> {
        drawn(py, width, |width| Ok(Curve::of(&self.sweep, width).picture))
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        call::detached(py, || self.study().write_sweep(&self.sweep, format))
    }
}
