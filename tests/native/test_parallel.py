"""Threads, forks and Dask."""

import json
import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from distributed import Client, LocalCluster

import partscore as ps

# Enough items for several threads in every table builder and encoder.
SCORES = """
import numpy as np, partscore as ps
def scores():
    found = []
    for k, spread in (7, 1), (900, 1), (40_000, 1), (40_000, 2**40), (20, 0.5):
        partition, gt = np.random.default_rng(k).integers(0, k, (2, 700_000)) * spread
        result = ps.compare(partition, gt=gt)
        found.append([result.scores(), result.accuracy, result.interval("ami").standard_error])
    return found
"""


@pytest.fixture(scope="module")
def scores():
    namespace = {}
    exec(SCORES, namespace)
    return namespace["scores"]


@pytest.mark.parametrize("threads", ["1", "5"])
def test_the_thread_count_changes_no_bit(scores, threads):
    script = SCORES + "import json; print(json.dumps(scores()))"
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"PARTSCORE_THREADS": threads}
    )
    assert json.loads(printed) == scores()


def test_several_python_threads(scores):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: scores(), range(3))) == [scores()] * 3


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_can_use_threads(scores):
    expected, fork = scores(), multiprocessing.get_context("fork")
    child = fork.Process(target=lambda: os._exit(scores() != expected), daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0


def test_text_encoded_on_several_threads():
    labels = np.sort(np.random.default_rng(1).integers(0, 5000, 400_000))
    result = ps.compare(pa.array(labels).cast(pa.string()), gt=labels)
    assert all(cluster == str(gt_class) for cluster, gt_class, _ in result.table)


def test_an_array_that_another_thread_rewrites_never_causes_a_panic():
    random, stop = np.random.default_rng(2), threading.Event()
    labels, gt, other = random.integers(0, 50_000, (3, 400_000))

    def rewrite():
        while not stop.is_set():
            labels[:] = other
            labels[:] = gt * 2

    with ThreadPoolExecutor(1) as pool:
        pool.submit(rewrite)
        try:
            for _ in range(30):
                try:
                    assert -0.5 <= ps.ari(labels, gt) <= 1
                except ps.InputError as error:
                    assert "changed" in str(error)
        finally:
            stop.set()


@pytest.fixture(scope="module")
def cluster():
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None
        ) as workers,
        Client(workers),
    ):
        yield


random = np.random.default_rng(4)
FRAME = pd.DataFrame(
    {
        "cluster": random.integers(-1, 30, 20_000),
        "class": random.choice(["a", "b", "c", None], 20_000),
        "weight": random.integers(0, 3, 20_000),
    }
)


@pytest.mark.usefixtures("cluster")
def test_dask_arrays_with_any_chunks():
    partition, gt = FRAME["cluster"].to_numpy(), FRAME["weight"].to_numpy()
    expected = ps.compare(partition, gt=gt, noise="singleton").scores("all")
    chunked = da.from_array(partition, chunks=900)
    unknown = da.from_array(gt, chunks=7000)
    for other in da.from_array(gt[:, None], chunks=3100), gt, unknown[unknown >= 0]:
        assert ps.compare(chunked, gt=other, noise="singleton").scores("all") == expected
    assert ps.gt_metrics(chunked, gt) == ps.gt_metrics(partition, gt)
    with pytest.raises(ps.AlignmentError, match="lengths"):
        ps.compare(chunked, gt=gt[1:])


@pytest.mark.usefixtures("cluster")
def test_dask_series_are_aligned_or_refused():
    frame, other = dd.from_pandas(FRAME, npartitions=7), dd.from_pandas(FRAME[::-1], npartitions=3)
    expected = ps.compare(
        FRAME["cluster"], gt=FRAME["class"], weights=FRAME["weight"], missing="drop"
    ).scores("all")
    for gt in frame["class"], other["class"], frame["class"].astype("category"):
        assert (
            ps.compare(frame["cluster"], gt=gt, weights=frame["weight"], missing="drop").scores("all")
            == expected
        )
    assert ps.ari(frame["cluster"], FRAME["weight"].to_numpy()) == ps.ari(FRAME["cluster"], FRAME["weight"])
    with pytest.raises(ps.ChoiceError, match="missing"):
        ps.compare(frame["cluster"], gt=frame["class"])
    shuffled = dd.from_pandas(FRAME.sample(frac=1, random_state=0), npartitions=7, sort=False)
    for gt in shuffled["weight"], other["weight"].clear_divisions(), frame["weight"][frame["weight"] > 0]:
        with pytest.raises(ps.AlignmentError, match="Merge them"):
            ps.compare(frame["cluster"], gt=gt)
