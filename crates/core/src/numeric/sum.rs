//! Sums that do not depend on the order of their terms.

use crate::checkpoint_at;

/// The largest term becomes an integer of this many bits, which leaves room for `MAX_TOTAL` of them.
const BITS: i32 = 85;

/// The sum of each term times its count. The terms are added as integers, which is exact.
pub(crate) fn unordered_sum(terms: impl Iterator<Item = (f64, u64)> + Clone) -> f64 {
    let terms = terms.enumerate().inspect(|&(at, _)| checkpoint_at(at)).map(|(_, term)| term);
    let largest = terms.clone().fold(0.0, |largest: f64, (term, _)| largest.max(term.abs()));
    let scale = libm::scalbn(1.0, BITS - libm::frexp(largest).1.max(-900));
    let total: i128 = terms.map(|(term, times)| whole_part(term * scale) * i128::from(times)).sum();
    total as f64 / scale
}

/// `value as i128`, from two conversions that processors have an instruction for.
#[expect(clippy::cast_possible_truncation, reason = "the value has at most `BITS` bits")]
fn whole_part(value: f64) -> i128 {
    const UNIT: f64 = (1u64 << 32) as f64;
    let upper = (value / UNIT) as i64;
    (i128::from(upper) << 32) + i128::from((value - upper as f64 * UNIT) as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_terms_survive_in_any_order() {
        let mut terms = [(1e16, 3), (1.0, 5), (-3e16, 1), (0.25, 2)];
        for _ in 0..terms.len() {
            terms.rotate_left(1);
            assert_eq!(unordered_sum(terms.into_iter()), 5.5);
        }
        assert_eq!(unordered_sum([(0.0, 4)].into_iter()), 0.0);
        assert_eq!(unordered_sum([(0.75, crate::MAX_TOTAL)].into_iter()), 7.5e11);
    }
}
