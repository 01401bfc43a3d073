//! Findings and tables, against planted faults and against counts taken item by item.

use std::cmp::Reverse;

use partscore_core::explain::{Agreement, Finding, FindingKind, Group, ItemScores, Lean, Pick, Unlisted};
use partscore_core::{
    Comparison, IdValues, Ids, Labels, Measure, Options, Partition, Side, Treatment, Value, Weights,
};

fn partition(labels: Vec<i64>) -> Partition {
    Partition { ids: None, labels: Labels::integers(labels) }
}

/// A comparison of `(cluster, class, count)` cells.
fn from_cells(cells: &[(i64, i64, u64)]) -> Comparison {
    let (clusters, classes) = cells.iter().map(|&(cluster, class, _)| (cluster, class)).unzip();
    let weights = Weights { ids: None, counts: cells.iter().map(|cell| cell.2).collect::<Vec<_>>().into() };
    Comparison::new(&partition(clusters), &partition(classes), Some(&weights), &Options::default()).unwrap()
}

fn label(group: &Group) -> i64 {
    group.label.to_string().parse().unwrap()
}

fn subjects(findings: &[Finding]) -> Vec<(FindingKind, i64)> {
    findings.iter().map(|finding| (finding.kind, label(&finding.subject))).collect()
}

/// Each item's cluster and class.
struct Sample(Vec<[i64; 2]>);

impl Sample {
    /// The count of each label of the other side among the items that have `label` on `side`.
    fn overlaps(&self, side: usize, label: i64) -> Vec<u64> {
        let mut counts = vec![0; 16];
        for item in self.0.iter().filter(|item| item[side] == label) {
            counts[usize::try_from(item[1 - side]).unwrap()] += 1;
        }
        counts
    }

    fn size(&self, side: usize, label: i64) -> u64 {
        self.overlaps(side, label).iter().sum()
    }

    fn shared(&self, cell: [i64; 2]) -> u64 {
        self.0.iter().filter(|&&item| item == cell).count() as u64
    }

    fn pairs(&self, wanted: impl Fn([i64; 2], [i64; 2]) -> bool) -> u128 {
        let later = |at: usize| self.0[at + 1..].iter().filter(|&&other| wanted(self.0[at], other)).count();
        (0..self.0.len()).map(later).sum::<usize>() as u128
    }

    fn wrong_pairs(&self, side: usize, label: i64) -> u128 {
        self.pairs(|a, b| a[side] == label && b[side] == label && a != b)
    }
}

fn samples() -> impl Iterator<Item = (Sample, Comparison)> {
    (0..200).map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let (n, clusters, classes) = (random.usize(1..80), random.i64(1..16), random.i64(1..16));
        let noise = random.f64().powi(2);
        let item = |_| {
            let class = random.i64(0..classes).min(random.i64(0..classes));
            [if random.f64() < noise { random.i64(0..clusters) } else { class % clusters }, class]
        };
        let items: Vec<[i64; 2]> = (0..n).map(item).collect();
        let [ours, gt] = [0, 1].map(|side| partition(items.iter().map(|item| item[side]).collect()));
        (Sample(items), Comparison::new(&ours, &gt, None, &Options::default()).unwrap())
    })
}

#[test]
fn planted_faults_are_found_and_worded() {
    let cells = [(0, 10, 60), (1, 10, 40), (2, 11, 50), (2, 12, 45), (3, 13, 200), (3, 14, 5), (4, 15, 30)];
    let explanation = from_cells(&cells).explain(10);
    let text = partscore_render::findings(&explanation);
    assert_eq!(
        text.split_once('\n').unwrap().1,
        "The partition has 5 clusters for 6 classes: 1 recovered exactly, 3 mostly recovered and 1 absorbed.
It makes 3,250 false pairs (together only in the partition) and 2,400 missed pairs (together only in the \
ground truth).

Merges and splits, worst first:
  1. Class 10 (100 items) is split over 2 clusters: 60 in cluster 0 and 40 in cluster 1. That makes 2,400 \
missed pairs, 100% of all.
  2. Cluster 2 (95 items) merges 2 classes: all 50 of class 11 and all 45 of class 12. That makes 2,250 false \
pairs, 69% of all.
  3. Cluster 3 (205 items) merges 2 classes: all 200 of class 13 and all 5 of class 14. That makes 1,000 false \
pairs, 31% of all.

Absorbed classes:
  1. Class 14 (5 items) is absorbed by cluster 3 (205 items), which holds all of it beside all 200 of class 13. \
That is part of the cluster's merge, and accounts for 1,000 false pairs there.

Recovered classes:
  1. Class 15 (30 items) is exactly cluster 4."
    );
    assert_eq!(
        subjects(&explanation.findings),
        [(FindingKind::Split, 10), (FindingKind::Merged, 2), (FindingKind::Merged, 3)]
    );
}

