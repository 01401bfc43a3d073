"""Dask arrays and series: a table for each chunk, added up in a tree."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from ._errors import AlignmentError, ChoiceError, InputTypeError
from ._foreign import is_a
from ._forms.arrays import is_one_column, shape_error

T = TypeVar("T")

_FAN_IN = 8
_ADVICE = "Merge them into one frame first, and pass its columns."


def _is_chunked(value: object) -> bool:
    return is_a(value, "dask.array", "Array") or is_a(value, "dask.dataframe", "Series")


def chunked_columns(*inputs: Any) -> list[Any] | None:
    """The inputs that are given, if they can be counted chunk by chunk. Other Dask input is computed."""
    if "dask" not in sys.modules:
        return None
    columns = [
        value[value.columns[0]]
        if is_a(value, "dask.dataframe", "DataFrame") and len(value.columns) == 1
        else value
        for value in inputs
        if value is not None
    ]
    are_chunkable = all(_is_chunked(column) or is_a(column, "numpy", "ndarray") for column in columns)
    return columns if are_chunkable and any(map(_is_chunked, columns)) else None


def tabulate(columns: list[Any], count: Callable[..., T], merge: Callable[[list[T]], T]) -> T:
    from dask import delayed

    all_series = all(is_a(column, "dask.dataframe", "Series") for column in columns)
    chunks = _series_chunks(columns) if all_series else _array_chunks(columns)
    tables = [delayed(partial(_count_chunk, count))(*chunk) for chunk in zip(*chunks, strict=True)]
    while len(tables) > 1:
        tables = [delayed(merge)(tables[at : at + _FAN_IN]) for at in range(0, len(tables), _FAN_IN)]
    table: T = tables[0].compute()
    return table


def _count_chunk(count: Callable[..., T], *chunk: Any) -> T:
    try:
        return count(*chunk)
    except (AlignmentError, ChoiceError) as error:
        raise AlignmentError(
            f"Matching chunks of the Dask inputs cannot be lined up. {error.statement} {_ADVICE}"
        ) from None


def _series_chunks(columns: list[Any]) -> list[Any]:
    """Chunks that should hold the same ids. Each is then joined by id, which proves it."""
    if all(column.known_divisions for column in columns):
        if len({column.divisions for column in columns}) > 1:
            cuts = sorted({cut for column in columns for cut in column.divisions})
            columns = [
                column.repartition(divisions=cuts * 2 if len(cuts) == 1 else cuts, force=True)
                for column in columns
            ]
    elif len({column.npartitions for column in columns}) > 1:
        raise AlignmentError(f"The Dask series are cut into different chunks, at unknown ids. {_ADVICE}")
    # Optimising each series alone could fuse their chunks differently.
    return [column.to_delayed(optimize_graph=False) for column in columns]


def _array_chunks(columns: list[Any]) -> list[Any]:
    """Chunks that cover the same positions."""
    if sum(is_a(column, "dask.dataframe", "Series") for column in columns) > 1:
        raise InputTypeError("With two Dask series, the third input must be one too, so that all join by id.")
    arrays = [_as_array(column) for column in columns]
    if len(lengths := {len(array) for array in arrays}) > 1:
        raise AlignmentError(
            f"Arrays match by position, so need equal lengths, not {min(lengths):,} and {max(lengths):,}."
        )
    finest = max((array.chunks for array in arrays), key=lambda chunks: len(chunks[0]))
    return [array.rechunk(finest).to_delayed().ravel() for array in arrays]


def _as_array(column: Any) -> Any:
    import dask.array as da

    if is_a(column, "dask.dataframe", "Series"):
        # As objects, nullable integers are not cast to floats.
        plain = is_a(column.dtype, "numpy", "dtype")
        return (column if plain else column.astype(object)).to_dask_array(lengths=True)
    if is_a(column, "numpy", "ndarray"):
        column = da.from_array(column, chunks=-1, name=False)
    if not is_one_column(column):
        raise shape_error(
            column,
            "For a label image, pass array.ravel() on both sides; "
            "for one-hot rows or probabilities, array.argmax(axis=1).",
        )
    column = column[:, 0] if column.ndim == 2 else column.copy()
    return column if isinstance(column.shape[0], int) else column.compute_chunk_sizes()
