"""A row for each form of input, beside the quickest way to score it without partscore."""

from collections.abc import Callable, Iterator
from typing import Any

import igraph
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pymocd

import partscore as ps

from . import peers, shapes
from .arrays import Score
from .shapes import MILLION, Labels
from .timing import Row, Times, race

Form = Callable[[Labels], Any]
FACTORISED = "`pd.factorize`, then genieclust"


def _row(
    work: str,
    form: Form,
    against: str,
    peer: Score,
    target: float = 2,
    *,
    ours: Score = ps.ari,
    gt_form: Form | None = None,
    n: int = MILLION,
    k: int = 100,
) -> Row:
    def measure() -> Times:
        labels = shapes.labels("balanced", k, n)
        partition, gt = form(labels[0]), (gt_form or form)(labels[1])
        return race(lambda: ours(partition, gt), lambda: peer(partition, gt), agree=ours is not ps.gt_metrics)

    return Row(work, against, target, measure)


def _texts(labels: Labels) -> list[str]:
    return [f"type {label}" for label in labels.tolist()]


def _dict(labels: Labels) -> dict[int, int]:
    return dict(enumerate(labels.tolist()))


def _shuffled_dict(labels: Labels) -> dict[int, int]:
    order = np.random.default_rng(0).permutation(len(labels))
    return dict(zip(order.tolist(), labels[order].tolist(), strict=True))


def _named(labels: Labels) -> Any:
    return pd.Series(labels, index=[f"cell-{item:09d}" for item in range(len(labels))])


def _sets(labels: Labels) -> list[set[int]]:
    return [set(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels)]


def _igraph_ari(partition: Any, gt: Any) -> Any:
    return igraph.compare_communities(partition, gt, "adjusted_rand")


def _through(convert: Callable[[Any], Any]) -> Score:
    return lambda partition, gt: peers.genie_ari(convert(partition), convert(gt))


def _fresh_join(partition: Any, gt: Any) -> Any:
    # pandas keeps an index's hash table, which a single comparison would not have.
    return peers.joined_ari(partition, pd.Series(gt.array, index=pd.Index(gt.index.array)))


def by_form() -> Iterator[Row]:
    four, alone = ps.gt_metrics, "`pymocd.ari` alone"
    yield _row("`nmi`, lists", np.ndarray.tolist, "igraph", peers.igraph_nmi, 3, ours=ps.nmi)
    yield _row(
        "`nmi`, lists, 300,000 clusters",
        np.ndarray.tolist,
        "igraph",
        peers.igraph_nmi,
        3,
        ours=ps.nmi,
        k=300_000,
    )
    yield _row("`gt_metrics`, int dicts", _dict, alone, pymocd.ari, 4, ours=four)
    yield _row(
        "`gt_metrics`, int dicts in different orders",
        _dict,
        alone,
        pymocd.ari,
        4,
        ours=four,
        gt_form=_shuffled_dict,
    )
    yield _row(
        "`gt_metrics`, dicts of 40 nodes",
        _dict,
        "`pymocd.gt_metrics`",
        pymocd.gt_metrics,
        ours=four,
        n=40,
        k=4,
    )
    yield _row(
        "`ari`, lists of text",
        _texts,
        FACTORISED,
        _through(lambda texts: pd.factorize(np.array(texts, dtype=object))[0]),
    )
    yield _row("`ari`, lists of sets", _sets, "a loop, then igraph", peers.clusters_ari)
    yield _row(
        "`ari`, igraph clusterings", lambda labels: igraph.Clustering(labels.tolist()), "igraph", _igraph_ari
    )
    yield _row("`ari`, int32 arrays", lambda labels: labels.astype("i4"), "genieclust", peers.genie_ari)
    yield _row(
        "`ari`, strided arrays", lambda labels: np.repeat(labels, 2)[::2], "genieclust", peers.genie_ari
    )
    yield _row("`ari`, float arrays", lambda labels: labels.astype("f8"), "genieclust", peers.genie_ari)
    yield _row(
        "`ari`, NumPy text arrays", lambda labels: np.array(_texts(labels)), FACTORISED, peers.factorised_ari
    )
    yield _row("`ari`, pandas int columns", pd.Series, "genieclust", peers.genie_ari)
    yield _row(
        "`ari`, pandas text columns",
        lambda labels: pd.Series(_texts(labels)),
        FACTORISED,
        peers.factorised_ari,
    )
    yield _row(
        "`ari`, pandas object columns",
        lambda labels: pd.Series(_texts(labels), dtype=object),
        FACTORISED,
        peers.factorised_ari,
    )
    yield _row(
        "`ari`, pandas categoricals",
        lambda labels: pd.Series(_texts(labels), dtype="category"),
        "`.cat.codes`, then genieclust",
        _through(lambda column: column.cat.codes),
    )
    yield _row(
        "`ari`, Series with text ids in different orders",
        _named,
        "`reindex`, then genieclust",
        _fresh_join,
        gt_form=lambda labels: _named(labels).sample(frac=1, random_state=0),
    )
    yield _row(
        "`ari`, polars text columns",
        lambda labels: pl.Series(_texts(labels)),
        "a polars cast, then genieclust",
        _through(lambda column: column.cast(pl.Categorical).to_physical().to_numpy()),
    )
    yield _row("`ari`, Arrow int columns", pa.array, "genieclust", _through(lambda column: column.to_numpy()))
