//! The results of many runs.

use partscore_core::{Measure, Pairwise, Ranking, ensure_room};
use partscore_io::Reading;
use partscore_render::{self as render, JsonReport, OutputFormat};
use pyo3::prelude::*;

use crate::call;
use crate::error::OrRaise;
use crate::output::{OBJECT_BYTES, Object, plain};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyRanking>()?;
    module.add_class::<PyPairwise>()
}

#[pyclass(frozen, name = "Ranking", module = "partscore._native")]
pub struct PyRanking(pub Ranking, pub Vec<Reading>);

#[pymethods]
impl PyRanking {
    fn reports<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &Vec::from_iter(self.0.reports.iter().map(JsonReport::new)))
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    fn column(&self, id: &str) -> PyResult<Vec<Option<f64>>> {
        Measure::find(id).and_then(|measure| self.0.column(measure)).or_raise()
    }

    /// The position of the best run by a measure, or by the first one scored.
    fn best(&self, id: Option<&str>) -> PyResult<usize> {
        self.0.best_run(id).or_raise()
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        call::detached(py, || Ok(render::ranking(&self.0, &self.1, OutputFormat::parse(format)?)))
    }
}

#[pyclass(frozen, name = "Pairwise", module = "partscore._native")]
pub struct PyPairwise(pub Pairwise, pub Vec<Reading>);

#[pymethods]
impl PyPairwise {
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        call::watched(|| {
            ensure_room(self.0.names.len().pow(2), OBJECT_BYTES);
            plain(py, &self.0)
        })
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        call::detached(py, || Ok(render::pairwise(&self.0, &self.1, OutputFormat::parse(format)?)))
    }
}
