"""The inputs that the tests share: stored cases and seeded tables. Rows are the partition's clusters."""

import json
import random
from collections import Counter
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parent.parent
SCORES = json.loads((ROOT / "tests/cases/scores.json").read_text("utf-8"))
KARATE = json.loads((ROOT / "tests/cases/karate.json").read_text("utf-8"))
COVERS = json.loads((ROOT / "tests/cases/covers.json").read_text("utf-8"))


def random_covers(seed, n):
    """Two covers of range(n) as lists of lists. They may be related, dense, nested, huge or empty."""
    rng = random.Random(seed)

    def cover():
        sizes = rng.choice([(1, 4), (1, n), (n // 3, n), (2, 12)])
        count = rng.choice([0, 1, 2, 5, 12, 40] if seed % 7 == 0 else [2, 5, 12, 40])
        clusters = [rng.sample(range(n), min(n, rng.randint(*sizes))) for _ in range(count)]
        return clusters + [
            cluster[: rng.randint(0, len(cluster) + 2)] for cluster in clusters if rng.random() < 0.2
        ]

    gt = cover()
    altered = [[*{item if rng.random() < 0.85 else rng.randrange(n) for item in cluster}] for cluster in gt]
    return (cover() if seed % 3 == 0 else altered), gt


def skewed_covers(seed, n, clusters):
    """Covers of range(n) in which most items have one or two clusters, and a few have dozens."""
    rng = random.Random(seed)
    sides = [[set() for _ in range(clusters)] for _ in "ab"]
    for item in range(n):
        for _ in range(30 if item % 97 == 0 else rng.choice([0, 1, 1, 1, 2, 2, 3])):
            home = int(clusters * rng.random() ** 3)
            sides[0][home if rng.random() < 0.8 else rng.randrange(clusters)].add(item)
            sides[1][home].add(item)
    return [[sorted(cluster) for cluster in side] for side in sides]


def name_of(case):
    return case["name"]


def bits(scores):
    """Scores in a form that is equal only when every bit is, the sign of zero included."""
    return {measure: None if score is None else float(score).hex() for measure, score in scores.items()}


def blocks_of(case):
    if "blocks" in case:
        return [(block["table"], block["repeat"]) for block in case["blocks"]]
    return [(table_of(case["partition"], case["gt"]), 1)]


def labels_of(*blocks):
    """The partition's and gt's labels for (table, repeat) blocks laid along a diagonal."""
    partition, gt = [], []
    top = left = 0
    for table, repeat in blocks:
        height, width = len(table), len(table[0])
        for i, j in product(range(height), range(width)):
            partition += list(range(top + i, top + repeat * height, height)) * table[i][j]
            gt += list(range(left + j, left + repeat * width, width)) * table[i][j]
        top, left = top + repeat * height, left + repeat * width
    return partition, gt


def table_of(partition, gt):
    counts = Counter(zip(partition, gt, strict=True))
    return [[counts[cluster, label] for label in dict.fromkeys(gt)] for cluster in dict.fromkeys(partition)]


def partitions_of(n):
    """Every partition of n items, as labels."""
    found = [[]]
    for _ in range(n):
        found = [[*labels, label] for labels in found for label in range(max(labels, default=-1) + 2)]
    return found


def every_table(n):
    """Every table of n items, most of them once however their rows and columns can be ordered."""
    partitions = partitions_of(n)
    shapes = {tuple(sorted(Counter(labels).values())): labels for labels in partitions}
    tables = set()
    for partition, gt in product(shapes.values(), partitions):
        columns = sorted(zip(*table_of(partition, gt), strict=True))
        tables.add(tuple(sorted(zip(*columns, strict=True))))
    return [list(map(list, table)) for table in sorted(tables)]


def random_table(seed, scale, most=5):
    """Up to `most` rows and columns with counts of about `scale`: related, unrelated, sparse or skewed."""
    rng = random.Random(f"{seed} {scale}")
    height = rng.randint(2, most)
    width = rng.choice([height, rng.randint(2, most)])
    rows, columns = ([rng.randint(1, 9) for _ in range(count)] for count in (height, width))
    count_at = [
        lambda i, j: rng.randint(0, scale),
        lambda i, j: rng.randint(0, scale) if i == j else rng.randint(0, 2),
        lambda i, j: rng.randint(0, scale) * (rng.random() < 0.4),
        lambda i, j: rng.randint(0, scale) >> rng.randrange(scale.bit_length()),
        lambda i, j: scale * rows[i] * columns[j] // 81 + rng.randint(0, 1),
        lambda i, j: scale if i == j == 0 else rng.randint(0, 3),
    ][seed % 6]
    table = [[count_at(i, j) for j in range(width)] for i in range(height)]
    table[0][0] += 1
    return table


def random_labels(seed, n):
    """A gt with skewed class sizes, and a partition that moves some of its items."""
    rng = random.Random(f"{seed} {n}")
    classes = rng.choice([2, 3, 8, 20, n // 3])
    moved, spare = rng.choice([0.1, 0.5, 1]), rng.choice([0, 0, 3])
    gt = [rng.randrange(rng.randint(1, classes)) for _ in range(n)]
    return [rng.randrange(classes + spare) if rng.random() < moved else label for label in gt], gt


def staircase(largest):
    """Sizes 1, 2, ..., largest on both sides, with a third of the items shuffled: the most work for E[I]."""
    gt = [size for size in range(1, largest + 1) for _ in range(size)]
    partition = gt.copy()
    partition[::3] = random.Random(largest).sample(gt[::3], len(gt[::3]))
    return partition, gt
