//! The files that the page offers.

use js_sys::Function;
use partscore_render::{self as render, OutputFormat};
use partscore_study::page;
use wasm_bindgen::prelude::*;

use crate::input::focus;
use crate::output::Outcome;
use crate::study::{HeldStudy, reporting};

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
    #[wasm_bindgen(js_name = exportRun)]
    pub fn export_run(&mut self, run: usize, format: &str) -> Outcome<String> {
        let (study, comparison) = self.with_comparison(run)?;
        Ok(study.export_row(run, comparison, OutputFormat::parse(format)?)?)
    }

    #[wasm_bindgen(js_name = exportRuns)]
    pub fn export_runs(
        &self,
        order: &[usize],
        measure: Option<String>,
        run: usize,
        format: &str,
        progress: Option<Function>,
    ) -> Outcome<String> {
        let format = OutputFormat::parse(format)?;
        reporting(progress, |progress| {
            self.study.export_rows(order, measure.as_deref(), run, format, progress)
        })
    }

    #[wasm_bindgen(js_name = exportSweep)]
    pub fn export_sweep(&mut self, cut: usize, format: &str) -> Outcome<String> {
        let (study, sweep) = self.sweep(Vec::new())?;
        Ok(study.export_sweep(sweep, cut, format)?)
    }

    #[wasm_bindgen(js_name = exportMatrix)]
    pub fn export_matrix(
        &mut self,
        measure: &str,
        format: &str,
        progress: Option<Function>,
    ) -> Outcome<String> {
        let matrix = self.of_runs.matrix(&self.study, measure, progress)?;
        Ok(render::pairwise(matrix, &self.study.readings, OutputFormat::parse(format)?))
    }

    #[wasm_bindgen(js_name = exportGroup)]
    pub fn export_group(&mut self, run: usize, is_gt: bool, index: usize) -> Outcome<String> {
        Ok(render::group_items_csv(self.comparison(run)?, focus(is_gt, index))?)
    }

    #[wasm_bindgen(js_name = exportCell)]
    pub fn export_cell(&mut self, run: usize, cluster: &str, class: &str) -> Outcome<String> {
        Ok(page::cell_csv(self.comparison(run)?, [cluster, class])?)
    }

    #[wasm_bindgen(js_name = exportAnnotation)]
    pub fn export_annotation(&mut self, run: usize) -> Outcome<String> {
        let (study, comparison) = self.with_comparison(run)?;
        Ok(study.export_annotation(comparison)?)
    }
}
