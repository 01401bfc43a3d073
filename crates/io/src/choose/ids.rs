//! The columns of one sheet that could identify its items.

use partscore_core::{Choice, Error, Result};

use super::columns::{all, choices, name_list, named, one, prefer};
use crate::ask::undecided;
use crate::cell::nearly_all;
use crate::names::{Role, names_row_numbers};
use crate::options::NO_IDS;
use crate::rank::sort_by_rank;
use crate::sheet::{Header, Sheet, ValueKind};

pub const OPTION: &str = "id_column";
pub const ASK: &str = "Which column identifies the items?";
pub const DIFFERENTLY: &str = ", and they join the files differently";
/// The most columns of one file whose joins are tried.
const MOST_TRIED: usize = 6;

/// Whether the column is the name shown on a node, as Gephi's `Label` and GML's `label` are.
pub fn is_display_name(sheet: &Sheet, at: usize) -> bool {
    match sheet.layout {
        layout if layout.is_graph() => {
            sheet.names[at] == "label" && sheet.columns[at].texts().len() * 2 > sheet.rows
        }
        _ => sheet.names[at] == "Label" && sheet.width() > 2 && sheet.names.iter().any(|name| name == "Id"),
    }
}

/// Whether the column is the nameless first one that pandas and R write.
pub fn is_row_name(sheet: &Sheet, at: usize) -> bool {
    let others_have_names = sheet.header.is_present()
        || (sheet.header == Header::Inapplicable && sheet.width() > 1 && !sheet.is_unnamed(1));
    at == 0 && sheet.is_unnamed(0) && others_have_names
}

/// Whether the column is written as a frame's index is: first and nameless, or called `index` or the like.
pub fn is_named_as_index(sheet: &Sheet, at: usize) -> bool {
    is_row_name(sheet, at) || names_row_numbers(&sheet.names[at])
}

/// Whether the column only numbers the rows, as pandas and R do unasked.
pub fn is_counter(sheet: &Sheet, at: usize) -> bool {
    is_named_as_index(sheet, at) && sheet.columns[at].counts_rows()
}

/// Whether the header says that the column holds ids.
fn is_declared(sheet: &Sheet, at: usize) -> bool {
    (sheet.roles[at] == Role::Id || is_row_name(sheet, at)) && !is_counter(sheet, at)
}

fn is_words(sheet: &Sheet, at: usize) -> bool {
    sheet.columns[at].kind() == ValueKind::Words
}

fn has_id_values(sheet: &Sheet, at: usize) -> bool {
    let column = &sheet.columns[at];
    // Ids such as 0704.0001 are all equally long, and no other coordinate follows them.
    let are_codes = || {
        let lengths = || column.texts().iter().map(<[u8]>::len);
        at == 0 && !sheet.columns[1].has_fractions() && lengths().min() == lengths().max()
    };
    match column.kind() {
        ValueKind::Empty => false,
        ValueKind::Words => true,
        _ => !column.has_fractions() || sheet.names[at].to_lowercase().ends_with("id") || are_codes(),
    }
}

fn may_hold_ids(sheet: &Sheet, at: usize) -> bool {
    let by_name = match sheet.roles[at] {
        Role::Id => true,
        Role::Unknown => has_id_values(sheet, at),
        _ => is_display_name(sheet, at),
    };
    by_name && !sheet.columns[at].is_forgotten()
}

/// Whether a column with no telling name has so few repeats that they look like faults in ids.
fn is_nearly_distinct(sheet: &Sheet, at: usize) -> bool {
    let distinct = |at: usize| sheet.columns[at].texts().len();
    let is_placed_as_id = at == 0 || sheet.width() == 2;
    let outnumbers = || distinct(at) > distinct(usize::from(at == 0)).max(sheet.rows / 2);
    (nearly_all(distinct(at), sheet.rows) && (is_placed_as_id || is_words(sheet, at)))
        || (is_placed_as_id && sheet.is_unnamed(at) && outnumbers())
}

