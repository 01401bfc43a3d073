//! Decides what identifies the items of each file.

use partscore_core::{Error, Result, Side, parallel};

use super::batch::Batch;
use super::blame::blame;
use crate::choose::ids::is_counter;
use crate::choose::join::{IdColumns, Party, join};
use crate::choose::{columns, covers, ids, keys, labels, order, pairs};
use crate::pairs::check_sources;
use crate::rank::sort_by_rank;
use crate::sheet::Sheet;

/// What one file shows about its ids.
struct Proposal {
    ids: IdColumns,
    weight: Option<usize>,
    /// For each column, whether the user gave it another job.
    is_taken: Vec<bool>,
}

/// The id columns that the user names for a file, on either side.
fn told<'a>(batch: &'a Batch, at: usize) -> Option<&'a [String]> {
    // Those of pairs were the two ends.
    let has_columns = batch.sheet(at).pairs.is_none();
    batch.with_twin(at).map(|one| &*one.options.id_column).find(|wanted| has_columns && !wanted.is_empty())
}

fn propose(batch: &Batch, at: usize) -> Result<Proposal> {
    let sheet = batch.sheet(at);
    let other =
        if at == batch.reference() { batch.others().first().copied() } else { Some(batch.reference()) };
    check_sources(sheet, other.map(|other| batch.sheet(other)))?;
    let weight =
        batch.options.weight_column.as_ref().filter(|_| batch.with_twin(at).any(|one| one.side == Side::Gt));
    let find_weight = |name: &String| {
        columns::one(sheet, name, "weight_column", "Which column holds the weights?", &columns::all(sheet))
    };
    let weight = weight.map(find_weight).transpose()?;
    let named = batch.with_twin(at).flat_map(|one| labels::named_outright(sheet, &one.options.column));
    let is_taken = sheet.marking(named.chain(weight).chain(batch.uses[at].picked.by));
    let may_overlap = batch.uses[at].options.format.keeps_overlap;
    if batch.with_twin(at).all(|one| one.options.column.is_empty())
        && !(may_overlap && told(batch, at).is_some())
    {
        pairs::check(sheet)?;
    }
    let ids = match told(batch, at) {
        Some(wanted) => IdColumns::Settled(ids::chosen(sheet, wanted)?),
        None if sheet.gives_items_and_clusters() && !is_taken[0] => IdColumns::Settled(vec![0]),
        None => {
            let found = ids::candidates(sheet, &is_taken, batch.twin(at).is_some());
            IdColumns::Candidates(if may_overlap {
                covers::id_candidates(sheet, found, &is_taken)?
            } else {
                found
            })
        }
    };
    Ok(Proposal { ids, weight, is_taken })
}

fn party<'a>(batch: &'a Batch, proposals: &'a [Proposal], at: usize) -> Party<'a> {
    Party { sheet: batch.sheet(at), ids: &proposals[at].ids, is_taken: &proposals[at].is_taken }
}

/// Finds the column that groups the items. In any file it is neither the id nor the labels, unless the user says so.
fn choose_groups(batch: &mut Batch) -> Result<()> {
    let Some(wanted) = &batch.options.by else { return Ok(()) };
    let reference = batch.reference();
    // A number names a column of the ground truth alone.
    let is_in = |at: usize| {
        columns::named(batch.sheet(at), wanted).filter(|&found| {
            batch.uses[at].sheet == batch.uses[reference].sheet
                || batch.sheet(at).names[found].eq_ignore_ascii_case(wanted)
                    && !batch.sheet(at).is_unnamed(found)
        })
    };
    let found = Vec::from_iter((0..batch.uses.len()).map(is_in));
    if found.iter().all(Option::is_none) {
        let sheet = batch.sheet(reference);
        return Err(blame(
            batch,
            reference,
            columns::no_such_column(sheet, wanted, "by", &columns::all(sheet)),
        ));
    }
    batch.uses.iter_mut().zip(found).for_each(|(one, by)| one.picked.by = by);
    Ok(())
}

