//! A sweep's scores as lines: over the threshold for pairs, and else over the number of clusters.

use partscore_core::words::{counted, rounded};
use partscore_core::{Levels, Measure, Sweep, checkpoint_at};

use super::axis::Scale;
use super::lettering::LINE;
use super::lines::{Chart, LEFT, Looks, MOST_SERIES, left_out};
use super::shapes::{Anchor, Element, Picture, Step, Text, Tone, polygon, rect, through};
use super::width::Width;
use crate::sweep::cut_name;

/// Beyond the least and the greatest threshold, where the scores no longer change.
const OVERHANG: f64 = 8.0;
/// Of the cuts within so many pixels, one is drawn.
const GRAIN: f64 = 2.0;
const LOOKS: Looks = Looks { has_line: true, has_markers: false };

pub struct Curve {
    pub picture: Picture,
    /// The cuts that are drawn, from left to right, each with its distance from the left.
    pub points: Vec<(usize, f64)>,
    /// The top and the bottom of the plot.
    pub span: [f64; 2],
}

impl Curve {
    pub fn of(sweep: &Sweep, width: Width) -> Self {
        let (measures, columns): (Vec<&Measure>, Vec<&[f64]>) = sweep.scored().take(MOST_SERIES).unzip();
        let scores = columns.iter().flat_map(|scores| scores.iter().copied());
        let Chart { mut picture, vertical, right, span } = Chart::new(&measures, scores, LOOKS, width);
        let cuts = Cuts::new(sweep, right);
        let bests = Vec::from_iter(
            measures.iter().map(|measure| sweep.best(Some(measure.id)).map_or(0, |(_, cut)| cut)),
        );
        let points = cuts.points(&bests);
        cuts.draw_axis(&mut picture, span[1]);
        for (series, scores) in columns.iter().enumerate() {
            LOOKS.draw(&mut picture, series, cuts.line(&points, |cut| vertical.place(scores[cut])), &[]);
        }

        let mut notes = Vec::new();
        if let Some(&best) = bests.first() {
            let (name, score) = (measures[0].name, columns[0][best]);
            let path = polygon([cuts.x(best), vertical.place(score)], 4.5, 16, 0.0);
            picture.add(Tone::Ink, Element::Area { path, opacity: 1.0 });
            notes.push(format!(
                "The dot marks the best {name} ({}): {}.",
                rounded(score),
                cut_name(sweep, best)
            ));
        }
        notes.extend(left_out(sweep.scored().count()));
        let title = format!("The scores of {}", counted(sweep.hierarchy.cuts() as u64, "cut"));
        Self { picture: picture.finish(title, [right, span[1] + 2.0 * LINE], &notes), points, span }
    }
}

/// Where the cuts lie, from left to right.
struct Cuts<'a> {
    sweep: &'a Sweep,
    by_threshold: bool,
    scale: Scale,
    right: f64,
}

impl<'a> Cuts<'a> {
    fn new(sweep: &'a Sweep, right: f64) -> Self {
        let (by_threshold, range) =
            (sweep.hierarchy.kind() == Levels::Scores, [LEFT + OVERHANG, right - OVERHANG]);
        let scale = match by_threshold {
            true => Scale::linear(sweep.hierarchy.levels().iter().copied(), range),
            false => Scale::of_counts([sweep.clusters[sweep.clusters.len() - 1], sweep.clusters[0]], range),
        };
        Self { sweep, by_threshold, scale, right }
    }

    fn x(&self, cut: usize) -> f64 {
        match (self.by_threshold, self.sweep.hierarchy.threshold(cut)) {
            (true, Some(threshold)) => self.scale.place(threshold),
            (true, None) => self.right,
            (false, _) => self.scale.place(self.sweep.clusters[cut] as f64),
        }
    }

    /// The cuts that can be told apart, and the `bests`.
    fn points(&self, bests: &[usize]) -> Vec<(usize, f64)> {
        let mut points: Vec<(usize, f64)> = Vec::new();
        for cut in (0..self.sweep.hierarchy.cuts()).rev() {
            checkpoint_at(cut);
            let x = self.x(cut);
            if cut == 0 || bests.contains(&cut) || points.last().is_none_or(|&(_, last)| x - last >= GRAIN) {
                points.push((cut, x));
            }
        }
        points
    }

    fn line(&self, points: &[(usize, f64)], y: impl Fn(usize) -> f64) -> Vec<Step> {
        let (mut corners, mut last) = (Vec::new(), LEFT);
        for &(cut, x) in points {
            // A cut is also that of any lower threshold, down to the next.
            corners.extend(self.by_threshold.then_some([last, y(cut)]));
            corners.push([x, y(cut)]);
            last = x;
        }
        through(corners)
    }

    fn draw_axis(&self, picture: &mut Picture, bottom: f64) {
        for (x, number) in self.scale.ticks(64.0) {
            picture.add(Tone::Muted, rect([x - 0.5, bottom], [1.0, 4.0], 1.0));
            picture.add(Tone::Muted, Text::new([x, bottom + 14.0], Anchor::Middle, number));
        }
        let name = if self.by_threshold { "Threshold" } else { "Clusters" };
        picture.add(
            Tone::Muted,
            Text::new([(LEFT + self.right) / 2.0, bottom + 14.0 + LINE], Anchor::Middle, name),
        );
    }
}
