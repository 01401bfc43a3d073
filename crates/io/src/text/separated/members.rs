//! One cluster a line, with or without a name before its members.

use std::borrow::Cow;
use std::collections::HashSet;

use partscore_core::words::quoted;
use partscore_core::{Choice, Error, Result, checkpoint_at, ensure_room_to_grow};

use super::likeness::{FEWEST_REGULAR, odd_member};
use super::sample::SAMPLE_ROWS;
use super::split::Splitter;
use crate::ask::{IS_AN_ITEM, answer, undecided};
use crate::cell::as_text;
use crate::faults::unknown_format;
use crate::layout::Layout;
use crate::lines::split_line;
use crate::separator::Separator;
use crate::sheet::{Sheet, SheetBuilder};

/// What opens each line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Nothing,
    /// The cluster's name and a colon.
    Colon,
    /// An item's id and a colon. Its labels follow.
    IdAndColon,
    /// This many cells, of which the first is the cluster's name.
    Cells(usize),
    /// A cell with an item's id. Its labels follow.
    Id,
}

pub struct Style {
    pub layout: Layout,
    pub separator: Option<Separator>,
    pub naming: Naming,
    /// What separates several members in one cell.
    pub inner_separator: Option<char>,
    /// Whether the first line is a header or a title.
    pub has_heading: bool,
}

impl Style {
    pub fn plain(separator: Option<Separator>) -> Self {
        Self {
            layout: Layout::Clusters,
            separator,
            naming: Naming::Nothing,
            inner_separator: None,
            has_heading: false,
        }
    }
}

/// The name that opens a line, and the text after its colon.
pub fn split_name(text: &str) -> Option<(&str, &str)> {
    let end = text.find([':', ',', ';', '\t', '"', '\n', '\r'])?;
    let rest = text[end..].strip_prefix(':')?;
    (end > 0 && rest.chars().next().is_none_or(char::is_whitespace)).then(|| (text[..end].trim(), rest))
}

/// Whether the line is a remark such as OSLOM's `#module 0 size: 7`, not a cluster of hashtags.
pub fn is_remark(text: &str) -> bool {
    let is_tag = |word: &str| word.is_empty() || word.starts_with('#');
    text.starts_with('#') && !split_line(text).0.split([' ', '\t', ',', ';']).all(is_tag)
}

/// The members in one cell, which may hold a printed list of them.
pub fn in_cell(cell: &str, inner_separator: Option<char>) -> impl Iterator<Item = &str> {
    let is_printed =
        inner_separator.is_some() && cell.starts_with(['[', '{', '(']) && cell.ends_with([']', '}', ')']);
    let (list, quotes): (_, &[char]) =
        if is_printed { (&cell[1..cell.len() - 1], &['\'', '"']) } else { (cell, &[]) };
    let members = list.split(move |c| Some(c) == inner_separator);
    members.map(move |member| member.trim().trim_matches(quotes).trim()).filter(|member| !member.is_empty())
}

/// The name of the line at hand, and whether members follow it.
fn take_name<'a>(splitter: &mut Splitter<'a>, naming: Naming, number: u64) -> Result<(Cow<'a, str>, bool)> {
    match naming {
        Naming::Nothing => Ok((number.to_string().into(), true)),
        Naming::Colon | Naming::IdAndColon => {
            let unnamed = || Error::invalid("This line has no \"name:\", as those above have.");
            let (name, members) =
                split_name(splitter.rest()).ok_or_else(|| unnamed().at_line(splitter.line))?;
            splitter.advance(splitter.rest().len() - members.len());
            Ok((name.into(), true))
        }
        Naming::Id => splitter.cell().map(|(id, is_last)| (id, !is_last)),
        Naming::Cells(count) => {
            let (name, mut is_last) = splitter.cell()?;
            for _ in 1..count {
                is_last = is_last || splitter.cell()?.1;
            }
            Ok((name, !is_last))
        }
    }
}

