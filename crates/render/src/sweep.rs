//! The scores of every cut. Programs get all the rows, and people a few.

use std::fmt::Write;

use partscore_core::words::{counted, grouped, listed, rounded};
use partscore_core::{Coverage, Levels, Report, Sweep, checkpoint, ensure_room};
use partscore_io::Reading;
use serde::{Serialize, Serializer};

use crate::files::reading_sentences;
use crate::format::{ById, OutputFormat, json, measure_name, paragraphs};
use crate::grid::{Field, Grid, remarks};

/// How many cuts a table for people shows besides the best ones.
const EVEN_ROWS: usize = 8;

/// `report` is that of the best cut, whose notes hold for the sweep.
pub fn sweep(sweep: &Sweep, report: &Report, readings: &[Reading], format: OutputFormat) -> String {
    match format {
        OutputFormat::Csv => every_row(sweep),
        OutputFormat::Json => for_programs(sweep, report, readings),
        _ => {
            let (summary, files) =
                (remarks(&sweep_summary(sweep), format), remarks(&reading_sentences(readings), format));
            format.file("Scores", paragraphs([summary, for_people(sweep, &report.notes, format), files]))
        }
    }
}

/// A few cuts, above `more_notes`.
pub(crate) fn for_people(sweep: &Sweep, more_notes: &[String], format: OutputFormat) -> String {
    let few = few_rows(sweep);
    let (shown, cuts) = (few.len(), sweep.hierarchy.cuts());
    let mut notes =
        Vec::from_iter((shown < cuts).then(|| {
            format!("These are {shown} of the {} cuts. CSV and JSON have all.", grouped(cuts as u64))
        }));
    notes.extend(sweep.columns.iter().filter_map(|(measure, scores)| {
        Some(format!("{} has no value: {}.", measure.id, scores.as_ref().err()?))
    }));
    notes.extend(more_notes.iter().cloned());
    paragraphs([table(sweep, &few, format).render(format), remarks(&notes, format)])
}

/// The best cut, and what it was chosen from.
pub fn sweep_summary(sweep: &Sweep) -> Vec<String> {
    let best = best_cuts(sweep).into_iter().zip(sweep.scored()).next().map(|((id, cut), (_, scores))| {
        format!(
            "The best cut by {} ({}) has {}.",
            measure_name(id),
            rounded(scores[cut]),
            cut_name(sweep, cut)
        )
    });
    let scope = format!(
        "Scored {} of {} against {}. The best was chosen with the ground truth, so it may do less well on other data.",
        counted(sweep.hierarchy.cuts() as u64, "cut"),
        counted(sweep.n, "item"),
        counted(sweep.classes, "class"),
    );
    best.into_iter().chain([scope]).collect()
}

/// The best cut by each measure that has scores.
pub fn best_cuts(sweep: &Sweep) -> Vec<(&'static str, usize)> {
    let best = |id| Some((id, sweep.best(Some(id)).ok()?.1));
    sweep.scored().filter_map(|(measure, _)| best(measure.id)).collect()
}

/// Every digit, since a rounded threshold may give another cut.
pub fn threshold_text(threshold: Option<f64>) -> String {
    threshold.map_or_else(
        || "-".to_owned(),
        |threshold| format!("{threshold:?}").trim_end_matches(".0").to_owned(),
    )
}

/// `12 clusters, at the threshold 0.9`.
pub fn cut_name(sweep: &Sweep, cut: usize) -> String {
    let (clusters, level) = (counted(sweep.clusters[cut], "cluster"), level_name(sweep));
    match sweep.hierarchy.threshold(cut) {
        _ if cut == 0 => format!("{clusters}, with nothing merged"),
        None => clusters,
        threshold => format!("{clusters}, at the {level} {}", threshold_text(threshold)),
    }
}

fn level_name(sweep: &Sweep) -> &'static str {
    if sweep.hierarchy.kind() == Levels::Scores { "threshold" } else { "height" }
}

/// The best cuts, among others that are spread evenly.
fn few_rows(sweep: &Sweep) -> Vec<usize> {
    let last = sweep.hierarchy.cuts() - 1;
    let spread = |step: usize| {
        let evenly = (last as u64 * step as u64).div_ceil(EVEN_ROWS as u64 - 1);
        match sweep.hierarchy.kind() {
            Levels::Scores => usize::try_from(evenly).unwrap_or(last),
            // What matters in a dendrogram is near its top.
            _ if step == 0 => 0,
            _ => last.saturating_sub((1 << (EVEN_ROWS - 1 - step)) - 1),
        }
    };
    let bests = best_cuts(sweep).into_iter().take(EVEN_ROWS).map(|(_, cut)| cut);
    let mut rows = match last < 2 * EVEN_ROWS {
        true => Vec::from_iter(0..=last),
        false => Vec::from_iter((0..EVEN_ROWS).map(spread).chain(bests)),
    };
    rows.sort_unstable();
    rows.dedup();
    rows
}

