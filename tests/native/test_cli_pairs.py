"""Files of pairs on the command line."""

import json
from pathlib import Path

import pytest

import partscore as ps
from native.test_cli import document, in_folder, run  # noqa: F401

PREDICTIONS = """match_weight,match_probability,source_dataset_l,source_dataset_r,unique_id_l,unique_id_r
6.6,0.99,shop,bank,1,2
2.0,0.8,shop,bank,2,1
-2.0,0.2,shop,bank,1,1
"""


@pytest.fixture(autouse=True)
def files(in_folder):  # noqa: F811
    Path("pairs.csv").write_text("one,other,fit\na,b,0.9\nb,c,0.8\nc,d,0.4\nd,e,0.7\ne,f,0.95\n")
    Path("predictions.csv").write_text(PREDICTIONS)
    Path("people.csv").write_text(
        "source_dataset,unique_id,cluster\nshop,1,x\nshop,2,y\nbank,1,y\nbank,2,x\n"
    )


def test_a_sweep_has_the_librarys_bits():
    found = document("sweep pairs.csv --score-column fit --gt truth.json --measure all --curve curve.svg")
    hierarchy = ps.Hierarchy.from_pairs(list(zip("abcde", "bcdef", strict=True)), [0.9, 0.8, 0.4, 0.7, 0.95])
    expected = ps.sweep(hierarchy, gt=ps.read("truth.json"), measures="all")
    assert found["scores"] == json.loads(expected.to_json())["scores"]
    assert found["best"]["f1"] == {"row": 4, "threshold": 0.7, "clusters": 2, "value": 1}
    expected.curve().save("expected.svg")
    assert Path("curve.svg").read_bytes() == Path("expected.svg").read_bytes()


def test_each_answer_leads_from_scored_pairs_towards_their_score():
    command = "score pairs.csv --gt truth.json"
    for answer in "--layout pairs", "--score-column fit", "--threshold 0.5":
        assert f"\n  {answer}  " in run(command, status=2)[1]
        command += f" {answer}"
    assert document(command)["results"][0]["scores"]["ari"] == 1


def test_splinks_sources_join_a_ground_truth_with_two_id_columns():
    command, answer = (
        "sweep predictions.csv --gt people.csv --gt-column cluster",
        "--gt-id-column source_dataset --gt-id-column unique_id",
    )
    assert answer in run(command, status=2)[1]
    assert document(f"{command} {answer}")["best"]["ari"] == {
        "row": 2,
        "threshold": 0.8,
        "clusters": 2,
        "value": 1,
    }


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("sweep found.csv --gt truth.json", "needs pairs with a column of scores"),
        ("sweep predictions.csv --gt people.csv --threshold 0.5", "takes none"),
        ("sweep absent.csv --gt people.csv --measure psi", "has no psi"),
        ("sweep pairs.csv --gt truth.json --curve pairs.csv", "would overwrite"),
        ("explain predictions.csv --gt people.csv", "--threshold 0.5"),
        ("pairwise predictions.csv predictions.csv", "threshold"),
    ],
)
def test_refusals(arguments, words):
    assert words in run(arguments, status=2)[1]
