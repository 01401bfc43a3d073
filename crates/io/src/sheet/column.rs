//! One column of a file, stored as suits its values: codes for labels, plain text for ids.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use partscore_core::{
    IdValues, Ids, Ints, Result, Shared, TextEncoder, Texts, are_measurements, checkpoint, checkpoint_at,
    ensure_room, narrow, plain_integer,
};

use crate::cell::{as_text, is_fraction, is_missing, is_number, number};

/// After this many rows, each column's storage is settled.
pub const SETTLING_ROWS: usize = 4096;
/// How many values show what a column holds.
const SAMPLE: usize = 256;

pub enum ColumnBuilder {
    Coded(Vec<i32>, TextEncoder),
    Plain(Texts),
    Forgotten(Texts),
}

impl Default for ColumnBuilder {
    fn default() -> Self {
        Self::Coded(Vec::new(), TextEncoder::default())
    }
}

impl ColumnBuilder {
    #[inline(always)]
    pub fn push(&mut self, cell: &[u8]) -> Result<()> {
        match self {
            Self::Coded(codes, encoder) => codes.push(encoder.code(cell)?),
            Self::Plain(texts) => texts.push(cell)?,
            Self::Forgotten(_) => {}
        }
        Ok(())
    }

    /// The distinct values so far, until the storage is settled.
    pub fn texts(&self) -> &Texts {
        match self {
            Self::Coded(_, encoder) => encoder.names(),
            Self::Plain(texts) | Self::Forgotten(texts) => texts,
        }
    }

    /// Picks the storage for the remaining rows from those so far.
    pub fn settle(&mut self, is_kept: bool) {
        let Self::Coded(codes, encoder) = self else { return };
        if !is_kept {
            *self = Self::Forgotten(std::mem::take(encoder).into_names());
        } else if encoder.names().len() == codes.len() {
            *self = Self::Plain(std::mem::take(encoder).into_names());
        }
    }

    pub fn finish(self) -> Column {
        let plain = |texts| Column::Plain(Ids::new(IdValues::Written(texts)));
        match self {
            Self::Coded(codes, encoder) if codes.len() == encoder.names().len() => {
                plain(encoder.into_names())
            }
            Self::Coded(codes, encoder) => Column::Coded(Shared::new(codes), encoder.into_names().into()),
            Self::Plain(texts) => plain(texts),
            Self::Forgotten(texts) => Column::Forgotten(texts.into()),
        }
    }
}

/// Cloning shares the values.
#[derive(Clone)]
pub enum Column {
    /// A code a row, and the distinct values. Some value repeats.
    Coded(Shared<i32>, Arc<Texts>),
    /// A value a row. The first few thousand are distinct.
    Plain(Ids),
    /// The distinct values in the first rows of a column that nothing needs.
    Forgotten(Arc<Texts>),
}

/// What a column's values look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Empty,
    /// Whole numbers, or a few like `2.1` that name subclusters.
    Numbers,
    /// Continuous numbers.
    Measurements,
    Words,
}

impl ValueKind {
    /// `distinct` are the values in so many `rows`.
    pub fn of(distinct: &Texts, rows: usize) -> Self {
        let cells = || distinct.iter().map(as_text);
        let present = || cells().take(SAMPLE).filter(|cell| !is_missing(cell));
        let numbers = cells().map(|cell| if is_missing(cell) { Some(f64::NAN) } else { number(cell) });
        match present().next() {
            None => Self::Empty,
            _ if !present().all(is_number) => Self::Words,
            _ if are_measurements(numbers, rows as u64) => Self::Measurements,
            _ => Self::Numbers,
        }
    }
}

/// A copy of the texts, for which there is room.
pub fn copy(texts: &Texts) -> Texts {
    ensure_room(texts.iter().map(|text| text.len() + 4).sum(), 1);
    texts.clone()
}

/// The same number for the same values in any order, and almost never for others.
pub fn unordered_digest(values: impl Iterator<Item = impl Hash>) -> u64 {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    values.enumerate().fold(0, |sum, (at, value)| {
        checkpoint_at(at);
        hasher.hash_one(value).wrapping_add(sum)
    })
}

/// Whether the values count up from 0 or from 1.
pub fn count_up(texts: &Texts) -> bool {
    (0..=1).any(|first| texts.iter().zip(first..).all(|(text, n)| plain_integer(text) == Some(n)))
}

impl Column {
    /// Every value at least once, in order of first appearance.
    pub fn texts(&self) -> &Texts {
        match self {
            Self::Coded(_, texts) | Self::Forgotten(texts) => texts,
            Self::Plain(ids) => match ids.values() {
                IdValues::Written(texts) => texts,
                _ => unreachable!("a column holds written ids"),
            },
        }
    }

    pub fn is_forgotten(&self) -> bool {
        matches!(self, Self::Forgotten(_))
    }

    pub fn get(&self, row: usize) -> &str {
        as_text(self.bytes(row))
    }

    pub fn bytes(&self, row: usize) -> &[u8] {
        match self {
            Self::Coded(codes, texts) => texts.get(codes[row].cast_unsigned() as usize),
            Self::Plain(_) => self.texts().get(row),
            Self::Forgotten(_) => &[],
        }
    }

