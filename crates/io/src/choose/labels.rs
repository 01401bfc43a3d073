//! Picks the columns that hold labels.

use partscore_core::words::quoted;
use partscore_core::{Choice, Error, Result, Side};

use super::columns::{MOST_CHOICES, choices, matching, name_list, named, no_such_column, one, prefer};
use super::ids::is_display_name;
use super::pairs::{FEWEST_ROWS, MANY_ROWS};
use super::standing::{Standing, is_in_series, standing};
use crate::ask::{answer, or_overlap, undecided, with_answers};
use crate::cell::{as_text, common_pattern};
use crate::layout::Layout;
use crate::names::Role;
use crate::options::EVERY_COLUMN;
use crate::rank::sort_by_rank;
use crate::sheet::{Sheet, ValueKind};
use crate::values::first_list;

const OPTION: &str = "column";

/// The columns that the user plainly means for labels, so that they are not taken for ids.
pub fn named_outright(sheet: &Sheet, wanted: &[String]) -> Vec<usize> {
    let by_glob = wanted.iter().filter(|glob| *glob != EVERY_COLUMN).flat_map(|glob| matching(sheet, glob));
    let by_glob = by_glob.filter(|&at| sheet.roles[at] != Role::Id && !sheet.is_unnamed(at));
    wanted.iter().filter_map(|wanted| named(sheet, wanted)).chain(by_glob).collect()
}

pub fn is_in(sheet: &Sheet, wanted: &str) -> bool {
    named(sheet, wanted).is_some() || !matching(sheet, wanted).is_empty()
}

/// The columns of a sheet from which one side takes its labels.
pub struct LabelColumns<'a> {
    sheet: &'a Sheet,
    side: Side,
    only_one: bool,
    /// Whether several columns could together list an item's clusters.
    pub may_overlap: bool,
    /// Those that hold neither ids nor weights, nor what the user gave to the other side.
    free: Vec<usize>,
    /// Those of them that could hold labels, or else all.
    offered: Vec<(usize, Standing)>,
}

impl<'a> LabelColumns<'a> {
    /// `taken` hold ids or weights, and the user named `opposite` for the other side.
    pub fn new(sheet: &'a Sheet, side: Side, only_one: bool, taken: &[usize], opposite: &[usize]) -> Self {
        let mut free: Vec<usize> = (0..sheet.width()).filter(|at| !taken.contains(at)).collect();
        let is_opposite = sheet.marking(opposite.iter().copied());
        prefer(&mut free, |at| !is_opposite[at]);
        let mut offered: Vec<_> = free.iter().map(|&at| (at, standing(sheet, at))).collect();
        let is_copy_of_ids =
            |at: usize| taken.iter().any(|&ids| sheet.columns[ids].equals(&sheet.columns[at]));
        prefer(&mut offered, |(at, standing)| {
            standing == Standing::Possible || is_in_series(sheet, at) || !is_copy_of_ids(at)
        });
        prefer(&mut offered, |(_, standing)| standing != Standing::Excluded);
        Self { sheet, side, only_one, may_overlap: false, free, offered }
    }

    /// The columns that the user asks for.
    pub fn named(&self, wanted: &[&str]) -> Result<Vec<usize>> {
        let sheet = self.sheet;
        match wanted {
            [wanted] if self.only_one => {
                return Ok(vec![one(sheet, wanted, OPTION, self.ask(), &self.ranked())?]);
            }
            _ if self.only_one => return Err(Error::invalid("Name one label column, not several.")),
            _ => {}
        }
        let (mut chosen, mut is_chosen) = (Vec::new(), vec![false; sheet.width()]);
        for wanted in wanted {
            let found = named(sheet, wanted).map_or_else(|| self.matching(wanted), |at| vec![at]);
            if found.is_empty() {
                return Err(no_such_column(sheet, wanted, OPTION, &self.ranked()));
            }
            chosen.extend(found.into_iter().filter(|&at| !std::mem::replace(&mut is_chosen[at], true)));
        }
        Ok(chosen)
    }

