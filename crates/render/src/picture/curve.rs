//! A sweep's scores as lines: over the threshold for pairs, and else over the number of clusters.

use partscore_core::words::{counted, rounded};
use partscore_core::{Levels, Measure, Sweep, checkpoint_at};

use super::Width;
use super::axis::Scale;
use super::svg::{LINE, MARGIN, Tone, document, rect, text, text_width, wrapped};
use crate::sweep::cut_name;

/// Okabe and Ito's colours, which a page may set as `--ps-series-N`, and a dash for each.
const SERIES: [(&str, &str); 6] = [
    ("#0072b2", "none"),
    ("#008a64", "7 3"),
    ("#d55e00", "none"),
    ("#b3588c", "2 3"),
    ("#9a7400", "9 3 2 3"),
    ("#59636e", "4 2"),
];
const PLOT_HEIGHT: f64 = 240.0;
const LEFT: f64 = MARGIN + 30.0;
/// Beyond the least and the greatest threshold, where the scores no longer change.
const OVERHANG: f64 = 8.0;
/// Of the cuts within so many pixels, one is drawn.
const GRAIN: f64 = 2.0;
const KEY_LENGTH: f64 = 22.0;

pub struct Curve {
    pub svg: String,
    /// The cuts that are drawn, from left to right, each with its distance from the left.
    pub points: Vec<(usize, f64)>,
    /// The top and the bottom of the plot.
    pub span: [f64; 2],
}

type Series<'a> = (&'static Measure, &'a [f64]);

impl Curve {
    pub fn of(sweep: &Sweep, width: Width) -> Self {
        let series = Vec::from_iter(sweep.scored().take(SERIES.len()));
        let right = [720.0, 340.0][width as usize] - MARGIN;
        let (legend, top) = legend(&series, right);
        let plot = Plot::new(sweep, &series, right, [top, top + PLOT_HEIGHT]);
        let points = plot.points(&series);
        let lines =
            series.iter().enumerate().map(|(at, (_, scores))| stroke(at, &plot.line(&points, scores)));
        let mut content = plot.frame() + &lines.collect::<String>() + &legend;

        let (mut words, mut y) = (String::new(), plot.span[1] + 2.0 * LINE);
        for line in captions(sweep, &series).iter().flat_map(|caption| wrapped(caption, right - MARGIN)) {
            y += LINE;
            words += &text([MARGIN, y], "", &line);
        }
        content += &Tone::Muted.fill(&words);
        if let Some(&(measure, scores)) = series.first() {
            let best = best_cut(sweep, measure);
            let (x, y) = (plot.x(best), plot.vertical.place(scores[best]));
            content += &Tone::Ink.fill(&format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4"/>"#));
        }
        let title = format!("The scores of {}", counted(sweep.hierarchy.cuts() as u64, "cut"));
        let svg = document(&title, [right + MARGIN, (y + LINE / 2.0 + MARGIN).ceil()], &content);
        Self { svg, points, span: plot.span }
    }
}

fn best_cut(sweep: &Sweep, measure: &Measure) -> usize {
    sweep.best(Some(measure.id)).map_or(0, |(_, cut)| cut)
}

fn captions(sweep: &Sweep, series: &[Series]) -> Vec<String> {
    let dot = series.first().map(|&(measure, scores)| {
        let best = best_cut(sweep, measure);
        format!(
            "The dot marks the best {} ({}): {}.",
            measure.name,
            rounded(scores[best]),
            cut_name(sweep, best)
        )
    });
    let more = (sweep.scored().count() > series.len())
        .then(|| format!("Only the first {} measures are drawn.", series.len()));
    dot.into_iter().chain(more).collect()
}

/// A line in the colour and dash of a series. Viewers that know no `var()` inherit the group's colour.
fn stroke(series: usize, path: &str) -> String {
    let (colour, dash) = SERIES[series];
    format!(
        r#"<g stroke="{colour}"><path d="{path}" fill="none" stroke="var(--ps-series-{series}, {colour})" stroke-width="1.8" stroke-linejoin="round" stroke-dasharray="{dash}"/></g>"#
    ) + "\n"
}

/// The keys, on as many lines as they need, and the top of the plot below them.
fn legend(series: &[Series], right: f64) -> (String, f64) {
    let (mut keys, mut names, mut x, mut y) = (String::new(), String::new(), MARGIN, MARGIN);
    for (at, (measure, _)) in series.iter().enumerate() {
        let room = KEY_LENGTH + 5.0 + text_width(measure.name);
        if x + room > right && x > MARGIN {
            (x, y) = (MARGIN, y + LINE);
        }
        keys += &stroke(at, &format!("M{x:.1} {y}h{KEY_LENGTH}"));
        names += &text([x + KEY_LENGTH + 5.0, y], "", measure.name);
        x += room + 10.0;
    }
    (keys + &Tone::Ink.fill(&names), y + LINE + 4.0)
}

struct Plot<'a> {
    sweep: &'a Sweep,
    by_threshold: bool,
    horizontal: Scale,
    vertical: Scale,
    right: f64,
    span: [f64; 2],
}

