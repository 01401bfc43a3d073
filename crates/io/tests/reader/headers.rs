//! A header is never taken for an item, nor an item for a header.

use crate::{check, check_pairs};

#[test]
fn evidence_in_the_file() {
    check(&[
        ("who,what\n1,1\n2,1\n", "", "1=1|2=1"),
        ("who,what\nc1,red\nc2,red\nc3,blue\n", "", "c1=red|c2=red|c3=blue"),
        ("ann,red\nbo,red\ncy,blue\n", "", "ann=red|bo=red|cy=blue"),
        ("c1,green\nc2,red\nc3,red\n", "", "c1=green|c2=red|c3=red"),
        ("c1,NA\nc2,1\nc3,1\n", "", "c1=?|c2=1|c3=1"),
        ("c1,1\nc2,noise\nc3,1\n", "", "c1=1|c2=noise|c3=1"),
        ("0 1\n1 1\n2 2\n", "", "0=1|1=1|2=2"),
        ("who,0\n1,0\n2,0\n", "", "1=0|2=0"),
        (",0.5\na,0\nb,1\n", "", "a=0|b=1"),
        ("0\nred\nred\n", "", "red|red"),
        ("cell,5,10\nc1,5,1\nc2,5,1\nc3,1,2\n", "column=10", "c1=1|c2=1|c3=2"),
        ("who,what\nann,red\nbo,red\n", "column=what", "ann=red|bo=red"),
        ("# the clusters\na 1\nb 1\n", "", "a=1|b=1"),
    ]);
}

#[test]
fn no_evidence_is_a_question() {
    let file = "who,what\nann,red\nbo,red\n";
    let lone_zero = format!("0\n{}", "1\n2\n".repeat(10));
    check(&[
        (file, "", "asks header"),
        (file, "header=yes", "ann=red|bo=red"),
        (file, "header=no", "who=what|ann=red|bo=red"),
        ("c1,noise\nc2,1\nc3,1\n", "", "asks header"),
        ("name,3\nage,3\ncat,4\n", "", "asks header"),
        ("green\nred\nred\n", "", "asks header"),
        ("0,1\n0,5\n1,5\n2,6\n3,6\n4,6\n", "", "asks header"),
        (&lone_zero, "", "asks header"),
        ("7,noise\n8,1\n9,1\n", "", "asks header"),
        ("one,1\n2,1\n3,2\n", "", "asks header"),
        (",1\n2,1\n3,2\n", "", "asks header"),
        (&format!("3001\n{}3\n", "1\n2\n".repeat(1500)), "", "asks header"),
    ]);
}

#[test]
fn evidence_in_the_other_file() {
    let doubtful = "who,what\nann,red\nbo,red\n";
    check_pairs(&[
        (doubtful, "bo,1\nann,1\n", "", "ann=red|bo=red vs bo=1|ann=1"),
        (doubtful, "bo,1\nwho,1\nann,1\n", "", "who=what|ann=red|bo=red vs bo=1|who=1|ann=1"),
        (doubtful, "person,kind\nbo,x\nann,x\n", "", "ann=red|bo=red vs bo=x|ann=x"),
        (doubtful, "who,kind\nbo,x\nann,x\n", "", "asks header"),
        (doubtful, "who,kind\nbo,x\nann,x\n", "header=yes", "ann=red|bo=red vs bo=x|ann=x"),
        ("green\nred\nred\n", "1\n1\n2\n", "", "green|red|red vs 1|1|2"),
        ("colour\nred\nred\n", "1\n1\n", "", "red|red vs 1|1"),
        ("1\n1\n", "colour\nred\nred\nred\nred\n", "", "asks gt_header"),
        ("noise\n1\n1\n", "1\n1\n2\n", "", "noise|1|1 vs 1|1|2"),
        ("odd\n1\n1\n", "1\n1\n2\n", "", "asks header"),
        ("odd\n1\n1\n", "1\n1\n2\n", "header=no", "odd|1|1 vs 1|1|2"),
        ("root,red\nn1,blue\nn2,blue\nn3,tan\n", "n1,1\nroot,1\nn2,2\nn3,2\n", "", "asks header"),
        (&format!("noise\n{}noise\n", "1\n".repeat(2000)), "1\n", "", "asks header"),
        // pandas calls an unnamed column 0.
        ("0\n0\n1\n1\n", "5\n5\n6\n", "", "asks header"),
        ("0\n0\n1\n1\n", "5\n5\n6\n", "header=yes", "0|1|1 vs 5|5|6"),
        ("0\n0\n1\n", "5\n5\n6\n", "", "0|0|1 vs 5|5|6"),
        // Ids counted from 0 and from 1 are left for the join to refuse.
        ("0 1\n1 1\n2 2\n", "1 1\n2 1\n3 2\n", "", "0=1|1=1|2=2 vs 1=1|2=1|3=2"),
    ]);
}
