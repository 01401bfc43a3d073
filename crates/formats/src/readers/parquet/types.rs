//! What Parquet's stored integers and bytes stand for.

use parquet::basic::{ConvertedType, LogicalType};
use parquet::schema::types::ColumnDescriptor;

use crate::Values;
use crate::readers::spell::hexadecimal;

/// The most digits in a decimal of 16 bytes.
const DECIMAL_DIGITS: usize = 38;

#[derive(Clone, Copy)]
pub enum Meaning {
    /// Dates and times too stay the counts that they are stored as.
    Plain,
    Unsigned,
    /// With so many digits after the point.
    Decimal(usize),
    Uuid,
    Half,
    Text,
}

impl Meaning {
    pub fn of(column: &ColumnDescriptor) -> Self {
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (Some(LogicalType::Float16), _) => Self::Half,
            (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => Self::Unsigned,
            (_, ConvertedType::DECIMAL) => {
                Self::Decimal(usize::try_from(column.type_scale()).unwrap_or_default().min(DECIMAL_DIGITS))
            }
            (_, ConvertedType::UTF8 | ConvertedType::ENUM | ConvertedType::JSON) => Self::Text,
            _ => Self::Plain,
        }
    }

    pub fn spell_int32(self, value: i32, values: &mut Values) {
        match self {
            Self::Unsigned => values.push_integer(value.cast_unsigned()),
            _ => self.spell_int64(value.into(), values),
        }
    }

    pub fn spell_int64(self, value: i64, values: &mut Values) {
        match self {
            Self::Unsigned => values.push_integer(value.cast_unsigned()),
            Self::Decimal(scale) => values.push(&decimal(value.into(), scale)),
            _ => values.push_integer(value),
        }
    }

    #[inline]
    pub fn spell_bytes(self, bytes: &[u8], values: &mut Values) {
        match (self, bytes) {
            (Self::Decimal(scale), [first, rest @ ..]) if bytes.len() <= size_of::<i128>() => {
                let number = rest
                    .iter()
                    .fold(first.cast_signed().into(), |high: i128, &byte| high << 8 | i128::from(byte));
                values.push(&decimal(number, scale));
            }
            (Self::Decimal(_), _) => values.push(&hexadecimal(bytes)),
            (Self::Half, &[low, high]) => values.push_float(half::f16::from_le_bytes([low, high]).to_f32()),
            (Self::Uuid, _) if bytes.len() == 16 => {
                values
                    .push(&[0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hexadecimal(&bytes[part])).join("-"));
            }
            (Self::Text, _) => values.push_bytes(bytes),
            _ => values.push_binary(bytes),
        }
    }
}

fn decimal(number: i128, scale: usize) -> String {
    let digits = format!("{:01$}", number.unsigned_abs(), scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    let text = format!("{}{whole}.{}", if number < 0 { "-" } else { "" }, fraction.trim_end_matches('0'));
    text.trim_end_matches('.').to_owned()
}
