//! The sparse contingency table: the partition's clusters as rows, the ground truth's classes as
//! columns.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use foldhash::HashMap;
use serde::Serialize;

use crate::lists::Lists;
use crate::words::{QUOTED_CHARS, in_quotes, isolated, shortened};
use crate::{Labels, Side, Value, checkpoint_at, ensure_room, narrow};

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
    /// The ground truth is a sample, and the item is in none of its classes.
    Outside,
}

impl fmt::Display for Unlabelled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Unmatched => "unmatched",
            Self::Missing => "missing",
            Self::Noise => "noise",
            Self::Outside => "outside",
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
    /// The items outside a sampled ground truth that share a cluster with sampled ones. It is no class.
    Outside,
}

impl Label {
    pub fn key(self) -> Option<i64> {
        match self {
            Label::Key(key) => Some(key),
            Label::Alone(..) | Label::Outside => None,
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
    /// The labels that are too long for a sentence, shortened together.
    shortened: OnceLock<HashMap<usize, String>>,
}

impl Margin {
    pub(crate) fn new(source: &Labels) -> Self {
        Self {
            labels: Vec::new(),
            sizes: Vec::new(),
            source: source.without_items(),
            shortened: OnceLock::new(),
        }
    }

    fn numbered(sizes: Vec<u64>) -> Self {
        let labels = (0..).map(Label::Key).take(sizes.len()).collect();
        Self { labels, sizes, ..Self::new(&Labels::integers(Vec::<i64>::new())) }
    }

    pub(crate) fn reserve(&mut self, groups: usize) {
        self.labels.reserve(groups);
        self.sizes.reserve(groups);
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

    /// The items in the groups that have one of these ascending keys.
    pub(crate) fn size_of(&self, keys: &[i64]) -> u64 {
        let is_wanted = |label: &Label| label.key().is_some_and(|key| keys.binary_search(&key).is_ok());
        self.labels.iter().zip(&self.sizes).filter(|(label, _)| is_wanted(label)).map(|(_, size)| size).sum()
    }

    /// The labels as numbers, if the side's labels are integers and every group has one.
    pub fn integers(&self) -> Option<Vec<i64>> {
        ensure_room(self.len(), 8);
        let number = |label: &Label| self.source.keys.number(label.key()?).try_into().ok();
        self.source.names.is_none().then(|| self.labels.iter().map(number).collect())?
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
            Label::Outside => Value::Other(format!("({})", Unlabelled::Outside)),
        }
    }

    /// The label as a sentence quotes it. However long it is, no other of this side reads the same.
    pub fn quoted(&self, at: usize) -> String {
        let if_long = |at: usize| {
            checkpoint_at(at);
            Some((at, self.value(at).to_string()))
                .filter(|(_, text)| text.chars().nth(QUOTED_CHARS).is_some())
        };
        let shorten_all = || {
            ensure_room(self.len(), 1 << 10);
            let (places, texts): (Vec<usize>, Vec<String>) = (0..self.len()).filter_map(if_long).unzip();
            places.into_iter().zip(shortened(&texts, QUOTED_CHARS)).collect()
        };
        match (self.value(at), if_long(at).map(|_| &self.shortened.get_or_init(shorten_all)[&at])) {
            (value, None) => value.quoted(),
            (Value::Text(_), Some(short)) => in_quotes(short),
            (_, Some(short)) => isolated(short),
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
    /// The positions of each column's cells.
    columns: OnceLock<Lists>,
}

impl Table {
    pub(crate) fn new([clusters, classes]: [Margin; 2], bounds: Vec<usize>, cells: Vec<Cell>) -> Self {
        Self { clusters, classes, bounds, cells, columns: OnceLock::new() }
    }

    /// A table of cells given as `(cluster, cell)`, with margins whose sizes are still to be summed.
    pub(crate) fn from_cells([mut clusters, mut classes]: [Margin; 2], unsorted: &[(u32, Cell)]) -> Self {
        let numbered = || unsorted.iter().enumerate().inspect(|&(at, _)| checkpoint_at(at));
        // While the cells are placed, entry `r + 1` is the next free place in row `r`.
        let mut bounds = vec![0; clusters.len() + 2];
        for (_, &(cluster, cell)) in numbered() {
            clusters.sizes[cluster as usize] += cell.count;
            classes.sizes[cell.class as usize] += cell.count;
            bounds[cluster as usize + 2] += 1;
        }
        for at in 1..bounds.len() {
            checkpoint_at(at);
            bounds[at] += bounds[at - 1];
        }
        let mut cells = Vec::from_iter(numbered().map(|_| Cell::default()));
        for (_, &(cluster, cell)) in numbered() {
            cells[bounds[cluster as usize + 1]] = cell;
            bounds[cluster as usize + 1] += 1;
        }
        bounds.pop();
        for (row, span) in bounds.windows(2).enumerate() {
            checkpoint_at(row);
            // A row is a few ascending runs, which a stable sort merges at once.
            cells[span[0]..span[1]].sort_by_key(|cell| cell.class);
        }
        Self::new([clusters, classes], bounds, cells)
    }

    /// A table whose rows and columns are only numbered.
    pub(crate) fn of_cells(shape: [usize; 2], cells: &[(u32, Cell)]) -> Self {
        Self::from_cells(shape.map(|len| Margin::numbered(vec![0; len])), cells)
    }

    /// Classes of these sizes, with a row for just one item of each.
    pub(crate) fn of_lone_items(sizes: &[u64]) -> Self {
        ensure_room(sizes.len(), 80);
        let cells = (0..narrow(sizes.len())).map(|class| Cell { class, count: 1 }).collect();
        let margins = [vec![1; sizes.len()], sizes.to_vec()].map(Margin::numbered);
        Self::new(margins, (0..=sizes.len()).collect(), cells)
    }

    /// The rows: the clusters of the partition being judged.
    pub fn clusters(&self) -> &Margin {
        &self.clusters
    }

    /// The columns: the classes of the ground truth.
    pub fn classes(&self) -> &Margin {
        &self.classes
    }

    /// The column of [`Label::Outside`], which comes last.
    pub fn outside(&self) -> Option<usize> {
        (self.classes.labels.last() == Some(&Label::Outside)).then(|| self.classes.len() - 1)
    }

    /// How many rows or columns are clusters or classes: all but [`Table::outside`].
    pub fn groups(&self, side: Side) -> usize {
        self.outside().filter(|_| side == Side::Gt).unwrap_or(self.margin(side).len())
    }

    pub fn n(&self) -> u64 {
        self.classes.sizes.iter().sum()
    }

    /// Every cell that has items, row after row.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Where a cluster's cells lie in [`Table::cells`].
    #[inline]
    pub fn span(&self, cluster: usize) -> Range<usize> {
        self.bounds[cluster]..self.bounds[cluster + 1]
    }

    #[inline]
    pub fn row(&self, cluster: usize) -> &[Cell] {
        &self.cells[self.span(cluster)]
    }

    /// The cells of a row or a column: each one's group on the other side, and its position in [`Table::cells`].
    pub(crate) fn line(&self, side: Side, at: usize) -> Vec<(u32, usize)> {
        if side == Side::Partition {
            return self.span(at).map(|position| (self.cells[position].class, position)).collect();
        }
        let by_class =
            || Lists::grouped(self.classes.len(), self.cells.iter().map(|cell| cell.class).zip(0..));
        let row_of = |position: usize| narrow(self.bounds.partition_point(|&start| start <= position) - 1);
        let positions = self.columns.get_or_init(by_class).get(at);
        positions.iter().map(|&position| (row_of(position as usize), position as usize)).collect()
    }

    /// The row of each of [`Table::cells`].
    pub fn cell_rows(&self) -> Vec<u32> {
        ensure_room(self.cells.len(), 4);
        let mut rows = Vec::with_capacity(self.cells.len());
        (0..).zip(&self.bounds[1..]).for_each(|(row, &end)| rows.resize(end, row));
        rows
    }

    /// The class of each of [`Table::cells`], in a quarter of their memory.
    pub(crate) fn classes_by_row(&self) -> Lists {
        ensure_room(self.bounds.len() + self.cells.len(), 4);
        let bounds = self.bounds.iter().copied().map(narrow).collect();
        Lists::new(bounds, self.cells.iter().map(|cell| cell.class).collect())
    }

    /// Every cell with its cluster, in the order of [`Table::cells`].
    pub fn entries(&self) -> impl Iterator<Item = (usize, Cell)> {
        (0..self.clusters.len())
            .inspect(|&cluster| checkpoint_at(cluster))
            .flat_map(|cluster| self.row(cluster).iter().map(move |&cell| (cluster, cell)))
    }

    /// The position in [`Table::cells`] of a cell that has items.
    #[inline]
    pub fn position(&self, cluster: usize, class: usize) -> Option<usize> {
        let found = self.row(cluster).binary_search_by_key(&class, |cell| cell.class as usize);
        found.ok().map(|at| self.bounds[cluster] + at)
    }

    pub fn margin(&self, side: Side) -> &Margin {
        self.margins()[side]
    }

    /// The rows, then the columns.
    pub fn margins(&self) -> [&Margin; 2] {
        [&self.clusters, &self.classes]
    }
}

/// How well a cluster and a class agree. Every item that they share has these scores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellScores {
    /// The overlap's share of the cluster.
    pub precision: f64,
    /// The overlap's share of the class.
    pub recall: f64,
    pub f1: f64,
    /// The overlap's share of the larger of the two.
    pub element_centric: f64,
}

impl CellScores {
    #[inline]
    pub fn of(overlap: u64, cluster_size: u64, class_size: u64) -> Self {
        let (overlap, cluster_size, class_size) = (overlap as f64, cluster_size as f64, class_size as f64);
        let (precision, recall) = (overlap / cluster_size, overlap / class_size);
        let f1 = 2.0 * overlap / (cluster_size + class_size);
        Self { precision, recall, f1, element_centric: precision.min(recall) }
    }
}

impl Table {
    /// The scores of each of [`Table::cells`].
    pub fn cell_scores(&self) -> impl Iterator<Item = CellScores> {
        let (clusters, classes) = (self.clusters().sizes(), self.classes().sizes());
        self.entries().map(|(cluster, cell)| {
            CellScores::of(cell.count, clusters[cluster], classes[cell.class as usize])
        })
    }
}
