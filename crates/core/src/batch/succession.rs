//! How the items pass from the clusters of each run to those of the next.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;

use super::pairwise::Prepared;
use super::{Progress, Run};
use crate::least::least;
use crate::{Error, Margin, Options, Result, Table, Value, checkpoint_at, ensure_room};

/// The most clusters of a run that are told apart.
const MOST_CLUSTERS: usize = 24;

/// A series of runs, such as rising resolutions or slices of time.
pub struct Succession {
    pub stages: Vec<Stage>,
    /// Whether the study has weights, which belong to its ground truth.
    pub ignores_weights: bool,
}

pub struct Stage {
    /// The run's position among those given.
    pub run: usize,
    pub name: String,
    /// Its largest clusters. The place after them is for any others.
    pub labels: Vec<Value>,
    pub has_others: bool,
    /// From the stage before.
    pub links: Vec<Link>,
}

/// The items that a place in one stage shares with a place in the next.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub count: u64,
}

impl Succession {
    pub const MOST_RUNS: usize = 30;

    /// `order` lists positions in `runs`.
    pub fn of(runs: &[Run], order: &[usize], options: &Options, progress: Progress) -> Result<Self> {
        if options.keeps_overlap {
            return Err(Error::invalid("A flow diagram is defined only for partitions, not for covers."));
        }
        if order.len() > Self::MOST_RUNS {
            return Err(Error::past_limit("runs in one flow diagram", Self::MOST_RUNS as u64));
        }
        let runs: Option<Vec<Run>> = order.iter().map(|&run| runs.get(run).cloned()).collect();
        let runs = runs.ok_or_else(|| Error::invalid("There is no such run."))?;
        // The table of a run has its clusters as rows, and those of the run before as columns.
        let mut tables: Vec<Option<Arc<Table>>> = vec![None; runs.len() + 1];
        Prepared::new(&runs, options)?.for_pairs(
            |later, earlier| later == earlier + 1,
            progress,
            |_, comparison| Ok(Some(Arc::clone(comparison.table()))),
            |(later, _), table| tables[later] = table,
        )?;

        let (mut stages, mut keys_before) = (Vec::new(), Vec::new());
        for ((&run, given), around) in order.iter().zip(runs).zip(tables.windows(2)) {
            let (into, out_of) = (around[0].as_deref(), around[1].as_deref());
            let margins = [into.map(Table::clusters), out_of.map(Table::classes)];
            let margins = Vec::from_iter(margins.into_iter().flatten());
            let (keys, labels): (Vec<i64>, Vec<Value>) = largest(&margins).into_iter().unzip();
            let has_others = margins.iter().any(|margin| places(margin, &keys).contains(&keys.len()));
            let links = into.map(|table| links(table, &keys_before, &keys)).unwrap_or_default();
            stages.push(Stage { run, name: given.name, labels, has_others, links });
            keys_before = keys;
        }
        if stages.iter().all(|stage| stage.links.is_empty()) {
            return Err(Error::invalid("There are no items to follow: no run shares any with the next."));
        }
        Ok(Self { stages, ignores_weights: false })
    }
}

/// The keys and labels of a run's largest clusters. Its neighbours may share different items with it.
fn largest(margins: &[&Margin]) -> Vec<(i64, Value)> {
    let mut candidates = Vec::new();
    for margin in margins {
        let keyed = (0..margin.len())
            .inspect(|&at| checkpoint_at(at))
            .filter_map(|at| Some((Reverse(margin.sizes()[at]), margin.labels()[at].key()?, at)));
        let own = least(keyed, MOST_CLUSTERS).into_iter();
        candidates.extend(own.map(|(size, key, at)| (size, key, margin.value(at))));
    }
    candidates.sort_by_key(|&(size, key, _)| (size, key));
    let mut chosen: Vec<(i64, Value)> = Vec::new();
    for (_, key, label) in candidates {
        if chosen.len() < MOST_CLUSTERS && chosen.iter().all(|(other, _)| *other != key) {
            chosen.push((key, label));
        }
    }
    chosen
}

fn places(margin: &Margin, keys: &[i64]) -> Vec<usize> {
    ensure_room(margin.len(), size_of::<usize>());
    let by_key: HashMap<i64, usize> = keys.iter().copied().zip(0..).collect();
    let place = |key: Option<i64>| key.and_then(|key| by_key.get(&key).copied()).unwrap_or(keys.len());
    margin.labels().iter().map(|label| place(label.key())).collect()
}

fn links(table: &Table, keys_before: &[i64], keys: &[i64]) -> Vec<Link> {
    let (from, to, width) =
        (places(table.classes(), keys_before), places(table.clusters(), keys), keys.len() + 1);
    let empty = |slot| Link { from: slot / width, to: slot % width, count: 0 };
    let mut links = Vec::from_iter((0..(keys_before.len() + 1) * width).map(empty));
    table
        .entries()
        .for_each(|(row, cell)| links[from[cell.class as usize] * width + to[row]].count += cell.count);
    links.retain(|link| link.count > 0);
    links
}
