//! Dendrograms as SciPy, scikit-learn and igraph store them: merge `i` makes the cluster `items + i`.

use super::{Hierarchy, Levels};
use crate::words::grouped;
use crate::{Error, Result, check_item_count, checkpoint_at, ensure_room, narrow};

/// A merge names two clusters. Its height and then its size may follow.
const WIDTHS: std::ops::RangeInclusive<usize> = 2..=4;

#[derive(Clone, Copy)]
struct Subtree {
    first_item: u32,
    size: u32,
    is_merged: bool,
}

impl Hierarchy {
    /// From rows of `width` numbers. Unless `items` says otherwise, they end in one cluster.
    pub fn of_linkage(rows: &[f64], width: usize, items: Option<usize>) -> Result<Self> {
        if !WIDTHS.contains(&width) || !rows.len().is_multiple_of(width) {
            return Err(Error::invalid(
                "Each row of a linkage must have four numbers: the two clusters that merge, their distance and their items.",
            ));
        }
        let (merges, items) = (rows.len() / width, items.unwrap_or(rows.len() / width + 1));
        check_item_count(items)?;
        ensure_room(items + merges, size_of::<Subtree>() + 16);
        let mut subtrees = Vec::with_capacity(items + merges);
        subtrees.extend((0..narrow(items)).map(|first_item| Subtree {
            first_item,
            size: 1,
            is_merged: false,
        }));
        let mut pairs = Vec::with_capacity(merges);
        for (at, row) in rows.chunks(width).enumerate() {
            checkpoint_at(at);
            let refuse = |fault| Error::invalid(format!("This is not a linkage: row {at} {fault}."));
            pairs.push((
                merge(&mut subtrees, row).map_err(refuse)?,
                row.get(2).map_or(0.0, |height| height + 0.0),
            ));
        }
        Self::of_merges(items, pairs.into_iter(), if width > 2 { Levels::Heights } else { Levels::Unknown })
    }

    /// Refuses ids that do not name each item.
    pub fn check_id_count(&self, ids: usize) -> Result<()> {
        if ids == self.items() {
            return Ok(());
        }
        let [items, ids] = [self.items(), ids].map(|count| grouped(count as u64));
        Err(Error::invalid(format!("Each of the linkage's {items} items needs one id, but there are {ids}.")))
    }
}

/// Adds the subtree that a row makes. Returns an item of each part, or what is wrong with the row.
fn merge(subtrees: &mut Vec<Subtree>, row: &[f64]) -> std::result::Result<[u32; 2], String> {
    let mut take = |number: f64| {
        #[expect(clippy::cast_possible_truncation, reason = "the cut number is checked against the whole")]
        let at = number as usize;
        match subtrees.get_mut(at).filter(|_| at as f64 == number) {
            None => {
                Err(format!("merges {number}, which is neither an item nor the cluster of an earlier row"))
            }
            Some(part) if part.is_merged => Err(format!("merges {number} a second time")),
            Some(part) => {
                part.is_merged = true;
                Ok(*part)
            }
        }
    };
    let (a, b) = (take(row[0])?, take(row[1])?);
    let size = a.size + b.size;
    match row[2..] {
        [height, ..] if height.is_nan() || height < 0.0 => Err(format!("has the distance {height}")),
        [_, stated] if stated != f64::from(size) => {
            Err(format!("says that it has {stated} items, but has {size}"))
        }
        _ => {
            subtrees.push(Subtree { first_item: a.first_item.min(b.first_item), size, is_merged: false });
            Ok([a.first_item, b.first_item])
        }
    }
}
