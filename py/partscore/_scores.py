"""The four common scores as plain functions."""

from typing import Any, Unpack

from . import _native
from ._forms import recognise
from ._joining import labellings
from ._native import read_plain
from ._table import of_chunked
from ._types import Choices, Mean, PartitionLike


def _scores(
    function: str, partition: Any, gt: Any, weights: Any, mean: Mean | None, choices: Any
) -> tuple[float, ...]:
    # A call on a few labels takes two microseconds, so plain inputs go the shortest way.
    first, second = read_plain(partition), read_plain(gt)
    if first is not None and second is not None and weights is None:
        return _native.scores(function, first, second, None, mean, choices)
    if (table := of_chunked(partition, gt, weights, choices)) is not None:
        return _native.scores(function, *table._as_inputs(), mean, choices)
    given = [(partition, first), (gt, second), (weights, None)][: 2 if weights is None else 3]
    found, _ = labellings([recognise(value, choices, plain) for value, plain in given], choices)
    return _native.scores(function, found[0], found[1], None if weights is None else found[2], mean, choices)


def gt_metrics(
    partition: PartitionLike,
    gt: PartitionLike,
    *,
    average_method: Mean = "arithmetic",
    weights: PartitionLike | None = None,
    **choices: Unpack[Choices],
) -> tuple[float, float, float, float]:
    """`(nmi, ami, ari, f1)` from one pass over the items.

    The inputs and options are those of `compare`, with pymocd's rules for mappings: between two
    of them only the ids that both have are scored, and in one of them `None` is a label like any other.

    >>> gt_metrics({"a": 0, "b": 0, "c": 1}, {"c": "x", "b": "y", "a": "y"})
    (1.0, 1.0, 1.0, 1.0)
    """
    return _scores("gt_metrics", partition, gt, weights, average_method, choices)  # type: ignore[return-value]


def nmi(
    partition: PartitionLike,
    gt: PartitionLike,
    average_method: Mean = "arithmetic",
    *,
    weights: PartitionLike | None = None,
    **choices: Unpack[Choices],
) -> float:
    """Normalised mutual information: shared information over an average of the two entropies.

    It is symmetric, lies between 0 and 1, and rises by chance as clusters multiply; `ami` does not.
    The options are those of `gt_metrics`.

    >>> nmi([0, 0, 1, 1], [0, 1, 2, 3], average_method="max")
    0.5
    """
    return _scores("nmi", partition, gt, weights, average_method, choices)[0]


def ami(
    partition: PartitionLike,
    gt: PartitionLike,
    average_method: Mean = "arithmetic",
    *,
    weights: PartitionLike | None = None,
    **choices: Unpack[Choices],
) -> float:
    """Adjusted mutual information (Vinh, Epps and Bailey, 2010): NMI less what chance would give.

    It is symmetric, 1 for identical partitions, and 0 on average for shuffled labels. The options
    are those of `gt_metrics`.

    >>> ami([0, 0, 1, 1], [0, 1, 0, 1])
    -0.5
    """
    return _scores("ami", partition, gt, weights, average_method, choices)[0]


def ari(
    partition: PartitionLike,
    gt: PartitionLike,
    *,
    weights: PartitionLike | None = None,
    **choices: Unpack[Choices],
) -> float:
    """Adjusted Rand index (Hubert and Arabie, 1985): agreement on pairs of items, beyond chance.

    It is symmetric, lies between -0.5 and 1, and is 0 on average for shuffled labels. The options
    are those of `gt_metrics`.

    >>> ari([{0, 1}, {2, 3}], [{0, 2}, {1, 3}])
    -0.5
    """
    return _scores("ari", partition, gt, weights, None, choices)[0]


def f1(
    partition: PartitionLike,
    gt: PartitionLike,
    *,
    weights: PartitionLike | None = None,
    **choices: Unpack[Choices],
) -> float:
    """Pair F1: the harmonic mean of precision and recall over the pairs of items that share a cluster.

    It is symmetric and lies between 0 and 1. It is not the F1 of matched clusters that some papers
    report. The options are those of `gt_metrics`.

    >>> f1([0, 0, 0, 1], [0, 0, 1, 1])
    0.4
    """
    return _scores("f1", partition, gt, weights, None, choices)[0]
