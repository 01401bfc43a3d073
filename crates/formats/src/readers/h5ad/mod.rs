//! AnnData's `obs`. Nothing else in the file is touched.

mod array;
mod frame;
mod records;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use hdf5_pure::{File, FormatError, Source};
use partscore_core::parallel;

use super::{Cursor, Job, Result, damaged, refused};
use crate::{Fault, Reply, Table, Values};

/// How many rows one task reads.
const STRETCH: usize = 1 << 15;
/// How much more work a value is than an item of the core's passes.
const EFFORT: usize = 8;

struct Blocks(u64, Mutex<Cursor>);

impl Source for Blocks {
    fn len(&self) -> u64 {
        self.0
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> std::result::Result<(), FormatError> {
        let mut cursor = self.1.lock().unwrap_or_else(PoisonError::into_inner);
        cursor.fill(offset, buffer).map_err(|cause| FormatError::Source(cause.to_string()))
    }

    fn read_exact_at(&self, offset: u64, length: usize) -> std::result::Result<Vec<u8>, FormatError> {
        let mut cursor = self.1.lock().unwrap_or_else(PoisonError::into_inner);
        cursor.bytes_at(offset, length).map_err(|cause| FormatError::Source(cause.to_string()))
    }
}

/// Each task opens the file for itself, so that threads share no blocks and no lock.
fn open(job: &Job) -> Result<File> {
    Ok(File::from_source(Blocks(job.file.size(), Mutex::new(job.cursor())))?)
}

pub fn read(job: &Job) -> Result<Reply> {
    let root = open(job)?.root();
    let is_obs = |name: &String| name == "obs";
    if root.groups()?.iter().any(is_obs) {
        read_frame(job, &root.group("obs")?).map(Reply::Table)
    } else if root.datasets()?.iter().any(is_obs) {
        records::read(job, &root).map(Reply::Table)
    } else {
        Ok(Reply::Foreign)
    }
}

fn read_frame(job: &Job, obs: &hdf5_pure::Group) -> Result<Table> {
    let (mut table, mut keys) = (Table { has_index: true, ..Table::default() }, Vec::new());
    for (key, at) in frame::keys(obs)?.into_iter().zip(0..) {
        job.check_width(at)?;
        match frame::Column::open(obs, &key)? {
            Some(column) if at > 0 && column.rows() != table.rows => {
                return Err(damaged("the columns of obs differ in length"));
            }
            Some(column) => {
                table.rows = column.rows();
                keys.push((key, column.has_categories()));
            }
            None if at == 0 => return Err(unreadable_index()),
            None => table.unreadable.push(key),
        }
    }
    let (wanted, rows) = job.extent(keys.len(), table.rows)?;
    let mut tasks = Vec::new();
    for (place, (key, has_categories)) in wanted.iter().map(|&at| &keys[at]).enumerate() {
        // Each stretch would read the categories anew.
        let stretch = if *has_categories { rows.max(1) } else { STRETCH };
        tasks.extend((0..rows).step_by(stretch).map(|first| (place, key, first..rows.min(first + stretch))));
    }
    let read = |key: &str, rows: Range<usize>| -> Result<Values> {
        let column = frame::Column::open(&open(job)?.group("obs")?, key)?;
        column.ok_or_else(|| damaged("it changed while it was read"))?.values(rows, &job.budget)
    };
    let effort = rows.saturating_mul(wanted.len() * EFFORT);
    table.columns.resize_with(wanted.len(), Vec::new);
    for (place, values) in parallel::map(effort, tasks, |(place, key, rows)| (place, read(key, rows))) {
        table.columns[place].push(values?);
    }
    table.names = keys.into_iter().map(|(key, _)| key).collect();
    Ok(table)
}

fn unreadable_index() -> Fault {
    refused("The index of obs is of a type that cannot be read. Write the file again with a current anndata.")
}
