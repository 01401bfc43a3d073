//! What can be asked about one run of a study.

use js_sys::Array;
use partscore_core::{Measure, Side};
use partscore_render::{self as render, OutputFormat, parse_pick};
use partscore_study::result_report;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::output::{Outcome, id, plain};
use crate::study::HeldStudy;

pub fn side(is_gt: bool) -> Side {
    if is_gt { Side::Gt } else { Side::Partition }
}

#[wasm_bindgen(js_name = plainSvg)]
pub fn plain_svg(svg: &str) -> String {
    render::plain_svg(svg)
}

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
    /// Counts the run's table, so that any refusal comes now.
    pub fn compare(&mut self, run: usize) -> Outcome<f64> {
        Ok(self.comparison(run)?.n() as f64)
    }

    pub fn report(&mut self, run: usize, measures: Vec<String>, format: Option<String>) -> Outcome {
        let name = self.name(run);
        if format.as_deref() == Some(OutputFormat::Html.name()) {
            let readings = self.study.readings.clone();
            let comparison = self.comparison(run)?;
            return Ok(result_report(&name, comparison, &Measure::select(&measures)?, &readings).into());
        }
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
