//! The top of a file, for a user who must answer a question about it.

use partscore_core::Side;

use crate::bytes::{Foreign, decode, unpack};
use crate::lines::head;
use crate::options::ReadOptions;
use crate::read::Source;
use crate::reading::Preview;
use crate::text;

const ENOUGH_BYTES: usize = 1 << 16;

/// The first rows of a file, however little of it can be understood. `at` is its position among the
/// files of its side.
pub fn preview(source: &Source, side: Side, at: usize, options: &ReadOptions) -> Preview {
    let format = if side == Side::Gt { options.of_gt() } else { options.of_run(at, &source.name) }.format;
    let Ok(bytes) = unpack((*source.bytes).into()) else { return Preview::default() };
    let text = decode(&bytes, format.encoding).ok().filter(|_| Foreign::of(&bytes).is_none());
    let Some(text) = text else { return Preview::default() };
    let top = if text::goes_by_lines(&text) { head(&text, ENOUGH_BYTES) } else { &text };
    match text::read(top, &format).as_deref() {
        Ok([sheet]) => Preview::of_sheet(sheet),
        _ => Preview::of_lines(top),
    }
}
