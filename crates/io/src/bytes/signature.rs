//! Formats that a file's first bytes give away, and that are not read.

use partscore_core::Error;

const UNPACK: &str = "Unpack it first, or compress it with gzip.";
const UNTAR: &str = "Unpack it, and give one of its files.";
const DOWNLOAD: &str = "Download the raw file.";
const FROM_PANDAS: &str = "Load it and write the columns with to_csv().";
const FROM_R: &str = "Load it in R and write the labels with write.csv().";
const EXPORT: &str = "Export the ids and labels as CSV.";

/// How a file starts, what that makes it, and how to get labels out of it.
const OTHER_FORMATS: &[(&[u8], &str, &str)] = &[
    (b"ARROW1\0", "an Arrow or Feather file", FROM_PANDAS),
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
    (b"GIF87a", "a picture", EXPORT),
    (b"GIF89a", "a picture", EXPORT),
    (b"II*\0", "a picture", EXPORT),
    (b"MM\0*", "a picture", EXPORT),
    (b"{\\rtf", "a rich text document", "Save it as plain text."),
    (b"BZh91AY", "compressed with bzip2", UNPACK),
    (b"\xfd7zXZ", "compressed with xz", UNPACK),
    (b"\x28\xb5\x2f\xfd", "compressed with Zstandard", UNPACK),
    (b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
    (b"\x1f\x8b", "compressed twice", UNPACK),
    (b"<?xml", "XML other than GraphML or GEXF", EXPORT),
    (b"<!DOCTYPE", "a web page", DOWNLOAD),
    (b"<!doctype", "a web page", DOWNLOAD),
    (b"<html", "a web page", DOWNLOAD),
    (b"version https://git-lfs", "a Git LFS pointer", "Fetch the file itself with git lfs pull."),
    (b"(mclheader", "an MCL matrix", "Write one cluster a line with mcxdump."),
];

/// Signatures further into a file, with their offsets.
const INSET_FORMATS: &[(usize, &[u8], &str, &str)] = &[
    (8, b"WEBPVP8", "a picture", EXPORT),
    (257, b"ustar\0", "a tar archive", UNTAR),
    (257, b"ustar  \0", "a tar archive", UNTAR),
];

pub struct Foreign {
    what: &'static str,
    advice: &'static str,
}

impl Foreign {
    /// Binary data of no known format.
    pub const UNKNOWN: Self = Self { what: "binary data, or text with control bytes in it", advice: EXPORT };

    pub const ARCHIVE: Self = Self {
        what: "a zip archive but no workbook, such as .npz or a Zarr store",
        advice: "Unpack it, or export the ids and labels as CSV.",
    };
    pub const OTHER_HDF5: Self =
        Self { what: "an HDF5 file with no AnnData obs, such as .loom or .h5seurat", advice: EXPORT };

    pub fn of(bytes: &[u8]) -> Option<Self> {
        let start = bytes.trim_ascii_start();
        let opening = OTHER_FORMATS.iter().find(|(magic, ..)| start.starts_with(magic));
        let inset = || {
            INSET_FORMATS
                .iter()
                .find(|(at, magic, ..)| bytes.get(*at..).is_some_and(|rest| rest.starts_with(magic)))
        };
        let opening = opening.map(|&(_, what, advice)| Self { what, advice });
        opening.or_else(|| inset().map(|&(_, _, what, advice)| Self { what, advice }))
    }

    pub fn refusal(&self) -> Error {
        Error::invalid(format!("This file is {}, which cannot be read. {}", self.what, self.advice))
    }
}
