//! One reader for each container.

mod budget;
mod cursor;
mod graph;
mod guard;
mod h5ad;
mod npy;
mod parquet;
mod scalar;
mod spell;
mod workbook;
mod xml;

use std::sync::Arc;

use self::budget::Budget;
use self::cursor::Cursor;
use crate::{Container, Fault, Reply, Request, Seekable};

/// How much more work a value is than an item of the core's passes.
const EFFORT: usize = 8;

type Result<T> = std::result::Result<T, Fault>;

pub fn read(file: Arc<dyn Seekable>, request: &Request) -> Result<Reply> {
    let job = Job { file, request, budget: Budget::new(request.most_bytes) };
    guard::without_panics(|| match request.container {
        Container::Zip | Container::Office => workbook::read(&job),
        Container::Parquet => parquet::read(&job).map(Reply::Table),
        Container::Hdf5 => h5ad::read(&job),
        Container::Npy => npy::read(&job).map(Reply::Table),
        Container::Graphml | Container::Gexf => graph::read(&job).map(Reply::Table),
    })
}

struct Job<'a> {
    file: Arc<dyn Seekable>,
    request: &'a Request,
    budget: Budget,
}

impl Job<'_> {
    fn cursor(&self) -> Cursor {
        Cursor::new(Arc::clone(&self.file))
    }

    fn check_width(&self, columns: usize) -> Result<()> {
        if columns > self.request.most_columns { Err(Fault::TooWide) } else { Ok(()) }
    }

    /// Which columns and how many rows to read of a table of this size, if there is room for them.
    fn extent(&self, width: usize, height: usize) -> Result<(Vec<usize>, usize)> {
        self.check_width(width)?;
        let columns = self.request.columns.clone().unwrap_or_else(|| (0..width).collect());
        let rows = self.request.rows.min(height);
        // Each cell takes a code or a bound at the least, however well the file packs it.
        self.budget.spend(rows.saturating_mul(columns.len()), size_of::<u64>())?;
        Ok((columns, rows))
    }
}

fn refused(message: impl Into<String>) -> Fault {
    Fault::Refused(message.into(), None)
}

fn damaged(cause: &str) -> Fault {
    Fault::Damaged(cause.to_owned())
}

/// A count that the file states.
fn count(stated: impl TryInto<u64>) -> Result<usize> {
    let stated = stated.try_into().map_err(|_| damaged("a count is negative"))?;
    usize::try_from(stated).map_err(|_| Fault::TooLarge)
}
