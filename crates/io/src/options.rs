//! The choices that users make about how their files are read.

use encoding_rs::Encoding;
use partscore_core::{Error, Result, Side, parse_choice};
use serde::Deserialize;
use wildmatch::WildMatch;

use crate::decode::encoding_named;
use crate::{Layout, Separator};

/// Options in the words that users type. Each `gt_` twin is for the ground-truth file alone.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// Label columns: names, globs or numbers from 1. Each match is one run.
    pub column: Vec<String>,
    /// With no ground-truth file, this is a column of the first file.
    pub gt_column: Option<String>,
    /// A name, a number from 1, or `none` to match items by row order.
    pub id_column: Option<String>,
    pub gt_id_column: Option<String>,
    /// A [`Layout`] by name.
    pub layout: Option<String>,
    pub gt_layout: Option<String>,
    /// `yes` or `no`: whether the first row names the columns.
    pub header: Option<String>,
    pub gt_header: Option<String>,
    /// A [`Separator`] by name.
    pub separator: Option<String>,
    pub gt_separator: Option<String>,
    /// The depth in an Infomap tree: 1 is the top and -1 the finest. Also the ground truth's default.
    pub level: Option<i32>,
    pub gt_level: Option<i32>,
    /// Also the ground truth's default.
    pub encoding: Option<String>,
    pub gt_encoding: Option<String>,
    /// A column of the ground-truth file that says how many times each item counts.
    pub weight_column: Option<String>,
    /// `keep` or `fold`: what to do with labels that differ only in letter case.
    pub case: Option<String>,
    /// Whether the caller can use only one label column of a file.
    pub one_run: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Keep,
    Fold,
}

/// The options that decide how one file becomes a sheet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Format<'a> {
    pub layout: Option<Layout>,
    pub header: Option<bool>,
    pub separator: Option<Separator>,
    pub level: Option<i32>,
    pub encoding: Option<&'static Encoding>,
    /// The columns that the user mentions.
    pub mentioned: Vec<&'a str>,
    /// Whether every label column is among those, so that others need not be kept.
    pub labels_are_named: bool,
}

impl ReadOptions {
    pub(crate) fn format(&self, side: Side) -> Result<Format<'_>> {
        let is_gt = side == Side::Gt;
        let [layout, header, separator, id_column] = if is_gt {
            [&self.gt_layout, &self.gt_header, &self.gt_separator, &self.gt_id_column]
        } else {
            [&self.layout, &self.header, &self.separator, &self.id_column]
        };
        let level = self.gt_level.filter(|_| is_gt).or(self.level);
        if level.is_some_and(|level| level == 0 || level < -1) {
            return Err(Error::invalid(
                "level must be 1 for the top modules, more for finer, or -1 for the finest.",
            ));
        }
        let encoding = self.gt_encoding.as_ref().filter(|_| is_gt).or(self.encoding.as_ref());
        let labels = self.label_columns(side);
        let others = id_column.iter().chain(self.weight_column.iter().filter(|_| is_gt));
        Ok(Format {
            layout: parse("layout", layout, Layout::ALL, Layout::name)?,
            header: parse("header", header, &[true, false], |yes| if yes { "yes" } else { "no" })?,
            separator: parse("separator", separator, Separator::ALL, Separator::name)?,
            level,
            encoding: encoding.map(|name| encoding_named(name)).transpose()?,
            mentioned: labels.iter().chain(others).map(String::as_str).collect(),
            labels_are_named: !labels.is_empty(),
        })
    }

    pub(crate) fn label_columns(&self, side: Side) -> &[String] {
        if side == Side::Gt { self.gt_column.as_slice() } else { &self.column }
    }

    pub(crate) fn letter_case(&self) -> Result<Option<Case>> {
        let name = |case| if case == Case::Keep { "keep" } else { "fold" };
        parse("case", &self.case, &[Case::Keep, Case::Fold], name)
    }
}

fn parse<T: Copy>(
    option: &str,
    given: &Option<String>,
    allowed: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<Option<T>> {
    given.as_deref().map(|given| parse_choice(option, given, allowed, name_of)).transpose()
}

impl Format<'_> {
    /// One format that serves both uses of a file, unless they conflict.
    pub fn merged(&self, other: &Self) -> Option<Self> {
        fn agreed<T: PartialEq + Copy>(a: Option<T>, b: Option<T>) -> Option<Option<T>> {
            (a.is_none() || b.is_none() || a == b).then(|| a.or(b))
        }
        (self.level == other.level).then_some(())?;
        Some(Self {
            layout: agreed(self.layout, other.layout)?,
            header: agreed(self.header, other.header)?,
            separator: agreed(self.separator, other.separator)?,
            level: self.level,
            encoding: agreed(self.encoding, other.encoding)?,
            mentioned: [&*self.mentioned, &other.mentioned].concat(),
            labels_are_named: self.labels_are_named && other.labels_are_named,
        })
    }

    /// Whether the column called `name`, at `at` from 0, may be asked for.
    pub fn may_need(&self, name: &str, at: usize) -> bool {
        !self.labels_are_named
            || self.mentioned.iter().any(|wanted| matches_glob(wanted, name) || wanted.parse() == Ok(at + 1))
    }
}

pub(crate) fn matches_glob(glob: &str, name: &str) -> bool {
    WildMatch::new_case_insensitive(&crate::cell::clean(glob)).matches(name)
}
