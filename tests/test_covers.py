"""Clusters that overlap: their scores against the oracle, their laws, and the choices."""

import pickle
import random

import pytest

import corpus
import oracle
import partscore as ps
from corpus import bits

MEASURES = ["onmi", "onmi_lfk", "omega", "best_match_f1", "pair_precision", "pair_recall", "f1"]
INPUTS = [(*corpus.random_covers(seed, n), n) for n in (1, 2, 4, 16, 60) for seed in range(30)]
FOUND, TRUTH = [{0, 1, 2, 3}, {3, 4, 5}], [{0, 1, 2}, {2, 3, 4, 5}]


def compare(partition, gt, n, **options):
    covers = (ps.from_clusters(side, items=range(n)) for side in (partition, gt))
    return ps.compare(next(covers), gt=next(covers), overlap="keep", **options)


def scores(*covers, **options):
    return compare(*covers, **options).scores(MEASURES)


def kept(partition, gt, **options):
    return ps.compare(partition, gt=gt, overlap="keep", **options).scores(MEASURES)


@pytest.mark.parametrize("case", corpus.COVERS, ids=corpus.name_of)
def test_stored_cases(case):
    assert not oracle.faults(scores(case["partition"], case["gt"], case["n"]), case["scores"])
    assert not oracle.faults(
        case["scores"], oracle.of_covers(case["partition"], case["gt"], range(case["n"]))
    )


def test_seeded_covers_against_the_oracle():
    # Skewed covers have both items whose subsets are counted and items that are walked.
    for partition, gt, n in [*INPUTS, *((*corpus.skewed_covers(seed, 400, 25), 400) for seed in range(3))]:
        assert not oracle.faults(scores(partition, gt, n), oracle.of_covers(partition, gt, range(n))), (
            partition,
            gt,
            n,
        )


@pytest.mark.parametrize(
    ("partition", "gt", "n"),
    [
        ([range(60)], [range(60, 62), range(30, 95)], 100),  # the best partner is disjoint
        ([range(60)], [range(58, 60), range(59, 61)], 100),  # no class of the best size is
        ([range(2)], [range(1, 4)], 4),  # an exact tie
        ([range(8)], [range(4, 12), range(4)], 16),
        ([range(5)], [range(5), range(5)], 5),  # no entropy on either side
        ([range(5), range(2)], [range(2), range(5)], 5),
        ([], [range(3)], 5),
        ([], [], 5),
    ],
)
def test_edges_of_the_definitions(partition, gt, n):
    assert not oracle.faults(scores(partition, gt, n), oracle.of_covers(partition, gt, range(n)))


def test_swapping_the_sides_changes_no_bit():
    for partition, gt, n in INPUTS:
        swapped = scores(gt, partition, n)
        swapped["pair_precision"], swapped["pair_recall"] = swapped["pair_recall"], swapped["pair_precision"]
        assert bits(swapped) == bits(scores(partition, gt, n))


def test_renaming_and_reordering_change_no_bit():
    rng = random.Random(0)
    for partition, gt, n in INPUTS:
        names = [f"item {at}" for at in rng.sample(range(n), n)]
        renamed = [
            [[names[item] for item in cluster] for cluster in rng.sample(side, len(side))]
            for side in (partition, gt)
        ]
        assert bits(kept(*(ps.from_clusters(side, items=names) for side in renamed))) == bits(
            scores(partition, gt, n)
        )


def test_equal_covers_score_exactly_one():
    assert {score for _, gt, n in INPUTS for score in scores(gt[::-1], gt, n).values()} == {1.0}


@pytest.mark.parametrize("seed", range(10))
def test_on_partitions_omega_is_ari_by_either_path(seed):
    partition, gt = corpus.random_labels(seed, 300)
    plain = ps.compare(partition, gt=gt)
    # A membership that is given twice counts once, and takes the path of covers.
    twice = {item: [label, label] for item, label in enumerate(partition)}
    as_covers = ps.compare(twice, gt=gt, overlap="keep")
    assert as_covers.ari is None
    assert bits(as_covers.scores(MEASURES)) == bits(plain.scores(MEASURES))
    assert plain.omega == plain.ari == ps.compare(partition, gt=gt, overlap="keep").ari


def test_weights_equal_repetition():
    rng = random.Random(0)
    for partition, gt, n in INPUTS[90:120]:
        weights = {item: rng.randrange(item == 0, 4) for item in range(n)}
        copies = [(item, copy) for item in range(n) for copy in range(weights[item])]
        repeated = [
            [[copy for copy in copies if copy[0] in cluster] for cluster in side] for side in (partition, gt)
        ]
        expected = kept(*(ps.from_clusters(side, items=copies) for side in repeated))
        assert bits(scores(partition, gt, n, weights=weights)) == bits(expected)


