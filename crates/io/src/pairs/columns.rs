//! Finds the two ends of the pairs, and any column that says which of them match.

use partscore_core::words::quoted;
use partscore_core::{Choice, Error, Result};

use super::options::PairOptions;
use super::{scores, splink};
use crate::ask::{answer, undecided};
use crate::cell::{as_text, is_missing};
use crate::choose::columns::{MOST_CHOICES, all, choices, examples, name_list, named, neighbours, one};
use crate::choose::ids::is_named_as_index;
use crate::names::{Role, name_two_ends, names_a_score, names_a_sources_ids, names_a_verdict};
use crate::sheet::{Sheet, ValueKind};

const SCORE_OPTION: &str = "score_column";
const SCORE_ASK: &str = "Which column holds the scores? A higher one must mean a likelier match.";
/// The value of `score_column` that takes every row for a match.
pub(super) const NO_SCORES: &str = "none";
/// So few different words may be verdicts, such as `match` and `unsure`.
const MOST_VERDICTS: usize = 4;
/// How many values show what a column holds.
const SAMPLE: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct PairColumns {
    pub ends: [usize; 2],
    pub score: Option<usize>,
}

impl PairColumns {
    pub fn of(sheet: &Sheet, options: &PairOptions) -> Result<Self> {
        let told = match options.score_column.as_deref() {
            Some(NO_SCORES) if named(sheet, NO_SCORES).is_none() => Some(None),
            Some(wanted) => Some(Some(one(sheet, wanted, SCORE_OPTION, SCORE_ASK, &all(sheet))?)),
            None => None,
        };
        let ends = match &options.id_columns[..] {
            [] => evident_ends(sheet, told.flatten())?,
            [a, b] => {
                let find = |wanted| one(sheet, wanted, "id_column", "", &[]).map_err(Error::without_question);
                [find(a)?, find(b)?]
            }
            _ => return Err(Error::invalid("Pairs have two id columns. Name both, or neither.")),
        };
        let score = told.map_or_else(|| evident_score(sheet, ends, options.threshold), Ok)?;
        if ends[0] == ends[1] || score.is_some_and(|score| ends.contains(&score)) {
            return Err(Error::invalid(
                "The two ends of the pairs and their scores must be different columns.",
            ));
        }
        Ok(Self { ends, score })
    }
}

/// The only two of these columns whose names say that they are the ends of pairs.
pub(crate) fn named_ends(sheet: &Sheet, columns: &[usize]) -> Option<[usize; 2]> {
    let name = |at: usize| &*sheet.names[at];
    let mut as_ends = neighbours(columns).filter(|&[a, b]| name_two_ends(name(a), name(b)));
    let of_sources = Vec::from_iter(columns.iter().copied().filter(|&at| names_a_sources_ids(name(at))));
    as_ends.next().filter(|_| as_ends.next().is_none()).or_else(|| of_sources.try_into().ok())
}

/// Whether a column is a frame's index, which has gaps once pairs have been filtered out.
pub(super) fn is_index(sheet: &Sheet, at: usize) -> bool {
    is_named_as_index(sheet, at) && !sheet.columns[at].has_fractions()
}

