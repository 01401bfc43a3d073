"""One partition against its ground truth."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

from . import _native, _stored
from ._catalogue import measure_ids
from ._errors import InputError, InputTypeError
from ._explain import Explanation, Matching, Picture, explanation, labelled_rows
from ._inputs import ChunkedInput
from ._records import Baseline, Chance, Coverage, Entropies, Interval, Pairs
from ._rows import Rows
from ._table import Table, Unlabelled
from ._types import Choices, PartitionLike, Treatment, Unmatched


def compare(
    partition: PartitionLike | Table,
    *,
    gt: PartitionLike | None = None,
    unmatched: Unmatched | None = None,
    missing: Treatment | None = None,
    noise: Treatment | None = None,
    noise_label: Hashable | None = None,
    weights: PartitionLike | None = None,
) -> "Comparison":
    """Compares a partition with the ground truth, or scores a `Table`.

    Inputs with ids (mappings, Series, sets, files) are joined by id, and others by position.

    Args:
        partition: the labels being judged.
        gt: the reference labels.
        unmatched: for ids on one side only, "drop" or "singleton". Until chosen, they are an error.
        missing: for None, NaN and other missing labels, "drop", "singleton" or "cluster". Until
            chosen, they are an error.
        noise: for items labelled `noise_label` on either side, "cluster" (the default), "drop" or
            "singleton".
        noise_label: -1 unless given.
        weights: how many items each entry stands for, joined like labels.

    >>> result = compare([0, 0, 0, 1], gt=["a", "a", "b", "b"])
    >>> result.f1, result["pair_recall"], result.n
    (0.4, 0.5, 4)
    """
    choices = (unmatched, missing, noise, noise_label)
    if isinstance(partition, Table):
        if gt is not None or weights is not None:
            raise InputTypeError(
                "A table holds both partitions and their counts, so it takes no gt or weights."
            )
        return Comparison(_native.Comparison(*partition.as_inputs(), choices), choices, has_items=False)
    if gt is None:
        raise InputTypeError("The ground truth is missing: call compare(partition, gt=truth).")
    try:
        return Comparison(_native.Comparison(partition, gt, weights, choices), choices)
    except ChunkedInput:
        from ._dask import tabulate
    return compare(tabulate(partition, gt, weights), missing=missing, noise=noise, noise_label=noise_label)


class Comparison:
    """The result of `compare`. Each measure is an attribute and a key, computed when it is first read."""

    def __init__(self, native: _native.Comparison, choices: Choices, has_items: bool = True) -> None:
        self._native, self._choices, self._has_items = native, choices, has_items
        self._scores: dict[str, tuple[float | None, str | None]] = {}

    def _score(self, measure: str) -> tuple[float | None, str | None]:
        if measure not in self._scores:
            self._scores[measure] = self._native.score(measure)
        return self._scores[measure]

    def __getitem__(self, measure: str) -> float | None:
        """A measure's value, or None if it has none for this input (see `reason`)."""
        return self._score(measure)[0]

    __iter__ = None

    def __getattr__(self, name: str) -> Any:
        if name not in _native.MEASURE_IDS:
            raise AttributeError(f"A comparison has no attribute or measure {name!r}.", name=name, obj=self)
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_native.MEASURE_IDS]

    def reason(self, measure: str) -> str | None:
        """Why a measure has no value here; None if it has one."""
        return self._score(measure)[1]

    def scores(self, measures: str | Iterable[str] | None = None) -> dict[str, float | None]:
        """The measures named, "all" of them, or by default all but those that need a matching or a fit."""
        return self._native.scores(measure_ids(measures))

    def weighted_v_measure(self, beta: float) -> float:
        """The V-measure in which completeness weighs `beta` times as much as homogeneity."""
        return self._native.v_measure(beta)

    @property
    def n(self) -> int:
        """The number of items scored."""
        return self._native.n

    @property
    def coverage(self) -> Coverage:
        return Coverage(self._native.coverage())

    @property
    def notes(self) -> list[str]:
        """What a reader of the scores should know, such as which items were left out."""
        return self._native.notes()

    @property
    def pairs(self) -> Pairs:
        return Pairs(*self._native.pairs())

    @property
    def entropies(self) -> Entropies:
        return Entropies(self._entropies)

    def _entropies(self, base: float | None) -> dict[str, float]:
        return self._native.entropies(base)

    @cached_property
    def table(self) -> Table:
        """The contingency table of the scored items."""
        return Table(self._labels["partition"], self._labels["gt"], *self._native.cells())

    @cached_property
    def _labels(self) -> dict[str, list[Any]]:
        return dict(zip(("partition", "gt"), self._native.labels(), strict=True))

    def _label(self, side: str, at: int) -> Any:
        label = self._native.label(side == "gt", at)
        # A singleton's label equals only itself, so it must be the table's own.
        return self._labels[side][at] if isinstance(label, Unlabelled) else label

    def chance(self, measures: str | Iterable[str] | None = None) -> Chance:
        """What shuffled labels, all singletons and one cluster would score against this ground truth."""
        fields, text = self._native.chance(measure_ids(measures or _native.CHANCE_MEASURES))
        return Chance({**fields, "baselines": [Baseline(baseline) for baseline in fields["baselines"]]}, text)

    def interval(self, measure: str = "ari", level: float = _native.DEFAULT_LEVEL) -> Interval:
        """A jackknife interval for the sampling of items. It says nothing of the algorithm's seed."""
        return Interval(*self._native.interval(measure, level))

    def explain(self, top: int = 10) -> Explanation:
        """Which classes were split, merged, absorbed or recovered, with the `top` worst of each."""
        if top < 0:
            raise InputError("top cannot be negative.")
        return explanation(*self._native.explain(min(top, sum(self._native.shape))), self._label)

    def clusters(self) -> Rows:
        """Each cluster with its size, best-matching class, precision and recall, largest first."""
        labels = {"cluster": self._labels["partition"], "best_match": self._labels["gt"]}
        return labelled_rows(self._native.best_matches("cluster"), labels)

    def classes(self) -> Rows:
        """Each class with its size, best-matching cluster, precision and recall, largest first."""
        labels = {"gt_class": self._labels["gt"], "best_match": self._labels["partition"]}
        return labelled_rows(self._native.best_matches("gt_class"), labels)

    def matching(self) -> Matching:
        """Each cluster's class in the one-to-one matching that covers the most items."""
        return Matching(self._native, self._labels, self._with_items)

    def item_scores(self) -> Rows:
        """Each scored item's B-cubed precision and recall and its element-centric score."""
        labels = {"cluster": self._labels["partition"], "gt_class": self._labels["gt"]}
        return labelled_rows(self._with_items().item_scores(), labels)

    def items(self, cluster: Hashable, gt_class: Hashable) -> list[Any]:
        """The ids, or else the positions, of the items that a cluster shares with a class."""
        return self._with_items().cell_items(*self.table.position(cluster, gt_class))

    def _with_items(self) -> _native.Comparison:
        if not self._has_items:
            raise InputError("This result comes from a table of counts, which does not know the items.")
        return self._native

    def heatmap(self) -> Picture:
        """The table as a heat map, ordered by the matching."""
        return Picture(self._native.heatmap())

    def flow(self) -> Picture:
        """A flow (alluvial) diagram between the classes and the clusters."""
        return Picture(self._native.flow())

    def to_dict(self, measures: str | Iterable[str] | None = None) -> dict[str, Any]:
        """The counts, scores, coverage and notes as plain values that JSON can hold."""
        clusters, classes = self._native.shape
        scores, coverage = self.scores(measures), self.coverage.to_dict()
        return {
            "n": self.n,
            "clusters": clusters,
            "classes": classes,
            "scores": scores,
            "coverage": coverage,
            "notes": self.notes,
        }

    def to_pandas(self, measures: str | Iterable[str] | None = None) -> Any:
        """The scores as a pandas Series."""
        import pandas as pd

        return pd.Series(self.scores(measures), dtype="float64", name="score").rename_axis("measure")

    def __repr__(self) -> str:
        return self._native.summary(html=False)

    def _repr_html_(self) -> str:
        return self._native.summary(html=True)

    def __reduce__(self) -> tuple[Any, ...]:
        partition, gt, weights = self._native.inputs()
        if (index := self._native.index) is not None:
            partition = partition.with_ids(index.tolist(), kind="row names")
        return _stored.comparison, (partition, gt, weights, self._choices, self._has_items)
