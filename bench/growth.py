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
# A fresh process, so that its peak is this call's. Linux only.
_PEAK = """
import re, sys, numpy, partscore
def kilobytes(field): return int(re.search(field + r":\\s+(\\d+)", open("/proc/self/status").read())[1])
partition, gt = numpy.load(sys.argv[1])
before = kilobytes("VmRSS")
partscore.gt_metrics(partition, gt)
print(1024 * (kilobytes("VmHWM") - before))
"""


def _bytes_an_item(shape: str, k: int) -> float:
    with TemporaryDirectory() as folder:
        np.save(path := Path(folder, "labels.npy"), shapes.labels(shape, k, _LARGE))
        return int(subprocess.check_output([sys.executable, "-c", _PEAK, path])) / _LARGE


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
            lambda: _bytes_an_item(shape, k),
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
