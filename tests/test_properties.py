"""Seeded tables of every size and shape, held to the oracle at the documented accuracy."""

import random

import pytest

import corpus
import oracle
import partscore as ps

EVERY = list(oracle.DEFINITIONS)
# The oracle's fit is slow, so the larger sweeps leave reduced MI out.
CLOSED = [measure for measure in EVERY if measure != "reduced_mi"]
AMIS = [f"ami{suffix}" for suffix in oracle.MEANS]


def faults(result, measures, *blocks):
    return oracle.faults({measure: result[measure] for measure in measures}, oracle.Oracle(*blocks))


def assert_exact(table, measures):
    assert faults(ps.compare(ps.Table.from_matrix(table)), measures, (table, 1)) == {}, table


@pytest.mark.parametrize("n", range(1, 7))
def test_every_table_of_a_few_items(n):
    for table in corpus.every_table(n):
        assert_exact(table, EVERY if n <= 5 else CLOSED)


@pytest.mark.parametrize("scale", [3, 10, 40, 300, 10**4, 10**6, 10**8, 3 * 10**9, 4 * 10**10 - 1])
def test_random_tables(scale):
    for seed in range(18):
        assert_exact(corpus.random_table(seed, scale, most=4), EVERY if seed < 6 else CLOSED)


@pytest.mark.parametrize(
    "mean", [1e-6, 1e-3, 0.3, 1, 4, 11.9, 12, 12.1, 40, 255, 256, 257, 1e3, 1e5, 1e7, 1e9]
)
@pytest.mark.parametrize("n", [10**4, 10**7, 10**12])
def test_expected_information_at_each_mean_overlap(mean, n):
    """E[I] changes method with the mean overlap a * b / n of a cluster and a class."""
    rng = random.Random(f"{mean} {n}")
    mean = min(mean, n / 4)
    for skew in (1, 7, 1000):
        a = min(max(1, round((mean * n) ** 0.5 * skew)), n - 1)
        b = min(max(1, round(mean * n / a)), n - 1)
        low, high = max(0, a + b - n), min(a, b)
        for both in {low, high, max(low, min(high, round(mean))), rng.randint(low, high)}:
            assert_exact([[both, a - both], [b - both, n - a - b + both]], ["nmi", *AMIS])


@pytest.mark.parametrize("seed", range(24))
def test_many_small_clusters(seed):
    """Nearly all singletons, where AMI as usually printed loses most of its digits."""
    rng = random.Random(seed)
    blocks = [(corpus.random_table(seed + k, 2, most=3), rng.choice([1, 2, 30])) for k in range(seed % 3 + 1)]
    blocks += [([[1]], rng.choice([1, 100, 20_000])), ([[2]], rng.choice([1, 500]))]
    partition, gt = corpus.labels_of(*blocks)
    assert faults(ps.compare(partition, gt=gt), EVERY if seed < 6 else CLOSED, *blocks) == {}


@pytest.mark.parametrize(
    "sides", [corpus.staircase(60), *(corpus.random_labels(seed, 400) for seed in range(12))]
)
def test_many_distinct_cluster_sizes(sides):
    partition, gt = sides
    measures = [measure for measure in CLOSED if measure not in ("accuracy", "nca", "psi")]
    assert faults(ps.compare(partition, gt=gt), measures, (corpus.table_of(partition, gt), 1)) == {}


@pytest.mark.parametrize("seed", range(60))
def test_matchings_against_brute_force(seed):
    assert_exact(corpus.random_table(seed, [2, 9, 1000][seed // 20], most=6), ["accuracy", "nca", "psi"])
