//! Decides a text's layout from its content, and hands it to that layout's reader.

mod cdhit;
mod gml;
mod json;
mod lines;
mod tree;

use partscore_core::{Choice, Error, Result};
use serde::Serialize;
use ts_rs::TS;

pub use lines::{LineCounter, is_comment, line_at, line_end, numbered_lines};

use crate::options::Format;
use crate::sheet::Sheet;
use crate::table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Table,
    Labels,
    Clusters,
    Json,
    Tree,
    Cdhit,
    Gml,
}

impl Layout {
    pub const ALL: &[Self] =
        &[Self::Table, Self::Labels, Self::Clusters, Self::Json, Self::Tree, Self::Cdhit, Self::Gml];

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn description(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Table => ("table", "table"),
            Self::Labels => ("labels", "one label a line"),
            Self::Clusters => ("clusters", "one cluster a line"),
            Self::Json => ("json", "JSON"),
            Self::Tree => ("tree", "Infomap tree"),
            Self::Cdhit => ("cdhit", "CD-HIT clusters"),
            Self::Gml => ("gml", "GML graph"),
        }
    }
}

/// Offers `layouts` as ways out of `error`.
pub fn ask_layout(error: Error, ask: &str, layouts: &[Layout]) -> Error {
    let choice = |layout: &Layout| {
        let meaning = match layout {
            Layout::Labels => "Each whole line is one item's label",
            Layout::Clusters => "Each line lists the members of one cluster",
            _ => "Each line is one item, in columns",
        };
        Choice::new(layout.name(), meaning)
    };
    error.asking("layout", ask, layouts.iter().map(choice).collect())
}

/// The layouts that announce themselves, with the evidence.
pub fn announced(text: &str) -> Option<(Layout, &'static str)> {
    let body = lines::after_comments(text);
    let (_, first) = numbered_lines(body).find(|(_, line)| !line.starts_with('#'))?;
    if json::starts(body) {
        Some((Layout::Json, "it opens with a bracket"))
    } else if cdhit::starts(first) {
        Some((Layout::Cdhit, "it opens with >Cluster"))
    } else if tree::starts(first) {
        Some((Layout::Tree, "its lines hold a path, a flow and a quoted name"))
    } else if gml::starts(body) {
        Some((Layout::Gml, "it opens with graph ["))
    } else {
        None
    }
}

pub fn parse(text: &str, format: &Format) -> Result<Sheet> {
    let known = format.layout.map(|layout| (layout, "you chose it")).or_else(|| announced(text));
    let mut sheet = match known {
        Some((Layout::Json, _)) => json::read(text, format),
        Some((Layout::Tree, _)) => tree::read(text, format.level.unwrap_or(1)),
        Some((Layout::Cdhit, _)) => cdhit::read(text),
        Some((Layout::Gml, _)) => gml::read(text, format),
        Some((Layout::Table | Layout::Labels | Layout::Clusters, _)) | None => table::read(text, format),
    }?;
    if let Some((_, why)) = known {
        sheet.why = why;
    }
    sheet.check_not_empty()?;
    Ok(sheet)
}
