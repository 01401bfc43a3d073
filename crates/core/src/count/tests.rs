use std::collections::BTreeMap;

use super::*;

/// Each builder against a plain map, on columns that reach every kind of axis.
#[test]
fn every_builder_counts_as_a_map_does() {
    let mut random = fastrand::Rng::with_seed(7);
    for items in [0, 1, 5, 100, 3_000, 20_000, 300_000] {
        for round in 0..if items > 20_000 { 8 } else { 40 } {
            let columns = [0; 2].map(|_| {
                let labels = random.choice([1, 3, 40, 300, 5_000, 200_000]).unwrap();
                let spread = random.choice([1, 1, 1, -1_000, 0x1234_5678_9abc_def1]).unwrap();
                let mut keys: Vec<i64> =
                    (0..items).map(|_| random.i64(0..labels).wrapping_mul(spread)).collect();
                if items > 0 && random.bool() {
                    keys[items / 3] = random.choice([-9, i64::MAX, i64::MIN]).unwrap();
                }
                keys
            });
            let heaviest = random.choice([3, 3, i64::from(u32::MAX) / items.max(1) as i64, 1 << 33]).unwrap();
            let weights: Option<Vec<i64>> =
                (round % 4 == 0).then(|| (0..items).map(|_| random.i64(0..heaviest)).collect());
            check(columns, weights);
        }
    }
}

/// Enough rows to be sorted in bands, of which one holds half of the items and the last is short.
#[test]
fn bands_count_as_a_map_does() {
    let mut random = fastrand::Rng::with_seed(8);
    for (spread, has_weights) in [(1, false), (1, true), (0x1234_5678_9abc_def1, false)] {
        let mut rows = Vec::from_iter((0..540_001).chain((0..500_000).map(|_| random.i64(5_000..5_100))));
        random.shuffle(&mut rows);
        let columns = Vec::from_iter(rows.iter().map(|row| row / 3 + random.i64(0..2)));
        let weights = has_weights.then(|| rows.iter().map(|_| random.i64(0..3)).collect());
        check([rows.iter().map(|row| row.wrapping_mul(spread)).collect(), columns], weights);
    }
}

#[test]
fn a_histogram_is_the_same_however_it_was_tallied() {
    let mut random = fastrand::Rng::with_seed(9);
    for (groups, largest) in [(5, 20), (40, 100), (3_000, 100), (3_000, 5_000)] {
        let sizes = Vec::from_iter((0..groups).map(|_| random.u64(0..largest)));
        let mut expected = BTreeMap::new();
        sizes.iter().filter(|&&size| size > 0).for_each(|&size| *expected.entry(size).or_insert(0) += 1);
        let parts = sizes.chunks(groups / 3).map(|sizes| Tally::of(sizes.iter().copied()));
        assert_eq!(Histogram::of(&sizes).0, Vec::from_iter(expected));
        assert_eq!(parts.reduce(Tally::merged).unwrap().finish(), Histogram::of(&sizes));
    }
}

fn check(columns: [Vec<i64>; 2], weights: Option<Vec<i64>>) {
    let items = columns[0].len();
    let mut expected = BTreeMap::new();
    for at in 0..items {
        *expected.entry((columns[0][at], columns[1][at])).or_insert(0) +=
            weights.as_ref().map_or(1, |weights| weights[at].cast_unsigned());
    }
    expected.retain(|_, count| *count > 0);

    let keys = columns.map(Ints::from);
    let Counted { counts, axes } = count([&keys[0], &keys[1]], weights.map(Ints::from).as_ref()).unwrap();
    let parts = counts.fold(Vec::new, |all, entries| {
        let pair = |entry: &Entry| (axes[0].key(entry.cluster as usize), axes[1].key(entry.class as usize));
        all.extend(entries.iter().map(|entry| (pair(entry), entry.count)));
    });
    let mut cells = parts.concat();
    cells.sort_unstable();
    assert_eq!(cells, Vec::from_iter(expected));

    let margin = |side: fn(&(i64, i64)) -> i64| {
        let mut sizes = BTreeMap::new();
        cells.iter().for_each(|(pair, count)| *sizes.entry(side(pair)).or_insert(0) += count);
        Histogram::of(&Vec::<u64>::from_iter(sizes.into_values()))
    };
    let cell_sizes = Histogram::of(&Vec::from_iter(cells.iter().map(|cell| cell.1)));
    assert_eq!(counts.sizes(), Sizes::new(margin(|pair| pair.0), margin(|pair| pair.1), cell_sizes));
}
