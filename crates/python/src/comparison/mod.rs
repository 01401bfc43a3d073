//! One partition against one ground truth.

mod details;

use partscore_core::explain::{Focus, Pick};
use partscore_core::{Comparison, MEASURES, Measure, Side, parse_choice};
use partscore_render::{self as render, JsonReport};
use partscore_study::{defaults, quick_measures};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString};

use crate::call;
use crate::error::OrRaise;
use crate::listings::medium;
use crate::output::{Object, array, plain};
use crate::picture::{Drawn, drawn};
use crate::table::{self, Groups};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyComparison>()
}

/// A result's fields and its text.
type Described<'py> = (Object<'py>, String);

struct SideName(Side);

impl FromPyObject<'_, '_> for SideName {
    type Error = PyErr;

    fn extract(name: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        parse_choice("side", name.extract()?, &Side::BOTH, Side::name).map(Self).or_raise()
    }
}

fn focus((side, index): (SideName, usize)) -> Focus {
    Focus { side: side.0, index }
}

/// What it computes lazily is computed without the GIL, since a thread that holds it may be waiting for the same.
#[pyclass(frozen, name = "Comparison", module = "partscore._native")]
pub struct PyComparison(pub Comparison);

#[pymethods]
impl PyComparison {
    #[getter]
    fn n(&self) -> u64 {
        self.0.n()
    }

    /// A value, or the reason for having none.
    fn score(&self, py: Python<'_>, id: &str) -> PyResult<(Option<f64>, Option<&'static str>)> {
        let score = call::detached(py, || Ok(self.0.score(Measure::find(id)?)))?;
        Ok((score.ok(), score.err()))
    }

    #[pyo3(signature = (id, average_method=None))]
    fn value(&self, py: Python<'_>, id: &str, average_method: Option<&str>) -> PyResult<f64> {
        call::sized(py, self.0.n(), || self.0.required_score(quick_measures(id, average_method)?[0]))
    }

