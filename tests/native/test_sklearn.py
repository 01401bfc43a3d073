"""The drop-in functions against scikit-learn's own."""

import inspect

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from sklearn.cluster import KMeans
from sklearn.metrics import cluster as original
from sklearn.metrics import make_scorer
from sklearn.model_selection import cross_val_score

from partscore import sklearn as drop_in

random = np.random.default_rng(9)
CASES = [
    random.integers(-1, 5, (2, 300)),
    (random.choice(["z", "a", "m"], 100), (random.integers(0, 9, 100) * 10**10).tolist()),
    (pd.Series([1, 1, 0, 2], [7, 5, 3, 1]), pd.Series(["b", "b", "a", "a"])),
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
