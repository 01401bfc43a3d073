"""The contingency table as a value that can be built, added and stored."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property, reduce
from typing import Any, Unpack

from . import _chunks, _contents, _counts, _dask
from ._contents import Contents
from ._errors import LimitError
from ._forms import recognise, sets
from ._forms.iterators import unspent
from ._joining import study_of
from ._native import Labelling, Purpose
from ._rows import for_pandas
from ._types import JoinOptions, PartitionLike

_MOST_DENSE_CELLS = 100_000_000


class Table:
    """How many items each cluster (a row) shares with each class (a column). Only cells with items are kept.

    Build one with a `from_` method or take a comparison's `table`, and score it with `compare(table)`.
    `table[cluster, gt_class]` is a count, iteration gives `(cluster, class, count)`, and `t1 + t2` adds
    by label. A table holds at most 10^12 items.

    Examples:
        >>> table = ps.Table.from_counts([("a", "x", 3), ("b", "x", 1)])
        >>> total = table + ps.Table.from_labels(["b"], ["x"])
        >>> total["b", "x"], total.n
        (2, 5)
    """

    def __init__(self, contents: _contents.Term) -> None:
        self._term = contents

    @property
    def _held(self) -> Contents:
        self._term = contents = _contents.settled(self._term)
        return contents

    @property
    def clusters(self) -> list[Any]:
        """The labels of the rows, as a new list."""
        return list(self._held.clusters)

    @property
    def classes(self) -> list[Any]:
        """The labels of the columns, as a new list."""
        return list(self._held.classes)

    def _checked_whole(self) -> "Table":
        """Refuses what no chunk of the labels could show alone."""
        for labels in self._held.clusters, self._held.classes:
            sets.refuse_groups_as_labels(labels, self.n)
            Labelling(labels).as_chunk().check()
        return self

    @classmethod
    def from_labels(
        cls,
        partition: PartitionLike,
        gt: PartitionLike,
        *,
        weights: PartitionLike | None = None,
        **options: Unpack[JoinOptions],
    ) -> "Table":
        """Counts two partitions. Missing labels are counted under None, for `compare` to treat later.

        Args:
            partition, gt, weights, unmatched, id_offset

        Examples:
            >>> list(ps.Table.from_labels([0, 0, 1], ["a", "a", "b"]))
            [(0, 'a', 2), (1, 'b', 1)]
        """
        if (table := of_chunked(partition, gt, weights, options)) is not None:
            return table
        study, _ = study_of([("", recognise(partition))], recognise(gt), weights, options, Purpose.Tabulate)
        return cls(_contents.of_study(study))

    @classmethod
    def from_chunks(cls, chunks: Iterable[tuple[PartitionLike, PartitionLike]]) -> "Table":
        """Adds up a stream of labels, in memory that depends only on the table.

        Args:
            chunks: Pairs of `(partition, gt)` labels. A label must mean the same in every chunk.

        Examples:
            >>> list(ps.Table.from_chunks([([0, 1], ["a", "b"]), ([0], ["a"])]))
            [(0, 'a', 2), (1, 'b', 1)]
        """
        tables = _chunks.count_all(unspent(chunks))
        first: _contents.Term = next(tables, None) or _contents.merged([])
        return cls(reduce(_contents.added, tables, first))._checked_whole()

    @classmethod
    def from_counts(cls, rows: Iterable[Any]) -> "Table":
        """A table from what `GROUP BY cluster, class` returns. Repeated pairs add up.

        Args:
            rows: `(cluster, class, count)` rows, a frame of those three columns, or a mapping of pairs
                to counts. Counts are whole and not negative.

        Examples:
            >>> ps.compare(ps.Table.from_counts([(0, "a", 5), (1, "b", 3)])).ari
            1.0
        """
        return cls(_contents.of_cells(*_counts.cells_of_rows(rows)))

    @classmethod
    def from_matrix(cls, matrix: Any) -> "Table":
        """A table from a matrix of counts.

        Args:
            matrix: Nested lists, a NumPy array, a SciPy sparse matrix or a pandas crosstab, with a row
                for each cluster and no totals. Counts are whole and not negative.

        Examples:
            >>> ps.Table.from_matrix([[5, 0], [1, 3]])[1, 0]
            1
        """
        return cls(_contents.of_study(_counts.study_of_matrix(matrix)))

    @classmethod
    def merged(cls, tables: Iterable["Table"]) -> "Table":
        """The sum of any number of `tables`, added by label in one step."""
        return cls(_contents.merged([table._held for table in unspent(tables)]))

    def __add__(self, other: "Table") -> "Table":
        return (
            type(self)(_contents.added(self._term, other._term))
            if isinstance(other, Table)
            else NotImplemented
        )

    def __radd__(self, zero: int) -> "Table":
        """Lets `sum` start from 0."""
        return self if zero == 0 else NotImplemented

    def _as_inputs(self) -> tuple[Labelling, Labelling, Labelling]:
        """A partition, a ground truth and weights with one entry a cell, which give this table."""
        clusters, classes, rows, columns, counts = self._held
        return Labelling(rows, categories=clusters), Labelling(columns, categories=classes), Labelling(counts)

    @property
    def n(self) -> int:
        """The number of items."""
        return sum(self._held.counts)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of clusters and of classes."""
        return len(self._held.clusters), len(self._held.classes)

    def __len__(self) -> int:
        """The number of cells that have items."""
        return len(self._held.counts)

    def __iter__(self) -> Iterator[tuple[Any, Any, int]]:
        clusters, classes, rows, columns, counts = self._held
        for row, column, count in zip(rows, columns, counts, strict=True):
            yield clusters[row], classes[column], count

    @cached_property
    def _positions(self) -> list[dict[Any, int]]:
        return [
            {label: at for at, label in enumerate(labels)}
            for labels in (self._held.clusters, self._held.classes)
        ]

    @cached_property
    def _cells(self) -> dict[tuple[Any, Any], int]:
        return {(cluster, gt_class): count for cluster, gt_class, count in self}

    def position(self, cluster: Hashable, gt_class: Hashable) -> tuple[int, int]:
        """The row of the label `cluster` and the column of `gt_class`. An unknown label is a KeyError."""
        return self._positions[0][cluster], self._positions[1][gt_class]

    def __getitem__(self, labels: tuple[Hashable, Hashable]) -> int:
        self.position(*labels)
        return self._cells.get(labels, 0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self._cells == other._cells

    def to_scipy(self) -> Any:
        """A sparse array whose rows and columns follow `clusters` and `classes`."""
        from scipy.sparse import csr_array

        return csr_array(
            (self._held.counts, (self._held.rows, self._held.columns)), shape=self.shape, dtype="int64"
        )

    def to_numpy(self) -> Any:
        """A dense array whose rows and columns follow `clusters` and `classes`."""
        import numpy as np

        if len(self._held.clusters) * len(self._held.classes) > _MOST_DENSE_CELLS:
            raise LimitError(
                f"A dense table may have {_MOST_DENSE_CELLS:,} cells, and this is {self.shape}. Use to_scipy."
            )
        dense = np.zeros(self.shape, dtype=np.int64)
        dense[np.asarray(self._held.rows), np.asarray(self._held.columns)] = np.asarray(self._held.counts)
        return dense

    def to_pandas(self) -> Any:
        """A dense frame, as `pandas.crosstab` gives."""
        import pandas as pd

        index, columns = (
            pd.Index(for_pandas(labels), tupleize_cols=False)
            for labels in (self._held.clusters, self._held.classes)
        )
        return pd.DataFrame(
            self.to_numpy(), index=index.rename("cluster"), columns=columns.rename("gt_class")
        )

    def __repr__(self) -> str:
        return f"<Table of {self.n:,} items: shape {self.shape}, {len(self):,} cells filled>"


def of_chunked(partition: Any, gt: Any, weights: Any, options: Any) -> Table | None:
    """The table of Dask inputs, counted where the chunks are. None for other inputs."""
    columns = _dask.chunked_columns(partition, gt, weights)
    if columns is None or options.get("id_offset") is not None:
        return None
    return Table(_dask.tabulate(columns, _chunks.count, _contents.merged))._checked_whole()
