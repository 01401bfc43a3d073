//! Copying labels into wasm memory costs as much as counting them. Most are small, so they cross
//! through a buffer that stays in the cache and are kept at 16 bits.

use std::arch::wasm32::{
    i16x8_abs, i16x8_narrow_i32x4, i16x8_splat, u16x8_ge, u16x8_max, v128, v128_any_true,
};

use bytemuck::cast;
use js_sys::{BigInt64Array, Int32Array};
use partscore_core::{Ints, narrow};
use wasm_bindgen::prelude::*;

/// Labels in a vector of the result.
const LANES: usize = 8;
const BUFFER_BYTES: usize = 1 << 15;

/// `pack` saturates, so a label that does not fit ends up at one end of the range.
fn copy<T: Copy + Default>(
    len: usize,
    read: impl Fn(u32, &mut [T]),
    pack: impl Fn([T; LANES]) -> v128,
) -> Option<Ints> {
    let step = BUFFER_BYTES / size_of::<T>();
    let mut buffer = vec![T::default(); step.min(len.next_multiple_of(LANES))];
    let mut packed: Vec<[i16; LANES]> = Vec::with_capacity(len.div_ceil(LANES));
    for start in (0..len).step_by(step) {
        let count = step.min(len - start);
        read(narrow(start), &mut buffer[..count]);
        let mut largest = i16x8_splat(0);
        packed.extend(buffer.as_chunks().0[..count.div_ceil(LANES)].iter().map(|&labels| {
            let small = pack(labels);
            largest = u16x8_max(largest, i16x8_abs(small));
            cast::<v128, [i16; LANES]>(small)
        }));
        if v128_any_true(u16x8_ge(largest, i16x8_splat(i16::MAX))) {
            return None;
        }
    }
    let mut labels = packed.into_flattened();
    labels.truncate(len);
    Some(labels.into())
}

/// The labels of a wide typed array, if each fits 16 bits.
pub fn narrowed(array: &JsValue) -> Option<Ints> {
    let halved = i16x8_narrow_i32x4;
    if let Some(array) = array.dyn_ref::<Int32Array>() {
        let read = |start, into: &mut [i32]| array.subarray(start, start + narrow(into.len())).copy_to(into);
        return copy(array.length() as usize, read, |labels| {
            let [a, b]: [v128; 2] = cast(labels);
            halved(a, b)
        });
    }
    let array = array.dyn_ref::<BigInt64Array>()?;
    let read = |start, into: &mut [i64]| array.subarray(start, start + narrow(into.len())).copy_to(into);
    copy(array.length() as usize, read, |labels| {
        // The two halves of a small label narrow to the two halves of the same label in 32 bits.
        let [a, b, c, d]: [v128; 4] = cast(labels);
        halved(halved(a, b), halved(c, d))
    })
}
