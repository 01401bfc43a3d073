use super::chance::extreme_in_full;
use super::influence::{Detail, Influence};
use super::student::Student;
use crate::measures::Formula;
use crate::{Comparison, Labels, MEASURES, Measure, Options, Partition, Weights};

fn compare(partition: &[u32], gt: &[u32], weights: Option<&[u64]>) -> Comparison {
    let [partition, gt] =
        [partition, gt].map(|labels| Partition { ids: None, labels: Labels::integers(labels.to_vec()) });
    let weights = weights.map(|counts| Weights { ids: None, counts: counts.to_vec().into() });
    Comparison::new(&partition, &gt, weights.as_ref(), &Options::default()).unwrap()
}

/// Labels and weights of a few entries, dense or sparse.
fn random_entries(random: &mut fastrand::Rng) -> ([Vec<u32>; 2], Vec<u64>) {
    let (entries, heaviest) = (random.usize(11..40), random.choice([1, 1, 4, 60, 3_000]).unwrap());
    let sides = [0; 2].map(|_| {
        let labels = random.choice([1, 2, 5, 40]).unwrap();
        (0..entries).map(|_| random.u32(..labels)).collect()
    });
    (sides, (0..entries).map(|_| random.u64(1..=heaviest)).collect())
}

#[test]
fn the_jackknife_equals_leaving_each_item_out() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let ([partition, gt], weights) = random_entries(&mut random);
        let whole = compare(&partition, &gt, Some(&weights));
        let item = random.usize(..weights.len());
        let mut fewer = weights.clone();
        fewer[item] -= 1;
        let without = compare(&partition, &gt, Some(&fewer));
        let cell = whole.items().unwrap().cell(item).unwrap();
        for measure in MEASURES {
            let influence = |comparison| Influence::of(comparison, measure, Detail::ByCell).unwrap();
            let want = match measure.compute {
                Formula::Pairs(_) => without.score(measure).unwrap() - whole.score(measure).unwrap(),
                Formula::BCubed(_) => {
                    influence(&without).leeway.bracket[0] - influence(&whole).leeway.bracket[0]
                }
                _ => continue,
            };
            let got = influence(&whole).changes[influence(&whole).places[cell] as usize].0;
            assert!((got - want).abs() < 1e-11, "{}: {got} for {want}", measure.id);
        }
    }
}

#[test]
fn intervals_hold_their_score_whatever_the_order_and_the_names() {
    let (mut random, mut given) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..200 {
        let (sides, weights) = random_entries(&mut random);
        let one = compare(&sides[0], &sides[1], Some(&weights));
        let [partition, gt] =
            sides.map(|labels| Vec::from_iter(labels.iter().rev().map(|label| label * 7 % 41)));
        let other = compare(&partition, &gt, Some(&Vec::from_iter(weights.into_iter().rev())));
        for measure in MEASURES
            .iter()
            .filter(|measure| !matches!(measure.compute, Formula::Matches(_) | Formula::Table(_)))
        {
            let [narrow, wide] = [0.8, 0.99].map(|level| one.interval(measure, level).unwrap());
            assert_eq!(narrow, other.interval(measure, 0.8).unwrap());
            if narrow.reason.is_none() {
                let ends =
                    [wide.low, narrow.low, Some(narrow.value), narrow.high, wide.high].map(Option::unwrap);
                assert!(
                    ends.is_sorted() && ends.iter().all(|end| end.is_finite()),
                    "{}: {ends:?}",
                    measure.id
                );
                given += 1;
            }
        }
    }
    assert!(given > 4_500);
}

fn permutations(labels: &mut [u32], fixed: usize, visit: &mut impl FnMut(&[u32])) {
    if fixed == labels.len() {
        return visit(labels);
    }
    for at in fixed..labels.len() {
        labels.swap(fixed, at);
        permutations(labels, fixed + 1, visit);
        labels.swap(fixed, at);
    }
}

#[test]
fn chance_equals_enumeration() {
    let mut random = fastrand::Rng::with_seed(6);
    let measures = Measure::defaults(crate::Scoring::Partitions);
    for n in [2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7] {
        let [mut partition, gt] = [0; 2].map(|_| (0..n).map(|_| random.u32(..3)).collect::<Vec<_>>());
        let observed = compare(&partition, &gt, None);
        let mut all = Vec::new();
        permutations(&mut partition, 0, &mut |labels| all.push(compare(labels, &gt, None)));
        let mean = |value: &dyn Fn(&Comparison) -> f64| all.iter().map(value).sum::<f64>() / all.len() as f64;

        let chance = observed.chance(&measures).unwrap();
        let extremes =
            [(0..n).collect(), vec![0; gt.len()]].map(|labels: Vec<u32>| compare(&labels, &gt, None));
        for (measure, baseline) in measures.iter().zip(&chance.baselines) {
            let error = baseline.shuffled.unwrap() - mean(&|shuffled| shuffled.score(measure).unwrap());
            assert!(
                error.abs() < if baseline.exact { 1e-12 } else { 0.12 },
                "{} is off by {error}",
                measure.id
            );
            for (got, extreme) in [baseline.singletons, baseline.one_cluster].into_iter().zip(&extremes) {
                assert!((got.unwrap() - extreme.score(measure).unwrap()).abs() < 1e-15, "{}", measure.id);
            }
        }
        let centre = mean(&|shuffled| shuffled.stats.pairs.both as f64);
        let variance = mean(&|shuffled| (shuffled.stats.pairs.both as f64 - centre).powi(2));
        match chance.z_score {
            Some(z) => {
                assert!((z * variance.sqrt() - (observed.stats.pairs.both as f64 - centre)).abs() < 1e-11)
            }
            None => assert_eq!(variance, 0.0),
        }
    }
}

#[test]
fn the_extremes_of_chance_equal_those_partitions_scores() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..300 {
        let ([_, mut gt], _) = random_entries(&mut random);
        // With one class that holds most items, a disjoint singleton can be its best partner.
        gt.resize(gt.len() + random.choice([0, 300]).unwrap(), 0);
        let observed = compare(&gt, &gt, None);
        for (apart, labels) in [(true, (0..).take(gt.len()).collect()), (false, vec![0; gt.len()])] {
            let (real, stands_in) =
                (compare(&labels, &gt, None), extreme_in_full(&observed.stats.sizes.columns, apart));
            for measure in MEASURES {
                assert_eq!(measure.evaluate(&stands_in), real.score(measure), "{}", measure.id);
            }
        }
    }
}

#[test]
fn student_matches_its_tables() {
    for (degrees, t) in
        [(1.0, 12.706_204_736), (2.0, 4.302_652_730), (5.0, 2.570_581_836), (30.0, 2.042_272_456)]
    {
        assert!((Student::new(degrees).half_width(0.95) - t).abs() < 1e-8);
        assert!((Student::new(degrees).beyond(t) - 0.05).abs() < 1e-9);
    }
}
