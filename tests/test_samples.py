"""A ground truth that is a sample of whole classes."""

import json
import pickle
import random
from fractions import Fraction

import pytest

import corpus
import partscore as ps

CASES = json.loads((corpus.ROOT / "tests/cases/samples.json").read_text("utf-8"))
DESIGNS = ["uniform", "by_size"]
FOUND = {"a1": 0, "a2": 0, "a3": 1, "b1": 2, "b2": 2, "x": 0, "y": 0, "z": 0, "far": 3}
SAMPLED = {"a1": "a", "a2": "a", "a3": "a", "b1": "b", "b2": "b"}


def by_definition(partition, gt, design):
    """The estimates as fractions, item by item."""
    both = found = true = precision = recall = items = exact = classes = 0
    for cluster, label in zip(partition, gt, strict=True):
        if label is None:
            continue
        mates = {at for at, other in enumerate(partition) if other == cluster}
        kin = {at for at, other in enumerate(gt) if other == label}
        weight = Fraction(1, len(kin) if design == "by_size" else 1)
        both += weight * (len(mates & kin) - 1)
        found += weight * (len(mates) - 1)
        true += weight * (len(kin) - 1)
        precision += weight * len(mates & kin) / len(mates)
        recall += weight * len(mates & kin) / len(kin)
        items += weight
        exact += weight * (mates == kin) / len(kin)
        classes += weight / len(kin)
    return {
        "f1": 2 * both / (found + true) if found + true else 1,
        "pair_precision": both / found if found else 1,
        "pair_recall": both / true if true else 1,
        "bcubed_precision": precision / items,
        "bcubed_recall": recall / items,
        "bcubed_f1": 2 * precision * recall / (precision + recall) / items,
        "cluster_recall": exact / classes,
    }


def random_sample(seed, kept=14):
    rng = random.Random(seed)
    gt = [label for label in range(30) for _ in range(rng.choice([1, 1, 2, 3, 7]))]
    partition = [rng.randrange(35) if rng.random() < 0.3 else label for label in gt]
    drawn = rng.sample(range(30), kept)
    return partition, [label if label in drawn else None for label in gt]


@pytest.mark.parametrize("case", CASES, ids=corpus.name_of)
def test_stored_case(case):
    result = ps.compare(case["partition"], gt=case["gt"], sample=case["sample"])
    assert result.scores(list(case["scores"])) == pytest.approx(case["scores"], abs=4e-16, rel=0)


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("seed", range(20))
def test_estimates_meet_their_definitions_and_the_rest_have_none(seed, design):
    partition, gt = random_sample(seed, kept=1 + seed)
    result, want = ps.compare(partition, gt=gt, sample=design), by_definition(partition, gt, design)
    scores = result.scores("all")
    assert {name: scores.pop(name) for name in want} == pytest.approx(want, abs=5e-16, rel=0)
    assert all(value is None and "sample" in result.reason(name) for name, value in scores.items())


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("seed", range(5))
def test_the_standard_error_leaves_out_one_class_at_a_time(seed, design):
    partition, gt = random_sample(seed)
    other = [label // 2 for label in partition]
    fewer = [[None if label == out else label for label in gt] for out in set(gt) - {None}]
    first, second = ([by_definition(labels, less, design) for less in fewer] for labels in (partition, other))

    def standard_error(values):
        mean = sum(values) / len(values)
        return float(sum((value - mean) ** 2 for value in values) * (len(values) - 1) / len(values)) ** 0.5

    for name in first[0]:
        interval = ps.compare(partition, gt=gt, sample=design).interval(name)
        assert interval.standard_error == pytest.approx(standard_error([row[name] for row in first]))
        assert "classes" in interval.covers
        gap = ps.difference(partition, other, gt=gt, sample=design, measure=name)
        gaps = [a[name] - b[name] for a, b in zip(first, second, strict=True)]
        assert gap.standard_error == pytest.approx(standard_error(gaps))


@pytest.mark.parametrize("design", DESIGNS)
def test_every_form_order_and_name_gives_the_same_bits(design):
    partition, gt = random_sample(1)

    def answers(result):
        return corpus.bits(result.scores()), result.interval(), result.interval("bcubed_f1"), result.n

    result = ps.compare(partition, gt=gt, sample=design)
    renamed = {at: f"c{label * 11 % 37}" for at, label in reversed(list(enumerate(partition)))}
    absent = {at: -label for at, label in enumerate(gt) if label is not None}
    mixed = absent | {at: None for at in range(0, len(gt), 2) if gt[at] is None}
    for other in (
        ps.compare(renamed, gt=absent, sample=design),
        ps.compare(renamed, gt=mixed, sample=design),
        ps.compare(renamed, gt=mixed, sample=design, unmatched="drop", missing="drop"),
        ps.compare(ps.Table.from_labels(partition, gt=gt), sample=design),
        pickle.loads(pickle.dumps(result)),
    ):
        assert answers(other) == answers(result)
    assert ps.compare(result.table, sample=design).scores() == result.scores()
    assert ps.f1(renamed, absent, sample=design) == result.f1
    weighted = ps.compare(partition, gt=gt, sample=design, weights=[3] * len(gt))
    assert answers(weighted) == answers(ps.compare(partition * 3, gt=gt * 3, sample=design))


def test_a_uniform_sample_of_every_class_is_the_whole_truth():
    partition, gt = random_sample(2, kept=30)
    result = ps.compare(partition, gt=gt, sample="uniform")
    estimates = {name: value for name, value in result.scores().items() if value is not None}
    assert estimates == pytest.approx(ps.compare(partition, gt=gt).scores(list(estimates)), abs=3e-16)
    assert "no item outside" in result.notes[0]


@pytest.mark.parametrize("gt", [SAMPLED, dict.fromkeys(FOUND) | SAMPLED], ids=["absent", "missing"])
def test_the_question_offers_a_sample(gt):
    with pytest.raises(ps.InputError, match="overstates precision") as asked:
        ps.compare(FOUND, gt=gt)
    assert all(f'sample="{design}"' in str(asked.value) for design in DESIGNS)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ps.compare(SAMPLED, gt=FOUND),
        lambda: ps.compare([0, None], gt=[0, 1]),
        lambda: ps.ari([0, 1], [0, None]),
        lambda: ps.pairwise([FOUND, SAMPLED]),
    ],
)
def test_a_sample_is_not_offered_where_it_cannot_help(call):
    with pytest.raises(ps.InputError) as asked:
        call()
    assert "sample" not in str(asked.value)


