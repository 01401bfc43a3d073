//! One row of a table whose rows merge.

use foldhash::HashMap;

use crate::numeric::Double;
use crate::stats::ClassSums;
use crate::{Cell, SampleDesign, checkpoint_at, narrow};

/// Up to this many cells, a look at each is quicker than hashing.
const FEW_CELLS: usize = 8;

/// The columns, which never change.
#[derive(Clone, Copy)]
pub(super) struct ScoredClasses<'a> {
    pub sizes: &'a [u64],
    pub design: Option<SampleDesign>,
}

impl ScoredClasses<'_> {
    #[inline]
    pub fn size(self, class: u32) -> u64 {
        self.sizes[class as usize]
    }

    /// A term of a class, divided by the class's chance of being in the sample.
    #[inline]
    pub fn weigh(self, class: u32, term: u128) -> Double {
        match self.design {
            None => term.into(),
            Some(design) => {
                Double::from(term) / design.chance(&ClassSums::shattered(self.size(class) as f64))
            }
        }
    }
}

pub(super) fn square(count: u64) -> u128 {
    u128::from(count) * u128::from(count)
}

/// What the scores need to know of a row's cells.
#[derive(Clone, Copy, Default)]
pub(super) struct RowSums {
    /// The weighed counts, and their weighed squares.
    pub items: Double,
    pub squares: Double,
    pub largest: u64,
}

impl RowSums {
    /// Notes that a cell has grown from `before` items.
    #[inline]
    fn grow(&mut self, Cell { class, count }: Cell, before: u64, classes: ScoredClasses) {
        self.items = self.items + classes.weigh(class, (count - before).into());
        self.squares = self.squares + classes.weigh(class, square(count) - square(before));
        self.largest = self.largest.max(count);
    }
}

#[derive(Default)]
pub(super) struct Cluster {
    /// With the items outside a sample, which are in no cell.
    pub size: u64,
    cells: RowCells,
}

#[derive(Default)]
enum RowCells {
    #[default]
    None,
    /// Most clusters hold one class, and need no memory of their own.
    One {
        class: u32,
        count: u64,
    },
    Several(Box<Mixed>),
}

#[derive(Default)]
struct Mixed {
    /// In order of arrival, so that every target sums them alike.
    cells: Vec<Cell>,
    /// Each class's place among the cells, once there are more than a few.
    places: HashMap<u32, u32>,
    sums: RowSums,
}

impl Mixed {
    fn add(&mut self, cell: Cell, classes: ScoredClasses) -> u64 {
        let end = self.cells.len();
        let place = if end <= FEW_CELLS {
            self.cells.iter().position(|other| other.class == cell.class).unwrap_or(end)
        } else {
            if self.places.is_empty() {
                self.places.extend(self.cells.iter().map(|cell| cell.class).zip(0..));
            }
            *self.places.entry(cell.class).or_insert(narrow(end)) as usize
        };
        if place == end {
            self.cells.push(Cell { count: 0, ..cell });
        }
        let before = self.cells[place].count;
        self.cells[place].count += cell.count;
        self.sums.grow(self.cells[place], before, classes);
        before
    }
}

impl Cluster {
    pub fn of_cells(cells: &[Cell], classes: ScoredClasses) -> Self {
        let mut cluster = Self::default();
        for (at, &cell) in cells.iter().enumerate() {
            checkpoint_at(at);
            cluster.size += cell.count;
            cluster.add(cell, classes);
        }
        cluster
    }

    pub fn cell_count(&self) -> usize {
        match &self.cells {
            RowCells::None => 0,
            RowCells::One { .. } => 1,
            RowCells::Several(mixed) => mixed.cells.len(),
        }
    }

    /// The cell that has all its items, if one has.
    #[inline]
    pub fn pure_cell(&self) -> Option<Cell> {
        match self.cells {
            RowCells::One { class, count } if count == self.size => Some(Cell { class, count }),
            _ => None,
        }
    }

    #[inline]
    pub fn sums(&self, classes: ScoredClasses) -> RowSums {
        let mut sums = RowSums::default();
        match &self.cells {
            RowCells::None => {}
            &RowCells::One { class, count } => sums.grow(Cell { class, count }, 0, classes),
            RowCells::Several(mixed) => sums = mixed.sums,
        }
        sums
    }

    /// Returns how many items of the cell's class there were before.
    #[inline]
    fn add(&mut self, cell: Cell, classes: ScoredClasses) -> u64 {
        match &mut self.cells {
            RowCells::None => self.cells = RowCells::One { class: cell.class, count: cell.count },
            RowCells::One { class, count } if *class == cell.class => {
                return std::mem::replace(count, *count + cell.count);
            }
            &mut RowCells::One { class, count } => {
                let mut mixed = Box::<Mixed>::default();
                for cell in [Cell { class, count }, cell] {
                    mixed.add(cell, classes);
                }
                self.cells = RowCells::Several(mixed);
            }
            RowCells::Several(mixed) => return mixed.add(cell, classes),
        }
        0
    }

    /// Both as one. `met` hears of each class that both have, with its count in each. Only the
    /// shorter row is visited, so over all merges a cell moves a logarithmic number of times.
    #[inline]
    pub fn merged(self, other: Self, classes: ScoredClasses, mut met: impl FnMut(u32, [u64; 2])) -> Self {
        let (mut longer, shorter) =
            if self.cell_count() < other.cell_count() { (other, self) } else { (self, other) };
        longer.size += shorter.size;
        let mut add = |(at, &cell): (usize, &Cell)| {
            checkpoint_at(at);
            if let before @ 1.. = longer.add(cell, classes) {
                met(cell.class, [before, cell.count]);
            }
        };
        match shorter.cells {
            RowCells::None => {}
            RowCells::One { class, count } => add((0, &Cell { class, count })),
            RowCells::Several(mixed) => mixed.cells.iter().enumerate().for_each(add),
        }
        longer
    }
}
