"""The drop-in functions against scikit-learn's own."""

import inspect
import itertools

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from sklearn.cluster import KMeans
from sklearn.metrics import cluster as original
from sklearn.metrics import make_scorer
from sklearn.model_selection import cross_val_score

import partscore as ps
from partscore import sklearn as drop_in

random = np.random.default_rng(9)
CASES = [
    random.integers(-1, 5, (2, 300)),
    (random.choice(["z", "a", "m"], 100), (random.integers(0, 9, 100) * 10**10).tolist()),
    (pd.Series([1, 1, 0, 2], [7, 5, 3, 1]), pd.Series(["b", "b", "a", "a"])),
    ([10, 10, "a", 9], [5.0, 2.0, 2.0, 7.0]),
    ([0], [3]),
    ([0, 0, 0], [1, 1, 1]),
    ([0, 1, 2], [2, 0, 1]),
    ([0, 0, 0, 0], [0, 1, 2, 3]),
    ([0, 0, 1, 1], [0, 1, 0, 1]),
]


@pytest.mark.parametrize("name", drop_in.__all__)
def test_same_signature_types_and_values(name):
    ours, theirs = getattr(drop_in, name), getattr(original, name)

    def parameters(function):
        listed = inspect.signature(function).parameters.values()
        return [(p.name, p.kind, np.dtype(p.default) if p.name == "dtype" else p.default) for p in listed]

    assert parameters(ours) == parameters(theirs)
    for case in CASES:
        for sides in case, case[::-1]:
            got, expected = ours(*sides), theirs(*sides)
            assert type(got) is type(expected)
            np.testing.assert_allclose(got, expected, rtol=0, atol=1e-13, strict=True)


def test_keyword_options():
    true, predicted = CASES[0]
    table = original.contingency_matrix(true, predicted, sparse=True)
    for name, options in [
        ("v_measure_score", {"beta": 0.3}),
        ("homogeneity_completeness_v_measure", {"beta": 4}),
        ("adjusted_mutual_info_score", {"average_method": "max"}),
        ("normalized_mutual_info_score", {"average_method": "geometric"}),
        ("mutual_info_score", {"contingency": table}),
        ("contingency_matrix", {"eps": 0.25}),
        ("contingency_matrix", {"dtype": np.float32}),
    ]:
        got, expected = (getattr(module, name)(true, predicted, **options) for module in (drop_in, original))
        np.testing.assert_allclose(got, expected, rtol=0, atol=1e-13, strict=True)
    sparse = drop_in.contingency_matrix(true, predicted, sparse=True)
    assert scipy.sparse.issparse(sparse)
    assert (sparse != table).nnz == 0


def test_make_scorer():
    points, labels = random.normal(size=(60, 2)), random.integers(0, 2, 60)
    scores = [
        cross_val_score(
            KMeans(2, random_state=0), points, labels, scoring=make_scorer(module.adjusted_rand_score)
        ).tolist()
        for module in (drop_in, original)
    ]
    assert scores[0] == scores[1]


@pytest.mark.parametrize(
    "sides",
    [
        ([{0, 1}, {2, 3}], [{0, 2}, {1, 3}]),
        ({0: 1, 1: 1}, {0: 1, 1: 2}),
        ({0, 1}, [0, 1]),
        (np.array([{0}, {1}]), [0, 1]),
        (pd.Series([0, 0, 1]), pd.Series([1, 0, 0], [2, 1, 0])),
        ([0, np.nan], [0, 1]),
    ],
)
def test_input_that_would_be_scored_wrongly_is_refused(sides):
    with pytest.raises((TypeError, ValueError), match=r"partscore\.compare"):
        drop_in.adjusted_rand_score(*sides)


# What follows is the list of differences in docs/migrating.md.

PAIRED = [0, 0, 1, 1]
SCORERS = [(name, {}) for name in drop_in.__all__] + [
    (name, {"average_method": mean})
    for name in ("adjusted_mutual_info_score", "normalized_mutual_info_score")
    for mean in ("geometric", "min", "max")
]


def partitions(n):
    every = itertools.product(range(n), repeat=n)
    return [list(one) for one in every if all(one[at] <= max(one[:at], default=-1) + 1 for at in range(n))]


@pytest.mark.parametrize(("name", "options"), SCORERS)
def test_on_small_partitions_only_ami_min_against_singletons_differs(name, options):
    degenerate = [[0] * 4, [0, 1, 2, 3], PAIRED, [0, 1, 0, 1]]
    cases = [pair for n in (1, 2, 3) for pair in itertools.product(partitions(n), repeat=2)]
    for true, predicted in [*cases, *itertools.product(degenerate, repeat=2)]:
        got, expected = (getattr(module, name)(true, predicted, **options) for module in (drop_in, original))
        fewer, more = sorted(len(set(side)) for side in (true, predicted))
        is_ami_min = name == "adjusted_mutual_info_score" and options == {"average_method": "min"}
        if is_ami_min and 1 < fewer < more == len(true):
            # It is 0 / 0, and scikit-learn's value is the ratio of two rounding errors.
            assert got == 0
        else:
            np.testing.assert_allclose(got, expected, rtol=0, atol=1e-13)


