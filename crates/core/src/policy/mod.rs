//! Applies the user's choices for unmatched, missing and noise items. It works on the counted
//! table, so the same code serves labels, weights and tables summed from chunks.

mod noise;
mod rebuild;

use noise::NoiseKeys;

use crate::align::Aligned;
use crate::count::Counted;
use crate::input::UNMATCHED;
use crate::{
    Cell, Choice, Error, ErrorKind, HostValue, Label, MISSING, Options, Result, Side, Table, Treatment,
    Unlabelled,
};

/// The most clusters that making singletons may add. Only weights can pass it.
const MAX_SINGLETONS: u64 = 100_000_000;

/// The keys that are not ordinary labels, and what becomes of their items.
pub(crate) struct Policy {
    pub options: Options,
    /// Whether a side's negative keys are free to mark missing and unmatched items.
    coded: [bool; 2],
    /// Empty where noise stays as it is.
    noise_keys: [NoiseKeys; 2],
}

/// What becomes of the items that have one label.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// They stay together, though they may lack an ordinary label.
    Kept(Option<Unlabelled>),
    Alone(Unlabelled),
    Dropped(Unlabelled),
}

impl Fate {
    pub const OUTSIDE: Self = Self::Kept(Some(Unlabelled::Outside));

    fn reason(self) -> Option<Unlabelled> {
        match self {
            Self::Kept(reason) => reason,
            Self::Alone(reason) | Self::Dropped(reason) => Some(reason),
        }
    }

    pub fn is_dropped(self) -> bool {
        matches!(self, Self::Dropped(_))
    }
}

/// The fate of each row and of each column of a table.
struct Fates([Vec<Fate>; 2]);

impl Fates {
    fn of_cell(&self, cluster: usize, cell: Cell) -> [Fate; 2] {
        [self.0[Side::Partition][cluster], self.0[Side::Gt][cell.class as usize]]
    }
}

/// How many items each rule touched on each side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Affected {
    pub missing: [u64; 2],
    pub noise: [u64; 2],
    /// The items that were left out for being noise on either side.
    pub dropped_noise: u64,
    singletons: u64,
}

impl Affected {
    fn count(table: &Table, fates: &Fates) -> Self {
        let mut affected = Self::default();
        for (cluster, cell) in table.entries() {
            let fates = fates.of_cell(cluster, cell);
            // An unmatched item that is left out needs no other choice.
            if fates.contains(&Fate::Dropped(Unlabelled::Unmatched)) {
                continue;
            }
            if fates.contains(&Fate::Dropped(Unlabelled::Noise)) {
                affected.dropped_noise += cell.count;
            }
            for side in Side::BOTH {
                match fates[side].reason() {
                    Some(Unlabelled::Missing) => affected.missing[side] += cell.count,
                    Some(Unlabelled::Noise) => affected.noise[side] += cell.count,
                    Some(Unlabelled::Unmatched | Unlabelled::Outside) | None => {}
                }
                if matches!(fates[side], Fate::Alone(_)) && !fates[side.other()].is_dropped() {
                    affected.singletons += cell.count;
                }
            }
        }
        affected
    }
}

impl Policy {
    pub fn new(aligned: &Aligned, options: &Options) -> Self {
        Self {
            options: options.clone(),
            coded: aligned.labels.each_ref().map(|labels| labels.names.is_some()),
            noise_keys: Side::BOTH.map(|side| options.moved_noise_keys(side, &aligned.labels[side])),
        }
    }

    pub fn check_noise_labels(&self, aligned: &Aligned, counted: &Counted) -> Result<()> {
        if !self.options.moves_noise() || self.options.is_for_a_group {
            return Ok(());
        }
        let has = |side: Side, label: &HostValue| {
            self.options.has_noise_on(side)
                && counted.size_of(side, aligned.labels[side].key_of(label).as_slice()) > 0
        };
        noise::mistyped(&self.options, has).map_or(Ok(()), Err)
    }

