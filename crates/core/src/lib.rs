//! How well two partitions of the same items agree, and where they differ.
//!
//! Labels are lined up (`align`), counted (`count`), summarised (`stats`) and scored (`measures`).
//! [`Comparison`] runs those steps. The crate does no I/O and knows no host language.

mod align;
mod batch;
mod comparison;
mod count;
mod cover;
mod error;
pub mod explain;
mod inference;
mod input;
mod items;
mod least;
mod limits;
mod lists;
mod measures;
mod memory;
mod numeric;
mod options;
pub mod parallel;
mod policy;
mod question;
mod report;
mod sample;
mod side;
mod stats;
pub mod stop;
mod sweep;
mod table;
mod value;
pub mod words;

pub use align::JoinedBy;
pub use batch::{
    Average, Best, Gate, Groups, Link, Pairwise, Progress, Ranking, Run, Stage, Succession, Wanted,
    compare_many, pairwise, stability,
};
pub use comparison::Comparison;
pub use error::{Error, ErrorDetails, ErrorKind, Result};
pub use inference::{Baseline, Chance, ClassChange, DEFAULT_LEVEL, Difference, Interval, difference};
pub use input::*;
pub use items::Items;
pub use limits::{MAX_ITEMS, MAX_TOTAL, check_item_count, narrow};
pub use measures::{Family, MEASURES, Measure, Score};
pub use memory::{OutOfMemory, ensure_room, ensure_room_to_grow};
pub use options::{NoiseSide, Options, SampleDesign, Scoring, Treatment, parse_choice};
pub use question::{Choice, Question, Setting, SettingValue};
pub use report::{Coverage, Report, Scored};
pub use side::{Operand, Side};
pub use stats::{Entropies, Mean, Pairs};
pub use stop::{checkpoint, checkpoint_at};
pub use sweep::{Hierarchy, Levels, Sweep};
pub use table::{Cell, CellScores, Label, Margin, Table, Unlabelled};
pub use value::{HostValue, Value, plain_integer};
