//! How many times each item counts.

use std::any::Any;

use super::{Ids, Ints, Labels, Partition, WrittenNames};
use crate::limits::too_many_items;
use crate::{Error, MAX_TOTAL, Operand, Result, Value, checkpoint_at, ensure_room};

#[derive(Clone)]
pub struct Weights {
    pub ids: Option<Ids>,
    /// Not negative, and at most [`MAX_TOTAL`] in all, once [`Weights::check`] has passed.
    pub counts: Ints,
}

impl Weights {
    pub(crate) fn check(&self) -> Result<()> {
        let (low, high) = self.counts.bounds(0..self.counts.len());
        if low >= 0 && i128::from(high) * self.counts.len() as i128 <= i128::from(MAX_TOTAL) {
            return Ok(());
        }
        let mut total = 0;
        for at in 0..self.counts.len() {
            checkpoint_at(at);
            let count = self.counts.number(self.counts.key(at));
            if count < 0 {
                return Err(bad_count(&count.to_string()));
            }
            total += count;
        }
        if total > i128::from(MAX_TOTAL) { Err(too_many_items()) } else { Ok(()) }
    }
}

impl TryFrom<Partition> for Weights {
    type Error = Error;

    /// Reads each label as a count.
    fn try_from(Partition { ids, labels: Labels { keys, names } }: Partition) -> Result<Self> {
        let Some(names) = names else { return Ok(Self { ids, counts: keys }) };
        let is_written = (&*names as &dyn Any).is::<WrittenNames>();
        let parse = |code| match names.value(code) {
            Value::Int(count) => i64::try_from(count).map_err(|_| too_many_items()),
            Value::Text(text) if is_written && written_count(&text).is_some() => {
                written_count(&text).and_then(|count| i64::try_from(count).ok()).ok_or_else(too_many_items)
            }
            other => Err(bad_count(&other.quoted())),
        };
        ensure_room(keys.len() + names.count(), 32);
        // A name that no item has, such as an unused category, need not be a count.
        let mut parsed = vec![None; names.count()];
        let mut counts = Vec::with_capacity(keys.len());
        for at in 0..keys.len() {
            checkpoint_at(at);
            let code = usize::try_from(keys.key(at)).ok().filter(|&code| code < parsed.len());
            let code = code.ok_or_else(|| bad_count("a missing value"))?;
            let count = parsed[code].map_or_else(|| parse(code), Ok)?;
            parsed[code] = Some(count);
            counts.push(count);
        }
        Ok(Self { ids, counts: counts.into() })
    }
}

/// The number of items that a file's text spells: `2`, `2.0`, `2,0` or `1e3`.
pub fn written_count(text: &str) -> Option<u64> {
    // 1,000 and 1.000 are a thousand to some and one to others.
    let is_grouped = text
        .rsplit_once(['.', ','])
        .is_some_and(|(_, after)| after.len() == 3 && !after.contains(['e', 'E']));
    let as_float = || text.replacen(',', ".", 1).parse::<f64>().ok().filter(|_| !is_grouped);
    text.parse().ok().or_else(|| as_float()?.to_string().parse().ok())
}

/// The error for a weight or table entry that is not a number of items.
pub fn bad_count(shown: &str) -> Error {
    let message = format!(
        "Weights and counts are numbers of items, so they must be whole and not negative, unlike {shown}."
    );
    Error::invalid(message).on_side(Operand::Weights)
}
