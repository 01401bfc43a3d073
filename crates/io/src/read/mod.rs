//! Reads the files of one comparison together, so that each is evidence about the others.

mod batch;
mod blame;
mod contained;
mod identify;
mod label;
mod partitions;
mod plan;
mod settle;

use partscore_core::Result;

pub use self::partitions::FileRuns;
pub use self::plan::Source;
use crate::options::ReadOptions;

/// Reads `files` as runs, and `gt` as their ground truth.
///
/// With no `gt` but a `gt_column`, the first file is also the ground truth. An error names its
/// file, and carries a question wherever an option would settle it.
pub fn read(files: Vec<Source>, gt: Option<Source>, options: &ReadOptions) -> Result<FileRuns> {
    let (mut batch, loads) = plan::plan(files, gt, options)?;
    settle::load_sheets(&mut batch, loads)?;
    identify::choose_ids(&mut batch)?;
    label::choose_labels(&mut batch)?;
    identify::check_row_order(&batch)?;
    contained::check_cells(&batch)?;
    let mut found = partitions::take(&batch)?;
    contained::restate(&batch, &mut found.readings);
    Ok(found)
}
