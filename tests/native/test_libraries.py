"""Inputs from the real libraries."""

import itertools
import subprocess
import sys

import duckdb
import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from cdlib import NodeClustering

import partscore as ps

random = np.random.default_rng(5)
PARTITION, GT = random.integers(0, 5, (2, 500))
EXPECTED = ps.compare(PARTITION.tolist(), gt=GT.tolist()).scores("all")


def texts(labels):
    return [
        ["", "b", "twelve bytes", "longer than twelve bytes", "longer than twelve bytes é"][label]
        for label in labels
    ]


def in_chunks(build):
    return lambda labels: pa.chunked_array([build(labels[:0]), build(labels[:203]), build(labels)[203:]])


def communities(labels):
    return [np.flatnonzero(labels == label).tolist() for label in range(5)]


FORMS = {
    **{
        f"pandas {dtype}": lambda labels, dtype=dtype: pd.Series(labels).astype(dtype)
        for dtype in [
            "int64",
            "Int8",
            "Float64",
            "category",
            "object",
            "str",
            "string[python]",
            "int32[pyarrow]",
            "Sparse[int]",
            "datetime64[ns, UTC]",
        ]
    },
    "pandas index": pd.Index,
    "pandas multi-index": lambda labels: pd.MultiIndex.from_arrays([labels // 2, labels % 2]),
    "pandas categorical": lambda labels: pd.Categorical(
        texts(labels), categories=["unused", *texts(range(5))]
    ),
    "pandas intervals": lambda labels: pd.cut(pd.Series(labels), 5),
    "pandas frame": lambda labels: pd.DataFrame({"label": labels}),
    "polars": pl.Series,
    "polars floats": lambda labels: pl.Series(labels / 3),
    "polars text": lambda labels: pl.Series(texts(labels)),
    "polars categorical": lambda labels: pl.Series(texts(labels), dtype=pl.Categorical),
    "polars enum": lambda labels: pl.Series(texts(labels), dtype=pl.Enum(texts(range(5)))),
    "polars dates": lambda labels: pl.Series(labels).cast(pl.Date),
    "polars nanoseconds": lambda labels: pl.Series(labels).cast(pl.Duration("ns")),
    "polars frame": lambda labels: pl.DataFrame({"label": labels}),
    "arrow": pa.array,
    "arrow slice": lambda labels: pa.array([None, 9, 9, *labels.tolist()], pa.uint16())[3:],
    "arrow chunks": in_chunks(pa.array),
    "arrow text chunks": in_chunks(lambda labels: pa.array(texts(labels), pa.string())),
    "arrow views": in_chunks(lambda labels: pa.array(texts(labels), pa.string_view())),
    "arrow dictionaries": in_chunks(
        lambda labels: pa.array(texts(labels[::-1]), pa.string()).dictionary_encode()[::-1]
    ),
    "arrow binary": lambda labels: pa.array([bytes([200 + label]) for label in labels]),
    "igraph": lambda labels: igraph.VertexClustering(igraph.Graph(len(labels)), labels.tolist()),
    "igraph cover": lambda labels: igraph.VertexCover(igraph.Graph(len(labels)), communities(labels)),
    "cdlib": lambda labels: NodeClustering(communities(labels), None),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_each_form_gives_the_bits_of_plain_lists(form):
    assert ps.compare(form(PARTITION), gt=GT).scores("all") == EXPECTED
    assert ps.compare(form(PARTITION), gt=form(GT)).scores("all") == EXPECTED


@pytest.mark.parametrize(
    "labels",
    [
        *(
            pd.Series(["a", None, "a", "b"], dtype=dtype)
            for dtype in ["object", "str", "string[python]", "category"]
        ),
        pd.Series([2**60, None, 2**60, 2**60 + 1], dtype="Int64"),
        pd.Series([True, None, True, False], dtype="boolean"),
        pd.Series(["a", pd.NA, "a", "b"], dtype=object),
        pd.Series(pd.to_datetime(["2020", None, "2020", "2021"])),
        pl.Series(["a", None, "a", "b"], dtype=pl.Categorical),
        pl.Series([1.5, float("nan"), 1.5, 2]),
        pa.array([False, True, None, True, False])[1:],
        pa.array([7, None, 7, 8]),
        pa.DictionaryArray.from_arrays([0, 1, 0, 2], ["a", None, "b"]),
    ],
)
def test_missing_values_are_a_choice(labels):
    with pytest.raises(ps.ChoiceError, match="missing for 1 item"):
        ps.ari(labels, [0, 1, 0, 1])
    assert ps.compare(labels, gt=[0, 1, 0, 1], missing="drop").pairs == (1, 0, 0, 2)


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(500),
        pd.Index([f"cell {at}" for at in range(500)]),
        pd.Index(np.arange(500) / 2),
        pd.date_range("2020", periods=500),
        pd.MultiIndex.from_product([range(5), range(100)]),
        pd.CategoricalIndex([f"c{at}" for at in range(500)]),
    ],
)
def test_series_join_by_index_but_meet_arrays_by_position(index):
    partition, gt = pd.Series(PARTITION, index), pd.Series(GT, index)
    reordered = gt.sample(frac=1, random_state=0)
    for other in gt, reordered, reordered.to_dict():
        result = ps.compare(partition, gt=other)
        assert result.scores("all") == EXPECTED
        assert result.item_scores()["id"] == index.tolist()
    assert ps.ari(reordered, GT) == ps.ari(reordered.to_numpy(), GT) != 1
    assert ps.compare_many([reordered, GT], gt=gt)["ari"] == [1, 1]


def test_pairwise_joins_each_pair_by_its_own_rules():
    series = pd.Series([0, 0, 1, 1], list("abcd"))
    runs = [[0, 0, 1, 1], series, series[list("acbd")]]
    for order in itertools.permutations(runs):
        assert ps.pairwise(order, "ari").matrix == [[ps.ari(a, b) for b in order] for a in order]


def test_series_that_cannot_be_joined_are_refused():
    repeated = pd.Series([0, 1, 1], ["a", "b", "b"])
    assert ps.ari(repeated, [0, 1, 1]) == 1
    with pytest.raises(ps.AlignmentError, match='"b" is repeated'):
        ps.ari(repeated, repeated)
    with pytest.raises(ps.AlignmentError, match="nothing to compare"):
        ps.ari(pd.Series([0, 1]), pd.Series([0, 1], ["0", "1"]))
    with pytest.raises(ps.AlignmentError, match="Give the weights ids"):
        ps.ari(pd.Series([0, 1]), pd.Series([0, 1], [1, 0]), weights=[1, 2])
    with pytest.raises(ps.AlignmentError, match="Give the weights ids"):
        ps.ari(pd.Series([0, 1], [1, 0]), {0: 0, 1: 1}, weights=[1, 2])
    assert ps.compare(repeated, gt=[5, 6, 6]).matching().relabel() == [5, 6, 6]
    with pytest.raises(TypeError, match="set_index"):
        ps.ari(pd.DataFrame({"id": [0], "label": [0]}), [0])


def test_networkx_communities_and_attributes():
    graph = nx.karate_club_graph()
    found = nx.community.greedy_modularity_communities(graph)
    by_node = {node: at for at, members in enumerate(found) for node in members}
    expected = ps.gt_metrics(by_node, nx.get_node_attributes(graph, "club"))
    assert ps.gt_metrics(found, graph.nodes(data="club")) == expected
    lfr = nx.LFR_benchmark_graph(250, 3, 1.5, 0.1, average_degree=5, min_community=20, seed=10)
    planted = nx.get_node_attributes(lfr, "community")
    assert ps.ari(planted, {node: min(members) for node, members in planted.items()}) == 1


def test_igraph_vertices_join_by_name():
    graph = igraph.Graph.TupleList([(2, 0), (1, 3)])
    assert ps.ari(graph.connected_components(), {0: "a", 1: "b", 2: "a", 3: "b"}) == 1
    with pytest.raises(ps.AlignmentError, match="could follow either"):
        ps.ari(graph.connected_components(), ["a", "a", "b", "b"])
    assert ps.ari(igraph.Graph.TupleList(["ca", "bd"]).connected_components(), ["x", "x", "y", "y"]) == 1
    with pytest.raises(TypeError, match="graph is not"):
        ps.ari(nx.path_graph(2), [0, 1])


def test_tables_from_matrices_and_group_by():
    frame = pd.DataFrame({"cluster": texts(PARTITION), "class": GT})
    crosstab = pd.crosstab(frame["cluster"], frame["class"])
    grouped = "SELECT cluster, class, count(*) FROM frame GROUP BY ALL"
    labelled = [
        ps.Table.from_matrix(crosstab),
        ps.Table.from_counts(duckdb.sql(grouped)),
        ps.Table.from_counts(duckdb.sql(grouped).df()),
        ps.Table.from_counts(pl.from_pandas(frame).group_by("cluster", "class").len()),
        ps.Table.from_counts(duckdb.sql(grouped.replace("count(*)", "sum(1)")).pl()),
        ps.Table.from_counts(frame.value_counts()),
        ps.Table.from_counts(pa.table(frame).group_by(["cluster", "class"]).aggregate([([], "count_all")])),
    ]
    table = ps.compare(frame["cluster"], gt=frame["class"]).table
    assert all(other == table for other in labelled)
    assert (table.to_pandas().loc[crosstab.index, crosstab.columns] == crosstab).all(axis=None)
    for matrix in table.to_scipy(), scipy.sparse.csc_matrix(crosstab.to_numpy()):
        assert ps.compare(ps.Table.from_matrix(matrix)).scores("all") == EXPECTED
    for rows in frame["cluster"], [frame["cluster"], frame["class"] % 2]:
        with pytest.raises(ValueError, match="totals"):
            ps.Table.from_matrix(pd.crosstab(rows, frame["class"], margins=True))


def test_results_as_pandas():
    frame = pd.DataFrame({"rough": PARTITION, "true": GT})
    for runs in frame, pl.from_pandas(frame):
        assert ps.compare_many(runs, gt=frame["true"].rename("truth")).to_pandas()["ari"].to_dict() == {
            "rough": EXPECTED["ari"],
            "true": 1,
        }
    assert ps.pairwise(frame, "ari").to_pandas().loc["rough", "true"] == EXPECTED["ari"]
    assert ps.compare(PARTITION, gt=GT).to_pandas()["ami"] == EXPECTED["ami"]
    assert ps.from_pairs(pd.DataFrame({"left": ["a", "c"], "right": ["b", "b"]})).ids == ["a", "b", "c"]


def test_importing_partscore_imports_no_other_package():
    script = "import sys; before = set(sys.modules); from partscore import *; import partscore.sklearn"
    script += "; print(*set(sys.modules) - before)"
    loaded = {
        name.partition(".")[0]
        for name in subprocess.check_output([sys.executable, "-c", script], text=True).split()
    }
    assert loaded - sys.stdlib_module_names == {"partscore"}
