//! Files' bytes, on their way to the reader.

use std::io;
use std::sync::Arc;

use js_sys::{Array, ArrayBuffer, Uint8Array};
use partscore_core::{Partition, Result};
use partscore_io::{Reading, Seekable, Source};
use partscore_study::{Call, Study};
use wasm_bindgen::prelude::*;

use crate::settings::settings;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type File;
    #[wasm_bindgen(method, getter)]
    fn name(this: &File) -> String;
    #[wasm_bindgen(method, getter, js_name = size)]
    fn bytes(this: &File) -> f64;
    #[wasm_bindgen(method, catch)]
    fn read(this: &File, offset: f64, length: usize) -> std::result::Result<JsValue, JsValue>;
    /// For a file that is read or previewed alone.
    #[wasm_bindgen(method, getter)]
    pub fn options(this: &File) -> Array;
}

impl Seekable for File {
    #[expect(clippy::cast_possible_truncation, reason = "a size is a whole number")]
    fn size(&self) -> u64 {
        self.bytes() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let bytes = self.read(offset as f64, buffer.len()).ok().filter(ArrayBuffer::is_view);
        let bytes = bytes
            .map(Uint8Array::unchecked_from_js)
            .filter(|bytes| bytes.length() as usize == buffer.len() && bytes.byte_length() == bytes.length());
        bytes.map(|bytes| bytes.copy_to(buffer)).ok_or(io::ErrorKind::UnexpectedEof.into())
    }
}

impl File {
    pub fn source(&self) -> Source<'static> {
        Source::seekable(self.name(), Arc::new(self.clone()))
    }

    pub fn read_alone(&self) -> Result<(Partition, Reading)> {
        let settings = settings(Call::Read, &self.options())?;
        let mut study = Study::of_files(vec![self.source()], None, true, settings)?;
        Ok((study.runs.remove(0).partition, study.readings.remove(0)))
    }
}
