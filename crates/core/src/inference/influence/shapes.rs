//! Cells as the pair and information scores see them: three sizes and nothing else.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;
use prefetch_index::prefetch_index;

use super::Detail;
use crate::count::Histogram;
use crate::numeric::index;
use crate::stats::Statistics;
use crate::{Pairs, Table, checkpoint, checkpoint_at, ensure_room, narrow, parallel};

/// The items in a cell's cluster, in its class and in the cell itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CellShape {
    pub count: u64,
    pub cluster: u64,
    pub class: u64,
}

impl CellShape {
    /// The cell without one of its items.
    pub fn shrunk(self) -> Self {
        Self { count: self.count - 1, cluster: self.cluster - 1, class: self.class - 1 }
    }

    /// The pairs that one more item of this cell would make, among `others` items.
    pub fn new_pairs(self, others: u64) -> Pairs {
        let (both, partition, gt) = (self.count.into(), self.cluster.into(), self.class.into());
        Pairs { both, partition, gt, all: others.into() }
    }
}

pub(super) struct Shapes {
    /// Each shape with the number of cells that have it. A shape may be listed more than once.
    pub listed: Vec<(CellShape, u64)>,
    /// Where each cell's shape is listed, for [`Detail::ByCell`].
    pub places: Vec<u32>,
}

impl Shapes {
    pub fn of(stats: &Statistics, detail: Detail) -> Self {
        let table = stats.table();
        ensure_room(table.cells().len() + table.clusters().len() + table.classes().len(), 96);
        let cells = if detail == Detail::ByCell { table.cells().len() } else { 0 };
        let places = Vec::from_iter(vec![0; cells].into_iter().map(AtomicU32::new));
        let mut listed = Vec::new();
        for (clusters, part) in pooled(stats, &places) {
            if !places.is_empty() && !listed.is_empty() {
                for place in clusters.iter().flat_map(|&cluster| &places[table.span(cluster)]) {
                    place.store(place.load(Relaxed) + narrow(listed.len()), Relaxed);
                }
            }
            listed.extend(part);
        }
        Self { listed, places: places.into_iter().map(AtomicU32::into_inner).collect() }
    }

    /// `value` of each shape, with the number of items in cells like it.
    pub fn per_item(&self, value: impl Fn(CellShape) -> f64 + Sync) -> Vec<(f64, u64)> {
        // A value costs as much as counting this many items.
        let work = 32 * self.listed.len();
        let parts =
            parallel::map(work, parallel::ranges(self.listed.len(), parallel::threads_for(work)), |range| {
                let shapes = self.listed[range].iter().enumerate().inspect(|&(at, _)| checkpoint_at(at));
                Vec::from_iter(shapes.map(|(_, &(shape, cells))| (value(shape), shape.count * cells)))
            });
        parts.concat()
    }

    /// Where one more item would matter most: the largest cell, and wherever one of the two largest
    /// clusters, or a new one, meets such a class. Only sizes choose, so label names cannot.
    pub fn extremes(&self, stats: &Statistics) -> BTreeSet<CellShape> {
        let leading =
            |sizes: &Histogram| Vec::from_iter(sizes.0.iter().rev().take(2).copied().chain([(0, 1)]));
        let (clusters, classes) = (leading(&stats.sizes.rows), leading(&stats.sizes.columns));
        let crossings = clusters.iter().flat_map(|&(cluster, rows)| {
            classes
                .iter()
                .map(move |&(class, columns)| (CellShape { count: 0, cluster, class }, rows * columns))
        });
        // The empty cells at each crossing of sizes, once the occupied ones are taken away.
        let mut empty = Vec::from_iter(crossings);
        let mut extremes = BTreeSet::from_iter(self.listed.iter().map(|&(shape, _)| shape).max());
        for (at, &(shape, cells)) in self.listed.iter().enumerate() {
            checkpoint_at(at);
            if let Some((_, left)) =
                empty.iter_mut().find(|(other, _)| *other == CellShape { count: 0, ..shape })
            {
                *left -= cells;
                extremes.insert(shape);
            }
        }
        extremes.extend(empty.into_iter().filter(|&(_, left)| left > 0).map(|(shape, _)| shape));
        extremes
    }
}

/// Some clusters, and the shapes of their cells.
type Part = (Vec<usize>, Vec<(CellShape, u64)>);

/// Visits the clusters in order of size, and remembers for the current size where each shape is listed.
/// Any `places` get each cell's place in its part.
fn pooled(stats: &Statistics, places: &[AtomicU32]) -> Vec<Part> {
    const COMMON_COUNTS: u64 = 8;
    let (table, sizes) = (stats.table(), &stats.sizes);
    let (clusters, classes) = (table.clusters().sizes(), table.classes().sizes());
    let (row_rank, column_rank) = (sizes.rows.ranker(), sizes.columns.ranker());
    let column_ranks = Vec::from_iter(classes.iter().map(|&size| narrow(column_rank(size))));
    let mut by_size = vec![Vec::new(); sizes.rows.0.len()];
    clusters.iter().enumerate().for_each(|(cluster, &size)| by_size[row_rank(size)].push(cluster));

    parallel::map_slices(4 * table.cells().len(), by_size, |by_size| {
        let mut shapes: Vec<(CellShape, u64)> = Vec::new();
        let mut common = vec![[usize::MAX; index(COMMON_COUNTS)]; sizes.columns.0.len()];
        let mut rare = HashMap::default();
        for alike in &*by_size {
            let first = shapes.len();
            let fetched = alike.chunks(64).inspect(|clusters| prefetch(table, clusters, &column_ranks));
            for &cluster in fetched.flatten() {
                checkpoint(4 * table.row(cluster).len());
                for (at, cell) in table.span(cluster).zip(table.row(cluster)) {
                    let rank = column_ranks[cell.class as usize] as usize;
                    let listed = match cell.count {
                        count @ ..=COMMON_COUNTS => &mut common[rank][index(count - 1)],
                        count => rare.entry((rank, count)).or_insert(usize::MAX),
                    };
                    if !(first..shapes.len()).contains(listed) {
                        *listed = shapes.len();
                        let class = sizes.columns.0[rank].0;
                        shapes.push((CellShape { count: cell.count, cluster: clusters[cluster], class }, 0));
                    }
                    shapes[*listed].1 += 1;
                    places.get(at).into_iter().for_each(|place| place.store(narrow(*listed), Relaxed));
                }
            }
        }
        (by_size.concat(), shapes)
    })
}

/// Clusters of one size lie far apart, and so do their classes.
fn prefetch(table: &Table, clusters: &[usize], by_class: &[u32]) {
    clusters.iter().for_each(|&cluster| prefetch_index(table.cells(), table.span(cluster).start));
    for &cluster in clusters {
        table.row(cluster).iter().take(8).for_each(|cell| prefetch_index(by_class, cell.class as usize));
    }
}
