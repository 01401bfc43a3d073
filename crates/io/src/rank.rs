//! One sort for every short list. The standard one is compiled afresh for each use, which the page cannot afford.

/// Sorts by rank, and keeps the order of equals.
pub fn sort_by_rank<T: Copy>(items: &mut [T], rank: impl Fn(T) -> u8) {
    let ranked = |(&item, at): (&T, i64)| i64::from(rank(item)) << 32 | at;
    let mut order: Vec<i64> = items.iter().zip(0..).map(ranked).collect();
    order.sort_unstable();
    let sorted: Vec<T> =
        order.iter().map(|&key| items[usize::try_from(key & 0xffff_ffff).unwrap_or_default()]).collect();
    items.copy_from_slice(&sorted);
}
