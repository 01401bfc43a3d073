//! What takes one pass over the cells, knowing each cell's row and column.

use std::ops::{AddAssign, Mul};

use crate::count::{Counts, Entry, Histogram, Sizes};
use crate::numeric::Double;
use crate::{Side, ensure_room, narrow, parallel};

/// Sums over the items of their own precision and recall.
#[derive(Clone, Copy)]
pub(crate) struct BCubed {
    pub n: u64,
    pub precision: Double,
    pub recall: Double,
}

impl BCubed {
    pub fn precision(&self) -> f64 {
        (self.precision / self.n as f64).hi
    }

    pub fn recall(&self) -> f64 {
        (self.recall / self.n as f64).hi
    }

    pub fn f1(&self) -> f64 {
        (self.precision * self.recall)
            .scaled(2.0)
            .ratio_or((self.precision + self.recall) * self.n as f64, 0.0)
    }
}

pub(crate) struct Overlaps {
    pub bcubed: BCubed,
    /// The sum of the items' element-centric scores.
    pub element_centric: Double,
    /// The items in the largest cell of their row.
    pub row_majorities: u64,
    /// The items in the largest cell of their column.
    pub column_majorities: u64,
    /// The clusters that equal a class.
    pub exact_clusters: u64,
}

/// One thread's totals. `Square` holds the square of the number of items.
struct Pass<Square> {
    /// For each size, the squared counts of the cells whose row, whose column, and whose larger of
    /// the two has it. They stay integers until the last step, so no order can change the result.
    squares: Vec<[Square; 3]>,
    column_maxima: Vec<u64>,
    row_majorities: u64,
    exact_clusters: u64,
}

impl Overlaps {
    pub fn of(counts: &Counts, sizes: &Sizes) -> Self {
        if sizes.n <= u32::MAX.into() {
            Self::summing::<u64>(counts, sizes)
        } else {
            Self::summing::<u128>(counts, sizes)
        }
    }

    /// For the partition into singletons, in which each item has one over its class's size as its recall.
    pub fn of_singletons(classes: &Histogram) -> Self {
        let (n, recall) = (classes.items(), Double::from(classes.groups() as f64));
        Self {
            bcubed: BCubed { n, precision: (n as f64).into(), recall },
            element_centric: recall,
            row_majorities: n,
            column_majorities: classes.groups(),
            exact_clusters: classes.times(1),
        }
    }

    fn summing<Square>(counts: &Counts, sizes: &Sizes) -> Self
    where
        Square: Copy + Send + From<u64> + Into<u128> + AddAssign + Mul<Output = Square>,
    {
        let distinct = Histogram::of(&Vec::from_iter(sizes.rows.distinct().chain(sizes.columns.distinct())));
        let rank = distinct.ranker();
        let [row_ranks, column_ranks] = parallel::both(counts.work(), Side::BOTH, |side| {
            Vec::from_iter(counts.margin(side).iter().map(|&size| narrow(rank(size))))
        });
        ensure_room(column_ranks.len(), (8 + 36) * parallel::threads_for(counts.work()));
        let start = || Pass {
            squares: vec![[Square::from(0); 3]; distinct.0.len()],
            column_maxima: vec![0; column_ranks.len()],
            row_majorities: 0,
            exact_clusters: 0,
        };
        let passes = counts.fold(start, |pass, entries| {
            let (squares, maxima) = (&mut pass.squares[..], &mut pass.column_maxima[..]);
            let (mut last_row, mut row_maximum, mut majorities, mut exact) = (u32::MAX, 0, 0, 0);
            for &Entry { cluster, class, count } in entries {
                let (row, column) =
                    (row_ranks[cluster as usize] as usize, column_ranks[class as usize] as usize);
                let (square, larger) = (Square::from(count) * Square::from(count), row.max(column));
                squares[row][0] += square;
                squares[column][1] += square;
                squares[larger][2] += square;
                exact += u64::from(count == distinct.0[larger].0);
                maxima[class as usize] = count.max(maxima[class as usize]);
                let so_far = std::hint::select_unpredictable(cluster == last_row, row_maximum, 0);
                (last_row, row_maximum) = (cluster, count.max(so_far));
                majorities += row_maximum - so_far;
            }
            pass.row_majorities += majorities;
            pass.exact_clusters += exact;
        });

        let over_sizes = |part: usize| {
            let total = |rank: usize| passes.iter().map(|pass| pass.squares[rank][part].into()).sum::<u128>();
            distinct.distinct().enumerate().map(|(rank, size)| Double::from(total(rank)) / size as f64).sum()
        };
        let column_maximum =
            |column: usize| passes.iter().fold(0, |most, pass| pass.column_maxima[column].max(most));
        Self {
            bcubed: BCubed { n: sizes.n, precision: over_sizes(0), recall: over_sizes(1) },
            element_centric: over_sizes(2),
            row_majorities: passes.iter().map(|pass| pass.row_majorities).sum(),
            column_majorities: (0..column_ranks.len()).map(column_maximum).sum(),
            exact_clusters: passes.iter().map(|pass| pass.exact_clusters).sum(),
        }
    }
}
