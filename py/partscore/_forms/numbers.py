"""Columns of real numbers, as the buffers of floats that the extension reads."""

from array import array
from collections.abc import Iterable, Mapping, Set
from typing import Any

from .._errors import InputTypeError
from .._foreign import frame_columns
from . import arrays, tabular
from .iterators import unspent


def floats(values: Any, what: str) -> tuple[Any, bool]:
    """The numbers, with NaN for a missing one, and whether they had only single precision."""
    values = tabular.computed(values)
    columns = frame_columns(values)
    if columns is not None and len(columns) == 1:
        return floats(columns[0][1], what)
    if (
        columns is not None
        or isinstance(values, str | bytes | Mapping | Set)
        or not isinstance(values, Iterable)
    ):
        raise InputTypeError(
            f"{what} must be a list, array or column of numbers, not {type(values).__name__}."
        )
    if hasattr(values, "__array__"):
        import numpy as np

        found = np.asanyarray(values)
        if not arrays.is_one_column(found):
            raise InputTypeError(f"{what} must have the shape (n,), not {found.shape}.")
        if found.dtype.kind in "biuf":
            filled = np.ma.filled(found.astype("d", copy=False), np.nan)
            return np.asarray(filled).reshape(-1), found.dtype == "f"
        values = found.reshape(-1).tolist()
    listed = list(unspent(values))
    try:
        return array("d", listed), False
    except (TypeError, OverflowError):
        return array("d", [_number(value, what) for value in listed]), False


def _number(value: Any, what: str) -> float:
    if value is None or type(value).__name__ == "NAType":
        return float("nan")
    try:
        return float(array("d", [value])[0])
    except (TypeError, OverflowError):
        raise InputTypeError(f"{what} must be numbers that a float can hold, unlike {value!r:.60}.") from None
