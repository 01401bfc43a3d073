//! Runs against each other, with no ground truth.

use serde::Serialize;
use ts_rs::TS;

use super::{Progress, Run, in_waves, mean};
use crate::align::Join;
use crate::{
    Comparison, Error, Measure, NoiseSide, Options, Partition, Result, Side, Treatment, checkpoint_at,
    ensure_room, parallel,
};

/// The most runs to compare with each other. Their matrix has 25 million entries.
const MAX_RUNS: usize = 5_000;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Pairwise {
    pub measure: &'static str,
    pub names: Vec<String>,
    /// Entry `[i][j]` scores run `i` with run `j` as its ground truth.
    pub matrix: Vec<Vec<Option<f64>>>,
    /// Over the entries off the diagonal that have a value.
    pub mean: Option<f64>,
    /// Each run's mean against the others.
    pub run_means: Vec<Option<f64>>,
    /// The run that agrees best with the others.
    pub medoid: Option<usize>,
    /// Whether the study has weights, which belong to its ground truth.
    #[serde(skip)]
    pub ignores_weights: bool,
}

impl Pairwise {
    /// `matrix` has a row and a column for each name.
    pub fn new(measure: &'static Measure, names: Vec<String>, matrix: Vec<Vec<Option<f64>>>) -> Self {
        let others = |i: usize| {
            matrix[i].iter().enumerate().filter(move |&(j, _)| j != i).filter_map(|(_, &score)| score)
        };
        let run_means: Vec<Option<f64>> = (0..names.len()).map(|i| mean(others(i))).collect();
        Self {
            measure: measure.id,
            mean: mean((0..names.len()).flat_map(others)),
            medoid: measure.best_of(run_means.iter().copied()).map(|(run, _)| run),
            run_means,
            names,
            matrix,
            ignores_weights: false,
        }
    }
}

/// Runs ready for many comparisons: compact, and in the first run's order where they have its items.
pub(super) struct Prepared<'a> {
    runs: &'a [Run],
    partitions: Vec<Partition>,
    options: Options,
}

/// Every run takes both sides in turn, so no choice may set the sides apart.
fn for_equals(options: &Options) -> Result<Options> {
    if options.id_offset.is_some() || matches!(options.noise_side, Some(NoiseSide::Only(_))) {
        let message = "Runs that are compared with each other have no ground truth, so their ids cannot be \
                       shifted against it, and noise applies on both sides.";
        return Err(Error::invalid(message));
    }
    if options.sample.is_some() {
        return Err(Error::invalid(
            "Runs that are compared with each other have no ground truth to be a sample.",
        ));
    }
    Ok(Options { cannot_sample: true, noise_side: Some(NoiseSide::Both), ..options.clone() })
}

impl<'a> Prepared<'a> {
    pub fn new(runs: &'a [Run], options: &Options) -> Result<Self> {
        let options = for_equals(options)?;
        match runs.len() {
            0 | 1 => return Err(Error::invalid("Comparing runs with each other needs at least two.")),
            count if count > MAX_RUNS => {
                return Err(Error::past_limit("runs to compare with each other", MAX_RUNS as u64));
            }
            _ => {}
        }
        let first = &runs[0].partition;
        let ids = |run: &Run| first.ids.clone().zip(run.partition.ids.clone());
        let all_alike = runs.iter().all(|run| ids(run).is_some_and(|(a, b)| a.join_alike(&b)));
        let prepare = |run: &Run| {
            let mut partition = run.partition.compacted();
            // A join that fails here fails again, with its full message, when the pair is compared.
            if all_alike
                && let Some(join) = Join::of(first, &partition).ok().filter(|join| !join.has_unmatched())
            {
                if let Some(positions) = &join.positions {
                    partition.labels.keys = partition.labels.keys.gather(positions);
                }
                partition.ids.clone_from(&first.ids);
            }
            partition
        };
        let partitions =
            parallel::map(runs.len().saturating_mul(first.labels.len()), runs.iter().collect(), prepare);
        Ok(Self { runs, partitions, options })
    }

