//! Newton's series for `f(k) = k ln k`, for pairs of sizes with a small mean overlap.
//!
//! With `x⁽ʳ⁾` the falling factorial, `E[f(k)] = Σ_r Δʳf(0)/r! · a⁽ʳ⁾ b⁽ʳ⁾ / n⁽ʳ⁾`. Each term is a
//! product of a row part and a column part, so the columns are summed once for all rows. The terms
//! alternate and cancel up to eleven digits, which double-double arithmetic can spare.

use std::sync::LazyLock;

use crate::numeric::{Double, index, k_ln_k};

const LARGEST_MEAN: u64 = 12;
/// Enough terms for the largest mean.
const MOST_TERMS: usize = 68;

/// `Δʳf(0) / r!` at index `r`.
static COEFFICIENTS: LazyLock<Vec<Double>> = LazyLock::new(|| {
    let mut differences: Vec<Double> = (0..MOST_TERMS as u64).map(k_ln_k).collect();
    for order in 1..MOST_TERMS {
        for at in (order..MOST_TERMS).rev() {
            differences[at] = (differences[at] - differences[at - 1]) / order as f64;
        }
    }
    differences
});

/// Falling factorials would overflow, so each factor is divided by a power of two near its size.
fn unit(size: u64) -> f64 {
    1.0 / size.next_power_of_two() as f64
}

#[derive(Clone, Copy, Default)]
struct Term {
    /// The coefficient over `n⁽ʳ⁾`.
    coefficient: Double,
    /// The sum of `b⁽ʳ⁾` over the columns so far.
    columns: Double,
    product: Double,
}

pub(super) struct Series {
    n: u64,
    terms: Vec<Term>,
    /// The unit of the columns' factors.
    column_unit: f64,
    largest_column: u64,
}

impl Series {
    pub fn new(n: u64, largest_row: u64, largest_column: u64) -> Self {
        let mean = (largest_row as f64 * largest_column as f64 / n as f64).min(LARGEST_MEAN as f64);
        let negligible = 1e-20 * (mean * mean).min(1.0);
        let last = index(largest_row.min(largest_column).min(n).min(MOST_TERMS as u64 - 1));
        let mut terms = Vec::with_capacity(last + 1);
        // Term `r` is at most `μʳ/r!`.
        let (mut bound, mut falling) = (1.0, Double::ONE);
        for (r, &coefficient) in COEFFICIENTS[..=last].iter().enumerate() {
            if bound < negligible {
                break;
            }
            terms.push(Term { coefficient: coefficient / falling, ..Term::default() });
            falling = falling * ((n - r as u64) as f64 * unit(n));
            bound *= mean / (r + 1) as f64;
        }
        Self { n, terms, column_unit: 1.0, largest_column: 0 }
    }

    pub fn reaches(&self, a: u64, b: u64) -> bool {
        u128::from(a) * u128::from(b) <= u128::from(LARGEST_MEAN * self.n)
    }

    /// The terms that are not zero for this size.
    fn length(&self, size: u64) -> usize {
        index((size + 1).min(self.terms.len() as u64))
    }

    /// Takes in `(size, times)` columns, ascending and larger than those before.
    pub fn add_columns(&mut self, columns: &[(u64, u64)]) {
        self.largest_column = columns.last().map_or(self.largest_column, |&(size, _)| size);
        let unit = unit(self.largest_column);
        let (change, mut power) = (unit / std::mem::replace(&mut self.column_unit, unit), 1.0);
        for term in &mut self.terms {
            term.columns = term.columns.scaled(power);
            power *= change;
        }
        for &(size, times) in columns {
            let (mut falling, mut factor, length) =
                (Double::from(times as f64), size as f64, self.length(size));
            for term in &mut self.terms[..length] {
                term.columns = term.columns + falling;
                falling = falling * (factor * unit);
                factor -= 1.0;
            }
        }
        self.terms.iter_mut().for_each(|term| term.product = term.coefficient * term.columns);
    }

    /// The mean of `Σ k ln k` between a row of this size and the columns so far.
    pub fn row_sum(&self, size: u64) -> Double {
        let scale = unit(self.n) / self.column_unit;
        let terms = self.terms[..self.length(size.min(self.largest_column))].iter().enumerate();
        terms.rfold(Double::ZERO, |sum, (r, term)| sum * ((size - r as u64) as f64 * scale) + term.product)
    }
}
