//! What a user asked for, whichever interface they used: inputs, options, defaults and questions.
//!
//! A binding converts its host's values into [`Input`]s and [`Settings`], and a [`Study`] does the rest.

pub mod defaults;
pub mod frame;
mod groups;
mod input;
mod options;
pub mod page;
mod quick;
mod reports;
mod rivals;
mod settings;
mod study;
mod sweep;

pub use input::{Form, Input, runs_are_columns};
pub use options::{Call, OPTIONS, OptionSpec, Shape, Topic};
pub use quick::{quick_measures, quick_scores};
pub use settings::{Given, Settings};
pub use study::Study;
