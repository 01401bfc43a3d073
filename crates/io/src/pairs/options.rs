//! The choices about a file of pairs.

use partscore_core::words::quoted;
use partscore_core::{Error, Result, Setting};

use crate::layout::Layout;

/// Whether scored pairs may be left uncut, as a hierarchy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sweeping {
    #[default]
    Never,
    /// If they are the only file to judge, and there is no threshold.
    IfUncut,
    /// The file must be such pairs.
    Always,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PairOptions {
    pub layout: Option<Layout>,
    /// The two ends.
    pub id_columns: Vec<String>,
    pub score_column: Option<String>,
    pub threshold: Option<f64>,
    pub sweeping: Sweeping,
}

impl PairOptions {
    /// Whether the user said something that only pairs could be meant by.
    pub fn are_expected(&self) -> bool {
        self.layout.is_some()
            || self.score_column.is_some()
            || self.threshold.is_some()
            || self.sweeping == Sweeping::Always
    }

    /// These options, with the `other`'s for those that are not set.
    pub fn or(&self, other: &Self) -> Self {
        Self {
            layout: self.layout.or(other.layout),
            id_columns: if self.id_columns.is_empty() { other } else { self }.id_columns.clone(),
            score_column: self.score_column.clone().or_else(|| other.score_column.clone()),
            threshold: self.threshold.or(other.threshold),
            sweeping: self.sweeping.max(other.sweeping),
        }
    }

    /// Whether one reading of a file would serve both.
    pub fn agree(&self, other: &Self) -> bool {
        let choices = |one: &Self| {
            (one.layout, one.id_columns.clone(), one.score_column.clone(), one.threshold, one.sweeping)
        };
        !(self.are_expected() || other.are_expected()) || choices(self) == choices(other)
    }
}

pub(crate) fn threshold(value: &str) -> Result<f64> {
    let number = value.parse().ok().filter(|number: &f64| !number.is_nan());
    number.ok_or_else(|| Error::invalid(format!("threshold must be a number, not {}.", quoted(value))))
}

pub(crate) fn threshold_setting(threshold: f64) -> Setting {
    match threshold.is_finite() {
        true => Setting::decimal("threshold", threshold),
        false => Setting::text("threshold", threshold.to_string()),
    }
}
