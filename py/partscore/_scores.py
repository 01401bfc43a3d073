"""The four common scores as plain functions."""

from typing import Any, Unpack

from . import _help, _native
from ._forms import recognise
from ._joining import labellings
from ._native import read_plain, scores_of_arrays
from ._table import of_chunked
from ._types import Choices, Mean, PartitionLike


def _scores(
    function: str, partition: Any, gt: Any, weights: Any, mean: Mean | None, choices: Any
) -> tuple[float, ...]:
    if choices and choices.get("unmatched") is ...:  # The default that `help` shows.
        del choices["unmatched"]
    # A call on a few labels takes a microsecond, so plain inputs go the shortest way.
    if weights is None and not choices and (scores := scores_of_arrays(function, partition, gt, mean)):
        return scores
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
    """NMI, AMI, ARI and pair F1, from one pass over the items.

    Args:
        partition, gt, average_method, weights
        unmatched, id_offset, missing, noise, noise_label, noise_side

    Returns:
        `(nmi, ami, ari, f1)`. Each is symmetric, and 1 for identical partitions. NMI and pair F1 are at
        least 0. AMI and ARI are 0 on average for shuffled labels, and can be negative.

    See Also:
        nmi, ami, ari, f1: Each score alone, with its definition.
        compare: Every measure, and where the two differ.

    Examples:
        >>> ps.gt_metrics({"a": 0, "b": 0, "c": 1}, {"c": "x", "b": "y", "a": "y"})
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
    """Normalised mutual information: the information that two partitions share, over their mean entropy.

    It rises by chance as clusters multiply, so use `ami` to compare runs with different numbers of them.

    Args:
        partition, gt, average_method, weights
        unmatched, id_offset, missing, noise, noise_label, noise_side

    Returns:
        A symmetric score from 0, for independent partitions, to 1, for identical ones. A single cluster
        scores 0 against any other partition.

    See Also:
        ami: The same, corrected for chance.
        compare: Every measure, and where the two differ.

    References:
        Vinh, Epps and Bailey (2010), "Information theoretic measures for clusterings comparison".

    Examples:
        >>> ps.nmi([0, 0, 1, 1], [0, 1, 2, 3], average_method="max")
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
    """Adjusted mutual information: the information that two partitions share, beyond chance.

    It is `(I - E) / (H - E)`, where `I` is the mutual information, `E` its mean over shuffled labels and
    `H` the mean of the two entropies. Small clusters weigh more in it than in `ari`.

    Args:
        partition, gt, average_method, weights
        unmatched, id_offset, missing, noise, noise_label, noise_side

    Returns:
        A symmetric score of at most 1, which identical partitions get. It is 0 on average for shuffled
        labels, and can be negative. A single cluster, or all singletons, scores 0 against any other
        partition.

    See Also:
        nmi: The same without the correction for chance.
        ari: Agreement on pairs of items, beyond chance.
        compare: Every measure, and where the two differ.

    References:
        Vinh, Epps and Bailey (2010), "Information theoretic measures for clusterings comparison".

    Examples:
        >>> ps.ami([0, 0, 1, 1], [0, 1, 0, 1])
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
    """Adjusted Rand index: agreement on which pairs of items belong together, beyond chance.

    It ignores the labels' names. Large clusters hold most pairs, so they lead it.

    Args:
        partition, gt, weights
        unmatched, id_offset, missing, noise, noise_label, noise_side

    Returns:
        A symmetric score from -0.5 to 1. It is 1 for identical partitions, and 0 on average for
        shuffled labels.

    See Also:
        ami: Shared information beyond chance, in which small clusters weigh more.
        f1: Agreement on pairs, without the correction for chance.
        compare: Every measure, and where the two differ.

    References:
        Hubert and Arabie (1985), "Comparing partitions".

    Examples:
        >>> ps.ari([0, 0, 1, 1], ["b", "b", "a", "a"])
        1.0
        >>> ps.ari([{0, 1}, {2, 3}], [{0, 2}, {1, 3}])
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

    It is not the F1 of matched clusters that some papers report, which is `compare`'s `best_match_f1`.

    Args:
        partition, gt, weights
        unmatched, id_offset, missing, noise, noise_label, noise_side, sample, overlap

    Returns:
        A symmetric score from 0 to 1, which identical partitions get. It is not corrected for chance.

    See Also:
        ari: Agreement on pairs, beyond chance.
        compare: Every measure, `pair_precision` and `pair_recall` among them.

    References:
        Menestrina, Whang and Garcia-Molina (2010), "Evaluating entity resolution results".

    Examples:
        >>> ps.f1([0, 0, 0, 1], [0, 0, 1, 1])
        0.4
    """
    return _scores("f1", partition, gt, weights, None, choices)[0]


_RULES_FOR_MAPPINGS = {
    "unmatched": """For ids on one side only: "drop" leaves them out, "singleton" makes each a cluster
        of its own on the other side, and None makes them an error. By default they are dropped
        without a warning if both inputs are mappings, and are otherwise an error.""",
    "missing": """For labels that are None, NaN, NA or masked: "drop", "singleton", or "cluster" to
        keep them together. By default they are an error, but in a mapping None is a label.""",
}
_help.complete([gt_metrics, nmi, ami, ari, f1], _RULES_FOR_MAPPINGS, unmatched=...)
