"""Where two partitions differ, in the user's own labels."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any

from . import _native
from ._picture import Picture as Picture  # Stored pickles name it here.
from ._records import Record
from ._rows import Rows
from ._unlabelled import Unlabelled


class Group(Record):
    """A cluster or a class.

    Attributes:
        side: "partition" for a cluster, and "gt" for a class.
        index: Its row or column in the comparison's `table`.
        label: Its label.
        size: Its number of items.
    """

    side: str
    index: int
    label: Hashable
    size: int


class Part(Record):
    """What a finding's subject shares with one group of the other side.

    Attributes:
        group: That group.
        overlap: The number of items that they share.
    """

    group: Group
    overlap: int


class Finding(Record):
    """A cluster that merged classes, or a class that was split, absorbed or recovered.

    In covers a class may also be missed and a cluster spurious, and no finding has pairs of its own.

    Attributes:
        kind: "merged", "split", "absorbed", "recovered", "missed" or "spurious".
        subject: The cluster or class.
        parts: Up to four of its largest parts.
        part_count: How many parts it has.
        outnumbered_by: For an absorbed class, the larger class in its cluster.
        false_pairs: Its pairs that are together only in the partition.
        missed_pairs: Its pairs that are together only in the ground truth.
        share: Their share of all such pairs.
        text: The finding as a sentence.
    """

    kind: str
    subject: Group
    parts: list[Part]
    part_count: int
    outnumbered_by: Part | None
    false_pairs: int | None
    missed_pairs: int | None
    share: float
    text: str


class Verdict(Record):
    """The scores in words.

    Attributes:
        ari, homogeneity, completeness: The scores. They are None for covers, and with `sample`.
        agreement: ARI's band, from "identical" to "worse_than_chance", or None likewise.
        lean: "over_clustering", "under_clustering" or "balanced".
        text: The sentences.
    """

    ari: float | None
    agreement: str | None
    homogeneity: float | None
    completeness: float | None
    lean: str
    text: str


# Stored pickles name it so.
Reading = Verdict


class Unlisted(Record):
    """The findings that `top` left out.

    Attributes:
        merged, split, absorbed, recovered, missed, spurious: How many there are of each kind.
        false_pairs, missed_pairs: The wrong pairs of those merges and splits.
        text: The same as a sentence, or None if nothing was left out.
    """

    merged: int
    split: int
    absorbed: int
    recovered: int
    missed: int = 0
    spurious: int = 0
    false_pairs: int | None
    missed_pairs: int | None
    text: str | None


class Explanation(Record):
    """Where two partitions differ, as `Comparison.explain` returns it. It prints as sentences.

    Each finding has a `kind`, a `subject` with its `label` and `size`, its largest `parts`, its
    `false_pairs` and `missed_pairs`, and its sentence as `text`.

    Attributes:
        reading: The scores in words, with ARI's band as `agreement` and the `lean` to splits or merges.
        summary: Sentences that count the clusters, classes and wrong pairs.
        false_pairs: All the pairs that are together only in the partition.
        missed_pairs: All those that are together only in the ground truth.
        mostly_recovered: How many classes are not recovered exactly, but are most of a cluster that
            holds most of them.
        findings: The merges and splits, most wrong pairs first.
        absorbed: The classes that vanish in a larger class's cluster.
        missed: For covers, the classes that were missed and the clusters that are spurious.
        recovered: The classes that a cluster reproduces, largest first.
        unlisted: How many findings of each kind were left out.
    """

    reading: Verdict
    summary: list[str]
    false_pairs: int | None
    missed_pairs: int | None
    mostly_recovered: int
    findings: list[Finding]
    absorbed: list[Finding]
    missed: Sequence[Finding] = ()
    recovered: list[Finding]
    unlisted: Unlisted


_BY_FIELD = {
    "subject": Group,
    "group": Group,
    "parts": Part,
    "outnumbered_by": Part,
    "reading": Verdict,
    "unlisted": Unlisted,
    "findings": Finding,
    "absorbed": Finding,
    "missed": Finding,
    "recovered": Finding,
}


def explanation(fields: dict[str, Any], text: str, label: Callable[[str, int], Any]) -> Explanation:
    """`label` gives the user's own object for a side and a position, to replace its printed form."""

    def convert(name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [convert(name, element) for element in value]
        if not isinstance(value, dict):
            return value
        if _BY_FIELD[name] is Group:
            return Group({**value, "label": label(value["side"], value["index"])})
        return _BY_FIELD[name](
            {name: convert(name, field) for name, field in value.items()}, value.get("text")
        )

    return Explanation({name: convert(name, value) for name, value in fields.items()}, text)


class Matching(Mapping[Any, Any]):
    """The one-to-one matching that covers the most items, as a mapping from clusters to classes.

    `Comparison.matching` returns it. A cluster is never matched to a class with which it shares nothing.

    Attributes:
        matched_items: The items that the matched pairs share.
        unmatched_clusters: The labels of the clusters that have no class.
        unmatched_classes: The labels of the classes that have no cluster.

    Examples:
        >>> matching = ps.compare([0, 0, 1, 2, 2], gt=["a", "a", "a", "b", "b"]).matching()
        >>> dict(matching), matching.unmatched_clusters
        ({0: 'a', 2: 'b'}, [1])
    """

    def __init__(
        self,
        native: _native.Comparison,
        labels: Mapping[str, list[Any]],
        by_item: Callable[[list[Any]], list[Any] | dict[Any, Any]],
    ) -> None:
        self._by_item, self._clusters = by_item, labels["partition"]
        clusters, classes, spare_clusters, spare_classes, self.matched_items = native.matching()
        self._classes = {
            self._clusters[row]: labels["gt"][at] for row, at in zip(clusters, classes, strict=True)
        }
        self.unmatched_clusters = [self._clusters[at] for at in spare_clusters]
        self.unmatched_classes = [labels["gt"][at] for at in spare_classes]

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The first format kept another method of the same comparison."""
        if (method := state.pop("_with_items", None)) is not None:
            state["_by_item"] = method.__self__._by_item
        vars(self).update(state)

    def __getitem__(self, cluster: Hashable) -> Any:
        return self._classes[cluster]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._classes)

    def __len__(self) -> int:
        return len(self._classes)

    def __repr__(self) -> str:
        return f"Matching({self._classes!r})"

    def relabel(self) -> list[Any] | dict[Any, Any]:
        """The partition with each cluster renamed to its class: a dict by id, or a list by position.

        The matching is one to one, so a class's second cluster gets another name, however few items it shares
        with that. To name each cluster for what it mostly holds, use `Comparison.annotate`.

        A cluster without a class gets an `Unlabelled` of its own, so no two clusters merge. An item
        that was not scored gets None.
        """
        return self._by_item([self._classes.get(cluster, _unmatched(cluster)) for cluster in self._clusters])


def _unmatched(cluster: Hashable) -> Unlabelled:
    return Unlabelled(f"unmatched cluster {cluster}", token=cluster)


def labelled_rows(columns: dict[str, Any], labels: Mapping[str, list[Any]]) -> Rows:
    """`labels` maps the name of each column of table positions to the labels that they stand for."""
    return Rows(
        {
            name: [None if at is None else labels[name][at] for at in column] if name in labels else column
            for name, column in columns.items()
        }
    )
