//! Which cell each item fell in.

use std::slice::from_mut;

use foldhash::HashMap;

use crate::align::Aligned;
use crate::count::labels_changed;
use crate::input::{Axis, BLOCK, blocks};
use crate::lists::Lists;
use crate::numeric::index;
use crate::policy::{Fate, Policy};
use crate::{Ints, Label, Result, Side, Table, Unlabelled};
use crate::{checkpoint_at, ensure_room, narrow, parallel};

/// The items of a comparison: the partition's in their own order, then any that only the ground
/// truth has.
pub struct Items<'a> {
    pub(crate) aligned: &'a Aligned,
    pub(crate) table: &'a Table,
    pub(crate) cells: &'a [u32],
}

pub(crate) const UNSCORED: u32 = u32::MAX;

impl Items<'_> {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The item's position in [`Table::cells`]; `None` if it is not in the table. A weighted item that was
    /// made into singletons is in the first of them.
    #[inline]
    pub fn cell(&self, item: usize) -> Option<usize> {
        (self.cells[item] != UNSCORED).then(|| self.cells[item] as usize)
    }

    /// [`Items::cell`], unless the item lies outside a sampled ground truth.
    #[inline]
    pub(crate) fn scored_cell(&self, item: usize) -> Option<usize> {
        let outside = self.table.outside();
        self.cell(item)
            .filter(|&cell| outside.is_none_or(|outside| self.table.cells()[cell].class as usize != outside))
    }

    #[inline]
    pub fn weight(&self, item: usize) -> u64 {
        self.aligned.weight(item)
    }

    /// The item's position in the partition and in the ground truth.
    pub fn positions(&self, item: usize) -> [Option<usize>; 2] {
        self.aligned.positions(item)
    }
}

/// Finds items' cells from their labels, a block at a time.
pub(crate) struct Finder<'a> {
    keys: [&'a Ints; 2],
    axes: [Axis; 2],
    /// The row or column of each number on an axis, or [`UNSCORED`] if its label has none.
    groups: [Vec<u32>; 2],
    cells: CellIndex,
}

enum CellIndex {
    /// The cell of every row and column, where those are no more than the items.
    Grid { width: usize, cells: Vec<u32> },
    /// The classes of each row's cells.
    Rows(Lists),
}

impl CellIndex {
    fn of(table: &Table, items: usize) -> Self {
        let (rows, width) = (table.clusters().len(), table.classes().len());
        let Some(size) = rows.checked_mul(width).filter(|&size| size <= items) else {
            return Self::Rows(table.classes_by_row());
        };
        ensure_room(size, 4);
        let mut cells = vec![UNSCORED; size];
        for (position, (row, cell)) in (0..).zip(table.entries()) {
            cells[row * width + cell.class as usize] = position;
        }
        Self::Grid { width, cells }
    }
}

impl<'a> Finder<'a> {
    pub fn new(aligned: &'a Aligned, table: &Table) -> Self {
        let keys = aligned.labels.each_ref().map(|labels| &labels.keys);
        let [(rows, clusters), (columns, classes)] = parallel::both(aligned.len(), Side::BOTH, |side| {
            let axis = Axis::fit(keys[side]);
            let groups =
                axis.positions_in(table.margin(side).labels().iter().map(|label| label.key()), UNSCORED);
            (axis, groups)
        });
        let cells = CellIndex::of(table, aligned.len());
        Self { keys, axes: [rows, columns], groups: [clusters, classes], cells }
    }

    fn read_groups(&self, side: Side, start: usize, groups: &mut [u32]) -> Result<()> {
        self.axes[side].read(self.keys[side], start, groups).then_some(()).ok_or_else(labels_changed)?;
        groups.iter_mut().for_each(|number| *number = self.groups[side][*number as usize]);
        Ok(())
    }

