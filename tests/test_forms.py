"""Objects that only look like a partition are refused, and those that are one score as their labels do."""

import array
import io
from collections import deque
from types import MappingProxyType

import pytest

import partscore as ps

FIVE = [ps.ari, ps.ami, ps.nmi, ps.f1, ps.gt_metrics]
TRUTH = dict(zip("abcdef", "xxyyzz", strict=True))


def spent():
    values = iter([0, 0, 1, 1])
    list(values)
    return values


class Members:
    """Iterates over its items, as a union-find does."""

    def __iter__(self):
        return iter(range(4))


@pytest.mark.parametrize("score", FIVE)
def test_only_two_mappings_drop_unmatched_ids(score):
    fewer = {"a": 0, "b": 0, "c": 1}
    assert score(MappingProxyType(fewer), TRUTH) == score([0, 0, 1], [0, 0, 1])
    file = ps.read(b"id,label\na,0\nb,0\nc,1\n")
    for partial in fewer.items(), [{"a", "b"}, {"c"}], ps.from_pairs([("a", "b")]), file:
        for inputs in (partial, TRUTH), (TRUTH, partial):
            with pytest.raises(ps.ChoiceError) as caught:
                score(*inputs)
            assert caught.value.option == "unmatched"
    with pytest.raises(ps.ChoiceError):
        score(fewer, TRUTH, unmatched=None)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (spent, "used up"),
        (lambda: b"0\n1\n", "partscore.read"),
        (lambda: bytearray(b"0,1,"), "partscore.read"),
        (lambda: io.StringIO("0\n0\n1\n1\n"), "partscore.read"),
        (lambda: io.BytesIO(b"0\n1\n").getbuffer(), "partscore.read"),
        (lambda: array.array("q", [0, 0, 1, 1]).tobytes(), "partscore.read"),
        (lambda: [(item, item // 2, "run") for item in range(4)], "different tuple"),
        (lambda: [(0, 1), (0, 2), (3, 4), (3, 5)], "from_pairs"),
        (Members, "not a partition"),
        (lambda: [0.12, 0.57, 0.31, 0.98], "measurements"),
        (lambda: dict(enumerate([0.12, 0.57, 0.31, 0.98])), "measurements"),
        (lambda: dict(enumerate(map(frozenset, ["AB", "A", "B", "B"]))), "overlap"),
        (lambda: [(0, 1), (0,), (1,), (1,)], "overlap"),
        (lambda: [(0, 1), 0, 1, 1], "overlap"),
        (lambda: dict(enumerate([[0, 1], [0], [1], [1]])), "overlap"),
        (lambda: [{0, 1, 2}, {2, 3}], "overlap"),
        (lambda: [(1, float("nan")), (1, float("nan")), (2, 1), (2, 1)], "NaN"),
    ],
)
def test_what_only_looks_like_labels_is_refused(make, words):
    labels = [0, 0, 1, 1]
    calls = [
        lambda: ps.ari(make(), labels),
        lambda: ps.compare(labels, gt=make()),
        lambda: ps.compare_many([labels, make()], gt=labels),
        lambda: ps.Table.from_labels(make(), labels),
    ]
    for call in calls:
        with pytest.raises((ps.InputError, ps.InputTypeError), match=words):
            call()


@pytest.mark.parametrize(
    "labels",
    [
        bytes([0, 0, 1, 1]),
        memoryview(b"aabb"),
        deque("aabb"),
        [2.1, 2.1, 2.2, 2.2],
        [("a", 1), ("a", 1), ("a", 2), ("a", 2)],
        {7: 0, 5: 0, 3: 1, 1: 1}.values(),
    ],
)
def test_unusual_labels_need_no_question(labels):
    assert ps.ari(labels, [0, 0, 1, 1]) == 1


def test_pairs_take_the_ids_of_their_items():
    file = ps.read(("id,label\n" + "".join(f"{item},{label}\n" for item, label in TRUTH.items())).encode())
    for items in TRUTH, list(TRUTH), file:
        assert ps.f1(ps.from_pairs([("a", "b")], items=items), TRUTH) == 0.5
    assert ps.from_pairs([{"left": 1, "right": 2}, {"left": 3, "right": 4}]).ids == [1, 2, 3, 4]


def test_an_offset_applies_to_the_number_that_ends_an_id():
    found, truth = ({f"cell_{at + first}": at // 3 for at in range(9)} for first in (1, 0))
    with pytest.raises(ps.ChoiceError) as caught:
        ps.compare(found, gt=truth)
    result = ps.compare(found, gt=truth, **caught.value.answers[0])
    assert (result.n, result.ari) == (9, 1)


def test_an_offset_is_offered_only_where_every_run_needs_it():
    truth, shifted = ({at + first: at // 3 for at in range(9)} for first in (0, 1))

    def first_answer(call):
        with pytest.raises(ps.ChoiceError) as caught:
            call()
        return caught.value.answers[0]

    assert first_answer(lambda: ps.compare_many([shifted, shifted], gt=truth)) == {"id_offset": -1}
    assert first_answer(lambda: ps.compare_many([truth, shifted], gt=truth)) == {"unmatched": "drop"}
    assert first_answer(lambda: ps.pairwise([truth, shifted])) == {"unmatched": "drop"}


def test_noise_labels_that_would_mark_nothing_are_refused():
    for labels in map(int, ["-1", "-2"]), {"a": -1}.values():
        with pytest.raises(ps.InputTypeError, match="a set of them"):
            ps.ari([0, -1, -2], [0, 1, 1], noise="drop", noise_label=labels)
    with pytest.raises(ps.InputError, match='some have "-1"'):
        ps.ari(["0", "0", "-1"], [0, -1, 1], noise="drop")


def test_chunks_of_sets_are_refused():
    with pytest.raises(ps.InputTypeError, match="every chunk"):
        ps.Table.from_chunks([([{0, 1}, {2}], [{0, 1}, {2}]), ([{3, 4}, {5}], [{5}, {3, 4}])])


def test_a_run_with_nothing_to_score_is_a_row_without_values():
    runs = {"all noise": [-1] * 4, "good": [0, 0, 1, 1], "same": [1, 1, 0, 0]}
    ranking = ps.compare_many(runs, gt=[0, 0, 1, 1], noise="drop")
    assert (ranking["ari"], ranking.best().name, ranking.runs[0].n) == ([None, 1, 1], "good", 0)
    agreement = ps.pairwise(runs, "ari", noise="drop")
    assert (agreement.matrix[0], agreement.mean) == ([None] * 3, 1)


def test_a_matcher_that_found_nothing_scores_nothing():
    nothing, elsewhere = ps.from_pairs([]), {"y": 0, "z": 0}
    assert ps.f1(nothing, TRUTH, unmatched="singleton") == 0
    assert ps.compare_many([nothing, TRUTH], gt=TRUTH, unmatched="singleton")["f1"] == [0, 1]
    assert ps.compare_many([nothing, elsewhere, TRUTH], gt=TRUTH, unmatched="drop")["f1"] == [None, None, 1]
    with pytest.raises(ps.AlignmentError, match="nothing to compare"):
        ps.compare_many([elsewhere, elsewhere], gt=TRUTH, unmatched="drop")


def test_runs_from_a_generator_may_share_one_buffer():
    def runs():
        buffer = memoryview(bytearray(4))
        for labels in [0, 0, 1, 1], [0, 1, 0, 1]:
            buffer[:] = bytes(labels)
            yield buffer

    class Sweep:
        def __iter__(self):
            return runs()

    for source in runs(), Sweep():
        assert ps.compare_many(source, gt=[0, 0, 1, 1])["ari"] == [1, -0.5]


def test_small_chunks_of_tuple_labels_are_not_taken_for_pairs():
    chunks = [([("a", 1), ("a", 1)], [0, 0]), ([("a", 1), ("b", 2)], [0, 1])]
    assert ps.compare(ps.Table.from_chunks(chunks)).ari == 1


def test_changing_what_a_result_gave_changes_nothing():
    result = ps.compare([0, 0, 1, 1], gt=list("aabb"))
    result.table.clusters.reverse()
    result.notes.append("mine")
    assert (result.matching()[0], result.notes) == ("a", [])


def test_a_partition_is_made_only_by_the_packages_functions():
    assert [name for name in dir(ps.Partition) if not name.startswith("_")] == ["ids", "labels"]
    with pytest.raises(TypeError):
        ps.Partition([0, 1])
