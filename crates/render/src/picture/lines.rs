//! What the charts of scores share: a line for each measure, their keys, and the scale of scores.

use partscore_core::Measure;

use super::axis::Scale;
use super::lettering::{LINE, MARGIN, text_width};
use super::shapes::{Anchor, Element, Picture, Point, Step, Text, Tone, polygon, rect, through};
use super::width::Width;

pub(super) const MOST_SERIES: usize = STYLES.len();
pub(super) const LEFT: f64 = MARGIN + 30.0;
pub(super) const NATURAL_WIDTH: f64 = 720.0;
const PLOT_HEIGHT: f64 = 240.0;
const KEY_LENGTH: f64 = 26.0;

/// Each line is thinner than those behind it and has other gaps, so that equal scores all show.
struct Style {
    width: f64,
    dashes: &'static [f64],
    /// The radius, corners and turn of the polygon that marks a point.
    marker: (f64, u8, f64),
}

const STYLES: [Style; 6] = [
    Style { width: 3.0, dashes: &[], marker: (5.0, 12, 0.0) },
    Style { width: 2.4, dashes: &[9.0, 4.0], marker: (4.8, 4, 45.0) },
    Style { width: 1.9, dashes: &[3.0, 4.0], marker: (4.0, 3, 0.0) },
    Style { width: 1.5, dashes: &[9.0, 3.0, 2.0, 3.0], marker: (3.2, 4, 0.0) },
    Style { width: 1.2, dashes: &[5.0, 6.0], marker: (2.8, 3, 180.0) },
    Style { width: 1.0, dashes: &[1.5, 3.5], marker: (1.8, 8, 0.0) },
];

pub(super) struct Chart {
    pub picture: Picture,
    pub vertical: Scale,
    pub right: f64,
    /// The top and the bottom of the plot.
    pub span: [f64; 2],
}

impl Chart {
    /// The keys, and rules from 0 to 1 and as far beyond as the scores go.
    pub fn new(measures: &[&Measure], scores: impl Iterator<Item = f64>, looks: Looks, width: Width) -> Self {
        let (mut picture, right) = (Picture::default(), width.right_or(NATURAL_WIDTH));
        let top = keys(&mut picture, measures, looks, right) + LINE + 4.0;
        let span = [top, top + PLOT_HEIGHT];
        let vertical = Scale::linear(scores.chain([0.0, 1.0]), [span[1], span[0]]);
        for (y, number) in vertical.ticks(40.0) {
            picture.add(Tone::Muted, rect([LEFT, y - 0.5], [right - LEFT, 1.0], 0.25));
            picture.add(Tone::Muted, Text::new([LEFT - 6.0, y], Anchor::End, number));
        }
        Self { picture, vertical, right, span }
    }
}

/// How a series is drawn.
#[derive(Clone, Copy)]
pub(super) struct Looks {
    pub has_line: bool,
    pub has_markers: bool,
}

impl Looks {
    pub fn draw(self, picture: &mut Picture, series: usize, path: Vec<Step>, points: &[Point]) {
        let Style { width, dashes, marker: (radius, corners, turn) } = STYLES[series];
        if self.has_line && !path.is_empty() {
            picture.add(Tone::Series(series), Element::Line { path, width, dashes });
        }
        if self.has_markers && !points.is_empty() {
            let path = points.iter().flat_map(|&point| polygon(point, radius, corners, turn)).collect();
            picture.add(Tone::Series(series), Element::Line { path, width: 1.5, dashes: &[] });
        }
    }
}

/// Draws the keys on as many lines as they need, and gives the middle of the last.
fn keys(picture: &mut Picture, measures: &[&Measure], looks: Looks, right: f64) -> f64 {
    let (mut x, mut y) = (MARGIN, MARGIN);
    for (series, measure) in measures.iter().enumerate() {
        let name =
            format!("{}{}", measure.name, if measure.higher_is_better { "" } else { " (lower is better)" });
        let room = KEY_LENGTH + 5.0 + text_width(&name);
        if x + room > right && x > MARGIN {
            (x, y) = (MARGIN, y + LINE);
        }
        looks.draw(picture, series, through([[x, y], [x + KEY_LENGTH, y]]), &[[x + KEY_LENGTH / 2.0, y]]);
        picture.add(Tone::Ink, Text::new([x + KEY_LENGTH + 5.0, y], Anchor::Start, name));
        x += room + 10.0;
    }
    y
}

/// Says so if not all of `count` measures are drawn.
pub(super) fn left_out(count: usize) -> Option<String> {
    (count > MOST_SERIES).then(|| format!("Only the first {MOST_SERIES} measures are drawn."))
}
