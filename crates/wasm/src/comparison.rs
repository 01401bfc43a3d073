//! What can be asked about one run of a study.

use js_sys::Array;
use partscore_core::{Measure, Side};
use partscore_render::{self as render, Width, parse_pick};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::output::{Outcome, id, plain};
use crate::study::HeldStudy;

pub fn side(is_gt: bool) -> Side {
    if is_gt { Side::Gt } else { Side::Partition }
}

pub fn width(narrow: bool) -> Width {
    if narrow { Width::Narrow } else { Width::Wide }
}

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
    /// Counts the run's table, so that any refusal comes now.
    pub fn compare(&mut self, run: usize) -> Outcome<f64> {
        Ok(self.comparison(run)?.n() as f64)
    }

    pub fn report(&mut self, run: usize, measures: Vec<String>, format: Option<String>) -> Outcome {
        let name = self.name(run);
        let comparison = self.comparison(run)?;
        let report = comparison.report(name, &Measure::select_for(&measures, comparison.scoring())?);
        self.written(&report, format, render::report)
    }

    pub fn ids(&mut self, run: usize, indexes: Vec<u32>) -> Outcome<Array> {
        let comparison = self.comparison(run)?;
        Ok(indexes.into_iter().map(|item| id(comparison, item as usize)).collect())
    }

    #[wasm_bindgen(js_name = cellItems)]
    pub fn cell_items(&mut self, run: usize, cluster: &str, class: &str, limit: usize) -> Outcome {
        #[derive(Serialize)]
        struct Found {
            indexes: Vec<u32>,
            total: u64,
        }
        let found = self.comparison(run)?.cell_items(parse_pick(cluster)?, parse_pick(class)?, limit)?;
        plain(&Found { indexes: found.items, total: found.total })
    }
}