#[test]
fn a_swallowed_class_shows_beside_larger_faults() {
    let mut cells = vec![(0, 0, 3000), (0, 1, 44), (1, 1, 1), (2, 2, 50_000)];
    for at in 100..130 {
        let even_merge = [(at, at, 2100), (at, at + 100, 2000)];
        let split = [(at + 100, at + 200, 2000), (at + 200, at + 200, 2000)];
        let victim_of_a_blob = [(2, at + 300, 500)];
        cells.extend(even_merge.into_iter().chain(split).chain(victim_of_a_blob));
    }
    let explanation = from_cells(&cells).explain(3);
    assert_eq!(subjects(&explanation.absorbed), [400, 401, 1].map(|class| (FindingKind::Absorbed, class)));
    assert_eq!(explanation.absorbed[2].false_pairs, Some(44 * 3000));
    assert_eq!(explanation.unlisted.absorbed, 28);
}

#[test]
fn a_blob_of_small_classes_comes_first() {
    let blob = (0..400).map(|class| (9999, class, 5));
    let pairs = (0..24).flat_map(|at| [(at, 1000 + at, 50), (at, 2000 + at, 50)]);
    let explanation = from_cells(&pairs.chain(blob).collect::<Vec<_>>()).explain(10);
    let first = &explanation.findings[0];
    assert_eq!((label(&first.subject), first.part_count, first.parts.len()), (9999, 400, 4));
    assert!(first.text.ends_with("and 1,980 from 396 others. That makes 1,995,000 false pairs, 97% of all."));
}

#[test]
fn the_largest_counts_stay_exact() {
    let (large, small) = (999_999_999_997, 3);
    let explanation = from_cells(&[(0, 0, large), (0, 1, small)]).explain(1);
    assert_eq!(explanation.findings[0].false_pairs, Some(u128::from(large * small)));
    assert_eq!(explanation.absorbed[0].outnumbered_by.as_ref().unwrap().overlap, large);
}

#[test]
fn text_stays_short_at_100_000_clusters() {
    let cells: Vec<_> = (0..100_000).flat_map(|at| [(at, at, 9), (at, (at + 1) % 100_000, 1)]).collect();
    let explanation = from_cells(&cells).explain(10);
    assert_eq!(explanation.unlisted.merged + explanation.unlisted.split, 199_990);
    assert!(partscore_render::findings(&explanation).len() < 3000);
}

#[test]
fn readings_follow_the_scores() {
    let two_classes = |kept: u64| [(0, 0, kept), (1, 0, 100 - kept), (1, 1, kept), (0, 1, 100 - kept)];
    for (kept, agreement) in [
        (100, Agreement::Identical),
        (95, Agreement::Strong),
        (94, Agreement::Moderate),
        (86, Agreement::Moderate),
        (85, Agreement::Weak),
        (73, Agreement::Weak),
        (72, Agreement::NearChance),
        (50, Agreement::WorseThanChance),
    ] {
        let reading = from_cells(&two_classes(kept)).verdict();
        assert_eq!((reading.agreement, reading.lean), (Some(agreement), Lean::Balanced), "{}", reading.text);
        assert_eq!(reading.text.contains("rule of thumb"), (73..100).contains(&kept));
        assert_eq!(reading.text.contains("chance"), kept == 50);
    }
    assert_eq!(from_cells(&[(0, 0, 5), (1, 0, 5), (2, 1, 9)]).verdict().lean, Lean::OverClustering);
    assert_eq!(from_cells(&[(0, 0, 5), (0, 1, 5), (1, 2, 9)]).verdict().lean, Lean::UnderClustering);
    assert_eq!(from_cells(&[(0, 0, 70), (0, 1, 9), (1, 0, 6), (1, 1, 60)]).verdict().lean, Lean::Balanced);
    assert_eq!(from_cells(&[(0, 0, 5), (0, 1, 5)]).verdict().lean, Lean::UnderClustering);
}

