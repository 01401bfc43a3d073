//! A stretch of one column, as text.

use serde::{Deserialize, Serialize};

/// A missing value is an empty text.
#[derive(Default, Serialize, Deserialize)]
pub struct Values {
    pub(crate) texts: String,
    pub(crate) ends: Vec<usize>,
    /// Each row's position among the texts. With none, the texts are the rows.
    pub(crate) codes: Option<Vec<u32>>,
}

impl Values {
    pub fn rows(&self) -> usize {
        self.codes.as_ref().map_or(self.ends.len(), Vec::len)
    }

    /// The file's own codes, if it has a dictionary. That may have unused and repeated texts.
    pub fn codes(&self) -> Option<&[u32]> {
        self.codes.as_deref()
    }

    pub fn text_count(&self) -> usize {
        self.ends.len()
    }

    pub fn text_bytes(&self) -> usize {
        self.texts.len()
    }

    pub fn is_ascii(&self) -> bool {
        self.texts.is_ascii()
    }

    #[inline]
    pub fn text(&self, at: usize) -> &str {
        &self.texts[at.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[at]]
    }

    /// Each row's value.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.rows()).map(|row| self.text(self.codes.as_ref().map_or(row, |codes| codes[row] as usize)))
    }
}
