//! The formats that a report is written in, and what they share.

use partscore_core::{Measure, Result, parse_choice};
use partscore_io::Reading;
use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::html;

/// The version of the JSON documents' shape.
const JSON_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, TS)]
#[ts(rename = "Format", rename_all = "lowercase")]
pub enum OutputFormat {
    Text,
    Json,
    Csv,
    Markdown,
    Latex,
    Html,
}

impl OutputFormat {
    pub const ALL: &[Self] = &[Self::Text, Self::Json, Self::Csv, Self::Markdown, Self::Latex, Self::Html];

    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Markdown => "markdown",
            Self::Latex => "latex",
            Self::Html => "html",
        }
    }

    pub fn parse(name: &str) -> Result<Self> {
        parse_choice("format", name, Self::ALL, Self::name)
    }

    /// Whether it is for publishing, where columns have names. Elsewhere they have ids, which can be typed.
    fn is_typeset(self) -> bool {
        matches!(self, Self::Markdown | Self::Latex | Self::Html)
    }

    /// What heads a column: a measure's id, or words joined by underscores.
    pub(crate) fn heading(self, id: &str) -> String {
        if self.is_typeset() { measure_name(id).replace('_', " ") } else { id.to_owned() }
    }

    /// `body` as a whole file. Only HTML needs a frame.
    pub(crate) fn file(self, title: &str, body: String) -> String {
        if self == Self::Html { html::document(title, &body) } else { body }
    }
}

/// `content`'s fields between the version and the readings.
pub fn json(content: impl Serialize, readings: &[Reading]) -> String {
    #[derive(Serialize)]
    struct Document<'a, T> {
        version: u32,
        #[serde(flatten)]
        content: T,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        files: &'a [Reading],
    }
    let document = Document { version: JSON_VERSION, content, files: readings };
    let text = serde_json::to_string_pretty(&document).expect("results have text keys");
    // Plain ASCII survives any terminal and any locale.
    let mut escaped = String::with_capacity(text.len());
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..0x7f) => escaped.push(byte.into()),
            _ => escaped += &format!("\\u{unit:04x}"),
        }
    }
    escaped + "\n"
}

/// The parts that are not empty, with blank lines between.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

pub fn measure_name(id: &str) -> &str {
    Measure::find(id).map_or(id, |measure| measure.name)
}

/// Entries that keep their order.
pub struct ById<T>(pub Vec<(&'static str, T)>);

impl<T> ById<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T: Serialize> Serialize for ById<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(id, value)| (id, value)))
    }
}
