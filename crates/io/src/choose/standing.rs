//! How likely a column is to hold labels.

use partscore_core::plain_integer;

use super::ids::{is_display_name, is_row_name};
use crate::cell::same_pattern;
use crate::names::{Role, holds_counts};
use crate::sheet::{Sheet, ValueKind};

/// In fewer rows than this, labels may well be all different.
const FEW_ROWS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Possible,
    /// It could hold labels, but gives way to a column that is named for them.
    Unlikely,
    /// It holds something else.
    Excluded,
}

type StandingRule = fn(&Sheet, usize) -> Option<Standing>;

/// The first rule that applies decides. If none does, the column is possible.
const RULES: [StandingRule; 7] =
    [names_the_rows, is_named_for_labels, is_aside, is_measured, is_all_different, is_covariate, is_constant];

pub fn standing(sheet: &Sheet, at: usize) -> Standing {
    RULES.iter().find_map(|rule| rule(sheet, at)).unwrap_or(Standing::Possible)
}

fn names_the_rows(sheet: &Sheet, at: usize) -> Option<Standing> {
    let is_id = sheet.roles[at] == Role::Id && sheet.columns[at].is_distinct();
    (is_id || is_display_name(sheet, at) || is_row_name(sheet, at)).then_some(Standing::Excluded)
}

fn is_named_for_labels(sheet: &Sheet, at: usize) -> Option<Standing> {
    sheet.roles[at].names_labels().then_some(Standing::Possible)
}

fn is_aside(sheet: &Sheet, at: usize) -> Option<Standing> {
    match sheet.columns[at].kind() {
        ValueKind::Empty => Some(Standing::Excluded),
        // A size may be "small" or "large".
        ValueKind::Words => None,
        // A series such as `nfeatures_500` and `nfeatures_1000` is of runs.
        _ if holds_counts(&sheet.names[at], sheet.columns[at].texts().len()) && !is_in_series(sheet, at) => {
            Some(Standing::Excluded)
        }
        _ => (sheet.roles[at] == Role::Aside).then_some(Standing::Excluded),
    }
}

fn is_measured(sheet: &Sheet, at: usize) -> Option<Standing> {
    let column = &sheet.columns[at];
    let is_subcluster =
        |text: &[u8]| text.rsplit(|&byte| byte == b'.').next().is_some_and(|end| end.len() <= 2);
    let may_be_subclusters =
        || column.texts().len() * 2 <= sheet.rows && column.texts().iter().all(is_subcluster);
    (column.kind() == ValueKind::Measurements)
        .then(|| if may_be_subclusters() { Standing::Unlikely } else { Standing::Excluded })
}

/// Values that all differ are names, unless they could be a run that left every item alone.
fn is_all_different(sheet: &Sheet, at: usize) -> Option<Standing> {
    let column = &sheet.columns[at];
    let is_code = |text: &[u8]| plain_integer(text).is_some_and(|number| number <= sheet.rows as i64);
    let are_codes = || column.texts().iter().all(is_code) && !(at == 0 && column.counts_rows());
    let is_like_a_run = || sheet.roles[at] == Role::LabelLike || is_in_series(sheet, at);
    let are_few_words = sheet.rows < FEW_ROWS && at > 0 && !column.has_fractions();
    column.is_distinct().then(|| match are_few_words || are_codes() || is_like_a_run() {
        true => Standing::Unlikely,
        false => Standing::Excluded,
    })
}

fn is_covariate(sheet: &Sheet, at: usize) -> Option<Standing> {
    matches!(sheet.roles[at], Role::Covariate | Role::Aside | Role::Id).then_some(Standing::Unlikely)
}

fn is_constant(sheet: &Sheet, at: usize) -> Option<Standing> {
    let column = &sheet.columns[at];
    (column.texts().len() == 1 && !sheet.roles[at].suggests_labels()).then_some(Standing::Unlikely)
}

/// Whether a column is one of a series such as `k2` and `k3`, which are runs.
pub fn is_in_series(sheet: &Sheet, at: usize) -> bool {
    let mut neighbours = (at.saturating_sub(1)..sheet.width().min(at + 2)).filter(|&other| other != at);
    !sheet.is_unnamed(at) && neighbours.any(|other| same_pattern(&sheet.names[at], &sheet.names[other]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::Layout;
    use crate::sheet::SheetBuilder;

    fn of(name: &str, value: fn(usize) -> String) -> Standing {
        let mut builder = SheetBuilder::new(Layout::Table, &["id", name]);
        (0..40).for_each(|row| builder.push(&[row.to_string(), value(row)], 1).unwrap());
        standing(&builder.finish(), 1)
    }

    #[test]
    fn each_rule() {
        let labels = |row: usize| (row % 3).to_string();
        assert_eq!(of("gmm", labels), Standing::Possible);
        assert_eq!(of("name", |row| format!("n{row}")), Standing::Excluded);
        assert_eq!(of("cluster", |_| "0".to_owned()), Standing::Possible);
        assert_eq!(of("nCount_RNA", |row| (900 + row % 30).to_string()), Standing::Excluded);
        assert_eq!(of("degree", labels), Standing::Excluded);
        assert_eq!(of("x", |row| format!("{row}.125")), Standing::Excluded);
        assert_eq!(of("x", |row| format!("{}.{}", row % 5, row % 3 + 1)), Standing::Unlikely);
        assert_eq!(of("email", |row| format!("n{row}")), Standing::Excluded);
        assert_eq!(of("gmm", |row| row.to_string()), Standing::Unlikely);
        assert_eq!(of("batch", labels), Standing::Unlikely);
        assert_eq!(of("gmm", |_| "0".to_owned()), Standing::Unlikely);
    }
}
