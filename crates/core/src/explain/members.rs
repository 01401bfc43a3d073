//! The items of a group, or of a cell of the table or of a picture.

use foldhash::HashMap;

use super::overview::shown_units;
use super::{Focus, Scope};
use crate::align::EXAMPLES;
use crate::{Comparison, Result, Side, checkpoint, checkpoint_at, ensure_room, ensure_room_to_grow, narrow};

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
        let (side, index) = (group.side, group.index);
        let home = self.largest_parts(group, 1).first().map(|part| narrow(part.index));
        let is_home = |others: &[u32]| home.is_some_and(|home| others.contains(&home));
        let line;
        let mut members: Vec<(bool, u32, &[u32])> = Vec::new();
        let mut add = |item: u32, others| {
            checkpoint(8);
            ensure_room_to_grow(members.len(), 96);
            members.push((is_home(others), item, others));
        };
        if let Some(covers) = &self.covers {
            let (items, others) = (covers.members(side).get(index), &covers.sides[side.other()].of_item);
            items.iter().for_each(|&item| add(item, others.get(item as usize)));
        } else {
            line = self.table().line(side, index);
            let by_cell = self.items_by_cell()?;
            for (other, cell) in &line {
                by_cell.get(*cell).iter().for_each(|&item| add(item, std::slice::from_ref(other)));
            }
        }
        members.sort_by_key(|&(is_home, item, _)| (is_home, item));
        let (items, others) =
            members.iter().take(limit).map(|&(_, item, others)| (item, others.to_vec())).unzip();
        Ok(GroupItems { items, others, total: members.len() as u64 })
    }

    /// Up to `limit` of the items that a cluster shares with a class.
    pub fn cell_items(&self, cluster: Pick, class: Pick, limit: usize) -> Result<CellItems> {
        let mut items = match (cluster, class) {
            (Pick::One(cluster), Pick::One(class)) => self.shared_items([cluster, class])?,
            _ => {
                self.picked_items([self.picked(Side::Partition, cluster)?, self.picked(Side::Gt, class)?])?
            }
        };
        let total = items.len() as u64;
        items.truncate(limit);
        Ok(CellItems { items, total })
    }

    fn shared_items(&self, at: [usize; 2]) -> Result<Vec<u32>> {
        Side::BOTH.into_iter().try_for_each(|side| self.check_group(Focus { side, index: at[side] }))?;
        let Some(covers) = &self.covers else {
            let (cell, by_cell) =
                (self.table().position(at[Side::Partition], at[Side::Gt]), self.items_by_cell()?);
            return Ok(cell.map_or_else(Vec::new, |cell| by_cell.get(cell).to_vec()));
        };
        let [mut fewer, mut more] = Side::BOTH.map(|side| covers.members(side).get(at[side]));
        if fewer.len() > more.len() {
            (fewer, more) = (more, fewer);
        }
        let is_shared = |item: &u32| more.binary_search(item).is_ok();
        Ok(fewer.iter().copied().inspect(|_| checkpoint(16)).filter(is_shared).collect())
    }

    fn picked_items(&self, [clusters, classes]: [Vec<bool>; 2]) -> Result<Vec<u32>> {
        let (cells, all) = (self.table().entries(), self.items()?);
        let wanted = Vec::from_iter(cells.map(|(row, cell)| clusters[row] && classes[cell.class as usize]));
        ensure_room(all.len(), 2 * 4);
        let items = (0..all.len()).inspect(|&item| checkpoint_at(item));
        Ok(items.filter(|&item| all.cell(item).is_some_and(|cell| wanted[cell])).map(narrow).collect())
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
