"""Columns of times as integers, and the label that each integer stands for."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .._foreign import is_a


class Times(NamedTuple):
    ticks: Any
    maker: Callable[[int], Any]


def maker_for_pandas(dtype: Any) -> Callable[[int], Any]:
    import numpy as np
    import pandas as pd

    if is_a(dtype, "pandas", "PeriodDtype"):
        return lambda ticks: pd.Period(ordinal=ticks, freq=dtype.freq)
    if is_a(dtype, "pandas", "DatetimeTZDtype"):
        return lambda ticks: pd.Timestamp(np.int64(ticks).astype(dtype.base), tz="UTC").tz_convert(dtype.tz)
    kind = pd.Timestamp if dtype.kind == "M" else pd.Timedelta
    return lambda ticks: kind(np.int64(ticks).astype(dtype))


def of_pyarrow(values: Any) -> Times | None:
    if not is_a(values, "pyarrow", "Array", "ChunkedArray"):
        return None
    import pyarrow as pa

    kind = values.type.value_type if pa.types.is_dictionary(values.type) else values.type
    if not pa.types.is_temporal(kind) or pa.types.is_interval(kind):
        return None
    whole, shown = pa.int32() if kind.bit_width == 32 else pa.int64(), kind
    if is_finer := getattr(kind, "unit", None) == "ns":
        plain = pa.time64 if pa.types.is_time(kind) else pa.duration
        shown = pa.timestamp("us", kind.tz) if pa.types.is_timestamp(kind) else plain("us")
    maker = _exactly(lambda ticks: pa.array([ticks], whole).cast(kind).cast(shown)[0].as_py(), is_finer)
    return Times(values.cast(kind).cast(whole), maker)


def of_polars(values: Any) -> Times | None:
    if not is_a(values, "polars", "Series"):
        return None
    import polars as pl

    if (dtype := values.dtype) not in (pl.Date, pl.Datetime, pl.Duration, pl.Time):
        return None
    is_finer = dtype == pl.Time or getattr(dtype, "time_unit", None) == "ns"
    return Times(values.to_physical(), _exactly(lambda ticks: pl.Series([ticks]).cast(dtype)[0], is_finer))


def _exactly(maker: Callable[[int], Any], is_in_nanoseconds: bool) -> Callable[[int], Any]:
    """Keeps different times different, where Python's own types would make them equal."""
    from datetime import datetime, timezone

    def label(ticks: int) -> Any:
        if is_in_nanoseconds and ticks % 1000:
            return ticks
        time = maker(ticks)
        if not isinstance(time, datetime) or (offset := time.utcoffset()) is None:
            return time
        # Within one zone, the two readings of an hour that daylight saving repeats are equal.
        is_repeated = offset != time.replace(fold=1 - time.fold).utcoffset()
        return time.replace(tzinfo=timezone(offset), fold=0) if is_repeated else time

    return label
