//! From a file's bytes to its text.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use flate2::bufread::MultiGzDecoder;
use partscore_core::words::quoted;
use partscore_core::{Choice, Error, Result};

use crate::layout::line_at;
use crate::limits::check_size;

const SAVE_SHEET: &str = "Save the sheet as CSV UTF-8.";
const UNPACK: &str = "Unpack it first, or compress it with gzip.";
const FROM_PANDAS: &str = "Load it and write the columns with to_csv().";
const FROM_R: &str = "Load it in R and write the labels with write.csv().";
const EXPORT: &str = "Export the ids and labels as CSV.";
const EXPORT_NODES: &str = "Export the node table as CSV, or the graph as GML.";

/// How a file starts, what that makes it, and how to get labels out of it.
const OTHER_FORMATS: &[(&[u8], &str, &str)] = &[
    (
        b"PK\x03\x04",
        "an Excel or OpenDocument workbook, or another zip archive",
        "Save the sheet as CSV UTF-8, or unpack the archive.",
    ),
    (b"\xd0\xcf\x11\xe0", "an Excel 97-2003 workbook or another Office file", SAVE_SHEET),
    (
        b"\x89HDF",
        "an HDF5 file, such as .h5ad or .loom",
        "Export the labels as CSV, as adata.obs.to_csv() does.",
    ),
    (b"PAR1\x15", "a Parquet file", FROM_PANDAS),
    (b"ARROW1\0", "an Arrow or Feather file", FROM_PANDAS),
    (b"\x93NUMPY", "a NumPy array", "Load it and write it with numpy.savetxt()."),
    (b"\x80\x04\x95", "a Python pickle", FROM_PANDAS),
    (b"\x80\x05\x95", "a Python pickle", FROM_PANDAS),
    (b"X\n\0\0", "an R data file", FROM_R),
    (b"RDX2\n", "an R data file", FROM_R),
    (b"RDX3\n", "an R data file", FROM_R),
    (b"MATLAB 5.0", "a MATLAB file", "Write the labels with writematrix()."),
    (b"SQLite format 3", "an SQLite database", EXPORT),
    (b"%PDF-", "a PDF document", EXPORT),
    (b"\x89PNG", "a picture", EXPORT),
    (b"\xff\xd8\xff", "a picture", EXPORT),
    (b"{\\rtf", "a rich text document", "Save it as plain text."),
    (b"BZh91AY", "compressed with bzip2", UNPACK),
    (b"\xfd7zXZ", "compressed with xz", UNPACK),
    (b"\x28\xb5\x2f\xfd", "compressed with Zstandard", UNPACK),
    (b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
    (b"\x1f\x8b", "compressed twice", UNPACK),
    (b"<?xml", "XML, such as GraphML or GEXF", EXPORT_NODES),
    (b"<graphml", "GraphML", EXPORT_NODES),
    (b"<gexf", "GEXF", EXPORT_NODES),
    (b"<!DOCTYPE", "a web page", "Download the raw file."),
    (b"<!doctype", "a web page", "Download the raw file."),
    (b"<html", "a web page", "Download the raw file."),
    (b"version https://git-lfs", "a Git LFS pointer", "Fetch the file itself with git lfs pull."),
    (b"(mclheader", "an MCL matrix", "Write one cluster a line with mcxdump."),
];

/// The bytes, decompressed if they are gzip.
pub fn unpack(bytes: Cow<[u8]>) -> Result<Cow<[u8]>> {
    const STEP: u64 = 1 << 24;
    if !bytes.starts_with(b"\x1f\x8b") {
        check_size(&bytes)?;
        return Ok(bytes);
    }
    let (mut decoder, mut unpacked) = (MultiGzDecoder::new(&*bytes), Vec::new());
    loop {
        match decoder.by_ref().take(STEP).read_to_end(&mut unpacked) {
            Ok(0) => return Ok(unpacked.into()),
            Ok(_) => check_size(&unpacked)?,
            Err(cause) => {
                let message = format!("The gzip data is truncated or damaged ({cause}).");
                return Err(Error::invalid(message).at_line(line_at(&unpacked, unpacked.len())));
            }
        }
    }
}

pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    // Python spells some names otherwise than the web does.
    let name = name.to_lowercase().replace('_', "-");
    let spellings = [name.replace("-sig", ""), name.replace('-', ""), name.replace("16-", "16")];
    spellings.iter().find_map(|name| Encoding::for_label_no_replacement(name.as_bytes())).ok_or_else(|| {
        Error::invalid(format!(
            "There is no encoding called {}. Names look like utf-8, windows-1252 or shift_jis.",
            quoted(&name)
        ))
    })
}

/// The text, and whether any bytes had to be replaced.
#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<(Cow<'a, str>, bool)> {
    Ok(encoding.decode_without_bom_handling(bytes))
}

/// JavaScript hosts implement the same standard, and its tables would add a third to the page.
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<(Cow<'a, str>, bool)> {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        type TextDecoder;
        #[wasm_bindgen(constructor, catch)]
        fn new(name: &str) -> std::result::Result<TextDecoder, JsValue>;
        #[wasm_bindgen(method, catch)]
        fn decode(decoder: &TextDecoder, bytes: &[u8]) -> std::result::Result<String, JsValue>;
    }

    if let Some(Ok(text)) = (encoding == UTF_8).then(|| str::from_utf8(bytes)) {
        return Ok((text.into(), false));
    }
    let text = TextDecoder::new(encoding.name()).and_then(|decoder| decoder.decode(bytes)).map_err(|_| {
        Error::invalid(format!(
            "This much {} text cannot be decoded here. Save it as UTF-8.",
            encoding.name()
        ))
    })?;
    let malformed = text.contains(char::REPLACEMENT_CHARACTER);
    Ok((text.into(), malformed))
}

/// The text, by its byte-order mark, or else by `encoding`, or else as UTF-8.
pub fn text<'a>(bytes: &'a [u8], encoding: Option<&'static Encoding>) -> Result<Cow<'a, str>> {
    let start = bytes.trim_ascii_start();
    if let Some((_, what, advice)) = OTHER_FORMATS.iter().find(|(magic, ..)| start.starts_with(magic)) {
        return Err(Error::invalid(format!("This file is {what}, which cannot be read. {advice}")));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((encoding.unwrap_or(UTF_8), 0));
    let (text, malformed) = decode(&bytes[mark..], encoding)?;
    let (at, message) = match memchr::memchr(0, text.as_bytes()) {
        Some(at) => (at, format!("A NUL byte shows this to be a binary file, or UTF-16 text. {EXPORT}")),
        None if malformed => (
            text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default(),
            format!("The bytes here are not {} text.", encoding.name()),
        ),
        None => return Ok(text),
    };
    let choices = [
        ("windows-1252", "Western European, as Excel on Windows saves it"),
        ("macintosh", "Western European, as Excel on a Mac saves it"),
        ("windows-1250", "Central European"),
        ("windows-1251", "Cyrillic"),
        ("gb18030", "Simplified Chinese"),
        ("big5", "Traditional Chinese"),
        ("shift_jis", "Japanese"),
        ("euc-kr", "Korean"),
        ("utf-16le", "UTF-16 with no byte-order mark"),
        ("utf-8", "UTF-8"),
    ];
    let others = choices.into_iter().filter(|(name, _)| !name.eq_ignore_ascii_case(encoding.name()));
    Err(Error::invalid(message).at_line(line_at(text.as_bytes(), at)).asking(
        "encoding",
        "Which encoding is the file in?",
        others.map(|(name, meaning)| Choice::new(name, meaning)).collect(),
    ))
}
