//! Many short lists of numbers in one allocation.

use std::ops::Range;

use prefetch_index::prefetch_index;

use crate::{checkpoint_at, ensure_room, narrow};

#[derive(Clone)]
pub(crate) struct Lists {
    bounds: Vec<u32>,
    values: Vec<u32>,
}

impl Lists {
    pub fn with_capacity(lists: usize, values: usize) -> Self {
        ensure_room(lists + values, 4);
        let mut bounds = Vec::with_capacity(lists + 1);
        bounds.push(0);
        Self { bounds, values: Vec::with_capacity(values) }
    }

    /// List `l` lies between entries `l` and `l + 1` of `bounds`.
    pub fn new(bounds: Vec<u32>, values: Vec<u32>) -> Self {
        Self { bounds, values }
    }

    pub fn of_one_each(values: Vec<u32>) -> Self {
        ensure_room(values.len(), 4);
        Self { bounds: (0..=narrow(values.len())).collect(), values }
    }

    /// `count` lists, from each value with the number of its list. Values keep their order.
    pub fn grouped(count: usize, entries: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let entries = entries.enumerate().inspect(|&(at, _)| checkpoint_at(at)).map(|(_, entry)| entry);
        ensure_room(count, 4);
        // While the values are placed, entry `l + 1` is the next free place in list `l`.
        let mut bounds = vec![0u32; count + 2];
        entries.clone().for_each(|(list, _)| bounds[list as usize + 2] += 1);
        for at in 1..bounds.len() {
            bounds[at] += bounds[at - 1];
        }
        let total = bounds.pop().unwrap_or_default() as usize;
        ensure_room(total, 4);
        let mut values = vec![0; total];
        entries.for_each(|(list, value)| {
            let next = &mut bounds[list as usize + 1];
            values[*next as usize] = value;
            *next += 1;
        });
        Self { bounds, values }
    }

    /// For each value below `count`, the lists that hold it, ascending.
    pub fn inverse(&self, count: usize) -> Self {
        Self::grouped(count, self.values.iter().copied().zip(self.owners()))
    }

    /// The list that each of [`Lists::values`] is in. Lists of random lengths would mislead a nested loop's branches.
    fn owners(&self) -> impl Iterator<Item = u32> + Clone {
        ensure_room(self.values.len(), 3 * 4);
        let mut ended = vec![0; self.values.len() + 1];
        self.bounds[1..].iter().for_each(|&end| ended[end as usize] += 1);
        let running = |sum: &mut u32, ended| {
            *sum += ended;
            Some(*sum)
        };
        ended.into_iter().scan(0, running)
    }

    /// Whether each list ascends, with no value twice.
    pub fn are_ascending(&self) -> bool {
        let falls_at =
            |at: usize| (1..self.values.len()).contains(&at) && self.values[at - 1] >= self.values[at];
        let starts = self.bounds.windows(2).filter(|ends| ends[0] < ends[1]).map(|ends| ends[0] as usize);
        (0..self.values.len()).filter(|&at| falls_at(at)).count() == starts.filter(|&at| falls_at(at)).count()
    }

    pub fn without_empty(mut self) -> Self {
        self.bounds.dedup();
        self
    }

    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.values.extend(list);
        self.bounds.push(narrow(self.values.len()));
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Where a list lies in [`Lists::values`].
    #[inline]
    pub fn span(&self, at: usize) -> Range<usize> {
        self.bounds[at] as usize..self.bounds[at + 1] as usize
    }

    #[inline]
    pub fn get(&self, at: usize) -> &[u32] {
        &self.values[self.span(at)]
    }

    /// Tells that a list will soon be read.
    #[inline]
    pub fn prefetch(&self, at: usize) {
        prefetch_index(&self.values, self.bounds[at] as usize);
    }

    /// Where a value of an ascending list lies in [`Lists::values`].
    #[inline]
    pub fn position(&self, at: usize, wanted: u32) -> Option<usize> {
        const SHORT: usize = 8;
        let span = self.span(at);
        // Comparing a fixed number spares a branch on the list's length, which cannot be foreseen.
        let place = match self.values[span.start..].first_chunk::<SHORT>() {
            Some(near) if span.len() <= SHORT => {
                let equal = (0..SHORT).fold(0u32, |bits, at| bits | u32::from(near[at] == wanted) << at);
                equal.trailing_zeros() as usize
            }
            _ => self.get(at).binary_search(&wanted).ok()?,
        };
        (place < span.len()).then_some(span.start + place)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        self.bounds.windows(2).map(|ends| &self.values[ends[0] as usize..ends[1] as usize])
    }

    /// All the lists, end to end.
    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// Replaces each value by its rank among the distinct ones, and returns those.
    pub fn compact(&mut self) -> Vec<u32> {
        let mut distinct = self.values.clone();
        distinct.sort_unstable();
        distinct.dedup();
        self.values
            .iter_mut()
            .for_each(|value| *value = narrow(distinct.partition_point(|other| other < value)));
        distinct
    }

    pub fn renumber(&mut self, numbers: &[u32]) {
        self.values.iter_mut().for_each(|value| *value = numbers[*value as usize]);
    }
}
