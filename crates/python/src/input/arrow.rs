//! Arrow columns, read in place through the C data interface.
#![expect(unsafe_code, reason = "the interface is raw pointers")]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::Arc;

use partscore_core::{
    Error, Ints, Labels, MISSING, TextEncoder, Texts, check_item_count, checkpoint_at, ensure_room, renumber,
};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyList};

use super::objects::categorical;
use super::strided::Strided;
use crate::error::{OrRaise, raise};
use crate::output::list;

#[repr(C)]
struct Schema {
    format: *const c_char,
    _name_and_metadata: [*const c_char; 2],
    _flags_and_child_count: [i64; 2],
    _children: *const c_void,
    dictionary: *const Schema,
    release: Option<unsafe extern "C" fn(*mut Schema)>,
    _private: *mut c_void,
}

#[repr(C)]
struct Array {
    length: i64,
    null_count: i64,
    offset: i64,
    buffer_count: i64,
    _child_count: i64,
    buffers: *const *const u8,
    _children: *const c_void,
    dictionary: *const Array,
    release: Option<unsafe extern "C" fn(*mut Array)>,
    _private: *mut c_void,
}

#[repr(C)]
struct Stream {
    get_schema: unsafe extern "C" fn(*mut Stream, *mut Schema) -> c_int,
    get_next: unsafe extern "C" fn(*mut Stream, *mut Array) -> c_int,
}

// SAFETY: exported arrays are immutable, and may be released from any thread.
unsafe impl Send for Array {}
// SAFETY: as for `Send`.
unsafe impl Sync for Array {}

impl Drop for Schema {
    fn drop(&mut self) {
        // SAFETY: only structures that were moved here are dropped, each once.
        self.release.into_iter().for_each(|release| unsafe { release(self) });
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        // SAFETY: as for a schema.
        self.release.into_iter().for_each(|release| unsafe { release(self) });
    }
}

#[derive(Clone, Copy)]
enum ArrowType {
    Integer { width: usize, signed: bool },
    Float { width: usize },
    Bool,
    Text { offset_width: usize },
    TextView,
}

impl Schema {
    fn arrow_type(&self) -> Option<ArrowType> {
        // SAFETY: a schema's format is a C string.
        let &[first, ref rest @ ..] = unsafe { CStr::from_ptr(self.format) }.to_bytes() else { return None };
        let power = |letters: &[u8]| letters.iter().position(|&letter| letter == first.to_ascii_lowercase());
        match (first, rest) {
            (b'b', []) => Some(ArrowType::Bool),
            (b'f', []) => Some(ArrowType::Float { width: 4 }),
            (b'g', []) => Some(ArrowType::Float { width: 8 }),
            (b'u', []) => Some(ArrowType::Text { offset_width: 4 }),
            (b'U', []) => Some(ArrowType::Text { offset_width: 8 }),
            // Python's own types would cut these times to microseconds.
            (b't', [b's' | b't' | b'D', b'n', ..]) => Some(ArrowType::Integer { width: 8, signed: true }),
            (b'v', [b'u']) => Some(ArrowType::TextView),
            (_, []) => power(b"csil")
                .map(|power| ArrowType::Integer { width: 1 << power, signed: first.is_ascii_lowercase() }),
            _ => None,
        }
    }
}

/// Every method trusts the exporter to lay the array out as its kind says.
#[expect(clippy::cast_possible_truncation, reason = "lengths and offsets describe memory that exists")]
impl Array {
    fn len(&self) -> usize {
        self.length as usize
    }

    #[inline(always)]
    fn bytes(&self, buffer: usize, start: usize, length: usize) -> &[u8] {
        if length == 0 {
            return &[];
        }
        // SAFETY: callers follow the layout. A buffer may be null only where nothing is read from it.
        unsafe { std::slice::from_raw_parts((*self.buffers.add(buffer)).add(start), length) }
    }

    #[inline(always)]
    fn bit(&self, buffer: usize, at: usize) -> u8 {
        (self.bytes(buffer, at / 8, 1)[0] >> (at % 8)) & 1
    }

    #[inline(always)]
    fn number(&self, start: usize, width: usize) -> usize {
        match self.bytes(1, start, width) {
            &[a, b, c, d] => u32::from_ne_bytes([a, b, c, d]) as usize,
            wide => wide.first_chunk().map_or(0, |&bytes| u64::from_ne_bytes(bytes) as usize),
        }
    }

