//! Picks the column that identifies the items, so that two files join in the one plausible way.

use partscore_core::words::quoted;
use partscore_core::{Choice, Error, ErrorKind, Ids, Result, Side};

use super::{choices, header, name_list, named, one, prefer, undecided};
use crate::Layout;
use crate::cell::has_digit;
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

/// Whether the column is the nameless first one that pandas and R write.
fn is_row_name(sheet: &Sheet, at: usize) -> bool {
    at == 0 && sheet.is_unnamed(0) && matches!(sheet.header, Header::Present(_) | Header::Inapplicable)
}

/// Whether the column only numbers the rows, as pandas and R do unasked.
fn is_counter(sheet: &Sheet, at: usize) -> bool {
    is_row_name(sheet, at) && sheet.columns[at].counts_rows()
}

/// Whether the header says that the column holds ids.
fn is_declared(sheet: &Sheet, at: usize) -> bool {
    (sheet.roles[at] == Role::Id || is_row_name(sheet, at)) && !is_counter(sheet, at)
}

fn is_words(sheet: &Sheet, at: usize) -> bool {
    sheet.columns[at].kind() == Kind::Words
}

fn has_id_values(sheet: &Sheet, at: usize) -> bool {
    match sheet.columns[at].kind() {
        Kind::Words | Kind::Numbers => true,
        // Ids such as 0704.0001, but not the first of several coordinates.
        Kind::Measurements => at == 0 && sheet.columns[1].kind() != Kind::Measurements,
        Kind::Empty => false,
    }
}

/// Whether a column with no telling name has so few repeats that they look like faults in ids.
fn is_nearly_distinct(sheet: &Sheet, at: usize) -> bool {
    let distinct = |at: usize| sheet.columns[at].texts().len();
    let width = sheet.columns.len();
    let is_placed_as_id = at == 0 || width == 2;
    let outnumbers = || distinct(at) > distinct(usize::from(at == 0)).max(sheet.rows / 2);
    (nearly_all(distinct(at), sheet.rows) && (is_placed_as_id || is_words(sheet, at)))
        || (is_placed_as_id && sheet.is_unnamed(at) && outnumbers())
}

/// The column that the user names for the ids, or none.
pub fn chosen(sheet: &Sheet, wanted: &str) -> Result<Vec<usize>> {
    if wanted == NO_IDS && named(sheet, wanted).is_none() {
        return Ok(Vec::new());
    }
    let at = one(sheet, wanted, OPTION, ASK, &(0..sheet.columns.len()).collect::<Vec<_>>())?;
    check_distinct(sheet, at, &[]).map(|()| vec![at])
}

/// The columns that could identify the items, most likely first. `taken` hold labels or weights.
/// None means that the items go by row order. A sheet that `serves_both` sides needs no ids.
pub fn candidates(sheet: &Sheet, taken: &[usize], serves_both: bool) -> Result<Vec<usize>> {
    let width = sheet.columns.len();
    let free = || (0..width).filter(|at| width > 1 && !taken.contains(at));
    let is_distinct = |at: &usize| sheet.columns[*at].ids().is_some();
    let may_hold_ids = |&at: &usize| match sheet.roles[at] {
        Role::Id => true,
        Role::Unknown => has_id_values(sheet, at),
        _ => is_display_name(sheet, at),
    };
    let (mut found, repeating): (Vec<usize>, Vec<usize>) = free().filter(may_hold_ids).partition(is_distinct);
    let has_none = |found: &[usize]| found.iter().all(|&at| is_counter(sheet, at));

    // A column that is meant for ids and has a repeat is a fault, not a reason to look elsewhere.
    if !found.iter().any(|&at| is_declared(sheet, at)) {
        let is_meant =
            |&at: &usize| is_declared(sheet, at) || (has_none(&found) && is_nearly_distinct(sheet, at));
        if let Some(at) = repeating.into_iter().find(is_meant) {
            check_distinct(sheet, at, &found)?;
        }
    }
    // Ids may go by a name such as "label" or "entity". Row order would ignore them silently.
    if has_none(&found) && !serves_both {
        let may_hold_labels =
            |at: usize| taken.contains(&at) || matches!(sheet.columns[at], Column::Coded(..));
        let is_misnamed = |&at: &usize| {
            matches!(sheet.roles[at], Role::Label | Role::LabelLike | Role::Truth)
                && has_id_values(sheet, at)
                && (0..width).any(|other| other != at && (may_hold_labels(other) || !is_distinct(&other)))
        };
        found
            .extend(free().filter(is_misnamed).filter(is_distinct).filter(|&at| !is_display_name(sheet, at)));
    }
    if found.iter().any(|&at| is_declared(sheet, at)) {
        found.retain(|&at| is_declared(sheet, at) || is_words(sheet, at) || is_display_name(sheet, at));
    } else if found.iter().any(|&at| is_words(sheet, at)) {
        found.retain(|&at| !is_counter(sheet, at));
    }
    let rank = |at: usize| 2 * u8::from(!is_declared(sheet, at)) + u8::from(!is_words(sheet, at));
    let with_rank = |wanted| found.iter().copied().filter(move |&at| rank(at) == wanted);
    Ok((0..4).flat_map(with_rank).take(MOST_TRIED).collect())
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
    let (column, last) = (&sheet.columns[at], sheet.rows - 1);
    let is_total = ["total", "totals", "grand total", "sum"].contains(&&*column.get(last).to_lowercase());
    if is_total && last > 1 && (0..last).all(|row| has_digit(column.get(row))) {
        return Err(Error::invalid("This looks like a row of totals, not an item. Remove it.")
            .at_line(sheet.line(last)));
    }
    match column.texts().iter().position(<[u8]>::is_empty) {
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
    let mut rivals = candidates.to_vec();
    let is_gml_name = |at| sheet.layout == Layout::Gml && is_display_name(sheet, at);
    prefer(&mut rivals, |at| at == 0 && sheet.names == ["1", "2"]);
    prefer(&mut rivals, |at| is_declared(sheet, at) || is_gml_name(at));
    if !rivals.iter().any(|&at| is_declared(sheet, at)) {
        prefer(&mut rivals, |at| is_words(sheet, at));
    }
    if rivals.iter().all(|&at| ids(sheet, at).same_as(ids(sheet, rivals[0]))) {
        return Ok(rivals.first().copied());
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
