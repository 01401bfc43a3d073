//! What can be asked about one run of a study.

use js_sys::Array;
use partscore_core::{Margin, Measure, Side};
use partscore_render::{Width, parse_pick};
use partscore_study::defaults;
use wasm_bindgen::prelude::*;

use super::originals::{id, label};
use crate::input::{focus, side};
use crate::output::{Outcome, plain};
use crate::study::HeldStudy;

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
    /// Counts the run's table, so that any refusal comes now.
    pub fn compare(&mut self, run: usize) -> Outcome<f64> {
        Ok(self.comparison(run)?.n() as f64)
    }

    pub fn report(&mut self, run: usize, measures: Vec<String>) -> Outcome {
        let (study, comparison) = self.with_comparison(run)?;
        plain(&study.scores_of_row(run, comparison, &measures)?)
    }

    #[wasm_bindgen(js_name = writeReport)]
    pub fn write_report(&mut self, run: usize, measures: Vec<String>, format: &str) -> Outcome<String> {
        let (study, comparison) = self.with_comparison(run)?;
        Ok(study.write_row(run, comparison, &measures, format)?)
    }

    pub fn score(&mut self, run: usize, measure: &str) -> Outcome<Option<f64>> {
        Ok(self.comparison(run)?.score(Measure::find(measure)?).ok())
    }

    pub fn pairs(&mut self, run: usize) -> Outcome {
        plain(&self.comparison(run)?.pairs()?.confusion())
    }

    pub fn entropies(&mut self, run: usize, base: Option<f64>) -> Outcome {
        plain(&self.comparison(run)?.entropies(base)?)
    }

    /// Each cell as its row, column and count, end to end.
    pub fn cells(&mut self, run: usize) -> Outcome<Vec<f64>> {
        let comparison = self.comparison(run)?;
        comparison.refuse_covers("A contingency table")?;
        let entries = comparison.table().entries();
        Ok(entries.flat_map(|(row, cell)| [row as f64, cell.class.into(), cell.count as f64]).collect())
    }

    /// The labels of the table's rows, then those of its columns.
    pub fn labels(&mut self, run: usize) -> Outcome<Vec<Array>> {
        let table = self.comparison(run)?.table();
        let labels = |margin: &Margin| (0..margin.len()).map(|at| label(margin, at)).collect();
        Ok([table.clusters(), table.classes()].map(labels).into())
    }

    pub fn label(&mut self, run: usize, is_gt: bool, at: usize) -> Outcome {
        Ok(label(self.comparison(run)?.table().margin(side(is_gt)), at))
    }

    pub fn chance(&mut self, run: usize, measures: Vec<String>) -> Outcome {
        plain(&self.comparison(run)?.chance(&defaults::chance_measures(&measures)?)?)
    }

    pub fn interval(&mut self, run: usize, measure: Option<String>, level: Option<f64>) -> Outcome {
        let comparison = self.comparison(run)?;
        let measure = defaults::measure(measure.as_deref(), comparison.scoring())?;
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
        plain(&self.comparison(run)?.matched_pairs()?)
    }

    #[wasm_bindgen(js_name = itemScores)]
    pub fn item_scores(&mut self, run: usize) -> Outcome {
        plain(&self.comparison(run)?.item_scores()?)
    }

    pub fn memberships(&mut self, run: usize, only_wrong: bool) -> Outcome {
        plain(&self.comparison(run)?.memberships(only_wrong)?)
    }

    /// The table column of the class that names each of the partition's items.
    pub fn annotation(&mut self, run: usize) -> Outcome {
        plain(&self.comparison(run)?.annotation()?)
    }

    pub fn ids(&mut self, run: usize, indexes: Vec<u32>) -> Outcome<Array> {
        let comparison = self.comparison(run)?;
        Ok(indexes.into_iter().map(|item| id(comparison, item as usize)).collect())
    }

    #[wasm_bindgen(js_name = partitionIds)]
    pub fn partition_ids(&mut self, run: usize) -> Outcome<Option<Array>> {
        let comparison = self.comparison(run)?;
        let ids = comparison.inputs()[Side::Partition].ids.as_ref();
        Ok(ids.map(|ids| (0..ids.len()).map(|item| id(comparison, item)).collect()))
    }

    pub fn draw(
        &mut self,
        run: usize,
        is_flow: bool,
        width: Option<f64>,
        is_gt: bool,
        index: Option<usize>,
    ) -> Outcome<String> {
        Ok(self.drawn(run, is_flow, Width::asked(width)?, is_gt, index)?)
    }

    /// The indexes of a cell's first items, and how many it has.
    #[wasm_bindgen(js_name = itemsOfCell)]
    pub fn items_of_cell(&mut self, run: usize, cluster: &str, class: &str, limit: usize) -> Outcome {
        let found = self.comparison(run)?.cell_items(parse_pick(cluster)?, parse_pick(class)?, limit)?;
        plain(&(found.items, found.total))
    }

    /// The indexes of a group's first items, and how many it has.
    #[wasm_bindgen(js_name = itemsOfGroup)]
    pub fn items_of_group(&mut self, run: usize, is_gt: bool, index: usize, limit: usize) -> Outcome {
        let found = self.comparison(run)?.group_items(focus(is_gt, index), limit)?;
        plain(&(found.items, found.total))
    }
}
