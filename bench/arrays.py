"""Rows on integer arrays: shapes, sizes, measure families and batches."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

import clustering_mi
import igraph
import numpy as np
import pandas as pd
import sklearn.metrics as sk

import partscore as ps
import partscore.sklearn

from . import peers, shapes
from .shapes import MILLION
from .timing import Limit, Row, Times, best_of, race

Score = Callable[[Any, Any], Any]
Shape = tuple[str] | tuple[str, int] | tuple[str, int, int]
SKLEARN_ARI = "scikit-learn's ARI alone"


def row(name: str, ours: Score, shape: Shape, against: str, peer: Score, target: float) -> Row:
    def measure() -> Times:
        arrays = shapes.labels(*shape)
        # igraph converts arrays slowly, so it is handed lists.
        theirs = [side.tolist() for side in arrays] if against == "igraph" else arrays
        return race(lambda: ours(*arrays), lambda: peer(*theirs), arrays=arrays)

    return Row(f"{name}, {shapes.describe(*shape)}", against, target, measure)


def _all_four(partition: Any, gt: Any) -> float:
    return ps.gt_metrics(partition, gt)[2]


def by_shape() -> Iterator[Row]:
    small: list[Shape] = [("balanced", 10), ("balanced", 100), ("balanced", 1000), ("independent", 1000)]
    for shape in (*small, ("sorted", 100), ("Zipf", 1000), ("nearly one cluster", 10)):
        yield row("`ari`", ps.ari, shape, "genieclust", peers.genie_ari, 3)
    for shape in ("balanced", 300_000), ("independent", 300_000):
        yield row("`nmi`", ps.nmi, shape, "igraph", peers.igraph_nmi, 10)
    yield row("`nmi`", ps.nmi, ("nearly all singletons",), "igraph", peers.igraph_nmi, 2)
    yield row("`gt_metrics`", _all_four, ("Zipf", 10_000), SKLEARN_ARI, sk.adjusted_rand_score, 5)
    others: list[Shape] = [
        ("balanced", 250),
        ("sorted", 5000),
        ("nearly one cluster", 1000),
        ("nearly all singletons",),
    ]
    for shape in (*others, ("sizes 1, 2, 3, …",), ("64-bit labels", 100), ("64-bit labels", 300_000)):
        yield row("`gt_metrics`", _all_four, shape, SKLEARN_ARI, sk.adjusted_rand_score, 3)
    yield row("`ami`", ps.ami, ("balanced", 250, 200_000), "scikit-learn", sk.adjusted_mutual_info_score, 500)


def by_size() -> Iterator[Row]:
    for n, k in (30, 3), (1000, 10), (30_000, 30), (10 * MILLION, 100), (100 * MILLION, 100):
        yield row("`ari`", ps.ari, ("balanced", k, n), "genieclust", peers.genie_ari, 2)
    for n, k in (30, 3), (1000, 10):
        yield row("`ami`", ps.ami, ("balanced", k, n), "genieclust", peers.genie.adjusted_mi_score, 2)
    drop_in = partscore.sklearn
    for n, k in (30, 3), (MILLION, 100):
        for name in "adjusted_rand_score", "v_measure_score":
            yield row(
                f"`sklearn.{name}`",
                getattr(drop_in, name),
                ("balanced", k, n),
                "scikit-learn",
                getattr(sk, name),
                2,
            )


def by_family() -> Iterator[Row]:
    def family(measure: str, shape: Shape, against: str, peer: Score, target: float = 2) -> Row:
        return row(
            f"`{measure}`",
            lambda partition, gt: ps.compare(partition, gt=gt)[measure],
            shape,
            against,
            peer,
            target,
        )

    usual, genie = ("balanced", 100), peers.genie
    yield family("fowlkes_mallows", usual, "genieclust", genie.fm_score)
    yield family("mi", usual, "scikit-learn", sk.mutual_info_score)
    yield family("ami", usual, "genieclust", genie.adjusted_mi_score)
    yield family(
        "homogeneity", usual, "scikit-learn", lambda partition, gt: sk.homogeneity_score(gt, partition)
    )
    yield family("reduced_mi", usual, "clustering-mi", clustering_mi.normalized_mutual_information)
    yield family(
        "split_join", usual, "igraph", lambda *sides: igraph.compare_communities(*sides, "split-join")
    )
    yield family("bcubed_precision", usual, "scikit-learn's table, then SciPy", peers.bcubed_precision)
    yield family(
        "nca", usual, "genieclust", lambda partition, gt: genie.normalized_clustering_accuracy(gt, partition)
    )
    yield family("psi", ("independent", 1000), "genieclust", genie.pair_sets_index)
    dense, sparse = (
        "scikit-learn's table, then SciPy's assignment",
        "scikit-learn's table, then SciPy's sparse matching",
    )
    yield family("accuracy", ("balanced", 2000), dense, peers.dense_accuracy, 10)
    yield family("accuracy", ("independent", 2000), dense, peers.dense_accuracy, 10)
    yield family("accuracy", ("independent", 100_000), sparse, peers.sparse_accuracy)


def batches() -> Iterator[Row]:
    def pairwise(measure: str, count: int, n: int, k: int, against: str, peer: Score, target: float) -> Row:
        def times() -> Times:
            runs = shapes.runs(count, n, k)
            pairs = list(combinations(runs, 2))
            return race(
                lambda: ps.pairwise(runs, measure).mean,
                lambda: sum(peer(*pair) for pair in pairs) / len(pairs),
            )

        return Row(f"`pairwise` {measure}, {count} runs of {n:,} items, {k} clusters", against, target, times)

    for size in (50, 1000, 10), (20, 200_000, 20):
        yield pairwise("ami", *size, "a scikit-learn loop", sk.adjusted_mutual_info_score, 100)
        yield pairwise("ari", *size, "a genieclust loop", peers.genie_ari, 3)
    work = "`compare_by` ari, 1,000,000 items in 10,000 groups"
    yield Row(work, "genieclust in `groupby().apply`", 5, lambda: _groups(_by_apply))
    yield Row(work, "genieclust on NumPy slices, by `groupby().indices`", 5, lambda: _groups(_by_indices))


def _by_apply(frame: Any) -> float:
    groups = frame.groupby("by")[["found", "gt"]]
    return float(groups.apply(lambda rows: peers.genie_ari(*rows.to_numpy().T)).mean())


def _by_indices(frame: Any) -> float:
    found, truth, groups = frame["found"].to_numpy(), frame["gt"].to_numpy(), frame.groupby("by").indices
    return float(np.mean([peers.genie_ari(found[rows], truth[rows]) for rows in groups.values()]))


def _groups(peer: Callable[[Any], float]) -> Times:
    random = np.random.default_rng(0)
    gt, by = random.integers(0, 8, 10**6), random.integers(0, 10_000, 10**6)
    frame = pd.DataFrame(
        {"found": np.where(random.random(10**6) < 0.3, random.permutation(gt), gt), "gt": gt, "by": by}
    )

    return race(
        lambda: ps.compare_by(frame["found"], gt=frame["gt"], by=frame["by"], measures="ari").mean(),
        lambda: peer(frame),
    )


def extras() -> Iterator[Limit]:
    """What the rest of a comparison costs beside the four scores."""

    def limit(name: str, extra: Callable[[ps.Comparison], object], shape: Shape, most: float) -> Limit:
        def ratio() -> float:
            partition, gt = shapes.labels(*shape)
            (whole, four), _ = best_of(
                lambda: extra(ps.compare(partition, gt=gt)), lambda: ps.gt_metrics(partition, gt)
            )
            return whole / four

        return Limit(f"`compare(…).{name}`, {shapes.describe(*shape)}", "times `gt_metrics`", most, ratio)

    for shape in ("balanced", 30), ("balanced", 1000), ("Zipf", 10_000), ("balanced", 300_000):
        yield limit("scores()", ps.Comparison.scores, shape, 2)
        yield limit("explain()", ps.Comparison.explain, shape, 5)
        yield limit("interval()", ps.Comparison.interval, shape, 5)
        yield limit('interval("ami")', lambda result: result.interval("ami"), shape, 5)
