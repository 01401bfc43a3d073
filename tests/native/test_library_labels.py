"""Times and categories keep their own labels, and items' scores come back as frames."""

import gc
import pickle
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import partscore as ps

DAYS = np.array(["2020-01-01", "NaT", "2021-03-04", "2020-01-01", "1900-01-01"], "M8[D]")
TIMES = DAYS.astype("M8[us]")
COLUMNS = {
    "days": DAYS,
    "swapped bytes": TIMES.astype(">M8[us]"),
    "durations": DAYS - DAYS[0],
    "pandas": pd.Series(TIMES),
    "pandas zone": pd.Series(TIMES).dt.tz_localize("Europe/Paris"),
    "pandas durations": pd.Series(TIMES - TIMES[0]),
    "pandas periods": pd.Series(TIMES).dt.to_period("M"),
    "Arrow": pa.array(TIMES),
    "Arrow dates": pa.chunked_array([DAYS[:2], DAYS[2:]]),
    "polars dates": pl.Series(DAYS),
    "polars zone": pl.Series(TIMES).dt.replace_time_zone("Europe/Paris"),
}


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_times_are_their_own_labels(column):
    labels, gt = column.to_pylist() if hasattr(column, "to_pylist") else list(column), [0, 0, 1, 0, 2]
    with pytest.raises(ps.ChoiceError, match="missing for 1 item"):
        ps.ari(column, gt)
    result = ps.compare(column, gt=gt, missing="drop")
    for table in result.table, pickle.loads(pickle.dumps(result)).table:
        assert set(table) == {(labels[0], 0, 2), (labels[2], 1, 1), (labels[4], 2, 1)}
        assert set(map(type, table.clusters)) == {type(labels[0])}
    assert ps.compare(column, gt=gt, missing="drop", noise="drop", noise_label=labels[0]).n == 2


def in_each_library(array):
    return [
        array,
        array.dictionary_encode(),
        pl.Series(array),
        pd.Series(pd.arrays.ArrowExtensionArray(array)),
    ]


@pytest.mark.parametrize("kind", [pa.timestamp, pa.duration, pa.time64])
def test_a_time_is_one_label_in_any_unit_and_nanoseconds_count(kind):
    coarse, gt = pa.array([5, 5, 9, 9]).cast(kind("us")), [0, 0, 1, 1]
    for column in in_each_library(coarse.cast(kind("ns"))):
        assert ps.Table.from_chunks([(column, gt), (coarse, gt)]).shape == (2, 2)
        assert ps.compare(column, gt=gt, noise="drop", noise_label=coarse[0].as_py()).n == 2
    for column in in_each_library(pa.array([5000, 5000, 5001, 5001]).cast(kind("ns"))):
        assert ps.compare(ps.compare(column, gt=gt).table).ari == 1


def test_the_hour_that_daylight_saving_repeats_is_two_hours():
    hours = pd.date_range("2021-10-31 00:30", periods=2, freq="h", tz="UTC").tz_convert("Europe/London")
    for column in in_each_library(pa.array(hours.as_unit("us").repeat(2))):
        result = ps.compare(column, gt=[0, 0, 1, 1])
        assert result.ari == pickle.loads(pickle.dumps(result)).ari == ps.compare(result.table).ari == 1
        assert [result.items(cluster=hour) for hour in result.table.clusters] == [[0, 1], [2, 3]]


def test_large_integers_beside_none_keep_their_digits_in_frames():
    labels, gt = [2**53, 2**53 + 1, None, None], [0, 0, 1, 1]
    assert ps.compare_by(gt, gt=gt, by=labels).to_pandas().index[:2].tolist() == labels[:2]
    assert set(labels[:2]) < set(ps.Table.from_labels(labels, gt).to_pandas().index)


def test_categories_that_come_and_go_keep_their_own_names():
    for number in range(200):
        labels = pd.Categorical.from_codes([1, 1, 2], ["unused", f"b{number}", f"a{number}"])
        assert ps.Table.from_labels(labels[:2], [0, 0]).clusters == [f"b{number}"]
        assert ps.Table.from_labels(labels, [0, 0, 0]).clusters == [f"b{number}", f"a{number}"]
        gc.collect(0)


def test_chunks_may_share_a_dictionary_or_not():
    words = pa.array(["a", "b", "c", "d"])
    dictionaries = [words[:2], words[:2], words[2:], words[:2], pa.array(["b", "a"])]
    chunks = [pa.DictionaryArray.from_arrays([0, 0, 1], dictionary) for dictionary in dictionaries]
    column = pa.chunked_array(chunks)
    expected = Counter(column.to_pylist())
    assert {label: count for label, _, count in ps.Table.from_labels(column, [0] * 15)} == expected
    slices = [(chunk.to_pandas().array[at : at + 1], [0]) for chunk in chunks for at in range(3)]
    assert {label: count for label, _, count in ps.Table.from_chunks(slices)} == expected


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(300),
        pd.RangeIndex(900, 0, -3, name="id"),
        pd.Index([f"cell {at}" for at in range(300)]),
        pd.MultiIndex.from_product([range(30), list("abcdefghij")]),
    ],
    ids=type,
)
@pytest.mark.parametrize("noise", ["cluster", "drop"])
def test_item_scores_equal_pandas_own(index, noise):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"cluster": random.integers(-1, 9, 300), "gt": random.choice(list("xyz"), 300)}, index
    )
    rows = ps.compare(frame["cluster"], gt=frame["gt"], noise=noise).item_scores()
    kept = frame[(frame["cluster"] >= 0) | (noise != "drop")]
    both, size = (kept.groupby(by)["gt"].transform("size") for by in (["cluster", "gt"], "cluster"))
    for _ in range(2):
        found = rows.to_pandas()
        assert found["id"].tolist() == found.index.tolist() == rows["id"] == kept.index.tolist()
        assert found["precision"].tolist() == (both / size).tolist()
        assert found["gt_class"].tolist() == kept["gt"].tolist()
        assert found.dtypes[["cluster", "gt_class"]].tolist() == kept.dtypes.tolist()
        # The frame is the user's own to change.
        found.iloc[0] = found.iloc[1]


def test_a_ranking_of_covers_has_float_columns():
    frame = ps.compare_many([[{0, 1}, {1, 2}]], gt=[{0, 1}, {2}], overlap="keep").to_pandas()
    assert frame["ari"].dtype == float
    assert frame["ari"].isna().all()


@pytest.mark.parametrize("last", [5, 77])
def test_a_long_column_of_few_times_keeps_their_order_and_a_late_one(last):
    days = np.append(np.random.default_rng(0).permutation(np.arange(300_000) % 9), last)
    times = days.astype("M8[D]").astype("M8[us]")
    table = ps.Table.from_labels(times, days)
    assert table.clusters == list(dict.fromkeys(times))
    assert {(time, day) for time, day, _ in table} == set(zip(times, days.tolist(), strict=True))
