//! Picks the column that identifies the items, so that two files join in the one plausible way.

use partscore_core::words::quoted;
use partscore_core::{Choice, Error, ErrorKind, Ids, Result, Side};

use super::{choices, header, name_list, named, one, prefer, undecided};
use crate::Layout;
use crate::column::{Column, Kind, nearly_all};
use crate::layout::ask_layout;
use crate::names::Role;
use crate::sheet::{Header, Sheet};

const OPTION: &str = "id_column";
const ASK: &str = "Which column identifies the items?";
const NO_IDS: &str = "none";
/// The most columns of one file whose joins are tried.
const MOST_TRIED: usize = 6;

/// Whether the column is the name shown on a node, as Gephi's `Label` and GML's `label` are.
pub fn is_display_name(sheet: &Sheet, at: usize) -> bool {
    let has = |name: &str| sheet.names.iter().any(|other| other == name);
    match sheet.layout {
        Layout::Gml => sheet.names[at] == "label" && sheet.columns[at].texts().len() * 2 > sheet.rows,
        _ => sheet.names[at] == "Label" && has("Id") && sheet.names.len() > 2,
    }
}

/// The columns that could identify the items, most likely first. `taken` hold labels or weights.
/// None means that the items go by row order.
pub fn candidates(sheet: &Sheet, wanted: Option<&str>, taken: &[usize]) -> Result<Vec<usize>> {
    let width = sheet.columns.len();
    let is_distinct = |at: &usize| sheet.columns[*at].ids().is_some();
    if let Some(wanted) = wanted {
        if wanted == NO_IDS && named(sheet, wanted).is_none() {
            return Ok(Vec::new());
        }
        let at = one(sheet, wanted, OPTION, ASK, &(0..width).collect::<Vec<_>>())?;
        return check_distinct(sheet, at, &[]).map(|()| vec![at]);
    }
    let may_hold_ids = |&at: &usize| match sheet.roles[at] {
        _ if width == 1 || taken.contains(&at) => false,
        Role::Id => true,
        Role::Unknown | Role::LabelLike => match sheet.columns[at].kind() {
            Kind::Words | Kind::Numbers => sheet.roles[at] == Role::Unknown || at == 0,
            // Ids such as 0704.0001, but not the first of several coordinates.
            Kind::Measurements => at == 0 && sheet.columns[1].kind() != Kind::Measurements,
            Kind::Empty => false,
        },
        _ => is_display_name(sheet, at),
    };
    let possible: Vec<usize> = (0..width).filter(may_hold_ids).collect();
    let mut found: Vec<usize> = possible.iter().copied().filter(is_distinct).collect();
    let is_named = |at: &usize| sheet.roles[*at] == Role::Id;
    let is_row_name = |at: &usize| *at == 0 && sheet.is_unnamed(0) && !sheet.is_unnamed(width - 1);
    let is_counter = |at: &usize| is_row_name(at) && sheet.columns[0].counts_rows();
    let is_words = |at: &usize| sheet.columns[*at].kind() == Kind::Words;

    // A column that is meant for ids and has a repeat is a fault, not a reason to look elsewhere.
    if !found.iter().any(|at| !is_counter(at) && (is_named(at) || is_row_name(at))) {
        let distinct = |at: usize| sheet.columns[at].texts().len();
        let is_meant = |at: &usize| {
            let is_larger_of_two =
                width == 2 && taken.is_empty() && distinct(*at) > distinct(1 - at).max(sheet.rows / 2);
            let is_nearly_distinct = nearly_all(distinct(*at), sheet.rows) || is_larger_of_two;
            is_named(at)
                || is_row_name(at)
                || (found.iter().all(is_counter)
                    && is_nearly_distinct
                    && (*at == 0 || width == 2 || is_words(at)))
        };
        if let Some(&at) = possible.iter().find(|at| !is_distinct(at) && is_meant(at)) {
            check_distinct(sheet, at, &found)?;
        }
    }
    if found.iter().any(|at| is_named(at) || (!is_counter(at) && is_words(at))) {
        found.retain(|at| !is_counter(at));
    }
    if found.iter().any(|at| is_named(at) || is_row_name(at) && !is_counter(at)) {
        found.retain(|at| is_named(at) || is_row_name(at) || is_words(at) || is_display_name(sheet, *at));
    }
    found.sort_by_key(|at| (!is_named(at), !is_words(at)));
    found.truncate(MOST_TRIED);
    Ok(found)
}

