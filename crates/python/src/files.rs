//! Files: `partscore.read`, and the work of the command line.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use partscore_core::{self as core, Comparison, Error, Measure, Progress, parallel, words};
use partscore_io::render::{self, OutputFormat};
use partscore_io::{Inputs, ReadOptions, Reading, Source, limits};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pythonize::{depythonize, pythonize};

use crate::batch::with_progress;
use crate::call::{self, Choices};
use crate::error::{OrRaise, raise};
use crate::input::Partition;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<FilePartition>()?;
    module.add_class::<Files>()?;
    module.add_function(wrap_pyfunction!(list_measures, module)?)?;
    module.add_function(wrap_pyfunction!(check_output, module)?)?;
    module.add_function(wrap_pyfunction!(printable, module)?)
}

#[derive(FromPyObject)]
enum Content {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

fn load<'a>((name, content): &'a (String, Content)) -> PyResult<Source<'a>> {
    let path = match content {
        Content::Bytes(bytes) => return Ok(Source::new(name, &**bytes)),
        Content::Path(path) => path,
    };
    let file = File::open(path).map_err(|cause| os_error(&cause, path))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    limits::check_file_size(size).map_err(|error| raise(error.in_input(name)))?;
    let mut bytes = Vec::with_capacity(usize::try_from(size).unwrap_or_default());
    // A pipe has no size, and may have no end.
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| os_error(&cause, path))?;
    Ok(Source::new(name, bytes))
}

/// The exception that `open` would raise.
fn os_error(cause: &io::Error, path: &Path) -> PyErr {
    let text = cause.to_string();
    let text = text.split(" (os error").next().unwrap_or_default().to_owned();
    let (code, path) = (cause.raw_os_error(), path.as_os_str().to_owned());
    // The fourth argument is Windows' own code, from which Python derives the first.
    PyOSError::new_err((code, text, path, code))
}

/// A partition from a file. It goes anywhere a partition goes.
#[pyclass(frozen, extends = Partition, module = "partscore._native")]
pub struct FilePartition(Arc<Reading>);

#[pymethods]
impl FilePartition {
    /// How the file was read: its layout, header, columns, number of items and more.
    #[getter]
    fn reading<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &*self.0)?)
    }

    fn __repr__(&self) -> String {
        format!("<{}: {}>", words::printable(&self.0.name), self.0.summary)
    }
}

/// The files of one call, read together.
#[pyclass(frozen, module = "partscore._native")]
struct Files(Inputs);

impl Files {
    fn gt(&self) -> core::Result<&core::Partition> {
        Ok(&self.0.gt.as_ref().ok_or_else(|| Error::invalid("There is no ground truth."))?.partition)
    }

    fn run(
        py: Python<'_>,
        choices: &Choices,
        format: &str,
        progress: Option<Py<PyAny>>,
        work: impl FnOnce(&core::Options, OutputFormat, Progress) -> core::Result<String> + Send,
    ) -> PyResult<String> {
        let (options, format) = (call::options(choices)?, OutputFormat::parse(format).or_raise()?);
        with_progress(py, progress, |progress| work(&options, format, progress))
    }
}

#[pymethods]
impl Files {
    /// Each source is a name and either a path or bytes. With `has_gt`, the last is the ground truth.
    #[new]
    fn new(
        py: Python<'_>,
        sources: Vec<(String, Content)>,
        has_gt: bool,
        options: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let options: ReadOptions = depythonize(options)?;
        let size = |(_, content): &(String, Content)| match content {
            Content::Path(path) => path.metadata().map_or(0, |metadata| metadata.len()),
            Content::Bytes(_) => 0,
        };
        py.detach(|| {
            let size = usize::try_from(sources.iter().map(size).sum::<u64>()).unwrap_or(usize::MAX);
            let mut files: Vec<Source> =
                parallel::map(size, sources.iter().collect(), load).into_iter().collect::<PyResult<_>>()?;
            let gt = files.pop_if(|_| has_gt);
            partscore_io::read(files, gt, &options).map(Self).or_raise()
        })
    }

    fn warnings(&self) -> Vec<String> {
        render::warnings(&self.0.readings)
    }

    /// The first file's label columns, by name.
    fn partitions(&self, py: Python<'_>) -> PyResult<Vec<(String, Py<FilePartition>)>> {
        let reading = Arc::new(self.0.readings[0].clone());
        let partition = |(column, run): (&String, &core::Run)| {
            let base = PyClassInitializer::from(Partition::from(run.partition.clone()));
            Ok((column.clone(), Py::new(py, base.add_subclass(FilePartition(reading.clone())))?))
        };
        reading.label_columns.iter().zip(&self.0.runs).map(partition).collect()
    }

    fn score(
        &self,
        py: Python<'_>,
        choices: Choices,
        ids: Vec<String>,
        format: &str,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<String> {
        Self::run(py, &choices, format, progress, |options, format, progress| {
            let (Inputs { runs, weights, readings, .. }, measures) = (&self.0, Measure::select(&ids)?);
            let ranking =
                core::compare_many(runs, self.gt()?, weights.as_ref(), options, &measures, progress)?;
            Ok(render::ranking(&ranking, readings, format))
        })
    }

    fn pairwise(
        &self,
        py: Python<'_>,
        choices: Choices,
        id: &str,
        format: &str,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<String> {
        Self::run(py, &choices, format, progress, |options, format, progress| {
            let result = core::pairwise(&self.0.runs, Measure::find(id)?, options, progress)?;
            Ok(render::pairwise(&result, &self.0.readings, format))
        })
    }

    /// The explanation, the heat map and the flow diagram.
    fn explain(&self, py: Python<'_>, choices: Choices, top: usize, format: &str) -> PyResult<[String; 3]> {
        let (options, format) = (call::options(&choices)?, OutputFormat::parse(format).or_raise()?);
        let Inputs { runs, weights, readings, .. } = &self.0;
        py.detach(|| {
            let comparison = Comparison::new(&runs[0].partition, self.gt()?, weights.as_ref(), &options)
                .map_err(|error| error.in_input(&runs[0].name))?;
            let report = comparison.report(&runs[0].name, &Measure::select(&Measure::LEADING)?);
            let text = render::explanation(&comparison.explain(top), &report, readings, format);
            Ok([text, comparison.heatmap(), comparison.flow()])
        })
        .or_raise()
    }
}

/// Refuses a mistyped format, measure or choice before any time goes into reading.
#[pyfunction]
fn check_output(choices: Choices, ids: Vec<String>, format: &str) -> PyResult<()> {
    call::options(&choices)?;
    Measure::select(&ids).and(OutputFormat::parse(format)).map(drop).or_raise()
}

#[pyfunction]
fn list_measures(format: &str) -> PyResult<String> {
    OutputFormat::parse(format).map(render::measures).or_raise()
}

#[pyfunction]
fn printable(text: &Bound<'_, pyo3::types::PyString>) -> String {
    words::printable(&text.to_string_lossy())
}
