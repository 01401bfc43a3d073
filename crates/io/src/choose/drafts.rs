//! The readings that a file leaves open, and what another file says about them.
//!
//! A file may fit several layouts, its first row may be a header or an item, and its blank rows may
//! be items or nothing. Each combination is a draft. Drafts that do not line up with the other file
//! fall away, and if several stand, the user is asked.

use partscore_core::words::{clipped, counted};
use partscore_core::{Choice, Error, Ids, Result};

use super::columns::shared_count;
use super::pairs::MANY_ROWS;
use crate::ask::{about_header, about_layout, undecided};
use crate::cell::{as_text, is_number, is_word};
use crate::faults::repeated_header;
use crate::options::{BlankLines, Format};
use crate::pairs;
use crate::sheet::{Blanks, Header, Sheet, ValueKind};

/// How many columns of a sheet are tried as ids.
const MOST_TRIED: usize = 4;
/// How many items of each reading a question shows.
const SHOWN_ITEMS: usize = 3;

#[derive(Clone)]
struct Draft {
    sheet: Sheet,
    /// The blank rows that it takes for items.
    empty_items: Vec<Blanks>,
    /// The options that choose it among the others.
    answers: Format,
    /// Whether it holds unless another file refutes it.
    is_presumed: bool,
}

/// How well two drafts line up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The one takes for a header what the other has as an item.
    Refuted,
    Unequal,
    SameCount,
    SameIds,
    /// The one takes its first row for a pair, and the other has that record. Pairs may lack others.
    FirstPair,
}

/// The drafts of one file that still stand. There is at least one.
pub struct Drafts(Vec<Draft>);

/// The first few columns that may hold ids.
fn id_columns(sheet: &Sheet) -> impl Iterator<Item = (usize, &Ids)> {
    let tried = match sheet.width() {
        1 => 0,
        _ if sheet.lists_members => 1,
        width => width,
    };
    let columns = (0..tried).filter(|&at| sheet.columns[at].kind() != ValueKind::Measurements);
    columns.filter_map(|at| Some((at, sheet.columns[at].ids()?))).take(MOST_TRIED)
}

fn has_ids(sheet: &Sheet) -> bool {
    id_columns(sheet).next().is_some()
}

/// Whether the name of an id column is an id in the other file, as the values below it are.
fn header_is_an_item(sheet: &Sheet, other: &Sheet) -> bool {
    let is_among = |mine: usize, theirs: usize| {
        let has = |value: &str| other.columns[theirs].position(value).is_some();
        !sheet.is_unnamed(mine) && has(&sheet.names[mine]) && has(sheet.columns[mine].get(sheet.rows - 1))
    };
    sheet.header.is_present()
        && id_columns(sheet).any(|(mine, _)| id_columns(other).any(|(theirs, _)| is_among(mine, theirs)))
}

/// Whether the first row is what pandas writes above columns that have no names.
fn may_lose_a_row(sheet: &Sheet) -> bool {
    sheet.header == Header::ProbablyAbsent && sheet.first_rows[0][0] == "0"
}

impl Draft {
    fn items(&self) -> u64 {
        self.sheet.rows as u64 + self.empty_items.iter().map(|blanks| blanks.count).sum::<u64>()
    }

    fn items_above_the_first_row(&self) -> u64 {
        self.empty_items.iter().take_while(|blanks| blanks.row == 0).map(|blanks| blanks.count).sum()
    }

    fn opens_with_a_pair_of(&self, other: &Sheet) -> bool {
        let has_first =
            |(at, _): (usize, _)| other.columns[at].position(self.sheet.columns[0].get(0)).is_some();
        self.sheet.pairs.is_some() && self.answers.header == Some(false) && id_columns(other).any(has_first)
    }

