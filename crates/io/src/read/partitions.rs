//! Takes the chosen columns as the core's partitions.

use std::collections::HashSet;

use partscore_core::{IdKind, IdValues, Ids, Partition, Result, Run, Setting, Side, Weights, parallel};

use super::batch::{Batch, Use};
use super::blame::blame;
use crate::choose::pairs::also_offering;
use crate::choose::repeats;
use crate::layout::Layout;
use crate::options::{Format, NO_IDS};
use crate::pairs::Uncut;
use crate::reading::{Picked, Reading};
use crate::sheet::{Sheet, copy};
use crate::values;

/// What the files of one call hold.
pub struct FileRuns {
    /// One a label column, named by its file, its column or both: whatever tells them apart.
    pub runs: Vec<Run>,
    pub gt: Option<Run>,
    pub weights: Option<Weights>,
    /// Each item's group, if a column was named for that.
    pub by: Option<Partition>,
    /// One for each file in order, then one for the ground truth.
    pub readings: Vec<Reading>,
    /// If the only run is scored pairs that are left for a sweep. Each of its items is then alone.
    pub uncut: Option<Uncut>,
}

pub fn take(batch: &Batch) -> Result<FileRuns> {
    let all = (0..batch.uses.len()).collect();
    let taken =
        parallel::map(batch.rows(), all, |at| take_one(batch, at).map_err(|error| blame(batch, at, error)));
    let uncut_in = |at: usize| {
        let Uncut { hierarchy, question } = batch.sheet(at).pairs.as_ref()?.uncut.clone()?;
        Some(Uncut { hierarchy, question: blame(batch, at, question) })
    };
    if let Some(truth) = batch.gt().and_then(uncut_in) {
        return Err(truth.question);
    }
    let mut found = FileRuns {
        runs: Vec::new(),
        gt: None,
        weights: None,
        by: None,
        readings: Vec::new(),
        uncut: uncut_in(0),
    };
    for one in taken {
        let Taken { mut runs, weights, by, reading } = one?;
        found.by = by.or(found.by);
        if reading.side == Side::Gt {
            (found.gt, found.weights) = (runs.pop(), weights);
        }
        found.runs.extend(runs);
        found.readings.push(reading);
    }
    let mut names = HashSet::new();
    for (run, number) in found.runs.iter_mut().zip(1..) {
        while !names.insert(run.name.clone()) {
            run.name = format!("{} ({number})", run.name);
        }
    }
    Ok(found)
}

/// What one use of a file gives.
struct Taken {
    runs: Vec<Run>,
    weights: Option<Weights>,
    by: Option<Partition>,
    reading: Reading,
}

fn take_one(batch: &Batch, at: usize) -> Result<Taken> {
    let Use { name, side, picked, warnings, .. } = &batch.uses[at];
    let has_groups = batch.uses[at + 1..].iter().all(|later| later.picked.by.is_none());
    let picked = Picked {
        by: picked.by.filter(|_| has_groups),
        weight: picked.weight.filter(|_| *side == Side::Gt),
        ..picked.clone()
    };
    let is_literal = batch.is_literal(at);
    let format = batch.with_twin(at).fold(Format::default(), |format, one| format.or(&one.options.format));
    let keeps_overlap = format.keeps_overlap && batch.sheet(at).layout != Layout::Cdhit;
    let take_ids = || match (batch.sheet(at), keeps_overlap) {
        (sheet, true) => {
            Ok((repeats::of_memberships(sheet, &sheet.combined(&picked.ids)?, is_literal)?, None))
        }
        (sheet, false) => {
            repeats::take(sheet, &picked.ids, batch.options.keeps_repeated_rows_once, is_literal)
        }
    };
    let taken = (!picked.ids.is_empty()).then(take_ids).transpose();
    let (mut ids, without_repeats) = taken.map_err(|error| also_offering(batch.sheet(at), error))?.unzip();
    if batch.sheet(at).pairs.is_some() {
        ids = Some(Ids::with(IdValues::Written(copy(batch.sheet(at).columns[0].texts())), IdKind::Paired));
    }
    let sheet = without_repeats.as_ref().and_then(Option::as_ref).unwrap_or(batch.sheet(at));
    let labels =
        |sheet: &Sheet, column| values::labels(sheet, column, batch.options.folds_spellings, is_literal);
    let listed = |column| {
        let key = (!picked.ids.is_empty()).then(|| sheet.combined(&picked.ids)).transpose()?;
        values::memberships(sheet, key.as_ref(), column, &format)
    };
    let run = |&column: &usize| {
        let partition = match keeps_overlap.then(|| listed(column)).transpose()?.flatten() {
            Some(listed) => Partition {
                ids: Some(repeats::of_memberships(&listed, &listed.columns[0], is_literal)?),
                labels: labels(&listed, 1)?,
            },
            None => Partition { ids: ids.clone(), labels: labels(sheet, column)? },
        };
        Ok(Run { name: run_name(batch, at, column), partition })
    };
    let runs = picked.labels.iter().map(run).collect::<Result<_>>()?;
    let items = ids.as_ref().filter(|_| keeps_overlap).map_or(sheet.rows, Ids::distinct_count);
    let counts = picked.weight.map(|column| values::weights(sheet, column)).transpose()?;
    let reading = Reading {
        warnings: warnings.clone(),
        settings: settings(batch, at),
        ..Reading::new(name, *side, sheet, &picked, items as u64)
    };
    let by = picked
        .by
        .map(|column| labels(sheet, column))
        .transpose()?
        .map(|labels| Partition { ids: ids.clone(), labels });
    Ok(Taken { runs, by, weights: counts.map(|counts| Weights { ids, counts }), reading })
}

/// The options with which the file would be read alone as it was read here.
fn settings(batch: &Batch, at: usize) -> Vec<Setting> {
    let (Use { sheet, picked, .. }, names) = (&batch.uses[at], &batch.sheet(at).names);
    let mut format =
        batch.with_twin(at).fold(batch.answers[*sheet].clone(), |format, one| format.or(&one.options.format));
    let paired = batch.sheet(at).pairs.as_ref();
    format.pairs = paired.map(|paired| paired.options.clone()).unwrap_or_default();
    let ids: Vec<&str> = match &picked.ids[..] {
        _ if paired.is_some() => format.pairs.id_columns.iter().map(String::as_str).collect(),
        _ if names.len() == 1 => Vec::new(),
        [] => vec![NO_IDS],
        ids => ids.iter().map(|&id| &*names[id]).collect(),
    };
    ids.into_iter()
        .map(|name| Setting::text("id_column", name))
        .chain(batch.options.spelled(&format))
        .collect()
}

fn run_name(batch: &Batch, at: usize, column: usize) -> String {
    let (Use { name, picked, .. }, column) = (&batch.uses[at], &batch.sheet(at).names[column]);
    match picked.labels.len() {
        2.. if batch.runs().len() == 1 => column.clone(),
        1 if batch.with_twin(at).all(|one| one.picked.labels == picked.labels) => name.clone(),
        _ => format!("{name}:{column}"),
    }
}
