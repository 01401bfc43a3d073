//! Whether one run beats another, by the paired test that `difference` makes.

use partscore_core::words::{counted, listed, rounded, run_names};
use partscore_core::{Best, Difference, Measure, Ranking, Result, Run, Scoring};
use partscore_render::{self as render, OutputFormat};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Study, defaults};

/// The most runs that a sentence names.
const NAMED: usize = 4;
/// A leader is tested against this many of the runs nearest to it.
const MOST_RIVALS: usize = 60;
const NO_TEST: &str = "no test";

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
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

/// How the second run stands to the first, and that in a word or two.
fn standing(difference: &Difference) -> (Gap, &'static str) {
    match (difference.better, difference.interval.reason) {
        (Some("a"), _) => (Gap::Clear, "behind"),
        (Some(_), _) => (Gap::Clear, "ahead"),
        (None, _) if difference.a.total_cmp(&difference.b).is_eq() => (Gap::Unclear, "tied"),
        (None, None) => (Gap::Unclear, "too close"),
        (None, Some(_)) => (Gap::Untested, NO_TEST),
    }
}

impl Versus {
    fn of(difference: &Difference, names: [&str; 2]) -> Self {
        let (p, (gap, words)) = (difference.p_value.map(p_text), standing(difference));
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
        let measure = Measure::find(best.measure)?;
        let test = |rival: usize| {
            let difference = self.paired_test([&self.runs[best.run], &self.runs[rival]], measure);
            (rival, difference.map_or(Gap::Untested, |difference| standing(&difference).0))
        };
        let gaps = Vec::from_iter(nearest(&ranking.column(measure)?, best).into_iter().map(test));
        ranking.notes.push(self.lead(best.measure, best.run, &gaps)?);
        Ok(ranking)
    }

    fn on_weights(&self) -> Option<&'static str> {
        self.weights.as_ref().map(|_| "A weight counts as that many independent items.")
    }

    fn paired_test(&self, runs: [&Run; 2], measure: &Measure) -> Result<Difference> {
        let sides = runs.map(|run| std::slice::from_ref(&run.partition));
        let (gt, weights) = (self.truth()?, self.weights.as_ref());
        partscore_core::difference(sides, gt, weights, &self.settings.choices, measure, defaults::LEVEL)
    }

    /// Runs that cannot be tested against each other have still been scored, so that is no failure.
    pub fn versus(&self, [a, b]: [usize; 2], measure: &str) -> Result<Versus> {
        let ((a, _), (b, _)) = (self.sides(a)?, self.sides(b)?);
        Ok(match self.paired_test([a, b], Measure::find(measure)?) {
            Ok(difference) => {
                let mut versus = Versus::of(&difference, [&a.name, &b.name]);
                versus.paragraphs.extend(self.on_weights().map(str::to_owned));
                versus
            }
            Err(error) => Versus {
                gap: Gap::Untested,
                brief: NO_TEST.to_owned(),
                paragraphs: vec![error.message.clone()],
            },
        })
    }

    /// Sums up the tests of `leader` against its rivals, each of which comes with its gap.
    pub fn lead(&self, measure: &str, leader: usize, gaps: &[(usize, Gap)]) -> Result<String> {
        let those = |wanted: Gap| gaps.iter().filter(move |&&(_, gap)| gap == wanted).map(|&(run, _)| run);
        let (beaten, close) = (those(Gap::Clear).count(), Vec::from_iter(those(Gap::Unclear)));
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
