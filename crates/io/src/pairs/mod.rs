//! Files of matched pairs.
//!
//! They are read as a table, whatever their format. That becomes a sheet of records and their
//! clusters, so later steps see what any list of clusters would give.

mod columns;
mod ends;
mod header;
mod options;
mod scores;
mod sources;
mod splink;

use std::sync::Arc;

use partscore_core::words::quoted;
use partscore_core::{Error, Hierarchy, IdValues, Ids, Result, narrow};

pub(crate) use self::columns::named_ends;
use self::columns::{NO_SCORES, PairColumns, is_index};
use self::ends::Ends;
pub(crate) use self::header::with_settled_header;
pub use self::options::Sweeping;
pub(crate) use self::options::{PairOptions, threshold, threshold_setting};
use self::sources::ask_about_sources;
pub(crate) use self::sources::{check_sources, layout_choices};
pub(crate) use self::splink::is_spare;
use crate::cell::as_text;
use crate::containers::check_cells;
use crate::layout::Layout;
use crate::names::names_a_score;
use crate::options::{EVERY_COLUMN, Format};
use crate::reading::Picked;
use crate::sheet::{Sheet, SheetBuilder};

/// Scored pairs that have no threshold.
#[derive(Clone)]
pub struct Uncut {
    pub hierarchy: Hierarchy,
    /// For whoever needs one partition of them.
    pub question: Error,
}

/// How a sheet of records came from a table of pairs.
pub struct Paired {
    /// The table, without its values.
    pub(crate) table: Sheet,
    pub(crate) ends: [usize; 2],
    pub(crate) score: Option<usize>,
    /// How many pairs reach the threshold.
    pub(crate) matches: usize,
    /// With which the file alone would be read like this.
    pub(crate) options: PairOptions,
    pub(crate) uncut: Option<Uncut>,
    /// Whether nothing said that both columns draw on one set of records.
    is_presumed: bool,
    share_ids: bool,
    /// The ids with their sources, if the file names those.
    sourced: Option<Ids>,
}

/// Why a table's names alone show that it holds pairs. Those with no scores might be ids and labels.
fn recognised(sheet: &Sheet, format: &Format) -> Option<&'static str> {
    let names_labels = format.labels_are_named && format.mentioned != [EVERY_COLUMN];
    if names_labels || format.layout == Some(Layout::Table) || sheet.layout.is_graph() {
        return None;
    }
    if splink::ends(&sheet.names).is_some() {
        return Some(splink::GROUNDS);
    }
    // Any further column might hold labels.
    let columns = Vec::from_iter((0..sheet.width()).filter(|&at| !is_index(sheet, at)));
    let is_scored =
        |ends: [usize; 2]| columns.iter().any(|at| !ends.contains(at) && names_a_score(&sheet.names[*at]));
    let is_told_otherwise = format.pairs.id_columns.len() == 1;
    (columns.len() == 3 && !is_told_otherwise && named_ends(sheet, &columns).is_some_and(is_scored))
        .then_some("its columns are named as two ends and a score")
}