    /// `None` if the two have nothing to score.
    fn compare(&self, (i, j): (usize, usize)) -> Result<Option<Comparison>> {
        if self.partitions[j].labels.is_empty() {
            return Ok(None);
        }
        let comparison = Comparison::of_run(&self.partitions[i], &self.partitions[j], None, &self.options)
            .map_err(|error| {
                error.in_input(format!(
                    "{} (as the partition) against {}",
                    self.runs[i].name, self.runs[j].name
                ))
            })?;
        Ok(comparison.filter(|comparison| comparison.n() > 0))
    }

    /// Visits each ordered pair of runs that is `wanted`. A pair with nothing to score gives the default.
    pub fn for_pairs<R: Default + Send>(
        &self,
        wanted: impl Fn(usize, usize) -> bool,
        progress: Progress,
        work: impl Fn((usize, usize), Comparison) -> Result<R> + Sync,
        take: impl FnMut((usize, usize), R),
    ) -> Result<()> {
        let count = self.runs.len();
        let pairs =
            || (0..count).flat_map(|i| (0..count).map(move |j| (i, j))).filter(|&(i, j)| wanted(i, j));
        in_waves(
            pairs(),
            pairs().count(),
            self.partitions[0].labels.len(),
            progress,
            |pair| self.compare(pair)?.map_or_else(|| Ok(R::default()), |comparison| work(pair, comparison)),
            take,
        )
    }
}

pub fn pairwise(
    runs: &[Run],
    measure: &'static Measure,
    options: &Options,
    progress: Progress,
) -> Result<Pairwise> {
    let prepared = Prepared::new(runs, options)?;
    ensure_room(runs.len() * runs.len(), size_of::<Option<f64>>());
    let mut matrix = vec![vec![measure.perfect(); runs.len()]; runs.len()];
    let may_drop = options.noise == Some(Treatment::Drop) || options.missing.contains(&Some(Treatment::Drop));
    let is_sure =
        measure.perfect().is_some() && !may_drop && (!options.keeps_overlap || measure.of_covers.is_some());
    let is_perfect = |run: &Run| is_sure && !run.partition.labels.is_empty();
    let wanted = |i: usize, j| if i == j { !is_perfect(&runs[i]) } else { i < j || !measure.symmetric };
    prepared.for_pairs(
        wanted,
        progress,
        |_, comparison| Ok(comparison.score(measure).ok()),
        |(i, j), score| {
            matrix[i][j] = score;
            if measure.symmetric {
                matrix[j][i] = score;
            }
        },
    )?;
    Ok(Pairwise::new(measure, runs.iter().map(|run| run.name.clone()).collect(), matrix))
}

/// For each item of the first run, its mean element-centric score over the pairs of runs that score it.
pub fn stability(runs: &[Run], options: &Options, progress: Progress) -> Result<Vec<Option<f64>>> {
    if options.keeps_overlap {
        return Err(Error::invalid("The stability of items is defined only for partitions, not for covers."));
    }
    let prepared = Prepared::new(runs, options)?;
    let first = &prepared.partitions[0];
    prepared.partitions.iter().try_for_each(|partition| partition.check_disjoint(Side::Partition))?;
    let joins = prepared
        .partitions
        .iter()
        .map(
            |partition| {
                if partition.labels.is_empty() { Ok(Join::default()) } else { Join::of(partition, first) }
            },
        )
        .collect::<Result<Vec<Join>>>()?;
    let item_scores = |(i, j): (usize, usize), comparison: Comparison| {
        let (items, by_cell) = (
            comparison.items()?,
            Vec::from_iter(comparison.table().cell_scores().map(|scores| scores.element_centric)),
        );
        ensure_room(items.len(), 32);
        let in_first = |item| {
            [i, j].into_iter().zip(items.positions(item)).find_map(|(run, at)| joins[run].position(at?))
        };
        Ok((0..items.len())
            .inspect(|&item| checkpoint_at(item))
            .filter_map(|item| Some((in_first(item)?, by_cell[items.cell(item)?])))
            .collect::<Vec<_>>())
    };
    ensure_room(first.labels.len(), 32);
    let mut sums = vec![(0.0, 0.0); first.labels.len()];
    prepared.for_pairs(
        |i, j| i < j,
        progress,
        item_scores,
        |_, scores| {
            scores
                .into_iter()
                .for_each(|(item, score)| sums[item] = (sums[item].0 + score, sums[item].1 + 1.0));
        },
    )?;
    Ok(sums.into_iter().map(|(sum, count)| (count > 0.0).then(|| sum / count)).collect())
}
