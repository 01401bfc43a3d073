//! Means over the hypergeometric overlap `k` of one cluster (`a` items) and one class (`b` of `n`).

use crate::numeric::{index, small_logs};

/// From this mean overlap on, central moments converge faster than a walk over `k`.
const LARGE_MEAN: f64 = 200.0;
/// A walk ends where the weights fall to this share of all that lie off the mode.
const NEGLIGIBLE_TAIL: f64 = 1e-18;

pub(crate) fn likeliest_overlap(a: u64, b: u64, n: u64) -> u64 {
    u64::try_from(u128::from(a + 1) * u128::from(b + 1) / u128::from(n + 2)).unwrap_or(a)
}

/// The mean of `value(k)`, for a mean overlap below [`LARGE_MEAN`]. Weights come from the ratio of
/// neighbours, outward from the mode.
#[inline]
fn walk(a: u64, b: u64, n: u64, value: impl Fn(usize) -> f64) -> f64 {
    let mode = index(likeliest_overlap(a, b, n));
    let (a, b, outside) = (a as f64, b as f64, n as f64 - a as f64 - b as f64);
    let (mut off_mode, mut sum) = (0.0, value(mode));
    let (mut up, mut down, mut above, mut below) = (1.0, 1.0, mode as f64, mode as f64);
    for step in 1.. {
        up *= (a - above) * (b - above) / ((above + 1.0) * (outside + above + 1.0));
        down *= below * (outside + below) / ((a - below + 1.0) * (b - below + 1.0));
        off_mode += up + down;
        sum += up * value(mode + step) + down * value(mode.saturating_sub(step));
        if up + down <= NEGLIGIBLE_TAIL * off_mode {
            break;
        }
        (above, below) = (above + 1.0, below - 1.0);
    }
    sum / (1.0 + off_mode)
}

/// `E[k ln(k/μ)]`, which is near ½ for most sizes.
pub(super) fn remainder(a: u64, b: u64, n: u64) -> f64 {
    let mean = a as f64 * b as f64 / n as f64;
    if mean >= LARGE_MEAN {
        return by_central_moments(a, b, n, mean);
    }
    // `E[k g(k)] = μ E[g(j + 1)]`, where `j` is the overlap once one shared item is set aside.
    // Logarithms are taken relative to the likeliest `j + 1`, to keep them small.
    let pivot = likeliest_overlap(a - 1, b - 1, n - 1) + 1;
    let logs = small_logs();
    let base = logs[index(pivot)];
    let spread = walk(a - 1, b - 1, n - 1, |j| (logs[j + 1].hi - base.hi) + (logs[j + 1].lo - base.lo));
    let excess = i128::from(pivot) * i128::from(n) - i128::from(a) * i128::from(b);
    mean * (spread + libm::log1p(excess as f64 / (a as f64 * b as f64)))
}

/// Taylor's series of `k ln(k/μ)` about `μ`. With `p = a - μ` and `q = b - μ`, the central moments obey
/// `n m[r+1] = Σ_{j<r} C(r,j) (pq m[j] - (p+q) m[j+1] + m[j+2])`.
fn by_central_moments(a: u64, b: u64, n: u64, mean: f64) -> f64 {
    const MOST: usize = 48;
    let total = n as f64;
    let (p, q) = (a as f64 * (n - b) as f64 / total, b as f64 * (n - a) as f64 / total);
    let (mut binomials, mut brackets) = ([0.0; MOST], [0.0; MOST]);
    binomials[0] = 1.0;
    let (mut earlier, mut latest) = (1.0, 0.0);
    let (mut sum, mut scale, mut last_term) = (0.0, -1.0, f64::INFINITY);
    for r in 1..MOST {
        (1..=r).rev().for_each(|j| binomials[j] += binomials[j - 1]);
        // The last bracket lacks the moment being solved for.
        brackets[r - 1] = p * q * earlier - (p + q) * latest;
        let known: f64 =
            binomials[..r].iter().zip(&brackets).map(|(binomial, bracket)| binomial * bracket).sum();
        (earlier, latest) = (latest, known / (total - r as f64));
        brackets[r - 1] += latest;
        scale /= -mean;
        let term = latest * scale / (r * (r + 1)) as f64;
        sum += term;
        // The score's denominator gains at least the variance, about `2μ sum`, from this pair.
        if term.abs() + last_term <= 1e-18 * mean * sum {
            break;
        }
        last_term = term.abs();
    }
    sum
}
