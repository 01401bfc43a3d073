//! The few least of many.

/// The `top` least entries in order, without sorting the others.
pub(crate) fn least<T: Ord>(entries: impl IntoIterator<Item = T>, top: usize) -> Vec<T> {
    let mut kept = std::collections::BinaryHeap::new();
    for entry in entries {
        if kept.len() < top {
            kept.push(entry);
        } else if let Some(mut greatest) = kept.peek_mut()
            && entry < *greatest
        {
            *greatest = entry;
        }
    }
    kept.into_sorted_vec()
}