/// The records of a sheet that holds pairs. Any other sheet stays as it is.
pub(crate) fn records(sheet: Sheet, format: &Format) -> Result<Sheet> {
    let options = &format.pairs;
    let why = options.layout.map(|_| Layout::CHOSEN).or_else(|| recognised(&sheet, format));
    let Some(why) = why.or(options.are_expected().then_some("only pairs have scores")) else {
        return Ok(sheet);
    };
    if sheet.lists_members || sheet.layout.is_graph() || matches!(sheet.layout, Layout::Tree | Layout::Cdhit)
    {
        let message = format!("Pairs are the rows of a table, unlike this: {}.", sheet.layout.description());
        return Err(Error::invalid(message));
    }
    let PairColumns { ends, score } = PairColumns::of(&sheet, options)?;
    check_fit_options(&sheet, ends, score, options)?;
    let used = Picked { ids: ends.into_iter().chain(score).collect(), ..Picked::default() };
    check_cells(&sheet, &used, format.is_literal())?;
    let layout = options.layout.unwrap_or(Layout::Pairs);
    let read = Ends::read(&sheet, ends, layout, format.is_literal())?;
    let scores = score.map(|at| scores::read(&sheet, at, format.is_literal())).transpose()?;
    let uncut = match (score.zip(scores.as_ref()), options.threshold) {
        (Some((at, scores)), None) => {
            let question = scores::ask_for_threshold(&sheet.names[at], scores);
            if options.sweeping == Sweeping::Never {
                return Err(question);
            }
            Some(Uncut { hierarchy: Hierarchy::of_pairs(&read.links, scores)?, question })
        }
        _ => None,
    };
    let is_match = |row: usize| {
        scores.as_ref().is_none_or(|scores| options.threshold.is_some_and(|least| scores[row] >= least))
    };
    let mut records = list_records(&sheet, layout, &read, &read.links.components(is_match))?;
    records.notes.extend(read.note.map(str::to_owned));
    let name = |at: usize| sheet.names[at].clone();
    let has_other_columns = sheet.width() > 2;
    let paired = Paired {
        ends,
        score,
        matches: (0..sheet.rows).filter(|&row| is_match(row)).count(),
        options: PairOptions {
            layout: Some(layout),
            id_columns: ends.into_iter().filter(|_| has_other_columns).map(name).collect(),
            score_column: score.map(name).or(has_other_columns.then(|| NO_SCORES.to_owned())),
            ..options.clone()
        },
        uncut,
        is_presumed: options.layout.is_none() && splink::ends(&sheet.names).is_none(),
        share_ids: read.share_ids,
        sourced: read.sourced.map(|texts| Ids::new(IdValues::Written(texts))),
        table: Sheet { columns: Vec::new(), ..sheet },
    };
    Ok(Sheet { why, pairs: Some(Arc::new(paired)), ..records })
}

/// Refuses options that were meant for another kind of file.
fn check_fit_options(
    sheet: &Sheet,
    ends: [usize; 2],
    score: Option<usize>,
    options: &PairOptions,
) -> Result<()> {
    let labels = ends.into_iter().find(|&at| sheet.roles[at].names_labels() && options.layout.is_none());
    let message = match (labels, score, options.threshold, options.sweeping) {
        (_, None, _, Sweeping::Always) => {
            "A sweep needs pairs with a column of scores, and this file has none."
        }
        (_, None, Some(_), _) => "A threshold is for pairs with a column of scores, and this file has none.",
        (_, _, Some(_), Sweeping::Always) => "A sweep scores every threshold, so it takes none.",
        (Some(at), ..) => {
            let message = format!(
                "Only pairs have scores, but column {} seems to hold labels.",
                quoted(&sheet.names[at])
            );
            return Err(ask_about_sources(message));
        }
        _ => return Ok(()),
    };
    Err(Error::invalid(message))
}

/// Each record with its cluster, at the line that first mentions it.
fn list_records(
    table: &Sheet,
    layout: Layout,
    Ends { links, ids, .. }: &Ends,
    clusters: &[u32],
) -> Result<Sheet> {
    let mut builder = SheetBuilder::of_members(layout);
    builder.cells_are_clean = true;
    for (row, pair) in links.pairs().iter().enumerate() {
        for &item in pair {
            if item == narrow(builder.sheet.rows) {
                let id = usize::try_from(links.items.keys.key(item as usize)).unwrap_or_default();
                builder
                    .push(&[as_text(ids.get(id)), &clusters[item as usize].to_string()], table.line(row))?;
            }
        }
    }
    let Sheet { first_rows, notes, origin, has_spanning_values, .. } = table.clone();
    Ok(Sheet { first_rows, notes, origin, has_spanning_values, ..builder.finish() })
}
