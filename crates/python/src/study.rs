//! The inputs of a call, and what can be asked of them.

use partscore_core::{MAX_TOTAL, Matrix, Partition, parallel};
use partscore_io::pairs::Sweeping;
use partscore_render as render;
use partscore_study::{Call, Input, Settings, Study, frame, quick_measures, quick_scores};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::batch::{PyPairwise, PyRanking};
use crate::call;
use crate::comparison::PyComparison;
use crate::error::OrRaise;
use crate::files::{self, Content};
use crate::input::{Labelling, integer_arrays, label_object, with_shared_ids};
use crate::output::{Object, list, plain};
use crate::picture::{Drawn, drawn};
use crate::settings::settings;
use crate::sweep::PyHierarchy;
use crate::table::{Contents, Groups, contents, groups};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyStudy>()?;
    module.add_class::<Purpose>()?;
    module.add_function(wrap_pyfunction!(scores, module)?)?;
    module.add_function(wrap_pyfunction!(scores_of_arrays, module)?)?;
    module.add_function(wrap_pyfunction!(is_no_run, module)?)?;
    module.add_function(wrap_pyfunction!(runs_are_columns, module)?)?;
    module.add_function(wrap_pyfunction!(check_request, module)?)
}

/// The most items that the inputs may stand for.
fn items<'a>(inputs: impl Iterator<Item = &'a Partition>, has_weights: bool) -> u64 {
    if has_weights { MAX_TOTAL } else { inputs.map(|input| input.labels.len() as u64).sum() }
}

/// The values of one of the five functions.
#[pyfunction]
fn scores<'py>(
    function: &str,
    partition: &Labelling,
    gt: &Labelling,
    weights: Option<&Labelling>,
    average_method: Option<&str>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyTuple>> {
    let (py, settings) = (options.py(), settings(Call::Compare, options)?);
    let mut inputs = with_shared_ids(py, [partition, gt].into_iter().chain(weights))?;
    let weights = inputs.pop_if(|_| weights.is_some());
    let sides = inputs.try_into().unwrap_or_else(|_| unreachable!("two inputs are left"));
    quick(py, function, average_method, sides, weights, settings)
}

/// The same for two integer arrays and no options, in the fewest steps. `None` for other inputs.
#[pyfunction]
fn scores_of_arrays<'py>(
    function: &str,
    partition: &Object<'py>,
    gt: &Object<'py>,
    average_method: Option<&str>,
) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let Some(sides) = call::watched(|| Ok(integer_arrays([partition, gt])))? else { return Ok(None) };
    quick(gt.py(), function, average_method, sides, None, Settings::default()).map(Some)
}

fn quick<'py>(
    py: Python<'py>,
    function: &str,
    average_method: Option<&str>,
    sides: [Input; 2],
    weights: Option<Input>,
    settings: Settings,
) -> PyResult<Bound<'py, PyTuple>> {
    let measures = quick_measures(function, average_method).or_raise()?;
    let items = items(sides.iter().map(|side| &side.partition), weights.is_some());
    PyTuple::new(py, call::sized(py, items, || quick_scores(&measures, sides, weights, settings))?)
}

#[pyfunction]
fn is_no_run(py: Python<'_>, name: &str, column: &Labelling) -> PyResult<bool> {
    let input = with_shared_ids(py, [column].into_iter())?.remove(0);
    call::detached(py, || Ok(frame::is_no_run(name, &input)))
}

#[pyfunction]
fn runs_are_columns(shape: [usize; 2], is_frame: bool, runs_in: Option<&str>) -> PyResult<bool> {
    partscore_study::runs_are_columns(shape, is_frame, runs_in).or_raise()
}

#[pyfunction]
fn check_request(measures: Vec<String>, gates: Vec<String>, format: &str) -> PyResult<()> {
    Study::check_request(&measures, &gates, format).or_raise()
}

/// What becomes of the inputs after the call.
#[derive(Clone, Copy, PartialEq, Eq)]
#[pyclass(frozen, eq, from_py_object, module = "partscore._native")]
pub enum Purpose {
    /// They are scored and forgotten, so arrays may stay lent.
    Score,
    /// Only their table is kept.
    Tabulate,
    /// A result reads them again.
    Keep,
}

#[pyclass(frozen, name = "Study", module = "partscore._native")]
pub struct PyStudy(pub Study);

impl PyStudy {
    fn items(&self) -> u64 {
        items(self.0.runs.iter().chain(&self.0.gt).map(|run| &run.partition), self.0.weights.is_some())
    }
}

