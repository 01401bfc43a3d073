//! The same items in two comparisons against one ground truth.

use foldhash::HashMap;

use crate::count::labels_changed;
use crate::input::{BLOCK, blocks};
use crate::items::{Finder, UNSCORED};
use crate::words::counted;
use crate::{Comparison, Error, ErrorKind, Ids, Result, Side};
use crate::{checkpoint_at, ensure_room, narrow, parallel};

/// The kind of cell that some items have in each table, and their weight.
type Unit = ([u32; 2], u64);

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

    /// The scored items, each as the `kinds` of its two cells and its weight.
    pub fn list(&self, kinds: [&[u32]; 2]) -> Result<Vec<Vec<Unit>>> {
        ensure_room(self.first.aligned.len(), size_of::<Unit>());
        self.checked(self.fold(kinds, Vec::with_capacity, Vec::extend_from_slice)?)
    }

    /// The same, with the items of each pair of kinds as one.
    pub fn pool(&self, kinds: [&[u32]; 2]) -> Result<Vec<Vec<Unit>>> {
        fn add(weights: &mut HashMap<[u32; 2], u64>, units: &[Unit]) {
            if weights.capacity() < weights.len() + units.len() {
                ensure_room(weights.capacity() + units.len(), 4 * 24);
            }
            units.iter().for_each(|&(pair, weight)| *weights.entry(pair).or_default() += weight);
        }
        let mut parts = self.fold(kinds, |_| HashMap::default(), add)?;
        let mut weights = parts.pop().unwrap_or_default();
        for part in parts {
            let units = Vec::from_iter(part);
            blocks(0..units.len()).for_each(|block| add(&mut weights, &units[block]));
        }
        self.checked(vec![Vec::from_iter(weights)])
    }

    /// Each thread starts a state for its number of items, and folds them into it a block at a time.
    fn fold<S: Send>(
        &self,
        kinds: [&[u32]; 2],
        start: impl Fn(usize) -> S + Sync,
        add: impl Fn(&mut S, &[Unit]) + Sync,
    ) -> Result<Vec<S>> {
        let aligned = &self.first.aligned;
        let shares = parallel::ranges(aligned.len(), parallel::threads_for(aligned.len()));
        let parts = parallel::each(shares, |share| {
            let (mut state, mut found, mut units) = (start(share.len()), [[0; BLOCK]; 2], Vec::new());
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
                let all = block
                    .zip(&found[0])
                    .zip(&found[1])
                    .map(|((item, &a), &b)| ([a, b], aligned.weight(item)));
                units.clear();
                units.extend(all.filter(|&(pair, weight)| !pair.contains(&UNSCORED) && weight > 0));
                add(&mut state, &units);
            }
            Ok(state)
        });
        parts.into_iter().collect()
    }

    fn checked(&self, units: Vec<Vec<Unit>>) -> Result<Vec<Vec<Unit>>> {
        let total: u64 = units.iter().flatten().map(|&(_, weight)| weight).sum();
        (total == self.first.n()).then_some(units).ok_or_else(labels_changed)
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
