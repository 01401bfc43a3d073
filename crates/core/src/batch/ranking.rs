//! Many runs against one ground truth.

use serde::Serialize;
use ts_rs::TS;

use super::{Progress, Run, in_waves, mean};
use crate::words::{counted, rounded, rounded_or_none, run_names};
use crate::{Comparison, DEFAULT_LEVEL, Error, Measure, Options, Partition, Report, Result, Weights};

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
    /// By the first measure asked for, that every row has.
    pub best: Option<Best>,
    /// Sums the rows up, and says what that does not show.
    pub notes: Vec<String>,
    /// Whether each row is a group of one run's items.
    pub are_groups: bool,
    /// One for each measure.
    pub averages: Vec<Average>,
}

/// Over the rows that have a value, each counting once.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Average {
    pub id: &'static str,
    pub mean: Option<f64>,
    /// The standard deviation, which divides by one less than those rows.
    pub std: Option<f64>,
}

impl Average {
    fn of(id: &'static str, values: impl Iterator<Item = f64>) -> Self {
        let values = Vec::from_iter(values);
        let (centre, count) = (mean(values.iter().copied()), values.len() as f64);
        let squares =
            centre.and_then(|centre| mean(values.iter().map(|value| (value - centre) * (value - centre))));
        Self {
            id,
            mean: centre,
            std: squares.filter(|_| values.len() > 1).map(|squares| (squares * count / (count - 1.0)).sqrt()),
        }
    }
}

/// What each row is to hold.
pub struct Wanted {
    pub measures: Vec<&'static Measure>,
    /// Those of them that also get an interval and chance levels.
    pub with_context: Vec<&'static Measure>,
}

impl Wanted {
    pub fn report(&self, comparison: &Comparison, name: impl Into<String>) -> Report {
        let mut report = comparison.report(name, &self.measures);
        if !self.with_context.is_empty() && comparison.n() > 0 {
            let intervals = self
                .with_context
                .iter()
                .filter_map(|measure| comparison.interval(measure, DEFAULT_LEVEL).ok());
            report.intervals = intervals.collect();
            report.chance =
                comparison.chance(&self.with_context).map(|chance| chance.baselines).unwrap_or_default();
        }
        report
    }
}

impl Ranking {
    pub(super) fn new(reports: Vec<Report>, wanted: &Wanted, are_groups: bool) -> Self {
        let average = |(at, measure): (usize, &&Measure)| {
            Average::of(measure.id, reports.iter().filter_map(|report| report.scores[at].value))
        };
        let averages = wanted.measures.iter().enumerate().map(average).collect();
        let mut ranking = Self { reports, averages, best: None, notes: Vec::new(), are_groups };
        // A measure that only some rows can have, as partitions among covers do, would not rank them all.
        let scored = || ranking.reports.iter().filter(|report| report.n > 0);
        let is_common = |measure: &&&Measure| scored().all(|report| report.value(measure.id).is_some());
        let measures = wanted.measures.iter();
        let best = measures
            .clone()
            .filter(is_common)
            .chain(measures)
            .find_map(|measure| ranking.best_by(measure).ok());
        ranking.notes = best
            .as_ref()
            .filter(|_| ranking.reports.len() > 1)
            .map(|best| ranking.summary(best))
            .unwrap_or_default();
        Self { best, ..ranking }
    }

