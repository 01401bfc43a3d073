//! The values of fixed size that NumPy and HDF5 lay end to end.

use partscore_core::checkpoint_at;

use crate::Values;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
    /// Text that is padded with NULs.
    Bytes,
    /// Likewise, with four bytes a character.
    Utf32,
}

#[derive(Clone, Copy)]
pub struct Scalar {
    kind: Kind,
    pub size: usize,
    is_big_endian: bool,
}

impl Scalar {
    /// `None` for a size that is not read, such as that of a long double.
    pub fn new(kind: Kind, size: usize, is_big_endian: bool) -> Option<Self> {
        let is_read = match kind {
            Kind::Bytes | Kind::Utf32 => size > 0,
            Kind::Float => matches!(size, 2 | 4 | 8),
            _ => matches!(size, 1 | 2 | 4 | 8),
        };
        is_read.then_some(Self { kind, size, is_big_endian })
    }

    pub fn is_integer(self) -> bool {
        matches!(self.kind, Kind::Bool | Kind::Signed | Kind::Unsigned)
    }

    #[inline]
    fn bits(self, bytes: &[u8]) -> u64 {
        let shift_in = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, shift_in) } else { bytes.iter().rev().fold(0, shift_in) }
    }

    #[inline]
    pub fn integer(self, bytes: &[u8]) -> i64 {
        let unused = if self.kind == Kind::Signed { 64 - 8 * self.size } else { 0 };
        (self.bits(bytes) << unused).cast_signed() >> unused
    }

    /// The value at `offset` in each record of `stride` bytes.
    pub fn cells(self, records: &[u8], stride: usize, offset: usize) -> impl Iterator<Item = &[u8]> {
        records.chunks_exact(stride).enumerate().map(move |(at, record)| {
            checkpoint_at(at);
            &record[offset..][..self.size]
        })
    }

    pub fn spelled<'a>(self, cells: impl Iterator<Item = &'a [u8]>) -> Values {
        let mut values = Values::default();
        cells.for_each(|cell| self.spell(cell, &mut values));
        values
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the bits came from that few bytes")]
    fn spell(self, bytes: &[u8], values: &mut Values) {
        match (self.kind, self.size) {
            (Kind::Bool, _) => values.push_bool(self.bits(bytes) != 0),
            (Kind::Signed, _) => values.push_integer(self.integer(bytes)),
            (Kind::Unsigned, _) => values.push_integer(self.bits(bytes)),
            (Kind::Float, 2) => values.push_float(half::f16::from_bits(self.bits(bytes) as u16).to_f32()),
            (Kind::Float, 4) => values.push_float(f32::from_bits(self.bits(bytes) as u32)),
            (Kind::Float, _) => values.push_float(f64::from_bits(self.bits(bytes))),
            (Kind::Bytes, _) => {
                values.push_bytes(&bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |at| at + 1)]);
            }
            (Kind::Utf32, _) => {
                let mut text = String::new();
                for point in bytes.chunks_exact(4).map(|unit| self.bits(unit) as u32) {
                    match char::from_u32(point) {
                        Some(character) => text.push(character),
                        None => text.push_str(&format!("\\u{point:x}")),
                    }
                }
                values.push(text.trim_end_matches('\0'));
            }
        }
    }
}
