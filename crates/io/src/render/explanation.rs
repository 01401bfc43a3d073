//! Where one run differs from the ground truth.

use partscore_core::explain::{Explanation, Finding, Kind};
use partscore_core::{Report, Side};
use serde::Serialize;

use super::grid::{Cell, Grid, remarks};
use super::scores::{JsonReport, what_was_scored};
use super::{OutputFormat, json, paragraphs, reading_sentences};
use crate::Reading;

/// `report` is that of the same comparison.
pub fn explanation(
    explanation: &Explanation,
    report: &Report,
    readings: &[Reading],
    format: OutputFormat,
) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        results: [JsonReport<'a>; 1],
        explanation: &'a Explanation,
    }
    let findings = match format {
        OutputFormat::Json => {
            return json(Document { results: [JsonReport::new(report)], explanation }, readings);
        }
        OutputFormat::Text => format!("{explanation}\n"),
        _ => {
            let totals =
                [explanation.reading.to_string()].into_iter().chain(explanation.summary.iter().cloned());
            let totals: Vec<String> = totals.chain(explanation.unlisted.text.clone()).collect();
            paragraphs([grid(explanation, format).render(format), remarks(&totals, format)])
        }
    };
    let notes = [&[what_was_scored(report)], &report.notes[..]].concat();
    paragraphs([findings, remarks(&notes, format), remarks(&reading_sentences(readings), format)])
}

fn grid(explanation: &Explanation, format: OutputFormat) -> Grid {
    let header = ["finding", "of", "label", "items", "parts", "false_pairs", "missed_pairs", "text"];
    // A sentence would run off a printed page.
    let width = header.len() - usize::from(format == OutputFormat::Latex);
    let row = |finding: &Finding| {
        let kind = match finding.kind {
            Kind::Merged => "merged",
            Kind::Split => "split",
            Kind::Absorbed => "absorbed",
            Kind::Recovered => "recovered",
        };
        let subject = &finding.subject;
        let noun = if subject.side == Side::Gt { "class" } else { "cluster" };
        let counts =
            [subject.size.into(), finding.part_count.into(), finding.false_pairs, finding.missed_pairs];
        let cells = [kind, noun, &subject.label.to_string()].map(Cell::text).into_iter();
        cells.chain(counts.map(Cell::Count)).chain([Cell::text(&finding.text)]).take(width).collect()
    };
    Grid::new(&header[..width], explanation.sections().flat_map(|(_, findings)| findings).map(row))
}