    /// The counts, coverage and notes, with the measures named or else the default ones.
    fn report<'py>(&self, py: Python<'py>, ids: Vec<String>) -> PyResult<Object<'py>> {
        plain(
            py,
            &JsonReport::new(&call::detached(py, || {
                Ok(self.0.report("", &Measure::select_for(&ids, self.0.scoring())?))
            })?),
        )
    }

    fn scores<'py>(&self, py: Python<'py>, ids: Vec<String>) -> PyResult<Bound<'py, PyDict>> {
        // On a small input, making and hashing the keys afresh would take as long as scoring.
        static KEYS: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
        let key = |measure: &Measure| PyString::intern(py, measure.id).unbind();
        let keys = KEYS.get_or_init(py, || MEASURES.iter().map(key).collect());
        let scored = |measure: &Measure| {
            (MEASURES.iter().position(|one| std::ptr::eq(one, measure)), self.0.score(measure).ok())
        };
        let scores: Vec<_> = call::detached(py, || {
            Ok(Measure::select_for(&ids, self.0.scoring())?.into_iter().map(scored).collect())
        })?;
        scores.into_iter().filter_map(|(at, score)| Some((&keys[at?], score))).into_py_dict(py)
    }

    fn v_measure(&self, beta: f64) -> PyResult<f64> {
        self.0.v_measure(beta).or_raise()
    }

    fn coverage<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &call::detached(py, || Ok(self.0.coverage()))?)
    }

    fn notes(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        call::detached(py, || Ok(self.0.notes()))
    }

    fn pairs(&self, py: Python<'_>) -> PyResult<[u128; 4]> {
        Ok(call::sized(py, self.0.n(), || self.0.pairs())?.confusion())
    }

    fn entropies<'py>(&self, py: Python<'py>, base: Option<f64>) -> PyResult<Object<'py>> {
        plain(py, &self.0.entropies(base).or_raise()?)
    }

    fn groups<'py>(&self, py: Python<'py>, side: SideName) -> PyResult<Groups<'py>> {
        call::watched(|| table::groups(py, py.detach(|| self.0.table()).margin(side.0)))
    }

    /// One side's labels as an array, if all are integers.
    fn integer_labels<'py>(&self, py: Python<'py>, side: SideName) -> PyResult<Option<Object<'py>>> {
        let labels = call::detached(py, || Ok(self.0.table().margin(side.0).integers()))?;
        call::watched(|| labels.map(|labels| array(py, labels.iter().copied())).transpose())
    }

    /// `None` for a group that has no label of the user's.
    fn label<'py>(&self, py: Python<'py>, side: SideName, at: usize) -> PyResult<Object<'py>> {
        call::watched(|| table::label(py, py.detach(|| self.0.table()).margin(side.0), at))
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<[Object<'py>; 3]> {
        self.0.refuse_covers("A contingency table").or_raise()?;
        call::watched(|| table::cells(py, py.detach(|| self.0.table())))
    }

    fn summary(&self, py: Python<'_>, html: bool) -> PyResult<String> {
        call::detached(py, || {
            let report = self.0.report("", &defaults::leading(self.0.scoring()));
            Ok(medium(html).summary(&report, &self.0.verdict()))
        })
    }

    fn explain<'py>(&self, py: Python<'py>, top: usize) -> PyResult<Described<'py>> {
        let explanation = call::detached(py, || Ok(self.0.explain(top)))?;
        Ok((plain(py, &explanation)?, render::findings(&explanation)))
    }

    fn best_matches<'py>(&self, py: Python<'py>, side: SideName) -> PyResult<Bound<'py, PyDict>> {
        call::watched(|| details::best_matches(py, side.0, &py.detach(|| self.0.best_matches(side.0))))
    }

    fn matching<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        call::watched(|| details::matching(py, &py.detach(|| self.0.matched_pairs()).or_raise()?))
    }

    /// For each of the partition's items the name of its table row, or `None` if it was not scored.
    fn named_by_cluster<'py>(&self, names: &Bound<'py, PyList>) -> PyResult<Bound<'py, PyList>> {
        call::watched(|| details::named_by_cluster(&self.0, names))
    }

    /// For each of the partition's items, the one of `classes` that names its cluster.
    fn annotation<'py>(&self, classes: &Bound<'py, PyList>) -> PyResult<Bound<'py, PyList>> {
        let columns = call::detached(classes.py(), || self.0.annotation())?;
        call::watched(|| details::named(classes, columns.len(), |item| columns[item]))
    }

    fn item_scores<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        call::watched(|| details::item_scores(py, &self.0))
    }

    fn memberships<'py>(&self, py: Python<'py>, only_wrong: bool) -> PyResult<Bound<'py, PyDict>> {
        let counts = call::detached(py, || self.0.memberships(only_wrong))?;
        call::watched(|| details::memberships(py, &self.0, &counts))
    }

    /// The ids, or else the positions, of the items in one cell of the table.
    fn cell_items<'py>(&self, py: Python<'py>, cluster: usize, gt_class: usize) -> PyResult<Object<'py>> {
        let found =
            call::detached(py, || self.0.cell_items(Pick::One(cluster), Pick::One(gt_class), usize::MAX))?;
        call::watched(|| details::item_ids(py, &self.0, &found.items))
    }

    fn group_items<'py>(&self, py: Python<'py>, group: (SideName, usize)) -> PyResult<Object<'py>> {
        let found = call::detached(py, || self.0.group_items(focus(group), usize::MAX))?;
        call::watched(|| details::item_ids(py, &self.0, &found.items))
    }

    fn heatmap<'py>(
        &self,
        py: Python<'py>,
        width: Option<f64>,
        group: Option<(SideName, usize)>,
    ) -> PyResult<Drawn<'py>> {
        drawn(py, width, |width| render::heatmap(&self.0, width, group.map(focus)))
    }

    fn flow<'py>(
        &self,
        py: Python<'py>,
        width: Option<f64>,
        group: Option<(SideName, usize)>,
    ) -> PyResult<Drawn<'py>> {
        drawn(py, width, |width| render::flow(&self.0, width, group.map(focus)))
    }

    fn chance<'py>(&self, py: Python<'py>, ids: Vec<String>) -> PyResult<Described<'py>> {
        let chance = call::detached(py, || self.0.chance(&defaults::chance_measures(&ids)?))?;
        Ok((plain(py, &chance)?, render::chance(&chance)))
    }

    fn interval<'py>(&self, py: Python<'py>, id: Option<&str>, level: f64) -> PyResult<Described<'py>> {
        let interval =
            call::detached(py, || self.0.interval(defaults::measure(id, self.0.scoring())?, level))?;
        Ok((plain(py, &interval)?, render::interval(&interval)))
    }
}
