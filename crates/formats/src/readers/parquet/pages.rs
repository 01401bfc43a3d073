//! The pages of one column in one row group.
//!
//! They are unpacked here and not by the library, which caps no size and has no Zstandard for WebAssembly.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, CompressionCodec};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::Result as ParquetResult;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;

use super::File;
use crate::readers::{Budget, Job, Result, count, refused};

/// How much is unpacked between looks at the budget.
const STEP: usize = 1 << 20;

/// Enough of the first pages to hold so many `rows`.
pub fn first(job: &Job, chunk: &ColumnChunkMetaData, rows: usize) -> Result<Vec<Page>> {
    let as_stored = chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build()?;
    let file = Arc::new(File(job.file.clone()));
    let mut reader = SerializedPageReader::new(file, &as_stored, count(chunk.num_values())?, None)?;
    let (mut pages, mut held) = (Vec::new(), 0);
    while held < rows
        && let Some(mut page) = reader.get_next_page()?
    {
        let (buffer, plain) = match &mut page {
            Page::DataPageV2 { buf, is_compressed, def_levels_byte_len, rep_levels_byte_len, .. } => {
                let levels = *def_levels_byte_len as usize + *rep_levels_byte_len as usize;
                let plain = if *is_compressed { levels } else { buf.len() };
                (buf, plain)
            }
            Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
        };
        *buffer = unpacked(chunk.compression_codec(), buffer, plain, &job.budget)?;
        held = held.saturating_add(if page.is_data_page() { page.num_values() as usize } else { 0 });
        pages.push(page);
    }
    Ok(pages)
}

/// The first `plain` bytes of the page are not compressed.
fn unpacked(codec: CompressionCodec, page: &Bytes, plain: usize, budget: &Budget) -> Result<Bytes> {
    let (levels, packed) = page.split_at(plain);
    if codec == CompressionCodec::UNCOMPRESSED || packed.is_empty() {
        return budget.pass(page.len() as u64).map(|()| page.clone());
    }
    let mut bytes = levels.to_vec();
    match codec {
        CompressionCodec::SNAPPY => {
            let length = snap::raw::decompress_len(packed)?;
            budget.spend(length, 1)?;
            bytes.resize(plain + length, 0);
            snap::raw::Decoder::new().decompress(packed, &mut bytes[plain..])?;
        }
        CompressionCodec::GZIP => drain(flate2::bufread::MultiGzDecoder::new(packed), &mut bytes, budget)?,
        #[cfg(not(target_family = "wasm"))]
        CompressionCodec::ZSTD => drain(zstd::Decoder::with_buffer(packed)?, &mut bytes, budget)?,
        // The reference decoder is C. This one is a few times slower.
        #[cfg(target_family = "wasm")]
        CompressionCodec::ZSTD => {
            let mut packed = packed;
            while !packed.is_empty() {
                drain(ruzstd::decoding::StreamingDecoder::new(&mut packed)?, &mut bytes, budget)?;
            }
        }
        other => {
            return Err(refused(format!(
                "The file is compressed with {other:?}, which cannot be read. Write it with snappy, gzip or zstd."
            )));
        }
    }
    Ok(bytes.into())
}

fn drain(mut decoder: impl Read, bytes: &mut Vec<u8>, budget: &Budget) -> Result<()> {
    loop {
        if bytes.capacity() < bytes.len() + STEP {
            partscore_core::ensure_room(bytes.len(), 2);
        }
        match decoder.by_ref().take(STEP as u64).read_to_end(bytes)? {
            0 => return Ok(()),
            length => budget.pass(length as u64)?,
        }
    }
}

/// Hands unpacked pages back to the library.
pub struct Unpacked(pub VecDeque<Page>);

impl Iterator for Unpacked {
    type Item = ParquetResult<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.pop_front().map(Ok)
    }
}

impl PageReader for Unpacked {
    fn get_next_page(&mut self) -> ParquetResult<Option<Page>> {
        self.next().transpose()
    }

    fn peek_next_page(&mut self) -> ParquetResult<Option<PageMetadata>> {
        Ok(self.0.front().map(|page| PageMetadata {
            num_rows: None,
            num_levels: Some(page.num_values() as usize),
            is_dict: page.is_dictionary_page(),
        }))
    }

    fn skip_next_page(&mut self) -> ParquetResult<()> {
        self.get_next_page().map(drop)
    }
}
