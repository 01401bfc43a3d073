//! The same items in two comparisons against one ground truth.

use foldhash::HashMap;

use crate::count::labels_changed;
use crate::input::{BLOCK, blocks};
use crate::items::{Finder, UNSCORED};
use crate::words::counted;
use crate::{Comparison, Error, ErrorKind, Ids, Result, Side};
use crate::{checkpoint_at, ensure_room, ensure_room_to_grow, narrow, parallel};

/// Each item's cell in both tables, in the first comparison's order.
pub(super) struct Pairing<'a> {
    first: &'a Comparison,
    cells: [Cells<'a>; 2],
}

enum Cells<'a> {
    /// Where labels alone decide, nothing is kept for an item.
    Found(Box<Finder<'a>>),
    Listed(Vec<u32>),
}

impl<'a> Pairing<'a> {
    /// Both must score the same items.
    pub fn new(both: &'a [Comparison; 2]) -> Result<Self> {
        let is_plain = |one: &Comparison| one.aligned.join.positions.is_none() && one.stats.is_as_counted();
        let cells = match both.iter().all(is_plain) {
            true => both.each_ref().map(|one| Cells::Found(Box::new(Finder::new(&one.aligned, one.table())))),
            false => shared_cells(both)?.map(Cells::Listed),
        };
        Ok(Self { first: &both[0], cells })
    }

    /// The weight of the items for each pair of `kinds`, which sort the cells of each table.
    pub fn count(&self, kinds: [&[u32]; 2]) -> Result<HashMap<[u32; 2], u64>> {
        let aligned = &self.first.aligned;
        let shares = parallel::ranges(aligned.len(), parallel::threads_for(aligned.len()));
        let add = |weights: &mut HashMap<_, u64>, pair, weight| {
            *weights.entry(pair).or_default() += weight;
        };
        let mut parts = parallel::each(shares, |share| {
            let (mut weights, mut found) = (HashMap::default(), [[0; BLOCK]; 2]);
            for block in blocks(share) {
                for ((cells, kinds), found) in self.cells.iter().zip(kinds).zip(&mut found) {
                    let found = &mut found[..block.len()];
                    match cells {
                        Cells::Found(finder) => finder.read(block.start, found)?,
                        Cells::Listed(cells) => found.copy_from_slice(&cells[block.clone()]),
                    }
                    found
                        .iter_mut()
                        .for_each(|cell| *cell = kinds.get(*cell as usize).copied().unwrap_or(UNSCORED));
                }
                if weights.capacity() < weights.len() + block.len() {
                    ensure_room(weights.capacity(), 4 * 24);
                }
                for ((item, &a), &b) in block.zip(&found[0]).zip(&found[1]) {
                    let weight = aligned.weight(item);
                    if a != UNSCORED && b != UNSCORED && weight > 0 {
                        add(&mut weights, [a, b], weight);
                    }
                }
            }
            Ok(weights)
        });
        let mut weights = parts.pop().unwrap_or_else(|| Ok(HashMap::default()))?;
        for part in parts {
            for (at, (pair, weight)) in part?.into_iter().enumerate() {
                checkpoint_at(at);
                ensure_room_to_grow(weights.len(), 48);
                add(&mut weights, pair, weight);
            }
        }
        (weights.values().sum::<u64>() == self.first.n()).then_some(weights).ok_or_else(labels_changed)
    }
}

/// For each item of the first comparison its cell in both, or [`UNSCORED`].
fn shared_cells(both: &[Comparison; 2]) -> Result<[Vec<u32>; 2]> {
    let [first, second] = [both[0].items()?, both[1].items()?];
    ensure_room(first.len().max(second.len()), 3 * 4);
    let mut by_gt_position = vec![UNSCORED; both[0].inputs()[Side::Gt].labels.len()];
    for item in 0..second.len() {
        checkpoint_at(item);
        if let [_, Some(at)] = second.positions(item) {
            by_gt_position[at] = second.scored_cell(item).map_or(UNSCORED, narrow);
        }
    }
    let mut total = 0;
    let cells = |item| {
        checkpoint_at(item);
        let mine = first.scored_cell(item).map_or(UNSCORED, narrow);
        let theirs = first.positions(item)[Side::Gt].map_or(UNSCORED, |at| by_gt_position[at]);
        total += u64::from(mine != UNSCORED && theirs != UNSCORED) * first.weight(item);
        (mine, theirs)
    };
    let shared: (Vec<u32>, Vec<u32>) = (0..first.len()).map(cells).unzip();
    if both.iter().any(|comparison| comparison.n() != total) {
        let message = "A paired difference needs a and b to be scored on the same items of the ground truth, but some count for only one. \
                       Restrict both to the items they share, or score those items as singletons.";
        return Err(Error::new(ErrorKind::Alignment, message));
    }
    Ok(shared.into())
}

/// A partition that lacks some items outside the sample is spared its false pairs with them.
pub(super) fn check_same_outside(both: [&Comparison; 2]) -> Result<()> {
    let [first, second] = both.map(|comparison| &comparison.aligned);
    ensure_room(first.len() + second.len(), 16);
    let mut by_gt_position = vec![None; second.inputs[Side::Gt].labels.len()];
    for item in 0..second.len() {
        checkpoint_at(item);
        if let [_, Some(at)] = second.positions(item) {
            by_gt_position[at] = Some(item);
        }
    }
    let [mine, theirs] = [first, second].map(|aligned| aligned.inputs[Side::Partition].ids.as_ref());
    let by_id = mine.zip(theirs).map(|(mine, theirs)| mine.positions_in(theirs));
    let in_second = |item: usize| match first.positions(item)[Side::Gt] {
        Some(at) => by_gt_position[at],
        None => by_id.as_ref().map(|by_id| by_id[item]).filter(|&at| at != Ids::ABSENT).map(|at| at as usize),
    };
    let is_shared = |&item: &usize| {
        checkpoint_at(item);
        both[0].is_kept_outside(item) && in_second(item).is_some_and(|twin| both[1].is_kept_outside(twin))
    };
    let shared: u64 = (0..first.len()).filter(is_shared).map(|item| first.weight(item)).sum();
    let unshared: u64 = both.iter().map(|comparison| comparison.outside_sample().abs_diff(shared)).sum();
    if unshared == 0 {
        return Ok(());
    }
    let message = format!(
        "A difference needs the partitions to have the same items outside the sample, but one lacks or drops {} \
         that another has, which hides wrong links. Give each partition every item, if need be as a singleton.",
        counted(unshared, "item")
    );
    Err(Error::new(ErrorKind::Alignment, message).affecting(unshared))
}
