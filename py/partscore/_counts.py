"""The forms that a contingency table comes in."""

from collections.abc import Mapping, Sequence, Set, Sized
from itertools import chain
from operator import itemgetter
from typing import Any

from ._errors import InputError, InputTypeError
from ._foreign import frame_columns, is_a
from ._forms import sets, tabular, take_apart
from ._forms.iterators import unspent
from ._native import Labelling, Purpose, Study

_WORDS_FOR_COUNTS = {"count", "counts", "freq", "frequency", "cnt"}
_STARTS_OF_COUNTS = {"n", "num"}
_NAMES_FOR_COUNTS = {"len", "size", "total", "weight", "number", "cells", "items", "records", "rows"}


def cells_of_rows(source: Any) -> tuple[Labelling, Labelling, Labelling]:
    """The clusters, classes and counts in rows of three, a frame, a cursor or a mapping."""
    source = tabular.computed(source)
    if is_a(source, "pandas", "DataFrame") and None not in (source.index.name, source.columns.name):
        raise InputError("This frame is a crosstab. Pass it to Table.from_matrix.")
    if (columns := frame_columns(source)) is not None:
        names, fields = [name for name, _ in columns], [column for _, column in columns]
    else:
        names = [column[0] for column in getattr(source, "description", None) or ()]
        rows = _rows(source)
        names = names or [
            name for row in rows[:1] for name in getattr(row, "_fields", getattr(row, "__fields__", ()))
        ]
        kinds = set(map(type, rows))
        are_sequences = all(
            issubclass(kind, Sized) and not issubclass(kind, str | bytes | Mapping | Set) for kind in kinds
        )
        are_triples = are_sequences and set(map(len, rows)) <= {3}
        fields = [list(map(itemgetter(at), rows)) for at in range(3)] if are_triples else []
    if len(fields) != 3:
        raise InputError("Each row must be a tuple of three values: a cluster, a class and a count.")
    _refuse_misplaced_counts(names)
    clusters, classes, counts = (
        (Labelling(field) if isinstance(field, list) else take_apart(field).labelling).with_form("categories")
        for field in fields
    )
    sets.refuse_nan_parts(clusters.objects() + classes.objects())
    return clusters, classes, counts


def _rows(source: Any) -> list[Any]:
    if hasattr(source, "fetchall"):
        return list(source.fetchall())
    if isinstance(source, Mapping) or is_a(source, "pandas", "Series"):
        return [(*pair, count) if isinstance(pair, tuple) else () for pair, count in source.items()]
    return list(unspent(source))


def _names_counts(name: Any) -> bool:
    import re

    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", str(name))]
    if not words or words[0] in _STARTS_OF_COUNTS:
        return bool(words)
    return " ".join(words) in _NAMES_FOR_COUNTS or not _WORDS_FOR_COUNTS.isdisjoint(words)


def _refuse_misplaced_counts(names: list[Any]) -> None:
    misplaced = [name for name in names[:2] if _names_counts(name)]
    if misplaced and not _names_counts(names[2]):
        raise InputError(
            f"The column {misplaced[0]!r} seems to hold the counts, which must come last. "
            "Put the columns in the order cluster, class, count, or rename that one."
        )


def study_of_matrix(matrix: Any) -> Study:
    matrix = tabular.computed(matrix)
    if getattr(matrix, "ndim", 2) == 2:
        if hasattr(matrix, "tocoo"):
            sparse = matrix.tocoo()
            rows, columns, counts = (
                take_apart(part).labelling for part in (sparse.row, sparse.col, sparse.data)
            )
            return Study([("", rows)], columns, counts, {}, Purpose.Tabulate)
        names: list[Labelling | None] = [None, None]
        if is_a(matrix, "pandas", "DataFrame"):
            _refuse_columns_of_labels(matrix)
            names, matrix = [Labelling(axis.tolist()) for axis in matrix.axes], matrix.to_numpy()
        if is_a(matrix, "numpy", "ndarray"):
            height, width = matrix.shape
            return Study.of_matrix(take_apart(matrix.reshape(-1, 1)).labelling, [width] * height, names)
        if isinstance(matrix, Sequence) and all(map(_is_row, matrix)):
            first = getattr(matrix[0], "index", None) if matrix else None
            if any(is_a(row, "pandas", "Series") and not row.index.equals(first) for row in matrix):
                raise InputError("These rows name different classes. Pass pd.DataFrame(rows).fillna(0).")
            return Study.of_matrix(Labelling(list(chain(*matrix))), list(map(len, matrix)), names)
    raise InputTypeError("A matrix must have two dimensions: a row of counts for each cluster.")


def _refuse_columns_of_labels(frame: Any) -> None:
    if frame.shape[1] == 3 and _names_counts(frame.columns[2]) and not _names_counts(frame.columns[0]):
        raise InputError("This frame has rows of cluster, class and count. Pass it to Table.from_counts.")
    # Only reset_index leaves the columns of a crosstab named and its rows not.
    is_reset = is_a(frame.index, "pandas", "RangeIndex") and frame.index.name is None
    if is_reset and frame.columns.name is not None:
        raise InputError(f"The clusters seem to be a column. Pass frame.set_index({frame.columns[0]!r}).")


def _is_row(row: Any) -> bool:
    return (isinstance(row, Sequence) and not isinstance(row, bytes)) or getattr(row, "ndim", 0) == 1
