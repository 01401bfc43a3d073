//! Results in the shapes that the page shows, rounded and worded.

use partscore_core::explain::{Finding, FindingKind};
use partscore_core::words::rounded_or_none;
use partscore_core::{Comparison, Measure, Progress, Report, Result, Scored, Scoring};
use partscore_render::{self as render, OutputFormat, Width};
use serde::Serialize;
use ts_rs::TS;

use crate::{Study, defaults};

/// A larger matrix is too fine to read. The exports hold all of it.
const MOST_MATRIX_RUNS: usize = 60;
const MOST_FINDINGS: usize = 30;

/// For one run, the formats for people hold the leading measures, and those for programs all.
pub fn measures_to_export(format: OutputFormat) -> &'static [&'static str] {
    if matches!(format, OutputFormat::Json | OutputFormat::Csv) { &["all"] } else { &[] }
}

#[derive(Serialize, TS)]
pub struct ShownScore {
    id: &'static str,
    value: Option<f64>,
    text: String,
    reason: Option<&'static str>,
}

impl ShownScore {
    pub(super) fn new(id: &'static str, value: Option<f64>) -> Self {
        Self { id, value, text: rounded_or_none(value), reason: None }
    }

    pub fn of_report(report: &Report) -> Vec<Self> {
        let shown = |score: &Scored| Self { reason: score.reason, ..Self::new(score.id, score.value) };
        report.scores.iter().map(shown).collect()
    }
}

#[derive(Serialize, TS)]
pub struct Headline {
    run: String,
    /// The scores in words, the main sentence first.
    verdict: Vec<String>,
    /// What was scored, and then what a reader should know.
    notes: Vec<String>,
    scores: Vec<ShownScore>,
}

impl Headline {
    pub fn of(run: &str, comparison: &Comparison) -> Self {
        let report = comparison.report(run, &defaults::leading(comparison.scoring()));
        Self {
            verdict: comparison.verdict().sentences,
            notes: [vec![render::what_was_scored(&report)], report.notes.clone()].concat(),
            scores: ShownScore::of_report(&report),
            run: report.name,
        }
    }
}

/// What puts one leading score in context.
#[derive(Serialize, TS)]
pub struct Context {
    level: f64,
    low: ShownScore,
    high: ShownScore,
    /// Why there is no interval.
    reason: Option<&'static str>,
    covers: &'static str,
    /// `None` if the ground truth is a sample.
    chance: Option<ShownBaseline>,
}

#[derive(Serialize, TS)]
pub struct ShownBaseline {
    shuffled: ShownScore,
    singletons: ShownScore,
    one_cluster: ShownScore,
}

impl Context {
    pub fn of(comparison: &Comparison) -> Result<Vec<Self>> {
        let measures = defaults::leading(comparison.scoring());
        let chance = comparison.chance(&measures).ok();
        if comparison.has_covers() {
            return Ok(Vec::new());
        }
        let context = |(at, measure): (usize, &&'static Measure)| {
            let interval = comparison.interval(measure, defaults::LEVEL)?;
            let shown = |value| ShownScore::new(measure.id, value);
            let baseline = chance.as_ref().map(|chance| &chance.baselines[at]);
            Ok(Self {
                level: interval.level,
                low: shown(interval.low),
                high: shown(interval.high),
                reason: interval.reason,
                covers: interval.covers,
                chance: baseline.map(|baseline| ShownBaseline {
                    shuffled: shown(baseline.shuffled),
                    singletons: shown(baseline.singletons),
                    one_cluster: shown(baseline.one_cluster),
                }),
            })
        };
        measures.iter().enumerate().map(context).collect()
    }
}

#[derive(Serialize, TS)]
pub struct ShownFinding {
    kind: FindingKind,
    text: String,
    share: Option<f64>,
}

#[derive(Serialize, TS)]
pub struct Differences {
    heatmap: String,
    /// `None` for covers.
    flow: Option<String>,
    summary: Vec<String>,
    findings: Vec<ShownFinding>,
    unlisted: Option<String>,
}

impl Differences {
    pub fn of(comparison: &Comparison, width: Width) -> Self {
        let explanation = comparison.explain(MOST_FINDINGS);
        let shown = |Finding { kind, text, share, .. }: Finding| ShownFinding {
            kind,
            text,
            // The pairs of an absorbed class are already in its cluster's merge.
            share: (!matches!(kind, FindingKind::Absorbed | FindingKind::Recovered)).then_some(share),
        };
        let findings =
            [explanation.findings, explanation.absorbed, explanation.missed, explanation.recovered];
        Self {
            heatmap: render::heatmap(comparison, width, None)
                .map(|picture| picture.svg())
                .unwrap_or_default(),
            flow: render::flow(comparison, width, None).ok().map(|picture| picture.svg()),
            summary: explanation.summary,
            findings: findings.into_iter().flatten().map(shown).collect(),
            unlisted: explanation.unlisted.text,
        }
    }
}

#[derive(Serialize, TS)]
pub struct RunRow {
    run: usize,
    name: String,
    n: u64,
    clusters: u64,
    scores: Vec<ShownScore>,
}

#[derive(Serialize, TS)]
pub struct RunsView {
    gt: String,
    /// Whether each row is a group of one run's items.
    are_groups: bool,
    rows: Vec<RunRow>,
    /// The run to show first.
    best: usize,
    notes: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct MatrixView {
    measure: &'static str,
    /// The first runs, of `count`.
    names: Vec<String>,
    count: usize,
    cells: Vec<Vec<ShownScore>>,
    mean: ShownScore,
    medoid: Option<String>,
}

impl Study {
    pub fn runs_view(&self, progress: Progress) -> Result<RunsView> {
        let ranking = self.rank(&Measure::leading(self.scoring()), progress)?;
        let row = |(run, report): (usize, Report)| {
            let scores = ShownScore::of_report(&report);
            RunRow { run, name: report.name, n: report.n, clusters: report.clusters, scores }
        };
        Ok(RunsView {
            gt: self.gt.iter().map(|gt| gt.name.as_str()).collect(),
            are_groups: ranking.are_groups,
            best: ranking.best.map_or(0, |best| best.run),
            rows: ranking.reports.into_iter().enumerate().map(row).collect(),
            notes: ranking.notes,
        })
    }

    /// By the first leading measure, unless another is named.
    pub fn matrix_view(&self, measure: Option<&str>, progress: Progress) -> Result<MatrixView> {
        let scoring = if self.scoring() == Scoring::Covers { Scoring::Covers } else { Scoring::Partitions };
        let matrix = self.pairwise(measure.or(Some(Measure::leading(scoring)[0])), progress)?;
        let shown = |value: &Option<f64>| ShownScore::new(matrix.measure, *value);
        let row = |values: &Vec<Option<f64>>| values.iter().take(MOST_MATRIX_RUNS).map(shown).collect();
        Ok(MatrixView {
            measure: matrix.measure,
            names: matrix.names.iter().take(MOST_MATRIX_RUNS).cloned().collect(),
            count: matrix.names.len(),
            cells: matrix.matrix.iter().take(MOST_MATRIX_RUNS).map(row).collect(),
            mean: shown(&matrix.mean),
            medoid: matrix.medoid.map(|run| matrix.names[run].clone()),
        })
    }
}
