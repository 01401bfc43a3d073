//! The runs against each other, as the page shows them.

use partscore_core::Pairwise;
use partscore_render::{self as render, Width};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct MatrixView {
    measure: &'static str,
    title: String,
    mean: Option<String>,
    picture: String,
}

impl MatrixView {
    pub fn of(matrix: &Pairwise, width: Width) -> Self {
        Self {
            measure: matrix.measure,
            title: format!("{} matrix", render::measure_name(matrix.measure)),
            mean: render::mean_sentence(matrix),
            picture: render::matrix(matrix, width).svg(),
        }
    }
}
