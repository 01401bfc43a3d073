//! Student's t distribution for whole degrees of freedom.

use std::f64::consts::FRAC_PI_2;

/// Beyond this many degrees of freedom a 95% interval narrows by less than 0.2%.
const MOST_DEGREES: f64 = 1000.0;

#[derive(Clone, Copy)]
pub(super) struct Student(u32);

impl Student {
    /// Rounds down, which widens intervals.
    #[expect(clippy::cast_possible_truncation, reason = "the value is clamped first")]
    pub fn new(degrees: f64) -> Self {
        Self((degrees + 1e-9).clamp(1.0, MOST_DEGREES) as u32)
    }

    /// `P(|T| < t)`, where `angle = atan(t / √degrees)`: a finite series in the cosine.
    fn within_angle(self, angle: f64) -> f64 {
        let (sin, cos) = libm::sincos(angle);
        let odd = self.0 % 2;
        let (mut term, mut sum) = (if odd == 1 { cos } else { 1.0 }, 0.0);
        for power in (odd..self.0 - 1).step_by(2) {
            sum += term;
            term *= cos * cos * f64::from(power + 1) / f64::from(power + 2);
        }
        if odd == 1 { (angle + sin * sum) / FRAC_PI_2 } else { sin * sum }
    }

    /// The two-sided p-value of `t`.
    pub fn beyond(self, t: f64) -> f64 {
        (1.0 - self.within_angle(libm::atan(t.abs() / f64::from(self.0).sqrt()))).max(0.0)
    }

    /// The `t` within which this share of the distribution lies.
    pub fn half_width(self, share: f64) -> f64 {
        let (mut low, mut high) = (0.0, FRAC_PI_2);
        for _ in 0..44 {
            let middle = (low + high) / 2.0;
            *(if self.within_angle(middle) < share { &mut low } else { &mut high }) = middle;
        }
        libm::tan(high) * f64::from(self.0).sqrt()
    }
}
