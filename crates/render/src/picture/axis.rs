//! Places numbers along one side of a plot, and picks those to write there.

use super::lettering::brief;

pub(super) struct Scale {
    /// The least and the greatest number, which differ, and their pixels.
    domain: [f64; 2],
    range: [f64; 2],
    is_logarithmic: bool,
}

impl Scale {
    /// From the least to the greatest of those numbers that are finite.
    pub fn linear(numbers: impl Iterator<Item = f64>, range: [f64; 2]) -> Self {
        let finite = numbers.filter(|number| number.is_finite());
        let domain = match finite
            .fold([f64::MAX, f64::MIN], |[low, high], number| [low.min(number), high.max(number)])
        {
            [low, high] if low / 2.0 < high / 2.0 => [low, high],
            [only, other] if only <= other && only.abs() < 1e15 => [only - 1.0, only + 1.0],
            _ => [0.0, 1.0],
        };
        Self { domain, range, is_logarithmic: false }
    }

    /// For counts from `least`, which is not zero, to `most`.
    pub fn of_counts([least, most]: [u64; 2], range: [f64; 2]) -> Self {
        Self { domain: [least as f64, most.max(least + 1) as f64], range, is_logarithmic: true }
    }

    /// A number beyond the ends, as an infinite one is, lies at the nearer.
    pub fn place(&self, number: f64) -> f64 {
        // Halves have a finite difference.
        let spread = |number: f64| if self.is_logarithmic { number.ln() } else { number / 2.0 };
        let [low, high] = self.domain.map(spread);
        let share = ((spread(number) - low) / (high - low)).clamp(0.0, 1.0);
        self.range[0] + share * (self.range[1] - self.range[0])
    }

    /// Round numbers about `gap` pixels apart or more, each with its place.
    pub fn ticks(&self, gap: f64) -> Vec<(f64, String)> {
        let mut ticks = if self.is_logarithmic { self.round_counts() } else { self.even_steps(gap) };
        let mut last = f64::INFINITY;
        ticks.retain(|&(place, _)| {
            let has_room = (place - last).abs() >= gap / 2.0;
            last = if has_room { place } else { last };
            has_room
        });
        ticks
    }

    fn round_counts(&self) -> Vec<(f64, String)> {
        let [low, high] = self.domain;
        let factors: &[u64] = match high / low {
            ..3.0 => return self.whole_steps(),
            ..300.0 => &[1, 2, 5],
            _ => &[1],
        };
        let counts = (0..=12).flat_map(|power| factors.iter().map(move |factor| factor * 10u64.pow(power)));
        let within = counts.filter(|&count| (low..=high).contains(&(count as f64)));
        within.map(|count| (self.place(count as f64), brief(count).replace(".0", ""))).collect()
    }

    fn whole_steps(&self) -> Vec<(f64, String)> {
        let mut ticks = self.even_steps(100.0);
        ticks.retain(|(_, text)| !text.contains('.'));
        ticks
    }

    fn even_steps(&self, gap: f64) -> Vec<(f64, String)> {
        let [low, high] = self.domain;
        let most = ((self.range[1] - self.range[0]).abs() / gap).max(2.0);
        let least_step = high / most - low / most;
        let power = least_step.log10().floor();
        let factor = [1.0, 2.0, 5.0]
            .into_iter()
            .find(|factor| factor * 10f64.powf(power) >= least_step)
            .unwrap_or(10.0);
        let first = (low / (factor * 10f64.powf(power)) - 1e-9).ceil();
        // Reading the digits gives the float that prints as just those.
        let number =
            |step: u8| format!("{}e{power}", (first + f64::from(step)) * factor + 0.0).parse::<f64>().ok();
        let numbers = (0..=20).filter_map(number).filter(|number| (low..=high).contains(number));
        numbers
            .map(|number| (self.place(number), format!("{number:?}").trim_end_matches(".0").to_owned()))
            .collect()
    }
}
