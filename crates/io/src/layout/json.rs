//! JSON. Values stay as they are written, so that `1` and `"1"` are one label and no digit is lost.

use std::borrow::Cow;
use std::fmt;

use partscore_core::words::quoted;
use partscore_core::{Error, Result};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::lines::after_comments;
use super::{Layout, LineCounter, line_at, numbered_lines};
use crate::cell::all_distinct;
use crate::limits;
use crate::names::Role;
use crate::options::Format;
use crate::sheet::{Records, Sheet, SheetBuilder};

/// Keys under which tools put the partition, beside other facts about it.
const WRAPPERS: &[&str] = &["communities", "clusters", "membership", "labels", "partition", "nodes"];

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
type Entry<'a> = (&'a str, &'a str);

/// The entries of an object or an array in order, repeated keys included.
struct Entries<'a>(Vec<Entry<'a>>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Entries(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut array: A) -> std::result::Result<Self, A::Error> {
        while let Some(value) = array.next_element::<&RawValue>()? {
            self.0.push(("", value.get()));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> std::result::Result<Self, A::Error> {
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((key.get(), value.get()));
        }
        Ok(self)
    }
}

fn is_nested(value: &str) -> bool {
    value.starts_with(['[', '{'])
}

struct Reader<'a> {
    text: &'a str,
    lines: LineCounter<'a>,
}

pub fn read(text: &str, format: &Format) -> Result<Sheet> {
    let mut reader = Reader { text, lines: LineCounter::new(text.as_bytes()) };
    let body = after_comments(text).trim_end().trim_end_matches("```");
    check_nesting(body)?;
    let mut documents = serde_json::Deserializer::from_str(body).into_iter::<&RawValue>();
    let documents: Vec<Entry> = documents
        .by_ref()
        .map(|document| {
            document.map(|value| ("", value.get())).map_err(|cause| reader.malformed(body, &cause))
        })
        .collect::<Result<_>>()?;
    // Several documents, one a line, stand for an array of them.
    let entries = if let [(_, only)] = documents[..] { reader.unwrapped(only)? } else { documents };
    let is_keyed = entries.first().is_some_and(|(key, _)| !key.is_empty());
    match entries.first().map(|(_, value)| value.as_bytes()[0]) {
        Some(b'[') => reader.lists(&entries, is_keyed),
        Some(b'{') if is_keyed => reader.keyed_objects(&entries, format),
        Some(b'{') => reader.records(&entries, format),
        _ => reader.labels(&entries, is_keyed),
    }
}

fn check_nesting(body: &str) -> Result<()> {
    let (mut depth, mut in_string, mut bytes) = (0usize, false, body.bytes());
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => drop(bytes.next()),
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            (b'[' | b'{', false) => {
                depth += 1;
                limits::check(depth, limits::NESTING, "levels of nesting")?;
            }
            _ => {}
        }
    }
    Ok(())
}

impl<'a> Reader<'a> {
    fn refuse(&self, part: &str, message: impl Into<String>) -> Error {
        Error::invalid(message).at_line(LineCounter::new(self.text.as_bytes()).of(part))
    }

    fn malformed(&self, part: &str, cause: &serde_json::Error) -> Error {
        let before: usize =
            part.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
        let at = (before + cause.column().saturating_sub(1)).min(part.len());
        let hint = match part.as_bytes().get(at) {
            Some(b'N' | b'I') => " JSON has no NaN, None or Infinity: write null.",
            Some(b'\'') => " JSON needs double quotes.",
            Some(b'0'..=b'9') => " If Python printed this, write it with json.dump() instead.",
            Some(b'}' | b']') if part[..at].trim_end().ends_with(',') => {
                " Remove the comma before the bracket."
            }
            _ => "",
        };
        let cause = cause.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        let line = LineCounter::new(self.text.as_bytes()).of(part) + line_at(part.as_bytes(), at) - 1;
        Error::invalid(format!("This is not valid JSON: {cause}.{hint}")).at_line(line)
    }

