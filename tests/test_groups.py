"""Groups of items, a ranking's rows and averages, annotations, and what a difference lists."""

import pickle
import random
import statistics

import pytest

import corpus
import partscore as ps
from corpus import bits


def inputs(seed, n=300):
    rng = random.Random(seed)
    partition, gt = corpus.random_labels(seed, n)
    return partition, gt, [rng.choice("abcde") for _ in range(n)], rng


def alone(partition, gt, by, group, weights=None, **choices):
    """One group's comparison, from inputs that hold nothing else."""
    partition, gt, weights = (
        side and {item: label for item, label in side.items() if by[item] == group}
        for side in (partition, gt, weights)
    )
    return ps.compare(partition, gt=gt, weights=weights, **choices)


@pytest.mark.parametrize("seed", range(6))
def test_each_group_scores_as_its_items_alone(seed):
    partition, gt, by, _ = inputs(seed)
    ranking = ps.compare_by(partition, gt=gt, by=by, measures="all")
    assert sorted(ranking.names) == list("abcde")
    for row in ranking:
        expected = alone(dict(enumerate(partition)), dict(enumerate(gt)), by, row.name)
        assert bits(row.scores) == bits(expected.scores("all")) == bits(row.comparison.scores("all"))
        assert row.comparison.item_scores()["id"] == expected.item_scores()["id"]
    assert ranking.mean("ami") == pytest.approx(statistics.mean(ranking["ami"]), abs=1e-15)
    assert ranking.std("ami") == pytest.approx(statistics.stdev(ranking["ami"]), abs=1e-15)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("lost", "choices"),
    [
        ((0, 0), {"missing": "drop"}),
        ((20, 20), {"unmatched": "drop", "missing": "cluster"}),
        (
            (20, 20),
            {"unmatched": "singleton", "missing": "singleton", "noise": "drop", "noise_side": "partition"},
        ),
        ((0, 150), {"sample": "uniform", "missing": "drop"}),
    ],
)
def test_groups_with_ids_in_any_order_and_with_choices(lost, choices, weighted):
    partition, gt, by, rng = inputs(1)
    partition[:6] = [None, -1] * 3

    def keyed(labels, lost=0):
        return {f"i{item}": labels[item] for item in rng.sample(range(300), 300 - lost)}

    sides, by = (keyed(partition, lost[0]), keyed(gt, lost[1])), keyed(by)
    weights = {item: rng.randint(1, 3) for item in sides[0] | sides[1]} if weighted else None
    ranking = ps.compare_by(sides[0], gt=sides[1], by=by, weights=weights, **choices)
    assert len(ranking) == 5
    for row in ranking:
        expected = alone(*sides, by, row.name, weights, **choices)
        assert (row.n, row.coverage, bits(row.scores)) == (
            expected.n,
            expected.coverage,
            bits(expected.scores()),
        )
        assert pickle.loads(pickle.dumps(row.comparison)).scores() == expected.scores()


def test_groups_of_covers():
    sides = [
        {item: [at for at, cluster in enumerate(side) if item in cluster] for item in range(300)}
        for side in corpus.skewed_covers(0, 300, 8)
    ]
    by = dict(enumerate(inputs(0)[2]))
    for row in ps.compare_by(sides[0], gt=sides[1], by=by, overlap="keep"):
        assert bits(row.scores) == bits(alone(*sides, by, row.name, overlap="keep").scores())


def test_no_item_is_lost_for_want_of_a_group():
    ranking = ps.compare_by([0, 0, 1, 1], gt=[0, 1, 1, 1], by=[2.5, 2.5, None, float("nan")])
    assert (ranking.names, [row.n for row in ranking]) == ([2.5, None], [2, 2])
    with pytest.raises(ps.AlignmentError, match="no group for 1 item"):
        ps.compare_by({"a": 0, "b": 0}, gt={"a": 0, "b": 0}, by={"a": 1})
    with pytest.raises(ps.AlignmentError, match="lengths must be equal"):
        ps.compare_by([0, 0], gt=[0, 0], by=[1])
    with pytest.raises(ps.ChoiceError, match="2 items"):
        ps.compare_by([None, 0, None, 1], gt=[0, 0, 1, 1], by=[0, 0, 1, 1])


def test_the_exports_of_groups_show_the_mean_and_std():
    partition, gt, by, _ = inputs(0)
    ranking = ps.compare_by(partition, gt=gt, by=by, measures="nmi")
    assert ranking.to_csv().splitlines()[-2:] == [f"mean,,,{ranking.mean()}", f"std,,,{ranking.std()}"]
    for text in repr(ranking), ranking.to_markdown(), ranking.to_latex(), ranking._repr_html_():
        assert f"{ranking.mean():.4f}" in text
        assert f"{ranking.std():.4f}" in text
    assert f'"nmi": {ranking.std()}' in ranking.to_json()


def test_a_rows_comparison_outlives_a_change_to_its_input():
    runs, gt = [bytearray([0, 0, 1, 1]), bytearray([0, 1, 1, 1])], [0, 0, 1, 1]
    ranking = ps.compare_many(runs, gt=gt)
    runs[0][0] = 1
    assert (ranking.best().comparison.ari, ranking.runs[1].comparison.items(1, 0)) == (1.0, [1])


