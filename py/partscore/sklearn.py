"""The supervised functions of `sklearn.metrics.cluster`, with the same names and arguments.

Items are matched by position, as in scikit-learn. Sets, dicts, missing labels, and two Series with one
index in different orders are refused; `partscore.compare` takes them all. The manual's page on migrating
lists every difference.

Examples:
    >>> from partscore.sklearn import adjusted_rand_score
    >>> adjusted_rand_score([0, 0, 1, 1], [1, 1, 0, 0])
    1.0
"""

from collections.abc import Mapping, Set
from typing import Any

from . import _counts, _help, _native
from ._errors import AlignmentError, ChoiceError, InputError, InputTypeError
from ._foreign import is_a
from ._forms import recognise
from ._forms.recognised import Recognised
from ._native import Purpose, Study
from ._partition import Partition
from ._types import Mean

__all__ = [
    "adjusted_mutual_info_score",
    "adjusted_rand_score",
    "completeness_score",
    "contingency_matrix",
    "fowlkes_mallows_score",
    "homogeneity_completeness_v_measure",
    "homogeneity_score",
    "mutual_info_score",
    "normalized_mutual_info_score",
    "pair_confusion_matrix",
    "rand_score",
    "v_measure_score",
]

_KEYED = (Mapping, Set, Partition)


def _compare(labels_true: Any, labels_pred: Any) -> _native.Comparison:
    refusal = "These functions take labels in order. For sets, dicts and files, use partscore.compare."
    if isinstance(labels_true, _KEYED) or isinstance(labels_pred, _KEYED):
        raise InputTypeError(refusal)
    (true, first), (predicted, second) = _in_order(labels_true), _in_order(labels_pred)
    if true.has_ids or predicted.has_ids:
        raise InputTypeError(refusal)
    if first is not None and second is not None and _are_reordered(first, second):
        raise AlignmentError(
            "The two inputs have the same index in different orders. To join them by index, use "
            "partscore.compare; to match them by position, pass their .to_numpy()."
        )
    # scikit-learn takes any values for labels, continuous ones too.
    study = Study(
        [("", predicted.with_form("categories"))], true.with_form("categories"), None, {}, Purpose.Score
    )
    try:
        return study.compare_allowing_empty()
    except ChoiceError as error:
        raise InputError(f"{error.statement} To choose how to score them, use partscore.compare.") from None


def _in_order(labels: Any) -> Recognised:
    # scikit-learn ignores coordinates that are not an index.
    return recognise(labels.reset_coords(drop=True) if is_a(labels, "xarray", "DataArray") else labels)


def _are_reordered(first: Any, second: Any) -> bool:
    return bool(
        len(first) == len(second)
        and not first.equals(second)
        and first.is_unique
        and first.isin(second).all()
    )


def adjusted_rand_score(labels_true: Any, labels_pred: Any) -> float:
    """Adjusted Rand index (Hubert and Arabie, 1985): agreement on pairs of items, beyond chance.

    Args:
        labels_true, labels_pred

    Returns:
        A symmetric score from -0.5 to 1, which is 0 on average for shuffled labels.

    Examples:
        >>> adjusted_rand_score([0, 0, 1, 1], [0, 1, 0, 1])
        -0.5
    """
    return _compare(labels_true, labels_pred).value("ari")


def rand_score(labels_true: Any, labels_pred: Any) -> float:
    """Rand index (Rand, 1971): the share of pairs of items that both labelings join or both part.

    Args:
        labels_true, labels_pred

    Returns:
        A symmetric score from 0 to 1. It nears 1 as clusters multiply, unlike `adjusted_rand_score`.

    Examples:
        >>> rand_score([0, 0, 1, 1], [0, 0, 0, 1])
        0.5
    """
    return _compare(labels_true, labels_pred).value("rand")


def fowlkes_mallows_score(labels_true: Any, labels_pred: Any) -> float:
    """The geometric mean of pair precision and recall (Fowlkes and Mallows, 1983).

    Args:
        labels_true, labels_pred

    Returns:
        A symmetric score from 0 to 1. As in scikit-learn, it is 0 if no pair is together on both sides,
        even for identical labelings.

    Examples:
        >>> fowlkes_mallows_score([0, 0, 1, 1], [1, 1, 0, 0])
        1.0
    """
    comparison = _compare(labels_true, labels_pred)
    return comparison.value("fowlkes_mallows") if comparison.pairs()[0] else 0.0


def adjusted_mutual_info_score(
    labels_true: Any, labels_pred: Any, *, average_method: Mean = "arithmetic"
) -> float:
    """Adjusted mutual information (Vinh, Epps and Bailey, 2010): shared information, beyond chance.

    Args:
        labels_true, labels_pred, average_method

    Returns:
        A symmetric score of at most 1, which is 0 on average for shuffled labels. A single cluster, or
        all singletons, scores 0 against any other labeling.

    Examples:
        >>> adjusted_mutual_info_score([0, 0, 1, 1], [0, 1, 0, 1])
        -0.5
    """
    return _compare(labels_true, labels_pred).value("ami", average_method)


def normalized_mutual_info_score(
    labels_true: Any, labels_pred: Any, *, average_method: Mean = "arithmetic"
) -> float:
    """Mutual information over the mean of the two entropies (Vinh, Epps and Bailey, 2010).

    Args:
        labels_true, labels_pred, average_method

    Returns:
        A symmetric score from 0 to 1. It rises by chance as clusters multiply, unlike
        `adjusted_mutual_info_score`.

    Examples:
        >>> normalized_mutual_info_score([0, 0, 1, 1], [0, 1, 2, 3], average_method="max")
        0.5
    """
    return _compare(labels_true, labels_pred).value("nmi", average_method)


