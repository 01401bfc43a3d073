"""The dendrograms of SciPy, scikit-learn and igraph."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .._errors import InputTypeError
from .._foreign import is_a
from .._native import Hierarchy
from .numbers import floats

_WHAT = "The entries of a linkage"


class Dendrogram(NamedTuple):
    hierarchy: Hierarchy
    graph: Any = None
    """The igraph graph whose vertices are its items."""


def recognise(value: Any) -> Dendrogram:
    if is_a(value, "igraph", "Dendrogram"):
        graph = getattr(value, "_graph", None)
        items = value._nitems if graph is None else graph.vcount()
        return Dendrogram(_of_rows(value.merges, 2, items), graph)
    if hasattr(value, "children_") and hasattr(value, "n_leaves_"):
        rows = value.children_.tolist()
        if not hasattr(value, "distances_"):
            return Dendrogram(_of_rows(rows, 2, value.n_leaves_))
        with_heights = [[*row, height] for row, height in zip(rows, value.distances_.tolist(), strict=True)]
        return Dendrogram(_of_rows(with_heights, 3, value.n_leaves_))
    if is_a(value, "numpy", "ndarray") and value.shape[1:] == (4,):
        return Dendrogram(Hierarchy.of_linkage(floats(value.reshape(-1, 1), _WHAT)[0], 4, None))
    if isinstance(value, list | tuple) and all(hasattr(row, "__len__") and len(row) == 4 for row in value):
        return Dendrogram(_of_rows(value, 4, None))
    shape = f" of shape {value.shape}" if hasattr(value, "shape") else ""
    raise InputTypeError(
        f"This {type(value).__name__}{shape} is not a linkage. Pass the four columns that SciPy's linkage "
        "returns, a fitted AgglomerativeClustering, or an igraph dendrogram."
    )


def _of_rows(rows: Sequence[Any], width: int, items: int | None) -> Hierarchy:
    return Hierarchy.of_linkage(floats([entry for row in rows for entry in row], _WHAT)[0], width, items)
