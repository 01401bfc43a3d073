//! What flow diagrams draw with: columns of nodes, and ribbons between them.

use super::shapes::{Element, Point, Step, rect};

/// The height that the ribbons drawn to scale add up to.
pub(super) const FLOW_HEIGHT: f64 = 320.0;
/// The most height for the items grouped at both ends, which could otherwise take it all.
pub(super) const GROUPED_HEIGHT: f64 = 80.0;
pub(super) const THINNER: &str = "The grouped ribbon is thinner than to scale.";
pub(super) const NODE_WIDTH: f64 = 8.0;
pub(super) const GAP: f64 = 6.0;
/// Keeps a ribbon of one item visible.
const THINNEST: f64 = 0.8;
const FAINTEST: f64 = 0.15;
/// The least height that a node keeps clear for its label.
const LABEL_HEIGHT: f64 = 12.0;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub top: f64,
    height: f64,
}

impl Node {
    pub fn middle(self) -> f64 {
        self.top + self.height / 2.0
    }

    pub fn bar(self, left: f64) -> Element {
        let height = self.height.max(2.0 * THINNEST);
        rect([left, self.middle() - height / 2.0], [NODE_WIDTH, height], 0.8)
    }
}

pub(super) fn stacked_height(heights: &[f64]) -> f64 {
    heights.iter().map(|height| height.max(LABEL_HEIGHT) + GAP).sum()
}

/// Nodes of these heights, spread evenly over `available` pixels from `top` down.
pub(super) fn stack(heights: &[f64], top: f64, available: f64) -> Vec<Node> {
    let gap = GAP + (available - stacked_height(heights)) / heights.len() as f64;
    let mut bottom = top;
    let place = |&height: &f64| {
        let slot = height.max(LABEL_HEIGHT) + gap;
        bottom += slot;
        Node { top: bottom - (slot + height) / 2.0, height }
    };
    heights.iter().map(place).collect()
}

/// `share` is that of the smaller of its two groups.
pub(super) fn opacity(thickness: f64, share: f64, joins_the_rest: bool) -> f64 {
    // A ribbon widened to be seen fades to match, unless it is much of a small group.
    let strength = (thickness / THINNEST).max(share).clamp(FAINTEST, 1.0);
    // Ribbons to the rest cross all others, and must not hide them.
    strength * if joins_the_rest { 0.35 } else { 0.75 }
}

/// An S-curve between the tops of its two ends.
pub(super) fn ribbon([left, start]: Point, [right, end]: Point, thickness: f64, opacity: f64) -> Element {
    let (drawn, middle) = (thickness.max(THINNEST), (left + right) / 2.0);
    let [start, end] = [start, end].map(|top| top + (thickness - drawn) / 2.0);
    let (low_start, low_end) = (start + drawn, end + drawn);
    // Sliding the two edges apart keeps a thin ribbon from vanishing where it is steep.
    let slide = drawn.min(NODE_WIDTH).min(middle - left) * ((end - start) / (right - left)).clamp(-1.0, 1.0);
    let (upper, lower) = (middle + slide, middle - slide);
    let path = vec![
        Step::Move([[left, start]]),
        Step::Curve([[upper, start], [upper, end], [right, end]]),
        Step::Line([[right, low_end]]),
        Step::Curve([[lower, low_end], [lower, low_start], [left, low_start]]),
        Step::Close([]),
    ];
    Element::Area { path, opacity }
}
