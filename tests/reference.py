"""Writes this build's scores for every shared case as JSON, for the other targets to match bit for bit.

Usage: python tests/reference.py OUTPUT

A case has a `name`, its `scores`, and either `blocks`, a `partition` and a `gt`, or a `matrix`. With `n`, the
partition and gt are covers of range(n), as lists of clusters.

Sweeps go beside OUTPUT, with the suffix .sweeps.
"""

import json
import math
import random
import sys
from pathlib import Path

import corpus
import partscore as ps


def cases():
    yield from corpus.SCORES
    yield from corpus.KARATE
    # Large enough for a native build to use threads.
    partition, gt = corpus.staircase(800)
    yield {"name": "sizes 1 to 800", "partition": partition, "gt": gt}
    yield from corpus.COVERS
    for n, clusters in (3000, 40), (200_000, 3000):
        partition, gt = corpus.skewed_covers(0, n, clusters)
        yield {"name": f"covers of {n} items", "n": n, "partition": partition, "gt": gt}
    for seed in range(12):
        partition, gt = corpus.random_labels(seed, 5000)
        yield {"name": f"random labels {seed}", "partition": partition, "gt": gt}
        for power in (1, 2, 3, 5, 7, 9, 10):
            yield {"name": f"random table {seed}, 10^{power}", "matrix": corpus.random_table(seed, 10**power)}


def swept():
    """Every score of seeded sweeps, as text that has every digit."""
    texts = []
    for n, sample in (400, None), (400, "by_size"), (5000, None):
        rng = random.Random(n)
        pairs = [(rng.randrange(n), rng.randrange(n)) for _ in range(2 * n)]
        hierarchy = ps.Hierarchy.from_pairs(pairs, [rng.randrange(500) for _ in pairs], items=range(n))
        truth = [None if sample and item % 3 == 0 else math.isqrt(item) for item in range(n)]
        texts.append(ps.sweep(hierarchy, gt=truth, measures="all", sample=sample).to_csv())
    return texts


def scores_of(case):
    if "n" in case:
        partition, gt = (ps.from_clusters(case[side], items=range(case["n"])) for side in ("partition", "gt"))
        return ps.compare(partition, gt=gt, overlap="keep").scores("all")
    if "matrix" in case:
        return ps.compare(ps.Table.from_matrix(case["matrix"])).scores("all")
    partition, gt = (
        corpus.labels_of(*corpus.blocks_of(case)) if "blocks" in case else (case["partition"], case["gt"])
    )
    return ps.compare(partition, gt=gt).scores("all")


if __name__ == "__main__":
    scored = [{**case, "scores": scores_of(case)} for case in cases()]
    Path(sys.argv[1]).write_text(json.dumps(scored, allow_nan=False), "utf-8")
    Path(sys.argv[1]).with_suffix(".sweeps").write_text(json.dumps(swept()), "utf-8")
