//! Classes on the left, clusters on the right, and a ribbon for the items that each pair shares.

use partscore_core::Side;

use super::scene::{Block, Lane, Scene};
use super::svg::{BASELINE, BLOCK_TONES, LINE, MARGIN, Tone, brief, rect, text, text_width, titled};

/// The height that the ribbons drawn to scale add up to.
const FLOW_HEIGHT: f64 = 320.0;
/// The most height for the items grouped on both sides, which could otherwise take it all.
const GROUPED_HEIGHT: f64 = 80.0;
/// Keeps a ribbon of one item visible.
const THINNEST: f64 = 0.8;
const FAINTEST: f64 = 0.15;
const NODE_WIDTH: f64 = 8.0;
/// The least height that a node keeps clear for its label.
const LABEL_HEIGHT: f64 = 12.0;
const GAP: f64 = 6.0;
const COUNT_WIDTH: f64 = 36.0;
const TOP: f64 = MARGIN + LINE + GAP;
const HEADINGS: [&str; 2] = ["Clusters", "Ground truth"];

/// A stretch of the vertical.
#[derive(Clone, Copy)]
struct Span {
    top: f64,
    height: f64,
}

pub(super) fn draw(scene: &Scene) -> String {
    let to_scale = scene.blocks.iter().filter(|block| block.tone != Tone::Grouped);
    let scale = FLOW_HEIGHT / to_scale.map(|block| block.count).sum::<u64>().max(1) as f64;
    let shrunk = |block: &Block| block.tone == Tone::Grouped && scale * block.count as f64 > GROUPED_HEIGHT;
    let thickness = |block: &Block| if shrunk(block) { GROUPED_HEIGHT } else { scale * block.count as f64 };
    let mut heights = scene.lanes.each_ref().map(|lanes| vec![0.0; lanes.len()]);
    for block in &scene.blocks {
        Side::BOTH.into_iter().for_each(|side| heights[side][block.at[side]] += thickness(block));
    }
    let height = heights.iter().map(|heights| stacked_height(heights)).fold(0.0, f64::max);
    let nodes = heights.map(|heights| stack(&heights, height));

    let room = |side: Side| {
        let labels = scene.lanes[side].iter().map(|lane| text_width(&lane.label) + COUNT_WIDTH);
        labels.fold(text_width(HEADINGS[side]), f64::max) + GAP + NODE_WIDTH
    };
    let left = (MARGIN + room(Side::Gt)).round();
    let right = left + scene.width.ribbon_length();

    // Blocks come row after row, so at either end the ribbons lie in the order of the other end.
    let mut filled = nodes.each_ref().map(|nodes| nodes.iter().map(|node| node.top).collect::<Vec<_>>());
    let mut ribbons = Vec::new();
    for block in &scene.blocks {
        let [end, start] = Side::BOTH.map(|side| {
            filled[side][block.at[side]] += thickness(block);
            filled[side][block.at[side]] - thickness(block) / 2.0
        });
        let shade = opacity(block, scene.lanes_of(block), thickness(block));
        let path = outline([left, start], [right, end], thickness(block).max(THINNEST));
        let shape = format!(r#"<path d="{path}" fill-opacity="{shade:.2}"/>"#);
        ribbons.push((block.tone, titled(&scene.data(block), &scene.title(block), &shape)));
    }
    let mut body = String::new();
    for (tone, _) in BLOCK_TONES {
        let of_tone = ribbons.iter().filter(|ribbon| ribbon.0 == tone);
        body += &tone.fill(&of_tone.map(|ribbon| &*ribbon.1).collect::<String>());
    }
    body += &column(HEADINGS[Side::Gt], &scene.lanes[Side::Gt], &nodes[Side::Gt], left, -1.0);
    body += &column(
        HEADINGS[Side::Partition],
        &scene.lanes[Side::Partition],
        &nodes[Side::Partition],
        right,
        1.0,
    );

    let mut notes = vec!["Small figures count items."];
    notes.extend(scene.blocks.iter().any(shrunk).then_some("The grouped ribbon is thinner than to scale."));
    scene.document("Flow diagram", [right + room(Side::Partition), TOP + height], &body, &notes)
}

fn opacity(block: &Block, [cluster, class]: [&Lane; 2], thickness: f64) -> f64 {
    // A ribbon widened to be seen fades to match, unless it is much of a small group.
    let share = block.count as f64 / cluster.size.min(class.size) as f64;
    let strength = (thickness / THINNEST).max(share).clamp(FAINTEST, 1.0);
    // Ribbons to the rest cross all others, and must not hide them.
    let crosses_all = cluster.is_rest() != class.is_rest();
    strength * if crosses_all { 0.35 } else { 0.75 }
}

fn stacked_height(heights: &[f64]) -> f64 {
    heights.iter().map(|height| height.max(LABEL_HEIGHT) + GAP).sum()
}

/// Nodes of these heights, spread evenly over `available` pixels.
fn stack(heights: &[f64], available: f64) -> Vec<Span> {
    let gap = GAP + (available - stacked_height(heights)) / heights.len() as f64;
    let mut bottom = TOP;
    let place = |&height: &f64| {
        let slot = height.max(LABEL_HEIGHT) + gap;
        bottom += slot;
        Span { top: bottom - (slot + height) / 2.0, height }
    };
    heights.iter().map(place).collect()
}

/// The path of a ribbon, an S-curve between the middles of its two ends.
fn outline([left, start]: [f64; 2], [right, end]: [f64; 2], thickness: f64) -> String {
    let (start, end, middle) = (start - thickness / 2.0, end - thickness / 2.0, (left + right) / 2.0);
    let (low_start, low_end) = (start + thickness, end + thickness);
    // Sliding the two edges apart keeps a thin ribbon from vanishing where it is steep.
    let slide = thickness.min(NODE_WIDTH) * ((end - start) / (right - left)).clamp(-1.0, 1.0);
    let (upper, lower) = (middle + slide, middle - slide);
    format!(
        "M{left} {start:.1}C{upper:.1} {start:.1} {upper:.1} {end:.1} {right} {end:.1}\
         V{low_end:.1}C{lower:.1} {low_end:.1} {lower:.1} {low_start:.1} {left} {low_start:.1}Z"
    )
}

/// One side's nodes with their sizes and labels, which run from `edge` in the direction `outward`.
fn column(heading: &str, lanes: &[Lane], nodes: &[Span], edge: f64, outward: f64) -> String {
    let anchor = if outward < 0.0 { r#"text-anchor="end""# } else { r#"text-anchor="start""# };
    let mut drawn = text([edge, MARGIN + BASELINE], &format!(r#"{anchor} font-weight="bold""#), heading);
    for (lane, node) in lanes.iter().zip(nodes) {
        let (middle, height) = (node.top + node.height / 2.0, node.height.max(2.0 * THINNEST));
        let corner = [edge.min(edge + outward * NODE_WIDTH), middle - height / 2.0];
        let x = edge + outward * (NODE_WIDTH + GAP);
        let content = rect(corner, [NODE_WIDTH, height], r#"fill-opacity="0.8""#)
            + &text([x, middle], r#"fill-opacity="0.7" font-size="10""#, &brief(lane.size))
            + &text([x + outward * (COUNT_WIDTH - GAP), middle], "", &lane.label);
        drawn += &titled(anchor, &lane.title(), &content);
    }
    Tone::Ink.fill(&drawn)
}
