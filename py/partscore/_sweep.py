"""Every cut of a hierarchy against one ground truth."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Unpack

from . import _native
from ._catalogue import measure_ids
from ._comparison import Comparison
from ._errors import InputTypeError
from ._forms import recognise
from ._forms.recognised import Recognised
from ._hierarchy import Hierarchy
from ._joining import copied, study_of
from ._native import Purpose, Study
from ._partition import Partition
from ._picture import Picture, Report
from ._types import Choices, PartitionLike


def sweep(
    hierarchy: Hierarchy,
    *,
    gt: PartitionLike,
    measures: str | Iterable[str] | None = None,
    weights: PartitionLike | None = None,
    **choices: Unpack[Choices],
) -> "Sweep":
    """Scores every cut of a hierarchy against the ground truth, in one pass.

    Only the ground truth can have noise. An item that is left out still links the others.

    Args:
        hierarchy: From `Hierarchy.from_pairs`, `from_linkage` or `from_file`.
        gt: The ground truth: labels in a list, array or column, a mapping or Series from item to
            label, a collection of sets or a `Partition`.
        measures: The ids of pair, information, B-cubed, purity or exact-cluster scores, or "all" of
            them. By default ari, nmi, f1, pair_precision, pair_recall and bcubed_f1.
        weights, unmatched, id_offset, missing, noise, noise_label, sample

    Returns:
        A `Sweep` with a row for each cut, in the order of the merges. Nothing is merged in the first.

    See Also:
        Hierarchy.cut: The partition at one threshold.

    Examples:
        >>> pairs = ps.Hierarchy.from_pairs([(0, 1), (2, 3), (1, 2)], [0.9, 0.8, 0.3])
        >>> result = ps.sweep(pairs, gt=["a", "a", "b", "b"], measures="f1")
        >>> result.thresholds, result["f1"][2:], result.best().threshold
        ([None, 0.9, 0.8, 0.3], [1.0, 0.5], 0.8)
    """
    if not isinstance(hierarchy, Hierarchy):
        raise InputTypeError(
            f"A sweep needs a Hierarchy, not {type(hierarchy).__name__}. "
            "Make one with partscore.Hierarchy.from_pairs or from_linkage."
        )
    runs = [("", Recognised(hierarchy._items))]
    study, index = study_of(runs, recognise(gt), weights, choices, Purpose.Keep, hierarchy._merges)
    return Sweep(hierarchy, study, measure_ids(measures), choices, index)


class Sweep:
    """The scores of every cut of a hierarchy, as `sweep` returns them.

    `result["f1"]` is a column of scores, and iteration gives each `Cut` in the order of the merges.
    """

    def __init__(
        self, hierarchy: Hierarchy, study: Study, measures: list[str], choices: Mapping[str, Any], index: Any
    ) -> None:
        self._hierarchy, self._study, self._index = hierarchy, study, index
        self._native = _native.Sweep(study, measures)
        self._choices = copied(choices)
        self._columns: dict[str, list[float | None]] = {}

    @property
    def measures(self) -> list[str]:
        """The ids of the measures that were scored."""
        return self._native.measures()

    @property
    def n(self) -> int:
        """The number of items scored."""
        return self._native.n

    @cached_property
    def thresholds(self) -> list[float | None]:
        """The score or height of each row's last merge. It is None in the first, and without heights."""
        return self._native.thresholds()

    @cached_property
    def clusters(self) -> list[int]:
        """Each row's number of clusters that have a scored item."""
        return self._native.clusters()

    def __getitem__(self, measure: str) -> list[float | None]:
        """A measure's scores, which are all None if it has no value here (see `reason`)."""
        if measure not in self._columns:
            scores, _ = self._native.column(measure)
            self._columns[measure] = [None] * len(self) if scores is None else list(scores)
        return self._columns[measure]

    def reason(self, measure: str) -> str | None:
        """Why `measure`, an id, has no value here; None if it has one."""
        return self._native.column(measure)[1]

    @property
    def notes(self) -> list[str]:
        """What a reader of the scores should know, such as which items were left out."""
        return self._native.notes()

    def __len__(self) -> int:
        return self._hierarchy._merges.cuts

    def __iter__(self) -> Iterator["Cut"]:
        return (Cut(self, row) for row in range(len(self)))

    def at(self, row: int) -> "Cut":
        """The `Cut` in `row`, which counts from 0, or back from -1."""
        return Cut(self, range(len(self))[operator.index(row)])

    def best(self, measure: str | None = None) -> "Cut":
        """The best `Cut` by `measure`, an id, or else by the first that has scores. Another breaks a tie.

        It is chosen with the ground truth, so it may do less well on other data.
        """
        return Cut(self, self._native.best(measure))

    def curve(self, *, width: float | None = None) -> Picture:
        """A `Picture` of the scores: over the threshold for pairs, and else over the number of clusters.

        Args:
            width
        """
        return Picture(*self._native.curve(width))

    def report(self) -> Report:
        """The curve and the best cut in full, as one HTML file."""
        return Report(self._native.write("html"))

    def to_pandas(self) -> Any:
        """A frame with a row for each cut. What is None here is NaN there."""
        import numpy as np
        import pandas as pd

        columns = {"threshold": np.array(self.thresholds, "d"), "clusters": np.array(self.clusters)}
        for measure in self.measures:
            scores, _ = self._native.column(measure)
            columns[measure] = np.full(len(self), np.nan) if scores is None else np.asarray(scores)
        return pd.DataFrame(columns)

    def to_csv(self) -> str:
        """Every cut as CSV text, at full precision."""
        return self._native.write("csv")

    def to_json(self) -> str:
        """Every cut as JSON text, at full precision."""
        return self._native.write("json")

    def to_markdown(self) -> str:
        """The best cuts and a few others, as a Markdown table."""
        return self._native.write("markdown")

    def to_latex(self) -> str:
        """The best cuts and a few others, as a LaTeX table."""
        return self._native.write("latex")

    def __repr__(self) -> str:
        return self._native.write("text").rstrip("\n")


class Cut:
    """One row of a `Sweep`. `cut["f1"]` and `cut.f1` are its scores.

    Attributes:
        row: Its position in the sweep.
        threshold: The score or height of its last merge, or None if it has none.
        clusters: Its number of clusters that have a scored item.
        scores: Each measure's value, or None, by id.
    """

    def __init__(self, source: Sweep, row: int) -> None:
        threshold, clusters, scores = source._native.row(row)
        self._sweep = source
        self.row = row
        self.threshold: float | None = threshold
        self.clusters: int = clusters
        self.scores: dict[str, float | None] = dict(zip(source.measures, scores, strict=True))

    @property
    def partition(self) -> Partition:
        """The clusters of all the hierarchy's items."""
        hierarchy = self._sweep._hierarchy
        return hierarchy._partition(hierarchy._merges.cut(self.row))

    @cached_property
    def comparison(self) -> Comparison:
        """Everything that `compare` gives for this cut, with the sweep's choices."""
        source = self._sweep
        return Comparison(
            source._native.study_of(self.row), {**source._choices, "noise_side": "gt"}, source._index
        )

    def __getitem__(self, measure: str) -> float | None:
        return self.scores[measure]

    __iter__ = None

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("scores", ()):
            raise AttributeError(f"This cut has no attribute or score {name!r}.")
        return self.scores[name]

    def __repr__(self) -> str:
        return (
            f"Cut(row={self.row}, threshold={self.threshold}, clusters={self.clusters}, scores={self.scores})"
        )
