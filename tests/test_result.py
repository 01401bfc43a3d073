"""What a comparison offers beyond its scores, and tables as values."""

import array
import json
import math
import pickle
import random
from collections import Counter

import pytest

import partscore as ps

PARTITION = {"a": "x", "b": "x", "c": "x", "d": ("y",), "e": ("y",), "f": "<z>"}
GT = {"f": 2, "e": 2, "d": 2, "c": 2, "b": 1, "a": 1}
RESULT = ps.compare(PARTITION, gt=GT)


def test_pairs_table_and_entropies():
    assert RESULT.pairs == (2, 2, 5, 6)
    assert sorted(RESULT.table, key=str) == [("<z>", 2, 1), ("x", 1, 2), ("x", 2, 1), (("y",), 2, 2)]
    assert RESULT.table["<z>", 1] == 0
    bits = RESULT.entropies.in_base(2)
    assert bits.gt == pytest.approx(math.log2(3) - 2 / 3, abs=1e-15)
    assert bits.gt_given_partition == pytest.approx(bits.gt / 2, abs=1e-15)
    assert bits.joint == pytest.approx(bits.partition + bits.gt_given_partition, abs=1e-15)
    assert bits.joint == pytest.approx(bits.gt + bits.partition_given_gt, abs=1e-15)
    assert RESULT.entropies.mutual_information == RESULT.mi
    with pytest.raises(ValueError, match="base"):
        RESULT.entropies.in_base(1)


def test_scores_by_name():
    assert RESULT.scores(["f1", "rand"]) == {"f1": 4 / 11, "rand": 8 / 15}
    assert RESULT.nca is None
    assert RESULT.reason("nca") == "it needs as many clusters as classes"
    assert json.loads(json.dumps(RESULT.to_dict()))["scores"] == RESULT.scores()
    h, c = RESULT.homogeneity, RESULT.completeness
    assert RESULT.weighted_v_measure(3) == pytest.approx(4 * h * c / (3 * h + c), abs=1e-15)
    with pytest.raises(ValueError, match="The measures are ari"):
        RESULT["arii"]
    assert not hasattr(RESULT, "arii")


def test_details_use_the_callers_own_labels_and_ids():
    assert dict(RESULT.matching()) == {"x": 1, ("y",): 2}
    relabelled = RESULT.matching().relabel()
    assert [relabelled[item] for item in "abcde"] == [1, 1, 1, 2, 2]
    assert ps.ari(relabelled, PARTITION) == 1
    assert RESULT.items(("y",), 2) == ["d", "e"]
    assert RESULT.clusters()["cluster"] == ["x", ("y",), "<z>"]
    assert RESULT.item_scores()[2] == {
        "id": "c",
        "cluster": "x",
        "gt_class": 2,
        "precision": 1 / 3,
        "recall": 1 / 4,
        "element_centric": 1 / 4,
    }
    assert ("y",) in [part.group.label for part in RESULT.explain().findings[0].parts]


def test_labels_stay_text_in_every_view():
    hostile = "<img src=x>\x1b[2J"
    result = ps.compare([hostile, hostile, 0], gt=[0, 1, 1], noise_label=hostile)
    ranking = ps.compare_many({hostile: [0, 0], "b": [0, 1]}, gt=[0, 0])
    for view in result, result.clusters(), ranking:
        assert "&lt;img" in view._repr_html_()
        assert "<img" not in view._repr_html_()
        assert "\x1b" not in repr(view)


def test_labels_changed_afterwards_change_no_result():
    labels, gt = array.array("q", [0, 0, 1, 1]), [0, 0, 1, 1]
    small, runs = ps.compare(labels, gt=gt), ps.pairwise([labels, gt])
    labels[0] = 1
    assert small.item_scores()["recall"] == runs.stability == [1] * 4

    labels = array.array("q", gt * 70_000)
    unread, read = (ps.compare(labels, gt=gt * 70_000) for _ in "ab")
    assert len(read.items(0, 0)) == 140_000
    labels[0] = 1
    assert unread.item_scores()["recall"] == [1] * 280_000
    assert pickle.loads(pickle.dumps(read)).ari == 1


@pytest.mark.parametrize(
    "result",
    [
        RESULT,
        ps.compare(RESULT.table),
        ps.compare(
            [0, None, -1, -1],
            gt={3: 0, 2: 0, 1: 1, 0: 1},
            missing="cluster",
            noise="singleton",
            weights=[1, 2, 3, 4],
        ),
    ],
)
def test_results_and_tables_pickle(result):
    copy = pickle.loads(pickle.dumps(result))
    assert copy.to_dict("all") == result.to_dict("all")
    assert pickle.loads(pickle.dumps(result.table)) == result.table


