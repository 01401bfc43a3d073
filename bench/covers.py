"""Clusters that overlap."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import networkit
import numpy as np
from cdlib import NodeClustering, evaluation

import partscore as ps

from .timing import Row, Times, race

_ITEMS, _CLUSTERS = 1_000_000, 20_000
Sets = list[set[int]]


@cache
def _sides(items: int, clusters: int) -> tuple[Sets, Sets]:
    """Skewed classes with 1.5 memberships an item, and clusters with a fifth of those moved."""
    random = np.random.default_rng(0)
    shares = np.arange(1, clusters + 1) ** -0.8
    members = np.concatenate([np.arange(items), random.integers(0, items, items // 2)])
    homes, strays = (random.choice(clusters, len(members), p=shares / shares.sum()) for _ in "ab")

    def grouped(labels: Any) -> Sets:
        order = np.argsort(labels, kind="stable")
        ends = np.flatnonzero(np.diff(labels[order])) + 1
        return [set(group.tolist()) for group in np.split(members[order], ends)]

    return grouped(np.where(random.random(len(members)) < 0.2, strays, homes)), grouped(homes)


def _networkit_onmi(sides: tuple[Sets, Sets], items: int) -> Callable[[], float]:
    """Its call alone, with the covers filled beforehand."""
    graph, covers = networkit.Graph(items), [networkit.Cover(items) for _ in sides]
    for cover, clusters in zip(covers, sides, strict=True):
        cover.setUpperBound(len(clusters))
        for label, cluster in enumerate(clusters):
            for item in cluster:
                cover.addToSubset(label, item)
    return lambda: float(1 - networkit.community.OverlappingNMIDistance().getDissimilarity(graph, *covers))


def _against_networkit(measures: list[str], prepare: Callable[[Sets], Any]) -> Times:
    sides = _sides(_ITEMS, _CLUSTERS)
    found, truth = map(prepare, sides)
    return race(
        lambda: ps.compare(found, gt=truth, overlap="keep").scores(measures)[measures[0]],
        _networkit_onmi(sides, _ITEMS),
        agree=measures[0] == "onmi",
    )


def _against_cdlib() -> Times:
    found, truth = _sides(2000, 40)
    clusterings = [NodeClustering(list(map(list, side)), None, overlap=True) for side in (found, truth)]
    return race(
        lambda: ps.compare(found, gt=truth, overlap="keep").omega,
        lambda: evaluation.omega(*clusterings).score,
    )


def rows() -> Iterator[Row]:
    size, peer = f"{_ITEMS:,} items in {_CLUSTERS:,} clusters", "NetworKit's overlapping NMI"
    yield Row(f"onmi from lists of sets, {size}", peer, 5, lambda: _against_networkit(["onmi"], list))
    both = ["onmi", "best_match_f1"]
    yield Row(
        "onmi and best_match_f1 from from_clusters, the same",
        peer,
        20,
        lambda: _against_networkit(both, ps.from_clusters),
    )
    yield Row("omega from lists of sets, the same", peer, 2, lambda: _against_networkit(["omega"], list))
    yield Row("omega, 2,000 items", "cdlib", 1000, _against_cdlib)