    /// What a row is.
    pub fn noun(&self) -> &'static str {
        if self.are_groups { "group" } else { "run" }
    }

    pub fn names(&self) -> Vec<&str> {
        self.reports.iter().map(|report| report.name.as_str()).collect()
    }

    /// Each row as a sentence names it.
    pub fn row_names(&self) -> impl Fn(usize) -> String {
        run_names(self.noun(), self.names())
    }

    /// The same rows in another order. Any that `order` lacks follow as they were.
    pub fn reordered(&self, order: &[usize]) -> Self {
        let mut is_placed = vec![false; self.reports.len()];
        let mut rows = Vec::from_iter(order.iter().copied().chain(0..self.reports.len()));
        rows.retain(|&row| is_placed.get_mut(row).is_some_and(|placed| !std::mem::replace(placed, true)));
        let moved = |best: &Best| Some(Best { run: rows.iter().position(|&row| row == best.run)?, ..*best });
        Self {
            reports: rows.iter().map(|&row| self.reports[row].clone()).collect(),
            best: self.best.as_ref().and_then(moved),
            notes: self.notes.clone(),
            are_groups: self.are_groups,
            averages: self.averages.clone(),
        }
    }

    /// Sums the rows up around the `best`.
    pub fn summary(&self, best: &Best) -> Vec<String> {
        let named = self.row_names();
        let Ok(measure) = Measure::find(best.measure) else { return Vec::new() };
        let (values, name) = (self.column(measure).unwrap_or_default(), measure.name);
        let rows = counted(values.iter().flatten().count() as u64, self.noun());
        if self.are_groups {
            let reversed = values.iter().map(|value| value.map(|value| -value));
            let (worst, lowest) = measure.best_of(reversed).unwrap_or_default();
            let (mean, std) =
                self.average(measure).map_or((None, None), |average| (average.mean, average.std));
            let spread =
                std.map(|std| format!(" and the standard deviation {}", rounded(std))).unwrap_or_default();
            let mut notes =
                vec![format!("Over {rows}, {name} has the mean {}{spread}.", rounded_or_none(mean))];
            if worst != best.run {
                notes[0] += &format!(
                    " It is best in {} ({}) and worst in {} ({}).",
                    named(best.run),
                    rounded(best.value),
                    named(worst),
                    rounded(-lowest)
                );
            }
            let lone = self.reports.iter().filter(|report| report.n == 1).count() as u64;
            notes.extend((lone > 0).then(|| {
                format!("The mean includes {} of one item, which cannot be wrong.", counted(lone, "group"))
            }));
            return notes;
        }
        let mut notes = vec![format!(
            "Of {rows}, {} is the best by {name}, with {}. It was chosen with the ground truth, so its score is an upper bound on any choice made without it.",
            named(best.run),
            rounded(best.value)
        )];
        if self.reports.iter().any(|report| ![0, self.reports[best.run].n].contains(&report.n)) {
            notes.push("The runs were scored on different numbers of items, so their scores are not strictly comparable.".to_owned());
        }
        notes
    }

    pub fn average(&self, measure: &Measure) -> Result<&Average> {
        self.averages.iter().find(|average| average.id == measure.id).ok_or_else(|| {
            Error::invalid(format!("{} is not among the measures that were asked for.", measure.id))
        })
    }

    /// Each run's value of a measure that was scored.
    pub fn column(&self, measure: &Measure) -> Result<Vec<Option<f64>>> {
        self.average(measure)?;
        Ok(self.reports.iter().map(|report| report.value(measure.id)).collect())
    }

    /// The measure named, or else the one that the ranking chose.
    pub fn measure(&self, id: Option<&str>) -> Result<&'static Measure> {
        Measure::find(
            id.or(self.best.as_ref().map(|best| best.measure)).unwrap_or(self.reports[0].scores[0].id),
        )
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
    wanted: &Wanted,
    progress: Progress,
) -> Result<Ranking> {
    if runs.is_empty() {
        return Err(Error::invalid("There are no runs to compare."));
    }
    let gt = if runs.len() > 2 { gt.compacted() } else { gt.clone() };
    let score = |run: &Run| match Comparison::of_run(&run.partition, &gt, weights, options) {
        Ok(Some(comparison)) => Ok(wanted.report(&comparison, &run.name)),
        Ok(None) => Ok(Report::of_empty_run(&run.name, gt.labels.len() as u64, options, &wanted.measures)),
        Err(error) => Err(error.in_run(&run.name)),
    };
    let mut reports = Vec::with_capacity(runs.len());
    in_waves(runs.iter(), runs.len(), gt.labels.len(), progress, score, |_, report| reports.push(report))?;
    // If no run shares an id with the ground truth, the ids are at fault.
    if let Some(run) = runs.iter().find(|run| !run.partition.labels.is_empty())
        && reports.iter().all(|report| report.coverage.partition_items == 0)
    {
        Comparison::allowing_empty(&run.partition, &gt, weights, options)
            .map_err(|error| error.in_run(&run.name))?;
    }
    Ok(Ranking::new(reports, wanted, false))
}
