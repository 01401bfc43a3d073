"""Rows for h5ad, Parquet and xlsx files, as whole processes."""

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
import polars as pl

from . import shapes
from .interfaces import _SCRIPTS, _folder, _run, _seconds
from .shapes import MILLION
from .timing import Limit, Row, Times

_GENES = 1000


def _cells(n: int) -> pd.DataFrame:
    rng = np.random.default_rng(n)
    barcodes = rng.choice(np.frombuffer(b"ACGT", "S1"), (n, 24)).view("S24").ravel().astype(str)
    found, truth = shapes.labels("balanced", 30, n)
    columns = {
        "leiden": pd.Categorical(found.astype(str)),
        "cell_type": pd.Categorical(truth).map("type {}".format),
    }
    return pd.DataFrame(columns, index=pd.Index(barcodes, dtype=object))


@cache
def _file(suffix: str) -> Path:
    path = Path(_folder().name, f"cells.{suffix}")
    cells = _cells(MILLION // 10 if suffix == "xlsx" else MILLION)
    if suffix == "h5ad":
        anndata.AnnData(obs=cells, var=pd.DataFrame(index=map(str, range(_GENES)))).write_h5ad(path)
        with h5py.File(path, "a") as file:
            # 4 GB that take no room on the disk, as nobody here reads them.
            file.create_dataset("X", (MILLION, _GENES), "f4")[-1, -1] = 1
    elif suffix == "parquet":
        pl.from_pandas(cells.rename_axis("barcode").reset_index()).write_parquet(path)
    else:
        cells.rename_axis("barcode").to_excel(path, engine="xlsxwriter")
    return path


def _score(suffix: str) -> list[object]:
    columns = ["--column", "leiden", "--gt-column", "cell_type"]
    return [sys.executable, "-m", "partscore", "score", _file(suffix), *columns, "--format", "json"]


def rows() -> Iterator[Row]:
    def row(work: str, suffix: str, against: str, target: float) -> Row:
        def measure() -> Times:
            return Times(
                *_seconds(_score(suffix), [sys.executable, _SCRIPTS / "read_container.py", _file(suffix)])
            )

        return Row(f"`partscore score x.{suffix}`{work}, whole process", against, target, measure)

    yield row(" with an `X` of 4 GB", "h5ad", "h5py only reading the index and the two columns", 2)
    yield row("", "parquet", "polars only reading and counting", 1.5)
    yield row(", 100,000 rows", "xlsx", "`pandas.read_excel` with calamine", 2)


def limits() -> Iterator[Limit]:
    def peak() -> float:
        return int(_run(sys.executable, _SCRIPTS / "peak_memory.py", *_score("h5ad"))) / MILLION

    yield Limit("`partscore score x.h5ad` with an `X` of 4 GB, peak memory", "MB", 300, peak)
