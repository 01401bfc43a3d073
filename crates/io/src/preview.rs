//! The top of a file, for a user who must answer a question about it.

use partscore_core::Side;

use crate::bytes::decode;
use crate::content::Content;
use crate::lines::head;
use crate::load::{self, FileKind};
use crate::options::ReadOptions;
use crate::read::Source;
use crate::reading::Preview;
use crate::text;

pub const ENOUGH_BYTES: usize = 1 << 16;

/// The first rows of a file, however little of it can be understood. `at` is its position among the
/// files of its side.
pub fn preview(source: &Source, side: Side, at: usize, options: &ReadOptions) -> Preview {
    let format = if side == Side::Gt { options.of_gt() } else { options.of_run(at, &source.name) }.format;
    let content = match &source.content {
        Content::Held(bytes) => Content::Held((**bytes).into()),
        left => left.clone(),
    };
    let bytes = match load::kind(content, &format) {
        Ok(FileKind::Text(bytes)) => bytes,
        Ok(FileKind::Container(file)) => return file.preview(&format).unwrap_or_default(),
        Err(_) => return Preview::default(),
    };
    let Ok(text) = decode(&bytes, format.encoding) else { return Preview::default() };
    let top = if text::goes_by_lines(&text) { head(&text, ENOUGH_BYTES) } else { &text };
    Preview::of_text(top, text::read(top, &format))
}
