//! AnnData's `obs`. Nothing else in the file is touched.

mod array;
mod frame;
mod records;
mod source;

use hdf5_pure::{File, Group};
use partscore_core::parallel;

use self::source::Lanes;
use super::{EFFORT, Job, Result, damaged, refused};
use crate::{Fault, Reply, Table};

/// How many rows one task reads.
const STRETCH: usize = 1 << 15;

pub fn read(job: &Job) -> Result<Reply> {
    let root = File::from_source(Lanes::new(job))?.root();
    let is_obs = |name: &String| name == "obs";
    if root.groups()?.iter().any(is_obs) {
        read_frame(job, &root.group("obs")?).map(Reply::Table)
    } else if root.datasets()?.iter().any(is_obs) {
        records::read(job, &root).map(Reply::Table)
    } else {
        Ok(Reply::Foreign)
    }
}

fn read_frame(job: &Job, obs: &Group) -> Result<Table> {
    let (mut table, mut columns) = (Table { has_index: true, ..Table::default() }, Vec::new());
    for (name, column) in frame::columns(obs)? {
        match column {
            Some(column) if !columns.is_empty() && column.rows() != table.rows => {
                return Err(damaged("the columns of obs differ in length"));
            }
            Some(column) => {
                table.rows = column.rows();
                table.names.push(name);
                columns.push(column);
            }
            None if columns.is_empty() => return Err(unreadable_index()),
            None => table.unreadable.push(name),
        }
    }
    let (wanted, rows) = job.extent(columns.len(), table.rows)?;
    let mut tasks = Vec::new();
    for (place, column) in wanted.iter().map(|&at| &columns[at]).enumerate() {
        // Each stretch would read the categories anew.
        let stretch = if column.has_categories() { rows.max(1) } else { STRETCH };
        tasks.extend(
            (0..rows).step_by(stretch).map(|first| (place, column, first..rows.min(first + stretch))),
        );
    }
    let effort = rows.saturating_mul(wanted.len() * EFFORT);
    table.columns.resize_with(wanted.len(), Vec::new);
    for (place, values) in
        parallel::map(effort, tasks, |(place, column, rows)| (place, column.values(rows, &job.budget)))
    {
        table.columns[place].push(values?);
    }
    Ok(table)
}

fn unreadable_index() -> Fault {
    refused("The index of obs is of a type that cannot be read. Write the file again with a current anndata.")
}
