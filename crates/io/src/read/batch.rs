//! The files of one call, and what is known of them so far.

use partscore_core::Side;

use crate::options::{FileOptions, Format, ReadOptions};
use crate::reading::Picked;
use crate::sheet::Sheet;

/// One side's use of a sheet. A file given on both sides has one sheet and two uses.
pub struct Use {
    pub name: String,
    pub side: Side,
    pub sheet: usize,
    pub options: FileOptions,
    pub picked: Picked,
    pub warnings: Vec<String>,
}

pub struct Batch<'a> {
    pub options: &'a ReadOptions,
    /// One for each file in order, then one for the ground truth.
    pub uses: Vec<Use>,
    /// Empty until all are loaded.
    pub sheets: Vec<Sheet>,
    /// For each sheet, what the other files showed about its format.
    pub answers: Vec<Format>,
}

impl Batch<'_> {
    pub fn sheet(&self, at: usize) -> &Sheet {
        &self.sheets[self.uses[at].sheet]
    }

    pub fn gt(&self) -> Option<usize> {
        Some(self.uses.len() - 1).filter(|&last| self.uses[last].side == Side::Gt)
    }

    /// The use that the others are joined to: the ground truth, or else the first.
    pub fn reference(&self) -> usize {
        self.gt().unwrap_or(0)
    }

    /// The uses that are joined to the reference.
    pub fn others(&self) -> Vec<usize> {
        (0..self.uses.len()).filter(|&at| at != self.reference()).collect()
    }

    pub fn runs(&self) -> &[Use] {
        &self.uses[..self.gt().unwrap_or(self.uses.len())]
    }

    /// The other use of the same sheet.
    pub fn twin(&self, at: usize) -> Option<usize> {
        let gt = self.gt()?;
        let run =
            if at == gt { self.runs().iter().position(|run| run.sheet == self.uses[gt].sheet)? } else { at };
        (self.uses[run].sheet == self.uses[gt].sheet).then_some(if at == gt { run } else { gt })
    }

    /// The use, and then its twin if it has one.
    pub fn with_twin(&self, at: usize) -> impl Iterator<Item = &Use> {
        [Some(at), self.twin(at)].into_iter().flatten().map(|at| &self.uses[at])
    }

    /// Whether the user takes the file's values as written, on either side.
    pub fn is_literal(&self, at: usize) -> bool {
        self.with_twin(at).any(|one| one.options.format.is_literal())
    }

    /// How much work a pass over every file is.
    pub fn rows(&self) -> usize {
        self.sheets.iter().map(|sheet| sheet.rows).fold(0, usize::saturating_add)
    }
}
