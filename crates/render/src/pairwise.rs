//! Runs against each other.

use partscore_core::words::rounded;
use partscore_core::{Measure, Pairwise, ensure_room};
use partscore_io::Reading;

use crate::files::reading_sentences;
use crate::format::{OutputFormat, json, measure_name, paragraphs};
use crate::grid::{Field, Grid, remarks};

pub fn pairwise(result: &Pairwise, readings: &[Reading], format: OutputFormat) -> String {
    ensure_room(result.names.len().pow(2), 160);
    if format == OutputFormat::Json {
        return json(result, readings);
    }
    // Long names would make the matrix too wide to read, so text numbers the runs.
    let is_numbered = format == OutputFormat::Text;
    let numbered = || result.names.iter().zip(1u64..);
    let titles = numbered().map(|(name, number)| if is_numbered { number.to_string() } else { name.clone() });
    let mut header: Vec<String> = ["run".to_owned()].into_iter().chain(titles).collect();
    let mut rows: Vec<Vec<Field>> = Vec::new();
    for ((name, number), scores) in numbered().zip(&result.matrix) {
        let name = Field::text(if is_numbered { format!("{number} {name}") } else { name.clone() });
        rows.push([name].into_iter().chain(scores.iter().copied().map(Field::Score)).collect());
    }
    if format != OutputFormat::Csv {
        header.push("mean".to_owned());
        rows.iter_mut().zip(&result.run_means).for_each(|(row, &mean)| row.push(Field::Score(mean)));
    }
    let mut notes = Vec::new();
    let measure = measure_name(result.measure);
    notes.extend(
        result.mean.map(|mean| format!("{measure} between different runs averages {}.", rounded(mean))),
    );
    notes.extend(
        result
            .medoid
            .map(|run| format!("The medoid, which agrees best with the others, is {}.", result.names[run])),
    );
    if Measure::find(result.measure).is_ok_and(|measure| !measure.symmetric) {
        notes.push("Each row is scored with each column as its ground truth.".to_owned());
    }
    let table = Grid::new(&header, rows).render(format);
    paragraphs([table, remarks(&notes, format), remarks(&reading_sentences(readings), format)])
}
