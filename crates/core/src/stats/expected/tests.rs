use super::*;
use crate::numeric::k_ln_k;

/// `E[k ln k]` the slow way: every likely overlap, in double-double.
fn plain(a: u64, b: u64, n: u64) -> Double {
    let start = (a * b / n).max((a + b).saturating_sub(n));
    let ratio = |k: u64| {
        Double::from(u128::from((a - k) * (b - k))) / Double::from(u128::from((k + 1) * (n + k + 1 - a - b)))
    };
    let (mut total, mut sum) = (Double::ONE, k_ln_k(start));
    let mut weight = Double::ONE;
    for k in start..a.min(b) {
        weight = weight * ratio(k);
        (total, sum) = (total + weight, sum + weight * k_ln_k(k + 1));
        if weight.hi < 1e-40 {
            break;
        }
    }
    weight = Double::ONE;
    for k in ((a + b).saturating_sub(n)..start).rev() {
        weight = weight / ratio(k);
        (total, sum) = (total + weight, sum + weight * k_ln_k(k));
        if weight.hi < 1e-40 {
            break;
        }
    }
    sum / total
}

#[test]
fn every_method_agrees_with_the_plain_sum() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..150 {
        let mut side = || -> Vec<u64> {
            let (least, groups) =
                (random.choice([1, 20, 200, 1_000, 20_000]).unwrap(), random.choice([1, 3, 25, 60]).unwrap());
            let most = least + random.choice([1, least / 4, 4 * least]).unwrap();
            (0..groups).map(|_| random.u64(least..=most)).collect()
        };
        let mut sides = [side(), side()];
        let totals = sides.each_ref().map(|sizes| sizes.iter().sum::<u64>());
        let n = totals[0].max(totals[1]) + random.choice([1, 100, 100_000]).unwrap();
        sides.iter_mut().zip(totals).for_each(|(sizes, total)| sizes.push(n - total));
        let [rows, columns] = sides.map(|sizes| Histogram::of(&sizes));
        let pairs = rows.0.iter().flat_map(|row| columns.0.iter().map(move |column| (row, column)));
        let want: Double =
            pairs.map(|(row, column)| plain(row.0, column.0, n) * (row.1 * column.1) as f64).sum();
        // The smallest denominator that an AMI has.
        let room = (rows.size_ln_size() - want).hi.min((columns.size_ln_size() - want).hi);
        let got = cell_sum(&Sizes::new(rows, columns, Histogram::default()));
        assert!(
            (got - want).hi.abs() <= 1e-16 * room + 1e-25,
            "off by {:e} of {room}, n = {n}",
            (got - want).hi
        );
    }
}
