//! Parquet's flat columns, of which only those asked for are read.

mod chunk;
mod footer;
mod index;
mod pages;
mod types;

use std::io::{Seek, SeekFrom};
use std::sync::Arc;

use parquet::errors::Result as ParquetResult;
use parquet::file::metadata::ParquetMetaData;
use parquet::file::reader::{ChunkReader, Length};
use partscore_core::parallel;

use self::index::Index;
use super::{Cursor, EFFORT, Job, Result, count};
use crate::{Seekable, Table, Values};

/// Enough for most pages' headers, and little of the columns around them.
const HEADER_BYTES: usize = 1 << 10;

struct File(Arc<dyn Seekable>);

impl Length for File {
    fn len(&self) -> u64 {
        self.0.size()
    }
}

impl ChunkReader for File {
    type T = Cursor;

    fn get_read(&self, start: u64) -> ParquetResult<Cursor> {
        let mut cursor = Cursor::with_blocks_of(HEADER_BYTES, self.0.clone());
        cursor.seek(SeekFrom::Start(start))?;
        Ok(cursor)
    }

    fn get_bytes(&self, start: u64, length: usize) -> ParquetResult<bytes::Bytes> {
        Ok(Cursor::with_blocks_of(HEADER_BYTES, self.0.clone()).bytes_at(start, length)?.into())
    }
}

/// Where a column's values come from.
#[derive(Clone, Copy)]
enum ColumnSource {
    Stored(usize),
    /// A pandas index that only the metadata describes.
    Range {
        start: i64,
        step: i64,
    },
}

pub fn read(job: &Job) -> Result<Table> {
    let metadata = footer::read(job)?;
    let heights: Vec<usize> =
        metadata.row_groups().iter().map(|group| count(group.num_rows())).collect::<Result<_>>()?;
    let mut table =
        Table { rows: heights.iter().copied().fold(0, usize::saturating_add), ..Table::default() };
    let columns = columns(&metadata, &mut table);
    let (wanted, rows) = job.extent(columns.len(), table.rows)?;

    let mut tasks = Vec::new();
    for (place, &at) in wanted.iter().enumerate() {
        let mut first = 0;
        for (group, height) in heights.iter().enumerate() {
            let height = (rows - first).min(*height);
            tasks.extend((height > 0).then_some((place, columns[at], group, first..first + height)));
            first += height;
        }
    }
    let effort = rows.saturating_mul(wanted.len() * EFFORT);
    let done = parallel::map(effort, tasks, |(place, column, group, rows)| match column {
        ColumnSource::Stored(leaf) => {
            (place, chunk::read(job, metadata.row_group(group).column(leaf), rows.len()))
        }
        ColumnSource::Range { start, step } => {
            let mut values = Values::default();
            rows.for_each(|row| values.push_integer(i128::from(start) + i128::from(step) * row as i128));
            (place, Ok(vec![values]))
        }
    });
    table.columns.resize_with(wanted.len(), Vec::new);
    for (place, stretches) in done {
        table.columns[place].extend(stretches?);
    }
    Ok(table)
}

/// The flat columns, with any index first as pandas shows it. Their names go in the `table`.
fn columns(metadata: &ParquetMetaData, table: &mut Table) -> Vec<ColumnSource> {
    let schema = metadata.file_metadata().schema_descr();
    let mut columns = Vec::new();
    for (at, leaf) in schema.columns().iter().enumerate() {
        let name = schema.get_column_root(at).name().to_owned();
        match leaf.path().parts().len() == 1 && leaf.max_rep_level() == 0 {
            true => columns.push((name, ColumnSource::Stored(at))),
            false => table.unreadable.push(name),
        }
    }
    table.unreadable.dedup();
    let levels = index::levels(metadata.file_metadata(), table.rows);
    for level in levels.iter().rev() {
        let column = match level {
            Index::Range { name, start, step } => {
                Some((name.clone(), ColumnSource::Range { start: *start, step: *step }))
            }
            Index::Stored { field, name } => {
                let at = columns.iter().position(|(other, _)| other == field);
                at.map(|at| (name.clone(), columns.remove(at).1))
            }
        };
        table.has_index = levels.len() == 1 && column.is_some();
        columns.splice(..0, column);
    }
    let (names, columns) = columns.into_iter().unzip();
    table.names = names;
    columns
}
