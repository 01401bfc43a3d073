"""Many runs at once."""

import itertools
import random
import statistics

import pytest

import corpus
import partscore as ps

generator = random.Random(8)
GT = [generator.randrange(4) for _ in range(200)]
RUNS = [
    [label if generator.random() < 0.9 - run / 10 else generator.randrange(6) for label in GT]
    for run in range(5)
]


def test_the_karate_front_in_one_call():
    front = {case["name"]: case for case in corpus.KARATE if "front member" in case["name"]}
    ranking = ps.compare_many(
        {name: case["partition"] for name, case in front.items()}, gt=next(iter(front.values()))["gt"]
    )
    assert len(ranking) == 54
    assert [round(run.ami, 4) for run in ranking if "selected" in run.name] == [0.5511]
    assert round(ranking.best("ami").ami, 4) == 0.8504
    assert "upper bound" in ranking.notes[0]


def test_batch_values_equal_single_calls():
    runs = [
        *RUNS,
        dict(enumerate(RUNS[0])),
        [f"c{label}" for label in RUNS[1]],
        [label << 50 for label in RUNS[2]],
    ]
    for run, row in zip(runs, ps.compare_many(runs, gt=GT, measures="all"), strict=True):
        assert row.scores == ps.compare(run, gt=GT).scores("all")


@pytest.mark.parametrize("measure", ["ami", "homogeneity", "vi", "mi"])
def test_pairwise_equals_single_calls(measure):
    by_id = [{f"n{at}": run[at] for at in generator.sample(range(200), 200)} for run in RUNS]
    result = ps.pairwise(dict(zip("abcde", by_id, strict=True)), measure)
    assert result.matrix == [[ps.compare(a, gt=b)[measure] for b in RUNS] for a in RUNS]
    assert result.mean == pytest.approx(
        statistics.fmean(result.matrix[i][j] for i, j in itertools.permutations(range(5), 2)), abs=1e-15
    )
    assert result.medoid == "a"


def test_stability_is_the_mean_element_centric_score():
    runs = [{at: run[at] for at in generator.sample(range(200), 190)} for run in RUNS]
    scores = {item: [] for item in range(200)}
    for a, b in itertools.combinations(runs, 2):
        for row in ps.compare(a, gt=b, unmatched="drop").item_scores():
            scores[row["id"]].append(row["element_centric"])
    expected = {item: statistics.fmean(scores[item]) for item in runs[0]}
    assert ps.pairwise(runs, unmatched="drop").stability == pytest.approx(expected, abs=1e-15)


def test_one_runs_odd_id_does_not_affect_the_others():
    runs = [[0, 0, 1], {0: 0, 1: 0, 2: 1, "x": 2}]
    assert ps.compare_many(runs, gt={0: 0, 1: 0, 2: 1}, unmatched="drop")["ari"] == [1, 1]


def test_errors_name_the_run():
    with pytest.raises(ps.AlignmentError, match=r"^short: "):
        ps.compare_many({"whole": GT, "short": GT[1:]}, gt=GT)
    with pytest.raises(TypeError, match="single partition"):
        ps.compare_many(GT, gt=GT)
    with pytest.raises(ValueError, match="at least two"):
        ps.pairwise([GT])
    with pytest.raises(ValueError, match="not among"):
        ps.compare_many(RUNS, gt=GT, measures="ari").best("ami")


def test_progress_is_reported_and_can_stop_the_batch():
    seen = []
    ps.pairwise(RUNS * 20, "ari", progress=lambda done, total: seen.append((done, total)))
    assert seen == sorted(seen)
    assert len(seen) > 2
    assert seen[-1] == (4950, 4950)

    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ps.pairwise(RUNS * 20, "ari", progress=interrupt)


def test_exports_need_no_other_package():
    ranking = ps.compare_many({"a_1": RUNS[0], "=b": RUNS[1]}, gt=GT, measures=["ari"])
    assert repr(ranking["ari"][0]) in ranking.to_csv()
    assert "a\\_1" in ranking.to_latex()
    assert f"{ranking['ari'][1]:.4f} |" in ranking.to_markdown()


def test_the_paired_jackknife_equals_leaving_each_item_out():
    def gap(keep):
        a, b, gt = ([labels[at] for at in keep] for labels in (RUNS[0], RUNS[3], GT))
        return ps.ari(a, gt) - ps.ari(b, gt)

    gaps = [gap([at for at in range(200) if at != out]) for out in range(200)]
    result = ps.difference(RUNS[0], dict(reversed(list(enumerate(RUNS[3])))), gt=GT)
    assert result.value == gap(range(200))
    assert result.standard_error == pytest.approx((199 * statistics.pvariance(gaps)) ** 0.5, rel=1e-12)
    assert (result.better, result.p_value < 0.05, "seed" in result.covers) == ("a", True, True)
    assert ps.difference(RUNS[0], RUNS[3], gt=GT, measure="vi").better == "a"
    with pytest.raises(ps.AlignmentError, match="same items"):
        ps.difference(RUNS[0], [None, *RUNS[1][1:]], gt=GT, missing="drop")


def test_an_interval_is_declined_with_a_reason():
    for result, measure, words in [
        (ps.compare(range(len(GT)), gt=GT), "ami", "alone in their cluster"),
        (ps.compare([0, 0, 1], gt=[0, 1, 1]), "ari", "too few"),
        (ps.compare(RUNS[0], gt=GT), "purity", "Intervals cover"),
    ]:
        interval = result.interval(measure)
        assert (interval.low, interval.high, interval.value) == (None, None, result[measure])
        assert words in interval.reason


def test_matching_nothing_scores_high_nmi_on_mostly_singleton_data():
    gt = [at // 2 if at < 200 else at for at in range(5000)]
    chance = ps.compare(gt, gt=gt).chance()
    assert chance["nmi"].singletons == ps.nmi(range(5000), gt) > 0.99
    assert chance["ari"].singletons == chance["ami"].shuffled == 0


def test_the_z_score_holds_at_a_trillion_items():
    # For two halves against two halves, T is a constant plus 2d², and d is normal with variance n/16.
    quarter, d = 250 * 10**9, 10**6
    table = ps.Table.from_matrix([[quarter + d, quarter - d], [quarter - d, quarter + d]])
    assert ps.compare(table).chance().z_score == pytest.approx((d * d / (10**12 / 16) - 1) / 2**0.5, rel=1e-9)
