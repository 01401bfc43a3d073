"""A small table that needs no other package."""

from array import array
from collections.abc import Iterator, Sequence
from typing import Any, overload

from . import _native
from ._foreign import is_a

_SHOWN = 20


class Taken:
    """The values at some places. No object is made for an item until it is read."""

    def __init__(self, values: Any, places: Sequence[int]) -> None:
        self._values, self._places = values, places

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Any]:
        if is_a(self._values, "pandas", "Index"):
            return iter(list(self.for_pandas().tolist()))
        return map(list(self._values).__getitem__, self._places)

    def __getitem__(self, at: int) -> Any:
        place = self._places[at]
        is_index = is_a(self._values, "pandas", "Index")
        return self._values[place : place + 1].tolist()[0] if is_index else self._values[place]

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def for_pandas(self) -> Any:
        import numpy as np

        if isinstance(self._places, range):
            return self._values[: len(self)]
        return for_pandas(self._values).take(np.asarray(self._places))


Column = Sequence[Any] | Taken


def for_pandas(column: Any) -> Any:
    """An array of the type that pandas would choose for the same values in a list."""
    import numpy as np
    import pandas as pd

    if isinstance(column, Taken):
        return column.for_pandas()
    if isinstance(column, range):
        return pd.RangeIndex(column)
    if isinstance(column, array):
        return np.asarray(column).astype(float if column.typecode == "d" else np.int64)
    if isinstance(column, pd.Index):
        return column
    found = pd.Series(column)
    if found.dtype == float and (found.abs() >= 2**53).any() and int in map(type, column):
        # Beside None or a float, large integers would be rounded.
        found = pd.Series(column, dtype=object)
    return found.to_numpy(copy=True) if isinstance(found.dtype, np.dtype) else found.array


class Rows:
    """A small table, as a comparison's `clusters`, `classes`, `item_scores` and `memberships` return it.

    `rows["size"]` is a column and `rows[0]` a row. Iteration gives the rows as dicts.

    Examples:
        >>> rows = ps.compare([0, 0, 1], gt=["a", "a", "b"]).classes()
        >>> rows["size"], rows[0]["gt_class"]
        ([2, 1], 'a')
    """

    _index: str | None = None

    def __init__(self, columns: dict[str, Column], index: str | None = None) -> None:
        self._columns, self._index = columns, index

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    def __len__(self) -> int:
        return len(next(iter(self._columns.values()), ()))

    @overload
    def __getitem__(self, key: str) -> list[Any]: ...
    @overload
    def __getitem__(self, key: int) -> dict[str, Any]: ...
    def __getitem__(self, key: str | int) -> list[Any] | dict[str, Any]:
        if isinstance(key, str):
            return list(self._columns[key])
        return {name: column[key] for name, column in self._columns.items()}

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (
            dict(zip(self._columns, row, strict=True)) for row in zip(*self._columns.values(), strict=True)
        )

    def to_dict(self) -> dict[str, list[Any]]:
        """Each column as a list, by name."""
        return {name: self[name] for name in self._columns}

    def to_pandas(self) -> Any:
        """A frame. Rows of items are indexed by id, so they line up with the frame they came from."""
        import numpy as np
        import pandas as pd

        columns = {name: for_pandas(column) for name, column in self._columns.items()}
        if self._index is None:
            return pd.DataFrame(columns, copy=False)
        ids = columns[self._index]
        if not isinstance(ids, pd.Index):
            ids = pd.Index(ids.tolist() if ids.dtype == object else ids)
        # A range is spelled out here and not by pandas, which would keep a copy of its own.
        is_range = isinstance(ids, pd.RangeIndex)
        columns[self._index] = (
            np.arange(ids.start, ids.stop, ids.step) if is_range else ids.to_flat_index().array.copy()
        )
        return pd.DataFrame(columns, index=ids.set_names([None] * ids.nlevels), copy=False)

    def _shown(self, html: bool) -> str:
        rows = [list(self[at].values()) for at in range(min(len(self), _SHOWN))]
        return _native.first_rows(self.columns, rows, len(self), html)

    def __repr__(self) -> str:
        return self._shown(html=False)

    def _repr_html_(self) -> str:
        return self._shown(html=True)


def by_id(ids: list[Any] | None, values: list[Any]) -> list[Any] | dict[Any, Any]:
    """A dict where every item has an id of its own, and else the list."""
    keyed = {} if ids is None else dict(zip(ids, values, strict=True))
    return keyed if len(keyed) == len(values) else values
