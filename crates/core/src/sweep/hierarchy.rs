//! Clusters that merge two at a time, and the partitions along the way.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use crate::input::{Forest, numbered_trees};
use crate::words::{counted, grouped};
use crate::{
    Error, Labels, Links, Names, Result, Value, check_item_count, checkpoint, checkpoint_at, ensure_room,
    narrow, parallel,
};

/// What the number beside each merge is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Levels {
    /// A pair's score. The highest merge first, and equal ones together.
    Scores,
    /// The height in a dendrogram.
    Heights,
    /// There is none, and only the order of the merges is known.
    Unknown,
}

impl Levels {
    pub const ALL: &[Self] = &[Self::Scores, Self::Heights, Self::Unknown];

    pub fn name(self) -> &'static str {
        match self {
            Self::Scores => "scores",
            Self::Heights => "heights",
            Self::Unknown => "unknown",
        }
    }
}

/// Its items are numbers from 0, and a partition beside it has their ids. Its cuts are numbered too:
/// nothing is merged in the first. Cloning shares the data.
#[derive(Clone)]
pub struct Hierarchy(Arc<Merges>);

struct Merges {
    items: usize,
    /// The first items of the two clusters, ascending. The lower stands for both from then on.
    merges: Vec<[u32; 2]>,
    kind: Levels,
    /// One for each merge, or none.
    levels: Vec<f64>,
    /// For each cut, how many merges it has.
    cuts: Vec<u32>,
}

/// Refuses scores that cannot be put in order.
fn check_scores(scores: &[f64], pairs: usize) -> Result<()> {
    if scores.len() != pairs {
        let (pairs, scores) = (counted(pairs as u64, "pair"), counted(scores.len() as u64, "score"));
        return Err(Error::invalid(format!(
            "Each pair needs one score, but there are {pairs} and {scores}."
        )));
    }
    let Some(first) = scores.iter().position(|score| score.is_nan()) else { return Ok(()) };
    let count = scores.iter().filter(|score| score.is_nan()).count() as u64;
    let message = format!(
        "The score is NaN or missing for {}, first at position {first}. Remove those pairs, or give them a score.",
        counted(count, "pair")
    );
    Err(Error::invalid(message).affecting(count))
}

impl Hierarchy {
    /// A higher score links sooner. So a repeated pair has its highest, and a pair of an item with
    /// itself links nothing.
    pub fn of_pairs(links: &Links, scores: &[f64]) -> Result<Self> {
        check_scores(scores, links.pairs().len())?;
        ensure_room(scores.len(), 16);
        let ranked = |(at, (&[a, b], &score)): (usize, (&[u32; 2], &f64))| {
            checkpoint_at(at);
            // Adding zero makes -0 the same score as 0.
            u128::from(descending((score + 0.0).to_bits())) << 64 | u128::from(a) << 32 | u128::from(b)
        };
        let mut order = Vec::from_iter(links.pairs().iter().zip(scores).enumerate().map(ranked));
        sort(&mut order);
        #[expect(clippy::cast_possible_truncation, reason = "it takes the parts that were packed")]
        let unpacked = |&packed: &u128| {
            ([(packed >> 32) as u32, packed as u32], f64::from_bits(descending((packed >> 64) as u64)))
        };
        Self::of_merges(links.items.len(), order.iter().map(unpacked), Levels::Scores)
    }

    /// From pairs of items with their levels, in the order in which they link.
    pub(super) fn of_merges(
        items: usize,
        pairs: impl Iterator<Item = ([u32; 2], f64)>,
        kind: Levels,
    ) -> Result<Self> {
        let most = pairs.size_hint().0.min(items);
        ensure_room(most, 8 + 8 + 4);
        let (mut forest, mut merges, mut levels) =
            (Forest::new(items), Vec::with_capacity(most), Vec::with_capacity(most));
        for (at, (pair, level)) in pairs.enumerate() {
            checkpoint_at(at);
            if pair[0].max(pair[1]) as usize >= items {
                return Err(Error::invalid("A merge names an item that the hierarchy does not have."));
            }
            if let Some(roots) = forest.join(pair) {
                merges.push(roots);
                levels.extend((kind != Levels::Unknown).then_some(level));
            }
        }
        let is_cut = |&done: &usize| {
            kind != Levels::Scores || done == 0 || levels.get(done) != Some(&levels[done - 1])
        };
        let cuts = (0..=merges.len()).filter(is_cut).map(narrow).collect();
        Ok(Self(Arc::new(Merges { items, merges, kind, levels, cuts })))
    }

    /// From the [`Hierarchy::merges`], end to end, and the [`Hierarchy::levels`] of another.
    pub fn of_parts(items: usize, merges: &[u32], levels: &[f64], kind: Levels) -> Result<Self> {
        check_item_count(items)?;
        let levels = levels.iter().copied().chain(std::iter::repeat(0.0));
        Self::of_merges(items, merges.as_chunks().0.iter().copied().zip(levels), kind)
    }

