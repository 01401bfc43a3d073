//! The sparse contingency table: the partition's clusters as rows, the ground truth's classes as
//! columns.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use crate::count::Counted;
use crate::{Labels, Value, narrow, parallel};

/// The items that a cluster shares with one class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub class: u32,
    pub count: u64,
}

/// Why an item has no ordinary label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unlabelled {
    Unmatched,
    Missing,
    Noise,
}

impl fmt::Display for Unlabelled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Unmatched => "unmatched",
            Self::Missing => "missing",
            Self::Noise => "noise",
        })
    }
}

/// What a row or column stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// The items with this key in the side's [`Labels`].
    Key(i64),
    /// One item that was made a cluster of its own, numbered from 1.
    Alone(Unlabelled, u32),
}

impl Label {
    pub fn key(self) -> Option<i64> {
        match self {
            Label::Key(key) => Some(key),
            Label::Alone(..) => None,
        }
    }
}

/// The rows or the columns of a table. None is empty.
#[derive(Clone)]
pub struct Margin {
    labels: Vec<Label>,
    sizes: Vec<u64>,
    /// Names the keys. It holds no items.
    source: Labels,
}

impl Margin {
    pub(crate) fn new(source: &Labels) -> Self {
        Self { labels: Vec::new(), sizes: Vec::new(), source: source.without_items() }
    }

    /// Adds a row or column, and returns its number.
    pub(crate) fn push(&mut self, label: Label, size: u64) -> u32 {
        self.labels.push(label);
        self.sizes.push(size);
        narrow(self.sizes.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.sizes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.sizes.is_empty()
    }

    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Turns keys into values.
    pub fn source(&self) -> &Labels {
        &self.source
    }

    /// The label of a row or column as a reader should see it.
    pub fn value(&self, at: usize) -> Value {
        match self.labels[at] {
            Label::Key(key) => {
                self.source.value(key).unwrap_or_else(|| Value::Other(format!("({})", Unlabelled::Missing)))
            }
            Label::Alone(reason, number) => Value::Other(format!("({reason} {number})")),
        }
    }
}

#[derive(Clone)]
pub struct Table {
    clusters: Margin,
    classes: Margin,
    /// Row `r`'s cells lie between entries `r` and `r + 1`, ordered by class.
    bounds: Vec<usize>,
    cells: Vec<Cell>,
}

impl Table {
    /// Lists counted items. Integer labels that lie close together come in ascending order, and
    /// others in the order in which they were first seen.
    pub(crate) fn list(Counted { counts, axes }: &Counted, sources: [&Labels; 2]) -> Self {
        let [(clusters, _), (classes, renumbered)] = parallel::both(counts.work(), [0, 1], |side| {
            let (mut margin, sizes) = (Margin::new(sources[side]), counts.margin(side));
            margin.labels.reserve(sizes.len());
            margin.sizes.reserve(sizes.len());
            let number =
                |(at, &size)| if size > 0 { margin.push(Label::Key(axes[side].key(at)), size) } else { 0 };
            let renumbered: Vec<u32> = sizes.iter().enumerate().map(number).collect();
            (margin, renumbered)
        });
        // Room for every cell: what is not used is never touched.
        let start =
            || (Vec::with_capacity(clusters.len()), Vec::with_capacity(counts.work()), RowSorter::default());
        let mut parts =
            counts.fold(start, |(ends, cells, sorter): &mut (Vec<usize>, Vec<Cell>, _), entries| {
                let mut end = cells.len();
                cells.extend(
                    entries
                        .iter()
                        .map(|entry| Cell { class: renumbered[entry.class as usize], count: entry.count }),
                );
                for row in entries.chunk_by(|a, b| a.cluster == b.cluster) {
                    sorter.sort(&mut cells[end..end + row.len()], classes.len());
                    end += row.len();
                    ends.push(end);
                }
            });
        let (mut bounds, mut cells, _) = parts.remove(0);
        bounds.insert(0, 0);
        for (ends, part, _) in parts {
            bounds.extend(ends.iter().map(|end| end + cells.len()));
            cells.extend_from_slice(&part);
        }
        Self { clusters, classes, bounds, cells }
    }

    /// A table of cells given as `(cluster, cell)`, with margins whose sizes are still to be summed.
    pub(crate) fn from_cells([mut clusters, mut classes]: [Margin; 2], mut cells: Vec<(u32, Cell)>) -> Self {
        cells.sort_unstable_by_key(|(cluster, cell)| (*cluster, cell.class));
        let mut bounds = vec![0; clusters.len() + 1];
        for (at, (cluster, cell)) in cells.iter().enumerate() {
            clusters.sizes[*cluster as usize] += cell.count;
            classes.sizes[cell.class as usize] += cell.count;
            bounds[*cluster as usize + 1] = at + 1;
        }
        Self { clusters, classes, bounds, cells: cells.into_iter().map(|(_, cell)| cell).collect() }
    }

    /// The rows: the clusters of the partition being judged.
    pub fn clusters(&self) -> &Margin {
        &self.clusters
    }

    /// The columns: the classes of the ground truth.
    pub fn classes(&self) -> &Margin {
        &self.classes
    }

    pub fn n(&self) -> u64 {
        self.classes.sizes.iter().sum()
    }

    /// Every cell that has items, row after row.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Where a cluster's cells lie in [`Table::cells`].
    pub fn span(&self, cluster: usize) -> Range<usize> {
        self.bounds[cluster]..self.bounds[cluster + 1]
    }

    pub fn row(&self, cluster: usize) -> &[Cell] {
        &self.cells[self.span(cluster)]
    }

    /// Every cell with its cluster, in the order of [`Table::cells`].
    pub fn entries(&self) -> impl Iterator<Item = (usize, Cell)> {
        (0..self.clusters.len())
            .flat_map(|cluster| self.row(cluster).iter().map(move |&cell| (cluster, cell)))
    }

    /// The position in [`Table::cells`] of a cell that has items.
    pub fn position(&self, cluster: usize, class: usize) -> Option<usize> {
        let found = self.row(cluster).binary_search_by_key(&class, |cell| cell.class as usize);
        found.ok().map(|at| self.bounds[cluster] + at)
    }

    /// The rows, then the columns.
    pub fn margins(&self) -> [&Margin; 2] {
        [&self.clusters, &self.classes]
    }
}

/// Orders a row's cells by class.
#[derive(Default)]
struct RowSorter {
    occupied: Vec<u64>,
    counts: Vec<u64>,
}

impl RowSorter {
    #[inline]
    fn sort(&mut self, cells: &mut [Cell], classes: usize) {
        if cells.is_sorted_by_key(|cell| cell.class) {
            return;
        }
        if cells.len() < 16 || cells.len() < classes / 256 {
            return cells.sort_unstable_by_key(|cell| cell.class);
        }
        // A long row is quicker to spread out over all the classes and collect again.
        self.occupied.resize(classes.div_ceil(64), 0);
        self.counts.resize(classes, 0);
        for cell in &*cells {
            self.occupied[cell.class as usize / 64] |= 1 << (cell.class % 64);
            self.counts[cell.class as usize] = cell.count;
        }
        let mut filled = 0;
        for (start, bits) in (0..).step_by(64).zip(&mut self.occupied) {
            while *bits != 0 {
                let class = start + bits.trailing_zeros();
                cells[filled] = Cell { class, count: self.counts[class as usize] };
                (filled, *bits) = (filled + 1, *bits & (*bits - 1));
            }
        }
    }
}
