//! The readers of binary and XML files, as a module of their own. `web/src/formats` is its only caller.
#![cfg(target_os = "unknown")]

use std::io;
use std::sync::Arc;

use js_sys::{Function, Uint8Array};
use partscore_formats::{Fault, Seekable};
use wasm_bindgen::prelude::*;

/// A panic becomes an exception, which leaves a bare trap to mean that memory ran out.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

struct File {
    size: u64,
    read: Function,
}

impl Seekable for File {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let bytes = self.read.call2(&JsValue::NULL, &(offset as f64).into(), &buffer.len().into());
        let bytes = bytes.ok().and_then(|bytes| bytes.dyn_into::<Uint8Array>().ok());
        bytes.map(|bytes| bytes.copy_to(buffer)).ok_or(io::ErrorKind::UnexpectedEof.into())
    }
}

/// The reply to a request, both in postcard's encoding. `read` takes an offset and a length.
#[wasm_bindgen]
pub fn answer(request: &[u8], size: u64, read: Function) -> Vec<u8> {
    let request = postcard::from_bytes(request).map_err(|_| Fault::Damaged(String::new()));
    let reply = request.and_then(|request| partscore_formats::read(Arc::new(File { size, read }), &request));
    postcard::to_allocvec(&reply).unwrap_or_default()
}
