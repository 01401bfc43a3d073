//! Files of matched pairs, and the levels of a tree.

use partscore_io::pairs::Sweeping;
use partscore_io::{Source, read};

use crate::{check, check_pairs, one, options, outcome, refusal, shown};

const TRUTH: &str = "id,entity\na,1\nb,1\nc,2\nd,2\n";
const SPLINK: &str = "match_weight,match_probability,unique_id_l,unique_id_r,age_l,age_r,gamma_age\n\
                      9.9,0.999,a,b,30,30,1\n-3.2,0.1,b,c,30,41,0\ninf,1.0,c,d,41,41,1\n";

#[test]
fn chains_of_pairs_are_clusters() {
    let expected = "1=0|2=0|3=0|7=1|5=2|6=2";
    check(&[
        ("1,2\n2,3\n7,7\n5,6\n3,1\n2,1\n", "layout=pairs", expected),
        ("1|2\n3|2\n7|7\n5|6\n", "layout=pairs", expected),
        ("# edges\n1 2\n2 3\n\n7 7\n5 6\n", "layout=pairs", expected),
        (",x,y\n0,1,2\n1,2,3\n2,7,7\n3,5,6\n", "layout=pairs", expected),
        (",x,y\n40,1,2\n7,2,3\n7,7,7\n9,5,6\n", "layout=pairs", expected),
        ("[[1, 2], [2, 3], [7, 7], [5, 6]]", "layout=pairs", expected),
        ("[(1, 2), (2, 3), (7, 7), (5, 6)]", "layout=pairs", expected),
        ("1E+00,2\n2E+00,3\n7E+00,7\n5E+00,6\n", "layout=pairs", expected),
        ("1.0,2\n2.0,3\n7.0,7\n5.0,6\n", "layout=pairs", expected),
        ("one,two\n1,2\n2,1\n2,3\n", "layout=links", "left:1=0|right:2=0|left:2=1|right:1=1|right:3=1"),
    ]);
}

#[test]
fn the_first_row_of_pairs() {
    check(&[
        ("ann,bob\ncy,di\n", "layout=pairs", "asks header"),
        ("ann,bob\ncy,ann\n", "layout=pairs", "ann=0|bob=0|cy=0"),
        ("source,target\nann,bob\n", "layout=pairs", "ann=0|bob=0"),
        ("id1,id2\nid3,id4\n", "layout=pairs&header=no", "id1=0|id2=0|id3=1|id4=1"),
        ("0,1\n5,6\n6,0\n", "layout=pairs", "asks header"),
        ("ann,bob\nuser,group\nx,y\n", "layout=pairs&header=no", "ann=0|bob=0|user=1|group=1|x=2|y=2"),
        ("user,group\n1,2\n3,user\n", "layout=pairs", "asks header"),
        ("id1,id2\nrec1,rec2\nrec1,rec3\n", "", "asks column"),
        ("Values,\nid1,id2\nr1,r2\nr1,r3\n", "layout=pairs", "r1=0|r2=0|r3=0"),
        ("0 1\n5 6\n6 0\n", "layout=pairs", "0=0|1=0|5=0|6=0"),
    ]);
    check_pairs(&[("a,b\nd,d\n", TRUTH, "layout=pairs", "a=0|b=0|d=1 vs a=1|b=1|c=2|d=2")]);
}

#[test]
fn no_row_that_may_be_no_match_is_taken_for_one() {
    let cut = "a=0|b=0|c=1";
    for (column, [high, low], asked) in [
        ("score", ["0.9", "0.1"], "threshold"),
        ("is_match", ["True", "False"], "threshold"),
        ("jaro", ["0.9", "0.1"], "score_column"),
        ("label", ["1", "0"], "score_column"),
        ("decision", ["match", "non-match"], "score_column"),
    ] {
        let file = format!("left,right,{column}\na,b,{high}\nb,c,{low}\n");
        check(&[
            (&file, "layout=pairs", &format!("asks {asked}")),
            (&file, &format!("layout=pairs&score_column={column}"), "asks threshold"),
            (&file, &format!("layout=pairs&score_column={column}&threshold=0.5"), cut),
            (&file, "layout=pairs&score_column=none", "a=0|b=0|c=0"),
        ]);
    }
    check(&[
        ("1,2,0.9\n2,3,0.1\n", "layout=pairs", "asks score_column"),
        ("1,2,90\n2,3,10\n", "layout=pairs", "asks id_column"),
        (",partner,fit\n0,5,0.9\n1,6,0.1\n", "layout=pairs", "asks id_column"),
        (",partner,score\na,b,0.9\nc,b,0.1\n", "layout=pairs&threshold=0.5", cut),
        ("1,2,90\n2,3,10\n", "layout=pairs&score_column=3&threshold=90", "1=0|2=0|3=1"),
        ("left;right;score\na;b;0,9\nb;c;0,1\n", "layout=pairs&threshold=0.9", cut),
        ("left,right,fit\na,b,90%\nb,c,10%\n", "layout=pairs", "asks score_column"),
        ("left,right,label\na,b,1\nb,c,1\n", "layout=pairs", "a=0|b=0|c=0"),
        ("left,right,distance\na,b,1\nb,c,9\n", "layout=pairs&score_column=3&threshold=2", "asks literal"),
    ]);
}

