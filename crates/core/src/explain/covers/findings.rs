//! Which communities were found, split, merged or missed, in plain words.

use std::cmp::Reverse;

use super::{Outcome, Standings};
use crate::cover::Covers;
use crate::explain::findings::NAMED_PARTS;
use crate::explain::sentences::{self, named, not_listed};
use crate::explain::{Explanation, Finding, FindingKind, Group, Part, Unlisted, least};
use crate::lists::Lists;
use crate::words::{counted, grouped, listed, percent};
use crate::{Comparison, Side, Table, checkpoint_at, ensure_room, narrow};

struct Survey<'a> {
    standings: Standings<'a>,
    outcomes: [Vec<Outcome>; 2],
    parts: [Lists; 2],
    /// Each side's memberships.
    totals: [u64; 2],
}

impl Comparison {
    pub(in crate::explain) fn explain_covers(&self, covers: &Covers, top: usize) -> Explanation {
        let survey = Survey::of(covers);
        ensure_room(top.min(survey.outcomes[0].len() + survey.outcomes[1].len()), 3 << 10);
        let (findings, [merged, split]) = survey.largest(&[FindingKind::Merged, FindingKind::Split], top);
        let (missed, [lost, spurious]) = survey.largest(&[FindingKind::Missed, FindingKind::Spurious], top);
        let (recovered, [unlisted_recovered]) = survey.largest(&[FindingKind::Recovered], top);
        let mut unlisted = Unlisted {
            merged,
            split,
            missed: lost,
            spurious,
            recovered: unlisted_recovered,
            ..Unlisted::default()
        };
        unlisted.text = not_listed(&unlisted, None);
        let pairs = covers.pairs().ok();
        Explanation {
            verdict: self.verdict(),
            summary: survey.summary().into_iter().chain(self.wrong_memberships(covers)).collect(),
            false_pairs: pairs.map(|pairs| pairs.false_positives()),
            missed_pairs: pairs.map(|pairs| pairs.false_negatives()),
            mostly_recovered: survey.count(Side::Gt, Outcome::Found),
            findings,
            absorbed: Vec::new(),
            missed,
            recovered,
            unlisted,
        }
    }

    fn wrong_memberships(&self, covers: &Covers) -> Option<String> {
        let describe = |(side, place): (Side, &str)| {
            let items = covers
                .items()
                .filter(move |(_, own)| own[side].len() > own[side.other()].len())
                .map(|(item, _)| item);
            let count: u64 = items.clone().map(|item| covers.weight(item)).sum();
            (count > 0).then(|| self.aligned.some_items(count, place, items))
        };
        let places = [(Side::Partition, "in too many clusters"), (Side::Gt, "in too few clusters")];
        let phrases = Vec::from_iter(places.into_iter().filter_map(describe));
        (!phrases.is_empty()).then(|| format!("It puts {}.", listed(&phrases, "and")))
    }
}

impl<'a> Survey<'a> {
    fn of(covers: &'a Covers) -> Self {
        let standings = Standings::of(covers);
        let outcomes = Side::BOTH.map(|side| {
            let groups = (0..standings.along(side).len()).inspect(|&at| checkpoint_at(at));
            groups.map(|at| standings.outcome(side, at)).collect()
        });
        let totals = covers.sides.each_ref().map(|side| side.margin.sizes().iter().sum());
        Self { outcomes, parts: Side::BOTH.map(|side| standings.parts(side)), totals, standings }
    }

    fn count(&self, side: Side, outcome: Outcome) -> u64 {
        self.outcomes[side].iter().filter(|&&own| own == outcome).count() as u64
    }

    fn summary(&self) -> Vec<String> {
        let fates = [
            (Outcome::Exact, "found exactly"),
            (Outcome::Found, "mostly found"),
            (Outcome::Split, "split"),
            (Outcome::Merged, "merged with others"),
            (Outcome::Missed, "missed"),
        ];
        let counts = fates.map(|(outcome, fate)| (self.count(Side::Gt, outcome), outcome, fate));
        let present =
            counts.into_iter().filter(|&(count, outcome, _)| count > 0 || outcome == Outcome::Exact);
        let fates = Vec::from_iter(present.map(|(count, _, fate)| format!("{} {fate}", grouped(count))));
        let [clusters, classes] =
            Side::BOTH.map(|side| counted(self.outcomes[side].len() as u64, side.noun()));
        let mut sentences =
            vec![format!("The cover has {clusters} for {classes}: {}.", listed(&fates, "and"))];
        let spurious = self.count(Side::Partition, Outcome::Spurious);
        let verb = if spurious == 1 { "matches" } else { "match" };
        sentences
            .extend((spurious > 0).then(|| format!("{} {verb} no class.", counted(spurious, "cluster"))));
        sentences
    }

