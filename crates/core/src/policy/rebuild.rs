//! The table that is left when each row and column has met its fate.

use super::{Fate, Fates};
use crate::numeric::index;
use crate::{Cell, Label, Margin, Side, Table, checkpoint_at, ensure_room};

/// One side of the new table. Its kept groups come first, in their old order, and then singletons.
struct NewMargin {
    margin: Margin,
    /// The new number of each old group that is kept.
    numbers: Vec<u32>,
    singletons: u32,
}

impl NewMargin {
    fn new(old: &Margin, is_kept: &[bool]) -> Self {
        let mut margin = Margin::new(old.source());
        let number = |(&label, &is_kept): (&Label, &bool)| if is_kept { margin.push(label, 0) } else { 0 };
        let numbers = old.labels().iter().zip(is_kept).map(number).collect();
        Self { margin, numbers, singletons: 0 }
    }

    /// The new group for an item of an old one.
    fn place(&mut self, old: usize, fate: Fate) -> u32 {
        let Fate::Alone(reason) = fate else { return self.numbers[old] };
        self.singletons += 1;
        self.margin.push(Label::Alone(reason, self.singletons), 0)
    }
}

pub(super) fn rebuilt(table: &Table, fates: &Fates, singletons: u64) -> Table {
    // A cell while it is sorted and afterwards, and a group with room to grow.
    ensure_room(table.cells().len().saturating_add(index(singletons)), 40 + 56);
    let surviving = || {
        let entries = table.entries().map(|(cluster, cell)| (cluster, cell, fates.of_cell(cluster, cell)));
        entries.filter(|(.., fates)| !fates.iter().any(|fate| fate.is_dropped()))
    };

    // A group survives only if some item of it is not dropped for the other side's sake.
    let mut is_kept = table.margins().map(|margin| vec![false; margin.len()]);
    for (cluster, cell, fates) in surviving() {
        is_kept[Side::Partition][cluster] = matches!(fates[Side::Partition], Fate::Kept(_));
        is_kept[Side::Gt][cell.class as usize] = matches!(fates[Side::Gt], Fate::Kept(_));
    }
    let [mut rows, mut columns] = Side::BOTH.map(|side| NewMargin::new(table.margin(side), &is_kept[side]));

    let mut cells = Vec::with_capacity(table.cells().len() + index(singletons));
    for (cluster, cell, fates) in surviving() {
        let is_split = fates.iter().any(|fate| matches!(fate, Fate::Alone(_)));
        let (copies, count) = if is_split { (cell.count, 1) } else { (1, cell.count) };
        for _ in 0..copies {
            checkpoint_at(cells.len());
            let row = rows.place(cluster, fates[Side::Partition]);
            cells.push((row, Cell { class: columns.place(cell.class as usize, fates[Side::Gt]), count }));
        }
    }
    Table::from_cells([rows.margin, columns.margin], &cells)
}
