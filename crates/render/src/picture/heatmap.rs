//! Clusters as rows and classes as columns, each cell shaded by its share of the class.

use partscore_core::Side;

use super::lattice::Lattice;
use super::lettering::{BASELINE, LINE, MARGIN, brief, text_width};
use super::scene::{BLOCK_TONES, Block, Lane, Scene};
use super::shapes::{Anchor, Picture, Text, Tone};

const LEAST_CELL: f64 = 26.0;
/// Keeps a cell of one item visible.
const FAINTEST: f64 = 0.14;
const HEADING: &str = "Ground truth classes";

pub(super) fn draw(scene: &Scene) -> Picture {
    let labels = scene.lanes.each_ref().map(|lanes| Vec::from_iter(lanes.iter().map(|lane| &*lane.label)));
    let grid =
        Lattice::new([&labels[0], &labels[1]], [MARGIN + LINE, MARGIN + LINE], LEAST_CELL, scene.width);
    let mut picture = Picture::default();
    stripes(&mut picture, scene, &grid);
    headings(&mut picture, scene, &grid);
    cells(&mut picture, scene, &grid);
    let key = if scene.lanes[Side::Gt].last().is_some_and(Lane::is_rest) {
        "A stronger colour is a larger share of the class (in the last column, of the cluster)."
    } else {
        "A stronger colour is a larger share of the class."
    };
    let right = grid.end[0].max(grid.origin[0] + text_width(HEADING));
    scene.finish(picture, "Heat map", [right, grid.end[1]], &[key])
}

/// Faint crossing stripes, which lead the eye from a cell to its labels.
fn stripes(picture: &mut Picture, scene: &Scene, grid: &Lattice) {
    for side in Side::BOTH {
        for (place, lane) in scene.lanes[side].iter().enumerate() {
            let (mut start, mut span) = ([0, 0], scene.lanes.each_ref().map(Vec::len));
            (start[side], span[side]) = (place, 1);
            picture.add(Tone::Muted, grid.area(start, span, if lane.is_focus { 0.18 } else { 0.03 }));
        }
    }
}

fn headings(picture: &mut Picture, scene: &Scene, grid: &Lattice) {
    let ([left, top], edge) = (grid.origin, MARGIN + BASELINE);
    picture.add(Tone::Ink, Text::new([left, edge], Anchor::Start, HEADING).bold_if(true));
    let upright = Text::new([edge, (top + grid.end[1]) / 2.0], Anchor::Middle, "Clusters");
    picture.add(Tone::Ink, upright.bold_if(true).turned(90.0));
    for (lanes, label) in scene.lanes.iter().zip([Lattice::row_label, Lattice::column_label]) {
        for (place, lane) in lanes.iter().enumerate() {
            let text = label(grid, place, &lane.label).bold_if(lane.is_focus);
            picture.mark(Tone::Ink, lane.mark(vec![text.into()]));
        }
    }
}

fn cells(picture: &mut Picture, scene: &Scene, grid: &Lattice) {
    let opacity = |block: &Block| {
        let [cluster, class] = scene.lanes_of(block);
        let share = block.count as f64 / if class.is_rest() { cluster.size } else { class.size } as f64;
        FAINTEST + (1.0 - FAINTEST) * share
    };
    for (tone, _) in BLOCK_TONES {
        for block in scene.blocks.iter().filter(|block| block.tone == tone) {
            picture.mark(tone, scene.mark(block, grid.area(block.at, [1, 1], opacity(block))));
        }
    }
    for tone in [Tone::Ink, Tone::Black] {
        for block in scene.blocks.iter().filter(|block| Tone::on_shade(opacity(block)) == tone) {
            let count = Text::new(grid.middle(block.at), Anchor::Middle, brief(block.count));
            picture.add(tone, count.small_if(grid.cell < 34.0));
        }
    }
}
