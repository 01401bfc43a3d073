//! Lines up the items of two inputs: by id where they have ids, and else by position.

mod beside;
mod disjoint;
mod hints;
mod join;
mod offset;
mod weights;

use serde::Serialize;
use ts_rs::TS;

use beside::Beside;
pub(crate) use join::Join;
use join::Joinable;
pub(crate) use offset::shifted;

use crate::input::UNMATCHED;
use crate::words::{counted, listed};
use crate::{
    Choice, Error, ErrorKind, IdKind, Ids, Ints, Labels, MISSING, Operand, Options, Partition, Result,
    Setting, Side, Treatment, Value, Weights, check_item_count, checkpoint_at, ensure_room, narrow,
};

/// How many ids an error shows.
pub(crate) const EXAMPLES: usize = 3;
const SHIFTED: &str = "They seem to be shifted by one. If one is 0-based and the other 1-based, even the shared ids name different items.";
const UNPAIRED: &str = " Pairs leave out the items that match nothing, which are usually clusters of their own. ARI and NMI depend on them, and to drop them also hides errors from the pair scores.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum JoinedBy {
    Id,
    #[default]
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
        let shifted = options.id_offset.map(|by| shifted(partition, by)).transpose()?;
        let joined = [shifted.as_ref().unwrap_or(partition), gt];
        let sides = Side::BOTH.map(|side| Joinable::of(side, joined[side]));
        let mut aligned = Self {
            inputs: [partition.clone(), gt.clone()],
            labels: [partition.labels.clone(), gt.labels.clone()],
            weights: None,
            join: Join::new(sides)?,
        };
        if aligned.join.has_unmatched() {
            aligned.check_unmatched(options)?;
            aligned.mark_unmatched()?;
        } else if let Some(positions) = &aligned.join.positions {
            aligned.labels[Side::Gt].keys = gt.labels.keys.gather(positions);
        }
        aligned.weights =
            weights.map(|weights| weights::line_up(&aligned, sides, weights, options)).transpose()?;
        Ok(aligned)
    }

    pub fn len(&self) -> usize {
        self.labels[Side::Partition].len()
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
        match item.checked_sub(self.inputs[Side::Partition].labels.len()) {
            Some(extra) => [None, Some(self.join.only[Side::Gt][extra] as usize)],
            None => [Some(item), self.join.position(item)],
        }
    }

    /// The ids that name an item, with its position among them. `None` if no input has ids.
    pub fn id_source(&self, item: usize) -> Option<(&Ids, usize)> {
        self.inputs.iter().zip(self.positions(item)).find_map(|(input, at)| input.ids.as_ref().zip(at))
    }

    /// Each item's position in `groups`, or [`Ids::ABSENT`] for one that is left out and has none. `None` if
    /// both are in the same order.
    pub fn positions_in_groups(&self, groups: &Partition, options: &Options) -> Result<Option<Vec<u32>>> {
        let own = Joinable { operand: Operand::Groups, ids: groups.ids.as_ref(), len: groups.labels.len() };
        let beside = Beside::new(self, Side::BOTH.map(|side| Joinable::of(side, &self.inputs[side])), own)?;
        if beside.is_in_order() {
            return Ok(None);
        }
        ensure_room(self.len(), 4);
        let items = (0..self.len()).inspect(|&item| checkpoint_at(item));
        let found = Vec::from_iter(items.map(|item| beside.find(item).map_or(Ids::ABSENT, narrow)));
        let lacking =
            (0..self.len()).filter(|&item| found[item] == Ids::ABSENT && !beside.is_dropped(item, options));
        match lacking.clone().count() as u64 {
            0 => Ok(Some(found)),
            count => {
                let message = format!("There is no group for {}.", self.some_items(count, "", lacking));
                Err(Error::new(ErrorKind::Alignment, message).on_side(Operand::Groups).affecting(count))
            }
        }
    }

    pub fn has_ids(&self) -> bool {
        self.inputs.iter().any(|input| input.ids.is_some())
    }

    /// An item's id, or else its position.
    pub fn id(&self, item: usize) -> Value {
        self.id_source(item).map_or(Value::Int(item as i128), |(ids, at)| ids.value(at))
    }

    /// `count` items `somewhere`, with the first of them: `2 items in the partition (ids 3 and 7)`.
    pub fn some_items(&self, count: u64, somewhere: &str, items: impl Iterator<Item = usize>) -> String {
        let shown: Vec<String> = items.take(EXAMPLES).map(|item| self.id(item).quoted()).collect();
        let noun = if self.has_ids() { "id" } else { "position" };
        let such_as = if count > EXAMPLES as u64 { "such as " } else { "" };
        let plural = if shown.len() == 1 { "" } else { "s" };
        let subject = format!("{} {somewhere}", counted(count, "item"));
        format!("{} ({such_as}{noun}{plural} {})", subject.trim_end(), listed(&shown, "and"))
    }

    /// Whether a side has only the items that its pairs mention.
    pub fn is_paired(&self, side: Side) -> bool {
        self.inputs[side].ids.as_ref().is_some_and(|ids| ids.kind() == IdKind::Paired)
    }

    /// Which ids each side has alone, and the likely reason.
    pub fn describe_unmatched(&self, options: &Options) -> String {
        self.describe_unmatched_with(options, self.likely_offset(options))
    }

    /// How many ids are on one side only, and should not be.
    pub fn unmatched(&self, options: &Options) -> u64 {
        options.unmatched_sides().iter().map(|&side| self.join.only[side].len() as u64).sum()
    }

    fn likely_offset(&self, options: &Options) -> Option<i32> {
        options.id_offset.is_none().then(|| offset::explaining(self.inputs.each_ref(), &self.join))?
    }

    fn describe_unmatched_with(&self, options: &Options, offset: Option<i32>) -> String {
        let (own, only) = (self.inputs[Side::Partition].labels.len(), &self.join.only);
        let describe = |side: Side| {
            let items = only[side].iter().enumerate().map(|(extra, &at)| [at as usize, own + extra][side]);
            self.some_items(only[side].len() as u64, &format!("only in {side}"), items)
        };
        let sides = options.unmatched_sides().iter().copied();
        let parts = Vec::from_iter(sides.filter(|&side| !only[side].is_empty()).map(describe));
        let shared = counted((own - only[Side::Partition].len()) as u64, "id");
        let hint = match (offset, self.inputs.each_ref().map(|input| input.ids.as_ref())) {
            (Some(_), _) => Some(SHIFTED.to_owned()),
            (None, [Some(partition), Some(gt)]) => hints::why_unmatched([partition, gt], only),
            (None, _) => None,
        };
        let hint = hint.map(|hint| format!(" {hint}")).unwrap_or_default();
        format!("The inputs share {shared}, with {}.{hint}", parts.join(" and "))
    }

    fn check_unmatched(&self, options: &Options) -> Result<()> {
        let partition = &self.inputs[Side::Partition];
        // A matcher that found nothing is not at odds with the ground truth's ids.
        let is_all_alone = partition.labels.is_empty() && options.keeps_unmatched();
        let share_none = self.join.shares_none(partition) && !is_all_alone && !options.is_for_a_group;
        let count = self.unmatched(options);
        if count == 0 || (options.unmatched.is_some() && !share_none) {
            return Ok(());
        }
        let offset = self.likely_offset(options);
        let description = self.describe_unmatched_with(options, offset);
        if !share_none {
            let lacks_unpaired =
                |side: Side| self.is_paired(side) && !self.join.only[side.other()].is_empty();
            let are_unpaired = Side::BOTH.into_iter().any(lacks_unpaired);
            let hint = if are_unpaired { UNPAIRED } else { "" };
            let error = Error::new(ErrorKind::Choice, description + hint).affecting(count);
            return Err(unmatched_question(
                error,
                options,
                offset,
                if are_unpaired {
                    &[Treatment::Singleton, Treatment::Drop]
                } else {
                    Treatment::FOR_UNMATCHED
                },
                !self.join.only[Side::Partition].is_empty(),
            ));
        }
        let message = format!(
            "There is nothing to compare. {description} Ids must be equal to match: 0 and \"0\" differ."
        );
        let error = Error::new(ErrorKind::Alignment, message).affecting(count);
        Err(match offset {
            Some(offset) => {
                error.asking("id_offset", "Should the ids be shifted?", vec![offset_choice(offset)])
            }
            None => error,
        })
    }

    /// Gives each side the key [`UNMATCHED`] for the items that it lacks.
    fn mark_unmatched(&mut self) -> Result<()> {
        let items = self.len() + self.join.only[Side::Gt].len();
        check_item_count(items)?;
        for side in Side::BOTH {
            let labels = self.inputs[side].labels.to_coded();
            let code = |item| {
                checkpoint_at(item);
                let key = self.positions(item)[side].map_or(UNMATCHED, |at| labels.keys.key(at));
                i32::try_from(key).unwrap_or(MISSING)
            };
            ensure_room(items, 4);
            let codes: Vec<i32> = (0..items).map(code).collect();
            self.labels[side] = Labels { keys: codes.into(), ..labels };
        }
        Ok(())
    }
}

fn offset_choice(offset: i32) -> Choice {
    let meaning = if offset > 0 { "Add 1 to the partition's ids" } else { "Take 1 from the partition's ids" };
    Choice::setting(vec![Setting::number("id_offset", offset)], meaning)
}

fn unmatched_question(
    error: Error,
    options: &Options,
    offset: Option<i32>,
    treatments: &[Treatment],
    has_classless: bool,
) -> Error {
    let choices = offset.map(offset_choice).into_iter().chain(Treatment::choices(treatments));
    let question = ("unmatched", "What should happen to the items that are on one side only?");
    options.ask_about_unlabelled(error, question, choices.collect(), has_classless)
}
