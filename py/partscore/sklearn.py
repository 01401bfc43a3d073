"""The supervised functions of `sklearn.metrics.cluster`, with the same names, arguments and results.

Changing the import is the whole migration. Items are matched by position, as scikit-learn does, but
input that it would score wrongly is refused: sets, dicts, and Series with one index in two orders.

>>> from partscore.sklearn import adjusted_rand_score
>>> adjusted_rand_score([0, 0, 1, 1], [1, 1, 0, 0])
1.0
"""

from collections.abc import Mapping, Set
from typing import Any

from . import _counts, _native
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


def _compare(labels_true: Any, labels_pred: Any) -> _native.Comparison:
    refusal = "These functions take labels in order. For sets, dicts and files, use partscore.compare."
    if isinstance(labels_true, Mapping | Set | Partition) or isinstance(
        labels_pred, Mapping | Set | Partition
    ):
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
    """The Rand index adjusted for chance."""
    return _compare(labels_true, labels_pred).value("ari")


def rand_score(labels_true: Any, labels_pred: Any) -> float:
    """The share of pairs that both labelings join or both part."""
    return _compare(labels_true, labels_pred).value("rand")


def fowlkes_mallows_score(labels_true: Any, labels_pred: Any) -> float:
    """The geometric mean of pair precision and recall. As in scikit-learn, it is 0 without a shared pair."""
    comparison = _compare(labels_true, labels_pred)
    return comparison.value("fowlkes_mallows") if comparison.pairs()[0] else 0.0


def adjusted_mutual_info_score(
    labels_true: Any, labels_pred: Any, *, average_method: Mean = "arithmetic"
) -> float:
    """Mutual information adjusted for chance."""
    return _compare(labels_true, labels_pred).value("ami", average_method)


def normalized_mutual_info_score(
    labels_true: Any, labels_pred: Any, *, average_method: Mean = "arithmetic"
) -> float:
    """Mutual information over an average of the two entropies."""
    return _compare(labels_true, labels_pred).value("nmi", average_method)


def mutual_info_score(labels_true: Any, labels_pred: Any, *, contingency: Any = None) -> float:
    """Mutual information in nats. With `contingency`, the labels are ignored."""
    if contingency is None:
        return _compare(labels_true, labels_pred).value("mi")
    return _counts.study_of_matrix(contingency).compare().value("mi")


def homogeneity_completeness_v_measure(
    labels_true: Any, labels_pred: Any, *, beta: float = 1.0
) -> tuple[float, float, float]:
    """The three scores from one pass over the labels."""
    comparison = _compare(labels_true, labels_pred)
    return comparison.value("homogeneity"), comparison.value("completeness"), comparison.v_measure(beta)


def homogeneity_score(labels_true: Any, labels_pred: Any) -> float:
    """How far each cluster holds a single class."""
    return _compare(labels_true, labels_pred).value("homogeneity")


def completeness_score(labels_true: Any, labels_pred: Any) -> float:
    """How far each class stays in a single cluster."""
    return _compare(labels_true, labels_pred).value("completeness")


def v_measure_score(labels_true: Any, labels_pred: Any, *, beta: float = 1.0) -> float:
    """The harmonic mean of homogeneity and completeness, which weighs `beta` times as much."""
    return _compare(labels_true, labels_pred).v_measure(beta)


def pair_confusion_matrix(labels_true: Any, labels_pred: Any) -> Any:
    """`[[tn, fp], [fn, tp]]` over ordered pairs, as a NumPy array."""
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
    """Counts with the sorted true labels as rows: a NumPy array, or a SciPy matrix if `sparse`."""
    import numpy as np

    if eps is not None and sparse:
        raise InputError("eps would fill every cell, so it cannot go with sparse=True.")
    comparison = _compare(labels_true, labels_pred)
    *positions, counts = map(np.asarray, comparison.cells())
    labels = [comparison.groups(side)[0] for side in ("partition", "gt")]
    ranks = [np.argsort(sorted(range(len(side)), key=side.__getitem__)) for side in labels]
    cells = ranks[1][positions[1]], ranks[0][positions[0]]
    shape = len(labels[1]), len(labels[0])
    if sparse:
        from scipy.sparse import csr_matrix

        return csr_matrix((counts, cells), shape=shape, dtype=dtype)
    dense = np.zeros(shape, dtype=dtype)
    dense[cells] = counts
    return dense if eps is None else dense + eps
