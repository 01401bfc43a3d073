//! The scores of every cut of a study's hierarchy.

#[cfg(feature = "package")]
mod package;

use partscore_core::{Result, Sweep};
use partscore_render::Width;
use partscore_study::Study;
use partscore_study::page::SweepView;
use wasm_bindgen::prelude::*;

use crate::output::{Outcome, plain};
use crate::study::HeldStudy;

impl HeldStudy {
    pub(crate) fn sweep(&mut self, measures: Vec<String>) -> Result<(&Study, &Sweep)> {
        let sweep = match self.swept.take().filter(|(swept, _)| *swept == measures) {
            Some((_, sweep)) => sweep,
            None => self.study.sweep(&measures)?,
        };
        Ok((&self.study, &self.swept.insert((measures, sweep)).1))
    }
}

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
    #[wasm_bindgen(js_name = sweepView)]
    pub fn sweep_view(&mut self, width: f64) -> Outcome {
        plain(&SweepView::of(self.sweep(Vec::new())?.1, Width::pixels(width)))
    }
}
