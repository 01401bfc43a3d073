//! A measure's value with one item left out. All the items of a cell give the same value, and each
//! statistic changes by a few terms, so no table is rebuilt.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::Imagined;
use crate::count::{Histogram, Sizes};
use crate::measures::Formula;
use crate::numeric::{Double, TABLED, k_ln_k};
use crate::stats::Statistics;
use crate::stats::expected::{overlap, row_sums};
use crate::{Cell, Measure, Pairs, Table, checkpoint, ensure_room, parallel};

/// The value without one item of each cell, in the order of [`Table::cells`].
pub(super) fn leave_one_out(stats: &Statistics, measure: &Measure) -> Result<Vec<f64>, &'static str> {
    let (table, n) = (&**stats.table(), stats.sizes.n);
    ensure_room(table.cells().len() + 6 * table.clusters().len() + table.classes().len(), 8);
    let mut start = Imagined::like(stats);
    (start.pairs.all, start.sums.n, start.sums.whole, start.bcubed.n) =
        (Pairs::among(n - 1), n - 1, k_ln_k(n - 1), n - 1);
    let (clusters, classes) = (table.clusters().sizes(), table.classes().sizes());
    let less_one = move |cluster: usize, cell: Cell| {
        let mut less = start;
        less.pairs.both -= u128::from(cell.count - 1);
        less.pairs.partition -= u128::from(clusters[cluster] - 1);
        less.pairs.gt -= u128::from(classes[cell.class as usize] - 1);
        less
    };
    // Only a table formula can fail, and those are turned away below.
    let value = |less: &Imagined| measure.evaluate(less).unwrap_or_default();
    Ok(match measure.compute {
        Formula::Table(_) => {
            return Err(
                "Intervals cover the pair scores, the information scores but reduced MI, and B-cubed.",
            );
        }
        Formula::Pairs(_) => by_sizes(stats, |cluster, cell, _| value(&less_one(cluster, cell))),
        Formula::Information(_) | Formula::Adjusted(_) => {
            let Sizes { rows, columns, .. } = &stats.sizes;
            let steps = [rows, columns].map(|sizes| sizes.distinct().map(step).collect::<Vec<_>>());
            let adjusted =
                matches!(measure.compute, Formula::Adjusted(_)) && !stats.pairs.shuffling_changes_nothing();
            let expectation = adjusted.then(|| Expectation::new(&stats.sizes));
            by_sizes(stats, |cluster, cell, [row, column]| {
                let mut less = less_one(cluster, cell);
                less.sums.rows = less.sums.rows - steps[0][row];
                less.sums.columns = less.sums.columns - steps[1][column];
                less.sums.cells = less.sums.cells - step(cell.count);
                if let Some(Expectation { total, steps }) = &expectation {
                    let crossing = crossing_step(clusters[cluster], classes[cell.class as usize], n - 1);
                    less.expected = *total - steps[0][row] - steps[1][column] + crossing.into();
                }
                value(&less)
            })
        }
        Formula::BCubed(_) => {
            let whole = stats.overlaps().bcubed;
            let squares = squares(table);
            // How a group's `Σ n² / size` changes when it loses an item of a cell.
            let change = |squares: f64, size: u64, count: u64| match size {
                1 => -1.0,
                _ => (squares / size as f64 - (2 * count - 1) as f64) / (size - 1) as f64,
            };
            per_cell(table, |cluster, cells, values| {
                for (&cell, slot) in cells.iter().zip(values) {
                    let (mut less, class) = (less_one(cluster, cell), cell.class as usize);
                    less.bcubed.precision =
                        whole.precision + change(squares[0][cluster], clusters[cluster], cell.count).into();
                    less.bcubed.recall =
                        whole.recall + change(squares[1][class], classes[class], cell.count).into();
                    *slot = value(&less);
                }
            })
        }
    })
}

/// Fills in a value for each cell, a row at a time.
fn per_cell(table: &Table, fill: impl Fn(usize, &[Cell], &mut [f64]) + Sync) -> Vec<f64> {
    let mut values = vec![0.0; table.cells().len()];
    let rows = split_rows(table, &mut values);
    parallel::map_slices(table.cells().len() * 8, rows, |rows| {
        for (cluster, values) in rows {
            checkpoint(8 * values.len());
            fill(*cluster, table.row(*cluster), values);
        }
    });
    values
}

fn split_rows<'a>(table: &Table, mut values: &'a mut [f64]) -> Vec<(usize, &'a mut [f64])> {
    (0..table.clusters().len())
        .filter_map(|cluster| Some((cluster, values.split_off_mut(..table.row(cluster).len())?)))
        .collect()
}

