//! How well each cluster is matched by the best class, and each class by the best cluster.

use std::iter::repeat;

use foldhash::HashMap;

use crate::count::Histogram;
use crate::numeric::{Double, ln, unordered_sum};
use crate::{Cell, CellScores, Side, Table, checkpoint, checkpoint_at, ensure_room, narrow};

/// The scores that follow from the best partners.
#[derive(Clone, Copy)]
pub(crate) struct Likeness {
    pub onmi: Result<f64, &'static str>,
    pub onmi_lfk: f64,
    pub best_match_f1: f64,
    /// Whether both sides have the same sets, equally often.
    pub are_equal: bool,
}

impl Likeness {
    pub fn of_partitions(table: &Table) -> Self {
        Self::of_copied_rows(table, &[])
    }

    /// Where each row stands for so many `copies`, with items of their own.
    pub fn of_copied_rows(table: &Table, copies: &[u64]) -> Self {
        let mut partners = BestPartners::new(table.n(), table.margins().map(|margin| margin.sizes()));
        partners.copies[Side::Partition] = copies;
        table.entries().for_each(|(cluster, cell)| partners.add(cluster, cell));
        partners.finish()
    }
}

/// Entropies of sets of items, times `n`.
struct Entropy {
    n: u64,
    known: HashMap<u64, Double>,
}

impl Entropy {
    /// Two sides of the test for a partner are equal if they differ by less than this, for each item.
    const TIE: f64 = 1e-26;

    /// `-k ln(k/n)`.
    fn term(&mut self, k: u64) -> Double {
        *self.known.entry(k).or_insert_with(|| (ln(self.n) - ln(k)) * k as f64)
    }

    fn of(&mut self, size: u64) -> Double {
        self.term(size) + self.term(self.n - size)
    }

    /// The information that two sets share. It is 0 where one is more like the other's complement.
    fn shared(&mut self, [a, b]: [u64; 2], both: u64) -> f64 {
        let agreeing = self.term(both) + self.term(self.n + both - a - b);
        let differing = self.term(a - both) + self.term(b - both);
        match (agreeing - differing).hi > Self::TIE * self.n as f64 {
            true if a == both && b == both => self.of(both).hi,
            true => ((self.of(a) + self.of(b)) - (agreeing + differing)).hi.max(0.0),
            false => 0.0,
        }
    }
}

/// What is known of one group's partners.
#[derive(Clone, Copy, Default)]
struct Partner {
    /// `ln(n / size)`, roughly.
    rarity: f64,
    f1: f64,
    information: f64,
    /// How many groups of the other side have exactly its items, and one of them.
    twins: u32,
    twin: u32,
}

