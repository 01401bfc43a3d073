//! The runs against each other, as the page shows them.

use partscore_core::{Measure, Pairwise};
use partscore_render::{self as render, Width};
use serde::Serialize;
use ts_rs::TS;

use crate::Study;

#[derive(Serialize, TS)]
pub struct MatrixView {
    measure: &'static str,
    title: String,
    notes: Vec<String>,
    picture: String,
}

impl Study {
    pub fn matrix_view(&self, matrix: &Pairwise, width: Width) -> MatrixView {
        let name = Measure::find(matrix.measure).map_or(matrix.measure, |measure| measure.name);
        let mut notes = render::pairwise_summary(matrix);
        notes.extend(self.among_runs().map(str::to_owned));
        MatrixView {
            measure: matrix.measure,
            title: format!("{name} matrix"),
            notes,
            picture: render::matrix(matrix, width).svg(),
        }
    }
}