def test_a_pickle_keeps_its_items():
    assert pickle.loads(pickle.dumps(RESULT)).item_scores().to_dict() == RESULT.item_scores().to_dict()
    assert ps.compare(RESULT.table).coverage.partition_items == 6
    with pytest.raises(ps.InputError, match="does not know the items"):
        ps.compare(RESULT.table).item_scores()


def test_tables_add_by_label():
    generator = random.Random(4)
    partition = [generator.choice([0, 1, "a", None, -1, 2.5]) for _ in range(3000)]
    gt = [generator.randrange(300) for _ in partition]
    chunks = [(partition[at : at + 70], gt[at : at + 70]) for at in range(0, 3000, 70)]
    counts = Counter(zip(partition, gt, strict=True))
    whole = ps.compare(partition, gt=gt, missing="singleton", noise="drop").scores("all")
    for table in (
        ps.Table.from_chunks(iter(chunks)),
        sum(ps.Table.from_labels(*chunk) for chunk in chunks),
        ps.Table.from_counts(counts),
    ):
        assert {(cluster, gt_class): count for cluster, gt_class, count in table} == counts
        assert ps.compare(table, missing="singleton", noise="drop").scores("all") == whole
    assert len(pickle.dumps(table)) < 5 * len(table) + 3 * 300 + 400
    with pytest.raises(ps.ChoiceError, match="missing"):
        ps.compare(table)


def test_singletons_stay_alone_when_tables_add():
    first, second = (ps.compare([-1, -1], gt=[0, 0], noise="singleton").table for _ in "ab")
    assert (first + second).shape == (4, 1)


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: ps.Table.from_matrix([[1, 0.5]]), "whole"),
        (lambda: ps.Table.from_matrix([[1, -2]]), "not negative"),
        (lambda: ps.Table.from_matrix([[1, 2], [3]]), "equally long"),
        (lambda: ps.Table.from_matrix([1, 2]), "two dimensions"),
        (lambda: ps.Table.from_counts([("a", "b")]), "three values"),
        (lambda: ps.Table.from_counts([("a", "b", float("inf"))]), "whole"),
        (lambda: ps.Table.from_matrix([[10**12]]) + ps.Table.from_matrix([[1]]), "1,000,000,000,000"),
        (lambda: ps.compare(ps.Table.from_matrix([[0, 0]])), "no items"),
    ],
)
def test_bad_tables_are_refused(build, words):
    with pytest.raises((ValueError, TypeError), match=words):
        build()


@pytest.mark.parametrize("seed", range(20))
def test_the_items_of_every_cell_and_group(seed):
    rng = random.Random(seed)
    partition, gt = ([rng.randrange(k) for _ in range(60)] for k in rng.choices([2, 6, 40], k=2))
    result = ps.compare(partition, gt=gt)
    pairs = list(zip(partition, gt, strict=True))
    for cluster in set(partition):
        for gt_class in set(gt):
            assert result.items(cluster, gt_class) == [
                at for at in range(60) if pairs[at] == (cluster, gt_class)
            ]
        assert sorted(result.items(cluster=cluster)) == [at for at in range(60) if partition[at] == cluster]
    for gt_class in set(gt):
        assert sorted(result.items(gt_class=gt_class)) == [at for at in range(60) if gt[at] == gt_class]
    rows = result.item_scores()
    assert rows["recall"] == [pairs.count(pair) / gt.count(pair[1]) for pair in pairs]
    assert list(pickle.loads(pickle.dumps(rows))) == list(rows) == [rows[at] for at in range(60)]


def test_tuples_are_equal_as_dict_keys_are():
    labels = [
        (1, "a"),
        (1.0, "a"),
        (True, "a"),
        ("1", "a"),
        ("", "1a"),
        ("1a", ""),
        (2**32 + 1, "a"),
        (1, "a"),
    ]
    assert sorted(count for *_, count in ps.Table.from_labels(labels, [0] * 8)) == [1, 1, 1, 1, 4]


def test_chance_of_a_huge_table_has_every_level():
    result = ps.compare(ps.Table.from_matrix([[4 * 10**11, 10**11], [3 * 10**11, 2 * 10**11]]))
    levels = {level.measure: level for level in result.chance("all").baselines}
    assert levels["purity"].shuffled == pytest.approx(0.7, abs=1e-5)
    assert levels["accuracy"].shuffled == pytest.approx(0.5, abs=1e-5)
    assert (levels["accuracy"].singletons, levels["accuracy"].one_cluster) == (2e-12, 0.7)
