//! The choices that users make about how their files are read.

use encoding_rs::Encoding;
use partscore_core::words::quoted;
use partscore_core::{Error, Options, Result, Setting, parse_choice};
use wildmatch::WildMatch;

use crate::bytes::encoding_named;
use crate::cell::clean;
use crate::layout::Layout;
use crate::pairs::{self, PairOptions, Sweeping};
use crate::separator::Separator;

/// The value of `id_column` that matches items by row order.
pub const NO_IDS: &str = "none";
/// The value of `column` that stands for every column that could hold labels.
pub const EVERY_COLUMN: &str = "*";
/// The `level` that stands for every level of a tree, and its word.
pub const EVERY_LEVEL: i32 = 0;
const ALL: &str = "all";
const YES_OR_NO: [&str; 2] = ["yes", "no"];
const FOLD_OR_KEEP: [&str; 2] = ["fold", "keep"];
const ONCE: &str = "once";

/// What blank lines are in a file with no ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankLines {
    /// Each is an item with no label.
    Missing,
    /// So are those between labels, but not those at either end.
    Inner,
    Skip,
}

impl BlankLines {
    pub const ALL: &[Self] = &[Self::Missing, Self::Inner, Self::Skip];

    pub fn name(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Inner => "inner",
            Self::Skip => "skip",
        }
    }
}

/// How the files of one call are read. Options are set in the words that users type.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// For every file but the ground truth.
    pub(crate) runs: FileOptions,
    pub(crate) gt: FileOptions,
    /// Each is `FILE:OPTION=VALUE`.
    for_one_file: Vec<String>,
    pub(crate) weight_column: Option<String>,
    /// The column that groups the items, in the ground truth or else in the run.
    pub(crate) by: Option<String>,
    /// Whether labels that are spelled almost alike are one.
    pub(crate) folds_spellings: Option<bool>,
    pub(crate) keeps_repeated_rows_once: bool,
    /// Whether the caller can use only one label column of a file.
    pub one_run: bool,
    /// Whether the file's runs may later be joined to inputs that are not read with it.
    pub is_read_alone: bool,
    /// Whether the ids will be shifted before the join, so that equal ones show nothing.
    pub shifts_ids: bool,
    pub sweeping: Sweeping,
}

/// The options that belong to one file.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileOptions {
    /// Names, globs or numbers. Each match is one run.
    pub column: Vec<String>,
    /// The columns that together form the id.
    pub id_column: Vec<String>,
    pub format: Format,
}

/// The options that decide how a file becomes a sheet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Format {
    /// Never one of pairs, which are read as a table first.
    pub layout: Option<Layout>,
    pub pairs: PairOptions,
    pub header: Option<bool>,
    pub separator: Option<Separator>,
    pub level: Option<i32>,
    /// A workbook's sheet, by name or number.
    pub sheet: Option<String>,
    pub encoding: Option<&'static Encoding>,
    pub blank_lines: Option<BlankLines>,
    /// Whether values that look like lists, measurements or the work of stray quotes are meant.
    pub literal: Option<bool>,
    /// The columns that the user mentions.
    pub mentioned: Vec<String>,
    /// Whether every label column is among those, so that others need not be kept.
    pub labels_are_named: bool,
    /// Whether the file is compared only with itself, so that its rows line up as they are.
    pub needs_no_ids: bool,
    /// Whether an item may lie in several clusters.
    pub keeps_overlap: bool,
}

