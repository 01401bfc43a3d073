"""Rows for whole processes, the page, JavaScript and Pyodide."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import polars as pl

from . import shapes
from .shapes import MILLION
from .timing import Limit, Row, Times, best_of

_ROOT = Path(__file__).parent.parent
_SCRIPTS = Path(__file__).parent / "scripts"
_PANDAS = "a pandas merge, then scikit-learn's ARI, NMI and AMI"


@cache
def _folder() -> TemporaryDirectory[str]:
    # Inside the checkout, where Pyodide can see it.
    return TemporaryDirectory(dir=_ROOT / "target")


def _run(*command: object, threads: int | None = None) -> str:
    environment = os.environ | ({"PARTSCORE_THREADS": str(threads)} if threads else {})
    return subprocess.check_output(list(map(str, command)), text=True, cwd=_ROOT, env=environment)


@cache
def _csv_files(n: int) -> list[Path]:
    """Two tables with text ids, each in an order of its own."""
    paths = [Path(_folder().name, f"{name}-{n}.csv") for name in ("partition", "gt")]
    ids = "cell-" + pl.Series(np.random.default_rng(n).choice(10**11, n, replace=False)).cast(pl.String)
    for seed, (path, labels) in enumerate(zip(paths, shapes.labels("balanced", 100, n), strict=True)):
        pl.DataFrame({"id": ids, "cluster": labels}).sample(fraction=1, shuffle=True, seed=seed).write_csv(
            path
        )
    return paths


def _score_command(n: int) -> list[object]:
    partition, gt = _csv_files(n)
    return [sys.executable, "-m", "partscore", "score", partition, "--gt", gt, "--format", "json"]


def _seconds(*commands: list[object]) -> list[float]:
    return best_of(*(partial(_run, *command) for command in commands))[0]


def _script(name: str) -> list[object]:
    return [sys.executable, _SCRIPTS / name, *_csv_files(MILLION)]


@cache
def _page(n: int) -> Any:
    found = json.loads(_run("node", "web/bench/run.ts", "page", *_csv_files(n), 3 if n == MILLION else 1))
    if found["ari"] != json.loads(_run(*_score_command(n)))["results"][0]["scores"]["ari"]:
        raise AssertionError("the page and the command line disagree")
    return found


def files() -> Iterator[Row]:
    def command_line(script: str) -> Times:
        return Times(*_seconds(_score_command(MILLION), _script(script)))

    def page() -> Times:
        return Times(_page(MILLION)["seconds_to_scores"], *_seconds(_script("with_pandas.py")))

    work = "`partscore score`, two CSV files, whole process"
    yield Row(work, _PANDAS, 10, lambda: command_line("with_pandas.py"))
    yield Row(
        work, "a polars script that only reads, joins and counts", 1.5, lambda: command_line("with_polars.py")
    )
    yield Row("The page, two CSV files, from drop to scores", f"{_PANDAS}, natively", 3, page)


@cache
def _array_seconds(k: int, dtype: str) -> dict[str, float]:
    """`gt_metrics` on the same arrays in each runtime."""
    paths = [Path(_folder().name, f"{name}-{k}.bin") for name in ("partition", "gt")]
    for path, labels in zip(paths, shapes.labels("balanced", k), strict=True):
        labels.astype(dtype).tofile(path)
    script = [_SCRIPTS / "time_arrays.py", {"int32": "i", "int64": "q"}[dtype], *paths]
    javascript = json.loads(_run("node", "web/bench/run.ts", "arrays", *paths, dtype))
    return {
        "native": float(_run(sys.executable, *script, threads=1)),
        "JavaScript": javascript["seconds"]["typed_array"]["gt_metrics"],
        **{
            f"Pyodide {abi}": float(_run("node", "tests/pyodide/run.js", abi, *script))
            for abi in ("2025_0", "2026_0")
        },
    }


def _peak_over_file_size() -> float:
    peak = int(_run(sys.executable, _SCRIPTS / "peak_memory.py", *_score_command(10 * MILLION)))
    return peak / sum(path.stat().st_size for path in _csv_files(10 * MILLION))


def _start_up() -> float:
    ours, bare = _seconds(_score_command(100), [sys.executable, "-c", "pass"])
    return 1000 * (ours - bare)


def _pairwise_command(n: int) -> list[object]:
    return [sys.executable, "-m", "partscore", "pairwise", *_csv_files(n), _csv_files(n)[0]]


def _tenfold(command: Callable[[int], list[object]]) -> float:
    short, long = _seconds(command(MILLION), command(10 * MILLION))
    return long / short


def _longest_task(n: int) -> float:
    return float(1000 * _page(n)["longest_task_seconds"])


def runtimes() -> Iterator[Limit]:
    def against_native(runtime: str, k: int, dtype: str) -> Limit:
        def ratio() -> float:
            return _array_seconds(k, dtype)[runtime] / _array_seconds(k, dtype)["native"]

        return Limit(
            f"{runtime}, `gt_metrics`, {dtype}, {k:,} clusters", "times native on one thread", 2, ratio
        )

    for runtime in "JavaScript", "Pyodide 2025_0", "Pyodide 2026_0":
        for dtype in "int32", "int64":
            yield from (against_native(runtime, k, dtype) for k in (30, 1000, 300_000))
    yield Limit("`partscore score`, 100 rows", "ms more than `python -c pass`", 40, _start_up)
    for name, command in ("score", _score_command), ("pairwise", _pairwise_command):
        work = f"`partscore {name}`, 10,000,000 rows"
        yield Limit(work, "times a tenth as many", 15, partial(_tenfold, command))
    yield Limit(
        "`partscore score`, 10,000,000 rows, peak memory", "times the files' size", 3, _peak_over_file_size
    )
    for n in MILLION, 5 * MILLION:
        yield Limit(
            f"The page, {n:,} rows, longest main-thread task",
            "ms (0 means under 50)",
            100,
            partial(_longest_task, n),
        )
