//! What takes one pass over the cells, knowing each cell's row and column.

use crate::count::{Counts, Histogram, Sizes};
use crate::narrow;
use crate::numeric::Double;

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

/// Squared counts, summed over all rows or columns of one size. They stay integers until the last
/// step, so the result does not depend on any order.
#[derive(Clone, Copy, Default)]
struct Squares {
    all: u128,
    /// Only the cells for which this side is the larger.
    as_larger: u128,
}

struct Pass {
    rows: Vec<Squares>,
    columns: Vec<Squares>,
    column_maxima: Vec<u64>,
    row_majorities: u64,
    exact_clusters: u64,
}

impl Overlaps {
    pub fn of(counts: &Counts, sizes: &Sizes) -> Self {
        let (row_rank, column_rank) = (sizes.rows.ranker(), sizes.columns.ranker());
        let column_ranks: Vec<u32> =
            counts.column_sizes().into_iter().map(|size| narrow(column_rank(size))).collect();
        let start = || Pass {
            rows: vec![Squares::default(); sizes.rows.0.len()],
            columns: vec![Squares::default(); sizes.columns.0.len()],
            column_maxima: vec![0; column_ranks.len()],
            row_majorities: 0,
            exact_clusters: 0,
        };
        let passes = counts.fold_rows(start, |pass, _, cells| {
            let (size, largest) = cells
                .iter()
                .fold((0, 0), |(size, largest), cell| (size + cell.count, cell.count.max(largest)));
            // Columns from this rank on are larger than the row.
            let larger = sizes.columns.0.partition_point(|&(other, _)| other <= size);
            let mut row = Squares::default();
            for cell in cells {
                let rank = column_ranks[cell.class as usize] as usize;
                let square = u128::from(cell.count) * u128::from(cell.count);
                let for_column = square * u128::from(rank >= larger);
                row.add(Squares { all: square, as_larger: square - for_column });
                pass.columns[rank].add(Squares { all: square, as_larger: for_column });
                let maximum = &mut pass.column_maxima[cell.class as usize];
                *maximum = cell.count.max(*maximum);
            }
            pass.rows[row_rank(size)].add(row);
            pass.row_majorities += largest;
            let first_column = sizes.columns.0[column_ranks[cells[0].class as usize] as usize].0;
            pass.exact_clusters += u64::from((cells.len() == 1) & (first_column == size));
        });
        let pass = passes.into_iter().reduce(Pass::merge).unwrap_or_else(start);

        let by_size =
            |histogram: &Histogram, squares: &[Squares], part: fn(&Squares) -> u128| -> Vec<(u64, u128)> {
                histogram.distinct().zip(squares.iter().map(part)).collect()
            };
        let mut larger = by_size(&sizes.rows, &pass.rows, |squares| squares.as_larger);
        larger.extend(by_size(&sizes.columns, &pass.columns, |squares| squares.as_larger));
        larger.sort_unstable();
        Self {
            bcubed: BCubed {
                n: sizes.n,
                precision: sum_over_sizes(&by_size(&sizes.rows, &pass.rows, |squares| squares.all)),
                recall: sum_over_sizes(&by_size(&sizes.columns, &pass.columns, |squares| squares.all)),
            },
            element_centric: sum_over_sizes(&larger),
            row_majorities: pass.row_majorities,
            column_majorities: pass.column_maxima.iter().sum(),
            exact_clusters: pass.exact_clusters,
        }
    }
}

/// The sum of `squares / size`, with equal sizes pooled first.
fn sum_over_sizes(terms: &[(u64, u128)]) -> Double {
    let runs = terms.chunk_by(|a, b| a.0 == b.0);
    runs.map(|run| Double::from(run.iter().map(|term| term.1).sum::<u128>()) / run[0].0 as f64).sum()
}

impl Squares {
    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.all += other.all;
        self.as_larger += other.as_larger;
    }
}

impl Pass {
    fn merge(mut self, other: Self) -> Self {
        let theirs = other.rows.into_iter().chain(other.columns);
        self.rows.iter_mut().chain(&mut self.columns).zip(theirs).for_each(|(mine, theirs)| mine.add(theirs));
        self.column_maxima
            .iter_mut()
            .zip(other.column_maxima)
            .for_each(|(mine, theirs)| *mine = theirs.max(*mine));
        self.row_majorities += other.row_majorities;
        self.exact_clusters += other.exact_clusters;
        self
    }
}
