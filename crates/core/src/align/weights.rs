//! Gives each aligned item its weight.

use super::beside::Beside;
use super::join::Joinable;
use super::{Aligned, unmatched_question};
use crate::words::counted;
use crate::{
    Error, ErrorKind, Ints, Operand, Options, Result, Treatment, Weights, checkpoint_at, ensure_room,
};

/// `sides` are the partition and the ground truth as they were joined.
pub(super) fn line_up(
    aligned: &Aligned,
    sides: [Joinable; 2],
    weights: &Weights,
    options: &Options,
) -> Result<Ints> {
    let weights = &Weights { ids: weights.ids.clone(), counts: weights.counts.owned() };
    weights.check()?;
    let own = Joinable { operand: Operand::Weights, ids: weights.ids.as_ref(), len: weights.counts.len() };
    let beside = Beside::new(aligned, sides, own)?;
    if beside.is_in_order() {
        return Ok(weights.counts.clone());
    }
    ensure_room(aligned.len(), 8 + 16);
    let (mut counts, mut weightless) = (Vec::with_capacity(aligned.len()), Vec::new());
    for item in 0..aligned.len() {
        checkpoint_at(item);
        let found = beside.find(item);
        if found.is_none() && !beside.is_dropped(item, options) {
            weightless.push(item);
        }
        counts.push(found.map_or(0, |at| weights.counts.key(at).cast_unsigned()));
    }
    refuse_weightless(aligned, weightless, options)?;
    if options.unmatched.is_none() {
        ask_about_spare(weights, options, &beside.spare())?;
    }
    Ok(counts.into())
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