/// Whether ids go by a name such as "label" or "entity", beside another column that holds the labels.
fn is_misnamed(sheet: &Sheet, at: usize, is_taken: &[bool]) -> bool {
    let may_hold_labels =
        |other: usize| other != at && (is_taken[other] || !sheet.columns[other].is_distinct());
    sheet.roles[at].suggests_labels()
        && sheet.roles[at] != Role::Found
        && sheet.columns[at].is_distinct()
        && has_id_values(sheet, at)
        && !is_display_name(sheet, at)
        && (0..sheet.width()).any(may_hold_labels)
}

/// The columns that the user names for the id. There are none for row order.
pub fn chosen(sheet: &Sheet, wanted: &[String]) -> Result<Vec<usize>> {
    let names_a_column = |wanted: &&String| *wanted != NO_IDS || named(sheet, wanted).is_some();
    wanted.iter().filter(names_a_column).map(|wanted| one(sheet, wanted, OPTION, ASK, &all(sheet))).collect()
}

/// The columns that could each identify the items, the likeliest first. All have distinct values,
/// except that a column that is plainly meant for ids comes alone, whatever repeats it has.
///
/// Those that are `taken` hold labels or weights. A sheet that `serves_both` sides needs no ids.
pub fn candidates(sheet: &Sheet, is_taken: &[bool], serves_both: bool) -> Vec<usize> {
    let free = || (0..sheet.width()).filter(|&at| sheet.width() > 1 && !is_taken[at]);
    let (mut found, repeating): (Vec<usize>, Vec<usize>) =
        free().filter(|&at| may_hold_ids(sheet, at)).partition(|&at| sheet.columns[at].is_distinct());
    let has_declared = found.iter().any(|&at| is_declared(sheet, at));
    let has_none = found.iter().all(|&at| is_counter(sheet, at));

    // Of "sample" and "barcode", the one with fewer repeats is meant.
    let is_meant = |&at: &usize| is_declared(sheet, at) || (has_none && is_nearly_distinct(sheet, at));
    let meant = repeating.into_iter().filter(is_meant).max_by_key(|&at| sheet.columns[at].texts().len());
    if let Some(at) = meant.filter(|_| !has_declared) {
        return vec![at];
    }
    // Row order would ignore misnamed ids silently.
    if has_none && !serves_both {
        found.extend(free().filter(|&at| is_misnamed(sheet, at, is_taken)).take(MOST_TRIED));
    }
    if has_declared {
        found.retain(|&at| is_declared(sheet, at) || is_words(sheet, at) || is_display_name(sheet, at));
    } else if found.iter().any(|&at| is_words(sheet, at)) {
        found.retain(|&at| !is_counter(sheet, at));
    }
    sort_by_rank(&mut found, |at| 2 * u8::from(!is_declared(sheet, at)) + u8::from(!is_words(sheet, at)));
    found.truncate(MOST_TRIED);
    found
}

pub fn by_row_order() -> Choice {
    Choice::new(NO_IDS, "No column: match the items by row order")
}

pub fn ambiguous(sheet: &Sheet, columns: &[usize], consequence: &str) -> Error {
    let message =
        format!("Columns {} could each identify the items{consequence}.", name_list(sheet, columns));
    undecided(message).asking(OPTION, ASK, choices(sheet, columns))
}

/// The id column of a file about which no other has anything to say.
pub fn alone(sheet: &Sheet, candidates: &[usize]) -> Result<Option<usize>> {
    let mut rivals = candidates.to_vec();
    let is_gml_name = |at| sheet.layout.is_graph() && is_display_name(sheet, at);
    // Numbers with no name may be what was left of the row numbers when pandas filtered the rows.
    let has_index = sheet.has_index() && (!sheet.is_unnamed(0) || is_words(sheet, 0));
    prefer(&mut rivals, |at| at == 0 && (sheet.names == ["1", "2"] || (has_index && !is_counter(sheet, 0))));
    prefer(&mut rivals, |at| is_declared(sheet, at) || is_gml_name(at));
    if !rivals.iter().any(|&at| is_declared(sheet, at)) {
        prefer(&mut rivals, |at| is_words(sheet, at));
    }
    if rivals.iter().skip(1).all(|&at| sheet.columns[at].equals(&sheet.columns[rivals[0]])) {
        return Ok(rivals.first().copied());
    }
    Err(ambiguous(sheet, &rivals, ""))
}
