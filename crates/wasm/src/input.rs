//! Encoded JavaScript inputs as the core's types.

use std::sync::Arc;

use js_sys::{
    Array, BigInt64Array, BigUint64Array, Int8Array, Int16Array, Int32Array, JsString, Uint8Array,
    Uint16Array, Uint32Array,
};
use partscore_core::explain::Focus;
use partscore_core::{
    Error, ErrorKind, HostValue, IdKind, IdValues, Ids, Ints, Labels, Names, Partition, Result, Side, Texts,
    Value,
};
use partscore_io::Reading;
use partscore_study::{Form, Input};
use wasm_bindgen::prelude::*;

use crate::files::File;
use crate::narrow::narrowed;

#[wasm_bindgen]
extern "C" {
    /// Labels, weights or ids: integers, which are codes if there are names, or else texts.
    pub type Column;
    #[wasm_bindgen(method, getter)]
    fn keys(this: &Column) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn names(this: &Column) -> Option<Array>;
    /// Each text, followed by a NUL.
    #[wasm_bindgen(method, getter)]
    fn texts(this: &Column) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn written(this: &Column) -> bool;
    #[wasm_bindgen(method, getter)]
    fn distinct(this: &Column) -> bool;
    /// Of ids, whether there is an entry for each member of each cluster.
    #[wasm_bindgen(method, getter)]
    fn members(this: &Column) -> bool;
    /// Whether the entries came from a mapping of each item to its labels.
    #[wasm_bindgen(method, getter, js_name = byItem)]
    fn by_item(this: &Column) -> bool;
    /// Whether they came from sets that nothing declares to be clusters.
    #[wasm_bindgen(method, getter, js_name = bySets)]
    fn by_sets(this: &Column) -> bool;
    /// Of ids, whether they are just those that some pairs mention.
    #[wasm_bindgen(method, getter)]
    fn paired(this: &Column) -> bool;
    /// Whether some label is NaN or undefined.
    #[wasm_bindgen(method, getter, js_name = hasNaN)]
    fn has_nan(this: &Column) -> bool;
    #[wasm_bindgen(method, getter)]
    fn ids(this: &Column) -> Option<Column>;
    /// Stands in place of all the rest.
    #[wasm_bindgen(method, getter)]
    fn file(this: &Column) -> Option<File>;

    #[wasm_bindgen(js_name = String)]
    fn printed(value: &JsValue) -> String;
}

pub fn side(is_gt: bool) -> Side {
    if is_gt { Side::Gt } else { Side::Partition }
}

/// A row of the table, or a column if `is_gt`.
pub fn focus(is_gt: bool, index: usize) -> Focus {
    Focus { side: side(is_gt), index }
}

pub fn value(value: &JsValue) -> Value {
    match value.as_f64() {
        Some(number) if number.fract() == 0.0 && number.abs() < 1e21 => {
            printed(value).parse().map_or_else(|_| Value::Other(printed(value)), Value::Int)
        }
        _ if value.is_string() => Value::Text(printed(value)),
        _ => i128::try_from(value.clone()).map_or_else(|_| Value::Other(printed(value)), Value::Int),
    }
}

/// Distinct values that stay in JavaScript until one is shown.
pub struct JsNames(pub Array);

impl Names for JsNames {
    fn count(&self) -> usize {
        self.0.length() as usize
    }

    fn value(&self, code: usize) -> Value {
        value(&self.0.get(partscore_core::narrow(code)))
    }

    fn find(&self, HostValue { value: wanted, .. }: &HostValue) -> Option<usize> {
        let position = |value: JsValue| usize::try_from(self.0.index_of(&value, 0)).ok();
        match wanted {
            Value::Int(number) => {
                position(crate::output::value(wanted)).or_else(|| position((*number).into()))
            }
            Value::Text(text) => position(JsString::from(text.as_str()).into()),
            Value::Other(_) => (0..self.count()).find(|&code| self.value(code) == *wanted),
        }
    }

    fn are_objects(&self) -> bool {
        true
    }
}

/// Checks the array's class, because wasm-bindgen's slices would coerce anything.
fn ints(array: &JsValue) -> Result<Ints> {
    macro_rules! first_of {
        ($($class:ty),*) => {
            $(if let Some(array) = array.dyn_ref::<$class>() {
                return Ok(array.to_vec().into());
            })*
        };
    }
    first_of!(Int32Array, BigInt64Array, Uint32Array, Uint8Array, Int8Array, Uint16Array, Int16Array);
    first_of!(BigUint64Array);
    Err(Error::new(ErrorKind::Type, "Expected an integer typed array."))
}

/// Converts the columns of one call. Neighbours with the same ids share them, which spares the join.
#[derive(Default)]
pub struct Converter {
    last_ids: Option<(JsValue, Ids)>,
    pub readings: Vec<Reading>,
    /// Whether labels may lose their type, because none will be handed back.
    pub may_narrow: bool,
}

impl Converter {
    fn ids(&mut self, owner: &Column) -> Result<Option<Ids>> {
        let Some(column) = owner.ids() else { return Ok(None) };
        if let Some((_, ids)) = self.last_ids.as_ref().filter(|(last, _)| *last == *column) {
            return Ok(Some(ids.clone()));
        }
        let values = match (column.texts(), column.names()) {
            (Some(joined), _) => {
                let mut texts = Texts::with_capacity(0, joined.len());
                let mut ended = joined.as_bytes().split_inclusive(|&byte| byte == 0);
                ended.try_for_each(|text| texts.push(&text[..text.len() - 1]))?;
                if column.written() { IdValues::Written(texts) } else { IdValues::Text(texts) }
            }
            (None, Some(names)) => IdValues::Interned(ints(&column.keys())?, Arc::new(JsNames(names))),
            (None, None) => IdValues::Ints(ints(&column.keys())?),
        };
        let kind = match (column.members(), column.paired()) {
            (true, _) => IdKind::Members,
            (_, true) => IdKind::Paired,
            _ => IdKind::Plain,
        };
        let ids = if column.distinct() { Ids::distinct(values) } else { Ids::with(values, kind) };
        self.last_ids = Some((column.into(), ids.clone()));
        Ok(Some(ids))
    }

    pub fn labels(&self, column: &Column) -> Result<Labels> {
        let keys = column.keys();
        let keys = self.may_narrow.then(|| narrowed(&keys)).flatten().map_or_else(|| ints(&keys), Ok)?;
        Ok(match column.names() {
            Some(names) => Labels::coded(keys, JsNames(names)),
            None => Labels::integers(keys),
        })
    }

    pub fn input(&mut self, column: &Column) -> Result<Input> {
        if let Some(file) = column.file() {
            let (partition, reading) = file.read_alone()?;
            self.readings.push(reading);
            return Ok(Input { partition, form: Form::Categories });
        }
        let form = match column.ids() {
            Some(ids) if ids.distinct() => Form::Mapping { only_null: !column.has_nan() },
            Some(_) if column.by_item() => Form::Memberships,
            Some(_) if column.by_sets() => Form::Sets,
            Some(ids) if ids.members() => Form::Clusters,
            _ => Form::Values,
        };
        Ok(Input { partition: Partition { ids: self.ids(column)?, labels: self.labels(column)? }, form })
    }

    pub fn optional(&mut self, column: Option<Column>) -> Result<Option<Input>> {
        column.map(|column| self.input(&column)).transpose()
    }
}
