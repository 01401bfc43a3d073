//! Turns one side's label keys into row or column numbers.

use foldhash::HashMap;

use super::{BLOCK, IntEncoder, Ints, blocks};
use crate::{checkpoint, checkpoint_at, ensure_room, narrow};

/// Below this many items, guessing from a sample saves nothing.
const GUESS_FROM: usize = 16 * SAMPLED;
const SAMPLED: usize = 1024;
/// Up to this many scattered labels are looked up as they are read, with no memory per item.
const FEW_LABELS: usize = 4096;

pub(crate) enum Axis {
    /// Keys that lie close together are numbered from the lowest.
    Offset {
        low: i64,
        width: u32,
    },
    Lookup(Box<IntEncoder>),
    /// Each item's number, kept so that it is hashed only once.
    Stored {
        numbers: Vec<u32>,
        keys: Vec<i64>,
    },
}

impl Axis {
    /// Axes that probably hold every key.
    pub fn guess_both(keys: [&Ints; 2]) -> Option<[Axis; 2]> {
        if keys[0].len() < GUESS_FROM {
            return None;
        }
        Some([Self::guess(keys[0])?, Self::guess(keys[1])?])
    }

    fn guess(keys: &Ints) -> Option<Axis> {
        let (low, high) =
            sample(keys).fold((i64::MAX, i64::MIN), |(low, high), key| (low.min(key), high.max(key)));
        // Rare labels tend to have the high numbers.
        let margin = (high.abs_diff(low) / 64 + 2).cast_signed();
        let offset =
            Self::offset(low.saturating_sub(margin), high.saturating_add(margin.max(24)), FEW_LABELS);
        offset.or_else(|| Self::lookup(sample(keys), SAMPLED / 4))
    }

    /// An axis that holds every key.
    pub fn fit(keys: &Ints) -> Axis {
        let items = keys.len();
        Self::offset_for(keys)
            .or_else(|| {
                Self::lookup(blocks(0..items).flatten().map(|at| keys.key(at)), FEW_LABELS.min(items / 8))
            })
            .unwrap_or_else(|| Self::stored(keys))
    }

    /// Every item's number on an axis that holds every key, and the key of each number. `None` if the
    /// keys changed meanwhile.
    pub fn number_all(keys: &Ints) -> Option<(Ints, Vec<i64>)> {
        let Some(Axis::Offset { low, width }) = Self::offset_for(keys) else {
            return Self::number_as_the_first(keys).or_else(|| {
                let (numbers, keys) = encoded(keys);
                Some((numbers.into(), keys))
            });
        };
        ensure_room(width as usize, 8);
        let are_numbers = low == 0 && !keys.is_lent() && matches!(keys, Ints::I8(_) | Ints::I16(_));
        let numbers = if are_numbers { keys.clone() } else { keys.offsets(low, width)? };
        Some((numbers, (0..width).map(|number| low + i64::from(number)).collect()))
    }

    /// If the first items have every label, threads can share the rest.
    fn number_as_the_first(keys: &Ints) -> Option<(Ints, Vec<i64>)> {
        (keys.len() >= 4 * GUESS_FROM).then_some(())?;
        let axis = Self::lookup((0..GUESS_FROM).map(|at| keys.key(at)), SAMPLED)?;
        let numbers = Ints::collect(keys.len(), |start, wide| {
            let numbers = &mut [0; BLOCK][..wide.len()];
            let are_known = axis.read(keys, start, numbers);
            wide.iter_mut().zip(numbers).for_each(|(wide, number)| *wide = (*number).into());
            are_known
        })?;
        Some((numbers, (0..axis.width()).map(|number| axis.key(number)).collect()))
    }

    fn offset_for(keys: &Ints) -> Option<Axis> {
        let (low, high) = if keys.is_empty() { (0, 0) } else { keys.bounds(0..keys.len()) };
        Self::offset(low, high, keys.len() + 64)
    }

    fn offset(low: i64, high: i64, widest: usize) -> Option<Axis> {
        let span = usize::try_from(high.abs_diff(low)).ok().filter(|&span| span < widest)?;
        Some(Axis::Offset { low, width: narrow(span + 1) })
    }