    #[inline(always)]
    fn is_null(&self, at: usize) -> bool {
        // SAFETY: the first buffer is the validity bitmap, which may be absent.
        self.null_count != 0
            && !unsafe { *self.buffers }.is_null()
            && self.bit(0, self.offset as usize + at) == 0
    }

    /// An element's bytes, or `None` for a null.
    #[inline(always)]
    fn element(&self, kind: ArrowType, at: usize) -> Option<&[u8]> {
        if self.is_null(at) {
            return None;
        }
        let at = self.offset as usize + at;
        Some(match kind {
            ArrowType::Integer { width, .. } | ArrowType::Float { width } => self.bytes(1, at * width, width),
            ArrowType::Bool => [&[0], &[1]][usize::from(self.bit(1, at))],
            ArrowType::Text { offset_width: width } => {
                let start = self.number(at * width, width);
                self.bytes(2, start, self.number((at + 1) * width, width) - start)
            }
            ArrowType::TextView => match self.number(at * 16, 4) {
                length @ ..=12 => self.bytes(1, at * 16 + 4, length),
                length => self.bytes(2 + self.number(at * 16 + 8, 4), self.number(at * 16 + 12, 4), length),
            },
        })
    }

    /// Whether both are the same stretch of the same memory.
    fn is(&self, other: &Self) -> bool {
        // SAFETY: an array lists this many buffers.
        let buffers =
            |array: &Self| unsafe { std::slice::from_raw_parts(array.buffers, array.buffer_count as usize) };
        (self.offset, self.length) == (other.offset, other.length) && buffers(self) == buffers(other)
    }

    fn integers(self: &Arc<Self>, width: usize, signed: bool) -> Ints {
        let values = self.bytes(1, self.offset as usize * width, self.len() * width);
        // SAFETY: the integers keep this array alive.
        unsafe {
            Strided::new(values.as_ptr(), self.len(), width.cast_signed(), width).integers(
                signed,
                false,
                Arc::clone(self),
            )
        }
    }
}

/// A column's type and chunks; `None` if it is not an Arrow column.
fn import(column: &Bound<'_, PyAny>) -> PyResult<Option<(Schema, Vec<Arc<Array>>)>> {
    /// Moves a structure out of its capsule. Zeroes mark the original as released.
    fn take<T>(capsule: &Bound<'_, PyCapsule>, name: &CStr) -> PyResult<T> {
        // SAFETY: the name identifies the structure, and zeroes are a valid value of it.
        Ok(unsafe { capsule.pointer_checked(Some(name))?.cast::<T>().replace(std::mem::zeroed()) })
    }
    let py = column.py();
    if let Some(export) = column.getattr_opt(intern!(py, "__arrow_c_array__"))? {
        let (schema, array): (Bound<PyCapsule>, Bound<PyCapsule>) = export.call0()?.extract()?;
        return Ok(Some((take(&schema, c"arrow_schema")?, vec![Arc::new(take(&array, c"arrow_array")?)])));
    }
    let Some(export) = column.getattr_opt(intern!(py, "__arrow_c_stream__"))? else { return Ok(None) };
    let capsule = export.call0()?.cast_into::<PyCapsule>()?;
    let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast::<Stream>().as_ptr();
    let succeeded = |status| {
        if status == 0 {
            Ok(())
        } else {
            Err(raise(Error::invalid("The Arrow stream failed to deliver its data.")))
        }
    };
    // SAFETY: the capsule keeps the stream alive, and each call fills a structure that is then ours.
    unsafe {
        let (mut schema, mut chunks) = (std::mem::zeroed::<Schema>(), Vec::new());
        succeeded(((*stream).get_schema)(stream, &raw mut schema))?;
        loop {
            let mut chunk = std::mem::zeroed::<Array>();
            succeeded(((*stream).get_next)(stream, &raw mut chunk))?;
            if chunk.release.is_none() {
                return Ok(Some((schema, chunks)));
            }
            chunks.push(Arc::new(chunk));
        }
    }
}

/// The strings of a text column that has no nulls.
pub(super) fn texts(column: &Bound<'_, PyAny>) -> PyResult<Option<Texts>> {
    let Some((schema, chunks)) = import(column)? else { return Ok(None) };
    let Some(kind @ (ArrowType::Text { .. } | ArrowType::TextView)) = schema.arrow_type() else {
        return Ok(None);
    };
    let count = chunks.iter().map(|chunk| chunk.len()).sum();
    let mut texts = Texts::with_capacity(count, count * 8);
    for chunk in &chunks {
        for at in 0..chunk.len() {
            checkpoint_at(at);
            let Some(text) = chunk.element(kind, at) else { return Ok(None) };
            texts.push(text).or_raise()?;
        }
    }
    Ok(Some(texts))
}

