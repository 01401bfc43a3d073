//! Double-double arithmetic: about 32 digits from pairs of floats. It uses no fused multiply-add,
//! which wasm lacks.

use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Double {
    pub hi: f64,
    pub lo: f64,
}

impl Double {
    pub const ZERO: Self = Self { hi: 0.0, lo: 0.0 };
    pub const ONE: Self = Self { hi: 1.0, lo: 0.0 };

    #[inline(always)]
    fn exact_sum(a: f64, b: f64) -> Self {
        let hi = a + b;
        let b_part = hi - a;
        Self { hi, lo: (a - (hi - b_part)) + (b - b_part) }
    }

    /// The exact sum, given that `small` is no larger than `large`.
    #[inline(always)]
    fn normalised(large: f64, small: f64) -> Self {
        let hi = large + small;
        Self { hi, lo: small - (hi - large) }
    }

    #[inline(always)]
    pub fn exact_product(a: f64, b: f64) -> Self {
        let halves = |x: f64| {
            let stretched = x * 134_217_729.0;
            let upper = stretched - (stretched - x);
            (upper, x - upper)
        };
        let ((a1, a2), (b1, b2), hi) = (halves(a), halves(b), a * b);
        Self { hi, lo: ((a1 * b1 - hi) + a1 * b2 + a2 * b1) + a2 * b2 }
    }

    /// The exact product with a power of two.
    #[inline(always)]
    pub fn scaled(self, power_of_two: f64) -> Self {
        Self { hi: self.hi * power_of_two, lo: self.lo * power_of_two }
    }

    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    pub fn sqrt(self) -> Self {
        if self.hi <= 0.0 {
            return Self::ZERO;
        }
        let root = self.hi.sqrt();
        Self::normalised(root, (self - Self::exact_product(root, root)).hi / (2.0 * root))
    }

    /// The quotient as a float, or `over_zero` if there is none.
    #[inline]
    pub fn ratio_or(self, divisor: Self, over_zero: f64) -> f64 {
        if divisor.hi == 0.0 { over_zero } else { (self / divisor).hi }
    }
}

impl From<f64> for Double {
    #[inline(always)]
    fn from(hi: f64) -> Self {
        Self { hi, lo: 0.0 }
    }
}

impl From<u128> for Double {
    /// Exact below 2^106.
    #[inline]
    fn from(value: u128) -> Self {
        const LOW_BITS: u128 = (1 << 53) - 1;
        let low = (value & LOW_BITS) as u64 as f64;
        if value <= LOW_BITS { low.into() } else { Self::normalised((value & !LOW_BITS) as f64, low) }
    }
}

impl Add for Double {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let upper = Self::exact_sum(self.hi, other.hi);
        Self::exact_sum(upper.hi, upper.lo + (self.lo + other.lo))
    }
}

impl Neg for Double {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { hi: -self.hi, lo: -self.lo }
    }
}

impl Sub for Double {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Double {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let upper = Self::exact_product(self.hi, other.hi);
        Self::normalised(upper.hi, upper.lo + (self.hi * other.lo + self.lo * other.hi))
    }
}

impl Mul<f64> for Double {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        let upper = Self::exact_product(self.hi, factor);
        Self::normalised(upper.hi, upper.lo + self.lo * factor)
    }
}

impl Div for Double {
    type Output = Self;

    #[inline]
    fn div(self, divisor: Self) -> Self {
        let first = self.hi / divisor.hi;
        Self::normalised(first, (self - divisor * first).hi / divisor.hi)
    }
}

impl Div<f64> for Double {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f64) -> Self {
        self / Self::from(divisor)
    }
}

impl Sum for Double {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}
