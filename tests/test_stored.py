"""What a released version stored still opens. These files are never rewritten."""

import pickle

import pytest

import partscore as ps
from corpus import ROOT


def test_pickles_of_the_first_format():
    result, table = pickle.loads((ROOT / "tests" / "cases" / "comparison-1.pickle").read_bytes())
    expected = ps.compare(list("aaabbb"), gt=[7, 7, "alone", 0, 0, 0]).scores("all")
    assert result.scores("all") == ps.compare(table).scores("all") == expected
    assert result.item_scores()["id"] == ["1", "2", "4"]
    assert (result.coverage.noise_in_partition, table["b", (0,)]) == (5, 3)


STORED = pickle.loads((ROOT / "tests" / "cases" / "results-1.pickle").read_bytes())


@pytest.mark.parametrize("name", STORED["results"])
def test_stored_results_keep_their_scores_where_a_new_call_would_ask(name):
    result, scores, ids = STORED["results"][name]
    for opened in result, pickle.loads(pickle.dumps(result)):
        assert (opened.scores(list(scores)), opened.item_scores()["id"]) == (scores, ids)


@pytest.mark.parametrize("name", STORED["others"])
def test_stored_records_and_partitions_are_whole(name):
    value, contents = STORED["others"][name]
    if isinstance(value, ps.Partition):
        assert (list(value.ids), list(value.labels)) == contents
    else:
        assert (list(value) if isinstance(value, ps.Rows | ps.Table) else repr(value)) == contents


def test_stored_records_still_work():
    others = {name: value for name, (value, _) in STORED["others"].items()}
    assert others["entropies"].in_base(2).gt == 1
    assert others["matching"].relabel()[:2] == [0, 0]
    assert (
        ps.ari(others["from_pairs"], others["file"]) == ps.ari(others["from_clusters"], others["file"]) == 1
    )