    fn fit(&self, other: &Self, ids_compare: bool) -> Fit {
        let (mine, theirs) = (&self.sheet, &other.sheet);
        if !ids_compare || !has_ids(mine) || !has_ids(theirs) {
            let is_short =
                may_lose_a_row(theirs) && mine.header.is_present() && self.items() + 1 == other.items();
            // Items with no ids are as good as numbered.
            let is_numbered =
                |sheet: &Sheet| id_columns(sheet).any(|(at, _)| sheet.columns[at].numbering().is_some());
            return match self.items() == other.items() || is_short {
                true if ids_compare && !has_ids(mine) && is_numbered(theirs) => Fit::SameIds,
                true => Fit::SameCount,
                false => Fit::Unequal,
            };
        }
        let pairs =
            id_columns(mine).flat_map(|(_, a)| id_columns(theirs).map(move |(_, b)| shared_count(a, b)));
        match pairs.max() {
            _ if mine.rows != theirs.rows => Fit::Unequal,
            Some(shared) if shared == mine.rows => Fit::SameIds,
            Some(shared) if shared * 2 > mine.rows => Fit::SameCount,
            _ => Fit::Unequal,
        }
    }

    fn first_items(&self) -> String {
        let is_listed = self.sheet.is_from_lists();
        let item = |row: &Vec<String>| match &row[..] {
            [member, cluster] if is_listed => {
                format!("{} in {}", clipped(member, 20), clipped(cluster, 20))
            }
            cells => clipped(&cells.join(" | "), 40),
        };
        let items: Vec<String> = self.sheet.first_rows.iter().take(SHOWN_ITEMS).map(item).collect();
        format!(
            "{} ({}: {}, …)",
            self.sheet.layout.meaning(),
            counted(
                if is_listed { self.sheet.columns[0].values().distinct_count() as u64 } else { self.items() },
                "item"
            ),
            items.join(", ")
        )
    }
}

fn with_and_without_header(draft: Draft) -> Result<Vec<Draft>> {
    if draft.sheet.header != Header::Unknown {
        return Ok(vec![draft]);
    }
    let answering = |header: bool, sheet| Draft {
        sheet,
        answers: Format { header: Some(header), ..draft.answers.clone() },
        ..draft.clone()
    };
    let whole = Sheet { header: Header::Absent("the other file has an item for it"), ..draft.sheet.clone() };
    let below =
        (whole.rows > 1).then(|| whole.with_header("the other file has no item for it")).transpose()?;
    Ok([answering(false, whole)].into_iter().chain(below.map(|sheet| answering(true, sheet))).collect())
}

/// Turns pairs into their records. A header that the pairs refute goes, unless they refute both.
fn with_records(drafts: Vec<Draft>, format: &Format) -> Result<Vec<Draft>> {
    let listed = |draft: Draft| Ok(Draft { sheet: pairs::records(draft.sheet, format)?, ..draft });
    let mut drafts: Vec<Result<Draft>> = drafts.into_iter().map(listed).collect();
    if drafts.iter().any(Result::is_ok) {
        drafts.retain(Result::is_ok);
    }
    drafts.into_iter().collect()
}

fn with_and_without_blanks(draft: Draft, told: Option<BlankLines>) -> Vec<Draft> {
    let sheet = &draft.sheet;
    if sheet.blanks.is_empty() || has_ids(sheet) {
        return vec![draft];
    }
    let inner: Vec<Blanks> = sheet.blanks.iter().copied().filter(|blanks| sheet.are_inner(blanks)).collect();
    let is_possible = |&&reading: &&BlankLines| match (reading, told) {
        _ if told == Some(reading) => true,
        // An editor may have added a blank line to a file that has missing labels.
        (BlankLines::Inner, None | Some(BlankLines::Missing)) => {
            (1..sheet.blanks.len()).contains(&inner.len())
        }
        _ => told.is_none(),
    };
    let presumed = told.or((inner.is_empty() || sheet.is_double_spaced()).then_some(BlankLines::Skip));
    let reading_as = |&reading: &BlankLines| Draft {
        sheet: sheet.clone(),
        empty_items: match reading {
            BlankLines::Missing => sheet.blanks.clone(),
            BlankLines::Inner => inner.clone(),
            BlankLines::Skip => Vec::new(),
        },
        answers: Format { blank_lines: Some(reading), ..draft.answers.clone() },
        is_presumed: presumed == Some(reading),
    };
    BlankLines::ALL.iter().filter(is_possible).map(reading_as).collect()
}

