"""Collections among the labels: clusters, each item's own cluster, composite labels or overlaps."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from numbers import Number
from typing import Any

from .._errors import InputError, InputTypeError
from .._foreign import is_a
from .._native import Labelling, runs_of


def starts_with_set(values: Iterable[Any]) -> bool:
    return isinstance(next(iter(values), None), set | frozenset)


def from_members(clusters: Iterable[Iterable[Any]], names: list[Any] | None = None) -> Labelling:
    """From each cluster's items. Without names, a cluster's label is its position."""
    items: list[Any] = []
    ends = []
    for members in clusters:
        items.extend(members)
        ends.append(len(items))
    return Labelling(runs_of(ends), categories=names).with_ids(items, kind="members").with_form("clusters")


def from_sets(sets: list[Any]) -> Labelling:
    """A collection of clusters or, if there is one set an item, each item's own cluster."""
    if not all(isinstance(members, set | frozenset) for members in sets):
        raise InputTypeError("This input mixes sets with other values. Pass only clusters, or only labels.")
    for first in 0, 1:
        if (own := as_own_sets(range(first, first + len(sets)), sets)) is not None:
            return own
    return from_members(sets).with_form("sets")


def as_own_sets(ids: Sequence[Any], sets: list[Any]) -> Labelling | None:
    """Each item's own cluster as a set, as NetworkX's LFR generator gives. None for any other sets."""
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
    return Labelling(labels).with_ids(list(ids)) if sum(map(len, codes)) == len(labels) else None


def _collections_among(labels: Collection[Any]) -> list[Any]:
    kinds = {
        kind
        for kind in set(map(type, labels))
        if issubclass(kind, Collection) and not issubclass(kind, str | bytes)
    }
    return [label for label in labels if type(label) in kinds] if kinds else []


def refuse_nan_parts(labels: Collection[Any]) -> None:
    """Equal tuples that hold NaN would each be a label of its own."""
    if not (members := set(chain.from_iterable(_collections_among(labels)))):
        return
    numbers = (one for one in members if isinstance(one, Number) or is_a(one, "numpy", "datetime64"))
    if any(number != number for number in numbers):
        raise InputError(
            "Some labels hold NaN, which equals nothing, so they cannot be told apart. Fill those parts in, "
            "or make the whole label None."
        )
    refuse_nan_parts([member for member in members if isinstance(member, tuple | frozenset)])


def refuse_groups_as_labels(labels: list[Any], items: int) -> None:
    """Tuples and frozensets can be labels, but they may be something else. `labels` are the distinct ones."""
    if not (groups := _collections_among(labels)):
        return
    refuse_nan_parts(groups)
    if len(groups) == items > 1:
        raise InputTypeError(
            f"Every label is a different {type(groups[0]).__name__}, so every item would be a singleton. "
            "For rows of an id and a label, pass dict(...) of the two; for clusters, "
            "partscore.from_clusters(...); for matched pairs, partscore.from_pairs(...); "
            "for singletons, range(n)."
        )
    if (group := first_list(labels)) is not None:
        raise InputTypeError(
            f"The label {group!r:.60} seems to list several clusters of one item, which would overlap. "
            'To score covers, pass a mapping from each item to its labels, and overlap="keep". '
            "If it is only a name, such as a path in a tree, pass the labels as text."
        )


def are_composite(groups: list[Any]) -> bool:
    """Equally long tuples are labels of several parts."""
    return all(issubclass(kind, tuple) for kind in set(map(type, groups))) and len(set(map(len, groups))) <= 1


def first_list(labels: list[Any]) -> Any:
    """Of distinct labels, one that lists an item's clusters, as it shares a member with another."""
    if are_composite(labels):
        return None
    groups = [label for label in labels if isinstance(label, tuple | frozenset)]
    members = Counter(chain.from_iterable(groups))
    shared = members.keys() & (label for label in labels if not isinstance(label, tuple | frozenset))
    if not are_composite(groups):
        shared |= {member for member, count in members.items() if count > 1}
    return next((group for group in groups if len(group) > 1 and not shared.isdisjoint(group)), None)
