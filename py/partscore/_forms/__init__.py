"""Recognises what a user holds, and takes it apart into the columns that the extension reads.

Each form is known by what it is. An object that is none of them is refused, since iterating it could give
its ids, its rows or its characters as easily as its labels.
"""

from collections.abc import Callable, Mapping
from typing import Any

from .._errors import InputTypeError
from .._foreign import is_a
from .._native import Labelling, read_plain
from .._partition import Partition
from . import arrays, builtin, graphs, pandas, sets, tabular
from .recognised import Recognised

# These are also told whether clusters may overlap.
_FORMS_OF_COVERS: list[Callable[[Any, bool], Recognised | None]] = [
    pandas.from_pandas,
    tabular.from_frame,
    graphs.from_clustering,
    builtin.from_mapping,
]
_FORMS: list[Callable[[Any], Recognised | None]] = [
    arrays.from_numpy,
    tabular.from_xarray,
    arrays.from_arrow,
    builtin.from_sequence,
    arrays.from_array_like,
]

_NOT_PARTITIONS = [
    ("partscore", "Table", "A table holds both partitions. Score it with partscore.compare(table)."),
    ("networkx", "Graph", "A graph is not a partition. Pass its communities, or a node attribute."),
    ("igraph", "Graph", "A graph is not a partition. Pass its communities, or a node attribute."),
    (
        "igraph",
        "Dendrogram",
        "A dendrogram holds many partitions. Choose one with its as_clustering method, or sweep them all.",
    ),
    (
        "partscore",
        "Hierarchy",
        "A hierarchy holds many partitions. Choose one with its cut method, or sweep them all.",
    ),
]


def recognise(
    value: Any, choices: Mapping[str, Any] | None = None, plain: Labelling | None = None
) -> Recognised:
    """A whole partition, or weights. `plain` is what `read_plain` has already made of it."""
    if plain is not None:
        return Recognised(plain)
    recognised = take_apart(value, may_overlap=choices is not None and choices.get("overlap") is not None)
    if not isinstance(value, Partition):
        sets.refuse_groups_as_labels(recognised.labelling.objects(), recognised.labelling.size)
    return recognised


def take_apart(value: Any, may_overlap: bool = False) -> Recognised:
    """`recognise`, for values that may be only some of a partition's labels."""
    if isinstance(value, Partition):
        return Recognised(value._labelling)
    if (labelling := read_plain(value)) is not None:
        return Recognised(labelling)
    value = tabular.computed(value)
    # Asked of a Series itself, hasattr would hash its whole index.
    if hasattr(type(value), "tocoo"):
        raise InputTypeError(
            "A sparse matrix is not a partition. If it is one-hot, with a row for each item, "
            "pass matrix.argmax(axis=1)."
        )
    for cover_form in _FORMS_OF_COVERS:
        if (recognised := cover_form(value, may_overlap)) is not None:
            return recognised
    for form in _FORMS:
        if (recognised := form(value)) is not None:
            return recognised
    raise InputTypeError(_why_not(value))


def _why_not(value: Any) -> str:
    for module, name, message in _NOT_PARTITIONS:
        if is_a(value, module, name):
            return message
    refusal = f"{type(value).__name__} is not a partition or its weights."
    if hasattr(value, "labels_"):
        return f"{refusal} Pass its labels_."
    return (
        f"{refusal} Pass a mapping from ids to labels, a collection of sets, or a list or array "
        "with one label for each item, in the same order on both sides."
    )
