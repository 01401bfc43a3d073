//! Results and errors as JavaScript values.

use std::any::Any;

use js_sys::BigInt;
use partscore_core::{Comparison, Error, IdValues, Ids, Ints, Labels, Margin, Names, Value};
use partscore_render::{Dialect, Refusal};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::input::JsNames;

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

/// The very value that the caller gave, if these are the caller's values.
fn given(names: &dyn Names, code: i64) -> Option<JsValue> {
    let names: &JsNames = (names as &dyn Any).downcast_ref()?;
    Some(names.0.get(u32::try_from(code).ok()?))
}

/// The label of a row or column, of the type that it came in.
#[cfg_attr(not(feature = "package"), expect(dead_code, reason = "the page shows labels as text"))]
pub fn label(margin: &Margin, at: usize) -> JsValue {
    let Labels { keys, names } = margin.source();
    let original = |key| match names {
        Some(names) => given(names.as_ref(), key),
        None => matches!(keys, Ints::I64(_) | Ints::U64(_)).then(|| BigInt::from(keys.number(key)).into()),
    };
    margin.labels()[at].key().and_then(original).unwrap_or_else(|| value(&margin.value(at)))
}

/// The id of an item as it came in, or else its position.
pub fn id(comparison: &Comparison, item: usize) -> JsValue {
    let original = |(ids, at): (&Ids, usize)| match ids.values() {
        IdValues::Interned(codes, names) => given(names.as_ref(), codes.key(at)),
        IdValues::Ints(codes @ Ints::U64(_)) => Some(BigInt::from(codes.number(codes.key(at))).into()),
        _ => None,
    };
    comparison.id_source(item).and_then(original).unwrap_or_else(|| value(&comparison.id(item)))
}
