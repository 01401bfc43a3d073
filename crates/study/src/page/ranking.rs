//! Many runs, or groups, as the page's table shows them.

use partscore_core::words::shortened;
use partscore_core::{Measure, Ranking};
use partscore_render::{numeric_order, places_by_name};
use serde::Serialize;
use ts_rs::TS;

use super::ShownScore;
use crate::rivals::nearest;
use crate::{Study, defaults};

const NAME_CHARS: usize = 32;

#[derive(Serialize, TS)]
pub struct RunRow {
    run: usize,
    name: String,
    /// Short enough for a table, and unlike the other rows' all the same.
    short_name: String,
    /// Its place when the rows are sorted by name.
    place: usize,
    n: u64,
    clusters: u64,
    scores: Vec<ShownScore>,
}

/// The rows at the top by one measure.
#[derive(Serialize, TS)]
pub struct Leaders {
    measure: &'static str,
    /// Several if they tie.
    runs: Vec<usize>,
    badge: String,
    /// Those to test the first against, the nearest first.
    rivals: Vec<usize>,
    notes: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct RunsView {
    gt: String,
    /// Whether each row is a group of one run's items.
    are_groups: bool,
    /// Whether two rows can be tested against each other.
    have_tests: bool,
    rows: Vec<RunRow>,
    /// Until they are sorted.
    order: Vec<usize>,
    /// For each measure that a row has, the one to go by at first leading.
    leaders: Vec<Leaders>,
}

impl Leaders {
    fn of(ranking: &Ranking, measure: &'static Measure, have_tests: bool) -> Option<Self> {
        let (best, values) = (ranking.best_by(measure).ok()?, ranking.column(measure).ok()?);
        Some(Self {
            measure: measure.id,
            runs: (0..values.len()).filter(|&run| values[run] == Some(best.value)).collect(),
            badge: format!(
                "{} {}",
                if measure.higher_is_better { "highest" } else { "lowest" },
                measure.name
            ),
            rivals: if have_tests { nearest(&values, &best) } else { Vec::new() },
            notes: ranking.summary(&best),
        })
    }
}

impl Study {
    /// `ranking` is by the leading measures.
    pub fn runs_view(&self, ranking: &Ranking) -> RunsView {
        let names = Vec::from_iter(ranking.reports.iter().map(|report| report.name.as_str()));
        let (places, short_names) = (places_by_name(&names), shortened(&names, NAME_CHARS));
        let rows =
            ranking.reports.iter().zip(short_names).enumerate().map(|(run, (report, short_name))| RunRow {
                run,
                name: report.name.clone(),
                short_name,
                place: places[run],
                n: report.n,
                clusters: report.clusters,
                scores: ShownScore::of_report(report),
            });
        let have_tests = self.has_tests();
        let measures = defaults::leading(self.scoring()).into_iter();
        let mut leaders =
            Vec::from_iter(measures.filter_map(|measure| Leaders::of(ranking, measure, have_tests)));
        let first =
            ranking.best.as_ref().and_then(|best| leaders.iter().position(|by| by.measure == best.measure));
        leaders.rotate_left(first.unwrap_or(0));
        RunsView {
            gt: self.gt.iter().map(|gt| gt.name.as_str()).collect(),
            are_groups: ranking.are_groups,
            have_tests,
            rows: rows.collect(),
            order: numeric_order(&names),
            leaders,
        }
    }
}
