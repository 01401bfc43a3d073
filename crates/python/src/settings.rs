//! Keyword options as the study's settings.

use std::sync::Arc;

use partscore_core::{HostValue, Value};
use partscore_render::Dialect;
use partscore_study::{Call, Given, Settings};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyFrozenSet, PyList, PyRange, PySet, PyTuple};

use crate::error::{OrRaise, type_error};
use crate::input::to_value;

#[inline]
pub fn settings(call: Call, options: &Bound<'_, PyDict>) -> PyResult<Settings> {
    if options.is_empty() {
        return Ok(Settings::default());
    }
    let entry = |item: Bound<PyAny>| {
        let (name, value): (String, Bound<PyAny>) = item.extract()?;
        given(&name, &value).map(|value| (name, value))
    };
    Settings::new(call, Dialect::Python, options.items().iter().map(entry).collect::<PyResult<_>>()?)
        .or_raise()
}

fn given(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Given> {
    let are_several = value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
        || value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyRange>();
    Ok(match are_several {
        _ if value.is_none() => Given::Null,
        true => {
            Given::Several(value.try_iter()?.map(|one| host_value(name, &one?)).collect::<PyResult<_>>()?)
        }
        false => Given::One(host_value(name, value)?),
    })
}

fn host_value(name: &str, object: &Bound<'_, PyAny>) -> PyResult<HostValue> {
    // These hash by identity, and would be taken for a label that no item has.
    let is_view = object.hasattr("__next__")? || object.hasattr("mapping")?;
    if is_view || object.hash().is_err() {
        let kind = object.get_type().name()?;
        return Err(type_error(format!("{name} must be one value or a set of them, not this {kind}.")));
    }
    let exactly = |object: &Bound<'_, PyAny>| HostValue {
        value: to_value(object),
        original: Some(Arc::new(object.clone().unbind())),
        lookalikes: Vec::new(),
    };
    let float = |number: f64| exactly(&PyFloat::new(object.py(), number));
    let found = exactly(object);
    let Value::Other(printed) = &found.value else { return Ok(found.value.into()) };
    if let Ok(members) = object.cast::<PyTuple>() {
        return Ok(HostValue {
            lookalikes: members.iter().map(|member| exactly(&member)).collect(),
            ..found
        });
    }
    match (object.extract::<f64>(), printed.parse::<f64>()) {
        (Ok(number), Ok(as_printed)) => {
            #[expect(clippy::cast_possible_truncation, reason = "this is how a float32 array holds it")]
            let lookalikes =
                vec![float(f64::from(number as f32)), float(as_printed), Value::Text(printed.clone()).into()];
            Ok(HostValue { value: float(number).value, lookalikes, ..found })
        }
        _ => Ok(found),
    }
}
