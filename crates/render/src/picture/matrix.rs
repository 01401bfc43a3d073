//! Runs against each other, with those that are alike side by side.

use partscore_core::words::{QUOTED_CHARS, counted, isolated, rounded, rounded_or_none, shortened};
use partscore_core::{Measure, Pairwise};

use super::lattice::Lattice;
use super::lettering::{LINE, MARGIN, fitted, text_width};
use super::shapes::{Anchor, Element, Mark, Picture, Text, Tone, polygon, rect};
use super::width::Width;
use crate::format::measure_name;
use crate::pairwise::{caveats, medoid_sentence};

const MOST_RUNS: usize = 60;
/// The least side of a cell, and of one that has its score in it.
const LEAST_CELL: f64 = 11.0;
const PRINTED_CELL: f64 = 34.0;
const FAINTEST: f64 = 0.08;
const KEY_STEPS: u8 = 10;

pub fn matrix(result: &Pairwise, width: Width) -> Picture {
    let sign =
        if Measure::find(result.measure).is_ok_and(|measure| !measure.higher_is_better) { -1.0 } else { 1.0 };
    let runs = grouped_by_likeness(drawn_runs(result, width), |a, b| Some(sign * result.matrix[a][b]?));
    let shading = Shading::of(result, &runs, sign);
    let (name, names) =
        (measure_name(result.measure), Vec::from_iter(runs.iter().map(|&run| &result.names[run])));
    let (labels, names) = (fitted(&names, width.label_room()), shortened(&names, QUOTED_CHARS));
    let labels = Vec::from_iter(labels.iter().map(String::as_str));
    let grid = Lattice::new([&labels; 2], [MARGIN; 2], LINE, width);

    let (mut picture, mut figures) = (Picture::default(), Vec::new());
    for (place, &run) in runs.iter().enumerate() {
        for label in [Lattice::row_label, Lattice::column_label] {
            let shapes = vec![label(&grid, place, labels[place]).bold_if(result.medoid == Some(run)).into()];
            picture.mark(Tone::Ink, Mark { data: Vec::new(), tip: Some(isolated(&names[place])), shapes });
        }
    }
    for (row, column) in (0..runs.len()).flat_map(|row| (0..runs.len()).map(move |column| (row, column))) {
        let score = result.matrix[runs[row]][runs[column]];
        let shade = score.filter(|_| row != column).map(|score| shading.opacity(score));
        let [ours, theirs] = [row, column].map(|place| isolated(&names[place]));
        let mark = Mark {
            data: vec![
                ("row", runs[row].to_string()),
                ("column", runs[column].to_string()),
                ("at", format!("{row} {column}")),
            ],
            tip: Some(format!("{ours} against {theirs}\n{name} {}", rounded_or_none(score))),
            shapes: vec![grid.area([row, column], [1, 1], shade.unwrap_or(0.25))],
        };
        picture.mark(shade.map_or(Tone::Grouped, |_| Tone::Matched), mark);
        if let Some((score, shade)) = score.zip(shade).filter(|_| grid.cell >= PRINTED_CELL) {
            let figure = Text::new(grid.middle([row, column]), Anchor::Middle, figure(score));
            figures.push((Tone::on_shade(shade), figure.small_if(grid.cell < 46.0)));
        }
    }
    figures.into_iter().for_each(|(tone, figure)| picture.add(tone, figure));
    if let Some(place) = runs.iter().position(|&run| result.medoid == Some(run)) {
        let path = polygon(grid.middle([place; 2]), (0.4 * grid.cell).min(8.0), 4, 0.0);
        picture.add(Tone::Ink, Element::Area { path, opacity: 1.0 });
    }

    let bottom = shading.draw_key(&mut picture, grid.end[1] + 1.5 * LINE);
    let title = format!("{name} between {}", counted(result.names.len() as u64, "run"));
    picture.finish(title, [width.around(grid.end[0]), bottom], &notes(result, runs.len(), sign))
}

fn notes(result: &Pairwise, drawn: usize, sign: f64) -> Vec<String> {
    let lower = if sign < 0.0 { ", where lower is better" } else { "" };
    let key = format!(
        "{}{lower}. A stronger colour is closer agreement, and like runs lie together.",
        measure_name(result.measure)
    );
    let medoid = medoid_sentence(result).map(|sentence| sentence + " A diamond marks it.");
    let all = counted(result.names.len() as u64, "run");
    let cut = (drawn < result.names.len())
        .then(|| format!("These are {drawn} of {all}: the medoid and the first."));
    [key].into_iter().chain(medoid).chain(cut).chain(caveats(result)).collect()
}