    /// The groups that a kind of finding is about.
    fn subjects(&self, kind: FindingKind) -> impl Iterator<Item = usize> + Clone {
        let side = kind.side();
        (0..self.outcomes[side].len()).filter(move |&at| {
            matches!(
                (kind, self.outcomes[side][at]),
                (FindingKind::Merged, Outcome::Merged)
                    | (FindingKind::Split, Outcome::Split)
                    | (FindingKind::Missed, Outcome::Missed)
                    | (FindingKind::Spurious, Outcome::Spurious)
                    | (FindingKind::Recovered, Outcome::Exact | Outcome::Found)
            )
        })
    }

    /// The findings of these kinds with the largest subjects, and how many of each kind are left out.
    fn largest<const N: usize>(&self, kinds: &[FindingKind; N], top: usize) -> (Vec<Finding>, [u64; N]) {
        let candidates = kinds.iter().enumerate().flat_map(|(rank, &kind)| {
            self.subjects(kind).map(move |at| (Reverse(self.standings.size(kind.side(), at)), rank, at))
        });
        let findings = Vec::from_iter(
            least(candidates, top).into_iter().map(|(_, rank, at)| self.finding(kinds[rank], at)),
        );
        let left_out = |kind| {
            self.subjects(kind).count() - findings.iter().filter(|finding| finding.kind == kind).count()
        };
        let left_out = kinds.map(|kind| left_out(kind) as u64);
        (findings, left_out)
    }

    fn finding(&self, kind: FindingKind, at: usize) -> Finding {
        let (side, standings) = (kind.side(), &self.standings);
        let (parts, part_count) = match kind {
            FindingKind::Merged | FindingKind::Split => {
                let all = self.parts[side].get(at);
                let by_overlap =
                    all.iter().map(|&part| (Reverse(standings.overlap(side, at, part as usize)), part));
                let part = |(Reverse(overlap), part): (_, u32)| Part {
                    group: Group::of(standings.table, side.other(), part as usize),
                    overlap,
                };
                (least(by_overlap, NAMED_PARTS).into_iter().map(part).collect(), narrow(all.len()))
            }
            _ => (Vec::from_iter(standings.best_part(side, at)), standings.along(side)[at].meets),
        };
        let subject = Group::of(standings.table, side, at);
        let mut finding = Finding {
            kind,
            share: subject.size as f64 / self.totals[side] as f64,
            subject,
            parts,
            part_count,
            outnumbered_by: None,
            false_pairs: None,
            missed_pairs: None,
            text: String::new(),
        };
        finding.text = sentence(standings.table, &finding, standings.along(side)[at].in_parts);
        finding
    }
}

fn sentence(table: &Table, finding: &Finding, in_parts: u64) -> String {
    let subject = named(table, &finding.subject);
    let closest = finding.parts.first().map(|Part { group, overlap }| {
        format!("{} {}, which has {} of them", group.side.noun(), named(table, group), grouped(*overlap))
    });
    match (finding.kind, closest) {
        (FindingKind::Merged | FindingKind::Split, _) => {
            let others = u64::from(finding.part_count) - finding.parts.len() as u64;
            let mut phrases = Vec::from_iter(finding.parts.iter().map(|part| sentences::part(table, part)));
            phrases.extend((others > 0).then(|| counted(others, "other")));
            let fault = sentences::divided(table, finding, &listed(&phrases, "and"));
            format!("{fault} Together they hold {} of it.", percent(in_parts, finding.subject.size))
        }
        (FindingKind::Missed, None) => format!("Class {subject} is missed: no cluster has any of its items."),
        (FindingKind::Missed, Some(closest)) => {
            format!("Class {subject} is missed. The closest is {closest}.")
        }
        (_, None) => format!("Cluster {subject} matches no class: none has any of its items."),
        (FindingKind::Spurious, Some(closest)) => {
            format!("Cluster {subject} matches no class. The closest is {closest}.")
        }
        (_, Some(closest)) => match &finding.parts[0] {
            Part { group, overlap } if [group.size, finding.subject.size] == [*overlap; 2] => {
                sentences::exact(table, &finding.subject, group)
            }
            _ => format!("Class {subject} is found as {closest}."),
        },
    }
}
