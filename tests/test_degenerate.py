"""The degenerate cases have exact values at every n. Peers get them wrong only at particular sizes."""

import pytest

import corpus
import oracle
import partscore as ps

SIZES = [*range(3, 400), 1000, 4096, 65_537]
NMIS = [f"nmi{suffix}" for suffix in oracle.MEANS]
AMIS = [f"ami{suffix}" for suffix in oracle.MEANS]
OVER_A_ZERO = ["pair_correlation", "adjusted_pair_precision", "adjusted_pair_recall", "ari"]

SHAPES = {
    "one cluster": lambda n: [0] * n,
    "singletons": lambda n: list(range(n)),
    "one pair": lambda n: [0, *range(n - 1)],
    "all but one": lambda n: [0] * (n - 1) + [1],
    "twos": lambda n: [item // 2 for item in range(n)],
    "halves": lambda n: [item % 2 for item in range(n)],
}


def assert_exactly(partition, gt, expected):
    result = ps.compare(partition, gt=gt)
    assert corpus.bits({measure: result[measure] for measure in expected}) == corpus.bits(expected), len(gt)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_same_partition_renamed(shape):
    perfect = {
        measure: int(measure not in oracle.DISTANCES) for measure in oracle.DEFINITIONS if measure != "mi"
    }
    for n in [1, 2, *SIZES]:
        labels = SHAPES[shape](n)
        assert_exactly(labels, [2 * n - label for label in labels], perfect)


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape != "one cluster"])
def test_one_side_is_a_single_cluster(shape):
    zeros = dict.fromkeys(["mi", "v_measure", *NMIS, *AMIS, *OVER_A_ZERO], 0)
    for n in SIZES:
        one, other = [0] * n, SHAPES[shape](n)
        assert_exactly(one, other, zeros | {"homogeneity": 0, "completeness": 1, "pair_recall": 1})
        assert_exactly(other, one, zeros | {"homogeneity": 1, "completeness": 0, "pair_precision": 1})


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape != "singletons"])
def test_one_side_is_all_singletons(shape):
    zeros = dict.fromkeys(["f1", "jaccard", "fowlkes_mallows", *AMIS, *OVER_A_ZERO], 0)
    for n in SIZES:
        alone, other = list(range(n)), SHAPES[shape](n)
        assert_exactly(alone, other, zeros | {"pair_precision": 1, "pair_recall": 0, "homogeneity": 1})
        assert_exactly(other, alone, zeros | {"pair_precision": 0, "pair_recall": 1, "completeness": 1})


@pytest.mark.parametrize("empty", [{}, []])
def test_two_empty_inputs(empty):
    assert ps.gt_metrics(empty, empty) == (1, 1, 1, 1)


def test_a_precision_over_nothing_comes_with_a_note():
    assert len(ps.compare([0, 1, 2, 3], gt=[0, 0, 1, 1]).notes) > 0
