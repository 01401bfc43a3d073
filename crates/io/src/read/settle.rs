//! Loads each file, and settles on one sheet for it.

use partscore_core::{Result, parallel};

use super::batch::Batch;
use super::blame::{blame_sheet, locate};
use super::plan::Load;
use crate::choose::drafts::{Drafts, check_header_against, check_lone_header};
use crate::load;
use crate::sheet::{Column, Sheet};

pub fn load_sheets(batch: &mut Batch, loads: Vec<Load>) -> Result<()> {
    let size = loads.iter().map(|load| load.content.size()).fold(0, usize::saturating_add);
    let drafts = parallel::map(size, loads, |Load { content, format }| {
        let sheets = load::sheets(content, &format)?;
        let origin = sheets[0].origin.clone();
        let drafts = Drafts::new(sheets, &format).map_err(|error| locate(origin.as_deref(), error))?;
        Ok((origin, drafts))
    });
    let (origins, mut drafts): (Vec<_>, Vec<_>) = blaming(batch, drafts)?.into_iter().unzip();
    let located = |at: usize, error| locate(origins[at].as_deref(), error);

    let reference = batch.uses[batch.reference()].sheet;
    let others: Vec<usize> = (0..drafts.len()).filter(|&at| at != reference).collect();
    // What a later file shows about the reference is evidence about the earlier ones.
    for &other in others.iter().chain(&others) {
        if let Ok([mine, theirs]) = drafts.get_disjoint_mut([other, reference]) {
            if batch.uses[0].options.format.keeps_overlap && !(mine.are_plain() && theirs.are_plain()) {
                mine.narrow_covers(theirs);
                theirs.narrow_covers(mine);
                continue;
            }
            mine.narrow(theirs, !batch.options.shifts_ids);
            theirs.narrow(mine, !batch.options.shifts_ids);
        }
    }
    let settled =
        drafts.into_iter().zip(0..).map(|(drafts, at)| drafts.settle().map_err(|error| located(at, error)));
    let (mut sheets, answers): (Vec<_>, Vec<_>) = blaming(batch, settled)?.into_iter().unzip();
    // The records of pairs are a new sheet.
    sheets.iter_mut().zip(&origins).for_each(|(sheet, origin)| sheet.origin.clone_from(origin));
    share_ids(&mut sheets);

    let check = |(at, sheet): (usize, &Sheet)| {
        check_lone_header(sheet)?;
        let other = if at == reference { others.first() } else { Some(&reference) };
        other.map_or(Ok(()), |&other| check_header_against(sheet, &sheets[other]))
    };
    blaming(batch, sheets.iter().enumerate().map(|one| check(one).map_err(|error| located(one.0, error))))?;
    (batch.sheets, batch.answers) = (sheets, answers);
    Ok(())
}

/// What each sheet gave, or the first error.
fn blaming<T>(batch: &Batch, results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let results = results.into_iter().enumerate();
    results.map(|(sheet, result)| result.map_err(|error| blame_sheet(batch, sheet, error))).collect()
}

/// Files that list the same ids in the same order keep one copy, which is indexed once.
fn share_ids(sheets: &mut [Sheet]) {
    let first_ids =
        |sheet: &Sheet| sheet.columns.iter().position(|column| matches!(column, Column::Plain(_)));
    let Some((first, others)) = sheets.split_first_mut() else { return };
    let Some(Column::Plain(shared)) = first_ids(first).map(|at| &first.columns[at]) else { return };
    for sheet in others {
        if let Some(Column::Plain(ids)) = first_ids(sheet).map(|at| &mut sheet.columns[at])
            && ids.same_as(shared)
        {
            *ids = shared.clone();
        }
    }
}
