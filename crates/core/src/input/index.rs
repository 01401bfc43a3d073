//! Finds the position of an id.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;

use super::blocks::pieces;
use super::encode::{hash_text, same_text};
use super::ids::Keys;
use super::{Ids, Ints};
use crate::{ensure_room, narrow, parallel};

pub(super) struct Index {
    lookup: Lookup,
    pub(super) first_repeat: Option<(usize, usize)>,
}

enum Lookup {
    /// Integers that lie close together have a slot each, holding their position.
    Direct {
        low: i64,
        positions: Vec<u32>,
    },
    Hashed(Hashed),
}

impl Index {
    pub(super) fn new(keys: Keys) -> Self {
        ensure_room(keys.len(), 8 + 4);
        let mut first_repeat = None;
        let mut note_repeat = |earlier, later| _ = first_repeat.get_or_insert((earlier, later));
        let direct = match keys {
            Keys::Ints(ints) => Lookup::direct(ints, &mut note_repeat),
            Keys::Text(_) => None,
        };
        let lookup = direct.unwrap_or_else(|| Lookup::Hashed(Hashed::new(keys, &mut note_repeat)));
        Self { lookup, first_repeat }
    }

    /// The position of each of `wanted` among `keys`, from which this index was built.
    pub(super) fn positions(&self, keys: Keys, wanted: Keys) -> Vec<u32> {
        const CHUNK: usize = 1 << 15;
        let mut positions = vec![Ids::ABSENT; wanted.len()];
        let chunks = positions.chunks_mut(CHUNK).enumerate().collect();
        parallel::map(wanted.len().saturating_mul(4), chunks, |(chunk, found): (usize, &mut [u32])| {
            let range = chunk * CHUNK..chunk * CHUNK + found.len();
            match (&self.lookup, keys, wanted) {
                (Lookup::Direct { low, positions }, Keys::Ints(known), Keys::Ints(ints)) => {
                    ints.for_each_block(range, |start, block| {
                        for (found, &key) in found[start - chunk * CHUNK..].iter_mut().zip(block) {
                            let slot = usize::try_from(key.wrapping_sub(*low))
                                .ok()
                                .filter(|_| key >= 0 || known.number(key) == ints.number(key));
                            *found =
                                slot.and_then(|slot| positions.get(slot)).copied().unwrap_or(Ids::ABSENT);
                        }
                    });
                }
                (Lookup::Direct { .. }, ..) => {}
                (Lookup::Hashed(hashed), ..) => {
                    pieces(range, BATCH)
                        .zip(found.chunks_mut(BATCH))
                        .for_each(|(batch, found)| hashed.find_batch(keys, wanted, batch, found));
                }
            }
        });
        positions
    }
}

impl Lookup {
    fn direct(ints: &Ints, note_repeat: &mut impl FnMut(usize, usize)) -> Option<Self> {
        let (low, high) = (!ints.is_empty()).then(|| ints.bounds(0..ints.len()))?;
        let span = usize::try_from(high.abs_diff(low)).ok().filter(|&span| span / 2 < ints.len())?;
        let mut positions = vec![Ids::ABSENT; span + 1];
        ints.for_each_block(0..ints.len(), |start, block| {
            for (at, &key) in (start..).zip(block) {
                match usize::try_from(key.wrapping_sub(low)).ok().and_then(|slot| positions.get_mut(slot)) {
                    Some(slot @ &mut Ids::ABSENT) => *slot = narrow(at),
                    Some(earlier) => note_repeat(*earlier as usize, at),
                    None => {}
                }
            }
        });
        Some(Self::Direct { low, positions })
    }
}

/// Work goes a batch at a time in short loops, so that the processor waits for many cache misses at once.
const BATCH: usize = 128;
const EMPTY: u32 = 0;

/// Open addressing. A slot holds a position plus one, with hash bits in the room left above it.
struct Hashed {
    slots: Vec<u32>,
    position_mask: u32,
    hasher: RandomState,
}