def mutual_info_score(labels_true: Any, labels_pred: Any, *, contingency: Any = None) -> float:
    """Mutual information: what an item's cluster tells about its class.

    Args:
        labels_true, labels_pred
        contingency: A dense or sparse matrix of whole counts. With it, the labels are ignored.

    Returns:
        A symmetric score in nats, from 0 to the smaller of the two entropies.

    Examples:
        >>> round(mutual_info_score([0, 0, 1, 1], [1, 1, 0, 0]), 4)
        0.6931
    """
    if contingency is None:
        return _compare(labels_true, labels_pred).value("mi")
    return _counts.study_of_matrix(contingency).compare().value("mi")


def homogeneity_completeness_v_measure(
    labels_true: Any, labels_pred: Any, *, beta: float = 1.0
) -> tuple[float, float, float]:
    """Homogeneity, completeness and V-measure (Rosenberg and Hirschberg, 2007), from one pass.

    Args:
        labels_true, labels_pred, beta

    Returns:
        How far each cluster holds a single class, how far each class stays in a single cluster, and
        their weighted harmonic mean. Each lies from 0 to 1.

    Examples:
        >>> homogeneity_completeness_v_measure([0, 0, 1, 1], [0, 1, 2, 3])[:2]
        (1.0, 0.5)
    """
    comparison = _compare(labels_true, labels_pred)
    return comparison.value("homogeneity"), comparison.value("completeness"), comparison.v_measure(beta)


def homogeneity_score(labels_true: Any, labels_pred: Any) -> float:
    """How far each cluster holds a single class (Rosenberg and Hirschberg, 2007).

    Args:
        labels_true, labels_pred

    Returns:
        A score from 0 to 1. Merging classes lowers it, and splitting them lowers `completeness_score`.

    Examples:
        >>> homogeneity_score([0, 0, 1, 1], [0, 1, 2, 3])
        1.0
    """
    return _compare(labels_true, labels_pred).value("homogeneity")


def completeness_score(labels_true: Any, labels_pred: Any) -> float:
    """How far each class stays in a single cluster (Rosenberg and Hirschberg, 2007).

    Args:
        labels_true, labels_pred

    Returns:
        A score from 0 to 1. Splitting classes lowers it, and merging them lowers `homogeneity_score`.

    Examples:
        >>> completeness_score([0, 0, 1, 1], [0, 1, 2, 3])
        0.5
    """
    return _compare(labels_true, labels_pred).value("completeness")


def v_measure_score(labels_true: Any, labels_pred: Any, *, beta: float = 1.0) -> float:
    """The harmonic mean of homogeneity and completeness (Rosenberg and Hirschberg, 2007).

    Args:
        labels_true, labels_pred, beta

    Returns:
        A score from 0 to 1. With a `beta` of 1 it equals `normalized_mutual_info_score`.

    Examples:
        >>> round(v_measure_score([0, 0, 1, 1], [0, 1, 2, 3]), 4)
        0.6667
    """
    return _compare(labels_true, labels_pred).v_measure(beta)


def pair_confusion_matrix(labels_true: Any, labels_pred: Any) -> Any:
    """Counts of ordered pairs of items, by whether each labeling puts them together.

    Args:
        labels_true, labels_pred

    Returns:
        The NumPy array `[[tn, fp], [fn, tp]]`. `fp` counts the pairs that only `labels_pred` joins.

    Examples:
        >>> pair_confusion_matrix([0, 0, 1, 1], [0, 0, 0, 1]).tolist()
        [[4, 4], [2, 2]]
    """
    import numpy as np

    tp, fp, fn, tn = _compare(labels_true, labels_pred).pairs()
    return 2 * np.array([[tn, fp], [fn, tp]], dtype=np.int64)


def contingency_matrix(
    labels_true: Any,
    labels_pred: Any,
    *,
    eps: float | None = None,
    sparse: bool = False,
    dtype: Any = "int64",
) -> Any:
    """How many items each class shares with each cluster.

    Args:
        labels_true, labels_pred
        eps: A number to add to every cell of a dense matrix.
        sparse: Whether to return a SciPy CSR matrix in place of a NumPy array.
        dtype: The type of the counts.

    Returns:
        A matrix with a row for each class and a column for each cluster, both sorted by label.

    Examples:
        >>> contingency_matrix(["b", "b", "a"], [0, 1, 1]).tolist()
        [[0, 1], [1, 1]]
    """
    import numpy as np

    if eps is not None and sparse:
        raise InputError("eps would fill every cell, so it cannot go with sparse=True.")
    comparison = _compare(labels_true, labels_pred)
    *positions, counts = map(np.asarray, comparison.cells())
    labels = [comparison.groups(side)[0] for side in ("partition", "gt")]
    ranks = [np.argsort(_sorted_positions(side)) for side in labels]
    cells = ranks[1][positions[1]], ranks[0][positions[0]]
    shape = len(labels[1]), len(labels[0])
    if sparse:
        from scipy.sparse import csr_matrix

        return csr_matrix((counts, cells), shape=shape, dtype=dtype)
    dense = np.zeros(shape, dtype=dtype)
    dense[cells] = counts
    return dense if eps is None else dense + eps


def _sorted_positions(labels: list[Any]) -> list[int]:
    """Labels that cannot be compared, such as numbers among text, are sorted as text, as NumPy sorts them."""
    try:
        return sorted(range(len(labels)), key=labels.__getitem__)
    except TypeError:
        return sorted(range(len(labels)), key=lambda at: str(labels[at]))


_PARAMETERS = {
    "labels_true": "Each item's class in the ground truth: a list, array or column of labels.",
    "labels_pred": "Each item's cluster, in the same order.",
    "beta": "How many times as much completeness weighs as homogeneity.",
}
_help.complete(map(globals().get, __all__), _PARAMETERS)
