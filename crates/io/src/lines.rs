//! Lines, whatever ends them.

use partscore_core::checkpoint;

/// The length of the line end that `bytes` starts with: LF, CR, CR LF or CR CR LF. Otherwise 0.
#[inline(always)]
pub fn line_end(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        [b'\n' | b'\r', ..] => 1,
        _ => 0,
    }
}

/// The first line without its end, and the text after it.
pub fn split_line(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
    (line, &rest[line_end(rest.as_bytes())..])
}

/// Every line, with its number.
pub fn raw_lines(mut text: &str) -> impl Iterator<Item = (u64, &str)> + Clone {
    let lines = std::iter::from_fn(move || {
        let (line, rest) = (!text.is_empty()).then(|| split_line(text))?;
        checkpoint(line.len() + 8);
        text = rest;
        Some(line)
    });
    (1..).zip(lines)
}

/// The lines that are not blank, trimmed, with their numbers.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (u64, &str)> + Clone {
    raw_lines(text).map(|(number, line)| (number, line.trim_ascii())).filter(|(_, line)| !line.is_empty())
}

/// The whole lines that hold the first `bytes` of the text.
pub fn head(text: &str, bytes: usize) -> &str {
    let end = text.as_bytes().get(bytes..).and_then(|rest| memchr::memchr2(b'\n', b'\r', rest));
    end.map_or(text, |end| &text[..bytes + end])
}

/// At most the last `bytes` of the text.
pub fn tail(text: &str, bytes: usize) -> &str {
    (text.len().saturating_sub(bytes)..text.len()).find_map(|at| text.get(at..)).unwrap_or_default()
}

/// Whether `text` starts with a line that is surely a comment, as `#hashtag` is not.
#[inline(always)]
pub fn is_comment(text: &[u8]) -> bool {
    matches!(
        text,
        [b'#' | b'%']
            | [b'#' | b'%', b' ' | b'\n' | b'\r', ..]
            | [b'#', b'#', ..]
            | [b'%', b'%', ..]
            | [b'/', b'/', b' ', ..]
            | [b'`', b'`', b'`', ..]
    )
}

pub fn after_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while is_comment(rest.as_bytes()) {
        checkpoint(8);
        rest = split_line(rest).1.trim_start();
    }
    rest
}

pub fn line_at(text: &[u8], offset: usize) -> u64 {
    LineCounter::new(text).at(offset)
}

/// Finds the lines of offsets that come in order.
pub struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: u64,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    pub fn at(&mut self, offset: usize) -> u64 {
        while self.offset < offset {
            checkpoint(8);
            match memchr::memchr2(b'\n', b'\r', &self.text[self.offset..offset]) {
                Some(gap) => {
                    self.offset += gap + line_end(&self.text[self.offset + gap..]);
                    self.line += 1;
                }
                None => self.offset = offset,
            }
        }
        self.line
    }

    /// The line on which `part`, a slice of the text, starts.
    pub fn of(&mut self, part: &str) -> u64 {
        self.at(part.as_ptr().addr() - self.text.as_ptr().addr())
    }
}
