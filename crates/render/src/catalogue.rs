//! The list of measures.

use partscore_core::{MEASURES, Measure};
use serde::Serialize;

use crate::format::{OutputFormat, json};
use crate::grid::{Field, Grid};

pub fn measures(format: OutputFormat) -> String {
    #[derive(Serialize)]
    struct Catalogue {
        measures: &'static [Measure],
    }
    let yes_no = |yes: bool| if yes { "yes" } else { "no" };
    match format {
        OutputFormat::Json => json(Catalogue { measures: MEASURES }, &[]),
        OutputFormat::Text => {
            let row =
                |measure: &Measure| [measure.id, &measure.range(), measure.meaning].map(Field::text).into();
            Grid::new(&["measure", "range", "meaning"], MEASURES.iter().map(row)).render(format)
        }
        _ => {
            let header = [
                "measure",
                "name",
                "family",
                "range",
                "symmetric",
                "chance corrected",
                "meaning",
                "citation",
            ];
            let row = |measure: &Measure| {
                let Measure { id, name, family, symmetric, chance_corrected, meaning, citation, .. } =
                    *measure;
                let flags = [symmetric, chance_corrected].map(yes_no);
                [id, name, family.name(), &measure.range(), flags[0], flags[1], meaning, citation]
                    .map(Field::text)
                    .into()
            };
            format.file("The measures", Grid::new(&header, MEASURES.iter().map(row)).render(format))
        }
    }
}
