//! The metadata at the end of a Parquet file.

use std::thread;

use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};

use super::File;
use crate::Fault;
use crate::readers::{Job, Result, damaged, refused};

/// The deepest that columns may be nested.
const NESTING: usize = 100;
/// The library recurses at each level of a schema, and a few bytes make a level.
const STACK_A_BYTE: usize = 256;
/// What any thread has to spare.
const SPARE_STACK: usize = 1 << 19;
const MOST_STACK: usize = 1 << 30;

pub fn read(job: &Job) -> Result<ParquetMetaData> {
    let length = match job.cursor().bytes_at(job.file.size().saturating_sub(8), 8)?[..] {
        [a, b, c, d, b'P', b'A', b'R', b'1'] => u32::from_le_bytes([a, b, c, d]) as usize,
        [.., b'P', b'A', b'R', b'E'] => return Err(Fault::Encrypted),
        _ => return Err(damaged("its end is missing")),
    };
    let stack = length.saturating_mul(STACK_A_BYTE);
    if stack <= SPARE_STACK || cfg!(target_family = "wasm") {
        return parse(job);
    }
    thread::scope(|scope| {
        let roomy = thread::Builder::new().stack_size(stack.min(MOST_STACK) + SPARE_STACK);
        match roomy.spawn_scoped(scope, || parse(job)) {
            Ok(thread) => thread.join().unwrap_or_else(|reason| std::panic::resume_unwind(reason)),
            Err(_) => parse(job),
        }
    })
}

fn parse(job: &Job) -> Result<ParquetMetaData> {
    let metadata = ParquetMetaDataReader::new().parse_and_finish(&File(job.file.clone()))?;
    let mut level = vec![metadata.file_metadata().schema()];
    for _ in 0..=NESTING {
        level = level
            .iter()
            .filter(|field| field.is_group())
            .flat_map(|group| group.get_fields())
            .map(|field| &**field)
            .collect();
    }
    if !level.is_empty() {
        return Err(refused(format!("The columns are nested more than {NESTING} deep.")));
    }
    Ok(metadata)
}
