//! What only the JS package needs.

mod comparison;
mod originals;
mod runs;

use js_sys::Array;
use partscore_core::{MEASURES, words};
use partscore_render::Width;
use partscore_study::{Call, quick_measures};
use wasm_bindgen::prelude::*;

use crate::input::{Column, Converter};
use crate::output::{Outcome, plain};
use crate::settings::settings;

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
