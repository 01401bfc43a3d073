//! Tells a container by how it starts.

use encoding_rs::{Encoding, UTF_8};
use partscore_formats::Container;

const SIGNATURES: [(&[u8], Container); 6] = [
    (b"PK\x03\x04", Container::Zip),
    (b"\xd0\xcf\x11\xe0", Container::Office),
    // The byte after the name opens a page, or the metadata of a file with none.
    (b"PAR1\x15", Container::Parquet),
    (b"PARE", Container::Parquet),
    (b"\x89HDF", Container::Hdf5),
    (b"\x93NUMPY", Container::Npy),
];
/// How far down XML's first element is sought.
const PROLOGUE: usize = 1 << 16;

pub fn by_signature(start: &[u8]) -> Option<Container> {
    // An encrypted Parquet file goes on with a length, and a word such as PARENT with letters.
    let is_word = start.starts_with(b"PARE") && start.get(7) != Some(&0);
    SIGNATURES.iter().find(|(magic, _)| start.starts_with(magic) && !is_word).map(|&(_, container)| container)
}

/// The kind of graph that XML holds, and the encoding that it declares.
pub fn by_root_element(
    bytes: &[u8],
    told: Option<&'static Encoding>,
) -> Option<(Container, Option<&'static Encoding>)> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((told.unwrap_or(UTF_8), 0));
    // The markup is ASCII, which UTF-16 only pads with NULs.
    let ascii = bytes[mark..].iter().take(PROLOGUE).filter(|byte| (1..128).contains(*byte));
    ascii.clone().find(|byte| !byte.is_ascii_whitespace()).filter(|&&first| first == b'<')?;
    let top: String = ascii.map(|&byte| char::from(byte)).collect();
    let mut rest = top.trim_start();
    while rest.starts_with("<?") || rest.starts_with("<!") {
        rest = rest.split_once(if rest.starts_with("<!--") { "-->" } else { ">" })?.1.trim_start();
    }
    let container = match rest.strip_prefix('<')?.split([' ', '>', '\t', '\r', '\n']).next()? {
        "graphml" => Container::Graphml,
        "gexf" => Container::Gexf,
        _ => return None,
    };
    let declared = || top.split_once("?>")?.0.split_once("encoding")?.1.split(['"', '\'']).nth(1);
    let declared = declared().and_then(|name| Encoding::for_label_no_replacement(name.as_bytes()));
    Some((container, declared.filter(|declared| declared.is_ascii_compatible() && encoding == UTF_8)))
}
