"""Pyodide gives the bits that native Python wrote to target/reference.json earlier in this run."""

import json
import sys

import pytest

import corpus
import reference

NATIVE = json.loads((corpus.ROOT / "target/reference.json").read_text("utf-8"))


def test_this_is_pyodide_and_no_case_is_missing():
    assert sys.platform == "emscripten"
    assert [case["name"] for case in NATIVE] == [case["name"] for case in reference.cases()]


@pytest.mark.parametrize("case", NATIVE, ids=corpus.name_of)
def test_every_measure_has_the_native_bits(case):
    assert corpus.bits(reference.scores_of(case)) == corpus.bits(case["scores"])


def test_sweeps_have_the_native_bits():
    assert reference.swept() == json.loads((corpus.ROOT / "target/reference.sweeps").read_text("utf-8"))
