"""What holds for every interval. How often they cover is in native/test_coverage.py."""

import math
import random

import pytest

import corpus
import partscore as ps

MEASURES = ["ari", "f1", "rand", "ami", "nmi", "vi", "bcubed_f1"]


@pytest.mark.parametrize("seed", range(10))
def test_item_order_and_label_names_change_no_bit(seed):
    partition, gt = corpus.random_labels(seed, 400)
    other = [label // 2 for label in partition]
    order = random.Random(seed).sample(range(400), 400)
    a, b, truth = ([f"x{labels[at]}" for at in order] for labels in (partition, other, gt))
    for measure in MEASURES:
        assert ps.compare(a, gt=truth).interval(measure) == ps.compare(partition, gt=gt).interval(measure)
        gaps = (
            ps.difference(a, b, gt=truth, measure=measure),
            ps.difference(partition, other, gt=gt, measure=measure),
        )
        # The classes that are listed go by their names.
        renamed, plain = (gap.to_dict() | {"gained": None, "lost": None} for gap in gaps)
        assert renamed == plain


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("counts", [(3, 1, 1, 3), (2, 2, 2, 2), (4, 0, 0, 4)])
def test_a_huge_table_gets_a_narrow_interval(counts, measure):
    weights = [count * 10**11 for count in counts]
    interval = ps.compare([0, 0, 1, 1], gt=[0, 1, 0, 1], weights=weights).interval(measure)
    assert interval.low <= interval.value <= interval.high
    assert 0 < interval.high - interval.low < 1e-5


def test_a_huge_table_has_the_standard_error_of_the_delta_method():
    # With accuracy p on two equal classes, ARI is (2p - 1)².
    result = ps.compare([0, 0, 1, 1], gt=[0, 1, 0, 1], weights=[3 * 10**11, 10**11, 10**11, 3 * 10**11])
    assert result.interval().standard_error == pytest.approx(2 * math.sqrt(0.75 * 0.25 / 8e11), rel=1e-3)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("table", [[[50, 50], [50, 51]], [[60, 0], [0, 40]], [[100]], [[50, 50]]])
def test_plain_tables_are_not_declined(table, measure):
    partition, gt = corpus.labels_of((table, 1))
    interval = ps.compare(partition, gt=gt).interval(measure)
    assert interval.reason is None
    assert interval.low < interval.high


def test_the_reason_fits_the_data():
    apart, two = list(range(40)), [0, 1] * 20
    assert "alone in their cluster" in ps.compare(apart, gt=two).interval("ami").reason
    assert "alone in their class" in ps.compare(two, gt=apart).interval("nmi").reason
    assert "too few items" in ps.compare(two[:9], gt=two[:9]).interval().reason
    assert ps.compare(apart, gt=apart).interval().low <= 0


@pytest.mark.parametrize("measure", MEASURES)
def test_the_p_value_is_where_the_interval_reaches_zero(measure):
    gt = [item % 3 for item in range(300)]
    a, b = ([(label + (at < wrong)) % 3 for at, label in enumerate(gt)] for wrong in (20, 40))
    p_value = ps.difference(a, b, gt=gt, measure=measure).p_value
    gap = ps.difference(a, b, gt=gt, measure=measure, level=1 - p_value)
    assert min(abs(gap.low), abs(gap.high)) < 1e-7
    assert ps.difference(b, a, gt=gt, measure=measure).p_value == p_value


@pytest.mark.parametrize("level", [1e-300, 0.5, 1 - 2**-53])
def test_extreme_levels_give_finite_ends(level):
    partition, gt = corpus.random_labels(1, 200)
    for measure in MEASURES:
        interval = ps.compare(partition, gt=gt).interval(measure, level)
        assert -math.inf < interval.low <= interval.value <= interval.high < math.inf