/// [`per_cell`] for a value that depends only on the sizes of the cell, its row and its column.
/// `value` also gets the ranks of those two sizes, and runs once for each combination.
fn by_sizes(stats: &Statistics, value: impl Fn(usize, Cell, [usize; 2]) -> f64 + Sync) -> Vec<f64> {
    const COMMON_COUNTS: usize = 4;
    let table = &**stats.table();
    let (row_rank, column_rank) = (stats.sizes.rows.ranker(), stats.sizes.columns.ranker());
    let row_ranks: Vec<usize> = table.clusters().sizes().iter().map(|&size| row_rank(size)).collect();
    let column_ranks: Vec<usize> = table.classes().sizes().iter().map(|&size| column_rank(size)).collect();
    let mut values = vec![0.0; table.cells().len()];
    let mut rows = split_rows(table, &mut values);
    rows.sort_unstable_by_key(|(cluster, _)| row_ranks[*cluster]);
    parallel::map_slices(table.cells().len() * 8, rows, |rows| {
        // Each entry remembers the row rank that it was worked out for.
        let mut common = vec![[(usize::MAX, 0.0); COMMON_COUNTS]; stats.sizes.columns.0.len()];
        let mut rare = HashMap::default();
        for (cluster, values) in rows {
            checkpoint(4 * values.len());
            for (&cell, slot) in table.row(*cluster).iter().zip(values.iter_mut()) {
                let ranks = [row_ranks[*cluster], column_ranks[cell.class as usize]];
                let known = match cell.count {
                    count if count <= COMMON_COUNTS as u64 => {
                        &mut common[ranks[1]][crate::numeric::index(count - 1)]
                    }
                    count => rare.entry((ranks[1], count)).or_insert((usize::MAX, 0.0)),
                };
                if known.0 != ranks[0] {
                    *known = (ranks[0], value(*cluster, cell, ranks));
                }
                *slot = known.1;
            }
        }
    });
    values
}

/// The sum of squared counts in each row and in each column.
fn squares(table: &Table) -> [Vec<f64>; 2] {
    let mut squares = table.margins().map(|margin| vec![0.0; margin.len()]);
    for (cluster, cell) in table.entries() {
        let square = cell.count as f64 * cell.count as f64;
        squares[0][cluster] += square;
        squares[1][cell.class as usize] += square;
    }
    squares
}

/// What `k ln k` loses when `k` falls by one.
fn step(k: u64) -> Double {
    k_ln_k(k) - k_ln_k(k - 1)
}

/// The expected cell sum among `n - 1` items: with the sizes as they are, and what it loses when a
/// row or a column of each size shrinks.
struct Expectation {
    total: Double,
    steps: [Vec<Double>; 2],
}

impl Expectation {
    fn new(Sizes { n, rows, columns, .. }: &Sizes) -> Self {
        let side = |sizes: &Histogram, others: &Histogram| {
            let mut both: Vec<(u64, u64)> =
                sizes.distinct().flat_map(|size| [(size - 1, 1), (size, 1)]).collect();
            both.dedup();
            let sums = row_sums(&both, others, n - 1);
            let at = |size| sums[both.partition_point(|&(other, _)| other < size)];
            let total: Double = sizes.0.iter().map(|&(size, times)| at(size) * times as f64).sum();
            (total, sizes.distinct().map(|size| at(size) - at(size - 1)).collect())
        };
        let ((total, row_steps), (_, column_steps)) = (side(rows, columns), side(columns, rows));
        Self { total, steps: [row_steps, column_steps] }
    }
}

/// The row's step and the column's both count the pair where they cross. This is the part counted
/// twice: `E[(j+1) step(j+1) - j step(j)] / n`, with `j` the overlap once one item is set aside.
fn crossing_step(a: u64, b: u64, n: u64) -> f64 {
    static GAINS: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let weighted = |k: u64| if k == 0 { Double::ZERO } else { step(k) * k as f64 };
        (0..TABLED as u64 - 1).map(|j| (weighted(j + 1) - weighted(j)).hi).collect()
    });
    let mean = (a - 1) as f64 * (b - 1) as f64 / (n - 1).max(1) as f64;
    let gain = if mean < overlap::LARGE_MEAN {
        overlap::walk(a - 1, b - 1, n - 1, 1e-13, |j| GAINS[j])
    } else {
        // The gain is `ln j + 2 + 1/(2j)`, but for terms in `1/j³` that vanish in a score.
        let variance = mean * (1.0 - a as f64 / n as f64) * (1.0 - b as f64 / n as f64);
        libm::log(mean) + 2.0 + 0.5 / mean - variance / (2.0 * mean * mean)
    };
    gain / n as f64
}
