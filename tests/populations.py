"""Populations whose scores are known exactly, and samples from them."""

from dataclasses import dataclass

import numpy as np
from scipy import optimize, special

KINDS = ["anywhere", "by size", "nearby", "mixed", "split", "merged"]


def confusion(shares, kind, errors, reach):
    """The chance of each cluster (row) given each class (column)."""
    classes = len(shares)
    anywhere = np.full((classes, classes), 1 / classes)
    steps = np.subtract.outer(np.arange(classes), np.arange(classes)) % classes
    nearby = (steps < reach) / min(reach, classes)
    wrong = {"by size": np.tile(shares[:, None], classes), "nearby": nearby, "mixed": (anywhere + nearby) / 2}
    table = (1 - errors) * np.eye(classes) + errors * wrong.get(kind, anywhere)
    if kind == "split":
        return np.vstack([0.6 * table, 0.4 * table])
    return np.add.reduceat(table, np.arange(0, classes, 2)) if kind == "merged" and classes > 2 else table


def scores(joint):
    """Every measure that has an interval, from its definition, for endlessly many items."""
    rows, columns = joint.sum(1), joint.sum(0)
    both, found, true = ((shares**2).sum() for shares in (joint, rows, columns))
    excess = both - found * true
    of_joint, of_rows, of_columns = (special.entr(shares).sum() for shares in (joint, rows, columns))
    mutual = max(of_rows + of_columns - of_joint, 0)
    means = {
        "": (of_rows + of_columns) / 2,
        "_geometric": np.sqrt(of_rows * of_columns),
        "_min": min(of_rows, of_columns),
        "_max": max(of_rows, of_columns),
    }
    precision, recall = ((joint**2).sum(1) / rows).sum(), ((joint**2).sum(0) / columns).sum()
    return {
        "ari": 2 * excess / (found + true - 2 * found * true),
        "f1": 2 * both / (found + true),
        "rand": 1 + 2 * both - found - true,
        "pair_precision": both / found,
        "pair_recall": both / true,
        "fowlkes_mallows": both / np.sqrt(found * true),
        "jaccard": both / (found + true - both),
        "pair_correlation": excess / np.sqrt(found * true * (1 - found) * (1 - true)),
        "adjusted_pair_precision": excess / (found * (1 - true)),
        "adjusted_pair_recall": excess / (true * (1 - found)),
        **{name + suffix: mutual / mean for name in ("ami", "nmi") for suffix, mean in means.items()},
        "v_measure": mutual / means[""],
        "mi": mutual,
        "vi": of_joint - mutual,
        "homogeneity": mutual / of_columns,
        "completeness": mutual / of_rows,
        "bcubed_precision": precision,
        "bcubed_recall": recall,
        "bcubed_f1": 2 * precision * recall / (precision + recall),
    }


@dataclass
class Population:
    """A ground truth and two partitions, which tie on `tied`. Samples have `items` items."""

    name: str
    items: int
    shares: np.ndarray
    confusions: list
    tied: str

    @classmethod
    def of(cls, classes, skew, errors, kinds, items, tied="ami", reach=20):
        shares = 1 / np.arange(1, classes + 1) ** skew
        shares /= shares.sum()
        first = confusion(shares, kinds[0], errors, reach)
        goal = scores(first * shares)[tied]

        def gap(errors):
            return scores(confusion(shares, kinds[1], errors, reach) * shares)[tied] - goal

        # Where errors of the second kind cannot give the same score, both partitions err alike.
        can_tie = gap(0) * gap(1) < 0
        second = confusion(shares, kinds[1], optimize.brentq(gap, 0, 1), reach) if can_tie else first
        name = f"{classes} classes, skew {skew}, {errors:.1%} errors {' and '.join(kinds)}, {items} items"
        return cls(name, items, shares, [first, second], tied)

    @classmethod
    def at_random(cls, random):
        return cls.of(
            classes=round(2 * 100 ** random.random()),
            skew=random.choice([0, 0, 0.5, 1, 1.5, 2, 3, 5]),
            errors=random.choice([1, 0.95, 0.88, 0.7, 0.5, 0.3, 0.2, 0.1, 0.03, 0.01, 0.002]),
            kinds=random.choice(KINDS, 2),
            items=round(30 * (10_000 / 30) ** random.random()),
            tied=random.choice(["ari", "f1", "ami", "nmi", "bcubed_f1"]),
            reach=random.choice([2, 3, 5, 20]),
        )

    def scores(self):
        return [scores(table * self.shares) for table in self.confusions]

    def samples(self, count, random):
        """The labels of the two partitions and of the ground truth."""
        # Class j's chances lie end to end between j and j + 1.
        edges = [table.T.cumsum() for table in self.confusions]
        for _ in range(count):
            gt = np.repeat(np.arange(len(self.shares)), random.multinomial(self.items, self.shares))
            yield (
                *(
                    np.searchsorted(ends, gt + random.random(self.items)) % (len(ends) // len(self.shares))
                    for ends in edges
                ),
                gt,
            )


class Records:
    """Entities of several records, and two imperfect resolutions of them."""

    ENTITIES = 20_000
    SIZES = ("equal", "few duplicates", "geometric", "heavy tail", "very heavy tail")

    def __init__(self, random, sizes):
        count = self.ENTITIES
        self.sizes = {
            "equal": np.full(count, 4),
            "few duplicates": 1 + (random.random(count) < 0.2),
            "geometric": random.geometric(0.3, count),
            "heavy tail": random.zipf(3, count).clip(max=500),
            "very heavy tail": random.zipf(2.2, count).clip(max=500),
        }[sizes]
        self.gt = np.repeat(np.arange(count), self.sizes)
        rates = [
            random.choice([0, 0.01, 0.1, 0.5]),
            random.choice([0, 0.01, 0.1, 0.5]),
            random.choice([0, 0, 0.002, 0.02]),
        ]
        self.partitions = [self.resolve(random, *rates) for _ in range(2)]
        self.name = "{} sizes, {:.0%} split, {:.0%} merged, {:.1%} in one cluster".format(sizes, *rates)

    def resolve(self, random, split, merged, lumped):
        count, gt = self.ENTITIES, self.gt
        home = np.where(random.random(count) < merged, random.integers(0, count, count), np.arange(count))
        home[random.random(count) < lumped] = 0
        strays = (random.random(count) < split)[gt] & (random.random(len(gt)) < 0.4)
        return np.where(strays, count + gt, home[gt])

    def sample(self, design, draws, random):
        """The class of each record of the entities drawn, and NaN for the others."""
        is_drawn = np.zeros(self.ENTITIES, bool)
        if design == "uniform":
            is_drawn[random.choice(self.ENTITIES, draws, replace=False)] = True
        else:
            is_drawn[random.choice(self.gt, draws)] = True
        return np.where(is_drawn[self.gt], self.gt, np.nan)
