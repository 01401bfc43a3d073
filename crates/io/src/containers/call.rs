//! Calls the readers, and words their faults.

use partscore_core::words::printable;
use partscore_core::{Error, Result};
use partscore_formats::{Container, Fault, Reply, Request};

use super::Opened;
use crate::limits;
use crate::options::Format;

impl Opened {
    /// The first `rows` of these `columns`, or of all.
    pub(super) fn call(&self, format: &Format, rows: usize, columns: Option<Vec<usize>>) -> Result<Reply> {
        let request = Request {
            container: self.container,
            sheet: format.sheet.clone(),
            rows,
            columns,
            most_bytes: limits::FILE_BYTES,
            most_columns: self.most_columns(),
        };
        self.send(&request).map_err(|fault| self.worded(fault))
    }

    fn most_columns(&self) -> usize {
        if self.layout().is_graph() { limits::ATTRIBUTES } else { limits::COLUMNS }
    }

    fn kind(&self) -> &'static str {
        match self.container {
            Container::Zip | Container::Office => "workbook",
            Container::Parquet => "Parquet file",
            Container::Hdf5 => "HDF5 file",
            Container::Npy => "NumPy file",
            Container::Graphml => "GraphML file",
            Container::Gexf => "GEXF file",
        }
    }

    pub(super) fn worded(&self, fault: Fault) -> Error {
        match fault {
            Fault::Damaged(cause) => {
                let cause = if cause.is_empty() { cause } else { format!(" ({})", printable(&cause)) };
                Error::invalid(format!("This {} is cut short or damaged{cause}.", self.kind()))
            }
            Fault::Encrypted => {
                Error::invalid(format!("This {} is encrypted. Save a copy with no password.", self.kind()))
            }
            Fault::TooLarge => Error::past_limit("bytes to unpack from the file", limits::FILE_BYTES),
            Fault::TooWide => Error::past_limit("columns", self.most_columns() as u64),
            Fault::Refused(message, None) => Error::invalid(message),
            Fault::Refused(message, Some(line)) => Error::invalid(printable(&message)).at_line(line),
        }
    }

    #[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
    fn send(&self, request: &Request) -> std::result::Result<Reply, Fault> {
        partscore_formats::read(self.file.clone(), request)
    }

    /// In JavaScript the readers are a module of their own, which only those who need it load.
    #[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
    fn send(&self, request: &Request) -> std::result::Result<Reply, Fault> {
        use wasm_bindgen::prelude::*;

        #[wasm_bindgen(raw_module = "../src/formats/link.ts")]
        extern "C" {
            #[wasm_bindgen(js_name = callReaders)]
            fn call_readers(
                request: &[u8],
                size: f64,
                read: &dyn Fn(f64, usize) -> Option<Vec<u8>>,
            ) -> Option<Vec<u8>>;
        }

        #[expect(clippy::cast_possible_truncation, reason = "an offset is a whole number")]
        let read = |offset: f64, length: usize| {
            let mut bytes = vec![0; length];
            self.file.read_at(offset as u64, &mut bytes).ok().map(|()| bytes)
        };
        let absent = || {
            let message = format!("To read a {}, first import \"partscore/formats\".", self.kind());
            Fault::Refused(message, None)
        };
        let request = postcard::to_allocvec(request).unwrap_or_default();
        let reply = call_readers(&request, self.file.size() as f64, &read).ok_or_else(absent)?;
        // The reply is empty if a library panicked.
        postcard::from_bytes(&reply).unwrap_or(Err(Fault::Damaged(String::new())))
    }
}