@pytest.mark.parametrize(
    "form",
    [
        FOUND,
        ps.from_clusters({"x": [0, 1, 2, 3], "y": [3, 4, 5], "empty": []}),
        {0: {"x"}, 1: {"x"}, 2: {"x"}, 3: {"x", "y"}, 4: {"y"}, 5: {"y"}},
        dict(enumerate(map(list, ["x", "x", "x", "xy", "y", "y"]))),
        dict(enumerate(map(frozenset, ["x", "x", "x", "xy", "y", "y"]))).items(),
        dict(enumerate(map(tuple, ["x", "x", "x", "xy", "y", "y"]))),
    ],
)
def test_each_form_is_asked_about_and_then_scored(form):
    with pytest.raises(ps.InputError, match="overlap") as caught:
        ps.compare(form, gt=[0, 0, 0, 1, 1, 1])
    assert caught.value.answers == ({"overlap": "keep"},)
    assert kept(form, TRUTH) == scores(FOUND, TRUTH, 6)
    assert kept([0, 0, 0, 1, 1, 1], form) == scores([{0, 1, 2}, {3, 4, 5}], FOUND, 6)


def test_an_empty_list_is_no_cluster_but_a_missing_label_is_a_question():
    mixed = {0: "x", 1: ["x"], 2: ("x", "y"), 3: [], 4: [""], 5: "y"}
    assert kept(mixed, TRUTH) == scores([{0, 1, 2}, {2, 5}], TRUTH, 6)
    unknown = {0: ["x"], 1: ["x"], 2: ["x", "y"], 3: ["y"], 4: ["y"], 5: None}
    with pytest.raises(ps.ChoiceError, match="missing"):
        kept(unknown, TRUTH)
    assert set(kept(unknown, TRUTH, missing="drop").values()) == {1.0}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"x": [*range(9)], "y": [1]}, "from_clusters"),
        ({0: (1, 2), 1: (2, 3)}, "tuples"),
        ([{0}, {0}, {0, 1}, {1}, {1}, {1}], "an item's labels"),
        (["a", "a", "a;b", "b", "b", "b"], "Split"),
    ],
)
def test_input_that_could_mean_something_else_is_refused(given, message):
    with pytest.raises((ps.InputError, TypeError), match=message):
        kept(given, TRUTH)


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("unassigned", (FOUND, [*TRUTH, {5, 6, 7}], 8)),
        ("singleton", ([*FOUND, {6}, {7}], [*TRUTH, {5, 6, 7}], 8)),
        ("drop", (FOUND, [*TRUTH, {5}], 6)),
    ],
)
def test_choices_for_items_without_a_cluster(choice, expected):
    gt = [*TRUTH, {5, 6, 7}]
    with pytest.raises(ps.InputError) as caught:
        kept(FOUND, gt)
    assert {"unmatched": choice} in caught.value.answers
    assert kept(FOUND, gt, unmatched=choice) == scores(*expected)
    noisy = ps.from_clusters({0: FOUND[0], 1: FOUND[1], -1: [0, 6, 7]})
    assert kept(noisy, gt, noise=choice) == scores(*expected)


@pytest.mark.parametrize(
    ("choice", "clusters"), [("unassigned", []), ("singleton", [{4}, {5}]), ("cluster", [{4, 5}])]
)
def test_missing_labels_in_a_partition_that_meets_a_cover(choice, clusters):
    labels = [0, 0, 1, 1, None, None]
    with pytest.raises(ps.InputError, match="missing"):
        kept(labels, TRUTH)
    assert kept(labels, TRUTH, missing=choice) == scores([{0, 1}, {2, 3}, *clusters], TRUTH, 6)


def test_only_covers_leave_items_unassigned():
    for options in {"unmatched": "unassigned"}, {}:
        with pytest.raises(ps.InputError) as caught:
            ps.compare(ps.from_clusters([[0, 1]], items=range(3)), gt=[0, 0, 1], **options)
        assert {"overlap": "keep"} in caught.value.answers


def test_what_has_no_meaning_says_so():
    result = ps.compare(FOUND, gt=TRUTH, overlap="keep")
    others = {measure.id for measure in ps.measures()} - set(MEASURES)
    assert {(result[id], result.reason(id)) for id in others} == {
        (None, "it is defined only for partitions, and these are covers")
    }
    for ask in (
        result.matching,
        result.item_scores,
        result.flow,
        result.chance,
        lambda: result.table,
        lambda: result.entropies,
        lambda: result.weighted_v_measure(2),
        lambda: result.interval("ari"),
        lambda: ps.ari(FOUND, TRUTH, overlap="keep"),
        lambda: ps.pairwise([FOUND, TRUTH], overlap="keep").stability,
        lambda: ps.compare(FOUND, gt=TRUTH, overlap="keep", sample="uniform"),
        lambda: ps.Table.from_labels(FOUND, TRUTH),
    ):
        with pytest.raises(ps.InputError, match=r"covers|overlap"):
            ask()
    for declined in result.interval("f1"), ps.difference(FOUND, TRUTH, gt=TRUTH, overlap="keep"):
        assert (declined.low, "covers" in declined.reason) == (None, True)
    assert result.explain().reading.ari is None


