//! The records at the ends of the pairs.

use partscore_core::words::quoted;
use partscore_core::{Error, Labels, Links, Result, TextEncoder, Texts, checkpoint_at, ensure_room};

use super::splink;
use crate::ask::about_literal;
use crate::cell::{as_text, is_missing_bytes, number};
use crate::layout::Layout;
use crate::sheet::{Column, Sheet, copy};

/// What tells the two sources of links apart.
const SOURCES: [&str; 2] = ["left:", "right:"];

pub(super) struct Ends {
    pub links: Links,
    /// What the keys of the links' items stand for.
    pub ids: Texts,
    /// Whether some id is in both columns, as it is written there.
    pub share_ids: bool,
    /// What was done to tell equal ids apart.
    pub note: Option<&'static str>,
    /// The ids with their sources, if the file names those.
    pub sourced: Option<Texts>,
}

impl Ends {
    pub fn read(sheet: &Sheet, ends: [usize; 2], layout: Layout, is_literal: bool) -> Result<Self> {
        ends.iter().try_for_each(|&at| refuse_missing(sheet, at, is_literal))?;
        let plain = |prefixes| Self::of_columns(ends.map(|at| &sheet.columns[at]), prefixes, sheet.rows);
        let Some(sources) = splink::sources(&sheet.names) else {
            let note = "The ids of the first column start with left: and those of the second with right:.";
            return match layout {
                Layout::Links => Ok(Self { note: Some(note), ..plain(SOURCES)? }),
                _ => plain([""; 2]),
            };
        };
        let [left, right] = [0, 1].map(|end| sheet.combined(&[sources[end], ends[end]]));
        let by_source = Self::of_columns([&left?, &right?], [""; 2], sheet.rows)?;
        let by_id = plain([""; 2])?;
        let note = "An id is its source, a bar and its own, as in a ground truth with both as id columns.";
        Ok(match layout == Layout::Links || by_id.ids.len() < by_source.ids.len() {
            true => Self { note: Some(note), sourced: Some(copy(&by_source.ids)), ..by_source },
            false => Self { sourced: Some(by_source.ids), ..by_id },
        })
    }

    fn of_columns(columns: [&Column; 2], prefixes: [&str; 2], rows: usize) -> Result<Self> {
        ensure_room(rows, 4 * size_of::<i32>());
        let (mut encoder, mut mentions, mut share_ids) = (TextEncoder::default(), vec![0; 2 * rows], false);
        for (end, (column, prefix)) in columns.into_iter().zip(prefixes).enumerate() {
            let known = encoder.names().len();
            let codes = encode(column.texts(), prefix, &mut encoder)?;
            share_ids |= codes.iter().any(|code| (code.cast_unsigned() as usize) < known);
            for (row, mention) in mentions.iter_mut().skip(end).step_by(2).enumerate() {
                *mention = match column {
                    Column::Coded(own, _) => codes[own[row].cast_unsigned() as usize],
                    _ => codes[row],
                };
            }
        }
        let links = Links::new(&Labels::integers(mentions), 0..2 * rows)?;
        Ok(Self { links, ids: encoder.into_names(), share_ids, note: None, sourced: None })
    }
}

/// A column of integers is written as `7.0` or `7e+00` once it has been in an array with the scores.
fn whole_float(id: &[u8]) -> Option<f64> {
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    id.iter()
        .skip(1)
        .any(|byte| b".+".contains(byte))
        .then(|| number(as_text(id)))?
        .filter(|id| id.fract() == 0.0 && id.abs() < EXACT)
}

fn encode(ids: &Texts, prefix: &str, encoder: &mut TextEncoder) -> Result<Vec<i32>> {
    let are_floats = ids.iter().all(|id| whole_float(id).is_some());
    let mut whole = Vec::from(prefix);
    let code = |(at, id): (usize, &[u8])| {
        checkpoint_at(at);
        whole.truncate(prefix.len());
        match are_floats.then(|| whole_float(id)).flatten() {
            Some(number) => whole.extend(number.to_string().bytes()),
            None => whole.extend_from_slice(id),
        }
        encoder.code(&whole)
    };
    ids.iter().enumerate().map(code).collect()
}

/// All the rows that lack an end would otherwise be linked through it.
fn refuse_missing(sheet: &Sheet, at: usize, is_literal: bool) -> Result<()> {
    let is_refused = |id: &&[u8]| if is_literal { id.is_empty() } else { is_missing_bytes(id) };
    let Some(id) = sheet.columns[at].texts().iter().find(is_refused).map(as_text) else { return Ok(()) };
    let message = format!(
        "This pair has no id in column {}. Remove the row, or pair a record that matches nothing with itself.",
        quoted(&sheet.names[at])
    );
    let error = Error::invalid(message).at_line(sheet.line_of(at, id));
    Err(match id {
        "" => error,
        _ => about_literal(error, &format!("Or is {} an id?", quoted(id)), "It is an id like the others"),
    })
}
