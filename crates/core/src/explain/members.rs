//! The items of a group, or of a cell of the table or of a picture.

use foldhash::HashMap;

use super::overview::shown_units;
use super::{Focus, Scope};
use crate::align::EXAMPLES;
use crate::{Comparison, Result, Side, checkpoint_at, ensure_room, ensure_room_to_grow, narrow};

/// A row or column of the table or of an [`super::Overview`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// By its index in the table.
    One(usize),
    /// All those that an overview takes as one.
    Rest(Scope),
}

#[derive(Clone, Debug, PartialEq)]
pub struct CellItems {
    /// The first ones, by their indexes for [`Comparison::id`].
    pub items: Vec<u32>,
    /// How many there are, listed or not. Each counts once, whatever its weight.
    pub total: u64,
}

/// The items of a cluster or class, such as a finding's subject.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupItems {
    /// The first ones, by their indexes for [`Comparison::id`].
    pub items: Vec<u32>,
    /// For each of them, its groups on the other side. Only in covers can there be several, or none.
    pub others: Vec<Vec<u32>>,
    /// How many there are, listed or not. Each counts once, whatever its weight.
    pub total: u64,
}

impl Comparison {
    /// Up to `limit` of a group's items. Those outside its largest part come first.
    pub fn group_items(&self, group: Focus, limit: usize) -> Result<GroupItems> {
        self.check_group(group)?;
        let (side, index) = (group.side, narrow(group.index));
        let home = self.largest_parts(group, 1).first().map(|part| narrow(part.index));
        let (mut strays_and_others, mut total) = ([Vec::new(), Vec::new()], 0);
        let mut add = |item: usize, own: [&[u32]; 2]| {
            if own[side].contains(&index) {
                let others = own[side.other()];
                let list =
                    &mut strays_and_others[usize::from(home.is_some_and(|home| others.contains(&home)))];
                ensure_room_to_grow(list.len(), 128);
                list.extend((list.len() < limit).then(|| (narrow(item), others.to_vec())));
                total += 1;
            }
        };
        if let Some(covers) = &self.covers {
            covers.items().for_each(|(item, own)| add(item, own));
        } else {
            let (table, all) = (self.table(), self.items()?);
            ensure_room(table.cells().len(), 8);
            let cells = Vec::from_iter(table.entries().map(|(row, cell)| [narrow(row), cell.class]));
            for item in (0..all.len()).inspect(|&item| checkpoint_at(item)) {
                if let Some(cell) = all.cell(item) {
                    add(item, cells[cell].each_ref().map(std::slice::from_ref));
                }
            }
        }
        let (items, others) = strays_and_others.into_iter().flatten().take(limit).unzip();
        Ok(GroupItems { items, others, total })
    }

    /// Up to `limit` of the items that a cluster shares with a class.
    pub fn cell_items(&self, cluster: Pick, class: Pick, limit: usize) -> Result<CellItems> {
        let mut found = CellItems { items: Vec::new(), total: 0 };
        let mut add = |item| {
            found.total += 1;
            ensure_room_to_grow(found.items.len(), 4);
            found.items.extend((found.items.len() < limit).then(|| narrow(item)));
        };
        let (clusters, classes) = (self.picked(Side::Partition, cluster)?, self.picked(Side::Gt, class)?);
        if let Some(covers) = &self.covers {
            let is_in = |own: &[u32], picked: &[bool]| own.iter().any(|&group| picked[group as usize]);
            let items = covers.items().filter(|(_, own)| is_in(own[0], &clusters) && is_in(own[1], &classes));
            items.for_each(|(item, _)| add(item));
            return Ok(found);
        }
        let cells = self.table().entries();
        let wanted: Vec<bool> =
            cells.map(|(row, cell)| clusters[row] && classes[cell.class as usize]).collect();
        let all = self.items()?;
        for item in 0..all.len() {
            checkpoint_at(item);
            if all.cell(item).is_some_and(|cell| wanted[cell]) {
                add(item);
            }
        }
        Ok(found)
    }

    /// A few items outside a sampled ground truth for each of these clusters. Weighted entries are not
    /// items, and may be the cells of a table, so none of them is named.
    pub(super) fn first_outside_items(
        &self,
        clusters: impl Iterator<Item = u32>,
    ) -> HashMap<u32, Vec<usize>> {
        let (table, mut found) = (self.table(), HashMap::<u32, Vec<usize>>::default());
        let Some(outside) = table.outside().filter(|_| self.aligned.weights.is_none()) else { return found };
        let Ok(all) = self.items() else { return found };
        let cells =
            clusters.filter_map(|cluster| Some((table.position(cluster as usize, outside)?, cluster)));
        let wanted: HashMap<usize, u32> = cells.collect();
        for item in 0..all.len() {
            checkpoint_at(item);
            if let Some(&cluster) = all.cell(item).and_then(|cell| wanted.get(&cell)) {
                let items = found.entry(cluster).or_default();
                items.extend((items.len() < EXAMPLES).then_some(item));
            }
        }
        found
    }

    /// Whether each group of a side is picked.
    fn picked(&self, side: Side, pick: Pick) -> Result<Vec<bool>> {
        let mut picked = vec![matches!(pick, Pick::Rest(_)); self.table().margin(side).len()];
        match pick {
            Pick::Rest(scope) => {
                self.refuse_covers("The rest of a picture")?;
                let shown = shown_units(self, scope)?.into_iter().filter_map(|unit| unit[side]);
                shown.for_each(|index| picked[index] = false);
            }
            Pick::One(index) => {
                self.check_group(Focus { side, index })?;
                picked[index] = true;
            }
        }
        Ok(picked)
    }
}
