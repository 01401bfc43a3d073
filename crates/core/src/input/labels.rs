//! A column of labels. Equality belongs to the host, which turns labels into integer keys.

use std::any::Any;
use std::sync::Arc;

use super::{Axis, Ints, Texts};
use crate::{HostValue, Value, plain_integer};

/// The code of a missing label, as in pandas.
pub const MISSING: i32 = -1;
/// The code, after a join, of an item that this side lacks.
pub(crate) const UNMATCHED: i64 = -2;

/// The distinct values behind a column of codes.
pub trait Names: Any + Send + Sync {
    fn count(&self) -> usize;

    fn value(&self, code: usize) -> Value;

    /// The code of the name that equals `wanted` by the host's rules.
    fn find(&self, wanted: &HostValue) -> Option<usize> {
        (0..self.count()).find(|&code| self.value(code) == wanted.value)
    }

    /// Whether the names are the host's own objects, which may be numbers of any kind.
    fn are_objects(&self) -> bool {
        false
    }
}

impl Names for Ints {
    fn count(&self) -> usize {
        self.len()
    }

    fn value(&self, code: usize) -> Value {
        Value::Int(self.number(self.key(code)))
    }
}

impl Names for Texts {
    fn count(&self) -> usize {
        self.len()
    }

    fn value(&self, code: usize) -> Value {
        Texts::value(self, code)
    }

    fn find(&self, wanted: &HostValue) -> Option<usize> {
        let Value::Text(text) = &wanted.value else { return None };
        self.iter().position(|name| name == text.as_bytes())
    }
}

/// Names from a file, where the text `-1`, or else `-1.0`, is also the number.
pub struct WrittenNames(pub Texts);

impl Names for WrittenNames {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn value(&self, code: usize) -> Value {
        self.0.value(code)
    }

    fn find(&self, wanted: &HostValue) -> Option<usize> {
        let text = wanted.value.to_string();
        let as_number = |text: &[u8]| std::str::from_utf8(text).ok()?.parse::<f64>().ok();
        self.0.find(&Value::Text(text.clone()).into()).or_else(|| {
            let number = plain_integer(text.as_bytes())? as f64;
            self.0.iter().position(|name| name.contains(&b'.') && as_number(name) == Some(number))
        })
    }
}

/// One key an item. Without names a key is the label itself; with them it is a code into the
/// names, or [`MISSING`].
#[derive(Clone)]
pub struct Labels {
    pub keys: Ints,
    pub names: Option<Arc<dyn Names>>,
}

impl Labels {
    pub fn integers(values: impl Into<Ints>) -> Self {
        Self { keys: values.into(), names: None }
    }

    pub fn coded(codes: impl Into<Ints>, names: impl Names) -> Self {
        Self { keys: codes.into(), names: Some(Arc::new(names)) }
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Labels of the same kind, to name keys without keeping the items alive.
    pub(crate) fn without_items(&self) -> Self {
        Self { keys: self.keys.gather(&[]), names: self.names.clone() }
    }

    /// The same labels as codes into names, which leaves the negative keys free.
    pub fn to_coded(&self) -> Self {
        if self.names.is_some() {
            return self.clone();
        }
        // Only a thread that writes to the array meanwhile can put a key off the axis.
        let (codes, keys) =
            Axis::number_all(&self.keys).unwrap_or_else(|| (vec![MISSING; self.len()].into(), Vec::new()));
        Self::coded(codes, self.keys.of_same_sign(keys))
    }

    /// The labels at these `places`, as a categorical's codes pick from its categories. One that is out of
    /// range gives a missing label.
    pub fn taken(&self, places: Ints) -> Self {
        let Self { keys, names } = self.to_coded();
        let is_in_range = |(low, high)| low >= i64::from(MISSING) && high < keys.len() as i64;
        // A few items of many categories must not pay for them all.
        let changes_nothing = keys.len() <= places.len()
            && (0..keys.len()).all(|at| keys.key(at) == at as i64)
            && is_in_range(places.bounds(0..places.len()));
        if changes_nothing {
            return Self { keys: places, names };
        }
        let code =
            |place: i32| usize::try_from(place).ok().filter(|&at| at < keys.len()).map(|at| keys.key(at));
        let codes =
            places.to_codes().into_iter().map(|place| code(place).and_then(|code| code.try_into().ok()));
        Self { keys: Vec::from_iter(codes.map(|code| code.unwrap_or(MISSING))).into(), names }
    }

    /// Whether a key stands for the same label in both.
    pub fn have_same_keys(&self, other: &Self) -> bool {
        match (&self.names, &other.names) {
            (Some(mine), Some(theirs)) => Arc::ptr_eq(mine, theirs),
            (None, None) => self.keys.number(-1) == other.keys.number(-1),
            _ => false,
        }
    }

    /// How many different labels the items have.
    pub fn distinct_count(&self) -> usize {
        let coded = self.to_coded();
        let mut is_used = vec![false; coded.names.as_ref().map_or(0, |names| names.count())];
        let codes = (0..coded.len()).filter_map(|at| usize::try_from(coded.keys.key(at)).ok());
        codes.for_each(|code| is_used[code] = true);
        is_used.into_iter().filter(|&is_used| is_used).count()
    }

    /// The label that a key stands for; `None` for a missing one.
    pub fn value(&self, key: i64) -> Option<Value> {
        match &self.names {
            None => Some(Value::Int(self.keys.number(key))),
            Some(names) => {
                usize::try_from(key).ok().filter(|&code| code < names.count()).map(|code| names.value(code))
            }
        }
    }

    /// The key that stands for `wanted`, whether or not an item has it.
    pub fn key_of(&self, wanted: &HostValue) -> Option<i64> {
        match (&self.names, &wanted.value) {
            (Some(names), _) => names.find(wanted).map(|code| code as i64),
            (None, Value::Int(number)) => self.keys.key_of(*number),
            (None, _) => None,
        }
    }
}
