"""Dask arrays and series: a table for each chunk, added up in a tree."""

from typing import Any

from ._errors import AlignmentError, ChoiceError, InputTypeError
from ._foreign import is_a
from ._table import Table

_FAN_IN = 8
_ADVICE = "Merge them into one frame first, and pass its columns."


def tabulate(partition: Any, gt: Any, weights: Any) -> Table:
    from dask import delayed

    columns = [partition, gt] if weights is None else [partition, gt, weights]
    all_series = all(is_a(column, "dask.dataframe", "Series") for column in columns)
    chunks = _series_chunks(columns) if all_series else _array_chunks(columns)
    tables = [delayed(_count_chunk)(*chunk) for chunk in zip(*chunks, strict=True)]
    while len(tables) > 1:
        tables = [delayed(Table.merged)(tables[at : at + _FAN_IN]) for at in range(0, len(tables), _FAN_IN)]
    table: Table = tables[0].compute()
    return table


def _count_chunk(partition: Any, gt: Any, weights: Any = None) -> Table:
    try:
        return Table.from_labels(partition, gt, weights=weights)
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
    if not isinstance(column, da.Array) or column.shape[1:] not in ((), (1,)) or column.ndim == 0:
        raise InputTypeError(
            "Beside a Dask collection, each input must be a Dask series or an array of shape (n,) or (n, 1)."
        )
    column = column[:, 0] if column.ndim == 2 else column.copy()
    return column if isinstance(column.shape[0], int) else column.compute_chunk_sizes()
