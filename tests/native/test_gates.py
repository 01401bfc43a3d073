"""Groups, intervals, differences and gates on the command line, and a frame's columns as runs."""

import csv
import io
import json

import numpy as np
import pandas as pd
import polars as pl
import pytest

import partscore as ps
from partscore.cli import main

RANDOM = np.random.default_rng(0)
TYPES = RANDOM.integers(4, size=400)
FRAME = pd.DataFrame(
    {
        "barcode": [f"cell{at}" for at in range(400)],
        "batch": RANDOM.choice(["x", "y", "z"], 400),
        "nCount_RNA": RANDOM.integers(500, 9000, 400).astype(float),
        "pct_mito": RANDOM.random(400),
        "leiden": np.where(RANDOM.random(400) < 0.1, 4, TYPES),
        "kmeans": np.where(RANDOM.random(400) < 0.4, 0, TYPES),
        "cell_type": TYPES + 10,
    }
)
RESULT = ps.compare(FRAME.leiden, gt=FRAME.cell_type)


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FRAME.to_csv("obs.csv", index=False)
    shuffled = FRAME.sample(frac=1, random_state=0)
    for name, columns in {
        "leiden": ["leiden"],
        "kmeans": ["kmeans"],
        "truth": ["cell_type"],
        "batched": ["batch", "leiden"],
    }.items():
        (FRAME if name == "truth" else shuffled)[["barcode", *columns]].to_csv(f"{name}.csv", index=False)

    def call(line):
        return main(line.split()), *capsys.readouterr()

    return call


@pytest.mark.parametrize(
    "files",
    [
        "obs.csv --column leiden --gt-column cell_type",
        "leiden.csv --gt obs.csv --gt-column cell_type",
        "batched.csv --gt truth.csv",
    ],
)
def test_by_a_column_of_either_file(run, files):
    expected = ps.compare_by(FRAME.leiden, gt=FRAME.cell_type, by=FRAME.batch)
    report = json.loads(run(f"score {files} --by batch --format json")[1])
    assert {row["name"]: row["scores"] for row in report["results"]} == {
        row.name: row.scores for row in expected
    }
    assert report["mean"]["ari"] == expected.mean("ari")


def test_a_groups_comparison_keeps_the_index():
    frame = FRAME.set_index("barcode")
    row = ps.compare_by(frame.leiden, gt=frame.cell_type, by=frame.batch).best()
    own = frame[frame.batch == row.name]
    assert row.comparison.annotate() == ps.compare(own.leiden, gt=own.cell_type).annotate()


def test_intervals_and_chance_in_every_format(run):
    interval, chance = RESULT.interval("nmi"), RESULT.chance()["nmi"].shuffled
    outputs = {
        format: run(f"score leiden.csv --gt truth.csv --intervals --format {format}")[1]
        for format in ("text", "markdown", "latex", "csv", "json")
    }
    [row], [report] = (
        csv.DictReader(io.StringIO(outputs.pop("csv"))),
        json.loads(outputs.pop("json"))["results"],
    )
    assert [float(row[f"nmi_{end}"]) for end in ("low", "high", "chance")] == [
        interval.low,
        interval.high,
        chance,
    ]
    assert (report["intervals"]["nmi"], report["chance"]["nmi"]["shuffled"]) == (interval.to_dict(), chance)
    assert all(
        f"{value:.4f}" in text for text in outputs.values() for value in (interval.low, interval.high, chance)
    )


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (f"--fail-under f1={RESULT.f1}", 0, ""),
        (f"--fail-under ari=0.1 --fail-under f1={np.nextafter(RESULT.f1, 1)}", 1, f"f1 is {RESULT.f1}"),
        ("kmeans.csv --fail-under accuracy=0.8 --measure ari", 1, 'run "kmeans.csv"'),
        ("--fail-under nca=0", 1, "no value"),
        ("--fail-under vi=1", 2, "distance"),
        ("--fail-under f1=95", 2, "0 to 1"),
        ("--fail-under f1=nan", 2, "MEASURE=NUMBER"),
    ],
)
def test_fail_under(run, flags, status, words):
    found, output, errors = run(f"score leiden.csv {flags} --gt truth.csv")
    assert (found, words in errors, bool(output), bool(errors)) == (status, True, status < 2, status > 0)


@pytest.mark.parametrize(
    "files",
    ["leiden.csv kmeans.csv --gt truth.csv", "obs.csv --column leiden --column kmeans --gt-column cell_type"],
)
def test_difference(run, files):
    expected = ps.difference(FRAME.leiden, FRAME.kmeans, gt=FRAME.cell_type.astype(str)).to_dict()
    assert json.loads(run(f"difference {files} --format json")[1])["difference"] == expected
    text = run(f"difference {files}")[1]
    assert (text.startswith("leiden"), "Better found by leiden" in text) == (True, True)
    first = next(csv.DictReader(io.StringIO(run(f"difference {files} --format csv")[1])))
    assert float(first["p_value"]) == expected["p_value"]
    assert run("difference leiden.csv --gt truth.csv")[0] == 2


@pytest.mark.parametrize(
    ("frame", "gt"),
    [
        (FRAME, FRAME.cell_type),
        (FRAME, FRAME.cell_type.tolist()),
        (pl.from_pandas(FRAME), pl.from_pandas(FRAME)["cell_type"]),
    ],
)
def test_a_frames_measurements_and_truth_are_not_ranked(frame, gt):
    ranking = ps.compare_many(frame, gt=gt)
    assert (ranking.names, ranking.best().name) == (["batch", "leiden", "kmeans"], "leiden")
    assert all(name in " ".join(ranking.notes) for name in ("barcode", "nCount_RNA", "pct_mito", "cell_type"))


def test_the_truths_own_words_give_it_away():
    frame = pd.DataFrame({"ct": pd.Categorical(list("BBTT")), "run": [0, 0, 1, 1]})
    assert ps.compare_many(frame, gt=frame["ct"].values).names == ["run"]


def test_a_perfect_run_is_still_ranked():
    frame = pd.DataFrame({"perfect": TYPES, "other": FRAME.kmeans, "y": TYPES})
    assert ps.compare_many(frame, gt=frame["y"].to_numpy()).names == ["perfect", "other"]
    assert ps.compare_many(frame, gt=TYPES.tolist()).names == ["perfect", "other", "y"]
