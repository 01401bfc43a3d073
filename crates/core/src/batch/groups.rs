//! One partition against its ground truth, a group of items at a time.

use super::ranking::{Ranking, Wanted};
use super::{Progress, in_waves};
use crate::align::{Aligned, shifted};
use crate::cover::Memberships;
use crate::lists::Lists;
use crate::{
    Comparison, Error, IdKind, IdValues, Ids, JoinedBy, Label, Labels, MISSING, Margin, Options, Partition,
    Result, Side, Weights, ensure_room, narrow,
};

/// The inputs of a comparison, divided into groups such as batches or data sets.
pub struct Groups {
    /// The groups that have items. Those with a missing group are one, which comes last.
    names: Margin,
    /// The choices that are left to make in each group.
    pub options: Options,
    sides: [Partition; 2],
    weights: Option<Weights>,
    /// Each group's entries in the sides and in the weights. One list serves all if they are in one order.
    entries: Vec<Lists>,
    /// Which of those lists is each group's.
    lists: Vec<usize>,
    /// Whether ids bear on a group's row, besides naming its items.
    needs_ids: bool,
}

impl Groups {
    /// Any question is asked here, about all the items.
    pub fn new(
        sides: [&Partition; 2],
        weights: Option<&Weights>,
        by: &Partition,
        options: &Options,
    ) -> Result<Self> {
        let moved = options.id_offset.map(|offset| shifted(sides[Side::Partition], offset)).transpose()?;
        let sides = [moved.as_ref().unwrap_or(sides[Side::Partition]), sides[Side::Gt]];
        let options = Options { id_offset: None, ..options.clone() };
        let whole = Comparison::new(sides[Side::Partition], sides[Side::Gt], weights, &options)?;
        let aligned = &whole.aligned;
        let (labels, codes) = coded(aligned, by, &options)?;
        let count = labels.names.as_ref().map_or(0, |names| names.count()) + 1;
        let listed = |codes: &[u32]| {
            Lists::grouped(count, codes.iter().copied().zip(0..).filter(|&(code, _)| code != Ids::ABSENT))
        };
        let members = listed(&codes);
        let (names, lists) = with_items(&labels, &members);
        let is_joined_again = aligned.join.has_unmatched() || whole.has_covers();
        let (sides, weights, entries) = if is_joined_again {
            let (sides, weights, codes) = by_id(aligned, sides, weights, &codes);
            (sides, weights, codes.iter().map(|codes| listed(codes)).collect())
        } else {
            let (sides, weights) = in_one_order(aligned);
            (sides, weights, vec![members])
        };
        let needs_ids = is_joined_again || aligned.joined_by() == JoinedBy::Id;
        let options = Options { is_for_a_group: true, ..options };
        Ok(Self { names, options, sides, weights, entries, lists, needs_ids })
    }

    pub fn names(&self) -> &Margin {
        &self.names
    }

    /// A group's part of the partition and the ground truth, and of the weights. Items without ids keep
    /// their positions as names.
    pub fn inputs(&self, group: usize) -> Result<([Partition; 2], Option<Weights>)> {
        if group >= self.names.len() {
            return Err(Error::invalid("There is no such group."));
        }
        let ([mut partition, gt], weights) = self.part(group, true)?;
        if self.entries.len() == 1 && partition.ids.is_none() {
            let positions = self.entries(group, 0).to_vec();
            partition.ids = Some(Ids::with(IdValues::Ints(positions.into()), IdKind::RowNames));
        }
        Ok(([partition, gt], weights))
    }

    /// `input` counts the partition, the ground truth and the weights.
    fn entries(&self, group: usize, input: usize) -> &[u32] {
        self.entries.get(input).unwrap_or(&self.entries[0]).get(self.lists[group])
    }

    fn part(&self, group: usize, with_ids: bool) -> Result<([Partition; 2], Option<Weights>)> {
        let entries = |input| self.entries(group, input);
        let gather = |ids: &Option<Ids>, input| {
            ids.as_ref().filter(|_| with_ids).map(|ids| ids.at(entries(input), ids.kind())).transpose()
        };
        let first = gather(&self.sides[Side::Partition].ids, 0)?;
        let ids = |ids: &Option<Ids>, input| match self.entries.len() {
            1 => Ok(ids.as_ref().and(first.clone())),
            _ => gather(ids, input),
        };
        let side = |input: usize, ids| {
            let Labels { keys, names } = &self.sides[input].labels;
            Partition { ids, labels: Labels { keys: keys.gather(entries(input)), names: names.clone() } }
        };
        let weights = self.weights.as_ref().map(|weights| {
            ids(&weights.ids, 2).map(|ids| Weights { ids, counts: weights.counts.gather(entries(2)) })
        });
        Ok(([side(0, first.clone()), side(1, ids(&self.sides[Side::Gt].ids, 1)?)], weights.transpose()?))
    }

    /// A row for each group.
    pub fn rank(&self, wanted: &Wanted, progress: Progress) -> Result<Ranking> {
        let count = self.names.len();
        // A host's own labels are named on the caller's thread, which need not wait for them.
        let names = Vec::from_iter((0..count).map(|group| self.names.value(group).to_string()));
        let score = |group: usize| {
            let ([partition, gt], weights) = self.part(group, self.needs_ids)?;
            let comparison = Comparison::count(&partition, &gt, weights.as_ref(), &self.options);
            Ok(wanted.report(&comparison.map_err(|error| error.in_input(&names[group]))?, &names[group]))
        };
        let (mut reports, items) = (Vec::with_capacity(count), self.entries[0].values().len() / count.max(1));
        in_waves(0..count, count, items, progress, score, |_, report| reports.push(report))?;
        Ok(Ranking::new(reports, wanted, true))
    }
}

