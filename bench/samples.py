"""Estimates from a ground truth that is a sample of whole classes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from er_evaluation import estimators

import partscore as ps

from .timing import Row, Times, best_of

_RECORDS, _DRAWS = 100_000, 400
_PEER = {
    "pair_precision": estimators.pairwise_precision_estimator,
    "pair_recall": estimators.pairwise_recall_estimator,
    "f1": estimators.pairwise_f_estimator,
}


def _race() -> Times:
    random = np.random.default_rng(0)
    entities = random.integers(0, _RECORDS // 4, _RECORDS)
    partition = pd.Series(np.where(random.random(_RECORDS) < 0.1, random.permutation(entities), entities))
    gt = pd.Series(entities)[np.isin(entities, random.choice(entities, _DRAWS))]

    def ours() -> list[ps.Interval]:
        result = ps.compare(partition, gt=gt, sample="by_size")
        return [result.interval(measure) for measure in _PEER]

    def peer() -> list[tuple[float, float]]:
        return [estimator(partition, gt, "cluster_size") for estimator in _PEER.values()]

    times, (got, expected) = best_of(ours, peer)
    for interval, (value, standard_error) in zip(got, expected, strict=True):
        if abs(interval.value - value) > standard_error:
            raise AssertionError(f"partscore gives {interval.value} and the peer {value}")
    return Times(*times)


def estimates() -> Iterator[Row]:
    work = f"three estimates with their errors, {_RECORDS:,} records, {_DRAWS} draws"
    yield Row(work, "er-evaluation", 20, _race)
