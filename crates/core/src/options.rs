//! The choices that change which items are scored, and how.

use std::sync::LazyLock;

use serde::Serialize;
use ts_rs::TS;

use crate::words::{listed, quoted};
use crate::{Choice, Error, ErrorKind, HostValue, Result, Setting, Side, Value};

/// What becomes of items that have no ordinary label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    Drop,
    Singleton,
    Cluster,
    /// They stay, in no cluster. Only covers allow it.
    Unassigned,
}

impl Treatment {
    pub const ALL: &[Self] = &[Self::Drop, Self::Singleton, Self::Cluster];
    pub const FOR_UNMATCHED: &[Self] = &[Self::Drop, Self::Singleton];

    /// These, and the one that only covers allow.
    pub fn or_unassigned(allowed: &[Self]) -> Vec<Self> {
        [allowed, &[Self::Unassigned]].concat()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Drop => "drop",
            Self::Singleton => "singleton",
            Self::Cluster => "cluster",
            Self::Unassigned => "unassigned",
        }
    }

    pub fn choices(allowed: &[Self]) -> Vec<Choice> {
        let meaning = |treatment: Self| match treatment {
            Self::Drop => "Leave them out",
            Self::Singleton => "Make each a cluster of its own",
            Self::Cluster => "Keep them together as one cluster",
            Self::Unassigned => "Keep them, in no cluster",
        };
        allowed.iter().map(|&treatment| Choice::new(treatment.name(), meaning(treatment))).collect()
    }
}

/// Where the noise label marks noise. Elsewhere it is an ordinary label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoiseSide {
    Only(Side),
    Both,
}

impl NoiseSide {
    pub const ALL: &[Self] = &[Self::Only(Side::Partition), Self::Only(Side::Gt), Self::Both];

    pub fn name(self) -> &'static str {
        match self {
            Self::Only(side) => side.name(),
            Self::Both => "both",
        }
    }
}

/// How the classes of a ground truth were drawn, if it holds only a sample of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SampleDesign {
    Uniform,
    BySize,
}

impl SampleDesign {
    pub const ALL: &[Self] = &[Self::Uniform, Self::BySize];

    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::BySize => "by_size",
        }
    }

    /// Ends a sentence about the sampled classes.
    pub(crate) fn how_drawn(self) -> &'static str {
        match self {
            Self::Uniform => "drawn with equal chance",
            Self::BySize => "found by drawing items",
        }
    }

    pub fn choices() -> Vec<Choice> {
        let choice = |design: &Self| {
            let meaning = format!("The ground truth is a sample of whole classes, {}", design.how_drawn());
            Choice::setting(vec![Setting::text("sample", design.name())], meaning)
        };
        Self::ALL.iter().map(choice).collect()
    }
}

/// What the two sides are taken for, which decides the measures that have a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    Partitions,
    /// The ground truth is a sample of whole classes.
    Sample,
    Covers,
}

impl Scoring {
    pub(crate) fn of(sample: Option<SampleDesign>, as_covers: bool) -> Self {
        match (sample, as_covers) {
            (Some(_), _) => Self::Sample,
            (None, true) => Self::Covers,
            (None, false) => Self::Partitions,
        }
    }
}

/// Finds the value of `option` that `name_of` calls `given`.
pub fn parse_choice<T: Copy>(
    option: &str,
    given: &str,
    allowed: &[T],
    name_of: impl Fn(T) -> &'static str,
) -> Result<T> {
    allowed.iter().copied().find(|&value| name_of(value) == given).ok_or_else(|| {
        let names: Vec<String> = allowed.iter().map(|&value| quoted(name_of(value))).collect();
        Error::invalid(format!("{option} must be {}, not {}.", listed(&names, "or"), quoted(given)))
    })
}

