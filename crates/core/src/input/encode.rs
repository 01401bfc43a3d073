//! Gives each distinct value a code, in order of first appearance.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use prefetch_index::prefetch_index;

use super::{MISSING, Texts};
use crate::{Result, checkpoint_at, ensure_room, ensure_room_to_grow, narrow, parallel};

#[derive(Default)]
pub struct IntEncoder {
    hasher: RandomState,
    codes: HashTable<u32>,
    keys: Vec<i64>,
}

impl IntEncoder {
    #[inline]
    pub fn code(&mut self, key: i64) -> i32 {
        let hash = self.hasher.hash_one(key);
        match self.codes.find(hash, |&code| self.keys[code as usize] == key) {
            Some(code) => code.cast_signed(),
            None => self.add(hash, key),
        }
    }

    #[inline]
    pub fn find(&self, key: i64) -> Option<u32> {
        self.codes.find(self.hasher.hash_one(key), |&code| self.keys[code as usize] == key).copied()
    }

    /// Appends the code of each key.
    pub(super) fn code_all(&mut self, keys: &[i64], codes: &mut Vec<u32>) {
        const CACHED_KEYS: usize = 1 << 19;
        if self.keys.len() > CACHED_KEYS {
            let likely =
                keys.iter().filter_map(|&key| self.codes.iter_hash(self.hasher.hash_one(key)).next());
            likely.for_each(|&code| prefetch_index(&self.keys, code as usize));
        }
        codes.extend(keys.iter().map(|&key| self.code(key).cast_unsigned()));
    }

    fn add(&mut self, hash: u64, key: i64) -> i32 {
        let code = narrow(self.keys.len());
        // The other side's encoder may be growing at the same moment.
        ensure_room_to_grow(self.keys.len(), 2 * 13);
        self.keys.push(key);
        self.codes.insert_unique(hash, code, |&code| {
            checkpoint_at(code as usize);
            self.hasher.hash_one(self.keys[code as usize])
        });
        code.cast_signed()
    }

    /// The distinct keys so far, by code.
    pub fn keys(&self) -> &[i64] {
        &self.keys
    }

    pub fn into_keys(self) -> Vec<i64> {
        self.keys
    }
}

#[derive(Default)]
pub struct TextEncoder {
    hasher: RandomState,
    codes: HashTable<u32>,
    names: Texts,
    /// Recent short texts, each in the slot that its words choose. Empty until it would pay.
    recent: Vec<(Words, i32)>,
    searches: usize,
}

const RECENT_BITS: u32 = 12;

/// All the bytes of a text of 1 to 16 of them, read without a branch on its length.
#[derive(Clone, Copy, Default, PartialEq)]
struct Words {
    front: u64,
    back: u64,
    len: u32,
}

impl Words {
    #[inline(always)]
    fn of(text: &[u8]) -> Option<Self> {
        let len = text.len();
        let four =
            |at: usize| text[at..].first_chunk().map_or(0, |&bytes| u64::from(u32::from_le_bytes(bytes)));
        let (front, back) = match len {
            4..=16 => {
                let step = len / 8 * 4;
                (four(0) | four(step) << 32, four(len - 4) | four(len - 4 - step) << 32)
            }
            1..4 => (u64::from(text[0]) | u64::from(text[len / 2]) << 8, text[len - 1].into()),
            _ => return None,
        };
        Some(Self { front, back, len: narrow(len) })
    }

    #[inline(always)]
    fn slot(self) -> usize {
        let mixed =
            self.front.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ self.back.wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        (mixed >> (64 - RECENT_BITS)) as usize
    }
}

impl TextEncoder {
    #[inline(always)]
    pub fn code(&mut self, text: &[u8]) -> Result<i32> {
        let Some(words) = Words::of(text) else { return self.search(text) };
        if let Some(&(known, code)) = self.recent.get(words.slot())
            && known == words
        {
            return Ok(code);
        }
        let code = self.search(text)?;
        if let Some(slot) = self.recent.get_mut(words.slot()) {
            *slot = (words, code);
        }
        Ok(code)
    }

