//! Copying labels into wasm memory costs as much as counting them. Most are small, so they cross
//! through a buffer that stays in the cache and are kept at 16 bits.

use std::arch::wasm32::{
    i16x8_narrow_i32x4, i32x4_add, i32x4_shuffle, i32x4_splat, i64x2_add, i64x2_splat, u32x4_shr, u64x2_shr,
    v128, v128_any_true, v128_or,
};

use bytemuck::cast;
use js_sys::{BigInt64Array, Int32Array};
use partscore_core::{Ints, narrow};
use wasm_bindgen::prelude::*;

/// Labels in a vector of the result.
const LANES: usize = 8;
const BUFFER_BYTES: usize = 1 << 16;
/// Moves the range of `i16` to that of `u16`.
const BIAS: i32 = 1 << 15;

/// `pack` narrows eight labels, and sets bits in its second result if one does not fit.
fn copy<T: Copy + Default>(
    len: usize,
    read: impl Fn(u32, &mut [T]),
    pack: impl Fn([T; LANES]) -> (v128, v128),
) -> Option<Ints> {
    let step = BUFFER_BYTES / size_of::<T>();
    let mut buffer = vec![T::default(); step.min(len.next_multiple_of(LANES))];
    let mut packed: Vec<[i16; LANES]> = Vec::with_capacity(len.div_ceil(LANES));
    for start in (0..len).step_by(step) {
        let count = step.min(len - start);
        read(narrow(start), &mut buffer[..count]);
        let mut misfits = i32x4_splat(0);
        packed.extend(buffer.as_chunks().0[..count.div_ceil(LANES)].iter().map(|&labels| {
            let (small, excess) = pack(labels);
            misfits = v128_or(misfits, excess);
            cast::<v128, [i16; LANES]>(small)
        }));
        if v128_any_true(misfits) {
            return None;
        }
    }
    let mut labels = packed.into_flattened();
    labels.truncate(len);
    Some(labels.into())
}

/// The labels of a wide typed array, if each fits 16 bits.
pub fn narrowed(array: &JsValue) -> Option<Ints> {
    if let Some(array) = array.dyn_ref::<Int32Array>() {
        let read = |start, into: &mut [i32]| array.subarray(start, start + narrow(into.len())).copy_to(into);
        return copy(array.length() as usize, read, |labels| {
            let [a, b]: [v128; 2] = cast(labels);
            let biased = |labels| i32x4_add(labels, i32x4_splat(BIAS));
            (i16x8_narrow_i32x4(a, b), u32x4_shr(v128_or(biased(a), biased(b)), 16))
        });
    }
    let array = array.dyn_ref::<BigInt64Array>()?;
    let read = |start, into: &mut [i64]| array.subarray(start, start + narrow(into.len())).copy_to(into);
    copy(array.length() as usize, read, |labels| {
        let [a, b, c, d]: [v128; 4] = cast(labels);
        let biased = |labels| i64x2_add(labels, i64x2_splat(BIAS.into()));
        let all = v128_or(v128_or(biased(a), biased(b)), v128_or(biased(c), biased(d)));
        let low_halves = i32x4_shuffle::<0, 2, 4, 6>;
        (i16x8_narrow_i32x4(low_halves(a, b), low_halves(c, d)), u64x2_shr(all, 16))
    })
}
