//! Many runs at once.

use partscore_core::{self as core, Measure, Progress, Run};
use partscore_io::render::{self, OutputFormat};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::call::{self, Choices, Inputs};
use crate::error::OrRaise;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Ranking>()?;
    module.add_class::<Pairwise>()?;
    module.add_function(wrap_pyfunction!(difference, module)?)
}

/// Runs a batch without the GIL. Ctrl-C, or an exception in `report`, stops it.
pub fn with_progress<R: Send>(
    py: Python<'_>,
    report: Option<Py<PyAny>>,
    work: impl FnOnce(Progress) -> core::Result<R> + Send,
) -> PyResult<R> {
    let mut stopped = Ok(());
    let result = py.detach(|| {
        work(&mut |done, total| {
            stopped = Python::attach(|py| {
                py.check_signals()?;
                report.as_ref().map_or(Ok(()), |report| report.call1(py, (done, total)).map(drop))
            });
            stopped.is_ok()
        })
    });
    stopped.and_then(|()| result.or_raise())
}

fn named(names: Vec<String>, partitions: Vec<core::Partition>) -> Vec<Run> {
    names.into_iter().zip(partitions).map(|(name, partition)| Run { name, partition }).collect()
}

#[pyclass(frozen, module = "partscore._native")]
pub struct Ranking(core::Ranking);

#[pymethods]
impl Ranking {
    /// `inputs` holds the runs and then the ground truth.
    #[new]
    fn new<'py>(
        py: Python<'py>,
        names: Vec<String>,
        inputs: Vec<Bound<'py, PyAny>>,
        weights: Option<&Bound<'py, PyAny>>,
        choices: Choices<'py>,
        ids: Vec<String>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let (options, measures) = (call::options(&choices)?, Measure::select(&ids).or_raise()?);
        let Inputs { partitions, weights, .. } = Inputs::read(py, &Vec::from_iter(&inputs), weights, false)?;
        let gt = partitions[names.len()].clone();
        let runs = named(names, partitions);
        with_progress(py, progress, |progress| {
            core::compare_many(&runs, &gt, weights.as_ref(), &options, &measures, progress)
        })
        .map(Self)
    }

    fn reports<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.reports)?)
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    fn column(&self, id: &str) -> PyResult<Vec<Option<f64>>> {
        self.0.column(call::measure(id)?).or_raise()
    }

    /// The position of the best run by a measure, or by the first one scored.
    fn best(&self, id: Option<&str>) -> PyResult<usize> {
        let measure = call::measure(id.unwrap_or(self.0.reports[0].scores[0].id))?;
        Ok(self.0.best_by(measure).or_raise()?.run)
    }

    fn render(&self, format: &str) -> PyResult<String> {
        Ok(render::ranking(&self.0, &[], OutputFormat::parse(format).or_raise()?))
    }
}

#[pyclass(frozen, module = "partscore._native")]
pub struct Pairwise {
    result: core::Pairwise,
    runs: Vec<Run>,
    options: core::Options,
    index: Option<Py<PyAny>>,
}

#[pymethods]
impl Pairwise {
    #[new]
    fn new<'py>(
        py: Python<'py>,
        names: Vec<String>,
        inputs: Vec<Bound<'py, PyAny>>,
        choices: Choices<'py>,
        id: &str,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let (options, measure) = (call::options(&choices)?, call::measure(id)?);
        let mut inputs = Inputs::read(py, &Vec::from_iter(&inputs), None, false)?;
        inputs.copy_labels();
        let Inputs { partitions, index, .. } = inputs;
        let runs = named(names, partitions);
        let result =
            with_progress(py, progress, |progress| core::pairwise(&runs, measure, &options, progress))?;
        Ok(Self { result, runs, options, index })
    }

    fn data<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.result)?)
    }

    /// The first run's ids, if it has any.
    fn ids<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        match &self.index {
            Some(index) => index.bind(py).call_method0("tolist").map(Some),
            None => crate::input::Partition::from(self.runs[0].partition.clone()).ids.to_list(py),
        }
    }

    fn stability(&self, py: Python<'_>, progress: Option<Py<PyAny>>) -> PyResult<Vec<Option<f64>>> {
        with_progress(py, progress, |progress| core::stability(&self.runs, &self.options, progress))
    }

    fn render(&self, format: &str) -> PyResult<String> {
        Ok(render::pairwise(&self.result, &[], OutputFormat::parse(format).or_raise()?))
    }
}

/// `inputs` holds the runs of `a`, those of `b`, and then the ground truth.
#[pyfunction]
fn difference<'py>(
    py: Python<'py>,
    inputs: Vec<Bound<'py, PyAny>>,
    runs_of_a: usize,
    weights: Option<&Bound<'py, PyAny>>,
    choices: Choices<'py>,
    id: &str,
    level: f64,
) -> PyResult<(Bound<'py, PyAny>, String)> {
    let (options, measure) = (call::options(&choices)?, call::measure(id)?);
    let difference =
        Inputs::read(py, &Vec::from_iter(&inputs), weights, false)?.run(py, |partitions, weights| {
            let (runs, gt) = partitions.split_at(partitions.len() - 1);
            core::difference(runs.split_at(runs_of_a).into(), &gt[0], weights, &options, measure, level)
        })?;
    call::described(py, &difference)
}
