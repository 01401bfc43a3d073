"""Calls and inputs beside the usual ones, each against what a user would otherwise do."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from skimage.metrics import adapted_rand_error

import partscore as ps

from . import peers, shapes
from .growth import bytes_an_item
from .shapes import MILLION
from .timing import Call, Limit, Row, Times, best_of, in_turns, race

Calls = tuple[Call, Call]


def _single_calls(n: int, k: int) -> Times:
    arrays = shapes.labels("balanced", k, n)
    return in_turns(lambda: ps.ari(*arrays), lambda: peers.genie_ari(*arrays))


def _item_scores(k: int) -> Times:
    partition, gt = shapes.labels("balanced", k)
    frame = pd.DataFrame({"cluster": partition, "gt": gt})

    def peer() -> Any:
        both, cluster, gt_class = (
            frame.groupby(by)["gt"].transform("size") for by in (["cluster", "gt"], "cluster", "gt")
        )
        return frame.assign(precision=both / cluster, recall=both / gt_class)

    def ours() -> Any:
        return ps.compare(partition, gt=gt).item_scores().to_pandas()

    return race(lambda: ours()["recall"].iloc[-1], lambda: peer()["recall"].iloc[-1])


def _weighted(k: int) -> Times:
    partition, gt = shapes.labels("balanced", k)
    weights = np.random.default_rng(k).integers(1, 9, len(gt))

    def peer() -> Any:
        table = np.bincount(partition * k + gt, weights, k * k).reshape(k, k)
        return peers.genie_ari(table)

    return race(lambda: ps.ari(partition, gt, weights=weights), peer)


def _label_image() -> Times:
    """Squares of 40 by 40 pixels, a third of them background, against the same moved by two pixels."""
    squares = np.arange(1, 2501).reshape(50, 50) * (np.random.default_rng(0).random((50, 50)) > 1 / 3)
    truth = np.kron(squares, np.ones((40, 40), np.int64)).astype(np.int32)
    found = np.roll(truth, 2, axis=(0, 1))
    return race(
        lambda: ps.f1(found.ravel(), truth.ravel(), noise="drop", noise_label=0, noise_side="gt"),
        lambda: 1 - adapted_rand_error(truth, found)[0],  # type: ignore[no-untyped-call]
    )


def rows() -> Iterator[Row]:
    for n, k, target in (37, 4, 1), (2500, 12, 2), (1_100_000, 700, 3):
        work = f"`ari` in single calls, {shapes.describe('balanced', k, n)}"
        yield Row(work, "genieclust", target, partial(_single_calls, n, k))
    for k in 100, 100_000:
        work = f"`compare(…).item_scores().to_pandas()`, {k:,} clusters"
        yield Row(work, "three pandas `groupby().transform` calls", 2, partial(_item_scores, k))
    for k in 30, 1000:
        yield Row(
            f"`ari` with weights, {k:,} clusters", "`np.bincount`, then genieclust", 2, partial(_weighted, k)
        )
    yield Row("`f1` without the background, a label image of 2,000 by 2,000", "scikit-image", 2, _label_image)


def _psi(n: int) -> Calls:
    partition, gt = shapes.labels("independent", n // 10, n)
    return lambda: ps.compare(partition, gt=gt).psi, lambda: ps.compare(partition, gt=gt).accuracy


def _matched_items() -> Calls:
    def every_pair(n: int) -> Call:
        partition, gt = shapes.labels("balanced", n // 10, n)

        def call() -> object:
            result = ps.compare(partition, gt=gt)
            return [result.items(*pair) for pair in result.matching().items()]

        return call

    return every_pair(320_000), every_pair(32_000)


def _texts(k: int) -> list[Any]:
    names = pd.Index([f"entity {number}" for number in range(k)])
    return [pd.Categorical.from_codes(side, names) for side in shapes.labels("balanced", k)]


def _slices(sides: Any, count: int) -> list[tuple[Any, ...]]:
    step = len(sides[0]) // count
    return [tuple(side[at : at + step] for side in sides) for at in range(0, len(sides[0]), step)]


def _categorical_chunks() -> Calls:
    sides = _texts(100_000)
    chunks = _slices(sides, 100)
    return lambda: ps.Table.from_chunks(chunks), lambda: ps.Table.from_chunks([(sides[0], sides[1])])


def _arrow_chunks() -> Calls:
    whole = [pa.array(side) for side in _texts(100_000)]
    chunked = [pa.chunked_array(chunks) for chunks in zip(*_slices(whole, 100), strict=True)]
    return lambda: ps.ari(*chunked), lambda: ps.ari(*whole)


def _summed_tables() -> Calls:
    tables = [ps.Table.from_labels(*chunk) for chunk in _slices(shapes.labels("balanced", 100_000), 500)]
    return lambda: sum(tables[1:], tables[0]).shape, lambda: ps.Table.merged(tables).shape


def _tuple_labels(k: int) -> Calls:
    pairs = [[divmod(label, 37) for label in side.tolist()] for side in shapes.labels("balanced", k)]
    texts = [[f"{a},{b}" for a, b in side] for side in pairs]
    return lambda: ps.ari(*pairs), lambda: ps.ari(*texts)


def _datetimes(k: int, column: Callable[[Any], Any]) -> Calls:
    times = [side.astype("M8[D]").astype("M8[us]") for side in shapes.labels("balanced", k)]
    dates, numbers = list(map(column, times)), [column(side.view(np.int64)) for side in times]
    return lambda: ps.ari(*dates), lambda: ps.ari(*numbers)


def _difference() -> Calls:
    a, b, gt = shapes.runs(3, 10 * MILLION, MILLION)
    return lambda: ps.difference(a, b, gt=gt), lambda: ps.gt_metrics(a, gt)


def _chance() -> Calls:
    def of_table(scale: int) -> Call:
        result = ps.compare(ps.Table.from_matrix(scale * np.array([[4, 1], [2, 3]])))
        return lambda: result.chance("all")

    return of_table(MILLION), of_table(MILLION // 10)


def _ratio(make: Callable[[], Calls]) -> float:
    (ours, plain), _ = best_of(*make())
    return ours / plain


def limits() -> Iterator[Limit]:
    def limit(work: str, most: float, unit: str, make: Callable[[], Calls]) -> Limit:
        return Limit(work, f"times {unit}", most, partial(_ratio, make))

    tenth = "a tenth as many"
    for n in 400_000, MILLION:
        yield limit(
            f"`psi`, {shapes.describe('independent', n // 10, n)}", 10, "`accuracy`", partial(_psi, n)
        )
    yield limit("`items` of every matched pair, 320,000 items", 15, tenth, _matched_items)
    work = "`Table.from_chunks`, 100 slices of Categoricals, 100,000 clusters"
    yield limit(work, 2, "one chunk", _categorical_chunks)
    yield limit("`ari`, 100 Arrow chunks with one dictionary of 100,000", 2, "one chunk", _arrow_chunks)
    yield limit("`sum` of 500 tables, 100,000 clusters", 2, "`Table.merged`", _summed_tables)
    for k in 100, 100_000:
        yield limit(f"`ari`, lists of tuples, {k:,} clusters", 2, "lists of text", partial(_tuple_labels, k))
        for library, column in ("NumPy", np.asarray), ("pandas", pd.Series), ("Arrow", pa.array):
            work = f"`ari`, {library} datetimes, {k:,} clusters"
            yield limit(work, 2, "the same as integers", partial(_datetimes, k, column))
    yield limit("`difference`, 10,000,000 items, 1,000,000 clusters", 5, "`gt_metrics`", _difference)
    yield limit('`chance("all")`, a 2 by 2 table of 10,000,000 items', 1.5, tenth, _chance)
    for work, call, n, most in (
        ("compare(…).item_scores().to_pandas()", "compare(a, gt=b).item_scores().to_pandas()", MILLION, 50),
        ("difference", "difference(a, a[:], gt=b)", 10 * MILLION, 0.2),
    ):
        measure = partial(bytes_an_item, call, "balanced", 30, n)
        yield Limit(
            f"Extra memory, `{work}`, {shapes.describe('balanced', 30, n)}", "bytes an item", most, measure
        )
