//! What only the page needs.

use js_sys::Function;
use partscore_core::Measure;
use partscore_io::crosstab::{Crosstab, CrosstabOptions};
use partscore_render::OutputFormat;
use partscore_study::Call;
use partscore_study::page::{self, Catalogue, Context, Differences, Headline, ShownScore};
use wasm_bindgen::prelude::*;

use crate::comparison::{side, width};
use crate::files::File;
use crate::output::{Outcome, plain};
use crate::settings::settings;
use crate::study::{HeldStudy, reporting};

#[wasm_bindgen]
pub fn catalogue() -> Outcome {
    plain(&Catalogue::build())
}

#[wasm_bindgen]
pub fn preview(file: &File, is_gt: bool, at: usize) -> Outcome {
    let options = settings(Call::ReadTogether, &file.options())?.read_options();
    plain(&partscore_io::preview(&file.source()?, side(is_gt), at, &options))
}

#[wasm_bindgen]
pub fn crosstab(text: &str, row_names: Option<String>, totals: Option<String>) -> Outcome {
    plain(&Crosstab::parse(text, &CrosstabOptions { row_names, totals })?)
}

#[wasm_bindgen(js_name = tableSnippet)]
pub fn table_snippet(text: &str, row_names: Option<String>, totals: Option<String>) -> Outcome<String> {
    Ok(page::table_snippet(&Crosstab::parse(text, &CrosstabOptions { row_names, totals })?))
}

#[wasm_bindgen(js_name = measuresToExport)]
pub fn measures_to_export(format: &str) -> Outcome {
    plain(&page::measures_to_export(OutputFormat::parse(format)?))
}

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
    #[wasm_bindgen(js_name = noiseOffer)]
    pub fn noise_offer(&self) -> Outcome {
        plain(&self.study.noise_offer())
    }

    pub fn snippet(&self, paths: Vec<String>, measure: Option<String>) -> String {
        self.study.snippet(&paths, measure.as_deref())
    }

    pub fn headline(&mut self, run: usize) -> Outcome {
        plain(&Headline::of(&self.name(run), self.comparison(run)?))
    }

    pub fn contexts(&mut self, run: usize) -> Outcome {
        plain(&Context::of(self.comparison(run)?)?)
    }

    #[wasm_bindgen(js_name = shownScores)]
    pub fn shown_scores(&mut self, run: usize, measures: Vec<String>) -> Outcome {
        let comparison = self.comparison(run)?;
        plain(&ShownScore::of_report(
            &comparison.report("", &Measure::select_for(&measures, comparison.scoring())?),
        ))
    }

    pub fn differences(&mut self, run: usize, narrow: bool) -> Outcome {
        plain(&Differences::of(self.comparison(run)?, width(narrow)))
    }

    #[wasm_bindgen(js_name = runsView)]
    pub fn runs_view(&self, progress: Option<Function>) -> Outcome {
        plain(&reporting(progress, |progress| self.study.runs_view(progress))?)
    }

    #[wasm_bindgen(js_name = matrixView)]
    pub fn matrix_view(&self, measure: Option<String>, progress: Option<Function>) -> Outcome {
        plain(&reporting(progress, |progress| self.study.matrix_view(measure.as_deref(), progress))?)
    }
}
