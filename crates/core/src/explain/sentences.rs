//! Findings in plain words.

use std::fmt;

use super::{Axis, Explanation, Finding, Kind, Part, Unlisted};
use crate::words::{counted, grouped, listed};

/// A whole percentage that is `0%` only for nothing and `100%` only for everything.
pub(super) fn percent(part: impl Into<u128>, whole: impl Into<u128>) -> String {
    let (part, whole) = (part.into(), whole.into());
    match (200 * part + whole) / (2 * whole).max(1) {
        0 if part > 0 => "under 1%".to_owned(),
        100 if part < whole => "over 99%".to_owned(),
        rounded => format!("{rounded}%"),
    }
}

fn wrong_pairs(pairs: u128, noun: &str, total: u128) -> String {
    format!("{}, {} of all", counted(pairs, noun), percent(pairs, total))
}

/// `3 from class "b"`, `all 40 of class "b"`: what a class gave to a cluster.
fn from_class(Part { group, overlap }: &Part) -> String {
    let (count, label) = (grouped(*overlap), group.label.quoted());
    if *overlap == group.size && group.size > 1 {
        format!("all {count} of class {label}")
    } else {
        format!("{count} from class {label}")
    }
}

fn in_cluster(Part { group, overlap }: &Part) -> String {
    format!("{} in cluster {}", grouped(*overlap), group.label.quoted())
}

/// The named parts, then the others as a count.
fn parts(finding: &Finding, describe: fn(&Part) -> String, preposition: &str) -> String {
    let mut phrases: Vec<String> = finding.parts.iter().map(describe).collect();
    let others = u64::from(finding.part_count) - finding.parts.len() as u64;
    if others > 0 {
        let items = finding.subject.size - finding.parts.iter().map(|part| part.overlap).sum::<u64>();
        phrases.push(format!("{} {preposition} {}", grouped(items), counted(others, "other")));
    }
    listed(&phrases, "and")
}

/// `total` counts all wrong pairs of the finding's sort.
pub(super) fn finding(finding: &Finding, total: u128) -> String {
    let Finding { subject, part_count, .. } = finding;
    let named = format!("{} ({})", subject.label.quoted(), counted(subject.size, "item"));
    let Part { group: home, overlap } = &finding.parts[0];
    match finding.kind {
        Kind::Merged => format!(
            "Cluster {named} merges {}: {}. That makes {}.",
            counted(*part_count, Axis::Classes.noun()),
            parts(finding, from_class, "from"),
            wrong_pairs(finding.false_pairs, "false pair", total),
        ),
        Kind::Split => format!(
            "Class {named} is split over {}: {}. That makes {}.",
            counted(*part_count, Axis::Clusters.noun()),
            parts(finding, in_cluster, "in"),
            wrong_pairs(finding.missed_pairs, "missed pair", total),
        ),
        Kind::Absorbed => format!(
            "Class {named} is absorbed by cluster {} ({}), which holds {} of it beside {}. That makes {}.",
            home.label.quoted(),
            counted(home.size, "item"),
            if *overlap == subject.size { "all".to_owned() } else { counted(*overlap, "item") },
            finding.outnumbered_by.iter().map(from_class).collect::<String>(),
            wrong_pairs(finding.false_pairs, "false pair", total),
        ),
        Kind::Recovered => format!("Class {named} is exactly cluster {}.", home.label.quoted()),
    }
}

pub(super) fn summary(
    [clusters, classes]: [u64; 2],
    [false_pairs, missed_pairs]: [u128; 2],
    [recovered, mostly_recovered, absorbed]: [u64; 3],
) -> Vec<String> {
    let mut fates = vec![format!("{} recovered exactly", grouped(recovered))];
    for (count, fate) in [(mostly_recovered, "mostly recovered"), (absorbed, "absorbed")] {
        fates.extend((count > 0).then(|| format!("{} {fate}", grouped(count))));
    }
    let mut sentences = vec![format!(
        "The partition has {} for {}: {}.",
        counted(clusters, Axis::Clusters.noun()),
        counted(classes, Axis::Classes.noun()),
        listed(&fates, "and"),
    )];
    if false_pairs + missed_pairs > 0 {
        sentences.push(format!(
            "It makes {} (together only in the partition) and {} (together only in the ground truth).",
            counted(false_pairs, "false pair"),
            counted(missed_pairs, "missed pair"),
        ));
    }
    sentences
}

pub(super) fn unlisted(unlisted: &Unlisted, totals: [u128; 2]) -> Option<String> {
    let cost = |pairs, noun, total| format!(" ({})", wrong_pairs(pairs, noun, total));
    let kinds = [
        (unlisted.merged, "merge", cost(unlisted.false_pairs, "false pair", totals[0])),
        (unlisted.split, "split", cost(unlisted.missed_pairs, "missed pair", totals[1])),
        (unlisted.absorbed, "absorbed class", String::new()),
        (unlisted.recovered, "recovered class", String::new()),
    ];
    let present = kinds.into_iter().filter(|&(count, ..)| count > 0);
    let phrases: Vec<String> = present.map(|(count, noun, cost)| counted(count, noun) + &cost).collect();
    (!phrases.is_empty()).then(|| format!("Not listed: {}.", listed(&phrases, "and")))
}

impl Explanation {
    /// The lists that have findings, each under its heading.
    pub fn sections(&self) -> impl Iterator<Item = (&'static str, &[Finding])> {
        let sections = [
            ("Merges and splits, worst first", self.findings.as_slice()),
            ("Absorbed classes", &self.absorbed),
            ("Recovered classes", &self.recovered),
        ];
        sections.into_iter().filter(|(_, findings)| !findings.is_empty())
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.reading.fmt(f)?;
        self.summary.iter().try_for_each(|sentence| write!(f, "\n{sentence}"))?;
        for (heading, findings) in self.sections() {
            write!(f, "\n\n{heading}:")?;
            let width = findings.len().to_string().len();
            for (rank, finding) in (1..).zip(findings) {
                write!(f, "\n  {rank:width$}. {}", finding.text)?;
            }
        }
        self.unlisted.text.iter().try_for_each(|text| write!(f, "\n\n{text}"))
    }
}
