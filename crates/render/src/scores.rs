//! The scores of one run or many.

use partscore_core::words::{QUOTED_CHARS, counted, isolated, listed, rounded, shortened};
use partscore_core::{
    Baseline, Best, Coverage, Interval, JoinedBy, Measure, Ranking, Report, Scored, Scoring,
};
use partscore_io::Reading;
use serde::{Serialize, Serializer};

use crate::files::reading_sentences;
use crate::format::{ById, OutputFormat, json, measure_name, paragraphs};
use crate::grid::{Field, Grid, remarks};
use crate::inference::interval_notes;
use crate::order::sort_best_first;

/// What the text of a single run shows after the leading measures, unless others are asked for.
fn supporting(scoring: Scoring) -> &'static [&'static str] {
    match scoring {
        Scoring::Partitions => &["pair_precision", "pair_recall", "homogeneity", "completeness"],
        Scoring::Sample => &["bcubed_precision", "bcubed_recall", "cluster_recall"],
        Scoring::Covers => &["f1", "pair_precision", "pair_recall"],
    }
}

/// Text shows every row up to this many, and of more only the best few.
const MOST_ROWS: usize = 60;
const BEST_ROWS: usize = 15;
/// Text gives this many notes that hold for some rows only.
const MOST_OWN_NOTES: usize = 10;

pub fn report(report: &Report, readings: &[Reading], format: OutputFormat) -> String {
    ranking(
        &Ranking {
            reports: vec![report.clone()],
            best: None,
            notes: Vec::new(),
            are_groups: false,
            averages: Vec::new(),
        },
        readings,
        format,
    )
}

/// Of the default measures, JSON and CSV hold all, and the formats for people only the leading ones.
pub fn ranking(ranking: &Ranking, readings: &[Reading], format: OutputFormat) -> String {
    if format == OutputFormat::Json {
        return json(Results::new(ranking), readings);
    }
    let (lead, grid, notes) = laid_out(ranking, format);
    let files = remarks(&reading_sentences(readings), format);
    format.file(
        "Scores",
        paragraphs([remarks(&lead, format), grid.render(format), remarks(&notes, format), files]),
    )
}

fn scoring(ranking: &Ranking) -> Scoring {
    ranking.reports.first().map_or(Scoring::Partitions, |report| report.coverage.scoring())
}

fn scored_ids(ranking: &Ranking) -> Vec<&'static str> {
    ranking.reports.iter().take(1).flat_map(|report| &report.scores).map(|score| score.id).collect()
}

fn has_default_measures(ranking: &Ranking) -> bool {
    Measure::defaults(scoring(ranking)).iter().map(|measure| measure.id).eq(scored_ids(ranking))
}

/// The measures that were asked for, or else the leading ones.
pub(crate) fn ids_for_people(ranking: &Ranking) -> Vec<&'static str> {
    if has_default_measures(ranking) {
        Measure::leading(scoring(ranking)).into()
    } else {
        scored_ids(ranking)
    }
}

/// The sentences above a ranking's table, the table, and those below it.
pub(crate) fn laid_out(ranking: &Ranking, format: OutputFormat) -> (Vec<String>, Grid, Vec<String>) {
    let reports = &ranking.reports;
    let mut ids = if format == OutputFormat::Csv { scored_ids(ranking) } else { ids_for_people(ranking) };
    let all = || Vec::from_iter(reports);
    match (format, &reports[..]) {
        (OutputFormat::Text, [report]) if !ranking.are_groups => {
            ids.extend(supporting(scoring(ranking)).iter().filter(|_| has_default_measures(ranking)));
            let notes =
                [vec![what_was_scored(report)], ranking.notes.clone(), run_notes(reports, &ids, usize::MAX)];
            (Vec::new(), one_run(report, &ids), notes.concat())
        }
        (OutputFormat::Text, _) => {
            let shown = if reports.len() > MOST_ROWS { best_first(ranking) } else { all() };
            let rows = counted(reports.len() as u64, ranking.noun());
            let cut = (shown.len() < reports.len()).then(|| {
                format!("These are the best {} of {rows}. The other formats have all.", shown.len())
            });
            let notes = cut.into_iter().chain(run_notes(reports, &ids, MOST_OWN_NOTES)).collect();
            (ranking.notes.clone(), many_runs(ranking, &shown, &ids, format), notes)
        }
        _ => (
            Vec::new(),
            many_runs(ranking, &all(), &ids, format),
            [ranking.notes.clone(), run_notes(reports, &ids, usize::MAX)].concat(),
        ),
    }
}

