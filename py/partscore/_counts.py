"""The forms that a contingency table comes in."""

from collections.abc import Mapping, Sequence, Set
from itertools import chain
from typing import Any

from ._errors import InputError, InputTypeError
from ._foreign import frame_columns, is_a
from ._forms import tabular, take_apart
from ._forms.iterators import unspent
from ._native import Labelling, Purpose, Study

_NAMES_FOR_COUNTS = {
    "count",
    "counts",
    "n",
    "len",
    "size",
    "freq",
    "frequency",
    "total",
    "weight",
    "num",
    "cnt",
}


def cells_of_rows(source: Any) -> tuple[Labelling, Labelling, Labelling]:
    """The clusters, classes and counts in rows of three, a frame, a cursor or a mapping."""
    source = tabular.computed(source)
    if (columns := frame_columns(source)) is not None:
        names, fields = [name for name, _ in columns], [column for _, column in columns]
    else:
        names = [column[0] for column in getattr(source, "description", None) or ()]
        rows = _rows(source)
        names = names or [
            name for row in rows[:1] for name in getattr(row, "_fields", getattr(row, "__fields__", ()))
        ]
        are_triples = all(
            not isinstance(row, str | Mapping | Set) and hasattr(row, "__len__") and len(row) == 3
            for row in rows
        )
        fields = [[row[at] for row in rows] for at in range(3)] if are_triples else []
    if len(fields) != 3:
        raise InputError("Each row must be a tuple of three values: a cluster, a class and a count.")
    _refuse_misplaced_counts(names)
    clusters, classes, counts = (
        (Labelling(field) if isinstance(field, list) else take_apart(field).labelling).with_form("categories")
        for field in fields
    )
    return clusters, classes, counts


def _rows(source: Any) -> list[Any]:
    if hasattr(source, "fetchall"):
        return list(source.fetchall())
    if isinstance(source, Mapping) or is_a(source, "pandas", "Series"):
        return [(*pair, count) if isinstance(pair, tuple) else () for pair, count in source.items()]
    return list(unspent(source))


def _refuse_misplaced_counts(names: list[Any]) -> None:
    def names_counts(name: Any) -> bool:
        words = "".join(letter if letter.isalnum() else " " for letter in str(name).lower()).split()
        return "count" in words or (len(words) == 1 and words[0] in _NAMES_FOR_COUNTS) or words[:1] == ["n"]

    misplaced = [name for name in names[:2] if names_counts(name)]
    if misplaced and not names_counts(names[2]):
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
            names, matrix = [Labelling(axis.tolist()) for axis in matrix.axes], matrix.to_numpy()
        if is_a(matrix, "numpy", "ndarray"):
            height, width = matrix.shape
            return Study.of_matrix(take_apart(matrix.reshape(-1, 1)).labelling, [width] * height, names)
        if isinstance(matrix, Sequence) and all(map(_is_row, matrix)):
            return Study.of_matrix(Labelling(list(chain(*matrix))), list(map(len, matrix)), names)
    raise InputTypeError("A matrix must have two dimensions: a row of counts for each cluster.")


def _is_row(row: Any) -> bool:
    return (isinstance(row, Sequence) and not isinstance(row, bytes)) or getattr(row, "ndim", 0) == 1
