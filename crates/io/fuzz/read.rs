//! Any bytes are read or refused. Any answer to a question is accepted, and settles it.
//!
//! From `crates/io`, with cargo-fuzz installed:
//! `cargo fuzz run --sanitizer none read -- -dict=fuzz/read.dict -max_total_time=600 -timeout=5`

#![no_main]

use partscore_core::{Comparison, Options, Side};
use partscore_io::crosstab::{Crosstab, CrosstabOptions};
use partscore_io::{FileRuns, Layout, ReadOptions, Source, preview, read};

/// The byte between two files.
const DIVIDER: u8 = 1;
const MOST_ANSWERS: usize = 6;

fn first_options(bits: u8) -> ReadOptions {
    let layout = Layout::ALL.get(usize::from(bits & 31)).map(|layout| ("layout", layout.name()));
    let others = [("level", "-1"), ("weight_column", "3"), ("column", "-1"), ("id_column", "2")];
    let mut options = ReadOptions::default();
    for &(option, value) in layout.iter().chain(others.get(usize::from(bits >> 5))) {
        options.set(option, value).unwrap();
    }
    options
}

fn check(found: &FileRuns) {
    let partition = &found.runs[0].partition;
    assert_eq!(partition.labels.len() as u64, found.readings[0].items);
    assert!(
        partition
            .ids
            .as_ref()
            .is_none_or(|ids| ids.len() == partition.labels.len() && ids.first_repeat().is_none())
    );
    if let Some(gt) = &found.gt {
        drop(Comparison::new(partition, &gt.partition, found.weights.as_ref(), &Options::default()));
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [bits, pick, data @ ..] = data else { return };
    let mut options = first_options(*bits);
    let mut files: Vec<&[u8]> = data.splitn(3, |&byte| byte == DIVIDER).collect();
    let gt = if files.len() > 1 { files.pop() } else { (pick & 128 != 0).then_some(data) };
    preview(&Source::new("run", files[0]), Side::Partition, 0, &options);
    if let Ok(table) = Crosstab::parse(&String::from_utf8_lossy(files[0]), &CrosstabOptions::default()) {
        assert!(
            table.counts.len() == table.clusters.len()
                && table.counts.iter().all(|row| row.len() == table.classes.len())
        );
    }
    let mut asked = Vec::new();
    for _ in 0..MOST_ANSWERS {
        let runs =
            files.iter().zip(["run", "other"]).map(|(bytes, name)| Source::new(name, *bytes)).collect();
        let error = match read(runs, gt.map(|gt| Source::new("gt", gt)), &options) {
            Ok(found) => return check(&found),
            Err(error) => error,
        };
        let Some(question) = &error.question else { return };
        let choice = &question.choices[usize::from(*pick) % question.choices.len()];
        // An answer about a mistyped column takes its place, and here it is only added.
        let replaces = error.message.starts_with("There is no column");
        assert!(replaces || !asked.contains(&choice.settings), "{error}: {choice:?} is offered again");
        asked.push(choice.settings.clone());
        for setting in &choice.settings {
            options.set(&setting.option, &setting.value.to_string()).unwrap();
        }
    }
});
