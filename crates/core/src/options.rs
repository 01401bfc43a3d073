//! The choices that change which items are scored, and how.

use crate::words::{listed, quoted};
use crate::{Choice, Error, HostValue, Result, Side, Value};

/// What becomes of items that have no ordinary label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    Drop,
    Singleton,
    Cluster,
}

impl Treatment {
    pub const ALL: &[Self] = &[Self::Drop, Self::Singleton, Self::Cluster];
    pub const FOR_UNMATCHED: &[Self] = &[Self::Drop, Self::Singleton];

    pub fn name(self) -> &'static str {
        match self {
            Self::Drop => "drop",
            Self::Singleton => "singleton",
            Self::Cluster => "cluster",
        }
    }

    pub fn choices(allowed: &[Self]) -> Vec<Choice> {
        let meaning = |treatment: Self| match treatment {
            Self::Drop => "Leave them out",
            Self::Singleton => "Make each a cluster of its own",
            Self::Cluster => "Keep them together as one cluster",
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
}

impl Options {
    pub fn noise_labels(&self) -> Vec<HostValue> {
        self.noise_labels.clone().unwrap_or_else(|| vec![Value::Int(-1).into()])
    }

    /// Whether noise is dropped or made into singletons.
    pub fn moves_noise(&self) -> bool {
        self.noise.is_some_and(|noise| noise != Treatment::Cluster)
    }

    pub fn has_noise_on(&self, side: Side) -> bool {
        self.noise_side != Some(NoiseSide::Only(side.other()))
    }
}
