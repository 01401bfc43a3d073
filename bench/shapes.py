"""Seeded pairs of label arrays."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.int64]
Pair = tuple[Labels, Labels]
MILLION = 1_000_000


def _with_errors(gt: Labels, random: np.random.Generator, share: float = 0.2) -> Pair:
    """A partition in which this share of the items take another item's label."""
    partition = gt.copy()
    moved = np.flatnonzero(random.random(len(gt), dtype=np.float32) < share)
    partition[moved] = gt[random.integers(0, len(gt), len(moved))]
    return partition, gt


def _balanced(n: int, k: int, random: np.random.Generator) -> Pair:
    return _with_errors(random.integers(0, k, n), random)


def _independent(n: int, k: int, random: np.random.Generator) -> Pair:
    return random.integers(0, k, n), random.integers(0, k, n)


def _sorted(n: int, k: int, random: np.random.Generator) -> Pair:
    return np.sort(random.integers(0, k, n)), np.arange(n) * k // n


def _zipf(n: int, k: int, random: np.random.Generator) -> Pair:
    shares = 1 / np.arange(1, k + 1)
    return _with_errors(random.choice(k, n, p=shares / shares.sum()), random)


def _nearly_one(n: int, k: int, random: np.random.Generator) -> Pair:
    return _with_errors(np.where(random.random(n) < 0.001, random.integers(0, k, n), 0), random)


def _nearly_singletons(n: int, _: int, random: np.random.Generator) -> Pair:
    gt = _with_errors(random.permutation(n), random, 0.02)[0]
    return _with_errors(gt, random, 0.02)


def _staircase(n: int, _: int, random: np.random.Generator) -> Pair:
    steps = int((2 * n) ** 0.5) + 1
    gt = np.repeat(np.arange(steps), np.arange(1, steps + 1))[:n]
    return random.permutation(gt), random.permutation(gt)


def _spread(n: int, k: int, random: np.random.Generator) -> Pair:
    names = random.integers(-(2**63), 2**63 - 1, k)
    partition, gt = _balanced(n, k, random)
    return names[partition], names[gt]


_SHAPES: dict[str, Callable[[int, int, np.random.Generator], Pair]] = {
    "balanced": _balanced,
    "independent": _independent,
    "sorted": _sorted,
    "Zipf": _zipf,
    "nearly one cluster": _nearly_one,
    "nearly all singletons": _nearly_singletons,
    "sizes 1, 2, 3, …": _staircase,
    "64-bit labels": _spread,
}


@lru_cache(maxsize=1)
def labels(shape: str, k: int = 0, n: int = MILLION) -> Pair:
    """`(partition, gt)` with `n` items and, where the shape lets it be chosen, `k` clusters."""
    return _SHAPES[shape](n, k, np.random.default_rng([n, k]))


def describe(shape: str, k: int = 0, n: int = MILLION) -> str:
    parts = [f"{n:,} items" if n != MILLION else "", shape, f"{k:,} clusters" if k else ""]
    return ", ".join(filter(None, parts))


def runs(count: int, n: int, k: int) -> list[Labels]:
    """Noisy copies of one partition."""
    random = np.random.default_rng([count, n, k])
    gt = random.integers(0, k, n)
    return [_with_errors(gt, random)[0] for _ in range(count)]
