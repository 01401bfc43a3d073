"""How often the 95% intervals hold the population's value. `pytest -s` prints the rates."""

import numpy as np
import pytest
from scipy import stats

import partscore as ps

POPULATION = 20_000
SAMPLES = 400
MEASURES = ["ari", "f1", "pair_precision", "pair_recall", "nmi", "ami", "bcubed_precision", "bcubed_f1"]


def noisy(gt, share, random):
    return np.where(random.random(len(gt)) < share, random.permutation(gt), gt)


def population(kind, random):
    """The ground truth and two partitions."""
    if kind == "mostly singletons":
        gt = random.integers(0, 2 * POPULATION, POPULATION)
    else:
        shares = np.ones(5) if kind == "balanced" else 1 / np.arange(1, 31) ** 1.5
        gt = random.choice(len(shares), POPULATION * 20, p=shares / shares.sum())
    return gt, noisy(gt, 0.15, random), noisy(gt, 0.2, random)


@pytest.mark.parametrize(
    ("kind", "n"),
    [
        ("balanced", 40),
        ("balanced", 300),
        ("balanced", 3000),
        ("skewed", 40),
        ("skewed", 300),
        ("skewed", 3000),
        ("mostly singletons", 1000),
        ("mostly singletons", 4000),
    ],
)
def test_intervals_cover_or_are_declined(kind, n):
    random = np.random.default_rng(n)
    gt, a, b = population(kind, random)
    truth, truth_b = (ps.compare(labels, gt=gt).scores(MEASURES) for labels in (a, b))
    hits = {(what, measure): [] for what in ("interval", "difference") for measure in MEASURES}
    for _ in range(SAMPLES):
        items = random.choice(len(gt), n, replace=False)
        result = ps.compare(a[items], gt=gt[items])
        for measure in MEASURES:
            gap = ps.difference(a[items], b[items], gt=gt[items], measure=measure)
            for what, found, value in (
                ("interval", result.interval(measure), truth[measure]),
                ("difference", gap, truth[measure] - truth_b[measure]),
            ):
                if found.low is not None:
                    hits[what, measure].append(found.low <= value <= found.high)
    print(
        f"\n{kind}, {n} items",
        *(f"{what} {m}: {sum(held)}/{len(held)}" for (what, m), held in hits.items()),
        sep="\n  ",
    )
    assert len(hits["interval", "ari"]) >= 0.8 * SAMPLES
    assert {key: np.mean(held) for key, held in hits.items() if held and np.mean(held) < 0.9} == {}


def test_replicate_runs_get_welchs_interval():
    random = np.random.default_rng(1)
    gt = random.integers(0, 4, 300)
    a, b = ([noisy(gt, share, random) for _ in range(runs)] for share, runs in ((0.2, 6), (0.3, 9)))
    scores = [[ps.ari(run, gt) for run in runs] for runs in (a, b)]
    welch = stats.ttest_ind(*scores, equal_var=False)
    found = ps.difference(a, np.array(b), gt=gt)
    assert found.value / found.standard_error == pytest.approx(welch.statistic, rel=1e-12)
    assert found.p_value == pytest.approx(2 * stats.t.sf(welch.statistic, int(welch.df)), rel=1e-6)
    assert found.high == pytest.approx(
        found.value + stats.t.ppf(0.975, int(welch.df)) * found.standard_error, rel=1e-9
    )
    assert "between runs" in found.covers
