"""One partition against its ground truth."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, Unpack

from . import _native
from ._catalogue import measure_ids
from ._contents import Contents
from ._errors import InputError, InputTypeError
from ._explain import Explanation, Matching, explanation, labelled_rows
from ._forms import recognise
from ._joining import copied, study_of
from ._native import Labelling, Purpose, Study, read_plain
from ._picture import Picture, Report
from ._records import Baseline, Chance, Coverage, Entropies, Interval, Pairs
from ._rows import Rows, Taken, by_id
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
    """Compares a partition with the ground truth by every measure, and says where the two differ.

    Args:
        partition
        gt: The ground truth, whose groups are called classes, in any form that a partition takes.
            Two inputs with ids are joined by id. Leave it out if `partition` is a `Table`.
        weights, unmatched, id_offset, missing, noise, noise_label, noise_side, sample, overlap

    Returns:
        A `Comparison`, on which each measure is an attribute. It keeps its own copy of the labels.

    Raises:
        ChoiceError: If the scores depend on a choice that was not made. It lists the answers.
        InputError: If an input is malformed, or the items cannot be lined up.
        InputTypeError: If an input is not a partition.

    See Also:
        gt_metrics: Four common scores as floats.
        compare_many: Many runs against one ground truth.
        measures: The list of measures.

    Examples:
        >>> result = ps.compare([0, 0, 0, 1], gt=["a", "a", "b", "b"])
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
    """One partition against its ground truth, as `compare` returns it.

    Each measure that `partscore.measures()` lists is an attribute and a key, computed when it is first
    read. It is None if it has no value for this input, and `reason` says why. A comparison pickles with
    its labels and ids.

    Examples:
        >>> result = ps.compare([0, 0, 0, 1], gt=["a", "a", "b", "b"])
        >>> result.ari, result["purity"], result.table[0, "a"]
        (0.0, 0.75, 2)
    """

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
        """Why `measure`, an id, has no value here; None if it has one."""
        return self._score(measure)[1]

    def scores(self, measures: str | Iterable[str] | None = None) -> dict[str, float | None]:
        """Several scores, as a dict by id. A measure with no value gives None.

        Args:
            measures

        Examples:
            >>> ps.compare([0, 0, 0, 1], gt=[0, 0, 1, 1]).scores(["f1", "accuracy"])
            {'f1': 0.4, 'accuracy': 0.75}
        """
        return self._native.scores(measure_ids(measures))

    def weighted_v_measure(self, beta: float) -> float:
        """The V-measure, from 0 to 1, in which completeness weighs `beta` times as much as homogeneity."""
        return self._native.v_measure(beta)

    @property
    def n(self) -> int:
        """The number of items scored."""
        return self._native.n

    @property
    def coverage(self) -> Coverage:
        """How many items were scored, and how many were unmatched, missing or noise."""
        return Coverage(self._native.coverage())

    @property
    def notes(self) -> list[str]:
        """What a reader of the scores should know, such as which items were left out."""
        return self._native.notes()

    @property
    def pairs(self) -> Pairs:
        """The counts `(tp, fp, fn, tn)` of unordered pairs of items."""
        return Pairs(*self._native.pairs())

    @property
    def entropies(self) -> Entropies:
        """The marginal, joint and conditional entropies, in nats."""
        return Entropies(self._entropies)

    def _entropies(self, base: float | None) -> dict[str, float]:
        """Pickled entropies hold this method, as the extension's own cannot be pickled."""
        return self._native.entropies(base)

    @cached_property
    def table(self) -> Table:
        """The contingency table of the scored items. With `sample`, class None has their clusters' others."""
        return Table(Contents(self._labels["partition"], self._labels["gt"], *self._native.cells()))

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
        return self._keyed(self._with_items().named_by_cluster(names))

    def _keyed(self, names: list[Any]) -> list[Any] | dict[Any, Any]:
        ids = self._study.run(0).ids() if self._index is None else self._index.tolist()
        return by_id(ids, names)

    def annotate(self) -> list[Any] | dict[Any, Any]:
        """Names each item for its cluster's largest class.

        Several clusters may get one name. An item without a class of its own is named too.

        Returns:
            A dict by id, or a list by position. An item gets None only if it is in no cluster, or no
            item of its cluster has a class.

        Examples:
            >>> ps.compare([0, 0, 0, 1, 1], gt=["B", "B", "T", "B", None], missing="drop").annotate()
            ['B', 'B', 'B', 'B', 'B']
        """
        return self._keyed(self._with_items().annotation(self._labels["gt"]))

    def chance(self, measures: str | Iterable[str] | None = None) -> Chance:
        """What shuffled labels, all singletons and one cluster would score against this ground truth.

        Args:
            measures: One measure's id, a list of them, or "all". By default ari, ami, nmi, f1, rand
                and mi.

        Returns:
            A `Chance`, with the three baselines for each measure.

        Examples:
            >>> ps.compare([0, 0, 1, 1], gt=[0, 0, 1, 1]).chance("f1")["f1"].one_cluster
            0.5
        """
        fields, text = self._native.chance(measure_ids(measures))
        return Chance({**fields, "baselines": [Baseline(baseline) for baseline in fields["baselines"]]}, text)

    def interval(self, measure: str | None = None, level: float = _native.DEFAULT_LEVEL) -> Interval:
        """A confidence interval for the sampling of items. It says nothing of the algorithm's seed.

        With `sample`, the classes are what was sampled.

        Args:
            measure: The id of a pair, information or B-cubed score. By default ari, or with `sample` f1.
            level: The share of samples whose interval should hold the population's score.

        Returns:
            An `Interval`. Its `low` and `high` are None, with a `reason`, if it cannot be estimated.

        Examples:
            >>> interval = ps.compare([0, 0, 0, 1] * 50, gt=[0, 0, 1, 1] * 50).interval("f1")
            >>> interval.low < interval.value < interval.high
            True
        """
        return Interval(*self._native.interval(measure, level))

    def explain(self, top: int = _native.DEFAULT_TOP) -> Explanation:
        """Which classes were split, merged, absorbed or recovered, worst first.

        Args:
            top: The most findings in each list.

        Returns:
            An `Explanation`, which prints as sentences.

        Examples:
            >>> worst = ps.compare([0, 0, 1, 1, 2], gt=list("aaaab")).explain().findings[0]
            >>> worst.kind, worst.subject.label, worst.missed_pairs
            ('split', 'a', 4)
        """
        if top < 0:
            raise InputError("top cannot be negative.")
        return explanation(*self._native.explain(min(top, _MOST_FINDINGS)), self._label)

    def clusters(self) -> Rows:
        """Each cluster with its best-matching class, largest first.

        Returns:
            `Rows` of `cluster`, `size`, `best_match`, the items that the two share as `overlap`, their
            `precision`, `recall` and `f1`, the number of classes that it meets as `part_count`, and its
            false pairs as `wrong_pairs`. Covers have an `outcome` in place of the last.
        """
        labels = {"cluster": self._labels["partition"], "best_match": self._labels["gt"]}
        return labelled_rows(self._native.best_matches("partition"), labels)

    def classes(self) -> Rows:
        """Each class with its best-matching cluster, largest first.

        Returns:
            `Rows` of `gt_class`, `size`, `best_match`, the items that the two share as `overlap`, their
            `precision`, `recall` and `f1`, the number of clusters that it meets as `part_count`, and its
            missed pairs as `wrong_pairs`. Covers have an `outcome` in place of the last.
        """
        labels = {"gt_class": self._labels["gt"], "best_match": self._labels["partition"]}
        return labelled_rows(self._native.best_matches("gt"), labels)

    def matching(self) -> Matching:
        """Each cluster's class in the one-to-one matching that covers the most items."""
        return Matching(self._native, self._labels, self._by_item)

    def item_scores(self) -> Rows:
        """How well each scored item is placed.

        Returns:
            `Rows` of `id`, `cluster`, `gt_class`, `precision` (the share of its cluster that is in its
            class), `recall` (the share of its class that is in its cluster) and `element_centric` (the
            lesser of the two).
        """
        labels = {
            column: self._native.integer_labels(side) or self._labels[side]
            for column, side in (("cluster", "partition"), ("gt_class", "gt"))
        }
        ids, cells, by_cell = self._with_items().item_scores()
        if labels["gt_class"][-1] is None:
            # No scored item lies outside the sample, and None would change the type of a frame's column.
            labels["gt_class"] = [*labels["gt_class"][:-1], labels["gt_class"][0]]
        columns = {
            name: Taken(Taken(labels[name], column) if name in labels else column, cells)
            for name, column in by_cell.items()
        }
        return Rows({"id": ids if self._index is None else Taken(self._index, ids), **columns}, index="id")

    def memberships(self) -> Rows:
        """For covers, `Rows` of each scored item's `id`, and how many `clusters` and `classes` hold it."""
        columns = self._with_items().memberships(only_wrong=False)
        return Rows({**columns, "id": self._ids(columns["id"])}, index="id")

    def items(self, cluster: Hashable = _NOT_GIVEN, gt_class: Hashable = _NOT_GIVEN) -> list[Any]:
        """The items of a cluster, of a class, or of both.

        With only one of the two, the items outside that group's largest part come first. For covers,
        `items()` alone gives those that are in more or fewer clusters than classes.

        Args:
            cluster: A label of the partition.
            gt_class: A label of the ground truth.

        Returns:
            A list of ids, or of positions if the items have none.

        Examples:
            >>> ps.compare([0, 0, 0, 1], gt=["a", "a", "b", "b"]).items(0, "b")
            [2]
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
        """The contingency table as a heat map, with matched clusters and classes down the diagonal.

        Of more than 30 groups a side it shows those of the worst findings, and then the largest.

        Args:
            width, cluster, gt_class

        Returns:
            A `Picture`, to show in a notebook or `save`.
        """
        return Picture(*self._native.heatmap(width, self._focus(cluster, gt_class)))

    def flow(
        self, *, width: float | None = None, cluster: Hashable = _NOT_GIVEN, gt_class: Hashable = _NOT_GIVEN
    ) -> Picture:
        """A flow (alluvial) diagram from the classes to the clusters.

        Of more than 30 groups a side it shows those of the worst findings, and then the largest.

        Args:
            width, cluster, gt_class

        Returns:
            A `Picture`, to show in a notebook or `save`.
        """
        return Picture(*self._native.flow(width, self._focus(cluster, gt_class)))

    def report(self) -> Report:
        """The scores, intervals, chance levels, pictures and findings, as one HTML file."""
        return Report(self._study.html_report(self._native))

    def to_dict(self, measures: str | Iterable[str] | None = None) -> dict[str, Any]:
        """The counts, scores, coverage and notes as plain values that JSON can hold.

        Args:
            measures
        """
        report = self._native.report(measure_ids(measures))
        del report["name"]
        return report

    def to_pandas(self, measures: str | Iterable[str] | None = None) -> Any:
        """The scores as a pandas Series, indexed by the measures' ids.

        Args:
            measures
        """
        import pandas as pd

        return pd.Series(self.scores(measures), dtype="float64", name="score").rename_axis("measure")

    def __repr__(self) -> str:
        return self._native.summary(html=False)

    def _repr_html_(self) -> str:
        return self._native.summary(html=True)
