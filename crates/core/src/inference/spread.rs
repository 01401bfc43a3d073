//! How uncertain an estimate is, and the interval that follows.

use super::student::Student;
use crate::Measure;
use crate::measures::Formula;
use crate::numeric::unordered_sum;

/// AMI nears NMI as items multiply, but chance can leave that of a finite population just below zero.
const LEAST_AMI: f64 = -0.05;

/// A result of inference, or the reason why these data allow none.
pub(super) type OrDeclined<T> = std::result::Result<T, &'static str>;

/// The values that a measure can have in a population.
pub(super) fn population_range(measure: &Measure) -> [f64; 2] {
    let lower = if matches!(measure.compute, Formula::Adjusted(_)) { Some(LEAST_AMI) } else { measure.lower };
    [lower.unwrap_or(f64::NEG_INFINITY), measure.upper.unwrap_or(f64::INFINITY)]
}

/// How far a sample's score may lie from the population's, apart from its variance.
#[derive(Clone, Copy)]
pub(super) struct Leeway {
    /// The least and the most that the sample suggests for the population. They differ where the
    /// score depends on what the sample missed.
    pub bracket: [f64; 2],
    /// How far one more item, or class, could lower the score, and how far it could raise it.
    pub steps: [f64; 2],
}

impl Leeway {
    pub fn at(value: f64) -> Self {
        Self { bracket: [value; 2], steps: [0.0; 2] }
    }

    pub fn allow_value(&mut self, value: f64) {
        self.bracket = [self.bracket[0].min(value), self.bracket[1].max(value)];
    }

    pub fn allow_step(&mut self, step: f64) {
        self.steps = [self.steps[0].max(-step), self.steps[1].max(step)];
    }

    /// For this score less another.
    pub fn less(self, other: Self) -> Self {
        Self {
            bracket: [self.bracket[0] - other.bracket[1], self.bracket[1] - other.bracket[0]],
            steps: [self.steps[0] + other.steps[1], self.steps[1] + other.steps[0]],
        }
    }
}

pub(super) struct Spread {
    pub variance: f64,
    pub student: Student,
    /// Its bracket holds the score itself.
    pub leeway: Leeway,
}

impl Spread {
    /// From `(the change when one is left out, how many give it)`.
    pub fn of_jackknife(
        value: f64,
        changes: impl Iterator<Item = (f64, u64)> + Clone,
        mut leeway: Leeway,
    ) -> Self {
        let count = changes.clone().map(|(_, times)| times).sum::<u64>() as f64;
        let mean = unordered_sum(changes.clone()) / count;
        let squares =
            unordered_sum(changes.map(|(change, times)| ((change - mean) * (change - mean), times)));
        leeway.allow_value(value);
        Self { variance: squares * (count - 1.0) / count, student: Student::new(count - 1.0), leeway }
    }

    /// A sample with few errors also understates their variance. So, as in Wilson's interval, each end
    /// uses the variance that would hold there: `margin² = t² (variance + step · margin)`.
    pub fn ends(&self, level: f64) -> [f64; 2] {
        let (t, Leeway { bracket, steps }) = (self.student.half_width(level), self.leeway);
        let [down, up] = steps.map(|step| {
            let half = t * t * step / 2.0;
            half + (half * half + t * t * self.variance).sqrt()
        });
        [bracket[0] - down, bracket[1] + up]
    }

    /// One less the level at which the interval just reaches zero.
    pub fn p_value(&self) -> f64 {
        let Leeway { bracket: [low, high], steps: [down, up] } = self.leeway;
        let (margin, step) = if low > 0.0 { (low, down) } else { (-high, up) };
        if margin > 0.0 { self.student.beyond(margin / (self.variance + step * margin).sqrt()) } else { 1.0 }
    }
}
