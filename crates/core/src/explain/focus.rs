//! The groups that a picture must show, whatever their size.

use std::cmp::Reverse;

use super::{Finding, Group, least};
use crate::{Comparison, Error, Result, Side};

/// A picture makes room for one finding in this many groups, and for at least [`FEWEST_FINDINGS`].
const GROUPS_A_FINDING: usize = 5;
const FEWEST_FINDINGS: usize = 3;
/// A split or a merge can be seen from this many of its parts.
const TELLING_PARTS: usize = 2;

/// A cluster or class, by its index in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Focus {
    pub side: Side,
    pub index: usize,
}

impl From<&Group> for Focus {
    fn from(group: &Group) -> Self {
        Self { side: group.side, index: group.index as usize }
    }
}

/// What decides the groups of an [`super::Overview`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    /// The most groups a side.
    pub most: usize,
    pub focus: Option<Focus>,
}

impl Comparison {
    pub(super) fn check_group(&self, Focus { side, index }: Focus) -> Result<()> {
        if index < self.table().margin(side).len() {
            return Ok(());
        }
        Err(Error::invalid(format!("No {} has the index {index}.", side.noun())))
    }

    /// The groups of the other side that share the most items with one, largest first.
    pub(super) fn largest_parts(&self, Focus { side, index }: Focus, most: usize) -> Vec<Focus> {
        let table = self.table();
        let parts =
            table.line(side, index).into_iter().map(|(other, at)| (Reverse(table.cells()[at].count), other));
        let focus = |(_, index): (_, u32)| Focus { side: side.other(), index: index as usize };
        least(parts, most).into_iter().map(focus).collect()
    }

    /// The focus with its parts, and then the worst findings with theirs. The first have the best claim.
    pub(super) fn wanted_groups(&self, Scope { most, focus }: Scope) -> Result<Vec<Focus>> {
        let mut wanted = Vec::new();
        if let Some(focus) = focus {
            self.check_group(focus)?;
            wanted.push(focus);
            wanted.extend(self.largest_parts(focus, most));
        }
        if self.table().margins().iter().all(|margin| margin.len() <= most) {
            return Ok(wanted);
        }
        let top = (most / GROUPS_A_FINDING).max(FEWEST_FINDINGS);
        let explanation = self.explain(top);
        let worst = || explanation.findings.iter().chain(&explanation.missed).take(top);
        let parts =
            |finding: &Finding| Vec::from_iter(finding.parts.iter().map(|part| Focus::from(&part.group)));
        for finding in worst() {
            wanted.push(Focus::from(&finding.subject));
            wanted.extend(parts(finding).into_iter().take(TELLING_PARTS));
        }
        wanted.extend(worst().take(1).flat_map(parts));
        Ok(wanted)
    }
}