#[pymethods]
impl PyStudy {
    /// With a `hierarchy`, the only run names its items.
    #[new]
    #[pyo3(signature = (runs, gt, weights, options, purpose, hierarchy=None, by=None))]
    fn new(
        runs: Vec<(String, PyRef<Labelling>)>,
        gt: Option<&Labelling>,
        weights: Option<&Labelling>,
        options: &Bound<'_, PyDict>,
        purpose: Purpose,
        hierarchy: Option<&PyHierarchy>,
        by: Option<&Labelling>,
    ) -> PyResult<Self> {
        let py = options.py();
        let settings =
            settings(if purpose == Purpose::Tabulate { Call::Tabulate } else { Call::Compare }, options)?;
        let mut inputs =
            with_shared_ids(py, runs.iter().map(|(_, run)| &**run).chain(gt).chain(weights).chain(by))?;
        let has_groups = by.is_some();
        let names = Vec::from_iter(runs.iter().map(|(name, _)| name.clone()));
        let (items, has_gt, has_weights) =
            (items(inputs.iter().map(|input| &input.partition), false), gt.is_some(), weights.is_some());
        call::sized(py, items, || {
            if purpose == Purpose::Keep {
                let own =
                    |input: &mut Input| input.partition.labels.keys = input.partition.labels.keys.owned();
                parallel::map(usize::try_from(items).unwrap_or(usize::MAX), inputs.iter_mut().collect(), own);
            }
            let by = inputs.pop_if(|_| has_groups).map(|by| by.partition);
            let (weights, gt) = (inputs.pop_if(|_| has_weights), inputs.pop_if(|_| has_gt));
            let study = Study::of_inputs(names.into_iter().zip(inputs).collect(), gt, weights, settings)?;
            Ok(Self(match (hierarchy, by) {
                (Some(hierarchy), _) => study.with_hierarchy(hierarchy.0.clone())?,
                (_, Some(by)) => study.grouped(by)?,
                (None, None) => study,
            }))
        })
    }

    /// From counts given row after row, the length of each row, and any names of the rows and columns.
    #[staticmethod]
    fn of_matrix(
        py: Python<'_>,
        counts: &Labelling,
        widths: Vec<usize>,
        names: [Option<PyRef<Labelling>>; 2],
    ) -> PyResult<Self> {
        let names = names.map(|names| Some(names?.labels.clone()));
        let matrix = Matrix { counts: counts.labels.clone(), widths, names };
        call::detached(py, || Study::of_matrix(matrix, Default::default()).map(Self))
    }

    /// Each file is a name and either a path or bytes. Files that are not read `together` take no twins.
    #[staticmethod]
    #[pyo3(signature = (files, gt, options, together, one_run, for_sweep=false))]
    fn of_files(
        files: Vec<(String, Content)>,
        gt: Option<(String, Content)>,
        options: &Bound<'_, PyDict>,
        together: bool,
        one_run: bool,
        for_sweep: bool,
    ) -> PyResult<Self> {
        let settings = settings(if together { Call::ReadTogether } else { Call::Read }, options)?;
        let settings = settings.sweeping(if for_sweep { Sweeping::Always } else { Sweeping::Never });
        call::watched(|| {
            options.py().detach(|| {
                let mut sources = files::load(files.iter().chain(&gt).collect())?;
                let gt = sources.pop_if(|_| gt.is_some());
                Study::of_files(sources, gt, one_run, settings).map(Self).or_raise()
            })
        })
    }

    fn run(&self, at: usize) -> Labelling {
        self.0.runs[at].partition.clone().into()
    }

    fn hierarchy(&self) -> Option<PyHierarchy> {
        self.0.hierarchy().cloned().map(PyHierarchy)
    }

    fn gt(&self) -> Option<Labelling> {
        Some(self.0.gt.as_ref()?.partition.clone().into())
    }

    fn weights(&self) -> Option<Labelling> {
        self.0.weights.clone().map(Labelling::from)
    }

    fn by(&self) -> Option<Labelling> {
        self.0.by().cloned().map(Labelling::from)
    }

