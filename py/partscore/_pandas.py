"""The memory behind NumPy and pandas objects."""

from typing import Any

from ._foreign import is_a
from ._native import Partition


def array_column(array: Any) -> Any:
    """A one-dimensional NumPy array as a buffer, or as a list where its bytes are not its values."""
    if array.dtype.kind != "O" and array.dtype.hasobject:
        return array.tolist()
    if array.dtype.kind in "mM" or array.dtype.char in "gG" or array.itemsize == 0:
        return list(array)
    return array


def labels(values: Any) -> Partition:
    """The labels in a pandas array or index."""
    if is_a(values, "pandas", "MultiIndex"):
        return Partition(values.tolist())
    values = getattr(values, "array", values)
    if is_a(values, "pandas", "Categorical"):
        return Partition(values.codes, categories=values.categories.tolist())
    if is_a(values, "pandas.arrays", "IntegerArray", "FloatingArray", "BooleanArray"):
        missing = values.isna()
        numbers = values.to_numpy(values.dtype.numpy_dtype, na_value=0)
        return Partition(numbers, mask=missing.view("u1") if missing.any() else None)
    if is_a(values, "pandas.arrays", "ArrowExtensionArray"):
        return Partition(values.__arrow_array__())
    if is_a(values, "pandas.arrays", "NumpyExtensionArray"):
        return Partition(array_column(values.__array__()))
    return Partition(list(values))


def index_column(index: Any) -> Any:
    if is_a(index, "pandas", "MultiIndex"):
        return index.tolist()
    if is_a(index.array, "pandas.arrays", "ArrowExtensionArray"):
        return index.array.__arrow_array__()
    return index.to_numpy() if index.dtype.kind in "iu" and not index.hasnans else index.tolist()


def join_by_position(indexes: list[Any]) -> bool:
    """Whether joining by these indexes would pair the same rows as position does."""
    first, *others = indexes
    same = all(other.dtype == first.dtype and first.equals(other) for other in others)
    return same and (not others or first.is_unique)
