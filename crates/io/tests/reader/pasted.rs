//! What people paste from Python and R.

use crate::{check, one, refusal};

const LABELS: &str = "1|1|2";
const ITEMS: &str = "a=1|b=1|c=2";
const CLUSTERS: &str = "a=0|b=0|c=1";

fn all_give(expected: &str, texts: &[&str]) {
    check(&texts.iter().map(|text| (*text, "", expected)).collect::<Vec<_>>());
}

#[test]
fn vectors() {
    all_give(
        LABELS,
        &[
            "labels_pred = [1, 1, 2]",
            "(1, 1, 2)",
            "[1 1\n 2]",
            "['1' '1' '2']",
            "array([1, 1,\n       2], dtype=int32)",
            "y = np.array([1, 1, 2])  # found",
            "[np.int64(1), np.int64(1), np.int64(2)]",
            "tensor([1, 1, 2], device='cuda:0')",
            "[[1]\n [1]\n [2]]",
            "[[1 1 2]]",
            ">>> model.labels_\narray([1, 1, 2])\n>>> ",
            "In [4]: labels\nOut[4]: array([1, 1, 2])",
            "[1, 1, 2]\nCategories (2, int64): [1, 2]",
            "labels: 1 1 2",
            "labels = 1, 1, 2",
            "Predicted labels [1 1 2]",
            "df[\"k\"] = [1, 1, 2]",
            "<IntegerArray>\n[1, 1, 2]\nLength: 3, dtype: Int64",
            "Clustering vector:\n[1] 1 1 2",
            "x <- c(1L, 1L,\n2L)",
            "factor(c(\"1\", \"1\", \"2\"))",
            "> km$cluster\n[1] 1 1 2",
            "[1] \"1\" \"1\"\n[3] \"2\"",
            "[1] 1 1 2\nLevels: 1 2",
        ],
    );
    check(&[
        ("[1, None, nan, NaN]", "", "1|?|?|?"),
        ("['a, b', \"it's\", 'a, b']", "", "a, b|it's|a, b"),
        ("[1] B cell NK     B cell <NA>  \nLevels: B cell NK", "", "B cell|NK|B cell|?"),
        ("[1] a bb a\nLevels: a bb", "", "a|bb|a"),
    ]);
}

#[test]
fn items_with_their_labels() {
    all_give(
        ITEMS,
        &[
            "{'a': 1, 'b': 1, 'c': 2,}",
            "[('a', 1), ('b', 1), ('c', 2)]",
            "('a', 1)\n('b', 1)\n('c', 2)",
            "c(a = 1, b = 1, c = 2)",
            "a: 1\nb: 1\nc: 2",
            "a    1\nb    1\nc    2\ndtype: int64",
            "node\na    1\nb    1\nc    2\nName: x, dtype: category\nCategories (2, int64): [1, 2]",
            "   gmm\na    1\nb    1\nc    2",
            "      gmm\nnode     \na       1\nb       1\nc       2",
            "  node  gmm\n0    a    1\n1    b    1\n2    c    2",
        ],
    );
    check(&[
        ("{(0, 1): 5, (1, 1): 5}", "", "(0, 1)=5|(1, 1)=5"),
        ("c 1    T cell\nc 2        NK\ndtype: str", "", "c 1=T cell|c 2=NK"),
        ("  cell type\na    T cell\nb        NK", "", "a=T cell|b=NK"),
        (" a  b  c dd \n 1  1  2  2 \n e \n 1 ", "", "a=1|b=1|c=2|dd=2|e=1"),
        ("[[0, 5], [1, 5]]", "", "asks layout"),
        ("[[0, 5], [1, 5]]", "layout=table", "0=5|1=5"),
    ]);
}

#[test]
fn clusters() {
    all_give(
        CLUSTERS,
        &[
            "[{'a', 'b'}, {'c'}]",
            "(frozenset({'a', 'b'}), frozenset({'c'}))",
            "('a', 'b')\n('c',)",
            "{'a', 'b'}\n{'c'}",
            "Best split:\n0 = {a, b}\n1 = {c}",
            "0 ['a', 'b']\n1 ['c']",
            "defaultdict(<class 'list'>, {0: ['a', 'b'], 1: ['c']})",
            "list(c(\"a\", \"b\"), c(\"c\"))",
            "$`0`\n[1] \"a\" \"b\"\n\n$`1`\n[1] \"c\"\n",
        ],
    );
    check(&[("{1, 2}", "", "1=0|2=0"), ("x: [1, 2]\ny: [3]", "layout=clusters", "1=x|2=x|3=y")]);
}

#[test]
fn two_named_vectors_are_columns() {
    let both = "y_true = [1, 1, 2]\ny_pred = [3, 4, 4]";
    check(&[
        (both, "gt_column=y_true", "3|4|4 vs 1|1|2"),
        ("a = [1, 1, 2]\nb = [1, 2, 2]", "", "asks column"),
    ]);
}

#[test]
fn elided_values_are_refused() {
    for text in [
        "[0 0 1 ... 2 2 1]",
        "array([0, 0, 1, ..., 2, 2, 1], shape=(2000,))",
        "x = tensor([0, 1,  ..., 2])",
        "[0, 1, …]",
        "0, 0, 1, ..., 2",
        "1\n1\n...\n2",
        "a b c ...\nd e",
        "0     1\n     ..\n99    2\nLength: 100, dtype: int64",
        "     x\n0    1\n..  ..\n99   2\n\n[100 rows x 1 columns]",
        "[1] 1 1 2\n [ reached getOption(\"max.print\") -- omitted 5 entries ]",
    ] {
        let error = refusal(one(text, ""));
        assert!(error.message.contains("left out"), "{text}: {error}");
    }
}

#[test]
fn what_is_not_understood_is_refused() {
    for text in [
        "[0] * 3 + [1] * 2",
        "c(1:3, 1)",
        "x = [1, 1, 2]\nscore = 0.4",
        "pd.Series([1, 1, 2], index=[2, 0, 1])",
        "[1] 1 1 2\n[5] 2",
        "(0, 1) 3\n(0, 2) 3\n(1, 2) 4",
        "1 2 3\n4 5 6 7\nmodularity 0.42",
    ] {
        assert!(one(text, "").is_err(), "{text}");
    }
}
