//! The one-to-one matching of clusters to classes with the greatest weight.
//!
//! Rows enter one at a time along a shortest augmenting path. A search follows only cells that
//! have items, so it stays inside its row's connected component and its cost does not depend on
//! the rest of the table. Weights are integers, so the best total is exact however ties fall.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::{Cell, Table, checkpoint, checkpoint_at, ensure_room, narrow};

/// The greatest weight of a cell, which leaves room for sums of a few.
pub(crate) const HEAVIEST: i64 = 1 << 60;
const NONE: u32 = u32::MAX;

pub(crate) struct Matching {
    /// Each cluster's class.
    pub classes: Vec<Option<u32>>,
    pub weight: u128,
}

/// A column's price and owner, and how a search has reached it.
#[derive(Clone, Copy)]
struct Bid {
    price: i64,
    /// From the row being added; `i64::MAX` outside a search.
    distance: i64,
    owner: u32,
    reached_from: u32,
}

/// How a path ends: at a free column, or with a row giving up its column.
#[derive(Clone, Copy)]
enum End {
    Column(u32),
    Unmatched(u32),
}

struct Solver<'a, W> {
    table: &'a Table,
    weight: W,
    /// A row's profit and a column's price add up to at least their cell's weight.
    profits: Vec<i64>,
    owned: Vec<u32>,
    columns: Vec<Bid>,
    reached: Vec<u32>,
    /// Columns as near as the one being scanned. Ties are common, and need no heap.
    nearest: VecDeque<u32>,
    farther: BinaryHeap<Reverse<(i64, u32)>>,
}

/// `weight` gets a cell and its position in [`Table::cells`].
pub(crate) fn best(table: &Table, weight: impl Fn(usize, Cell) -> i64) -> Matching {
    let rows = table.clusters().len();
    ensure_room(rows + table.classes().len(), 72);
    let mut solver = Solver {
        table,
        weight,
        profits: vec![0; rows],
        owned: vec![NONE; rows],
        columns: vec![
            Bid { price: 0, distance: i64::MAX, owner: NONE, reached_from: NONE };
            table.classes().len()
        ],
        reached: Vec::new(),
        nearest: VecDeque::new(),
        farther: BinaryHeap::new(),
    };
    let mut waiting: Vec<usize> = (0..rows).filter(|&row| !solver.take_best_if_free(row)).collect();
    // Rows with the most at stake go first, so that fewer are displaced later.
    waiting.sort_by_key(|&row| Reverse(solver.profits[row]));
    waiting.into_iter().for_each(|row| solver.add(row));
    let duals = solver.profits.iter().copied().chain(solver.columns.iter().map(|column| column.price));
    Matching {
        weight: duals.map(|dual| u128::from(dual.cast_unsigned())).sum(),
        classes: solver.owned.into_iter().map(|class| (class != NONE).then_some(class)).collect(),
    }
}

impl<W: Fn(usize, Cell) -> i64> Solver<'_, W> {
    fn take_best_if_free(&mut self, row: usize) -> bool {
        checkpoint_at(row);
        let (mut profit, mut free) = (0, NONE);
        for (at, &cell) in self.table.span(row).zip(self.table.row(row)) {
            let weight = (self.weight)(at, cell);
            if weight > profit || (weight == profit && free == NONE) {
                profit = weight;
                free = if self.columns[cell.class as usize].owner == NONE { cell.class } else { NONE };
            }
        }
        self.profits[row] = profit;
        if free != NONE {
            self.owned[row] = free;
            self.columns[free as usize].owner = narrow(row);
        }
        free != NONE
    }

    fn add(&mut self, start: usize) {
        let (length, end) = self.shortest_path(start);
        self.profits[start] -= length;
        for class in self.reached.drain(..) {
            let column = &mut self.columns[class as usize];
            let shift = length - std::mem::replace(&mut column.distance, i64::MAX);
            if shift > 0 {
                column.price += shift;
                self.profits[column.owner as usize] -= shift;
            }
        }
        let mut class = match end {
            End::Column(class) => class,
            End::Unmatched(row) => std::mem::replace(&mut self.owned[row as usize], NONE),
        };
        while class != NONE {
            let column = &mut self.columns[class as usize];
            column.owner = column.reached_from;
            class = std::mem::replace(&mut self.owned[column.owner as usize], class);
        }
    }

    /// Dijkstra's search over the slack of each cell.
    fn shortest_path(&mut self, start: usize) -> (i64, End) {
        self.nearest.clear();
        self.farther.clear();
        let (mut row, mut distance) = (start, 0);
        let (mut length, mut end) = (i64::MAX, End::Unmatched(narrow(start)));
        loop {
            // A scanned row costs a few cache misses besides its cells.
            checkpoint(self.table.span(row).len() + 16);
            let base = distance + self.profits[row];
            if base < length {
                (length, end) = (base, End::Unmatched(narrow(row)));
            }
            for (at, &cell) in self.table.span(row).zip(self.table.row(row)) {
                let unpriced = base - (self.weight)(at, cell);
                if unpriced >= length {
                    continue;
                }
                let column = &mut self.columns[cell.class as usize];
                let through = unpriced + column.price;
                if through >= length.min(column.distance) {
                    continue;
                }
                if column.distance == i64::MAX {
                    self.reached.push(cell.class);
                }
                (column.distance, column.reached_from) = (through, narrow(row));
                if column.owner == NONE {
                    (length, end) = (through, End::Column(cell.class));
                } else if through == distance {
                    self.nearest.push_back(cell.class);
                } else {
                    self.farther.push(Reverse((through, cell.class)));
                }
            }
            match self.next_column() {
                Some(column) if column.distance < length => {
                    (row, distance) = (column.owner as usize, column.distance)
                }
                _ => return (length, end),
            }
        }
    }

    fn next_column(&mut self) -> Option<Bid> {
        if let Some(class) = self.nearest.pop_front() {
            return Some(self.columns[class as usize]);
        }
        loop {
            let Reverse((distance, class)) = self.farther.pop()?;
            let column = self.columns[class as usize];
            if column.distance == distance {
                return Some(column);
            }
        }
    }
}
