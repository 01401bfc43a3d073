"""Each row of a sweep is a single call on that cut."""

import csv
import io
import json
import math
import pickle
import random
from xml.etree import ElementTree

import pytest

import partscore as ps
from corpus import ROOT

PAIRS = [("a", "b"), ("c", "d"), ("b", "c"), ("e", "f")]
SCORES = [0.9, 0.8, 0.3, 0.8]
TRUTH = dict(zip("abcdef", "xxyyzz", strict=True))
HIERARCHY = ps.Hierarchy.from_pairs(PAIRS, SCORES)
LINKAGE = [[0, 1, 0.5, 2], [2, 3, 1.0, 2], [4, 5, 3.0, 4]]


def assert_row_is(result, row, single):
    assert (result.n, result.clusters[row]) == (single.n, single.to_dict([])["clusters"])
    for measure in result.measures:
        expected = single[measure]
        assert result[measure][row] == (expected and pytest.approx(expected, rel=1e-15, abs=1e-15)), measure


def random_case(seed):
    rng = random.Random(seed)
    n = rng.choice([2, 5, 12, 40, 90])
    classes = rng.choice([1, 2, n // 3 + 1, 3 * n])
    truth = {item: rng.randrange(classes) for item in range(n)}
    pairs = [(rng.randrange(n), rng.randrange(n)) for _ in range(rng.choice([n // 2, 2 * n]))]
    scores = [round(rng.random() + (truth[a] == truth[b]), rng.choice([1, 3])) for a, b in pairs]
    return rng, truth, pairs, scores


def awkward(rng, truth):
    """Choices, and a ground truth that needs them. Items 0 and 1 stay ordinary."""
    spoilt = {item: rng.choice([label, label, label, None, -1]) for item, label in truth.items()}
    kept = {item: label for item, label in spoilt.items() if rng.random() < 0.85}
    gt = kept | {0: truth[0], 1: truth[1], "extra": truth[0], "other": None}
    choices = {
        "unmatched": rng.choice(["drop", "singleton"]),
        "missing": rng.choice(["drop", "singleton", "cluster"]),
        "noise": rng.choice(["drop", "singleton", "cluster"]),
        "sample": rng.choice([None, None, "uniform", "by_size"]),
    }
    if rng.random() < 0.5:
        most = 3 if "singleton" in choices.values() else rng.choice([3, 10**9])
        choices["weights"] = {item: rng.randint(item in (0, 1), most) for item in truth | gt}
    return gt, choices


@pytest.mark.parametrize("seed", range(120))
def test_each_row_is_the_comparison_of_the_pairs_that_reach_its_threshold(seed):
    rng, truth, pairs, scores = random_case(seed)
    gt, choices = awkward(rng, truth) if seed % 3 else (truth, {})
    hierarchy = ps.Hierarchy.from_pairs(pairs, scores, items=truth)
    result = ps.sweep(hierarchy, gt=gt, measures="all", **choices)

    def cut(threshold):
        return ps.from_pairs([p for p, s in zip(pairs, scores, strict=True) if s >= threshold], items=truth)

    counts = {threshold: len(set(cut(threshold).labels)) for threshold in [math.inf, *sorted(scores)[::-1]]}
    changes = [
        low for high, low in zip(counts, list(counts)[1:], strict=False) if counts[high] != counts[low]
    ]
    assert result.thresholds == [None, *changes]
    for row, threshold in enumerate([math.inf, *changes]):
        assert_row_is(result, row, ps.compare(cut(threshold), gt=gt, **choices))
        assert ps.ari(hierarchy.cut(threshold), cut(threshold)) == 1
    best = result.best("f1")
    assert best.f1 == max(result["f1"]) > max(result["f1"][: best.row], default=-1)
    assert_row_is(result, best.row, best.comparison)


@pytest.mark.parametrize("classes", [2, 30, 1500])
def test_a_cluster_that_grows_through_every_size_keeps_its_accuracy(classes):
    rng, n = random.Random(classes), 3000
    truth = [min(rng.randrange(classes), rng.randrange(classes)) for _ in range(n)]
    hierarchy = ps.Hierarchy.from_pairs([(item, item + 1) for item in range(n - 1)], range(n - 1, 0, -1))
    result = ps.sweep(hierarchy, gt=truth, measures="all")
    for row in [*range(0, n, 97), *range(n - 40, n)]:
        assert_row_is(result, row, result.at(row).comparison)


def test_independent_sides_share_exactly_nothing():
    side = 60
    grid = [
        (row * side + column - 1, row * side + column) for row in range(side) for column in range(1, side)
    ]
    hierarchy = ps.Hierarchy.from_pairs(grid, range(len(grid)))
    result = ps.sweep(hierarchy, gt=list(range(side)) * side, measures=["nmi", "mi"])
    assert result.at(-1).scores == {"nmi": 0, "mi": 0}


def test_ties_repeats_self_pairs_and_infinite_scores():
    pairs = [(1, 2), (2, 1), (3, 3), (3, 4), (5, 6), (4, 5), (1, 2)]
    hierarchy = ps.Hierarchy.from_pairs(pairs, [-5, math.inf, 9, 0.0, -0.0, -math.inf, 1])
    result = ps.sweep(hierarchy, gt=[0, 0, 1, 1, 2, 2])
    assert (result.thresholds, result.clusters) == ([None, math.inf, 0, -math.inf], [6, 5, 3, 2])
    assert json.loads(result.to_json())["thresholds"] == [None, "Infinity", 0, "-Infinity"]
    assert "NaN" not in result.curve().svg
    assert hierarchy.cut(result.thresholds[0]).labels == list(range(6))
    with pytest.raises(ps.InputError, match="equal scores link together, which leaves 3 after 5"):
        hierarchy.cut(clusters=4)


def test_no_pairs_leave_one_row():
    result = ps.sweep(ps.Hierarchy.from_pairs([], [], items=TRUTH), gt=TRUTH)
    assert (result.thresholds, result["pair_recall"]) == ([None], [0])
    assert "nothing merged" in repr(result)
    assert "NaN" not in result.curve().svg


def test_a_linkage_has_a_row_for_each_merge():
    hierarchy = ps.Hierarchy.from_linkage([[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 3, 4]], ids=list("abcd"))
    result = ps.sweep(hierarchy, gt=dict(zip("dcba", [1, 2, 0, 0], strict=True)))
    assert (result.thresholds, result.clusters) == ([None, 1, 1, 3], [4, 3, 2, 1])
    assert (result.best().row, result.best().comparison.ari, result.best().partition.labels) == (
        1,
        1,
        [0, 0, 1, 2],
    )
    assert hierarchy.cut(1).labels == hierarchy.cut(clusters=2).labels == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: ps.Hierarchy.from_pairs(PAIRS, [1, math.nan, None, 2]),
            "NaN or missing for 2 pairs, first at position 1",
        ),
        (lambda: ps.Hierarchy.from_pairs(PAIRS, [1]), "4 pairs and 1 score"),
        (lambda: ps.Hierarchy.from_pairs(PAIRS, list("1234")), "must be numbers"),
        (lambda: ps.Hierarchy.from_pairs(PAIRS, dict(enumerate(SCORES))), "not dict"),
        (lambda: ps.Hierarchy.from_pairs(set(PAIRS), SCORES), "no order"),
        (lambda: ps.Hierarchy.from_pairs([("a", None)], [1]), "missing"),
        (lambda: ps.Hierarchy.from_linkage([[0, 1, 1]]), "not a linkage"),
        (lambda: ps.Hierarchy.from_linkage([[0, 2, 1, 2]]), "row 0 merges 2, which is neither"),
        (lambda: ps.Hierarchy.from_linkage([[0, 0.5, 1, 2]]), "merges 0.5"),
        (lambda: ps.Hierarchy.from_linkage([[-1, 1, 1, 2]]), "merges -1"),
        (lambda: ps.Hierarchy.from_linkage([[math.nan, 1, 1, 2]]), "merges NaN"),
        (lambda: ps.Hierarchy.from_linkage([[0, 1, 1, 2], [1, 2, 1, 2]]), "row 1 merges 1 a second time"),
        (lambda: ps.Hierarchy.from_linkage([[0, 1, math.nan, 2]]), "the distance NaN"),
        (lambda: ps.Hierarchy.from_linkage([[0, 1, -1, 2]]), "the distance -1"),
        (lambda: ps.Hierarchy.from_linkage([[0, 1, 1, 3]]), "has 3 items, but has 2"),
        (lambda: ps.Hierarchy.from_linkage(LINKAGE, ids=[1, 2]), "4 items needs one id, but there are 2"),
        (lambda: ps.Hierarchy.from_linkage(LINKAGE, ids=set("abcd")), "in their order"),
        (lambda: ps.sweep(ps.Hierarchy.from_linkage(LINKAGE, list("aabc")), gt=TRUTH), "repeated"),
        (lambda: HIERARCHY.cut(math.nan), "cannot be NaN"),
        (lambda: HIERARCHY.cut(0.5, clusters=2), "not both"),
        (lambda: HIERARCHY.cut(clusters=1), "from 2 to 6"),
        (lambda: HIERARCHY.cut(clusters=7), "from 2 to 6"),
        (lambda: ps.compare(HIERARCHY, gt=TRUTH), "its cut method"),
        (lambda: ps.sweep(PAIRS, gt=TRUTH), "needs a Hierarchy"),
        (lambda: ps.sweep(HIERARCHY, gt=TRUTH, measures="accuracy"), "no accuracy"),
        (lambda: ps.sweep(HIERARCHY, gt=TRUTH, measures="ari", sample="uniform"), "ari has no value"),
        (lambda: ps.sweep(HIERARCHY, gt=TRUTH, overlap="keep"), "cannot score covers"),
        (lambda: ps.sweep(HIERARCHY, gt=[set("abc"), set("cdef")]), "overlap"),
        (lambda: ps.sweep(HIERARCHY, gt=TRUTH, noise="drop", noise_side="partition"), "no noise label"),
        (lambda: ps.sweep(HIERARCHY, gt=TRUTH)["ami"], "not among the measures"),
    ],
)
def test_refusals(call, words):
    with pytest.raises((ps.InputError, ps.InputTypeError), match=words):
        call()


def test_records_in_no_pair_are_a_question():
    truth = TRUTH | {"g": "z"}
    for call in lambda: ps.sweep(HIERARCHY, gt=truth), lambda: ps.compare(ps.from_pairs(PAIRS), gt=truth):
        with pytest.raises(ps.ChoiceError, match="ARI and NMI depend on them") as raised:
            call()
        assert raised.value.choices == ("singleton", "drop")
    assert "ARI and NMI depend" in ps.compare(ps.from_pairs(PAIRS), gt=ps.from_pairs(PAIRS)).notes[0]


def test_a_clusters_number_is_never_noise():
    result = ps.sweep(HIERARCHY, gt=TRUTH | {"f": 0}, noise="drop", noise_label=0)
    assert (
        result.n == result.best().comparison.n == pickle.loads(pickle.dumps(result.best().comparison)).n == 5
    )


def test_a_sample_leaves_other_measures_without_values():
    result = ps.sweep(HIERARCHY, gt={"a": 1, "b": 1}, sample="uniform")
    assert (result["ari"], result["pair_precision"]) == ([None] * 4, [1, 1, 1, 1 / 3])
    assert "sample" in result.reason("ari")
    assert (result.best().row, result.reason("f1")) == (1, None)


def test_exports_have_every_digit_and_the_text_stays_short():
    rng, n = random.Random(0), 2000
    pairs = [(rng.randrange(n), rng.randrange(n)) for _ in range(n)]
    hierarchy = ps.Hierarchy.from_pairs(pairs, [rng.random() for _ in pairs], items=range(n))
    result = ps.sweep(hierarchy, gt=hierarchy.cut(0.7))
    rows, document = list(csv.DictReader(io.StringIO(result.to_csv()))), json.loads(result.to_json())
    assert [float(row["nmi"]) for row in rows] == document["scores"]["nmi"] == result["nmi"]
    assert (
        [None, *(float(row["threshold"]) for row in rows[1:])] == document["thresholds"] == result.thresholds
    )
    assert document["best"]["ari"]["threshold"] == result.best().threshold
    for text in repr(result), result.to_markdown(), result.to_latex():
        assert str(result.best().threshold) in text.splitlines()[0]
        assert len(text.splitlines()) < 30
    assert len(result.curve().svg) < 40_000
    assert str(result.best().threshold) in "".join(ElementTree.fromstring(result.curve().svg).itertext())


def test_a_file_gives_the_same_sweep():
    text = "left,right,score\n" + "".join(
        f"{a},{b},{score}\n" for (a, b), score in zip(PAIRS, SCORES, strict=True)
    )
    from_file = ps.Hierarchy.from_file(text.encode(), layout="pairs")
    assert ps.sweep(from_file, gt=TRUTH).to_csv() == ps.sweep(HIERARCHY, gt=TRUTH).to_csv()
    assert ps.read(text.encode(), layout="pairs", threshold=0.8).labels == list("001122")
    with pytest.raises(ps.ChoiceError) as raised:
        ps.read(text.encode(), layout="pairs")
    assert raised.value.answers[0] == {"threshold": 0.5}


def test_the_levels_of_a_tree_are_scored_in_one_call():
    tree = b'1:1:1 0.1 "a" 1\n1:1:2 0.1 "b" 2\n1:2:1 0.1 "c" 3\n2:1 0.1 "d" 4\n'
    ranking = ps.compare_many(
        ps.read_columns(tree, level="all", id_column="name"), gt={"a": 0, "b": 0, "c": 1, "d": 2}
    )
    assert (ranking.names, ranking.best().name) == (["level_1", "level_2"], "level_2")


@pytest.mark.parametrize("seed", range(1, 12, 3))
def test_pickles(seed):
    rng, truth, pairs, scores = random_case(seed)
    gt, choices = awkward(rng, truth)
    result = ps.sweep(ps.Hierarchy.from_pairs(pairs, scores, items=truth), gt=gt, **choices)
    assert pickle.loads(pickle.dumps(result)).to_json() == result.to_json()
    assert pickle.loads(pickle.dumps(result.best())).scores == result.best().scores


def test_stored_sweeps_open():
    """The file is never rewritten."""
    of_pairs, of_linkage, cut = pickle.loads((ROOT / "tests" / "cases" / "sweeps-1.pickle").read_bytes())
    weights = dict.fromkeys("abcdefg", 2)
    expected = ps.sweep(HIERARCHY, gt=TRUTH | {"g": "z"}, unmatched="singleton", weights=weights)
    assert of_pairs.to_csv() == expected.to_csv()
    assert (of_linkage.cut(1.0).labels, cut.threshold, cut.comparison.n) == ([0, 0, 1, 1], 0.8, 14)


def test_the_best_precision_is_not_that_of_matching_nothing():
    hierarchy = ps.Hierarchy.from_pairs([(0, 1), (2, 3), (1, 2)], [0.9, 0.8, 0.7])
    result = ps.sweep(hierarchy, gt={0: 0, 1: 0, 2: 1, 3: 1})
    assert result.best("pair_precision").threshold == 0.8
