"""Recognises other libraries' objects without importing those libraries."""

import sys
from typing import Any


def is_a(value: object, module: str, *names: str) -> bool:
    """Whether `value` is an instance of one of these classes. It cannot be if nobody imported them."""
    loaded = sys.modules.get(module)
    return loaded is not None and any(isinstance(value, getattr(loaded, name, ())) for name in names)


def frame_columns(value: Any) -> list[tuple[Any, Any]] | None:
    """The names and columns of a pandas, polars or Arrow frame."""
    if is_a(value, "pandas", "DataFrame"):
        return list(value.items())
    if is_a(value, "polars", "DataFrame"):
        return [(column.name, column) for column in value.get_columns()]
    if is_a(value, "pyarrow", "Table", "RecordBatch"):
        return list(zip(value.column_names, value.columns, strict=True))
    return None
