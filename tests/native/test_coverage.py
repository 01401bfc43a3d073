"""How often the 95% intervals hold the population's value.

`pytest -s` prints the tables of docs/significance.md. `PARTSCORE_SIMULATIONS=20` makes twenty times
as many populations.
"""

import os
from collections import defaultdict

import numpy as np
import pytest
from scipy import stats

import partscore as ps
from populations import Population, Records

SCALE = int(os.environ.get("PARTSCORE_SIMULATIONS", "1"))
COMPARED = ["ari", "f1", "ami", "nmi", "bcubed_f1"]
ESTIMATED = [
    "f1",
    "pair_precision",
    "pair_recall",
    "bcubed_precision",
    "bcubed_recall",
    "bcubed_f1",
    "cluster_recall",
]
HARD = [
    Population.of(20, 0, 0.2, ["anywhere", "nearby"], 300, reach=5),
    Population.of(50, 0, 0.2, ["anywhere", "nearby"], 1000),
    Population.of(100, 0, 0.2, ["anywhere", "nearby"], 2000),
    Population.of(2, 0, 0.878, ["anywhere", "anywhere"], 170, "ari"),
    Population.of(2, 5, 0.002, ["anywhere", "by size"], 100, "ari"),
    Population.of(200, 0, 0.002, ["anywhere", "nearby"], 100, "f1"),
    Population.of(90, 0, 0.95, ["anywhere", "nearby"], 2000),
]


def holds(interval, value):
    """None if the interval was declined."""
    return None if interval.low is None else interval.low - 1e-12 <= value <= interval.high + 1e-12


def outcomes(trial, samples):
    """Each check's results over seeded samples. A weak one is judged on ten times as many new ones."""

    def run(count, wanted):
        results = defaultdict(list)
        for key, outcome in trial(count, wanted):
            results[key].append(outcome)
        return results

    results = run(samples, lambda key: True)
    weak = {
        key for key, found in results.items() if found.count(False) > 0.06 * (len(found) - found.count(None))
    }
    return results | (run(10 * samples, weak.__contains__) if weak else {})


def rates(found):
    """The share of samples that got an interval, and the share of those that held."""
    given = len(found) - found.count(None)
    return given / len(found), found.count(True) / given if given else np.nan


def too_rare(found):
    """Whether it held less than 90% of the time. Where few intervals were given, luck is allowed for."""
    given, missed = len(found) - found.count(None), found.count(False)
    return missed > (0.1 * given if given >= 500 else stats.binom.ppf(0.99, given, 0.1))


def check_and_print(results):
    """`results` has each population's outcomes by its name."""
    print(f"\n{len(results)} populations\n| Check | Given | Held: worst population | Median |")
    for key in next(iter(results.values())):
        given, held = np.transpose([rates(found[key]) for found in results.values()])
        often = held[given >= 0.5]
        print(f"| {' '.join(key)} | {given.mean():.1%} | {often.min():.1%} | {np.median(often):.1%} |")
    failures = {
        (name, key): rates(found)
        for name, all_found in results.items()
        for key, found in all_found.items()
        if too_rare(found)
    }
    assert failures == {}


def sample_items(population, random):
    first, second = population.scores()

    def trial(count, wanted):
        for a, b, gt in population.samples(count, random):
            result = ps.compare(a, gt=gt)
            for measure, value in first.items():
                if wanted(key := ("interval", measure)):
                    yield key, holds(result.interval(measure), value)
            for measure in COMPARED:
                key, tie = ("difference", measure), ("no false winner",)
                is_tied = measure == population.tied
                if wanted(key) or (is_tied and wanted(tie)):
                    gap = ps.difference(a, b, gt=gt, measure=measure)
                    yield key, holds(gap, first[measure] - second[measure])
                    if is_tied:
                        yield tie, gap.better is None

    return outcomes(trial, 100)


def test_intervals_hold_in_every_population():
    random = np.random.default_rng(12)
    populations = HARD + [Population.at_random(random) for _ in range(50 * SCALE)]
    results = {
        f"{at}: {population.name}": sample_items(population, random)
        for at, population in enumerate(populations)
    }
    check_and_print(results)

    large = [
        found
        for found, population in zip(results.values(), populations, strict=True)
        if population.items >= 100
    ]
    for key in large[0]:
        given = [rates(found[key])[0] for found in large]
        assert np.mean(given) >= 0.9, key
        assert key[-1] not in ("ari", "f1") or min(given) == 1, key
    with_ami = np.mean([rates(found["interval", "ami"])[0] for found in large])
    print(f"AMI has an interval in {with_ami:.1%} of samples of 100 items or more.")


@pytest.mark.parametrize(("classes", "items", "most"), [(5, 300, 1.4), (5, 5000, 1.15), (30, 10_000, 1.3)])
def test_intervals_are_not_much_wider_than_the_scores_vary(classes, items, most):
    population = Population.of(classes, 0, 0.2, ["anywhere", "anywhere"], items)
    results = [ps.compare(a, gt=gt) for a, _, gt in population.samples(400, np.random.default_rng(items))]
    for measure in COMPARED:
        intervals = [result.interval(measure) for result in results]
        errors = np.array([interval.value for interval in intervals]) - population.scores()[0][measure]
        width = np.mean([interval.high - interval.low for interval in intervals])
        assert width <= most * 2 * np.quantile(abs(errors), 0.95), measure


@pytest.mark.parametrize(("classes", "items"), [(5, 1000), (100, 2000)])
def test_a_real_difference_is_found(classes, items):
    better, worse = (Population.of(classes, 0, errors, ["anywhere"] * 2, items) for errors in (0.1, 0.25))
    better.confusions[1] = worse.confusions[0]
    for a, b, gt in better.samples(10, np.random.default_rng(items)):
        for measure in COMPARED:
            gap = ps.difference(a, b, gt=gt, measure=measure)
            assert (gap.better, gap.p_value < 0.05) == ("a", True), measure