/// Takes the cells in any order.
pub(crate) struct BestPartners<'a> {
    sizes: [&'a [u64]; 2],
    /// How many groups each stands for. Empty if that is one.
    copies: [&'a [u64]; 2],
    entropy: Entropy,
    ln_n: f64,
    best: [Vec<Partner>; 2],
    /// For each group and size, how many groups of that size it meets. It holds only the sizes at which
    /// a disjoint group could be a partner.
    met: [HashMap<(u32, u64), u64>; 2],
}

impl<'a> BestPartners<'a> {
    pub fn new(n: u64, sizes: [&'a [u64]; 2]) -> Self {
        ensure_room(sizes[0].len() + sizes[1].len(), size_of::<Partner>() + 16);
        let unknown =
            |&size: &u64| Partner { rarity: libm::log(n as f64 / size as f64), ..Partner::default() };
        let best = sizes.map(|sizes| sizes.iter().map(unknown).collect());
        let entropy = Entropy { n, known: HashMap::default() };
        Self { sizes, copies: [&[]; 2], entropy, ln_n: libm::log(n as f64), best, met: Default::default() }
    }

    #[inline]
    pub fn add(&mut self, cluster: usize, Cell { class, count }: Cell) {
        let at = [cluster, class as usize];
        let sizes = Side::BOTH.map(|side| self.sizes[side][at[side]]);
        // Bounds that need no logarithm rule out nearly every stray cell.
        let least_differing = |side: Side| (sizes[side] - count) as f64 * self.best[side][at[side]].rarity;
        let most_agreeing = count as f64 * self.ln_n + (sizes[0] + sizes[1]) as f64;
        let is_stray = 1.001 * most_agreeing < least_differing(Side::Partition) + least_differing(Side::Gt);
        let information = if is_stray { 0.0 } else { self.entropy.shared(sizes, count) };
        let f1 = CellScores::of(count, sizes[0], sizes[1]).f1;
        for side in Side::BOTH {
            let best = &mut self.best[side][at[side]];
            (best.f1, best.information) = (best.f1.max(f1), best.information.max(information));
            if sizes == [count; 2] {
                (best.twins, best.twin) = (best.twins + 1, narrow(at[side.other()]));
            }
            if could_be_disjoint_partners(sizes, self.entropy.n) {
                *self.met[side].entry((narrow(at[side]), sizes[side.other()])).or_default() += 1;
            }
        }
    }

    /// What both have seen, of different cells.
    pub fn merged(mut self, other: Self) -> Self {
        for side in Side::BOTH {
            for (best, more) in self.best[side].iter_mut().zip(&other.best[side]) {
                (best.f1, best.information) = (best.f1.max(more.f1), best.information.max(more.information));
                (best.twins, best.twin) = (best.twins + more.twins, best.twin.max(more.twin));
            }
            other.met[side].iter().for_each(|(&key, count)| *self.met[side].entry(key).or_default() += count);
        }
        self
    }

    /// Among groups that share nothing only the sizes matter, so each size is tried once.
    fn add_disjoint(&mut self, side: Side) {
        let (others, n) = (Histogram::of(self.sizes[side.other()]), self.entropy.n);
        let mut by_size: HashMap<u64, Vec<(f64, u64, u64)>> = HashMap::default();
        for (at, (&size, best)) in self.sizes[side].iter().zip(&mut self.best[side]).enumerate() {
            checkpoint_at(at);
            let candidates = by_size.entry(size).or_insert_with(|| {
                checkpoint(others.0.len());
                let possible =
                    others.0.iter().rev().filter(|&&(other, _)| could_be_disjoint_partners([size, other], n));
                let rated =
                    possible.map(|&(other, times)| (self.entropy.shared([size, other], 0), other, times));
                rated.filter(|&(information, ..)| information > 0.0).collect()
            });
            // The larger a disjoint group, the more it tells.
            let is_free = |&&(_, other, times): &&_| self.met[side].get(&(narrow(at), other)) != Some(&times);
            if let Some(&(information, ..)) = candidates.iter().find(is_free) {
                best.information = best.information.max(information);
            }
        }
    }

    fn are_equal(&self) -> bool {
        Side::BOTH.into_iter().all(|side| {
            let is_paired = |best: &Partner| {
                best.twins > 0 && best.twins == self.best[side.other()][best.twin as usize].twins
            };
            self.best[side].iter().all(is_paired)
        })
    }

    pub fn finish(mut self) -> Likeness {
        if self.are_equal() {
            return Likeness { onmi: Ok(1.0), onmi_lfk: 1.0, best_match_f1: 1.0, are_equal: true };
        }
        Side::BOTH.into_iter().for_each(|side| self.add_disjoint(side));
        let entropies =
            self.sizes.map(|sizes| Vec::from_iter(sizes.iter().map(|&size| self.entropy.of(size).hi)));
        let copies =
            |side: Side| self.copies[side].iter().copied().chain(repeat(1)).take(self.best[side].len());
        let sums = |term: fn(&Partner, f64) -> f64| {
            Side::BOTH.map(|side| {
                let terms =
                    self.best[side].iter().zip(&entropies[side]).map(|(best, &entropy)| term(best, entropy));
                unordered_sum(terms.zip(copies(side)))
            })
        };
        // A side with no groups has matched nothing.
        let mean_of_means = |sums: [f64; 2]| {
            let [a, b] = Side::BOTH.map(|side| sums[side] / copies(side).sum::<u64>().max(1) as f64);
            (a + b) / 2.0
        };
        let (shared, total) = (sums(|best, _| best.information), sums(|_, entropy| entropy));
        let most = total[0].max(total[1]);
        Likeness {
            onmi: (most > 0.0)
                .then(|| (shared[0] + shared[1]) / 2.0 / most)
                .ok_or("no cluster or class tells any items apart"),
            onmi_lfk: mean_of_means(sums(
                |best, entropy| if entropy > 0.0 { best.information / entropy } else { 0.0 },
            )),
            best_match_f1: mean_of_means(sums(|best, _| best.f1)),
            are_equal: false,
        }
    }
}

/// Disjoint groups pass the test for a partner only if they hold most items between them.
#[inline]
fn could_be_disjoint_partners([a, b]: [u64; 2], n: u64) -> bool {
    2 * (a + b) > n && a + b < n
}
