//! An input with an entry for each membership, as its items with one leading cluster each, and the rest.

use super::Lists;
use crate::{IdKind, Labels, MISSING, Options, Partition, Result, Side, checkpoint_at, ensure_room, narrow};

pub(crate) struct Memberships {
    /// Each item once. It leads with a missing label, or with noise that will be moved, only if it has no other.
    pub leading: Partition,
    /// The codes of each item's other labels, if any item was given twice.
    further: Option<Lists>,
}

impl Memberships {
    pub fn of(side: Side, inputs: [&Partition; 2], options: &Options) -> Result<Self> {
        let (input, labels) = (inputs[side], inputs[side].labels.to_coded());
        let are_memberships = |kind| match kind {
            IdKind::Plain | IdKind::Members => true,
            IdKind::RowNames => inputs[side.other()].ids.is_some(),
            IdKind::Distinct | IdKind::Paired | IdKind::VertexNames | IdKind::VertexCaptions => false,
        };
        let Some(ids) =
            input.ids.as_ref().filter(|ids| are_memberships(ids.kind()) && ids.first_repeat().is_some())
        else {
            return Ok(Self { leading: Partition { ids: input.ids.clone(), labels }, further: None });
        };
        let noise = if options.moves_noise() { options.noise_keys(side, &labels) } else { Vec::new() };
        let is_ordinary = |code: i32| code != MISSING && noise.binary_search(&code.into()).is_err();

        // Each entry's first entry becomes the number of its item.
        let mut items = ids.positions_in(ids);
        ensure_room(items.len(), 4 + 4 + 4 + 8);
        let (mut firsts, mut leading, mut further) = (Vec::new(), Vec::<i32>::new(), Vec::new());
        for (entry, code) in labels.keys.to_codes().into_iter().enumerate() {
            checkpoint_at(entry);
            if items[entry] as usize == entry {
                items[entry] = narrow(firsts.len());
                firsts.push(narrow(entry));
                leading.push(code);
                continue;
            }
            let item = items[items[entry] as usize];
            let lead = &mut leading[item as usize];
            match (is_ordinary(*lead), is_ordinary(code)) {
                (true, true) => further.push((item, code.cast_unsigned())),
                (false, _) if code != MISSING => *lead = code,
                _ => {}
            }
        }
        Ok(Self {
            further: Some(Lists::grouped(firsts.len(), further.into_iter())),
            leading: Partition {
                ids: Some(ids.distinct_at(&firsts)?),
                labels: Labels { keys: leading.into(), ..labels },
            },
        })
    }

    /// Whether no item was given twice.
    pub fn is_one_each(&self) -> bool {
        self.further.is_none()
    }

    /// The other labels of the item at this position of [`Memberships::leading`]. They may repeat.
    #[inline]
    pub fn further(&self, at: usize) -> &[u32] {
        self.further.as_ref().map_or(&[], |further| further.get(at))
    }

    pub fn count(&self) -> usize {
        self.leading.labels.len() + self.further.as_ref().map_or(0, |further| further.values().len())
    }
}
