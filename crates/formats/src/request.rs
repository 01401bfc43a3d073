//! What is wanted, and from which file.

use serde::{Deserialize, Serialize};

/// A file of which any part can be read without the rest.
pub trait Seekable: Send + Sync {
    fn size(&self) -> u64;

    /// Fills `buffer` from `offset` on. Callers stay within the size.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> std::io::Result<()>;
}

impl Seekable for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> std::io::Result<()> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..));
        std::io::Read::read_exact(&mut rest.unwrap_or_default(), buffer)
    }
}

/// What a file's first bytes show it to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Container {
    /// It may be an xlsx, xlsb or ods workbook.
    Zip,
    /// It may be an xls workbook, or an encrypted one.
    Office,
    Parquet,
    /// It may be AnnData.
    Hdf5,
    Npy,
    /// In UTF-8, as GEXF must be too.
    Graphml,
    Gexf,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub container: Container,
    /// A workbook's sheet, by name or by number from 1.
    pub sheet: Option<String>,
    /// How many rows will do. A format that cannot be read in part gives all.
    pub rows: usize,
    /// Positions in [`crate::Table::names`]. `None` asks for all.
    pub columns: Option<Vec<usize>>,
    /// The most bytes that may be unpacked.
    pub most_bytes: u64,
    pub most_columns: usize,
}
