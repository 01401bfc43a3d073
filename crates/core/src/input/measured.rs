//! Tells measurements, such as probabilities and coordinates, from labels that happen to be numbers.

/// Subclusters are numbered 2.1 and 2.2, but seldom more of them than this.
const MOST_FRACTIONS: usize = 12;
/// Fewer fractions than this show nothing, however short the column.
const FEWEST_FRACTIONS: usize = 3;
/// Measurements show themselves among the first distinct values.
const EXAMINED: usize = 1024;

/// Whether a column of `items` items with these distinct values holds measurements: it has many
/// fractions, or a few and most of its values differ. `None` is a value that is no number.
pub fn are_measurements(distinct: impl ExactSizeIterator<Item = Option<f64>>, items: u64) -> bool {
    let rarely_repeat = distinct.len() as u64 > items / 2;
    let is_fraction = |number: f64| number.is_finite() && number.fract() != 0.0;
    let fractions =
        distinct.take(EXAMINED).try_fold(0, |count, number| Some(count + usize::from(is_fraction(number?))));
    fractions.is_some_and(|count| count > MOST_FRACTIONS || (count >= FEWEST_FRACTIONS && rarely_repeat))
}
