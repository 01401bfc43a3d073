//! Bytes to partitions. Nothing here opens a file.
//!
//! [`read`] loads each file as a sheet of columns, once for each layout that accounts for all of
//! it. The files are then evidence about each other's layout, header, ids and labels. Where the
//! readings that are left disagree, the error carries the question that settles it.
//!
//! ```
//! use partscore_io::{ReadOptions, Source, read};
//!
//! let run = Source::new("run.csv", "node,cluster\na,1\nb,1\nc,2\n".as_bytes());
//! let gt = Source::new("truth.txt", "a b c\nd\n".as_bytes());
//! let found = read(vec![run], Some(gt), &ReadOptions::default())?;
//! assert_eq!(found.runs[0].partition.labels.len(), 3);
//! assert_eq!(found.readings[1].summary, "one cluster a line, 4 items");
//! # Ok::<(), partscore_core::Error>(())
//! ```

mod ask;
mod bytes;
mod cell;
mod choose;
mod containers;
mod content;
pub mod crosstab;
mod faults;
mod layout;
pub mod limits;
mod lines;
mod load;
mod names;
mod options;
pub mod pairs;
mod preview;
mod rank;
mod read;
mod reading;
mod separator;
mod sheet;
mod text;
mod values;

pub use layout::Layout;
pub use names::{holds_no_run, names_a_distance, names_the_truth};
pub use options::{BlankLines, ReadOptions};
pub use partscore_formats::Seekable;
pub use preview::preview;
pub use read::{FileRuns, Source, read};
pub use reading::{Preview, Reading};
pub use separator::Separator;
pub use values::first_list;
