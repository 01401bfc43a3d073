//! Every cut of a hierarchy against one ground truth, in one pass.
//!
//! The first cut is an ordinary comparison, which joins the items and applies the user's choices.
//! Its rows are then merged, and each merge changes only a few terms of the sums that scores read.

mod chance;
mod cluster;
mod hierarchy;
mod linkage;
mod totals;

use self::chance::ExpectedBySize;
use self::cluster::{Cluster, ScoredClasses};
pub use self::hierarchy::{Hierarchy, Levels};
use self::totals::{SampleTotals, Totals, WholeTotals};
use crate::comparison::no_value;
use crate::measures::Formula;
use crate::numeric::Sign;
use crate::words::listed;
use crate::{
    Cell, Comparison, Error, Label, MEASURES, Measure, Result, checkpoint, checkpoint_at, ensure_room,
};

/// A measure's score in each cut, or why it has none.
type Scores = std::result::Result<Vec<f64>, &'static str>;

pub struct Sweep {
    pub hierarchy: Hierarchy,
    /// The items and the classes that are scored.
    pub n: u64,
    pub classes: u64,
    /// For each cut, the clusters that have a scored item.
    pub clusters: Vec<u64>,
    pub columns: Vec<(&'static Measure, Scores)>,
}

fn can_follow(measure: &Measure) -> bool {
    !matches!(measure.compute, Formula::Table(_))
}

impl Sweep {
    const DEFAULT_MEASURES: [&str; 6] = ["ari", "nmi", "f1", "pair_precision", "pair_recall", "bcubed_f1"];

    /// The measures that a user names: the default ones for none, and all that a sweep has for `all`.
    pub fn select(ids: &[impl AsRef<str>]) -> Result<Vec<&'static Measure>> {
        if ids.is_empty() {
            return Measure::select(&Self::DEFAULT_MEASURES);
        }
        let is_named = |measure: &Measure| ids.iter().any(|id| id.as_ref() == measure.id);
        if let Some(measure) = MEASURES.iter().find(|measure| is_named(measure) && !can_follow(measure)) {
            return Err(Error::invalid(format!(
                "A sweep has no {}, which must be worked out afresh for each cut. It has the pair, information, \
                 B-cubed, purity and exact-cluster scores, and the comparison of one cut has all.",
                measure.id
            )));
        }
        Ok(Measure::select(ids)?.into_iter().filter(|measure| can_follow(measure)).collect())
    }

    /// `first` compares [`Hierarchy::leaves`] with the ground truth, and `measures` are [`Sweep::select`]ed.
    pub fn new(hierarchy: &Hierarchy, first: &Comparison, measures: &[&'static Measure]) -> Self {
        let (stats, table) = (&first.stats, first.stats.table());
        let classes = ScoredClasses { sizes: table.classes().sizes(), design: first.sample_design() };
        ensure_room(hierarchy.cuts(), 8 * (measures.len() + 1));
        let column = |&measure: &&'static Measure| {
            let has_values = first.sample.as_ref().map_or(Ok(()), |_| measure.estimator().map(drop));
            (measure, has_values.map(|()| Vec::with_capacity(hierarchy.cuts())))
        };
        let mut sweep = Self {
            hierarchy: hierarchy.clone(),
            n: first.n(),
            classes: classes.sizes.len() as u64,
            clusters: Vec::with_capacity(hierarchy.cuts()),
            columns: measures.iter().map(column).collect(),
        };
        let clusters = leaves(hierarchy, first, classes);
        if let Some(sample) = &first.sample {
            let totals = SampleTotals::new(sample.totals, classes, sample.cluster_sizes.items());
            sweep.merge_all(first, clusters, classes, totals);
        } else {
            let sizes = clusters.iter().map(|cluster| cluster.size);
            let expected = || ExpectedBySize::new(hierarchy, sizes, &stats.sizes);
            let totals = WholeTotals::new(stats, classes, measures, expected);
            sweep.merge_all(first, clusters, classes, totals);
        }
        sweep
    }

