//! The columns of splink's predictions and labels.

use crate::names::names_a_verdict;
use crate::options::Format;
use crate::sheet::Sheet;

/// Why a first row is a header, and why the rows below it are pairs.
pub(super) const GROUNDS: &str = "it has splink's column names";
const ENDS: [&str; 2] = ["unique_id_l", "unique_id_r"];
const SOURCES: [&str; 2] = ["source_dataset_l", "source_dataset_r"];
pub(super) const PROBABILITY: &str = "match_probability";
pub(super) const WEIGHT: &str = "match_weight";
/// The one to take comes first.
const SCORES: [&str; 3] = [PROBABILITY, WEIGHT, "clerical_match_score"];

pub(super) fn find(names: &[String], wanted: &str) -> Option<usize> {
    names.iter().position(|name| is_called(name, wanted))
}

/// A spreadsheet may have made `Unique Id L` of `unique_id_l`.
fn is_called(name: &str, wanted: &str) -> bool {
    name.len() == wanted.len() && name.replace(' ', "_").eq_ignore_ascii_case(wanted)
}

fn find_both(names: &[String], [left, right]: [&str; 2]) -> Option<[usize; 2]> {
    Some([find(names, left)?, find(names, right)?])
}

/// The columns of ids. If the user gave those another name, they come first after the scores and sources.
pub(super) fn ends(names: &[String]) -> Option<[usize; 2]> {
    find_both(names, ENDS).or_else(|| {
        find(names, PROBABILITY).and(find(names, WEIGHT))?;
        let is_other = |name: &&String| !SOURCES.contains(&name.as_str());
        let stem = names.iter().filter(is_other).find_map(|name| name.strip_suffix("_l"))?;
        find_both(names, [&format!("{stem}_l"), &format!("{stem}_r")])
    })
}

pub(super) fn sources(names: &[String]) -> Option<[usize; 2]> {
    find_both(names, SOURCES)
}

/// Whether a table of records has splink's two id columns, and needs both.
pub(super) fn has_ids_of_several_sources(sheet: &Sheet) -> bool {
    find_both(&sheet.names, ["source_dataset", "unique_id"])
        .is_some_and(|[_, ids]| !sheet.columns[ids].is_distinct())
}

pub(super) fn score(names: &[String]) -> Option<usize> {
    SCORES.iter().find_map(|score| find(names, score))
}

/// Whether a column is one of the many that splink writes to explain its scores.
pub(crate) fn is_spare(names: &[String], at: usize, format: &Format) -> bool {
    let is_needed =
        SCORES.iter().chain(&SOURCES).any(|name| is_called(&names[at], name)) || names_a_verdict(&names[at]);
    // A table of features may have thousands of columns, and each is asked about.
    let opens_as_splinks = score(&names[..names.len().min(SCORES.len())]).is_some();
    format.layout.is_none()
        && !is_needed
        && opens_as_splinks
        && ends(names).is_some_and(|ends| !ends.contains(&at))
}
