//! Student's t distribution. The libraries that have it call the platform's logarithm, whose last
//! bit varies, or take thousands of steps for one tail.

use std::f64::consts::{FRAC_PI_2, PI};

/// Beyond this many degrees of freedom a 95% interval narrows by less than 0.002%.
const MOST_DEGREES: f64 = 1e5;

#[derive(Clone, Copy)]
pub(super) struct Student {
    degrees: f64,
    /// `ln B(degrees / 2, 1 / 2)`.
    ln_beta: f64,
}

impl Student {
    pub fn new(degrees: f64) -> Self {
        let degrees = degrees.clamp(1.0, MOST_DEGREES);
        let ln_beta = libm::lgamma(degrees / 2.0) - libm::lgamma((degrees + 1.0) / 2.0) + libm::log(PI) / 2.0;
        Self { degrees, ln_beta }
    }

    /// The two-sided p-value of `t`, which is an incomplete beta function.
    pub fn beyond(self, t: f64) -> f64 {
        let (half, ratio) = (self.degrees / 2.0, t * t / self.degrees);
        let (x, rest) = (1.0 / (1.0 + ratio), 1.0 / (1.0 + 1.0 / ratio));
        let front = libm::exp(-half * libm::log1p(ratio) - self.ln_beta) * rest.sqrt();
        // Each form converges quickly on its own side of the mean.
        if x < (half + 1.0) / (half + 2.5) {
            front / (half * beta_fraction(half, 0.5, x))
        } else {
            1.0 - front / (0.5 * beta_fraction(0.5, half, rest))
        }
    }

    /// The `t` within which this share of the distribution lies.
    pub fn half_width(self, share: f64) -> f64 {
        // Halving an angle reaches every `t` from a finite range.
        let (mut low, mut high) = (0.0, FRAC_PI_2);
        for _ in 0..48 {
            let middle = (low + high) / 2.0;
            *(if self.beyond(libm::tan(middle)) > 1.0 - share { &mut low } else { &mut high }) = middle;
        }
        libm::tan(high)
    }
}

/// The continued fraction that divides `x^a (1 - x)^b / (a B(a, b))`, by Lentz's method.
fn beta_fraction(a: f64, b: f64, x: f64) -> f64 {
    let (mut value, mut above, mut below) = (1.0, 1.0, 0.0);
    for m in (0..1000).map(f64::from) {
        let odd = -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0));
        let even = (m + 1.0) * (b - m - 1.0) * x / ((a + 2.0 * m + 1.0) * (a + 2.0 * m + 2.0));
        let before = value;
        for numerator in [odd, even] {
            (above, below) = (1.0 + numerator / above, 1.0 / (1.0 + numerator * below));
            value *= above * below;
        }
        if (value - before).abs() <= 1e-15 * value {
            break;
        }
    }
    value
}
