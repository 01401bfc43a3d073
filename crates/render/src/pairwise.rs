//! Runs against each other.

use partscore_core::words::{grouped, rounded, run_names};
use partscore_core::{Measure, Pairwise, ensure_room};
use partscore_io::Reading;

use crate::files::reading_sentences;
use crate::format::{OutputFormat, json, measure_name, paragraphs};
use crate::grid::{Field, Grid, remarks};
use crate::html::figure;
use crate::order::sort_best_first;
use crate::picture::{self, Width};

/// Text shows the matrix of at most this many runs, and of more only the means of this many.
const MOST_IN_TEXT: usize = 20;
pub(crate) const UNWEIGHTED: &str = "The weights belong to the ground truth, so here each item counts once.";

pub fn pairwise(result: &Pairwise, readings: &[Reading], format: OutputFormat) -> String {
    let files = remarks(&reading_sentences(readings), format);
    let summary = remarks(&summary(result), format);
    if format == OutputFormat::Html {
        let table = if result.names.len() > MOST_IN_TEXT {
            best_means(result, usize::MAX)
        } else {
            matrix(result, format)
        };
        let parts = [summary, figure(&picture::matrix(result, Width::NATURAL)), table.render(format), files];
        return format.file("The runs against each other", paragraphs(parts));
    }
    if format == OutputFormat::Text && result.names.len() > MOST_IN_TEXT {
        let cut = format!(
            "These {MOST_IN_TEXT} agree best with the others. The other formats have the whole matrix."
        );
        return paragraphs([
            summary,
            best_means(result, MOST_IN_TEXT).render(format),
            remarks(&[cut], format),
            files,
        ]);
    }
    ensure_room(result.names.len().pow(2), 160);
    match format {
        OutputFormat::Json => json(result, readings),
        OutputFormat::Text => paragraphs([summary, matrix(result, format).render(format), files]),
        _ => paragraphs([matrix(result, format).render(format), summary, files]),
    }
}

pub fn mean_sentence(result: &Pairwise) -> Option<String> {
    let (measure, runs) = (measure_name(result.measure), grouped(result.names.len() as u64));
    result.mean.map(|mean| {
        format!("Among {runs} runs, {measure} between different ones averages {}.", rounded(mean))
    })
}

fn summary(result: &Pairwise) -> Vec<String> {
    mean_sentence(result).into_iter().chain(medoid_sentence(result)).chain(caveats(result)).collect()
}

pub(crate) fn medoid_sentence(result: &Pairwise) -> Option<String> {
    let name = run_names("run", &result.names)(result.medoid?);
    Some(format!("The medoid, which agrees best with the others, is {name}."))
}

pub(crate) fn caveats(result: &Pairwise) -> Vec<String> {
    let is_directed = Measure::find(result.measure).is_ok_and(|measure| !measure.symmetric);
    let directed = is_directed.then(|| "Each row is scored with each column as its ground truth.".to_owned());
    let has_gaps = result
        .matrix
        .iter()
        .enumerate()
        .any(|(i, row)| row.iter().enumerate().any(|(j, score)| i != j && score.is_none()));
    let gaps = has_gaps.then(|| "Some pairs of runs have no value, and the means leave them out.".to_owned());
    [gaps, directed, result.ignores_weights.then(|| UNWEIGHTED.to_owned())].into_iter().flatten().collect()
}

fn best_means(result: &Pairwise, most: usize) -> Grid {
    let mut runs = Vec::from_iter(result.names.iter().zip(&result.run_means));
    sort_best_first(&mut runs, result.measure, |&(_, &mean)| mean);
    let rows = runs.into_iter().take(most).map(|(name, &mean)| vec![Field::text(name), Field::Score(mean)]);
    Grid::new(&["run", "mean"], rows)
}

fn matrix(result: &Pairwise, format: OutputFormat) -> Grid {
    // Long names would make the matrix too wide to read, so text numbers the runs, unless they are numbers already.
    let is_numbered =
        format == OutputFormat::Text && result.names.iter().any(|name| name.parse::<f64>().is_err());
    let numbered = || result.names.iter().zip(1u64..);
    let titles = numbered().map(|(name, number)| if is_numbered { number.to_string() } else { name.clone() });
    // CSV has no sentences, so its corner names the measure.
    let corner = if format == OutputFormat::Csv { result.measure } else { "run" };
    let mut header: Vec<String> = [corner.to_owned()].into_iter().chain(titles).collect();
    let mut rows: Vec<Vec<Field>> = Vec::new();
    for ((name, number), scores) in numbered().zip(&result.matrix) {
        let name = Field::text(if is_numbered { format!("{number} {name}") } else { name.clone() });
        rows.push([name].into_iter().chain(scores.iter().copied().map(Field::Score)).collect());
    }
    if format != OutputFormat::Csv {
        header.push("mean".to_owned());
        rows.iter_mut().zip(&result.run_means).for_each(|(row, &mean)| row.push(Field::Score(mean)));
    }
    Grid::new(&header, rows)
}
