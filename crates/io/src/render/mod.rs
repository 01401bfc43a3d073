//! Results as text, JSON, CSV, Markdown or LaTeX. Each ends in a line end.
//!
//! `readings` say how the files were read, and are empty for results that came from no file.

mod explanation;
mod grid;
mod scores;

use partscore_core::words::{printable, rounded};
use partscore_core::{MEASURES, Measure, Pairwise, Result, Side, parse_choice};
use serde::Serialize;

pub use explanation::explanation;
pub use scores::{ranking, report};

use self::grid::{Cell, Grid, remarks};
use crate::Reading;

/// The version of the JSON documents' shape.
const JSON_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    Text,
    Json,
    Csv,
    Markdown,
    Latex,
}

impl OutputFormat {
    pub const ALL: &[Self] = &[Self::Text, Self::Json, Self::Csv, Self::Markdown, Self::Latex];

    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Markdown => "markdown",
            Self::Latex => "latex",
        }
    }

    pub fn parse(name: &str) -> Result<Self> {
        parse_choice("format", name, Self::ALL, Self::name)
    }
}

/// `content`'s fields between the version and the readings.
fn json(content: impl Serialize, readings: &[Reading]) -> String {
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
fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// How each file was read, with any notes and warnings about it.
pub fn reading_sentences(readings: &[Reading]) -> Vec<String> {
    let mut sentences = Vec::new();
    for Reading { name, side, summary, notes, .. } in readings {
        let role = if *side == Side::Gt { " (ground truth)" } else { "" };
        let notes: String = notes.iter().map(|note| format!(" {note}")).collect();
        sentences.push(format!("Read {}{role}: {summary}.{notes}", printable(name)));
    }
    sentences.extend(warnings(readings));
    sentences
}

/// What may be a mistake in the files.
pub fn warnings(readings: &[Reading]) -> Vec<String> {
    let of = |reading: &Reading| {
        let name = printable(&reading.name);
        reading.warnings.iter().map(|warning| format!("Warning for {name}: {warning}")).collect::<Vec<_>>()
    };
    let mut warnings: Vec<String> = readings.iter().flat_map(of).collect();
    warnings.dedup();
    warnings
}

fn measure_name(id: &str) -> &str {
    Measure::find(id).map_or(id, |measure| measure.name)
}

pub fn pairwise(result: &Pairwise, readings: &[Reading], format: OutputFormat) -> String {
    if format == OutputFormat::Json {
        return json(result, readings);
    }
    // Long names would make the matrix too wide to read, so text numbers the runs.
    let is_numbered = format == OutputFormat::Text;
    let numbered = || result.names.iter().zip(1u64..);
    let titles = numbered().map(|(name, number)| if is_numbered { number.to_string() } else { name.clone() });
    let mut header: Vec<String> = ["run".to_owned()].into_iter().chain(titles).collect();
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for ((name, number), scores) in numbered().zip(&result.matrix) {
        let name = Cell::text(if is_numbered { format!("{number} {name}") } else { name.clone() });
        rows.push([name].into_iter().chain(scores.iter().copied().map(Cell::Score)).collect());
    }
    if format != OutputFormat::Csv {
        header.push("mean".to_owned());
        rows.iter_mut().zip(&result.run_means).for_each(|(row, &mean)| row.push(Cell::Score(mean)));
    }
    let mut notes = Vec::new();
    let measure = measure_name(result.measure);
    notes.extend(
        result.mean.map(|mean| format!("{measure} between different runs averages {}.", rounded(mean))),
    );
    notes.extend(
        result
            .medoid
            .map(|run| format!("The medoid, which agrees best with the others, is {}.", result.names[run])),
    );
    if Measure::find(result.measure).is_ok_and(|measure| !measure.symmetric) {
        notes.push("Each row is scored with each column as its ground truth.".to_owned());
    }
    let table = Grid::new(&header, rows).render(format);
    paragraphs([table, remarks(&notes, format), remarks(&reading_sentences(readings), format)])
}

/// The catalogue of measures.
pub fn measures(format: OutputFormat) -> String {
    #[derive(Serialize)]
    struct Catalogue {
        measures: &'static [Measure],
    }
    let range = |measure: &Measure| match (measure.lower, measure.upper) {
        (Some(lower), Some(upper)) => format!("{lower} to {upper}"),
        (Some(lower), None) => format!("from {lower}"),
        (None, Some(upper)) => format!("up to {upper}"),
        (None, None) => "any".to_owned(),
    };
    let yes_no = |yes: bool| if yes { "yes" } else { "no" };
    match format {
        OutputFormat::Json => json(Catalogue { measures: MEASURES }, &[]),
        OutputFormat::Text => {
            let row =
                |measure: &Measure| [measure.id, &range(measure), measure.meaning].map(Cell::text).into();
            Grid::new(&["measure", "range", "meaning"], MEASURES.iter().map(row)).render(format)
        }
        _ => {
            let header = [
                "measure",
                "name",
                "family",
                "range",
                "symmetric",
                "chance corrected",
                "meaning",
                "citation",
            ];
            let row = |measure: &Measure| {
                let Measure { id, name, family, symmetric, chance_corrected, meaning, citation, .. } =
                    *measure;
                let flags = [symmetric, chance_corrected].map(yes_no);
                [id, name, family.name(), &range(measure), flags[0], flags[1], meaning, citation]
                    .map(Cell::text)
                    .into()
            };
            Grid::new(&header, MEASURES.iter().map(row)).render(format)
        }
    }
}
