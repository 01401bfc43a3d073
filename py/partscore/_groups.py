"""Partitions given as groups of items, or as the links between them."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from itertools import chain
from typing import Any

from ._errors import InputError, InputTypeError
from ._foreign import frame_columns, is_a
from ._native import Partition, runs_of


def from_clusters(clusters: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]]) -> Partition:
    """A partition from each cluster's items: a list of lists, or a mapping from labels to items.

    Clusters that overlap are refused.

    >>> from_clusters([["a", "b"], ["c"]]).labels
    [0, 0, 1]
    """
    names = list(clusters) if isinstance(clusters, Mapping) else None
    items: list[Hashable] = []
    ends = []
    for members in clusters.values() if isinstance(clusters, Mapping) else clusters:
        if isinstance(members, str | bytes) or not isinstance(members, Iterable):
            raise InputTypeError(f"Each cluster must be a collection of items, not {type(members).__name__}.")
        items.extend(members)
        ends.append(len(items))
    partition = Partition(runs_of(ends), categories=names).with_ids(items)
    partition.check_disjoint()
    return partition


def from_pairs(pairs: Iterable[Any], items: Iterable[Hashable] = ()) -> Partition:
    """A partition from matched pairs: items that a chain of pairs connects share a cluster.

    `pairs` holds 2-tuples, or is an array or frame of two columns. A pair of an item with itself
    adds only the item. Any of `items` that no pair mentions becomes a singleton.

    >>> from_pairs([("a", "b"), ("b", "c")], items=["a", "d"]).labels
    [0, 0, 0, 1]
    """
    if is_a(pairs, "numpy", "ndarray") and not (items := _as_list(items)):
        array: Any = pairs
        if array.shape[1:] == (2,):
            from ._inputs import adapt

            return adapt(array.ravel()).components(len(array))
    if (columns := frame_columns(pairs)) is not None:
        pairs = zip(*(_as_list(column) for _, column in columns), strict=True)
    ends: list[Hashable] = []
    for pair in _as_list(pairs):
        before = len(ends)
        if isinstance(pair, Iterable) and not isinstance(pair, str | bytes):
            ends.extend(pair)
        if len(ends) != before + 2:
            raise InputError(f"Each pair must hold two items, unlike {pair!r:.60}.")
    return Partition(list(chain(ends, _as_list(items)))).components(len(ends) // 2)


def _as_list(values: Any) -> list[Any]:
    for method in ("tolist", "to_pylist"):
        if hasattr(values, method):
            return list(getattr(values, method)())
    return list(values)


def starts_with_set(values: Iterable[Any]) -> bool:
    return isinstance(next(iter(values), None), set | frozenset)


def refuse_groups_as_labels(labels: list[Any], has_ids: bool) -> None:
    """Tuples and frozensets can be labels. But when no two are equal, they may be something else."""
    if any(isinstance(label, str | bytes) or not isinstance(label, Collection) for label in labels):
        return
    members = [member for label in labels for member in label]
    disjoint = len(set(members)) == len(members) > len(labels)
    keyed = not has_ids and all(len(label) == 2 for label in labels) and len(set(members[::2])) == len(labels)
    if disjoint or keyed:
        raise InputTypeError(
            f"Every label is a different {type(labels[0]).__name__}, so every item would be a singleton. "
            "For (id, label) pairs, pass dict(...); for clusters, partscore.from_clusters(...); for matched "
            "pairs, partscore.from_pairs(...); for singletons, range(n)."
        )


def from_sets(sets: list[Any]) -> Partition:
    """A collection of clusters or, if there is one set an item, each item's own cluster."""
    if not all(isinstance(members, set | frozenset) for members in sets):
        raise InputTypeError("This input mixes sets with other values. Pass only clusters, or only labels.")
    for first in (0, 1):
        if (partition := _from_own_sets(range(first, first + len(sets)), sets)) is not None:
            return partition
    return from_clusters(sets)


def from_set_labels(ids: list[Any], sets: list[Any]) -> Partition:
    """Each item's own cluster as a set, as NetworkX's LFR generator labels its nodes."""
    if (partition := _from_own_sets(ids, sets)) is None:
        raise InputTypeError(
            "A label that is a set must be its item's own cluster, and these sets are not: they overlap or "
            "hold other items. If they map each cluster's name to its items, use partscore.from_clusters."
        )
    return partition


def _from_own_sets(ids: Iterable[Any], sets: list[Any]) -> Partition | None:
    """None unless each set holds exactly the items that have it."""
    codes: dict[frozenset[Any], int] = {}
    by_identity: dict[int, int] = {}
    labels = []
    for item, members in zip(ids, sets, strict=True):
        if not isinstance(members, set | frozenset) or item not in members:
            return None
        if id(members) not in by_identity:
            by_identity[id(members)] = codes.setdefault(frozenset(members), len(codes))
        labels.append(by_identity[id(members)])
    # Every item is in its own set, so any further member makes the sizes add up to more.
    return Partition(labels).with_ids(list(ids)) if sum(map(len, codes)) == len(labels) else None
