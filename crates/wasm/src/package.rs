//! What only the JS package needs.

use js_sys::{Array, Function};
use partscore_core::explain::Focus;
use partscore_core::{MEASURES, Margin, Measure, Side, words};
use partscore_render::{self as render, Width};
use partscore_study::{Call, defaults, quick_measures};
use wasm_bindgen::prelude::*;

use crate::comparison::side;
use crate::input::{Column, Converter};
use crate::output::{Outcome, id, label, plain};
use crate::settings::settings;
use crate::study::{HeldStudy, reporting};

#[wasm_bindgen]
pub fn measures() -> Outcome {
    plain(&MEASURES)
}

#[wasm_bindgen]
pub fn rounded(score: Option<f64>) -> String {
    words::rounded_or_none(score)
}

#[wasm_bindgen(js_name = narrowWidth)]
pub fn narrow_width() -> f64 {
    Width::NARROW_PIXELS
}

/// The scores that one of the five functions returns.
#[wasm_bindgen(js_name = quickScores)]
pub fn quick_scores(
    function: &str,
    partition: &Column,
    gt: &Column,
    weights: Option<Column>,
    options: Option<Array>,
    mean: Option<String>,
) -> Outcome<Vec<f64>> {
    let settings = options.map(|options| settings(Call::Compare, &options)).transpose()?;
    let mut converter = Converter::default();
    converter.may_narrow = true;
    let sides = [converter.input(partition)?, converter.input(gt)?];
    let (measures, weights) = (quick_measures(function, mean.as_deref())?, converter.optional(weights)?);
    Ok(partscore_study::quick_scores(&measures, sides, weights, settings.unwrap_or_default())?)
}

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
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
        let table = self.comparison(run)?.table();
        Ok(label(if is_gt { table.classes() } else { table.clusters() }, at))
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

    #[wasm_bindgen(js_name = partitionIds)]
    pub fn partition_ids(&mut self, run: usize) -> Outcome<Option<Array>> {
        let comparison = self.comparison(run)?;
        let ids = comparison.inputs()[Side::Partition].ids.as_ref();
        Ok(ids.map(|ids| (0..ids.len()).map(|item| id(comparison, item)).collect()))
    }

    /// `focus` is a row of the table, or a column if `is_gt`.
    pub fn heatmap(
        &mut self,
        run: usize,
        width: Option<f64>,
        is_gt: bool,
        focus: Option<usize>,
    ) -> Outcome<String> {
        let focus = focus.map(|index| Focus { side: side(is_gt), index });
        Ok(render::heatmap(self.comparison(run)?, Width::asked(width)?, focus)?.svg())
    }

    pub fn flow(
        &mut self,
        run: usize,
        width: Option<f64>,
        is_gt: bool,
        focus: Option<usize>,
    ) -> Outcome<String> {
        let focus = focus.map(|index| Focus { side: side(is_gt), index });
        Ok(render::flow(self.comparison(run)?, Width::asked(width)?, focus)?.svg())
    }

    /// The indexes of a group's first items, and how many it has.
    #[wasm_bindgen(js_name = itemsOfGroup)]
    pub fn items_of_group(&mut self, run: usize, is_gt: bool, index: usize, limit: usize) -> Outcome {
        let found = self.comparison(run)?.group_items(Focus { side: side(is_gt), index }, limit)?;
        plain(&(found.items, found.total))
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
