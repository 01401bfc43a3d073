//! How many clusters or cells there are of each size. Most measures need nothing else, and a
//! histogram knows neither item order nor label names.

use crate::numeric::{Double, TABLED, index, k_ln_k};

/// `(size, how many have it)`, ascending, without size zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Histogram(pub Vec<(u64, u64)>);

impl Histogram {
    pub fn of<T: Copy + Into<u64>>(sizes: &[T]) -> Self {
        Tally::of(sizes.iter().map(|&size| size.into())).finish()
    }

    /// The number of groups.
    pub fn groups(&self) -> u64 {
        self.0.iter().map(|&(_, times)| times).sum()
    }

    /// The number of groups of this size.
    pub fn times(&self, size: u64) -> u64 {
        self.0.binary_search_by_key(&size, |&(size, _)| size).map_or(0, |at| self.0[at].1)
    }

    /// The size of the second largest group, or zero if there is only one.
    pub fn second_largest(&self) -> u64 {
        match self.0[..] {
            [.., (largest, 2..)] => largest,
            [.., (second, _), _] => second,
            _ => 0,
        }
    }

    pub fn items(&self) -> u64 {
        self.0.iter().map(|&(size, times)| size * times).sum()
    }

    /// The pairs of items that share a group.
    pub fn pairs(&self) -> u128 {
        self.0.iter().map(|&(size, times)| u128::from(size * times) * u128::from(size - 1) / 2).sum()
    }

    /// The sum of `size ln size` over the groups.
    pub fn size_ln_size(&self) -> Double {
        self.0.iter().map(|&(size, times)| k_ln_k(size) * times as f64).sum()
    }

    /// The size of each group, ascending.
    pub fn each(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.0.iter().flat_map(|&(size, times)| (0..times).map(move |_| size))
    }

    pub fn distinct(&self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        self.0.iter().map(|&(size, _)| size)
    }

    /// A function from a size in the histogram to its position.
    pub fn ranker(&self) -> impl Fn(u64) -> usize + Sync {
        let largest = self.distinct().next_back().unwrap_or(0);
        let mut small = vec![0; index(largest.min(8 * TABLED as u64)) + 1];
        for (rank, size) in self.distinct().enumerate() {
            if size < small.len() as u64 {
                small[index(size)] = rank;
            }
        }
        move |size| {
            if size < small.len() as u64 {
                small[index(size)]
            } else {
                self.0.partition_point(|&(other, _)| other < size)
            }
        }
    }
}

/// A histogram in the making.
#[derive(Default)]
pub(super) struct Tally {
    small: Vec<u64>,
    large: Vec<(u64, u64)>,
}

impl Tally {
    pub fn of(sizes: impl Iterator<Item = u64>) -> Self {
        let mut tally = Self::default();
        sizes.for_each(|size| tally.add(size, 1));
        tally
    }

    #[inline(always)]
    pub fn add(&mut self, size: u64, times: u64) {
        if size < self.small.len() as u64 {
            self.small[index(size)] += times;
        } else {
            self.add_beyond(size, times);
        }
    }

    fn add_beyond(&mut self, size: u64, times: u64) {
        if size < TABLED as u64 {
            self.small.resize((index(size) + 1).next_power_of_two().max(32), 0);
            self.small[index(size)] = times;
        } else {
            self.large.push((size, times));
        }
    }

    pub fn finish(mut self) -> Histogram {
        let mut sizes = Vec::with_capacity(self.small.len().min(64));
        sizes.extend((0..).zip(self.small).skip(1).filter(|&(_, times)| times > 0));
        self.large.sort_unstable();
        let runs = self.large.chunk_by(|a, b| a.0 == b.0);
        sizes.extend(runs.map(|run| (run[0].0, run.iter().map(|&(_, times)| times).sum())));
        Histogram(sizes)
    }

    pub fn merge(tallies: impl IntoIterator<Item = Tally>) -> Histogram {
        let merged = tallies.into_iter().reduce(|mut all, tally| {
            (0..).zip(tally.small).chain(tally.large).for_each(|(size, times)| all.add(size, times));
            all
        });
        merged.unwrap_or_default().finish()
    }
}

/// The histograms of a table's rows, columns and cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sizes {
    pub n: u64,
    pub rows: Histogram,
    pub columns: Histogram,
    pub cells: Histogram,
}

impl Sizes {
    pub fn new(rows: Histogram, columns: Histogram, cells: Histogram) -> Self {
        Self { n: rows.items(), rows, columns, cells }
    }
}
