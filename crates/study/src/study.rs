//! Runs, their ground truth and the user's choices: what every call but the five functions starts from.

use std::sync::Arc;

use partscore_core::{
    Choice, Comparison, Difference, Error, Gate, Groups, Matrix, Measure, Options, Pairwise, Partition,
    Progress, Ranking, Result, Run, Scoring, Side, Succession, Table, Wanted, Weights, compare_many,
    difference, pairwise, stability,
};
use partscore_io::pairs::Uncut;
use partscore_io::{Reading, Source};
use partscore_render::{self as render, OutputFormat};

use crate::defaults;
use crate::input::Input;
use crate::reports::detail;
use crate::settings::Settings;

pub struct Study {
    pub runs: Vec<Run>,
    pub gt: Option<Run>,
    pub weights: Option<Weights>,
    /// How each file was read, the ground truth's last.
    pub readings: Vec<Reading>,
    pub(crate) settings: Settings,
    /// If the only run stands for a hierarchy, whose items it names.
    pub(crate) uncut: Option<Uncut>,
    /// Each item's group, and the inputs divided by that.
    pub(crate) groups: Option<(Partition, Groups)>,
}

impl Study {
    pub(crate) fn new(runs: Vec<Run>, gt: Option<Run>, weights: Option<Weights>, settings: Settings) -> Self {
        Self { runs, gt, weights, readings: Vec::new(), settings, uncut: None, groups: None }
    }

    /// With several runs, an error names the one at fault.
    pub fn of_inputs(
        runs: Vec<(String, Input)>,
        gt: Option<Input>,
        weights: Option<Input>,
        settings: Settings,
    ) -> Result<Self> {
        let are_several = runs.len() > 1;
        let run = |(name, input): (String, Input)| match input.accept_with(Side::Partition, &settings.choices)
        {
            Ok(partition) => Ok(Run { name, partition }),
            Err(error) => Err(if are_several { error.in_input(name) } else { error }),
        };
        let runs = runs.into_iter().map(run).collect::<Result<_>>()?;
        let gt = gt.map(|gt| gt.accept_with(Side::Gt, &settings.choices).map(unnamed_gt)).transpose()?;
        Ok(Self::new(runs, gt, weights.map(Input::into_weights).transpose()?, settings))
    }

    pub fn of_matrix(matrix: Matrix, settings: Settings) -> Result<Self> {
        let ([partition, gt], weights) = matrix.into_cells()?;
        let runs = vec![Run { name: "table".to_owned(), partition }];
        Ok(Self::new(runs, Some(unnamed_gt(gt)), Some(weights), settings))
    }

    /// Reads files together. With `one_run`, the caller can use only one label column of each.
    pub fn of_files(
        files: Vec<Source>,
        gt: Option<Source>,
        one_run: bool,
        settings: Settings,
    ) -> Result<Self> {
        let mut options = settings.read_options();
        options.one_run = one_run;
        let read = partscore_io::read(files, gt, &options)?;
        let study = Self {
            readings: read.readings,
            uncut: read.uncut,
            ..Self::new(read.runs, read.gt, read.weights, settings)
        };
        match read.by {
            Some(by) => study.grouped(by),
            None => Ok(study),
        }
    }

    /// Refuses a mistyped measure, gate or format, before any time goes into reading files.
    pub fn check_request(measures: &[String], gates: &[String], format: &str) -> Result<()> {
        gates.iter().try_for_each(|gate| Gate::parse(gate).map(drop))?;
        Measure::select(measures).and(OutputFormat::parse(format)).map(drop)
    }

    pub fn scoring(&self) -> Scoring {
        self.settings.choices.scoring()
    }

    pub(crate) fn sides(&self, run: usize) -> Result<(&Run, &Partition)> {
        Ok((self.runs.get(run).ok_or_else(|| Error::invalid("There is no such run."))?, self.truth()?))
    }

    /// Refuses a hierarchy, for a caller who needs each run to be one partition.
    pub fn check_is_cut(&self) -> Result<()> {
        self.uncut.as_ref().map_or(Ok(()), |uncut| Err(uncut.question.clone()))
    }

    pub(crate) fn truth(&self) -> Result<&Partition> {
        self.check_is_cut()?;
        Ok(&self.gt.as_ref().ok_or_else(|| Error::invalid("There is no ground truth."))?.partition)
    }

    pub fn compare(&self, run: usize) -> Result<Comparison> {
        if self.groups.is_some() {
            return self.row(run)?.compare(0);
        }
        self.compare_undivided(run)
    }

    /// A run with all its items, whatever groups they are in.
    pub(crate) fn compare_undivided(&self, run: usize) -> Result<Comparison> {
        let (run, gt) = self.sides(run)?;
        Comparison::new(&run.partition, gt, self.weights.as_ref(), &self.settings.choices)
            .map_err(|error| self.naming_the_file(error, run))
    }

    /// The error, under the run's name if that came from a file.
    pub(crate) fn naming_the_file(&self, error: Error, run: &Run) -> Error {
        if self.readings.is_empty() { error } else { error.in_run(&run.name) }
    }

    /// The first run as scikit-learn would take it: two empty inputs are the same partition.
    pub fn compare_allowing_empty(&self) -> Result<Comparison> {
        let (run, gt) = self.sides(0)?;
        let options = Options { cannot_sample: true, ..self.settings.choices.clone() };
        Comparison::allowing_empty(&run.partition, gt, self.weights.as_ref(), &options)
    }

    /// The first run's table, with its missing labels and noise as they are.
    pub fn tabulate(&self) -> Result<Arc<Table>> {
        let (run, gt) = self.sides(0)?;
        Comparison::tabulate(&run.partition, gt, self.weights.as_ref(), &self.settings.choices)
    }

