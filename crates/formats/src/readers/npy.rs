//! NumPy's `.npy`: a vector, a matrix whose columns are the table's, or a vector of records.

use std::io::{Read, Seek};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::scalar::{Kind, Scalar};
use super::{Job, Result, count, damaged, refused};
use crate::{Fault, Table};

/// The header is a Python literal, whose parser recurses and backtracks at each bracket.
const HEADER_BYTES: usize = 1 << 16;
const HEADER_NESTING: i32 = 6;
/// How much is read at a time.
const STEP: usize = 1 << 22;

/// Where a column's values lie.
struct Field {
    scalar: Scalar,
    /// The offset of its first record, from the end of the header.
    start: u64,
    /// Its offset in each record.
    within: usize,
}

pub fn read(job: &Job) -> Result<Table> {
    let (header, data) = header(job)?;
    let (rows, width) = match *header.shape() {
        [rows] | [1, rows] => (count(rows)?, 1),
        [rows, width] => (count(rows)?, count(width)?),
        ref shape => {
            return Err(refused(format!(
                "The array has {} dimensions. Save a vector of labels, or a matrix with an item in each row.",
                shape.len()
            )));
        }
    };
    job.check_width(width)?;
    let mut table = Table { rows, ..Table::default() };
    let (fields, stride) = fields(&header, width, &mut table)?;
    let (wanted, rows) = job.extent(fields.len(), rows)?;
    table.columns.resize_with(wanted.len(), Vec::new);

    let (mut cursor, step) = (job.cursor(), (STEP / stride.max(1)).max(1));
    for first in (0..rows).step_by(step) {
        let (mut held, mut records) = (None, Vec::new());
        for (field, column) in wanted.iter().map(|&at| &fields[at]).zip(&mut table.columns) {
            let rows = step.min(rows - first);
            job.budget.spend(rows, field.scalar.size)?;
            if held.replace(field.start) != Some(field.start) {
                records =
                    cursor.bytes_at(data + field.start + first as u64 * stride as u64, rows * stride)?;
            }
            column.push(field.scalar.spelled(field.scalar.cells(&records, stride, field.within)));
        }
    }
    Ok(table)
}

/// The header, and the offset of the values after it.
fn header(job: &Job) -> Result<(NpyHeader, u64)> {
    let mut top = Vec::new();
    job.cursor().take(HEADER_BYTES as u64).read_to_end(&mut top)?;
    let text = match top.get(6..).unwrap_or_default() {
        // The length takes two bytes in version 1, and four after it.
        [1, _, a, b, rest @ ..] | [_, _, a, b, 0, 0, rest @ ..] => {
            rest.get(..u16::from_le_bytes([*a, *b]).into())
        }
        _ => None,
    };
    let depths =
        text.ok_or_else(|| damaged("its header is cut short or too long"))?.iter().scan(0, |depth, byte| {
            *depth += i32::from(b"([{".contains(byte)) - i32::from(b")]}".contains(byte));
            Some(*depth)
        });
    if depths.max() > Some(HEADER_NESTING) {
        return Err(not_labels());
    }
    let mut top = std::io::Cursor::new(top);
    let (header, data) = (NpyHeader::from_reader(&mut top)?, top.stream_position()?);
    if header.uses_pickled_array() {
        return Err(refused(
            "The array holds Python objects in a pickle, which is never loaded. Save labels.astype(str) in its place.",
        ));
    }
    let size = header.dtype().num_bytes().map(|size| size as u64);
    let bytes = header.shape().iter().fold(size, |bytes, &length| bytes?.checked_mul(length));
    match bytes.and_then(|bytes| (job.file.size() - data).checked_sub(bytes)) {
        Some(0) => Ok((header, data)),
        Some(_) => Err(refused("More follows the first array. Save each array in a file of its own.")),
        None => Err(damaged("it has fewer values than its header says")),
    }
}

/// The columns and the size of a record. Their names go in the `table`.
fn fields(header: &NpyHeader, width: usize, table: &mut Table) -> Result<(Vec<Field>, usize)> {
    if let (DType::Record(members), 1) = (header.dtype(), width) {
        let (mut fields, mut within) = (Vec::new(), 0);
        for member in members {
            match scalar(&member.dtype) {
                Some(scalar) => {
                    fields.push(Field { scalar, start: 0, within });
                    table.names.push(member.name);
                }
                // Padding has no name.
                None => table.unreadable.extend(Some(member.name).filter(|name| !name.is_empty())),
            }
            within += member.dtype.num_bytes().ok_or(Fault::TooLarge)?;
        }
        return Ok((fields, within));
    }
    let scalar = scalar(&header.dtype()).ok_or_else(not_labels)?;
    table.names = vec![String::new(); width];
    let column_bytes = table.rows as u64 * scalar.size as u64;
    let field = |at: usize| match header.order() {
        Order::C => Field { scalar, start: 0, within: at * scalar.size },
        Order::Fortran => Field { scalar, start: at as u64 * column_bytes, within: 0 },
    };
    Ok((
        (0..width).map(field).collect(),
        if header.order() == Order::C { width * scalar.size } else { scalar.size },
    ))
}

fn scalar(dtype: &DType) -> Option<Scalar> {
    let DType::Plain(plain) = dtype else { return None };
    let kind = match plain.type_char() {
        TypeChar::Bool => Kind::Bool,
        TypeChar::Int => Kind::Signed,
        TypeChar::Uint => Kind::Unsigned,
        TypeChar::Float => Kind::Float,
        TypeChar::ByteStr => Kind::Bytes,
        TypeChar::UnicodeStr => Kind::Utf32,
        _ => return None,
    };
    Scalar::new(kind, plain.num_bytes()?, plain.endianness() == Endianness::Big)
}

fn not_labels() -> Fault {
    refused("The array holds neither integers, floats nor text. Save the labels as one of those.")
}
