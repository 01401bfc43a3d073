"""The oracle is itself checked, and it covers the catalogue."""

from itertools import permutations
from math import comb

import pytest

import corpus
import oracle
import partscore as ps
from oracle import Oracle, mp


def test_it_defines_exactly_the_catalogue():
    assert sorted(oracle.DEFINITIONS) == sorted(measure.id for measure in ps.measures())


@pytest.mark.parametrize("case", corpus.SCORES + corpus.KARATE[:6], ids=corpus.name_of)
def test_it_reproduces_the_stored_scores(case):
    assert oracle.faults(case["scores"], Oracle(*corpus.blocks_of(case))) == {}


def test_its_expected_mi_is_the_mean_over_all_shuffles():
    partition, gt = [0, 0, 0, 1, 1, 2], [0, 0, 1, 1, 1, 1]
    shuffled = [Oracle((corpus.table_of(partition, labels), 1)) for labels in set(permutations(gt))]
    assert abs(sum(each.mi for each in shuffled) / len(shuffled) - shuffled[0].expected_mi) < 1e-60


def test_its_coarse_sum_over_wide_overlaps_equals_the_full_sum():
    a, b, n = 3300, 3500, 7000
    ways = [mp.binomial(a, x) * mp.binomial(n - a, b - x) * x * mp.log(x) for x in range(1200, 2100)]
    assert abs(oracle.expected_overlap_term(a, b, n) - sum(ways) / comb(n, b)) < 1e-40


@pytest.mark.parametrize("score", [0.5 + 4.5e-16, float("nan"), None])
def test_it_reports_a_wrong_score(score):
    assert list(oracle.faults({"nmi": score, "ami": 0.5}, {"nmi": 0.5, "ami": 0.5})) == ["nmi"]