    pub fn rank(&self, measures: &[impl AsRef<str>], progress: Progress) -> Result<Ranking> {
        self.rank_for(&self.wanted(measures, false)?, progress)
    }

    /// The measures named, or the default ones. Of the default ones, only those that lead get `context`.
    pub fn wanted(&self, ids: &[impl AsRef<str>], context: bool) -> Result<Wanted> {
        let measures = Measure::select_for(ids, self.scoring())?;
        let with_context = match (context, ids) {
            (false, _) => Vec::new(),
            (true, []) => defaults::leading(self.scoring()),
            (true, _) => measures.clone(),
        };
        Ok(Wanted { measures, with_context })
    }

    pub fn rank_for(&self, wanted: &Wanted, progress: Progress) -> Result<Ranking> {
        if let Some((_, groups)) = &self.groups {
            return groups.rank(wanted, progress);
        }
        let ranking = compare_many(
            &self.runs,
            self.truth()?,
            self.weights.as_ref(),
            &self.settings.choices,
            wanted,
            progress,
        )
        .map_err(|error| self.without_partial_offset(error))?;
        // A file's only run is no batch, so with nothing to score it is refused.
        if matches!(&ranking.reports[..], [only] if only.n == 0) && !self.readings.is_empty() {
            self.compare(0)?;
        }
        Ok(ranking)
    }

    /// The choices for comparing the runs with each other, which needs each to be one whole partition.
    fn choices_among_runs(&self) -> Result<Options> {
        self.check_is_cut().and(self.refuse_groups())?;
        let choices = self.settings.choices.clone();
        // That a ground truth is a sample says nothing about how the runs agree.
        Ok(Options { sample: choices.sample.filter(|_| self.gt.is_none()), ..choices })
    }

    pub fn pairwise(&self, measure: Option<&str>, progress: Progress) -> Result<Pairwise> {
        let choices = self.choices_among_runs()?;
        let measure = defaults::pairwise_measure(measure, self.scoring())?;
        let matrix = pairwise(&self.runs, measure, &choices, progress).map_err(without_offset)?;
        Ok(Pairwise { ignores_weights: self.weights.is_some(), ..matrix })
    }

    /// How the items pass through the runs at these positions.
    pub fn succession(&self, order: &[usize], progress: Progress) -> Result<Succession> {
        let choices = self.choices_among_runs()?;
        let passage = Succession::of(&self.runs, order, &choices, progress).map_err(without_offset)?;
        Ok(Succession { ignores_weights: self.weights.is_some(), ..passage })
    }

    pub fn stability(&self, progress: Progress) -> Result<Vec<Option<f64>>> {
        let choices = self.choices_among_runs()?;
        stability(&self.runs, &choices, progress).map_err(without_offset)
    }

    /// The first `count` runs less the others.
    pub fn difference(&self, count: usize, measure: Option<&str>, level: Option<f64>) -> Result<Difference> {
        self.refuse_groups()?;
        let runs: Vec<Partition> = self.runs.iter().map(|run| run.partition.clone()).collect();
        let (measure, level) =
            (defaults::measure(measure, self.scoring())?, level.unwrap_or(defaults::LEVEL));
        let sides = runs.split_at(count.min(runs.len())).into();
        difference(sides, self.truth()?, self.weights.as_ref(), &self.settings.choices, measure, level)
            .map_err(|error| self.without_partial_offset(error))
    }

    /// The first of two runs less the second, as a report.
    pub fn write_difference(
        &self,
        measure: Option<&str>,
        level: Option<f64>,
        format: &str,
    ) -> Result<String> {
        let [a, b] = &self.runs[..] else {
            let message = format!(
                "A difference needs two partitions, as two files or two columns, not {}.",
                self.runs.len()
            );
            return Err(Error::invalid(message));
        };
        let named = |error: Error| match error.input.as_deref() {
            Some("a") => error.renamed_input(&a.name),
            Some("b") => error.renamed_input(&b.name),
            _ => error,
        };
        let difference = self.difference(1, measure, level).map_err(named)?;
        Ok(render::difference_report(
            &difference,
            [&a.name, &b.name],
            &self.readings,
            OutputFormat::parse(format)?,
        ))
    }

    /// An offset shifts every run, so it is an answer only if each would be offered the same.
    fn without_partial_offset(&self, error: Error) -> Error {
        let offered =
            |error: &Error| error.question.as_ref()?.choices.iter().find(|choice| is_offset(choice)).cloned();
        let offset = offered(&error);
        let needs_it = |run| self.compare(run).is_err_and(|error| offered(&error) == offset);
        if offset.is_none() || (0..self.runs.len()).all(needs_it) { error } else { without_offset(error) }
    }

    /// Where a run differs from the ground truth, as a report. `comparison` is that run's.
    pub fn write_explanation(
        &self,
        run: usize,
        comparison: &Comparison,
        top: usize,
        format: &str,
    ) -> Result<String> {
        let (name, format) = (&self.sides(run)?.0.name, OutputFormat::parse(format)?);
        if format == OutputFormat::Html {
            return Ok(render::result_page(&detail(name, comparison, &[], top), &self.readings));
        }
        let report = comparison.report(name, &defaults::leading(comparison.scoring()));
        Ok(render::explanation(&comparison.explain(top), &report, &self.readings, format))
    }
}

fn is_offset(choice: &Choice) -> bool {
    choice.sets("id_offset")
}

fn without_offset(error: Error) -> Error {
    error.without_answers(is_offset)
}

fn unnamed_gt(partition: Partition) -> Run {
    Run { name: "gt".to_owned(), partition }
}
