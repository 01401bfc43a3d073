"""The files in examples/ hold the stored karate cases."""

import csv

import corpus


def columns(name):
    with open(corpus.ROOT / "examples/karate" / name, newline="", encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    nodes, *labels = ([int(field) for field in column] for column in zip(*rows, strict=True))
    assert nodes == list(range(34))
    return labels


def test_karate_files():
    assert columns("factions.csv") == [corpus.KARATE[0]["gt"]]
    assert columns("detected.csv") == [corpus.KARATE[0]["partition"]]
    assert columns("front.csv") == [case["partition"] for case in corpus.KARATE if "front" in case["name"]]