fn evident_ends(sheet: &Sheet, score: Option<usize>) -> Result<[usize; 2]> {
    let mut free = all(sheet);
    free.retain(|&at| Some(at) != score && !names_a_score(&sheet.names[at]));
    // A frame's index may be one of the ends, but only if there is no other.
    if free.len() > 2 {
        free.retain(|&at| !is_index(sheet, at));
    }
    let may_hold_ids = |&at: &usize| {
        let column = &sheet.columns[at];
        !matches!(column.kind(), ValueKind::Measurements | ValueKind::Empty)
            && !column.has_fractions()
            && !column.texts().iter().map(as_text).all(|cell| matches!(scores::parse(cell), Some(0.0 | 1.0)))
    };
    let likely = Vec::from_iter(free.iter().copied().filter(may_hold_ids));
    let both = |columns: &[usize]| columns.try_into().ok();
    // With the index gone, what is left may be one end and the scores.
    let are_all = free.len() + usize::from(score.is_some()) == sheet.width();
    let found = splink::ends(&sheet.names)
        .or_else(|| both(&free).filter(|_| are_all))
        .or_else(|| named_ends(sheet, &free));
    if let Some(ends) = found.or_else(|| both(&likely)) {
        return Ok(ends);
    }
    if free.len() < 2 {
        return Err(Error::invalid("Pairs need two columns of ids, and this file has fewer."));
    }
    let choice = |ends: [usize; 2]| {
        let settings = ends.map(|at| ("id_column", &*sheet.names[at]));
        answer(&settings, format!("{} with {}", examples(sheet, ends[0]), examples(sheet, ends[1])))
    };
    let offered = if likely.len() < 2 { &all(sheet) } else { &likely };
    let message = format!("Several columns could hold the ids of the pairs: {}.", name_list(sheet, offered));
    let choices = neighbours(offered).take(MOST_CHOICES).map(choice).collect();
    Err(undecided(message).asking("id_column", "Which two are the ends of each pair?", choices))
}

/// Whether a column may say that some rows are no matches.
fn may_judge(sheet: &Sheet, at: usize) -> bool {
    let (column, name) = (&sheet.columns[at], &sheet.names[at]);
    let cells = || column.texts().iter().take(SAMPLE).map(as_text).filter(|cell| !is_missing(cell));
    let distinct = column.texts().len();
    let numbers_rows = is_index(sheet, at) || (sheet.roles[at] == Role::Id && column.is_distinct());
    let are_all_matches = distinct == 1 && scores::parse(column.texts().text(0).as_str()) == Some(1.0);
    let has_numbers = || cells().any(|cell| scores::parse(cell.trim_end_matches(['%', ' '])).is_some());
    let are_verdicts = (2..=MOST_VERDICTS).contains(&distinct);
    !numbers_rows && (names_a_score(name) || (!are_all_matches && (has_numbers() || are_verdicts)))
}

fn evident_score(sheet: &Sheet, ends: [usize; 2], threshold: Option<f64>) -> Result<Option<usize>> {
    let names = &sheet.names;
    if let (Some(probability), Some(weight), Some(threshold)) =
        (splink::find(names, splink::PROBABILITY), splink::find(names, splink::WEIGHT), threshold)
        && !(0.0..=1.0).contains(&threshold)
    {
        let message = format!("The threshold {threshold} is no probability, so it may be a match weight.");
        return Err(undecided(message).asking(
            SCORE_OPTION,
            SCORE_ASK,
            choices(sheet, &[weight, probability]),
        ));
    }
    let taken = sheet.marking(ends.into_iter().chain(splink::sources(names).into_iter().flatten()));
    let rivals = Vec::from_iter((0..sheet.width()).filter(|&at| !taken[at] && may_judge(sheet, at)));
    let called_so = Vec::from_iter(rivals.iter().copied().filter(|&at| names_a_score(&names[at])));
    let evident = splink::score(names).or((called_so.len() == 1).then(|| called_so[0]));
    // Beside a model's scores, people's verdicts may be what is meant.
    let is_verdict = |&at: &usize| {
        Some(at) != evident && names_a_verdict(&names[at]) && sheet.columns[at].texts().len() <= MOST_VERDICTS
    };
    let verdicts = Vec::from_iter(rivals.iter().copied().filter(is_verdict));
    let rivals = match evident {
        Some(score) if verdicts.is_empty() => return Ok(Some(score)),
        Some(score) => [verdicts, vec![score]].concat(),
        None => rivals,
    };
    let subject = match rivals[..] {
        [] => return Ok(None),
        [only] => format!("Column {}", quoted(&names[only])),
        _ => format!("Columns {}", name_list(sheet, &rivals)),
    };
    let mut choices = choices(sheet, &rivals);
    choices.push(Choice::new(NO_SCORES, "There are no scores: every row is a match"));
    let message = format!("{subject} may say how likely each pair is to match, or whether it does.");
    Err(undecided(message).asking(SCORE_OPTION, SCORE_ASK, choices))
}
