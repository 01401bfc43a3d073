//! Which classes were split, merged, absorbed or recovered.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;
use ts_rs::TS;

use super::profile::{Profile, Profiles};
use super::{Group, Verdict, least, sentences};
use crate::words::counted;
use crate::{Comparison, Pairs, Side, Table, ensure_room, narrow};

/// The most parts that one finding names.
pub(super) const NAMED_PARTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    /// A cluster holds items of several classes. Every false pair lies in one such cluster.
    Merged,
    /// A class lies in several clusters. Every missed pair lies in one such class.
    Split,
    /// A class is lost from sight in the cluster that holds the most of it: another class outnumbers
    /// it there, and it takes part in fewer than half of the cluster's pairs.
    Absorbed,
    /// A cluster has exactly the items of a class. In covers it is enough that they share most of them.
    Recovered,
    /// In covers, a class that no cluster accounts for.
    Missed,
    /// In covers, a cluster that no class accounts for.
    Spurious,
}

impl FindingKind {
    /// The side of a finding's subject.
    pub(super) fn side(self) -> Side {
        if matches!(self, Self::Merged | Self::Spurious) { Side::Partition } else { Side::Gt }
    }
}

/// A group of the other side, and the items it shares with a finding's subject.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Part {
    pub group: Group,
    pub overlap: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Finding {
    pub kind: FindingKind,
    /// The cluster that merges, or else the class.
    pub subject: Group,
    /// The subject's largest parts, largest first. An absorbed or recovered class names one. Items
    /// outside a sampled ground truth are one part, which comes last.
    pub parts: Vec<Part>,
    /// How many parts the subject has, named or not.
    pub part_count: u32,
    /// For an absorbed class, the largest class of the absorbing cluster.
    pub outnumbered_by: Option<Part>,
    /// Those of an absorbed class are also among those of its cluster's merge. In covers a pair may lie in
    /// several groups, so no finding has any of its own.
    #[ts(type = "bigint | null")]
    pub false_pairs: Option<u128>,
    #[ts(type = "bigint | null")]
    pub missed_pairs: Option<u128>,
    /// This finding's fraction of all missed pairs if it is a split, or else of all false pairs. In
    /// covers it is the subject's fraction of its side's memberships.
    pub share: f64,
    pub text: String,
}

/// The findings that `top` left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Unlisted {
    pub merged: u64,
    pub split: u64,
    pub absorbed: u64,
    pub recovered: u64,
    pub missed: u64,
    pub spurious: u64,
    /// In the merges left out.
    #[ts(type = "bigint | null")]
    pub false_pairs: Option<u128>,
    /// In the splits left out.
    #[ts(type = "bigint | null")]
    pub missed_pairs: Option<u128>,
    /// `None` if everything is listed.
    pub text: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Explanation {
    #[serde(rename = "reading")]
    pub verdict: Verdict,
    /// Sentences on the totals.
    pub summary: Vec<String>,
    /// Together in the partition only. Covers may be too costly to count.
    #[ts(type = "bigint | null")]
    pub false_pairs: Option<u128>,
    /// Together in the ground truth only.
    #[ts(type = "bigint | null")]
    pub missed_pairs: Option<u128>,
    /// The classes that share most, but not all, of their items with a cluster that is mostly theirs.
    pub mostly_recovered: u64,
    /// Merges and splits, by the pairs that each gets wrong or, in covers, by size.
    pub findings: Vec<Finding>,
    /// A list of their own, because a small class can vanish at the cost of few pairs.
    pub absorbed: Vec<Finding>,
    /// In covers, the missed classes and spurious clusters, largest first.
    pub missed: Vec<Finding>,
    /// Largest first.
    pub recovered: Vec<Finding>,
    pub unlisted: Unlisted,
}

