"""Every built-in input form, the rules for joining, and the errors for bad input."""

import array
import collections
import decimal
import enum
import fractions
import random
import types

import pytest

import partscore as ps

PARTITION = [0, 0, 0, 1, 1, 2, 2, 2, 2, 3]
GT = [0, 0, 1, 1, 1, 2, 2, 0, 2, 2]
EXPECTED = ps.compare(PARTITION, gt=GT).scores("all")
Colour = enum.Enum("Colour", "RED GREEN BLUE GREY")


def clusters_of(labels, kind=set):
    return [kind(at for at, label in enumerate(labels) if label == wanted) for wanted in set(labels)]


def shuffled(mapping):
    return dict(random.Random(1).sample(list(mapping.items()), len(mapping)))


def own_sets(labels):
    return {item: cluster for cluster in clusters_of(labels) for item in cluster}


FORMS = {
    "tuple": tuple,
    "generator": lambda labels: (label for label in labels),
    "deque": collections.deque,
    "dict values": lambda labels: dict(enumerate(labels)).values(),
    "dict": lambda labels: shuffled(dict(enumerate(labels))),
    "dict from 1": lambda labels: shuffled(dict(enumerate(labels, 1))),
    "dict with float ids": lambda labels: {float(at): label for at, label in enumerate(labels)},
    "dict items": lambda labels: shuffled(dict(enumerate(labels))).items(),
    "mapping": lambda labels: types.MappingProxyType(shuffled(dict(enumerate(labels)))),
    "defaultdict": lambda labels: collections.defaultdict(int, enumerate(labels)),
    "bytes": bytes,
    "array": lambda labels: array.array("h", labels),
    "float array": lambda labels: array.array("d", [label / 2 for label in labels]),
    "reversed view": lambda labels: memoryview(array.array("q", labels[::-1]))[::-1],
    "column view": lambda labels: memoryview(bytes(labels)).cast("B", (len(labels), 1)),
    "text": lambda labels: [f"é{label}" for label in labels],
    "lone surrogates": lambda labels: [chr(0xD800 + label) for label in labels],
    "wide integers": lambda labels: [label << 61 for label in labels],
    "huge integers": lambda labels: [(label << 200) + 1 for label in labels],
    "tuples": lambda labels: [("x", label) for label in labels],
    "enums": lambda labels: [list(Colour)[label] for label in labels],
    "mixed types": lambda labels: [[1, "1", b"1", (1,)][label] for label in labels],
    "equal numbers": lambda labels: [
        [int, float, fractions.Fraction][at % 3](x) for at, x in enumerate(labels)
    ],
    "sets": clusters_of,
    "set of frozensets": lambda labels: set(clusters_of(labels, frozenset)),
    "generator of sets": lambda labels: iter(clusters_of(labels)),
    "own sets by id": own_sets,
    "own sets by position": lambda labels: [own_sets(labels)[at] for at in range(len(labels))],
    "from_clusters": lambda labels: ps.from_clusters(clusters_of(labels, list)),
    "named clusters": lambda labels: ps.from_clusters(dict(zip("abcd", clusters_of(labels), strict=False))),
    "from_pairs": lambda labels: ps.from_pairs((at, labels.index(label)) for at, label in enumerate(labels)),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_each_form_gives_the_bits_of_plain_lists(form):
    assert ps.compare(form(PARTITION), gt=GT).scores("all") == EXPECTED
    assert ps.compare(PARTITION, gt=form(GT)).scores("all") == EXPECTED
    assert ps.gt_metrics(form(PARTITION), form(GT)) == tuple(EXPECTED[m] for m in ("nmi", "ami", "ari", "f1"))


@pytest.mark.parametrize(
    "name",
    [
        str,
        float,
        lambda at: at << 40,
        lambda at: -at << 70,
        lambda at: (at, "x"),
        lambda at: at if at % 2 else str(at),
        lambda at: "x" * at,
        lambda at: at or None,
    ],
)
def test_ids_of_any_type_join_in_any_order(name):
    partition, gt = ({name(at): label for at, label in enumerate(labels)} for labels in (PARTITION, GT))
    assert ps.compare(partition, gt=shuffled(gt)).scores("all") == EXPECTED


def test_ids_are_equal_as_dict_keys_are():
    assert ps.compare({1: "a", 0: "b", 2.5: "b"}, gt={2.5: 0, True: 1, 0.0: 0}).ari == 1
    assert ps.compare({1: "a", "1": "b", 2: "a"}, gt={2: 0, "1": 1, 1: 0}).ari == 1


def test_many_texts_of_every_length_stay_distinct():
    generator = random.Random(2)
    names = list({"".join(generator.choices("ab", k=generator.randrange(40))) for _ in range(3000)})
    labels = [generator.randrange(len(names)) for _ in range(40_000)]
    assert ps.compare([names[label] for label in labels], gt=labels).vi == 0


def test_the_five_functions_score_shared_ids_and_take_none_as_a_label_in_dicts():
    assert ps.gt_metrics({1: None, 2: None, 3: 0, 9: 0}, {1: 5, 2: 5, 3: 6, 8: 5}) == (1, 1, 1, 1)
    assert ps.f1({1: None, 2: None, 3: 0}, {1: 5, 2: 5, 3: 6}, missing="singleton") == 0
    with pytest.raises(ps.ChoiceError, match="unmatched="):
        ps.ari({1: 0, 2: 0}, {1: 0, 3: 0}, unmatched=None)


@pytest.mark.parametrize(
    ("partition", "gt", "error", "words"),
    [
        ([[0, 1], [2]], [0, 1], TypeError, "from_clusters"),
        ({"a": [0, 1], "b": [2]}, {"a": 0, "b": 1}, TypeError, "from_clusters"),
        ({"a": {0, 1}, "b": {2}}, {"a": 0, "b": 1}, TypeError, "from_clusters"),
        ([(0, 1), (2, 3)], [0, 1], TypeError, "different tuple.*from_clusters"),
        (list({"a": 0, "b": 0}.items()), [0, 1], TypeError, r"pass dict\("),
        ({0: frozenset("ab"), 1: frozenset("c")}, [0, 1], TypeError, "different frozenset"),
        (ps.Table.from_matrix([[1, 2]]), [0, 1], TypeError, "holds both partitions"),
        ([0, {}], [0, 1], TypeError, "hashable"),
        ([{0}, 1], [0, 1], TypeError, "mixes sets"),
        ({0, 1}, [0, 1], TypeError, "no order"),
        ("labels.csv", [0], TypeError, "partscore.read"),
        (3, [0], TypeError, "int is not a partition"),
        (None, [0], TypeError, "not a partition"),
        (
            [0, float("nan")],
            [0, 1],
            ValueError,
            r'missing for 1 item in the partition \(position 1\)[\s\S]*missing="drop"',
        ),
        ({"a": decimal.Decimal("nan")}, {"a": 0}, ValueError, 'id "a"'),
        ([0, 1], [None, 1], ValueError, "in the ground truth"),
        ([0, 1, 2], [0, 1], ValueError, "3 items in the partition and 2 in the ground truth"),
        ({0: 0, 1: 0}, {"0": 0, "1": 0}, ValueError, 'ids "0" and "1".*integers.*0 and "0" differ'),
        ({}, {1: 1}, ValueError, "nothing to compare"),
        ({2: 0, 3: 0}, [0, 0], ValueError, "0 to n-1 or 1 to n"),
        ({"0": 0, "1": 0}, [0, 0], ValueError, "Give both inputs ids"),
        ([{0, 1}, {1, 2}], [0, 0, 0], ValueError, "overlap: both hold the item 1"),
    ],
)
def test_bad_input_gets_a_clear_error(partition, gt, error, words):
    for score in ps.ari, lambda partition, gt: ps.compare(partition, gt=gt):
        with pytest.raises(error, match=words):
            score(partition, gt)


@pytest.mark.parametrize(
    ("mine", "theirs", "hint"),
    [
        (range(34), range(1, 35), "0-based"),
        (["1.0", "2.0"], ["1", "2"], "1.0 against 1"),
        (["01", "02"], ["1", "2"], "leading zeros"),
        (["Aa", "Bb"], ["aa", "bb"], "letter case"),
        (["AC.1", "GT.1"], ["AC-1", "GT-1"], "punctuation"),
        (["AC-1", "GT-1"], ["AC", "GT"], 'partition\'s suffix "-1"'),
        (["cell1", "cell2"], ["s1_cell1", "s1_cell2"], 'ground truth\'s prefix "s1_"'),
        ([1, 2], ["n1", "n2"], 'prefix "n"'),
    ],
)
def test_a_failed_join_says_why(mine, theirs, hint):
    with pytest.raises(ps.InputError, match=hint):
        ps.compare(dict.fromkeys(mine, 0), gt=dict.fromkeys(theirs, 0))


@pytest.mark.parametrize("change", [dict.clear, lambda target: target.update({object(): 0})])
@pytest.mark.parametrize("place", ["id", "label"])
def test_a_dict_that_changes_while_it_is_read_is_an_error_or_scored_as_it_was(change, place):
    target = {}

    class Meddler:
        armed = False

        def __hash__(self):
            return 1

        def __eq__(self, other):
            if Meddler.armed:
                change(target)
            return self is other

    target.update({Meddler(): 0 for _ in range(9)} if place == "id" else {at: Meddler() for at in range(9)})
    gt = dict.fromkeys(target, 0)
    Meddler.armed = True
    if place == "id":
        assert ps.compare(target, gt=gt).n == 9
    else:
        with pytest.raises(ps.InputError, match="changed size"):
            ps.gt_metrics(target, gt)


def test_a_bad_option_lists_the_good_ones():
    with pytest.raises(ValueError, match='"drop", "singleton" or "unassigned", not "cluster"'):
        ps.compare([0], gt=[0], unmatched="cluster")
    with pytest.raises(ValueError, match='"geometric"'):
        ps.nmi([0], [0], "harmonic")
    with pytest.raises(ValueError, match="no items"):
        ps.compare([], gt=[])
    with pytest.raises(TypeError):
        ps.compare([0], [0])


def test_pairs_join_into_connected_components():
    partition = ps.from_pairs([("a", "b"), ("c", "c"), ("d", "e"), ("e", "a")], items=["z", "a"])
    assert dict(zip(partition.ids, partition.labels, strict=True)) == {
        "a": 0,
        "b": 0,
        "c": 1,
        "d": 0,
        "e": 0,
        "z": 2,
    }
    for bad, words in ([(1, 2, 0.9)], "two items"), (["ab"], "two items"), ([(1, None)], "missing"):
        with pytest.raises(ps.InputError, match=words):
            ps.from_pairs(bad)
    with pytest.raises(ps.InputError, match="repeated in cluster 0"):
        ps.ari(ps.from_clusters([["a", "a"]]), {"a": 0})


def test_a_list_that_changes_while_it_is_read_is_refused():
    class Meddler:
        def __hash__(self):
            labels.append(0)
            return 1

    labels = [Meddler(), 0, 1]
    with pytest.raises(ps.InputError, match="A list changed size"):
        ps.ari(labels, [0, 1, 1])


@pytest.mark.parametrize("seed", range(20))
def test_tuples_and_texts_are_equal_as_dict_keys_are(seed):
    kinds = [("", ""), ("a", ""), ("", "a"), (1, 2), (1.0, 2), (True, 2), (1, "2"), ("1", 2), ("\u00fe", 0)]
    kinds += [(2**55, 0), (2**60, 0), (0, 0), (-1, 0), (-(2**56), 0), ((1, 2), 0)]
    draw = random.Random(seed)
    labels = draw.choices(draw.sample(kinds, draw.randint(2, len(kinds))), k=150)
    codes = {label: code for code, label in enumerate(dict.fromkeys(labels))}
    assert ps.ari(labels, [codes[label] for label in labels]) == 1
    result = ps.compare(labels, gt=range(150), noise="drop", noise_label=[labels[0]], noise_side="partition")
    assert result.n == 150 - labels.count(labels[0])


def test_overlapping_clusters_with_long_names_are_told_apart():
    clusters = {"x" * 70 + "first": [1, 2], "x" * 70 + "second": [1, 3]}
    with pytest.raises(ps.InputError, match=r'first" and .*second" overlap'):
        ps.compare(ps.from_clusters(clusters), gt={1: 0, 2: 0, 3: 1})


def test_a_gap_in_the_truth_is_blamed_on_no_run():
    whole, gapped = [0, 0, 1], [0, None, 1]
    with pytest.raises(ps.InputError, match=r"^The label is missing for 1 item in the ground truth"):
        ps.compare_many({"first": whole, "second": whole}, gt=gapped)
    with pytest.raises(ps.InputError, match=r"^The label is missing for 1 item in the ground truth"):
        ps.difference(whole, whole, gt=gapped)
    with pytest.raises(ps.InputError, match=r"^second: The label is missing for 1 item in the partition"):
        ps.compare_many({"first": whole, "second": gapped}, gt=whole)
