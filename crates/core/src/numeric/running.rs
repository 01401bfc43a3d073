//! A sum whose terms come and go. It is kept as an integer, so a term that goes leaves no trace.

use super::Double;

/// Whether a term comes or goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    Plus,
    Minus,
}

impl Sign {
    #[inline(always)]
    pub fn apply<T: std::ops::AddAssign + std::ops::SubAssign>(self, total: &mut T, term: T) {
        match self {
            Self::Plus => *total += term,
            Self::Minus => *total -= term,
        }
    }
}

/// The bits of the largest total, which is 20 more than a [`Double`] holds.
const BITS: i32 = 126;
const SPARE_BITS: i32 = 20;

pub(crate) struct RunningSum {
    units: i128,
    /// A unit is 2 to this power.
    exponent: i32,
    /// What a unit is worth once the spare bits are gone.
    coarse_unit: f64,
}

impl RunningSum {
    /// For totals from 0 to `most`.
    pub fn up_to(most: f64) -> Self {
        let exponent = libm::frexp(most + 1.0).1 - BITS;
        Self { units: 0, exponent, coarse_unit: libm::scalbn(1.0, exponent + SPARE_BITS) }
    }

    #[inline(always)]
    pub fn change(&mut self, sign: Sign, term: Double) {
        let units = self.in_units(term.hi) + self.in_units(term.lo);
        sign.apply(&mut self.units, units);
    }

    /// A cast would call a slow routine, so this shifts the float's own digits.
    #[inline(always)]
    fn in_units(&self, value: f64) -> i128 {
        const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        let bits = value.abs().to_bits();
        let digits = i128::from(bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS);
        let shift = (bits >> FRACTION_BITS).cast_signed() - 1075 - i64::from(self.exponent);
        let size = if shift >= 0 { digits << shift } else { digits >> (-shift).min(127) };
        if value < 0.0 { -size } else { size }
    }

    #[inline]
    pub fn total(&self) -> Double {
        let coarse = (self.units + (1 << (SPARE_BITS - 1))) >> SPARE_BITS;
        Double::from(coarse.max(0).cast_unsigned()).scaled(self.coarse_unit)
    }
}

#[cfg(test)]
mod tests {
    use super::super::k_ln_k;
    use super::*;

    #[test]
    fn terms_that_go_leave_no_trace() {
        let mut sum = RunningSum::up_to(1e9);
        sum.change(Sign::Plus, k_ln_k(1_000_003));
        for sign in [Sign::Plus, Sign::Minus] {
            (0..5000).for_each(|k| sum.change(sign, k_ln_k(k)));
        }
        assert!((sum.total() - k_ln_k(1_000_003)).hi.abs() < 1e-22);
        sum.change(Sign::Minus, k_ln_k(1_000_003));
        assert_eq!(sum.total(), Double::ZERO);
    }
}