/// `None` means that the user has not chosen, which is an error once the choice matters.
#[derive(Clone, Default)]
pub struct Options {
    pub unmatched: Option<Treatment>,
    /// Added to the partition's ids, or to the number that ends each, before the join.
    pub id_offset: Option<i64>,
    /// For each side.
    pub missing: [Option<Treatment>; 2],
    /// Noise stays as it is labelled unless the user says otherwise.
    pub noise: Option<Treatment>,
    pub noise_side: Option<NoiseSide>,
    /// -1 unless the user says otherwise.
    pub noise_labels: Option<Vec<HostValue>>,
    /// The partition's items that have no class then lie outside the sampled classes.
    pub sample: Option<SampleDesign>,
    /// Set by calls that have no `sample` option, so that their questions do not offer it.
    pub cannot_sample: bool,
    /// Whether an item may lie in several clusters, or in none.
    pub keeps_overlap: bool,
    /// Set for a part of inputs that were checked whole. It may lack shared ids, or the noise label.
    pub is_for_a_group: bool,
}

impl Options {
    /// The one value of the option `overlap`.
    pub const KEEP: &str = "keep";

    pub fn scoring(&self) -> Scoring {
        Scoring::of(self.sample, self.keeps_overlap)
    }

    /// The answer that has the sides scored as covers.
    pub fn overlap_choice() -> Choice {
        Choice::setting(
            vec![Setting::text("overlap", Self::KEEP)],
            "The clusters are meant to overlap: score them as covers",
        )
    }

    /// Refuses choices that contradict each other.
    pub(crate) fn check(&self) -> Result<()> {
        if self.keeps_overlap && self.sample.is_some() {
            return Err(Error::invalid(
                "Scores cannot be estimated from a sample of classes that may overlap.",
            ));
        }
        if !self.keeps_overlap
            && [self.unmatched, self.missing[0], self.missing[1], self.noise]
                .contains(&Some(Treatment::Unassigned))
        {
            let error = Error::new(ErrorKind::Choice, "Only a cover can leave items in no cluster.");
            return Err(error.asking("overlap", "Are these covers?", vec![Self::overlap_choice()]));
        }
        Ok(())
    }

    /// Whether a run with no items at all still gives the ground truth's a place.
    pub(crate) fn keeps_unmatched(&self) -> bool {
        matches!(self.unmatched, Some(Treatment::Singleton | Treatment::Unassigned))
    }

    /// Asks what becomes of items without a label. `has_classless` tells whether some of them are the
    /// partition's and lack a class, as they would if the ground truth were a sample.
    pub(crate) fn ask_about_unlabelled(
        &self,
        error: Error,
        (option, ask): (&str, &str),
        mut choices: Vec<Choice>,
        has_classless: bool,
    ) -> Error {
        if self.keeps_overlap {
            let unassigned = Treatment::choices(&[Treatment::Unassigned]);
            // A shift of the ids stays the first answer.
            let at = choices.iter().take_while(|choice| choice.settings[0].option == "id_offset").count();
            choices.splice(at..at, unassigned);
        }
        if !has_classless || self.keeps_overlap || self.cannot_sample || self.sample.is_some() {
            return error.asking(option, ask, choices);
        }
        choices.extend(SampleDesign::choices());
        let warning = "If the ground truth is a sample of whole classes, to drop them overstates precision.";
        error.asking(option, format!("{ask} {warning}"), choices)
    }

    /// The sides whose ids are unmatched if the other side lacks them. A sample is meant to lack some.
    pub(crate) fn unmatched_sides(&self) -> &'static [Side] {
        if self.sample.is_some() { &[Side::Gt] } else { &Side::BOTH }
    }

    pub fn noise_labels(&self) -> &[HostValue] {
        static USUAL: LazyLock<[HostValue; 1]> = LazyLock::new(|| [Value::Int(-1).into()]);
        self.noise_labels.as_deref().unwrap_or(&*USUAL)
    }

    /// Whether noise is dropped or made into singletons.
    pub fn moves_noise(&self) -> bool {
        self.noise.is_some_and(|noise| noise != Treatment::Cluster)
    }

    pub fn has_noise_on(&self, side: Side) -> bool {
        self.noise_side != Some(NoiseSide::Only(side.other()))
    }
}
