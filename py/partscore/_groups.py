"""Partitions given as groups of items, or as the links between them."""

from collections.abc import Hashable, ItemsView, Iterable, Mapping, Set
from typing import Any

from ._errors import InputError, InputTypeError
from ._foreign import frame_columns, is_a
from ._forms import arrays, builtin, covers, graphs, sets, tabular
from ._forms.iterators import unspent
from ._native import Labelling
from ._partition import Partition


def from_clusters(
    clusters: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]], items: Any = ()
) -> Partition:
    """A partition or cover from each cluster's items.

    Args:
        clusters: A list of lists, a mapping from labels to their items, or a graph library's
            clustering. To score clusters that overlap, pass `overlap="keep"` to `compare`.
        items: A collection of ids, or a ground truth that has them. Any that no cluster holds is
            added, in no cluster.

    Returns:
        A `Partition`. The clusters of a list are labelled by their positions.

    See Also:
        from_pairs: A partition from matched pairs.

    Examples:
        >>> ps.from_clusters([["a", "b"], ["c"]]).labels
        [0, 0, 1]
        >>> ps.from_clusters([["a", "b"], ["b", "c"]], items=["a", "b", "c", "d"])
        <Cover of 4 items>
    """
    source: Any = tabular.computed(clusters)
    has_items = not (isinstance(items, tuple) and not items)
    if (clustering := graphs.from_clustering(source)) is None:
        names, groups = _named_groups(source)
        labelling = sets.from_members((_elements(members, "Each cluster") for members in groups), names)
    elif clustering.labelling.has_ids:
        labelling = clustering.labelling
    else:
        labelling = clustering.labelling.with_ids(list(range(clustering.labelling.size)))
    if has_items:
        members = labelling.ids() or []
        labelling = covers.with_unassigned(
            labelling, members, arrays.as_list(_item_ids(tabular.computed(items), members))
        )
    return Partition(labelling)


def _named_groups(clusters: Any) -> tuple[list[Any] | None, Iterable[Any]]:
    if isinstance(clusters, Mapping | ItemsView) or is_a(clusters, "pandas", "Series"):
        entries = list(clusters if isinstance(clusters, ItemsView) else clusters.items())
        return [name for name, _ in entries], [members for _, members in entries]
    return None, _elements(clusters, "The clusters")


def from_pairs(pairs: Iterable[Any], items: Any = ()) -> Partition:
    """A partition from matched pairs: items that a chain of pairs connects share a cluster.

    Args:
        pairs: 2-tuples, or an array or frame of two columns. A pair of an item with itself adds only
            the item.
        items: A collection of ids, or a mapping, Series or file that has them. Any that no pair
            mentions becomes a singleton.

    Returns:
        A `Partition` with whole numbers as labels.

    See Also:
        Hierarchy.from_pairs: Pairs with scores, to be cut at any threshold.

    Examples:
        >>> ps.from_pairs([("a", "b"), ("b", "c")], items=["a", "d"]).labels
        [0, 0, 0, 1]
    """
    labelling, count = mentions(pairs, items, items_first=False)
    return Partition(labelling.components(count))


def mentions(pairs: Any, items: Any, *, items_first: bool) -> tuple[Labelling, int]:
    """The ends of the pairs, one pair after another, in one column with `items`; and how many pairs."""
    ends = _ends(tabular.computed(pairs))
    others = _item_ids(tabular.computed(items), ends)
    if is_a(ends, "numpy", "ndarray") and (alike := _like(ends, others)) is not None:
        import numpy as np

        joined = np.concatenate([alike, ends] if items_first else [ends, alike]) if len(alike) else ends
        return arrays.of_array(joined), len(ends) // 2
    ends, others = arrays.as_list(ends), arrays.as_list(others)
    return Labelling(others + ends if items_first else ends + others), len(ends) // 2


def _like(ends: Any, items: Any) -> Any:
    """The items as an array that can join these ends and lose nothing, if there is one."""
    import numpy as np

    if len(items) == 0:
        return ()
    if is_a(ends, "numpy.ma", "MaskedArray") or ends.dtype.kind not in "iu":
        return None
    if isinstance(items, range) and max(abs(items.start), abs(items.stop)) < 2**31:
        items = np.arange(items.start, items.stop, items.step)
    elif isinstance(items, list) and set(map(type, items)) == {int}:
        items = np.array(items)
    return items if type(items) is np.ndarray and np.result_type(ends, items).kind in "iu" else None


