//! An overview of the table with its words: what both pictures draw.

use partscore_core::explain::{Diagonal, Outcome, Overview, Pick, Tile};
use partscore_core::words::{counted, grouped, listed, percent};
use partscore_core::{Comparison, Label, Margin, Side, Value};

use super::svg::{BLOCK_TONES, LINE, MARGIN, Tone, document, fitted, rect, text, text_width, wrapped};
use super::width::{Width, pick_name};
use crate::escape::xml;

const LEGEND_GAP: f64 = 6.0;
/// Leaves room for a line of notes.
const LEAST_WIDTH: f64 = 340.0;

/// A row or column of a picture.
pub(super) struct Lane {
    pub pick: Pick,
    pub size: u64,
    /// Short enough to draw.
    pub label: String,
    /// For a sentence.
    name: String,
}

impl Lane {
    pub fn is_rest(&self) -> bool {
        matches!(self.pick, Pick::Rest(_))
    }

    pub fn title(&self) -> String {
        xml(&format!("{}: {}", self.name, counted(self.size, "item")))
    }
}

/// A cell of a picture that has items.
pub(super) struct Block {
    /// Its places among the lanes of clusters and of classes.
    pub at: [usize; 2],
    pub count: u64,
    /// Its items that lie on the matching.
    matched: u64,
    pub tone: Tone,
}

pub(super) struct Scene {
    pub width: Width,
    pub lanes: [Vec<Lane>; 2],
    pub blocks: Vec<Block>,
    /// What the picture is of, for those who cannot see it.
    pub description: String,
    /// What was grouped.
    pub notes: Vec<String>,
    /// Nothing is grouped then, and that tone marks the overlaps that the ground truth has too.
    is_of_covers: bool,
}

impl Scene {
    pub fn of(comparison: &Comparison, width: Width, diagonal: Diagonal) -> Self {
        let Overview { shown, tiles, outcomes } = comparison.overview(width.groups(), diagonal);
        if let Some(outcomes) = outcomes {
            return Self::of_covers(comparison, width, [&shown[0], &shown[1]], tiles, &outcomes);
        }
        let n = comparison.table().n();
        let lanes = Side::BOTH.map(|side| lanes(side, comparison.table().margin(side), &shown[side], width));
        let rests = lanes.iter().flatten().filter(|lane| lane.is_rest());
        let mut notes = Vec::from_iter(
            rests.map(|rest| format!("{}: {} of all items.", rest.name, percent(rest.size, n))),
        );
        let block = |Tile { at, count, matched, .. }: Tile| {
            let tone = match at {
                _ if Side::BOTH.into_iter().all(|side| lanes[side][at[side]].is_rest()) => Tone::Grouped,
                _ if matched > 0 => Tone::Matched,
                _ => Tone::Stray,
            };
            Block { at, count, matched, tone }
        };
        let blocks: Vec<Block> = tiles.into_iter().map(block).collect();
        if let Some(block) = blocks.last().filter(|block| block.tone == Tone::Grouped) {
            let share = percent(block.matched, block.count);
            notes.push(format!("Of the grouped items, {share} are matched."));
        }

        let [clusters, classes] = comparison.shape();
        let description = format!(
            "{} against {}. The best one-to-one matching covers {} of {}.",
            counted(clusters, Side::Partition.noun()),
            counted(classes, Side::Gt.noun()),
            percent(blocks.iter().map(|block| block.matched).sum::<u64>(), n),
            counted(n, "item"),
        );
        Self { width, lanes, blocks, description, notes, is_of_covers: false }
    }

