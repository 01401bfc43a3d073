//! Square cells, with a label left of each row and above each column.

use super::lettering::{BASELINE, LINE, SLANT, text_width, widest};
use super::shapes::{Anchor, Element, Point, Text, rect};
use super::width::Width;

/// The pixels that the cells of the longer side share, if they can.
const SIDE: f64 = 480.0;
const LARGEST_CELL: f64 = 64.0;
/// Between the cells and their labels.
const GAP: f64 = 8.0;

pub(super) struct Lattice {
    pub origin: Point,
    /// The right and the bottom of all that it draws.
    pub end: Point,
    pub cell: f64,
    /// In degrees, for the labels of columns that are too wide to lie level.
    angle: f64,
}

impl Lattice {
    /// The labels start at `corner`. Cells are smaller than `least_cell` only for want of width.
    pub fn new([rows, columns]: [&[&str]; 2], corner: Point, least_cell: f64, width: Width) -> Self {
        let (left, longest) = ((corner[0] + widest(rows) + GAP).round(), widest(columns));
        let wanted = (SIDE / rows.len().max(columns.len()).max(1) as f64).clamp(least_cell, LARGEST_CELL);
        let cell_beside = |overhang: f64| {
            wanted.min((width.limit() - left - overhang) / columns.len().max(1) as f64).floor()
        };
        let (level, slanted) = (cell_beside(0.0), cell_beside(SLANT * longest));
        let (cell, angle, height) = if longest <= level - 2.0 {
            (level, 0.0, LINE - BASELINE)
        } else if slanted >= LINE {
            (slanted, 45.0, SLANT * longest + BASELINE)
        } else {
            (level, 90.0, longest)
        };
        let top = (corner[1] + height + GAP).round();
        let reach = |(at, label): (usize, &&str)| left + cell * (at as f64 + 0.5) + SLANT * text_width(label);
        let reaches = columns.iter().enumerate().filter(|_| angle == 45.0).map(reach);
        let right = reaches.fold(left + cell * columns.len() as f64, f64::max);
        Self { origin: [left, top], end: [right, top + cell * rows.len() as f64], cell, angle }
    }

    /// The cells from a row and column on, so many down and across.
    pub fn area(&self, [row, column]: [usize; 2], [down, across]: [usize; 2], opacity: f64) -> Element {
        let corner = [self.origin[0] + self.cell * column as f64, self.origin[1] + self.cell * row as f64];
        rect(corner, [across, down].map(|cells| self.cell * cells as f64 - 1.0), opacity)
    }

    pub fn middle(&self, [row, column]: [usize; 2]) -> Point {
        let along = |start: f64, place: usize| start + self.cell * place as f64 + (self.cell - 1.0) / 2.0;
        [along(self.origin[0], column), along(self.origin[1], row)]
    }

    pub fn row_label(&self, row: usize, label: &str) -> Text {
        Text::new([self.origin[0] - GAP, self.middle([row, 0])[1]], Anchor::End, label)
            .small_if(self.is_fine())
    }

    pub fn column_label(&self, column: usize, label: &str) -> Text {
        let [x, y] = [self.middle([0, column])[0], self.origin[1] - GAP];
        match self.angle {
            0.0 => Text::new([x, y - BASELINE], Anchor::Middle, label),
            angle => Text::new([x, y], Anchor::Start, label).turned(angle),
        }
        .small_if(self.is_fine())
    }

    fn is_fine(&self) -> bool {
        self.cell < 14.0
    }
}
