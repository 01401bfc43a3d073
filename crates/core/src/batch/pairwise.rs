//! Runs against each other, with no ground truth.

use serde::Serialize;

use super::{Progress, Run, in_waves};
use crate::align::Join;
use crate::{Comparison, Error, Measure, Options, Partition, Result, parallel};

/// The most runs to compare with each other. Their matrix has 25 million entries.
const MAX_RUNS: usize = 5_000;

#[derive(Clone, Debug, PartialEq, Serialize)]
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
}

/// Runs ready for many comparisons: compact, and in the first run's order where they have its items.
struct Prepared<'a> {
    runs: &'a [Run],
    partitions: Vec<Partition>,
    options: &'a Options,
}

impl<'a> Prepared<'a> {
    fn new(runs: &'a [Run], options: &'a Options) -> Result<Self> {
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

    fn compare(&self, (i, j): (usize, usize)) -> Result<Comparison> {
        Comparison::new(&self.partitions[i], &self.partitions[j], None, self.options).map_err(|error| {
            error.in_input(format!("{} (as the partition) against {}", self.runs[i].name, self.runs[j].name))
        })
    }

    /// Visits each ordered pair of runs that is `wanted`.
    fn for_pairs<R: Send>(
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
            |pair| work(pair, self.compare(pair)?),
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
    let mut matrix = vec![vec![measure.perfect(); runs.len()]; runs.len()];
    let wanted = |i, j| if i == j { measure.perfect().is_none() } else { i < j || !measure.symmetric };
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
    let others =
        |i: usize| matrix[i].iter().enumerate().filter(move |&(j, _)| j != i).filter_map(|(_, &score)| score);
    let run_means: Vec<Option<f64>> = (0..runs.len()).map(|i| mean(others(i))).collect();
    Ok(Pairwise {
        measure: measure.id,
        names: runs.iter().map(|run| run.name.clone()).collect(),
        mean: mean((0..runs.len()).flat_map(others)),
        medoid: measure.best_of(run_means.iter().copied()).map(|(run, _)| run),
        run_means,
        matrix,
    })
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values
        .fold((crate::numeric::Double::ZERO, 0.0), |(sum, count), value| (sum + value.into(), count + 1.0));
    (count > 0.0).then(|| (sum / count).hi)
}

/// For each item of the first run, its mean element-centric score over the pairs of runs that score it.
pub fn stability(runs: &[Run], options: &Options, progress: Progress) -> Result<Vec<Option<f64>>> {
    let prepared = Prepared::new(runs, options)?;
    let first = &prepared.partitions[0];
    let joins = prepared
        .partitions
        .iter()
        .map(|partition| Join::of(partition, first))
        .collect::<Result<Vec<Join>>>()?;
    let item_scores = |(i, j): (usize, usize), comparison: Comparison| {
        let (items, by_cell) = (
            comparison.items()?,
            Vec::from_iter(comparison.table().cell_scores().map(|scores| scores.element_centric)),
        );
        let in_first = |item| {
            [i, j].into_iter().zip(items.positions(item)).find_map(|(run, at)| joins[run].position(at?))
        };
        Ok((0..items.len())
            .filter_map(|item| Some((in_first(item)?, by_cell[items.cell(item)?])))
            .collect::<Vec<_>>())
    };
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
