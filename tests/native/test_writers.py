"""Whatever real libraries write gets the right score, or a question whose answers lead to it.

In `tests/`, `python -m native.test_writers ROUNDS` prints the rates of a longer run.
"""

import random
import sys
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import partscore as ps
from native.answers import Refused, leads_to, score
from native.writers import ID_NAMES, LABEL_STYLES, RUN_NAMES, TRUTH_NAMES, WRITERS, Sheet, random_ids

FILES = ["run", "--gt", "gt"]
MOST_ANSWERS = 6
# A column that is called the truth is taken at its word.
RIVAL_NAMES = [name for name in RUN_NAMES + TRUTH_NAMES if name != "truth"]
CLEAN_WRITERS = ["pandas_csv", "pandas_indexed_csv", "polars_csv", "csv_table", "csv_without_header"]


def random_sheet(rng, ids, codes, names, writer, *, clean):
    styles = [style for name, style in LABEL_STYLES.items() if writer.takes_phrases or "phrases" not in name]
    labels = list(map(rng.choice(styles), codes))
    sheet = Sheet(ids, labels, rng.choice(ID_NAMES), rng.choice(names))
    if clean:
        return sheet
    if writer.takes_nulls and rng.random() < 0.25:
        for at in rng.sample(range(len(ids)), rng.randint(1, 2)):
            labels[at] = None
    extras = {
        "umap": [rng.gauss(0, 3) for _ in ids],
        "batch": rng.choices(["p", "q"], k=len(ids)),
        "degree": rng.choices(range(1, 9), k=len(ids)),
        "site": ["north"] * len(ids),
        rng.choice(RIVAL_NAMES): rng.choices(range(3), k=len(ids)),
    }
    extras.pop(sheet.label_name, None)
    sheet.extras = dict(rng.sample(list(extras.items()), rng.choice([0, 0, 1, 2])))
    return sheet


def write_case(seed, *, clean):
    """Writes `run` and `gt`. Returns their writers, and the number of items and ARI to expect."""
    rng = random.Random(seed)
    n = rng.choice([rng.randint(6, 20), rng.randint(20, 80), rng.randint(80, 200)])
    # Some label repeats: where none does, nothing in a bare list tells labels from ids.
    k = rng.randint(2, min(9, n - 3))
    truth_codes = rng.choices(range(k), k=n)
    agreement = rng.choice([0, 0.5, 0.8, 1])
    run_codes = [code if rng.random() < agreement else rng.randrange(k) for code in truth_codes]
    names = rng.choices(CLEAN_WRITERS if clean else list(WRITERS), k=2)
    writers = [WRITERS[name] for name in names]
    ids = random_ids(rng, n) if all(writer.has_ids for writer in writers) else list(range(n))
    run = random_sheet(rng, ids, run_codes, RUN_NAMES, writers[0], clean=clean)
    gt = random_sheet(rng, ids, truth_codes, TRUTH_NAMES, writers[1], clean=clean)
    if not clean and gt.label_name != run.label_name and rng.random() < 0.15:
        run.extras[gt.label_name] = gt.labels
    for path, sheet, writer in zip(("run", "gt"), (run, gt), writers, strict=True):
        order = rng.sample(range(n), n) if writer.has_ids and rng.random() < 0.6 else list(range(n))
        Path(path).write_bytes(writer.write(sheet.reordered(order), rng).encode())
    result = ps.compare(run.labels, gt=gt.labels, missing="drop")
    return names, (result.n, result.ari)


def outcome(expected):
    found = score(FILES)
    if not isinstance(found, Refused):
        return "right" if found == expected else "wrong"
    is_reached = any(leads_to(expected, [*FILES, *answer], MOST_ANSWERS - 1) for answer in found.answers)
    return "asked" if is_reached else "stuck"


def tally(rounds, *, clean):
    """How often each outcome came, and the cases that failed."""
    counts, failures = Counter(), []
    with TemporaryDirectory() as folder, chdir(folder):
        for seed in range(rounds):
            names, expected = write_case(seed, clean=clean)
            counts[found := outcome(expected)] += 1
            if found in ("wrong", "stuck"):
                failures.append((found, seed, *names))
    return counts, failures


def test_the_score_is_right_or_the_answers_lead_to_it():
    counts, failures = tally(1000, clean=False)
    assert not failures
    assert counts["right"] > 400


def test_clean_files_of_two_columns_seldom_get_a_question():
    counts, failures = tally(500, clean=True)
    assert not failures
    assert counts["asked"] <= 1


if __name__ == "__main__":
    for clean in (False, True):
        counts, failures = tally(int(sys.argv[1]), clean=clean)
        print("clean" if clean else "varied", dict(counts), *failures, sep="\n")