/// Where a search starts, and the hash bits that a match must carry.
#[derive(Clone, Copy, Default)]
struct Probe {
    slot: usize,
    tag: u32,
}

impl Hashed {
    fn new(keys: Keys, note_repeat: &mut impl FnMut(usize, usize)) -> Self {
        let count = keys.len();
        let position_mask = u32::MAX >> narrow(count.max(1)).leading_zeros();
        let mut table =
            Self { slots: vec![EMPTY; 2 * count + 1], position_mask, hasher: RandomState::default() };
        for batch in pieces(0..count, BATCH) {
            for (at, probe) in batch.clone().zip(table.start_probes(keys, batch)) {
                match table.search(probe, |earlier| same(keys, earlier, keys, at)) {
                    Ok(earlier) => note_repeat(earlier, at),
                    Err(slot) => table.slots[slot] = probe.tag | narrow(at + 1),
                }
            }
        }
        table
    }

    fn find_batch(&self, keys: Keys, wanted: Keys, batch: Range<usize>, found: &mut [u32]) {
        let probes = self.start_probes(wanted, batch.clone());
        for (found, &probe) in found.iter_mut().zip(&probes) {
            *found = self.search(probe, |_| true).map_or(Ids::ABSENT, narrow);
        }
        if let Keys::Text(texts) = keys {
            let candidates = found.iter().filter(|&&found| found != Ids::ABSENT);
            let first_bytes = candidates.filter_map(|&found| texts.get(found as usize).first());
            std::hint::black_box(first_bytes.fold(0, |all, byte| all ^ byte));
        }
        for ((at, found), &probe) in batch.zip(found).zip(&probes) {
            let matches = |position| same(keys, position, wanted, at);
            if *found != Ids::ABSENT && !matches(*found as usize) {
                *found = self.search(probe, matches).map_or(Ids::ABSENT, narrow);
            }
        }
    }

    /// The probes of a batch, with their slots drawn into the cache.
    #[expect(clippy::cast_possible_truncation, reason = "hashes are cut on purpose")]
    fn start_probes(&self, keys: Keys, batch: Range<usize>) -> [Probe; BATCH] {
        let mut probes = [Probe::default(); BATCH];
        for (probe, at) in probes.iter_mut().zip(batch) {
            let hash = match keys {
                Keys::Ints(ints) => self.hasher.hash_one(ints.key(at)),
                Keys::Text(texts) => hash_text(&self.hasher, texts.get(at)),
            };
            // Linear probing needs better upper bits than the fast hash leaves on consecutive ids.
            let hash = (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            *probe = Probe {
                slot: (((hash >> 32) * self.slots.len() as u64) >> 32) as usize,
                tag: hash as u32 & !self.position_mask,
            };
        }
        std::hint::black_box(probes.iter().fold(0, |all, probe| all ^ self.slots[probe.slot]));
        probes
    }

    /// The first position that `matches`, or else the empty slot that ends the search.
    #[inline(always)]
    fn search(
        &self,
        Probe { mut slot, tag }: Probe,
        matches: impl Fn(usize) -> bool,
    ) -> Result<usize, usize> {
        loop {
            let entry = self.slots[slot];
            if entry == EMPTY {
                return Err(slot);
            }
            let position = (entry & self.position_mask) as usize - 1;
            if entry & !self.position_mask == tag && matches(position) {
                return Ok(position);
            }
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
    }
}

#[inline(always)]
fn same(keys: Keys, position: usize, wanted: Keys, at: usize) -> bool {
    match (keys, wanted) {
        (Keys::Text(a), Keys::Text(b)) => same_text(a.get(position), b.get(at)),
        (Keys::Ints(a), Keys::Ints(b)) => a.number(a.key(position)) == b.number(b.key(at)),
        _ => false,
    }
}
