//! What only the page needs. Its worker passes these on, and its views lay them out.

mod examples;
mod setup;
mod snippet;
mod sweep;
mod views;

pub use examples::{Example, ExampleFile};
pub use setup::{Catalogue, NoiseOffer};
pub use snippet::table_snippet;
pub use sweep::{CutPoint, SweepView};
pub use views::{
    Context, Differences, Headline, MatrixView, RunRow, RunsView, ShownBaseline, ShownFinding, ShownScore,
    measures_to_export,
};
