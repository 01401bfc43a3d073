"""The four common scores as plain functions."""

from collections.abc import Hashable

from . import _native
from ._inputs import ChunkedInput
from ._types import Choices, Mean, PartitionLike, Treatment, Unmatched

_FOUR = ("nmi", "ami", "ari", "f1")


def _scores(
    ids: tuple[str, ...],
    partition: PartitionLike,
    gt: PartitionLike,
    weights: PartitionLike | None,
    choices: Choices,
    mean: Mean | None,
) -> tuple[float, ...]:
    try:
        return _native.scores(ids, partition, gt, weights, choices, mean)
    except ChunkedInput:
        from ._dask import tabulate
    return _native.scores(ids, *tabulate(partition, gt, weights).as_inputs(), choices, mean)


def gt_metrics(
    partition: PartitionLike,
    gt: PartitionLike,
    *,
    average_method: Mean = "arithmetic",
    unmatched: Unmatched | None = "drop",
    missing: Treatment | None = None,
    noise: Treatment | None = None,
    noise_label: Hashable | None = None,
    weights: PartitionLike | None = None,
) -> tuple[float, float, float, float]:
    """`(nmi, ami, ari, f1)` from one pass over the items.

    The inputs and options are those of `compare`, with two differences: only the items that both
    sides have are scored, and `None` in a mapping is a label like any other.

    >>> gt_metrics({"a": 0, "b": 0, "c": 1}, {"c": "x", "b": "y", "a": "y"})
    (1.0, 1.0, 1.0, 1.0)
    """
    choices = (unmatched, missing, noise, noise_label)
    return _scores(_FOUR, partition, gt, weights, choices, average_method)  # type: ignore[return-value]


def nmi(
    partition: PartitionLike,
    gt: PartitionLike,
    average_method: Mean = "arithmetic",
    *,
    unmatched: Unmatched | None = "drop",
    missing: Treatment | None = None,
    noise: Treatment | None = None,
    noise_label: Hashable | None = None,
    weights: PartitionLike | None = None,
) -> float:
    """Normalised mutual information: shared information over an average of the two entropies.

    It is symmetric, lies between 0 and 1, and rises by chance as clusters multiply; `ami` does not.
    The options are those of `gt_metrics`.

    >>> nmi([0, 0, 1, 1], [0, 1, 2, 3], average_method="max")
    0.5
    """
    choices = (unmatched, missing, noise, noise_label)
    return _scores(("nmi",), partition, gt, weights, choices, average_method)[0]


def ami(
    partition: PartitionLike,
    gt: PartitionLike,
    average_method: Mean = "arithmetic",
    *,
    unmatched: Unmatched | None = "drop",
    missing: Treatment | None = None,
    noise: Treatment | None = None,
    noise_label: Hashable | None = None,
    weights: PartitionLike | None = None,
) -> float:
    """Adjusted mutual information (Vinh, Epps and Bailey, 2010): NMI less what chance would give.

    It is symmetric, 1 for identical partitions, and 0 on average for shuffled labels. The options
    are those of `gt_metrics`.

    >>> ami([0, 0, 1, 1], [0, 1, 0, 1])
    -0.5
    """
    choices = (unmatched, missing, noise, noise_label)
    return _scores(("ami",), partition, gt, weights, choices, average_method)[0]


def ari(
    partition: PartitionLike,
    gt: PartitionLike,
    *,
    unmatched: Unmatched | None = "drop",
    missing: Treatment | None = None,
    noise: Treatment | None = None,
    noise_label: Hashable | None = None,
    weights: PartitionLike | None = None,
) -> float:
    """Adjusted Rand index (Hubert and Arabie, 1985): agreement on pairs of items, beyond chance.

    It is symmetric, lies between -0.5 and 1, and is 0 on average for shuffled labels. The options
    are those of `gt_metrics`.

    >>> ari([{0, 1}, {2, 3}], [{0, 2}, {1, 3}])
    -0.5
    """
    choices = (unmatched, missing, noise, noise_label)
    return _scores(("ari",), partition, gt, weights, choices, None)[0]


def f1(
    partition: PartitionLike,
    gt: PartitionLike,
    *,
    unmatched: Unmatched | None = "drop",
    missing: Treatment | None = None,
    noise: Treatment | None = None,
    noise_label: Hashable | None = None,
    weights: PartitionLike | None = None,
) -> float:
    """Pair F1: the harmonic mean of precision and recall over the pairs of items that share a cluster.

    It is symmetric and lies between 0 and 1. It is not the F1 of matched clusters that some papers
    report. The options are those of `gt_metrics`.

    >>> f1([0, 0, 0, 1], [0, 0, 1, 1])
    0.4
    """
    choices = (unmatched, missing, noise, noise_label)
    return _scores(("f1",), partition, gt, weights, choices, None)[0]
