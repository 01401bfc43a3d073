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

/// Sizes below this are tallied with no allocation, which would be much of a small comparison's time.
const TINY: usize = 32;
/// How many other sizes are listed before a table of them repays its clearing and reading.
const LISTED_FIRST: usize = 64;

/// A histogram in the making.
#[derive(Default)]
pub(super) struct Tally {
    tiny: [u64; TINY],
    tabled: Vec<u64>,
    listed: Vec<(u64, u64)>,
}

impl Tally {
    pub fn of(sizes: impl Iterator<Item = u64>) -> Self {
        let mut tally = Self::default();
        sizes.for_each(|size| tally.add(size, 1));
        tally
    }

    #[inline(always)]
    pub fn add(&mut self, size: u64, times: u64) {
        if size < TINY as u64 {
            self.tiny[index(size)] += times;
        } else if size < self.tabled.len() as u64 {
            self.tabled[index(size)] += times;
        } else {
            self.add_beyond(size, times);
        }
    }

    fn add_beyond(&mut self, size: u64, times: u64) {
        if size < TABLED as u64 && self.listed.len() >= LISTED_FIRST {
            self.tabled.resize((index(size) + 1).next_power_of_two(), 0);
            self.tabled[index(size)] = times;
        } else {
            self.listed.reserve(if self.listed.is_empty() { TINY } else { 1 });
            self.listed.push((size, times));
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        other.finish().0.into_iter().for_each(|(size, times)| self.add(size, times));
        self
    }

    #[inline]
    pub fn finish(self) -> Histogram {
        let (is_all_tiny, mut sizes) = (self.listed.is_empty(), self.listed);
        let mut used = (1..TINY).fold(0u32, |bits, size| bits | u32::from(self.tiny[size] > 0) << size);
        sizes.reserve(used.count_ones() as usize);
        while used != 0 {
            let size = used.trailing_zeros();
            sizes.push((size.into(), self.tiny[size as usize]));
            used &= used - 1;
        }
        if is_all_tiny {
            return Histogram(sizes);
        }
        sizes.extend((0..).zip(self.tabled).filter(|&(_, times)| times > 0));
        sizes.sort_unstable_by_key(|&(size, _)| size);
        sizes.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        sizes.shrink_to(TABLED);
        Histogram(sizes)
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
