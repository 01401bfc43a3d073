"""Sweeps against SciPy's cuts, and hierarchies from other libraries' objects."""

import pickle

import igraph
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.cluster.hierarchy import cut_tree, fcluster, linkage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import AgglomerativeClustering

import partscore as ps
from test_sweeps import assert_row_is


def components(pairs, n):
    return connected_components(coo_array((np.ones(len(pairs)), pairs.T), (n, n)), directed=False)[1]


def blobs(seed, n):
    random = np.random.default_rng(seed)
    truth = random.integers(0, 5, n)
    return random.normal(size=(5, 2))[truth] * 3 + random.normal(size=(n, 2)), truth


@pytest.mark.parametrize(("seed", "n"), [*((seed, 20 * seed) for seed in range(1, 16)), (0, 300_000)])
def test_each_row_is_scipys_components(seed, n):
    random = np.random.default_rng(seed)
    truth = np.sort(random.integers(0, max(n // (seed + 2), 1), n))
    first = random.integers(0, n, 2 * n)
    pairs = np.column_stack([first, (first + random.integers(0, 6, 2 * n)) % n])
    scores = np.round(random.normal(truth[pairs[:, 0]] == truth[pairs[:, 1]]), seed % 3 + 1)
    result = ps.sweep(ps.Hierarchy.from_pairs(pairs, scores, items=range(n)), gt=truth, measures="all")
    for row in range(0, len(result), 1 + n // 20_000):
        linked = pairs[scores >= (result.thresholds[row] if row else np.inf)]
        assert_row_is(result, row, ps.compare(components(linked, n), gt=truth))
    assert result.clusters[-1] == components(pairs, n).max() + 1
    assert ps.ari(ps.from_pairs(pairs, items=range(n)), components(pairs, n)) == 1


@pytest.mark.parametrize("method", ["single", "complete", "average", "ward"])
@pytest.mark.parametrize("seed", range(3))
def test_each_row_is_a_column_of_cut_tree(method, seed):
    points, truth = blobs(seed, 120)
    matrix = linkage(points, method)
    result = ps.sweep(ps.Hierarchy.from_linkage(matrix), gt=truth, measures="all")
    assert result.thresholds == [None, *matrix[:, 2]]
    for row, labels in enumerate(cut_tree(matrix).T):
        assert_row_is(result, row, ps.compare(labels, gt=truth))


@pytest.mark.parametrize("method", ["ward", "centroid", "median"])
def test_a_height_cuts_as_fcluster_does_even_with_inversions(method):
    matrix = linkage(blobs(0, 150)[0], method)
    assert (np.diff(matrix[:, 2]) < 0).any() == (method != "ward")
    hierarchy = ps.Hierarchy.from_linkage(matrix)
    for height in matrix[:, 2]:
        assert ps.ari(hierarchy.cut(height), fcluster(matrix, height, "distance")) == 1


@pytest.mark.parametrize("has_distances", [False, True])
def test_scikit_learns_tree(has_distances):
    points, truth = blobs(1, 60)
    model = AgglomerativeClustering(4, compute_distances=has_distances).fit(points)
    hierarchy = ps.Hierarchy.from_linkage(model)
    assert ps.ari(hierarchy.cut(clusters=4), model.labels_) == 1
    assert ps.sweep(hierarchy, gt=truth).thresholds[-1] == (model.distances_[-1] if has_distances else None)
    with pytest.raises(ps.InputTypeError, match="fitted"):
        ps.Hierarchy.from_linkage(AgglomerativeClustering())


def test_igraphs_dendrogram_of_a_graph_in_parts():
    graph = igraph.Graph.Famous("Zachary") + igraph.Graph.Full(4)
    graph.vs["name"] = [f"v{at}" for at in range(graph.vcount())]
    dendrogram = graph.community_fastgreedy()
    hierarchy, chosen = ps.Hierarchy.from_linkage(dendrogram), dendrogram.as_clustering(5)
    truth = dict(reversed(list(zip(graph.vs["name"], chosen.membership, strict=True))))
    result = ps.sweep(hierarchy, gt=truth)
    assert (result.best().clusters, result.best().ari, result.clusters[-1]) == (5, 1, 2)
    assert "Clusters" in result.curve().svg
    with pytest.raises(ps.InputError, match="no heights"):
        hierarchy.cut(0.5)


@pytest.mark.parametrize("ids", [[1, 2, 3, 4], list("abcd")])
@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_frames_of_pairs(frame, ids):
    ends, truth = {"left": ids[:3], "right": ids[1:]}, pd.Series([0, 0, 1, 1], ids)
    scores = frame({"score": [0.9, 0.2, 0.8]})["score"]
    result = ps.sweep(ps.Hierarchy.from_pairs(frame(ends), scores, items=truth), gt=truth[::-1])
    assert (result.best().threshold, result.best().comparison.items(0, 0)) == (0.8, ids[:2])
    with pytest.raises(ps.InputError, match="NaN or missing"):
        ps.Hierarchy.from_pairs(frame(ends), frame({"score": [0.9, None, 0.8]})["score"])
    with pytest.raises(ps.InputError, match="missing"):
        ps.from_pairs(frame(ends | {"right": [ids[1], None, ids[3]]}))


def test_scores_in_another_order_than_their_pairs_are_refused():
    frame = pd.DataFrame({"left": [1, 2], "right": [2, 3], "score": [0.1, 0.9]})
    by_pair = frame.set_index(["left", "right"])["score"]
    assert ps.Hierarchy.from_pairs(by_pair.index, by_pair).cut(0.5).labels == [0, 1, 1]
    for pairs, scores in (frame[["left", "right"]], frame["score"]), (by_pair.index, by_pair):
        with pytest.raises(ps.AlignmentError):
            ps.Hierarchy.from_pairs(pairs, scores[::-1])


def test_a_threshold_is_compared_as_numpy_would():
    scores = np.array([0.9, 0.7], "f")
    hierarchy = ps.Hierarchy.from_pairs([(0, 1), (1, 2)], scores)
    assert list(scores >= 0.9) == [True, False]
    assert pickle.loads(pickle.dumps(hierarchy)).cut(0.9).labels == [0, 0, 1]


@pytest.mark.parametrize("kind", ["u1", "i4", "u8", "f8", "O"])
@pytest.mark.parametrize("items", [range(-1, 300, 100), [2**40, 7], np.array([9, 200], "u8"), ["x"], [2**70]])
def test_an_array_of_pairs_is_its_list(kind, items):
    pairs = np.array([[9, 7], [3, 3], [200, 9]], kind)
    fast, plain = ps.from_pairs(pairs, items), ps.from_pairs(pairs.tolist(), list(items))
    assert (fast.ids, fast.labels) == (plain.ids, plain.labels)


def test_a_frame_of_rows_and_the_index_of_a_series():
    truth = pd.Series([0, 0, 1], list("xyz"))
    result = pickle.loads(
        pickle.dumps(ps.sweep(ps.Hierarchy.from_linkage([[0, 1, 1, 2], [2, 3, 2, 3]]), gt=truth))
    )
    assert result.best().comparison.items(0, 0) == ["x", "y"]
    frame = result.to_pandas()
    assert list(frame) == ["threshold", "clusters", *result.measures]
    assert (frame["ari"].tolist(), frame["threshold"].isna().tolist()) == (
        result["ari"],
        [True, False, False],
    )
