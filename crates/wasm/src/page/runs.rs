//! The page's views of many runs.

use js_sys::Function;
use partscore_core::{Measure, Pairwise, Ranking, Succession};
use partscore_render::{self as render, Width};
use partscore_study::Study;
use partscore_study::page::{Gap, MatrixView};
use wasm_bindgen::prelude::*;

use crate::output::{Outcome, plain};
use crate::study::{HeldStudy, reporting};

/// Results that are slow to work out, and are drawn again at each width.
#[derive(Default)]
pub struct OfRuns {
    ranking: Option<Ranking>,
    matrix: Option<Pairwise>,
    succession: Option<Succession>,
}

fn kept<T>(place: &mut Option<T>, make: impl FnOnce() -> Outcome<T>) -> Outcome<&T> {
    let value = place.take().map_or_else(make, Ok)?;
    Ok(place.insert(value))
}

impl OfRuns {
    fn ranking(&mut self, study: &Study, progress: Option<Function>) -> Outcome<&Ranking> {
        let measures = Measure::leading(study.scoring());
        kept(&mut self.ranking, || reporting(progress, |progress| study.rank(&measures, progress)))
    }

    pub fn matrix(&mut self, study: &Study, measure: &str, progress: Option<Function>) -> Outcome<&Pairwise> {
        self.matrix.take_if(|matrix| matrix.measure != measure);
        kept(&mut self.matrix, || reporting(progress, |progress| study.pairwise(Some(measure), progress)))
    }
}

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
    #[wasm_bindgen(js_name = runsView)]
    pub fn runs_view(&mut self, progress: Option<Function>) -> Outcome {
        plain(&self.study.runs_view(self.of_runs.ranking(&self.study, progress)?))
    }

    #[wasm_bindgen(js_name = curveOfRuns)]
    pub fn curve_of_runs(
        &mut self,
        order: &[usize],
        run: usize,
        width: f64,
        progress: Option<Function>,
    ) -> Outcome<String> {
        let ranking = self.of_runs.ranking(&self.study, progress)?;
        Ok(render::ranking_curve(ranking, order, Some(run), Width::pixels(width)).svg())
    }

    pub fn versus(&self, a: usize, b: usize, measure: &str) -> Outcome {
        plain(&self.study.versus([a, b], measure)?)
    }

    /// `gaps` has a rival and its gap in each entry.
    pub fn lead(&self, measure: &str, leader: usize, gaps: JsValue) -> Outcome<String> {
        let gaps: Vec<(usize, Gap)> = serde_wasm_bindgen::from_value(gaps).map_err(JsValue::from)?;
        Ok(self.study.lead(measure, leader, &gaps)?)
    }

    #[wasm_bindgen(js_name = successionView)]
    pub fn succession_view(&mut self, width: f64, progress: Option<Function>) -> Outcome<String> {
        let order = render::numeric_order(&self.study.row_names());
        let follow = || reporting(progress, |progress| self.study.succession(&order, progress));
        Ok(render::flow_of_runs(kept(&mut self.of_runs.succession, follow)?, Width::pixels(width)).svg())
    }

    #[wasm_bindgen(js_name = matrixView)]
    pub fn matrix_view(
        &mut self,
        measure: Option<String>,
        width: f64,
        progress: Option<Function>,
    ) -> Outcome {
        let measure = measure.as_deref().unwrap_or(self.study.matrix_measure());
        let matrix = self.of_runs.matrix(&self.study, measure, progress)?;
        plain(&MatrixView::of(matrix, Width::pixels(width)))
    }
}
