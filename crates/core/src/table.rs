//! The sparse contingency table: the partition's clusters as rows, the ground truth's classes as
//! columns.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use crate::count::Counted;
use crate::{Labels, Value, narrow};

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

    /// The row or column that has this label.
    pub fn find(&self, value: &Value) -> Option<usize> {
        match self.source.key_of(value) {
            Some(key) => self.labels.iter().position(|&label| label == Label::Key(key)),
            None => (0..self.len()).find(|&at| self.value(at) == *value),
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
        let [mut clusters, mut classes] = sources.map(Margin::new);
        let renumbered: Vec<u32> = (counts.column_sizes().into_iter().enumerate())
            .map(
                |(column, size)| {
                    if size > 0 { classes.push(Label::Key(axes[1].key(column)), size) } else { 0 }
                },
            )
            .collect();
        let parts = counts.fold_rows(<(Vec<_>, Vec<Cell>)>::default, |(rows, all), row, cells| {
            let start = all.len();
            all.extend(cells.iter().map(|cell| Cell { class: renumbered[cell.class as usize], ..*cell }));
            all[start..].sort_unstable_by_key(|cell| cell.class);
            rows.push((narrow(row), narrow(cells.len()), cells.iter().map(|cell| cell.count).sum()));
        });
        let (mut bounds, mut cells) = (vec![0], Vec::new());
        for (rows, mut part) in parts {
            for (row, length, size) in rows {
                clusters.push(Label::Key(axes[0].key(row as usize)), size);
                bounds.push(bounds[bounds.len() - 1] + length as usize);
            }
            if cells.is_empty() { cells = part } else { cells.append(&mut part) }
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

    /// The element-centric score of the items of each cell.
    pub fn element_centric_by_cell(&self) -> Vec<f64> {
        let larger = |cluster: usize, cell: Cell| {
            self.clusters.sizes[cluster].max(self.classes.sizes[cell.class as usize])
        };
        self.entries().map(|(cluster, cell)| cell.count as f64 / larger(cluster, cell) as f64).collect()
    }

    pub(crate) fn for_each_row(&self, rows: Range<usize>, mut visit: impl FnMut(usize, &[Cell])) {
        rows.for_each(|row| visit(row, self.row(row)));
    }
}
