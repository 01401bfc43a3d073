//! GML: each attribute of the nodes is a column.

use std::borrow::Cow;

use partscore_core::{Error, Result, checkpoint};

use crate::layout::Layout;
use crate::limits;
use crate::lines::LineCounter;
use crate::options::Format;
use crate::sheet::{Records, Sheet};

/// Brackets, words, and strings with their quotes.
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        checkpoint(16);
        let mut rest = self.0.trim_ascii_start();
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_ascii_start();
        }
        let end = match rest.as_bytes().first()? {
            b'[' | b']' => Some(1),
            b'"' => rest[1..].find('"').map(|at| at + 2),
            _ => rest.find(|c: char| c.is_ascii_whitespace() || c == '[' || c == ']'),
        };
        let (token, rest) = rest.split_at(end.unwrap_or(rest.len()));
        self.0 = rest;
        Some(token)
    }
}

/// Whether `graph [` comes after at most a few pairs such as `Creator "igraph"`.
pub fn starts(text: &str) -> bool {
    let tokens: Vec<&str> = Tokens(text).take(12).collect();
    tokens.chunks(2).any(|pair| pair == ["graph", "["])
}

pub fn read(text: &str, format: &Format) -> Result<Sheet> {
    let (mut tokens, mut lines) = (Tokens(text), LineCounter::new(text.as_bytes()));
    let (mut records, mut open) = (Records::default(), Vec::new());
    while let Some(key) = tokens.next() {
        let in_node = open.len() == 2 && matches!(open[..], [("graph", _), ("node", _)]);
        let line = lines.of(key);
        let refuse = |message| Error::invalid(message).at_line(line);
        if key == "]" {
            let (_, opened) = open.pop().ok_or_else(|| refuse("This bracket closes nothing."))?;
            if in_node {
                records.end_row(opened);
            }
            continue;
        }
        if !key.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
            return Err(refuse("Expected the name of an attribute. A quote above may be unclosed."));
        }
        match tokens.next() {
            None | Some("]") => return Err(refuse("This attribute has no value.")),
            Some("[") => {
                open.push((key, line));
                limits::check_depth(open.len())?;
            }
            // NetworkX marks a list of one value so.
            Some("\"_networkx_list_start\"") => {}
            Some(value) if in_node => records.set(key, unquote(value))?,
            Some(_) => {}
        }
    }
    match open.pop() {
        Some((_, line)) => Err(Error::invalid("The file ends before this bracket closes.").at_line(line)),
        None => Ok(Sheet { has_spanning_values: true, ..records.into_sheet(Layout::Gml, format)? }),
    }
}

/// A value without its quotes, and with character references such as `&#233;` spelled out.
fn unquote(value: &str) -> Cow<'_, str> {
    let value = value.trim_matches('"');
    let Some((start, rest)) = value.split_once('&') else { return value.into() };
    let mut text = start.to_owned();
    for part in rest.split('&') {
        match part.split_once(';').and_then(|(name, after)| Some((referenced(name)?, after))) {
            Some((c, after)) => text.extend([c].into_iter().chain(after.chars())),
            None => text.extend(["&", part]),
        }
    }
    text.into()
}

fn referenced(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "quot" => Some('"'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        _ => {
            let digits = name.strip_prefix('#')?;
            let code = digits.strip_prefix('x').map_or(digits.parse(), |hex| u32::from_str_radix(hex, 16));
            char::from_u32(code.ok()?)
        }
    }
}