fn table(sweep: &Sweep, rows: &[usize], format: OutputFormat) -> Grid {
    let bests = best_cuts(sweep);
    let row = |&cut: &usize| {
        let start = [
            Field::Figure(threshold_text(sweep.hierarchy.threshold(cut))),
            Field::Count(sweep.clusters[cut].into()),
        ];
        let scores = sweep.scored().map(|(_, scores)| Field::Score(Some(scores[cut])));
        let best_by =
            Vec::from_iter(bests.iter().filter(|&&(_, best)| best == cut).map(|&(id, _)| format.heading(id)));
        start.into_iter().chain(scores).chain([Field::text(listed(&best_by, "and"))]).collect()
    };
    let ids = sweep.scored().map(|(measure, _)| measure.id);
    Grid::new(
        &Vec::from_iter(
            [level_name(sweep), "clusters"]
                .into_iter()
                .chain(ids)
                .chain(["best by"])
                .map(|id| format.heading(id)),
        ),
        rows.iter().map(row),
    )
}

/// There may be millions, and only numbers, so they skip the grid.
fn every_row(sweep: &Sweep) -> String {
    ensure_room(sweep.hierarchy.cuts(), 3 * 24 * (sweep.columns.len() + 2));
    let ids = sweep.columns.iter().map(|(measure, _)| measure.id);
    let mut text = Vec::from_iter(["threshold", "clusters"].into_iter().chain(ids)).join(",") + "\n";
    let write = |text: &mut String, number: Option<f64>| number.map(|number| write!(text, "{number:?}"));
    for (cut, clusters) in sweep.clusters.iter().enumerate() {
        checkpoint(64 * sweep.columns.len());
        write(&mut text, sweep.hierarchy.threshold(cut));
        text += &format!(",{clusters}");
        for (_, scores) in &sweep.columns {
            text.push(',');
            write(&mut text, scores.as_ref().ok().map(|scores| scores[cut]));
        }
        text.push('\n');
    }
    text
}

/// JSON has no infinity, and its null means that nothing is merged.
struct Threshold(Option<f64>);

impl Serialize for Threshold {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(f64::INFINITY) => serializer.serialize_str("Infinity"),
            Some(f64::NEG_INFINITY) => serializer.serialize_str("-Infinity"),
            finite => finite.serialize(serializer),
        }
    }
}

fn for_programs(sweep: &Sweep, report: &Report, readings: &[Reading]) -> String {
    #[derive(Serialize)]
    struct BestCut {
        row: usize,
        threshold: Threshold,
        clusters: u64,
        value: f64,
    }
    #[derive(Serialize)]
    struct Columns<'a> {
        n: u64,
        classes: u64,
        levels: Levels,
        best: ById<BestCut>,
        coverage: &'a Coverage,
        notes: &'a [String],
        /// Why a measure has null for its scores.
        reasons: ById<&'static str>,
        thresholds: Vec<Threshold>,
        clusters: &'a [u64],
        scores: ById<Option<&'a [f64]>>,
    }
    ensure_room(sweep.hierarchy.cuts(), 4 * 30 * (sweep.columns.len() + 2));
    let threshold = |cut| Threshold(sweep.hierarchy.threshold(cut));
    let best = |((id, row), (_, scores)): ((_, usize), (_, &[f64]))| {
        (id, BestCut { row, threshold: threshold(row), clusters: sweep.clusters[row], value: scores[row] })
    };
    let columns = || sweep.columns.iter().map(|(measure, scores)| (measure.id, scores.as_deref()));
    let content = Columns {
        n: sweep.n,
        classes: sweep.classes,
        levels: sweep.hierarchy.kind(),
        best: ById(best_cuts(sweep).into_iter().zip(sweep.scored()).map(best).collect()),
        coverage: &report.coverage,
        notes: &report.notes,
        reasons: ById(columns().filter_map(|(id, scores)| Some((id, *scores.err()?))).collect()),
        thresholds: (0..sweep.hierarchy.cuts()).map(threshold).collect(),
        clusters: &sweep.clusters,
        scores: ById(columns().map(|(id, scores)| (id, scores.ok())).collect()),
    };
    json(content, readings)
}
