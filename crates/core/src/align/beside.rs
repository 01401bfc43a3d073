//! Finds the aligned items in a third input, such as their weights or groups.

use foldhash::HashSet;

use super::join::Joinable;
use super::{Aligned, Join};
use crate::{Error, ErrorKind, Options, Result, Side, Treatment};

pub(super) struct Beside<'a> {
    aligned: &'a Aligned,
    main: Side,
    main_join: Join,
    /// The items that the main side lacks are found by the other side's ids.
    other_join: Option<Join>,
}

impl<'a> Beside<'a> {
    /// `sides` are the partition and the ground truth as they were joined.
    pub fn new(aligned: &'a Aligned, sides: [Joinable; 2], own: Joinable) -> Result<Self> {
        let may_go_by_position =
            sides.iter().filter_map(|side| side.ids).any(|ids| ids.give_way_to_position());
        if own.ids.is_none() && aligned.join.positions.is_some() && may_go_by_position {
            let message = format!(
                "The partition and the ground truth list their items in different orders, so without ids {0} \
                 could follow either. Give {0} ids too.",
                own.operand
            );
            return Err(Error::new(ErrorKind::Alignment, message).on_side(own.operand));
        }
        let is_alike = |side: Side| sides[side].ids.is_some() == own.ids.is_some();
        // It goes with the ground truth, unless only the partition is like it in having ids or not.
        let main = if is_alike(Side::Partition) && !is_alike(Side::Gt) { Side::Partition } else { Side::Gt };
        let main_join = Join::new([sides[main], own])?;
        let needs_other =
            own.ids.is_some() && is_alike(main.other()) && !aligned.join.only[main.other()].is_empty();
        let other_join = needs_other.then(|| Join::new([sides[main.other()], own])).transpose()?;
        Ok(Self { aligned, main, main_join, other_join })
    }

    /// Whether every item has its own position in the third input.
    pub fn is_in_order(&self) -> bool {
        self.aligned.join.positions.is_none() && self.main_join.positions.is_none()
    }

    /// An item's position in the third input.
    #[inline]
    pub fn find(&self, item: usize) -> Option<usize> {
        let positions = self.aligned.positions(item);
        let by_other = || self.other_join.as_ref()?.position(positions[self.main.other()]?);
        positions[self.main].and_then(|at| self.main_join.position(at)).or_else(by_other)
    }

    /// Whether an item is left out for being on one side only, so that it needs nothing more.
    pub fn is_dropped(&self, item: usize, options: &Options) -> bool {
        let positions = self.aligned.positions(item);
        options.unmatched == Some(Treatment::Drop)
            && options.unmatched_sides().iter().any(|&side| positions[side.other()].is_none())
    }

    /// The positions in the third input that no item has.
    pub fn spare(&self) -> Vec<u32> {
        let mut spare = self.main_join.only[1].clone();
        if let Some(other_join) = &self.other_join {
            let other_lacks: HashSet<u32> = other_join.only[1].iter().copied().collect();
            spare.retain(|at| other_lacks.contains(at));
        }
        spare
    }
}