impl Drafts {
    pub fn new(sheets: Vec<Sheet>, format: &Format) -> Result<Self> {
        let (mut drafts, are_rivals) = (Vec::new(), sheets.len() > 1);
        for sheet in sheets {
            let answers = Format { layout: are_rivals.then_some(sheet.layout), ..Format::default() };
            let sheet = pairs::with_settled_header(sheet, format)?;
            let draft = Draft { sheet, empty_items: Vec::new(), answers, is_presumed: true };
            let headed = with_records(with_and_without_header(draft)?, format)?.into_iter();
            drafts.extend(headed.flat_map(|draft| with_and_without_blanks(draft, format.blank_lines)));
        }
        Ok(Self(drafts))
    }

    /// Drops the drafts that line up less well than others with any draft of `other`.
    pub fn narrow(&mut self, other: &Self, ids_compare: bool) {
        if self.0.len() == 1 {
            return;
        }
        let fit = |mine: &Draft| {
            if ids_compare && other.0.iter().all(|theirs| header_is_an_item(&mine.sheet, &theirs.sheet)) {
                return Fit::Refuted;
            }
            if ids_compare && other.0.iter().all(|theirs| mine.opens_with_a_pair_of(&theirs.sheet)) {
                return Fit::FirstPair;
            }
            other.0.iter().map(|theirs| mine.fit(theirs, ids_compare)).max().unwrap_or(Fit::Unequal)
        };
        let fits: Vec<Fit> = self.0.iter().map(fit).collect();
        let best = fits.iter().copied().max();
        let mut fits = fits.into_iter();
        self.0.retain(|_| fits.next() == best);
        // Blank lines above one file and below the other could be missing labels that shift every item.
        let is_shifted = |mine: &Draft| {
            let differs =
                |theirs: &Draft| mine.items_above_the_first_row() != theirs.items_above_the_first_row();
            other.0.iter().any(|theirs| mine.items() == theirs.items() && differs(theirs))
        };
        if self.0.iter().any(is_shifted) {
            self.0.iter_mut().for_each(|draft| draft.is_presumed = false);
        }
    }

    /// [`Drafts::narrow`] where items may have several rows, so that no count of rows is evidence. Only a
    /// file that is settled speaks, since two that are both read the wrong way round could agree.
    pub fn narrow_covers(&mut self, other: &Self) {
        let ([Draft { sheet: theirs, .. }], 2..) = (&other.0[..], self.0.len()) else { return };
        let shares = |mine: &Draft| {
            let [a, b] = [&mine.sheet, theirs].map(|sheet| sheet.columns[0].values());
            let have_ids = mine.sheet.width() > 1 && theirs.width() > 1;
            if have_ids { shared_count(&a, &b) as f64 / a.len().max(b.len()) as f64 } else { 0.0 }
        };
        // Numbers of clusters are often ids too, so only a reading that shares far fewer is refuted.
        let most = self.0.iter().map(shares).fold(0.0, f64::max);
        if most > 0.5 {
            self.0.retain(|draft| 2.0 * shares(draft) > most);
        }
    }

    /// Whether every draft gives each item one row.
    pub fn are_plain(&self) -> bool {
        self.0.iter().all(|draft| draft.sheet.width() == 1 || has_ids(&draft.sheet))
    }

    /// Whether only the user can choose among the drafts.
    fn is_open(&self) -> bool {
        let outline = |draft: &Draft| (draft.answers.layout, draft.answers.header);
        let differ = self.0.iter().any(|draft| outline(draft) != outline(&self.0[0]));
        differ || (self.0.len() > 1 && !self.0.iter().any(|draft| draft.is_presumed))
    }

