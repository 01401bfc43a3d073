//! How files were read.

use partscore_core::Side;
use partscore_core::words::isolated;
use partscore_io::Reading;

/// How each file was read, with any notes and warnings about it.
pub fn reading_sentences(readings: &[Reading]) -> Vec<String> {
    let mut sentences = Vec::new();
    for Reading { name, side, summary, notes, .. } in readings {
        let role = if *side == Side::Gt { " (ground truth)" } else { "" };
        let notes: String = notes.iter().map(|note| format!(" {note}")).collect();
        sentences.push(format!("Read {}{role}: {summary}.{notes}", isolated(name)));
    }
    sentences.extend(warnings(readings));
    sentences
}

/// What may be a mistake in the files.
pub fn warnings(readings: &[Reading]) -> Vec<String> {
    let of = |reading: &Reading| {
        let name = isolated(&reading.name);
        reading.warnings.iter().map(|warning| format!("Warning for {name}: {warning}")).collect::<Vec<_>>()
    };
    let mut warnings: Vec<String> = readings.iter().flat_map(of).collect();
    warnings.dedup();
    warnings
}
