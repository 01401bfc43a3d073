//! One partition against its ground truth, a group of items at a time.

use super::divided::{Divided, LEFT_OUT};
use super::ranking::{Ranking, Wanted};
use super::{Progress, in_waves};
use crate::align::{Aligned, shifted};
use crate::cover::Memberships;
use crate::numeric::index;
use crate::{
    Comparison, Error, IdKind, IdValues, Ids, Ints, JoinedBy, Label, Labels, MISSING, Margin, Options,
    Partition, Result, Side, Weights, ensure_room, narrow, parallel,
};

/// The inputs of a comparison, divided into groups such as batches or data sets.
pub struct Groups {
    /// The groups that have items. Those with a missing group are one, which comes last.
    names: Margin,
    /// The choices that are left to make in each group.
    pub options: Options,
    sides: [Divided; 2],
    weights: Option<Divided>,
    are_in_one_order: bool,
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
        let count = labels.names.as_ref().map_or(0, |names| names.count());
        // In a cover, a missing label means something else on a side that lists members.
        let lists_members = options.keeps_overlap && sides.iter().any(|side| side.members().is_some());
        let is_joined_again = aligned.join.has_unmatched() || whole.has_covers() || lists_members;
        let (sides, weights, codes) = if is_joined_again {
            let (sides, weights, codes) = by_id(aligned, sides, weights, &codes.to_codes());
            (sides, weights, codes.into_iter().map(Ints::from).collect())
        } else {
            let (sides, weights) = in_one_order(aligned);
            (sides, weights, vec![codes; 3])
        };
        let weights =
            weights.map(|Weights { ids, counts }| Partition { ids, labels: Labels::integers(counts) });
        let inputs = sides.into_iter().chain(weights).zip(codes).collect();
        let mut divided =
            parallel::map(aligned.len(), inputs, |(input, codes)| Divided::new(input, codes, count))
                .into_iter();
        let sides = Side::BOTH.map(|_| divided.next().expect("the sides come first"));
        Ok(Self {
            names: with_items(&labels, count, &sides),
            options: Options { is_for_a_group: true, ..options },
            sides,
            weights: divided.next(),
            are_in_one_order: !is_joined_again,
            needs_ids: is_joined_again || aligned.joined_by() == JoinedBy::Id,
        })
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
        if self.are_in_one_order && partition.ids.is_none() {
            let positions = self.sides[Side::Partition].positions(self.code(group));
            partition.ids = Some(Ids::with(IdValues::Ints(positions.into()), IdKind::RowNames));
        }
        Ok(([partition, gt], weights))
    }

    fn code(&self, group: usize) -> i64 {
        self.names.labels()[group].key().expect("each group is named by its code")
    }

    fn part(&self, group: usize, with_ids: bool) -> Result<([Partition; 2], Option<Weights>)> {
        let code = self.code(group);
        let first = if with_ids { self.sides[Side::Partition].ids(code)? } else { None };
        let ids = |input: &Divided| match self.are_in_one_order {
            true => Ok(first.clone().filter(|_| input.has_ids())),
            false => input.ids(code),
        };
        let [partition, gt] = Side::BOTH.map(|side| &self.sides[side]);
        let weights = self
            .weights
            .as_ref()
            .map(|input| ids(input).map(|ids| Weights { ids, counts: input.values(code).keys }));
        let (weights, gt) = (weights.transpose()?, Partition { ids: ids(gt)?, labels: gt.values(code) });
        Ok(([Partition { ids: first, labels: partition.values(code) }, gt], weights))
    }

    /// A row for each group.
    pub fn rank(&self, wanted: &Wanted, progress: Progress) -> Result<Ranking> {
        let count = self.names.len();
        // A host's own labels are named on the caller's thread, which need not wait for them.
        let names = Vec::from_iter((0..count).map(|group| self.names.value(group).to_string()));
        let score = |group: usize| {
            let ([partition, gt], weights) = self.part(group, self.needs_ids)?;
            match Comparison::count(&partition, &gt, weights.as_ref(), &self.options) {
                Ok(ref comparison) => Ok(wanted.report(comparison, &names[group])),
                Err(error) => Err(error.in_input(&names[group])),
            }
        };
        let (mut reports, items) =
            (Vec::with_capacity(count), index(self.names.sizes().iter().sum()) / count.max(1));
        in_waves(0..count, count, items, progress, score, |_, report| reports.push(report))?;
        Ok(Ranking::new(reports, wanted, true))
    }
}

/// The groups' labels, and each aligned item's code among them.
fn coded(aligned: &Aligned, by: &Partition, options: &Options) -> Result<(Labels, Ints)> {
    let once = (options.keeps_overlap || by.members().is_some())
        .then(|| Memberships::of(Side::Gt, [by, by], options))
        .transpose()?;
    if once.as_ref().is_some_and(Memberships::has_several) {
        return Err(Error::invalid("An item is in several groups. Each needs just one."));
    }
    let by = once.as_ref().map_or(by, |once| &once.leading);
    let labels = by.labels.to_coded();
    let known = i64::from(MISSING)..labels.names.as_ref().map_or(0, |names| names.count()) as i64;
    let (own, positions) = (labels.keys.owned(), aligned.positions_in_groups(by, options)?);
    let (low, high) = own.bounds(0..own.len());
    if positions.is_none() && known.contains(&low) && known.contains(&high) {
        return Ok((labels, own));
    }
    let mut codes = own.to_codes();
    codes.iter_mut().filter(|code| !known.contains(&(**code).into())).for_each(|code| *code = MISSING);
    if let Some(positions) = positions {
        codes = positions.into_iter().map(|at| *codes.get(at as usize).unwrap_or(&LEFT_OUT)).collect();
    }
    Ok((labels, codes.into()))
}

/// Those of `count` groups that have items.
fn with_items(labels: &Labels, count: usize, sides: &[Divided; 2]) -> Margin {
    ensure_room(count, 40);
    let mut names = Margin::new(labels);
    for code in (0..count as i64).chain([MISSING.into()]) {
        let size = sides[0].span(code).len().max(sides[1].span(code).len());
        if size > 0 {
            names.push(Label::Key(code), size as u64);
        }
    }
    names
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
    of_item: &[i32],
) -> ([Partition; 2], Option<Weights>, Vec<Vec<i32>>) {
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
        let group = |at: u32| items[side].get(at as usize).map_or(LEFT_OUT, |&item| of_item[item]);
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
                groups.push(in_partition.into_iter().zip(in_gt).map(|(a, b)| a.max(b)).collect());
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
