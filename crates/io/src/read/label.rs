//! Decides which columns of each file hold the labels.

use partscore_core::words::quoted;
use partscore_core::{Choice, Error, Result, Setting, Side};

use super::batch::{Batch, Use};
use super::blame::blame;
use crate::ask::undecided;
use crate::choose::columns::is_glob;
use crate::choose::labels::{LabelColumns, is_in};
use crate::choose::pairs::{also_offering, are_one_to_one};
use crate::layout::Layout;
use crate::names::Role;
use crate::options::{EVERY_COLUMN, EVERY_LEVEL};
use crate::sheet::unordered_digest;

pub fn choose_labels(batch: &mut Batch) -> Result<()> {
    let mut order: Vec<usize> = (0..batch.uses.len()).collect();
    // A named ground-truth column comes first, so that the rest of its table is left for the runs.
    if batch.gt().is_some_and(|gt| is_told(batch, gt)) {
        order.rotate_right(1);
    }
    for at in order {
        let columns = label_columns(batch, at);
        let chosen = if let Some(levels) = tree_levels(batch, at) {
            levels
        } else if is_told(batch, at) {
            columns.named(&wanted(batch, at))
        } else {
            columns.evident().map(|only| vec![only]).map_err(|error| also_offering(batch.sheet(at), error))
        };
        batch.uses[at].picked.labels = chosen.map_err(|error| blame(batch, at, error))?;
    }
    let Some(gt) = batch.gt() else { return Ok(()) };
    for run in 0..gt {
        refuse_pairs_on_both_sides(batch, run, gt)?;
        check_not_against_itself(batch, run, gt)?;
    }
    Ok(())
}

/// The columns of a tree that was read at every level, unless the user picks among them.
fn tree_levels(batch: &Batch, at: usize) -> Option<Result<Vec<usize>>> {
    let (sheet, Use { side, options, .. }) = (batch.sheet(at), &batch.uses[at]);
    let wants_all =
        options.format.level == Some(EVERY_LEVEL) && options.column.iter().all(|name| name == EVERY_COLUMN);
    let levels = Vec::from_iter((0..sheet.width()).take_while(|&at| sheet.names[at].starts_with("level_")));
    (sheet.layout == Layout::Tree && wants_all).then(|| match levels.len() {
        2.. if *side == Side::Gt || batch.options.one_run => {
            let choice =
                |level| Choice::setting(vec![Setting::number("level", level)], format!("Level {level}"));
            let choices = (1..).take(levels.len()).map(choice).collect();
            Err(undecided("Each level of the tree is a partition, and only one can be used here.").asking(
                "level",
                "Which is meant?",
                choices,
            ))
        }
        _ => Ok(levels),
    })
}

/// Whichever columns were named, the score would be perfect and say nothing about the pairs.
fn refuse_pairs_on_both_sides(batch: &Batch, run: usize, gt: usize) -> Result<()> {
    let is_one_end = |at: usize| {
        let (sheet, Use { picked, options, .. }) = (batch.sheet(at), &batch.uses[at]);
        is_told(batch, at)
            && !options.format.is_literal()
            && picked.labels.len() == 1
            && are_one_to_one(sheet)
    };
    if !is_one_end(gt) || !is_one_end(run) {
        return Ok(());
    }
    let message = "This file and the ground truth both seem to list matched pairs. Taken as labels, each puts every item in a cluster of its own, and they would score 1 however the pairs differ.";
    Err(blame(batch, run, Error::invalid(message)))
}

fn is_told(batch: &Batch, at: usize) -> bool {
    !batch.uses[at].options.column.is_empty()
}

/// The other side's use of the same file. Two runs may write the same bytes, and are still two files.
fn same_file(batch: &Batch, at: usize) -> Option<usize> {
    batch.twin(at).filter(|&twin| batch.uses[twin].name == batch.uses[at].name)
}