/// The groups' labels, and each aligned item's code among them. A missing group's comes after the others,
/// and an item that is left out may have none.
fn coded(aligned: &Aligned, by: &Partition, options: &Options) -> Result<(Labels, Vec<u32>)> {
    let once = (options.keeps_overlap || by.members().is_some())
        .then(|| Memberships::of(Side::Gt, [by, by], options))
        .transpose()?;
    if once.as_ref().is_some_and(Memberships::has_several) {
        return Err(Error::invalid("An item is in several groups. Each needs just one."));
    }
    let by = once.as_ref().map_or(by, |once| &once.leading);
    let labels = by.labels.to_coded();
    let missing = narrow(labels.names.as_ref().map_or(0, |names| names.count()));
    let codes =
        Vec::from_iter(labels.keys.to_codes().into_iter().map(|code| code.cast_unsigned().min(missing)));
    let codes = match aligned.positions_in_groups(by, options)? {
        Some(positions) => {
            positions.into_iter().map(|at| codes.get(at as usize).map_or(at, |&code| code)).collect()
        }
        None => codes,
    };
    Ok((labels, codes))
}

/// The groups that have items, and the code of each.
fn with_items(labels: &Labels, members: &Lists) -> (Margin, Vec<usize>) {
    ensure_room(members.len(), 32);
    let (mut names, mut codes) = (Margin::new(labels), Vec::new());
    for (code, items) in members.iter().enumerate().filter(|(_, items)| !items.is_empty()) {
        let key = if code + 1 == members.len() { MISSING.into() } else { code as i64 };
        names.push(Label::Key(key), items.len() as u64);
        codes.push(code);
    }
    (names, codes)
}

/// Inputs with the same items, so that no group needs a join.
fn in_one_order(aligned: &Aligned) -> ([Partition; 2], Option<Weights>) {
    let ids = match (aligned.inputs.each_ref().map(|input| &input.ids), &aligned.join.positions) {
        ([None, Some(ids)], Some(order)) => {
            Some(ids.at(order, ids.kind()).expect("reordered ids take no more room"))
        }
        ([first, second], _) => first.clone().or(second.clone()),
    };
    let shared = ids.clone().filter(|_| aligned.joined_by() == JoinedBy::Id);
    let [partition, gt] = aligned.labels.clone();
    let weights = aligned.weights.clone().map(|counts| Weights { ids: shared.clone(), counts });
    ([Partition { ids, labels: partition }, Partition { ids: shared, labels: gt }], weights)
}

/// The inputs, each with ids, and the group of each of their entries.
fn by_id(
    aligned: &Aligned,
    given: [&Partition; 2],
    weights: Option<&Weights>,
    of_item: &[u32],
) -> ([Partition; 2], Option<Weights>, Vec<Vec<u32>>) {
    ensure_room(aligned.len(), 4 * 8);
    let items = Side::BOTH.map(|side| {
        let mut items = vec![0; aligned.inputs[side].labels.len()];
        (0..aligned.len())
            .for_each(|item| aligned.positions(item)[side].into_iter().for_each(|at| items[at] = item));
        items
    });
    // Only a side that has all the items can lack ids, so it can borrow the other's.
    let distinct = Side::BOTH.map(|side| {
        let borrowed = || {
            let places =
                items[side].iter().filter_map(|&item| aligned.positions(item)[side.other()]).map(narrow);
            aligned.inputs[side.other()].ids.as_ref()?.at(&Vec::from_iter(places), IdKind::Distinct).ok()
        };
        aligned.inputs[side].ids.clone().or_else(borrowed)
    });
    let groups_of = |side: Side, ids: &Ids| {
        let group = |at: u32| items[side].get(at as usize).map_or(Ids::ABSENT, |&item| of_item[item]);
        Vec::from_iter(distinct[side].iter().flat_map(|own| ids.positions_in(own)).map(group))
    };
    let sides = Side::BOTH.map(|side| Partition {
        ids: given[side].ids.clone().or(distinct[side].clone()),
        labels: given[side].labels.clone(),
    });
    let mut groups = Vec::from_iter(Side::BOTH.map(|side| match &given[side].ids {
        Some(ids) if ids.len() > items[side].len() => groups_of(side, ids),
        _ => items[side].iter().map(|&item| of_item[item]).collect(),
    }));
    let weights = weights.zip(aligned.weights.as_ref()).map(|(weights, counts)| {
        match (&weights.ids, &distinct[Side::Gt]) {
            (Some(ids), Some(_)) => {
                let [in_partition, in_gt] = Side::BOTH.map(|side| groups_of(side, ids));
                groups.push(in_partition.into_iter().zip(in_gt).map(|(a, b)| a.min(b)).collect());
                weights.clone()
            }
            (_, ids) => {
                groups.push(items[Side::Gt].iter().map(|&item| of_item[item]).collect());
                Weights {
                    ids: ids.clone(),
                    counts: counts.gather(&Vec::from_iter(items[Side::Gt].iter().copied().map(narrow))),
                }
            }
        }
    });
    (sides, weights, groups)
}
