//! The pairs that have a pattern with many groups, found among the members of those groups.

use super::{Patterns, Sharing};
use crate::{Side, checkpoint, ensure_room, parallel};

/// Pairs that share fewer groups than this on each side, as most do, are summed before they are counted.
const FEW: usize = 4;

/// Counts the pairs of each walked pattern with all later ones.
pub(super) fn count(patterns: &Patterns, sharing: &mut Sharing) {
    if patterns.walked == 0 {
        return;
    }
    let threads = parallel::threads_for(usize::try_from(patterns.steps / 4).unwrap_or(usize::MAX));
    let tasks = (0..threads).map(|first| (first..patterns.walked).step_by(threads));
    parallel::each(tasks.collect(), |own| count_some(patterns, own))
        .iter()
        .for_each(|some| sharing.merge(some));
}

fn count_some(patterns: &Patterns, own: impl Iterator<Item = usize>) -> Sharing {
    let count = patterns.groups.len();
    ensure_room(count, 8 + 4);
    // The clusters that each pattern shares with the one at hand, and above them the classes.
    let mut shared = vec![0u64; count];
    let (mut met, mut sharing) = (vec![0u32; count + 1], Sharing::default());
    for pattern in own {
        let mut known = 0;
        for &group in patterns.groups.get(pattern) {
            let (others, one) =
                (patterns.members_from(group as usize, pattern + 1), [1, 1 << 32][patterns.side_of(group)]);
            checkpoint(others.len() + 8);
            for &other in others {
                met[known] = other;
                known += usize::from(shared[other as usize] == 0);
                shared[other as usize] += one;
            }
        }
        let (weight, mut few) = (u128::from(patterns.weights[pattern]), [[0u64; FEW]; FEW]);
        for &other in &met[..known] {
            let (both, items) =
                (std::mem::take(&mut shared[other as usize]), patterns.weights[other as usize]);
            let counts = [both & u64::from(u32::MAX), both >> 32].map(crate::numeric::index);
            match few.get_mut(counts[Side::Partition]).and_then(|row| row.get_mut(counts[Side::Gt])) {
                Some(sum) => *sum += items,
                None => sharing.add(counts, weight * u128::from(items)),
            }
        }
        for (at, &items) in few.as_flattened().iter().enumerate().filter(|&(_, &items)| items > 0) {
            sharing.add([at / FEW, at % FEW], weight * u128::from(items));
        }
    }
    sharing
}