def test_ami_against_singletons_is_exactly_zero():
    mins = [
        [
            module.adjusted_mutual_info_score(range(n), np.arange(n) // 2, average_method="min")
            for n in range(3, 12)
        ]
        for module in (drop_in, original)
    ]
    assert set(mins[0]) == {0}
    assert max(mins[1]) > 0.9
    sides = list(range(1000)), [0, *range(999)]
    assert drop_in.adjusted_mutual_info_score(*sides) == 0
    assert abs(original.adjusted_mutual_info_score(*sides)) > 1e-12


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "labels",
    [[1, "1", 2, 2], [2**53, 2**53 + 1, 0.5, 0.5], [2**63, 2**63 + 1, -1, -1], ["a", "a\0", "b", "b"]],
)
def test_labels_that_numpy_would_merge_stay_apart(labels):
    assert drop_in.adjusted_rand_score(labels, PAIRED) == ps.ari([0, 1, 2, 2], PAIRED)
    assert original.adjusted_rand_score(labels, PAIRED) == 1


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "sides",
    [
        ([np.nan, np.nan, "a", "a"], PAIRED),
        (np.array([1, 1, "NaT", 2], "M8[D]"), PAIRED),
        (np.ma.array(PAIRED, mask=[0, 1, 0, 0]), PAIRED),
        ([{0}, {1}, {2}, {3}], PAIRED),
        ([frozenset({0})] * 2 + [frozenset({1})] * 2, PAIRED),
        (pd.Series(PAIRED), pd.Series(PAIRED, [3, 1, 2, 0])),
    ],
)
def test_what_only_scikit_learn_scores(sides):
    assert isinstance(original.adjusted_rand_score(*sides), float)
    with pytest.raises((TypeError, ValueError), match=r"partscore\.compare"):
        drop_in.adjusted_rand_score(*sides)


@pytest.mark.parametrize(
    "table",
    [
        [[1.5, 2], [3, 4]],
        [[-1, 2], [3, 4]],
        [[10**13, 1], [1, 1]],
        pd.crosstab(pd.Series(PAIRED), pd.Series([0, 1, 1, 1]), margins=True),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_tables_that_only_scikit_learn_scores(table):
    assert isinstance(original.mutual_info_score(None, None, contingency=table), float)
    with pytest.raises(ps.InputError):
        drop_in.mutual_info_score(None, None, contingency=table)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "make",
    [
        lambda: iter(PAIRED),
        lambda: dict(enumerate(PAIRED)).values(),
        lambda: bytes(PAIRED),
        lambda: np.array(PAIRED)[:, None],
        lambda: pd.DataFrame({"label": PAIRED}),
        lambda: np.array([1, 1, "a", "a"], object),
        lambda: [(0, 1), (0, 1), (1, 1), (1, 1)],
        lambda: [b"a", b"a", b"b", b"b"],
        lambda: [np.inf, np.inf, 1, 1],
        lambda: [1j, 1j, 2, 2],
    ],
)
def test_what_only_partscore_scores(make):
    assert drop_in.adjusted_rand_score(make(), PAIRED) == 1
    with pytest.raises((TypeError, ValueError)):
        original.adjusted_rand_score(make(), PAIRED)


@pytest.mark.parametrize(
    ("name", "sides", "options", "value"),
    [
        ("mutual_info_score", ([], []), {}, 0),
        ("v_measure_score", ([0, 0], [0, 1]), {"beta": 0}, 1),
        ("normalized_mutual_info_score", (PAIRED, [0, 1, 1, 2]), {"average_method": None}, 0.4),
        ("contingency_matrix", ([0], [0]), {"eps": -1}, [[0]]),
    ],
)
def test_calls_that_only_partscore_answers(name, sides, options, value):
    np.testing.assert_allclose(getattr(drop_in, name)(*sides, **options), value)
    with pytest.raises((ValueError, ZeroDivisionError)):
        getattr(original, name)(*sides, **options)


def test_where_compare_differs_from_both():
    assert original.fowlkes_mallows_score([0, 1], [0, 1]) == 0
    assert ps.compare([0, 1], gt=[0, 1]).fowlkes_mallows == 1
    for labels in [], [0.1, 0.2, 0.3, 0.4]:
        assert drop_in.adjusted_rand_score(labels, labels) == 1
        with pytest.raises((ps.InputError, ps.InputTypeError)):
            ps.compare(labels, gt=labels)
