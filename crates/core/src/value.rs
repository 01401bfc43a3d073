//! An id or label on its way to a reader.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::words::{excerpt, quoted};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Value {
    #[serde(serialize_with = "narrowest")]
    Int(i128),
    Text(String),
    /// Any other host value, as the host prints it.
    Other(String),
}

/// JavaScript gets a number wherever one is exact, and a BigInt elsewhere.
fn narrowest<S: serde::Serializer>(number: &i128, serializer: S) -> Result<S::Ok, S::Error> {
    match i64::try_from(*number) {
        Ok(small) if small.unsigned_abs() < 1 << 53 => serializer.serialize_i64(small),
        _ => serializer.serialize_i128(*number),
    }
}

impl Value {
    /// The value for a sentence, where `1` and `"1"` must look different.
    pub fn quoted(&self) -> String {
        match self {
            Value::Int(number) => number.to_string(),
            Value::Text(text) => quoted(text),
            Value::Other(text) => excerpt(text),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Int(number) => number.fmt(f),
            Value::Text(text) | Value::Other(text) => text.fmt(f),
        }
    }
}

/// A value that the user names, to be found among the labels by the host's own equality.
#[derive(Clone)]
pub struct HostValue {
    pub value: Value,
    /// The host's object, for a value that is neither an integer nor text.
    pub original: Option<Arc<dyn Any + Send + Sync>>,
    /// What may have been meant instead, such as the same float at another precision.
    pub lookalikes: Vec<HostValue>,
}

impl From<Value> for HostValue {
    fn from(value: Value) -> Self {
        Self { value, original: None, lookalikes: Vec::new() }
    }
}

/// The integer that prints as exactly this text: `7` and `-7`, but not `007`, `+7` or `7.0`.
#[inline]
pub fn plain_integer(text: &[u8]) -> Option<i64> {
    let (negative, digits) = match text {
        [b'0'] => return Some(0),
        [b'-', digits @ ..] => (true, digits),
        digits => (false, digits),
    };
    if !matches!(digits.first(), Some(b'1'..=b'9')) || digits.len() > 19 {
        return None;
    }
    let mut size = 0u64;
    for digit in digits {
        size = size * 10 + u64::from(digit.checked_sub(b'0').filter(|&digit| digit <= 9)?);
    }
    if negative { 0i64.checked_sub_unsigned(size) } else { i64::try_from(size).ok() }
}
