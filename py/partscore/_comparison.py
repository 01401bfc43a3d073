"""One partition against its ground truth."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, Unpack

from . import _native
from ._catalogue import measure_ids
from ._errors import InputError, InputTypeError
from ._explain import Explanation, Matching, explanation, labelled_rows
from ._forms import recognise
from ._joining import copied, study_of
from ._native import Labelling, Purpose, Study, read_plain
from ._picture import Picture, Report
from ._records import Baseline, Chance, Coverage, Entropies, Interval, Pairs
from ._rows import Rows, by_id
from ._table import Table, of_chunked
from ._types import Choices, PartitionLike
from ._unlabelled import filled_in

# More findings than a table has groups.
_MOST_FINDINGS = 2**32 - 1
# None may be a label.
_NOT_GIVEN: Any = ...


def compare(
    partition: PartitionLike | Table,
    *,
    gt: PartitionLike | None = None,
    weights: PartitionLike | None = None,
    **choices: Unpack[Choices],
) -> "Comparison":
    """Compares a partition with the ground truth, or scores a `Table`.

    Inputs with ids (mappings, Series, sets, files) are joined by id, and others by position.

    Args:
        partition: the labels being judged.
        gt: the reference labels.
        unmatched: for ids on one side only, "drop" or "singleton". Until chosen, they are an error.
        id_offset: added to the partition's ids, or to the number that ends each, before they are joined.
        missing: for None, NaN and other missing labels, "drop", "singleton" or "cluster". Until
            chosen, they are an error.
        noise: for items with a noise label, "cluster" (the default), "drop" or "singleton".
        noise_label: one label or a set of them; -1 unless given.
        noise_side: where those labels mark noise: "partition", "gt" or "both". Until chosen, it is
            an error to drop noise, or make singletons of it, when both sides have some.
        sample: says that `gt` holds only some classes, each of them whole: "uniform" if they were drawn
            with equal chance, "by_size" if by drawing items. The scores then estimate the whole partition's.
        overlap: "keep" scores covers, in which an item may lie in several clusters or in none. Then
            `unmatched`, `missing` and `noise` may also be "unassigned": the items stay, in no cluster.
        weights: how many items each entry stands for, joined like labels.

    >>> result = compare([0, 0, 0, 1], gt=["a", "a", "b", "b"])
    >>> result.f1, result["pair_recall"], result.n
    (0.4, 0.5, 4)
    """
    if isinstance(partition, Table):
        if gt is not None or weights is not None:
            raise InputTypeError(
                "A table holds both partitions and their counts, so it takes no gt or weights."
            )
        return of_labellings(*partition._as_inputs(), dict(choices), has_items=False)
    if gt is None:
        raise InputTypeError(
            "The ground truth is missing: call compare(partition, gt=truth). "
            "To score a table of counts, make it a partscore.Table first."
        )
    first, second = read_plain(partition), read_plain(gt)
    if first is not None and second is not None and weights is None:
        return of_labellings(first, second, None, dict(choices), has_items=True)
    if (table := of_chunked(partition, gt, weights, choices)) is not None:
        return compare(table, **choices)
    runs = [("", recognise(partition, choices, first))]
    study, index = study_of(runs, recognise(gt, choices, second), weights, choices, Purpose.Keep)
    return Comparison(study, choices, index)


def of_labellings(
    partition: Labelling,
    gt: Labelling,
    weights: Labelling | None,
    choices: dict[str, Any],
    *,
    has_items: bool,
) -> "Comparison":
    return Comparison(Study([("", partition)], gt, weights, choices, Purpose.Keep), choices, None, has_items)


class Comparison:
    """The result of `compare`. Each measure is an attribute and a key, computed when it is first read."""

    def __init__(self, study: Study, choices: Mapping[str, Any], index: Any, has_items: bool = True) -> None:
        self._study, self._native, self._has_items = study, study.compare(), has_items
        self._choices = choices and copied(choices)
        self._index = index
        """The pandas index that names the items, where they were joined by position."""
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
        """The contingency table of the scored items. With `sample`, class None has their clusters' others."""
        return Table(self._labels["partition"], self._labels["gt"], *self._native.cells())

    @cached_property
    def _labels(self) -> dict[str, list[Any]]:
        return {side: filled_in(*self._native.groups(side), scored=True) for side in ("partition", "gt")}

    def _label(self, side: str, at: int) -> Any:
        label = self._native.label(side, at)
        # A singleton's label equals only itself, so it must be the table's own.
        return self._labels[side][at] if label is None else label

    def _ids(self, items: list[Any]) -> list[Any]:
        """The user's ids for items that the extension knows by position."""
        return items if self._index is None else list(self._index.take(items).tolist())

    def _by_item(self, names: list[Any]) -> list[Any] | dict[Any, Any]:
        """The name of each item's cluster, keyed as the partition was."""
        return self._keyed(names, self._with_items().partition_clusters())

    def _keyed(self, names: list[Any], places: list[int | None]) -> list[Any] | dict[Any, Any]:
        ids = self._study.run(0).ids() if self._index is None else self._index.tolist()
        return by_id(ids, [None if at is None else names[at] for at in places])

    def annotate(self) -> list[Any] | dict[Any, Any]:
        """Each item named for its cluster's largest class: a dict by id, or a list by position.

        Several clusters may get one name. An item without a class of its own is named too. It gets None
        only if it is in no cluster, or no item of its cluster has a class.

        >>> compare([0, 0, 0, 1, 1], gt=["B", "B", "T", "B", None], missing="drop").annotate()
        ['B', 'B', 'B', 'B', 'B']
        """
        return self._keyed(self._labels["gt"], self._with_items().annotation())

    def chance(self, measures: str | Iterable[str] | None = None) -> Chance:
        """What shuffled labels, all singletons and one cluster would score against this ground truth."""
        fields, text = self._native.chance(measure_ids(measures))
        return Chance({**fields, "baselines": [Baseline(baseline) for baseline in fields["baselines"]]}, text)

    def interval(self, measure: str | None = None, level: float = _native.DEFAULT_LEVEL) -> Interval:
        """An interval for the sampling of items. It says nothing of the algorithm's seed.

        The measure is ARI unless named. With `sample` it is pair F1, and the classes are what was sampled.
        """
        return Interval(*self._native.interval(measure, level))

    def explain(self, top: int = _native.DEFAULT_TOP) -> Explanation:
        """Which classes were split, merged, absorbed or recovered, with the `top` worst of each."""
        if top < 0:
            raise InputError("top cannot be negative.")
        return explanation(*self._native.explain(min(top, _MOST_FINDINGS)), self._label)

    def clusters(self) -> Rows:
        """Each cluster with its size, best-matching class, precision and recall, largest first."""
        labels = {"cluster": self._labels["partition"], "best_match": self._labels["gt"]}
        return labelled_rows(self._native.best_matches("partition"), labels)

    def classes(self) -> Rows:
        """Each class with its size, best-matching cluster, precision and recall, largest first."""
        labels = {"gt_class": self._labels["gt"], "best_match": self._labels["partition"]}
        return labelled_rows(self._native.best_matches("gt"), labels)

    def matching(self) -> Matching:
        """Each cluster's class in the one-to-one matching that covers the most items."""
        return Matching(self._native, self._labels, self._by_item)

    def item_scores(self) -> Rows:
        """Each scored item's B-cubed precision and recall and its element-centric score."""
        labels = {"cluster": self._labels["partition"], "gt_class": self._labels["gt"]}
        columns = self._with_items().item_scores()
        return labelled_rows({**columns, "id": self._ids(columns["id"])}, labels, index="id")

    def memberships(self) -> Rows:
        """For covers, each scored item with the number of clusters and of classes that hold it."""
        columns = self._with_items().memberships(only_wrong=False)
        return Rows({**columns, "id": self._ids(columns["id"])}, index="id")

    def items(self, cluster: Hashable = _NOT_GIVEN, gt_class: Hashable = _NOT_GIVEN) -> list[Any]:
        """The ids, or else the positions, of the items that a cluster shares with a class.

        With only one of the two it gives all of that group's, first those outside its largest part.
        For covers, `items()` alone gives those that are in more or fewer clusters than classes.
        """
        if cluster is _NOT_GIVEN and gt_class is _NOT_GIVEN:
            return self._ids(self._with_items().memberships(only_wrong=True)["id"])
        if cluster is _NOT_GIVEN or gt_class is _NOT_GIVEN:
            return self._ids(self._with_items().group_items(self._group(cluster, gt_class)))
        row, column = self._positions["partition"][cluster], self._positions["gt"][gt_class]
        return self._ids(self._with_items().cell_items(row, column))

    def _group(self, cluster: Hashable, gt_class: Hashable) -> tuple[str, int]:
        """The side and the position of the one that is given."""
        if cluster is not _NOT_GIVEN and gt_class is not _NOT_GIVEN:
            raise InputTypeError("Name a cluster or a class, not both.")
        side, label = ("gt", gt_class) if cluster is _NOT_GIVEN else ("partition", cluster)
        return side, self._positions[side][label]

    def _focus(self, cluster: Hashable, gt_class: Hashable) -> tuple[str, int] | None:
        return None if cluster is _NOT_GIVEN and gt_class is _NOT_GIVEN else self._group(cluster, gt_class)

    @cached_property
    def _positions(self) -> dict[str, dict[Any, int]]:
        return {side: {label: at for at, label in enumerate(labels)} for side, labels in self._labels.items()}

    def _with_items(self) -> _native.Comparison:
        if not self._has_items:
            raise InputError("This result comes from a table of counts, which does not know the items.")
        return self._native

    def heatmap(
        self, *, width: float | None = None, cluster: Hashable = _NOT_GIVEN, gt_class: Hashable = _NOT_GIVEN
    ) -> Picture:
        """The table as a heat map, ordered by the matching, in at most `width` pixels.

        It shows the `cluster` or `gt_class` that is named, the worst findings, and then the largest groups.
        """
        return Picture(*self._native.heatmap(width, self._focus(cluster, gt_class)))

    def flow(
        self, *, width: float | None = None, cluster: Hashable = _NOT_GIVEN, gt_class: Hashable = _NOT_GIVEN
    ) -> Picture:
        """A flow (alluvial) diagram between the classes and the clusters, with the options of `heatmap`."""
        return Picture(*self._native.flow(width, self._focus(cluster, gt_class)))

    def report(self) -> Report:
        """The scores, intervals, chance levels, pictures and findings, as one HTML file."""
        return Report(self._study.html_report(self._native))

    def to_dict(self, measures: str | Iterable[str] | None = None) -> dict[str, Any]:
        """The counts, scores, coverage and notes as plain values that JSON can hold."""
        report = self._native.report(measure_ids(measures))
        del report["name"]
        return report

    def to_pandas(self, measures: str | Iterable[str] | None = None) -> Any:
        """The scores as a pandas Series."""
        import pandas as pd

        return pd.Series(self.scores(measures), dtype="float64", name="score").rename_axis("measure")

    def __repr__(self) -> str:
        return self._native.summary(html=False)

    def _repr_html_(self) -> str:
        return self._native.summary(html=True)
