"""Arrays, whose items are known by position."""

from typing import Any

from .._errors import InputTypeError
from .._foreign import is_a
from .._native import Labelling
from . import sets, times
from .recognised import Recognised

# An object that has one of these knows its items by more than position.
_IDENTITIES = ("index", "indexes", "coords", "obs_names", "row_names", "names", "keys", "subsets")


def from_numpy(value: Any) -> Recognised | None:
    return Recognised(of_array(value)) if is_a(value, "numpy", "ndarray") else None


def from_array_like(value: Any) -> Recognised | None:
    """A tensor, an HDF5 data set or the like."""
    if not hasattr(value, "__array__") or not hasattr(value, "__len__") or _knows_its_items(value):
        return None
    return Recognised(of_array(value.__array__()))


def _knows_its_items(value: Any) -> bool:
    def has(name: str) -> bool:
        found = getattr(value, name, None)
        # Sequences have an `index` method, and a tensor's `names` are those of its axes.
        is_other = (name == "index" and callable(found)) or (name == "names" and hasattr(value, "__dlpack__"))
        return found is not None and not is_other

    return any(map(has, _IDENTITIES))


def of_array(array: Any) -> Labelling:
    import numpy as np

    mask = np.ma.getmaskarray(array) if is_a(array, "numpy.ma", "MaskedArray") else None
    array = np.asarray(array)
    if not is_one_column(array):
        raise shape_error(array, _advice(array))
    array = array.reshape(-1)
    if array.dtype.kind == "O" and sets.starts_with_set(array):
        return sets.from_sets(array.tolist())
    return of_vector(array, None if mask is None else mask.reshape(-1).view("u1"))


def is_one_column(array: Any) -> bool:
    return array.ndim > 0 and array.shape[1:] in ((), (1,))


def shape_error(array: Any, advice: str) -> InputTypeError:
    return InputTypeError(f"Labels must have the shape (n,) or (n, 1), not {array.shape}. {advice}")


def _advice(array: Any) -> str:
    image = "For a label image, pass array.ravel() on both sides, with their axes in the same order."
    if array.ndim != 2 or min(array.shape) < 2:
        return image
    # The items lie along the longer axis.
    line, axis = ("row", 1) if array.shape[0] >= array.shape[1] else ("column", 0)
    top = (array if axis else array.T)[:1000]
    is_numeric = array.dtype.kind in "biuf"
    are_shares = is_numeric and ((top >= 0) & (top <= 1)).all()
    if are_shares and (abs(top.sum(axis=1) - 1) < 1e-2).all():
        return f"Each {line} sums to 1, as one-hot and probabilities do: pass array.argmax(axis={axis})."
    if is_numeric and (top % 1 != 0).any():
        return f"If each {line} holds an item's score for every cluster, pass array.argmax(axis={axis})."
    if top.shape[1] == 2 and len(set(map(str, top[:, 0]))) == len(top) > 2:
        keyed = "dict(array)" if axis else "dict(array.T)"
        return f"If the {line}s are (id, label), pass {keyed}; if matched pairs, use from_pairs. {image}"
    if are_shares:
        return (
            f"If it marks each item's clusters, some items are in several or none: pass the {line} numbers "
            'of each cluster to from_clusters, and compare with overlap="keep". '
            "If it is a mask over an image, pass array.ravel() on both sides."
        )
    return (
        image if is_numeric else "If it holds ids beside the labels, pass a dict from the ids to the labels."
    )


def of_vector(array: Any, mask: Any = None) -> Labelling:
    """A one-dimensional NumPy array, read as a list where its bytes are not its values."""
    dtype = array.dtype
    if dtype.kind in "mM":
        import numpy as np

        ticks = Labelling(array.view(f"{dtype.byteorder}i8"), mask=mask)
        return ticks.as_times(lambda ticks: np.int64(ticks).astype(dtype))
    if dtype.names or (dtype.kind != "O" and dtype.hasobject):
        return Labelling(array.tolist(), mask=mask)
    return Labelling(list(array) if dtype.char in "gG" or array.itemsize == 0 else array, mask=mask)


def from_arrow(value: Any) -> Recognised | None:
    if (exports_arrow(value) and not _knows_its_items(value)) or is_a(
        value, "pyarrow", "Array", "ChunkedArray"
    ):
        return Recognised(of_arrow(value))
    return None


def exports_arrow(value: Any) -> bool:
    return hasattr(value, "__arrow_c_array__") or hasattr(value, "__arrow_c_stream__")


def exportable(values: Any) -> Any:
    """Before version 16, pyarrow exports only single arrays."""
    is_old = is_a(values, "pyarrow", "ChunkedArray") and not hasattr(values, "__arrow_c_stream__")
    return values.combine_chunks() if is_old else values


def of_arrow(values: Any) -> Labelling:
    if (found := times.of_pyarrow(values) or times.of_polars(values)) is not None:
        return of_arrow(found.ticks).as_times(found.maker)
    if (labelling := Labelling.of_arrow(exportable(values))) is not None:
        return labelling
    if not hasattr(values, "to_pylist") and not hasattr(values, "to_list"):
        raise InputTypeError(
            "An Arrow column of labels must hold integers, floats, booleans, text or categories. "
            "If this is a table, pass one of its columns, or a mapping from its ids to its labels."
        )
    return Labelling(as_list(values))


def as_list(values: Any) -> list[Any]:
    """A column's values as Python objects."""
    if is_a(values, "numpy", "ndarray") and values.ndim == 1:
        # In pieces, between which Ctrl-C is heard.
        return [
            value for at in range(0, len(values), 1 << 16) for value in values[at : at + (1 << 16)].tolist()
        ]
    for method in ("tolist", "to_pylist", "to_list"):
        if hasattr(values, method):
            return list(getattr(values, method)())
    return list(values)
