//! Classes on the left, clusters on the right, and a ribbon for the items that each pair shares.

use partscore_core::Side;

use super::lettering::{BASELINE, LINE, MARGIN, brief, text_width};
use super::ribbon::{
    self, FLOW_HEIGHT, GAP, GROUPED_HEIGHT, NODE_WIDTH, Node, THINNER, ribbon, stack, stacked_height,
};
use super::scene::{BLOCK_TONES, Block, Lane, Scene};
use super::shapes::{Anchor, Picture, Text, Tone};

const RIBBON_LENGTH: f64 = 300.0;
const COUNT_WIDTH: f64 = 30.0;
const TOP: f64 = MARGIN + LINE + GAP;
const HEADINGS: [&str; 2] = ["Clusters", "Ground truth"];

pub(super) fn draw(scene: &Scene) -> Picture {
    let to_scale = scene.blocks.iter().filter(|block| block.tone != Tone::Grouped);
    let scale = FLOW_HEIGHT / to_scale.map(|block| block.count).sum::<u64>().max(1) as f64;
    let shrunk = |block: &Block| block.tone == Tone::Grouped && scale * block.count as f64 > GROUPED_HEIGHT;
    let thickness = |block: &Block| if shrunk(block) { GROUPED_HEIGHT } else { scale * block.count as f64 };
    let mut heights = scene.lanes.each_ref().map(|lanes| vec![0.0; lanes.len()]);
    for block in &scene.blocks {
        Side::BOTH.into_iter().for_each(|side| heights[side][block.at[side]] += thickness(block));
    }
    let height = heights.iter().map(|heights| stacked_height(heights)).fold(0.0, f64::max);
    let nodes = heights.map(|heights| stack(&heights, TOP, height));

    let room = |side: Side| {
        let labels =
            scene.lanes[side].iter().map(|lane| text_width(&lane.label) + COUNT_WIDTH + GAP + NODE_WIDTH);
        labels.fold(text_width(HEADINGS[side]), f64::max).ceil()
    };
    let left = MARGIN + room(Side::Gt);
    let right = (left + RIBBON_LENGTH).min(scene.width.limit() - room(Side::Partition)).max(left + LINE);

    // Blocks come row after row, so at either end the ribbons lie in the order of the other end.
    let mut filled = nodes.each_ref().map(|nodes| Vec::from_iter(nodes.iter().map(|node| node.top)));
    let mut ribbons = Vec::new();
    for block in &scene.blocks {
        let [end, start] = Side::BOTH.map(|side| {
            filled[side][block.at[side]] += thickness(block);
            filled[side][block.at[side]] - thickness(block)
        });
        let shade = opacity(scene, block, thickness(block));
        ribbons.push((
            block.tone,
            scene.mark(block, ribbon([left, start], [right, end], thickness(block), shade)),
        ));
    }
    ribbons.sort_by_key(|(tone, _)| BLOCK_TONES.iter().position(|(other, _)| other == tone));
    let mut picture = Picture::default();
    ribbons.into_iter().for_each(|(tone, mark)| picture.mark(tone, mark));
    for (side, edge) in [(Side::Gt, left), (Side::Partition, right)] {
        column(&mut picture, side, &scene.lanes[side], &nodes[side], edge);
    }

    let mut notes = vec!["Small figures count items."];
    notes.extend(scene.blocks.iter().any(shrunk).then_some(THINNER));
    scene.finish(picture, "Flow diagram", [right + room(Side::Partition), TOP + height], &notes)
}

fn opacity(scene: &Scene, block: &Block, thickness: f64) -> f64 {
    let [cluster, class] = scene.lanes_of(block);
    let share = block.count as f64 / cluster.size.min(class.size) as f64;
    let is_aside =
        scene.lanes.iter().flatten().any(|lane| lane.is_focus) && !cluster.is_focus && !class.is_focus;
    ribbon::opacity(thickness, share, cluster.is_rest() != class.is_rest()) * if is_aside { 0.4 } else { 1.0 }
}

/// One side's nodes with their sizes and labels, which run outwards from `edge`.
fn column(picture: &mut Picture, side: Side, lanes: &[Lane], nodes: &[Node], edge: f64) {
    let (anchor, outward) = [(Anchor::Start, 1.0), (Anchor::End, -1.0)][side];
    picture.add(Tone::Ink, Text::new([edge, MARGIN + BASELINE], anchor, HEADINGS[side]).bold_if(true));
    let x = edge + outward * (NODE_WIDTH + GAP);
    for (lane, node) in lanes.iter().zip(nodes) {
        let bar = node.bar(edge.min(edge + outward * NODE_WIDTH));
        let label = Text::new([x + outward * COUNT_WIDTH, node.middle()], anchor, &lane.label);
        picture.mark(Tone::Ink, lane.mark(vec![bar, label.bold_if(lane.is_focus).into()]));
    }
    for (lane, node) in lanes.iter().zip(nodes) {
        picture.add(Tone::Muted, Text::new([x, node.middle()], anchor, brief(lane.size)).small_if(true));
    }
}