fn word_for(is_yes: bool, [yes, no]: [&'static str; 2]) -> &'static str {
    if is_yes { yes } else { no }
}

/// Which of an option's two words `value` is.
pub(crate) fn either(option: &str, value: &str, words: [&'static str; 2]) -> Result<Option<bool>> {
    parse_choice(option, value, &[true, false], |is_yes| word_for(is_yes, words)).map(Some)
}

fn level(value: &str) -> Result<i32> {
    let level = value.parse().ok().filter(|&level| level == -1 || level > 0);
    level.or((value == ALL).then_some(EVERY_LEVEL)).ok_or_else(|| {
        Error::invalid("level must be \"all\" or a small whole number: 1 for the top modules, more for finer, or -1 for the finest.")
    })
}

impl ReadOptions {
    /// Sets an option, or adds a value to one that takes several. `gt_` before the name of a
    /// file's option makes it the ground truth's.
    pub fn set(&mut self, option: &str, value: &str) -> Result<()> {
        match option {
            "weight_column" => self.weight_column = Some(value.to_owned()),
            "by" => self.by = Some(value.to_owned()),
            "case" => self.folds_spellings = either(option, value, FOLD_OR_KEEP)?,
            "repeated_rows" => {
                self.keeps_repeated_rows_once = parse_choice(option, value, &[true], |_| ONCE)?
            }
            "file_option" => self.for_one_file.push(value.to_owned()),
            "gt_column" => self.gt.column = vec![value.to_owned()],
            _ => match option.strip_prefix("gt_") {
                Some(option) => self.gt.set(option, value)?,
                None => self.runs.set(option, value)?,
            },
        }
        Ok(())
    }

    /// Lets an item of any file lie in several clusters.
    pub fn keep_overlap(&mut self, is_kept: bool) {
        self.runs.format.keeps_overlap = is_kept;
    }

    /// The options for a file that is read alone, from those of its `format` and those for all files.
    pub(crate) fn spelled(&self, format: &Format) -> Vec<Setting> {
        let word = |is_yes: Option<bool>, words| is_yes.map(|is_yes| word_for(is_yes, words));
        let words = [
            ("layout", format.pairs.layout.or(format.layout).map(Layout::name)),
            ("score_column", format.pairs.score_column.as_deref()),
            ("header", word(format.header, YES_OR_NO)),
            ("separator", format.separator.map(Separator::name)),
            ("encoding", format.encoding.map(Encoding::name)),
            ("blank_lines", format.blank_lines.map(BlankLines::name)),
            ("literal", word(format.literal, YES_OR_NO)),
            ("sheet", format.sheet.as_deref()),
            ("overlap", format.keeps_overlap.then_some(Options::KEEP)),
            ("case", word(self.folds_spellings, FOLD_OR_KEEP)),
            ("repeated_rows", self.keeps_repeated_rows_once.then_some(ONCE)),
        ];
        let words = words.into_iter().filter_map(|(option, word)| Some(Setting::text(option, word?)));
        let level = format.level.map(|level| match level {
            EVERY_LEVEL => Setting::text("level", ALL),
            _ => Setting::number("level", level),
        });
        words.chain(level).chain(format.pairs.threshold.map(pairs::threshold_setting)).collect()
    }

    /// The options of each of the files that are called `names`.
    pub(crate) fn of_runs(&self, names: &[&str]) -> Result<Vec<FileOptions>> {
        let mut own = vec![FileOptions::default(); names.len()];
        for setting in &self.for_one_file {
            let (at, option, value) = split_file_option(setting, names)?;
            own[at].set(option, value)?;
        }
        if let [only] = &mut own[..] {
            only.format.pairs.sweeping = self.sweeping;
        }
        Ok(own.into_iter().map(|own| own.or(&self.runs).mentioning(self.by.iter())).collect())
    }

    /// The options of one such file, less any that are malformed.
    pub(crate) fn of_run(&self, at: usize, name: &str) -> FileOptions {
        let (mut own, number) = (FileOptions::default(), (at + 1).to_string());
        for setting in &self.for_one_file {
            if let Some((option, value)) = after_file(setting, name).or_else(|| after_file(setting, &number))
            {
                drop(own.set(option, value));
            }
        }
        own.or(&self.runs)
    }

    /// The ground truth follows the other files in its level and encoding.
    pub(crate) fn of_gt(&self) -> FileOptions {
        let Format { level, encoding, keeps_overlap, .. } = self.runs.format;
        let level = level.filter(|&level| level != EVERY_LEVEL);
        let shared = FileOptions {
            format: Format { level, encoding, keeps_overlap, ..Format::default() },
            ..FileOptions::default()
        };
        self.gt.clone().or(&shared).mentioning(self.weight_column.iter().chain(&self.by))
    }
}

/// Whether each file has its own value of the option.
pub(crate) fn is_for_one_file(option: &str) -> bool {
    !["weight_column", "by", "case", "repeated_rows", "overlap"].contains(&option)
}

pub(crate) fn is_about_columns(option: &str) -> bool {
    option.ends_with("column")
}

/// How `file_option` refers to a file: by its name, or by its number if another has that name.
pub(crate) fn file_reference(at: usize, names: &[&str]) -> String {
    let is_unique = names.iter().filter(|name| **name == names[at]).count() == 1;
    if is_unique { names[at].to_owned() } else { (at + 1).to_string() }
}

/// The option and the value in a `setting` that starts with `file`.
fn after_file<'a>(setting: &'a str, file: &str) -> Option<(&'a str, &'a str)> {
    setting.strip_prefix(file)?.strip_prefix(':')?.split_once('=').filter(|(option, _)| !option.contains(':'))
}

fn split_file_option<'a>(setting: &'a str, names: &[&str]) -> Result<(usize, &'a str, &'a str)> {
    let split = |at: usize, file: &str| after_file(setting, file).map(|(option, value)| (at, option, value));
    let by_name = names.iter().enumerate().find_map(|(at, name)| split(at, name));
    by_name.or_else(|| (0..names.len()).find_map(|at| split(at, &(at + 1).to_string()))).ok_or_else(|| {
        Error::invalid(format!(
            "An option for one file is written FILE:OPTION=VALUE, where FILE is the name or number of a partition file, unlike {}.",
            quoted(setting)
        ))
    })
}

impl FileOptions {
    fn set(&mut self, option: &str, value: &str) -> Result<()> {
        let format = &mut self.format;
        match &*option.replace('-', "_") {
            "column" => self.column.push(value.to_owned()),
            "id_column" => {
                self.id_column.retain(|earlier| value != NO_IDS && earlier != NO_IDS && earlier != value);
                self.id_column.push(value.to_owned());
            }
            "layout" => {
                let layout = parse_choice(option, value, Layout::ALL, Layout::name)?;
                format.pairs.layout = layout.is_pairs().then_some(layout);
                format.layout = (!layout.is_pairs()).then_some(layout);
            }
            "score_column" => format.pairs.score_column = Some(value.to_owned()),
            "threshold" => format.pairs.threshold = Some(pairs::threshold(value)?),
            "header" => format.header = either(option, value, YES_OR_NO)?,
            "separator" => {
                format.separator = Some(parse_choice(option, value, Separator::ALL, Separator::name)?)
            }
            "level" => format.level = Some(level(value)?),
            "sheet" => format.sheet = Some(value.to_owned()),
            "encoding" => format.encoding = Some(encoding_named(value)?),
            "blank_lines" => {
                format.blank_lines = Some(parse_choice(option, value, BlankLines::ALL, BlankLines::name)?)
            }
            "literal" => format.literal = either(option, value, YES_OR_NO)?,
            _ => return Err(Error::invalid(format!("A file has no option called {}.", quoted(option)))),
        }
        Ok(())
    }

    /// These options, with `shared` ones for those that are not set.
    fn or(self, shared: &Self) -> Self {
        let list = |own: Vec<String>, shared: &Vec<String>| if own.is_empty() { shared.clone() } else { own };
        Self {
            column: list(self.column, &shared.column),
            id_column: list(self.id_column, &shared.id_column),
            format: self.format.or(&shared.format),
        }
    }

    fn mentioning<'a>(mut self, others: impl Iterator<Item = &'a String>) -> Self {
        let others = Vec::from_iter(others.cloned());
        let others = others.iter().chain(&self.format.pairs.score_column);
        self.format.mentioned = self.column.iter().chain(&self.id_column).chain(others).cloned().collect();
        self.format.pairs.id_columns.clone_from(&self.id_column);
        self.format.labels_are_named = !self.column.is_empty();
        self
    }
}

