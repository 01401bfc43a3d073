"""The cases that every interface must treat alike, as Python objects and as files on the command line."""

import json

import pytest

import partscore as ps
from corpus import ROOT
from partscore.cli import main

CASES = json.loads((ROOT / "tests" / "cases" / "hosts.json").read_text())
pytestmark = pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])


def as_object(side):
    return dict(zip(side["ids"], side["labels"], strict=True)) if isinstance(side, dict) else side


def as_csv(side):
    if isinstance(side, list):
        return "label\n" + "".join(f"{label}\n" for label in side)
    rows = (f"{item},{'' if label is None else label}\n" for item, label in as_object(side).items())
    return "id,label\n" + "".join(rows)


def expected_scores(case):
    partition, gt = case["same_as"]
    return len(gt), ps.compare(partition, gt=gt).scores()


def test_objects(case):
    def score():
        return ps.compare(as_object(case["partition"]), gt=as_object(case["gt"]), **case["options"])

    if "same_as" in case:
        assert (score().n, score().scores()) == expected_scores(case)
        return
    with pytest.raises(ps.InputError, match=case.get("refused")) as caught:
        score()
    if "asks" in case:
        assert caught.value.option == case["asks"]
    if "first_answer" in case:
        assert caught.value.answers[0] == case["first_answer"]


def test_command_line(case, tmp_path, capsys):
    for side in "partition", "gt":
        (tmp_path / f"{side}.csv").write_text(as_csv(case[side]))
    flags = [
        f"--{name.replace('_', '-')}={value}"
        for name, values in case["options"].items()
        for value in (values if isinstance(values, list) else [values])
    ]
    files = [str(tmp_path / "partition.csv"), "--gt", str(tmp_path / "gt.csv")]
    status = main(["score", *files, "--format", "json", *flags])
    printed = capsys.readouterr()
    if "same_as" in case:
        [run] = json.loads(printed.out)["results"]
        assert (run["n"], run["scores"]) == expected_scores(case)
    else:
        assert status != 0
        assert case.get("refused", f"--{case.get('asks', '').replace('_', '-')} ") in printed.err
