"""The contingency table as a value that can be built, added and stored."""

import os
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import accumulate, chain
from typing import Any

from . import _native, _stored
from ._errors import InputError, InputTypeError, LimitError
from ._foreign import frame_columns, is_a, is_chunked
from ._native import Partition
from ._types import NO_CHOICES, PartitionLike, Unmatched

_MOST_DENSE_CELLS = 100_000_000


class Unlabelled:
    """The label of items that had none of their own: the missing ones together, or one singleton.

    A singleton's label equals no other, so that it stays alone when tables are added.
    """

    __slots__ = ("_token", "number", "reason")

    def __init__(self, reason: str, number: int | None = None, token: Hashable = None) -> None:
        self.reason, self.number = reason, number
        self._token = token or (number and os.urandom(12))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unlabelled) and (self.reason, self._token) == (other.reason, other._token)

    def __hash__(self) -> int:
        return hash(self._token)

    def __repr__(self) -> str:
        return f"({self.reason})" if self.number is None else f"({self.reason} {self.number})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.unlabelled, (self.reason, self.number, self._token)


class Table:
    """How many items each cluster (a row) shares with each class (a column). Only cells with items are kept.

    Build one with a `from_` method or take a comparison's `table`, and score it with `compare(table)`.
    Iteration gives `(cluster, class, count)`, and `t1 + t2` adds by label.

    >>> table = Table.from_counts([("a", "x", 3), ("b", "x", 1)]) + Table.from_labels(["b"], ["x"])
    >>> table["b", "x"], table.n
    (2, 5)
    """

    def __init__(
        self,
        clusters: list[Any],
        classes: list[Any],
        rows: Sequence[int],
        columns: Sequence[int],
        counts: Sequence[int],
    ) -> None:
        self.clusters = clusters
        """The labels of the rows."""
        self.classes = classes
        """The labels of the columns."""
        self._rows, self._columns, self._counts = rows, columns, counts

    @classmethod
    def from_labels(
        cls,
        partition: PartitionLike,
        gt: PartitionLike,
        *,
        weights: PartitionLike | None = None,
        unmatched: Unmatched | None = None,
    ) -> "Table":
        """Counts two partitions. Missing labels are counted under None, for `compare` to treat later."""
        if is_chunked(partition) or is_chunked(gt):
            from ._dask import tabulate

            return tabulate(partition, gt, weights)
        return cls(*_native.tabulate(partition, gt, weights, (unmatched, *NO_CHOICES[1:])))

    @classmethod
    def from_chunks(cls, chunks: Iterable[tuple[PartitionLike, PartitionLike]]) -> "Table":
        """Adds up a stream of `(partition, gt)` chunks, in memory that depends only on the table."""
        total, waiting, waiting_cells = cls.merged([]), [], 0
        for partition, gt in chunks:
            waiting.append(cls.from_labels(partition, gt))
            waiting_cells += len(waiting[-1]) + 1
            # Waiting until the new cells outnumber the old keeps the total work linear.
            if waiting_cells > len(total):
                total, waiting, waiting_cells = cls.merged([total, *waiting]), [], 0
        return cls.merged([total, *waiting])

    @classmethod
    def from_counts(cls, rows: Iterable[Any]) -> "Table":
        """From `(cluster, class, count)` rows, a frame of those columns, or a mapping of pairs to counts.

        This is what `GROUP BY cluster, class` returns. Repeated pairs add up.
        """
        source: Any = rows
        if hasattr(source, "fetchall"):
            source = source.fetchall()
        if (columns := frame_columns(source)) is not None:
            fields = [getattr(column, "array", column) for _, column in columns]
        else:
            if isinstance(source, Mapping) or is_a(source, "pandas", "Series"):
                source = ((*pair, count) if isinstance(pair, tuple) else () for pair, count in source.items())
            listed = list(source)
            whole = all(
                not isinstance(row, str | Mapping | Set) and hasattr(row, "__len__") and len(row) == 3
                for row in listed
            )
            fields = [[row[at] for row in listed] for at in range(3)] if whole else []
        if len(fields) != 3:
            raise InputError("Each row must be a tuple of three values: a cluster, a class and a count.")
        clusters, classes, counts = (
            Partition(field) if isinstance(field, list) else field for field in fields
        )
        return cls.from_labels(clusters, classes, weights=counts)

    @classmethod
    def from_matrix(cls, matrix: Any) -> "Table":
        """From counts with a row for each cluster: nested lists, NumPy, SciPy sparse or a crosstab."""
        clusters = classes = None
        if is_a(matrix, "pandas", "DataFrame"):
            clusters, classes, matrix = matrix.index.tolist(), matrix.columns.tolist(), matrix.to_numpy()
            _refuse_totals(clusters, classes, matrix)
        rows, columns, counts = _matrix_cells(matrix)
        return cls.from_labels(
            Partition(rows, categories=clusters), Partition(columns, categories=classes), weights=counts
        )

    @classmethod
    def merged(cls, tables: Iterable["Table"]) -> "Table":
        """The sum of any number of tables, in one step."""
        parts = list(tables)

        def side(labels: list[list[Any]], codes: list[Sequence[int]]) -> Partition:
            starts = accumulate(map(len, labels), initial=0)
            return Partition(
                _native.shifted(list(zip(codes, starts, strict=False))), categories=list(chain(*labels))
            )

        clusters = side([part.clusters for part in parts], [part._rows for part in parts])
        classes = side([part.classes for part in parts], [part._columns for part in parts])
        return cls.from_labels(
            clusters, classes, weights=_native.shifted([(part._counts, 0) for part in parts])
        )

    def __add__(self, other: "Table") -> "Table":
        return self.merged([self, other]) if isinstance(other, Table) else NotImplemented

    def __radd__(self, zero: int) -> "Table":
        """Lets `sum` start from 0."""
        return self if zero == 0 else NotImplemented

    def as_inputs(self) -> tuple[Partition, Partition, Partition]:
        """A partition, a ground truth and weights with one entry a cell, which give this table."""
        return (
            Partition(self._rows, categories=self.clusters),
            Partition(self._columns, categories=self.classes),
            Partition(self._counts),
        )

    @property
    def n(self) -> int:
        return sum(self._counts)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.clusters), len(self.classes)

    def __len__(self) -> int:
        """The number of cells that have items."""
        return len(self._counts)

    def __iter__(self) -> Iterator[tuple[Any, Any, int]]:
        for row, column, count in zip(self._rows, self._columns, self._counts, strict=True):
            yield self.clusters[row], self.classes[column], count

    @cached_property
    def _positions(self) -> list[dict[Any, int]]:
        return [{label: at for at, label in enumerate(labels)} for labels in (self.clusters, self.classes)]

    @cached_property
    def _cells(self) -> dict[tuple[Any, Any], int]:
        return {(cluster, gt_class): count for cluster, gt_class, count in self}

    def position(self, cluster: Hashable, gt_class: Hashable) -> tuple[int, int]:
        """The row and column that have these labels. An unknown label is a KeyError."""
        return self._positions[0][cluster], self._positions[1][gt_class]

    def __getitem__(self, labels: tuple[Hashable, Hashable]) -> int:
        self.position(*labels)
        return self._cells.get(labels, 0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self._cells == other._cells

    def to_scipy(self) -> Any:
        """A sparse array whose rows and columns follow `clusters` and `classes`."""
        from scipy.sparse import csr_array

        return csr_array((self._counts, (self._rows, self._columns)), shape=self.shape, dtype="int64")

    def to_numpy(self) -> Any:
        """A dense array whose rows and columns follow `clusters` and `classes`."""
        import numpy as np

        if len(self.clusters) * len(self.classes) > _MOST_DENSE_CELLS:
            raise LimitError(
                f"A dense table may have {_MOST_DENSE_CELLS:,} cells, and this is {self.shape}. Use to_scipy."
            )
        dense = np.zeros(self.shape, dtype=np.int64)
        dense[np.asarray(self._rows), np.asarray(self._columns)] = np.asarray(self._counts)
        return dense

    def to_pandas(self) -> Any:
        """A dense frame, as `pandas.crosstab` gives."""
        import pandas as pd

        index, columns = (pd.Index(labels, tupleize_cols=False) for labels in (self.clusters, self.classes))
        return pd.DataFrame(
            self.to_numpy(), index=index.rename("cluster"), columns=columns.rename("gt_class")
        )

    def __repr__(self) -> str:
        return f"<Table of {self.n:,} items: shape {self.shape}, {len(self):,} cells filled>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.table, (self.clusters, self.classes, self._rows, self._columns, self._counts)


def _matrix_cells(matrix: Any) -> tuple[Any, Any, Any]:
    """The rows, columns and counts of a matrix's entries."""
    if getattr(matrix, "ndim", 2) == 2:
        if hasattr(matrix, "tocoo"):
            sparse = matrix.tocoo()
            return sparse.row, sparse.col, sparse.data
        if is_a(matrix, "numpy", "ndarray"):
            import numpy as np

            # A masked or missing entry must reach the check on counts, so only plain zeros are skipped.
            entries = (
                np.ma.asarray(matrix).view(np.ma.MaskedArray)
                if np.ma.is_masked(matrix)
                else np.asarray(matrix)
            )
            rows, columns = np.nonzero(
                np.ma.filled(entries != 0, True) if entries.dtype != object else np.ones(entries.shape)
            )
            return rows, columns, entries[rows, columns]
        if isinstance(matrix, Sequence) and all(
            isinstance(row, Sequence) or is_a(row, "numpy", "ndarray") for row in matrix
        ):
            widths = {len(row) for row in matrix}
            if len(widths) > 1:
                raise InputError(
                    f"The rows of a matrix must be equally long, not {min(widths)} and {max(widths)}."
                )
            width = sum(widths)
            return (
                [row for row in range(len(matrix)) for _ in range(width)],
                [*range(width)] * len(matrix),
                list(chain(*matrix)),
            )
    raise InputTypeError("A matrix must have two dimensions: a row of counts for each cluster.")


def _refuse_totals(clusters: list[Any], classes: list[Any], counts: Any) -> None:
    """`crosstab(margins=True)` appends totals, which would be scored as a cluster and a class."""
    if min(counts.shape) < 2:
        return
    name, other = (
        last[0] if isinstance(last, tuple) and last else last for last in (clusters[-1], classes[-1])
    )
    if not (isinstance(name, str) and isinstance(other, str) and name == other):
        return
    if (
        (counts[-1] == counts[:-1].sum(axis=0)).all()
        and (counts[:, -1] == counts[:, :-1].sum(axis=1)).all()
        and (counts.size > 4 or name == "All")
    ):
        raise InputError(
            f"The last row and column, {name!r}, are totals. Leave them out, as margins=False does."
        )
