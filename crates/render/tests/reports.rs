//! Reports in each format.

use partscore_core::{
    Comparison, IdValues, Ids, Labels, Measure, Options, Partition, Ranking, Run, SampleDesign, Wanted,
    compare_many, pairwise,
};
use partscore_render::{self as render, OutputFormat};
use serde_json::{Value, json};

const GT: [i32; 4] = [0, 0, 1, 1];

fn partition(labels: [i32; 4]) -> Partition {
    Partition { ids: None, labels: Labels::integers(labels.to_vec()) }
}

fn runs(names: [&str; 2]) -> Vec<Run> {
    let run = |(name, labels): (&str, _)| Run { name: name.to_owned(), partition: partition(labels) };
    names.into_iter().zip([[0, 1, 0, 1], GT]).map(run).collect()
}

fn ranking(names: [&str; 2], ids: &[&str]) -> Ranking {
    let measures = Measure::select_for(ids, partscore_core::Scoring::Partitions).unwrap();
    let wanted = Wanted { measures, with_context: Vec::new() };
    compare_many(&runs(names), &partition(GT), None, &Options::default(), &wanted, &mut |_, _| true).unwrap()
}

fn table(names: [&str; 2], format: OutputFormat) -> String {
    let text = render::ranking(&ranking(names, &["ari", "rand"]), &[], format);
    first_table(&text, format).to_owned()
}

/// Text has a sentence above its table.
fn first_table(text: &str, format: OutputFormat) -> &str {
    text.split("\n\n").nth(usize::from(format == OutputFormat::Text)).unwrap().trim_end()
}

#[test]
fn tables_line_up() {
    let names = ["字字", "b_2"];
    let text = "run   items  clusters      ari    rand\n\
                字字      4         2  -0.5000  0.3333\n\
                b_2       4         2   1.0000  1.0000";
    assert_eq!(table(names, OutputFormat::Text), text);
    let csv = "name,n,clusters,ari,rand\n字字,4,2,-0.5,0.3333333333333333\nb_2,4,2,1.0,1.0";
    assert_eq!(table(names, OutputFormat::Csv), csv);
    let markdown = "| run  | items | clusters |     ARI | Rand index |\n\
                    | ---- | ----: | -------: | ------: | ---------: |\n\
                    | 字字 |     4 |        2 | -0.5000 |     0.3333 |\n\
                    | b\\_2 |     4 |        2 |  1.0000 |     1.0000 |";
    assert_eq!(table(names, OutputFormat::Markdown), markdown);
    let latex = table(names, OutputFormat::Latex);
    assert!(latex.starts_with("\\begin{tabular}{lrrrr}\n") && latex.ends_with("\\end{tabular}"));
    assert!(latex.contains("b\\_2 &     4 &        2 &  1.0000 &     1.0000 \\\\\n"));
}

#[test]
fn names_stay_text() {
    let names = ["=cmd|\"x\",<b>", "[\u{1b}[2J\n\\input{é}%\u{202e}"];
    for &format in OutputFormat::ALL {
        let text = render::ranking(&ranking(names, &["ari"]), &[], format);
        assert!(!text.contains(['\u{1b}', '\u{202e}']) && !text.contains("\n\\input"), "{text}");
    }
    assert!(table(names, OutputFormat::Csv).contains("\n\"'=cmd|\"\"x\"\",<b>\",4,"));
    assert!(table(["-1", "-a"], OutputFormat::Csv).contains("\n-1,4,2,-0.5,0.3333333333333333\n'-a,"));
    assert!(table(names, OutputFormat::Markdown).contains("=cmd\\|\"x\",&lt;b&gt;"));
    let latex = table(names, OutputFormat::Latex);
    assert!(latex.contains("\n{[}") && latex.contains(r"\textbackslash{}input\{é\}\%"));
    let document: Value = serde_json::from_str(&table(names, OutputFormat::Json)).unwrap();
    assert_eq!(document["results"][1]["name"], names[1]);
}

#[test]
fn json_holds_every_score_and_the_reason_for_each_null() {
    let comparison =
        Comparison::new(&partition([0, 0, 1, 2]), &partition(GT), None, &Options::default()).unwrap();
    let report = comparison.report("run", &Measure::select(&["pair_recall", "nca"]).unwrap());
    let document: Value = serde_json::from_str(&render::report(&report, &[], OutputFormat::Json)).unwrap();
    let result = &document["results"][0];
    assert_eq!((&document["version"], &result["n"]), (&json!(1), &json!(4)));
    assert_eq!(result["scores"], json!({"pair_recall": 0.5, "nca": null}));
    assert_eq!(result["reasons"].as_object().unwrap().keys().collect::<Vec<_>>(), ["nca"]);
    assert!(render::report(&report, &[], OutputFormat::Text).contains("nca has no value"));
}

#[test]
fn people_see_the_leading_measures_and_programs_all() {
    let header = |format| {
        let text = render::ranking(&ranking(["a", "b"], &[]), &[], format);
        first_table(&text, format).lines().next().unwrap().to_owned()
    };
    assert_eq!(header(OutputFormat::Text).split_whitespace().skip(3).collect::<Vec<_>>(), Measure::LEADING);
    assert!(header(OutputFormat::Csv).contains(",bcubed_f1,"));
}

#[test]
fn the_pairwise_matrix() {
    let ari = Measure::find("ari").unwrap();
    let result = pairwise(&runs(["a", "b"]), ari, &Options::default(), &mut |_, _| true).unwrap();
    assert_eq!(render::pairwise(&result, &[], OutputFormat::Csv), "ari,a,b\na,1.0,-0.5\nb,-0.5,1.0\n");
    assert!(render::pairwise(&result, &[], OutputFormat::Text).contains("averages -0.5000"));
}

#[test]
fn people_are_shown_chance_only_where_there_is_any() {
    let labels = |ids: std::ops::Range<i32>, size: i32| Partition {
        ids: Some(Ids::distinct(IdValues::Ints(Vec::from_iter(ids.clone()).into()))),
        labels: Labels::integers(Vec::from_iter(ids.map(|id| id / size))),
    };
    let f1 = || Measure::select(&["f1"]).unwrap();
    let wanted = Wanted { measures: f1(), with_context: f1() };
    let found = Partition {
        labels: Labels::integers(Vec::from_iter(
            (0..900).map(|id| if id % 7 == 0 { 1000 + id } else { id / 5 }),
        )),
        ..labels(0..900, 1)
    };
    for (sample, gt) in [(None, labels(0..900, 4)), (Some(SampleDesign::Uniform), labels(0..400, 4))] {
        let comparison =
            Comparison::new(&found, &gt, None, &Options { sample, ..Options::default() }).unwrap();
        let written = |format| render::report(&wanted.report(&comparison, "run"), &[], format);
        for text in [OutputFormat::Text, OutputFormat::Markdown, OutputFormat::Latex].map(written) {
            let (table, notes) = text.split_once("\n\n").unwrap();
            assert!(table.contains("high") && notes.contains("Intervals are at the 95% level"), "{text}");
            assert_eq!(
                [table.contains("chance"), notes.contains("shuffled")],
                [sample.is_none(); 2],
                "{text}"
            );
        }
        assert!(written(OutputFormat::Csv).contains("f1_low,f1_high,f1_chance\n"));
    }
}
