//! An object of options as the study's settings.

use js_sys::{Array, Math};
use partscore_core::{HostValue, Result, Value};
use partscore_render::Dialect;
use partscore_study::{Call, Given, Settings};
use wasm_bindgen::prelude::*;

use crate::input::value;

/// `entries` has a name and a value in each entry. Several values are an array.
pub fn settings(call: Call, entries: &Array) -> Result<Settings> {
    let entry = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        (entry.get(0).as_string().unwrap_or_default(), given(&entry.get(1)))
    };
    Settings::new(call, Dialect::JavaScript, entries.iter().map(entry).collect())
}

fn given(given: &JsValue) -> Given {
    match given.dyn_ref::<Array>() {
        Some(several) => Given::Several(several.iter().map(|one| host_value(&one)).collect()),
        None if given.is_null() => Given::Null,
        None => Given::One(host_value(given)),
    }
}

fn host_value(given: &JsValue) -> HostValue {
    let found = HostValue::from(value(given));
    let (Value::Other(printed), Some(number)) = (&found.value, given.as_f64()) else { return found };
    let as_float32 = value(&Math::fround(number).into());
    HostValue { lookalikes: vec![as_float32.into(), Value::Text(printed.clone()).into()], ..found }
}
