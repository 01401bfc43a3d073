//! Whether an id means one record, in both columns and in both files.

use partscore_core::words::quoted;
use partscore_core::{Choice, Error, Ids, Result};

use super::{Paired, Sweeping, splink};
use crate::ask::{answer, undecided};
use crate::choose::columns::shared_count;
use crate::layout::Layout;
use crate::sheet::Sheet;

/// The two layouts of pairs, as answers to a question about anything.
pub(crate) fn layout_choices() -> [Choice; 2] {
    [Layout::Pairs, Layout::Links].map(|layout| answer(&[("layout", layout.name())], layout.meaning()))
}

pub(super) fn ask_about_sources(message: impl Into<String>) -> Error {
    undecided(message).asking("layout", "Where do the records come from?", layout_choices().into())
}

/// Asks about pairs whose ids could mean other records than the same ids in the `other` file.
pub(crate) fn check_sources(sheet: &Sheet, other: Option<&Sheet>) -> Result<()> {
    if let (Some(paired), Some(other)) = (&sheet.pairs, other) {
        check_order_of_ends(paired, sheet, other)?;
        check_named_sources(paired, sheet, other)?;
    }
    check_shared_ids(sheet, other)
}

/// The first column of links is the left one, in whichever order a file has them.
fn check_order_of_ends(paired: &Paired, sheet: &Sheet, other: &Sheet) -> Result<()> {
    let names = |paired: &Paired| paired.ends.map(|at| paired.table.names[at].clone());
    let [first, second] = names(paired);
    let is_turned = other.pairs.as_ref().is_some_and(|theirs| names(theirs) == [&*second, &first]);
    if !is_turned || [sheet.layout, other.layout] != [Layout::Links; 2] || paired.sourced.is_some() {
        return Ok(());
    }
    let message =
        format!("The other file has columns {} and {} the other way round.", quoted(&first), quoted(&second));
    let turned =
        answer(&[("id_column", &second), ("id_column", &first)], "Columns of one name are one source");
    Err(undecided(message).asking("id_column", "Which ends go together?", vec![turned]))
}

/// A file in which each id has one source leaves the sources out, but the other file may need them.
fn check_named_sources(paired: &Paired, sheet: &Sheet, other: &Sheet) -> Result<()> {
    let ids = |sheet: &Sheet| sheet.columns[0].values();
    let Some(sourced) = paired.sourced.as_ref().filter(|&sourced| shared_count(sourced, &ids(sheet)) == 0)
    else {
        return Ok(());
    };
    let are_needed = match other.pairs.as_ref().map(|theirs| theirs.sourced.as_ref()) {
        Some(theirs) => theirs.is_some_and(|theirs: &Ids| {
            shared_count(sourced, theirs) != shared_count(&ids(sheet), &ids(other))
        }),
        None => splink::has_ids_of_several_sources(other),
    };
    if !are_needed {
        return Ok(());
    }
    let links = answer(&[("layout", Layout::Links.name())], "A record is its source and its id together");
    let message = "Between this file and the other, one id occurs in several sources.";
    Err(undecided(message).asking("layout", "What is a record?", vec![links]))
}

/// Asks whether an id means one record in both columns, unless the `other` file shows that it does.
fn check_shared_ids(sheet: &Sheet, other: Option<&Sheet>) -> Result<()> {
    let Some(paired) = sheet.pairs.as_ref().filter(|paired| paired.is_presumed) else { return Ok(()) };
    let is_shown = match other {
        Some(other) if other.layout == Layout::Links => {
            return Err(ask_about_sources("The other file links two sources, so this one may too."));
        }
        Some(other) => other.pairs.as_ref().is_none_or(|theirs| !theirs.is_presumed),
        // Its ground truth is still to come.
        None => paired.uncut.is_some() && paired.options.sweeping == Sweeping::IfUncut,
    };
    if is_shown || !paired.share_ids {
        return Ok(());
    }
    Err(ask_about_sources(
        "Some ids are in both columns of the pairs. They may be one record each, or two from different sources.",
    ))
}
