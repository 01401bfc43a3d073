//! Sizes within a quarter of each other. A function that is smooth in the size is known across
//! the band, to the last bit, from its values at a few nodes.

use crate::numeric::Double;

const NODES: usize = 16;
/// A narrower band has no room for well-spread whole-number nodes.
const NARROWEST: u64 = 48;

pub(super) struct Band<'a> {
    /// `(size, times)`, ascending.
    pub sizes: &'a [(u64, u64)],
    /// `(node, barycentric weight)`. Empty where there are too few sizes to gain anything.
    nodes: Vec<(u64, f64)>,
}

impl<'a> Band<'a> {
    pub fn split(mut sizes: &'a [(u64, u64)]) -> Vec<Self> {
        let mut bands = Vec::new();
        while let Some(&(least, _)) = sizes.first() {
            let (band, rest) = sizes.split_at(sizes.partition_point(|&(size, _)| size <= least + least / 4));
            let width = band[band.len() - 1].0 - least;
            let nodes =
                if band.len() > NODES && width >= NARROWEST { chebyshev(least, width) } else { Vec::new() };
            bands.push(Self { sizes: band, nodes });
            sizes = rest;
        }
        bands
    }

    pub fn largest(&self) -> u64 {
        self.sizes[self.sizes.len() - 1].0
    }

    /// Each node's share in the value at `size`.
    fn shares(&self, size: u64) -> [f64; NODES] {
        if let Some(hit) = self.nodes.iter().position(|&(node, _)| node == size) {
            return std::array::from_fn(|at| f64::from(at == hit));
        }
        let shares: [f64; NODES] =
            std::array::from_fn(|at| self.nodes[at].1 / (size as f64 - self.nodes[at].0 as f64));
        let total: f64 = shares.iter().sum();
        shares.map(|share| share / total)
    }

    /// `smooth` at each size of the band.
    pub fn interpolate(&self, smooth: impl Fn(u64) -> f64) -> Vec<f64> {
        if self.nodes.is_empty() {
            return self.sizes.iter().map(|&(size, _)| smooth(size)).collect();
        }
        let values: Vec<f64> = self.nodes.iter().map(|&(node, _)| smooth(node)).collect();
        let at = |size| self.shares(size).iter().zip(&values).map(|(share, value)| share * value).sum();
        self.sizes.iter().map(|&(size, _)| at(size)).collect()
    }

    /// `(size, weight)` terms that sum a smooth function as the whole band does.
    pub fn weighted_nodes(&self) -> Vec<(u64, f64)> {
        if self.nodes.is_empty() {
            return self.sizes.iter().map(|&(size, times)| (size, times as f64)).collect();
        }
        let mut weights = [Double::ZERO; NODES];
        for &(size, times) in self.sizes {
            for (weight, share) in weights.iter_mut().zip(self.shares(size)) {
                *weight = *weight + (share * times as f64).into();
            }
        }
        self.nodes.iter().zip(weights).map(|(&(node, _), weight)| (node, weight.hi)).collect()
    }
}

/// Chebyshev points moved to distinct whole numbers.
#[expect(clippy::cast_possible_truncation, reason = "a node lies within the band")]
fn chebyshev(least: u64, width: u64) -> Vec<(u64, f64)> {
    let from_end = |at: usize| {
        let fraction = (1.0 - libm::cos(std::f64::consts::PI * at as f64 / (NODES - 1) as f64)) / 2.0;
        (libm::round(fraction * width as f64) as u64).max(at as u64)
    };
    let offsets: [u64; NODES] =
        std::array::from_fn(
            |at| if at < NODES / 2 { from_end(at) } else { width - from_end(NODES - 1 - at) },
        );
    let weight = |offset: u64| {
        let others = offsets.iter().filter(|&&other| other != offset);
        1.0 / others.map(|&other| offset as f64 - other as f64).product::<f64>()
    };
    offsets.iter().map(|&offset| (least + offset, weight(offset))).collect()
}
