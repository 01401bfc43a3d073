//! Results and errors as JavaScript values.

use js_sys::BigInt;
use partscore_core::{Error, Value};
use partscore_render::{Dialect, Refusal};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// A refusal on its way to being thrown, as plain data.
pub struct Thrown(JsValue);

pub type Outcome<T = JsValue> = Result<T, Thrown>;

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        plain(&Refusal::new(&error, Dialect::JavaScript)).map_or_else(|thrown| thrown, Self)
    }
}

impl From<JsValue> for Thrown {
    fn from(value: JsValue) -> Self {
        Self(value)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

pub fn plain(value: &impl Serialize) -> Outcome {
    value.serialize(&Serializer::json_compatible()).map_err(|error| Thrown(error.into()))
}

/// An integer is a number wherever a number holds it exactly.
pub fn value(value: &Value) -> JsValue {
    match value {
        Value::Int(number) if number.unsigned_abs() < 1 << 53 => (*number as f64).into(),
        Value::Int(number) => BigInt::from(*number).into(),
        Value::Text(text) | Value::Other(text) => text.into(),
    }
}

#[wasm_bindgen(js_name = plainSvg)]
pub fn plain_svg(svg: &str) -> String {
    partscore_render::plain_svg(svg)
}
