//! Which columns become ids, labels and weights.

use partscore_core::Side;
use partscore_io::{ReadOptions, Source, preview, read};

use crate::{check, check_all, check_pairs, one, options, outcome, refusal, shown, two};

const WIDE: &str = "cell,n_genes,res.1,res.2,celltype\na,70,1,1,B\nb,80,1,2,B\nc,70,2,2,T\n";

#[test]
fn label_columns() {
    check(&[
        (WIDE, "column=res.2", "a=1|b=2|c=2"),
        (WIDE, "column=CellType", "a=B|b=B|c=T"),
        (WIDE, "column=3", "a=1|b=1|c=2"),
        (WIDE, "column=nothing", "asks column"),
        (WIDE, "", "asks column"),
        ("barcode\nc1\nc2\n", "", "asks column"),
        (",code,cluster\n0,7,1\n1,8,1\n", "", "asks id_column"),
        ("k1,k2\n0,0\n1,0\n", "column=k*", "0|1"),
        (WIDE, "column=res.1&id_column=none", "1|1|2"),
        ("id,cluster,cluster\na,1,3\nb,1,4\n", "", "asks column"),
        ("id,label,cluster\na,x,1\nb,x,1\n", "", "asks column"),
        ("id,truth,k2,k3\na,1,1,1\nb,1,1,2\n", "", "asks column"),
        ("x,y,label\n0.123,1.456,1\n2.789,0.001,1\n", "", "1|1"),
        ("run1,run2\n1,1\n1,2\n2,2\n2,2\n", "column=run2", "1|2|2|2"),
    ]);
}

#[test]
fn one_table_on_both_sides() {
    let extra = "id,cluster,batch\na,1,x\nb,1,y\nc,2,y\n";
    let cases = [
        ("id,pred,truth\na,1,x\nb,1,y\nc,2,y\n", "", "a=1|b=1|c=2 vs a=x|b=y|c=y"),
        (WIDE, "gt_column=celltype", "asks column"),
        (WIDE, "column=res.1&gt_column=celltype", "a=1|b=1|c=2 vs a=B|b=B|c=T"),
        ("cluster,truth\n1,x\n2,x\n", "", "1|2 vs x|x"),
        ("a,1\nb,1\n", "", "a=1|b=1 vs a=1|b=1"),
        (extra, "", "asks gt_column"),
        (extra, "column=cluster", "a=1|b=1|c=2 vs a=x|b=y|c=y"),
    ];
    check_all(cases.map(|(file, settings, expected)| {
        let source = || Source::new("table", file.as_bytes());
        let found = outcome(read(vec![source()], Some(source()), &options(settings).unwrap()));
        (format!("{file:?} {settings}"), found, expected.to_owned())
    }));
    check_pairs(&[
        // The batch could be the truth.
        (extra, extra, "", "asks gt_column"),
        (extra, extra, "gt_column=cluster", "a=1|b=1|c=2 vs a=1|b=1|c=2"),
        // A method's column is not taken for the ground truth unasked.
        ("a,1\nb,1\n", "id,leiden,mine\na,1,x\nb,1,x\n", "", "asks gt_column"),
    ]);
    let names =
        |settings| one(WIDE, settings).unwrap().runs.into_iter().map(|run| run.name).collect::<Vec<_>>();
    assert_eq!(names("column=res.*&gt_column=celltype"), ["res.1", "res.2"]);
    assert_eq!(names("column=*&gt_column=celltype"), ["n_genes", "res.1", "res.2"]);
    assert_eq!(names("column=res.2,res.?"), ["res.2", "res.1"]);
    assert_eq!(names("column=res.2&gt_column=celltype"), ["run:res.2"]);
}

