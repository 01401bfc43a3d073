//! A column of weights.

use partscore_core::words::quoted;
use partscore_core::{Error, Ints, Result, ensure_room, written_count};

use crate::cell::as_text;
use crate::sheet::Sheet;

pub fn weights(sheet: &Sheet, at: usize) -> Result<Ints> {
    let (codes, names) = sheet.columns[at].encoded()?;
    let parse = |text: &str| {
        written_count(text).ok_or_else(|| {
            let message = format!(
                "A weight must be a whole number, 0 or more, with no separators, not {}.",
                quoted(text)
            );
            Error::invalid(message).at_line(sheet.line_of(at, text))
        })
    };
    ensure_room(names.len() + codes.len(), size_of::<u64>());
    let counts: Vec<u64> = names.iter().map(as_text).map(parse).collect::<Result<_>>()?;
    Ok(codes.iter().map(|&code| counts[code.cast_unsigned() as usize]).collect::<Vec<u64>>().into())
}
