//! One partition against one ground truth.

mod details;

use partscore_core::explain::Pick;
use partscore_core::{self as core, Chance, MEASURES, Measure};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyFrozenSet, PyList, PyTuple};
use pythonize::pythonize;

use crate::call::{self, Choices, Inputs};
use crate::error::OrRaise;
use crate::input::Partition;
use crate::table;

/// Longer arrays stay lent, since a copy would cost as much as the comparison.
const COPY_UP_TO: usize = 250_000;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MEASURE_IDS", PyFrozenSet::new(module.py(), MEASURES.iter().map(|measure| measure.id))?)?;
    module.add("DEFAULT_LEVEL", core::DEFAULT_LEVEL)?;
    module.add("CHANCE_MEASURES", PyTuple::new(module.py(), Chance::MEASURES)?)?;
    module.add_class::<Comparison>()?;
    module.add_function(wrap_pyfunction!(catalogue, module)?)?;
    module.add_function(wrap_pyfunction!(scores, module)?)
}

#[pyfunction]
fn catalogue(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    Ok(pythonize(py, MEASURES)?)
}

/// A few scores, with nothing kept. `None` is a label in a mapping unless `missing` is chosen.
#[pyfunction]
fn scores<'py>(
    ids: &Bound<'py, PyTuple>,
    partition: &Bound<'py, PyAny>,
    gt: &Bound<'py, PyAny>,
    weights: Option<&Bound<'py, PyAny>>,
    choices: Choices<'py>,
    mean: Option<&str>,
) -> PyResult<Bound<'py, PyTuple>> {
    let py = ids.py();
    let mean = call::mean(mean)?;
    let measures = ids
        .iter_borrowed()
        .map(|id| Ok(call::measure(id.extract()?)?.with_mean(mean)))
        .collect::<PyResult<Vec<_>>>()?;
    let options = call::options(&choices)?;
    let values = Inputs::read(py, &[partition, gt], weights, options.missing.is_none())?.run(
        py,
        |sides, weights| {
            let comparison = core::Comparison::allowing_empty(&sides[0], &sides[1], weights, &options)?;
            Ok(measures.iter().map(|measure| comparison.score(measure).ok()).collect::<Vec<_>>())
        },
    )?;
    PyTuple::new(py, values)
}

#[pyclass(frozen, module = "partscore._native")]
pub struct Comparison {
    inner: core::Comparison,
    weights: Option<core::Weights>,
    /// The pandas index that names the items, where they were joined by position.
    #[pyo3(get)]
    index: Option<Py<PyAny>>,
}

