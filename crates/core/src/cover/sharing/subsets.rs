//! The pairs of patterns with few groups, with no pair visited.
//!
//! The pairs inside every intersection of `s` clusters and `t` classes add up to a binomial moment: a
//! pair that shares `j` clusters and `k` classes is counted `C(j, s) C(k, t)` times.

use super::patterns::MOST_IN_SUBSETS;
use super::{Patterns, Sharing};
use crate::{checkpoint, ensure_room_to_grow, narrow, parallel};

const SIZES: usize = MOST_IN_SUBSETS + 1;

/// By the number of clusters, and then of classes.
type Moments = [[i128; SIZES]; SIZES];

/// A pattern that lies in the intersection at hand.
#[derive(Clone, Copy)]
struct Member {
    /// The last group of the intersection.
    group: u32,
    pattern: u32,
    /// Where the pattern's later groups start and end among all patterns'.
    later: [u32; 2],
}

/// Counts the pairs among the patterns that are not walked.
pub(super) fn count(patterns: &Patterns, sharing: &mut Sharing) {
    let (groups, work) = (patterns.members.len(), usize::try_from(patterns.steps / 8).unwrap_or(usize::MAX));
    let parts = parallel::map_slices(work, (0..narrow(groups)).collect(), |firsts| {
        let mut search = Search { patterns, members: Vec::new(), moments: [[0; SIZES]; SIZES] };
        firsts.iter().for_each(|&group| search.start_with(group));
        search.moments
    });
    let mut moments: Moments = [[0; SIZES]; SIZES];
    for part in &parts {
        moments.as_flattened_mut().iter_mut().zip(part.as_flattened()).for_each(|(sum, more)| *sum += more);
    }
    // Putting x - 1 for x in a polynomial turns binomial moments into counts. It is done for each side.
    for at in (0..SIZES).flat_map(|done| (done..SIZES - 1).rev()) {
        (0..SIZES).for_each(|classes| moments[at][classes] -= moments[at + 1][classes]);
        moments.iter_mut().for_each(|row| row[at] -= row[at + 1]);
    }
    // The pairs that share nothing are those that are left at the end.
    for (at, &pairs) in moments.as_flattened().iter().enumerate().skip(1).filter(|&(_, &pairs)| pairs != 0) {
        sharing.add([at / SIZES, at % SIZES], pairs.cast_unsigned());
    }
}

/// Visits each intersection that holds two patterns or more.
struct Search<'a> {
    patterns: &'a Patterns,
    /// A stack: the members of each intersection on the way to the one at hand.
    members: Vec<Member>,
    moments: Moments,
}

impl Search<'_> {
    fn start_with(&mut self, group: u32) {
        let patterns = self.patterns;
        self.members.clear();
        for &pattern in patterns.members_from(group as usize, patterns.walked) {
            let (span, own) = (patterns.groups.span(pattern as usize), patterns.groups.get(pattern as usize));
            let later = [span.start + own.partition_point(|&other| other <= group), span.end].map(narrow);
            self.push(Member { group, pattern, later });
        }
        if self.members.len() > 1 {
            self.visit(0, self.members.len(), [0, 0]);
        }
    }

    #[inline]
    fn push(&mut self, member: Member) {
        ensure_room_to_grow(self.members.len(), size_of::<Member>());
        self.members.push(member);
    }

    /// Counts the intersection whose members lie from `start` to `end`, and those within it. Without its
    /// last group it has `shape` clusters and classes.
    fn visit(&mut self, start: usize, end: usize, mut shape: [usize; 2]) {
        let (patterns, top) = (self.patterns, self.members.len());
        shape[patterns.side_of(self.members[start].group)] += 1;
        let (mut items, mut pairs) = (0, 0);
        for at in start..end {
            let Member { pattern, later: [from, to], .. } = self.members[at];
            let weight = u128::from(patterns.weights[pattern as usize]);
            (pairs, items) = (pairs + items * weight, items + weight);
            for place in from..to {
                self.push(Member {
                    group: patterns.groups.values()[place as usize],
                    pattern,
                    later: [place + 1, to],
                });
            }
        }
        self.moments[shape[0]][shape[1]] += pairs.cast_signed();

        let last = self.members.len();
        checkpoint(8 * (end - start + last - top));
        self.members[top..].sort_unstable_by_key(|member| member.group);
        let mut from = top;
        while from < last {
            let group = self.members[from].group;
            let count = self.members[from..last].iter().take_while(|member| member.group == group).count();
            if count > 1 {
                self.visit(from, from + count, shape);
            }
            from += count;
        }
        self.members.truncate(top);
    }
}