/// `None` if the column is not an Arrow column of a type that is read in place.
pub(super) fn read(column: &Bound<'_, PyAny>) -> PyResult<Option<Labels>> {
    let Some((schema, chunks)) = import(column)? else { return Ok(None) };
    let count = chunks.iter().fold(0usize, |count, chunk| count.saturating_add(chunk.len()));
    check_item_count(count).or_raise()?;
    // SAFETY: a schema owns its dictionary's schema.
    let dictionary = unsafe { schema.dictionary.as_ref() };
    let (Some(own_kind), Some(kind)) = (schema.arrow_type(), dictionary.unwrap_or(&schema).arrow_type())
    else {
        return Ok(None);
    };
    if let (ArrowType::Integer { width, signed }, None, true) =
        (kind, dictionary, chunks.iter().all(|chunk| chunk.null_count == 0))
    {
        return Ok(Some(Labels::integers(match &chunks[..] {
            [chunk] => chunk.integers(width, signed),
            _ => integers(
                chunks.iter().flat_map(|chunk| {
                    [chunk.bytes(1, usize::try_from(chunk.offset).unwrap_or(0) * width, chunk.len() * width)]
                }),
                width,
                signed,
            ),
        })));
    }
    ensure_room(count, 4);
    let (mut encoder, mut codes) = (TextEncoder::default(), vec![0; count]);
    let encode = || {
        let (mut rest, mut last_dictionary, mut new) = (&mut codes[..], None, Vec::new());
        for chunk in &chunks {
            let codes = rest.split_off_mut(..chunk.len()).unwrap_or_default();
            // SAFETY: an array owns its dictionary.
            match (unsafe { chunk.dictionary.as_ref() }, own_kind) {
                (Some(values), ArrowType::Integer { width, signed }) => {
                    if !last_dictionary.replace(values).is_some_and(|last: &Array| last.is(values)) {
                        ensure_room(values.len(), 4);
                        new.resize(values.len(), 0);
                        encoder.code_all(&mut new, |at| values.element(kind, at))?;
                    }
                    codes.copy_from_slice(&chunk.integers(width, signed).to_codes());
                    renumber(codes, &new);
                    (0..chunk.len()).filter(|&at| chunk.is_null(at)).for_each(|at| codes[at] = MISSING);
                }
                _ => encoder.code_all(codes, |at| chunk.element(kind, at))?,
            }
        }
        Ok(())
    };
    column.py().detach(encode).or_raise()?;
    name_codes(column.py(), codes, encoder.into_names(), kind).map(Some)
}

/// Integers from the bytes of consecutive pieces.
fn integers<'a>(pieces: impl Iterator<Item = &'a [u8]>, width: usize, signed: bool) -> Ints {
    let pieces = Vec::from_iter(pieces);
    ensure_room(pieces.iter().map(|piece| piece.len()).sum(), 1);
    let bytes = pieces.concat();
    // SAFETY: the integers keep the bytes alive, and moving a vector does not move its contents.
    unsafe {
        Strided::new(bytes.as_ptr(), bytes.len() / width, width.cast_signed(), width)
            .integers(signed, false, bytes)
    }
}

/// Labels from codes into the distinct elements' bytes.
fn name_codes(py: Python<'_>, codes: Vec<i32>, distinct: Texts, kind: ArrowType) -> PyResult<Labels> {
    let float = |bytes: &[u8]| match bytes {
        &[a, b, c, d] => f32::from_ne_bytes([a, b, c, d]).into(),
        wide => wide.first_chunk().map_or(f64::NAN, |&bytes| f64::from_ne_bytes(bytes)),
    };
    match kind {
        ArrowType::Text { .. } | ArrowType::TextView => Ok(Labels::coded(codes, distinct)),
        ArrowType::Integer { width, signed } => {
            Ok(Labels::coded(codes, integers(distinct.iter(), width, signed)))
        }
        ArrowType::Float { .. } => {
            categorical(codes.into(), &list(py, distinct.len(), |code| Ok(float(distinct.get(code))))?)
        }
        ArrowType::Bool => {
            categorical(codes.into(), &PyList::new(py, distinct.iter().map(|bytes| bytes == [1]))?)
        }
    }
}