#[test]
fn chance_is_spoken_of_only_when_shuffling_could_do_as_well() {
    let pure_pieces = Vec::from_iter((0..90).map(|cluster| (cluster, cluster / 9, 10)));
    assert_eq!(
        from_cells(&pure_pieces).verdict().text,
        "Very weak agreement on pairs (ARI 0.1686), though clearly more than shuffled labels give (z = 193). \
         The partition leans to over-clustering, with more splitting than merging (homogeneity 1.0000, completeness 0.5117). \
         AMI is much higher (0.6175), because splitting a class loses most of its pairs but little information."
    );
    let crossed = |side: i64, count| Vec::from_iter((0..side * side).map(|at| (at / side, at % side, count)));
    assert!(from_cells(&crossed(2, 2500)).verdict().text.starts_with("Agreement near chance (ARI -0.0001)"));
    assert!(from_cells(&crossed(20, 1)).verdict().text.starts_with("Agreement worse than chance"));
    let few = from_cells(&[(0, 0, 2), (1, 1, 1), (1, 2, 1), (2, 2, 1)]).verdict();
    assert!(few.text.contains("(ARI 0.3750), but on so few pairs"), "{}", few.text);
}

#[test]
fn the_reason_for_a_higher_ami_follows_the_wrong_pairs() {
    // 90,000 false pairs and 15,000 missed ones, though the entropies lean the other way.
    let mut cells = vec![(0, 0, 300), (0, 1, 300)];
    cells.extend((0..16).map(|piece| (1 + piece, 2 + piece / 4, 25)));
    let text = from_cells(&cells).verdict().text;
    assert!(text.contains("because merging classes makes many false pairs"), "{text}");
}

#[test]
fn a_side_without_pairs_still_leans() {
    let class = |item: i64| if item < 40 { item / 2 } else { item };
    let unmatched = Vec::from_iter((0..1000).map(|item| (item, class(item), 1)));
    assert_eq!(from_cells(&unmatched).verdict().lean, Lean::OverClustering);
    let overmatched = Vec::from_iter((0..1000).map(|item| (class(item), item, 1)));
    assert_eq!(from_cells(&overmatched).verdict().lean, Lean::UnderClustering);
}

#[test]
fn a_lean_is_named_only_when_it_matters() {
    let mut six = Vec::from_iter((0..6).map(|class| (class, class, 100)));
    six.push((0, 1, 17));
    assert_eq!(from_cells(&six).verdict().lean, Lean::Balanced);
    // Homogeneity is 1 and completeness 0.96, yet a third of the true pairs are missed.
    let halves =
        Vec::from_iter((0..100_000).flat_map(|class| [(2 * class, class, 8), (2 * class + 1, class, 2)]));
    let verdict = from_cells(&halves).verdict();
    assert!(verdict.lean == Lean::OverClustering && verdict.text.contains("pair recall 0.6444"));
}

#[test]
fn noise_is_mentioned_when_it_drives_the_result() {
    let text = |noisy: usize, noise| {
        let truth = Vec::from_iter((0..200).map(|item| item % 4));
        let found = (0..).zip(&truth).map(|(item, &class)| if item < noisy { -1 } else { class }).collect();
        let options = Options { noise, ..Options::default() };
        Comparison::new(&partition(found), &partition(truth), None, &options).unwrap().verdict().text
    };
    for noise in [None, Some(Treatment::Singleton)] {
        assert!(text(80, noise).ends_with("drives this result: the other items alone have ARI 1.0000."));
    }
    assert!(text(80, Some(Treatment::Drop)).ends_with("only the other 60% of the items."));
    assert!(Treatment::ALL.iter().all(|&noise| !text(4, Some(noise)).contains("noise")));
    assert!(
        !from_cells(&[(-1, -1, 40), (-1, 1, 10), (1, -1, 10), (1, 1, 40)]).verdict().text.contains("noise")
    );
}

