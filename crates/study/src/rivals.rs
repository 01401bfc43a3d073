//! Whether one run beats another, by the paired test that `difference` makes.

use partscore_core::words::{counted, listed, rounded, run_names};
use partscore_core::{Best, Difference, Measure, Ranking, Result, Scoring};
use partscore_render::{self as render, OutputFormat};
use serde::Serialize;
use ts_rs::TS;

use crate::{Study, defaults};

/// The most runs that a sentence names.
const NAMED: usize = 4;
/// A leader is tested against this many of the runs nearest to it.
const MOST_RIVALS: usize = 60;

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Gap {
    Clear,
    Unclear,
    Untested,
}

/// Two runs against the same ground truth.
#[derive(Serialize, TS)]
pub struct Versus {
    gap: Gap,
    /// How the second stands to the first, in a few words.
    brief: String,
    paragraphs: Vec<String>,
}

/// The runs to test the best against, the nearest first.
pub(crate) fn nearest(values: &[Option<f64>], best: &Best) -> Vec<usize> {
    let distance = |run: usize| values[run].map_or(f64::INFINITY, |value| (value - best.value).abs());
    let mut rivals = Vec::from_iter((0..values.len()).filter(|&run| run != best.run));
    rivals.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    rivals.truncate(MOST_RIVALS);
    rivals
}

fn p_text(p: f64) -> String {
    match p {
        ..0.000_01 => "p < 0.00001".to_owned(),
        ..0.001 => format!("p = {p:.5}"),
        ..0.1 => format!("p = {p:.3}"),
        _ => format!("p = {p:.2}"),
    }
}

impl Versus {
    fn of(difference: &Difference, names: [&str; 2]) -> Self {
        let p = difference.p_value.map(p_text);
        let (gap, words) = match (difference.better, difference.interval.reason) {
            (Some("a"), _) => (Gap::Clear, "behind"),
            (Some(_), _) => (Gap::Clear, "ahead"),
            (None, _) if difference.a.total_cmp(&difference.b).is_eq() => (Gap::Unclear, "tied"),
            (None, None) => (Gap::Unclear, "too close"),
            (None, Some(_)) => (Gap::Untested, "no test"),
        };
        let report = render::difference_report(difference, names, &[], OutputFormat::Text);
        let mut paragraphs = Vec::from_iter(report.split("\n\n").map(|text| text.trim().replace('\n', " ")));
        if let Some(p) = &p {
            paragraphs[0] += &format!(" The paired test gives {p}.");
        }
        Self { gap, brief: p.map_or_else(|| words.to_owned(), |p| format!("{words}, {p}")), paragraphs }
    }
}

impl Study {
    /// Whether two rows can be tested against each other.
    pub(crate) fn has_tests(&self) -> bool {
        self.by().is_none() && self.scoring() != Scoring::Covers
    }

    /// The ranking, with a note on whether its best run clearly beats the others.
    pub(crate) fn with_lead(&self, ranking: &Ranking) -> Result<Ranking> {
        let mut ranking = ranking.clone();
        let Some(best) = ranking.best.as_ref().filter(|_| self.has_tests() && self.runs.len() > 1) else {
            return Ok(ranking);
        };
        let (mut beaten, mut close) = (0, Vec::new());
        for rival in nearest(&ranking.column(Measure::find(best.measure)?)?, best) {
            match self.versus([best.run, rival], best.measure)?.gap {
                Gap::Clear => beaten += 1,
                Gap::Unclear => close.push(rival),
                Gap::Untested => {}
            }
        }
        ranking.notes.push(self.lead(best.measure, best.run, beaten, &close)?);
        Ok(ranking)
    }

    fn on_weights(&self) -> Option<&'static str> {
        self.weights.as_ref().map(|_| "A weight counts as that many independent items.")
    }

    /// Runs that cannot be tested against each other have still been scored, so that is no failure.
    pub fn versus(&self, [a, b]: [usize; 2], measure: &str) -> Result<Versus> {
        let ((a, gt), (b, _)) = (self.sides(a)?, self.sides(b)?);
        let difference = partscore_core::difference(
            [a, b].map(|run| std::slice::from_ref(&run.partition)),
            gt,
            self.weights.as_ref(),
            &self.settings.choices,
            Measure::find(measure)?,
            defaults::LEVEL,
        );
        Ok(match difference {
            Ok(difference) => {
                let mut versus = Versus::of(&difference, [&a.name, &b.name]);
                versus.paragraphs.extend(self.on_weights().map(str::to_owned));
                versus
            }
            Err(error) => Versus {
                gap: Gap::Untested,
                brief: "no test".to_owned(),
                paragraphs: vec![error.message.clone()],
            },
        })
    }

    /// Sums up the tests of `leader` against its rivals: it beat `beaten`, and not the `close` ones.
    pub fn lead(&self, measure: &str, leader: usize, beaten: usize, close: &[usize]) -> Result<String> {
        let named = run_names("run", self.row_names());
        let others = self.runs.len() - 1;
        let untested = others.saturating_sub(beaten + close.len());
        let runs = |count: usize| counted(count as u64, "other run");
        let mut rivals = Vec::from_iter(close.iter().take(NAMED).map(|&run| named(run)));
        rivals.extend((close.len() > NAMED).then(|| runs(close.len() - NAMED)));
        let beats = match beaten {
            0 => None,
            _ if beaten == others => Some("clearly beats every other run".to_owned()),
            _ => Some(format!("clearly beats {}", runs(beaten))),
        };
        let ties = (!close.is_empty()).then(|| format!("does not clearly beat {}", listed(&rivals, "or")));
        let rest = (untested > 0).then(|| format!("was not tested against {}", runs(untested)));
        let parts = Vec::from_iter([beats, ties, rest].into_iter().flatten());
        Ok(format!(
            "By {}, {} {}. Each test pairs two runs on the same items, at a level of {}, and does not allow for the leader being the best of many.{}",
            Measure::find(measure)?.name,
            named(leader),
            listed(&parts, "and"),
            rounded(1.0 - defaults::LEVEL).trim_end_matches('0'),
            self.on_weights().map(|remark| format!(" {remark}")).unwrap_or_default(),
        ))
    }
}
