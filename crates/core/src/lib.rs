//! How well two partitions of the same items agree, and where they differ.
//!
//! Labels are lined up (`align`), counted (`count`), summarised (`stats`) and scored (`measures`).
//! [`Comparison`] runs those steps. The crate does no I/O and knows no host language.

mod align;
mod batch;
mod comparison;
mod count;
mod error;
pub mod explain;
mod inference;
mod input;
mod items;
mod measures;
mod numeric;
mod options;
pub mod parallel;
mod policy;
mod report;
mod stats;
mod table;
pub mod words;

pub use align::{JoinedBy, MAX_TOTAL, bad_count};
pub use batch::{Best, Pairwise, Progress, Ranking, Run, compare_many, pairwise, stability};
pub use comparison::Comparison;
pub use error::{Choice, Dialect, Error, ErrorKind, Question, Result, Side};
pub use inference::{Baseline, Chance, DEFAULT_LEVEL, Difference, Interval, difference};
pub use input::*;
pub use items::Items;
pub use measures::{Family, MEASURES, Measure, Score};
pub use options::{Options, Treatment, parse_choice};
pub use report::{Coverage, Report, Scored};
pub use stats::{Entropies, Mean, Pairs};
pub use table::{Cell, Label, Margin, Table, Unlabelled};