    /// Writes the cells of up to [`BLOCK`] items from `start` on. An item whose labels have none is [`UNSCORED`].
    pub fn read(&self, start: usize, cells: &mut [u32]) -> Result<()> {
        let classes = &mut [0; BLOCK][..cells.len()];
        self.read_groups(Side::Partition, start, cells)?;
        self.read_groups(Side::Gt, start, classes)?;
        if let CellIndex::Rows(rows) = &self.cells {
            cells.iter().filter(|&&row| row != UNSCORED).for_each(|&row| rows.prefetch(row as usize));
        }
        let ahead = self.keys.map(Ints::lookahead);
        for (at, (cell, &mut class)) in cells.iter_mut().zip(classes).enumerate() {
            if at % 8 == 0 {
                ahead.iter().for_each(|keys| keys.fetch_after(start + at));
            }
            *cell = match &self.cells {
                _ if *cell == UNSCORED || class == UNSCORED => UNSCORED,
                CellIndex::Grid { width, cells } => cells[*cell as usize * width + class as usize],
                CellIndex::Rows(rows) => rows.position(*cell as usize, class).map_or(UNSCORED, narrow),
            };
        }
        Ok(())
    }
}

/// Each item's cell. The labels are read again, so this fails if they no longer fit `table`.
pub(crate) fn locate(aligned: &Aligned, policy: &Policy, table: &Table) -> Result<Vec<u32>> {
    let finder = Finder::new(aligned, table);
    ensure_room(aligned.len(), 4);
    let mut cells = vec![0; aligned.len()];
    let share = cells.len().div_ceil(parallel::threads_for(cells.len())).max(1);
    let found = parallel::each(cells.chunks_mut(share).enumerate().collect(), |(part, cells)| {
        blocks(0..cells.len())
            .try_for_each(|block| finder.read(part * share + block.start, &mut cells[block]))
    });
    found.into_iter().collect::<Result<()>>()?;
    if aligned.weights.is_none() && !cells.contains(&UNSCORED) {
        return Ok(cells);
    }
    let mut seats = Seats::of(table);
    for (item, cell) in cells.iter_mut().enumerate() {
        checkpoint_at(item);
        let weight = aligned.weight(item);
        if weight == 0 {
            *cell = UNSCORED;
        } else if *cell == UNSCORED {
            let mut groups = [0; 2];
            Side::BOTH
                .into_iter()
                .try_for_each(|side| finder.read_groups(side, item, from_mut(&mut groups[side])))?;
            let fates = Side::BOTH.map(|side| policy.fate(side, finder.keys[side].key(item)));
            *cell = seats.take(groups, fates, weight).ok_or_else(labels_changed)?;
        }
    }
    Ok(cells)
}

/// Where an item is on one side. Singletons that are alone for one reason are interchangeable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Group(u32),
    Alone(Unlabelled),
}

/// The cells for items that lack a row or a column of their label's own.
struct Seats<'a> {
    table: &'a Table,
    /// The cells of singletons that no item has taken yet, last first.
    single: HashMap<[Place; 2], Vec<u32>>,
}

impl<'a> Seats<'a> {
    fn of(table: &'a Table) -> Self {
        let place = |side: Side, at: usize| match table.margin(side).labels()[at] {
            Label::Key(_) | Label::Outside => Place::Group(narrow(at)),
            Label::Alone(reason, _) => Place::Alone(reason),
        };
        ensure_room(table.cells().len(), 16);
        let mut single: HashMap<_, Vec<u32>> = HashMap::default();
        for (position, (cluster, cell)) in table.entries().enumerate() {
            let places = [place(Side::Partition, cluster), place(Side::Gt, cell.class as usize)];
            if places.iter().any(|place| matches!(place, Place::Alone(_))) {
                single.entry(places).or_default().push(narrow(position));
            }
        }
        single.values_mut().for_each(|positions| positions.reverse());
        Self { table, single }
    }

    fn take(&mut self, groups: [u32; 2], fates: [Fate; 2], weight: u64) -> Option<u32> {
        if fates.iter().any(|fate| fate.is_dropped()) {
            return Some(UNSCORED);
        }
        if fates[Side::Gt] == Fate::OUTSIDE {
            return match (groups[Side::Partition], self.table.outside()) {
                (UNSCORED, _) => Some(UNSCORED),
                (cluster, outside) => self.table.position(cluster as usize, outside?).map(narrow),
            };
        }
        let places = Side::BOTH.map(|side| match fates[side] {
            Fate::Alone(reason) => Place::Alone(reason),
            _ => Place::Group(groups[side]),
        });
        let positions = self.single.get_mut(&places).filter(|positions| positions.len() as u64 >= weight)?;
        let first = *positions.last()?;
        positions.truncate(positions.len() - index(weight));
        Some(first)
    }
}
