//! What a picture shows: the largest groups in the order of the matching, and the rest as one.

use std::cmp::Reverse;

use super::Width;
use super::svg::{Tone, escape_xml, fitted};
use crate::explain::profile::Profiles;
use crate::explain::sentences::percent;
use crate::explain::{Axis, Pick, least};
use crate::words::{counted, grouped};
use crate::{Comparison, Table, Value};

/// A matched pair of a cluster and a class, or one of them alone.
type Unit = [Option<usize>; 2];

/// The clusters and classes that have a place of their own.
pub(in crate::explain) fn shown_units(comparison: &Comparison, width: Width) -> Vec<Unit> {
    let (table, most) = (comparison.table(), width.groups());
    let sizes = Axis::BOTH.map(|axis| axis.margin(table).sizes());
    // A matched pair is shown or grouped whole. Groups are ranked by the items they cover.
    let pairs = comparison.matched_cells().map(|([cluster, class], overlap)| {
        (Reverse(sizes[0][cluster] + sizes[1][class] - overlap), [Some(cluster), Some(class)])
    });
    let mut candidates = least(pairs, most + 1);
    for axis in Axis::BOTH {
        let lone = comparison.unmatched(axis).map(|index| {
            (Reverse(sizes[axis as usize][index]), Axis::BOTH.map(|side| (side == axis).then_some(index)))
        });
        candidates.extend(least(lone, most));
    }
    // A side with few groups is shown in full, so then every pair needs a place.
    let pairs_first = sizes.iter().any(|sizes| sizes.len() <= most);
    candidates.sort_unstable_by_key(|&(items, unit)| (pairs_first && unit.contains(&None), items, unit));

    let (mut chosen, mut room) = (Vec::new(), [most; 2]);
    for (_, unit) in candidates {
        if (0..2).all(|side| unit[side].is_none() || room[side] > 0) {
            (0..2).for_each(|side| room[side] -= usize::from(unit[side].is_some()));
            chosen.push(unit);
        } else if !unit.contains(&None) {
            // Smaller groups must not take the place that this pair could not.
            break;
        }
    }
    chosen
}

/// Which matched pairs make the diagonal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Diagonal {
    AllPairs,
    /// Those in which the larger has the other as its best match. The others are leftovers that the
    /// matching paired over a few stray items, and lining them up would cross larger flows.
    BestMatches,
}

/// The diagonal, largest overlap first. Any other group follows the pair that holds its best match.
fn ordered(table: &Table, chosen: &[Unit], kept: Diagonal) -> [Vec<usize>; 2] {
    let (profiles, sizes) = (Profiles::of(table), Axis::BOTH.map(|axis| axis.margin(table).sizes()));
    let is_best = |pair: &[usize; 2]| {
        let larger = Axis::BOTH[usize::from(sizes[1][pair[1]] > sizes[0][pair[0]])];
        profiles.along(larger)[pair[larger as usize]].best() as usize == pair[larger.other() as usize]
    };
    let mut diagonal: Vec<[usize; 2]> =
        chosen.iter().filter_map(|&[cluster, class]| Some([cluster?, class?])).collect();
    diagonal.retain(|pair| kept == Diagonal::AllPairs || is_best(pair));
    diagonal.sort_unstable_by_key(|&[cluster, class]| {
        (Reverse(table.position(cluster, class).map(|at| table.cells()[at].count)), class)
    });
    Axis::BOTH.map(|axis| {
        let place = |axis: Axis, index: usize| diagonal.iter().position(|pair| pair[axis as usize] == index);
        let mut shown: Vec<usize> = chosen.iter().filter_map(|members| members[axis as usize]).collect();
        shown.sort_unstable_by_key(|&index| {
            let best = profiles.along(axis)[index].best() as usize;
            let own = place(axis, index);
            let anchor = own.or_else(|| place(axis.other(), best)).unwrap_or(usize::MAX);
            (anchor, own.is_none(), Reverse(sizes[axis as usize][index]), index)
        });
        shown
    })
}

/// A row or column of a picture.
pub(super) struct Band {
    pub pick: Pick,
    pub size: u64,
    /// Short enough to draw.
    pub label: String,
    /// For a sentence.
    name: String,
}

impl Band {
    pub fn is_rest(&self) -> bool {
        matches!(self.pick, Pick::Rest(_))
    }

    pub fn title(&self) -> String {
        escape_xml(&format!("{}: {}", self.name, counted(self.size, "item")))
    }
}