fn by_row_order() -> Choice {
    Choice::new(NO_IDS, "No column: match the items by row order")
}

/// `others` are the columns to offer in its place.
fn check_distinct(sheet: &Sheet, at: usize, others: &[usize]) -> Result<()> {
    let Some((earlier, later)) = sheet.columns[at].first_repeat() else { return Ok(()) };
    let id = sheet.columns[at].get(later);
    if id.is_empty() {
        return Err(no_id(sheet, earlier));
    }
    let (id, line) = (quoted(id), sheet.line(earlier));
    let refuse = |message: String| Error::invalid(message).at_line(sheet.line(later));
    let differs = |column: &Column| column.len() > later && column.get(earlier) != column.get(later);
    let message = if sheet.columns.iter().any(differs) {
        format!(
            "The id {id} is repeated from line {line}. Each item needs one cluster: clusters that overlap cannot be scored."
        )
    } else {
        format!("The id {id} is repeated from line {line}.")
    };
    let is_pandas_header = earlier == 0 && matches!(sheet.header, Header::ProbablyAbsent);
    Err(match sheet.layout {
        Layout::Clusters => ask_layout(
            refuse(message),
            "If the lines are not clusters, what are they?",
            &[Layout::Table, Layout::Labels],
        ),
        Layout::Cdhit => refuse(message + " CD-HIT cuts names short unless it is run with -d 0."),
        Layout::Json if sheet.names[0] == "item" => refuse(message),
        _ if is_pandas_header => header::ask(refuse(message)),
        _ => {
            let ask =
                format!("If column {} does not identify the items, which does?", quoted(&sheet.names[at]));
            refuse(message).asking(OPTION, ask, [choices(sheet, others), vec![by_row_order()]].concat())
        }
    })
}

fn no_id(sheet: &Sheet, row: usize) -> Error {
    Error::invalid("This item has no id.").at_line(sheet.line(row))
}

/// The ids in a column that [`candidates`] gave.
pub fn take(sheet: &Sheet, at: usize) -> Result<Ids> {
    match sheet.columns[at].texts().iter().position(<[u8]>::is_empty) {
        Some(row) => Err(no_id(sheet, row)),
        None => Ok(ids(sheet, at).clone()),
    }
}

fn ids(sheet: &Sheet, at: usize) -> &Ids {
    sheet.columns[at].ids().expect("a candidate's values are distinct")
}

fn ambiguous(sheet: &Sheet, columns: &[usize], consequence: &str) -> Error {
    let message =
        format!("Columns {} could each identify the items{consequence}.", name_list(sheet, columns));
    undecided(message).asking(OPTION, ASK, choices(sheet, columns))
}

/// The id column of a file that is read with no other to join.
pub fn alone(sheet: &Sheet, candidates: &[usize]) -> Result<Option<usize>> {
    let Some(&first) = candidates.first() else { return Ok(None) };
    if sheet.names == ["1", "2"] {
        return Ok(Some(if candidates.contains(&0) { 0 } else { first }));
    }
    let rank = |at: usize| {
        let is_named =
            sheet.roles[at] == Role::Id || (sheet.layout == Layout::Gml && is_display_name(sheet, at));
        let is_row_name = at == 0 && sheet.is_unnamed(0) && !sheet.is_unnamed(sheet.names.len() - 1);
        (is_named || is_row_name, !is_named && !is_row_name && sheet.columns[at].kind() == Kind::Words)
    };
    let best = candidates.iter().map(|&at| rank(at)).max().unwrap_or(rank(first));
    let rivals: Vec<usize> = candidates.iter().copied().filter(|&at| rank(at) == best).collect();
    if rivals.iter().all(|&at| ids(sheet, at).same_as(ids(sheet, rivals[0]))) {
        return Ok(Some(rivals[0]));
    }
    Err(ambiguous(sheet, &rivals, ""))
}

/// A file's part in a join.
#[derive(Clone, Copy)]
pub struct Party<'a> {
    pub sheet: &'a Sheet,
    pub candidates: &'a [usize],
}

