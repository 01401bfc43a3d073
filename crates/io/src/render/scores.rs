//! The scores of one run or many.

use partscore_core::words::{counted, excerpt};
use partscore_core::{Best, Coverage, JoinedBy, MEASURES, Measure, Ranking, Report, Scored};
use serde::{Serialize, Serializer};

use super::grid::{Cell, Grid, remarks};
use super::{OutputFormat, json, measure_name, paragraphs, reading_sentences};
use crate::Reading;

/// What the text of a single run shows after the leading measures, unless others are asked for.
const SUPPORTING: [&str; 4] = ["pair_precision", "pair_recall", "homogeneity", "completeness"];

pub fn report(report: &Report, readings: &[Reading], format: OutputFormat) -> String {
    runs(std::slice::from_ref(report), None, &[], readings, format)
}

/// Of the default measures, JSON and CSV hold all, and the formats for people only the leading ones.
pub fn ranking(ranking: &Ranking, readings: &[Reading], format: OutputFormat) -> String {
    runs(&ranking.reports, ranking.best.as_ref(), &ranking.notes, readings, format)
}

fn runs(
    reports: &[Report],
    best: Option<&Best>,
    notes: &[String],
    readings: &[Reading],
    format: OutputFormat,
) -> String {
    let scores = reports.first().map_or(&[][..], |report| &report.scores);
    let mut ids: Vec<&str> = scores.iter().map(|score| score.id).collect();
    let are_default =
        MEASURES.iter().filter(|measure| measure.default).map(|measure| measure.id).eq(ids.iter().copied());
    if are_default && format != OutputFormat::Csv {
        ids = Measure::LEADING.into();
    }
    let table = match (format, reports) {
        (OutputFormat::Json, _) => {
            return json(
                Results { results: reports.iter().map(JsonReport::new).collect(), best, notes },
                readings,
            );
        }
        (OutputFormat::Text, [report]) => {
            ids.extend(SUPPORTING.iter().filter(|_| are_default));
            paragraphs([one_run(report, &ids).render(format), remarks(&[what_was_scored(report)], format)])
        }
        _ => many_runs(reports, &ids, format).render(format),
    };
    let notes = [notes, &run_notes(reports, &ids)].concat();
    paragraphs([table, remarks(&notes, format), remarks(&reading_sentences(readings), format)])
}

fn one_run(report: &Report, ids: &[&str]) -> Grid {
    let row = |id: &&str| vec![Cell::text(*id), Cell::Score(report.value(id)), Cell::text(measure_name(id))];
    Grid { header: Vec::new(), rows: ids.iter().map(row).collect() }
}

pub fn what_was_scored(report: &Report) -> String {
    format!(
        "Scored {}, matched by {}: {} against {}.",
        counted(report.n, "item"),
        if report.coverage.joined_by == JoinedBy::Id { "id" } else { "position" },
        counted(report.clusters, "cluster"),
        counted(report.classes, "class")
    )
}

fn many_runs(reports: &[Report], ids: &[&str], format: OutputFormat) -> Grid {
    let counts =
        if format == OutputFormat::Csv { ["name", "n", "clusters"] } else { ["run", "items", "clusters"] };
    let row = |report: &Report| {
        let counts =
            [Cell::text(&report.name), Cell::Count(report.n.into()), Cell::Count(report.clusters.into())];
        counts.into_iter().chain(ids.iter().map(|id| Cell::Score(report.value(id)))).collect()
    };
    Grid::new(&[&counts, ids].concat(), reports.iter().map(row))
}

/// Each run's notes and reasons. One that holds for every run is given once.
fn run_notes(reports: &[Report], ids: &[&str]) -> Vec<String> {
    let notes_of = |report: &Report| {
        let shown = report.scores.iter().filter(|score| ids.contains(&score.id));
        let reasons =
            shown.filter_map(|score| Some(format!("{} has no value: {}.", score.id, score.reason?)));
        report.notes.iter().cloned().chain(reasons).collect()
    };
    let notes: Vec<Vec<String>> = reports.iter().map(notes_of).collect();
    let mut sentences = notes.first().cloned().unwrap_or_default();
    sentences.retain(|note| notes.iter().all(|others| others.contains(note)));
    let common = sentences.clone();
    for (report, notes) in reports.iter().zip(&notes) {
        let own = notes.iter().filter(|note| !common.contains(note));
        sentences.extend(own.map(|note| format!("{}: {note}", excerpt(&report.name))));
    }
    sentences
}

#[derive(Serialize)]
struct Results<'a> {
    results: Vec<JsonReport<'a>>,
    best: Option<&'a Best>,
    notes: &'a [String],
}

#[derive(Serialize)]
pub struct JsonReport<'a> {
    name: &'a str,
    n: u64,
    clusters: u64,
    classes: u64,
    #[serde(serialize_with = "values")]
    scores: &'a [Scored],
    /// Why each null score has no value.
    #[serde(serialize_with = "reasons")]
    reasons: &'a [Scored],
    coverage: &'a Coverage,
    notes: &'a [String],
}

impl<'a> JsonReport<'a> {
    pub fn new(report: &'a Report) -> Self {
        let Report { name, n, clusters, classes, scores, coverage, notes } = report;
        Self { name, n: *n, clusters: *clusters, classes: *classes, scores, reasons: scores, coverage, notes }
    }
}

fn values<S: Serializer>(scores: &[Scored], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(scores.iter().map(|score| (score.id, score.value)))
}

fn reasons<S: Serializer>(scores: &[Scored], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(scores.iter().filter_map(|score| Some((score.id, score.reason?))))
}
