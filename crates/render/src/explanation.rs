//! Where one run differs from the ground truth.

use partscore_core::Report;
use partscore_core::explain::{Explanation, Finding, FindingKind};
use partscore_io::Reading;
use serde::Serialize;

use crate::files::reading_sentences;
use crate::format::{OutputFormat, json, paragraphs};
use crate::grid::{Field, Grid, remarks};
use crate::scores::{JsonReport, what_was_scored};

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
    let body = match format {
        OutputFormat::Json => {
            return json(Document { results: [JsonReport::new(report)], explanation }, readings);
        }
        OutputFormat::Text => findings(explanation) + "\n",
        _ => {
            let totals =
                [explanation.verdict.text.clone()].into_iter().chain(explanation.summary.iter().cloned());
            let totals: Vec<String> = totals.chain(explanation.unlisted.text.clone()).collect();
            paragraphs([grid(explanation, format).render(format), remarks(&totals, format)])
        }
    };
    let notes = [&[what_was_scored(report)], &report.notes[..]].concat();
    let parts = [body, remarks(&notes, format), remarks(&reading_sentences(readings), format)];
    format.file("Where they differ", paragraphs(parts))
}

fn grid(explanation: &Explanation, format: OutputFormat) -> Grid {
    let header = ["finding", "of", "label", "items", "parts", "false_pairs", "missed_pairs", "text"]
        .map(|id| format.heading(id));
    // A sentence would run off a printed page.
    let width = header.len() - usize::from(format == OutputFormat::Latex);
    let row = |finding: &Finding| {
        let kind = match finding.kind {
            FindingKind::Merged => "merged",
            FindingKind::Split => "split",
            FindingKind::Absorbed => "absorbed",
            FindingKind::Recovered => "recovered",
            FindingKind::Missed => "missed",
            FindingKind::Spurious => "spurious",
        };
        let subject = &finding.subject;
        let noun = subject.side.noun();
        let counts = [
            Some(subject.size.into()),
            Some(finding.part_count.into()),
            finding.false_pairs,
            finding.missed_pairs,
        ];
        let cells = [kind, noun, &subject.label.to_string()].map(Field::text).into_iter();
        cells
            .chain(counts.map(|count| count.map_or(Field::Score(None), Field::Count)))
            .chain([Field::text(&finding.text)])
            .take(width)
            .collect()
    };
    Grid::new(&header[..width], sections(explanation).flat_map(|(_, findings)| findings).map(row))
}

/// The lists that have findings, each under its heading.
pub(crate) fn sections(explanation: &Explanation) -> impl Iterator<Item = (&'static str, &[Finding])> {
    let sections = [
        ("Merges and splits, worst first", explanation.findings.as_slice()),
        ("Absorbed classes", &explanation.absorbed),
        ("Missed classes and spurious clusters", &explanation.missed),
        ("Recovered classes", &explanation.recovered),
    ];
    sections.into_iter().filter(|(_, findings)| !findings.is_empty())
}

/// The explanation as sentences and numbered lists.
pub fn findings(explanation: &Explanation) -> String {
    let opening = [std::slice::from_ref(&explanation.verdict.text), &explanation.summary].concat().join("\n");
    let list = |(heading, findings): (&str, &[Finding])| {
        let width = findings.len().to_string().len();
        let lines = (1..).zip(findings).map(|(rank, finding)| format!("\n  {rank:width$}. {}", finding.text));
        format!("{heading}:{}", lines.collect::<String>())
    };
    let parts =
        [opening].into_iter().chain(sections(explanation).map(list)).chain(explanation.unlisted.text.clone());
    Vec::from_iter(parts).join("\n\n")
}
