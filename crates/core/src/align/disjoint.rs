//! Whether listed clusters make a partition.

use crate::{Error, ErrorKind, Label, Margin, Options, Partition, Result, Side};

impl Partition {
    /// Refuses listed clusters that share an item.
    pub fn check_disjoint(&self, side: Side) -> Result<()> {
        let Some((ids, (earlier, later))) = self.members().and_then(|ids| Some((ids, ids.first_repeat()?)))
        else {
            return Ok(());
        };
        let item = ids.value(later).quoted();
        let keys = [earlier, later].map(|at| self.labels.keys.key(at));
        let mut groups = Margin::new(&self.labels);
        let [first, second] =
            keys.map(|key| groups.push(Label::Key(key), 1)).map(|at| groups.quoted(at as usize));
        let noun = side.noun();
        let message = if keys[0] == keys[1] {
            format!("The item {item} is repeated in {noun} {first}. Each item must appear once.")
        } else {
            format!(
                "{} {first} and {second} overlap: both hold the item {item}. In a partition, each item is in exactly one {noun}.",
                ["Clusters", "Classes"][side]
            )
        };
        let ask = "Can an item be in several?";
        Err(Error::new(ErrorKind::Choice, message).on_side(side).asking(
            "overlap",
            ask,
            vec![Options::overlap_choice()],
        ))
    }
}