    fn search(&mut self, text: &[u8]) -> Result<i32> {
        self.searches += 1;
        if self.searches == 1 << RECENT_BITS {
            self.recent.resize(1 << RECENT_BITS, Default::default());
        }
        let hash = hash_text(&self.hasher, text);
        match self.codes.find(hash, |&code| same_text(self.names.get(code as usize), text)) {
            Some(code) => Ok(code.cast_signed()),
            None => self.add(hash, text),
        }
    }

    fn add(&mut self, hash: u64, text: &[u8]) -> Result<i32> {
        let code = narrow(self.names.len());
        ensure_room_to_grow(self.names.len(), 2 * 5);
        self.names.push(text)?;
        self.codes.insert_unique(hash, code, |&code| {
            checkpoint_at(code as usize);
            hash_text(&self.hasher, self.names.get(code as usize))
        });
        Ok(code.cast_signed())
    }

    /// Writes the code of `text(at)` to `codes[at]`, or [`MISSING`] where there is no text.
    pub fn code_all<'a>(
        &mut self,
        codes: &mut [i32],
        text: impl Fn(usize) -> Option<&'a [u8]> + Sync,
    ) -> Result<()> {
        let share = codes.len().div_ceil(parallel::threads_for(codes.len().saturating_mul(4))).max(1);
        // The first share goes on with this encoder. Others start their own, and are renumbered after.
        let shares = codes
            .chunks_mut(share)
            .enumerate()
            .map(|(part, codes)| (part * share, codes, std::mem::take(self)));
        let done = parallel::each(shares.collect(), |(start, codes, mut encoder)| {
            for (at, code) in (start..).zip(codes.iter_mut()) {
                checkpoint_at(at);
                *code = match text(at) {
                    Some(text) => encoder.code(text)?,
                    None => MISSING,
                };
            }
            Ok((start, codes, encoder))
        });
        for share in done {
            match share? {
                (0, _, encoder) => *self = encoder,
                (_, codes, encoder) => {
                    ensure_room(encoder.names.len(), 8);
                    let names = encoder.names.iter().enumerate().inspect(|&(at, _)| checkpoint_at(at));
                    renumber(codes, &names.map(|(_, name)| self.code(name)).collect::<Result<Vec<i32>>>()?);
                }
            }
        }
        Ok(())
    }

    /// The distinct texts so far, by code.
    pub fn names(&self) -> &Texts {
        &self.names
    }

    pub fn into_names(self) -> Texts {
        self.names
    }
}

/// Replaces each code by its entry in `new`, and any that has none by [`MISSING`].
pub fn renumber(codes: &mut [i32], new: &[i32]) {
    codes
        .iter_mut()
        .for_each(|code| *code = new.get(code.cast_unsigned() as usize).copied().unwrap_or(MISSING));
}

#[inline(always)]
pub(super) fn hash_text(state: &RandomState, text: &[u8]) -> u64 {
    use std::hash::Hasher;
    let mut hasher = state.build_hasher();
    hasher.write(text);
    hasher.finish()
}

/// Equality that spares short texts a call to `memcmp`.
#[inline(always)]
pub(super) fn same_text(a: &[u8], b: &[u8]) -> bool {
    fn same_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        (a.first_chunk::<N>() == b.first_chunk()) & (a.last_chunk::<N>() == b.last_chunk())
    }
    a.len() == b.len()
        && match a.len() {
            1..4 => (a[0] == b[0]) & (a[a.len() / 2] == b[a.len() / 2]) & (a.last() == b.last()),
            4..8 => same_ends::<4>(a, b),
            8..16 => same_ends::<8>(a, b),
            16..=32 => same_ends::<16>(a, b),
            _ => a == b,
        }
}
