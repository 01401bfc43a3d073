"""Other libraries' objects are joined by what names their items, or refused with advice that is right."""

import dask.array as da
import dask.dataframe as dd
import igraph
import networkit
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr
from scipy.cluster.hierarchy import DisjointSet, cut_tree, linkage
from scipy.sparse import dok_array
from sklearn import metrics

import partscore as ps
from partscore.sklearn import adjusted_rand_score, normalized_mutual_info_score

SHUFFLED = pd.Series([0, 1, 0, 1, 0, 1], index=list("adbecf"))
SORTED = SHUFFLED.sort_index()
HALVES = [0, 0, 0, 1, 1, 1]


def named_clustering(attribute):
    graph = igraph.Graph(6)
    graph.vs[attribute] = list("031425")
    return igraph.VertexClustering(graph, [0, 1, 0, 1, 0, 1])


@pytest.mark.parametrize(
    "labels",
    [
        dd.from_pandas(SHUFFLED.to_frame("x"), 2, sort=False),
        xr.DataArray(SHUFFLED.to_numpy(), coords={"cell": list(SHUFFLED.index)}),
        SHUFFLED.to_frame("x"),
    ],
    ids=["dask frame", "xarray", "frame"],
)
def test_an_index_or_coordinates_are_joined_by(labels):
    assert ps.ari(labels, SORTED) == ps.compare(SORTED, gt=labels).ari == 1


@pytest.mark.parametrize("attribute", ["name", "label", "id"])
def test_igraph_names_that_spell_numbers_are_those_nodes(attribute):
    clustering = named_clustering(attribute)
    assert ps.ari(clustering, dict(enumerate(HALVES))) == ps.ari(clustering.as_cover(), clustering) == 1
    with pytest.raises(ps.AlignmentError):
        ps.ari(clustering, HALVES)


def test_igraph_words_give_way_to_vertex_numbers_only_as_captions():
    graph = igraph.Graph.TupleList([("n0", "n3"), ("n1", "n4"), ("n2", "n5")])
    with pytest.raises(ps.AlignmentError):
        ps.ari(graph.connected_components(), [{0, 3}, {1, 4}, {2, 5}])
    graph.vs["label"] = graph.vs["name"]
    del graph.vs["name"]
    assert ps.ari(graph.connected_components(), [{0, 1}, {2, 3}, {4, 5}]) == 1


def test_index_levels_in_another_order_are_refused():
    labels = pd.Series([0, 0, 1, 1], pd.MultiIndex.from_product([[0, 1], [0, 1]], names=["y", "x"]))
    with pytest.raises(ps.AlignmentError, match="reorder_levels"):
        ps.ari(labels, labels.swaplevel())
    with pytest.raises(ps.InputTypeError, match="index holds the pairs"):
        ps.from_pairs(labels.to_frame("name").assign(town=1))


def test_a_frame_of_runs_lies_as_runs_in_says():
    runs = np.random.default_rng(0).integers(0, 3, (3, 20))
    expected = ps.pairwise(runs).matrix
    assert ps.pairwise(pd.DataFrame(runs), runs_in="rows").matrix == expected
    assert ps.pairwise(pd.DataFrame(runs.T)).matrix == expected
    with pytest.raises(ps.ChoiceError) as caught:
        ps.pairwise(pd.DataFrame(runs))
    assert caught.value.answers[0] == {"runs_in": "rows"}
    with pytest.raises(ps.InputTypeError, match="runs_in"):
        ps.pairwise(runs.T.tolist(), runs_in="columns")


