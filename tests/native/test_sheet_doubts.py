"""What people keep beside their items in a sheet is never scored with them."""

import csv
import io

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import partscore as ps
from native import answers
from native.containers import workbook

TRUTH, FOUND = "AAABBB", "AABBCC"
RIGHT = 6, ps.ari(list(FOUND), list(TRUTH))
NUMBERED, NAMED = [f"g{at}" for at in range(6)], ["ann", "bo", "cy", "di", "ed", "flo"]


@pytest.fixture(params=["xlsx", "csv"])
def save(request, tmp_path):
    def write(name, rows):
        path = tmp_path / f"{name}.{request.param}"
        if request.param == "xlsx":
            workbook(path, data=rows)
        else:
            with path.open("w", newline="") as file:
                csv.writer(file).writerows(rows)
        return str(path)

    return write


def table(ids):
    return [["id", "truth", "pred"], *map(list, zip(ids, TRUTH, FOUND, strict=True))]


@pytest.mark.parametrize("ids", [NUMBERED, NAMED])
@pytest.mark.parametrize(
    "below",
    [
        [[], ["Total:", 6, 6]],
        [[], ["Total cells", 6, 6]],
        [[], ["Total", 6, 6], [], ["Source:", "Smith", "ours"]],
        [["Count", 6, 6]],
        [["B Total", 3, 3], ["Grand Total", 6, 6]],
        [["Source:", "Smith", "ours"]],
        [[], ["Class", "n true", "n pred"], ["A", 3, 2], ["B", 3, 2], ["C", 0, 2]],
    ],
)
def test_rows_below_the_items_are_refused(below, ids, save):
    with pytest.raises(ValueError, match="total"):
        ps.read(save("a", table(ids) + below), "pred")


def test_words_that_are_items_stay_items(save):
    words = ["tree", "leaf", "mean", "sum", "count", "source"]
    assert answers.score([save("a", table(words)), "--gt-column", "truth"]) == RIGHT
    rows = table(NUMBERED)
    assert answers.score([save("b", [*rows[:4], [], *rows[4:]]), "--gt-column", "truth"]) == RIGHT


@pytest.mark.parametrize("mark", ",;")
def test_whole_rows_in_one_cell(mark, save):
    def packed(labels):
        return [[f"id{mark}cluster"], *([f"g{at}{mark}{label}"] for at, label in enumerate(labels))]

    assert answers.score([save("a", packed(FOUND)), "--gt", save("b", packed(TRUTH))]) == RIGHT


@pytest.mark.parametrize(("gap", "questions"), [([[]], 0), ([], 2)])
def test_a_title_above_clusters_is_no_item(gap, questions, save):
    found, truth = ["abc", "de", "fghi"], ["ab", "cdef", "ghi"]
    a, b = (
        save(name, [["Supplementary Table 1"], *gap, *map(list, lines)])
        for name, lines in [("a", found), ("b", truth)]
    )
    right = 9, ps.ari([*map(set, found)], [*map(set, truth)])
    assert answers.leads_to(right, [a, "--gt", b], questions)


def test_a_source_below_clusters_is_refused(save):
    with pytest.raises(ValueError, match="unlike"):
        ps.read(save("a", [list("abc"), list("de"), list("fghi"), ["From Smith 2020"]]))


def test_a_full_row_of_a_sheet_is_no_comment(tmp_path):
    truth = ["A"] * 3 + ["# 2"] * 3
    workbook(tmp_path / "a.xlsx", data=[["truth", "pred"], *map(list, zip(truth, FOUND, strict=True))])
    assert answers.score([str(tmp_path / "a.xlsx"), "--gt-column", "truth"]) == RIGHT


@pytest.mark.parametrize("write", ["to_csv", "to_parquet"])
@pytest.mark.parametrize("is_saved_after", [False, True])
def test_a_shuffled_index_against_no_ids_is_asked_about(write, is_saved_after, tmp_path):
    frame = pd.DataFrame({"cluster": [0, 0, 0, 1, 1, 2]})
    shuffled = frame.iloc[[5, 0, 3, 1, 4, 2]]
    getattr(shuffled, write)(tmp_path / "a")
    np.save(tmp_path / "b.npy", (shuffled if is_saved_after else frame)["cluster"].to_numpy())
    arguments = [str(tmp_path / "a"), "--gt", str(tmp_path / "b.npy")]
    assert not answers.leads_to((6, 1.0), arguments, 0)
    assert answers.leads_to((6, 1.0), arguments, 1)


@pytest.mark.parametrize("name", ["communities", "res"])
def test_a_nested_column_is_not_replaced_by_an_unrelated_one(name, tmp_path):
    pq.write_table(
        pa.table({"id": NUMBERED, name: [[0], [0], [0, 1], [1], [1], [1]], "year": [1, 2] * 3}),
        tmp_path / "a",
    )
    with pytest.raises(ValueError, match="nested"):
        ps.read(tmp_path / "a")


def test_different_bytes_stay_different(tmp_path):
    pl.DataFrame({"pred": pl.Series([0, 0, 9, 9, 32, 32], dtype=pl.Int128)}).write_parquet(tmp_path / "a")
    assert len(set(ps.read(tmp_path / "a").labels)) == 3
    pq.write_table(
        pa.table({"pred": [b"\xff", b"ff", b"0xff", b"\t", b" ", b"a", b"a "] * 2}), tmp_path / "b"
    )
    assert len(set(ps.read(tmp_path / "b", case="keep").labels) - {None}) == 7


def test_newer_spreadsheet_errors_are_missing(save):
    assert ps.read(save("a", [["id", "cluster"], ["a", "x"], ["b", "#SPILL!"], ["c", "x"]])).labels == [
        "x",
        None,
        "x",
    ]


def test_a_second_array_is_refused():
    file = io.BytesIO()
    np.save(file, [0, 0, 1])
    np.save(file, [1, 0, 1])
    with pytest.raises(ValueError, match="first array"):
        ps.read(file.getvalue())


def test_values_at_several_times_are_no_memberships():
    values = '<attvalue for="0" value="1" start="1" end="2"/><attvalue for="0" value="2" start="3"/>'
    gexf = (
        '<gexf><graph><attributes class="node"><attribute id="0" title="community"/></attributes>'
        f'<nodes><node id="a"><attvalues>{values}</attvalues></node></nodes></graph></gexf>'
    )
    with pytest.raises(ValueError, match="over time"):
        ps.read(gexf.encode(), overlap="keep")
