//! Runs and their ground truth, held in wasm memory between calls.

use js_sys::{Array, Function};
use partscore_core::{Comparison, Matrix, Progress, Result, Sweep};
use partscore_io::pairs::Sweeping;
use partscore_io::{Preview, Reading};
use partscore_render::{self as render, Width};
use partscore_study::{Call, Study};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::files::File;
use crate::input::{Column, Converter, focus};
use crate::output::{Outcome, plain};
use crate::page::OfRuns;
use crate::settings::settings;

#[wasm_bindgen(js_name = Study)]
pub struct HeldStudy {
    pub(crate) study: Study,
    /// The run that was last compared with the ground truth.
    compared: Option<(usize, Comparison)>,
    /// The last sweep, with the measures that were asked for.
    pub(crate) swept: Option<(Vec<String>, Sweep)>,
    pub(crate) of_runs: OfRuns,
}

/// Runs `work`, which an exception from the callback stops.
pub fn reporting<T>(callback: Option<Function>, work: impl FnOnce(Progress) -> Result<T>) -> Outcome<T> {
    let mut thrown = None;
    let result = work(&mut |done, total| {
        let told =
            callback.as_ref().map(|callback| callback.call2(&JsValue::NULL, &done.into(), &total.into()));
        thrown = told.and_then(std::result::Result::err);
        thrown.is_none()
    });
    thrown.map_or_else(|| Ok(result?), |thrown| Err(thrown.into()))
}

impl From<Study> for HeldStudy {
    fn from(study: Study) -> Self {
        Self { study, compared: None, swept: None, of_runs: OfRuns::default() }
    }
}

impl HeldStudy {
    pub(crate) fn comparison(&mut self, run: usize) -> Result<&Comparison> {
        Ok(self.with_comparison(run)?.1)
    }

    pub(crate) fn with_comparison(&mut self, run: usize) -> Result<(&Study, &Comparison)> {
        let comparison = match self.compared.take().filter(|&(compared, _)| compared == run) {
            Some((_, comparison)) => comparison,
            None => self.study.compare_row(run)?,
        };
        Ok((&self.study, &self.compared.insert((run, comparison)).1))
    }

    /// The heat map or the flow diagram, which shows the group at `index` if there is one.
    pub(crate) fn drawn(
        &mut self,
        run: usize,
        is_flow: bool,
        width: Width,
        is_gt: bool,
        index: Option<usize>,
    ) -> Result<String> {
        let draw = if is_flow { render::flow } else { render::heatmap };
        Ok(draw(self.comparison(run)?, width, index.map(|index| focus(is_gt, index)))?.svg())
    }
}

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
    #[wasm_bindgen(js_name = ofColumns)]
    pub fn of_columns(
        names: Vec<String>,
        runs: Vec<Column>,
        gt: Option<Column>,
        weights: Option<Column>,
        by: Option<Column>,
        options: &Array,
    ) -> Outcome<Self> {
        let settings = settings(Call::Compare, options)?;
        let mut converter = Converter::default();
        let runs: Vec<_> = runs.iter().map(|run| converter.input(run)).collect::<Result<_>>()?;
        let (gt, weights) = (converter.optional(gt)?, converter.optional(weights)?);
        let mut study = Study::of_inputs(names.into_iter().zip(runs).collect(), gt, weights, settings)?;
        let by = converter.optional(by)?;
        study.readings = converter.readings;
        Ok(match by {
            Some(by) => study.grouped(by.partition)?,
            None => study,
        }
        .into())
    }

    /// `counts` is row after row, and `widths` has each row's length.
    #[wasm_bindgen(js_name = ofMatrix)]
    pub fn of_matrix(
        counts: &Column,
        widths: Vec<usize>,
        clusters: Option<Column>,
        classes: Option<Column>,
        options: &Array,
    ) -> Outcome<Self> {
        let labels = |column: &Column| Converter::default().labels(column);
        let [clusters, classes] = [clusters, classes].map(|names| names.as_ref().map(labels).transpose());
        let matrix = Matrix { counts: labels(counts)?, widths, names: [clusters?, classes?] };
        Ok(Study::of_matrix(matrix, settings(Call::Compare, options)?)?.into())
    }

    #[wasm_bindgen(js_name = ofFiles)]
    pub fn of_files(files: Vec<File>, gt: Option<File>, options: &Array) -> Outcome<Self> {
        let settings = settings(Call::ReadTogether, options)?.sweeping(Sweeping::IfUncut);
        let files = files.iter().map(File::source).collect();
        Ok(Study::of_files(files, gt.as_ref().map(File::source), false, settings)?.into())
    }

    pub fn contents(&self) -> Outcome {
        #[derive(Serialize)]
        struct Contents<'a> {
            names: Vec<String>,
            gt: Option<&'a str>,
            readings: &'a [Reading],
            previews: Vec<Preview>,
        }
        let Study { gt, readings, .. } = &self.study;
        plain(&Contents {
            names: self.study.row_names(),
            gt: gt.as_ref().map(|gt| gt.name.as_str()),
            readings,
            previews: readings.iter().map(Reading::preview).collect(),
        })
    }
}
