//! Partitions given as groups of items, or as the links between them.

use super::{IdKind, Ids, IntEncoder, Labels, Partition};
use crate::{Error, ErrorKind, Options, Result, Side, checkpoint_at, ensure_room_to_grow, narrow};

impl Partition {
    /// Refuses listed clusters that share an item.
    pub(crate) fn check_disjoint(&self, side: Side) -> Result<()> {
        let Some((ids, (earlier, later))) = self.members().and_then(|ids| Some((ids, ids.first_repeat()?)))
        else {
            return Ok(());
        };
        let item = ids.value(later).quoted();
        let [first, second] = [earlier, later].map(|at| {
            self.labels.value(self.labels.keys.key(at)).map_or_else(String::new, |label| label.quoted())
        });
        let noun = side.noun();
        let message = if first == second {
            format!("The item {item} is repeated in {noun} {first}. Each item must appear once.")
        } else {
            format!(
                "{} {first} and {second} overlap: both hold the item {item}. In a partition, each item is in exactly one {noun}.",
                ["Clusters", "Classes"][side]
            )
        };
        let ask = "Can an item be in several?";
        Err(Error::new(ErrorKind::Choice, message).on_side(side).asking(
            "overlap",
            ask,
            vec![Options::overlap_choice()],
        ))
    }

    /// The ids, if they list the members of clusters.
    pub(crate) fn members(&self) -> Option<&Ids> {
        self.ids.as_ref().filter(|ids| ids.kind() == IdKind::Members)
    }
}

/// The connected components of items linked in pairs.
pub struct Components {
    /// The distinct items, in order of appearance.
    pub items: Labels,
    /// Each distinct item's component, numbered in order of appearance.
    pub labels: Vec<u32>,
}

impl Components {
    /// The first `2 * links` ends are the links, pair after pair. The rest only add items.
    pub fn of(ends: &Labels, links: usize) -> Result<Self> {
        fn root(parents: &mut [u32], mut item: u32) -> u32 {
            while parents[item as usize] != item {
                parents[item as usize] = parents[parents[item as usize] as usize];
                item = parents[item as usize];
            }
            item
        }
        let Labels { keys: ends, names } = ends;
        if names.is_some() && ends.bounds(0..ends.len()).0 < 0 {
            return Err(Error::invalid(
                "An item in the pairs is missing (None, NaN or NA). Remove those pairs first.",
            ));
        }
        let (mut encoder, mut firsts, mut parents, mut previous) =
            (IntEncoder::default(), Vec::new(), Vec::new(), 0);
        for at in 0..ends.len() {
            checkpoint_at(at);
            let item = encoder.code(ends.key(at)).cast_unsigned();
            if item as usize == firsts.len() {
                ensure_room_to_grow(firsts.len(), 8 + 13);
                firsts.push(narrow(at));
                parents.push(item);
            }
            if at % 2 == 1 && at / 2 < links {
                let (a, b) = (root(&mut parents, previous), root(&mut parents, item));
                parents[a.max(b) as usize] = a.min(b);
            }
            previous = item;
        }
        // A parent comes before its children, so it is labelled before they look at it.
        let (mut labels, mut count) = (parents, 0);
        for item in 0..labels.len() {
            let parent = labels[item] as usize;
            labels[item] = if parent == item { count } else { labels[parent] };
            count += u32::from(parent == item);
        }
        Ok(Self { items: Labels { keys: ends.gather(&firsts), names: names.clone() }, labels })
    }
}