#[test]
fn findings_account_for_every_wrong_pair() {
    for (sample, comparison) in samples() {
        let totals = [0, 1].map(|side| sample.pairs(|a, b| a[side] == b[side] && a != b));
        let all = comparison.explain(usize::MAX);
        assert_eq!([all.false_pairs, all.missed_pairs], totals.map(Some));
        assert_eq!(
            all.unlisted,
            Unlisted { false_pairs: Some(0), missed_pairs: Some(0), ..Unlisted::default() }
        );
        assert!(all.findings.is_sorted_by_key(|found| Reverse(found.false_pairs.max(found.missed_pairs))));
        for found in &all.findings {
            let (side, subject) = (usize::from(found.kind == FindingKind::Split), label(&found.subject));
            assert_eq!(
                [found.false_pairs, found.missed_pairs][side],
                Some(sample.wrong_pairs(side, subject))
            );
            let mut overlaps = sample.overlaps(side, subject);
            assert!(
                found
                    .parts
                    .iter()
                    .all(|part| part.overlap == overlaps[usize::try_from(label(&part.group)).unwrap()])
            );
            overlaps.retain(|&count| count > 0);
            overlaps.sort_by_key(|&count| Reverse(count));
            assert_eq!(found.part_count as usize, overlaps.len());
            assert!(found.parts.iter().map(|part| part.overlap).eq(overlaps.into_iter().take(4)));
        }
        for top in [0, 2] {
            let some = comparison.explain(top);
            let (listed, rest) = all.findings.split_at(top.min(all.findings.len()));
            assert_eq!(some.findings, listed);
            assert_eq!(some.unlisted.merged + some.unlisted.split, rest.len() as u64);
            assert_eq!(
                some.unlisted.false_pairs,
                rest.iter().map(|found| found.false_pairs).sum::<Option<u128>>()
            );
            assert_eq!(
                some.unlisted.missed_pairs,
                rest.iter().map(|found| found.missed_pairs).sum::<Option<u128>>()
            );
            assert_eq!(some.unlisted.absorbed + some.absorbed.len() as u64, all.absorbed.len() as u64);
        }
    }
}

