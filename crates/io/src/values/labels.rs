//! A column of labels: its missing ones, and those that are not what they seem.

use partscore_core::words::{counted, quoted};
use partscore_core::{
    Choice, Error, Labels, MISSING, Result, Shared, Texts, WrittenNames, checkpoint_at, ensure_room, narrow,
};

use super::lists::first_list;
use super::spelling::first_spellings;
use super::strays::stray_row;
use crate::ask::{IS_ONE_LABEL, about_literal, or_overlap, undecided};
use crate::cell::{as_text, is_ellipsis, is_missing, is_missing_bytes};
use crate::faults::{elided, stray_quote};
use crate::layout::Layout;
use crate::sheet::{Sheet, ValueKind, copy};

/// `folds` says whether labels that are spelled almost alike are one, if the user has.
pub fn labels(sheet: &Sheet, at: usize, folds: Option<bool>, is_literal: bool) -> Result<Labels> {
    let (codes, names) = sheet.columns[at].encoded()?;
    // The names of listed clusters tell the lists apart, however they are spelled.
    if sheet.lists_members {
        return Ok(Labels::coded(codes, WrittenNames(copy(&names))));
    }
    if !is_literal {
        check_are_labels(sheet, at, &names)?;
    }
    let firsts = if folds == Some(false) { None } else { first_spellings(&names)? };
    if let (Some(firsts), None) = (&firsts, folds) {
        return Err(ask_about_spellings(sheet, at, &codes, &names, firsts));
    }
    if firsts.is_none() && !names.iter().any(is_missing_bytes) {
        return Ok(Labels::coded(codes, WrittenNames(copy(&names))));
    }
    recoded(&codes, &names, firsts.as_deref())
}

fn index(code: i32) -> usize {
    code.cast_unsigned() as usize
}

fn check_are_labels(sheet: &Sheet, at: usize, names: &Texts) -> Result<()> {
    let (column, name) = (&sheet.columns[at], quoted(&sheet.names[at]));
    if let Some(label) = sheet.spanning_value(column) {
        return Err(stray_quote().at_line(sheet.line_of(at, label)));
    }
    if let Some(dots) =
        names.iter().filter(|name| name.len() <= 3).map(as_text).find(|name| is_ellipsis(name))
    {
        return Err(elided().at_line(sheet.line_of(at, dots)));
    }
    if let Some(list) = first_list(names).filter(|_| sheet.layout != Layout::Memberships) {
        let message = format!(
            "The label {} lists others, so this item seems to be in several clusters, which would overlap.",
            quoted(list)
        );
        let error = undecided(message).at_line(sheet.line_of(at, list));
        return Err(or_overlap(about_literal(error, "Is it a list, or just a name?", IS_ONE_LABEL)));
    }
    if let Some(row) = stray_row(sheet, column) {
        let message = format!(
            "This line's {} is unlike the other labels. Remove the line if it is no item.",
            quoted(column.get(row))
        );
        return Err(about_literal(
            undecided(message).at_line(sheet.line(row)),
            "Is it an item's label?",
            "It is a label like the others",
        ));
    }
    if column.kind() == ValueKind::Measurements {
        let error = undecided(format!(
            "Column {name} holds continuous numbers, which look like measurements and not labels."
        ));
        return Err(about_literal(error, "Are they labels after all?", "Each distinct value is a cluster"));
    }
    Ok(())
}

fn ask_about_spellings(sheet: &Sheet, at: usize, codes: &[i32], names: &Texts, firsts: &[usize]) -> Error {
    let variant = (0..firsts.len()).find(|&code| firsts[code] != code).unwrap_or_default();
    let [earlier, later] = [firsts[variant], variant].map(|code| as_text(names.get(code)));
    let count = codes.iter().filter(|&&code| firsts[index(code)] != index(code)).count() as u64;
    let message = format!(
        "The labels {} and {} differ only in {}. In all, {} {} affected.",
        quoted(earlier),
        quoted(later),
        if earlier.to_lowercase() == later.to_lowercase() { "letter case" } else { "how they are written" },
        counted(count, "item"),
        if count == 1 { "is" } else { "are" }
    );
    let choices = vec![
        Choice::new("fold", "They are the same cluster"),
        Choice::new("keep", "They are different clusters"),
    ];
    let error = undecided(message).at_line(sheet.line_of(at, later)).affecting(count);
    error.asking("case", "Are they the same cluster?", choices)
}

/// The labels with the missing ones marked, and each spelling replaced by its first.
fn recoded(codes: &[i32], names: &Texts, firsts: Option<&[usize]>) -> Result<Labels> {
    ensure_room(names.len() + codes.len(), size_of::<i32>());
    let (mut kept, mut new_codes) = (Texts::default(), Vec::with_capacity(names.len()));
    for (code, name) in names.iter().enumerate() {
        checkpoint_at(code);
        new_codes.push(match firsts.map_or(code, |firsts| firsts[code]) {
            _ if is_missing(as_text(name)) => MISSING,
            first if first < code => new_codes[first],
            _ => kept.push(name).map(|()| narrow(kept.len() - 1).cast_signed())?,
        });
    }
    let codes: Vec<i32> = codes.iter().map(|&code| new_codes[index(code)]).collect();
    Ok(Labels::coded(Shared::new(codes), WrittenNames(kept)))
}
