//! Rows enter one at a time along a shortest augmenting path. A search follows only cells that
//! have items, so it stays inside its row's connected component and its cost does not depend on
//! the rest of the table.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Matching, NONE, STEPS_A_ROW};
use crate::{Cell, Table, checkpoint, checkpoint_at, ensure_room, narrow};

/// A column's price and owner, and how a search has reached it.
#[derive(Clone, Copy)]
struct Column {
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

pub(super) struct Solver<'a, W> {
    table: &'a Table,
    weight: W,
    /// A row's profit and a column's price add up to at least their cell's weight.
    profits: Vec<i64>,
    owned: Vec<u32>,
    columns: Vec<Column>,
    /// The rows still to be added, last first.
    waiting: Vec<usize>,
    steps: u64,
    reached: Vec<u32>,
    /// Columns as near as the one being scanned. Ties are common, and need no heap.
    nearest: VecDeque<u32>,
    farther: BinaryHeap<Reverse<(i64, u32)>>,
}

impl<'a, W: Fn(usize, Cell) -> i64> Solver<'a, W> {
    pub fn new(table: &'a Table, weight: W) -> Self {
        let rows = table.clusters().len();
        ensure_room(rows + table.classes().len(), 72);
        let unsold = Column { price: 0, distance: i64::MAX, owner: NONE, reached_from: NONE };
        let mut solver = Self {
            table,
            weight,
            profits: vec![0; rows],
            owned: vec![NONE; rows],
            columns: vec![unsold; table.classes().len()],
            waiting: Vec::new(),
            steps: 0,
            reached: Vec::new(),
            nearest: VecDeque::new(),
            farther: BinaryHeap::new(),
        };
        let mut waiting: Vec<usize> = (0..rows).filter(|&row| !solver.take_best_if_free(row)).collect();
        // Rows with the most at stake go first, so that fewer are displaced later.
        waiting.sort_by_key(|&row| Reverse(solver.profits[row]));
        waiting.reverse();
        Self { waiting, ..solver }
    }

    /// Adds rows for about this many steps. Returns the steps that the others would take at the same pace,
    /// or `None` if none is left.
    pub fn advance(&mut self, steps: u64) -> Option<u64> {
        let mut added = 0;
        self.steps = 0;
        while self.steps <= steps {
            let row = self.waiting.pop()?;
            self.add(row);
            added += 1;
        }
        Some(self.steps / added * self.waiting.len() as u64)
    }

    pub fn finish(mut self) -> Matching {
        self.advance(u64::MAX);
        let duals = self.profits.iter().copied().chain(self.columns.iter().map(|column| column.price));
        Matching::new(self.owned, duals.map(|dual| u128::from(dual.cast_unsigned())).sum())
    }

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
            checkpoint(self.table.span(row).len() + 16);
            self.steps += self.table.span(row).len() as u64 + STEPS_A_ROW;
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

    fn next_column(&mut self) -> Option<Column> {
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
