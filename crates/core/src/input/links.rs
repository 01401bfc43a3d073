//! Items that are linked in pairs, and the clusters that chains of links make.

use std::ops::Range;

use super::{IntEncoder, Ints, Labels};
use crate::{Error, Result, check_item_count, checkpoint_at, ensure_room, ensure_room_to_grow, narrow};

/// Pairs of items, which are numbered in order of appearance.
pub struct Links {
    /// The distinct items.
    pub items: Labels,
    /// The two numbers of each pair, one pair after another.
    ends: Vec<u32>,
}

impl Links {
    /// The `mentions` in the range `ends` are pairs, one after another. The others only add items.
    pub fn new(mentions: &Labels, ends: Range<usize>) -> Result<Self> {
        let Labels { keys, names } = mentions;
        check_item_count(keys.len())?;
        let (low, high) = keys.bounds(0..keys.len());
        if names.is_some() && low < 0 {
            return Err(Error::invalid(
                "An item in the pairs is missing (None, NaN or NA). Remove those pairs first.",
            ));
        }
        let span = usize::try_from(high.abs_diff(low)).ok().filter(|&span| span / 2 < keys.len());
        let (mut numbers, firsts) = match span {
            Some(span) => number_close_keys(keys, low, span),
            None => number_any_keys(keys),
        };
        numbers.truncate(ends.end);
        numbers.drain(..ends.start);
        Ok(Self { items: Labels { keys: keys.gather(&firsts), names: names.clone() }, ends: numbers })
    }

    pub fn pairs(&self) -> &[[u32; 2]] {
        self.ends.as_chunks().0
    }

    /// Each item's cluster, numbered in order of appearance, if only the pairs at some positions link.
    pub fn components(&self, links: impl Fn(usize) -> bool) -> Vec<u32> {
        let mut forest = Forest::new(self.items.len());
        for (at, &pair) in self.pairs().iter().enumerate() {
            checkpoint_at(at);
            if links(at) {
                forest.join(pair);
            }
        }
        numbered_trees(forest.parents)
    }
}

/// Each key's number, and the position at which each number first appears.
type Numbered = (Vec<u32>, Vec<u32>);

/// For keys from `low` to `low + span`, which have a slot each.
fn number_close_keys(keys: &Ints, low: i64, span: usize) -> Numbered {
    const UNSEEN: u32 = u32::MAX;
    ensure_room(2 * keys.len() + span, 4);
    let (mut slots, mut numbers) = (vec![UNSEEN; span + 1], Vec::with_capacity(keys.len()));
    let (mut firsts, mut count) = (vec![0; keys.len().min(span + 1) + 1], 0);
    keys.for_each_block(0..keys.len(), |start, block| {
        // Whether a key is new cannot be predicted, so nothing branches on it.
        numbers.extend((start..).zip(block).map(|(at, &key)| {
            // Only a thread that writes to the array meanwhile can put a key out of range.
            let slot = &mut slots[usize::try_from(key.wrapping_sub(low)).unwrap_or(span).min(span)];
            let number = count.min(*slot);
            (*slot, firsts[count as usize]) = (number, narrow(at));
            count += u32::from(number == count);
            number
        }));
    });
    firsts.truncate(count as usize);
    (numbers, firsts)
}

fn number_any_keys(keys: &Ints) -> Numbered {
    ensure_room(keys.len(), 4);
    let (mut encoder, mut firsts) = (IntEncoder::default(), Vec::new());
    let number = |at| {
        checkpoint_at(at);
        let number = encoder.code(keys.key(at)).cast_unsigned();
        if number as usize == firsts.len() {
            ensure_room_to_grow(firsts.len(), 4);
            firsts.push(narrow(at));
        }
        number
    };
    ((0..keys.len()).map(number).collect(), firsts)
}

/// Disjoint sets of items. Each is a tree whose root is its first item.
pub(crate) struct Forest {
    parents: Vec<u32>,
}

impl Forest {
    pub fn new(items: usize) -> Self {
        ensure_room(items, 4);
        Self { parents: (0..narrow(items)).collect() }
    }

    #[inline]
    fn root(&mut self, mut item: u32) -> u32 {
        loop {
            let parent = self.parents[item as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parents[item as usize] = grandparent;
            item = grandparent;
        }
    }

    /// Joins the sets of two items. Returns their roots, the one that stays first, unless they were one set.
    #[inline]
    pub fn join(&mut self, [a, b]: [u32; 2]) -> Option<[u32; 2]> {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        (a != b).then(|| [a.min(b), a.max(b)])
    }
}

/// Each item's tree, numbered in order of appearance. No item may come before its parent.
pub(crate) fn numbered_trees(parents: Vec<u32>) -> Vec<u32> {
    let (mut labels, mut count) = (parents, 0);
    for item in 0..labels.len() {
        checkpoint_at(item);
        let parent = labels[item] as usize;
        labels[item] = if parent == item { count } else { labels[parent] };
        count += u32::from(parent == item);
    }
    labels
}
