//! Any bytes are read or refused, and any answer to a question is accepted as an option.
//!
//! From `crates/io`, with cargo-fuzz installed:
//! `cargo fuzz run --sanitizer none read -- -dict=fuzz/read.dict -max_total_time=600 -timeout=5`

#![no_main]

use partscore_core::{Comparison, Options, Side};
use partscore_io::{Layout, ReadOptions, Source, preview, read};

/// The byte between the two files.
const DIVIDER: u8 = 1;
const MOST_ANSWERS: usize = 4;

fn answer(options: &mut ReadOptions, option: &str, value: String) {
    let field = match option {
        "column" => return options.column = vec![value],
        "gt_column" => &mut options.gt_column,
        "id_column" => &mut options.id_column,
        "gt_id_column" => &mut options.gt_id_column,
        "layout" => &mut options.layout,
        "gt_layout" => &mut options.gt_layout,
        "header" => &mut options.header,
        "gt_header" => &mut options.gt_header,
        "separator" => &mut options.separator,
        "gt_separator" => &mut options.gt_separator,
        "encoding" => &mut options.encoding,
        "gt_encoding" => &mut options.gt_encoding,
        "weight_column" => &mut options.weight_column,
        "case" => &mut options.case,
        other => panic!("a question asks for {other}, which is no option"),
    };
    *field = Some(value);
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [settings, pick, data @ ..] = data else { return };
    let mut options = ReadOptions {
        layout: Layout::ALL.get(usize::from(settings & 15)).map(|layout| layout.name().to_owned()),
        level: (settings & 16 != 0).then_some(-1),
        weight_column: (settings & 224 == 224).then(|| "3".to_owned()),
        ..ReadOptions::default()
    };
    let files: Vec<&[u8]> = data.splitn(2, |&byte| byte == DIVIDER).collect();
    preview(files[0], Side::Partition, &options);
    for _ in 0..MOST_ANSWERS {
        let gt = files.last().filter(|_| files.len() > 1 || pick & 128 != 0);
        match read(vec![Source::new("run", files[0])], gt.map(|gt| Source::new("gt", *gt)), &options) {
            Ok(inputs) => {
                let partition = &inputs.runs[0].partition;
                assert_eq!(partition.labels.len() as u64, inputs.readings[0].items);
                assert!(partition.ids.as_ref().is_none_or(|ids| ids.len() == partition.labels.len()));
                if let Some(gt) = &inputs.gt {
                    drop(Comparison::new(
                        partition,
                        &gt.partition,
                        inputs.weights.as_ref(),
                        &Options::default(),
                    ));
                }
                return;
            }
            Err(error) => {
                let Some(question) = &error.question else { return };
                let choice = &question.choices[usize::from(*pick) % question.choices.len()];
                choice.settings.iter().for_each(|setting| answer(&mut options, &setting.option, setting.value.to_string()));
            }
        }
    }
});
