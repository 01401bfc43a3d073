//! The information scores. A sample understates an entropy by what lies in the groups that it missed,
//! and no jackknife can see those.
//!
//! With `ψ(k)` in place of `ln k`, only that part of the bias is left. Groups seen once stand for the
//! unseen (Good and Turing), so each is charged a *rarity*: the nats by which it is less likely than
//! it looks. The data bound the rarity but do not fix it, so the population's score is bracketed.

use std::sync::LazyLock;

use super::Influence;
use super::shapes::{CellShape, Shapes};
use crate::count::{Histogram, Sizes};
use crate::inference::spread::{Leeway, OrDeclined};
use crate::numeric::{Double, index, k_ln_k, unordered_sum};
use crate::stats::{Information, Statistics, Sums};
use crate::{Side, checkpoint};

const EULER: f64 = 0.577_215_664_901_532_9;
/// Unseen clusters and classes may be this many times as many as the least that the sample implies.
const UNSEEN_GROUPS_FACTOR: f64 = 20.0;
/// Near independence the variance of `n I` grows by twice its mean, as a chi-square's does.
const CURVATURE: f64 = 2.0;

pub(super) fn influence(
    stats: &Statistics,
    formula: impl Fn(&Information) -> f64 + Sync,
    shapes: impl Fn() -> Shapes,
) -> OrDeclined<Influence> {
    let Sizes { n, rows, columns, cells } = &stats.sizes;
    let alone = [rows, columns].map(|sizes| sizes.times(1));
    if let Some(side) = Side::BOTH.into_iter().find(|&side| 2 * alone[side] > *n) {
        return Err([
            "Most items are alone in their cluster, so the sample cannot show the entropy of the clusters. The pair scores, such as ARI, do not need it.",
            "Most items are alone in their class, so the sample cannot show the entropy of the classes. The pair scores, such as ARI, do not need it.",
        ][side]);
    }
    let shapes = shapes();
    let rarity = Rarity::new(&stats.sizes, &shapes);
    let score = |sums: Sums| formula(&Information::of_sums(sums));

    // The unseen cells lie anywhere that their clusters and classes allow, or in as few places as can be.
    let margins = Side::BOTH.map(|side| total([rows, columns][side], rarity.groups[side]));
    let with_cells =
        |cells| Sums { n: *n, whole: term(*n, 0.0), rows: margins[0], columns: margins[1], cells };
    let seen_once = shapes.per_item(|shape| if shape.count == 1 { rarity.scattered(shape) } else { 0.0 });
    let scattered = with_cells(total(cells, 0.0) - unordered_sum(seen_once.iter().copied()).into());
    let clumped = with_cells(margins.into_iter().fold(total(cells, rarity.clumped), Double::min));

    let estimate = score(scattered);
    let mut leeway = Leeway::at(estimate);
    leeway.allow_value(score(clumped));
    // Unseen groups may be many more, and an item of a rarer group lies in a rarer cell too.
    let [in_rows, in_columns] = alone.map(|alone| alone as f64 * libm::log(UNSEEN_GROUPS_FACTOR));
    for (sums, in_cells) in [(scattered, in_rows + in_columns), (clumped, in_rows.max(in_columns))] {
        leeway.allow_value(score(moved(sums, [-in_rows, -in_columns, -in_cells])));
    }

    let [one_fewer, one_more] = [n - 1, n + 1].map(|n| {
        let whole = term(n, 0.0);
        move |sums| Sums { n, whole, ..sums }
    });
    for shape in shapes.extremes(stats) {
        checkpoint(256);
        for (sums, of_cell) in [(scattered, rarity.scattered(shape)), (clumped, rarity.clumped)] {
            leeway.allow_step(score(one_more(moved(sums, rarity.gains(shape, of_cell)))) - score(sums));
        }
    }
    leeway.allow_step(score(moved(scattered, [0.0, 0.0, CURVATURE])) - estimate);

    let changes = shapes.per_item(|shape| {
        let of_cell = if shape.count <= 2 { rarity.scattered(shape) } else { 0.0 };
        let losses = rarity.gains(shape.shrunk(), of_cell).map(|gain| -gain);
        score(one_fewer(moved(scattered, losses))) - estimate
    });
    Ok(Influence { changes, leeway, places: shapes.places })
}