    fn of_covers(
        comparison: &Comparison,
        width: Width,
        shown: [&[usize]; 2],
        tiles: Vec<Tile>,
        outcomes: &[Vec<Outcome>; 2],
    ) -> Self {
        let lanes = Side::BOTH.map(|side| {
            let with_outcome = |(lane, &outcome): (Lane, &Outcome)| Lane {
                name: format!("{} ({})", lane.name, <&str>::from(outcome)),
                ..lane
            };
            let lanes = lanes(side, comparison.table().margin(side), shown[side], width);
            Vec::from_iter(lanes.into_iter().zip(&outcomes[side]).map(with_outcome))
        });
        let called = |(side, outcome, heading): (Side, Outcome, &str)| {
            let groups = lanes[side].iter().zip(&outcomes[side]).filter(|&(_, &own)| own == outcome);
            let labels = Vec::from_iter(groups.map(|(lane, _)| lane.label.as_str()));
            (!labels.is_empty()).then(|| format!("{heading}: {}.", labels.join(", ")))
        };
        let headings = [
            (Side::Gt, Outcome::Split, "Split classes"),
            (Side::Gt, Outcome::Merged, "Merged classes"),
            (Side::Gt, Outcome::Missed, "Missed classes"),
            (Side::Partition, Outcome::Spurious, "Spurious clusters"),
        ];
        let mut notes = Vec::from_iter(headings.into_iter().filter_map(called));
        let shape = comparison.shape();
        let hidden = Side::BOTH.map(|side| (shape[side] - shown[side].len() as u64, side.noun()));
        let hidden = Vec::from_iter(
            hidden.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)),
        );
        notes.extend((!hidden.is_empty()).then(|| format!("Not shown: {}.", listed(&hidden, "and"))));
        let block = |Tile { at, count, matched, is_shared }: Tile| Block {
            at,
            count,
            matched,
            tone: if matched > 0 {
                Tone::Matched
            } else if is_shared {
                Tone::Grouped
            } else {
                Tone::Stray
            },
        };
        let [clusters, classes] = Side::BOTH.map(|side| counted(shape[side], side.noun()));
        let description = format!("{clusters} against {classes}. An item may lie in several cells.");
        Self {
            width,
            lanes,
            blocks: tiles.into_iter().map(block).collect(),
            description,
            notes,
            is_of_covers: true,
        }
    }

    /// The cluster and the class of a block.
    pub fn lanes_of(&self, block: &Block) -> [&Lane; 2] {
        Side::BOTH.map(|side| &self.lanes[side][block.at[side]])
    }

    /// The attributes by which a page knows a block.
    pub fn data(&self, block: &Block) -> String {
        let [cluster, class] = self.lanes_of(block).map(|lane| pick_name(lane.pick));
        format!(r#"data-cluster="{cluster}" data-class="{class}" data-count="{}""#, block.count)
    }

    /// What hovering over a block shows.
    pub fn title(&self, block: &Block) -> String {
        let mut title = counted(block.count, "item");
        for lane in self.lanes_of(block) {
            title += &format!("\n{} of {}", percent(block.count, lane.size), lane.name);
        }
        if block.tone == Tone::Grouped && !self.is_of_covers {
            title += &format!("\n{} matched", grouped(block.matched));
        }
        xml(&title)
    }

    /// A finished picture: `body`, which takes `size`, above a legend and `notes`.
    pub fn document(&self, name: &str, size: [f64; 2], body: &str, notes: &[&str]) -> String {
        let (mut legend, mut x, mut y) = (String::new(), MARGIN, size[1] + 1.5 * LINE);
        let mut words = String::new();
        let used = |(tone, _): &&(Tone, _)| self.blocks.iter().any(|block| block.tone == *tone);
        for (tone, meaning) in BLOCK_TONES.iter().filter(used) {
            let meaning = if self.is_of_covers && *tone == Tone::Grouped { "true overlap" } else { meaning };
            legend += &tone.fill(&rect([x, y - 6.0], [12.0, 12.0], r#"rx="2""#));
            words += &text([x + 17.0, y], "", meaning);
            x += 17.0 + text_width(meaning) + LEGEND_GAP;
        }
        let width = size[0].max(x - LEGEND_GAP).max(LEAST_WIDTH);
        let notes = notes.iter().copied().chain(self.notes.iter().map(String::as_str));
        for line in notes.flat_map(|note| wrapped(note, width - MARGIN)) {
            y += LINE;
            words += &text([MARGIN, y + 2.0], "", &line);
        }
        let size = [(width + MARGIN).ceil(), (y + LINE / 2.0 + MARGIN).ceil()];
        let content = format!("{body}{legend}{}", Tone::Muted.fill(&words));
        document(&format!("{name} of {}", self.description), size, &content)
    }
}

/// The groups that are shown, and then one lane for any others.
fn lanes(side: Side, margin: &Margin, shown: &[usize], width: Width) -> Vec<Lane> {
    let lane = |&index: &usize| {
        let value = margin.value(index);
        let name = match margin.labels()[index] {
            Label::Outside => "the items outside the sample".to_owned(),
            _ => format!("{} {}", side.noun(), value.quoted()),
        };
        Lane { pick: Pick::One(index), size: margin.sizes()[index], label: label(&value, width), name }
    };
    let mut lanes: Vec<Lane> = shown.iter().map(lane).collect();
    let others = (margin.len() - shown.len()) as u64;
    if others > 0 {
        lanes.push(Lane {
            pick: Pick::Rest(width.groups()),
            size: margin.sizes().iter().sum::<u64>() - lanes.iter().map(|lane| lane.size).sum::<u64>(),
            label: format!("{} more", grouped(others)),
            name: counted(others, &format!("other {}", side.noun())),
        });
    }
    lanes
}

fn label(value: &Value, width: Width) -> String {
    let text = value.to_string();
    fitted(&if text.trim().is_empty() { value.quoted() } else { text }, width.label_room())
}