fn best_first(ranking: &Ranking) -> Vec<&Report> {
    let mut reports = Vec::from_iter(&ranking.reports);
    if let Some(best) = &ranking.best {
        sort_best_first(&mut reports, best.measure, |report| report.value(best.measure));
    }
    reports.truncate(BEST_ROWS);
    reports
}

/// What heads each figure of a [`context`].
const CONTEXT: [&str; 3] = ["low", "high", "chance"];

/// How many of those figures people are shown. A sample has no chance levels.
fn context_width(reports: &[Report]) -> usize {
    CONTEXT.len() - usize::from(reports.iter().all(|report| report.chance.is_empty()))
}

/// The ends of a score's interval, and what shuffled labels score.
pub(crate) fn context(report: &Report, id: &str) -> [Option<f64>; 3] {
    let interval = report.intervals.iter().find(|interval| interval.measure == id);
    let chance = report.chance.iter().find(|baseline| baseline.measure == id);
    [
        interval.and_then(|interval| interval.low),
        interval.and_then(|interval| interval.high),
        chance.and_then(|chance| chance.shuffled),
    ]
}

fn one_run(report: &Report, ids: &[&str]) -> Grid {
    let width = if report.intervals.is_empty() { 0 } else { context_width(std::slice::from_ref(report)) };
    let row = |id: &&str| {
        let context = context(report, id).into_iter().take(width).map(Field::Score);
        [Field::text(*id), Field::Score(report.value(id))]
            .into_iter()
            .chain(context)
            .chain([Field::text(measure_name(id))])
            .collect()
    };
    match width {
        0 => Grid::headless(ids.iter().map(row)),
        _ => Grid::new(&[&["measure", "score"], &CONTEXT[..width], &[""]].concat(), ids.iter().map(row)),
    }
}

pub fn groups_scored(report: &Report) -> String {
    format!("{} against {}", counted(report.clusters, "cluster"), counted(report.classes, "class"))
}

pub fn what_was_scored(report: &Report) -> String {
    let join = if report.coverage.joined_by == JoinedBy::Id { "id" } else { "position" };
    format!("Scored {}, matched by {join}: {}.", counted(report.n, "item"), groups_scored(report))
}

/// A score, and its [`context`].
type InContext = (Option<f64>, [Option<f64>; 3]);

/// A column for each figure would not fit a screen.
fn in_one_cell(score: Option<f64>, [low, high, chance]: [Option<f64>; 3]) -> Field {
    let interval =
        low.zip(high).map(|(low, high)| format!("{}\u{a0}to\u{a0}{}", rounded(low), rounded(high)));
    let chance = chance.map(|chance| format!("chance\u{a0}{}", rounded(chance)));
    match (score, Vec::from_iter(interval.into_iter().chain(chance)).join(", ")) {
        (Some(score), context) if !context.is_empty() => {
            Field::Figure(format!("{} ({context})", rounded(score)))
        }
        _ => Field::Score(score),
    }
}

fn many_runs(ranking: &Ranking, shown: &[&Report], ids: &[&str], format: OutputFormat) -> Grid {
    let counts = if format == OutputFormat::Csv {
        ["name", "n", "clusters"]
    } else {
        [ranking.noun(), "items", "clusters"]
    };
    let has_context = |id: &str| {
        let is_asked_for = |report: &Report| report.intervals.iter().any(|interval| interval.measure == id);
        let is_known = |report: &Report| context(report, id).iter().any(Option::is_some);
        match format {
            OutputFormat::Csv => ranking.reports.iter().any(is_asked_for),
            OutputFormat::Html => false,
            _ => ranking.reports.iter().any(is_known),
        }
    };
    let width = if format == OutputFormat::Csv { CONTEXT.len() } else { context_width(&ranking.reports) };
    // Each measure, and how many columns follow it.
    let columns = Vec::from_iter(ids.iter().map(|&id| (id, if has_context(id) { width } else { 0 })));
    let titles = columns.iter().flat_map(|&(id, more)| {
        let title = move |figure| format.heading(id) + &format.heading(&format!("_{figure}"));
        [format.heading(id)].into_iter().chain(CONTEXT.into_iter().take(more).map(title))
    });
    let line = |start: [Field; 3], values: &dyn Fn(&str) -> InContext| {
        let scores = columns.iter().flat_map(|&(id, more)| {
            let (score, context) = values(id);
            let first =
                if format == OutputFormat::Html { in_one_cell(score, context) } else { Field::Score(score) };
            [first].into_iter().chain(context.into_iter().take(more).map(Field::Score))
        });
        start.into_iter().chain(scores).collect()
    };
    let row = |report: &&Report| {
        let start =
            [Field::text(&report.name), Field::Count(report.n.into()), Field::Count(report.clusters.into())];
        line(start, &|id| (report.value(id), context(report, id)))
    };
    let summary = |(at, name): (usize, &str)| {
        let blank = || Field::Figure(String::new());
        line([Field::text(name), blank(), blank()], &|id| (mean_and_std(ranking, id)[at], [None; 3]))
    };
    let summaries = ["mean", "std"].into_iter().enumerate().filter(|_| ranking.are_groups).map(summary);
    Grid::new(
        &Vec::from_iter(counts.map(str::to_owned).into_iter().chain(titles)),
        shown.iter().map(row).chain(summaries),
    )
}