/// A cell of a picture that has items.
pub(super) struct Block {
    /// Its places among the bands of clusters and of classes.
    pub at: [usize; 2],
    pub count: u64,
    /// Its items that lie on the matching.
    matched: u64,
    pub tone: Tone,
}

pub(super) struct Layout {
    pub width: Width,
    pub bands: [Vec<Band>; 2],
    pub blocks: Vec<Block>,
    /// What the picture is of, for those who cannot see it.
    pub description: String,
    /// What was grouped.
    pub notes: Vec<String>,
}

impl Layout {
    pub fn of(comparison: &Comparison, width: Width, diagonal: Diagonal) -> Self {
        let (table, n) = (comparison.table(), comparison.n());
        let shown = ordered(table, &shown_units(comparison, width), diagonal);
        let mut notes = Vec::new();
        let bands = Axis::BOTH.map(|axis| {
            let (margin, shown) = (axis.margin(table), &shown[axis as usize]);
            let band = |&index: &usize| {
                let value = margin.value(index);
                let name = format!("{} {}", axis.noun(), value.quoted());
                Band {
                    pick: Pick::One(index),
                    size: margin.sizes()[index],
                    label: label(&value, width),
                    name,
                }
            };
            let mut bands: Vec<Band> = shown.iter().map(band).collect();
            let others = (margin.len() - shown.len()) as u64;
            if others > 0 {
                let size = n - bands.iter().map(|band| band.size).sum::<u64>();
                let name = counted(others, &format!("other {}", axis.noun()));
                notes.push(format!("{name}: {} of all items.", percent(size, n)));
                let label = format!("{} more", grouped(others));
                bands.push(Band { pick: Pick::Rest(width), size, label, name });
            }
            bands
        });

        let places = Axis::BOTH.map(|axis| {
            let shown = &shown[axis as usize];
            let mut places = vec![shown.len(); axis.margin(table).len()];
            shown.iter().enumerate().for_each(|(place, &index)| places[index] = place);
            places
        });
        let columns = bands[1].len();
        let slot = |cluster: usize, class: usize| places[0][cluster] * columns + places[1][class];
        let mut sums = vec![(0, 0); bands[0].len() * columns];
        table.entries().for_each(|(cluster, cell)| sums[slot(cluster, cell.class as usize)].0 += cell.count);
        comparison
            .matched_cells()
            .for_each(|([cluster, class], count)| sums[slot(cluster, class)].1 += count);
        let block = |(slot, (count, matched)): (usize, (u64, u64))| {
            let at = [slot / columns, slot % columns];
            let tone = match at {
                _ if (0..2).all(|side| bands[side][at[side]].is_rest()) => Tone::Grouped,
                _ if matched > 0 => Tone::Matched,
                _ => Tone::Stray,
            };
            (count > 0).then_some(Block { at, count, matched, tone })
        };
        let blocks: Vec<Block> = sums.into_iter().enumerate().filter_map(block).collect();
        if let Some(block) = blocks.last().filter(|block| block.tone == Tone::Grouped) {
            let share = percent(block.matched, block.count);
            notes.push(format!("Of the grouped items, {share} are matched."));
        }

        let [clusters, classes] = comparison.shape();
        let description = format!(
            "{} against {}. The best one-to-one matching covers {} of {}.",
            counted(clusters, Axis::Clusters.noun()),
            counted(classes, Axis::Classes.noun()),
            percent(blocks.iter().map(|block| block.matched).sum::<u64>(), n),
            counted(n, "item"),
        );
        Self { width, bands, blocks, description, notes }
    }

    /// The cluster and the class of a block.
    pub fn bands_of(&self, block: &Block) -> [&Band; 2] {
        [0, 1].map(|side| &self.bands[side][block.at[side]])
    }

    /// The attributes by which a page knows a block.
    pub fn data(&self, block: &Block) -> String {
        let [cluster, class] = self.bands_of(block);
        format!(r#"data-cluster="{}" data-class="{}" data-count="{}""#, cluster.pick, class.pick, block.count)
    }

    /// What hovering over a block shows.
    pub fn title(&self, block: &Block) -> String {
        let mut title = counted(block.count, "item");
        for band in self.bands_of(block) {
            title += &format!("\n{} of {}", percent(block.count, band.size), band.name);
        }
        if block.tone == Tone::Grouped {
            title += &format!("\n{} matched", grouped(block.matched));
        }
        escape_xml(&title)
    }
}

fn label(value: &Value, width: Width) -> String {
    let text = value.to_string();
    fitted(&if text.trim().is_empty() { value.quoted() } else { text }, width.label_room())
}
