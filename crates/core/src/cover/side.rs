//! One side's clusters, after the choices for items without an ordinary label.

use super::Irregular;
use crate::align::Aligned;
use crate::lists::Lists;
use crate::policy::{Fate, Policy};
use crate::{Error, Label, MISSING, Margin, Result, Side, checkpoint_at, ensure_room, narrow};

pub(crate) struct Cover {
    pub margin: Margin,
    /// Each aligned item's places in the margin, ascending.
    pub of_item: Lists,
    pub irregular: Irregular,
}

impl Cover {
    /// `ordinary` has the codes of the side's own items, in its own order.
    pub(super) fn new(
        side: Side,
        mut ordinary: Lists,
        aligned: &Aligned,
        policy: &Policy,
        is_scored: &[bool],
    ) -> Result<Self> {
        let source = &aligned.labels[side];
        let codes = source.names.as_ref().map_or(0, |names| names.count());
        // A few items of many may have only a few of the labels.
        let used =
            if codes > ordinary.values().len() { ordinary.compact() } else { (0..narrow(codes)).collect() };
        ensure_room(used.len() + aligned.len(), 16 + 24);
        let mut labels = Vec::from_iter(used.into_iter().map(|code| Label::Key(code.into())));
        let is_in_order =
            ordinary.len() == aligned.len() && (side == Side::Partition || aligned.join.positions.is_none());
        let mut of_item =
            if is_in_order && !is_scored.contains(&false) && ordinary.iter().all(|own| !own.is_empty()) {
                ordinary
            } else {
                treated(side, &ordinary, aligned, policy, is_scored, &mut labels)?
            };

        let (mut sizes, mut irregular) = (vec![0; labels.len()], Irregular::default());
        for (item, (own, &is_scored)) in of_item.iter().zip(is_scored).enumerate() {
            checkpoint_at(item);
            let weight = u64::from(is_scored) * aligned.weight(item);
            irregular.unassigned += u64::from(own.is_empty()) * weight;
            irregular.overlapping += u64::from(own.len() > 1) * weight;
            if weight > 1 {
                own.iter().for_each(|&cluster| sizes[cluster as usize] += weight - 1);
            }
        }
        of_item.values().iter().for_each(|&cluster| sizes[cluster as usize] += 1);

        let mut margin = Margin::new(source);
        let place = |(label, size)| if size > 0 { margin.push(label, size) } else { 0 };
        of_item.renumber(&Vec::from_iter(labels.into_iter().zip(sizes).map(place)));
        Ok(Self { margin, of_item, irregular })
    }

    /// The items of each cluster, ascending.
    pub(super) fn list_members(&self) -> Lists {
        self.of_item.inverse(self.margin.len())
    }
}

/// Each aligned item's places among `labels`, which gains the missing label and any singletons.
fn treated(
    side: Side,
    ordinary: &Lists,
    aligned: &Aligned,
    policy: &Policy,
    is_scored: &[bool],
    labels: &mut Vec<Label>,
) -> Result<Lists> {
    let missing = narrow(labels.len());
    labels.push(Label::Key(MISSING.into()));
    let mut of_item = Lists::with_capacity(aligned.len(), ordinary.values().len() + aligned.len());
    for (item, &is_scored) in is_scored.iter().enumerate() {
        checkpoint_at(item);
        let own = aligned.positions(item)[side].filter(|_| is_scored).map_or(&[][..], |at| ordinary.get(at));
        if !own.is_empty() || !is_scored {
            of_item.push(own.iter().copied());
            continue;
        }
        of_item.push(match policy.fate(side, aligned.labels[side].keys.key(item)) {
            Fate::Alone(_) if aligned.weight(item) > 1 => {
                return Err(Error::invalid(
                    "In covers, an item that weighs more than 1 cannot be made a singleton.",
                ));
            }
            Fate::Alone(reason) => {
                labels.push(Label::Alone(reason, narrow(labels.len()) - missing));
                Some(narrow(labels.len() - 1))
            }
            Fate::Kept(Some(reason)) if !policy.leaves_unassigned(side, reason) => Some(missing),
            Fate::Kept(_) | Fate::Dropped(_) => None,
        });
    }
    Ok(of_item)
}
