"""Small files that a careless reader scores wrongly."""

import json
from pathlib import Path

import pytest

from native.answers import Refused, leads_to, score

FOLDER = Path(__file__).parent.parent / "cases" / "traps"
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["args"].split(".")[0])
def test_it_is_right_or_asks(case, monkeypatch):
    monkeypatch.chdir(FOLDER)
    arguments = case["args"].split()
    found = score(arguments)
    if case["mode"] == "refuse":
        message = found.message.replace(arguments[0], "").replace(arguments[-1], "")
        assert all(word in message for word in case["refused"])
        return
    expected = (case["scores"]["n"], pytest.approx(case["scores"]["ari"], abs=1e-13))
    if case["mode"] == "safe":
        assert isinstance(found, Refused) or found == expected
    else:
        assert leads_to(expected, arguments, {"read": 0, "ask": 3}[case["mode"]])
