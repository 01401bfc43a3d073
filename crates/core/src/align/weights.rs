//! Gives each aligned item its weight.

use super::join::Input;
use super::{Aligned, Join, unmatched_choice};
use crate::words::counted;
use crate::{Error, ErrorKind, Ids, Ints, Options, Result, Side, Treatment, Weights};

/// The most items that a table may count. Its pair counts then multiply within 256 bits, and its
/// sizes are exact as floats.
pub const MAX_TOTAL: u64 = 1_000_000_000_000;

pub(super) fn line_up(aligned: &Aligned, weights: &Weights, options: &Options) -> Result<Ints> {
    let counts = checked(&weights.counts)?;
    let join_from = |side: usize| {
        let labels = Input::of([Side::Partition, Side::Gt][side], &aligned.inputs[side]);
        Join::new([labels, Input { side: Side::Weights, ids: weights.ids.as_ref(), len: counts.len() }])
    };
    // Weights go with the ground truth, unless only the partition is like them in having ids or not.
    let alike = aligned.inputs.each_ref().map(|input| input.ids.is_some() == weights.ids.is_some());
    let main = usize::from(alike[1] || !alike[0]);
    if weights.ids.is_none()
        && aligned.join.positions.is_some()
        && aligned.inputs.iter().filter_map(|input| input.ids.as_ref()).any(Ids::give_way_to_position)
    {
        let message = "The partition and the ground truth list their items in different orders, so weights without ids could follow either. Give the weights ids too.";
        return Err(Error::new(ErrorKind::Alignment, message).on_side(Side::Weights));
    }
    let mut joins = [None, None];
    joins[main] = Some(join_from(main)?);
    if alike[1 - main] && weights.ids.is_some() && !aligned.join.only[1 - main].is_empty() {
        joins[1 - main] = Some(join_from(1 - main)?);
    }
    let find =
        |item| joins.iter().zip(aligned.positions(item)).find_map(|(join, at)| join.as_ref()?.position(at?));

    let mut weightless = Vec::new();
    let mut weight = |item| {
        let dropped =
            || options.unmatched == Some(Treatment::Drop) && aligned.positions(item).contains(&None);
        let found = find(item);
        if found.is_none() && !dropped() {
            weightless.push(item);
        }
        found.map_or(0, |at| counts[at])
    };
    let lined_up: Vec<u64> = (0..aligned.len()).map(&mut weight).collect();
    if !weightless.is_empty() {
        let count = weightless.len() as u64;
        let message = format!(
            "There is no weight for {} ({}).",
            counted(count, "item"),
            aligned.examples(weightless.into_iter())
        );
        return Err(Error::new(ErrorKind::Alignment, message).on_side(Side::Weights).affecting(count));
    }
    if let (None, Some(ids), Some(join)) = (options.unmatched, &weights.ids, &joins[main])
        && let [first, ..] = join.only[1][..]
    {
        let count = join.only[1].len() as u64;
        let message = format!(
            "Only the weights have {}, such as {}.",
            counted(count, "id"),
            ids.value(first as usize).quoted()
        );
        return Err(unmatched_choice(message, count));
    }
    Ok(lined_up.into())
}

fn checked(weights: &Ints) -> Result<Vec<u64>> {
    let mut total = 0;
    let check = |at| {
        let weight = weights.number(weights.key(at));
        let count = u64::try_from(weight).map_err(|_| bad_count(&weight.to_string()))?;
        total += u128::from(count);
        if total > u128::from(MAX_TOTAL) { Err(too_many_items()) } else { Ok(count) }
    };
    (0..weights.len()).map(check).collect()
}

/// The error for a weight or table entry that is not a number of items.
pub fn bad_count(shown: &str) -> Error {
    let message = format!(
        "Weights and counts are numbers of items, so they must be whole and not negative, unlike {shown}."
    );
    Error::invalid(message).on_side(Side::Weights)
}

pub(crate) fn too_many_items() -> Error {
    Error::past_limit("items in all", MAX_TOTAL)
}
