//! Which classes one side of a difference finds better than the other.

use foldhash::HashMap;
use serde::Serialize;
use ts_rs::TS;

use crate::least::least;
use crate::{Comparison, Labels, Side, Value, checkpoint_at, ensure_room, parallel};

/// The most classes in each list.
const LISTED: usize = 5;
/// How many units make 1. The least F1 keeps every digit, and billions of runs add up within 128 bits.
const UNITS: f64 = (1u128 << 95) as f64;

#[expect(clippy::cast_possible_truncation, reason = "an F1 is a whole number of units")]
fn in_units(f1: f64) -> u128 {
    (f1 * UNITS) as u128
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ClassChange {
    #[ts(type = "Label")]
    pub label: Value,
    /// The label's key in the ground truth.
    #[serde(skip)]
    pub key: i64,
    pub size: u64,
    /// The F1 of its best cluster on each side, or the mean of that over the runs.
    pub a: f64,
    pub b: f64,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    key: i64,
    size: u64,
    /// In whole units, so that the order of the runs changes no bit.
    f1: [u128; 2],
    runs: [u32; 2],
}

/// Takes the runs of both sides in turn.
pub(super) struct Changes<'a> {
    gt: &'a Labels,
    classes: Vec<Sums>,
    /// The place of each class's key. It is made only if a run lists the classes otherwise than the first.
    places: Option<HashMap<i64, usize>>,
}

impl<'a> Changes<'a> {
    pub fn new(gt: &'a Labels) -> Self {
        Self { gt, classes: Vec::new(), places: None }
    }

    /// `side` is 0 for a, and 1 for b.
    pub fn add(&mut self, side: usize, comparison: &Comparison) {
        let (table, classes) = (comparison.table(), comparison.table().classes());
        ensure_room(classes.len(), 8 + 4 * size_of::<Sums>());
        let mut best = vec![0.0f64; classes.len()];
        for (cell, scores) in table.cells().iter().zip(table.cell_scores()) {
            best[cell.class as usize] = best[cell.class as usize].max(scores.f1);
        }
        let (is_first, mut listed) = (self.classes.is_empty(), 0);
        self.classes.reserve(classes.len().saturating_sub(self.classes.len()));
        for (class, f1) in best.into_iter().enumerate().take(table.groups(Side::Gt)) {
            checkpoint_at(class);
            // A join may have turned integer labels into codes.
            let is_recoded = self.gt.names.is_none() && classes.source().names.is_some();
            let key =
                classes.labels()[class].key().filter(|&key| key >= 0 || classes.source().names.is_none());
            let key =
                if is_recoded { key.and_then(|_| self.gt.key_of(&classes.value(class).into())) } else { key };
            let Some(key) = key else { continue };
            let is_in_order = is_first || self.classes.get(listed).is_some_and(|sums| sums.key == key);
            let place = if is_in_order { listed } else { self.place_of(key) };
            listed += 1;
            if place == self.classes.len() {
                self.classes.push(Sums { key, ..Sums::default() });
            }
            let sums = &mut self.classes[place];
            sums.size = sums.size.max(classes.sizes()[class]);
            (sums.f1[side], sums.runs[side]) = (sums.f1[side] + in_units(f1), sums.runs[side] + 1);
        }
    }

    /// A new key gets the next place.
    fn place_of(&mut self, key: i64) -> usize {
        let places =
            self.places.get_or_insert_with(|| self.classes.iter().map(|sums| sums.key).zip(0..).collect());
        *places.entry(key).or_insert(self.classes.len())
    }

    /// The classes that gain most in a, and those that lose most, by the change in F1 times their size.
    pub fn largest(&self) -> [Vec<ClassChange>; 2] {
        let means =
            |sums: &Sums| [0, 1].map(|side| sums.f1[side] as f64 / UNITS / f64::from(sums.runs[side]));
        parallel::both(4 * self.classes.len(), [1.0, -1.0], |sign: f64| {
            let in_both = self.classes.iter().enumerate().filter(|(_, sums)| !sums.runs.contains(&0));
            let gain = |sums: &Sums| sign * (means(sums)[0] - means(sums)[1]) * sums.size as f64;
            let gains =
                in_both.map(|(at, sums)| (gain(sums), sums.key, at)).filter(|&(gain, ..)| gain > 1e-12);
            // The bits of positive floats are in their order.
            least(gains.map(|(gain, key, at)| (!gain.to_bits(), key, at)), LISTED)
        })
        .map(|listed| {
            let change = |(_, key, at): (u64, i64, usize)| {
                let (sums, label) = (&self.classes[at], self.gt.value(key)?);
                Some(ClassChange { label, key, size: sums.size, a: means(sums)[0], b: means(sums)[1] })
            };
            listed.into_iter().filter_map(change).collect()
        })
    }
}