def sample_classes(records, design, draws, random):
    first, second = (
        ps.compare(partition, gt=records.gt).scores(ESTIMATED) for partition in records.partitions
    )

    def trial(count, wanted):
        for _ in range(count):
            gt = records.sample(design, draws, random)
            result = ps.compare(records.partitions[0], gt=gt, sample=design)
            for measure in ESTIMATED:
                if wanted(key := ("interval", measure)):
                    yield key, holds(result.interval(measure), first[measure])
            if wanted(key := ("difference", "f1")):
                gap = ps.difference(*records.partitions, gt=gt, sample=design, measure="f1")
                yield key, holds(gap, first["f1"] - second["f1"])

    return outcomes(trial, 50)


@pytest.mark.parametrize("design", ["uniform", "by_size"])
def test_intervals_hold_for_a_sample_of_classes(design):
    random = np.random.default_rng(len(design))
    results = {}
    for sizes in Records.SIZES * SCALE:
        records, draws = Records(random, sizes), random.choice([30, 100, 400, 1000])
        results[f"{len(results)}: {records.name}, {draws} draws"] = sample_classes(
            records, design, draws, random
        )
    check_and_print(results)
    assert all(None not in found for all_found in results.values() for found in all_found.values())


def cut_into_pieces(sizes, most):
    """Classes of these sizes, and a partition that cuts each into clusters of at most `most` items."""
    gt = np.repeat(np.arange(len(sizes)), sizes)
    return gt * 1000 + (np.arange(len(gt)) - np.searchsorted(gt, gt)) // most, gt


def sample_pieces(sizes, most, design, draws):
    (partition, gt), random = cut_into_pieces(sizes, most), np.random.default_rng(draws)
    truth = ps.compare(partition, gt=gt).scores(ESTIMATED)

    def trial(count, wanted):
        for _ in range(count):
            uniform = design == "uniform"
            drawn = random.choice(len(sizes), draws, replace=False) if uniform else random.choice(gt, draws)
            result = ps.compare(partition, gt=np.where(np.isin(gt, drawn), gt, np.nan), sample=design)
            for measure in ESTIMATED:
                if wanted(key := ("interval", measure)):
                    yield key, holds(result.interval(measure), truth[measure])

    return outcomes(trial, 50)


def test_intervals_hold_where_draws_by_size_miss_the_small_classes():
    check_and_print(
        {draws: sample_pieces([1] * 300 + [100] * 60, 50, "by_size", draws) for draws in (15, 30, 100)}
    )


@pytest.mark.parametrize("design", ["uniform", "by_size"])
def test_intervals_hold_where_the_large_classes_of_a_heavy_tail_are_cut_up(design):
    results = {}
    for seed in sorted({*range(4 * SCALE), 22}):  # In 22, draws by size often miss the one large class.
        power, draws = [2.5, 3, 2.2][seed % 3], [300, 1000, 100, 30][seed % 4]
        sizes = np.random.default_rng(seed).zipf(power, 10_000).clip(max=1000)
        results[f"{seed}: power {power}, {draws} draws"] = sample_pieces(sizes, 20, design, draws)
    check_and_print(results)


def test_a_uniform_sample_states_what_it_cannot_show():
    partition, gt = cut_into_pieces([20] * 1000 + [2000], 20)
    interval = ps.compare(partition, gt=np.where(gt < 100, gt, np.nan), sample="uniform").interval()
    assert "if no class far larger than the sampled ones was missed" in interval.covers


@pytest.mark.parametrize("design", ["uniform", "by_size"])
def test_estimates_from_a_sample_of_classes_are_centred(design):
    random = np.random.default_rng(3)
    records = Records(random, "geometric")
    partition = records.resolve(random, split=0.3, merged=0.3, lumped=0)
    results = [
        ps.compare(partition, gt=records.sample(design, 300, random), sample=design) for _ in range(200)
    ]
    for measure, value in ps.compare(partition, gt=records.gt).scores(ESTIMATED).items():
        estimates = np.array([result[measure] for result in results])
        width = np.mean([(found := result.interval(measure)).high - found.low for result in results])
        print(
            design,
            measure,
            "truth, mean, deviation, width:",
            np.round([value, estimates.mean(), estimates.std(), width], 4),
        )
        assert abs(estimates.mean() - value) < 0.25 * estimates.std(), measure
        assert width < 2 * 3.92 * estimates.std(), measure


def test_replicate_runs_get_welchs_interval():
    random = np.random.default_rng(1)
    gt = random.integers(0, 4, 300)
    for runs in (2, 3), (3, 3), (6, 9), (40, 150):
        a, b = (
            [np.where(random.random(300) < share, random.permutation(gt), gt) for _ in range(count)]
            for share, count in zip((0.2, 0.3), runs, strict=True)
        )
        welch = stats.ttest_ind(*([ps.ari(run, gt) for run in side] for side in (a, b)), equal_var=False)
        found = ps.difference(a, b, gt=gt)
        assert found.value / found.standard_error == pytest.approx(welch.statistic, rel=1e-12)
        assert found.p_value == pytest.approx(welch.pvalue, rel=1e-9, abs=0)
        assert (found.low, found.high) == pytest.approx(
            np.clip(welch.confidence_interval(), -1.5, 1.5), rel=1e-9
        )
        assert found == ps.difference(a[::-1], b[::-1], gt=gt)
        assert "between runs" in found.covers
