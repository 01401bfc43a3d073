//! What could be read in two ways is asked about, unless the other file settles it.

use crate::{check, check_pairs, one, refusal, two};

const NAMED: &str = "g1=x|g2=x|g3=y";

#[test]
fn clusters_that_start_with_a_name() {
    let (unlike, numbered) = ("c0 g1 g2\nc1 g3\n", "1\t11\t12\t15\n2\t13\n");
    check(&[
        ("circle0\t1\t2\t4\ncircle1\t3\n", "", "1=circle0|2=circle0|4=circle0|3=circle1"),
        ("x\tg1, g2\ny\tg3\n", "", NAMED),
        ("cluster,members\nx,\"['g1', 'g2']\"\ny,['g3']\n", "", NAMED),
        ("x\tabout x\tg1\tg2\ny\thttp://y\tg3\n", "", NAMED),
        ("x\tna\tg1\tg2\ny\t\tg3\n", "", NAMED),
        ("group0 2 1 3\n", "", "2=group0|1=group0|3=group0"),
        (unlike, "", "asks layout"),
        (unlike, "layout=named", "g1=c0|g2=c0|g3=c1"),
        (numbered, "", "asks layout"),
        (numbered, "layout=clusters", "1=0|11=0|12=0|15=0|2=1|13=1"),
        ("0 2 3\n1 4\n", "", "0=0|2=0|3=0|1=1|4=1"),
        ("Groups found\n1 2 3\n4 5 6 7\n", "", "asks layout"),
        ("Groups found\n1 2 3\n4 5 6 7\n", "header=yes&layout=clusters", "1=0|2=0|3=0|4=1|5=1|6=1|7=1"),
    ]);
    check_pairs(&[(unlike, "g1,1\ng2,1\ng3,1\n", "", "g1=c0|g2=c0|g3=c1 vs g1=1|g2=1|g3=1")]);
    let choices = &refusal(one(unlike, "")).question.clone().unwrap().choices;
    assert!(choices[0].meaning.contains("g1 in c0") && choices[1].meaning.contains("c0 in 0"));
}

#[test]
fn orthofinder_tables() {
    check(&[
        ("Orthogroup\tA\tB\nOG0\ta, b\tc\nOG1\t\td\n", "", "a=OG0|b=OG0|c=OG0|d=OG1"),
        ("\tA\tB\nOG0\ta\t\nOG1\t\td\n", "", "a=OG0|d=OG1"),
        ("HOG\tOG\tGene Tree Parent Clade\tA\nN0.HOG0\tOG0\tn1\ta, b\n", "", "a=N0.HOG0|b=N0.HOG0"),
        ("Orthogroup\tgene\nOG0\ta\nOG0\tb\n", "", "a=OG0|b=OG0"),
    ]);
}

#[test]
fn blank_rows_among_items_with_no_ids() {
    let file = "label\n1\n\n1\n2\n";
    check(&[
        (file, "", "asks blank_lines"),
        (file, "blank_lines=missing", "1|?|1|2"),
        (file, "blank_lines=skip", "1|1|2"),
        ("1\n\n1\n\n2\n\n", "", "1|1|2"),
        ("\n1\n1\n2\n\n", "", "1|1|2"),
        ("k2,k3\n1,1\n,\n1,1\n", "column=k2", "asks blank_lines"),
        ("#\n11\n12\n#\n13\n14\n", "", "asks layout"),
        ("11\n12\n\n13\n14\n", "", "asks layout"),
    ]);
    check_pairs(&[
        (file, "5\n5\n6\n6\n", "", "1|?|1|2 vs 5|5|6|6"),
        ("kind\nred\nred\n\n", "5\n5\n6\n", "", "asks header"),
        (file, "5\n5\n6\n", "", "1|1|2 vs 5|5|6"),
        ("label\n1\n\n1\n\n", "5\n5\n6\n", "", "1|?|1 vs 5|5|6"),
        ("label\n1\n1\n\n", "5\n5\n6\n", "", "1|1|? vs 5|5|6"),
        (file, "label\n5\n5\n\n6\n", "", "asks blank_lines"),
        (file, "label\n5\n5\n\n6\n", "blank_lines=missing", "1|?|1|2 vs 5|5|?|6"),
        ("\n1\n1\n", "5\n5\n\n", "", "asks blank_lines"),
    ]);
}

#[test]
fn a_name_settles_nothing_while_another_column_could_be_meant() {
    let truth = "id,class\na,x\nb,y\nc,y\n";
    check_pairs(&[
        ("id,class,gmm\na,x,1\nb,y,1\nc,y,2\n", truth, "", "asks column"),
        ("id,cluster,gmm\na,1,1\nb,2,1\nc,2,2\n", truth, "", "asks column"),
        (truth, "id,species,cluster\na,x,1\nb,y,1\nc,y,2\n", "", "asks gt_column"),
        ("id,truth,gmm\na,x,1\nb,y,1\nc,y,2\n", truth, "", "a=1|b=1|c=2 vs a=x|b=y|c=y"),
        ("id,label,gmm\na,p,1\nb,p,1\nc,q,1\n", truth, "", "asks column"),
        ("id,label,flat\na,x,1\nb,y,1\nc,y,1\n", truth, "", "asks column"),
    ]);
    let error = refusal(one("id,class,gmm,leiden\na,x,1,1\nb,y,1,2\nc,y,2,2\n", ""));
    assert!(error.message.contains("\"leiden\", \"gmm\" and \"class\""), "{error}");
}

