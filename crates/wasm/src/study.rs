//! Runs and their ground truth, held in wasm memory between calls.

use js_sys::Function;
use partscore_core::{
    Comparison, DEFAULT_LEVEL, Error, Mean, Measure, Options, Partition, Progress, Result, Run, Treatment,
    compare_many, difference, pairwise, stability,
};
use partscore_io::render::{self, OutputFormat};
use partscore_io::{Inputs, Preview, Reading};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::files::{File, read_options};
use crate::input::{Choices, Column, Converter};
use crate::output::{Outcome, plain};

#[wasm_bindgen]
pub struct Study {
    pub(crate) inputs: Inputs,
    pub(crate) options: Options,
    /// The run that was last compared with the ground truth.
    compared: Option<(usize, Comparison)>,
}

/// The scores of `ari` and its kin, which take the items that both sides have.
#[wasm_bindgen(js_name = quickScores)]
pub fn quick_scores(
    partition: &Column,
    gt: &Column,
    weights: Option<Column>,
    choices: &Choices,
    measures: Vec<String>,
    mean: Option<String>,
) -> Outcome<Vec<f64>> {
    let mut converter = Converter::default();
    converter.may_narrow = true;
    let (partition, gt) = (converter.partition(partition)?, converter.partition(gt)?);
    let weights = weights.map(|weights| converter.weights(&weights)).transpose()?;
    let mut options = choices.options()?;
    options.unmatched.get_or_insert(Treatment::Drop);
    let mean = mean.as_deref().map_or(Ok(Mean::Arithmetic), Mean::parse)?;
    let comparison = Comparison::allowing_empty(&partition, &gt, weights.as_ref(), &options)?;
    let score = |id: &String| comparison.score(Measure::find(id)?.with_mean(mean)).map_err(Error::invalid);
    Ok(measures.iter().map(score).collect::<Result<_>>()?)
}

/// Runs `work`, which an exception from the callback stops.
fn reporting<T>(callback: Option<Function>, work: impl FnOnce(Progress) -> Result<T>) -> Outcome<T> {
    let mut thrown = None;
    let result = work(&mut |done, total| {
        let told =
            callback.as_ref().map(|callback| callback.call2(&JsValue::NULL, &done.into(), &total.into()));
        thrown = told.and_then(std::result::Result::err);
        thrown.is_none()
    });
    thrown.map_or_else(|| Ok(result?), |thrown| Err(thrown.into()))
}

impl Study {
    fn gt(&self) -> Result<&Partition> {
        self.inputs
            .gt
            .as_ref()
            .map(|gt| &gt.partition)
            .ok_or_else(|| Error::invalid("There is no ground truth."))
    }

    pub(crate) fn comparison(&mut self, run: usize) -> Result<&Comparison> {
        let comparison = match self.compared.take().filter(|&(compared, _)| compared == run) {
            Some((_, comparison)) => comparison,
            None => {
                let Inputs { runs, weights, .. } = &self.inputs;
                let run = runs.get(run).ok_or_else(|| Error::invalid("There is no such run."))?;
                Comparison::new(&run.partition, self.gt()?, weights.as_ref(), &self.options)?
            }
        };
        Ok(&self.compared.insert((run, comparison)).1)
    }
}

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(js_name = ofColumns)]
    pub fn of_columns(
        names: Vec<String>,
        runs: Vec<Column>,
        gt: Option<Column>,
        weights: Option<Column>,
        choices: &Choices,
    ) -> Outcome<Study> {
        let mut converter = Converter::default();
        let mut run = |name, column: Column| Ok(Run { name, partition: converter.partition(&column)? });
        let runs =
            names.into_iter().zip(runs).map(|(name, column)| run(name, column)).collect::<Result<_>>()?;
        let gt = gt.map(|gt| run("gt".to_owned(), gt)).transpose()?;
        let weights = weights.map(|weights| converter.weights(&weights)).transpose()?;
        let inputs = Inputs { runs, gt, weights, readings: converter.readings };
        Ok(Self { inputs, options: choices.options()?, compared: None })
    }

    #[wasm_bindgen(js_name = ofFiles)]
    pub fn of_files(files: Vec<File>, gt: Option<File>, how: JsValue, choices: &Choices) -> Outcome<Study> {
        let options = choices.options()?;
        let files = files.iter().map(File::source).collect::<Result<_>>()?;
        let inputs =
            partscore_io::read(files, gt.as_ref().map(File::source).transpose()?, &read_options(how)?)?;
        Ok(Self { inputs, options, compared: None })
    }

    pub fn contents(&self) -> Outcome {
        #[derive(Serialize)]
        struct Contents<'a> {
            names: Vec<&'a str>,
            gt: Option<&'a str>,
            readings: &'a [Reading],
            previews: Vec<Preview>,
        }
        let Inputs { runs, gt, readings, .. } = &self.inputs;
        plain(&Contents {
            names: runs.iter().map(|run| run.name.as_str()).collect(),
            gt: gt.as_ref().map(|gt| gt.name.as_str()),
            readings,
            previews: readings.iter().map(Reading::preview).collect(),
        })
    }

    /// As data, or as text in `format`.
    pub fn ranking(
        &self,
        measures: Vec<String>,
        format: Option<String>,
        progress: Option<Function>,
    ) -> Outcome {
        let Inputs { runs, weights, readings, .. } = &self.inputs;
        let ranking = reporting(progress, |progress| {
            compare_many(
                runs,
                self.gt()?,
                weights.as_ref(),
                &self.options,
                &Measure::select(&measures)?,
                progress,
            )
        })?;
        match format {
            Some(format) => Ok(render::ranking(&ranking, readings, OutputFormat::parse(&format)?).into()),
            None => plain(&ranking),
        }
    }

    /// As data, or as text in `format`.
    pub fn pairwise(&self, measure: &str, format: Option<String>, progress: Option<Function>) -> Outcome {
        let Inputs { runs, readings, .. } = &self.inputs;
        let matrix =
            reporting(progress, |progress| pairwise(runs, Measure::find(measure)?, &self.options, progress))?;
        match format {
            Some(format) => Ok(render::pairwise(&matrix, readings, OutputFormat::parse(&format)?).into()),
            None => plain(&matrix),
        }
    }

    pub fn stability(&self, progress: Option<Function>) -> Outcome {
        plain(&reporting(progress, |progress| stability(&self.inputs.runs, &self.options, progress))?)
    }

    /// The first `count` runs less the others.
    pub fn difference(&self, count: usize, measure: &str, level: Option<f64>) -> Outcome {
        let runs: Vec<Partition> = self.inputs.runs.iter().map(|run| run.partition.clone()).collect();
        let (weights, level) = (self.inputs.weights.as_ref(), level.unwrap_or(DEFAULT_LEVEL));
        let sides = runs.split_at(count).into();
        plain(&difference(sides, self.gt()?, weights, &self.options, Measure::find(measure)?, level)?)
    }
}
