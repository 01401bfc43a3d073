//! Arithmetic that gives the same bits on every target.

mod double;
mod log;
mod running;
mod sum;

pub(crate) use double::Double;
pub(crate) use log::{TABLED, k_ln_k, ln, small_logs, stirling_error};
pub(crate) use running::{RunningSum, Sign};
pub(crate) use sum::unordered_sum;

use ethnum::I256;

/// The float nearest to `value`.
#[inline]
pub(crate) fn nearest_float(value: I256) -> f64 {
    if let Ok(small) = i64::try_from(value) {
        return small as f64;
    }
    let size = value.unsigned_abs();
    let excess = 128u32.saturating_sub(size.leading_zeros());
    // A sticky last bit makes the shortened integer round as the whole one would.
    let kept = (size >> excess).as_u128() | u128::from(size.trailing_zeros() < excess);
    libm::scalbn(kept as f64, excess.cast_signed()).copysign(if value < 0 { -1.0 } else { 1.0 })
}

/// A count that is known to index memory.
#[expect(clippy::cast_possible_truncation, reason = "callers bound it by a length")]
#[inline(always)]
pub(crate) const fn index(count: u64) -> usize {
    count as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_integers_round_once() {
        let tie = (I256::ONE << 200) + (I256::ONE << 147);
        assert_eq!(nearest_float(tie), 2f64.powi(200));
        assert_eq!(nearest_float(tie + 1), 2f64.powi(200).next_up());
        assert_eq!(nearest_float(-tie - 1), -2f64.powi(200).next_up());
    }
}
