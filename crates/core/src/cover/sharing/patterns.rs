//! The distinct ways in which items belong to clusters and classes.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::cover::Covers;
use crate::lists::Lists;
use crate::{Side, checkpoint_at, ensure_room, narrow};

/// The most groups whose subsets are counted. Sums of their binomials then fit 127 bits.
pub(super) const MOST_IN_SUBSETS: usize = 24;
/// How many members could be walked in the time that a subset takes.
const STEPS_A_SUBSET: u64 = 8;

/// A group is a cluster or a class. The classes are numbered after the clusters.
pub(super) struct Patterns {
    /// Each pattern's groups, ascending.
    pub groups: Lists,
    /// Each group's patterns, ascending.
    pub members: Lists,
    /// How many items have each pattern.
    pub weights: Vec<u64>,
    /// How many of the patterns, which come first, are to be walked.
    pub walked: usize,
    /// The most steps that counting takes.
    pub steps: u64,
    first_class: u32,
}

impl Patterns {
    pub fn of(covers: &Covers) -> Self {
        let [clusters, classes] = covers.sides.each_ref().map(|side| side.margin.len());
        let (found, weights) = distinct(covers);
        ensure_room(clusters + classes + found.len(), 24);
        let mut sizes = vec![0u64; clusters + classes];
        found.values().iter().for_each(|&group| sizes[group as usize] += 1);

        let (mut order, mut steps) = ([Vec::new(), Vec::new()], 0u64);
        for (at, groups) in found.iter().enumerate() {
            checkpoint_at(at);
            let to_walk: u64 = groups.iter().map(|&group| sizes[group as usize]).sum();
            let in_subsets =
                if groups.len() > MOST_IN_SUBSETS { u64::MAX } else { STEPS_A_SUBSET << groups.len() };
            order[usize::from(in_subsets < to_walk)].push(at);
            steps = steps.saturating_add(to_walk.min(in_subsets));
        }
        let mut groups = Lists::with_capacity(found.len(), found.values().len());
        order.iter().flatten().for_each(|&at| groups.push(found.get(at).iter().copied()));
        Self {
            members: groups.inverse(clusters + classes),
            groups,
            weights: order.iter().flatten().map(|&at| weights[at]).collect(),
            walked: order[0].len(),
            steps,
            first_class: narrow(clusters),
        }
    }

    #[inline]
    pub fn side_of(&self, group: u32) -> Side {
        if group < self.first_class { Side::Partition } else { Side::Gt }
    }

    /// How many clusters a pattern has, and how many classes.
    pub fn shape(&self, at: usize) -> [usize; 2] {
        let groups = self.groups.get(at);
        let clusters = groups.partition_point(|&group| group < self.first_class);
        [clusters, groups.len() - clusters]
    }

    /// A group's patterns from `first` on.
    #[inline]
    pub fn members_from(&self, group: usize, first: usize) -> &[u32] {
        let members = self.members.get(group);
        &members[members.partition_point(|&member| (member as usize) < first)..]
    }
}

/// The patterns in order of appearance, and the items that have each.
fn distinct(covers: &Covers) -> (Lists, Vec<u64>) {
    let first_class = narrow(covers.sides[Side::Partition].margin.len());
    let [cluster_sizes, class_sizes] = covers.sides.each_ref().map(|side| side.margin.sizes());
    let items = covers.sides[Side::Partition].of_item.len();
    let memberships = covers.sides.iter().map(|side| side.of_item.values().len()).sum();
    ensure_room(items, 8 + 24);
    let (mut found, mut weights) = (Lists::with_capacity(items, memberships), Vec::new());
    let (hasher, mut known, mut groups) =
        (RandomState::default(), HashTable::<u32>::with_capacity(items), Vec::new());
    for (item, [clusters, classes]) in covers.items() {
        groups.clear();
        // A group of one item holds no pair, and would only set its pattern apart.
        groups.extend(clusters.iter().filter(|&&cluster| cluster_sizes[cluster as usize] > 1));
        groups.extend(
            classes.iter().filter(|&&class| class_sizes[class as usize] > 1).map(|class| first_class + class),
        );
        let is_same = |&at: &u32| found.get(at as usize) == groups;
        let entry =
            known.entry(hasher.hash_one(&groups[..]), is_same, |&at| hasher.hash_one(found.get(at as usize)));
        let at = *entry.or_insert(narrow(found.len())).get() as usize;
        if at == found.len() {
            found.push(groups.iter().copied());
            weights.push(0);
        }
        weights[at] += covers.weight(item);
    }
    (found, weights)
}
