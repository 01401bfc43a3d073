//! How much a picture shows.

use partscore_core::explain::{Focus, Pick, Scope};
use partscore_core::words::quoted;
use partscore_core::{Error, Result, Side};

use super::lettering::{LINE, MARGIN, SLANT};

const MOST_GROUPS: usize = 30;
/// The least side of a cell that has a figure.
const LEAST_CELL: f64 = 24.0;
/// Leaves room for a line of notes.
const LEAST_RIGHT: f64 = 340.0;

/// The most pixels that a picture may take from side to side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Width(Option<f64>);

impl Width {
    /// As many as it needs.
    pub const NATURAL: Self = Self(None);
    /// A phone's.
    pub const NARROW_PIXELS: f64 = 380.0;
    pub const NARROW: Self = Self(Some(Self::NARROW_PIXELS));

    /// Nothing can be read in less than 280 pixels, and nothing gains from more than 1,600.
    pub fn pixels(pixels: f64) -> Self {
        Self((!pixels.is_nan()).then(|| pixels.clamp(280.0, 1600.0).floor()))
    }

    /// The width that a user asked for, if any.
    pub fn asked(pixels: Option<f64>) -> Result<Self> {
        match pixels {
            None => Ok(Self::NATURAL),
            Some(pixels) if pixels > 0.0 => Ok(Self::pixels(pixels)),
            Some(_) => Err(Error::invalid("A picture's width must be a positive number of pixels.")),
        }
    }

    /// Where the right margin starts, in a picture that takes `natural` pixels unless it is told.
    pub(super) fn right_or(self, natural: f64) -> f64 {
        self.0.unwrap_or(natural) - MARGIN
    }

    /// The furthest that anything may reach.
    pub(super) fn limit(self) -> f64 {
        self.right_or(1200.0)
    }

    /// Where the right margin starts, if the drawing reaches to `right` and has notes below.
    pub(super) fn around(self, right: f64) -> f64 {
        right.max(LEAST_RIGHT).ceil().min(self.limit())
    }

    /// The most pixels for a label.
    pub(super) fn label_room(self) -> f64 {
        (0.195 * self.limit()).clamp(64.0, 160.0)
    }

    /// The most groups a side that a picture tells apart. The rest need one more cell.
    pub(super) fn groups(self) -> usize {
        let room = self.limit() - MARGIN - LINE - (1.0 + SLANT) * self.label_room();
        (3..=MOST_GROUPS).rfind(|&groups| (groups + 1) as f64 * LEAST_CELL <= room).unwrap_or(3)
    }
}

/// A picture's `data-cluster` or `data-class`. That of the rest says what it is the rest of.
pub(super) fn pick_name(pick: Pick) -> String {
    match pick {
        Pick::One(index) => index.to_string(),
        Pick::Rest(Scope { most: MOST_GROUPS, focus: None }) => "rest".to_owned(),
        Pick::Rest(Scope { most, focus: None }) => format!("rest-{most}"),
        Pick::Rest(Scope { most, focus: Some(Focus { side, index }) }) => {
            format!("rest-{most}-{}-{index}", side.noun())
        }
    }
}

/// The row or column that a picture's `data-cluster` or `data-class` stands for.
pub fn parse_pick(name: &str) -> Result<Pick> {
    let rest = |most: usize, focus| (most <= MOST_GROUPS).then_some(Pick::Rest(Scope { most, focus }));
    let parsed = || match Vec::from_iter(name.split('-'))[..] {
        ["rest"] => rest(MOST_GROUPS, None),
        // As in pictures that 0.1.0 drew.
        ["narrow", "rest"] => rest(Width::NARROW.groups(), None),
        ["rest", most] => rest(most.parse().ok()?, None),
        ["rest", most, noun, index] => {
            let side = Side::BOTH.into_iter().find(|side| side.noun() == noun)?;
            rest(most.parse().ok()?, Some(Focus { side, index: index.parse().ok()? }))
        }
        _ => name.parse().ok().map(Pick::One),
    };
    parsed().ok_or_else(|| Error::invalid(format!("{} names no row or column of a picture.", quoted(name))))
}
