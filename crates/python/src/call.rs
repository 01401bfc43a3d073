//! The arguments that every scoring call shares.

use partscore_core::{self as core, Error, Mean, Measure, Options, Weights};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{OrRaise, raise, type_error};
use crate::input::{Partition, share_ids, to_value};

/// Below this many items, releasing the GIL costs more than it frees.
const DETACH_FROM: u64 = 4096;

/// `(unmatched, missing, noise, noise_label)`.
pub type Choices<'py> = (
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
);

pub fn options((unmatched, missing, noise, noise_label): &Choices) -> PyResult<Options> {
    fn word<'a>(choice: &'a Option<Bound<PyAny>>) -> PyResult<Option<std::borrow::Cow<'a, str>>> {
        let Some(choice) = choice else { return Ok(None) };
        Ok(Some(choice.extract::<&str>().map_or_else(|_| choice.to_string().into(), Into::into)))
    }
    if noise_label.as_ref().is_some_and(|label| label.hash().is_err()) {
        return Err(type_error("noise_label must be one label, not a collection of them."));
    }
    Options::parse(
        word(unmatched)?.as_deref(),
        word(missing)?.as_deref(),
        word(noise)?.as_deref(),
        noise_label.as_ref().map(to_value),
    )
    .or_raise()
}

pub fn measure(id: &str) -> PyResult<&'static Measure> {
    Measure::find(id).or_raise()
}

pub fn mean(name: Option<&str>) -> PyResult<Mean> {
    name.map_or(Ok(Mean::default()), Mean::parse).or_raise()
}

/// A result's fields and its text.
pub fn described<'py>(
    py: Python<'py>,
    result: &(impl serde::Serialize + ToString),
) -> PyResult<(Bound<'py, PyAny>, String)> {
    Ok((pythonize::pythonize(py, result)?, result.to_string()))
}

/// Runs work on this many items, without the GIL unless it is sure to be short.
pub fn run<R: Send>(
    py: Python<'_>,
    items: u64,
    work: impl FnOnce() -> core::Result<R> + Send,
) -> PyResult<R> {
    if items < DETACH_FROM { work() } else { py.detach(work) }.or_raise()
}

/// Partitions with comparable ids, and their weights.
pub struct Inputs {
    pub partitions: Vec<core::Partition>,
    pub weights: Option<Weights>,
    /// The pandas index that names the items, if it was left unread.
    pub index: Option<Py<PyAny>>,
}

impl Inputs {
    pub fn read<'py>(
        py: Python<'py>,
        values: &[&Bound<'py, PyAny>],
        weights: Option<&Bound<'py, PyAny>>,
        none_is_label: bool,
    ) -> PyResult<Self> {
        let all = || values.iter().copied().chain(weights);
        let mut inputs =
            all().map(|value| Partition::read(value, none_is_label)).collect::<PyResult<Vec<_>>>()?;
        let index = share_ids(py, &mut inputs)?;
        if all().zip(&inputs).any(|(value, input)| {
            value.cast_exact::<PyDict>().is_ok_and(|dict| dict.len() != input.labels.len())
        }) {
            return Err(raise(Error::invalid("A dict changed size while it was being read.")));
        }
        let weights = weights
            .and_then(|_| inputs.pop())
            .map(|weights| weights.into_core().try_into())
            .transpose()
            .or_raise()?;
        Ok(Self { partitions: inputs.into_iter().map(Partition::into_core).collect(), weights, index })
    }

    /// Copies the labels, for a result that will read them again.
    pub fn copy_labels(&mut self) {
        self.partitions.iter_mut().for_each(|partition| *partition = partition.compacted());
    }

    pub fn run<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&[core::Partition], Option<&Weights>) -> core::Result<R> + Send,
    ) -> PyResult<R> {
        let items = self.partitions.iter().map(|partition| partition.labels.len() as u64).sum();
        run(py, if self.weights.is_some() { core::MAX_TOTAL } else { items }, || {
            work(&self.partitions, self.weights.as_ref())
        })
    }
}
