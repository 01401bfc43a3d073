"""Python's own collections and buffers."""

import io
from collections.abc import ItemsView, Iterator, Mapping, Sequence, Set, ValuesView
from typing import Any

from .._errors import InputTypeError
from .._foreign import is_a
from .._native import Labelling, read_plain
from . import covers, sets
from .iterators import unspent
from .recognised import Recognised

_CONTROL_BYTES = bytes(range(32))


def from_mapping(value: Any, may_overlap: bool) -> Recognised | None:
    if isinstance(value, Mapping):
        value = value if type(value) is dict else dict(value.items())
        listed = covers.from_listed_labels(lambda: list(value), value.values(), may_overlap)
        return Recognised(listed or read_plain(value) or Labelling.of_dict(value))
    if isinstance(value, ItemsView) or is_a(value, "networkx.classes.reportviews", "NodeDataView"):
        entries = list(value)
        ids, labels = [entry[0] for entry in entries], [entry[1] for entry in entries]
        listed = covers.from_listed_labels(lambda: ids, labels, may_overlap)
        return Recognised(listed or Labelling(labels).with_ids(ids))
    return None


def refuse_files(value: Any) -> None:
    """Text, bytes and open files are sequences too, but of characters or lines."""
    if isinstance(value, str) or hasattr(value, "__fspath__"):
        raise InputTypeError(
            "A string or path is not a partition. To score a file, use partscore.read(path)."
        )
    is_open = isinstance(value, io.IOBase) or hasattr(value, "readline") or is_a(value, "_csv", "Reader")
    if is_open or _is_content(value):
        raise InputTypeError(
            "A file or its content is not a partition. To score it, use partscore.read(file). "
            "Only if each byte is one item's label, pass list(data)."
        )


def _is_content(value: Any) -> bool:
    """Whether bytes hold text or wider numbers, and not one label each."""
    if isinstance(value, memoryview) and value.format == "B":
        top = value[:4096].tobytes()
        return b"\n" in top and min(top) >= ord("\t") and max(top) > ord(" ")
    if not isinstance(value, bytes | bytearray):
        return False
    # Small numbers are control characters, of which no file consists.
    are_wider = len(value) >= 16 and any(value) and not any(value[1::2])
    return are_wider or bool(value.translate(None, _CONTROL_BYTES))


def from_sequence(value: Any) -> Recognised | None:
    refuse_files(value)
    if (view := _view_of(value)) is not None:
        return Recognised(Labelling(view))
    if not isinstance(value, Sequence | Iterator | Set | ValuesView):
        return None
    elements = value if type(value) is list else list(unspent(value))
    if sets.starts_with_set(elements):
        return Recognised(sets.from_sets(elements))
    if isinstance(value, Set) and elements:
        raise InputTypeError(
            "A set of labels has no order and no repeats. Pass a list, or a mapping from ids to labels."
        )
    return Recognised(Labelling(elements))


def _view_of(value: Any) -> Any:
    """The memory of a buffer of numbers."""
    try:
        view: Any = memoryview(value)
    except (TypeError, ValueError):
        return None
    if view.format in ("u", "w"):
        return None
    return view.cast("B").cast(view.format) if view.shape[1:] == (1,) else view
