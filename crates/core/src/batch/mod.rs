//! Many runs at once: against one ground truth, or against each other. The rows may also be groups of items.

mod divided;
mod gate;
mod groups;
mod pairwise;
mod ranking;
mod succession;

pub use gate::Gate;
pub use groups::Groups;
pub use pairwise::{Pairwise, pairwise, stability};
pub use ranking::{Average, Best, Ranking, Wanted, compare_many};
pub use succession::{Link, Stage, Succession};

use crate::numeric::Double;
use crate::{Error, Partition, Result, parallel};

/// A named partition.
#[derive(Clone)]
pub struct Run {
    pub name: String,
    pub partition: Partition,
}

/// Told how many comparisons are done, out of how many. It returns whether to go on, and is only
/// called on the caller's thread.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize) -> bool;

/// What a comparison costs besides its items, in items.
const OVERHEAD: usize = 1_000;
/// The items between two reports of progress.
const WAVE: usize = 1 << 22;

/// Runs `work` on each task, in waves that share the threads, and hands the results to `take` in order.
fn in_waves<T: Copy + Send, R: Send>(
    tasks: impl Iterator<Item = T>,
    total: usize,
    items: usize,
    progress: Progress,
    work: impl Fn(T) -> Result<R> + Sync,
    mut take: impl FnMut(T, R),
) -> Result<()> {
    let cost = items + OVERHEAD;
    // A very large comparison uses the threads better by itself.
    let per_wave = if cost > WAVE { 1 } else { (WAVE / cost).next_multiple_of(parallel::threads_for(WAVE)) };
    let (mut tasks, mut done) = (tasks.fuse(), 0);
    while done < total {
        if !progress(done, total) {
            return Err(Error::cancelled());
        }
        let wave: Vec<T> = tasks.by_ref().take(per_wave).collect();
        done += per_wave;
        let results = parallel::map_slices(wave.len() * cost, wave, |tasks| {
            tasks.iter().map(|&task| (task, work(task))).collect::<Vec<_>>()
        });
        for (task, result) in results.into_iter().flatten() {
            take(task, result?);
        }
    }
    progress(total, total);
    Ok(())
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) =
        values.fold((Double::ZERO, 0.0), |(sum, count), value| (sum + value.into(), count + 1.0));
    (count > 0.0).then(|| (sum / count).hi)
}
