//! Results in the shapes that the page shows, rounded and worded.

use partscore_core::explain::{Finding, FindingKind};
use partscore_core::words::rounded_or_none;
use partscore_core::{Comparison, Family, Measure, Report, Result, Scored, Side};
use partscore_render as render;
use serde::Serialize;
use ts_rs::TS;

use crate::defaults;

const MOST_FINDINGS: usize = 30;
/// With more clusters or classes than this, each picture needs the whole width.
const FEW_GROUPS: usize = 16;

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

    /// The default measures or all, those of covers first if they apply.
    pub fn listed(comparison: &Comparison, all: bool) -> Result<Vec<Self>> {
        let mut measures = Measure::select_for(&["all"][..usize::from(all)], comparison.scoring())?;
        if comparison.has_covers() {
            let (own, others): (Vec<_>, Vec<_>) =
                measures.iter().partition(|measure| measure.family == Family::Covers);
            measures = [own, others].concat();
        }
        Ok(Self::of_report(&comparison.report("", &measures)))
    }

    pub(super) fn of_report(report: &Report) -> Vec<Self> {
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
        if comparison.has_covers() {
            return Ok(Vec::new());
        }
        let measures = defaults::leading(comparison.scoring());
        let chance = comparison.chance(&measures).ok();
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
    /// The cluster or class that it is about.
    side: Side,
    index: usize,
}

#[derive(Serialize, TS)]
pub struct Differences {
    is_large: bool,
    /// Covers have no flow diagram, and no one class for each cluster's items.
    has_flow: bool,
    summary: Vec<String>,
    findings: Vec<ShownFinding>,
    unlisted: Option<String>,
}

impl Differences {
    pub fn of(comparison: &Comparison) -> Self {
        let explanation = comparison.explain(MOST_FINDINGS);
        let shown = |Finding { kind, text, share, subject, .. }: Finding| ShownFinding {
            kind,
            text,
            // The pairs of an absorbed class are already in its cluster's merge.
            share: (!matches!(kind, FindingKind::Absorbed | FindingKind::Recovered)).then_some(share),
            side: subject.side,
            index: subject.index as usize,
        };
        let findings =
            [explanation.findings, explanation.absorbed, explanation.missed, explanation.recovered];
        Self {
            is_large: Side::BOTH.into_iter().any(|side| comparison.table().margin(side).len() > FEW_GROUPS),
            has_flow: !comparison.has_covers(),
            summary: explanation.summary,
            findings: findings.into_iter().flatten().map(shown).collect(),
            unlisted: explanation.unlisted.text,
        }
    }
}
