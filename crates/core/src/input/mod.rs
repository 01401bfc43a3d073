//! What a host hands to the core: labels, and the ids of the items that carry them.

mod encode;
mod groups;
mod ids;
mod index;
mod ints;
mod labels;
mod texts;
mod value;

pub use encode::{IntEncoder, TextEncoder, renumber};
pub use groups::Components;
pub use ids::{IdKind, IdValues, Ids};
pub(crate) use ints::{BLOCK, blocks};
pub use ints::{Ints, Shared};
pub(crate) use labels::UNMATCHED;
pub use labels::{Labels, MISSING, Names, WrittenNames};
pub use texts::Texts;
pub use value::{Value, plain_integer};

use crate::{Error, Result, bad_count};

/// The most items that one input may hold. Item positions then fit 31 bits.
pub const MAX_ITEMS: usize = 2_000_000_000;

/// A position or code as the core stores it. [`MAX_ITEMS`] keeps it in range.
#[expect(clippy::cast_possible_truncation, reason = "inputs are limited to MAX_ITEMS")]
#[inline(always)]
pub const fn narrow(position: usize) -> u32 {
    position as u32
}

/// Refuses an input of more than [`MAX_ITEMS`] items.
pub fn check_item_count(items: usize) -> Result<()> {
    if items > MAX_ITEMS {
        return Err(Error::past_limit("items in one input", MAX_ITEMS as u64));
    }
    Ok(())
}

/// One label an item. Cloning shares the data.
#[derive(Clone)]
pub struct Partition {
    /// As long as `labels`. Without ids, items are known by position.
    pub ids: Option<Ids>,
    pub labels: Labels,
}

impl Partition {
    /// A copy that lends nothing from its host's labels, in the form that is quickest to count again.
    pub fn compacted(&self) -> Self {
        let mut labels = Labels { keys: self.labels.keys.narrowed(), names: self.labels.names.clone() };
        if matches!(labels.keys, Ints::I64(_) | Ints::U64(_)) {
            labels = labels.to_coded();
        }
        Self { ids: self.ids.clone(), labels }
    }
}

/// How many times each item counts.
#[derive(Clone)]
pub struct Weights {
    pub ids: Option<Ids>,
    pub counts: Ints,
}

impl TryFrom<Partition> for Weights {
    type Error = Error;

    /// Reads each label as a count.
    fn try_from(Partition { ids, labels }: Partition) -> Result<Self> {
        let Some(names) = &labels.names else { return Ok(Self { ids, counts: labels.keys }) };
        let written = (&**names as &dyn std::any::Any).is::<WrittenNames>();
        let number = |value: Value| match &value {
            Value::Text(text) if written => plain_integer(text.trim_end_matches(".0").as_bytes())
                .map_or(value, |number| Value::Int(number.into())),
            _ => value,
        };
        let values: Vec<Value> = (0..names.count()).map(|code| number(names.value(code))).collect();
        let count = |at| match usize::try_from(labels.keys.key(at)).ok().and_then(|code| values.get(code)) {
            Some(Value::Int(count)) => i64::try_from(*count).map_err(|_| crate::align::too_many_items()),
            Some(other) => Err(bad_count(&other.quoted())),
            None => Err(bad_count("a missing value")),
        };
        Ok(Self { ids, counts: (0..labels.len()).map(count).collect::<Result<Vec<i64>>>()?.into() })
    }
}
