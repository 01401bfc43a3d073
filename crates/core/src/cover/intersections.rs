//! The items that each cluster shares with each class, counted a cluster at a time.

use std::ops::Range;

use super::Covers;
use crate::lists::Lists;
use crate::stats::{BestPartners, Likeness};
use crate::{Cell, Side, Table, checkpoint, ensure_room, ensure_room_to_grow, parallel};

const BATCH: usize = 256;

/// Shows `visit` each cluster's cells, in no order. `members` has each cluster's items.
fn for_rows(
    covers: &Covers,
    members: &Lists,
    clusters: Range<usize>,
    mut visit: impl FnMut(usize, &mut [Cell]),
) {
    let classes = &covers.sides[Side::Gt];
    ensure_room(classes.margin.len(), 8 + size_of::<Cell>());
    let (mut counts, mut met, mut row) =
        (vec![0; classes.margin.len()], vec![0; classes.margin.len() + 1], Vec::new());
    for cluster in clusters {
        let mut known = 0;
        for items in members.get(cluster).chunks(BATCH) {
            // A short loop lets the processor wait for many cache misses at once.
            let values = classes.of_item.values();
            let firsts =
                items.iter().filter_map(|&item| values.get(classes.of_item.span(item as usize).start));
            std::hint::black_box(firsts.fold(0, |all, class| all ^ class));
            let mut steps = 0;
            for &item in items {
                let (weight, own) = (covers.weight(item as usize), classes.of_item.get(item as usize));
                steps += 4 + own.len();
                for &class in own {
                    met[known] = class;
                    known += usize::from(counts[class as usize] == 0);
                    counts[class as usize] += weight;
                }
            }
            checkpoint(steps);
        }
        row.clear();
        row.extend(
            met[..known]
                .iter()
                .map(|&class| Cell { class, count: std::mem::take(&mut counts[class as usize]) }),
        );
        visit(cluster, &mut row);
    }
}

/// It keeps no cell.
pub(super) fn likeness(covers: &Covers) -> Likeness {
    let members = covers.sides[Side::Partition].list_members();
    let sizes = covers.sides.each_ref().map(|side| side.margin.sizes());
    let threads = parallel::threads_for(usize::try_from(covers.meetings).unwrap_or(usize::MAX));
    // Each thread gets about as many memberships.
    let first_from =
        |entry: usize| (0..members.len()).take_while(|&at| members.span(at).start < entry).count();
    let shares = parallel::ranges(members.values().len(), threads);
    let shares = shares.into_iter().map(|share| first_from(share.start)..first_from(share.end));
    let found = parallel::each(shares.collect(), |clusters| {
        let mut partners = BestPartners::new(covers.n, sizes);
        for_rows(covers, &members, clusters, |cluster, row| {
            row.iter().for_each(|&cell| partners.add(cluster, cell))
        });
        partners
    });
    found.into_iter().reduce(BestPartners::merged).expect("there is a thread").finish()
}

pub(super) fn table(covers: &Covers) -> Table {
    let members = covers.sides[Side::Partition].list_members();
    let (mut bounds, mut cells) = (vec![0], Vec::new());
    for_rows(covers, &members, 0..members.len(), |_, row| {
        row.sort_unstable_by_key(|cell| cell.class);
        for &cell in &*row {
            ensure_room_to_grow(cells.len(), size_of::<Cell>());
            cells.push(cell);
        }
        bounds.push(cells.len());
    });
    Table::new(covers.sides.each_ref().map(|side| side.margin.clone()), bounds, cells)
}
