//! Many runs against one ground truth.

use serde::Serialize;
use ts_rs::TS;

use super::{Progress, Run, in_waves};
use crate::words::{excerpt, rounded};
use crate::{Comparison, Error, Measure, Options, Partition, Report, Result, Scoring, Weights};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Best {
    /// The run's position.
    pub run: usize,
    pub measure: &'static str,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Ranking {
    /// One a run, in the order given.
    pub reports: Vec<Report>,
    /// By the first measure asked for, of those that the ground truth allows.
    pub best: Option<Best>,
    /// Names the best of several runs, and says what that does not show.
    pub notes: Vec<String>,
}

impl Ranking {
    fn new(reports: Vec<Report>, measure: Option<&Measure>) -> Self {
        let mut ranking = Self { reports, best: None, notes: Vec::new() };
        ranking.best = measure.and_then(|measure| ranking.best_by(measure).ok());
        if let Some(best) = ranking.best.as_ref().filter(|_| ranking.reports.len() > 1) {
            ranking.notes.push(format!(
                "The best run by {} is {} ({}). It was chosen with the ground truth, so its score is an upper bound on any choice made without it.",
                best.measure,
                excerpt(&ranking.reports[best.run].name),
                rounded(best.value)
            ));
            if ranking.reports.iter().any(|report| ![0, ranking.reports[best.run].n].contains(&report.n)) {
                ranking.notes.push("The runs were scored on different numbers of items, so their scores are not strictly comparable.".to_owned());
            }
        }
        ranking
    }

    /// Each run's value of a measure that was scored.
    pub fn column(&self, measure: &Measure) -> Result<Vec<Option<f64>>> {
        if self.reports.iter().flat_map(|report| &report.scores).all(|score| score.id != measure.id) {
            return Err(Error::invalid(format!(
                "{} is not among the measures that were asked for.",
                measure.id
            )));
        }
        Ok(self.reports.iter().map(|report| report.value(measure.id)).collect())
    }

    /// The best run by this measure, or else by the one that the ranking chose.
    pub fn best_run(&self, measure: Option<&str>) -> Result<usize> {
        let chosen = measure.or(self.best.as_ref().map(|best| best.measure));
        Ok(self.best_by(Measure::find(chosen.unwrap_or(self.reports[0].scores[0].id))?)?.run)
    }

    /// The first run with the best value.
    pub fn best_by(&self, measure: &Measure) -> Result<Best> {
        let best = measure.best_of(self.column(measure)?.into_iter());
        let (run, value) =
            best.ok_or_else(|| Error::invalid(format!("No run has a value of {}.", measure.id)))?;
        Ok(Best { run, measure: measure.id, value })
    }
}

pub fn compare_many(
    runs: &[Run],
    gt: &Partition,
    weights: Option<&Weights>,
    options: &Options,
    measures: &[&'static Measure],
    progress: Progress,
) -> Result<Ranking> {
    if runs.is_empty() {
        return Err(Error::invalid("There are no runs to compare."));
    }
    let gt = if runs.len() > 2 { gt.compacted() } else { gt.clone() };
    let score = |run: &Run| match Comparison::of_run(&run.partition, &gt, weights, options) {
        Ok(Some(comparison)) => Ok(comparison.report(&run.name, measures)),
        Ok(None) => Ok(Report::of_empty_run(&run.name, gt.labels.len() as u64, options, measures)),
        Err(error) => Err(error.in_input(&run.name)),
    };
    let mut reports = Vec::with_capacity(runs.len());
    in_waves(runs.iter(), runs.len(), gt.labels.len(), progress, score, |_, report| reports.push(report))?;
    // If no run shares an id with the ground truth, the ids are at fault.
    if let Some(run) = runs.iter().find(|run| !run.partition.labels.is_empty())
        && reports.iter().all(|report| report.coverage.partition_items == 0)
    {
        Comparison::allowing_empty(&run.partition, &gt, weights, options)
            .map_err(|error| error.in_input(&run.name))?;
    }
    let has_value = |measure: &&Measure| match options.scoring() {
        Scoring::Partitions => true,
        Scoring::Sample => measure.has_estimate(),
        Scoring::Covers => {
            measure.of_covers.is_some() || reports.iter().all(|report| report.value(measure.id).is_some())
        }
    };
    let by = measures.iter().copied().find(has_value);
    Ok(Ranking::new(reports, by))
}