#[test]
fn the_fates_of_classes_meet_their_definitions() {
    let mut seen = [0; 2];
    for (sample, comparison) in samples() {
        let all = comparison.explain(usize::MAX);
        for row in comparison.best_matches(Side::Gt) {
            let cell @ [cluster, class] = [label(row.best_match.as_ref().unwrap()), label(&row.group)];
            let with_class =
                sample.pairs(|a, b| a[0] == cluster && b[0] == cluster && (a == cell || b == cell));
            let outnumbered = sample.overlaps(0, cluster).iter().any(|&count| count > sample.shared(cell));
            let absorbed =
                outnumbered && 2 * with_class < sample.pairs(|a, b| a[0] == cluster && b[0] == cluster);
            let recovered = sample.0.iter().all(|item| (item[0] == cluster) == (item[1] == class));
            assert_eq!(subjects(&all.absorbed).contains(&(FindingKind::Absorbed, class)), absorbed);
            assert_eq!(subjects(&all.recovered).contains(&(FindingKind::Recovered, class)), recovered);
            seen = [seen[0] + u32::from(absorbed), seen[1] + u32::from(recovered)];
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn best_matches_equal_brute_force() {
    for (sample, comparison) in samples() {
        for (side, rows) in [comparison.best_matches(Side::Partition), comparison.best_matches(Side::Gt)]
            .into_iter()
            .enumerate()
        {
            assert_eq!(rows.iter().map(|row| row.group.size).sum::<u64>(), comparison.n());
            assert!(rows.is_sorted_by_key(|row| Reverse(row.group.size)));
            for row in rows {
                let own = label(&row.group);
                let ranked = (0..).zip(sample.overlaps(side, own));
                let (best, overlap) = ranked
                    .min_by_key(|&(other, count)| (Reverse(count), sample.size(1 - side, other)))
                    .unwrap();
                assert_eq!((label(row.best_match.as_ref().unwrap()), row.overlap), (best, overlap));
                assert_eq!(row.wrong_pairs, Some(sample.wrong_pairs(side, own)));
                let sizes = [sample.size(side, own), sample.size(1 - side, best)].map(|size| size as f64);
                assert_eq!(
                    [row.precision, row.recall],
                    [side, 1 - side].map(|at| overlap as f64 / sizes[at])
                );
                assert!((row.f1 - 2.0 / (1.0 / row.precision + 1.0 / row.recall)).abs() < 1e-15);
            }
        }
    }
}

#[test]
fn item_scores_and_cells_equal_brute_force() {
    for (sample, comparison) in samples() {
        let ItemScores { items, cells, by_cell: scores } = comparison.item_scores().unwrap();
        assert_eq!((items, cells.len()), (None, sample.0.len()));
        for (&item, at) in sample.0.iter().zip(cells.into_iter().map(|cell| cell as usize)) {
            let [precision, recall] =
                [0, 1].map(|side| sample.shared(item) as f64 / sample.size(side, item[side]) as f64);
            let found = [scores.precision[at], scores.recall[at], scores.element_centric[at]];
            assert_eq!(found, [precision, recall, precision.min(recall)]);

            let [cluster, class] =
                [&scores.cluster, &scores.gt_class].map(|column| Pick::One(column[at] as usize));
            let cell = comparison.cell_items(cluster, class, 3).unwrap();
            let positions = (0..).zip(&sample.0).filter(|&(_, &other)| other == item).map(|(at, _)| at);
            assert!(cell.items.into_iter().eq(positions.take(3)));
            assert_eq!(cell.total, sample.shared(item));
        }
    }
}

#[test]
fn matched_pairs_cover_each_group_once_and_give_the_accuracy() {
    for (sample, comparison) in samples() {
        let matched = comparison.matched_pairs().unwrap();
        for pair in &matched.pairs {
            assert_eq!(pair.overlap, sample.shared([label(&pair.cluster), label(&pair.gt_class)]));
        }
        let (mut clusters, mut classes) = (matched.unmatched_clusters, matched.unmatched_classes);
        clusters.extend(matched.pairs.iter().map(|pair| pair.cluster.clone()));
        classes.extend(matched.pairs.iter().map(|pair| pair.gt_class.clone()));
        for (mut groups, count) in [clusters, classes].into_iter().zip(comparison.shape()) {
            groups.sort_by_key(|group| group.index);
            assert!(groups.iter().map(|group| u64::from(group.index)).eq(0..count));
        }
        let accuracy = comparison.score(Measure::find("accuracy").unwrap());
        assert_eq!(accuracy, Ok(matched.matched_items as f64 / comparison.n() as f64));
    }
}

#[test]
fn items_that_were_left_out_are_not_listed() {
    let named = |ids: Vec<i64>, labels| Partition {
        ids: Some(Ids::new(IdValues::Ints(ids.into()))),
        ..partition(labels)
    };
    let (ours, gt) = (named(vec![70, 80, 90, 60], vec![5, 5, 5, 6]), named(vec![90, 70, 60], vec![1, 1, 2]));
    let options = Options { unmatched: Some(Treatment::Drop), ..Options::default() };
    let comparison = Comparison::new(&ours, &gt, None, &options).unwrap();
    let scored = comparison.item_scores().unwrap().items.unwrap();
    assert!(scored.iter().map(|&item| comparison.id(item as usize)).eq([70, 90, 60].map(Value::Int)));
    let cell = |cluster, class| comparison.cell_items(Pick::One(cluster), Pick::One(class), 9);
    assert!(
        cell(0, 0)
            .unwrap()
            .items
            .into_iter()
            .map(|item| comparison.id(item as usize))
            .eq([70, 90].map(Value::Int))
    );
    assert_eq!(cell(0, 1).unwrap().total, 0);
    assert_eq!(cell(0, 2).unwrap_err().message, "No class has the index 2.");
}
