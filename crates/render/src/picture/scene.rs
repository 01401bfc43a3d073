//! An overview of the table with its words: what both pictures draw.

use partscore_core::explain::{Diagonal, Focus, Outcome, Overview, Pick, Scope, Tile};
use partscore_core::words::{counted, grouped, isolated, listed, percent};
use partscore_core::{Comparison, Label, Margin, Result, Side};

use super::lettering::{fitted, visible};
use super::shapes::{Element, Mark, Picture, Point, Tone};
use super::width::{Width, pick_name};

/// The tones of blocks, with their meanings.
pub(super) const BLOCK_TONES: [(Tone, &str); 3] =
    [(Tone::Matched, "matched"), (Tone::Stray, "mismatched"), (Tone::Grouped, "grouped")];

/// A row or column of a picture.
pub(super) struct Lane {
    side: Side,
    pick: Pick,
    pub is_focus: bool,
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

    pub fn mark(&self, shapes: Vec<Element>) -> Mark {
        let data = match self.pick {
            Pick::One(index) => vec![("side", self.side.name().to_owned()), ("group", index.to_string())],
            Pick::Rest(_) => Vec::new(),
        };
        Mark { data, tip: Some(format!("{}: {}", self.name, counted(self.size, "item"))), shapes }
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
    description: String,
    /// What was grouped.
    notes: Vec<String>,
    /// Nothing is grouped then, and that tone marks the overlaps that the ground truth has too.
    is_of_covers: bool,
}

impl Scene {
    pub fn of(
        comparison: &Comparison,
        width: Width,
        focus: Option<Focus>,
        diagonal: Diagonal,
    ) -> Result<Self> {
        let (table, scope) = (comparison.table(), Scope { most: width.groups(), focus });
        let Overview { shown, tiles, outcomes } = comparison.overview(scope, diagonal)?;
        let lanes = Side::BOTH.map(|side| lanes(side, table.margin(side), &shown[side], width, scope));
        if let Some(outcomes) = outcomes {
            return Ok(Self::of_covers(comparison, width, lanes, tiles, &outcomes));
        }
        let n = table.n();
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
        Ok(Self { width, lanes, blocks, description, notes, is_of_covers: false })
    }

    fn of_covers(
        comparison: &Comparison,
        width: Width,
        mut lanes: [Vec<Lane>; 2],
        tiles: Vec<Tile>,
        outcomes: &[Vec<Outcome>; 2],
    ) -> Self {
        for (lanes, outcomes) in lanes.iter_mut().zip(outcomes) {
            lanes.truncate(outcomes.len());
            for (lane, &outcome) in lanes.iter_mut().zip(outcomes) {
                lane.name += &format!(" ({})", <&str>::from(outcome));
            }
        }
        let called = |(side, outcome, heading): (Side, Outcome, &str)| {
            let groups = lanes[side].iter().zip(&outcomes[side]).filter(|&(_, &own)| own == outcome);
            let labels = Vec::from_iter(groups.map(|(lane, _)| isolated(&lane.label)));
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
        let hidden = Side::BOTH.map(|side| (shape[side] - lanes[side].len() as u64, side.noun()));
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

    pub fn mark(&self, block: &Block, shape: Element) -> Mark {
        let mut tip = counted(block.count, "item");
        for lane in self.lanes_of(block) {
            tip += &format!("\n{} of {}", percent(block.count, lane.size), lane.name);
        }
        if block.tone == Tone::Grouped && !self.is_of_covers {
            tip += &format!("\n{} matched", grouped(block.matched));
        }
        let [cluster, class] = self.lanes_of(block).map(|lane| pick_name(lane.pick));
        let (count, at) = (block.count.to_string(), format!("{} {}", block.at[0], block.at[1]));
        let data = vec![("cluster", cluster), ("class", class), ("count", count), ("at", at)];
        Mark { data, tip: Some(tip), shapes: vec![shape] }
    }

    /// `picture`, which reaches to `right` and `bottom`, above a legend and `notes`.
    pub fn finish(
        &self,
        mut picture: Picture,
        name: &str,
        [right, bottom]: Point,
        notes: &[&str],
    ) -> Picture {
        let used = |(tone, _): &(Tone, _)| self.blocks.iter().any(|block| block.tone == *tone);
        let key = |(tone, meaning)| {
            (tone, if self.is_of_covers && tone == Tone::Grouped { "true overlap" } else { meaning })
        };
        let right = self.width.around(right);
        let bottom =
            picture.legend(&Vec::from_iter(BLOCK_TONES.into_iter().filter(used).map(key)), [right, bottom]);
        let notes = Vec::from_iter(notes.iter().map(|&note| note.to_owned()).chain(self.notes.clone()));
        picture.finish(format!("{name} of {}", self.description), [right, bottom], &notes)
    }
}

/// The groups that are shown, and then one lane for any others.
fn lanes(side: Side, margin: &Margin, shown: &[usize], width: Width, scope: Scope) -> Vec<Lane> {
    let lane = |(&index, label): (&usize, String)| Lane {
        side,
        pick: Pick::One(index),
        is_focus: scope.focus == Some(Focus { side, index }),
        size: margin.sizes()[index],
        label,
        name: match margin.labels()[index] {
            Label::Outside => "the items outside the sample".to_owned(),
            _ => format!("{} {}", side.noun(), margin.quoted(index)),
        },
    };
    let labels = Vec::from_iter(shown.iter().map(|&index| visible(&margin.value(index))));
    let mut lanes: Vec<Lane> = shown.iter().zip(fitted(&labels, width.label_room())).map(lane).collect();
    let others = (margin.len() - shown.len()) as u64;
    if others > 0 {
        lanes.push(Lane {
            side,
            pick: Pick::Rest(scope),
            is_focus: false,
            size: margin.sizes().iter().sum::<u64>() - lanes.iter().map(|lane| lane.size).sum::<u64>(),
            label: format!("{} more", grouped(others)),
            name: counted(others, &format!("other {}", side.noun())),
        });
    }
    lanes
}
