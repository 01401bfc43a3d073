"""Takes apart whatever a user holds into the plain columns that the extension reads."""

from collections.abc import ItemsView, Iterable, Mapping, Set
from typing import Any

from . import _groups, _pandas
from ._errors import InputTypeError
from ._foreign import frame_columns, is_a, is_chunked
from ._native import Partition


class ChunkedInput(InputTypeError):
    """A Dask collection, which only some calls can take as it is."""


def adapt(value: Any, none_is_label: bool = False) -> Partition:
    """The extension calls this for everything but plain dicts, lists and integer arrays."""
    if isinstance(value, Partition):
        return value
    if is_a(value, "numpy", "ndarray"):
        return _from_array(value)
    if is_a(value, "pandas", "Series"):
        if value.dtype == object and _groups.starts_with_set(value):
            return _groups.from_set_labels(value.index.tolist(), value.tolist())
        return _pandas.labels(value.array).with_index(value.index)
    if is_a(value, "pandas", "Index") or is_a(value, "pandas.api.extensions", "ExtensionArray"):
        return _pandas.labels(value)
    if isinstance(value, Mapping):
        return _from_items(list(value), list(value.values()), none_is_label)
    if isinstance(value, ItemsView) or is_a(value, "networkx.classes.reportviews", "NodeDataView"):
        entries = list(value)
        return _from_items([entry[0] for entry in entries], [entry[1] for entry in entries], none_is_label)
    if (columns := frame_columns(value)) is not None:
        if len(columns) != 1:
            raise InputTypeError(
                f"A partition is one column, but this frame has {len(columns)}. Pick the column of labels, "
                "or score every column with partscore.compare_many."
            )
        return adapt(columns[0][1])
    if is_chunked(value):
        raise ChunkedInput(
            "This call cannot take a Dask collection. Use partscore.compare, or compute it first."
        )
    if (clustering := _from_clustering(value)) is not None:
        return clustering
    if hasattr(value, "__arrow_c_array__") or hasattr(value, "__arrow_c_stream__"):
        return Partition(value)
    if hasattr(value, "__array__"):
        return _from_array(value.__array__())
    return _from_builtin(value)


def arrow_objects(column: Any) -> list[Any]:
    """The values of an Arrow column of a type that the extension does not read."""
    for method in ("to_pylist", "to_list"):
        if hasattr(column, method):
            return list(getattr(column, method)())
    raise InputTypeError(
        "An Arrow column of labels must hold integers, floats, booleans, text or categories."
    )


def _from_items(ids: list[Any], labels: list[Any], none_is_label: bool) -> Partition:
    if labels and isinstance(labels[0], set):
        return _groups.from_set_labels(ids, labels)
    return Partition(labels, none_is_label=none_is_label).with_ids(ids)


def _from_array(array: Any) -> Partition:
    import numpy as np

    mask = np.ma.getmaskarray(array) if is_a(array, "numpy.ma", "MaskedArray") else None
    array = np.asarray(array)
    if array.shape[1:] not in ((), (1,)) or array.ndim == 0:
        raise InputTypeError(
            f"Labels must have the shape (n,) or (n, 1), not {array.shape}. For one run a row, use "
            "partscore.compare_many; for a contingency table, partscore.Table.from_matrix."
        )
    array = array.reshape(-1)
    if array.dtype.kind == "O" and _groups.starts_with_set(array):
        return _groups.from_sets(array.tolist())
    return Partition(_pandas.array_column(array), mask=None if mask is None else mask.reshape(-1).view("u1"))


def _from_clustering(value: Any) -> Partition | None:
    if is_a(value, "igraph", "Clustering"):
        labels = Partition(list(value.membership))
        vertices = value.graph.vs if hasattr(value, "graph") else None
        for name in ("_nx_name", "name"):
            if vertices is not None and name in vertices.attributes():
                return labels.with_ids(vertices[name], kind="vertex names")
        return labels
    if is_a(value, "igraph", "Cover"):
        return _groups.from_clusters(value)
    if is_a(value, "igraph", "Dendrogram"):
        raise InputTypeError("A dendrogram holds many partitions. Choose one with its as_clustering method.")
    if isinstance(getattr(value, "communities", None), list):
        return _groups.from_clusters(value.communities)
    return None


def _from_builtin(value: Any) -> Partition:
    if isinstance(value, str) or hasattr(value, "__fspath__"):
        raise InputTypeError(
            "A string or path is not a partition. To score a file, use partscore.read(path)."
        )
    if is_a(value, "partscore", "Table"):
        raise InputTypeError("A table holds both partitions. Score it with partscore.compare(table).")
    if is_a(value, "networkx", "Graph") or is_a(value, "igraph", "Graph"):
        raise InputTypeError("A graph is not a partition. Pass its communities, or a node attribute.")
    try:
        view = memoryview(value)
    except TypeError:
        pass
    else:
        if view.format not in ("u", "w"):
            return Partition(view.cast("B").cast(view.format) if view.shape == (len(view), 1) else view)  # type: ignore[call-overload]
    if not isinstance(value, Iterable):
        raise InputTypeError(
            f"{type(value).__name__} is not a partition or its weights. Pass one value an item, a mapping "
            "from ids to values, or a collection of sets."
        )
    elements = list(value)
    if _groups.starts_with_set(elements):
        return _groups.from_sets(elements)
    if isinstance(value, Set) and elements:
        raise InputTypeError(
            "A set of labels has no order and no repeats. Pass a list, or a mapping from ids to labels."
        )
    return Partition(elements)