def test_structures_that_iterate_over_their_items():
    disjoint, union, numbered = DisjointSet(range(4)), nx.utils.UnionFind(), networkit.Partition(4)
    numbered.setUpperBound(2)
    for node in range(4):
        disjoint.merge(node, node ^ 1)
        union.union(node, node ^ 1)
        numbered.addToSubset(node // 2, node)
    assert [ps.ari(found, [0, 0, 1, 1]) for found in (disjoint, union, numbered)] == [1, 1, 1]


def test_a_filtered_series_is_not_cut_to_the_rows_it_shares():
    kept = pd.Series(np.repeat(range(5), 20))[np.random.default_rng(0).random(100) < 0.7]
    with pytest.raises(ps.ChoiceError):
        ps.ari(pd.Series(kept.to_numpy()), kept)


def test_pairs_take_their_items_from_a_series_index():
    truth = pd.Series(list("xxyyzz"), index=list("abcdef"))
    assert ps.f1(ps.from_pairs([("a", "b")], items=truth), truth) == 0.5


@pytest.mark.parametrize(
    ("value", "advice", "misleading"),
    [
        (SHUFFLED.rename_axis("id").reset_index(name="label"), "set_index", "Pick the column"),
        (pl.DataFrame({"id": list("abcdef"), "label": HALVES}), "from its ids", "Pick the column"),
        (np.array([[0, 0, 3], [7, 7, 3]]), "ravel", "compare_many"),
        (np.eye(2, dtype=int)[HALVES], "argmax", "from_matrix"),
        (np.eye(2, dtype=int)[HALVES].T, "axis=0", "ravel"),
        (dok_array(np.eye(2, dtype=int)[HALVES]), "argmax", "ravel"),
        (SHUFFLED.reset_index().to_numpy(), "dict", "argmax"),
        (SHUFFLED.to_frame("label").to_records(), "dict", "argmax"),
        (np.random.default_rng(0).dirichlet([1, 1, 1], 6), "argmax", "ravel"),
        (xr.DataArray(HALVES, dims="row", coords={"cell": ("row", list("abcdef"))}), "set_index", "ravel"),
    ],
)
def test_advice_leads_to_the_right_number(value, advice, misleading):
    with pytest.raises(ps.InputTypeError, match=advice) as caught:
        ps.ari(value, HALVES)
    assert misleading not in str(caught.value)


def test_an_array_of_runs_that_could_lie_either_way_is_asked_about():
    cuts = cut_tree(linkage(np.array([0, 1, 3, 20, 22, 23.5, 50, 54, 55])[:, None]))
    truth = np.repeat(range(3), 3)
    for runs in cuts, cuts[:, 5:]:
        with pytest.raises(ps.ChoiceError) as caught:
            ps.compare_many(runs, gt=truth)
        assert ps.compare_many(runs, gt=truth, **caught.value.answers[0]).best().ari == 1
    assert ps.pairwise(cuts.T, runs_in="rows").matrix == ps.pairwise(cuts, runs_in="columns").matrix


def test_a_noise_label_is_found_by_equality():
    labels, truth = np.array([0, 0, 1, 1, 0.1, 0.1, 0.1], "f4"), [0, 0, 1, 1, 2, 3, 4]
    assert ps.compare(labels, gt=truth, noise="drop", noise_label=labels[-1]).n == 4
    with pytest.raises(ps.InputError, match="noise label"):
        ps.ari(labels, truth, noise="drop", noise_label=0.1)


def test_tables_that_lie_another_way_or_hold_totals_are_refused():
    for name in "count", "num_records", "nCells", "cells":
        counts = pd.DataFrame({name: [50, 40, 3], "cluster": [1, 2, 1], "class": [1, 2, 2]})
        with pytest.raises(ps.InputError, match="must come last"):
            ps.Table.from_counts(counts)
    crosstab = pd.crosstab(np.array(HALVES), np.array([0, 0, 1, 1, 2, 2]))
    for build, source, advice in [
        (ps.Table.from_counts, crosstab, "from_matrix"),
        (ps.Table.from_matrix, crosstab.reset_index(), "set_index"),
        (ps.Table.from_matrix, counts.iloc[:, ::-1], "from_counts"),
        (
            ps.Table.from_matrix,
            [pd.Series(list(row)).value_counts() for row in ("xxxy", "yyyx")],
            "DataFrame",
        ),
    ]:
        with pytest.raises(ps.InputError, match=advice):
            build(source)
    with pytest.raises(ps.InputError, match="totals"):
        ps.Table.from_matrix(pd.crosstab(SHUFFLED.to_numpy(), np.array(HALVES), margins=True))


def test_item_scores_line_up_with_the_frame_they_came_from():
    scores = ps.compare(SHUFFLED, gt=SORTED.mask(SORTED.index == "a", 9)).item_scores().to_pandas()
    assert SORTED.to_frame("x").assign(score=scores["precision"])["score"].idxmin() == "a"


@pytest.mark.filterwarnings("ignore:Clustering metrics expects")
def test_the_scikit_learn_functions_take_what_scikit_learn_takes():
    labels = np.array([0, 0, 1, 1, 2, 2])
    for form in (
        da.from_array(labels, chunks=2),
        xr.DataArray(labels, dims="c", coords={"batch": ("c", HALVES)}),
    ):
        assert adjusted_rand_score(form, HALVES) == pytest.approx(metrics.adjusted_rand_score(labels, HALVES))
    continuous = np.random.default_rng(0).random(6)
    expected = metrics.normalized_mutual_info_score(continuous, HALVES)
    assert normalized_mutual_info_score(continuous, HALVES) == pytest.approx(expected)
