//! What lines such as Excel's `sep=;` and Pajek's `*Vertices 34` declare.

use partscore_core::words::{counted, grouped};
use partscore_core::{Error, Result};

use super::split::Splitter;
use crate::lines::numbered_lines;
use crate::separator::Separator;
use crate::sheet::{Header, Sheet};

#[derive(Default)]
pub struct Preamble {
    pub separator: Option<Separator>,
    /// The number of vertices, and the line that gives it.
    vertices: Option<(usize, u64)>,
    /// The last line of the preamble.
    end: u64,
}

impl Preamble {
    pub fn of(text: &str) -> Self {
        let mut preamble = Self::default();
        for (number, line) in numbered_lines(text).filter(|(_, line)| !line.starts_with(['%', '#'])).take(2) {
            let line = line.get(..64).unwrap_or(line).trim_matches('"').to_ascii_lowercase();
            if let Some(mark) = line.strip_prefix("sep=") {
                let mark = mark.bytes().next().unwrap_or(b'\t');
                preamble.separator =
                    Separator::ALL.iter().copied().find(|separator| separator.byte() == mark);
            } else if let Some(count) = line.strip_prefix("*vertices") {
                let count = count.split_whitespace().next().and_then(|count| count.parse().ok());
                preamble.vertices = count.map(|count| (count, number));
            } else if !line.starts_with("*partition") {
                break;
            }
            preamble.end = number;
        }
        preamble
    }

    pub fn splitter<'a>(&self, text: &'a str, separator: Option<Separator>) -> Splitter<'a> {
        let mut splitter = Splitter::new(text, separator);
        (0..self.end).for_each(|_| splitter.skip_line());
        splitter
    }

    pub fn is_pajek(&self) -> bool {
        self.vertices.is_some()
    }

    /// The sheet, if it has as many items as were declared.
    pub fn check_vertices(&self, mut sheet: Sheet) -> Result<Sheet> {
        if let Some((vertices, line)) = self.vertices.filter(|&(vertices, _)| vertices != sheet.rows) {
            let (declared, found) = (grouped(vertices as u64), counted(sheet.rows as u64, "label"));
            let message = format!("This line promises {declared} vertices, but the file has {found}.");
            return Err(Error::invalid(message).at_line(line));
        }
        sheet.blanks.clear();
        Ok(Sheet { why: "it opens with *Vertices", header: Header::Inapplicable, ..sheet })
    }
}

pub fn refuse_network(text: &str) -> Result<()> {
    let is_link = |line: &str| {
        ["*edges", "*arcs", "*matrix"].iter().any(|word| line.to_ascii_lowercase().starts_with(word))
    };
    match numbered_lines(text).find(|(_, line)| line.starts_with('*') && is_link(line)) {
        Some((line, _)) => {
            Err(Error::invalid("This is a Pajek network. Give its partition, the .clu file.").at_line(line))
        }
        None => Ok(()),
    }
}
