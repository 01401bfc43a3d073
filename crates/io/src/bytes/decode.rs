//! From a file's bytes to its text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use partscore_core::words::quoted;
use partscore_core::{Choice, Error, Result, ensure_room};

use super::signature::Foreign;
use crate::lines::line_at;

const EIGHT_BIT: [(&str, &str); 9] = [
    ("windows-1252", "Western European, as Excel on Windows saves it"),
    ("macintosh", "Western European, as Excel on a Mac saves it"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("gb18030", "Simplified Chinese"),
    ("big5", "Traditional Chinese"),
    ("shift_jis", "Japanese"),
    ("euc-kr", "Korean"),
    ("utf-8", "UTF-8"),
];
const SIXTEEN_BIT: [(&str, &str); 2] =
    [("utf-16le", "UTF-16, as Windows writes it"), ("utf-16be", "UTF-16, high byte first")];
/// How much of a file shows whether it is text at all.
const EXAMINED: usize = 4096;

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
fn transcode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<(Cow<'a, str>, bool)> {
    Ok(encoding.decode_without_bom_handling(bytes))
}

/// JavaScript hosts implement the same standard, and its tables would add a third to the page.
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
fn transcode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<(Cow<'a, str>, bool)> {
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

/// The text, by its byte-order mark, or else by `chosen`, or else as UTF-8.
pub fn decode<'a>(bytes: &'a [u8], chosen: Option<&'static Encoding>) -> Result<Cow<'a, str>> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((chosen.unwrap_or(UTF_8), 0));
    let (text, fault) = decode_as(&bytes[mark..], encoding)?;
    let Some(at) = fault else { return Ok(text) };
    let error = Error::invalid(format!("The bytes here are not {} text.", encoding.name()));
    let line = line_at(text.as_bytes(), at);
    let error = error.at_line(line);
    if mark > 0 {
        return Err(error);
    }
    // After one wrong answer, those that would fail as well are left out.
    let may_fit = |&&(name, _): &&(&str, &str)| match (chosen, encoding_named(name)) {
        (Some(_), Ok(other)) => decode_as(bytes, other).is_ok_and(|(_, fault)| fault.is_none()),
        _ => name != "utf-8",
    };
    let choices = Vec::from_iter(
        encodings_of(bytes).iter().filter(may_fit).map(|&(name, meaning)| Choice::new(name, meaning)),
    );
    match choices.is_empty() {
        true => Err(Foreign::UNKNOWN.refusal().at_line(line)),
        false => Err(error.asking("encoding", "Which encoding is the file in?", choices)),
    }
}

/// The text, and where its first NUL or undecodable byte is.
fn decode_as<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<(Cow<'a, str>, Option<usize>)> {
    // Valid UTF-8 is borrowed. Anything else is copied, at up to three bytes for one.
    if encoding != UTF_8 || Encoding::utf8_valid_up_to(bytes) < bytes.len() {
        ensure_room(bytes.len(), 3);
    }
    let (text, is_malformed) = transcode(bytes, encoding)?;
    let fault = memchr::memchr(0, text.as_bytes())
        .or_else(|| is_malformed.then(|| text.find(char::REPLACEMENT_CHARACTER))?);
    Ok((text, fault))
}

/// The encodings worth offering. Binary data has none, since text has no control characters.
fn encodings_of(bytes: &[u8]) -> &'static [(&'static str, &'static str)] {
    let start = &bytes[..bytes.len().min(EXAMINED)];
    let is_control = |unit: u16| unit < 32 && !b"\t\n\r\x1a\x1b".iter().any(|&byte| unit == u16::from(byte));
    let is_wide_text = |order: fn([u8; 2]) -> u16| {
        let units = || start.as_chunks::<2>().0.iter().map(|&pair| order(pair));
        // Digits, separators and line ends are ASCII in any language.
        !units().any(is_control) && units().filter(|&unit| unit < 128).count() * 10 > units().count()
    };
    if !bytes.contains(&0) && !start.iter().any(|&byte| is_control(byte.into())) {
        &EIGHT_BIT
    } else if is_wide_text(u16::from_le_bytes) {
        &SIXTEEN_BIT[..1]
    } else if is_wide_text(u16::from_be_bytes) {
        &SIXTEEN_BIT[1..]
    } else {
        &[]
    }
}
