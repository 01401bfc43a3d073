//! Finds the position of an id. Work goes a batch at a time in short loops, so that the
//! processor waits for many cache misses at once.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;

use super::encode::{hash_text, same_text};
use super::ids::Keys;
use super::{Ids, narrow};
use crate::parallel;

const BATCH: usize = 128;
const EMPTY: u32 = 0;

/// Open addressing. A slot holds a position plus one, with hash bits in the room left above it.
pub(super) struct Index {
    slots: Vec<u32>,
    position_mask: u32,
    scheme: Scheme,
    pub(super) first_repeat: Option<(usize, usize)>,
}

enum Scheme {
    /// Integers close together have a slot each, at this offset.
    Direct(i64),
    Hashed(RandomState),
}

/// Where a search starts, and the hash bits that a match must carry.
#[derive(Clone, Copy, Default)]
struct Probe {
    slot: usize,
    tag: u32,
}

impl Index {
    pub(super) fn new(keys: Keys) -> Self {
        let count = keys.len();
        let mut slots = count.saturating_mul(2).max(2);
        let mut scheme = Scheme::Hashed(RandomState::default());
        if let (Keys::Ints(ints), 1..) = (keys, count) {
            let (low, high) = ints.bounds(0..count);
            if let Some(span) = usize::try_from(high.abs_diff(low)).ok().filter(|&span| span < slots) {
                // The spare slot stays empty, and answers for every integer out of range.
                (slots, scheme) = (span + 2, Scheme::Direct(low));
            }
        }
        let position_mask = u32::MAX >> narrow(count.max(1)).leading_zeros();
        let mut index = Self { slots: vec![EMPTY; slots], position_mask, scheme, first_repeat: None };
        let mut probes = [Probe::default(); BATCH];
        for batch in batches(0..count) {
            index.start_probes(keys, batch.clone(), &mut probes);
            for (at, &probe) in batch.zip(&probes) {
                match index.search(probe, |earlier| index.same(keys, earlier, keys, at)) {
                    Ok(earlier) => drop(index.first_repeat.get_or_insert((earlier, at))),
                    Err(slot) => index.slots[slot] = probe.tag | narrow(at + 1),
                }
            }
        }
        index
    }

    /// The position of each of `wanted` among `keys`, from which this index was built.
    pub(super) fn positions(&self, keys: Keys, wanted: Keys) -> Vec<u32> {
        const CHUNK: usize = 1 << 15;
        let mut positions = vec![0; wanted.len()];
        let chunks = positions.chunks_mut(CHUNK).enumerate().collect();
        parallel::map(wanted.len() * 4, chunks, |(chunk, found): (usize, &mut [u32])| {
            let start = chunk * CHUNK;
            for (batch, found) in batches(start..start + found.len()).zip(found.chunks_mut(BATCH)) {
                self.find_batch(keys, wanted, batch, found);
            }
        });
        positions
    }

    fn find_batch(&self, keys: Keys, wanted: Keys, batch: Range<usize>, found: &mut [u32]) {
        let mut probes = [Probe::default(); BATCH];
        self.start_probes(wanted, batch.clone(), &mut probes);
        for (found, &probe) in found.iter_mut().zip(&probes) {
            *found = self.search(probe, |_| true).map_or(Ids::ABSENT, narrow);
        }
        if let Keys::Text(texts) = keys {
            let candidates = found.iter().filter(|&&found| found != Ids::ABSENT);
            let first_bytes = candidates.filter_map(|&found| texts.get(found as usize).first());
            std::hint::black_box(first_bytes.fold(0, |all, byte| all ^ byte));
        }
        for ((at, found), &probe) in batch.zip(found).zip(&probes) {
            let matches = |position| self.same(keys, position, wanted, at);
            if *found != Ids::ABSENT && !matches(*found as usize) {
                *found = self.search(probe, matches).map_or(Ids::ABSENT, narrow);
            }
        }
    }

    /// Fills in the probes of a batch and draws their slots into the cache.
    #[expect(clippy::cast_possible_truncation, reason = "hashes are cut on purpose")]
    fn start_probes(&self, keys: Keys, batch: Range<usize>, probes: &mut [Probe; BATCH]) {
        let slots = self.slots.len() as u64;
        let probes = &mut probes[..batch.len()];
        let from_hash = |hash: u64| Probe {
            slot: (((hash >> 32) * slots) >> 32) as usize,
            tag: hash as u32 & !self.position_mask,
        };
        match (keys, &self.scheme) {
            (Keys::Ints(ints), scheme) => {
                let mut numbers = [0; BATCH];
                ints.read_keys(batch.start, &mut numbers[..batch.len()]);
                for (probe, number) in probes.iter_mut().zip(numbers) {
                    *probe = match scheme {
                        Scheme::Direct(low) => Probe {
                            slot: number.wrapping_sub(*low).cast_unsigned().min(slots - 1) as usize,
                            tag: 0,
                        },
                        Scheme::Hashed(state) => from_hash(spread(state.hash_one(number))),
                    };
                }
            }
            (Keys::Text(texts), Scheme::Hashed(state)) => {
                for (probe, at) in probes.iter_mut().zip(batch) {
                    *probe = from_hash(spread(hash_text(state, texts.get(at))));
                }
            }
            (Keys::Text(_), Scheme::Direct(_)) => unreachable!("text is only sought among text"),
        }
        std::hint::black_box(probes.iter().fold(0, |all, probe| all ^ self.slots[probe.slot]));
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
            if matches!(self.scheme, Scheme::Direct(_)) {
                return Err(slot);
            }
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
    }

    #[inline(always)]
    fn same(&self, keys: Keys, position: usize, wanted: Keys, at: usize) -> bool {
        match (keys, wanted) {
            (Keys::Text(a), Keys::Text(b)) => same_text(a.get(position), b.get(at)),
            (Keys::Ints(a), Keys::Ints(b)) => {
                let key = b.key(at);
                let same_key = matches!(self.scheme, Scheme::Direct(_)) || a.key(position) == key;
                same_key && a.number(key) == b.number(key)
            }
            _ => false,
        }
    }
}

/// Linear probing needs better upper bits than the fast hash leaves on consecutive ids.
#[inline(always)]
fn spread(hash: u64) -> u64 {
    (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn batches(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let end = range.end;
    range.step_by(BATCH).map(move |start| start..end.min(start + BATCH))
}
