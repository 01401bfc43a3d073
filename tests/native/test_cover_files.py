"""Covers as people save them and as libraries hold them, against the same sets in memory."""

import json
import random

import cdlib
import igraph
import networkit
import pandas as pd
import pytest
from cdlib import evaluation

import corpus
import partscore as ps
from native.answers import run

MEASURES = ["onmi", "onmi_lfk", "omega", "best_match_f1", "f1"]


def memberships(seed, items, clusters):
    rng = random.Random(seed)
    homes = {item: {item * clusters // (items + 1)} for item in range(1, items + 1)}
    for own in homes.values():
        own.update(rng.sample(range(clusters), rng.choice([0, 0, 0, 1, 2])))
    return {item: sorted(own) for item, own in homes.items()}


def by_cluster(cover):
    labels = sorted({label for own in cover.values() for label in own})
    return {label: [item for item, own in cover.items() if label in own] for label in labels}


def rows(cover):
    return [(item, label) for item, own in cover.items() for label in own]


def lines(header, entries, line):
    return "".join(f"{text}\n" for text in [*filter(None, [header]), *(line(*entry) for entry in entries)])


def joined(values, separator, prefix=""):
    return separator.join(f"{prefix}{value}" for value in values)


WRITERS = {
    "SNAP": lambda c: lines("", by_cluster(c).items(), lambda _, items: joined(items, "\t")),
    "spaces": lambda c: lines("", by_cluster(c).items(), lambda _, items: joined(items, " ")),
    "circles": lambda c: lines(
        "", by_cluster(c).items(), lambda k, items: f"circle{k}\t" + joined(items, "\t")
    ),
    "colons": lambda c: lines("", by_cluster(c).items(), lambda k, items: f"{k}: {joined(items, ' ')}"),
    "GMT": lambda c: lines(
        "", by_cluster(c).items(), lambda k, items: f"SET_{k}\tna\t" + joined(items, "\t")
    ),
    "members": lambda c: lines(
        "cluster,members", by_cluster(c).items(), lambda k, items: f"{k},{joined(items, ';')}"
    ),
    "LFR": lambda c: lines("", c.items(), lambda item, own: f"{item}\t{joined(own, ' ')} "),
    "LFR with spaces": lambda c: lines("", c.items(), lambda item, own: f"{item} {joined(own, ' ')}"),
    "item and colon": lambda c: lines("", c.items(), lambda item, own: f"{item}: {joined(own, ' ')}"),
    "semicolons": lambda c: lines(
        "id,labels", c.items(), lambda item, own: f"{item},{joined(own, ';', 'type ')}"
    ),
    "R vectors": lambda c: lines(
        "id,labels",
        c.items(),
        lambda item, own: f'{item},"c({joined(own, ", ")})"' if own[1:] else f"{item},{own[0]}",
    ),
    "OSLOM": lambda c: lines(
        "", by_cluster(c).items(), lambda k, items: f"#module {k} size: {len(items)}\n{joined(items, ' ')}"
    ),
    "pipes": lambda c: lines("id\tgenres", c.items(), lambda item, own: f"{item}\t{joined(own, '|', 'g')}"),
    "pandas lists": lambda c: pd.Series(c, name="communities").rename_axis("node").to_csv(),
    "long": lambda c: lines("node,community", rows(c), "{},{}".format),
    "long, with an index": lambda c: pd.DataFrame(rows(c), columns=["node", "community"]).to_csv(),
    "long, unnamed": lambda c: lines("", rows(c), "{} {}".format),
    "long, cluster first": lambda c: lines("pathway\tprotein", rows(c), "p{1}\t{0}".format),
    "JSON clusters": lambda c: json.dumps({"communities": list(by_cluster(c).values())}),
    "JSON by name": lambda c: json.dumps(by_cluster(c)),
    "JSON by item": json.dumps,
    "JSON records": lambda c: json.dumps([{"id": item, "communities": own} for item, own in c.items()]),
    "printed": lambda c: repr([set(items) for items in by_cluster(c).values()]),
}
FOUND, TRUTH = memberships(1, 150, 9), memberships(2, 150, 7)
EXPECTED = ps.compare(FOUND, gt=TRUTH, overlap="keep").scores(MEASURES)


@pytest.mark.parametrize("layout", WRITERS)
def test_a_file_is_asked_about_and_then_read(layout, tmp_path):
    for name, cover in ("found", FOUND), ("truth", TRUTH):
        (tmp_path / name).write_text(WRITERS[layout](cover))
    files = [str(tmp_path / "found"), "--gt", str(tmp_path / "truth")]
    assert any("--overlap" in answer for answer in run(files).answers)
    result = run([*files, "--overlap", "keep"])
    assert isinstance(result, dict), result
    assert (result["n"], {id: result["scores"][id] for id in MEASURES}) == (150, EXPECTED)
    cover = ps.read(tmp_path / "found", overlap="keep")
    assert cover.reading["items"] == 150
    assert ps.compare(cover, gt=TRUTH, overlap="keep").scores(MEASURES) == EXPECTED


@pytest.mark.parametrize(
    ("text", "option", "answer", "clusters"),
    [
        ('{"a": [1, 2], "b": [2, 3], "c": [1]}', "layout", "memberships", ["ac", "ab", "b"]),
        ('{"1": ["a", "b"], "2": ["b", "c"]}', "layout", "json", ["ab", "bc"]),
        ("id,kind\na,x;y\nb,z;w\nc,x;y\n", "literal", "no", ["ac", "ac", "b", "b"]),
        ("id,kind\na,x;y\nb,z;w\nc,x;y\n", "literal", "yes", ["ac", "b"]),
        ("0 1 2 3 4\n1 5 6 7\n", "layout", "clusters", ["01234", "1567"]),
        ("1 4 5 6\n2 6 7 8 9\n3 9 5\n", "layout", "clusters", ["1456", "26789", "395"]),
        ("2 9\n4 3 1\n5 7 9\n6 2 8\n8 1\n", "layout", "memberships", ["25", "4", "48", "5", "6", "6"]),
        (
            "0\t[2, 3, 7]\n1\t[3, 4]\n2\t[5, 6, 7]\n3\t[8, 9]\n4\t[1, 9]\n",
            "layout",
            "named",
            ["237", "34", "567", "89", "19"],
        ),
        ("id,tags\na,red big\nb,red blue\nc,blue big\nd,red big\n", "literal", "no", ["abd", "acd", "bc"]),
        ("id,tags\na,x\nb,x/y\nc,y\nd,y\n", "literal", "no", ["ab", "bcd"]),
        ("id,label1,label2\na,x,\nb,x,y\nc,y,\nd,y,x\n", "layout", "memberships", ["abd", "bcd"]),
        ("id,node,community\n1,a,x\n2,b,x\n3,b,y\n4,c,y\n", "id_column", "node", ["ab", "bc"]),
        ("u,v\na,X1\nb,X1\nb,Y1\nc,Y1\n", "id_column", "u", ["ab", "bc"]),
    ],
)
def test_a_file_that_could_lie_either_way_is_a_question(text, option, answer, clusters):
    with pytest.raises(ps.InputError) as caught:
        ps.read(text.encode(), overlap="keep")
    assert {option: answer} in caught.value.answers
    cover = ps.read(text.encode(), overlap="keep", **{option: answer})
    assert ps.compare(cover, gt=list(map(set, clusters)), overlap="keep").onmi_lfk == 1


def test_sorted_clusters_that_overlap_are_not_taken_for_numbered_ones():
    with pytest.raises(ps.InputError) as caught:
        ps.read(b"0 1 2 3 4\n1 5 6 7\n")
    assert caught.value.answers == ({"layout": "named"}, {"layout": "clusters", "overlap": "keep"})


def test_an_empty_list_is_no_cluster_but_na_is_a_question():
    truth = [{"a", "b"}, {"b", "c"}, {"d"}]
    empty, unknown = (
        ps.read(f"id,label\na,x\nb,x;y\nc,y\nd,{last}\n".encode(), overlap="keep") for last in ("", "NA")
    )
    assert ps.compare(empty, gt=truth, overlap="keep").coverage.unassigned_in_partition == 1
    with pytest.raises(ps.InputError, match="missing"):
        ps.compare(unknown, gt=truth, overlap="keep")


def in_networkit(clusters, n):
    cover = networkit.Cover(n)
    cover.setUpperBound(len(clusters))
    for label, cluster in enumerate(clusters):
        for item in cluster:
            cover.addToSubset(label, item)
    return cover


def test_the_covers_of_libraries_keep_their_unassigned_nodes():
    found, truth = corpus.skewed_covers(0, 300, 12)
    gt = ps.from_clusters(truth, items=range(300))
    expected = ps.compare(ps.from_clusters(found, items=range(300)), gt=gt, overlap="keep").scores(MEASURES)
    listed = pd.Series(
        {item: [at for at, cluster in enumerate(found) if item in cluster] for item in range(300)}
    )
    for cover, options in [
        (igraph.VertexCover(igraph.Graph(300), found), {}),
        (in_networkit(found, 300), {}),
        (listed, {}),
        (listed.explode(), {"missing": "unassigned"}),
        (cdlib.NodeClustering(found, None, overlap=True), {"unmatched": "unassigned"}),
    ]:
        assert ps.compare(cover, gt=gt, overlap="keep", **options).scores(MEASURES) == expected


@pytest.mark.parametrize("seed", range(5))
def test_second_opinions(seed):
    sides = [list(by_cluster(memberships(seed + shift, 200, 15 + shift)).values()) for shift in (0, 1)]
    sides = [[[item - 1 for item in cluster] for cluster in side] for side in sides]
    result = ps.compare(ps.from_clusters(sides[0]), gt=ps.from_clusters(sides[1]), overlap="keep")
    clusterings = [cdlib.NodeClustering(side, None, overlap=True) for side in sides]
    graph, covers = networkit.Graph(200), [in_networkit(side, 200) for side in sides]
    f1 = [
        networkit.community.CoverF1Similarity(graph, *pair).run().getUnweightedAverage()
        for pair in (covers, covers[::-1])
    ]
    for measure, opinion in [
        ("onmi", evaluation.overlapping_normalized_mutual_information_MGH(*clusterings).score),
        ("onmi_lfk", evaluation.overlapping_normalized_mutual_information_LFK(*clusterings).score),
        ("omega", evaluation.omega(*clusterings).score),
        ("onmi", 1 - networkit.community.OverlappingNMIDistance().getDissimilarity(graph, *covers)),
        ("best_match_f1", sum(f1) / 2),
    ]:
        assert result[measure] == pytest.approx(opinion, abs=1e-10), measure
