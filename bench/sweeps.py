"""Rows for matched pairs and hierarchies."""

import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

import partscore as ps

from .shapes import MILLION
from .timing import Limit, Row, Times, best_of, race

# A fresh process, so that its peak is this call's. Linux only.
_PEAK = """
import re, sys, numpy, partscore as ps
def kilobytes(field): return int(re.search(field + r":\\s+(\\d+)", open("/proc/self/status").read())[1])
pairs, scores, truth = numpy.load(sys.argv[1]).values()
before = kilobytes("VmRSS")
ps.sweep(ps.Hierarchy.from_pairs(pairs, scores, items=range(len(truth))), gt=truth)
print(1024 * (kilobytes("VmHWM") - before))
"""


@cache
def _scored_pairs(records: int) -> tuple[Any, Any, Any]:
    """Two pairs a record, in no order. About half are true and tend to score higher; the rest are random."""
    random = np.random.default_rng(records)
    entities = np.sort(random.integers(0, records // 3, records))
    first = random.integers(0, records, 2 * records)
    near = (first + random.integers(1, 3, 2 * records)) % records
    second = np.where(random.random(2 * records) < 0.8, near, random.integers(0, records, 2 * records))
    scores = 1 / (1 + np.exp(-random.normal(5.0 * (entities[first] == entities[second]) - 2.5, 1.5)))
    shuffled = random.permutation(records)
    truth = np.empty_like(entities)
    truth[shuffled] = entities
    return shuffled[np.column_stack([first, second])], scores, truth


def _components(pairs: Any, records: int) -> Any:
    graph = coo_array((np.ones(len(pairs), bool), pairs.T), (records, records))
    return connected_components(graph, directed=False)[1]


def _sweep(records: int) -> ps.Sweep:
    pairs, scores, truth = _scored_pairs(records)
    return ps.sweep(ps.Hierarchy.from_pairs(pairs, scores, items=range(records)), gt=truth)


def _thresholds() -> Times:
    pairs, scores, truth = _scored_pairs(MILLION)
    tried = np.linspace(0.005, 0.995, 100)
    times, (result, by_hand) = best_of(
        lambda: _sweep(MILLION),
        lambda: [ps.f1(_components(pairs[scores >= threshold], MILLION), truth) for threshold in tried],
    )
    rows = np.searchsorted(-np.array(result.thresholds[1:]), -tried, side="right")
    if [result["f1"][row] for row in rows] != by_hand:
        raise AssertionError("the sweep and the loop disagree")
    return Times(*times)


def _cuts() -> Times:
    random = np.random.default_rng(0)
    truth = random.integers(0, 50, 10_000)
    matrix = linkage(random.normal(size=(50, 8))[truth] * 2 + random.normal(size=(10_000, 8)), "ward")
    times, (result, cuts) = best_of(
        lambda: ps.sweep(ps.Hierarchy.from_linkage(matrix), gt=truth), lambda: cut_tree(matrix)
    )
    if result.best().ari != ps.ari(cuts[:, result.best().row], truth):
        raise AssertionError("the sweep and cut_tree disagree")
    return Times(*times)


def _clusters() -> Times:
    pairs, _, _ = _scored_pairs(MILLION)
    times = race(
        lambda: ps.from_pairs(pairs, items=range(MILLION)), lambda: _components(pairs, MILLION), agree=False
    )
    if ps.ari(ps.from_pairs(pairs, items=range(MILLION)), _components(pairs, MILLION)) != 1:
        raise AssertionError("from_pairs and SciPy disagree")
    return times


def sweeps() -> Iterator[Row]:
    yield Row(
        "`sweep`, every threshold of 2 million scored pairs over a million records",
        "only 100 thresholds by SciPy's `connected_components` and `f1`",
        10,
        _thresholds,
    )
    yield Row("`sweep`, every cut of a linkage of 10,000 points", "SciPy's `cut_tree` alone", 100, _cuts)
    yield Row(
        "`from_pairs(array, items=range(n))`, 2 million pairs over a million records",
        "SciPy's `connected_components`",
        2,
        _clusters,
    )


def _extra_bytes(records: int) -> int:
    with TemporaryDirectory() as folder:
        np.savez(path := Path(folder, "pairs.npz"), *_scored_pairs(records))
        return int(subprocess.check_output([sys.executable, "-c", _PEAK, path]))


def growth() -> Iterator[Limit]:
    def tenfold() -> float:
        (short, long), _ = best_of(lambda: _sweep(MILLION // 10), lambda: _sweep(MILLION))
        return long / short

    yield Limit("`sweep`, 2 million scored pairs", "times a tenth as many", 15, tenfold)
    yield Limit(
        "Extra memory, `sweep`, 2 million scored pairs",
        "times a tenth as many",
        11,
        lambda: _extra_bytes(MILLION) / _extra_bytes(MILLION // 10),
    )
