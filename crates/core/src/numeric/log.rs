//! Logarithms of whole numbers to about 31 digits.

use std::sync::LazyLock;

use super::{Double, index};

/// Logarithms below this are looked up.
pub(crate) const TABLED: usize = 1024;

/// `ln k` at index `k`, and zero at index zero, as `0 ln 0` wants.
pub(crate) fn small_logs() -> &'static [Double] {
    static LOGS: LazyLock<Vec<Double>> = LazyLock::new(|| {
        let mut logs = vec![Double::ZERO; TABLED];
        for k in 2..TABLED {
            let halves = k > 2 && k % 2 == 0;
            logs[k] =
                if halves { logs[k / 2] + logs[2] } else { logs[k - 1] + ln_ratio(k as u64, k as u64 - 1) };
        }
        logs
    });
    &LOGS
}

/// `ln(a/b)` as `2 atanh((a-b)/(a+b))`, for `a` a little above `b`.
fn ln_ratio(a: u64, b: u64) -> Double {
    let z = Double::from((a - b) as f64) / (a + b) as f64;
    let square = z * z;
    let (mut sum, mut power, mut odd) = (z, z * square, 3.0);
    while power.hi > 1e-15 {
        (sum, power, odd) = (sum + power / odd, power * square, odd + 2.0);
    }
    let (mut tail, mut power) = (0.0, power.hi);
    while power > 1e-34 {
        (tail, power, odd) = (tail + power / odd, power * square.hi, odd + 2.0);
    }
    (sum + tail.into()).scaled(2.0)
}

#[inline]
pub(crate) fn ln(k: u64) -> Double {
    let logs = small_logs();
    if k < TABLED as u64 {
        return logs[index(k)];
    }
    let shift = k.ilog2() + 1 - TABLED.ilog2();
    logs[index(k >> shift)] + logs[2] * f64::from(shift) + ln_ratio(k, k >> shift << shift)
}

#[inline]
pub(crate) fn k_ln_k(k: u64) -> Double {
    ln(k) * k as f64
}

/// What Stirling's formula leaves out of `lnΓ(z)`.
pub(crate) fn stirling_error(z: f64) -> f64 {
    if z < 20.0 {
        return libm::lgamma(z) - ((z - 0.5) * libm::log(z) - z + 0.5 * libm::log(std::f64::consts::TAU));
    }
    let series = [1.0 / 1188.0, -1.0 / 1680.0, 1.0 / 1260.0, -1.0 / 360.0, 1.0 / 12.0];
    series.into_iter().fold(0.0, |sum, coefficient| sum / (z * z) + coefficient) / z
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_add_to_thirty_digits() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let bits = [random.u32(1..20), random.u32(1..20)];
            let [a, b] = bits.map(|bits| random.u64(1..=1 << bits));
            assert!((ln(a * b) - ln(a) - ln(b)).hi.abs() < 3e-30, "{a} {b}");
            assert!((ln(a).hi - (a as f64).ln()).abs() <= 4e-15);
        }
    }
}
