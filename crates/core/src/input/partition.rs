//! One label an item.

use super::{IdKind, Ids, Ints, Labels};

/// Cloning shares the data.
#[derive(Clone)]
pub struct Partition {
    /// As long as `labels`. Without ids, items are known by position.
    pub ids: Option<Ids>,
    pub labels: Labels,
}

impl Partition {
    /// The same partition in the form that is quickest to count again.
    pub fn compacted(&self) -> Self {
        let mut labels = Labels { keys: self.labels.keys.narrowed(), names: self.labels.names.clone() };
        if matches!(labels.keys, Ints::I64(_) | Ints::U64(_)) {
            labels = labels.to_coded();
        }
        Self { ids: self.ids.clone(), labels }
    }

    /// The ids, if they list the members of clusters.
    pub(crate) fn members(&self) -> Option<&Ids> {
        self.ids.as_ref().filter(|ids| ids.kind() == IdKind::Members)
    }
}
