//! Which cell each item fell in.

use foldhash::HashMap;

use crate::align::Aligned;
use crate::count::{Axis, labels_changed};
use crate::policy::Policy;
use crate::{Ids, Label, Result, Table, Treatment, Value, narrow};

/// The items of a comparison: the partition's in their own order, then any that only the ground
/// truth has.
pub struct Items<'a> {
    pub(crate) aligned: &'a Aligned,
    pub(crate) cells: &'a [u32],
}

const UNSCORED: u32 = u32::MAX;

impl Items<'_> {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The item's position in [`Table::cells`]; `None` if it was not scored. A weighted item that was
    /// made into singletons is in the first of them.
    #[inline]
    pub fn cell(&self, item: usize) -> Option<usize> {
        (self.cells[item] != UNSCORED).then(|| self.cells[item] as usize)
    }

    #[inline]
    pub fn weight(&self, item: usize) -> u64 {
        self.aligned.weight(item)
    }

    /// The item's id, or else its position.
    pub fn id(&self, item: usize) -> Value {
        self.aligned.id(item)
    }

    /// The ids that name the item, and its position among them; `None` if no input has ids.
    pub fn id_source(&self, item: usize) -> Option<(&Ids, usize)> {
        self.aligned.id_source(item)
    }

    /// The item's position in the partition and in the ground truth.
    pub fn positions(&self, item: usize) -> [Option<usize>; 2] {
        self.aligned.positions(item)
    }
}

/// Each item's cell. The labels are read again, so this also checks that they still give `table`.
pub(crate) fn locate(aligned: &Aligned, policy: &Policy, table: &Table) -> Result<Vec<u32>> {
    let keys = aligned.labels.each_ref().map(|labels| &labels.keys);
    let margins = table.margins();
    let places = crate::parallel::both(aligned.len(), [0, 1], |side| {
        let labels = margins[side].labels().iter().enumerate();
        let by_key: HashMap<i64, u32> =
            labels.filter_map(|(at, label)| Some((label.key()?, narrow(at)))).collect();
        let axis = Axis::fit(keys[side]);
        let by_number: Vec<u32> = (0..axis.width())
            .map(|number| by_key.get(&axis.key(number)).copied().unwrap_or(UNSCORED))
            .collect();
        let mut places = axis.read_all(keys[side])?;
        places.iter_mut().for_each(|place| *place = by_number[*place as usize]);
        Some(places)
    });
    let [Some(mut cells), Some(classes)] = places else { return Err(labels_changed()) };

    // The cells of singletons, by what the other side is and why they are alone.
    let mut spare: HashMap<_, Vec<u32>> = HashMap::default();
    let mut unfilled: Vec<u64> = table.cells().iter().map(|cell| cell.count).collect();
    let kind = |side: usize, at: usize| match margins[side].labels()[at] {
        Label::Key(_) => Ok(narrow(at)),
        Label::Alone(reason, _) => Err(Some(reason)),
    };
    for (position, (cluster, cell)) in table.entries().enumerate() {
        let kinds = [kind(0, cluster), kind(1, cell.class as usize)];
        if kinds.iter().any(std::result::Result::is_err) {
            spare.entry(kinds).or_default().push(narrow(position));
        }
    }
    spare.values_mut().for_each(|positions| positions.reverse());

    for (item, (place, class)) in cells.iter_mut().zip(classes).enumerate() {
        let (places, weight) = ([*place, class], aligned.weight(item));
        let ordinary = !places.contains(&UNSCORED);
        let dropped = || (0..2).any(|side| policy.treatment(side, keys[side].key(item)) == Treatment::Drop);
        if weight == 0 || (!ordinary && dropped()) {
            *place = UNSCORED;
        } else if ordinary {
            let position = table.position(places[0] as usize, class as usize).ok_or_else(labels_changed)?;
            unfilled[position] = unfilled[position].checked_sub(weight).ok_or_else(labels_changed)?;
            *place = narrow(position);
        } else {
            let kinds = [0, 1].map(|side| {
                if places[side] == UNSCORED {
                    Err(policy.reason(side, keys[side].key(item)))
                } else {
                    Ok(places[side])
                }
            });
            let positions = spare
                .get_mut(&kinds)
                .filter(|positions| positions.len() as u64 >= weight)
                .ok_or_else(labels_changed)?;
            *place = positions[positions.len() - 1];
            positions.truncate(positions.len() - crate::numeric::index(weight));
        }
    }
    Ok(cells)
}
