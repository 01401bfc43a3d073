//! What can be asked about one run of a study.

use js_sys::Array;
use partscore_core::{Margin, Measure, Side};
use partscore_render::{self as render, Width, parse_pick};
use partscore_study::defaults;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::output::{Outcome, id, label, plain};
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

    pub fn score(&mut self, run: usize, measure: &str) -> Outcome<Option<f64>> {
        Ok(self.comparison(run)?.score(Measure::find(measure)?).ok())
    }

    pub fn report(&mut self, run: usize, measures: Vec<String>, format: Option<String>) -> Outcome {
        let name = self.name(run);
        let report = self.comparison(run)?.report(name, &Measure::select(&measures)?);
        self.written(&report, format, render::report)
    }

    pub fn pairs(&mut self, run: usize) -> Outcome {
        plain(&self.comparison(run)?.pairs()?.confusion())
    }

    pub fn entropies(&mut self, run: usize, base: Option<f64>) -> Outcome {
        plain(&self.comparison(run)?.entropies(base)?)
    }

    /// Each cell as its row, column and count, end to end.
    pub fn cells(&mut self, run: usize) -> Outcome<Vec<f64>> {
        let entries = self.comparison(run)?.table().entries();
        Ok(entries.flat_map(|(row, cell)| [row as f64, cell.class.into(), cell.count as f64]).collect())
    }

    /// The labels of the table's rows, then those of its columns.
    pub fn labels(&mut self, run: usize) -> Outcome<Vec<Array>> {
        let table = self.comparison(run)?.table();
        let labels = |margin: &Margin| (0..margin.len()).map(|at| label(margin, at)).collect();
        Ok([table.clusters(), table.classes()].map(labels).into())
    }

    pub fn label(&mut self, run: usize, is_gt: bool, at: usize) -> Outcome {
        let table = self.comparison(run)?.table();
        Ok(label(if is_gt { table.classes() } else { table.clusters() }, at))
    }

    pub fn chance(&mut self, run: usize, measures: Vec<String>) -> Outcome {
        plain(&self.comparison(run)?.chance(&defaults::chance_measures(&measures)?)?)
    }

    pub fn interval(&mut self, run: usize, measure: Option<String>, level: Option<f64>) -> Outcome {
        let comparison = self.comparison(run)?;
        let measure = defaults::measure(measure.as_deref(), comparison.sample_design())?;
        plain(&comparison.interval(measure, level.unwrap_or(defaults::LEVEL))?)
    }

    pub fn reading(&mut self, run: usize) -> Outcome<String> {
        Ok(self.comparison(run)?.verdict().text)
    }

    pub fn explain(&mut self, run: usize, top: Option<usize>) -> Outcome {
        plain(&self.comparison(run)?.explain(top.unwrap_or(defaults::TOP)))
    }

    #[wasm_bindgen(js_name = bestMatches)]
    pub fn best_matches(&mut self, run: usize, is_gt: bool) -> Outcome {
        plain(&self.comparison(run)?.best_matches(side(is_gt)))
    }

    pub fn matching(&mut self, run: usize) -> Outcome {
        plain(&self.comparison(run)?.matched_pairs())
    }

    #[wasm_bindgen(js_name = itemScores)]
    pub fn item_scores(&mut self, run: usize) -> Outcome {
        plain(&self.comparison(run)?.item_scores()?)
    }

    pub fn ids(&mut self, run: usize, indexes: Vec<u32>) -> Outcome<Array> {
        let items = self.comparison(run)?.items()?;
        Ok(indexes.into_iter().map(|item| id(&items, item as usize)).collect())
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

    pub fn heatmap(&mut self, run: usize, narrow: bool) -> Outcome<String> {
        Ok(render::heatmap(self.comparison(run)?, width(narrow)))
    }

    pub fn flow(&mut self, run: usize, narrow: bool) -> Outcome<String> {
        Ok(render::flow(self.comparison(run)?, width(narrow)))
    }
}
