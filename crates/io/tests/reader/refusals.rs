//! Faulty files are refused with their name, the line and the cause.

use partscore_core::ErrorKind;
use partscore_io::limits;

use crate::{gzip, one, refusal, two};

#[test]
fn faults_name_their_line() {
    let cases: &[(&[u8], u64, &str)] = &[
        (b"id,cluster\na,1\n\"b,1\nc,2\n", 3, "not closed"),
        (b"id,cluster\n\"a,1\n\"b\",1\nc,2\n", 2, "not closed"),
        (b"id,cluster\na,1\nb\nc,2\nd,2\n", 3, "has 1 value"),
        (b"c1\nc2,1\nc3,1\nc4,2\n", 1, "has 1 value"),
        (b"a,1\r\r\nb,1\r\r\nc,2,3\r\r\nd,2\r\r\n", 3, "has 3 values"),
        (b"id,note,cluster\na,\"x\ny\",1\n\nb,z,1\na,z,2\n", 6, "\"a\" is repeated from line 2"),
        (b"1 1\n2 1\n3 2\n2 1\n4 2\n5 2\n", 4, "\"2\" is repeated from line 2"),
        (b",node,cluster\n0,a,1\n1,a,1\n", 3, "repeated"),
        (b"id,cluster\na,1\n,1\n", 3, "no id"),
        (b"id,cluster\na,1\nid,cluster\nb,1\n", 3, "header appears again"),
        (b"node,cluster\n(no.),(no.)\n1,1\n2,1\n3,2\n", 2, "units"),
        (b"1 2 3\n4\n5 6 7 2\n", 3, "overlap"),
        (b"1\t2 \n2\t8 \n3\t2 8 \n", 3, "overlap"),
        (b"1 2\n2 8\n3 2 8\n4 2\n", 3, "overlap"),
        (b"x: a b\nx: c\n", 2, "second cluster"),
        (b"[[1, 2],\n [2]]", 2, "overlap"),
        (b"{\"a\": 1,\n \"a\": 1}", 2, "repeated"),
        (b"{\"a\": 1,\n \"b\": [1, 2]}", 2, "one id or label"),
        (b"[{\"id\": 1,\n \"cluster\": [1, 2]}]", 2, "one value"),
        (b"// note\n{\"a\": 1,\r \"b\": 1 2}", 3, "not part of a plain list"),
        (b"{\"a\": 1} and so on", 1, "not valid JSON"),
        (b"id,cluster\nc1,1\nc2,1\nTotal,2\n", 4, "totals"),
        (b"[1,\n2", 2, "before its brackets close"),
        (b"*Vertices 3\n1\n1\n", 1, "promises 3"),
        (b"*Vertices 2\n1 \"a\"\n2 \"b\"\n*Edges\n1 2\n", 4, "Pajek network"),
        (b"1:1 0.5 \"a\" 1\n1:2 0.5 \"b\n", 2, "path flow"),
        (b">Cluster 0\n0\t9aa, >a... *\n1\t9aa, >a... at 99%\n", 3, "-d 0"),
        (b"graph [\n node [ id 0 value 1 ]\n node [ id 1\n", 3, "ends before"),
        (b"id,cluster\na,1\nb,M\xfcller\n", 3, "not UTF-8"),
        (b"i\0d\0", 1, "not UTF-8"),
    ];
    for &(file, line, cause) in cases {
        let error =
            one(file, "").err().unwrap_or_else(|| panic!("{:?} was read", String::from_utf8_lossy(file)));
        let is_right = error.input.as_deref() == Some("run")
            && error.line == Some(line)
            && error.message.contains(cause);
        assert!(is_right, "{:?} gave {error}", String::from_utf8_lossy(file));
    }
}

#[test]
fn a_repeat_far_down_is_found() {
    let rows: String = (0..9000).map(|at| format!("n{at},{}\n", at % 5)).collect();
    for header in ["", "id,cluster\n"] {
        let error = refusal(one(format!("{header}{rows}\nn17,3\n"), ""));
        assert_eq!(error.line, Some(9002 + u64::from(!header.is_empty())));
    }
}

#[test]
fn other_files_are_called_what_they_are() {
    let zipped = gzip("a,1\n".repeat(500).as_bytes());
    let cases: &[(&[u8], &str)] = &[
        (b"PK\x03\x04\x14\0", "workbook"),
        (b"\x89HDF\r\n", "HDF5 file is cut short"),
        (&gzip(b"X\n\0\0\0\x03"), "R data"),
        (b"<?xml version=\"1.0\"?>", "GraphML"),
        (&zipped[..zipped.len() - 6], "truncated"),
        (b"", "empty"),
        (b"# nothing\n\n", "empty"),
        (b"id,cluster\n", "no rows"),
        (b"{}", "no items"),
    ];
    for &(file, cause) in cases {
        let error = refusal(one(file, ""));
        assert!(error.message.contains(cause), "{file:?} gave {error}");
    }
}

#[test]
fn bad_options_are_refused() {
    for settings in
        ["layout=csv", "header=maybe", "case=upper", "level=0", "encoding=klingon", "weight_column=2"]
    {
        assert_eq!(refusal(one("a,1\nb,1\n", settings)).kind, ErrorKind::Invalid, "{settings}");
    }
}

#[test]
fn the_ground_truth_is_blamed_for_its_own_faults() {
    let error = refusal(two("a,1\nb,1\n", "1 2\n3 4\n", ""));
    assert_eq!(
        (error.input.as_deref(), &*error.question.as_ref().unwrap().option),
        (Some("gt"), "gt_layout")
    );
}

#[test]
fn limits_hold() {
    let attributes: String = (0..=limits::ATTRIBUTES).map(|at| format!("a{at} 1 ")).collect();
    let wide_row = "1,".repeat(limits::COLUMNS) + "1\n";
    let files = [
        "[".repeat(1_000_000),
        "graph [ ".repeat(1_000_000),
        format!("graph [ node [ {attributes} ] ]"),
        format!("graph [ node [ {} ] {} ]", &attributes["a0 1".len()..], "node [ ]".repeat(100_001)),
        format!("a,1\nb,1\nc,1\n{wide_row}"),
        "a".repeat(limits::LINE_BYTES + 1),
    ];
    for file in files {
        assert_eq!(refusal(one(&file, "")).kind, ErrorKind::Limit, "{}", &file[..20]);
    }
    assert!(limits::check_file_size(limits::FILE_BYTES + 1).is_err());
}