    fn matching(&self, glob: &str) -> Vec<usize> {
        if glob == EVERY_COLUMN {
            return self.offered.iter().map(|&(at, _)| at).collect();
        }
        matching(self.sheet, glob).into_iter().filter(|at| self.free.binary_search(at).is_ok()).collect()
    }

    /// The one column that could be meant.
    pub fn evident(&self) -> Result<usize> {
        let (sheet, rivals) = (self.sheet, self.rivals());
        let Some(&first) = rivals.first() else {
            return Err(Error::invalid("The file has ids but no column of labels."));
        };
        let column = &sheet.columns[first];
        if !rivals[1..].iter().all(|&at| column.equals(&sheet.columns[at])) {
            return Err(self.several());
        }
        let message = if self.is_something_else(first) {
            format!("No column looks like labels. The only one left is {}.", quoted(&sheet.names[first]))
        } else if looks_like_ids(sheet, first) {
            format!(
                "Every item has another value in column {}, so it looks like ids, or one end of matched pairs. As labels, it puts each item in a cluster of its own.",
                quoted(&sheet.names[first])
            )
        } else if !sheet.roles[first].suggests_labels()
            && sheet.origin.as_ref().is_some_and(|origin| origin.has_unreadable)
        {
            format!(
                "The labels could be in {}, or in a nested column, which must be flattened first.",
                quoted(&sheet.names[first])
            )
        } else {
            return Ok(first);
        };
        Err(self.asking(undecided(message)))
    }

    /// The columns that could as well be meant as any other.
    fn rivals(&self) -> Vec<usize> {
        let role = |at: usize| self.sheet.roles[at];
        let mut rivals = self.offered.clone();
        let has = |rivals: &[(usize, Standing)], test: &dyn Fn(Role) -> bool| {
            rivals.iter().any(|&(at, standing)| standing == Standing::Possible && test(role(at)))
        };
        match self.side {
            Side::Partition => prefer(&mut rivals, |(at, _)| role(at) != Role::Truth),
            // Beside a column that is called the truth, only other labels that people gave could be.
            Side::Gt if has(&rivals, &|role| role == Role::Truth) => {
                rivals.retain(|&(at, _)| matches!(role(at), Role::Truth | Role::Class));
            }
            Side::Gt => {}
        }
        // The name must suit the side: a method's labels are seldom the truth, nor people's a run.
        let unsuited = if self.side == Side::Gt { Role::Found } else { Role::Class };
        if has(&rivals, &|role| role.names_labels() && role != unsuited) {
            // A batch or a donor may well be the truth, unless another column is plainly that.
            let needs_truth =
                self.side == Side::Gt && !has(&rivals, &|role| matches!(role, Role::Truth | Role::Class));
            // A run may have found a single cluster.
            let may_be_run = |at: usize| {
                is_in_series(self.sheet, at)
                    || (role(at) == Role::Unknown && self.sheet.columns[at].texts().len() == 1)
            };
            let may_be_truth = |at: usize| {
                let is_grouping = matches!(role(at), Role::Covariate | Role::Id)
                    && self.sheet.columns[at].texts().len() > 1;
                needs_truth && is_grouping
            };
            rivals.retain(|&(at, standing)| {
                standing == Standing::Possible || may_be_run(at) || may_be_truth(at)
            });
        }
        rivals.into_iter().map(|(at, _)| at).collect()
    }

    /// Whether the last column left is plainly not labels, as the names of a bare graph are not.
    fn is_something_else(&self, at: usize) -> bool {
        let sheet = self.sheet;
        let is_other = is_display_name(sheet, at) || matches!(sheet.roles[at], Role::Id | Role::Aside);
        is_other && (sheet.width() > 2 || sheet.layout.is_graph() || sheet.columns[at].is_distinct())
    }

