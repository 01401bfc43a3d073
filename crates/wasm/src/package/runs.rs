//! What can be asked about all the runs of a study.

use js_sys::Function;
use partscore_render::{self as render, OutputFormat, Width};
use wasm_bindgen::prelude::*;

use crate::output::{Outcome, plain};
use crate::study::{HeldStudy, reporting};

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
    pub fn ranking(&self, measures: Vec<String>, progress: Option<Function>) -> Outcome {
        plain(&reporting(progress, |progress| self.study.rank(&measures, progress))?)
    }

    #[wasm_bindgen(js_name = writeRanking)]
    pub fn write_ranking(
        &self,
        measures: Vec<String>,
        format: &str,
        intervals: bool,
        progress: Option<Function>,
    ) -> Outcome<String> {
        let wanted = self.study.wanted(&measures, intervals)?;
        let ranking = reporting(progress, |progress| self.study.rank_for(&wanted, progress))?;
        Ok(self.study.write_ranking(&ranking, format)?)
    }

    #[wasm_bindgen(js_name = drawRanking)]
    pub fn draw_ranking(
        &self,
        measures: Vec<String>,
        width: Option<f64>,
        progress: Option<Function>,
    ) -> Outcome<String> {
        let ranking = reporting(progress, |progress| self.study.rank(&measures, progress))?;
        let order = render::numeric_order(&ranking.names());
        Ok(render::ranking_curve(&ranking, &order, None, Width::asked(width)?).svg())
    }

    /// The matrix as data, or as text in `format`.
    pub fn pairwise(
        &self,
        measure: Option<String>,
        format: Option<String>,
        progress: Option<Function>,
    ) -> Outcome {
        let matrix = reporting(progress, |progress| self.study.pairwise(measure.as_deref(), progress))?;
        match format {
            Some(format) => {
                Ok(render::pairwise(&matrix, &self.study.readings, OutputFormat::parse(&format)?).into())
            }
            None => plain(&matrix),
        }
    }

    #[wasm_bindgen(js_name = drawMatrix)]
    pub fn draw_matrix(
        &self,
        measure: Option<String>,
        width: Option<f64>,
        progress: Option<Function>,
    ) -> Outcome<String> {
        let matrix = reporting(progress, |progress| self.study.pairwise(measure.as_deref(), progress))?;
        Ok(render::matrix(&matrix, Width::asked(width)?).svg())
    }

    #[wasm_bindgen(js_name = drawSuccession)]
    pub fn draw_succession(&self, width: Option<f64>, progress: Option<Function>) -> Outcome<String> {
        let order = Vec::from_iter(0..self.study.runs.len());
        let succession = reporting(progress, |progress| self.study.succession(&order, progress))?;
        Ok(render::flow_of_runs(&succession, Width::asked(width)?).svg())
    }

    pub fn stability(&self, progress: Option<Function>) -> Outcome {
        plain(&reporting(progress, |progress| self.study.stability(progress))?)
    }

    /// The first `count` runs less the others.
    pub fn difference(&self, count: usize, measure: Option<String>, level: Option<f64>) -> Outcome {
        plain(&self.study.difference(count, measure.as_deref(), level)?)
    }
}
