"""A small table that needs no other package."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

from . import _native

_SHOWN = 20


class Rows:
    """A small table, as a comparison's `clusters`, `classes`, `item_scores` and `memberships` return it.

    `rows["size"]` is a column and `rows[0]` a row. Iteration gives the rows as dicts.

    Examples:
        >>> rows = ps.compare([0, 0, 1], gt=["a", "a", "b"]).classes()
        >>> rows["size"], rows[0]["gt_class"]
        ([2, 1], 'a')
    """

    _index: str | None = None

    def __init__(self, columns: dict[str, Sequence[Any]], index: str | None = None) -> None:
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
        return (self[at] for at in range(len(self)))

    def to_dict(self) -> dict[str, list[Any]]:
        """Each column as a list, by name."""
        return {name: self[name] for name in self._columns}

    def to_pandas(self) -> Any:
        """A frame. Rows of items are indexed by id, so they line up with the frame they came from."""
        import pandas as pd

        return pd.DataFrame(
            self.to_dict(), index=None if self._index is None else pd.Index(self[self._index])
        )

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
