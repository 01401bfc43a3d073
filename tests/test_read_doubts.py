"""Files whose likeliest reading is wrong: each is asked about, and the first answer is right."""

import pytest

import partscore as ps
from partscore.cli import main

ROWS = "".join(f"{item},{item // 3}\n" for item in range(9))


def question(text, **options):
    with pytest.raises(ps.ChoiceError) as caught:
        ps.read(text.encode(), **options)
    return caught.value


@pytest.mark.parametrize("header", ["idAbt,idBuy", "ltable_id,rtable_id"])
def test_matches_between_two_sources_are_pairs_even_if_ids_repeat(header):
    assert "matched pairs" in str(question(f"{header}\na,1\nb,1\nc,3\n"))


@pytest.mark.parametrize(
    "text",
    ["0,1,2\na,b,c\nd,e,\nf,,\n", "Communities found\na b c\nd e\nf\n", "cluster0,cluster1\na,b,c\nd,e\nf\n"],
)
def test_a_heading_is_no_cluster(text):
    clusters = ps.read(text.encode(), **question(text).answers[0])
    assert ps.ari(clusters, [set("abc"), set("de"), set("f")]) == 1


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("NAME,cluster\nTYPE,group\n" + "".join(f"c{item},{'TB'[item % 2]}\n" for item in range(9)), 2),
        ("id,cluster\n#q2:types,categorical\n" + "".join(f"c{item},{item // 3}\n" for item in range(9)), 2),
        ("id cluster\n-- -------\n" + "".join(f"c{item} {item // 3}\n" for item in range(9)), 2),
        (f"node,label\n{ROWS}modularity,0.41\n", 11),
    ],
)
def test_a_second_header_or_a_footer_is_no_item(text, line):
    assert f"line {line}:" in str(question(text))


def test_ids_that_numpy_wrote_as_floats_are_integers():
    rows = "".join(f"{item:.18e} {item // 3:.18e}\n" for item in (4, 0, 2, 5, 1, 3))
    assert ps.ari(ps.read(rows.encode()), [0, 0, 0, 1, 1, 1]) == 1


def test_a_lone_name_for_ids_stands_above_the_first_column():
    assert ps.read(b"node\n0    5\n1    5\n2    7\n3    7\n").labels == ["5", "5", "7", "7"]


def test_clusters_may_be_named_after_their_first_member():
    text = "c0\tc0\tc1\tc6\nc2\tc2\tc3\tc7\nc4\tc4\tc5\tc8\n"
    assert {"layout": "named"} in question(text).answers


def test_a_column_called_reference_settles_nothing(tmp_path, capsys):
    (tmp_path / "run.csv").write_text(f"id,cluster\n{ROWS}")
    truth = "".join(f"{item},{item // 4},hg{(19, 38)[item % 2]}\n" for item in range(9))
    (tmp_path / "gt.csv").write_text(f"id,cluster,reference\n{truth}")
    assert main(["score", str(tmp_path / "run.csv"), "--gt", str(tmp_path / "gt.csv")]) == 2
    assert "--gt-column cluster" in capsys.readouterr().err


@pytest.mark.parametrize("columns", ["k*", "k?", ["k2", "k3"]])
def test_several_columns_still_need_their_ids_settled(columns):
    runs = b"id,node,k2,k3\n0,3,1,1\n1,0,0,0\n2,4,1,1\n3,1,0,0\n4,5,1,2\n5,2,0,0\n"
    with pytest.raises(ps.ChoiceError, match="could each identify the items"):
        ps.read_columns(runs, columns)
    found = ps.read_columns(runs, columns, id_column="node")
    assert ps.compare_many(found, gt=dict(enumerate("aaabbb")))["f1"] == [1, 0.8]
