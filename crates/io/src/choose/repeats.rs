//! Takes the ids from their columns, and deals with those that repeat or are absent.

use partscore_core::words::{counted, quoted};
use partscore_core::{Choice, Error, IdKind, IdValues, Ids, Result, Texts, checkpoint_at, ensure_room};

use super::columns::name_list;
use super::ids::{OPTION, by_row_order, is_counter};
use super::{keys, summaries};
use crate::ask::{answer, or_overlap, undecided};
use crate::cell::{as_text, is_ellipsis, is_missing_bytes};
use crate::faults::{elided, stray_quote};
use crate::layout::Layout;
use crate::options::NO_IDS;
use crate::sheet::{Column, Sheet};

/// An id for each row of a sheet in which an item may have several.
pub fn of_memberships(sheet: &Sheet, ids: &Column, is_literal: bool) -> Result<Ids> {
    check_values(sheet, ids, is_literal)?;
    // Only a list of an item's clusters can be empty. A table's row then lacks its label.
    let is_listed = sheet.is_from_lists();
    if let Some(ids) = ids.ids().filter(|_| sheet.layout != Layout::Memberships) {
        return Ok(ids.clone());
    }
    let mut texts = Texts::with_capacity(sheet.rows, 0);
    for row in 0..sheet.rows {
        checkpoint_at(row);
        texts.push(ids.bytes(row))?;
    }
    let has_unknown = || {
        !sheet.lists_members
            && sheet.columns[1].texts().iter().any(|label| !label.is_empty() && is_missing_bytes(label))
    };
    Ok(Ids::with(
        IdValues::Written(texts),
        if is_listed && !has_unknown() { IdKind::Members } else { IdKind::Plain },
    ))
}

/// The sheet's ids, and the sheet without its repeated rows if it had any.
pub fn take(
    sheet: &Sheet,
    key: &[usize],
    keeps_once: bool,
    is_literal: bool,
) -> Result<(Ids, Option<Sheet>)> {
    let ids = sheet.combined(key)?;
    check_values(sheet, &ids, is_literal)?;
    if let Some(ids) = ids.ids() {
        return Ok((ids.clone(), None));
    }
    let firsts = first_rows(sheet, key, &ids)?;
    let copies = counted((sheet.rows - firsts.len()) as u64, "repeated row");
    if !keeps_once {
        let (earlier, later) = ids.first_repeat().unwrap_or_default();
        let message = format!("{} The file has {copies} in all.", repeated(sheet, &ids, earlier, later));
        let mut choices = vec![Choice::new("once", "Count each of them once")];
        if sheet.has_index() {
            choices.push(answer(&[(OPTION, NO_IDS)], "They are different items: match by row order"));
        }
        return Err(undecided(message).at_line(sheet.line(later)).asking(
            "repeated_rows",
            "Are they mere copies?",
            choices,
        ));
    }
    let mut once = sheet.with_only(firsts.into_iter())?;
    once.notes.push(format!("Passed over {copies}."));
    Ok((once.combined(key)?.values(), Some(once)))
}

fn check_values(sheet: &Sheet, ids: &Column, is_literal: bool) -> Result<()> {
    summaries::check(sheet, ids, is_literal)?;
    let line_of = |id: &str| sheet.line(ids.position(id).unwrap_or_default());
    let is_short = |id: &&[u8]| id.len() <= "...".len();
    match ids.texts().iter().filter(is_short).map(as_text).find(|id| id.is_empty() || is_ellipsis(id)) {
        Some("") => return Err(Error::invalid("This item has no id.").at_line(line_of(""))),
        Some(dots) if !is_literal => return Err(elided().at_line(line_of(dots))),
        _ => {}
    }
    match sheet.spanning_value(ids).filter(|_| !is_literal) {
        Some(id) => Err(stray_quote().at_line(line_of(id))),
        None => Ok(()),
    }
}

/// The first row of each id, if the others are copies of it.
fn first_rows(sheet: &Sheet, key: &[usize], ids: &Column) -> Result<Vec<usize>> {
    let compared = &sheet.columns[usize::from(is_counter(sheet, 0))..];
    // CD-HIT lists each sequence once, so equal names are different ones cut short.
    let is_copy = |first, row| {
        sheet.layout != Layout::Cdhit
            && compared.iter().all(|column| column.bytes(first) == column.bytes(row))
    };
    ensure_room(sheet.rows, size_of::<usize>());
    let mut firsts = Vec::with_capacity(sheet.rows);
    for (row, code) in ids.encoded()?.0.iter().enumerate() {
        checkpoint_at(row);
        match firsts.get(code.cast_unsigned() as usize) {
            None => firsts.push(row),
            Some(&first) if is_copy(first, row) => {}
            Some(&first) => {
                return Err(conflict(sheet, key, repeated(sheet, ids, first, row))?.at_line(sheet.line(row)));
            }
        }
    }
    Ok(firsts)
}

fn repeated(sheet: &Sheet, ids: &Column, earlier: usize, later: usize) -> String {
    let unit = if sheet.origin.as_ref().is_some_and(|origin| origin.has_rows()) { "row" } else { "line" };
    format!("The id {} is repeated from {unit} {}.", quoted(ids.get(later)), sheet.line(earlier))
}

/// The error for an id whose rows differ.
fn conflict(sheet: &Sheet, key: &[usize], repeat: String) -> Result<Error> {
    let message = format!("{repeat} In a partition each item has one cluster, so these would overlap.");
    let error = match sheet.layout {
        Layout::Clusters | Layout::Named | Layout::Gmt => {
            let others = [Layout::Named, Layout::Table, Layout::Labels]
                .into_iter()
                .filter(|&other| other != sheet.layout);
            let ask = "Are they clusters that overlap, or is the file laid out in another way?";
            Error::invalid(message).asking("layout", ask, others.map(Layout::choice).collect())
        }
        Layout::Cdhit => {
            return Ok(Error::invalid(message + " CD-HIT cuts names short unless it is run with -d 0."));
        }
        _ if sheet.gives_items_and_clusters() => Error::invalid(message),
        _ => {
            let possible = keys::possible(sheet, &keys::parts(sheet, &vec![false; sheet.width()]))?;
            let choices = possible.iter().map(|key| keys::choice(sheet, key)).chain([by_row_order()]);
            let ask = format!(
                "Do the clusters overlap, or are the items not identified by {}?",
                name_list(sheet, key)
            );
            Error::invalid(message).asking(OPTION, ask, choices.collect())
        }
    };
    Ok(or_overlap(error))
}