#[pymethods]
impl Comparison {
    #[new]
    #[pyo3(signature = (partition, gt, weights, choices, allow_empty=false))]
    fn new<'py>(
        partition: &Bound<'py, PyAny>,
        gt: &Bound<'py, PyAny>,
        weights: Option<&Bound<'py, PyAny>>,
        choices: Choices<'py>,
        allow_empty: bool,
    ) -> PyResult<Self> {
        let (py, options) = (partition.py(), call::options(&choices)?);
        let compare = if allow_empty { core::Comparison::allowing_empty } else { core::Comparison::new };
        let mut inputs = Inputs::read(py, &[partition, gt], weights, false)?;
        if inputs.partitions[0].labels.len() <= COPY_UP_TO {
            inputs.copy_labels();
        }
        let inner = inputs.run(py, |sides, weights| compare(&sides[0], &sides[1], weights, &options))?;
        let weights =
            inputs.weights.map(|weights| core::Weights { counts: weights.counts.narrowed(), ..weights });
        Ok(Self { inner, weights, index: inputs.index })
    }

    #[getter]
    fn n(&self) -> u64 {
        self.inner.n()
    }

    #[getter]
    fn shape(&self) -> (u64, u64) {
        self.inner.shape().into()
    }

    /// A value, or the reason for having none.
    fn score(&self, py: Python<'_>, id: &str) -> PyResult<(Option<f64>, Option<&'static str>)> {
        let measure = call::measure(id)?;
        let score = py.detach(|| self.inner.score(measure));
        Ok((score.ok(), score.err()))
    }

    #[pyo3(signature = (id, mean=None))]
    fn value(&self, py: Python<'_>, id: &str, mean: Option<&str>) -> PyResult<f64> {
        let measure = call::measure(id)?.with_mean(call::mean(mean)?);
        call::run(py, self.inner.n(), || self.inner.required_score(measure))
    }

    /// The measures named, or the default ones.
    fn scores<'py>(&self, py: Python<'py>, ids: Vec<String>) -> PyResult<Bound<'py, PyDict>> {
        let measures = Measure::select(&ids).or_raise()?;
        let scores = measures.into_iter().map(|measure| (measure.id, self.inner.score(measure).ok()));
        py.detach(|| Vec::from_iter(scores)).into_py_dict(py)
    }

    fn v_measure(&self, beta: f64) -> PyResult<f64> {
        self.inner.v_measure(beta).or_raise()
    }

    fn coverage<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.inner.coverage())?)
    }

    fn notes(&self) -> Vec<String> {
        self.inner.notes()
    }

    fn pairs(&self) -> (u128, u128, u128, u128) {
        let pairs = self.inner.pairs();
        (pairs.both, pairs.false_positives(), pairs.false_negatives(), pairs.true_negatives())
    }

    fn entropies<'py>(&self, py: Python<'py>, base: Option<f64>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.inner.entropies(base).or_raise()?)?)
    }

    /// The labels of the table's rows and of its columns.
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<[Bound<'py, PyList>; 2]> {
        table::labels(py, py.detach(|| self.inner.table()), true)
    }

    fn label<'py>(&self, py: Python<'py>, of_gt: bool, at: usize) -> PyResult<Bound<'py, PyAny>> {
        table::label(py, self.inner.table().margins()[usize::from(of_gt)], at, true)
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<[Bound<'py, PyAny>; 3]> {
        table::cells(py, py.detach(|| self.inner.table()))
    }

    fn summary(&self, html: bool) -> PyResult<String> {
        crate::view::summary(&self.inner, html)
    }

    fn explain<'py>(&self, py: Python<'py>, top: usize) -> PyResult<(Bound<'py, PyAny>, String)> {
        call::described(py, &py.detach(|| self.inner.explain(top)))
    }

    /// `subject` names the first column: `cluster` or `gt_class`.
    fn best_matches<'py>(&self, py: Python<'py>, subject: &str) -> PyResult<Bound<'py, PyDict>> {
        let rows =
            py.detach(|| if subject == "cluster" { self.inner.clusters() } else { self.inner.classes() });
        details::best_matches(py, subject, &rows)
    }

    fn matching<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        details::matching(py, &self.inner)
    }

    fn partition_clusters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        details::partition_clusters(py, self)
    }

    fn item_scores<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        details::item_scores(py, self)
    }

    fn cell_items<'py>(&self, py: Python<'py>, cluster: usize, class: usize) -> PyResult<Bound<'py, PyAny>> {
        let found = py
            .detach(|| self.inner.cell_items(Pick::One(cluster), Pick::One(class), usize::MAX))
            .or_raise()?;
        details::item_ids(py, self, found.items.iter().map(|item| item.index as usize))
    }

    fn heatmap(&self, py: Python<'_>) -> String {
        py.detach(|| self.inner.heatmap())
    }

    fn flow(&self, py: Python<'_>) -> String {
        py.detach(|| self.inner.flow())
    }

    fn chance<'py>(&self, py: Python<'py>, ids: Vec<String>) -> PyResult<(Bound<'py, PyAny>, String)> {
        let measures = Measure::select(&ids).or_raise()?;
        call::described(py, &py.detach(|| self.inner.chance(&measures)))
    }

    fn interval<'py>(&self, py: Python<'py>, id: &str, level: f64) -> PyResult<(Bound<'py, PyAny>, String)> {
        let measure = call::measure(id)?;
        call::described(py, &py.detach(|| self.inner.interval(measure, level)).or_raise()?)
    }

    /// The partition, the ground truth and the weights, once they are known not to have changed.
    fn inputs(&self, py: Python<'_>) -> PyResult<(Partition, Partition, Option<Partition>)> {
        py.detach(|| self.inner.check_unchanged()).or_raise()?;
        let [partition, gt] = self.inner.inputs().clone().map(Partition::from);
        let weights = self.weights.clone().map(|weights| core::Partition {
            ids: weights.ids,
            labels: core::Labels::integers(weights.counts),
        });
        Ok((partition, gt, weights.map(Partition::from)))
    }
}