fn mean_and_std(ranking: &Ranking, id: &str) -> [Option<f64>; 2] {
    ranking
        .averages
        .iter()
        .find(|average| average.id == id)
        .map_or([None; 2], |average| [average.mean, average.std])
}

/// Each run's notes and reasons. One that holds for every run is given once, and of the others at `most` so many.
pub(crate) fn run_notes(reports: &[Report], ids: &[&str], most: usize) -> Vec<String> {
    let notes_of = |report: &Report| {
        let shown = report.scores.iter().filter(|score| ids.contains(&score.id));
        let lacking: Vec<(&str, &str)> = shown.filter_map(|score| Some((score.id, score.reason?))).collect();
        let reasons = lacking.chunk_by(|a, b| a.1 == b.1).map(|same| {
            let ids = listed(&Vec::from_iter(same.iter().map(|&(id, _)| id)), "and");
            format!("{ids} {} no value: {}.", if same.len() == 1 { "has" } else { "have" }, same[0].1)
        });
        report.notes.iter().cloned().chain(reasons).chain(interval_notes(report)).collect()
    };
    let notes: Vec<Vec<String>> = reports.iter().map(notes_of).collect();
    let mut common = notes.first().cloned().unwrap_or_default();
    common.retain(|note| notes.iter().all(|others| others.contains(note)));
    let names = shortened(&Vec::from_iter(reports.iter().map(|report| &report.name)), QUOTED_CHARS);
    let own = names.iter().zip(&notes).flat_map(|(name, notes)| {
        notes.iter().filter(|note| !common.contains(note)).map(|note| format!("{}: {note}", isolated(name)))
    });
    let others = own.clone().skip(most).count() as u64;
    let more = (others > 0).then(|| format!("The other formats have {}.", counted(others, "more note")));
    common.iter().cloned().chain(own.take(most)).chain(more).collect()
}

#[derive(Serialize)]
struct Results<'a> {
    results: Vec<JsonReport<'a>>,
    best: Option<&'a Best>,
    notes: &'a [String],
    /// Only for groups.
    #[serde(skip_serializing_if = "ById::is_empty")]
    mean: ById<Option<f64>>,
    #[serde(skip_serializing_if = "ById::is_empty")]
    std: ById<Option<f64>>,
}

impl<'a> Results<'a> {
    fn new(ranking: &'a Ranking) -> Self {
        let scores = ranking.reports.iter().take(ranking.are_groups.into()).flat_map(|report| &report.scores);
        let [mean, std] = [0, 1].map(|at| {
            ById(scores.clone().map(|score| (score.id, mean_and_std(ranking, score.id)[at])).collect())
        });
        Self {
            results: ranking.reports.iter().map(JsonReport::new).collect(),
            best: ranking.best.as_ref(),
            notes: &ranking.notes,
            mean,
            std,
        }
    }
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
    #[serde(skip_serializing_if = "ById::is_empty")]
    intervals: ById<&'a Interval>,
    #[serde(skip_serializing_if = "ById::is_empty")]
    chance: ById<&'a Baseline>,
}

impl<'a> JsonReport<'a> {
    pub fn new(report: &'a Report) -> Self {
        let Report { name, n, clusters, classes, scores, coverage, notes, intervals, chance } = report;
        let intervals = ById(intervals.iter().map(|interval| (interval.measure, interval)).collect());
        let chance = ById(chance.iter().map(|baseline| (baseline.measure, baseline)).collect());
        Self {
            name,
            n: *n,
            clusters: *clusters,
            classes: *classes,
            scores,
            reasons: scores,
            coverage,
            notes,
            intervals,
            chance,
        }
    }
}

fn values<S: Serializer>(scores: &[Scored], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(scores.iter().map(|score| (score.id, score.value)))
}

fn reasons<S: Serializer>(scores: &[Scored], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(scores.iter().filter_map(|score| Some((score.id, score.reason?))))
}
