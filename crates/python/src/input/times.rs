//! Dates, times and durations as labels.

use std::sync::Arc;

use partscore_core::{HostValue, Labels, MISSING, Names, Value, checkpoint, narrow};
use pyo3::prelude::*;

use super::objects::{from_value, to_value};

/// Times, which are told apart by their ticks. Each becomes an object only when it is asked for.
pub(super) struct TimeNames {
    ticks: Arc<dyn Names>,
    of_ticks: Py<PyAny>,
}

impl TimeNames {
    pub fn object<'py>(&self, py: Python<'py>, code: usize) -> PyResult<Bound<'py, PyAny>> {
        self.of_ticks.bind(py).call1((from_value(py, self.ticks.value(code))?,))
    }
}

impl Names for TimeNames {
    fn count(&self) -> usize {
        self.ticks.count()
    }

    fn value(&self, code: usize) -> Value {
        // A time that its library cannot show is known by its ticks.
        Python::attach(|py| {
            self.object(py, code).map_or_else(|_| self.ticks.value(code), |time| to_value(&time))
        })
    }

    fn find(&self, wanted: &HostValue) -> Option<usize> {
        let wanted = wanted.original.as_ref()?.downcast_ref::<Py<PyAny>>()?;
        Python::attach(|py| {
            let is_wanted =
                |&code: &usize| self.object(py, code).is_ok_and(|time| time.eq(wanted).unwrap_or(false));
            (0..self.count()).inspect(|_| checkpoint(1024)).find(is_wanted)
        })
    }
}

/// Integer labels as the times that `of_ticks` makes of them. The least 64-bit integer is "not a time".
pub(super) fn as_times(ticks: &Labels, of_ticks: Py<PyAny>) -> Labels {
    let Labels { mut keys, names } = ticks.to_coded();
    let ticks = names.expect("coded labels have names");
    if let Some(absent) = ticks.find(&Value::Int(i64::MIN.into()).into()) {
        let absent = narrow(absent).cast_signed();
        keys = Vec::from_iter(
            keys.to_codes().into_iter().map(|code| if code == absent { MISSING } else { code }),
        )
        .into();
    }
    Labels::coded(keys, TimeNames { ticks, of_ticks })
}
