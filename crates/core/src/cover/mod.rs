//! Clusters that overlap, or that leave items out.
//!
//! Each item is first given one leading cluster, so that the join, the weights and the choices are
//! those of a partition. Its other clusters are added afterwards.

mod intersections;
mod memberships;
mod sharing;
mod side;

use std::sync::{Arc, OnceLock};

pub(crate) use memberships::Memberships;
pub(crate) use sharing::Sharing;
use side::Cover;

use crate::align::Aligned;
use crate::lists::Lists;
use crate::policy::Policy;
use crate::stats::Likeness;
use crate::{Error, Ints, Pairs, Result, Side, Table, checkpoint_at, ensure_room, parallel};

/// The most that the items' clusters times their classes may add up to.
const MAX_MEETINGS: u64 = 2_000_000_000;

/// Both sides over the same items.
pub(crate) struct Covers {
    pub sides: [Cover; 2],
    pub n: u64,
    /// An item that is not scored has no cluster on either side.
    is_scored: Vec<bool>,
    weights: Option<Ints>,
    /// Each item's clusters times its classes, summed: the steps that a pass over the intersections takes.
    meetings: u64,
    likeness: OnceLock<Likeness>,
    sharing: OnceLock<std::result::Result<Sharing, &'static str>>,
    table: OnceLock<Arc<Table>>,
    members: [OnceLock<Lists>; 2],
}

/// How many scored items a side has in no cluster, and how many in several.
#[derive(Clone, Copy, Default)]
pub(crate) struct Irregular {
    pub unassigned: u64,
    pub overlapping: u64,
}

impl Covers {
    /// `aligned` lines up the leading clusters of the `given` sides. `None` if those are all there is.
    pub fn new(given: [Memberships; 2], aligned: &Aligned, policy: &Policy, n: u64) -> Result<Option<Self>> {
        ensure_room(aligned.len(), 1);
        let counts = |item| {
            checkpoint_at(item);
            let is_dropped = |side: Side| policy.fate(side, aligned.labels[side].keys.key(item)).is_dropped();
            aligned.weight(item) > 0 && !Side::BOTH.into_iter().any(is_dropped)
        };
        let are_all_scored = aligned.weights.is_none() && n == aligned.len() as u64;
        let is_scored: Vec<bool> = (0..aligned.len()).map(|item| are_all_scored || counts(item)).collect();
        let is_one_each = given.iter().all(|side| side.is_one_each);
        let [partition, gt] = given.map(|side| side.ordinary);
        let [partition, gt] = parallel::both(
            aligned.len(),
            [(Side::Partition, partition), (Side::Gt, gt)],
            |(side, ordinary)| Cover::new(side, ordinary, aligned, policy, &is_scored),
        );
        let sides = [partition?, gt?];
        if is_one_each && sides.iter().all(|side| side.irregular.unassigned == 0) {
            return Ok(None);
        }
        let [clusters, classes] = sides.each_ref().map(|side| side.of_item.iter());
        let meetings = clusters.zip(classes).map(|(a, b)| a.len() as u64 * b.len() as u64).sum();
        if meetings > MAX_MEETINGS {
            return Err(Error::past_limit("meetings of a cluster and a class in an item", MAX_MEETINGS));
        }
        let (weights, (likeness, sharing, table, members)) = (aligned.weights.clone(), Default::default());
        Ok(Some(Self { sides, n, is_scored, weights, meetings, likeness, sharing, table, members }))
    }

    /// The scored items, each with its clusters and its classes.
    pub fn items(&self) -> impl Iterator<Item = (usize, [&[u32]; 2])> + Clone {
        let items = (0..self.is_scored.len()).inspect(|&item| checkpoint_at(item));
        items
            .filter(|&item| self.is_scored[item])
            .map(|item| (item, self.sides.each_ref().map(|side| side.of_item.get(item))))
    }

    /// The items of each cluster, or of each class, ascending.
    pub fn members(&self, side: Side) -> &Lists {
        self.members[side].get_or_init(|| self.sides[side].list_members())
    }

    #[inline]
    pub fn weight(&self, item: usize) -> u64 {
        self.weights.as_ref().map_or(1, |weights| weights.key(item).cast_unsigned())
    }

    pub fn likeness(&self) -> &Likeness {
        self.likeness.get_or_init(|| intersections::likeness(self))
    }

    pub fn sharing(&self) -> std::result::Result<&Sharing, &'static str> {
        self.sharing.get_or_init(|| Sharing::of(self)).as_ref().map_err(|&reason| reason)
    }

    /// A pair is together if it shares any cluster.
    pub fn pairs(&self) -> std::result::Result<Pairs, &'static str> {
        self.sharing().map(Sharing::pairs)
    }

    /// The intersections. A row's cells need not add up to its size.
    pub fn table(&self) -> &Arc<Table> {
        self.table.get_or_init(|| Arc::new(intersections::table(self)))
    }
}
