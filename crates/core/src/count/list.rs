//! Turns counts into the labelled table.

use super::{Counted, Entry};
use crate::{Cell, Label, Labels, Margin, Side, Table, ensure_room, parallel};

/// The rows that one thread has listed.
struct Listing {
    /// Where each row's cells end.
    ends: Vec<usize>,
    cells: Vec<Cell>,
    sorter: RowSorter,
}

impl Listing {
    /// `numbers` gives each counted column its number among the `classes` that have items.
    fn add(&mut self, entries: &[Entry], numbers: &[u32], classes: usize) {
        let mut end = self.cells.len();
        let cell = |entry: &Entry| Cell { class: numbers[entry.class as usize], count: entry.count };
        self.cells.extend(entries.iter().map(cell));
        for row in entries.chunk_by(|a, b| a.cluster == b.cluster) {
            self.sorter.sort(&mut self.cells[end..end + row.len()], classes);
            end += row.len();
            self.ends.push(end);
        }
    }
}

impl Counted {
    /// Integer labels that lie close together come in ascending order, and others in the order in
    /// which they were first seen.
    pub fn list(&self, sources: [&Labels; 2]) -> Table {
        let work = self.counts.work();
        ensure_room(self.axes.iter().map(|axis| axis.width()).sum(), 44);
        let [(clusters, _), (classes, numbers)] =
            parallel::both(work, Side::BOTH, |side| self.margin(side, sources[side]));
        // Each thread has room for every cell: what is not used is never touched.
        let most_cells = work.min(usize::try_from(classes.sizes().iter().sum::<u64>()).unwrap_or(work));
        let bytes = 16 * most_cells as u64 + 8 * (clusters.len() + classes.len()) as u64;
        ensure_room(parallel::threads_for(work), usize::try_from(bytes).unwrap_or(usize::MAX));
        let start = || Listing {
            ends: Vec::with_capacity(clusters.len() + 1),
            cells: Vec::with_capacity(most_cells),
            sorter: RowSorter::default(),
        };
        let mut parts =
            self.counts.fold(start, |listing, entries| listing.add(entries, &numbers, classes.len()));
        let Listing { ends: mut bounds, mut cells, .. } = parts.remove(0);
        bounds.insert(0, 0);
        for part in parts {
            bounds.extend(part.ends.iter().map(|end| end + cells.len()));
            cells.extend_from_slice(&part.cells);
        }
        Table::new([clusters, classes], bounds, cells)
    }

    /// The groups that have items, and the number that each counted one has among them.
    fn margin(&self, side: Side, source: &Labels) -> (Margin, Vec<u32>) {
        let (mut margin, sizes) = (Margin::new(source), self.counts.margin(side));
        margin.reserve(sizes.len());
        let number =
            |(at, &size)| if size > 0 { margin.push(Label::Key(self.axes[side].key(at)), size) } else { 0 };
        let numbers = sizes.iter().enumerate().map(number).collect();
        (margin, numbers)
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
