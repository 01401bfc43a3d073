//! Lines up the items of two inputs: by id where they have ids, and else by position.

mod hints;
mod join;
mod weights;

use serde::Serialize;

pub(crate) use join::Join;
pub(crate) use weights::too_many_items;
pub use weights::{MAX_TOTAL, bad_count};

use crate::input::UNMATCHED;
use crate::words::{counted, listed};
use crate::{
    Error, ErrorKind, Ids, Ints, Labels, Options, Partition, Result, Side, Treatment, Value, Weights,
    check_item_count,
};

/// How many ids an error shows.
pub(crate) const EXAMPLES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum JoinedBy {
    Id,
    Position,
}

/// Two label columns over the same items: the partition's items in their own order, then those
/// that only the ground truth has.
#[derive(Clone)]
pub(crate) struct Aligned {
    pub inputs: [Partition; 2],
    pub labels: [Labels; 2],
    pub weights: Option<Ints>,
    pub join: Join,
}

impl Aligned {
    pub fn new(
        partition: &Partition,
        gt: &Partition,
        weights: Option<&Weights>,
        options: &Options,
    ) -> Result<Self> {
        let join = Join::of(partition, gt)?;
        let inputs = [partition.clone(), gt.clone()];
        let mut aligned =
            Self { labels: [partition.labels.clone(), gt.labels.clone()], inputs, weights: None, join };
        if aligned.join.has_unmatched() {
            aligned.check_unmatched(options)?;
            aligned.mark_unmatched()?;
        } else if let Some(positions) = &aligned.join.positions {
            aligned.labels[1].keys = gt.labels.keys.gather(positions);
        }
        aligned.weights = weights.map(|weights| weights::line_up(&aligned, weights, options)).transpose()?;
        Ok(aligned)
    }

    pub fn len(&self) -> usize {
        self.labels[0].len()
    }

    #[inline]
    pub fn weight(&self, item: usize) -> u64 {
        self.weights.as_ref().map_or(1, |weights| weights.key(item).cast_unsigned())
    }

    pub fn joined_by(&self) -> JoinedBy {
        match self.inputs.each_ref().map(|input| input.ids.as_ref()) {
            [None, None] => JoinedBy::Position,
            [Some(ids), None] | [None, Some(ids)] if ids.give_way_to_position() => JoinedBy::Position,
            _ => JoinedBy::Id,
        }
    }

    /// The position of an item in the partition and in the ground truth.
    pub fn positions(&self, item: usize) -> [Option<usize>; 2] {
        match item.checked_sub(self.inputs[0].labels.len()) {
            Some(extra) => [None, Some(self.join.only[1][extra] as usize)],
            None => [Some(item), self.join.position(item)],
        }
    }

    /// The ids that name an item, with its position among them. `None` if no input has ids.
    pub fn id_source(&self, item: usize) -> Option<(&Ids, usize)> {
        self.inputs.iter().zip(self.positions(item)).find_map(|(input, at)| input.ids.as_ref().zip(at))
    }

    /// An item's id, or else its position.
    pub fn id(&self, item: usize) -> Value {
        self.id_source(item).map_or(Value::Int(item as i128), |(ids, at)| ids.value(at))
    }

    /// Some of these items, for a message: `ids 3, 7 and 9` or `position 0`.
    pub fn examples(&self, items: impl Iterator<Item = usize>) -> String {
        let shown: Vec<String> = items.take(EXAMPLES).map(|item| self.id(item).quoted()).collect();
        let noun = if self.inputs.iter().any(|input| input.ids.is_some()) { "id" } else { "position" };
        format!("{noun}{} {}", if shown.len() == 1 { "" } else { "s" }, listed(&shown, "and"))
    }

    /// Which ids each side has alone, and the likely reason.
    pub fn describe_unmatched(&self) -> String {
        let own = self.inputs[0].labels.len();
        let examples = [
            self.examples(self.join.only[0].iter().map(|&at| at as usize)),
            self.examples(own..own + self.join.only[1].len()),
        ];
        let mut parts = Vec::new();
        for ((side, only), examples) in [Side::Partition, Side::Gt].iter().zip(&self.join.only).zip(examples)
        {
            if !only.is_empty() {
                let such_as = if only.len() > EXAMPLES { "such as " } else { "" };
                parts.push(format!(
                    "{} only in {side} ({such_as}{examples})",
                    counted(only.len() as u64, "item")
                ));
            }
        }
        let shared = own - self.join.only[0].len();
        let mut text =
            format!("The inputs share {}, with {}.", counted(shared as u64, "id"), parts.join(" and "));
        if let [Some(partition), Some(gt)] = self.inputs.each_ref().map(|input| input.ids.as_ref())
            && let Some(hint) = hints::why_unmatched([partition, gt], &self.join.only)
        {
            text = format!("{text} {hint}");
        }
        text
    }

    fn check_unmatched(&self, options: &Options) -> Result<()> {
        let unmatched = (self.join.only[0].len() + self.join.only[1].len()) as u64;
        if self.join.only[0].len() == self.inputs[0].labels.len() {
            let message = format!(
                "There is nothing to compare. {} Ids must be equal to match: 0 and \"0\" differ.",
                self.describe_unmatched()
            );
            return Err(Error::new(ErrorKind::Alignment, message).affecting(unmatched));
        }
        match options.unmatched {
            Some(_) => Ok(()),
            None => Err(unmatched_choice(self.describe_unmatched(), unmatched)),
        }
    }

    /// Gives each side the key [`UNMATCHED`] for the items that it lacks.
    fn mark_unmatched(&mut self) -> Result<()> {
        let items = self.len() + self.join.only[1].len();
        check_item_count(items)?;
        for side in 0..2 {
            let mut labels = self.inputs[side].labels.to_coded();
            let code = |item| self.positions(item)[side].map_or(UNMATCHED, |at| labels.keys.key(at));
            labels.keys = (0..items)
                .map(|item| i32::try_from(code(item)).unwrap_or(crate::MISSING))
                .collect::<Vec<i32>>()
                .into();
            self.labels[side] = labels;
        }
        Ok(())
    }
}

fn unmatched_choice(message: String, count: u64) -> Error {
    let ask = "What should happen to the items that are on one side only?";
    Error::new(ErrorKind::Choice, message).affecting(count).asking(
        "unmatched",
        ask,
        Treatment::choices(Treatment::FOR_UNMATCHED),
    )
}
