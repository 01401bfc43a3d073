//! An auction (Bertsekas) in rounds. Rows bid for columns, and then unsold columns bid for rows. Each
//! round ends within a margin of the best, and the next starts from its prices with a finer margin.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use super::{Matching, NONE, STEPS_A_ROW};
use crate::lists::Lists;
use crate::{Cell, Table, checkpoint, checkpoint_at, ensure_room, narrow};

/// Prices have this many bits below a weight's last. A margin of 1 for every pair then adds up to less than that.
const FINER_BITS: u32 = 32;
/// The first margin is the greatest weight over this.
const FIRST_DIVISOR: i128 = 1 << 10;
const DIVISOR: i128 = 16;

/// The rows, or the columns.
struct Bidders {
    /// Bidder `b`'s cells lie between entries `b` and `b + 1`.
    bounds: Vec<usize>,
    others: Vec<u32>,
    weights: Vec<i64>,
    /// The shares of a matched pair add up to its weight, and of any other to at least that less the margin.
    shares: Vec<i128>,
    partners: Vec<u32>,
}

/// `None` if it would take more than these `steps`.
pub(super) fn hold(table: &Table, weight: impl Fn(usize, Cell) -> i64, mut steps: u64) -> Option<Matching> {
    ensure_room(table.cells().len() + table.clusters().len() + table.classes().len(), 40);
    let mut rows = Bidders::of_rows(table, weight);
    let mut columns = rows.transposed(table.classes().len());
    let most_pairs = rows.len().min(columns.len()) as i128;
    let mut margin = (fine(rows.weights.iter().copied().max().unwrap_or(0)) / FIRST_DIVISOR).max(1);
    loop {
        let unhappy = rows.release_unhappy(&mut columns, margin);
        rows.bid(&mut columns, unhappy, margin, &mut steps)?;
        let unsold = (0..columns.len()).filter(|&at| columns.partners[at] == NONE && columns.shares[at] > 0);
        let unsold = unsold.map(narrow).collect();
        columns.bid(&mut rows, unsold, margin, &mut steps)?;

        let shortfall = margin * most_pairs;
        if shortfall < fine(1) {
            let total: i128 = rows.shares.iter().chain(&columns.shares).sum();
            return Some(Matching::new(rows.partners, (total >> FINER_BITS).cast_unsigned()));
        }
        rows.drop_hopeless_cells(&columns, shortfall);
        columns.drop_hopeless_cells(&rows, shortfall);
        margin = (margin / DIVISOR).max(1);
    }
}

fn fine(weight: i64) -> i128 {
    i128::from(weight) << FINER_BITS
}

impl Bidders {
    fn new(bounds: Vec<usize>, (others, weights): (Vec<u32>, Vec<i64>)) -> Self {
        let count = bounds.len() - 1;
        Self { bounds, others, weights, shares: vec![0; count], partners: vec![NONE; count] }
    }

    fn of_rows(table: &Table, weight: impl Fn(usize, Cell) -> i64) -> Self {
        let ends = (0..table.clusters().len()).map(|row| table.span(row).end);
        let cells = table.entries().enumerate().map(|(at, (_, cell))| (cell.class, weight(at, cell)));
        Self::new([0].into_iter().chain(ends).collect(), cells.unzip())
    }

    fn transposed(&self, count: usize) -> Self {
        let mut owners = Vec::with_capacity(self.others.len());
        (0..self.len()).for_each(|bidder| owners.resize(self.bounds[bidder + 1], narrow(bidder)));
        let cells = Lists::grouped(count, self.others.iter().copied().zip(0..));
        let ends = (0..count).map(|other| cells.span(other).end);
        let cell = |&at: &u32| (owners[at as usize], self.weights[at as usize]);
        Self::new([0].into_iter().chain(ends).collect(), cells.values().iter().map(cell).unzip())
    }

    fn len(&self) -> usize {
        self.shares.len()
    }

    /// What a cell would leave its bidder.
    #[inline(always)]
    fn gain(&self, cell: usize, others: &Self) -> i128 {
        fine(self.weights[cell]) - others.shares[self.others[cell] as usize]
    }

    /// Frees the bidders that could do better by more than the margin, and returns them.
    fn release_unhappy(&mut self, others: &mut Self, margin: i128) -> VecDeque<u32> {
        let mut unhappy = VecDeque::new();
        for bidder in 0..self.len() {
            checkpoint_at(bidder);
            let mut cells = self.bounds[bidder]..self.bounds[bidder + 1];
            if cells.any(|cell| self.gain(cell, others) > self.shares[bidder] + margin) {
                let partner = std::mem::replace(&mut self.partners[bidder], NONE);
                others.partners.get_mut(partner as usize).into_iter().for_each(|other| *other = NONE);
                unhappy.push_back(narrow(bidder));
            }
        }
        unhappy
    }

    /// Lets each free bidder take its best cell, at a price that leaves it just short of its second best.
    fn bid(
        &mut self,
        others: &mut Self,
        mut free: VecDeque<u32>,
        margin: i128,
        steps: &mut u64,
    ) -> Option<()> {
        while let Some(bidder) = free.pop_front() {
            let at = bidder as usize;
            let cells = self.bounds[at]..self.bounds[at + 1];
            checkpoint(cells.len() + 16);
            *steps = steps.checked_sub(cells.len() as u64 + STEPS_A_ROW)?;
            let (mut best, mut second, mut chosen) = (0, 0, 0);
            for cell in cells {
                let gain = self.gain(cell, others);
                chosen = select_unpredictable(gain > best, cell, chosen);
                (best, second) = (best.max(gain), second.max(gain.min(best)));
            }
            self.shares[at] = (second - margin).max(0);
            if best > margin {
                let other = self.others[chosen];
                others.shares[other as usize] += best - self.shares[at];
                self.partners[at] = other;
                let outbid = std::mem::replace(&mut others.partners[other as usize], bidder);
                if outbid != NONE {
                    self.partners[outbid as usize] = NONE;
                    free.push_back(outbid);
                }
            }
        }
        Some(())
    }

    /// The matching is within `shortfall` of the best, so no best one has a cell that loses more than that.
    fn drop_hopeless_cells(&mut self, others: &Self, shortfall: i128) {
        let (mut kept, mut start) = (0, 0);
        for bidder in 0..self.len() {
            checkpoint_at(bidder);
            for cell in start..self.bounds[bidder + 1] {
                let has_hope = self.shares[bidder] - self.gain(cell, others) <= shortfall;
                (self.others[kept], self.weights[kept]) = (self.others[cell], self.weights[cell]);
                kept += usize::from(has_hope);
            }
            start = std::mem::replace(&mut self.bounds[bidder + 1], kept);
        }
    }
}
