//! One column of a file, stored as suits its values: codes for labels, plain text for ids.

use partscore_core::{IdValues, Ids, Result, Shared, TextEncoder, Texts, narrow, plain_integer};

use crate::cell::{as_text, is_missing, number};

/// How many values show what kind a column is.
const SAMPLE: usize = 256;

pub enum ColumnBuilder {
    Coded(Vec<i32>, TextEncoder),
    Plain(Texts),
    Skipped,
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
            Self::Skipped => {}
        }
        Ok(())
    }

    /// Picks the storage for the remaining rows from those so far. A column that is not `needed`
    /// is kept only if it may hold ids.
    pub fn settle(&mut self, needed: bool) {
        let Self::Coded(codes, encoder) = self else { return };
        let names = encoder.names();
        if !needed && (!nearly_all(names.len(), codes.len()) || Kind::of(names) == Kind::Measurements) {
            *self = Self::Skipped;
        } else if names.len() == codes.len() {
            *self = Self::Plain(std::mem::take(encoder).into_names());
        }
    }

    pub fn finish(self) -> Column {
        let plain = |texts| Column::Plain(Ids::new(IdValues::Written(texts)));
        match self {
            Self::Coded(codes, encoder) if codes.len() == encoder.names().len() => {
                plain(encoder.into_names())
            }
            Self::Coded(codes, encoder) => Column::Coded(Shared::new(codes), encoder.into_names()),
            Self::Plain(texts) => plain(texts),
            Self::Skipped => Column::Coded(Shared::new([]), Texts::default()),
        }
    }
}

pub enum Column {
    /// A code a row, and the distinct values. Some value repeats.
    Coded(Shared<i32>, Texts),
    /// A value a row. The first few thousand are distinct.
    Plain(Ids),
}

/// What a column's values look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    /// Whole numbers, or a few like `2.1` that name subclusters.
    Numbers,
    /// Continuous numbers.
    Measurements,
    Words,
}

impl Kind {
    pub fn of(distinct: &Texts) -> Self {
        let cells = distinct.iter().take(SAMPLE).map(as_text).filter(|cell| !is_missing(cell));
        let Some(numbers) = cells.map(number).collect::<Option<Vec<f64>>>() else { return Self::Words };
        let fractions = numbers.iter().filter(|number| number.fract() != 0.0).count();
        let is_fine = |number: &f64| ((number * 100.0).round() - number * 100.0).abs() > 1e-6;
        let are_shares = numbers.iter().all(|number| (0.0..=1.0).contains(number));
        match fractions {
            _ if numbers.is_empty() => Self::Empty,
            1.. if fractions > 100 || are_shares || numbers.iter().any(is_fine) => Self::Measurements,
            _ => Self::Numbers,
        }
    }
}

pub fn nearly_all(part: usize, whole: usize) -> bool {
    part >= whole - whole / 10
}

impl Column {
    /// Every value at least once, in order of first appearance.
    pub fn texts(&self) -> &Texts {
        match self {
            Self::Coded(_, texts) => texts,
            Self::Plain(ids) => match ids.values() {
                IdValues::Written(texts) => texts,
                _ => unreachable!("a column holds written ids"),
            },
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Coded(codes, _) => codes.len(),
            Self::Plain(ids) => ids.len(),
        }
    }

    pub fn get(&self, row: usize) -> &str {
        as_text(match self {
            Self::Coded(codes, texts) => texts.get(codes[row].cast_unsigned() as usize),
            Self::Plain(_) => self.texts().get(row),
        })
    }

    pub fn kind(&self) -> Kind {
        Kind::of(self.texts())
    }

    pub fn position(&self, cell: &str) -> Option<usize> {
        let at = self.texts().iter().position(|text| text == cell.as_bytes())?;
        match self {
            Self::Coded(codes, _) => codes.iter().position(|&code| code.cast_unsigned() == narrow(at)),
            Self::Plain(_) => Some(at),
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
        }
    }

    /// The values as ids, if all are distinct.
    pub fn ids(&self) -> Option<&Ids> {
        match self {
            Self::Plain(ids) if ids.first_repeat().is_none() => Some(ids),
            _ => None,
        }
    }

    /// Whether the values count the rows, from 0 or from 1.
    pub fn counts_rows(&self) -> bool {
        let counts_from =
            |first| self.texts().iter().zip(first..).all(|(text, n)| plain_integer(text) == Some(n));
        matches!(self, Self::Plain(_)) && (counts_from(0) || counts_from(1))
    }

    /// A code a row, and the distinct values.
    pub fn encoded(&self) -> Result<(Shared<i32>, Texts)> {
        if let Self::Coded(codes, texts) = self {
            return Ok((codes.clone(), texts.clone()));
        }
        let mut encoder = TextEncoder::default();
        let mut codes = Vec::with_capacity(self.len());
        for text in self.texts().iter() {
            codes.push(encoder.code(text)?);
        }
        Ok((Shared::new(codes), encoder.into_names()))
    }

    pub fn without_first_row(&self) -> Result<Self> {
        let mut builder = ColumnBuilder::default();
        (1..self.len()).try_for_each(|row| builder.push(self.get(row).as_bytes()))?;
        Ok(builder.finish())
    }
}
