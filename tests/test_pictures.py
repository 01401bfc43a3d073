"""What pictures and reports say. `native/test_drawing.py` looks at their pixels."""

import csv
import io
import json
import pickle
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import partscore as ps

SVG = "{http://www.w3.org/2000/svg}"
TRUTH = [item // 30 for item in range(120)]
RUNS = {f"res_{k}": [item * k // 120 for item in range(120)] for k in (2, 12, 4, 8)}
HEBREW = "כיתה"
TAXA = [
    f"Bacteria;Pseudomonadota;Gammaproteobacteria;Enterobacterales;{family};{'unclassified;' * 5}"
    for family in ("Erwiniaceae", "Yersiniaceae", "Hafniaceae")
]


def marks(picture, attribute):
    return [one for one in ElementTree.fromstring(picture.svg).iter() if one.get(f"data-{attribute}")]


def texts(picture, tag="text"):
    return [one.text for one in ElementTree.fromstring(picture.svg).iter(SVG + tag)]


def caption(picture):
    return "".join(texts(picture))


def cells(result, picture):
    """The labels of each cell that is not of the rest."""
    names = [
        [row[name] for row in sorted(rows, key=lambda row: row[name])]
        for rows, name in ((result.clusters(), "cluster"), (result.classes(), "gt_class"))
    ]
    places = [(one.get("data-cluster"), one.get("data-class")) for one in marks(picture, "cluster")]
    return {(names[0][int(row)], names[1][int(column)]) for row, column in places if (row + column).isdigit()}


def with_small_faults(count):
    """Large perfect classes, but the smallest is split, and the next two are merged."""
    gt = [label for label in range(count) for _ in range(6 if label < 3 else 20 + label)]
    return [count] * 3 + [min(label, 1) if label < 3 else label for label in gt[3:]], gt


def swept():
    pairs = [(item, item + 1) for item in range(119)]
    return ps.sweep(
        ps.Hierarchy.from_pairs(pairs, [(a * 37 % 50 + 50 * (a % 30 < 29)) / 100 for a, _ in pairs]), gt=TRUTH
    )


@pytest.mark.parametrize(("count", "width"), [(10, 380), (60, 380), (60, None)])
@pytest.mark.parametrize("draw", [ps.Comparison.heatmap, ps.Comparison.flow])
def test_the_worst_findings_are_drawn_however_small(count, width, draw):
    found, gt = with_small_faults(count)
    result = ps.compare(found, gt=gt)
    assert {(0, 0), (count, 0), (1, 1), (1, 2)} <= cells(result, draw(result, width=width))


def test_the_worst_findings_of_covers_are_drawn():
    gt = [set(range(100 * at, 100 * at + 10 + at)) for at in range(40)]
    found = [set(range(5)), set(range(5, 10)), *gt[1:-1], gt[-1] | {100}]
    result = ps.compare(found, gt=gt, overlap="keep")
    assert {(0, 0), (1, 0)} <= cells(result, result.heatmap(width=380))
    assert (6, 5) in cells(result, result.heatmap(width=380, gt_class=5)) - cells(
        result, result.heatmap(width=380)
    )


def test_any_group_can_be_the_focus_and_be_listed():
    found, gt = with_small_faults(60)
    result = ps.compare(found, gt=gt)
    assert (5, 5) not in cells(result, result.heatmap())
    assert (5, 5) in cells(result, result.heatmap(cluster=5)) & cells(
        result, result.flow(gt_class=5, width=300)
    )
    assert ps.compare([0, 0, 1, 0, 2], gt=list("aaaab")).items(gt_class="a") == [2, 0, 1, 3]
    assert result.items(cluster=60) == [0, 1, 2]
    with pytest.raises(KeyError):
        result.heatmap(cluster="none such")
    with pytest.raises(TypeError, match="not both"):
        result.heatmap(cluster=5, gt_class=5)


@pytest.mark.parametrize("width", [280, 333, 380, 600, 1000])
def test_every_picture_keeps_to_its_width(width):
    found, gt = (
        [f"a very long name, number {label}, of a group" for label in side] for side in with_small_faults(60)
    )
    runs = {
        f"results/experiment/leiden/seed_{seed}/clusters.csv": [(item + seed) // 9 for item in range(120)]
        for seed in range(30)
    }
    result = ps.compare(found, gt=gt)
    draws = [
        result.heatmap,
        result.flow,
        ps.compare_many(runs, gt=TRUTH).curve,
        ps.pairwise(runs).heatmap,
        swept().curve,
    ]
    for picture in [draw(width=width) for draw in draws] + [ps.flow(runs, width=width)]:
        root = ElementTree.fromstring(picture.svg)
        assert float(root.get("width")) <= width
        for shape in root.iter():
            assert 0 <= float(shape.get("x", 0)) + float(shape.get("width", 0)) <= float(root.get("width"))


@pytest.mark.parametrize("width", [0, -1, float("nan")])
def test_a_width_is_positive(width):
    with pytest.raises(ps.InputError, match="positive"):
        ps.compare(TRUTH, gt=TRUTH).heatmap(width=width)


def test_long_names_stay_different():
    result = ps.compare([0] * 6, gt=TAXA * 2)
    for said in result.explain().findings[0].text, "".join(texts(result.heatmap(), "title")):
        assert all(family in said for family in ("Erwiniaceae", "Yersiniaceae", "Hafniaceae"))
    kinds = [f"CD4-positive, alpha-beta {kind} T cell" for kind in ("memory", "cytotoxic", "naive")]
    labels = [
        one.find(SVG + "text").text
        for one in marks(ps.compare([0, 0, 0], gt=kinds).heatmap(width=380), "side")
        if one.get("data-side") == "gt"
    ]
    assert [word in label for word, label in zip(["me", "cy", "na"], labels, strict=True)] == [True] * 3
    runs = dict(zip(TAXA, [RUNS["res_2"], TRUTH, RUNS["res_8"]], strict=True))
    assert "Yersiniaceae" in ps.compare_many(runs, gt=TRUTH).notes[0]
    assert (
        len({text for text in texts(ps.pairwise(runs).heatmap()) if "…" in text and "medoid" not in text})
        >= 3
    )


def test_right_to_left_labels_are_isolated():
    result = ps.compare([0, 0, 0, 1], gt=[HEBREW, HEBREW, "b", "b"])
    for said in str(result.explain()), result.heatmap().svg, result.report().html:
        assert re.search(f'\u2068("|&quot;){HEBREW}("|&quot;)\u2069', said)
    ranking = ps.compare_many({HEBREW: TRUTH, "b": RUNS["res_2"]}, gt=TRUTH)
    assert all(f"\u2068{HEBREW}\u2069" in said for said in (str(ranking), ranking.to_markdown()))
    assert "\\u" not in str(result.classes()) + result.classes()._repr_html_()
    assert f"\n{HEBREW},120," in ranking.to_csv()


@pytest.mark.parametrize("mark", "\u200e\u200f\u061c\u2068\u2069")
def test_direction_marks_are_spelled_out(mark):
    ranking = ps.compare_many(
        {f"a{mark}": [f"x{mark}{label}" for label in TRUTH], "b": RUNS["res_2"]}, gt=TRUTH
    )
    exports = [
        ranking.to_csv(),
        ranking.to_json(),
        ranking.to_markdown(),
        ranking.to_latex(),
        ranking.report().html,
    ]
    for said in *exports, str(ranking), ranking._repr_html_(), ranking.curve().svg:
        assert mark not in said and f"{ord(mark):x}" in said


def test_a_ranking_is_drawn_in_the_order_of_its_numbers():
    def order(names):
        return [
            int(one.get("data-run"))
            for one in marks(ps.compare_many(dict.fromkeys(names, TRUTH), gt=TRUTH).curve(), "run")
        ]

    assert order(["0.1", "0.2", "0.05"]) == order(["r0.1.csv", "r0.2.csv", "r0.05.csv"]) == [2, 0, 1]
    assert order(["res.0.8", "res.10", "res.2"]) == [0, 2, 1]
    assert order(["SC3", "CIDR", "SC1"]) == [0, 1, 2]


def test_equal_lines_all_show():
    ranking = ps.compare_many([TRUTH] * 3, gt=TRUTH)
    for picture in ranking.curve(), swept().curve():
        lines = {}
        for path in ElementTree.fromstring(picture.svg).iter(SVG + "path"):
            if path.get("stroke") and "Z" not in path.get("d"):
                lines[path.get("stroke")] = float(path.get("stroke-width"))
        assert len(lines) >= 4 and list(lines.values()) == sorted(set(lines.values()), reverse=True)


def test_many_rows_make_a_small_curve():
    picture = ps.compare_by([0, 1] * 3000, gt=[0, 1] * 3000, by=[item // 2 for item in range(6000)]).curve()
    assert len(marks(picture, "run")) == 200 and "of 3,000 groups" in caption(picture)


@pytest.mark.parametrize("measure", ["ari", "vi"])
def test_the_matrix_is_scaled_grouped_and_marked(measure):
    def run(seed):
        return [(item + 9 * (seed % 2) + seed // 2) % 1200 // 300 for item in range(1200)]

    result = ps.pairwise([run(seed) for seed in range(8)], measure)
    picture = result.heatmap()
    drawn = {
        (int(one.get("data-row")), int(one.get("data-column"))): float(
            one.find(SVG + "rect").get("fill-opacity")
        )
        for one in marks(picture, "row")
    }
    order = [row for row, column in drawn if row == column]
    assert [run % 2 for run in order] in ([0] * 4 + [1] * 4, [1] * 4 + [0] * 4)
    assert (drawn[0, 7], max(drawn.values())) == (0.08, 1) and drawn[0, 2] > 0.9
    assert ("lower is better" in caption(picture)) == (measure == "vi")
    assert f"is run {result.medoid}." in caption(picture)
    assert result.to_csv().startswith(f"{measure},0,1,")


def test_a_flow_follows_every_item_through_each_run():
    picture = ps.flow({name: RUNS[name] for name in ("res_2", "res_4", "res_12")})
    assert [int(one.get("data-count")) for one in marks(picture, "count")] == [30] * 4 + [10] * 12
    assert '30 items\n50% of cluster 1 in run "res_2"\n100% of cluster 3 in run "res_4"' in texts(
        picture, "title"
    )
    assert "--ps-stray" not in picture.svg and "--ps-stray" in ps.flow([RUNS["res_8"], RUNS["res_12"]]).svg
    large = ps.flow([[item % size for item in range(5000)] for size in (700, 900, 1100)])
    assert sum(int(one.get("data-count")) for one in marks(large, "count")) == 2 * 5000


def test_a_flow_of_time_slices_asks_about_items_that_come_and_go():
    slices = [{"a": "x", "b": "x", "c": "y"}, {"b": "p", "c": "q", "d": "q"}, {"c": "m", "d": "m"}]
    with pytest.raises(ps.InputError):
        ps.flow(slices)
    assert "2 items\n100% of cluster q in run 1\n100% of cluster m in run 2" in texts(
        ps.flow(slices, unmatched="drop"), "title"
    )
    assert "rest" in texts(ps.flow(slices, unmatched="singleton"))


@pytest.mark.parametrize(
    ("runs", "choices", "message"),
    [
        ([TRUTH], {}, "at least two"),
        ([TRUTH] * 31, {}, "30"),
        ([TRUTH] * 2, {"overlap": "keep"}, "covers"),
        ([[], []], {}, "no items"),
    ],
)
def test_a_flow_refuses(runs, choices, message):
    with pytest.raises((ps.InputError, ps.LimitError), match=message):
        ps.flow(runs, **choices)


def test_the_suffix_decides_what_is_saved(tmp_path):
    label = 'x="var(--ps-ink, red)"'
    result = ps.compare([label, "b"], gt=[0, 1])
    picture = pickle.loads(pickle.dumps(result.heatmap()))
    picture.save(tmp_path / "a.SVG")
    saved = (tmp_path / "a.SVG").read_text("utf-8")
    assert '="var(' not in saved and '="var(--ps-matched' in picture.svg
    assert texts(ps.Picture(saved), "title") == texts(picture, "title")
    for thing, name in (picture, "a.jpg"), (picture, "svg"), (result.report(), "a.pdf"):
        with pytest.raises(ps.InputError, match="end the file's name in"):
            thing.save(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["a.SVG"]


def test_a_picture_of_the_first_format_opens_and_is_saved_plain(tmp_path):
    stored = b'cpartscore._explain\nPicture\n)\x81}Vsvg\nV<g fill="var(--ps-ink, #1b1f24)"/>\nsb.'
    pickle.loads(stored).save(tmp_path / "old.svg")
    assert (tmp_path / "old.svg").read_text() == '<g fill="#1b1f24"/>'


def test_exports_have_names_and_may_have_intervals():
    ranking = pickle.loads(
        pickle.dumps(ps.compare_many(RUNS, gt=TRUTH, measures=["ari", "f1"], intervals=True))
    )
    interval = ranking.runs[0].comparison.interval("f1")
    first = next(csv.DictReader(io.StringIO(ranking.to_csv())))
    assert (
        float(first["f1_low"])
        == interval.low
        == json.loads(ranking.to_json())["results"][0]["intervals"]["f1"]["low"]
    )
    for table in ranking.to_markdown(), ranking.to_latex():
        assert "Pair F1 low" in table and "ARI chance" in table
    assert "Pair precision" in swept().to_markdown()


class Page(HTMLParser):
    def __init__(self, report):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(report.html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_a_report_holds_the_scores_pictures_and_findings_and_nothing_that_runs(tmp_path):
    label = "<script src=x onload=y>"
    truth = [f"{label}{one}" for one in TRUTH]
    ranking = ps.compare_many({f"{label}{name}": RUNS[name] for name in ("res_2", "res_8")}, gt=truth)
    result, cut = ranking.best().comparison, swept().best().comparison
    for report, shown, pictures in (
        (result.report(), result, 2),
        (ranking.report(), result, 3),
        (swept().report(), cut, 3),
    ):
        page = Page(report)
        assert page.tags.count("svg") == pictures and "script" not in page.tags
        assert not page.attributes & {"src", "href", "onload"}
        assert all(f"{score:.4f}" in page.text for score in shown.scores().values())
        assert shown.explain().recovered[0].text in page.text if shown is cut else label in page.text
    text = Page(result.report()).text
    assert f"{result.interval().low:.4f}" in text and result.explain().findings[0].text in text
    ranking.report().save(tmp_path / "r.html")
    assert (tmp_path / "r.html").read_text("utf-8") == ranking.report().html


def test_reports_of_covers_samples_groups_tables_and_matrices():
    covers = ps.compare([{0, 1, 2}, {2, 3}], gt=[{0, 1}, {2, 3}], overlap="keep")
    sample = ps.compare(RUNS["res_8"], gt=[label if label else None for label in TRUTH], sample="uniform")
    groups = ps.compare_by(RUNS["res_8"], gt=TRUTH, by=["x", "y"] * 60)
    table = ps.compare(sample.table)
    expected = [
        (covers, covers.onmi, 1),
        (sample, sample.f1, 2),
        (groups, groups.mean(), 3),
        (table, table.ari, 2),
    ]
    for result, score, pictures in [*expected, (ps.pairwise(RUNS), ps.pairwise(RUNS).mean, 1)]:
        page = Page(result.report())
        assert f"{score:.4f}" in page.text and page.tags.count("svg") == pictures


@pytest.mark.parametrize(("moved", "claim"), [(2, "does not clearly beat"), (60, "clearly beats every")])
def test_a_report_says_whether_the_best_run_is_clearly_ahead(moved, claim):
    runs = {"a": [9, *TRUTH[1:]], "b": [item % 2 + 8 for item in range(moved)] + TRUTH[moved:]}
    assert (ps.difference(runs["a"], runs["b"], gt=TRUTH).better == "a") == (moved == 60)
    assert claim in Page(ps.compare_many(runs, gt=TRUTH).report()).text
    assert "independent items" in Page(ps.compare_many(runs, gt=TRUTH, weights=[2] * 120).report()).text
