//! What only the page needs.

mod exports;
mod runs;

use partscore_io::crosstab::{Crosstab, CrosstabOptions};
use partscore_render::Width;
use partscore_study::Call;
use partscore_study::page::{self, Catalogue, Context, Differences, Headline, NamedGroup, ShownScore};
use wasm_bindgen::prelude::*;

pub use self::runs::OfRuns;
use crate::files::File;
use crate::input::{focus, side};
use crate::output::{Outcome, plain};
use crate::settings::settings;
use crate::study::HeldStudy;

#[wasm_bindgen]
pub fn catalogue() -> Outcome {
    plain(&Catalogue::build())
}

#[wasm_bindgen]
pub fn preview(file: &File, is_gt: bool, at: usize) -> Outcome {
    let options = settings(Call::ReadTogether, &file.options())?.read_options();
    plain(&partscore_io::preview(&file.source(), side(is_gt), at, &options))
}

#[wasm_bindgen]
pub fn crosstab(text: &str, row_names: Option<String>, totals: Option<String>) -> Outcome {
    plain(&Crosstab::parse(text, &CrosstabOptions { row_names, totals })?)
}

#[wasm_bindgen(js_name = tableSnippet)]
pub fn table_snippet(text: &str, row_names: Option<String>, totals: Option<String>) -> Outcome<String> {
    Ok(page::table_snippet(&Crosstab::parse(text, &CrosstabOptions { row_names, totals })?))
}

#[wasm_bindgen(js_name = namesTheTruth)]
pub fn names_the_truth(column: &str) -> bool {
    partscore_io::names_the_truth(column)
}

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
    pub fn outline(&self) -> Outcome {
        plain(&self.study.outline())
    }

    pub fn snippet(&self, paths: Vec<String>, measure: Option<String>) -> String {
        self.study.snippet(&paths, measure.as_deref())
    }

    pub fn headline(&mut self, run: usize) -> Outcome {
        plain(&Headline::of(&self.study.row_name(run), self.comparison(run)?))
    }

    pub fn contexts(&mut self, run: usize) -> Outcome {
        plain(&Context::of(self.comparison(run)?)?)
    }

    #[wasm_bindgen(js_name = shownScores)]
    pub fn shown_scores(&mut self, run: usize, all: bool) -> Outcome {
        plain(&ShownScore::listed(self.comparison(run)?, all)?)
    }

    pub fn differences(&mut self, run: usize) -> Outcome {
        plain(&Differences::of(self.comparison(run)?))
    }

    pub fn picture(
        &mut self,
        run: usize,
        is_flow: bool,
        width: f64,
        is_gt: bool,
        index: Option<usize>,
    ) -> Outcome<String> {
        Ok(self.drawn(run, is_flow, Width::pixels(width), is_gt, index)?)
    }

    #[wasm_bindgen(js_name = groupsNamed)]
    pub fn groups_named(&mut self, run: usize, query: &str) -> Outcome {
        plain(&NamedGroup::named(self.comparison(run)?, query))
    }

    #[wasm_bindgen(js_name = listCell)]
    pub fn list_cell(&mut self, run: usize, cluster: &str, class: &str, tip: &str) -> Outcome {
        let (study, comparison) = self.with_comparison(run)?;
        plain(&study.items_of_cell(comparison, [cluster, class], tip)?)
    }

    #[wasm_bindgen(js_name = listGroup)]
    pub fn list_group(&mut self, run: usize, is_gt: bool, index: usize) -> Outcome {
        let (study, comparison) = self.with_comparison(run)?;
        plain(&study.items_of_group(comparison, focus(is_gt, index))?)
    }
}
