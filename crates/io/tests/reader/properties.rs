//! Random partitions, written in every layout and read back.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use partscore_core::ErrorKind;
use serde_json::json;

use crate::{entries, gzip, one};

type Labelled = Vec<(String, String)>;

fn random_items(rng: &mut Rng) -> Labelled {
    let count = [rng.usize(1..6), rng.usize(6..60), rng.usize(6..60), rng.usize(60..400)][rng.usize(..4)];
    let count = if rng.u8(..50) == 0 { 5000 } else { count };
    let clusters = rng.usize(1..=count);
    let [id_prefix, label_prefix] =
        [["", "n", "gène_"], ["", "c", "Ω"]].map(|prefixes| prefixes[rng.usize(..3)]);
    let mut ids: Vec<usize> = (0..count).collect();
    rng.shuffle(&mut ids);
    ids.iter()
        .map(|id| (format!("{id_prefix}{id}"), format!("{label_prefix}{}", rng.usize(..clusters))))
        .collect()
}

fn by_label(items: &Labelled) -> BTreeMap<&str, Vec<&str>> {
    let mut clusters = BTreeMap::<_, Vec<_>>::new();
    items.iter().for_each(|(id, label)| clusters.entry(&**label).or_default().push(&**id));
    clusters
}

fn clusters(items: &Labelled) -> BTreeSet<BTreeSet<&str>> {
    by_label(items).into_values().map(BTreeSet::from_iter).collect()
}

/// The text, and the settings that leave no doubt about it.
fn write(items: &Labelled, layout: usize, rng: &mut Rng) -> (String, &'static str) {
    let mark = [",", ";", "\t", " "][rng.usize(..4)];
    let lines = |line: &dyn Fn(&str, &str) -> String| {
        items.iter().map(|(id, label)| line(id, label) + "\n").collect::<String>()
    };
    let groups = by_label(items);
    let per_cluster = |text: &dyn Fn(usize, &str, &[&str]) -> String| {
        groups.iter().enumerate().map(|(at, (label, ids))| text(at, label, ids)).collect::<String>()
    };
    match layout {
        0 => (format!("node{mark}cluster\n") + &lines(&|id, label| format!("{id}{mark}{label}")), ""),
        1 => (format!("cluster{mark}id\n") + &lines(&|id, label| format!("\"{label}\"{mark}\"{id}\"")), ""),
        2 => (lines(&|id, label| format!("{id}{mark}{label}")), "layout=table&header=no&id_column=1"),
        3 => (lines(&|id, label| format!("{label}{mark}{id}")), "layout=table&header=no&id_column=2"),
        4 => (lines(&|_, label| label.to_owned()), "header=no"),
        5 => (format!("*Vertices {}\n", items.len()) + &lines(&|_, label| label.to_owned()), ""),
        6 => (per_cluster(&|_, _, ids| ids.join(mark) + "\n"), "layout=clusters"),
        7 => (per_cluster(&|_, label, ids| format!("{label}: {}\n", ids.join(mark))), ""),
        8 => (json!(items.iter().cloned().collect::<BTreeMap<_, _>>()).to_string(), ""),
        9 => (json!(items.iter().map(|item| &item.1).collect::<Vec<_>>()).to_string(), ""),
        10 => (format!("{:#}", json!(groups)), ""),
        11 => (json!({"communities": groups.values().collect::<Vec<_>>(), "overlap": false}).to_string(), ""),
        12 => {
            (per_cluster(&|at, _, ids| ids.iter().map(|id| format!("{at}:1 0.1 \"{id}\"\n")).collect()), "")
        }
        13 => {
            let members =
                |ids: &[&str]| ids.iter().map(|id| format!("0\t9aa, >{id}... *\n")).collect::<String>();
            (per_cluster(&|at, _, ids| format!(">Cluster {at}\n{}", members(ids))), "")
        }
        _ => (
            format!("graph [\n{}]", lines(&|id, label| format!("node [ id \"{id}\" value \"{label}\" ]"))),
            "",
        ),
    }
}

#[test]
fn every_layout_reads_back_or_asks() {
    let (mut rng, mut questions) = (Rng::with_seed(4), 0);
    const ROUNDS: usize = 4500;
    for round in 0..ROUNDS {
        let items = random_items(&mut rng);
        let (text, settings) = write(&items, round % 15, &mut rng);
        let text = text.replace('\n', ["\n", "\r\n", "\r", "\r\r\n"][rng.usize(..4)]);
        let bytes = if rng.u8(..8) == 0 { gzip(text.as_bytes()) } else { text.clone().into_bytes() };
        let inputs = match one(&bytes, "") {
            Err(error) if error.question.is_some() => {
                questions += 1;
                let column =
                    ["cluster", "cluster", "2", "1", "1", "1", "", "", "cluster", "1"].get(round % 15);
                let column = column.filter(|name| !name.is_empty()).map(|name| format!("&column={name}"));
                one(&bytes, &format!("{settings}{}", column.unwrap_or_default()))
            }
            result => result,
        };
        let inputs = inputs.unwrap_or_else(|error| panic!("{text:?} gave {error}"));
        let found = entries(&inputs.runs[0].partition).into_iter().zip(&items);
        let found: Labelled =
            found.map(|((id, label), item)| (id.unwrap_or_else(|| item.0.clone()), label)).collect();
        // With every label different, nothing tells a label before its id from one after it.
        let is_undecidable = round % 15 == 3 && clusters(&items).len() == items.len();
        assert!(is_undecidable || clusters(&found) == clusters(&items), "{text:?} gave {found:?}");
        assert_eq!(inputs.readings[0].items, items.len() as u64, "{text:?}");
    }
    assert!(questions < ROUNDS / 20, "{questions} files needed an answer");
}

#[test]
fn any_text_that_the_csv_crate_writes_reads_back() {
    let mut rng = Rng::with_seed(5);
    let alphabet: Vec<char> = "ab ,;\t\"\n'#\\é字".chars().collect();
    for _ in 0..500 {
        let mut text = |at: usize| {
            format!(
                "x{}{at}",
                (0..rng.usize(..20)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect::<String>()
            )
        };
        let items: Labelled = (0..8).map(|at| (text(at), text(at))).collect();
        let (mark, name) = [(b',', "comma"), (b';', "semicolon"), (b'\t', "tab")][rng.usize(..3)];
        let mut writer = csv::WriterBuilder::new().delimiter(mark).from_writer(Vec::new());
        writer.write_record(["id", "cluster"]).unwrap();
        items.iter().for_each(|(id, label)| writer.write_record([id, label]).unwrap());
        let inputs = one(
            writer.into_inner().unwrap(),
            &format!("separator={name}&column=cluster&literal=yes&case=keep"),
        )
        .unwrap();
        let expected: Vec<_> = items.into_iter().map(|(id, label)| (Some(id), label)).collect();
        assert_eq!(entries(&inputs.runs[0].partition), expected);
    }
}

#[test]
fn damaged_files_are_read_or_refused() {
    let mut rng = Rng::with_seed(6);
    for round in 0..3000 {
        let mut items = random_items(&mut rng);
        items.truncate(12);
        let mut bytes = write(&items, round % 15, &mut rng).0.into_bytes();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..bytes.len());
            bytes[at] = *rng.choice(b"\",;\t\n #[]{}:0a").unwrap();
        }
        match one(&bytes, "") {
            Ok(inputs) => assert_eq!(inputs.runs[0].partition.labels.len() as u64, inputs.readings[0].items),
            Err(error) => assert!(error.input.is_some() && error.kind != ErrorKind::Limit),
        }
    }
}