impl Comparison {
    /// Where the partitions differ, with at most `top` findings in each list.
    pub fn explain(&self, top: usize) -> Explanation {
        if let Some(covers) = &self.covers {
            return self.explain_covers(covers, top);
        }
        let (table, pairs) = (self.table(), self.stats.pairs);
        let totals = [pairs.false_positives() + pairs_with_outside(table), pairs.false_negatives()];
        let survey = Survey { comparison: self, table, profiles: Profiles::of(table), totals };
        // The classes' outcomes, and findings with their sentences.
        ensure_room(table.classes().len(), 8 + 32);
        ensure_room(top.min(table.clusters().len() + table.classes().len()), 3 << 10);
        let outcomes = survey.outcomes();
        let findings = survey.merges_and_splits(top);
        let absorbed = survey.absorptions(&outcomes.absorbed, top);
        let recovered = survey.recoveries(&outcomes.recovered, top);

        let left_out = |side: Side, kind: FindingKind| {
            let divided = survey.profiles(side).iter().filter(|profile| profile.parts() > 1).count();
            (divided - findings.iter().filter(|finding| finding.kind == kind).count()) as u64
        };
        let mut unlisted = Unlisted {
            merged: left_out(Side::Partition, FindingKind::Merged),
            split: left_out(Side::Gt, FindingKind::Split),
            absorbed: (outcomes.absorbed.len() - absorbed.len()) as u64,
            recovered: (outcomes.recovered.len() - recovered.len()) as u64,
            false_pairs: Some(
                totals[0] - findings.iter().filter_map(|finding| finding.false_pairs).sum::<u128>(),
            ),
            missed_pairs: Some(
                totals[1] - findings.iter().filter_map(|finding| finding.missed_pairs).sum::<u128>(),
            ),
            ..Unlisted::default()
        };
        unlisted.text = sentences::not_listed(&unlisted, Some(totals));
        let counts =
            [outcomes.recovered.len() as u64, outcomes.mostly_recovered, outcomes.absorbed.len() as u64];
        Explanation {
            verdict: self.verdict(),
            summary: sentences::summary(self.shape(), totals, counts, self.sample.is_some()),
            false_pairs: Some(totals[0]),
            missed_pairs: Some(totals[1]),
            mostly_recovered: outcomes.mostly_recovered,
            findings,
            absorbed,
            missed: Vec::new(),
            recovered,
            unlisted,
        }
    }
}

/// The false pairs that join a sampled item to one outside the sample.
fn pairs_with_outside(table: &Table) -> u128 {
    let Some(outside) = table.outside() else { return 0 };
    let cells = table.entries().filter(|(_, cell)| cell.class as usize == outside);
    cells
        .map(|(cluster, cell)| {
            u128::from(cell.count) * u128::from(table.clusters().sizes()[cluster] - cell.count)
        })
        .sum()
}

/// What became of the classes.
#[derive(Default)]
struct Outcomes {
    absorbed: Vec<u32>,
    recovered: Vec<u32>,
    mostly_recovered: u64,
}

struct Survey<'a> {
    comparison: &'a Comparison,
    table: &'a Table,
    profiles: Profiles,
    /// The false and the missed pairs.
    totals: [u128; 2],
}