/// The id columns that join a run to its reference. An error's side says which file it is about.
pub fn join(run: Party, reference: Party) -> Result<[Option<usize>; 2]> {
    let pairs: Vec<(usize, usize)> =
        run.candidates.iter().flat_map(|&a| reference.candidates.iter().map(move |&b| (a, b))).collect();
    match pairs[..] {
        [] => {
            let numbered = |party, other: Party, side| {
                numbered(party, other.sheet.rows).map_err(|error: Error| error.on_side(side))
            };
            return Ok([numbered(run, reference, Side::Partition)?, numbered(reference, run, Side::Gt)?]);
        }
        [(a, b)] => return Ok([Some(a), Some(b)]),
        _ => {}
    }
    let positions = |&(a, b): &(usize, usize)| ids(run.sheet, a).positions_in(ids(reference.sheet, b));
    let matched: Vec<usize> =
        pairs.iter().map(|pair| positions(pair).iter().filter(|&&at| at != Ids::ABSENT).count()).collect();
    let most = matched.iter().copied().max().unwrap_or(0);
    // A few chance matches do not make a rival.
    let mut viable: Vec<(usize, usize)> =
        pairs.iter().zip(&matched).filter(|&(_, &count)| count > most / 10).map(|(&pair, _)| pair).collect();
    // Two columns that each have a namesake in the other file do not belong together.
    let is_crossed = |&(a, b): &(usize, usize)| {
        let (mine, theirs) = (&run.sheet.names[a], &reference.sheet.names[b]);
        let has =
            |party: Party, name: &String| party.candidates.iter().any(|&at| party.sheet.names[at] == *name);
        mine != theirs && !run.sheet.is_unnamed(a) && has(run, theirs) && has(reference, mine)
    };
    prefer(&mut viable, |pair| !is_crossed(&pair));
    let &(a, b) = viable.first().unwrap_or(&pairs[0]);
    let first = positions(&(a, b));
    if viable.iter().skip(1).all(|pair| positions(pair) == first) {
        return Ok([Some(a), Some(b)]);
    }
    let (party, side, mut columns): (_, _, Vec<usize>) = if viable.iter().any(|pair| pair.0 != a) {
        (run, Side::Partition, viable.iter().map(|pair| pair.0).collect())
    } else {
        (reference, Side::Gt, viable.iter().map(|pair| pair.1).collect())
    };
    columns.dedup();
    Err(ambiguous(party.sheet, &columns, ", and they join the files differently").on_side(side))
}

/// The id column that joins a file with no ids, and with `rows` items.
fn numbered(Party { sheet, candidates }: Party, rows: usize) -> Result<Option<usize>> {
    // Each item's position in the other file, if the ids are 0 to n-1 or 1 to n.
    let positions = |at: usize| {
        let numbers = ids(sheet, at).integers()?;
        let keys = (0..numbers.len()).map(|row| numbers.key(row));
        let low = keys.clone().min().filter(|low| (0..=1).contains(low))?;
        (keys.clone().max()? - low + 1 == numbers.len() as i64)
            .then(|| keys.map(|key| key - low).collect::<Vec<i64>>())
    };
    let (columns, orders): (Vec<usize>, Vec<Vec<i64>>) =
        candidates.iter().filter_map(|&at| Some((at, positions(at)?))).unzip();
    match (columns.first(), candidates.first()) {
        (Some(&at), _) if orders.iter().all(|order| *order == orders[0]) => Ok(Some(at)),
        (Some(_), _) => Err(ambiguous(sheet, &columns, ", and they join the files differently")),
        (None, Some(&at))
            if sheet.rows == rows
                && !matches!(sheet.layout, Layout::Clusters | Layout::Cdhit | Layout::Tree) =>
        {
            let message = format!(
                "This file has ids, such as {}, and the other has none, so only the order of the rows could match them.",
                quoted(sheet.columns[at].get(0))
            );
            let ask = "Are the items in the same order in both files?";
            Err(Error::new(ErrorKind::Alignment, message).asking(OPTION, ask, vec![by_row_order()]))
        }
        (None, first) => Ok(first.copied()),
    }
}
