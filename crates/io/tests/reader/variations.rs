//! A file as people save it gives what the clean one gives.

use crate::{check, check_all, gzip, one, outcome};

const CLEAN: &str = "cell,cluster\nc1,B cell\nc2,Müller\nc3,B cell\n";
const ITEMS: &str = "c1=B cell|c2=Müller|c3=B cell";

#[test]
fn ordinary_variations_change_nothing() {
    let mut files: Vec<String> = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\r\r\n"),
        ("\n", "\n\n"),
        ("\n", "\n , \n"),
        ("\n", "\n   \n"),
        ("\n", ",\n"),
        ("\n", ",,\n"),
        ("\n", "\n# a comment\n"),
        (",", ";"),
        (",", "\t"),
        (",", " , "),
        (",", ",,"),
        ("B cell", " \" B cell\" "),
        ("B cell", "B\u{a0}cell\u{a0}"),
        ("ü", "u\u{308}"),
        ("cell,cluster", "CELL , Cluster"),
        ("cell,cluster", "#cell,cluster"),
        ("cell,cluster", "# cell,cluster"),
        ("cell,cluster", "cell,cluster,"),
        ("cell,cluster\n", ""),
        ("cell,cluster\n", "My results\n\n"),
    ]
    .map(|(old, new)| CLEAN.replace(old, new))
    .into();
    let tops = [
        "\u{feff}",
        "sep=,\n",
        "\"sep=,\"\r\n",
        "Results\n",
        "Results of run 3, final, v2\n\n",
        "Results,\n,\n",
        "Exported,2024-05-01\nUser,kim\n\n",
        "Name,Export 7\n",
        "Input,Output\n",
        "# made with \"a tool\n",
        "#settings: a=1\n",
    ];
    files.extend(tops.map(|top| format!("{top}{CLEAN}")));
    files.extend([
        CLEAN.trim_end().to_owned(),
        format!("```csv\n{CLEAN}```\n"),
        "cluster,cell\nB cell,c1\nMüller,c2\nB cell,c3\n".to_owned(),
        "cell,cluster\nc1,B cell,\nc2,Müller,\nc3,B cell,\n".to_owned(),
        "cell,note,cluster\nc1,\"x,\n# \"\"y\"\"\",B cell\nc2,z,Müller\nc3,z,B cell\n".to_owned(),
    ]);
    check(&files.iter().map(|file| (file.as_str(), "", ITEMS)).collect::<Vec<_>>());
}

#[test]
fn encodings_and_gzip() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let latin: Vec<u8> = CLEAN.chars().map(|c| u8::try_from(c).unwrap()).collect();
    let (start, end) = CLEAN.as_bytes().split_at(20);
    let cases = [
        (utf16(u16::to_le_bytes), ""),
        (utf16(u16::to_be_bytes), ""),
        (utf16(u16::to_le_bytes)[2..].to_vec(), "encoding=utf_16_le"),
        (latin.clone(), "encoding=latin-1"),
        (latin, "encoding=cp1252"),
        (gzip(CLEAN.as_bytes()), "encoding=utf-8-sig"),
        (gzip(&utf16(u16::to_le_bytes)), ""),
        ([gzip(start), gzip(end)].concat(), ""),
    ];
    check_all(
        cases.map(|(file, settings)| (format!("{file:?}"), outcome(one(&file, settings)), ITEMS.to_owned())),
    );
}

#[test]
fn whatever_is_passed_over_is_stated() {
    let inputs = one(format!("Results\n\n{CLEAN}# the end\n"), "").unwrap();
    let notes = ["The table starts at line 3, below a title.", "Passed over 1 comment line among the rows."];
    assert_eq!(inputs.readings[0].notes, notes);
    let notes = one("1\n\n1\n2\n\n", "blank_lines=skip").unwrap().readings.remove(0).notes;
    assert_eq!(notes, ["Passed over 1 blank line among the labels."]);
}

#[test]
fn letter_case_is_the_users_choice() {
    let file = "id,type\na,B cell\nb,b cell\nc,NA\nd,ÉA\ne,éa\n";
    check(&[
        (file, "", "asks case"),
        (file, "case=keep", "a=B cell|b=b cell|c=?|d=ÉA|e=éa"),
        (file, "case=fold", "a=B cell|b=B cell|c=?|d=ÉA|e=ÉA"),
        ("id,type\na,1\nA,1\n", "", "a=1|A=1"),
    ]);
}