/// The sums with something added to those over rows, columns and cells.
fn moved(sums: Sums, [rows, columns, cells]: [f64; 3]) -> Sums {
    Sums {
        rows: sums.rows + rows.into(),
        columns: sums.columns + columns.into(),
        cells: sums.cells + cells.into(),
        ..sums
    }
}

/// The rarity of a group that was seen once. It is about `ln(1 + 1/λ)`, where `λ` is the mean count of
/// such groups in a sample of this size.
struct Rarity {
    /// Of a cluster and of a class, at least.
    groups: [f64; 2],
    /// Of a cell, at least.
    clumped: f64,
    /// For a cell whose unseen like are spread by the margins, `1/λ` times its margins' sizes.
    room: f64,
    /// The size that a cluster, and a class, of one item would have on average.
    lone_sizes: [f64; 2],
}

impl Rarity {
    fn new(Sizes { n, rows, columns, cells }: &Sizes, shapes: &Shapes) -> Self {
        // Equally likely groups are the least rare, and have `λ = 2 twice / once` (Chao).
        let at_least = |once: u64, twice: f64| libm::log1p(libm::exp(-EULER) * once as f64 / (2.0 * twice));
        let groups = [rows, columns]
            .map(|sizes| at_least(sizes.times(1).saturating_sub(1), sizes.times(2) as f64 + 1.0));
        // Cells of two can be few by luck, so their number is raised by two standard deviations.
        let root = (cells.times(2) as f64 + 1.0).sqrt() + 1.0;
        let area = |&(shape, cells): &(CellShape, u64)| {
            u128::from(shape.cluster) * u128::from(shape.class) * u128::from(cells)
        };
        let empty_area = u128::from(*n).pow(2) - shapes.listed.iter().map(area).sum::<u128>();
        Self {
            groups,
            clumped: at_least(cells.times(1), root * root),
            room: empty_area as f64 / (cells.times(1) + 1) as f64,
            lone_sizes: groups.map(|rarity| libm::exp(-EULER - rarity)),
        }
    }

    /// Of a cell, at most: no spread has more entropy than the product of its margins.
    fn scattered(&self, shape: CellShape) -> f64 {
        // `exp ψ(k)` is close to `k - 1/2`.
        let size = |size: u64, side: Side| if size > 1 { size as f64 - 0.5 } else { self.lone_sizes[side] };
        libm::log1p(self.room / (size(shape.cluster, Side::Partition) * size(shape.class, Side::Gt)))
    }

    /// What one more item in a cell adds to the sums over rows, columns and cells.
    fn gains(&self, shape: CellShape, of_cell: f64) -> [f64; 3] {
        // `(k + 1) ψ(k + 1) - k ψ(k) = ψ(k + 1) + 1`, and a group of one carries its rarity.
        let gain = |size: u64, rarity: f64| match size {
            0 => -EULER - rarity,
            1 => 2.0 - EULER + rarity,
            _ => digamma(size + 1) + 1.0,
        };
        let [of_cluster, of_class] = self.groups;
        [gain(shape.cluster, of_cluster), gain(shape.class, of_class), gain(shape.count, of_cell)]
    }
}

/// `k ψ(k)`, less the rarity of a group of one.
fn term(k: u64, rarity: f64) -> Double {
    k_ln_k(k) + (k as f64 * digamma_less_ln(k) - if k == 1 { rarity } else { 0.0 }).into()
}

fn total(sizes: &Histogram, rarity: f64) -> Double {
    sizes.0.iter().map(|&(size, times)| term(size, rarity) * times as f64).sum()
}

fn digamma(k: u64) -> f64 {
    const LOOKED_UP: u64 = 4096;
    static SMALL: LazyLock<Vec<f64>> = LazyLock::new(|| (1..=LOOKED_UP).map(worked_out).collect());
    fn worked_out(k: u64) -> f64 {
        libm::log(k as f64) + digamma_less_ln(k)
    }
    if k <= LOOKED_UP { SMALL[index(k - 1)] } else { worked_out(k) }
}

/// `ψ(k) - ln k`: a harmonic sum, or for large `k` its asymptotic series.
fn digamma_less_ln(k: u64) -> f64 {
    let inverse = 1.0 / k as f64;
    let square = inverse * inverse;
    match k {
        ..40 => (1..k).map(|term| 1.0 / term as f64).sum::<f64>() - EULER - libm::log(k as f64),
        _ => -inverse / 2.0 - square * (1.0 / 12.0 - square * (1.0 / 120.0 - square / 252.0)),
    }
}
