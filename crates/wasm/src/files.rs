//! Files' bytes, on their way to the reader.

use js_sys::{Array, Uint8Array};
use partscore_core::{Partition, Result};
use partscore_io::{Reading, Source, limits};
use partscore_study::{Call, Study};
use wasm_bindgen::prelude::*;

use crate::settings::settings;

#[wasm_bindgen]
extern "C" {
    pub type File;
    #[wasm_bindgen(method, getter)]
    fn name(this: &File) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &File) -> Uint8Array;
    /// For a file that is read or previewed alone.
    #[wasm_bindgen(method, getter)]
    pub fn options(this: &File) -> Array;
}

impl File {
    pub fn source(&self) -> Result<Source<'static>> {
        let (name, bytes) = (self.name(), self.bytes());
        limits::check_file_size(bytes.length().into()).map_err(|error| error.in_input(&name))?;
        Ok(Source::new(name, bytes.to_vec()))
    }

    pub fn read_alone(&self) -> Result<(Partition, Reading)> {
        let settings = settings(Call::Read, &self.options())?;
        let mut study = Study::of_files(vec![self.source()?], None, true, settings)?;
        Ok((study.runs.remove(0).partition, study.readings.remove(0)))
    }
}
