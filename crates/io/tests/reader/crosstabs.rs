//! Contingency tables that are typed or pasted.

use partscore_core::Result;
use partscore_io::crosstab::{Crosstab, CrosstabOptions};

fn parse(text: &str, row_names: Option<&str>, totals: Option<&str>) -> Result<Crosstab> {
    let options =
        CrosstabOptions { row_names: row_names.map(String::from), totals: totals.map(String::from) };
    Crosstab::parse(text, &options)
}

fn asked(text: &str) -> String {
    parse(text, None, None).unwrap_err().question.as_ref().unwrap().option.clone()
}

#[test]
fn every_way_to_write_a_table_gives_its_counts() {
    for (text, clusters, classes) in [
        ("4 1\n0 7", "1|2", "1|2"),
        ("4.0  1.0\n0.0  7.0", "1|2", "1|2"),
        ("\n4, 1\r\n0, 7\r\n,\n", "1|2", "1|2"),
        ("a;4;1\nb;0;7", "a|b", "1|2"),
        ("\tT cell\tB cell\n0\t4\t1\n1\t0\t7", "0|1", "T cell|B cell"),
        ("  0 1\n5 4 1\n6 0 7", "5|6", "0|1"),
        ("x y\na 4 1\nb 0 7", "a|b", "x|y"),
        ("\"id\",\"x, z\",\"y\"\na,4,1\nb,0,7", "a|b", "x, z|y"),
        ("T cell 4 1\nNK 0 7", "T cell|NK", "1|2"),
        ("Cluster 0 4 1\nCluster 1 0 7", "Cluster 0|Cluster 1", "1|2"),
        // NumPy
        ("[[4 1]\n [0 7]]", "1|2", "1|2"),
        ("array([[4., 1.],\n       [0., 7.]])", "1|2", "1|2"),
        ("counts = [[4, 1], [0, 7]]", "1|2", "1|2"),
        // pandas
        ("col_0  0  1\nrow_0      \n0      4  1\n1      0  7", "0|1", "0|1"),
        (
            "truth    B cell  T cell\npred\nLayer 1       4       1\nWM            0       7",
            "Layer 1|WM",
            "B cell|T cell",
        ),
        ("   B cell  T cell\na       4       1\nb       0       7", "a|b", "B cell|T cell"),
        // R
        ("    truth\npred 0 1\n   a 4 1\n   b 0 7", "a|b", "0|1"),
        ("   \n    x y\n  1 4 1\n  2 0 7", "1|2", "x|y"),
    ] {
        let table = parse(text, None, None).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(table.counts, [[4, 1], [0, 7]], "{text}");
        assert_eq!([table.clusters.join("|"), table.classes.join("|")], [clusters, classes]);
    }
}

#[test]
fn numbers_under_a_named_first_column_are_asked_about() {
    let text = "a,b,c\n0,4,1\n1,0,7";
    assert_eq!(asked(text), "row_names");
    assert_eq!(parse(text, Some("yes"), None).unwrap().counts, [[4, 1], [0, 7]]);
    assert_eq!(parse(text, Some("no"), None).unwrap().counts, [[0, 4, 1], [1, 0, 7]]);
}

#[test]
fn sums_are_asked_about_whatever_they_are_called() {
    for text in
        ["4 1 5\n0 7 7\n4 8 12", ",x,y,Summe\na,4,1,5\nb,0,7,7\nSumme,4,8,12", "a 4 1\nb 0 7\nTotal 4 8"]
    {
        assert_eq!(asked(text), "totals");
        assert_eq!(parse(text, None, Some("drop")).unwrap().counts, [[4, 1], [0, 7]]);
        assert_eq!(parse(text, None, Some("keep")).unwrap().counts.len(), 3);
    }
    assert_eq!(parse("5 5\n5 5", None, None).unwrap().counts, [[5, 5], [5, 5]]);
}

#[test]
fn what_is_not_a_table_of_counts_is_refused() {
    for (text, expected) in [
        (" \n", "empty"),
        ("1 2\n3 4 5", "Line 1: It has 2 cells"),
        ("1 2 3\n4 5\n6 7 8", "Line 2: It has 2 cells"),
        ("1 2 3\n4 5", "Line 2: It has 2 cells"),
        ("[[1 2 3]\n [4 5]\n [6 7 8]]", "Line 2: It has 2 cells"),
        ("[[1 ... 3]\n [4 ... 6]]", "left out"),
        ("1 2\n3 4.5", "Line 2: Weights and counts"),
        ("1 2\n-3 4", "\"-3\""),
        ("1,2\n3,", "\"\""),
        ("1 2\n3o 4", "\"3o\""),
        ("1 2000000000000", "limit"),
        ("a,1,2\na,3,4", "used twice"),
    ] {
        let message = parse(text, None, None).unwrap_err().statement();
        assert!(message.contains(expected), "{text}: {message}");
    }
}
