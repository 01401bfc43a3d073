//! The choices that change which items are scored, and how.

use crate::words::{listed, quoted};
use crate::{Choice, Error, Result, Value};

/// What becomes of items that have no ordinary label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    Drop,
    Singleton,
    Cluster,
}

impl Treatment {
    pub(crate) const ALL: &[Self] = &[Self::Drop, Self::Singleton, Self::Cluster];
    pub(crate) const FOR_UNMATCHED: &[Self] = &[Self::Drop, Self::Singleton];

    pub fn name(self) -> &'static str {
        match self {
            Self::Drop => "drop",
            Self::Singleton => "singleton",
            Self::Cluster => "cluster",
        }
    }

    pub(crate) fn choices(allowed: &[Self]) -> Vec<Choice> {
        let meaning = |treatment: Self| match treatment {
            Self::Drop => "Leave them out",
            Self::Singleton => "Make each a cluster of its own",
            Self::Cluster => "Keep them together as one cluster",
        };
        allowed.iter().map(|&treatment| Choice::new(treatment.name(), meaning(treatment))).collect()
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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub unmatched: Option<Treatment>,
    pub missing: Option<Treatment>,
    /// Noise stays one cluster unless the user says otherwise.
    pub noise: Option<Treatment>,
    /// -1 unless the user says otherwise.
    pub noise_label: Option<Value>,
}

impl Options {
    /// Options from the words that users type.
    pub fn parse(
        unmatched: Option<&str>,
        missing: Option<&str>,
        noise: Option<&str>,
        noise_label: Option<Value>,
    ) -> Result<Self> {
        let parse = |option, given: Option<&str>, allowed| {
            given.map(|given| parse_choice(option, given, allowed, Treatment::name)).transpose()
        };
        Ok(Self {
            unmatched: parse("unmatched", unmatched, Treatment::FOR_UNMATCHED)?,
            missing: parse("missing", missing, Treatment::ALL)?,
            noise: parse("noise", noise, Treatment::ALL)?,
            noise_label,
        })
    }

    pub fn noise_label(&self) -> Value {
        self.noise_label.clone().unwrap_or(Value::Int(-1))
    }
}
