//! An input with an entry for each membership, as its items and the labels of each.

use crate::lists::Lists;
use crate::{IdKind, Ids, Labels, MISSING, Options, Partition, Result, Side, checkpoint_at, ensure_room};

pub(crate) struct Memberships {
    /// Each item once. It leads with a missing label, or with noise that will be moved, only if it has no other.
    pub leading: Partition,
    /// The codes of each item's ordinary labels, ascending.
    pub(super) ordinary: Lists,
    /// Whether no item was given twice.
    pub(super) is_one_each: bool,
}

impl Memberships {
    pub fn of(side: Side, inputs: [&Partition; 2], options: &Options) -> Result<Self> {
        let (input, labels) = (inputs[side], inputs[side].labels.to_coded());
        let may_repeat = |ids: &&Ids| match ids.kind() {
            IdKind::Plain | IdKind::Members => true,
            IdKind::RowNames => {
                inputs[side.other()].ids.is_some() || inputs[side.other()].labels.len() != ids.len()
            }
            IdKind::Distinct | IdKind::Paired | IdKind::VertexNames | IdKind::VertexCaptions => false,
        };
        let codes = Vec::from_iter(labels.keys.to_codes().into_iter().map(i32::cast_unsigned));
        let grouped =
            input.ids.as_ref().filter(may_repeat).map(|ids| by_item(ids, &codes)).transpose()?.flatten();
        let is_one_each = grouped.is_none();
        let (ids, all) = grouped
            .map_or_else(|| (input.ids.clone(), Lists::of_one_each(codes)), |(ids, all)| (Some(ids), all));

        let noise = options.moved_noise_keys(side, &labels);
        let is_ordinary =
            |code: &u32| code.cast_signed() != MISSING && noise.binary_search(&(*code).into()).is_err();
        ensure_room(all.len(), 4);
        let mut leading: Vec<i32> = all.iter().map(|own| own[0].cast_signed()).collect();
        let ordinary = if all.values().iter().all(is_ordinary) && all.are_ascending() {
            all
        } else {
            let (mut tidy, mut kept) = (Lists::with_capacity(all.len(), all.values().len()), Vec::new());
            for (own, lead) in all.iter().zip(&mut leading) {
                checkpoint_at(tidy.len());
                kept.extend(own.iter().copied().filter(is_ordinary));
                kept.sort_unstable();
                kept.dedup();
                // As an unsigned number, the missing label is the greatest.
                *lead = kept.first().or(own.iter().min()).map_or(MISSING, |code| code.cast_signed());
                tidy.push(kept.drain(..));
            }
            tidy
        };
        Ok(Self {
            leading: Partition { ids, labels: Labels { keys: leading.into(), ..labels } },
            ordinary,
            is_one_each,
        })
    }

    /// Whether some item has several ordinary labels.
    pub fn has_several(&self) -> bool {
        self.ordinary.iter().any(|own| own.len() > 1)
    }
}

/// The distinct ids, and the codes of each. `None` if no id repeats.
fn by_item(ids: &Ids, codes: &[u32]) -> Result<Option<(Ids, Lists)>> {
    let (slots, width) = ids.slots();
    ensure_room(width, 4);
    let mut entries = vec![Ids::ABSENT; width];
    (0..).zip(&slots).for_each(|(entry, &slot)| entries[slot as usize] = entry);
    entries.retain(|&entry| entry != Ids::ABSENT);
    if entries.len() == codes.len() {
        return Ok(None);
    }
    let lists = Lists::grouped(width, slots.iter().copied().zip(codes.iter().copied()));
    Ok(Some((ids.at(&entries, IdKind::Distinct)?, lists.without_empty())))
}

impl Partition {
    /// Whether some item is in two clusters. One that is only listed twice is not.
    pub fn overlaps(&self) -> bool {
        let options = Options { keeps_overlap: true, ..Options::default() };
        self.members().is_some()
            && Memberships::of(Side::Partition, [self, self], &options).is_ok_and(|all| all.has_several())
    }
}
