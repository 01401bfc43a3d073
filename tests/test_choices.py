"""unmatched, missing, noise and weights, against rewriting the labels by hand."""

import itertools
import random

import pytest

import partscore as ps

ABSENT = object()


def by_hand(partition, gt, weights, unmatched, missing, noise):
    """Two plain lists, with each entry repeated and each choice applied, and the ids that are kept."""
    sides, kept = ([], []), []
    for item in {**partition, **gt}:
        labels = [side.get(item, ABSENT) for side in (partition, gt)]
        fates = [{ABSENT: unmatched, None: missing, -1: noise}.get(label, "cluster") for label in labels]
        if "drop" not in fates and weights[item]:
            kept.append(item)
            for side, label, fate in zip(sides, labels, fates, strict=True):
                side.extend(
                    f"alone {item} {copy}" if fate == "singleton" else f"{label}"
                    for copy in range(weights[item])
                )
    return *sides, kept


TREATMENTS = ["drop", "singleton", "cluster"]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    "choices", list(itertools.product(TREATMENTS[:2], TREATMENTS, TREATMENTS)), ids="-".join
)
def test_each_combination_equals_rewritten_labels(choices, weighted):
    generator = random.Random(str(choices))
    partition, gt = (
        {item: generator.choice([0, 1, 2, 3, -1, None]) for item in generator.sample(range(70), 60)}
        for _ in "ab"
    )
    weights = {item: generator.randrange(4) if weighted else 1 for item in {**partition, **gt}}
    options = dict(zip(("unmatched", "missing", "noise"), choices, strict=True))
    result = ps.compare(partition, gt=gt, weights=weights if weighted else None, noise_side="both", **options)
    plain, plain_gt, kept = by_hand(partition, gt, weights, *choices)
    expected = ps.compare(plain, gt=plain_gt)

    assert result.scores("all") == expected.scores("all") == ps.compare(result.table).scores("all")
    assert sorted(result.item_scores()["id"]) == sorted(kept)
    copies = [
        score for row in result.item_scores() for score in [row["element_centric"]] * weights[row["id"]]
    ]
    assert sorted(copies) == sorted(expected.item_scores()["element_centric"])


def test_an_open_choice_is_an_error_that_carries_its_options():
    with pytest.raises(
        ps.ChoiceError, match=r'share 1 id, with 1 item only in the partition \(id "b"\)'
    ) as caught:
        ps.compare({"a": 0, "b": 0}, gt={"a": 0, "c": 0, "d": 0})
    assert (caught.value.option, caught.value.choices, caught.value.count) == (
        "unmatched",
        ("drop", "singleton"),
        3,
    )


def test_a_missing_label_on_a_dropped_item_needs_no_choice():
    assert ps.compare({1: 0, 2: 0, 3: None}, gt={1: 0, 2: 0}, unmatched="drop").n == 2


def test_coverage_and_notes_account_for_every_item():
    result = ps.compare(
        {1: -1, 2: -1, 3: None, 4: 0, 5: 0, 6: 1},
        gt=dict.fromkeys([1, 2, 3, 4, 5, 7, 8], "x"),
        unmatched="drop",
        missing="drop",
    )
    assert result.coverage.to_dict() == {
        "joined_by": "id",
        "scored": 4,
        "partition_items": 6,
        "gt_items": 7,
        "only_in_partition": 1,
        "only_in_gt": 2,
        "missing_in_partition": 1,
        "missing_in_gt": 0,
        "noise_in_partition": 2,
        "noise_in_gt": 0,
        "sample": None,
        "outside_sample": 0,
        "as_covers": False,
        "overlapping_in_partition": 0,
        "overlapping_in_gt": 0,
        "unassigned_in_partition": 0,
        "unassigned_in_gt": 0,
    }
    assert "The noise label -1 marks 2 items in the partition: scored as one cluster." in result.notes
    assert "A missing label marks 1 item in the partition: left out." in result.notes


@pytest.mark.parametrize("label", [0, "junk", ("a", 1), 2.5, 1 << 70])
def test_the_noise_label_can_be_any_label(label):
    result = ps.compare([label, label, 7, 7, -1], gt=[1, 2, 3, 3, 4], noise="drop", noise_label=label)
    assert (result.n, result.ari) == (3, 1)


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([1, -1], "unlike -1"),
        ([1, 0.5], "unlike 0.5"),
        ([1, None], "missing"),
        ([1, "2"], 'unlike "2"'),
        ([1], "lengths"),
        ([0, 0], "no items"),
        ([10**12, 1], "limit"),
        ([1, 10**30], "limit"),
    ],
)
def test_bad_weights_are_refused(weights, words):
    with pytest.raises(ps.InputError, match=words):
        ps.compare([0, 1], gt=[0, 1], weights=weights)


def test_weights_join_like_labels():
    labels = {"a": 0, "b": 1}
    assert ps.compare(labels, gt=labels, weights={"b": 2.0, "a": 5}).table[0, 0] == 5
    with pytest.raises(ps.AlignmentError, match='no weight for 1 item \\(id "b"\\)'):
        ps.compare(labels, gt=labels, weights={"a": 1})
    with pytest.raises(ps.ChoiceError, match="Only the weights"):
        ps.compare(labels, gt=labels, weights={"a": 1, "b": 1, "c": 1})
    with pytest.raises(ps.LimitError):
        ps.compare([-1, 0], gt=[0, 0], weights=[10**11, 1], noise="singleton")


def test_noise_that_matches_nothing_is_not_silent():
    with pytest.raises(ps.InputError, match='Make "-1" the noise label'):
        ps.ari(["-1", "0"], [0, 1], noise="drop")
    with pytest.raises(ps.InputError, match="Make -1 the noise label"):
        ps.ari([-1, 0], [0, 1], noise="drop", noise_label="-1")
    assert "The noise label -1 marks no item." in ps.compare([0, 1], gt=[0, 1], noise="drop").notes
