//! Results and refusals as people and programs read them. Nothing here scores or decides.
//!
//! A report in an [`OutputFormat`] ends in a line end. Its `readings` say how the files were read, and
//! are empty for results that came from no file.

mod catalogue;
mod display;
mod escape;
mod explanation;
mod files;
mod format;
mod grid;
mod html;
mod inference;
mod items;
mod order;
mod pages;
mod pairwise;
mod picture;
mod refusal;
mod scores;
mod sweep;

pub use catalogue::measures;
pub use display::Medium;
pub use escape::string_literal;
pub use explanation::{explanation, findings};
pub use files::warnings;
pub use format::{OutputFormat, measure_name};
pub use grid::Field;
pub use inference::{chance, difference, difference_report, interval};
pub use items::{annotation_csv, group_items_csv, ids_csv};
pub use order::{numeric_order, places_by_name};
pub use pages::{InFull, ranking_page, result_page, sweep_page};
pub use pairwise::{mean_sentence, pairwise};
pub use picture::{
    Curve, Picture, Width, flow, flow_of_runs, heatmap, matrix, parse_pick, plain_svg, ranking_curve,
};
pub use refusal::{Answer, Dialect, OptionValue, Refusal, SpelledQuestion};
pub use scores::{JsonReport, ranking, report, what_was_scored};
pub use sweep::{best_cuts, cut_name, sweep, sweep_summary, threshold_text};
