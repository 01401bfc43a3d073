//! Which classes were split, merged, absorbed or recovered.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;

use super::profile::Profiles;
use super::{Axis, Group, Reading, least, sentences};
use crate::{Comparison, Pairs, Table, narrow};

/// The most parts that one finding names.
const NAMED_PARTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A cluster holds items of several classes. Every false pair lies in one such cluster.
    Merged,
    /// A class lies in several clusters. Every missed pair lies in one such class.
    Split,
    /// A class is lost from sight in the cluster that holds the most of it: another class outnumbers
    /// it there, and it takes part in fewer than half of the cluster's pairs.
    Absorbed,
    /// A cluster has exactly the items of a class.
    Recovered,
}

/// A group of the other side, and the items it shares with a finding's subject.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Part {
    pub group: Group,
    pub overlap: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub kind: Kind,
    /// The cluster that merges, or else the class.
    pub subject: Group,
    /// The subject's largest parts, largest first. An absorbed or recovered class names one.
    pub parts: Vec<Part>,
    /// How many parts the subject has, named or not.
    pub part_count: u32,
    /// For an absorbed class, the largest class of the absorbing cluster.
    pub outnumbered_by: Option<Part>,
    /// Those of an absorbed class are also among those of its cluster's merge.
    pub false_pairs: u128,
    pub missed_pairs: u128,
    /// This finding's fraction of all missed pairs if it is a split, or else of all false pairs.
    pub share: f64,
    pub text: String,
}

/// The findings that `top` left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Unlisted {
    pub merged: u64,
    pub split: u64,
    pub absorbed: u64,
    pub recovered: u64,
    /// In the merges left out.
    pub false_pairs: u128,
    /// In the splits left out.
    pub missed_pairs: u128,
    /// `None` if everything is listed.
    pub text: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    pub reading: Reading,
    /// Sentences on the totals.
    pub summary: Vec<String>,
    /// Together in the partition only.
    pub false_pairs: u128,
    /// Together in the ground truth only.
    pub missed_pairs: u128,
    /// The classes that share most, but not all, of their items with a cluster that is mostly theirs.
    pub mostly_recovered: u64,
    /// Merges and splits, by the pairs that each gets wrong.
    pub findings: Vec<Finding>,
    /// A list of their own, because a small class can vanish at the cost of few pairs.
    pub absorbed: Vec<Finding>,
    /// Largest first.
    pub recovered: Vec<Finding>,
    pub unlisted: Unlisted,
}

impl Comparison {
    /// Where the partitions differ, with at most `top` findings in each list.
    pub fn explain(&self, top: usize) -> Explanation {
        let (table, pairs) = (self.table(), self.pairs());
        let totals = [pairs.false_positives(), pairs.false_negatives()];
        let survey = Survey { table, profiles: Profiles::of(table), totals };
        let fates = survey.fates();
        let findings = survey.merges_and_splits(top);
        let absorbed = survey.absorptions(&fates.absorbed, top);
        let recovered = survey.recoveries(&fates.recovered, top);

        let left_out = |axis: Axis, kind: Kind| {
            let divided = survey.profiles.along(axis).iter().filter(|profile| profile.parts() > 1).count();
            (divided - findings.iter().filter(|finding| finding.kind == kind).count()) as u64
        };
        let mut unlisted = Unlisted {
            merged: left_out(Axis::Clusters, Kind::Merged),
            split: left_out(Axis::Classes, Kind::Split),
            absorbed: (fates.absorbed.len() - absorbed.len()) as u64,
            recovered: (fates.recovered.len() - recovered.len()) as u64,
            false_pairs: totals[0] - findings.iter().map(|finding| finding.false_pairs).sum::<u128>(),
            missed_pairs: totals[1] - findings.iter().map(|finding| finding.missed_pairs).sum::<u128>(),
            text: None,
        };
        unlisted.text = sentences::unlisted(&unlisted, totals);
        let counts = [fates.recovered.len() as u64, fates.mostly_recovered, fates.absorbed.len() as u64];
        Explanation {
            reading: self.reading(),
            summary: sentences::summary(self.shape(), totals, counts),
            false_pairs: totals[0],
            missed_pairs: totals[1],
            mostly_recovered: fates.mostly_recovered,
            findings,
            absorbed,
            recovered,
            unlisted,
        }
    }
}

/// What became of the classes.
#[derive(Default)]
struct Fates {
    absorbed: Vec<u32>,
    recovered: Vec<u32>,
    mostly_recovered: u64,
}

struct Survey<'a> {
    table: &'a Table,
    profiles: Profiles,
    /// The false and the missed pairs.
    totals: [u128; 2],
}

