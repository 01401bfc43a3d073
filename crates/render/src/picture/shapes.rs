//! What a picture is made of. Lengths are in pixels, from the top left.

use serde::{Serialize, Serializer};

use super::lettering::{BASELINE, FONT_SIZE, LINE, MARGIN, text_width, wrapped};

const SWATCH: f64 = 12.0;

pub(super) type Point = [f64; 2];

#[derive(Default, Serialize)]
pub struct Picture {
    /// What it is of, for those who cannot see it.
    pub(super) title: String,
    pub(super) size: Point,
    /// From the back to the front.
    pub(super) layers: Vec<Layer>,
}

#[derive(Serialize)]
pub(super) struct Layer {
    #[serde(rename = "colour")]
    pub tone: Tone,
    pub marks: Vec<Mark>,
}

/// Shapes that stand for one thing.
#[derive(Default, Serialize)]
pub(super) struct Mark {
    /// What a page knows it by: the names and values of `data-` attributes.
    #[serde(skip)]
    pub data: Vec<(&'static str, String)>,
    /// What hovering shows.
    #[serde(skip)]
    pub tip: Option<String>,
    pub shapes: Vec<Element>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Element {
    Rect { corner: Point, size: Point, opacity: f64 },
    Area { path: Vec<Step>, opacity: f64 },
    Line { path: Vec<Step>, width: f64, dashes: &'static [f64] },
    Text(Text),
}

/// A step of a path, under the letter that SVG has for it.
#[derive(Clone, Copy, Serialize)]
#[serde(tag = "step", content = "points")]
pub(super) enum Step {
    #[serde(rename = "M")]
    Move([Point; 1]),
    #[serde(rename = "L")]
    Line([Point; 1]),
    /// A cubic Bézier curve.
    #[serde(rename = "C")]
    Curve([Point; 3]),
    #[serde(rename = "Z")]
    Close([Point; 0]),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Serialize)]
pub(super) struct Text {
    pub text: String,
    /// On the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub size: f64,
    pub is_bold: bool,
    /// In degrees, anticlockwise about `at`.
    pub angle: f64,
}

impl Text {
    /// Text whose line is centred on `y`.
    pub fn new([x, y]: Point, anchor: Anchor, text: impl Into<String>) -> Self {
        Self { text: text.into(), at: [x, y + BASELINE], anchor, size: FONT_SIZE, is_bold: false, angle: 0.0 }
    }

    pub fn bold_if(self, is_bold: bool) -> Self {
        Self { is_bold, ..self }
    }

    pub fn small_if(self, is_small: bool) -> Self {
        Self { size: if is_small { 10.0 } else { self.size }, ..self }
    }

    /// Turned about the point that it was centred on.
    pub fn turned(self, angle: f64) -> Self {
        let (sin, cos) = angle.to_radians().sin_cos();
        Self { at: [self.at[0] + BASELINE * sin, self.at[1] + BASELINE * (cos - 1.0)], angle, ..self }
    }
}

impl From<Text> for Element {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

pub(super) fn rect(corner: Point, size: Point, opacity: f64) -> Element {
    Element::Rect { corner, size, opacity }
}

/// Straight lines through points.
pub(super) fn through(points: impl IntoIterator<Item = Point>) -> Vec<Step> {
    let step = |(at, point)| if at == 0 { Step::Move([point]) } else { Step::Line([point]) };
    points.into_iter().enumerate().map(step).collect()
}

/// A regular polygon with a corner `turn` degrees clockwise of the top. With many corners it is a circle.
pub(super) fn polygon([x, y]: Point, radius: f64, corners: u8, turn: f64) -> Vec<Step> {
    let corner = |at: u8| {
        let (sin, cos) = (turn + 360.0 * f64::from(at) / f64::from(corners)).to_radians().sin_cos();
        [x + radius * sin, y - radius * cos]
    };
    [through((0..corners).map(corner)), vec![Step::Close([])]].concat()
}

/// A colour, which a page may set through the custom property `--ps-NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Paper,
    Ink,
    Muted,
    /// For figures on a strong colour, on any paper.
    Black,
    Matched,
    Stray,
    Grouped,
    Series(usize),
}

impl Tone {
    /// The hues are from Okabe and Ito's palette for colour-blind readers.
    pub fn colour(self) -> &'static str {
        match self {
            Self::Paper => "#ffffff",
            Self::Ink => "#1b1f24",
            Self::Muted => "#59636e",
            Self::Black => "#000000",
            Self::Matched => "#56b4e9",
            Self::Stray => "#e69f00",
            Self::Grouped => "#a3abb5",
            Self::Series(at) => ["#0072b2", "#008a64", "#d55e00", "#b3588c", "#9a7400", "#59636e"][at],
        }
    }

    pub fn name(self) -> Option<String> {
        let name = match self {
            Self::Paper => "paper",
            Self::Ink => "ink",
            Self::Muted => "muted",
            Self::Black => return None,
            Self::Matched => "matched",
            Self::Stray => "stray",
            Self::Grouped => "grouped",
            Self::Series(at) => return Some(format!("series-{at}")),
        };
        Some(name.to_owned())
    }

    /// For figures on a cell of this opacity.
    pub fn on_shade(opacity: f64) -> Self {
        if opacity < 0.65 { Self::Ink } else { Self::Black }
    }
}

impl Serialize for Tone {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.colour())
    }
}

impl Picture {
    pub(super) fn mark(&mut self, tone: Tone, mark: Mark) {
        let is_alike = |layer: &&mut Layer| layer.tone == tone && layer.is_inert() == mark.tip.is_none();
        match self.layers.last_mut().filter(is_alike) {
            Some(layer) => layer.marks.push(mark),
            None => self.layers.push(Layer { tone, marks: vec![mark] }),
        }
    }

    pub(super) fn add(&mut self, tone: Tone, shape: impl Into<Element>) {
        self.mark(tone, Mark { shapes: vec![shape.into()], ..Mark::default() });
    }

    /// Writes what tones mean below `bottom`, on as many lines as `right` needs. Gives the new bottom.
    pub(super) fn legend(&mut self, keys: &[(Tone, &str)], [right, bottom]: Point) -> f64 {
        let (mut x, mut y) = (MARGIN, bottom + 1.5 * LINE);
        for &(tone, meaning) in keys {
            let room = SWATCH + 5.0 + text_width(meaning);
            if x + room > right && x > MARGIN {
                (x, y) = (MARGIN, y + LINE);
            }
            self.add(tone, rect([x, y - SWATCH / 2.0], [SWATCH; 2], 1.0));
            self.add(Tone::Muted, Text::new([x + SWATCH + 5.0, y], Anchor::Start, meaning));
            x += room + 6.0;
        }
        y + 2.0
    }

    /// The picture, which reaches to `right` and `bottom`, above its `notes` and within margins.
    pub(super) fn finish(mut self, title: String, [right, mut bottom]: Point, notes: &[String]) -> Self {
        for line in notes.iter().flat_map(|note| wrapped(note, right - MARGIN)) {
            bottom += LINE;
            self.add(Tone::Muted, Text::new([MARGIN, bottom], Anchor::Start, line));
        }
        Self { title, size: [(right + MARGIN).floor(), (bottom + LINE / 2.0 + MARGIN).ceil()], ..self }
    }
}

impl Layer {
    /// Whether the pointer passes through it, to what lies behind.
    pub fn is_inert(&self) -> bool {
        self.marks[0].tip.is_none()
    }
}
