//! What can be asked about one run of a study.

use js_sys::Array;
use partscore_core::explain::Width;
use partscore_core::{Chance, DEFAULT_LEVEL, Margin, Measure};
use partscore_io::render::{self, OutputFormat};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::output::{Outcome, id, label, plain};
use crate::study::Study;

fn width(narrow: bool) -> Width {
    if narrow { Width::Narrow } else { Width::Wide }
}

#[wasm_bindgen]
impl Study {
    /// Counts the run's table, so that any refusal comes now.
    pub fn compare(&mut self, run: usize) -> Outcome<f64> {
        Ok(self.comparison(run)?.n() as f64)
    }

    pub fn score(&mut self, run: usize, measure: &str) -> Outcome<Option<f64>> {
        Ok(self.comparison(run)?.score(Measure::find(measure)?).ok())
    }

    /// As data, or as text in `format`.
    pub fn report(&mut self, run: usize, measures: Vec<String>, format: Option<String>) -> Outcome {
        let name = self.inputs.runs[run].name.clone();
        let report = self.comparison(run)?.report(name, &Measure::select(&measures)?);
        match format {
            Some(format) => {
                Ok(render::report(&report, &self.inputs.readings, OutputFormat::parse(&format)?).into())
            }
            None => plain(&report),
        }
    }

    pub fn pairs(&mut self, run: usize) -> Outcome {
        let pairs = self.comparison(run)?.pairs();
        plain(&[pairs.both, pairs.false_positives(), pairs.false_negatives(), pairs.true_negatives()])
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

    pub fn chance(&mut self, run: usize, measures: Option<Vec<String>>) -> Outcome {
        let measures = measures.unwrap_or_else(|| Chance::MEASURES.map(String::from).into());
        plain(&self.comparison(run)?.chance(&Measure::select(&measures)?))
    }

    pub fn interval(&mut self, run: usize, measure: &str, level: Option<f64>) -> Outcome {
        plain(&self.comparison(run)?.interval(Measure::find(measure)?, level.unwrap_or(DEFAULT_LEVEL))?)
    }

    pub fn reading(&mut self, run: usize) -> Outcome<String> {
        Ok(self.comparison(run)?.reading().text)
    }

    pub fn explain(&mut self, run: usize, top: usize) -> Outcome {
        plain(&self.comparison(run)?.explain(top))
    }

    #[wasm_bindgen(js_name = bestMatches)]
    pub fn best_matches(&mut self, run: usize, is_gt: bool) -> Outcome {
        let comparison = self.comparison(run)?;
        plain(&if is_gt { comparison.classes() } else { comparison.clusters() })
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
        let found = self.comparison(run)?.cell_items(cluster.parse()?, class.parse()?, limit)?;
        plain(&Found { indexes: found.items.iter().map(|item| item.index).collect(), total: found.total })
    }

    pub fn heatmap(&mut self, run: usize, narrow: bool) -> Outcome<String> {
        Ok(self.comparison(run)?.heatmap_at(width(narrow)))
    }

    pub fn flow(&mut self, run: usize, narrow: bool) -> Outcome<String> {
        Ok(self.comparison(run)?.flow_at(width(narrow)))
    }
}