def test_batches_pickle_whole():
    partition, gt, by, _ = inputs(2)
    runs = {("seed", 1): partition, "other": inputs(3)[0], 0.5: gt}
    for result in (
        ps.compare_many(runs, gt=gt, noise="drop"),
        ps.compare_by(partition, gt=gt, by=by, measures="f1"),
    ):
        opened = pickle.loads(pickle.dumps(result))
        assert (opened.names, opened.to_json()) == (result.names, result.to_json())
        assert opened.best().comparison.scores() == result.best().comparison.scores()
        assert pickle.loads(pickle.dumps(result.best())) == result.best()
    matrix = ps.pairwise(runs, "vi")
    opened = pickle.loads(pickle.dumps(matrix))
    assert (opened.medoid, opened.to_json(), opened.stability) == (
        matrix.medoid,
        matrix.to_json(),
        matrix.stability,
    )


def test_the_text_of_500_runs_is_short_and_leads_with_its_summary():
    rng = random.Random(0)
    runs = [[rng.choice([None, 0, 1, 2]) for _ in range(30)] for _ in range(500)]
    gt = [rng.randrange(3) for _ in range(30)]
    ranking, matrix = (
        ps.compare_many(runs, gt=gt, missing="cluster"),
        ps.pairwise(runs, "ari", missing="cluster"),
    )
    assert repr(ranking).startswith(f"Of 500 runs, run {ranking.best().name} is the best by ARI")
    assert f"is run {matrix.medoid}." in repr(matrix).splitlines()[1]
    assert max(len(repr(result).splitlines()) for result in (ranking, matrix)) < 40
    assert len(ranking.to_markdown().splitlines()) > 500


def test_annotations_follow_the_largest_class_where_a_matching_does_not():
    gt = ["B"] * 100 + ["Naive T"] * 2 + ["Naive T"] * 20 + ["NK"] * 50 + [None] * 2
    partition = [0] * 70 + [1] * 32 + [2] * 70 + [1, 3]
    result = ps.compare(partition, gt=gt, missing="drop")
    assert result.matching().relabel()[70] == "Naive T"
    assert result.annotate() == ["B"] * 102 + ["NK"] * 70 + ["B", None]
    assert ps.compare([0, 0, 1, 1], gt=[None, "B", None, None], missing="singleton").annotate() == [
        "B",
        "B",
        None,
        None,
    ]
    keyed = ps.compare({"x": 1, "y": 1, "z": -1}, gt={"z": "a", "y": "b"}, unmatched="drop", noise="drop")
    assert keyed.annotate() == {"x": "b", "y": "b", "z": None}


def test_an_unmatched_cluster_keeps_its_own_name():
    relabelled = ps.compare([1, 1, 7, 0], gt=["a"] * 4).matching().relabel()
    assert list(map(str, relabelled)) == ["a", "a", "(unmatched cluster 7)", "(unmatched cluster 0)"]
    assert len(set(pickle.loads(pickle.dumps(relabelled)))) == 3


@pytest.mark.parametrize("seed", range(4))
def test_a_difference_lists_the_classes_that_change_most(seed):
    a, gt, _, rng = inputs(seed)
    b = [label if rng.random() < 0.7 else rng.choice(a) for label in a]

    def f1(run, label):
        shared = [cluster for cluster, own in zip(run, gt, strict=True) if own == label]
        return max(2 * shared.count(cluster) / (run.count(cluster) + len(shared)) for cluster in shared)

    gains = {label: (f1(a, label) - f1(b, label)) * gt.count(label) for label in set(gt)}
    difference = ps.difference(a, b, gt=gt)
    for listed, sign in (difference.gained, 1), (difference.lost, -1):
        expected = sorted((sign * gain for gain in gains.values() if sign * gain > 0), reverse=True)[:5]
        assert [sign * gains[change.label] for change in listed] == pytest.approx(expected)
        assert all((change.a, change.b) == (f1(a, change.label), f1(b, change.label)) for change in listed)


@pytest.mark.parametrize("missing", ["drop", "singleton", "cluster", "unassigned"])
@pytest.mark.parametrize("turn", [1, -1])
def test_a_missing_label_beside_listed_clusters_is_treated_as_in_the_whole(missing, turn):
    listed, labels = (
        [set("ab"), set("cdef")],
        dict(zip("abcdef", ["x", "x", "y", "y", None, None], strict=True)),
    )
    partition, gt = (listed, labels)[::turn]
    whole = ps.compare(partition, gt=gt, overlap="keep", missing=missing)
    [row] = ps.compare_by(partition, gt=gt, by=dict.fromkeys(labels, 1), overlap="keep", missing=missing)
    assert row.n == whole.n == (4 if missing == "drop" else 6)
    assert row.scores == row.comparison.scores() == whole.scores()


@pytest.mark.parametrize("wrap", [lambda part: ("a", part), lambda part: ("a", (part, 1))])
def test_groups_and_counted_labels_that_hold_nan_are_refused(wrap):
    groups = [wrap(float(dose)) for dose in ["1", "1", "nan", "nan"]]
    with pytest.raises(ps.InputError, match="hold NaN"):
        ps.compare_by([0, 1, 0, 1], gt=[0, 0, 1, 1], by=groups)
    with pytest.raises(ps.InputError, match="hold NaN"):
        ps.Table.from_counts([(group, 0, 1) for group in groups])


def test_a_tuple_that_holds_none_is_no_list_of_clusters():
    by = dict(enumerate([("a", None), ("a", None), None, None]))
    assert ps.compare_by([0, 0, 1, 1], gt=[0, 0, 1, 1], by=by).names == [("a", None), None]
