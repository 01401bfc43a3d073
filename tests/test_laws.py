"""Laws that hold for each measure in the catalogue, according to what its entry claims."""

import math
import random
from collections import Counter
from itertools import permutations

import pytest

import corpus
import partscore as ps
from corpus import bits

MEASURES = ps.measures()
INPUTS = [corpus.random_labels(seed, n) for n in (12, 60, 900) for seed in range(10)]
INPUTS += [corpus.labels_of((table, 1)) for table in corpus.every_table(5)]


def each(measures):
    return pytest.mark.parametrize("measure", list(measures), ids=lambda measure: measure.id)


def scores(partition, gt, **options):
    return ps.compare(partition, gt=gt, **options).scores("all")


@pytest.fixture(scope="module")
def forwards():
    return [scores(partition, gt) for partition, gt in INPUTS]


@pytest.fixture(scope="module")
def backwards():
    return [scores(gt, partition) for partition, gt in INPUTS]


@each(MEASURES)
def test_the_entry_is_complete(measure):
    assert all([measure.name, measure.family, measure.meaning, measure.formula, measure.citation])


@each(MEASURES)
def test_range(measure, forwards, backwards):
    huge = [corpus.random_table(seed, 10**10) for seed in range(12)]
    values = [each[measure.id] for each in forwards + backwards]
    values += [ps.compare(ps.Table.from_matrix(table))[measure.id] for table in huge]
    values = [value for value in values if value is not None]
    assert all(map(math.isfinite, values))
    assert measure.lower is None or min(values) >= measure.lower
    assert measure.upper is None or max(values) <= measure.upper


@each(MEASURES)
def test_symmetric_bit_for_bit_exactly_when_claimed(measure, forwards, backwards):
    same = all(bits(a)[measure.id] == bits(b)[measure.id] for a, b in zip(forwards, backwards, strict=True))
    assert same == measure.symmetric


@each(MEASURES)
def test_nothing_scores_better_than_gt_itself(measure, forwards):
    sign = 1 if measure.higher_is_better else -1
    for (_, gt), found in zip(INPUTS, forwards, strict=True):
        if found[measure.id] is not None:
            assert sign * found[measure.id] <= sign * ps.compare(gt, gt=gt)[measure.id], gt


@each(MEASURES)
def test_asking_for_one_measure_gives_the_same_bits(measure, forwards):
    for (partition, gt), found in zip(INPUTS, forwards, strict=True):
        assert bits({measure.id: ps.compare(partition, gt=gt)[measure.id]}).items() <= bits(found).items()


@pytest.mark.parametrize(
    "name", [lambda k: k, lambda k: k * 2**40, "c{}".format], ids=["dense", "spread", "text"]
)
def test_renaming_labels_changes_no_bit(name, forwards):
    rng = random.Random(0)
    for sides, found in zip(INPUTS, forwards, strict=True):
        renamed = []
        for labels in sides:
            new = rng.sample(range(max(labels) + 1), max(labels) + 1)
            renamed.append([name(new[label]) for label in labels])
        assert bits(scores(*renamed)) == bits(found), sides


def test_item_order_changes_no_bit(forwards):
    rng = random.Random(0)
    for (partition, gt), found in zip(INPUTS, forwards, strict=True):
        order = rng.sample(range(len(gt)), len(gt))
        assert bits(scores([partition[i] for i in order], [gt[i] for i in order])) == bits(found)
        assert bits(scores({i: partition[i] for i in order}, dict(enumerate(gt)))) == bits(found)


def test_weights_and_tables_equal_repetition(forwards):
    for (partition, gt), found in zip(INPUTS, forwards, strict=True):
        cells = Counter(zip(partition, gt, strict=True))
        cells[max(partition) + 1, max(gt) + 1] = 0
        clusters, classes = map(list, zip(*cells, strict=True))
        assert bits(scores(clusters, classes, weights=list(cells.values()))) == bits(found)
        assert bits(ps.compare(ps.Table.from_matrix(corpus.table_of(partition, gt))).scores("all")) == bits(
            found
        )


@each(measure for measure in MEASURES if measure.chance_corrected)
@pytest.mark.parametrize("gt", [(0, 0, 0, 1, 1, 2, 2), (0, 0, 0, 0, 0, 1, 2)])
def test_the_mean_over_every_shuffle_is_zero(measure, gt):
    partition = [0, 0, 0, 0, 1, 1, 2]
    values = [ps.compare(partition, gt=list(labels))[measure.id] for labels in set(permutations(gt))]
    assert abs(math.fsum(values) / len(values)) <= 2e-15


def test_default_scores_are_the_measures_marked_default():
    assert set(ps.compare([0, 0, 1], gt=[0, 1, 1]).scores()) == {m.id for m in MEASURES if m.default}