impl<'a> Plot<'a> {
    fn new(sweep: &'a Sweep, series: &[Series], right: f64, span: [f64; 2]) -> Self {
        let (by_threshold, range) =
            (sweep.hierarchy.kind() == Levels::Scores, [LEFT + OVERHANG, right - OVERHANG]);
        let horizontal = match by_threshold {
            true => Scale::linear(sweep.hierarchy.levels().iter().copied(), range),
            false => Scale::of_counts([sweep.clusters[sweep.clusters.len() - 1], sweep.clusters[0]], range),
        };
        let scores = series.iter().flat_map(|(_, scores)| scores.iter().copied());
        let vertical = Scale::linear(scores.chain([0.0, 1.0]), [span[1], span[0]]);
        Self { sweep, by_threshold, horizontal, vertical, right, span }
    }

    fn x(&self, cut: usize) -> f64 {
        match (self.by_threshold, self.sweep.hierarchy.threshold(cut)) {
            (true, Some(threshold)) => self.horizontal.place(threshold),
            (true, None) => self.right,
            (false, _) => self.horizontal.place(self.sweep.clusters[cut] as f64),
        }
    }

    /// The cuts that can be told apart, and the best of each series.
    fn points(&self, series: &[Series]) -> Vec<(usize, f64)> {
        let bests = Vec::from_iter(series.iter().map(|(measure, _)| best_cut(self.sweep, measure)));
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

    fn line(&self, points: &[(usize, f64)], scores: &[f64]) -> String {
        let step = |&(cut, x): &(usize, f64)| {
            let y = self.vertical.place(scores[cut]);
            // A cut is also that of any lower threshold, down to the next.
            if self.by_threshold { format!("V{y:.1}H{x:.1}") } else { format!("L{x:.1} {y:.1}") }
        };
        let (first, x) = points[0];
        let start = [if self.by_threshold { LEFT } else { x }, self.vertical.place(scores[first])];
        format!("M{:.1} {:.1}{}", start[0], start[1], points.iter().map(step).collect::<String>())
    }

    /// The rules, the numbers along both sides, and what the lower ones are.
    fn frame(&self) -> String {
        let (mut drawn, bottom) = (String::new(), self.span[1]);
        for (y, number) in self.vertical.ticks(40.0) {
            drawn += &rect([LEFT, y - 0.5], [self.right - LEFT, 1.0], r#"fill-opacity="0.25""#);
            drawn += &text([LEFT - 6.0, y], r#"text-anchor="end""#, &number);
        }
        let middle = r#"text-anchor="middle""#;
        for (x, number) in self.horizontal.ticks(64.0) {
            drawn += &(rect([x - 0.5, bottom], [1.0, 4.0], "") + &text([x, bottom + 14.0], middle, &number));
        }
        let name = if self.by_threshold { "Threshold" } else { "Clusters" };
        Tone::Muted.fill(&(drawn + &text([(LEFT + self.right) / 2.0, bottom + 14.0 + LINE], middle, name)))
    }
}
