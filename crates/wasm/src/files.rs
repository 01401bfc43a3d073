//! Files' bytes, on their way to the reader.

use js_sys::Uint8Array;
use partscore_core::{Error, ErrorKind, Partition, Result, Side};
use partscore_io::{ReadOptions, Reading, Source, limits};
use wasm_bindgen::prelude::*;

use crate::output::{Outcome, plain};

#[wasm_bindgen]
extern "C" {
    pub type File;
    #[wasm_bindgen(method, getter)]
    fn name(this: &File) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &File) -> Uint8Array;
    /// For a file that is read alone.
    #[wasm_bindgen(method, getter)]
    fn options(this: &File) -> JsValue;
}

pub fn read_options(options: JsValue) -> Result<ReadOptions> {
    serde_wasm_bindgen::from_value(options).map_err(|error| {
        Error::new(ErrorKind::Type, format!("An option for reading files is of the wrong type. {error}"))
    })
}

impl File {
    pub fn source(&self) -> Result<Source<'static>> {
        let (name, bytes) = (self.name(), self.bytes());
        limits::check_file_size(bytes.length().into()).map_err(|error| error.in_input(&name))?;
        Ok(Source::new(name, bytes.to_vec()))
    }

    pub fn read_alone(&self) -> Result<(Partition, Reading)> {
        let mut inputs = partscore_io::read(vec![self.source()?], None, &read_options(self.options())?)?;
        if inputs.runs.len() > 1 {
            let message = "Several columns match, and one is needed. To read many, use readFiles.";
            return Err(Error::invalid(message).in_input(self.name()));
        }
        Ok((inputs.runs.remove(0).partition, inputs.readings.remove(0)))
    }
}

/// Refuses a file by its size, before it is loaded.
#[wasm_bindgen(js_name = checkFileSize)]
pub fn check_file_size(name: &str, bytes: u64) -> Outcome<()> {
    Ok(limits::check_file_size(bytes).map_err(|error| error.in_input(name))?)
}

#[wasm_bindgen]
pub fn preview(file: &File, is_gt: bool) -> Outcome {
    let side = if is_gt { Side::Gt } else { Side::Partition };
    plain(&partscore_io::preview(&file.source()?.bytes, side, &read_options(file.options())?))
}
