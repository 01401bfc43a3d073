//! Which columns of a frame are runs.

use partscore_core::words::{listed, quoted};
use partscore_core::{Run, Side, Value};
use partscore_io::{holds_no_run, names_the_truth};

use crate::{Input, Study};

/// The most columns that a note names.
const NAMED: usize = 5;

/// Whether a frame's column holds measurements, counts or ids.
pub fn is_no_run(name: &str, column: &Input) -> bool {
    column.clone().accept(Side::Partition).is_err()
        || holds_no_run(name, column.partition.labels.distinct_count())
}

impl Study {
    /// Whether a run is the ground truth's own column: it is called as that is, and has the same clusters.
    pub fn is_the_truth(&self, run: usize, gt_name: Option<&str>) -> bool {
        let is_called_so = self.runs.get(run).is_some_and(|run| {
            gt_name.map_or_else(
                || names_the_truth(&run.name) || self.starts_with_the_same_word(run),
                |name| name == run.name,
            )
        });
        is_called_so && self.compare(run).is_ok_and(|comparison| comparison.is_perfect())
    }

    /// Methods number their clusters, so one that has the ground truth's own words is a copy of it.
    fn starts_with_the_same_word(&self, run: &Run) -> bool {
        let first = |Run { partition, .. }: &Run| {
            (0..partition.labels.len()).find_map(|at| partition.labels.value(partition.labels.keys.key(at)))
        };
        let is_word =
            |label: &Value| matches!(label, Value::Text(text) if text.contains(char::is_alphabetic));
        first(run).filter(is_word).is_some_and(|word| self.gt.as_ref().and_then(first) == Some(word))
    }
}

/// The notes for the columns that are `others`, and for those that are the `truth`.
pub fn left_out_notes(others: &[String], truth: &[String]) -> Vec<String> {
    let note = |(names, why): (&[String], &str)| {
        let shown = names
            .iter()
            .take(NAMED)
            .map(|name| quoted(name))
            .chain((names.len() > NAMED).then(|| format!("{} more", names.len() - NAMED)));
        (!names.is_empty()).then(|| format!("Not ranked, {why}: {}.", listed(&Vec::from_iter(shown), "and")))
    };
    [(others, "as measurements or ids"), (truth, "as the ground truth itself")]
        .into_iter()
        .filter_map(note)
        .collect()
}
