//! Bytes to partitions. Nothing here opens a file.
//!
//! [`read`] decodes each file, decides its layout and loads it as a sheet of columns. It then
//! settles the header, id column and label columns from the evidence in all the files. Where two
//! readings are plausible, the error carries the question that settles it.
//!
//! ```
//! use partscore_io::{ReadOptions, Source, read};
//!
//! let run = Source::new("run.csv", "node,cluster\na,1\nb,1\nc,2\n".as_bytes());
//! let gt = Source::new("truth.txt", "a b c\nd\n".as_bytes());
//! let inputs = read(vec![run], Some(gt), &ReadOptions::default())?;
//! assert_eq!(inputs.runs[0].partition.labels.len(), 3);
//! assert_eq!(inputs.readings[1].summary, "one cluster a line, 4 items");
//! # Ok::<(), partscore_core::Error>(())
//! ```

mod cell;
mod choose;
mod column;
pub mod crosstab;
mod decode;
mod layout;
pub mod limits;
mod names;
mod options;
mod read;
mod reading;
mod sheet;
mod table;

pub use layout::Layout;
pub use options::ReadOptions;
pub use read::{Inputs, Source, preview, read};
pub use reading::{Preview, Reading};
pub use table::Separator;
