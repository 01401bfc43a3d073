//! Many short strings in one allocation.

use crate::{Error, Result, Value, ensure_room};

/// UTF-8 strings laid end to end, at most 4 GiB in all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texts {
    bytes: Vec<u8>,
    bounds: Vec<u32>,
}

impl Default for Texts {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl Texts {
    pub fn with_capacity(strings: usize, bytes: usize) -> Self {
        ensure_room(strings.saturating_mul(4).saturating_add(bytes), 1);
        let mut bounds = Vec::with_capacity(strings + 1);
        bounds.push(0);
        Self { bytes: Vec::with_capacity(bytes), bounds }
    }

    #[inline]
    pub fn push(&mut self, text: &[u8]) -> Result<()> {
        let end = u32::try_from(self.bytes.len() + text.len())
            .map_err(|_| Error::past_limit("bytes of text in one column", u32::MAX.into()))?;
        if end as usize > self.bytes.capacity() || self.bounds.len() == self.bounds.capacity() {
            // Either part may double, and so may another column's.
            ensure_room((end as usize).saturating_add(4 * self.bounds.len()), 4);
        }
        self.bytes.extend_from_slice(text);
        self.bounds.push(end);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, at: usize) -> &[u8] {
        &self.bytes[self.bounds[at] as usize..self.bounds[at + 1] as usize]
    }

    pub fn text(&self, at: usize) -> String {
        String::from_utf8_lossy(self.get(at)).into_owned()
    }

    pub fn value(&self, at: usize) -> Value {
        Value::Text(self.text(at))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        self.bounds.windows(2).map(|ends| &self.bytes[ends[0] as usize..ends[1] as usize])
    }
}