def test_other_questions_are_settled_first():
    gt = SAMPLED | {"lost": "b"}
    with pytest.raises(ps.InputError, match="with 1 item only in the ground truth"):
        ps.compare(FOUND, gt=gt, sample="uniform")
    assert ps.compare(FOUND, gt=gt, sample="uniform", unmatched="drop").pair_recall == 2 / 4
    assert ps.compare(FOUND, gt=gt, sample="uniform", unmatched="singleton").pair_recall == 2 / 6

    found = FOUND | {"x": None}
    with pytest.raises(ps.InputError, match="missing for 1 item in the partition"):
        ps.compare(found, gt=SAMPLED, sample="uniform")
    for missing in "drop", "singleton", "cluster":
        result = ps.compare(found, gt=SAMPLED, sample="uniform", missing=missing)
        assert (result.pair_precision, len(result.item_scores())) == (4 / 8, 5)
    noisy = ps.compare(FOUND, gt=SAMPLED, sample="uniform", noise="singleton", noise_label=0)
    assert (noisy.pair_precision, noisy.pair_recall, len(noisy.item_scores())) == (1, 1 / 4, 5)


def test_findings_and_tables_count_the_items_outside():
    result = ps.compare(FOUND, gt=SAMPLED, sample="uniform")
    assert (result.n, result.coverage.outside_sample, result.coverage.sample) == (5, 4, "uniform")
    explanation = result.explain()
    merge, split = explanation.findings
    assert merge.text == (
        'Cluster 0 (5 items) merges 2 from class "a" with 3 items outside the sample (ids "x", "y" and "z"). '
        "That makes 6 false pairs, 100% of all."
    )
    assert result.items(0, merge.parts[-1].group.label) == ["x", "y", "z"]
    assert (split.subject.label, explanation.false_pairs, explanation.missed_pairs) == ("a", 6, 2)
    assert [finding.subject.label for finding in explanation.recovered] == ["b"]
    assert (explanation.reading.ari, explanation.unlisted.split) == (None, 0)
    assert [(row["gt_class"], row["precision"]) for row in result.classes()] == [("a", 0.4), ("b", 1)]
    assert [(row["best_match"], row["wrong_pairs"]) for row in result.clusters()] == [
        ("a", 6),
        ("b", 0),
        ("a", 0),
    ]
    assert [row["precision"] for row in result.item_scores()] == [0.4, 0.4, 1, 1, 1]
    assert (dict(result.matching()), result.matching().unmatched_classes) == ({0: "a", 2: "b"}, [])
    assert all("outside the sample" in picture.svg for picture in (result.heatmap(), result.flow()))


@pytest.mark.parametrize(
    "ask",
    [
        lambda result: result.chance(),
        lambda result: result.pairs,
        lambda result: result.entropies.joint,
        lambda result: result.weighted_v_measure(2),
        lambda result: result.interval("ari"),
    ],
)
def test_what_a_sample_cannot_show_is_refused(ask):
    with pytest.raises(ps.InputError, match="sample of classes"):
        ask(ps.compare(FOUND, gt=SAMPLED, sample="by_size"))


