//! Labels and ids as the caller gave them.

use std::any::Any;

use js_sys::BigInt;
use partscore_core::{Comparison, IdValues, Ids, Ints, Labels, Margin, Names};
use wasm_bindgen::prelude::*;

use crate::input::JsNames;
use crate::output::value;

/// The very value that the caller gave, if these are the caller's values.
fn given(names: &dyn Names, code: i64) -> Option<JsValue> {
    let names: &JsNames = (names as &dyn Any).downcast_ref()?;
    Some(names.0.get(u32::try_from(code).ok()?))
}

/// The label of a row or column, of the type that it came in.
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
