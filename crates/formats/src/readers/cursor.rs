//! Serves the libraries' many small reads from a few blocks, as each read of a file is costly.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use partscore_core::{checkpoint, ensure_room};

use crate::Seekable;

const BLOCK: usize = 1 << 16;
const KEPT_BLOCKS: usize = 8;

#[derive(Clone)]
pub struct Cursor {
    file: Arc<dyn Seekable>,
    size: u64,
    position: u64,
    /// A read of at least this many bytes goes straight to the file.
    block: usize,
    /// Each with its offset, the latest first.
    blocks: Vec<(u64, Vec<u8>)>,
}

impl Cursor {
    pub fn new(file: Arc<dyn Seekable>) -> Self {
        Self::with_blocks_of(BLOCK, file)
    }

    pub fn with_blocks_of(block: usize, file: Arc<dyn Seekable>) -> Self {
        assert!(block.is_power_of_two());
        Self { size: file.size(), file, position: 0, block, blocks: Vec::new() }
    }

    /// Checks the length before it makes room, as a damaged file may state any.
    pub fn bytes_at(&mut self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        if offset.saturating_add(length as u64) > self.size {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.position = offset;
        if (1..self.block).contains(&length)
            && let Some(bytes) = self.rest_of_block()?.get(..length)
        {
            return Ok(bytes.to_vec());
        }
        ensure_room(length, 1);
        let mut bytes = vec![0; length];
        self.fill(offset, &mut bytes).map(|()| bytes)
    }

    pub fn fill(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.position = offset;
        self.read_exact(buffer)
    }

    fn at_most(&self, length: usize, offset: u64) -> usize {
        usize::try_from(self.size.saturating_sub(offset)).map_or(length, |left| left.min(length))
    }

    /// What follows the position in its block.
    fn rest_of_block(&mut self) -> io::Result<&[u8]> {
        let within = self.position & (self.block as u64 - 1);
        let start = self.position - within;
        match self.blocks.iter().position(|(offset, _)| *offset == start) {
            Some(0) => {}
            Some(at) => self.blocks.swap(0, at),
            None => {
                checkpoint(self.block);
                let mut block = vec![0; self.at_most(self.block, start)];
                self.file.read_at(start, &mut block)?;
                self.blocks.truncate(KEPT_BLOCKS - 1);
                self.blocks.insert(0, (start, block));
            }
        }
        Ok(&self.blocks[0].1[usize::try_from(within).unwrap_or_default()..])
    }
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = match self.at_most(buffer.len(), self.position) {
            0 => 0,
            length if length >= self.block => {
                checkpoint(length);
                self.file.read_at(self.position, &mut buffer[..length]).map(|()| length)?
            }
            _ => self.rest_of_block()?.read(buffer)?,
        };
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(step) => self.size.checked_add_signed(step),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(self.position)
    }
}
