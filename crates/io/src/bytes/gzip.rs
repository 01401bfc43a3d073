//! Unpacks gzip, within the limit on a file's size.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;
use partscore_core::{Error, Result, checkpoint, ensure_room};

use crate::limits::check_file_size;
use crate::lines::line_at;

/// How many bytes are unpacked between looks at the time and the limits.
const STEP: usize = 1 << 20;
/// Past this many bytes, a stream is measured before more of it is held.
const HELD_UNMEASURED: usize = 1 << 28;

/// The bytes, decompressed if they are gzip.
pub fn unpack(bytes: Cow<[u8]>) -> Result<Cow<[u8]>> {
    let bytes = if bytes.starts_with(b"\x1f\x8b") { gunzip(&bytes)?.into() } else { bytes };
    check_file_size(bytes.len() as u64)?;
    Ok(bytes)
}

fn gunzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let (mut decoder, mut unpacked) = (MultiGzDecoder::new(bytes), Vec::new());
    loop {
        checkpoint(STEP);
        if unpacked.capacity() < unpacked.len() + STEP {
            let room = match unpacked.len() {
                length @ ..HELD_UNMEASURED => length.max(STEP),
                length => unpacked_size(bytes)?.saturating_sub(length) + 2 * STEP,
            };
            ensure_room(unpacked.len() + room, 1);
            unpacked.reserve_exact(room);
        }
        match decoder.by_ref().take(STEP as u64).read_to_end(&mut unpacked) {
            Ok(0) => return Ok(unpacked),
            Ok(_) => {}
            Err(cause) => return Err(damaged(&cause).at_line(line_at(&unpacked, unpacked.len()))),
        }
    }
}

/// How long the stream is, if that is within the limit.
fn unpacked_size(bytes: &[u8]) -> Result<usize> {
    let (mut decoder, mut size) = (MultiGzDecoder::new(bytes), 0);
    loop {
        checkpoint(STEP);
        match io::copy(&mut decoder.by_ref().take(STEP as u64), &mut io::sink())
            .map_err(|cause| damaged(&cause))?
        {
            0 => return Ok(usize::try_from(size).unwrap_or(usize::MAX)),
            count => size += count,
        }
        check_file_size(size)?;
    }
}

fn damaged(cause: &io::Error) -> Error {
    Error::invalid(format!("The gzip data is truncated or damaged ({cause})."))
}
