//! A data set of one dimension.

use std::ops::Range;

use hdf5_pure::{DType, Dataset, Datatype, DatatypeByteOrder, Error, FormatError};

use crate::readers::scalar::{Kind, Scalar};
use crate::readers::{Budget, Result, count, damaged, refused};
use crate::{Fault, Values};

/// What the library holds for each text while it reads.
const BYTES_A_TEXT: usize = 128;
/// More than any filter adds to a small chunk.
const PACKING_BYTES: u64 = 1024;

pub struct Array {
    dataset: Dataset,
    /// `None` for texts of any length.
    scalar: Option<Scalar>,
    pub rows: usize,
}

impl Array {
    /// `None` unless it is a vector of plain values.
    pub fn new(dataset: Dataset) -> Result<Option<Self>> {
        let scalar = scalar(&dataset.datatype()?);
        let is_plain = scalar.is_some() || dataset.dtype()? == DType::VariableLengthString;
        Ok(match dataset.shape()?[..] {
            [rows] if is_plain => Some(Self { rows: count(rows)?, dataset, scalar }),
            _ => None,
        })
    }

    pub fn values(&self, rows: Range<usize>, budget: &Budget) -> Result<Values> {
        if let Some(scalar) = self.scalar {
            let records = records(&self.dataset, rows, budget)?;
            return Ok(scalar.spelled(scalar.cells(&records, scalar.size, 0)));
        }
        // Each reference to a text starts with its length, and many may refer to one text.
        let references = records(&self.dataset, rows.clone(), budget)?;
        let lengths = references.chunks_exact((references.len() / rows.len().max(1)).max(1));
        let lengths =
            lengths.filter_map(<[u8]>::first_chunk).map(|&length| u32::from_le_bytes(length) as usize);
        let bytes = lengths.fold(0, usize::saturating_add);
        budget.spend(bytes, 2)?;
        partscore_core::ensure_room(rows.len(), BYTES_A_TEXT);
        let mut values = Values::with_capacity(rows.len(), bytes);
        let texts = self.dataset.read_string_rows(rows.start as u64, rows.len() as u64)?;
        texts.iter().for_each(|text| values.push(text));
        Ok(values)
    }

    pub fn integers(&self, rows: Range<usize>, budget: &Budget) -> Result<impl Iterator<Item = i64>> {
        let scalar = self.scalar.filter(|scalar| scalar.is_integer());
        let scalar = scalar.ok_or_else(|| damaged("codes or a mask are not integers"))?;
        let records = records(&self.dataset, rows.clone(), budget)?;
        Ok((0..rows.len()).map(move |at| scalar.integer(&records[at * scalar.size..][..scalar.size])))
    }
}

/// These rows as they are stored.
pub fn records(dataset: &Dataset, rows: Range<usize>, budget: &Budget) -> Result<Vec<u8>> {
    let size = count(dataset.element_size()?)?;
    // A chunk is unpacked whole.
    let chunk = dataset.chunk_shape()?.into_iter().flatten().fold(1, u64::saturating_mul);
    budget.spend(rows.len().max(count(chunk)?), size)?;
    // The library makes room for whatever size a chunk is said to have in the file.
    let most = chunk.saturating_mul(2 * size as u64).saturating_add(PACKING_BYTES);
    if dataset.is_chunked() && dataset.chunks()?.iter().any(|stored| stored.storage_size > most) {
        return Err(damaged("a chunk is larger than its values"));
    }
    dataset.read_raw_rows(rows.start as u64, rows.len() as u64).map_err(|cause| match cause {
        Error::Format(FormatError::UnsupportedFilter(filter)) => refused(format!(
            "The file is compressed with HDF5's filter {filter}, which cannot be read. Write it with gzip, lzf or no compression."
        )),
        cause => Fault::from(cause),
    })
}

pub fn scalar(datatype: &Datatype) -> Option<Scalar> {
    let (kind, order) = match datatype {
        Datatype::FixedPoint(integer) => {
            (if integer.layout().signed() { Kind::Signed } else { Kind::Unsigned }, integer.byte_order())
        }
        Datatype::FloatingPoint(float) => (Kind::Float, float.byte_order()),
        Datatype::String { .. } => (Kind::Bytes, DatatypeByteOrder::LittleEndian),
        // As h5py writes NumPy's bool.
        Datatype::Enumeration { members, .. }
            if members.iter().map(|one| &*one.name).eq(["FALSE", "TRUE"]) =>
        {
            (Kind::Bool, DatatypeByteOrder::LittleEndian)
        }
        _ => return None,
    };
    Scalar::new(kind, datatype.type_size() as usize, order == DatatypeByteOrder::BigEndian)
}
