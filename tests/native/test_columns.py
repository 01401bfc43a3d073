"""Columns of every storage. The install tests also run this file with old releases of these libraries."""

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import partscore as ps

NUMBERS, TEXTS, IDS = [3, 3, 5, None, 5, 8], ["a", "a", "b", None, "b", "c"], list("uvwxyz")
GT = [0, 0, 0, 1, 1, 1]
EXPECTED = ps.ari(NUMBERS, GT, missing="singleton")
STORAGES = [
    *((NUMBERS, dtype) for dtype in ("Int64", "float64", "int64[pyarrow]", "double[pyarrow]", "category")),
    *((TEXTS, dtype) for dtype in (object, "string", "string[pyarrow]", pd.ArrowDtype(pa.large_string()))),
    (TEXTS, pd.ArrowDtype(pa.dictionary(pa.int8(), pa.string()))),
]


@pytest.mark.parametrize(("labels", "dtype"), STORAGES, ids=str)
@pytest.mark.parametrize("id_dtype", [object, "string[pyarrow]"])
def test_pandas_columns(labels, dtype, id_dtype):
    column = pd.Series(labels, dtype=dtype, index=pd.Index(IDS, dtype=id_dtype))
    truth = pd.Series(GT, index=IDS, dtype="int8[pyarrow]")[::-1]
    in_two_chunks = pd.concat([column[:2], column[2:]])
    for found, gt in (column, truth), (in_two_chunks, truth), (column.to_frame(), truth), (column.array, GT):
        assert ps.ari(found, gt, missing="singleton") == EXPECTED


@pytest.mark.parametrize("labels", [NUMBERS, TEXTS])
def test_arrow_and_polars_columns(labels):
    columns = [pa.array(labels), pa.chunked_array([labels[:2], labels[2:]]), pa.table({"label": labels})]
    for column in *columns, pa.array(labels).dictionary_encode(), pl.Series(labels), pl.DataFrame([labels]):
        assert ps.ari(column, GT, missing="singleton") == EXPECTED


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_frames_of_counts_and_runs(make):
    assert ps.Table.from_counts(make({"cluster": [0, 1], "class": ["a", "b"], "count": [2, 3]})).n == 5
    assert ps.compare_many(make({"one": GT, "other": GT[::-1]}), gt=GT)["ari"] == [1, 1]
