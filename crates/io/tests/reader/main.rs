//! The reader, through its public interface.

mod columns;
mod crosstabs;
mod files;
mod headers;
mod layouts;
mod pairs;
mod pasted;
mod properties;
mod questions;
mod refusals;
mod variations;

use std::io::Write;

use partscore_core::{Error, Partition, Result};
use partscore_io::{FileRuns, ReadOptions, Source, read};

/// Options written as `name=value`, with `&` between them and commas between several values.
fn options(settings: &str) -> Result<ReadOptions> {
    let mut options = ReadOptions::default();
    for (name, values) in settings.split('&').filter_map(|setting| setting.split_once('=')) {
        values.split(',').try_for_each(|value| options.set(name, value))?;
    }
    Ok(options)
}

fn one(file: impl AsRef<[u8]>, settings: &str) -> Result<FileRuns> {
    read(vec![Source::new("run", file.as_ref())], None, &options(settings)?)
}

fn two(file: &str, gt: &str, settings: &str) -> Result<FileRuns> {
    read(
        vec![Source::new("run", file.as_bytes())],
        Some(Source::new("gt", gt.as_bytes())),
        &options(settings)?,
    )
}

/// Each item's id, if it has one, and its label, with `?` for a missing one.
fn entries(partition: &Partition) -> Vec<(Option<String>, String)> {
    let entry = |at| {
        let label = partition.labels.value(partition.labels.keys.key(at));
        let id = partition.ids.as_ref().map(|ids| ids.value(at).to_string());
        (id, label.map_or("?".to_owned(), |label| label.to_string()))
    };
    (0..partition.labels.len()).map(entry).collect()
}

/// `a=1|b=2`, or `1|2` without ids.
fn shown(partition: &Partition) -> String {
    let entry =
        |(id, label): (Option<String>, String)| id.map_or(label.clone(), |id| format!("{id}={label}"));
    entries(partition).into_iter().map(entry).collect::<Vec<_>>().join("|")
}

/// The first run and the ground truth, or the option that is asked for, or the error.
fn outcome(result: Result<FileRuns>) -> String {
    match result {
        Ok(FileRuns { runs, gt: None, .. }) => shown(&runs[0].partition),
        Ok(FileRuns { runs, gt: Some(gt), .. }) => {
            format!("{} vs {}", shown(&runs[0].partition), shown(&gt.partition))
        }
        Err(error) => error
            .question
            .as_ref()
            .map_or_else(|| error.to_string(), |question| format!("asks {}", question.option)),
    }
}

fn refusal(result: Result<FileRuns>) -> Error {
    result.err().expect("the input is refused")
}

fn check_all(cases: impl IntoIterator<Item = (String, String, String)>) {
    let wrong = cases.into_iter().filter(|(_, found, expected)| found != expected);
    let wrong: Vec<String> =
        wrong.map(|(case, found, expected)| format!("{case}\n  gave {found}\n  not  {expected}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Cases of a file, settings and an [`outcome`].
fn check(cases: &[(&str, &str, &str)]) {
    check_all(cases.iter().map(|&(file, settings, expected)| {
        (format!("{file:?} {settings}"), outcome(one(file, settings)), expected.to_owned())
    }));
}

/// Cases of a file, its ground truth, settings and an [`outcome`].
fn check_pairs(cases: &[(&str, &str, &str, &str)]) {
    check_all(cases.iter().map(|&(file, gt, settings, expected)| {
        (format!("{file:?} {gt:?} {settings}"), outcome(two(file, gt, settings)), expected.to_owned())
    }));
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
