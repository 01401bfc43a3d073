//! A Series or a data frame as pandas prints it: an index, then columns flush right.

use partscore_core::{Error, Result};

use super::statements::names_a_pandas_array;
use crate::cell::is_ellipsis;
use crate::faults::elided;
use crate::layout::Layout;
use crate::limits;
use crate::lines::{is_comment, raw_lines, tail};
use crate::sheet::{Sheet, SheetBuilder};

/// How much of a text's end may hold what pandas prints below the rows.
const FOOTER_BYTES: usize = 1 << 12;

fn is_series_footer(line: &str) -> bool {
    let opens = ["Name: ", "Length: ", "Freq: "].iter().any(|word| line.starts_with(word));
    line.starts_with("dtype: ") || (opens && line.contains(", dtype: "))
}

fn is_size_footer(line: &str) -> bool {
    line.starts_with('[') && line.ends_with(" columns]") && line.contains(" rows x ")
}

fn output(text: &str) -> impl Iterator<Item = (u64, &str)> + Clone {
    let is_output =
        |line: &str| !line.is_empty() && !line.starts_with(">>> ") && !is_comment(line.as_bytes());
    raw_lines(text).map(|(number, line)| (number, line.trim_end())).filter(move |(_, line)| is_output(line))
}

/// `None` if pandas did not print this.
pub fn read(text: &str) -> Result<Option<Sheet>> {
    let ends_with = |test: fn(&str) -> bool| output(tail(text, FOOTER_BYTES)).any(|(_, line)| test(line));
    if ends_with(is_size_footer) {
        let cut = output(text).find(|(_, line)| line.split(' ').any(is_ellipsis));
        if let Some((number, _)) = cut {
            return Err(elided().at_line(number));
        }
    }
    let is_array = || output(text).next().is_some_and(|(_, line)| names_a_pandas_array(line));
    if ends_with(is_series_footer) && !is_array() { series(text).map(Some) } else { frame(text) }
}

fn series(text: &str) -> Result<Sheet> {
    let mut builder = SheetBuilder::of_items(Layout::Printed);
    let mut lines = output(text).peekable();
    // The name of the index.
    lines.next_if(|(_, line)| !line.contains("  "));
    while let Some((number, line)) = lines.next_if(|(_, line)| !is_series_footer(line)) {
        if line.split_whitespace().all(is_ellipsis) {
            return Err(elided().at_line(number));
        }
        // An empty label leaves only the id.
        let (id, label) = line.split_once("  ").unwrap_or((line, ""));
        if id.is_empty() || label.trim_start().contains("   ") {
            return Err(Error::invalid("Expected one id and its label. Write the Series with to_csv().")
                .at_line(number));
        }
        builder.push(&[id, label], number)?;
    }
    let is_categories = |line: &str| line.starts_with("Categories (") || line.starts_with(' ');
    match lines.skip(1).find(|(_, line)| !is_categories(line)) {
        Some((number, _)) => Err(Error::invalid("The Series has ended, and more follows.").at_line(number)),
        None => Ok(builder.finish()),
    }
}

/// For each position in a line, what all the rows have there.
struct Alignment {
    blank: Vec<bool>,
    filled: Vec<bool>,
}

impl Alignment {
    /// `None` unless every row starts at the margin and is `width` long.
    fn of<'a>(rows: impl Iterator<Item = &'a str>, width: usize) -> Option<Self> {
        let mut alignment = Self { blank: vec![true; width + 1], filled: vec![true; width] };
        for row in rows {
            if row.starts_with(' ') || row.chars().count() != width {
                return None;
            }
            for (at, c) in row.chars().enumerate() {
                alignment.blank[at] &= c == ' ';
                alignment.filled[at] &= c != ' ';
            }
        }
        Some(alignment)
    }

    /// Where the index ends, and then each column: where a name and all the values below it end.
    fn ends(&self, header: &[char]) -> Option<Vec<usize>> {
        let margin = &self.blank[..header.iter().position(|&c| c != ' ')?];
        let wide_gap = margin.windows(2).position(|gap| gap == [true, true]);
        let index = wide_gap.or_else(|| margin.iter().position(|&is_blank| is_blank))?;
        let ends_name = |at: usize| header[at - 1] != ' ' && header.get(at).is_none_or(|&c| c == ' ');
        let ends_column = |&at: &usize| ends_name(at) && self.filled[at - 1] && self.blank[at];
        Some([index].into_iter().chain((index + 1..=header.len()).filter(ends_column)).collect())
    }
}

fn cut<'a>(line: &'a str, ends: &[usize]) -> Vec<&'a str> {
    let (mut chars, mut position) = (line.chars(), 0);
    let cell = |&end: &usize| {
        let rest = chars.as_str();
        chars.by_ref().take(end - position).for_each(drop);
        position = end;
        rest[..rest.len() - chars.as_str().len()].trim()
    };
    ends.iter().map(cell).collect()
}

fn frame(text: &str) -> Result<Option<Sheet>> {
    let mut lines = output(text).filter(|(_, line)| !is_size_footer(line)).peekable();
    let is_header = |line: &str| line.starts_with("  ") && !line.contains(['\t', ',', ';']);
    let Some((number, header)) = lines.next().filter(|(_, line)| is_header(line)) else { return Ok(None) };
    if header.ends_with(" \\") {
        return Err(Error::invalid(
            "The columns were wrapped when this was printed. Write them with to_csv().",
        )
        .at_line(number));
    }
    let letters: Vec<char> = header.chars().collect();
    let margin = header.len() - header.trim_start().len();
    let index_name = lines.next_if(|(_, line)| line.chars().count() < margin).map_or("", |(_, name)| name);
    let alignment = Alignment::of(lines.clone().map(|(_, line)| line), letters.len());
    let ends = alignment.and_then(|alignment| alignment.ends(&letters));
    let Some(ends) = ends.filter(|_| lines.peek().is_some()) else { return Ok(None) };
    limits::check_width(ends.len())?;
    let mut names = cut(header, &ends);
    names[0] = index_name;
    let mut builder = SheetBuilder::new(Layout::Printed, &names);
    lines.try_for_each(|(number, line)| builder.push(&cut(line, &ends), number))?;
    Ok(Some(builder.finish()))
}