impl Survey<'_> {
    /// Those of the clusters, or of the classes.
    fn profiles(&self, side: Side) -> &[Profile] {
        &self.profiles.along(side)[..self.table.groups(side)]
    }

    fn size(&self, side: Side, index: u32) -> u64 {
        self.table.margin(side).sizes()[index as usize]
    }

    fn part(&self, side: Side, index: u32, overlap: u64) -> Part {
        Part { group: Group::of(self.table, side, index as usize), overlap }
    }

    fn best_part(&self, side: Side, index: u32) -> Part {
        let profile = self.profiles.along(side)[index as usize];
        self.part(side.other(), profile.best(), profile.overlap())
    }

    fn outcomes(&self) -> Outcomes {
        let mut outcomes = Outcomes::default();
        for (class, profile) in (0..).zip(self.profiles(Side::Gt)) {
            let home_size = profile.best_size();
            let larger = self.size(Side::Gt, class).max(home_size);
            if profile.overlap() == larger {
                outcomes.recovered.push(class);
            } else if 2 * profile.overlap() > larger {
                outcomes.mostly_recovered += 1;
            } else if 2 * Pairs::among(home_size - profile.overlap()) > Pairs::among(home_size)
                && profile.overlap() < self.profiles.along(Side::Partition)[profile.best() as usize].overlap()
            {
                outcomes.absorbed.push(class);
            }
        }
        outcomes
    }

    /// `outside` describes the last part of a merge, if that lies outside a sampled ground truth.
    fn finding(
        &self,
        kind: FindingKind,
        index: u32,
        parts: Vec<Part>,
        pairs: u128,
        outside: Option<String>,
    ) -> Finding {
        let side = kind.side();
        let missed = kind == FindingKind::Split;
        let total = self.totals[usize::from(missed)];
        let mut finding = Finding {
            kind,
            subject: Group::of(self.table, side, index as usize),
            part_count: self.profiles.along(side)[index as usize].parts(),
            outnumbered_by: (kind == FindingKind::Absorbed)
                .then(|| self.best_part(Side::Partition, parts[0].group.index)),
            parts,
            false_pairs: Some(if missed { 0 } else { pairs }),
            missed_pairs: Some(if missed { pairs } else { 0 }),
            share: pairs as f64 / total.max(1) as f64,
            text: String::new(),
        };
        finding.text = sentences::finding(self.table, &finding, pairs, total, outside);
        finding
    }

    fn merges_and_splits(&self, top: usize) -> Vec<Finding> {
        let candidates = Side::BOTH.into_iter().flat_map(|side| {
            let divided = (0..).zip(self.profiles(side)).filter(|(_, profile)| profile.parts() > 1);
            divided.map(move |(at, profile)| (Reverse(profile.parted_pairs(self.size(side, at))), side, at))
        });
        let ranked = least(candidates, top);

        // The table is stored by rows, so one pass gathers the columns of all the listed splits.
        ensure_room(self.table.cells().len().min(top.saturating_mul(self.table.clusters().len())), 32);
        let mut is_listed = vec![false; self.table.classes().len()];
        let splits = ranked.iter().filter(|&&(_, side, _)| side == Side::Gt);
        splits.for_each(|&(_, _, class)| is_listed[class as usize] = true);
        let mut columns: HashMap<u32, Vec<(u32, u64)>> = HashMap::default();
        self.table.entries().filter(|(_, cell)| is_listed[cell.class as usize]).for_each(
            |(cluster, cell)| {
                columns.entry(cell.class).or_default().push((narrow(cluster), cell.count));
            },
        );

        let merges = ranked.iter().filter(|&&(_, side, _)| side == Side::Partition);
        let outsiders = self.comparison.first_outside_items(merges.map(|&(.., cluster)| cluster));
        let finding = |(Reverse(pairs), side, index): (_, Side, u32)| match side {
            Side::Partition => self.merge(index, pairs, &outsiders),
            Side::Gt => {
                let parts = self.largest_parts(Side::Partition, columns[&index].iter().copied());
                self.finding(FindingKind::Split, index, parts, pairs, None)
            }
        };
        ranked.into_iter().map(finding).collect()
    }

    /// `outsiders` are some items outside the sample, by their clusters.
    fn merge(&self, cluster: u32, pairs: u128, outsiders: &HashMap<u32, Vec<usize>>) -> Finding {
        let row = self.table.row(cluster as usize);
        let outside = row.last().filter(|cell| Some(cell.class as usize) == self.table.outside());
        let classes = row[..row.len() - usize::from(outside.is_some())].iter();
        let mut parts = self.largest_parts(Side::Gt, classes.map(|cell| (cell.class, cell.count)));
        let words = outside.map(|cell| {
            parts.truncate(NAMED_PARTS - 1);
            parts.push(self.part(Side::Gt, cell.class, cell.count));
            let place = "outside the sample";
            match outsiders.get(&cluster) {
                Some(items) => self.comparison.aligned.some_items(cell.count, place, items.iter().copied()),
                None => format!("{} {place}", counted(cell.count, "item")),
            }
        });
        self.finding(FindingKind::Merged, cluster, parts, pairs, words)
    }

    fn largest_parts(&self, side: Side, parts: impl IntoIterator<Item = (u32, u64)>) -> Vec<Part> {
        let keyed = parts.into_iter().map(|(index, count)| (Reverse(count), self.size(side, index), index));
        let largest = least(keyed, NAMED_PARTS).into_iter();
        largest.map(|(Reverse(count), _, index)| self.part(side, index, count)).collect()
    }

    /// Absorbing clusters take turns, so that the victims of one blob do not crowd out all others.
    fn absorptions(&self, classes: &[u32], top: usize) -> Vec<Finding> {
        let entry = |&class: &u32| {
            let profile = self.profiles.along(Side::Gt)[class as usize];
            let others = profile.best_size() - profile.overlap();
            (profile.best(), Reverse(u128::from(profile.overlap()) * u128::from(others)), class)
        };
        let mut entries: Vec<_> = classes.iter().map(entry).collect();
        entries.sort_unstable();
        let by_turn = entries.chunk_by(|a, b| a.0 == b.0).flat_map(|victims| {
            victims.iter().enumerate().map(|(turn, &(_, pairs, class))| (turn, pairs, class))
        });
        let mut chosen = least(by_turn, top);
        chosen.sort_unstable_by_key(|&(_, pairs, class)| (pairs, class));
        let finding = |(_, Reverse(pairs), class)| {
            self.finding(FindingKind::Absorbed, class, vec![self.best_part(Side::Gt, class)], pairs, None)
        };
        chosen.into_iter().map(finding).collect()
    }

    fn recoveries(&self, classes: &[u32], top: usize) -> Vec<Finding> {
        let by_size = classes.iter().map(|&class| (Reverse(self.size(Side::Gt, class)), class));
        let finding = |(_, class)| {
            self.finding(FindingKind::Recovered, class, vec![self.best_part(Side::Gt, class)], 0, None)
        };
        least(by_size, top).into_iter().map(finding).collect()
    }
}