def test_counts_and_pickles():
    result = compare(FOUND, [*TRUTH, {2, 3}], 8)
    coverage = result.coverage
    assert (
        result.n,
        coverage.overlapping_in_partition,
        coverage.overlapping_in_gt,
        coverage.unassigned_in_gt,
    ) == (8, 1, 2, 2)
    assert result.pairs == (7, 2, 2, 17)
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()


def test_batches():
    runs = {"found": FOUND, "same": TRUTH, "partition": [0, 0, 0, 1, 1, 1]}
    ranking = ps.compare_many(runs, gt=TRUTH, overlap="keep")
    assert ranking.best().name == "same"
    assert [{id: run[id] for id in MEASURES} for run in ranking] == [
        kept(run, TRUTH) for run in runs.values()
    ]
    matrix = ps.pairwise(runs, overlap="keep")
    assert matrix.matrix == [[kept(a, b)["onmi"] for b in runs.values()] for a in runs.values()]
    assert ps.pairwise(runs, "ari", overlap="keep").matrix[0] == [None] * 3


def test_what_became_of_each_community():
    def items(start, end):
        return set(range(start, end))

    truth = {
        "same": items(0, 20),
        "near": items(15, 40),
        "cut": items(40, 80),
        "a": items(80, 95),
        "b": items(93, 105),
        "lost": items(105, 115),
    }
    found = {
        1: items(0, 20),
        2: items(17, 41),
        3: items(40, 64),
        4: items(62, 80),
        5: items(80, 105),
        6: {0, 30, 50, 90},
    }
    result = ps.compare(
        ps.from_clusters(found), gt=ps.from_clusters(truth), overlap="keep", unmatched="unassigned"
    )
    assert {row["gt_class"]: (row["outcome"], row["best_match"]) for row in result.classes()} == {
        "same": ("exact", 1),
        "near": ("found", 2),
        "cut": ("split", 3),
        "a": ("merged", 5),
        "b": ("merged", 5),
        "lost": ("missed", None),
    }
    outcomes = {row["cluster"]: row["outcome"] for row in result.clusters()}
    assert outcomes == {1: "exact", 2: "found", 3: "split", 4: "split", 5: "merged", 6: "spurious"}
    explanation = result.explain()
    listed = [(finding.kind, finding.subject.label) for finding in explanation.findings + explanation.missed]
    assert listed == [("split", "cut"), ("merged", 5), ("missed", "lost"), ("spurious", 6)]
    assert sorted(result.items(2, "same")) == [17, 18, 19]
    counts = {
        item: [sum(item in group for group in side.values()) for side in (found, truth)]
        for item in range(115)
    }
    assert {row["id"]: [row["clusters"], row["classes"]] for row in result.memberships()} == counts
    assert sorted(result.items()) == [
        item for item, (clusters, classes) in counts.items() if clusters != classes
    ]
    assert "Missed classes: lost." in result.heatmap().svg
    perfect = ps.compare(TRUTH, gt=TRUTH, overlap="keep").heatmap().svg
    assert ("true overlap" in perfect, "mismatched" in perfect) == (True, False)


def test_long_names_stay_different_in_findings():
    cover = ps.from_clusters({"x" * 70 + "a": [0, 1, 2], "x" * 70 + "b": [2, 3]})
    recovered = ps.compare(cover, gt=cover, overlap="keep").explain().recovered
    assert [finding.text[-3:] for finding in recovered] == ['a".', 'b".']


@pytest.mark.parametrize(
    ("clusters", "noun"),
    [([[0, 1], [2]], "Partition"), ([[0, 0, 1], [2]], "Partition"), ([[0, 1], [1, 2]], "Cover")],
)
def test_only_clusters_that_overlap_print_as_a_cover(clusters, noun):
    assert repr(ps.from_clusters(clusters)) == f"<{noun} of 3 items>"


def test_input_that_is_too_costly_is_refused():
    hub = [{0, item} for item in range(1, 50_000)]
    with pytest.raises(ps.InputError, match="limit"):
        kept(hub, hub)
    crowded = ps.from_clusters([range(30_000)] * 30 + [[item, item - 1] for item in range(1, 30_000)])
    result = ps.compare(crowded, gt=[0] * 15_000 + [1] * 15_000, overlap="keep")
    assert (result.omega, "limit" in result.reason("omega")) == (None, True)
    assert result.best_match_f1 > 0