    pub fn kind(&self) -> ValueKind {
        checkpoint(SAMPLE * 8);
        ValueKind::of(self.texts(), self.len())
    }

    fn len(&self) -> usize {
        match self {
            Self::Coded(codes, _) => codes.len(),
            Self::Plain(ids) => ids.len(),
            Self::Forgotten(_) => SETTLING_ROWS,
        }
    }

    pub fn has_fractions(&self) -> bool {
        self.texts().iter().take(SAMPLE).map(as_text).any(is_fraction)
    }

    /// A digest of how often each value occurs, in whatever order.
    pub fn tally(&self) -> u64 {
        let Self::Coded(codes, texts) = self else { return unordered_digest(self.texts().iter()) };
        ensure_room(texts.len(), size_of::<u32>());
        let mut counts = vec![0u32; texts.len()];
        codes.iter().for_each(|code| counts[code.cast_unsigned() as usize] += 1);
        unordered_digest(texts.iter().zip(counts))
    }

    pub fn position(&self, cell: &str) -> Option<usize> {
        let at = self.texts().iter().position(|text| text == cell.as_bytes())?;
        match self {
            Self::Coded(codes, _) => codes.iter().position(|&code| code.cast_unsigned() == narrow(at)),
            _ => Some(at),
        }
    }

    /// The rows of the first value that repeats: the earlier, then the later.
    pub fn first_repeat(&self) -> Option<(usize, usize)> {
        match self {
            // Until the first repeat, each row's code is its position.
            Self::Coded(codes, _) => {
                let codes = codes.iter().map(|code| code.cast_unsigned() as usize);
                codes.zip(0..).find(|(code, row)| code != row)
            }
            Self::Plain(ids) => ids.first_repeat(),
            Self::Forgotten(_) => None,
        }
    }

    /// The values as ids, if all are distinct.
    pub fn ids(&self) -> Option<&Ids> {
        match self {
            Self::Plain(ids) if ids.first_repeat().is_none() => Some(ids),
            _ => None,
        }
    }

    pub fn is_distinct(&self) -> bool {
        self.ids().is_some()
    }

    /// [`Self::texts`] in the form that can be looked up in another column's.
    pub fn values(&self) -> Ids {
        match self {
            Self::Plain(ids) => ids.clone(),
            _ => Ids::new(IdValues::Written(copy(self.texts()))),
        }
    }

    /// Whether the values count the rows, from 0 or from 1.
    pub fn counts_rows(&self) -> bool {
        let Self::Plain(ids) = self else { return false };
        // Counts of items are parsed as 32-bit integers, once, and the join needs them anyway.
        let steps_by_one = || match ids.integers() {
            Some(Ints::I32(numbers)) => {
                numbers.windows(2).fold(true, |all, pair| all & (pair[1].wrapping_sub(pair[0]) == 1))
            }
            _ => false,
        };
        matches!(self.texts().iter().next(), Some(b"0" | b"1")) && steps_by_one()
    }

    /// Each row's position among the integers, if the values are 0 to n-1 or 1 to n in some order.
    pub fn numbering(&self) -> Option<Vec<i64>> {
        let numbers = self.ids()?.integers()?;
        ensure_room(numbers.len(), 8);
        let keys = (0..numbers.len()).map(|row| numbers.key(row));
        let low = keys.clone().min().filter(|low| (0..=1).contains(low))?;
        (keys.clone().max()? - low == numbers.len() as i64 - 1).then(|| keys.map(|key| key - low).collect())
    }

    /// A code a row, and the distinct values.
    pub fn encoded(&self) -> Result<(Shared<i32>, Arc<Texts>)> {
        if let Self::Coded(codes, texts) = self {
            return Ok((codes.clone(), texts.clone()));
        }
        let mut encoder = TextEncoder::default();
        ensure_room(self.len(), 4);
        let mut codes = Vec::with_capacity(self.len());
        for text in self.texts().iter() {
            checkpoint_at(codes.len());
            codes.push(encoder.code(text)?);
        }
        Ok((Shared::new(codes), encoder.into_names().into()))
    }

    /// Whether both hold the same values, row by row.
    pub fn equals(&self, other: &Self) -> bool {
        self.groups_as(other) && self.texts() == other.texts()
    }

    /// Whether both put the same rows together, whatever they call the groups.
    pub fn groups_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Coded(mine, _), Self::Coded(theirs, _)) => **mine == **theirs,
            (Self::Plain(mine), Self::Plain(theirs)) => {
                mine.same_as(theirs)
                    || (mine.len() == theirs.len() && self.is_distinct() && other.is_distinct())
            }
            _ => false,
        }
    }

    /// A column of so many `rows`, which has these `values`.
    pub fn of(values: impl Iterator<Item = impl AsRef<[u8]>>, rows: usize) -> Result<Self> {
        ensure_room(rows, 3 * size_of::<i32>());
        let mut builder = ColumnBuilder::default();
        for (value, count) in values.zip(1..) {
            checkpoint_at(count);
            builder.push(value.as_ref())?;
            if count == SETTLING_ROWS {
                builder.settle(true);
            }
        }
        Ok(builder.finish())
    }
}
