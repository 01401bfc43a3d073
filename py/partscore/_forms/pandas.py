"""The memory behind pandas objects."""

from typing import Any

from .._errors import AlignmentError
from .._foreign import is_a
from .._native import Labelling
from . import arrays, covers, times
from .recognised import Recognised

# By the identity of a pandas index, for as long as that lives.
_CATEGORIES: dict[int, Labelling] = {}


def from_pandas(value: Any, may_overlap: bool) -> Recognised | None:
    if is_a(value, "pandas", "Series"):
        may_be_lists = value.dtype == object or (may_overlap and value.dtype.type is list)
        if may_be_lists and (listed := covers.from_listed_labels(value.index.tolist, value, may_overlap)):
            return Recognised(listed)
        return Recognised(_labels(value.array), value.index)
    if is_a(value, "pandas", "MultiIndex"):
        return Recognised(Labelling(value.tolist()))
    if is_a(value, "pandas", "Index"):
        return Recognised(_labels(value.array))
    return Recognised(_labels(value)) if is_a(value, "pandas.api.extensions", "ExtensionArray") else None


def _labels(values: Any) -> Labelling:
    if is_a(values, "pandas", "Categorical"):
        return _categories(values.categories).taken(values.codes)
    if is_a(values, "pandas.arrays", "IntegerArray", "FloatingArray", "BooleanArray"):
        missing = values.isna()
        numbers = values.to_numpy(values.dtype.numpy_dtype, na_value=0)
        return Labelling(numbers, mask=missing.view("u1") if missing.any() else None)
    if is_a(values, "pandas.arrays", "ArrowExtensionArray"):
        return arrays.of_arrow(values.__arrow_array__())
    if is_a(values, "pandas.arrays", "NumpyExtensionArray", "PandasArray"):
        return arrays.of_vector(values.__array__())
    if is_a(values, "pandas.arrays", "DatetimeArray", "TimedeltaArray", "PeriodArray"):
        return Labelling(values.asi8).as_times(times.maker_for_pandas(values.dtype))
    return Labelling(list(values))


def _categories(index: Any) -> Labelling:
    """Read once, since the slices of one Categorical share them."""
    import weakref

    if (known := _CATEGORIES.get(id(index))) is None:
        is_text = index.inferred_type == "string"
        known = (
            _labels(index.array) if is_text else Labelling([*range(len(index))], categories=index.tolist())
        )
        _CATEGORIES[id(index)] = known
        weakref.finalize(index, _CATEGORIES.pop, id(index), None)
    return known


def index_column(index: Any) -> Any:
    """An index as a column of ids."""
    if is_a(index, "pandas", "MultiIndex") or index.hasnans:
        return index.tolist()
    if index.dtype.kind in "iu":
        return index.to_numpy(getattr(index.dtype, "numpy_dtype", None))
    if is_a(index.array, "pandas.arrays", "ArrowExtensionArray"):
        texts = arrays.exportable(index.array.__arrow_array__())
        if arrays.exports_arrow(texts) and str(texts.type) in ("string", "large_string"):
            return texts
    return index.tolist()


def join_by_position(indexes: list[Any]) -> bool:
    """Whether joining by these indexes would pair the same rows as position does."""
    first, *others = indexes
    same = all(other.dtype == first.dtype and first.equals(other) for other in others)
    return same and (not others or first.is_unique)


def refuse_swapped_levels(indexes: list[Any]) -> None:
    """The same ids with their levels in another order would join as other ids."""
    orders = list({tuple(index.names): None for index in indexes if index.nlevels > 1})
    if any(set(order) == set(orders[0]) for order in orders[1:]):
        raise AlignmentError(
            f"The indexes have the same levels in different orders. "
            f"Pass each with reorder_levels({list(orders[0])})."
        )


def owned_index(index: Any) -> Any:
    """An index that outlives the memory it was made from, which may be shared or mapped."""
    if is_a(index, "pandas", "MultiIndex"):
        codes = [level.copy() for level in index.codes]
        return type(index)(list(map(owned_index, index.levels)), codes, verify_integrity=False)
    if is_a(index, "pandas", "CategoricalIndex"):
        return type(index)(type(index.array).from_codes(index.codes.copy(), owned_index(index.categories)))
    if is_a(index.dtype, "numpy", "dtype"):
        return index.copy(deep=True)
    # Even a deep copy of an extension array may share its buffers.
    import pickle

    return pickle.loads(pickle.dumps(index))