pub fn read(mut splitter: Splitter, style: &Style) -> Result<Sheet> {
    let mut builder = SheetBuilder::of_items(style.layout);
    builder.cells_are_clean = splitter.rest().is_ascii();
    let lists_members = !matches!(style.naming, Naming::IdAndColon | Naming::Id);
    let (mut names, mut count, mut is_heading) = (HashSet::new(), 0u64, style.has_heading);
    while splitter.seek_row() {
        let (line, rows) = (splitter.line, builder.sheet.rows);
        if is_remark(splitter.rest()) || std::mem::take(&mut is_heading) {
            splitter.skip_line();
            continue;
        }
        let (name, mut has_more) = take_name(&mut splitter, style.naming, count)?;
        let mut push = |member: &str| {
            builder.push_inlined(&if lists_members { [member, &name] } else { [&*name, member] }, line)
        };
        while has_more {
            checkpoint_at(splitter.offset());
            let (cell, is_last) = splitter.cell()?;
            match style.inner_separator {
                Some(_) => in_cell(&cell, style.inner_separator).try_for_each(&mut push)?,
                None if cell.is_empty() => {}
                None => push(&cell)?,
            }
            has_more = !is_last;
        }
        builder.sheet.has_spanning_values |= splitter.line > line + 1;
        let has_members = builder.sheet.rows > rows;
        count += u64::from(has_members);
        let is_cluster_name = matches!(style.naming, Naming::Colon | Naming::Cells(_));
        if style.layout == Layout::Memberships {
            if !has_members {
                builder.push(&[&*name, ""], line)?;
            }
            if !names.insert(name.clone()) {
                return Err(
                    Error::invalid(format!("The item {} has a second line.", quoted(&name))).at_line(line)
                );
            }
        }
        ensure_room_to_grow(names.len(), 2 * size_of::<Cow<str>>());
        if has_members && is_cluster_name && !names.insert(name.clone()) {
            return Err(
                Error::invalid(format!("A second cluster is called {}.", quoted(&name))).at_line(line)
            );
        }
    }
    Ok(Sheet { separator: style.separator, lists_members, ..builder.finish() })
}

/// Refuses clusters whose first or last members include something that is no id.
pub fn check_are_ids(sheet: &Sheet) -> Result<()> {
    let texts = sheet.columns[0].texts();
    let last = texts.len().saturating_sub(SAMPLE_ROWS).max(SAMPLE_ROWS)..texts.len();
    let ends: Vec<&str> =
        (0..texts.len().min(SAMPLE_ROWS)).chain(last).map(|at| as_text(texts.get(at))).collect();
    match odd_member(&ends) {
        Some(odd) => {
            Err(unknown_format(Some(odd), vec![Layout::Clusters.choice()]).at_line(sheet.line_of(0, odd)))
        }
        None => refuse_lone_phrase(sheet, &ends),
    }
}

/// Refuses a first or last line that holds one phrase, if no other of the members is one.
fn refuse_lone_phrase(sheet: &Sheet, members: &[&str]) -> Result<()> {
    let (ids, last) = (&sheet.columns[0], sheet.rows.saturating_sub(1));
    if members.len() <= FEWEST_REGULAR {
        return Ok(());
    }
    let is_phrase =
        |&&(row, next): &&(usize, usize)| ids.get(row).contains(' ') && sheet.line(row) != sheet.line(next);
    let ends = [(0, 1), (last, last - 1)];
    let phrases = Vec::from_iter(ends.iter().filter(is_phrase).map(|&(row, _)| row));
    let Some(&row) = phrases.first() else { return Ok(()) };
    if members.iter().filter(|member| member.contains(' ')).count() > phrases.len() {
        return Ok(());
    }
    let message = format!(
        "{} is unlike the other members. Remove it if it is a title or a remark.",
        quoted(ids.get(row))
    );
    let title = (row == 0).then(|| answer(&[("header", "yes")], "It is a title"));
    let choices = title.into_iter().chain([Choice::new(sheet.layout.name(), IS_AN_ITEM)]);
    Err(undecided(message).at_line(sheet.line(row)).asking("layout", "Is it an item?", choices.collect()))
}