    fn entries(&self, value: &'a str) -> Result<Vec<Entry<'a>>> {
        let entries = serde_json::from_str::<Entries>(value);
        entries.map(|entries| entries.0).map_err(|cause| self.malformed(value, &cause))
    }

    fn entries_like(&self, value: &'a str, opening: char) -> Result<Vec<Entry<'a>>> {
        if !value.starts_with(opening) {
            let kind = if opening == '[' { "a list" } else { "an object" };
            return Err(self.refuse(value, format!("Expected {kind} like the first, not {}.", quoted(value))));
        }
        self.entries(value)
    }

    fn scalar(&self, value: &'a str) -> Result<Cow<'a, str>> {
        match value.as_bytes()[0] {
            b'[' | b'{' => {
                Err(self.refuse(value, format!("Expected one id or label, not {}.", quoted(value))))
            }
            b'"' if value.contains('\\') => {
                serde_json::from_str(value).map(Cow::Owned).map_err(|cause| self.malformed(value, &cause))
            }
            b'"' => Ok(value[1..value.len() - 1].into()),
            _ if value == "null" => Ok("".into()),
            _ => Ok(value.into()),
        }
    }

    /// The entries of the partition, out of any wrapper such as cdlib's.
    fn unwrapped(&self, document: &'a str) -> Result<Vec<Entry<'a>>> {
        let entries = self.entries(document)?;
        let is_wrapper =
            |(key, value): &&Entry| is_nested(value) && WRAPPERS.contains(&key.trim_matches('"'));
        let wrappers: Vec<&Entry> = entries.iter().filter(is_wrapper).collect();
        let [&(_, inner)] = wrappers[..] else { return Ok(entries) };
        let inner = self.entries(inner)?;
        // Beside another list, a flat list is one column or one cluster among several.
        let is_flat = !inner.iter().any(|(_, value)| is_nested(value));
        let lists = entries.iter().filter(|(_, value)| value.starts_with('[')).count();
        Ok(if is_flat && lists > 1 { entries } else { inner })
    }

    /// `[label]` or `{node: label}`.
    fn labels(&mut self, entries: &[Entry<'a>], is_keyed: bool) -> Result<Sheet> {
        let mut builder = if is_keyed {
            SheetBuilder::of_items(Layout::Json)
        } else {
            SheetBuilder::new(Layout::Json, &["cluster"])
        };
        for &(key, value) in entries {
            let (label, line) = (self.scalar(value)?, self.lines.of(value));
            if is_keyed {
                builder.push(&[self.scalar(key)?, label], line)
            } else {
                builder.push(&[label], line)
            }?;
        }
        Ok(builder.finish())
    }

    /// `[[node]]`, `{label: [node]}`, `{node: [label]}` or `{column: [value]}`.
    fn lists(&mut self, entries: &[Entry<'a>], is_keyed: bool) -> Result<Sheet> {
        let lists: Vec<Vec<Entry>> =
            entries.iter().map(|(_, list)| self.entries_like(list, '[')).collect::<Result<_>>()?;
        let keys = |at: usize| if is_keyed { self.scalar(entries[at].0) } else { Ok(at.to_string().into()) };
        let keys: Vec<Cow<str>> = (0..entries.len()).map(keys).collect::<Result<_>>()?;
        let are_even = lists.iter().all(|list| list.len() == lists[0].len());
        let has_role =
            |test: fn(Role) -> bool| keys.iter().take(limits::ATTRIBUTES).any(|key| test(Role::of(key)));
        let repeat = || !all_distinct(lists.iter().flatten().map(|(_, value)| *value));
        if is_keyed
            && are_even
            && has_role(Role::names_labels)
            && (has_role(|role| role == Role::Id) || repeat())
        {
            limits::check(keys.len(), limits::COLUMNS, "columns")?;
            let mut builder = SheetBuilder::new(Layout::Json, &keys);
            for row in 0..lists[0].len() {
                let cells: Vec<_> =
                    lists.iter().map(|list| self.scalar(list[row].1)).collect::<Result<_>>()?;
                builder.push(&cells, self.lines.of(lists[0][row].1))?;
            }
            return Ok(builder.finish());
        }
        if is_keyed && !all_distinct(keys.iter().map(AsRef::as_ref)) {
            return Err(Error::invalid("Two lists have the same key."));
        }
        // As clusters of one item each, these could only overlap.
        let lists_labels = is_keyed && are_even && lists[0].len() == 1 && repeat();
        let mut builder = SheetBuilder::of_items(Layout::Json);
        for (key, list) in keys.iter().zip(&lists) {
            for &(_, member) in list {
                let (line, member) = (self.lines.of(member), self.scalar(member)?);
                builder.push(&if lists_labels { [key, &member] } else { [&member, key] }, line)?;
            }
        }
        Ok(builder.finish())
    }

    /// `[{column: value}]`.
    fn records(&mut self, entries: &[Entry<'a>], format: &Format) -> Result<Sheet> {
        let mut records = Records::default();
        for &(key, object) in entries {
            if !key.is_empty() {
                records.set("key", self.scalar(key)?)?;
            }
            for (name, value) in self.entries_like(object, '{')? {
                if !is_nested(value) {
                    records.set(&self.scalar(name)?, self.scalar(value)?)?;
                } else if Role::of(name).names_labels() || Role::of(name) == Role::Id {
                    let message = format!("Expected one value for {name}, not {}.", quoted(value));
                    return Err(self.refuse(value, message));
                }
            }
            records.end_row(self.lines.of(object));
        }
        records.into_sheet(Layout::Json, format)
    }

    /// `{column: {node: value}}`, as pandas writes by default, or `{node: {column: value}}`.
    fn keyed_objects(&mut self, entries: &[Entry<'a>], format: &Format) -> Result<Sheet> {
        let names_labels = |(key, _): &Entry| Role::of(key).names_labels();
        let first = self.entries(entries[0].1)?;
        let outer_are_columns = entries.len() <= limits::ATTRIBUTES
            && (entries.iter().any(names_labels)
                || (first.len() > entries.len() && !first.iter().any(names_labels)));
        if !outer_are_columns {
            return self.records(entries, format);
        }
        let columns: Vec<Vec<Entry>> =
            entries.iter().map(|(_, column)| self.entries_like(column, '{')).collect::<Result<_>>()?;
        let same_keys =
            |column: &Vec<Entry>| column.iter().map(|entry| entry.0).eq(first.iter().map(|entry| entry.0));
        if let Some(at) = columns.iter().position(|column| !same_keys(column)) {
            return Err(
                self.refuse(entries[at].1, "This column has other keys than the first, or another order.")
            );
        }
        let names = entries.iter().map(|(name, _)| self.scalar(name));
        let names: Vec<_> = [Ok("".into())].into_iter().chain(names).collect::<Result<_>>()?;
        let mut builder = SheetBuilder::new(Layout::Json, &names);
        for (row, &(key, _)) in first.iter().enumerate() {
            let cells = [key].into_iter().chain(columns.iter().map(|column| column[row].1));
            let cells: Vec<_> = cells.map(|cell| self.scalar(cell)).collect::<Result<_>>()?;
            builder.push(&cells, self.lines.of(key))?;
        }
        Ok(builder.finish())
    }
}