#[test]
fn a_column_scored_against_itself_is_never_silent() {
    let file = "id,type\na,x\nb,x\nc,y\n";
    check(&[(file, "gt_column=type", "asks column")]);
    assert!(one(file, "column=type&gt_column=type").unwrap().readings[0].warnings[0].contains("itself"));
    let runs = "id,type,k2\na,x,1\nb,x,2\nc,y,2\n";
    assert!(two(runs, file, "column=*").unwrap().readings[0].warnings[0].contains("\"type\""));
}

#[test]
fn among_many_columns_the_likeliest_come_first() {
    let row = |at: usize| format!("n{at}\t{}{}\n", format!("{}\t", at % 2).repeat(1700), at % 3);
    let file: String = (0..12).map(row).collect();
    let first = refusal(one(&file, "")).question.clone().unwrap().choices.remove(0);
    assert_eq!(first.settings[0].value.to_string(), "1702");
    assert_eq!(one(&file, "column=-1").unwrap().readings[0].label_columns, ["1702"]);
}

#[test]
fn ids_of_several_columns() {
    let run = "frame,track,cluster\n1,0,x\n0,0,x\n0,1,y\n1,1,y\n";
    let joined = "1|0=x|0|0=x|0|1=y|1|1=y vs 0|0=5|0|1=5|1|0=6|1|1=6";
    let rows = "0,0,5\n0,1,5\n1,0,6\n1,1,6\n";
    let [same, other] = ["frame,track,label\n", "t,blob,label\n"].map(|header| format!("{header}{rows}"));
    check_pairs(&[
        (run, &same, "", joined),
        (run, &same, "id_column=frame,track", joined),
        (run, &other, "column=cluster&gt_column=label", "asks id_column"),
        (run, &other, "id_column=frame,track", "asks gt_id_column"),
        (run, &other, "id_column=frame,track&gt_id_column=t,blob", joined),
        (run, &same, "id_column=none&column=cluster&gt_column=label", "x|x|y|y vs 5|5|6|6"),
        (
            "who,k\n1,x\n2,x\n1,y\n2,y\n1,x\n",
            "who,c\n1,5\n1,5\n2,5\n2,6\n1,6\n",
            "column=k&gt_column=c",
            "asks id_column",
        ),
    ]);
    let grid: String = (0..12).map(|at| format!("{},{},{}\n", at / 3, at % 3, at % 2)).collect();
    check(&[
        (&format!("frame,track,cluster\n{grid}"), "column=cluster", "asks id_column"),
        ("a,b,label\nx|,y,1\nx,|y,1\n", "id_column=a,b", "x\\||y=1|x|\\|y=1"),
    ]);
}

#[test]
fn a_shared_column_refutes_the_order_of_the_rows() {
    check_pairs(&[
        (
            "index,code,label\n0,7,x\n1,8,y\n2,9,y\n",
            "index,code,label\n0,9,p\n1,8,q\n2,7,q\n",
            "",
            "7=x|8=y|9=y vs 9=p|8=q|7=q",
        ),
        (
            "id,code,label\n0,7,x\n1,8,y\n2,9,y\n",
            "id,code,label\n0,9,p\n1,8,q\n2,7,q\n",
            "",
            "asks id_column",
        ),
        (
            "id,code,label\n0,7,x\n1,8,y\n2,9,y\n",
            "id,code,label\n0,9,p\n1,8,q\n2,7,q\n",
            "id_column=code",
            "7=x|8=y|9=y vs 9=p|8=q|7=q",
        ),
        ("x,label\n0.1234,1\n5.25,1\n9.5,2\n", "x,label\n9.5,3\n0.12,4\n5.25,4\n", "", "asks id_column"),
        ("x,label\n0.1234,1\n5.25,1\n9.5,2\n", "x,label\n0.12,3\n5.25,4\n9.5,4\n", "", "1|1|2 vs 3|4|4"),
    ]);
}

#[test]
fn lines_that_are_no_items() {
    let labels = "red\nblue\n".repeat(6);
    check(&[
        ("1\n1\n2\n2\ndone\n", "", "asks literal"),
        ("1\n1\n2\n2\nnoise\n", "", "1|1|2|2|noise"),
        ("1\n1\ndone\n2\n2\ndone\n", "", "1|1|done|2|2|done"),
        ("id,cluster\na,1\nb,1\nc,2\nd,2\ne,done\n", "", "asks literal"),
        ("id,cluster\na,categorical\nb,x\nc,x\nd,y\ne,y\n", "", "asks literal"),
        ("id,cluster\na,1\nb,1\nc,2\nSource:,2\n", "", "asks literal"),
        ("id,cluster\na,1\nb,1\nB Total,2\nc,2\n", "", "asks literal"),
        ("id,cluster\na,1\nb,1\nc,2\nmean,2\n", "", "a=1|b=1|c=2|mean=2"),
        ("label\n1\n1\nlabel\n2\n", "", "asks header"),
        (&format!("kind\n{labels}kind\n{labels}"), "", "asks header"),
        ("a,b\nann,red\na,b\nbo,red\n", "", "asks header"),
        ("---\na\nb\n---\nc\nd\n", "", "asks layout"),
    ]);
    let error = refusal(one(format!("kind\n{labels}kind\n{labels}"), "header=yes"));
    assert_eq!((error.line, error.message.contains("appears again")), (Some(14), true));
}

