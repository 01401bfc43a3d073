"""Files of pairs that could be scored wrongly. Each must ask, with answers that lead to the right F1."""

import pandas as pd
import pytest

import partscore as ps
from native.answers import Refused, run

SOURCED = "source_dataset_l,unique_id_l,source_dataset_r,unique_id_r"
ENTITIES = "id,entity\na,1\nb,1\nc,2\nd,2\n"


@pytest.mark.parametrize(
    ("found", "truth", "flags", "f1"),
    [
        (
            ENTITIES,
            "unique_id_l,unique_id_r,match_probability,clerical_match_score\na,b,.9,1\nc,d,.2,1\na,c,.8,0\n",
            "--gt-threshold .5",
            1,
        ),
        (
            ENTITIES,
            "left,right,score,label\na,b,.9,1\nc,d,.3,1\na,c,.8,0\n",
            "--gt-layout pairs --gt-threshold .5",
            1,
        ),
        (ENTITIES, "left,right,review\na,b,accept\nc,d,accept\na,c,reject\n", "--gt-layout pairs", 1),
        (
            "ltable_id,rtable_id\n1,2\n2,3\n3,1\n",
            "rtable_id,ltable_id\n2,1\n3,2\n1,3\n",
            "--layout links --gt-layout links",
            1,
        ),
        (f"{SOURCED}\nA,1,B,2\nA,5,B,6\n", f"{SOURCED}\nA,2,B,1\nA,5,B,6\n", "--unmatched singleton", 0.5),
        (
            f"{SOURCED}\nA,1,B,2\n",
            "source_dataset,unique_id,cluster\nA,1,7\nB,2,7\nB,1,8\nA,3,8\n",
            "--unmatched singleton --gt-id-column source_dataset --gt-id-column unique_id",
            2 / 3,
        ),
        (ENTITIES, "_id,ltable_id,rtable_id,label\n0,a,b,1\n1,c,d,1\n2,a,d,0\n3,c,b,0\n", "", 1),
    ],
)
def test_doubts(found, truth, flags, f1, tmp_path):
    (tmp_path / "found").write_text(found)
    (tmp_path / "truth").write_text(truth)
    arguments = [str(tmp_path / "found"), "--gt", str(tmp_path / "truth"), *flags.split()]
    result = run(arguments)
    assert isinstance(result, Refused)
    for _ in range(3):
        if isinstance(result, Refused):
            assert result.answers, result.message
            arguments += result.answers[0]
            result = run(arguments)
    assert result["scores"]["f1"] == f1, arguments


@pytest.mark.parametrize("header", ["rec_id_1,rec_id_2,0", "idAbt,idBuy,0"])
def test_a_header_is_no_pair(header):
    pairs = ps.read(
        f"{header}\nx-0-org,x-0-dup,0.9\ny-1-org,y-1-dup,0.8\n".encode(),
        layout="pairs",
        score_column=3,
        threshold=0.5,
    )
    assert len(pairs) == 4


def test_distances_are_not_taken_for_scores():
    frame = pd.DataFrame({"left": ["a", "c"], "right": ["b", "d"], "levenshtein": [1, 5]})
    with pytest.raises(ps.InputError, match="Negate"):
        ps.Hierarchy.from_pairs(frame[["left", "right"]], frame["levenshtein"])
    with pytest.raises(ps.InputError, match="Negate"):
        ps.Hierarchy.from_file(frame.to_csv(index=False).encode(), score_column="levenshtein")
    assert ps.Hierarchy.from_pairs(frame[["left", "right"]], -frame["levenshtein"]).cut(-2).labels == [
        0,
        0,
        1,
        2,
    ]
