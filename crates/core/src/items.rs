//! Which cell each item fell in.

use foldhash::HashMap;

use crate::align::Aligned;
use crate::count::labels_changed;
use crate::input::Axis;
use crate::numeric::index;
use crate::policy::{Fate, Policy};
use crate::{Ints, Label, Margin, Result, Side, Table, Unlabelled};
use crate::{checkpoint_at, ensure_room, narrow, parallel};

/// The items of a comparison: the partition's in their own order, then any that only the ground
/// truth has.
pub struct Items<'a> {
    pub(crate) aligned: &'a Aligned,
    pub(crate) table: &'a Table,
    pub(crate) cells: &'a [u32],
}

const UNSCORED: u32 = u32::MAX;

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

/// Each item's cell. The labels are read again, so this fails if they no longer give `table`.
pub(crate) fn locate(aligned: &Aligned, policy: &Policy, table: &Table) -> Result<Vec<u32>> {
    ensure_room(aligned.len(), 2 * 32);
    ensure_room(table.cells().len(), 16);
    let keys = aligned.labels.each_ref().map(|labels| &labels.keys);
    let groups = parallel::both(aligned.len(), Side::BOTH, |side| groups_of(keys[side], table.margin(side)));
    let [Some(mut cells), Some(classes)] = groups else { return Err(labels_changed()) };

    let mut seats = Seats::of(table);
    for (item, (cell, class)) in cells.iter_mut().zip(classes).enumerate() {
        checkpoint_at(item);
        let (groups, weight) = ([*cell, class], aligned.weight(item));
        let seat = match weight {
            0 => Some(UNSCORED),
            _ if !groups.contains(&UNSCORED) => seats.take_shared(groups, weight),
            _ => seats.take_alone(
                groups,
                Side::BOTH.map(|side| policy.fate(side, keys[side].key(item))),
                weight,
            ),
        };
        *cell = seat.ok_or_else(labels_changed)?;
    }
    Ok(cells)
}

/// Each item's row or column, or [`UNSCORED`] if its label has none.
fn groups_of(keys: &Ints, margin: &Margin) -> Option<Vec<u32>> {
    let labels = margin.labels().iter().enumerate().inspect(|&(at, _)| checkpoint_at(at));
    let by_key: HashMap<i64, u32> =
        labels.filter_map(|(at, label)| Some((label.key()?, narrow(at)))).collect();
    let axis = Axis::fit(keys);
    let group = |number| by_key.get(&axis.key(number)).copied().unwrap_or(UNSCORED);
    let by_number: Vec<u32> = (0..axis.width()).inspect(|&number| checkpoint_at(number)).map(group).collect();
    let mut groups = axis.read_all(keys)?;
    for (item, number) in groups.iter_mut().enumerate() {
        checkpoint_at(item);
        *number = by_number[*number as usize];
    }
    Some(groups)
}

/// Where an item is on one side. Singletons that are alone for one reason are interchangeable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Group(u32),
    Alone(Unlabelled),
}

/// The room in a table's cells that no item has taken yet.
struct Seats<'a> {
    table: &'a Table,
    unfilled: Vec<u64>,
    /// The cells of singletons, last first.
    single: HashMap<[Place; 2], Vec<u32>>,
}

impl<'a> Seats<'a> {
    fn of(table: &'a Table) -> Self {
        let place = |side: Side, at: usize| match table.margin(side).labels()[at] {
            Label::Key(_) | Label::Outside => Place::Group(narrow(at)),
            Label::Alone(reason, _) => Place::Alone(reason),
        };
        let mut single: HashMap<_, Vec<u32>> = HashMap::default();
        for (position, (cluster, cell)) in table.entries().enumerate() {
            let places = [place(Side::Partition, cluster), place(Side::Gt, cell.class as usize)];
            if places.iter().any(|place| matches!(place, Place::Alone(_))) {
                single.entry(places).or_default().push(narrow(position));
            }
        }
        single.values_mut().for_each(|positions| positions.reverse());
        Self { table, unfilled: table.cells().iter().map(|cell| cell.count).collect(), single }
    }

    #[inline]
    fn take_shared(&mut self, [cluster, class]: [u32; 2], weight: u64) -> Option<u32> {
        let position = self.table.position(cluster as usize, class as usize)?;
        self.unfilled[position] = self.unfilled[position].checked_sub(weight)?;
        Some(narrow(position))
    }

    /// For an item that lacks a row or a column of its label's own.
    fn take_alone(&mut self, groups: [u32; 2], fates: [Fate; 2], weight: u64) -> Option<u32> {
        if fates.iter().any(|fate| fate.is_dropped()) {
            return Some(UNSCORED);
        }
        if fates[Side::Gt] == Fate::OUTSIDE {
            return match (groups[Side::Partition], self.table.outside()) {
                (UNSCORED, _) => Some(UNSCORED),
                (cluster, outside) => self.take_shared([cluster, narrow(outside?)], weight),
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
