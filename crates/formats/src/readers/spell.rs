//! Writes typed values as text, so that equal values are equal texts in every format.

use std::fmt::Write;

use partscore_core::{ensure_room, ensure_room_to_grow};

use super::{Result, damaged};
use crate::Values;

const HEXADECIMAL: &str = "0x";
/// Floats count the integers exactly up to here.
const EXACT: f64 = (1u64 << 53) as f64;

/// The integer that a float stands for, as a column of them with gaps is stored.
#[expect(clippy::cast_possible_truncation, reason = "the number is whole and in range")]
pub fn whole(number: f64) -> Option<i64> {
    (number.abs() <= EXACT && (number as i64) as f64 == number).then_some(number as i64)
}

impl Values {
    pub(super) fn with_capacity(texts: usize, bytes: usize) -> Self {
        ensure_room(texts.saturating_mul(size_of::<usize>()).saturating_add(bytes), 1);
        Self { texts: String::with_capacity(bytes), ends: Vec::with_capacity(texts), codes: None }
    }

    #[inline]
    pub(super) fn push(&mut self, text: &str) {
        if self.texts.capacity() - self.texts.len() < text.len() {
            ensure_room(self.texts.len() + text.len(), 2);
        }
        ensure_room_to_grow(self.ends.len(), size_of::<usize>());
        self.texts.push_str(text);
        self.ends.push(self.texts.len());
    }

    pub(super) fn push_missing(&mut self) {
        self.push("");
    }

    #[inline]
    pub(super) fn push_integer(&mut self, number: impl itoa::Integer) {
        self.push(itoa::Buffer::new().format(number));
    }

    pub(super) fn push_bool(&mut self, is_true: bool) {
        self.push(if is_true { "True" } else { "False" });
    }

    pub(super) fn push_float(&mut self, number: impl Into<f64> + zmij::Float + Copy) {
        match whole(number.into()) {
            Some(integer) => self.push_integer(integer),
            None if number.into().is_nan() => self.push_missing(),
            None => self.push(zmij::Buffer::new().format(number)),
        }
    }

    /// Bytes that are not text, such as a hash, are written in hexadecimal.
    #[inline]
    pub(super) fn push_bytes(&mut self, bytes: &[u8]) {
        match str::from_utf8(bytes) {
            Ok(text) => self.push(text),
            Err(_) => self.push_hexadecimal(bytes),
        }
    }

    /// For bytes that are not declared to be text, of which no two may become one when they are trimmed.
    pub(super) fn push_binary(&mut self, bytes: &[u8]) {
        let is_plain = |text: &&str| {
            text.trim() == *text && !text.contains(char::is_control) && !text.starts_with(HEXADECIMAL)
        };
        match str::from_utf8(bytes).ok().filter(is_plain) {
            Some(text) => self.push(text),
            None => self.push_hexadecimal(bytes),
        }
    }

    fn push_hexadecimal(&mut self, bytes: &[u8]) {
        self.push(&format!("{HEXADECIMAL}{}", hexadecimal(bytes)));
    }

    /// These texts as the dictionary of rows with these `codes`. A negative one is a missing value.
    pub(super) fn coded(mut self, codes: impl Iterator<Item = i64>) -> Result<Self> {
        let missing = u32::try_from(self.text_count())?;
        self.push_missing();
        let mut are_known = true;
        let position = |code: i64| {
            are_known &= code < missing.into();
            u32::try_from(code).unwrap_or(missing)
        };
        self.codes = Some(codes.map(position).collect());
        if are_known { Ok(self) } else { Err(damaged("a code is beyond its dictionary")) }
    }
}

pub fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}