    fn group_names<'py>(&self, py: Python<'py>) -> PyResult<Option<Groups<'py>>> {
        call::watched(|| self.0.group_names().map(|names| groups(py, names)).transpose())
    }

    /// The study of one run or group alone.
    fn row(&self, py: Python<'_>, at: usize) -> PyResult<Self> {
        call::detached(py, || self.0.row(at).map(Self))
    }

    fn is_the_truth(&self, py: Python<'_>, run: usize, gt_name: Option<&str>) -> PyResult<bool> {
        call::detached(py, || Ok(self.0.is_the_truth(run, gt_name)))
    }

    fn readings<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &self.0.readings)
    }

    fn warnings(&self) -> Vec<String> {
        render::warnings(&self.0.readings)
    }

    fn compare(&self, py: Python<'_>) -> PyResult<PyComparison> {
        call::sized(py, self.items(), || self.0.compare(0).map(PyComparison))
    }

    fn compare_allowing_empty(&self, py: Python<'_>) -> PyResult<PyComparison> {
        call::sized(py, self.items(), || self.0.compare_allowing_empty().map(PyComparison))
    }

    fn tabulate<'py>(&self, py: Python<'py>) -> PyResult<Contents<'py>> {
        let table = call::sized(py, self.items(), || self.0.tabulate())?;
        call::watched(|| contents(py, &table))
    }

    /// `left_out` names a frame's columns that are no runs, and those that are the ground truth.
    #[pyo3(signature = (measures, progress, *, intervals=false, left_out=None))]
    fn rank(
        &self,
        py: Python<'_>,
        measures: Vec<String>,
        progress: Option<Py<PyAny>>,
        intervals: bool,
        left_out: Option<[Vec<String>; 2]>,
    ) -> PyResult<PyRanking> {
        let mut ranking = call::with_progress(py, progress, |progress| {
            self.0.rank_for(&self.0.wanted(&measures, intervals)?, progress)
        })?;
        ranking
            .notes
            .extend(left_out.iter().flat_map(|[others, truth]| frame::left_out_notes(others, truth)));
        Ok(PyRanking(ranking))
    }

    fn write_ranking(&self, py: Python<'_>, ranking: &PyRanking, format: &str) -> PyResult<String> {
        call::detached(py, || self.0.write_ranking(&ranking.0, format))
    }

    fn html_report(&self, py: Python<'_>, comparison: &PyComparison) -> PyResult<String> {
        call::detached(py, || Ok(self.0.report_of_row(0, &comparison.0)))
    }

    fn flow<'py>(
        &self,
        py: Python<'py>,
        width: Option<f64>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Drawn<'py>> {
        let order = Vec::from_iter(0..self.0.runs.len());
        let succession = call::with_progress(py, progress, |progress| self.0.succession(&order, progress))?;
        drawn(py, width, |width| Ok(render::flow_of_runs(&succession, width)))
    }

    fn failures(&self, py: Python<'_>, ranking: &PyRanking, gates: Vec<String>) -> PyResult<Vec<String>> {
        call::with_progress(py, None, |progress| self.0.failures(&ranking.0, &gates, progress))
    }

    fn write_difference(
        &self,
        py: Python<'_>,
        measure: Option<&str>,
        level: f64,
        format: &str,
    ) -> PyResult<String> {
        call::detached(py, || self.0.write_difference(measure, Some(level), format))
    }

    fn pairwise(
        &self,
        py: Python<'_>,
        measure: Option<&str>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<PyPairwise> {
        let matrix = call::with_progress(py, progress, |progress| self.0.pairwise(measure, progress))?;
        Ok(PyPairwise(matrix, self.0.readings.clone()))
    }

    fn stability<'py>(&self, py: Python<'py>, progress: Option<Py<PyAny>>) -> PyResult<Object<'py>> {
        let means = call::with_progress(py, progress, |progress| self.0.stability(progress))?;
        call::watched(|| Ok(list(py, means.len(), |item| Ok(means[item]))?.into_any()))
    }

    /// The first `count` runs less the others, as fields and as text.
    fn difference<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        measure: Option<&str>,
        level: f64,
    ) -> PyResult<(Object<'py>, String)> {
        let difference = call::detached(py, || self.0.difference(count, measure, Some(level)))?;
        let fields = plain(py, &difference)?;
        for (name, changes) in [("gained", &difference.gained), ("lost", &difference.lost)] {
            for ((at, change), gt) in changes.iter().enumerate().zip(self.0.gt.iter().cycle()) {
                fields
                    .get_item(name)?
                    .get_item(at)?
                    .set_item("label", label_object(py, &gt.partition.labels, change.key)?)?;
            }
        }
        Ok((fields, render::difference(&difference)))
    }

    fn write_explanation(
        &self,
        py: Python<'_>,
        comparison: &PyComparison,
        top: usize,
        format: &str,
    ) -> PyResult<String> {
        call::detached(py, || self.0.write_explanation(0, &comparison.0, top, format))
    }
}