    pub fn fate(&self, side: Side, key: i64) -> Fate {
        let (reason, treatment) = match key {
            ..0 if self.coded[side] && side == Side::Gt && self.options.sample.is_some() => {
                return Fate::OUTSIDE;
            }
            UNMATCHED if self.coded[side] => (Unlabelled::Unmatched, self.options.unmatched),
            ..0 if self.coded[side] => (Unlabelled::Missing, self.options.missing[side]),
            _ if self.noise_keys[side].binary_search(&key).is_ok() => (Unlabelled::Noise, self.options.noise),
            _ => return Fate::Kept(None),
        };
        match treatment {
            Some(Treatment::Drop) => Fate::Dropped(reason),
            Some(Treatment::Singleton) => Fate::Alone(reason),
            Some(Treatment::Cluster | Treatment::Unassigned) | None => Fate::Kept(Some(reason)),
        }
    }

    /// Whether the items that are kept for this reason are in no cluster.
    pub fn leaves_unassigned(&self, side: Side, reason: Unlabelled) -> bool {
        let treatment = match reason {
            Unlabelled::Unmatched => self.options.unmatched,
            Unlabelled::Missing => self.options.missing[side],
            Unlabelled::Noise => self.options.noise,
            Unlabelled::Outside => None,
        };
        treatment == Some(Treatment::Unassigned)
    }

    /// Whether a column holds items outside a sampled ground truth.
    pub fn is_outside(&self, class: Label) -> bool {
        class.key().is_some_and(|key| self.fate(Side::Gt, key) == Fate::OUTSIDE)
    }

    /// Whether the counted table may differ from the one to score.
    pub fn applies_to(&self, counted: &Counted) -> bool {
        self.options.sample.is_some()
            || Side::BOTH.into_iter().any(|side| {
                (self.coded[side] && counted.size_of(side, &[UNMATCHED, MISSING.into()]) > 0)
                    || counted.size_of(side, &self.noise_keys[side]) > 0
            })
    }

    /// The table of the scored items, unless a choice is still open.
    pub fn apply(&self, table: &Table, aligned: &Aligned) -> Result<(Table, Affected)> {
        let fates = Fates(Side::BOTH.map(|side| {
            let keys = table.margin(side).labels().iter().filter_map(|label| label.key());
            keys.map(|key| self.fate(side, key)).collect()
        }));
        let affected = Affected::count(table, &fates);
        let undecided =
            |side: Side| if self.options.missing[side].is_none() { affected.missing[side] } else { 0 };
        if Side::BOTH.map(undecided) != [0, 0] {
            return Err(missing_question(aligned, &self.options, Side::BOTH.map(undecided)));
        }
        if self.options.noise_side.is_none() && !affected.noise.contains(&0) {
            return Err(noise::side_question(&self.options, affected.noise));
        }
        if affected.singletons > MAX_SINGLETONS.max(2 * aligned.len() as u64) {
            return Err(Error::past_limit("weighted items to make singletons of", MAX_SINGLETONS));
        }
        Ok((rebuild::rebuilt(table, &fates, affected.singletons), affected))
    }
}

fn missing_question(aligned: &Aligned, options: &Options, counts: [u64; 2]) -> Error {
    let describe = |side: Side| {
        let keys = &aligned.labels[side].keys;
        let items = (0..aligned.len()).filter(|&item| keys.key(item) == i64::from(MISSING));
        aligned.some_items(counts[side], &format!("in {side}"), items)
    };
    let parts: Vec<String> = Side::BOTH.into_iter().filter(|&side| counts[side] > 0).map(describe).collect();
    let ask = "What should happen to the items with a missing label?";
    let error = Error::new(ErrorKind::Choice, format!("The label is missing for {}.", parts.join(" and ")))
        .affecting(counts.iter().sum());
    let error = match Side::BOTH.into_iter().find(|side| counts[side.other()] == 0) {
        Some(side) => error.on_side(side),
        None => error,
    };
    let mut choices = Treatment::choices(Treatment::ALL);
    let is_in_none = |side: Side| counts[side] > 0 && aligned.inputs[side].members().is_some();
    if Side::BOTH.into_iter().any(is_in_none) {
        choices.push(Choice {
            meaning: "Score covers, which may leave items in no cluster".to_owned(),
            ..Options::overlap_choice()
        });
    }
    options.ask_about_unlabelled(error, ("missing", ask), choices, counts[Side::Gt] > 0)
}
