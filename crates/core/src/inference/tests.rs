use super::jackknife::leave_one_out;
use super::student::Student;
use crate::{Comparison, Labels, MEASURES, Measure, Options, Partition, Weights};

fn compare(partition: &[u32], gt: &[u32], weights: Option<&[u64]>) -> Comparison {
    let [partition, gt] =
        [partition, gt].map(|labels| Partition { ids: None, labels: Labels::integers(labels.to_vec()) });
    let weights = weights.map(|counts| Weights { ids: None, counts: counts.to_vec().into() });
    Comparison::new(&partition, &gt, weights.as_ref(), &Options::default()).unwrap()
}

#[test]
fn the_jackknife_equals_leaving_each_item_out() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let (entries, heaviest) = (random.usize(2..25), random.choice([1, 1, 4, 60, 3_000]).unwrap());
        let [partition, gt] = [0; 2].map(|_| {
            let labels = random.choice([1, 2, 5, 40]).unwrap();
            (0..entries).map(|_| random.u32(..labels)).collect::<Vec<_>>()
        });
        let weights: Vec<u64> = (0..entries).map(|_| random.u64(1..=heaviest)).collect();
        let whole = compare(&partition, &gt, Some(&weights));
        let item = random.usize(..entries);
        let mut fewer = weights.clone();
        fewer[item] -= 1;
        let (without, cell) =
            (compare(&partition, &gt, Some(&fewer)), whole.items().unwrap().cell(item).unwrap());
        let mut covered = 0;
        for measure in MEASURES {
            if let Ok(values) = leave_one_out(&whole.stats, measure) {
                let want = without.score(measure).unwrap();
                assert!((values[cell] - want).abs() < 1e-11, "{}: {} for {want}", measure.id, values[cell]);
                covered += 1;
            }
        }
        assert_eq!(covered, 26);
    }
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
    let measures = Measure::select(&[] as &[&str]).unwrap();
    for n in [2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7] {
        let [mut partition, gt] = [0; 2].map(|_| (0..n).map(|_| random.u32(..3)).collect::<Vec<_>>());
        let observed = compare(&partition, &gt, None);
        let mut all = Vec::new();
        permutations(&mut partition, 0, &mut |labels| all.push(compare(labels, &gt, None)));
        let mean = |value: &dyn Fn(&Comparison) -> f64| all.iter().map(value).sum::<f64>() / all.len() as f64;

        let chance = observed.chance(&measures);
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
        let centre = mean(&|shuffled| shuffled.pairs().both as f64);
        let variance = mean(&|shuffled| (shuffled.pairs().both as f64 - centre).powi(2));
        match chance.z_score {
            Some(z) => assert!((z * variance.sqrt() - (observed.pairs().both as f64 - centre)).abs() < 1e-11),
            None => assert_eq!(variance, 0.0),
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
