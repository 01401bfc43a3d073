//! Names the file at fault, and makes each answer apply to that file.

use partscore_core::{Choice, Error, Setting, Side};

use super::batch::Batch;
use crate::containers::Origin;
use crate::options::{file_reference, is_about_columns, is_for_one_file};

/// A question with at most this many answers also offers each of them for every file.
const FEW_ANSWERS: usize = 3;

/// An error in the use at `at`.
pub fn blame(batch: &Batch, at: usize, error: Error) -> Error {
    let (name, side) = (&batch.uses[at].name, batch.uses[at].side);
    let has_layout = batch.with_twin(at).any(|one| one.options.format.layout.is_some());
    // Offering the other layouts after each one that fails would lead in a circle.
    let error = match &error.question {
        Some(question) if question.option == "layout" && has_layout => {
            error.without_answers(|choice| choice.sets("layout"))
        }
        _ => error,
    };
    let origin = batch.sheets.get(batch.uses[at].sheet).and_then(|sheet| sheet.origin.as_deref());
    let error = locate(origin, error).in_input(name).on_side(side);
    let Some(question) = error.question.clone().filter(|question| is_for_one_file(&question.option)) else {
        return error;
    };
    if side == Side::Gt {
        return error.renaming_options(|option| {
            if is_for_one_file(option) { format!("gt_{option}") } else { option.to_owned() }
        });
    }
    if !would_reach_other_files(batch, at, &question.option) {
        return error;
    }
    let names: Vec<&str> = batch.runs().iter().map(|run| &*run.name).collect();
    let file = file_reference(at, &names);
    let for_this_file = |Choice { settings, meaning }: &Choice| {
        let scoped = |setting @ Setting { option, value }: &Setting| match is_for_one_file(option) {
            true => Setting::text("file_option", format!("{file}:{option}={value}")),
            false => setting.clone(),
        };
        Choice::setting(settings.iter().map(scoped).collect(), meaning)
    };
    let for_all = |choice: &Choice| {
        Choice::setting(choice.settings.clone(), format!("In every file: {}", choice.meaning))
    };
    let offers_all =
        names.len() > 1 && question.choices.len() <= FEW_ANSWERS && !is_about_columns(&question.option);
    let choices =
        question.choices.iter().map(for_this_file).chain(
            question.choices.iter().filter(|choice| offers_all && !choice.sets("overlap")).map(for_all),
        );
    error.asking(&question.option, &question.ask, choices.collect())
}

/// The error, with the sheet and row in place of a line if the file is a container.
pub fn locate(origin: Option<&Origin>, error: Error) -> Error {
    match origin {
        Some(origin) => origin.locate(error),
        None => error,
    }
}

/// An error in loading a sheet, which is blamed on its first use.
pub fn blame_sheet(batch: &Batch, sheet: usize, error: Error) -> Error {
    blame(batch, batch.uses.iter().position(|one| one.sheet == sheet).unwrap_or_default(), error)
}

/// Whether the plain option would also change how a file is read that may differ from this one.
fn would_reach_other_files(batch: &Batch, at: usize, option: &str) -> bool {
    if batch.runs().len() == 1 {
        let gt_is_elsewhere = batch.gt().is_some() && batch.twin(at).is_none();
        return option == "encoding" && gt_is_elsewhere;
    }
    // Files with one header are taken to be runs of one program.
    let is_alike = |other: usize| {
        let (mine, theirs) = (batch.sheet(at), batch.sheet(other));
        theirs.header.is_present() && theirs.names == mine.names
    };
    let shared = &batch.options.runs;
    let is_unset = if option == "column" { shared.column.is_empty() } else { shared.id_column.is_empty() };
    !(is_about_columns(option)
        && is_unset
        && !batch.sheets.is_empty()
        && (0..batch.runs().len()).all(is_alike))
}