impl Format {
    /// This format, with the `other`'s choices for those that it leaves open.
    pub fn or(&self, other: &Self) -> Self {
        let laid_out = if self.layout.or(self.pairs.layout).is_some() { self } else { other };
        Self {
            layout: laid_out.layout,
            pairs: PairOptions { layout: laid_out.pairs.layout, ..self.pairs.or(&other.pairs) },
            header: self.header.or(other.header),
            separator: self.separator.or(other.separator),
            level: self.level.or(other.level),
            sheet: self.sheet.clone().or_else(|| other.sheet.clone()),
            encoding: self.encoding.or(other.encoding),
            blank_lines: self.blank_lines.or(other.blank_lines),
            literal: self.literal.or(other.literal),
            mentioned: [&*self.mentioned, &other.mentioned].concat(),
            labels_are_named: self.labels_are_named && other.labels_are_named,
            needs_no_ids: false,
            keeps_overlap: self.keeps_overlap || other.keeps_overlap,
        }
    }

    /// One format that serves both uses of a file, unless they conflict.
    pub fn merged(&self, other: &Self) -> Option<Self> {
        let choices = |one: &Self| (one.layout, one.header, one.separator, one.encoding, one.blank_lines);
        let merged = self.or(other);
        (self.level == other.level
            && self.sheet == other.sheet
            && self.pairs.agree(&other.pairs)
            && choices(&merged) == choices(&other.or(self)))
        .then_some(merged)
    }

    pub fn is_literal(&self) -> bool {
        self.literal == Some(true)
    }

    /// Whether the column at `at` may be asked for.
    pub fn may_need(&self, names: &[String], at: usize) -> bool {
        let is_meant = |wanted: &String| may_mean(wanted, names, at);
        let is_open = !self.labels_are_named || self.pairs.are_expected();
        (is_open && !pairs::is_spare(names, at, self)) || self.mentioned.iter().any(is_meant)
    }

    /// Whether the user calls a column this, and not by a number or a glob that anything matches.
    pub fn mentions_by_name(&self, name: &str) -> bool {
        let is_name = |wanted: &&String| {
            wanted.parse::<i64>().is_err() && wanted.contains(char::is_alphanumeric) && *wanted != NO_IDS
        };
        self.mentioned.iter().filter(is_name).any(|wanted| matches_glob(wanted, name))
    }
}

/// Whether `wanted` fits the column at `at`, as a name, a glob or a number.
pub(crate) fn may_mean(wanted: &str, names: &[String], at: usize) -> bool {
    matches_glob(wanted, &names[at]) || numbered(wanted, names.len()) == Some(at)
}

/// The position of the column that `wanted` numbers: from 1, or from -1 for the last.
pub(crate) fn numbered(wanted: &str, width: usize) -> Option<usize> {
    match wanted.parse::<isize>().ok()? {
        from_end @ ..0 => width.checked_add_signed(from_end),
        number => number.cast_unsigned().checked_sub(1).filter(|&at| at < width),
    }
}

pub(crate) fn matches_glob(glob: &str, name: &str) -> bool {
    WildMatch::new_case_insensitive(&clean(glob)).matches(name)
}
