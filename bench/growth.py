"""How time and memory grow with the items."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import partscore as ps

from . import shapes
from .shapes import MILLION
from .timing import Limit, best_of

_LARGE = 10 * MILLION
_SCRIPT = Path(__file__).parent / "scripts" / "extra_memory.py"


def bytes_an_item(call: str, shape: str, k: int, n: int = _LARGE) -> float:
    """`call` is of a function of partscore, on the arrays `a` and `b`."""
    with TemporaryDirectory() as folder:
        np.save(path := Path(folder, "labels.npy"), shapes.labels(shape, k, n))
        return int(subprocess.check_output([sys.executable, _SCRIPT, call, path])) / n


def _tenfold(shape: str, clusters: tuple[int, int], n: int) -> float:
    small, large = shapes.labels(shape, clusters[0], n // 10), shapes.labels(shape, clusters[1], n)
    (short, long), _ = best_of(lambda: ps.gt_metrics(*small), lambda: ps.gt_metrics(*large))
    return long / short


def growth() -> Iterator[Limit]:
    def memory(shape: str, k: int, most: float) -> Limit:
        return Limit(
            f"Extra memory, {shapes.describe(shape, k, _LARGE)}",
            "bytes an item",
            most,
            lambda: bytes_an_item("gt_metrics(a, b)", shape, k),
        )

    def tenfold(shape: str, *clusters: int, n: int = _LARGE) -> Limit:
        work = f"`gt_metrics`, {shapes.describe(shape, clusters[1], n)}"
        return Limit(
            work, "times a tenth as many", 15, lambda: _tenfold(shape, (clusters[0], clusters[1]), n)
        )

    yield from (memory("balanced", 100, 0.2), memory("64-bit labels", 100, 0.2), memory("Zipf", 10_000, 16))
    yield from (memory("nearly all singletons", 0, 16), memory("64-bit labels", 3 * MILLION, 16))
    yield from (
        tenfold("balanced", 100, 100),
        tenfold("Zipf", 10_000, 10_000),
        tenfold("sizes 1, 2, 3, …", 0, 0),
    )
    yield from (tenfold("balanced", 300_000, 3 * MILLION), tenfold("nearly all singletons", 0, 0))
    yield tenfold("64-bit labels", 300_000, 3 * MILLION)
    yield tenfold("balanced", 100, 100, n=10 * _LARGE)
    yield tenfold("balanced", 3 * MILLION, 30 * MILLION, n=10 * _LARGE)