#[test]
fn splinks_columns_need_no_options() {
    let cut = "a=0|b=0|c=1|d=1";
    let two_sources =
        "match_probability,source_dataset_l,source_dataset_r,unique_id_l,unique_id_r\n0.9,x,y,1,";
    check(&[
        (SPLINK, "", "asks threshold"),
        (SPLINK, "threshold=0.5", cut),
        (&SPLINK.replace("unique_id", "record"), "threshold=0.5", cut),
        (&SPLINK.replace('_', " "), "threshold=0.5", cut),
        (SPLINK, "threshold=5", "asks score_column"),
        (SPLINK, "threshold=5&score_column=match_weight", cut),
        (&format!("{two_sources}2\n"), "threshold=0.5", "1=0|2=0"),
        (&format!("{two_sources}2\n"), "threshold=0.5&layout=links", "x|1=0|y|2=0"),
        (&format!("{two_sources}1\n"), "threshold=0.5", "x|1=0|y|1=0"),
    ]);
    let long = SPLINK.to_owned() + &"-9,0.01,a,d,30,41,0\n".repeat(5000);
    assert_eq!(outcome(one(long, "threshold=0.5")), cut);
}

#[test]
fn equal_ids_in_both_columns_are_one_record_only_if_something_says_so() {
    let file = "left,right,score\na,b,0.9\nb,c,0.1\nc,d,0.9\n";
    check(&[
        (file, "threshold=0.5", "asks layout"),
        ("visit_id,ward_id,weight,cluster\n1,1,70,x\n2,1,80,x\n", "", "asks column"),
    ]);
    check_pairs(&[
        (file, TRUTH, "threshold=0.5", "a=0|b=0|c=1|d=1 vs a=1|b=1|c=2|d=2"),
        (file, "left,right\na,b\n", "threshold=0.5&gt_layout=links", "asks layout"),
        (file, &file.replace("0.1", "0.2"), "threshold=0.5&gt_threshold=0.5", "asks layout"),
    ]);
}

#[test]
fn faulty_pairs_name_their_line() {
    for (row, settings, words) in [
        ("c,,0.5", "threshold=0.5", "has no id"),
        ("c,NA,0.5", "threshold=0.5", "has no id"),
        ("c,d,", "threshold=0.5", "has no score"),
        ("c,d,NaN", "threshold=0.5", "has no score"),
        ("c,d,high", "threshold=0.5", "is not a number"),
    ] {
        let error =
            refusal(one(format!("left,right,score\na,b,0.9\n{row}\n"), &format!("layout=pairs&{settings}")));
        assert!(error.message.contains(words) && error.line == Some(3), "{row}: {error}");
    }
    for (file, settings, words) in [
        (TRUTH, "threshold=0.5", "has none"),
        ("a\nb\n", "layout=pairs", "two columns"),
        ("x,y\n1,2\n", "layout=pairs&id_column=x", "Name both"),
        ("x,y\n1,2\n", "layout=pairs&score_column=y", "two columns"),
        ("x,y,z\n1,2,3\n", "layout=pairs&id_column=x,y&score_column=y", "different columns"),
        ("x,y\n1,2\n", "threshold=nan", "must be a number"),
    ] {
        let error = refusal(one(file, settings));
        assert!(error.message.contains(words), "{settings}: {error}");
    }
}

#[test]
fn only_a_lone_run_is_left_uncut() {
    let mut options = options("").unwrap();
    options.sweeping = Sweeping::IfUncut;
    let source = |text: &'static str| Source::new("file", text.as_bytes());
    let uncut = read(vec![source(SPLINK)], Some(source(TRUTH)), &options).unwrap().uncut.unwrap();
    assert_eq!(uncut.hierarchy.levels(), [1.0, 0.999, 0.1]);
    assert_eq!(outcome(read(vec![source(SPLINK), source(TRUTH)], None, &options)), "asks threshold");
    assert_eq!(outcome(read(vec![source(TRUTH)], Some(source(SPLINK)), &options)), "asks gt_threshold");
    assert_eq!(outcome(read(vec![source(SPLINK)], Some(source(SPLINK)), &options)), "asks gt_threshold");
}

#[test]
fn each_level_of_a_tree_is_a_run() {
    let tree = "1:1:1 0.3 \"a\" 1\n1:2:1 0.3 \"b\" 2\n2:1 0.4 \"c\" 3\n";
    let runs = one(tree, "level=all&id_column=name").unwrap().runs;
    let found = Vec::from_iter(runs.iter().map(|run| format!("{} {}", run.name, shown(&run.partition))));
    assert_eq!(found, ["level_1 a=1|b=1|c=2", "level_2 a=1:1|b=1:2|c=2"]);
    check_pairs(&[(tree, tree, "gt_level=all&id_column=name&gt_id_column=name", "asks gt_level")]);
}