def test_few_classes_get_no_interval():
    interval = ps.compare(FOUND, gt=SAMPLED, sample="uniform").interval()
    assert (interval.measure, interval.low, interval.reason) == (
        "f1",
        None,
        "There are too few sampled classes for an interval.",
    )


def test_a_batch_is_ranked_by_the_estimates():
    lumped = {item: SAMPLED.get(item, "a") for item in FOUND}
    careful = {item: SAMPLED.get(item, item) for item in FOUND} | {"a3": "alone"}
    runs = {"lumped": lumped, "careful": careful}
    assert ps.compare_many(runs, gt=SAMPLED, unmatched="drop").best("f1").name == "lumped"
    ranking = ps.compare_many(runs, gt=SAMPLED, sample="uniform")
    assert ranking.best().name == "careful"
    assert "pair_precision" in str(ranking)
    assert "ami" not in str(ranking).split()


def test_bad_samples_are_refused():
    with pytest.raises(ps.InputError, match='"uniform" or "by_size"'):
        ps.compare(FOUND, gt=SAMPLED, sample="random")
    with pytest.raises(ps.InputError, match="no items to score"):
        ps.compare([0, 1], gt=[None, None], sample="uniform")


WHOLE = {item: item // 3 % 150 for item in range(600)}
FIFTY = {item: item // 3 for item in range(150)}


@pytest.mark.parametrize(
    ("other", "options"),
    [
        ({item: WHOLE[item] for item in FIFTY}, {}),
        ({item: label for item, label in WHOLE.items() if item != 599}, {"unmatched": "drop"}),
        ({item + 1000 * (item >= 450): label for item, label in WHOLE.items()}, {}),
        (WHOLE | {599: None}, {"missing": "drop"}),
        (WHOLE | {599: -1}, {"noise": "drop"}),
    ],
    ids=["cut", "lacking", "other ids", "missing", "noise"],
)
def test_a_difference_needs_the_same_items_outside(other, options):
    for sides in (WHOLE, other), (other, WHOLE), ([WHOLE, WHOLE], [WHOLE, other]):
        with pytest.raises(ps.AlignmentError, match="same items outside the sample"):
            ps.difference(*sides, gt=FIFTY, sample="uniform", **options)


def test_items_outside_may_come_in_any_order_or_be_singletons():
    assert ps.difference(WHOLE, dict(reversed(WHOLE.items())), gt=FIFTY, sample="uniform").value == 0
    assert (
        ps.difference(WHOLE, WHOLE | {300: None}, gt=FIFTY, sample="uniform", missing="singleton").value == 0
    )


def test_the_table_of_a_result_gets_no_interval():
    partition = {item: 9999 if item < 150 else item // 3 for item in range(6000)}
    result = ps.compare(partition, gt={item: item // 3 for item in range(300, 390)}, sample="uniform")
    again = ps.compare(result.table, sample="uniform")
    assert (again.f1, again.interval().low) == (result.f1, None)
    assert result.interval().low < 0.25
    assert "whole partition" in again.interval().reason
    assert "partition has no item" not in again.notes[0]


def test_weights_cover_the_items_outside():
    assert (
        ps.compare(WHOLE, gt=FIFTY, sample="uniform", weights=dict.fromkeys(WHOLE, 2)).pair_precision
        == 5 / 11
    )
    with pytest.raises(ps.AlignmentError, match="outside the sample need weights too"):
        ps.compare(WHOLE, gt=FIFTY, sample="uniform", weights=dict.fromkeys(FIFTY, 2))
    with pytest.raises(ps.InputError, match="Only the weights have 1 id, such as 600"):
        ps.compare(WHOLE, gt=FIFTY, sample="uniform", weights=dict.fromkeys(range(601), 2))


def test_the_reading_mentions_noise_that_drives_the_estimates():
    def reading(found, **options):
        return ps.compare(found, gt=FIFTY, sample="uniform", **options).explain().reading.text

    noisy = {item: -1 if item % 2 else item // 3 for item in range(600)}
    for options in {}, {"noise": "singleton"}:
        assert reading(noisy, **options).endswith(
            "marks 300 items in the partition and drives this result: "
            "the other items alone have an estimated pair F1 of 1.0000."
        )
    assert "only the other 50% of the items" in reading(noisy, noise="drop")
    assert "noise" not in reading(WHOLE | {0: -1})


def test_a_class_that_may_have_been_drawn_repeatedly_is_noted():
    def notes(large, design):
        gt = FIFTY | dict.fromkeys(range(600, 600 + large), 999)
        return " ".join(ps.compare(WHOLE | gt, gt=gt, sample=design).notes)

    assert "drawn more than once" in notes(100, "by_size")
    assert "drawn more than once" not in notes(4, "by_size") + notes(100, "uniform")
