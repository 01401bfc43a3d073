//! An input whose values have been sorted by group, so that each group's lie together.

use std::ops::Range;
use std::sync::OnceLock;

use crate::input::{BLOCK, blocks};
use crate::numeric::index;
use crate::{Ids, Ints, Labels, Partition, Result, ensure_room, narrow};

/// The code of an item that is left out and has no group. It is the lowest.
pub(super) const LEFT_OUT: i32 = -2;

pub(super) struct Divided {
    values: Labels,
    /// Where each code's values start, from [`LEFT_OUT`] on, and then the end.
    bounds: Vec<u32>,
    /// These two are in the order given.
    ids: Option<Ids>,
    codes: Ints,
    /// Where each of the values was given.
    positions: OnceLock<Ints>,
}

impl Divided {
    /// `codes` has each value's group, below `groups`. No host may lend them.
    pub fn new(Partition { ids, labels }: Partition, codes: Ints, groups: usize) -> Self {
        ensure_room(groups, 2 * 4);
        let (mut bounds, mut numbers) = (vec![0; number(groups as i64) + 1], [0; BLOCK]);
        for block in blocks(0..codes.len()) {
            let numbers = &mut numbers[..block.len()];
            read_numbers(&codes, block.start, numbers);
            numbers.iter().for_each(|&number| bounds[number as usize + 1] += 1);
        }
        (1..bounds.len()).for_each(|at| bounds[at] += bounds[at - 1]);
        let values = Labels { keys: sorted(&labels.keys, &codes, &bounds), ..labels };
        Self { values, bounds, ids, codes, positions: OnceLock::new() }
    }

    pub fn span(&self, code: i64) -> Range<usize> {
        self.bounds[number(code)] as usize..self.bounds[number(code) + 1] as usize
    }

    pub fn values(&self, code: i64) -> Labels {
        Labels { keys: self.values.keys.slice(self.span(code)), names: self.values.names.clone() }
    }

    pub fn positions(&self, code: i64) -> Vec<u32> {
        let all = self.positions.get_or_init(|| {
            ensure_room(self.codes.len(), 2 * 4);
            sorted(&Vec::from_iter(0..narrow(self.codes.len())).into(), &self.codes, &self.bounds)
        });
        self.span(code).map(|at| narrow(index(all.key(at).cast_unsigned()))).collect()
    }

    pub fn has_ids(&self) -> bool {
        self.ids.is_some()
    }

    pub fn ids(&self, code: i64) -> Result<Option<Ids>> {
        self.ids.as_ref().map(|ids| ids.at(&self.positions(code), ids.kind())).transpose()
    }
}

/// A code's place among the bounds.
fn number(code: i64) -> usize {
    index(code.abs_diff(LEFT_OUT.into()))
}

fn read_numbers(codes: &Ints, start: usize, numbers: &mut [u32]) {
    codes.read_offsets(start, LEFT_OUT.into(), u32::MAX, numbers);
}

fn sorted(values: &Ints, codes: &Ints, bounds: &[u32]) -> Ints {
    let mut cursors = bounds.to_vec();
    values.scatter(|start, places| {
        read_numbers(codes, start, places);
        for place in places {
            let cursor = &mut cursors[*place as usize];
            *place = std::mem::replace(cursor, *cursor + 1);
        }
    })
}