fn label_columns<'a>(batch: &'a Batch, at: usize) -> LabelColumns<'a> {
    let Use { side, picked, .. } = &batch.uses[at];
    let taken: Vec<usize> = picked.ids.iter().copied().chain(picked.weight).chain(picked.by).collect();
    // A column is not left over just because the other side's was guessed.
    let opposite = same_file(batch, at).filter(|&twin| is_told(batch, twin));
    let opposite = opposite.map_or(&[][..], |twin| &batch.uses[twin].picked.labels);
    let mut columns = LabelColumns::new(
        batch.sheet(at),
        *side,
        *side == Side::Gt || batch.options.one_run,
        &taken,
        opposite,
    );
    columns.may_overlap = batch.uses[at].options.format.keeps_overlap;
    columns
}

/// The columns that the user names, less those that are meant for other files.
fn wanted<'a>(batch: &'a Batch, at: usize) -> Vec<&'a str> {
    let all = batch.uses[at].options.column.iter().map(String::as_str);
    let is_elsewhere = |wanted: &str| {
        let is_had_by = |run: usize| is_in(batch.sheet(run), wanted);
        !is_had_by(at) && (0..batch.runs().len()).any(is_had_by)
    };
    let own: Vec<&str> = all.clone().filter(|wanted| !is_elsewhere(wanted)).collect();
    if own.is_empty() { all.take(1).collect() } else { own }
}

/// Whether a run's column gives every item the very label that the ground truth does.
fn is_copy(batch: &Batch, [run, gt]: [usize; 2], column: usize) -> bool {
    let sides = [(run, column), (gt, batch.uses[gt].picked.labels[0])];
    let [mine, theirs] = sides.map(|(at, column)| &batch.sheet(at).columns[column]);
    let digest = |(at, column): (usize, usize)| {
        let (sheet, ids) = (batch.sheet(at), &batch.uses[at].picked.ids);
        let item = |row| {
            (
                ids.iter().map(|&id| sheet.columns[id].bytes(row)).collect::<Vec<_>>(),
                sheet.columns[column].bytes(row),
            )
        };
        unordered_digest((0..sheet.rows).map(item))
    };
    let have_ids = [run, gt].iter().all(|&at| !batch.uses[at].picked.ids.is_empty());
    match have_ids && batch.twin(run).is_none() {
        true => {
            mine.texts().len() == theirs.texts().len()
                && mine.tally() == theirs.tally()
                && digest(sides[0]) == digest(sides[1])
        }
        false => mine.equals(theirs),
    }
}

/// The columns that could have been taken for a use's labels, and were not. The user passes over none.
fn passed_over(batch: &Batch, at: usize) -> Vec<Role> {
    if is_told(batch, at) {
        Vec::new()
    } else {
        label_columns(batch, at).passed_over(batch.uses[at].picked.labels[0])
    }
}

/// A run that equals the ground truth is asked about if another column may have been meant, and
/// remarked on unless the user named both or had no choice.
fn check_not_against_itself(batch: &mut Batch, run: usize, gt: usize) -> Result<()> {
    let (labels, truth) = (&batch.uses[run].picked.labels, batch.uses[gt].picked.labels[0]);
    let is_one_column = same_file(batch, run).is_some() && labels.contains(&truth);
    let is_doubtful = |&(at, other): &(usize, usize)| {
        let is_left_over = is_one_column && !is_told(batch, at) && is_told(batch, other);
        is_left_over || passed_over(batch, at).iter().any(|&role| is_one_column || role != Role::Covariate)
    };
    let is_guess = is_one_column || [run, gt].iter().any(|&at| !passed_over(batch, at).is_empty());
    let is_by_glob = batch.uses[run].options.column.iter().any(|name| is_glob(batch.sheet(run), name));
    let is_suspect = |column: usize| {
        is_guess || (is_by_glob && batch.sheet(run).names[column] == batch.sheet(gt).names[truth])
    };
    let Some(&copy) = labels.iter().find(|&&column| is_suspect(column) && is_copy(batch, [run, gt], column))
    else {
        return Ok(());
    };
    let message = format!(
        "Column {} equals the ground truth, so it is scored against itself.",
        quoted(&batch.sheet(run).names[copy])
    );
    if let Some((at, _)) = [(gt, run), (run, gt)].into_iter().find(is_doubtful) {
        return Err(blame(batch, at, label_columns(batch, at).asking(undecided(message))));
    }
    batch.uses[run].warnings.push(message);
    Ok(())
}
