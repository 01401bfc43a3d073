//! Findings in plain words.

use super::{Finding, FindingKind, Group, Part, Unlisted};
use crate::words::{counted, grouped, listed, percent};
use crate::{Side, Table};

fn label(table: &Table, group: &Group) -> String {
    table.margin(group.side).quoted(group.index as usize)
}

fn wrong_pairs(pairs: u128, noun: &str, total: u128) -> String {
    format!("{}, {} of all", counted(pairs, noun), percent(pairs, total))
}

/// `3 in cluster 7`, `3 from class "b"` or `all 40 of class "b"`.
pub(super) fn part(table: &Table, Part { group, overlap }: &Part) -> String {
    let (count, label) = (grouped(*overlap), label(table, group));
    match group.side {
        Side::Partition => format!("{count} in cluster {label}"),
        Side::Gt if *overlap == group.size && group.size > 1 => format!("all {count} of class {label}"),
        Side::Gt => format!("{count} from class {label}"),
    }
}

/// `"b" (40 items)`.
pub(super) fn named(table: &Table, group: &Group) -> String {
    format!("{} ({})", label(table, group), counted(group.size, "item"))
}

/// The sentence for a merge or a split, whose `parts` are in words already.
pub(super) fn divided(table: &Table, finding: &Finding, parts: &str) -> String {
    let (subject, count) = (named(table, &finding.subject), finding.part_count);
    match finding.subject.side {
        Side::Partition => format!("Cluster {subject} merges {}: {parts}.", counted(count, "class")),
        Side::Gt => format!("Class {subject} is split over {}: {parts}.", counted(count, "cluster")),
    }
}

pub(super) fn exact(table: &Table, class: &Group, cluster: &Group) -> String {
    format!("Class {} is exactly cluster {}.", named(table, class), label(table, cluster))
}

/// The named parts, then the others as a count.
fn parts(table: &Table, finding: &Finding, named: &[Part]) -> String {
    let mut phrases: Vec<String> = named.iter().map(|one| part(table, one)).collect();
    let others = u64::from(finding.part_count) - finding.parts.len() as u64;
    if others > 0 {
        let items = finding.subject.size - finding.parts.iter().map(|part| part.overlap).sum::<u64>();
        let preposition = ["from", "in"][finding.subject.side];
        phrases.push(format!("{} {preposition} {}", grouped(items), counted(others, "other")));
    }
    listed(&phrases, "and")
}

/// The finding has `pairs` of the `total` wrong pairs of its sort. `outside` describes a merge's last part, if
/// that lies outside a sampled ground truth.
pub(super) fn finding(
    table: &Table,
    finding: &Finding,
    pairs: u128,
    total: u128,
    outside: Option<String>,
) -> String {
    let (subject, Part { group: home, overlap }) = (&finding.subject, &finding.parts[0]);
    match finding.kind {
        FindingKind::Merged | FindingKind::Split => {
            let fault = match outside {
                Some(outside) => format!(
                    "Cluster {} merges {} with {outside}.",
                    named(table, subject),
                    parts(table, finding, &finding.parts[..finding.parts.len() - 1]),
                ),
                None => divided(table, finding, &parts(table, finding, &finding.parts)),
            };
            let noun = ["false pair", "missed pair"][subject.side];
            format!("{fault} That makes {}.", wrong_pairs(pairs, noun, total))
        }
        FindingKind::Absorbed => format!(
            "Class {} is absorbed by cluster {}, which holds {} of it beside {}. That is part of the cluster's merge, and accounts for {} there.",
            named(table, subject),
            named(table, home),
            if *overlap == subject.size { "all".to_owned() } else { counted(*overlap, "item") },
            finding.outnumbered_by.iter().map(|larger| part(table, larger)).collect::<String>(),
            counted(pairs, "false pair"),
        ),
        _ => exact(table, subject, home),
    }
}

pub(super) fn summary(
    [clusters, classes]: [u64; 2],
    [false_pairs, missed_pairs]: [u128; 2],
    [recovered, mostly_recovered, absorbed]: [u64; 3],
    is_sample: bool,
) -> Vec<String> {
    let mut fates = vec![format!("{} recovered exactly", grouped(recovered))];
    for (count, fate) in [(mostly_recovered, "mostly recovered"), (absorbed, "absorbed")] {
        fates.extend((count > 0).then(|| format!("{} {fate}", grouped(count))));
    }
    let mut sentences = vec![format!(
        "The partition has {} for {}: {}.",
        counted(clusters, Side::Partition.noun()),
        counted(classes, if is_sample { "sampled class" } else { Side::Gt.noun() }),
        listed(&fates, "and"),
    )];
    if false_pairs + missed_pairs > 0 {
        sentences.push(format!(
            "{} makes {} (together only in the partition) and {} (together only in the ground truth).",
            if is_sample { "In pairs that have a sampled item, it" } else { "It" },
            counted(false_pairs, "false pair"),
            counted(missed_pairs, "missed pair"),
        ));
    }
    sentences
}

pub(super) fn not_listed(unlisted: &Unlisted, totals: Option<[u128; 2]>) -> Option<String> {
    let cost = |pairs: Option<u128>, noun, sort: usize| {
        pairs.zip(totals).map_or_else(String::new, |(pairs, totals)| {
            format!(" ({})", wrong_pairs(pairs, noun, totals[sort]))
        })
    };
    let kinds = [
        (unlisted.merged, "merge", cost(unlisted.false_pairs, "false pair", 0)),
        (unlisted.split, "split", cost(unlisted.missed_pairs, "missed pair", 1)),
        (unlisted.absorbed, "absorbed class", String::new()),
        (unlisted.missed, "missed class", String::new()),
        (unlisted.spurious, "spurious cluster", String::new()),
        (unlisted.recovered, "recovered class", String::new()),
    ];
    let present = kinds.into_iter().filter(|&(count, ..)| count > 0);
    let phrases: Vec<String> = present.map(|(count, noun, cost)| counted(count, noun) + &cost).collect();
    (!phrases.is_empty()).then(|| format!("Not listed: {}.", listed(&phrases, "and")))
}
