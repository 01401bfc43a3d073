//! One side's clusters, after the choices for items without an ordinary label.

use super::{Irregular, Lists, Memberships};
use crate::align::Aligned;
use crate::policy::{Fate, Policy};
use crate::{Error, Label, MISSING, Margin, Result, Side, Unlabelled, checkpoint_at, ensure_room, narrow};

pub(crate) struct Cover {
    pub margin: Margin,
    /// Each aligned item's places in the margin, ascending.
    pub of_item: Lists,
    pub irregular: Irregular,
}

impl Cover {
    pub(super) fn new(
        side: Side,
        given: &Memberships,
        aligned: &Aligned,
        policy: &Policy,
        is_scored: &[bool],
    ) -> Result<Self> {
        let labels = &aligned.labels[side];
        // The labels' codes come first, then the missing label, then the singletons.
        let missing = labels.names.as_ref().map_or(0, |names| names.count());
        ensure_room(missing + aligned.len(), 8 + 4 + 24);
        let (mut sizes, mut alone) = (vec![0; missing + 1], Vec::<Unlabelled>::new());
        let mut of_item =
            Lists::with_capacity(aligned.len(), given.count() + aligned.len() - given.leading.labels.len());
        let (mut irregular, mut clusters) = (Irregular::default(), Vec::new());
        for (item, &is_scored) in is_scored.iter().enumerate() {
            checkpoint_at(item);
            let (key, weight) = (labels.keys.key(item), if is_scored { aligned.weight(item) } else { 0 });
            clusters.clear();
            match policy.fate(side, key) {
                _ if !is_scored => {}
                Fate::Kept(None) => {
                    clusters.extend(u32::try_from(key));
                    let further = aligned.positions(item)[side].map_or(&[][..], |at| given.further(at));
                    if !further.is_empty() {
                        clusters.extend(further);
                        clusters.sort_unstable();
                        clusters.dedup();
                    }
                }
                Fate::Kept(Some(reason)) if !policy.leaves_unassigned(side, reason) => {
                    clusters.push(narrow(missing))
                }
                Fate::Alone(_) if weight > 1 => {
                    return Err(Error::invalid(
                        "In covers, an item that weighs more than 1 cannot be made a singleton.",
                    ));
                }
                Fate::Alone(reason) => {
                    clusters.push(narrow(sizes.len()));
                    sizes.push(0);
                    alone.push(reason);
                }
                Fate::Kept(_) | Fate::Dropped(_) => {}
            }
            clusters.iter().for_each(|&cluster| sizes[cluster as usize] += weight);
            irregular.unassigned += if clusters.is_empty() { weight } else { 0 };
            irregular.overlapping += if clusters.len() > 1 { weight } else { 0 };
            of_item.push(clusters.iter().copied());
        }

        let keys = (0..missing).map(|code| code as i64).chain([MISSING.into()]).map(Label::Key);
        let all = keys.chain(alone.into_iter().zip(1..).map(|(reason, number)| Label::Alone(reason, number)));
        let mut margin = Margin::new(labels);
        let place = |(label, size)| if size > 0 { margin.push(label, size) } else { 0 };
        of_item.renumber(&Vec::from_iter(all.zip(sizes).map(place)));
        Ok(Self { margin, of_item, irregular })
    }
}
