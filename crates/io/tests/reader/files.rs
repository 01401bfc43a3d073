//! Options belong to a file.

use partscore_core::Result;
use partscore_io::{FileRuns, Source, read};

use crate::{options, refusal, shown};

const GT: &[u8] = "id,class\né,x\nb,y\nc,y\n".as_bytes();

fn several(files: &[(&str, &[u8])], settings: &str) -> Result<FileRuns> {
    let files = files.iter().map(|&(name, bytes)| Source::new(name, bytes)).collect();
    read(files, Some(Source::new("gt", GT)), &options(settings)?)
}

fn runs(found: Result<FileRuns>) -> Vec<String> {
    found.unwrap().runs.iter().map(|run| shown(&run.partition)).collect()
}

fn first_answer(found: Result<FileRuns>) -> String {
    let setting = refusal(found).question.clone().unwrap().choices.remove(0).settings.remove(0);
    format!("{}={}", setting.option, setting.value)
}

#[test]
fn files_may_call_their_labels_differently() {
    let files: [(&str, &[u8]); 2] =
        [("one", b"id,gmm,sc3\nb,1,3\nc,1,4\nd,2,4\n"), ("two", b"id,dbs,sc3\nb,5,3\nc,6,4\nd,6,4\n")];
    for settings in
        ["column=gmm,dbs", "column=gmm&file_option=two:column=dbs", "file_option=1:column=2,2:column=2"]
    {
        assert_eq!(runs(several(&files, settings)), ["b=1|c=1|d=2", "b=5|c=6|d=6"], "{settings}");
    }
    assert_eq!(first_answer(several(&files, "")), "file_option=one:column=gmm");
    assert_eq!(first_answer(several(&files, "column=gmm")), "file_option=two:column=dbs");
    assert_eq!(first_answer(several(&[files[0], files[0]], "")), "column=gmm");
    assert!(refusal(several(&files, "column=gmm,dbs,typo")).message.contains("typo"));
}

#[test]
fn an_encoding_is_asked_for_one_file() {
    let files: [(&str, &[u8]); 1] = [("a:b", b"id,cluster\n\xe9,1\nb,1\n")];
    let answer = first_answer(several(&files, ""));
    assert_eq!(answer, "file_option=a:b:encoding=windows-1252");
    let found = several(&files, &answer).unwrap();
    assert_eq!(
        [shown(&found.runs[0].partition), shown(&found.gt.unwrap().partition)],
        ["é=1|b=1", "é=x|b=y|c=y"]
    );
}

#[test]
fn files_of_one_name_go_by_number() {
    let files: [(&str, &[u8]); 2] = [("run", b"b,1\nc,1\n"), ("run", b"1 2\n3 4\n")];
    assert_eq!(first_answer(several(&files, "")), "file_option=2:layout=table");
}

#[test]
fn an_option_for_no_file_is_refused() {
    for setting in ["three:column=2", "2:column=2", "one:colour=red", "one"] {
        assert!(several(&[("one", GT)], &format!("file_option={setting}")).is_err(), "{setting}");
    }
}

#[test]
fn binary_files_are_not_asked_for_an_encoding() {
    let tar = [&b"labels.csv"[..], &[0; 247], b"ustar\0"].concat();
    let noise: Vec<u8> = (0..3000u32).map(|at| at.wrapping_mul(2_654_435_761).to_be_bytes()[0]).collect();
    let cases: [(&[u8], &str); 6] = [
        (b"GIF89a\x01\0\x01\0", "picture"),
        (b"RIFF\x24\0\0\0WEBPVP8 ", "picture"),
        (b"II*\0\x08\0\0\0", "picture"),
        (&tar, "tar archive"),
        (b"\x7fELF\x02\x01\x01\0\0\0", "binary"),
        (&noise, "binary"),
    ];
    for (file, what) in cases {
        let error = refusal(several(&[("file", file)], ""));
        assert!(error.message.contains(what) && error.question.is_none(), "{error}");
    }
    assert_eq!(first_answer(several(&[("f", b"a\0,\x001\0\n\0")], "")), "file_option=f:encoding=utf-16le");
}