    fn merge_all(
        &mut self,
        first: &Comparison,
        mut clusters: Vec<Cluster>,
        classes: ScoredClasses,
        mut totals: impl Totals,
    ) {
        let table = first.stats.table();
        let mut count = table.clusters().len() as u64;
        for row in 0..table.clusters().len() {
            checkpoint_at(row);
            totals.count_cluster(Sign::Plus, &Cluster::of_cells(table.row(row), classes));
            table.row(row).iter().for_each(|&cell| totals.count_cell(Sign::Plus, cell));
        }
        let mut merged = 0;
        for cut in 0..self.hierarchy.cuts() {
            let start = std::mem::replace(&mut merged, self.hierarchy.merged_in(cut));
            for merge in &self.hierarchy.merges()[start..merged] {
                checkpoint(64);
                let [a, b] = merge.map(|item| std::mem::take(&mut clusters[item as usize]));
                count -= u64::from(a.cell_count() > 0 && b.cell_count() > 0);
                clusters[merge[0] as usize] = merge_two([a, b], classes, &mut totals);
            }
            self.clusters.push(count);
            for (measure, scores) in &mut self.columns {
                if let Ok(scores) = scores {
                    scores.push(totals.score(measure).expect("the measure was selected for a sweep"));
                }
            }
        }
    }

    /// The scores of a measure that was swept, or why it has none.
    pub fn column(&self, id: &str) -> Result<&(&'static Measure, Scores)> {
        let measure = Measure::find(id)?;
        self.columns.iter().find(|(swept, _)| swept.id == measure.id).ok_or_else(|| {
            let ids = Vec::from_iter(self.columns.iter().map(|(measure, _)| measure.id));
            Error::invalid(format!("{id} is not among the measures of this sweep: {}.", listed(&ids, "and")))
        })
    }

    /// The measures that have scores.
    pub fn scored(&self) -> impl Iterator<Item = (&'static Measure, &[f64])> {
        self.columns.iter().filter_map(|(measure, scores)| Some((*measure, scores.as_deref().ok()?)))
    }

    /// The cut with the best score: by this measure, or else by the first that has scores. The first other measure
    /// breaks a tie, so that the best precision is not that of matching nothing.
    pub fn best(&self, id: Option<&str>) -> Result<(&'static Measure, usize)> {
        let first = self.scored().next().map_or(self.columns[0].0, |(measure, _)| measure);
        let (measure, scores) = self.column(id.unwrap_or(first.id))?;
        let scores = scores.as_ref().map_err(|reason| no_value(measure.id, reason))?;
        let best = measure.best_of(scores.iter().copied().map(Some));
        let among_tied = best.zip(self.scored().find(|(other, _)| other.id != measure.id));
        let among_tied = among_tied.and_then(|((_, top), (other, theirs))| {
            other.best_of(scores.iter().zip(theirs).map(|(&own, &score)| (own == top).then_some(score)))
        });
        let best = among_tied.or(best);
        Ok((measure, best.map_or(0, |(cut, _)| cut)))
    }
}

/// A cluster for each item. One that is not scored is empty, but still links the others.
fn leaves(hierarchy: &Hierarchy, first: &Comparison, classes: ScoredClasses) -> Vec<Cluster> {
    let table = first.stats.table();
    // A cluster, and at worst a cell in a row that has just doubled, with its place.
    ensure_room(hierarchy.items() + table.cells().len(), size_of::<Cluster>() + 48);
    let outside = |item| {
        checkpoint_at(item);
        let mut cluster = Cluster::default();
        if first.sample.is_some() && first.is_kept_outside(item) {
            cluster.size = first.aligned.weight(item);
        }
        cluster
    };
    let mut clusters = Vec::from_iter((0..hierarchy.items()).map(outside));
    for (row, label) in table.clusters().labels().iter().enumerate() {
        checkpoint_at(row);
        // The other rows are items that only the ground truth has.
        if let Some(item) = Label::key(*label).and_then(|key| usize::try_from(key).ok()) {
            clusters[item] = Cluster::of_cells(table.row(row), classes);
        }
    }
    clusters
}

#[inline]
fn merge_two([a, b]: [Cluster; 2], classes: ScoredClasses, totals: &mut impl Totals) -> Cluster {
    for part in [&a, &b].into_iter().filter(|part| part.cell_count() > 0) {
        totals.count_cluster(Sign::Minus, part);
    }
    let whole = a.merged(b, classes, |class, counts| {
        counts.into_iter().for_each(|count| totals.count_cell(Sign::Minus, Cell { class, count }));
        totals.count_cell(Sign::Plus, Cell { class, count: counts[0] + counts[1] });
    });
    if whole.cell_count() > 0 {
        totals.count_cluster(Sign::Plus, &whole);
    }
    whole
}