    /// What the names say of the columns that could hold labels, other than the `chosen`.
    pub fn passed_over(&self, chosen: usize) -> Vec<Role> {
        self.offered.iter().filter(|&&(at, _)| at != chosen).map(|&(at, _)| self.sheet.roles[at]).collect()
    }

    /// The offered columns, the likeliest first.
    fn ranked(&self) -> Vec<usize> {
        let sheet = self.sheet;
        let by_name = |at: usize| match (self.side, sheet.roles[at]) {
            (Side::Partition, Role::Found) | (Side::Gt, Role::Truth) => 0,
            (Side::Partition, Role::Label) | (Side::Gt, Role::Class) => 1,
            (Side::Partition, Role::Truth | Role::Class) | (Side::Gt, Role::Found) => 4,
            (_, role) => 3 - u8::from(role.suggests_labels()),
        };
        // Among a table's many features, labels stand at an end or are the only words.
        let is_crowded = self.offered.len() > MOST_CHOICES;
        let is_buried =
            |at: usize| is_crowded && at + 1 < sheet.width() && sheet.columns[at].kind() != ValueKind::Words;
        let mut ranked = self.offered.clone();
        sort_by_rank(&mut ranked, |(at, standing)| {
            16 * standing as u8 + 8 * u8::from(is_buried(at) && by_name(at) > 1) + by_name(at)
        });
        ranked.into_iter().map(|(at, _)| at).collect()
    }

    fn ask(&self) -> &'static str {
        ["Which column holds the labels?", "Which column holds the ground truth?"][self.side]
    }

    /// Adds the question of which column is meant.
    pub fn asking(&self, error: Error) -> Error {
        let mut choices = choices(self.sheet, &self.ranked());
        if !self.only_one && self.offered.len() > 1 {
            choices.push(Choice::new(EVERY_COLUMN, "Each of these, as a run of its own"));
        }
        if choices.is_empty() { error } else { error.asking(OPTION, self.ask(), choices) }
    }

    fn several(&self) -> Error {
        let sheet = self.sheet;
        let both_repeat = sheet.width() == 2
            && self.offered.len() == 2
            && !sheet.columns.iter().any(|column| column.is_distinct());
        let hint = if both_repeat {
            " Both have repeats. If they hold ids, these are matched pairs or clusters that overlap."
        } else if self.offered.len() > MOST_CHOICES {
            " Any can be chosen by its name or number, and -1 is the last."
        } else {
            ""
        };
        let error = self.asking(undecided(format!(
            "Several columns could hold the labels: {}.{hint}",
            name_list(sheet, &self.ranked())
        )));
        let is_wide = sheet.layout == Layout::Table
            && self.offered.len() + 1 == sheet.width()
            && sheet.columns[0].is_distinct();
        if both_repeat {
            or_overlap(error)
        } else if is_wide && self.may_overlap {
            let listed = answer(
                &[("layout", Layout::Memberships.name())],
                "All of them: each holds one of the item's clusters",
            );
            with_answers(error, &[], &[listed])
        } else {
            error
        }
    }
}

/// Whether the values all differ, and are not numbered as a method numbers its clusters.
fn looks_like_ids(sheet: &Sheet, at: usize) -> bool {
    let column = &sheet.columns[at];
    let is_named = sheet.header.is_present() && sheet.roles[at].suggests_labels();
    let are_codes = || {
        column.numbering().is_some()
            || (is_named && common_pattern(column.texts().iter().map(as_text)).is_some())
    };
    let are_representatives =
        || sheet.columns.iter().enumerate().any(|(other, ids)| other != at && ids.equals(column));
    sheet.rows >= if is_named { MANY_ROWS } else { FEWEST_ROWS }
        && !sheet.lists_members
        && matches!(sheet.layout, Layout::Table | Layout::Labels | Layout::Json | Layout::Printed)
        && column.is_distinct()
        && column.kind() != ValueKind::Measurements
        && !are_codes()
        && !are_representatives()
        && first_list(column.texts()).is_none()
}
