//! The mean of `Σ k ln k` over a table's cells when the labels are shuffled, which is all that
//! E[I] needs. A cluster of `a` items and a class of `b` share a hypergeometric `k`, with mean
//! `μ = ab/n`.
//!
//! No method here visits every pair of sizes. Where `μ` is small, a series separates into sums over
//! each side. Elsewhere `E[k ln k]` is `μ ln μ`, which also separates, plus a small smooth
//! remainder that is interpolated within narrow bands of sizes.

mod band;
mod overlap;
mod series;

use band::Band;
pub(crate) use overlap::likeliest_overlap;
use series::Series;

use crate::checkpoint;
use crate::count::{Histogram, Sizes};
use crate::numeric::{Double, ln};

pub(crate) fn cell_sum(Sizes { n, rows, columns, .. }: &Sizes) -> Double {
    // One order for both, so that swapping the sides changes no bit.
    let (first, second) = if rows < columns { (rows, columns) } else { (columns, rows) };
    let sums = row_sums(&first.0, second, *n);
    sums.into_iter().zip(&first.0).map(|(sum, &(_, times))| sum * times as f64).sum()
}

/// For a row of each of the ascending sizes, the mean of `Σ k ln k` over its cells.
pub(crate) fn row_sums(rows: &[(u64, u64)], columns: &Histogram, n: u64) -> Vec<Double> {
    let mut sums = vec![Double::ZERO; rows.len()];
    let (Some(&(largest_row, _)), Some(&(largest_column, _))) = (rows.last(), columns.0.last()) else {
        return sums;
    };
    let mut series = Series::new(n, largest_row, largest_column);
    if series.reaches(largest_row, largest_column) {
        series.add_columns(&columns.0);
        sums.iter_mut().zip(rows).for_each(|(sum, &(a, _))| *sum = series.row_sum(a));
        return sums;
    }

    let column_bands: Vec<ColumnBand> = Band::split(&columns.0).into_iter().map(ColumnBand::new).collect();
    let (mut beyond_series, ln_n, mut end) = (&column_bands[..], ln(n), rows.len());
    for rows in Band::split(rows).iter().rev() {
        while let [next, rest @ ..] = beyond_series
            && series.reaches(rows.largest(), next.band.largest())
        {
            series.add_columns(next.band.sizes);
            beyond_series = rest;
        }
        let items: f64 = beyond_series.iter().map(|columns| columns.items).sum();
        let size_ln_size: Double = beyond_series.iter().map(|columns| columns.size_ln_size).sum();
        let remainders = rows.interpolate(|a| {
            checkpoint(beyond_series.len() << 12);
            let nodes = beyond_series.iter().flat_map(|columns| &columns.nodes);
            nodes.map(|&(b, weight)| Double::from(weight * overlap::remainder(a, b, n))).sum::<Double>().hi
        });
        let start = end - rows.sizes.len();
        for ((sum, &(a, _)), remainder) in sums[start..end].iter_mut().zip(rows.sizes).zip(remainders) {
            let mean_ln_mean = ((ln(a) - ln_n) * items + size_ln_size) * a as f64 / n as f64;
            *sum = series.row_sum(a) + mean_ln_mean + remainder.into();
        }
        end = start;
    }
    sums
}

struct ColumnBand<'a> {
    band: Band<'a>,
    nodes: Vec<(u64, f64)>,
    items: f64,
    size_ln_size: Double,
}

impl<'a> ColumnBand<'a> {
    fn new(band: Band<'a>) -> Self {
        let sizes = Histogram(band.sizes.to_vec());
        Self {
            nodes: band.weighted_nodes(),
            items: sizes.items() as f64,
            size_ln_size: sizes.size_ln_size(),
            band,
        }
    }
}

#[cfg(test)]
mod tests;