    /// The sheet that stands, and the options that would choose it with no other file to go by.
    pub fn settle(mut self) -> Result<(Sheet, Format)> {
        if self.is_open() {
            return Err(self.question());
        }
        let at = self.0.iter().position(|draft| draft.is_presumed).unwrap_or(0);
        let Draft { mut sheet, empty_items, answers, .. } = self.0.swap_remove(at);
        if !empty_items.is_empty() {
            return Ok((sheet.with_items_for(&empty_items)?, answers));
        }
        if sheet.inner_blanks() > 0 && !has_ids(&sheet) {
            sheet.notes.push(format!(
                "Passed over {} among the labels.",
                counted(sheet.inner_blanks(), "blank line")
            ));
        }
        Ok((sheet, answers))
    }

    fn question(&self) -> Error {
        let first = &self.0[0].sheet;
        let layouts: Vec<&[Draft]> = self.0.chunk_by(|a, b| a.sheet.layout == b.sheet.layout).collect();
        if layouts.len() > 1 {
            let choice =
                |drafts: &&[Draft]| Choice::new(drafts[0].sheet.layout.name(), drafts[0].first_items());
            let may_be_pairs = first.width() == 2 && !first.lists_members;
            let hint = if may_be_pairs { " Its rows may also be matched pairs." } else { "" };
            let error = undecided(format!(
                "The file can be read in several ways, which give different clusters.{hint}"
            ));
            let as_pairs = pairs::layout_choices().into_iter().filter(|_| may_be_pairs);
            return about_layout(error, layouts.iter().map(choice).chain(as_pairs).collect());
        }
        if self.0.iter().any(|draft| draft.answers.header != self.0[0].answers.header) {
            return about_header(&first.first_rows[0]).at_line(first.line(0));
        }
        let blanks = first.blanks.iter().find(|blanks| first.are_inner(blanks)).or(first.blanks.first());
        let choice = |draft: &Draft| {
            let reading = draft.answers.blank_lines?;
            let meaning = match reading {
                BlankLines::Missing => "Each is an item with no label",
                BlankLines::Inner => "Those between labels are items with no label",
                BlankLines::Skip => "They stand for nothing",
            };
            Some(Choice::new(reading.name(), format!("{meaning} ({})", counted(draft.items(), "item"))))
        };
        let choices = self.0.iter().filter_map(choice).collect();
        undecided("This line is blank. The items have no ids, so passing over it would move all those below.")
            .at_line(blanks.map_or(1, |blanks| blanks.line))
            .asking("blank_lines", "What are the blank lines?", choices)
    }
}

/// Asks about a first row that was judged on weak evidence, if `other` speaks against the verdict.
pub fn check_header_against(sheet: &Sheet, other: &Sheet) -> Result<()> {
    match sheet.header {
        Header::ProbablyAbsent if sheet.rows == other.rows + 1 => {
            let goes_by_order = !has_ids(sheet) || (may_lose_a_row(sheet) && !has_ids(other));
            if goes_by_order {
                Err(about_header(&sheet.first_rows[0]).at_line(sheet.line(0)))
            } else {
                Ok(())
            }
        }
        Header::ProbablyPresent(_) => {
            let lacks_one = sheet.rows + 1 == other.rows && !(has_ids(sheet) && has_ids(other));
            let is_doubtful = (lacks_one && !may_lose_a_row(other)) || header_is_an_item(sheet, other);
            if is_doubtful { Err(about_header(&sheet.names)) } else { Ok(()) }
        }
        _ => Ok(()),
    }
}

/// Refuses a lone column whose name comes again among its labels.
pub fn check_lone_header(sheet: &Sheet) -> Result<()> {
    let ([name], [column]) = (&sheet.names[..], &sheet.columns[..]) else { return Ok(()) };
    let Some(row) = (sheet.header.is_present() && is_word(name)).then(|| column.position(name)).flatten()
    else {
        return Ok(());
    };
    let others_are_numbers =
        || column.texts().iter().map(as_text).all(|text| text == name || is_number(text));
    let is_once = || sheet.rows > MANY_ROWS && (row + 1..sheet.rows).all(|later| column.get(later) != name);
    match sheet.header {
        Header::ProbablyPresent(_) => Err(about_header(&sheet.names)),
        _ if sheet.roles[0].is_conventional() || others_are_numbers() || is_once() => {
            Err(repeated_header().at_line(sheet.line(row)))
        }
        _ => Ok(()),
    }
}
