"""What a released version stored still opens. These files are never rewritten."""

import pickle

import partscore as ps
from corpus import ROOT


def test_pickles_of_the_first_format():
    result, table = pickle.loads((ROOT / "tests" / "cases" / "comparison-1.pickle").read_bytes())
    expected = ps.compare(list("aaabbb"), gt=[7, 7, "alone", 0, 0, 0]).scores("all")
    assert result.scores("all") == ps.compare(table).scores("all") == expected
    assert result.item_scores()["id"] == ["1", "2", "4"]
    assert (result.coverage.noise_in_partition, table["b", (0,)]) == (5, 3)
