"""Frames and labelled arrays, which hold their labels beside other things."""

from typing import Any

from .._errors import InputTypeError
from .._foreign import frame_columns, is_a
from . import arrays, pandas
from .recognised import Recognised


def computed(value: Any) -> Any:
    """A Dask collection as the pandas or NumPy object that it stands for."""
    is_lazy = is_a(value, "dask.array", "Array") or is_a(
        value, "dask.dataframe", "Series", "DataFrame", "Index"
    )
    return value.compute() if is_lazy else value


def from_frame(value: Any, may_overlap: bool) -> Recognised | None:
    if (columns := frame_columns(value)) is None:
        return None
    if len(columns) == 1:
        [(_, only)] = columns
        return pandas.from_pandas(only, may_overlap) or Recognised(arrays.of_arrow(only))
    if is_a(value, "pandas", "DataFrame"):
        by_id, in_order = 'frame.set_index("id")["label"]', "If the index identifies the items"
    else:
        by_id, in_order = (
            "a dict from its ids to its labels",
            "Only if both sides list the items in one order",
        )
    raise InputTypeError(
        f"A partition is one column, but this frame has {len(columns)}. If a column identifies the items, "
        f"pass {by_id}, so that they are joined by it. {in_order}, pass the labels alone."
    )


def from_xarray(value: Any) -> Recognised | None:
    if not is_a(value, "xarray", "DataArray"):
        return None
    labelling, items = arrays.of_array(value.to_numpy()), value.dims[0]
    if items in value.indexes:
        return Recognised(labelling, value.indexes[items])
    if names := [name for name, coordinate in value.coords.items() if items in coordinate.dims]:
        raise InputTypeError(
            f"The coordinate {names[0]!r} may identify the items, but it is not their index. To join by "
            f"it, pass array.set_index({{{items!r}: {names[0]!r}}}); to go by position, pass array.values."
        )
    return Recognised(labelling)
