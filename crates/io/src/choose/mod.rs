//! Settles what a sheet leaves open: which reading holds, and which columns are ids and labels.

pub mod columns;
pub mod covers;
pub mod drafts;
pub mod ids;
pub mod join;
pub mod keys;
pub mod labels;
pub mod order;
pub mod pairs;
pub mod repeats;

mod pairings;
mod standing;
mod summaries;
