//! Gives each aligned item its weight.

use foldhash::HashSet;

use super::join::Joinable;
use super::{Aligned, Join, unmatched_question};
use crate::words::counted;
use crate::{
    Error, ErrorKind, Ints, Operand, Options, Result, Side, Treatment, Weights, checkpoint_at, ensure_room,
};

/// `sides` are the partition and the ground truth as they were joined.
pub(super) fn line_up(
    aligned: &Aligned,
    sides: [Joinable; 2],
    weights: &Weights,
    options: &Options,
) -> Result<Ints> {
    weights.check()?;
    refuse_unknown_order(aligned, sides, weights)?;
    let own = Joinable { operand: Operand::Weights, ids: weights.ids.as_ref(), len: weights.counts.len() };
    let is_alike = |side: Side| sides[side].ids.is_some() == own.ids.is_some();
    // Weights go with the ground truth, unless only the partition is like them in having ids or not.
    let main = if is_alike(Side::Partition) && !is_alike(Side::Gt) { Side::Partition } else { Side::Gt };
    let main_join = Join::new([sides[main], own])?;
    // The items that the main side lacks find their weights by the other side's ids.
    let needs_other =
        own.ids.is_some() && is_alike(main.other()) && !aligned.join.only[main.other()].is_empty();
    let other_join = needs_other.then(|| Join::new([sides[main.other()], own])).transpose()?;

    let find = |item| {
        let positions = aligned.positions(item);
        let by_other = || other_join.as_ref()?.position(positions[main.other()]?);
        positions[main].and_then(|at| main_join.position(at)).or_else(by_other)
    };
    let is_dropped = |item| {
        let positions = aligned.positions(item);
        options.unmatched == Some(Treatment::Drop)
            && options.unmatched_sides().iter().any(|&side| positions[side.other()].is_none())
    };
    ensure_room(aligned.len(), 8 + 16);
    let (mut counts, mut weightless) = (Vec::with_capacity(aligned.len()), Vec::new());
    for item in 0..aligned.len() {
        checkpoint_at(item);
        let found = find(item);
        if found.is_none() && !is_dropped(item) {
            weightless.push(item);
        }
        counts.push(found.map_or(0, |at| weights.counts.key(at).cast_unsigned()));
    }
    refuse_weightless(aligned, weightless, options)?;
    if options.unmatched.is_none() {
        let mut spare = main_join.only[1].clone();
        if let Some(other_join) = &other_join {
            let other_lacks: HashSet<u32> = other_join.only[1].iter().copied().collect();
            spare.retain(|at| other_lacks.contains(at));
        }
        ask_about_spare(weights, options, &spare)?;
    }
    Ok(counts.into())
}

fn refuse_unknown_order(aligned: &Aligned, sides: [Joinable; 2], weights: &Weights) -> Result<()> {
    let may_go_by_position = sides.iter().filter_map(|side| side.ids).any(|ids| ids.give_way_to_position());
    if weights.ids.is_none() && aligned.join.positions.is_some() && may_go_by_position {
        let message = "The partition and the ground truth list their items in different orders, so weights \
                       without ids could follow either. Give the weights ids too.";
        return Err(Error::new(ErrorKind::Alignment, message).on_side(Operand::Weights));
    }
    Ok(())
}

fn refuse_weightless(aligned: &Aligned, items: Vec<usize>, options: &Options) -> Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    let count = items.len() as u64;
    let remedy = match options.sample {
        Some(_) => " Items outside the sample need weights too, because they count in their clusters' sizes.",
        None => "",
    };
    let message =
        format!("There is no weight for {}.{remedy}", aligned.some_items(count, "", items.into_iter()));
    Err(Error::new(ErrorKind::Alignment, message).on_side(Operand::Weights).affecting(count))
}

/// `spare` are the positions of the weights that no item has.
fn ask_about_spare(weights: &Weights, options: &Options, spare: &[u32]) -> Result<()> {
    let (Some(ids), Some(&first)) = (&weights.ids, spare.first()) else { return Ok(()) };
    let (count, example) = (spare.len() as u64, ids.value(first as usize).quoted());
    let message = format!("Only the weights have {}, such as {example}.", counted(count, "id"));
    Err(unmatched_question(
        Error::new(ErrorKind::Choice, message).affecting(count),
        options,
        None,
        Treatment::FOR_UNMATCHED,
        false,
    ))
}
