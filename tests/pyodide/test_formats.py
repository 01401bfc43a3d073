"""Pyodide gives the native bits for the files that were written to target/containers earlier in this run."""

import json

import pytest

import corpus
import partscore as ps

FOLDER = corpus.ROOT / "target/containers"
CASES = json.loads((FOLDER / "cases.json").read_text("utf-8"))


@pytest.mark.parametrize("name", CASES["files"])
def test_each_format(name):
    found, truth = (ps.read(FOLDER / name, column) for column in ("leiden", "cell_type"))
    assert ps.compare(found, gt=truth).scores("all") == CASES["scores"]
    whole = (FOLDER / name).read_bytes()
    with pytest.raises(ValueError, match=r"damaged|not valid XML"):
        ps.read(whole[: len(whole) // 4 * 2])