pub fn choose_ids(batch: &mut Batch) -> Result<()> {
    choose_groups(batch)?;
    let all = (0..batch.uses.len()).collect();
    let proposals =
        parallel::map(batch.rows(), all, |at| propose(batch, at).map_err(|error| blame(batch, at, error)));
    let mut proposals: Vec<Proposal> = proposals.into_iter().collect::<Result<_>>()?;

    let (reference, mut others) = (batch.reference(), batch.others());
    if others.is_empty() {
        let only = party(batch, &proposals, 0);
        // Columns of one table line up whichever column names the rows.
        let key = if are_runs_among_themselves(batch) { Ok(only.likeliest()) } else { only.alone() };
        proposals[0].ids = IdColumns::Settled(key.map_err(|error| blame(batch, 0, error))?);
    }
    // The reference's own sheet goes last, and follows what the other files decide.
    sort_by_rank(&mut others, |at| batch.twin(at).is_some().into());
    for at in others {
        let parties = [at, reference].map(|at| party(batch, &proposals, at));
        let follows = batch.twin(at).is_some() && batch.uses[at].options.id_column.is_empty();
        let keys = if follows {
            Ok([0; 2].map(|_| parties[Side::Gt].likeliest()))
        } else {
            join(parties, !batch.options.shifts_ids)
        };
        let at_fault = |error: &Error| if error.side == Some(Side::Gt.into()) { reference } else { at };
        let [mine, theirs] = keys.map_err(|error| blame(batch, at_fault(&error), error))?;
        proposals[at].ids = IdColumns::Settled(mine);
        proposals[reference].ids = IdColumns::Settled(theirs);
    }
    for (one, Proposal { ids, weight, .. }) in batch.uses.iter_mut().zip(proposals) {
        let (IdColumns::Settled(key) | IdColumns::Candidates(key)) = ids;
        (one.picked.ids, one.picked.weight) = (key, weight);
    }
    Ok(())
}

/// Whether the user asks for several columns of the first file, which will meet no other input.
fn are_runs_among_themselves(batch: &Batch) -> bool {
    match &batch.uses[0].options.column[..] {
        _ if batch.options.is_read_alone || batch.options.one_run => false,
        [] => false,
        [only] => columns::is_glob(batch.sheet(0), only),
        _ => true,
    }
}

/// Refuses to match items by row order unasked, where the files show that order to mean nothing.
pub fn check_row_order(batch: &Batch) -> Result<()> {
    let ids_are = |at: usize, test: fn(&Sheet, usize) -> bool| {
        batch.uses[at].picked.ids.iter().all(|&id| test(batch.sheet(at), id))
    };
    let goes_by_order =
        |at: usize| told(batch, at).is_none() && ids_are(at, |sheet, id| sheet.columns[id].counts_rows());
    let parts = |at: usize| {
        let (sheet, picked) = (batch.sheet(at), &batch.uses[at].picked);
        let taken = picked.labels.iter().chain(&picked.ids).chain(&picked.weight).copied();
        let mut parts = keys::parts(sheet, &sheet.marking(taken));
        // Numbers that are called ids give way only to other ids.
        if !ids_are(at, is_counter) {
            parts.retain(|&part| sheet.columns[part].is_distinct());
        }
        parts
    };
    let reference = batch.reference();
    if !goes_by_order(reference) {
        return Ok(());
    }
    if batch.uses.len() == 1 && !are_runs_among_themselves(batch) && ids_are(0, is_counter) {
        return order::check_alone(batch.sheet(0), &parts(0)).map_err(|error| blame(batch, 0, error));
    }
    for at in batch.others().into_iter().filter(|&at| batch.twin(at).is_none() && goes_by_order(at)) {
        order::check_against([batch.sheet(at), batch.sheet(reference)], [&parts(at), &parts(reference)])
            .map_err(|error| blame(batch, at, error))?;
    }
    Ok(())
}
