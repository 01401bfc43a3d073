//! The results of many runs.

use partscore_core::{Measure, Pairwise, Ranking, ensure_room};
use partscore_io::Reading;
use partscore_render::{self as render, JsonReport, Medium, OutputFormat};
use pyo3::prelude::*;

use crate::call;
use crate::error::OrRaise;
use crate::output::{OBJECT_BYTES, Object, plain};
use crate::picture::{Drawn, drawn};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyRanking>()?;
    module.add_class::<PyPairwise>()
}

#[pyclass(frozen, name = "Ranking", module = "partscore._native")]
pub struct PyRanking(pub Ranking);

#[pymethods]
impl PyRanking {
    fn report<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Object<'py>> {
        plain(py, &JsonReport::new(&self.0.reports[row]))
    }

    fn measures(&self) -> Vec<&'static str> {
        self.0.averages.iter().map(|average| average.id).collect()
    }

    /// Each row's number of items, and of clusters.
    fn counts(&self) -> (Vec<u64>, Vec<u64>) {
        self.0.reports.iter().map(|report| (report.n, report.clusters)).unzip()
    }

    /// The mean and the standard deviation, by a measure or by the one that ranks.
    fn average(&self, id: Option<&str>) -> PyResult<(Option<f64>, Option<f64>)> {
        let average = self.0.measure(id).and_then(|measure| self.0.average(measure)).or_raise()?;
        Ok((average.mean, average.std))
    }

    fn html(&self, py: Python<'_>) -> PyResult<String> {
        call::detached(py, || Ok(Medium::Notebook.ranking(&self.0)))
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    fn column(&self, id: &str) -> PyResult<Vec<Option<f64>>> {
        Measure::find(id).and_then(|measure| self.0.column(measure)).or_raise()
    }

    /// The position of the best run by a measure, or by the first one scored.
    fn best(&self, id: Option<&str>) -> PyResult<usize> {
        Ok(self.0.measure(id).and_then(|measure| self.0.best_by(measure)).or_raise()?.run)
    }

    fn curve<'py>(&self, py: Python<'py>, width: Option<f64>) -> PyResult<Drawn<'py>> {
        drawn(py, width, |width| {
            Ok(render::ranking_curve(&self.0, &render::numeric_order(&self.0.names()), None, width))
        })
    }
}

#[pyclass(frozen, name = "Pairwise", module = "partscore._native")]
pub struct PyPairwise(pub Pairwise, pub Vec<Reading>);

#[pymethods]
impl PyPairwise {
    #[new]
    fn new(measure: &str, names: Vec<String>, matrix: Vec<Vec<Option<f64>>>) -> PyResult<Self> {
        Ok(Self(Pairwise::new(Measure::find(measure).or_raise()?, names, matrix), Vec::new()))
    }

    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        call::watched(|| {
            ensure_room(self.0.names.len().pow(2), OBJECT_BYTES);
            plain(py, &self.0)
        })
    }

    fn heatmap<'py>(&self, py: Python<'py>, width: Option<f64>) -> PyResult<Drawn<'py>> {
        drawn(py, width, |width| Ok(render::matrix(&self.0, width)))
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        call::detached(py, || Ok(render::pairwise(&self.0, &self.1, OutputFormat::parse(format)?)))
    }
}
