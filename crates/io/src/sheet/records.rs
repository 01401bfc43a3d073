//! Rows that name their own values, as GML nodes and JSON objects do.

use std::borrow::Cow;

use partscore_core::{Result, TextEncoder, ensure_room_to_grow};

use super::builder::SheetBuilder;
use super::contents::Sheet;
use crate::cell::as_text;
use crate::layout::Layout;
use crate::limits;
use crate::options::Format;

#[derive(Default)]
pub struct Records<'a> {
    names: TextEncoder,
    values: Vec<(usize, Cow<'a, str>)>,
    /// Each row's line, and where its values end.
    rows: Vec<(u64, usize)>,
}

impl<'a> Records<'a> {
    pub fn set(&mut self, name: &str, value: Cow<'a, str>) -> Result<()> {
        ensure_room_to_grow(self.values.len(), size_of::<(usize, Cow<str>)>());
        self.values.push((self.names.code(name.as_bytes())?.cast_unsigned() as usize, value));
        limits::check(self.names.names().len(), limits::ATTRIBUTES, "attributes")
    }

    pub fn end_row(&mut self, line: u64) {
        ensure_room_to_grow(self.rows.len(), size_of::<(u64, usize)>());
        self.rows.push((line, self.values.len()));
    }

    /// An attribute given twice in a row lists both values, so that neither passes for the only one.
    pub fn into_sheet(self, layout: Layout, format: &Format) -> Result<Sheet> {
        let names: Vec<&str> = self.names.names().iter().map(as_text).collect();
        let gaps = (names.len().saturating_mul(self.rows.len())).saturating_sub(self.values.len());
        limits::check(
            gaps,
            limits::ABSENT_ATTRIBUTES,
            "gaps where an item lacks an attribute that another has",
        )?;
        let mut builder = SheetBuilder::new(layout, &names);
        builder.keep_only_needed(format);
        let (mut cells, mut start) = (vec![Cow::default(); names.len()], 0);
        for &(line, end) in self.rows.iter().filter(|_| !names.is_empty()) {
            cells.fill(Cow::default());
            let mut values: Vec<_> = self.values[start..end].iter().collect();
            values.sort_by_key(|(at, _)| *at);
            for same in values.chunk_by(|a, b| a.0 == b.0) {
                cells[same[0].0] = match same {
                    [(_, only)] => Cow::from(&**only),
                    _ => format!("[{}]", Vec::from_iter(same.iter().map(|(_, value)| &**value)).join(", "))
                        .into(),
                };
            }
            builder.push(&cells, line)?;
            start = end;
        }
        Ok(builder.finish())
    }
}