impl Survey<'_> {
    fn size(&self, axis: Axis, index: u32) -> u64 {
        axis.margin(self.table).sizes()[index as usize]
    }

    fn part(&self, axis: Axis, index: u32, overlap: u64) -> Part {
        Part { group: axis.group(self.table, index as usize), overlap }
    }

    fn best_part(&self, axis: Axis, index: u32) -> Part {
        let profile = self.profiles.along(axis)[index as usize];
        self.part(axis.other(), profile.best(), profile.overlap())
    }

    fn fates(&self) -> Fates {
        let mut fates = Fates::default();
        for (class, profile) in (0..).zip(self.profiles.along(Axis::Classes)) {
            let home_size = profile.best_size();
            let larger = self.size(Axis::Classes, class).max(home_size);
            if profile.overlap() == larger {
                fates.recovered.push(class);
            } else if 2 * profile.overlap() > larger {
                fates.mostly_recovered += 1;
            } else if 2 * Pairs::among(home_size - profile.overlap()) > Pairs::among(home_size)
                && profile.overlap() < self.profiles.along(Axis::Clusters)[profile.best() as usize].overlap()
            {
                fates.absorbed.push(class);
            }
        }
        fates
    }

    fn finding(&self, kind: Kind, index: u32, parts: Vec<Part>, pairs: u128) -> Finding {
        let axis = if kind == Kind::Merged { Axis::Clusters } else { Axis::Classes };
        let missed = kind == Kind::Split;
        let total = self.totals[usize::from(missed)];
        let mut finding = Finding {
            kind,
            subject: axis.group(self.table, index as usize),
            part_count: self.profiles.along(axis)[index as usize].parts(),
            outnumbered_by: (kind == Kind::Absorbed)
                .then(|| self.best_part(Axis::Clusters, parts[0].group.index)),
            parts,
            false_pairs: if missed { 0 } else { pairs },
            missed_pairs: if missed { pairs } else { 0 },
            share: pairs as f64 / total.max(1) as f64,
            text: String::new(),
        };
        finding.text = sentences::finding(&finding, total);
        finding
    }

    fn merges_and_splits(&self, top: usize) -> Vec<Finding> {
        let candidates = Axis::BOTH.into_iter().flat_map(|axis| {
            let divided = (0..).zip(self.profiles.along(axis)).filter(|(_, profile)| profile.parts() > 1);
            divided.map(move |(at, profile)| (Reverse(profile.parted_pairs(self.size(axis, at))), axis, at))
        });
        let ranked = least(candidates, top);

        // The table is stored by rows, so one pass gathers the columns of all the listed splits.
        let mut is_listed = vec![false; self.table.classes().len()];
        let splits = ranked.iter().filter(|&&(_, axis, _)| axis == Axis::Classes);
        splits.for_each(|&(_, _, class)| is_listed[class as usize] = true);
        let mut columns: HashMap<u32, Vec<(u32, u64)>> = HashMap::default();
        self.table.entries().filter(|(_, cell)| is_listed[cell.class as usize]).for_each(
            |(cluster, cell)| {
                columns.entry(cell.class).or_default().push((narrow(cluster), cell.count));
            },
        );

        let finding = |(Reverse(pairs), axis, index): (_, Axis, u32)| match axis {
            Axis::Clusters => {
                let row = self.table.row(index as usize).iter().map(|cell| (cell.class, cell.count));
                self.finding(Kind::Merged, index, self.largest_parts(Axis::Classes, row), pairs)
            }
            Axis::Classes => {
                let parts = self.largest_parts(Axis::Clusters, columns[&index].iter().copied());
                self.finding(Kind::Split, index, parts, pairs)
            }
        };
        ranked.into_iter().map(finding).collect()
    }

    fn largest_parts(&self, axis: Axis, parts: impl IntoIterator<Item = (u32, u64)>) -> Vec<Part> {
        let keyed = parts.into_iter().map(|(index, count)| (Reverse(count), self.size(axis, index), index));
        let largest = least(keyed, NAMED_PARTS).into_iter();
        largest.map(|(Reverse(count), _, index)| self.part(axis, index, count)).collect()
    }

    /// Absorbing clusters take turns, so that the victims of one blob do not crowd out all others.
    fn absorptions(&self, classes: &[u32], top: usize) -> Vec<Finding> {
        let entry = |&class: &u32| {
            let profile = self.profiles.along(Axis::Classes)[class as usize];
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
            self.finding(Kind::Absorbed, class, vec![self.best_part(Axis::Classes, class)], pairs)
        };
        chosen.into_iter().map(finding).collect()
    }

    fn recoveries(&self, classes: &[u32], top: usize) -> Vec<Finding> {
        let by_size = classes.iter().map(|&class| (Reverse(self.size(Axis::Classes, class)), class));
        let finding =
            |(_, class)| self.finding(Kind::Recovered, class, vec![self.best_part(Axis::Classes, class)], 0);
        least(by_size, top).into_iter().map(finding).collect()
    }
}