#[test]
fn shifted_ids_are_no_evidence() {
    let (run, gt) = ("node,code,cluster\n0,7,x\n1,8,x\n", "node,rank,class\n100,1,x\n101,0,y\n");
    let mut options = crate::options("column=cluster&gt_column=class").unwrap();
    options.shifts_ids = true;
    let [run, gt] = [run, gt].map(|text| partscore_io::Source::new("file", text.as_bytes()));
    assert_eq!(crate::outcome(partscore_io::read(vec![run], Some(gt), &options)), "0=x|1=x vs 100=x|101=y");
}

#[test]
fn repeated_rows() {
    let file = "id,cluster\na,1\nb,2\na,1\n";
    check(&[
        (file, "", "asks repeated_rows"),
        (file, "repeated_rows=once", "a=1|b=2"),
        (",id,cluster\n0,a,1\n1,b,2\n2,a,1\n", "repeated_rows=once", "a=1|b=2"),
        ("id,cluster\na,1\nb,2\na,2\n", "repeated_rows=once", "asks id_column"),
        ("1\n1\n2\n", "repeated_rows=once", "1|1|2"),
    ]);
    let twice = "p,1\nq,1\nr,2\n".repeat(2);
    check_pairs(&[(&twice, "p,5\nq,6\nr,6\n", "repeated_rows=once", "p=1|q=1|r=2 vs p=5|q=6|r=6")]);
}

#[test]
fn labels_that_are_not_what_they_seem() {
    let column = |labels: &str| {
        labels
            .split('/')
            .zip('a'..)
            .fold("id\tlabel\n".to_owned(), |file, (label, id)| format!("{file}{id}\t{label}\n"))
    };
    check(&[
        (&column("1/1.0/2"), "", "asks case"),
        (&column("1/1.0/2"), "case=fold", "a=1|b=1|c=2"),
        (&column("T cell/T cell./CD4+/CD4-"), "case=fold", "a=T cell|b=T cell|c=CD4+|d=CD4-"),
        (&column("None/NAN/1"), "", "a=?|b=?|c=1"),
        (&column("1/1,2/2"), "", "asks literal"),
        (&column("1/1,2/2"), "layout=table", "asks literal"),
        (&column("1/1,2/2"), "literal=yes", "a=1|b=1,2|c=2"),
        (&column("0.137/0.255/0.901"), "", "asks literal"),
        (&column("1/\"2\nc\t2\"/1"), "", "asks literal"),
        ("id,label,note\na,1,\"x\nb,2,y\"\nc,2,z\n", "", "asks literal"),
        ("graph [ node [ id 0 c 0 ] node [ id 1 c 2 c 3 ] ]", "", "asks literal"),
        ("graph [ node [ id 0 c \"_networkx_list_start\" c 0 ] node [ id 1 c NAN ] ]", "", "0=0|1=?"),
        ("g1\ng2\ng3\ng4\ng5\n", "", "asks column"),
        ("0\n2\n1\n4\n3\n", "", "0|2|1|4|3"),
    ]);
}

#[test]
fn two_columns_of_ids_may_be_pairs() {
    for file in [
        "D1|D2\n0|2\n1|0\n2|1\n",
        "source,target\n1,2\n1,3\n4,5\n",
        "id1,id2,score\n1,2,0.9\n3,2,0.8\n",
        "r1,r2\nr3,r2\nr2,r5\nr6,r7\nr8,r7\n",
        "1 2\n1 3\n2 3\n4 5\n4 6\n1 6\n2 6\n2 5\n",
        "a1,b7\na2,b3\na3,b1\na4,b2\na5,b9\n",
        "[[1, 2], [1, 3]]",
    ] {
        let error = refusal(one(file, ""));
        assert!(error.message.contains("pairs"), "{file}: {error}");
    }
    let error = refusal(two("D1|D2\n0|1\n1|0\n", "D1|D2\n0|0\n1|2\n", "column=D2&gt_column=D2"));
    assert!(error.message.contains("pairs") && error.question.is_none(), "{error}");
    check(&[
        ("Z9\tZ9\nP1Q\tP1Q\nP1Q\tP2Q\n", "", "Z9=Z9|P1Q=P1Q|P2Q=P1Q"),
        ("L|R\na1|b7\na2|b3\n", "layout=clusters&header=yes&separator=pipe", "a1=0|b7=0|a2=1|b3=1"),
        ("source,target\nann,0\nbo,0\ncy,1\n", "", "ann=0|bo=0|cy=1"),
    ]);
}
