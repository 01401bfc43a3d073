//! What only the page needs. Its worker passes these on, and its views lay them out.

mod examples;
mod exports;
mod items;
mod matrix;
mod outline;
mod ranking;
mod setup;
mod snippet;
mod sweep;
mod views;

pub use crate::rivals::{Gap, Versus};
pub use examples::{Example, ExampleFile};
pub use items::{ItemList, ListedItem, NamedGroup, cell_csv};
pub use matrix::MatrixView;
pub use outline::{Outline, StudyShape};
pub use ranking::{Leaders, RunRow, RunsView};
pub use setup::{Catalogue, NoiseOffer};
pub use snippet::table_snippet;
pub use sweep::{CutPoint, SweepView};
pub use views::{Context, Differences, Headline, ShownBaseline, ShownFinding, ShownScore};