    fn lookup(mut keys: impl Iterator<Item = i64>, most: usize) -> Option<Axis> {
        let mut encoder = Box::new(IntEncoder::default());
        keys.all(|key| (encoder.code(key).cast_unsigned() as usize) < most).then_some(Axis::Lookup(encoder))
    }

    fn stored(keys: &Ints) -> Axis {
        let (numbers, keys) = encoded(keys);
        Axis::Stored { numbers, keys }
    }

    pub fn width(&self) -> usize {
        match self {
            Axis::Offset { width, .. } => *width as usize,
            Axis::Lookup(encoder) => encoder.keys().len(),
            Axis::Stored { keys, .. } => keys.len(),
        }
    }

    pub fn key(&self, number: usize) -> i64 {
        match self {
            Axis::Offset { low, .. } => low.wrapping_add(number as i64),
            Axis::Lookup(encoder) => encoder.keys()[number],
            Axis::Stored { keys, .. } => keys[number],
        }
    }

    /// The number that `key` has, if the axis has room for it.
    pub fn number(&self, key: i64) -> Option<usize> {
        match self {
            Axis::Offset { low, width } => {
                usize::try_from(key.checked_sub(*low)?).ok().filter(|&number| number < *width as usize)
            }
            Axis::Lookup(encoder) => encoder.find(key).map(|number| number as usize),
            Axis::Stored { keys, .. } => keys.iter().position(|&known| known == key),
        }
    }

    /// Writes the numbers of the items from `start` on. Returns whether each has one.
    pub fn read(&self, keys: &Ints, start: usize, numbers: &mut [u32]) -> bool {
        match self {
            Axis::Offset { low, width } => keys.read_offsets(start, *low, *width, numbers),
            Axis::Lookup(encoder) => {
                let mut block = [0; BLOCK];
                keys.read_keys(start, &mut block[..numbers.len()]);
                numbers
                    .iter_mut()
                    .zip(block)
                    .all(|(number, key)| encoder.find(key).map(|found| *number = found).is_some())
            }
            Axis::Stored { numbers: all, .. } => {
                numbers.copy_from_slice(&all[start..start + numbers.len()]);
                true
            }
        }
    }

    /// For each number, the position of its key in `keys`, or `absent`.
    pub fn positions_in(&self, keys: impl Iterator<Item = Option<i64>>, absent: u32) -> Vec<u32> {
        ensure_room(self.width(), 4 + 40);
        let keys = keys.enumerate().inspect(|&(at, _)| checkpoint_at(at));
        let keys = keys.filter_map(|(at, key)| Some((key?, narrow(at))));
        if let Axis::Stored { keys: own, .. } = self {
            let by_key = HashMap::from_iter(keys);
            let position = |key| by_key.get(key).copied().unwrap_or(absent);
            return own.iter().inspect(|_| checkpoint(8)).map(position).collect();
        }
        let mut positions = vec![absent; self.width()];
        keys.filter_map(|(key, at)| Some((self.number(key)?, at)))
            .for_each(|(number, at)| positions[number] = at);
        positions
    }

    /// Frees what is held per item. The axis can name its rows afterwards, but not read.
    pub fn forget_items(&mut self) {
        if let Axis::Stored { numbers, .. } = self {
            *numbers = Vec::new();
        }
    }
}

/// Each key's number in order of first appearance, and the key of each number.
fn encoded(keys: &Ints) -> (Vec<u32>, Vec<i64>) {
    let mut encoder = IntEncoder::default();
    ensure_room(keys.len(), 2 * 4);
    let mut numbers = Vec::with_capacity(keys.len());
    keys.for_each_block(0..keys.len(), |_, keys| encoder.code_all(keys, &mut numbers));
    (numbers, encoder.into_keys())
}

/// Short runs from all over the column, both ends included.
fn sample(keys: &Ints) -> impl Iterator<Item = i64> {
    const RUN: usize = 8;
    const RUNS: usize = SAMPLED / RUN;
    let last = keys.len() - RUN;
    let starts = (0..RUNS - 1).map(move |run| run * (last / (RUNS - 1))).chain([last]);
    starts.flat_map(move |start| {
        let mut run = [0; RUN];
        keys.read_keys(start, &mut run);
        run
    })
}