/// A score in about five characters.
fn figure(score: f64) -> String {
    match score.abs() {
        ..0.0005 => "0".to_owned(),
        ..10.0 => format!("{score:.3}"),
        ..1e4 => format!("{score:.0}"),
        _ => format!("{score:.0e}"),
    }
}

fn drawn_runs(result: &Pairwise, width: Width) -> Vec<usize> {
    let room = width.limit() - MARGIN - LINE - width.label_room();
    let others = (0..result.names.len()).filter(|&run| result.medoid != Some(run));
    let numbered = result.medoid.into_iter().chain(others).take(MOST_RUNS).zip(1..);
    let mut runs = Vec::from_iter(
        numbered.filter(|&(_, count)| f64::from(count) * LEAST_CELL <= room).map(|(run, _)| run),
    );
    runs.sort_unstable();
    runs
}

/// The leaves of an average-linkage tree, in which each two branches meet at their most alike ends.
fn grouped_by_likeness(runs: Vec<usize>, likeness: impl Fn(usize, usize) -> Option<f64>) -> Vec<usize> {
    let between = |ours: &[usize], theirs: &[usize]| {
        let pairs = ours.iter().flat_map(|&a| theirs.iter().flat_map(move |&b| [(a, b), (b, a)]));
        let scores = Vec::from_iter(pairs.filter_map(|(a, b)| likeness(a, b)));
        if scores.is_empty() { f64::MIN } else { scores.iter().sum::<f64>() / scores.len() as f64 }
    };
    // Of equals the first is taken, so that runs which are all alike keep their order.
    let best = |candidates: Vec<([usize; 2], f64)>| {
        candidates.into_iter().min_by(|a, b| b.1.total_cmp(&a.1)).map(|(choice, _)| choice)
    };
    let mut branches = Vec::from_iter(runs.into_iter().map(|run| vec![run]));
    loop {
        let pairs = (0..branches.len()).flat_map(|a| (a + 1..branches.len()).map(move |b| [a, b]));
        let Some([a, b]) = best(pairs.map(|[a, b]| ([a, b], between(&branches[a], &branches[b]))).collect())
        else {
            return branches.concat();
        };
        let (mut second, first) = (branches.remove(b), &mut branches[a]);
        let (last, other_last) = (first.len() - 1, second.len() - 1);
        let ends = [[last, 0], [last, other_last], [0, 0], [0, other_last]];
        let [ours, theirs] =
            best(ends.map(|[a, b]| ([a, b], between(&[first[a]], &[second[b]]))).into()).unwrap_or(ends[0]);
        if ours != last {
            first.reverse();
        }
        if theirs != 0 {
            second.reverse();
        }
        first.extend(second);
    }
}

/// The worst and the best score between different runs, if there is any.
struct Shading(Option<[f64; 2]>);

impl Shading {
    fn of(result: &Pairwise, runs: &[usize], sign: f64) -> Self {
        let pairs = runs.iter().flat_map(|&a| runs.iter().filter(move |&&b| a != b).map(move |&b| (a, b)));
        let scores = pairs.filter_map(|(a, b)| Some([sign * result.matrix[a][b]?; 2]));
        Self(scores.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).map(|ends| ends.map(|end| sign * end)))
    }

    /// Differences that no figure shows get no colour either.
    fn range(&self) -> Option<[f64; 2]> {
        self.0.filter(|&[worst, best]| rounded(worst) != rounded(best))
    }

    fn opacity(&self, score: f64) -> f64 {
        FAINTEST
            + (1.0 - FAINTEST) * self.range().map_or(0.5, |[worst, best]| (score - worst) / (best - worst))
    }

    /// Draws the scale on the line at `y`, and gives its bottom.
    fn draw_key(&self, picture: &mut Picture, y: f64) -> f64 {
        let Some([worst, best]) = self.0 else { return y - LINE };
        picture.add(Tone::Muted, Text::new([MARGIN, y], Anchor::Start, rounded(worst)));
        let x = |step: u8| (MARGIN + text_width(&rounded(worst)) + 4.0).round() + 10.0 * f64::from(step);
        for step in 0..KEY_STEPS {
            let score = worst + (best - worst) * f64::from(step) / f64::from(KEY_STEPS - 1);
            picture.add(Tone::Matched, rect([x(step), y - 6.0], [10.0, 12.0], self.opacity(score)));
        }
        picture.add(Tone::Muted, Text::new([x(KEY_STEPS) + 6.0, y], Anchor::Start, rounded(best)));
        y + 2.0
    }
}
