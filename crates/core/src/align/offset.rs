//! Ids that count from different starts, as Python's and R's do.

use super::Join;
use crate::{
    Error, ErrorKind, IdValues, Ids, Partition, Result, Side, Texts, checkpoint_at, ensure_room,
    plain_integer,
};

/// The partition with `offset` added to each id, or to the number that ends it.
pub(crate) fn shifted(partition: &Partition, offset: i64) -> Result<Partition> {
    let refuse = |why: String| {
        Error::new(ErrorKind::Alignment, format!("The partition's ids cannot be shifted: {why}."))
            .on_side(Side::Partition)
    };
    let ids = partition.ids.as_ref().ok_or_else(|| refuse("it has none".to_owned()))?;
    let unfit =
        |at: usize| refuse(format!("{} does not end in a number that allows it", ids.value(at).quoted()));
    ensure_room(ids.len(), 8);
    let values = match ids.values() {
        IdValues::Ints(ints) => {
            let shift =
                |at| i64::try_from(ints.number(ints.key(at)) + i128::from(offset)).map_err(|_| unfit(at));
            IdValues::Ints((0..ids.len()).map(shift).collect::<Result<Vec<i64>>>()?.into())
        }
        IdValues::Text(texts) => IdValues::Text(shifted_texts(texts, offset, unfit)?),
        IdValues::Written(texts) => IdValues::Written(shifted_texts(texts, offset, unfit)?),
        IdValues::Interned(..) => {
            return Err(refuse("each input's ids must be all integers or all text".to_owned()));
        }
    };
    Ok(Partition { ids: Some(Ids::with(values, ids.kind())), labels: partition.labels.clone() })
}

/// The text before the last digits, and those digits.
fn split_number(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |at| at + 1))
}

fn shifted_texts(texts: &Texts, offset: i64, unfit: impl Fn(usize) -> Error) -> Result<Texts> {
    // Where some numbers have leading zeros, all keep their width: cell_100 follows cell_099.
    let is_padded = texts.iter().any(|text| matches!(split_number(text).1, [b'0', _, ..]));
    let shift = |text: &[u8]| {
        if let Some(number) = plain_integer(text).filter(|_| !is_padded) {
            return Some(number.checked_add(offset)?.to_string().into_bytes());
        }
        let (stem, digits) = split_number(text);
        let number = str::from_utf8(digits).ok()?.parse::<u64>().ok()?.checked_add_signed(offset)?;
        let width = if is_padded { digits.len() } else { 0 };
        Some([stem, format!("{number:0width$}").as_bytes()].concat())
    };
    let mut shifted = Texts::default();
    for (at, text) in texts.iter().enumerate() {
        checkpoint_at(at);
        shifted.push(&shift(text).ok_or_else(|| unfit(at))?)?;
    }
    Ok(shifted)
}

/// The shift by one that explains a join's unmatched ids: it leaves none, or it lines up both ends
/// of the numbers and leaves fewer.
pub(super) fn explaining([partition, gt]: [&Partition; 2], join: &Join) -> Option<i32> {
    let bounds = |input: &Partition| {
        let numbers = input.ids.as_ref()?.integers().filter(|numbers| !numbers.is_empty())?;
        Some(numbers.bounds(0..numbers.len()))
    };
    [1, -1].into_iter().find(|&offset: &i32| {
        let moved =
            |(low, high): (i64, i64)| (low.wrapping_add(offset.into()), high.wrapping_add(offset.into()));
        let ends_meet = bounds(partition).is_some_and(|ends| Some(moved(ends)) == bounds(gt));
        let left = || Some(Join::of(&shifted(partition, offset.into()).ok()?, gt).ok()?.unmatched());
        match ends_meet {
            true => left().is_some_and(|left| left < join.unmatched()),
            false => {
                bounds(partition).is_none() && partition.labels.len() == gt.labels.len() && left() == Some(0)
            }
        }
    })
}