#[test]
fn id_columns() {
    let both = "id,gene,cluster\n1,p,1\n2,q,1\n3,r,2\n";
    check_pairs(&[
        (both, "id,gene,class\n2,q,x\n1,p,x\n3,r,y\n", "", "p=1|q=1|r=2 vs q=x|p=x|r=y"),
        (both, "id,gene,class\n1,q,x\n2,p,x\n3,r,y\n", "", "asks id_column"),
        (both, "id,symbol,class\n1,q,x\n2,p,x\n3,r,y\n", "", "asks id_column"),
        (both, "id,gene,class\n1,q,x\n2,p,x\n3,r,y\n", "id_column=gene", "p=1|q=1|r=2 vs q=x|p=x|r=y"),
        (both, "r,x\nq,x\np,y\n", "", "p=1|q=1|r=2 vs r=x|q=x|p=y"),
        (both, "5\n5\n6\n", "", "1=1|2=1|3=2 vs 5|5|6"),
        ("1,x\n2,x\n3,y\n", "id,name,class\n1,3,x\n2,1,x\n3,2,y\n", "", "asks gt_id_column"),
        ("a,1\nb,1\n", "5\n5\n", "", "asks id_column"),
        ("label,cluster\na,1\nb,1\n", "cluster_id,member_id\nx,b\nx,a\n", "", "a=1|b=1 vs b=x|a=x"),
        (",entity,cluster\n0,a,1\n1,b,1\n", ",entity,cluster\n0,b,2\n1,a,2\n", "", "a=1|b=1 vs b=2|a=2"),
        (",code,cluster\n0,7,1\n1,8,1\n", ",code,cluster\n0,8,2\n1,7,2\n", "", "7=1|8=1 vs 8=2|7=2"),
        (",code,cluster\n0,0,1\n1,1,1\n", ",code,cluster\n0,1,2\n1,0,2\n", "", "asks id_column"),
        ("1 1\n1 2\n2 2\n3 2\n4 1\n4 3\n", "1\n1\n1\n2\n2\n2\n", "column=2", "asks id_column"),
        ("5\n5\n", "a,1\nb,1\n", "", "asks gt_id_column"),
        ("5\n5\n", "a,1\nb,1\n", "gt_id_column=none&gt_column=2", "5|5 vs 1|1"),
        ("5\n5\n", "a,1\nb,1\n", "gt_id_column=none", "5|5 vs 1|1"),
    ]);
}

#[test]
fn only_several_runs_spare_a_lone_file_the_question_of_its_ids() {
    let file = "id,gene,k2,k3,sure?\n7,p,1,1,x\n8,q,1,2,x\n9,r,2,2,y\n";
    check(&[
        (file, "column=k2", "asks id_column"),
        (file, "column=sure?", "asks id_column"),
        (file, "column=k2,k3", "p=1|q=1|r=2"),
        (file, "column=k*", "p=1|q=1|r=2"),
        (file, "column=k?", "p=1|q=1|r=2"),
    ]);
    let mut options = options("column=*2").unwrap();
    options.one_run = true;
    assert_eq!(outcome(read(vec![Source::new("run", file.as_bytes())], None, &options)), "asks id_column");
}

#[test]
fn a_long_table_keeps_what_it_needs() {
    let rows = (0..10_000).map(|at| format!("{},{}.125,k{at},{},{}\n", at % 7, at, at.min(9000), at % 3));
    let file = rows.fold("batch,x,code,mine,truth\n".to_owned(), |file, row| file + &row);
    let inputs = one(&file, "column=mine&gt_column=truth").unwrap();
    assert!(shown(&inputs.runs[0].partition).ends_with("k9998=9000|k9999=9000"));
    assert!(shown(&inputs.gt.unwrap().partition).ends_with("k9998=2|k9999=0"));
    let question = refusal(one(&file, "column=nothing")).question.clone().unwrap();
    assert!(question.choices.iter().any(|choice| choice.settings[0].value.to_string() == "truth"));
}

#[test]
fn weights() {
    let gt = |weight| format!("id,class,bases\na,x,{weight}\nb,x,2.0\nc,y,1e3\n");
    let run = "a,1\nb,1\nc,2\n";
    let weights = two(run, &gt("0"), "weight_column=bases").unwrap().weights.unwrap();
    assert_eq!([0, 1, 2].map(|at| weights.counts.key(at)), [0, 2, 1000]);
    for bad in ["-1", "1.5", "", "NA", "1.000", "\"1,000\""] {
        let error = refusal(two(run, &gt(bad), "weight_column=bases"));
        assert_eq!((error.input.as_deref(), error.line), (Some("gt"), Some(2)), "{bad}");
    }
    assert_eq!(
        refusal(two(run, &gt("1"), "weight_column=no")).question.as_ref().unwrap().option,
        "weight_column"
    );
}

#[test]
fn runs_from_files_of_one_name_stay_apart() {
    let files = ["1\n1\n", "1\n2\n"].map(|text| Source::new("clusters.csv", text.as_bytes()));
    let inputs = read(files.into(), None, &ReadOptions::default()).unwrap();
    assert_eq!([&inputs.runs[0].name, &inputs.runs[1].name], ["clusters.csv", "clusters.csv (2)"]);
}

#[test]
fn a_preview_needs_no_answers() {
    let preview = |text: &str| {
        preview(&Source::new("run", text.as_bytes()), Side::Partition, 0, &ReadOptions::default())
    };
    assert_eq!(preview(WIDE).columns, ["cell", "n_genes", "res.1", "res.2", "celltype"]);
    assert_eq!(preview(WIDE).rows[2], ["c", "70", "2", "2", "T"]);
    assert_eq!(preview("1 2\n3 4\n").rows, [["1 2"], ["3 4"]]);
    assert!(preview("\0").rows.is_empty());
}
