"""The matching against SciPy's assignment, on tables too large for brute force."""

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

import partscore as ps


def best(weights):
    return weights[linear_sum_assignment(weights, maximize=True)].sum()


@pytest.mark.parametrize("seed", range(150))
def test_tangled_tables(seed):
    random = np.random.default_rng(seed)
    rows, columns = random.integers(2, 300, 2)
    n = int(max(rows, columns) * random.choice([1.5, 3, 10, 100]))
    skew = random.choice([1, 2])
    partition, gt = ((random.random(n) ** skew * k).astype(int) for k in (rows, columns))
    result = ps.compare(partition, gt=gt)
    table = result.table.to_numpy()
    assert result.accuracy == best(table) / n

    a, b = table.sum(axis=1), table.sum(axis=0)
    by_chance = sum(map(min, sorted(a)[::-1], sorted(b)[::-1])) / n
    psi = (best(table / np.maximum.outer(a, b)) - by_chance) / (max(table.shape) - by_chance)
    assert result.psi == pytest.approx(max(psi, 0), abs=1e-14)
    assert result.psi == ps.compare(-gt[::-1], gt=partition[::-1]).psi


def test_psi_of_unrelated_labelings_that_need_the_auction():
    partition, gt = np.random.default_rng(0).integers(0, 1500, (2, 45_000))
    result = ps.compare(partition, gt=gt)
    table = result.table.to_numpy()
    a, b = table.sum(axis=1), table.sum(axis=0)
    by_chance = np.minimum(np.sort(a), np.sort(b)).sum() / len(gt)
    psi = (best(table / np.maximum.outer(a, b)) - by_chance) / (1500 - by_chance)
    assert result.psi == pytest.approx(psi, abs=1e-14)
    assert result.psi == ps.compare(-gt[::-1], gt=partition[::-1]).psi
