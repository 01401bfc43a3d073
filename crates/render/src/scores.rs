//! The scores of one run or many.

use partscore_core::words::{counted, excerpt, listed};
use partscore_core::{Best, Coverage, JoinedBy, Measure, Ranking, Report, Scored, Scoring};
use serde::{Serialize, Serializer};

use crate::files::reading_sentences;
use crate::format::{OutputFormat, json, measure_name, paragraphs};
use crate::grid::{Field, Grid, remarks};
use partscore_io::Reading;

/// What the text of a single run shows after the leading measures, unless others are asked for.
fn supporting(scoring: Scoring) -> &'static [&'static str] {
    match scoring {
        Scoring::Partitions => &["pair_precision", "pair_recall", "homogeneity", "completeness"],
        Scoring::Sample => &["bcubed_precision", "bcubed_recall", "cluster_recall"],
        Scoring::Covers => &["f1", "pair_precision", "pair_recall"],
    }
}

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
    let scoring = reports.first().map_or(Scoring::Partitions, |report| report.coverage.scoring());
    let mut ids: Vec<&str> = scores.iter().map(|score| score.id).collect();
    let are_default = Measure::defaults(scoring).iter().map(|measure| measure.id).eq(ids.iter().copied());
    if are_default && format != OutputFormat::Csv {
        ids = Measure::leading(scoring).into();
    }
    let table = match (format, reports) {
        (OutputFormat::Json, _) => {
            return json(
                Results { results: reports.iter().map(JsonReport::new).collect(), best, notes },
                readings,
            );
        }
        (OutputFormat::Text, [report]) => {
            ids.extend(supporting(scoring).iter().filter(|_| are_default));
            paragraphs([one_run(report, &ids).render(format), remarks(&[what_was_scored(report)], format)])
        }
        _ => many_runs(reports, &ids, format).render(format),
    };
    let notes = [notes, &run_notes(reports, &ids)].concat();
    paragraphs([table, remarks(&notes, format), remarks(&reading_sentences(readings), format)])
}

fn one_run(report: &Report, ids: &[&str]) -> Grid {
    let row =
        |id: &&str| vec![Field::text(*id), Field::Score(report.value(id)), Field::text(measure_name(id))];
    Grid::headless(ids.iter().map(row))
}

pub fn groups_scored(report: &Report) -> String {
    format!("{} against {}", counted(report.clusters, "cluster"), counted(report.classes, "class"))
}

pub fn what_was_scored(report: &Report) -> String {
    let join = if report.coverage.joined_by == JoinedBy::Id { "id" } else { "position" };
    format!("Scored {}, matched by {join}: {}.", counted(report.n, "item"), groups_scored(report))
}

fn many_runs(reports: &[Report], ids: &[&str], format: OutputFormat) -> Grid {
    let counts =
        if format == OutputFormat::Csv { ["name", "n", "clusters"] } else { ["run", "items", "clusters"] };
    let row = |report: &Report| {
        let counts =
            [Field::text(&report.name), Field::Count(report.n.into()), Field::Count(report.clusters.into())];
        counts.into_iter().chain(ids.iter().map(|id| Field::Score(report.value(id)))).collect()
    };
    Grid::new(&[&counts, ids].concat(), reports.iter().map(row))
}

/// Each run's notes and reasons. One that holds for every run is given once.
fn run_notes(reports: &[Report], ids: &[&str]) -> Vec<String> {
    let notes_of = |report: &Report| {
        let shown = report.scores.iter().filter(|score| ids.contains(&score.id));
        let lacking: Vec<(&str, &str)> = shown.filter_map(|score| Some((score.id, score.reason?))).collect();
        let reasons = lacking.chunk_by(|a, b| a.1 == b.1).map(|same| {
            let ids = listed(&Vec::from_iter(same.iter().map(|&(id, _)| id)), "and");
            format!("{ids} {} no value: {}.", if same.len() == 1 { "has" } else { "have" }, same[0].1)
        });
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

/// A report as every interface writes it for programs.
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
