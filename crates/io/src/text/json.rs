//! JSON's syntax. Values stay as they are written, so that `1` and `"1"` are one label and no digit is lost.

use std::borrow::Cow;
use std::fmt;

use partscore_core::words::quoted;
use partscore_core::{Error, Result, checkpoint, checkpoint_at, ensure_room_to_grow};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::limits;
use crate::lines::{LineCounter, after_comments, line_at, numbered_lines};

/// Whether the text opens as JSON does, and not as a table of ids like `[a],1` or `{guid},1`.
pub fn starts(text: &str) -> bool {
    let Some(inside) = text.strip_prefix(['{', '[']) else { return false };
    let opens_value = |c: char| "\"'[]{}-0123456789ntfN".contains(c);
    let goes_on = |line: &str| {
        line.rsplit_once([']', '}']).is_some_and(|(_, after)| after.contains(char::is_alphanumeric))
    };
    inside.trim_start().starts_with(opens_value)
        && (inside.trim_start().starts_with(['"', '[', '{'])
            || !numbered_lines(text).next().is_some_and(|(_, line)| goes_on(line)))
}

/// A key, or "" in an array, and a value, both as written.
pub type JsonField<'a> = (&'a str, &'a str);

/// The fields of an object or an array in order, repeated keys included.
struct Fields<'a>(Vec<JsonField<'a>>);

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Fields(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut array: A) -> std::result::Result<Self, A::Error> {
        while let Some(value) = array.next_element::<&RawValue>()? {
            push(&mut self.0, ("", value.get()));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> std::result::Result<Self, A::Error> {
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            push(&mut self.0, (key.get(), value.get()));
        }
        Ok(self)
    }
}

fn push<'a>(fields: &mut Vec<JsonField<'a>>, field: JsonField<'a>) {
    checkpoint(32);
    ensure_room_to_grow(fields.len(), size_of::<JsonField>());
    fields.push(field);
}

pub fn is_nested(value: &str) -> bool {
    value.starts_with(['[', '{'])
}

/// A text that is known to be JSON.
pub struct JsonText<'a> {
    text: &'a str,
    /// There are several if each line has its own.
    pub documents: Vec<JsonField<'a>>,
}

impl<'a> JsonText<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut json = Self { text, documents: Vec::new() };
        let body = after_comments(text).trim_end().trim_end_matches("```");
        check_nesting(body)?;
        for document in serde_json::Deserializer::from_str(body).into_iter::<&RawValue>() {
            let document = document.map_err(|cause| json.malformed(body, &cause))?;
            push(&mut json.documents, ("", document.get()));
        }
        Ok(json)
    }

    pub fn lines(&self) -> LineCounter<'a> {
        LineCounter::new(self.text.as_bytes())
    }

    pub fn refuse(&self, part: &str, message: impl Into<String>) -> Error {
        Error::invalid(message).at_line(self.lines().of(part))
    }

    fn malformed(&self, part: &str, cause: &serde_json::Error) -> Error {
        let before: usize =
            part.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
        let at = (before + cause.column().saturating_sub(1)).min(part.len());
        let cause = cause.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        let line = self.lines().of(part) + line_at(part.as_bytes(), at) - 1;
        Error::invalid(format!("This is not valid JSON: {cause}.")).at_line(line)
    }

    pub fn fields(&self, value: &'a str) -> Result<Vec<JsonField<'a>>> {
        let fields = serde_json::from_str::<Fields>(value);
        fields.map(|fields| fields.0).map_err(|cause| self.malformed(value, &cause))
    }

    pub fn fields_like(&self, value: &'a str, opening: char) -> Result<Vec<JsonField<'a>>> {
        if !value.starts_with(opening) {
            let kind = if opening == '[' { "a list" } else { "a mapping" };
            return Err(self.refuse(value, format!("Expected {kind} like the first, not {}.", quoted(value))));
        }
        self.fields(value)
    }

    pub fn scalar(&self, value: &'a str) -> Result<Cow<'a, str>> {
        match value.as_bytes()[0] {
            b'[' | b'{' => Err(self.refuse(
                value,
                format!(
                    "Expected one id or label, not {}. Where clusters overlap, give every item a list.",
                    quoted(value)
                ),
            )),
            b'"' if value.contains('\\') => {
                serde_json::from_str(value).map(Cow::Owned).map_err(|cause| self.malformed(value, &cause))
            }
            b'"' => Ok(value[1..value.len() - 1].into()),
            _ if value == "null" => Ok("".into()),
            _ => Ok(value.into()),
        }
    }
}

fn check_nesting(body: &str) -> Result<()> {
    let (mut depth, mut in_string, mut bytes) = (0usize, false, body.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        checkpoint_at(at);
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => drop(bytes.next()),
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            (b'[' | b'{', false) => {
                depth += 1;
                limits::check_depth(depth)?;
            }
            _ => {}
        }
    }
    Ok(())
}
