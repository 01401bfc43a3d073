//! Cuts text into rows and cells.
//!
//! A cell is a slice of the text wherever it can be, and `csv_core` unescapes the others. Its own
//! row reader would let an unclosed quote swallow rows, and cannot split on runs of spaces.

use std::borrow::Cow;

use partscore_core::{Error, Result, checkpoint, ensure_room};

use crate::cell::as_text;
use crate::limits;
use crate::lines::{is_comment, line_at, line_end};
use crate::separator::Separator;

#[derive(Clone)]
pub struct Splitter<'a> {
    text: &'a str,
    at: usize,
    pub separator: u8,
    /// Whether any run of spaces and tabs is one separator.
    splits_at_runs: bool,
    pub line: u64,
    /// How many comment lines have been passed.
    pub comments: u64,
}

impl<'a> Splitter<'a> {
    /// With no separator, each line is one cell.
    pub fn new(text: &'a str, separator: Option<Separator>) -> Self {
        let (splits_at_runs, separator) =
            (separator == Some(Separator::Space), separator.map_or(b'\n', Separator::byte));
        Self { text, at: 0, separator, splits_at_runs, line: 1, comments: 0 }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    /// The text that has been passed from `offset` on.
    pub fn since(&self, offset: usize) -> &'a str {
        &self.text[offset..self.at]
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline(always)]
    fn bytes(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Passes over `length` bytes of the current line.
    pub fn advance(&mut self, length: usize) {
        self.at += length;
    }

    pub fn skip_line(&mut self) {
        checkpoint(8);
        self.at += memchr::memchr2(b'\n', b'\r', self.bytes()).unwrap_or(self.bytes().len());
        self.end_line();
    }

    /// Moves past comments and empty lines. Returns whether a row follows.
    #[inline(always)]
    pub fn seek_row(&mut self) -> bool {
        loop {
            match self.bytes() {
                [] => return false,
                [b'\n' | b'\r', ..] => self.skip_line(),
                bytes if is_comment(bytes) => {
                    self.comments += 1;
                    self.skip_line();
                }
                _ => return true,
            }
        }
    }

    #[inline(always)]
    fn end_line(&mut self) {
        self.at += line_end(self.bytes());
        self.line += 1;
    }

    /// Replaces `cells` with those of the next row.
    #[inline(always)]
    pub fn row(&mut self, cells: &mut Vec<Cow<'a, str>>) -> Result<()> {
        cells.clear();
        loop {
            let (cell, is_last) = self.inlined_cell()?;
            cells.push(cell);
            if is_last {
                return Ok(());
            }
            limits::check_width(cells.len() + 1).map_err(|error| error.at_line(self.line))?;
        }
    }

    /// The next cell, trimmed, and whether it ends its row.
    #[inline(never)]
    pub fn cell(&mut self) -> Result<(Cow<'a, str>, bool)> {
        self.inlined_cell()
    }

    #[inline(always)]
    fn inlined_cell(&mut self) -> Result<(Cow<'a, str>, bool)> {
        // Blanks and the quote come before all that most cells start with.
        let cell = if self.bytes().first().is_some_and(|&first| first > b'"') {
            self.bare().into()
        } else {
            self.skip_blanks();
            if self.bytes().first() == Some(&b'"') { self.quoted()? } else { self.bare().into() }
        };
        if self.bytes().first() == Some(&self.separator) && self.separator > b' ' {
            self.at += 1;
            return Ok((cell, false));
        }
        if self.splits_at_runs {
            self.skip_blanks();
        }
        let is_last = matches!(self.bytes(), [] | [b'\n' | b'\r', ..]);
        if is_last {
            self.end_line();
        } else if !self.splits_at_runs {
            self.at += 1;
        }
        Ok((cell, is_last))
    }

    #[inline(always)]
    fn skip_blanks(&mut self) {
        while matches!(*self.bytes(), [blank @ (b' ' | b'\t'), ..] if blank != self.separator || self.splits_at_runs)
        {
            self.at += 1;
        }
    }

    #[inline(always)]
    fn ends_cell(&self, byte: u8) -> bool {
        byte == self.separator || byte == b'\n' || byte == b'\r' || (byte == b'\t' && self.splits_at_runs)
    }

    #[inline(always)]
    fn bare(&mut self) -> &'a str {
        const ONES: u64 = u64::MAX / 255;
        let start = self.at;
        loop {
            // Eight bytes at a time, up to the first that is the separator or a control character.
            if let Some(&word) = self.bytes().first_chunk() {
                let word = u64::from_le_bytes(word);
                let others = word ^ (ONES * u64::from(self.separator));
                let hits = (others.wrapping_sub(ONES) & !others) | (word.wrapping_sub(ONES * 14) & !word);
                let hits = hits & (ONES << 7);
                if hits == 0 {
                    self.at += 8;
                    continue;
                }
                self.at += hits.trailing_zeros() as usize / 8;
            }
            if self.bytes().first().is_none_or(|&byte| self.ends_cell(byte)) {
                return self.text[start..self.at].trim_ascii_end();
            }
            self.at += 1;
        }
    }

    fn quoted(&mut self) -> Result<Cow<'a, str>> {
        let (start, mut has_escapes, mut has_line_ends) = (self.at, false, false);
        let unclosed = |line| Error::invalid("A quote opens here and is not closed.").at_line(line);
        self.at += 1;
        loop {
            self.at +=
                memchr::memchr3(b'"', b'\n', b'\r', self.bytes()).ok_or_else(|| unclosed(self.line))? + 1;
            match self.text.as_bytes()[self.at - 1..] {
                [b'"', b'"', ..] => (self.at, has_escapes) = (self.at + 1, true),
                [b'"', ..] => break,
                _ => has_line_ends = true,
            }
        }
        let (written, closed) = (&self.text[start..self.at], self.at);
        self.skip_blanks();
        let is_spaced = self.splits_at_runs && self.at > closed;
        if !is_spaced && self.bytes().first().is_some_and(|&byte| !self.ends_cell(byte)) {
            if written.bytes().any(|byte| self.ends_cell(byte)) {
                return Err(unclosed(self.line));
            }
            // The quotes are part of the value, as in: "Weird Al" Yankovic
            self.at = start;
            return Ok(self.bare().into());
        }
        let inside = &written[1..written.len() - 1];
        if !has_escapes && !has_line_ends {
            return Ok(inside.trim_ascii().into());
        }
        self.line += line_at(inside.as_bytes(), inside.len()) - 1;
        Ok(unescape(written).trim_ascii().replace("\r\n", "\n").into())
    }
}

fn unescape(written: &str) -> String {
    thread_local! {
        // Building a reader costs far more than reading a cell.
        static READER: std::cell::RefCell<csv_core::Reader> = csv_core::Reader::new().into();
    }
    ensure_room(written.len(), 3);
    let mut cell = vec![0; written.len()];
    let (_, _, length) = READER.with_borrow_mut(|reader| {
        reader.reset();
        reader.read_field(written.as_bytes(), &mut cell)
    });
    as_text(&cell[..length]).to_owned()
}
