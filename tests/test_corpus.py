"""The stored cases, which include the sizes that break 32- and 64-bit arithmetic."""

import pytest

import corpus
import oracle
import partscore as ps

FOUR = ("nmi", "ami", "ari", "f1")


@pytest.mark.parametrize("case", corpus.SCORES + corpus.KARATE, ids=corpus.name_of)
def test_stored_case(case):
    blocks = corpus.blocks_of(case)
    partition, gt = corpus.labels_of(*blocks)
    scores = ps.compare(partition, gt=gt).scores("all")
    assert oracle.faults({measure: scores[measure] for measure in case["scores"]}, case["scores"]) == {}
    assert oracle.faults(scores, oracle.Oracle(*blocks)) == {}

    four = tuple(scores[measure] for measure in FOUR)
    assert tuple(getattr(ps, measure)(partition, gt) for measure in FOUR) == four
    assert ps.gt_metrics(dict(enumerate(partition)), dict(enumerate(gt))) == four


@pytest.mark.parametrize("size", [65_536, 65_537, 70_000])
@pytest.mark.parametrize("shape", ["large clusters", "many clusters"])
def test_sizes_around_the_square_root_of_two_to_the_32(shape, size):
    blocks = {
        "large clusters": [([[size, 0], [1, size]], 1)],
        "many clusters": [([[1, 1], [0, 1]], size // 2), ([[2]], 1)],
    }[shape]
    partition, gt = corpus.labels_of(*blocks)
    assert oracle.faults(ps.compare(partition, gt=gt).scores("all"), oracle.Oracle(*blocks)) == {}
