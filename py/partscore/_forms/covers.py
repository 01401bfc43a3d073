"""Items that each come with a collection of labels, or with none."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from itertools import chain, filterfalse, islice
from typing import Any

from .._errors import InputTypeError
from .._native import Labelling
from . import sets

_COLLECTIONS = (list, set, frozenset, tuple)
_IN_NONE = [None]


def _is_collection(kind: type) -> bool:
    return issubclass(kind, _COLLECTIONS) or kind.__name__ == "ndarray"


def from_memberships(ids: Sequence[Any], labels: Iterable[Any], *, written: bool = False) -> Labelling:
    """From each item's labels: a collection of them, which may be empty, or one alone."""
    lists = [list(own) if _is_collection(type(own)) else [own] for own in labels]
    # Splitting an empty text gives one empty part.
    lists = [
        own if own and not (len(own) == 1 and type(own[0]) is str and not own[0]) else _IN_NONE
        for own in lists
    ]
    items = [item for item, own in zip(ids, lists, strict=True) for _ in own]
    labelling = Labelling(list(chain.from_iterable(lists)))
    # A label that is missing is unknown, which an empty collection is not, so it leaves the choice open.
    is_known = sum(label is None for label in labelling.labels()) == sum(own is _IN_NONE for own in lists)
    kind = "members" if is_known else "ids"
    return labelling.with_ids(items, kind=kind, written=written).with_form("clusters")


def from_listed_labels(
    ids: Callable[[], list[Any]], labels: Collection[Any], may_overlap: bool
) -> Labelling | None:
    """A mapping whose values are collections. None if they are plain labels, as tuples may be."""
    if not any(map(_is_collection, set(map(type, labels if may_overlap else islice(labels, 1))))):
        return None
    values = list(labels)
    if sets.starts_with_set(values) and (own := sets.as_own_sets(ids(), values)) is not None:
        return own.with_form("mapping")
    known = [value for value in values if value is not None]
    if sets.are_composite(known):
        if may_overlap and len(known[0]) > 1:
            raise InputTypeError(
                "Equally long tuples could be labels of several parts, or each item's clusters. "
                "Pass text for labels, or lists for clusters."
            )
        return None
    are_hashable = all(issubclass(kind, Hashable) for kind in set(map(type, values)))
    if not may_overlap and are_hashable and sets.first_list(list(dict.fromkeys(known))) is None:
        return None
    return from_memberships(ids(), values).with_form("memberships")


def with_unassigned(clusters: Labelling, members: list[Any], items: Iterable[Any]) -> Labelling:
    """The same clusters, whose ids are `members`, with the other `items` in none."""
    others = list(dict.fromkeys(filterfalse(set(members).__contains__, items)))
    if not others:
        return clusters
    codes, names, _, _, written = clusters.parts()
    labelling = Labelling([*codes, *[-1] * len(others)], categories=names)
    is_text = written[1] and all(type(item) is str for item in others)
    return labelling.with_ids(members + others, kind="members", written=is_text).with_form("clusters")
