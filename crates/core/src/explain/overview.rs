//! What a picture shows: the worst and the largest groups in the order of the matching, and the rest as one.

use std::cmp::Reverse;

use super::covers::Standings;
use super::profile::Profiles;
use super::{Focus, Outcome, Scope, least};
use crate::{Comparison, Result, Side, Table, ensure_room};

/// The table, reduced to a few groups a side.
pub struct Overview {
    /// The groups that have a place of their own, in order. The place after them is for the rest.
    pub shown: [Vec<usize>; 2],
    /// Row after row.
    pub tiles: Vec<Tile>,
    /// For covers, what became of each group that is shown.
    pub outcomes: Option<[Vec<Outcome>; 2]>,
}

/// A cell of an overview that has items.
#[derive(Clone, Copy)]
pub struct Tile {
    /// Its place on each side.
    pub at: [usize; 2],
    pub count: u64,
    /// Its items that lie on the matching or, in covers, on a match.
    pub matched: u64,
    /// In covers, whether most of its items are in it only because they rightly lie in another class too.
    pub is_shared: bool,
}

impl Comparison {
    pub fn overview(&self, scope: Scope, diagonal: Diagonal) -> Result<Overview> {
        if let Some(covers) = &self.covers {
            return Ok(Standings::of(covers).overview(covers, scope.most, &self.wanted_groups(scope)?));
        }
        let table = self.table();
        let shown = ordered(table, &shown_units(self, scope)?, diagonal);
        ensure_room(table.clusters().len() + table.classes().len(), size_of::<usize>());
        let places = Side::BOTH.map(|side| {
            let mut places = vec![shown[side].len(); table.margin(side).len()];
            shown[side].iter().enumerate().for_each(|(place, &index)| places[index] = place);
            places
        });
        let [rows, columns] = shown.each_ref().map(|shown| shown.len() + 1);
        let empty =
            |slot| Tile { at: [slot / columns, slot % columns], count: 0, matched: 0, is_shared: false };
        let mut tiles: Vec<Tile> = (0..rows * columns).map(empty).collect();
        let slot = |cluster: usize, class: usize| {
            places[Side::Partition][cluster] * columns + places[Side::Gt][class]
        };
        table
            .entries()
            .for_each(|(cluster, cell)| tiles[slot(cluster, cell.class as usize)].count += cell.count);
        self.matched_cells()
            .for_each(|([cluster, class], count)| tiles[slot(cluster, class)].matched += count);
        tiles.retain(|tile| tile.count > 0);
        Ok(Overview { shown, tiles, outcomes: None })
    }
}

/// A matched pair of a cluster and a class, or one of them alone.
type Unit = [Option<usize>; 2];

/// The clusters and classes that have a place of their own.
pub(super) fn shown_units(comparison: &Comparison, scope: Scope) -> Result<Vec<Unit>> {
    let (table, most) = (comparison.table(), scope.most);
    let sizes = Side::BOTH.map(|side| table.margin(side).sizes());
    // Groups are ranked by the items they cover.
    let pairs = comparison.matched_cells().map(|([cluster, class], overlap)| {
        (
            Reverse(sizes[Side::Partition][cluster] + sizes[Side::Gt][class] - overlap),
            [Some(cluster), Some(class)],
        )
    });
    let mut candidates = least(pairs, most + 1);
    for side in Side::BOTH {
        let lone = comparison
            .unmatched(side)
            .map(|index| (Reverse(sizes[side][index]), Side::BOTH.map(|own| (own == side).then_some(index))));
        candidates.extend(least(lone, most));
    }
    // A side with few groups is shown in full, so then every pair needs a place.
    let is_full = sizes.map(|sizes| sizes.len() <= most);
    let pairs_first = is_full.contains(&true);
    candidates.sort_unstable_by_key(|&(items, unit)| (pairs_first && unit.contains(&None), items, unit));

    let wanted = comparison.wanted_groups(scope)?.into_iter().map(|group| (true, unit_of(comparison, group)));
    let (mut chosen, mut room) = (Vec::<Unit>::new(), [most; 2]);
    for (is_wanted, mut unit) in wanted.chain(candidates.into_iter().map(|(_, unit)| (false, unit))) {
        let is_chosen =
            |side: Side| unit[side].is_some() && chosen.iter().any(|other| other[side] == unit[side]);
        if Side::BOTH.into_iter().any(is_chosen) {
            continue;
        }
        let fits = |unit: Unit| Side::BOTH.into_iter().all(|side| unit[side].is_none() || room[side] > 0);
        if !fits(unit) && pairs_first {
            unit = Side::BOTH.map(|side| unit[side].filter(|_| is_full[side]));
        }
        if fits(unit) {
            Side::BOTH.into_iter().for_each(|side| room[side] -= usize::from(unit[side].is_some()));
            chosen.push(unit);
        } else if !is_wanted && !unit.contains(&None) {
            // Smaller groups must not take the place that this pair could not.
            break;
        }
    }
    Ok(chosen)
}

/// A group, with its partner if it is matched.
fn unit_of(comparison: &Comparison, Focus { side, index }: Focus) -> Unit {
    let matching = comparison.matching();
    match side {
        Side::Partition => [Some(index), matching[index].map(|class| class as usize)],
        Side::Gt => [
            matching.iter().position(|class| class.is_some_and(|class| class as usize == index)),
            Some(index),
        ],
    }
}

/// Which matched pairs make the diagonal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Diagonal {
    AllPairs,
    /// Those in which the larger has the other as its best match. The others are leftovers that the
    /// matching paired over a few stray items, and lining them up would cross larger flows.
    BestMatches,
}

/// The diagonal, largest overlap first. Any other group follows the pair that holds its best match.
fn ordered(table: &Table, chosen: &[Unit], kept: Diagonal) -> [Vec<usize>; 2] {
    let (profiles, sizes) = (Profiles::of(table), Side::BOTH.map(|side| table.margin(side).sizes()));
    let is_best = |pair: &[usize; 2]| {
        let larger = if sizes[Side::Gt][pair[Side::Gt]] > sizes[Side::Partition][pair[Side::Partition]] {
            Side::Gt
        } else {
            Side::Partition
        };
        profiles.along(larger)[pair[larger]].best() as usize == pair[larger.other()]
    };
    let mut diagonal: Vec<[usize; 2]> =
        chosen.iter().filter_map(|&[cluster, class]| Some([cluster?, class?])).collect();
    diagonal.retain(|pair| kept == Diagonal::AllPairs || is_best(pair));
    diagonal.sort_unstable_by_key(|&[cluster, class]| {
        (Reverse(table.position(cluster, class).map(|at| table.cells()[at].count)), class)
    });
    Side::BOTH.map(|side| {
        let place = |side: Side, index: usize| diagonal.iter().position(|pair| pair[side] == index);
        let mut shown: Vec<usize> = chosen.iter().filter_map(|members| members[side]).collect();
        shown.sort_unstable_by_key(|&index| {
            let best = profiles.along(side)[index].best() as usize;
            let (own, is_outside) = (place(side, index), index >= table.groups(side));
            let anchor = own.or_else(|| place(side.other(), best)).unwrap_or(usize::MAX);
            (is_outside, anchor, own.is_none(), Reverse(sizes[side][index]), index)
        });
        shown
    })
}
