//! Cells that list an item's clusters, as `a;b` does, taken apart into one row for each.

use partscore_core::words::{counted, quoted};
use partscore_core::{Choice, Result, Texts};

use super::lists::{first_list, first_possible_list, is_interval, is_printed_list, members};
use crate::ask::{IS_ONE_LABEL, about_layout, undecided};
use crate::cell::{as_text, is_missing};
use crate::layout::Layout;
use crate::names::Role;
use crate::options::Format;
use crate::sheet::{Column, Sheet, SheetBuilder};

/// The memberships that a column lists, or `None` if each cell is one label. Items without `ids` are numbered.
pub fn memberships(sheet: &Sheet, ids: Option<&Column>, at: usize, format: &Format) -> Result<Option<Sheet>> {
    let column = &sheet.columns[at];
    if sheet.is_from_lists() || format.is_literal() {
        return Ok(None);
    }
    let Some(separator) = separator(sheet, at, format)? else { return Ok(None) };
    let mut builder = SheetBuilder::of_items(Layout::Memberships);
    for row in 0..sheet.rows {
        let (number, line) = (if ids.is_none() { row.to_string() } else { String::new() }, sheet.line(row));
        let id = ids.map_or(&*number, |ids| ids.get(row));
        let mut labels = members(column.get(row), separator).peekable();
        if labels.peek().is_none() {
            builder.push(&[id, ""], line)?;
        }
        labels.try_for_each(|label| builder.push(&[id, label], line))?;
    }
    let listed = builder.finish();
    let labels = listed.columns[1].texts().len();
    let is_open = format.layout.is_none() && format.mentioned.is_empty() && !sheet.roles.contains(&Role::Id);
    if is_open && labels > sheet.rows && sheet.layout == Layout::Table && sheet.width() == 2 {
        let message = format!(
            "Its {} list {}, so a row could be an item or a cluster.",
            counted(sheet.rows as u64, "row"),
            counted(labels as u64, "different value")
        );
        let choices =
            vec![Layout::Named.choice(), Choice::new(Layout::Table.name(), Layout::Memberships.meaning())];
        return Err(about_layout(undecided(message), choices));
    }
    Ok(Some(listed))
}

/// What divides the labels in a cell, if the cells are lists.
fn separator(sheet: &Sheet, at: usize, format: &Format) -> Result<Option<char>> {
    let names: &Texts = sheet.columns[at].texts();
    let cells = || names.iter().map(as_text).filter(|cell| !is_missing(cell) && !is_interval(cell));
    let marked =
        [';', '|', ','].into_iter().find_map(|mark| Some((mark, cells().find(|cell| cell.contains(mark))?)));
    let are_printed = cells().next().is_some() && cells().all(is_printed_list);
    if are_printed || first_list(names).is_some() {
        return Ok(Some(marked.map_or(' ', |(mark, _)| mark)));
    }
    let possible =
        || ['/', '+', '&', ' '].into_iter().find_map(|mark| Some((mark, first_possible_list(names, mark)?)));
    let (_, cell) = match (marked.or_else(possible), format.literal) {
        (found, Some(false)) => return Ok(Some(found.map_or(' ', |(mark, _)| mark))),
        (Some(found), _) => found,
        (None, _) => return Ok(None),
    };
    let choices = vec![Choice::new("no", "It lists the item's clusters"), Choice::new("yes", IS_ONE_LABEL)];
    let error = undecided(format!("The label {} could be one name or a list of several.", quoted(cell)));
    Err(error.at_line(sheet.line_of(at, cell)).asking("literal", "Which is it?", choices))
}
