"""NumPy arrays of every dtype and layout."""

import numpy as np
import pytest

import partscore as ps

random = np.random.default_rng(3)
PARTITION, GT = random.integers(0, 6, (2, 700))
EXPECTED = ps.compare(PARTITION.tolist(), gt=GT.tolist()).scores("all")
DTYPES = [
    "i1",
    "u1",
    "<i2",
    ">u2",
    ">i4",
    "u4",
    "i8",
    ">i8",
    "u8",
    "f2",
    "f4",
    ">f8",
    "f8",
    "g",
    "c16",
    "U3",
    "S2",
    "T",
    "O",
    "M8[ns]",
    "m8[D]",
    "i2,i1",
]


def unaligned(labels):
    return np.frombuffer(b"\0" + labels.astype("i8").tobytes(), "i8", offset=1)


FORMS = {dtype: lambda labels, dtype=dtype: labels.astype(dtype) for dtype in DTYPES} | {
    "strided": lambda labels: np.repeat(labels, 3)[::3],
    "reversed": lambda labels: labels[::-1].copy()[::-1],
    "column": lambda labels: labels[:, None],
    "matrix column": lambda labels: np.stack([labels * 0.5, labels], axis=1)[:, :1],
    "unaligned": unaligned,
    "nothing masked": np.ma.array,
    "beyond 2^63": lambda labels: np.uint64(2**63 - 3) + labels.astype("u8"),
    "strided beyond 2^63": lambda labels: np.repeat(np.uint64(2**64 - 9) + labels.astype("u8"), 2)[::2],
    "extremes": lambda labels: np.array([-(2**63), 2**63 - 1, 0, -1, 2**53, 2**53 + 1], "i8")[labels],
    "close floats": lambda labels: 1 + labels * 2.0**-52,
    "large floats": lambda labels: 2.0**52 + labels,
    "signed zeros": lambda labels: np.where(labels, labels / 2, random.choice([0.0, -0.0], len(labels))),
    "infinities": lambda labels: np.array([np.inf, -np.inf, 0, 1, 2, 3])[labels],
    "list of scalars": list,
    "dict of scalars": lambda labels: dict(zip(np.arange(len(labels)), labels, strict=True)),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_each_form_gives_the_bits_of_plain_lists(form):
    assert ps.compare(form(PARTITION), gt=GT).scores("all") == EXPECTED
    assert ps.compare(form(PARTITION), gt=form(GT)).scores("all") == EXPECTED


def test_booleans_and_unsigned_labels_come_back_as_they_were():
    table = ps.compare(np.array([True, False]), gt=np.array([2**64 - 1, 5], "u8"), noise="drop").table
    assert sorted(table) == [(False, 5, 1), (True, 2**64 - 1, 1)]


@pytest.mark.parametrize(
    "labels",
    [
        np.ma.array([1, 1, 1, 2], mask=[0, 1, 0, 0]),
        np.array([1, np.nan, 1, 2], "f4"),
        np.array([1, "NaT", 1, 2], "M8[D]"),
        np.ma.array(["a", "a", "a", "b"], mask=[0, 1, 0, 0]),
        [1, np.ma.masked, 1, 2],
        [1, np.float32("nan"), 1, 2],
    ],
)
def test_missing_values_are_a_choice(labels):
    with pytest.raises(ps.ChoiceError, match="position 1"):
        ps.ari(labels, [0, 1, 0, 1])
    assert ps.ari(labels, [0, 1, 0, 1], missing="drop") == 1


def test_two_dimensions_are_runs_or_a_table():
    with pytest.raises(TypeError, match="ravel"):
        ps.ari(np.array([[0, 1, 2], [3, 3, 4]]), [0, 0, 0])
    assert ps.compare_many(np.stack([PARTITION, GT]), gt=GT)["ari"] == [EXPECTED["ari"], 1]
    table = ps.compare(PARTITION, gt=GT).table.to_numpy()
    assert ps.compare(ps.Table.from_matrix(table.astype(float))).scores("all") == EXPECTED
    for bad in (
        table / 7,
        np.where(table == table[0, 0], np.nan, table),
        np.ma.masked_equal(table, table[0, 0]),
    ):
        with pytest.raises(ValueError, match="whole"):
            ps.Table.from_matrix(bad)


def test_pairs_in_an_array():
    assert ps.from_pairs(np.array([[5, 9], [7, 7], [9, 2]])).labels == [0, 0, 1, 0]


def test_too_many_items_are_refused_at_once():
    with pytest.raises(ps.LimitError):
        ps.ari(*[np.broadcast_to(np.int8(0), 2_000_000_001)] * 2)