    pub fn items(&self) -> usize {
        self.0.items
    }

    pub fn kind(&self) -> Levels {
        self.0.kind
    }

    pub fn merges(&self) -> &[[u32; 2]] {
        &self.0.merges
    }

    pub fn levels(&self) -> &[f64] {
        &self.0.levels
    }

    /// How many cuts there are.
    pub fn cuts(&self) -> usize {
        self.0.cuts.len()
    }

    /// How many merges a cut has.
    pub(super) fn merged_in(&self, cut: usize) -> usize {
        self.0.cuts[cut] as usize
    }

    /// The level of a cut's last merge.
    pub fn threshold(&self, cut: usize) -> Option<f64> {
        self.0.levels.get(self.merged_in(cut).checked_sub(1)?).copied()
    }

    /// A label for each item that is the item's number, and names it even after a join.
    pub fn leaves(&self) -> Labels {
        ensure_room(self.items(), 4);
        Labels::coded(Vec::from_iter(0..narrow(self.items()).cast_signed()), Numbers(self.items()))
    }

    /// Each item's cluster in a cut, numbered in order of appearance.
    pub fn cut(&self, cut: usize) -> Result<Labels> {
        if cut >= self.cuts() {
            return Err(Error::invalid(format!(
                "There is no such cut among {}.",
                grouped(self.cuts() as u64)
            )));
        }
        Ok(self.labels(self.merges()[..self.merged_in(cut)].iter()))
    }

    /// The clusters of the pairs that score at least `threshold`, or those in which no merge is higher.
    pub fn cut_at(&self, threshold: f64) -> Result<Labels> {
        if threshold.is_nan() {
            return Err(Error::invalid("A threshold cannot be NaN."));
        }
        let merges = self.merges().iter().zip(self.levels());
        match self.kind() {
            Levels::Scores => {
                Ok(self.labels(merges.take_while(|&(_, &score)| score >= threshold).map(|(merge, _)| merge)))
            }
            Levels::Heights => {
                // Centroid linkage can put a merge below one of its own parts.
                ensure_room(self.items(), 1);
                let mut is_too_high = vec![false; self.items()];
                let is_made = |&(&[kept, gone], &height): &(&[u32; 2], &f64)| {
                    is_too_high[kept as usize] |= is_too_high[gone as usize] || height > threshold;
                    !is_too_high[kept as usize]
                };
                Ok(self.labels(merges.filter(is_made).map(|(merge, _)| merge)))
            }
            Levels::Unknown => Err(Error::invalid(
                "This hierarchy has no heights, so it can only be cut into a number of clusters.",
            )),
        }
    }

    /// The cut that has exactly so many clusters.
    pub fn cut_into(&self, clusters: i64) -> Result<Labels> {
        let count = |&merged: &u32| self.items() as i64 - i64::from(merged);
        let cuts = &self.0.cuts;
        let next = cuts.partition_point(|merged| count(merged) > clusters);
        let shown = |cut: usize| grouped(count(&cuts[cut]).cast_unsigned());
        let why = match cuts.get(next) {
            Some(merged) if count(merged) == clusters => return self.cut(next),
            Some(_) if next > 0 => format!(
                "pairs with equal scores link together, which leaves {} after {}",
                shown(next),
                shown(next - 1)
            ),
            _ => format!("the cuts have from {} to {}", shown(cuts.len() - 1), shown(0)),
        };
        Err(Error::invalid(format!("No cut has {clusters} as its number of clusters: {why}.")))
    }

    fn labels<'a>(&self, merges: impl Iterator<Item = &'a [u32; 2]>) -> Labels {
        ensure_room(self.items(), 4);
        let mut parents = Vec::from_iter(0..narrow(self.items()));
        for (at, &[kept, gone]) in merges.enumerate() {
            checkpoint_at(at);
            parents[gone as usize] = kept;
        }
        Labels::integers(numbered_trees(parents))
    }
}

/// The names 0 to n-1.
struct Numbers(usize);

impl Names for Numbers {
    fn count(&self) -> usize {
        self.0
    }

    fn value(&self, code: usize) -> Value {
        Value::Int(code as i128)
    }
}

/// Turns a float's bits into a number that falls as the float rises, and back.
fn descending(bits: u64) -> u64 {
    if bits >> 63 == 0 { bits ^ (u64::MAX >> 1) } else { bits }
}

/// Sorts in pieces, which share the threads and between which the work may be stopped.
fn sort(values: &mut [u128]) {
    const PIECE: usize = 1 << 18;
    let len = values.len();
    checkpoint(len);
    if len <= PIECE {
        return values.sort_unstable();
    }
    let (lower, _, upper) = values.select_nth_unstable(len / 2);
    parallel::both(len, [lower, upper], sort);
}
