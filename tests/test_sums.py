"""Tables that are added up, or counted a chunk at a time, against a Counter."""

import array
import pickle
import random
from collections import Counter
from functools import reduce

import pytest

import partscore as ps

FORMS = {
    "small": lambda labels: array.array("b", labels),
    "signed": lambda labels: array.array("q", [-label for label in labels]),
    "unsigned": lambda labels: array.array("Q", [2**64 - 1 - label for label in labels]),
    "text": lambda labels: list(map(str, labels)),
    "tuples": lambda labels: [(10 + label % 2, f"part {label // 2}") for label in labels],
}


def cells(table):
    return {(cluster, gt_class): count for cluster, gt_class, count in table}


@pytest.mark.parametrize("seed", range(30))
def test_chunks_of_any_forms_add_up_by_label(seed):
    rng = random.Random(seed)
    forms = rng.sample(list(FORMS.values()), rng.randint(1, 3))
    chunks = [
        [rng.choice(forms)([rng.randrange(4) for _ in range(size)]) for _ in range(2)]
        for size in rng.choices([0, 30, 70], k=12)
    ]
    expected = Counter(pair for chunk in chunks for pair in zip(*chunk, strict=True))
    assert cells(ps.Table.from_chunks(chunks)) == expected


def test_a_stream_may_fill_one_buffer_again():
    buffer = array.array("i", [0, 0])

    def chunks():
        for label in range(3):
            buffer[:] = array.array("i", [label, label])
            yield buffer, buffer

    assert cells(ps.Table.from_chunks(chunks())) == {(label, label): 2 for label in range(3)}


def test_chunks_of_unequal_lengths_do_not_cancel_out():
    with pytest.raises(ps.AlignmentError):
        ps.Table.from_chunks([([0, 1], [0]), ([0], [0, 1])])


def test_sums_in_any_grouping_leave_their_terms_alone():
    rng = random.Random(0)
    rows = [(rng.randrange(50), rng.randrange(50)) for _ in range(6000)]
    tables = [ps.Table.from_counts([(*row, 1)]) for row in rows]
    half = sum(tables[:3000])
    for total in sum(tables[3000:], half), reduce(lambda total, table: table + total, tables):
        assert cells(pickle.loads(pickle.dumps(total))) == cells(total) == Counter(rows)
    assert cells(half + half) == Counter(rows[:3000] * 2)
    assert cells(half) == Counter(rows[:3000])


def test_a_sum_past_the_limit_is_refused_at_once():
    table = ps.Table.from_counts([(0, 0, 6 * 10**11)])
    with pytest.raises(ps.LimitError):
        table + table
