//! JavaScript bindings. They convert values and errors, and decide nothing.
//!
//! The package in `web/src/lib` is their only caller, and describes the shapes that cross over.
#![cfg(target_os = "unknown")]

mod files;
mod input;
mod narrow;
mod output;
#[cfg(feature = "package")]
mod package;
mod page;
mod settings;
mod study;
mod sweep;

use wasm_bindgen::prelude::*;

/// A panic becomes an exception with its text, which leaves a bare trap to mean that memory ran out.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