def _elements(collection: Any, what: str) -> Any:
    """The values in a collection whose order does not matter."""
    if type(collection) in (list, set, tuple, frozenset):
        return collection
    if is_a(collection, "xarray", "DataArray"):
        collection = collection.to_numpy()
    is_text = isinstance(collection, str | bytes)
    if is_text or not isinstance(collection, Iterable) or frame_columns(collection):
        raise InputTypeError(f"{what} must be a collection, not {type(collection).__name__}.")
    builtin.refuse_files(collection)
    return arrays.as_list(unspent(collection))


def _ends(pairs: Any) -> Any:
    """The two items of each pair, one pair after another, as a list or an array."""
    if is_a(pairs, "numpy", "ndarray") and pairs.shape[1:] == (2,):
        return (pairs.A if is_a(pairs, "numpy", "matrix") else pairs).reshape(-1)
    is_graph = is_a(pairs, "networkx", "Graph")
    if is_graph or (isinstance(pairs, Mapping) and not isinstance(pairs, Set)):
        advice = "its edges" if is_graph else "a list of the pairs that match"
        raise InputTypeError(f"A {type(pairs).__name__} holds more than matched pairs. Pass {advice}.")
    if is_a(pairs, "pandas", "DataFrame", "Series") and pairs.index.nlevels == 2:
        raise InputTypeError("If this index holds the pairs, pass the index of the rows that match.")
    if (columns := frame_columns(pairs)) is not None:
        return _ends_in([column for _, column in columns])
    ends: list[Any] = []
    for pair in _elements(pairs, "The pairs"):
        before = len(ends)
        if type(pair) is tuple or (isinstance(pair, Iterable) and not isinstance(pair, str | bytes)):
            ends.extend(pair.values() if isinstance(pair, Mapping) else pair)
        if len(ends) != before + 2:
            raise InputError(f"Each pair must hold two items, unlike {pair!r:.60}.")
    return ends


def _ends_in(columns: list[Any]) -> Any:
    if len(columns) != 2:
        raise InputError(
            f"Each pair must hold two items, but this frame has {len(columns)} columns. Pass the two of ids."
        )
    if all(str(getattr(column, "dtype", "")).lower().startswith("int") for column in columns):
        import numpy as np

        # A column with missing values comes out as floats or objects.
        both = np.column_stack([column.to_numpy() for column in columns])
        if both.dtype.kind == "i":
            return both.reshape(-1)
    ends: list[Any] = [None] * (2 * len(columns[0]))
    ends[0::2], ends[1::2] = map(arrays.as_list, columns)
    return ends


def _item_ids(items: Any, ends: Any) -> Any:
    if isinstance(items, range) or (is_a(items, "numpy", "ndarray") and items.ndim == 1):
        return items
    if isinstance(items, Partition):
        # A file's ids are text, but they also stand for the integers that they spell.
        ids = items._labelling.ids(numbers=not any(isinstance(end, str) for end in ends[:1]))
        return range(len(items)) if ids is None else ids
    if is_a(items, "xarray", "DataArray") and items.ndim == 1:
        items = items.to_series()
    if is_a(items, "pandas", "DataFrame") and items.shape[1] == 1:
        items = items.iloc[:, 0]
    if is_a(items, "pandas", "Series"):
        return _index_or_values(items, ends)
    return _elements(items, "items")


def _index_or_values(series: Any, ends: Any) -> Any:
    """A Series is either a ground truth, with the ids in its index, or a column of ids."""
    index, values = series.index.tolist(), series.tolist()
    mentioned = set(arrays.as_list(ends))
    in_index, in_values = (len(mentioned.intersection(ids)) for ids in (index, values))
    if in_index != in_values:
        return index if in_index > in_values else values
    if len(set(values)) < len(values):
        return index
    if index == list(range(len(index))) or set(index) == set(values):
        return values
    raise InputError(
        "Either the index or the values of this Series could be the items. Pass .index or .array."
    )
