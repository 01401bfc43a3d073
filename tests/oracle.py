"""Every measure from its definition, in fractions and 70-digit arithmetic. It never imports partscore.

A table is a list of rows, one for each of the partition's clusters; its columns are gt's classes.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, permutations
from math import comb, isqrt

import mpmath

mp = mpmath.MPContext()
mp.dps = 70
log = cache(mp.log)
log_factorial = cache(lambda k: mp.loggamma(k + 1))

MEANS = {
    "": lambda x, y: (x + y) / 2,
    "_geometric": lambda x, y: mp.sqrt(x * y),
    "_min": min,
    "_max": max,
}


def real(value):
    return mp.mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else mp.mpf(value)


def ratio(top, bottom, over_zero):
    if bottom == 0:
        return over_zero
    return Fraction(top, bottom) if isinstance(top, int) and isinstance(bottom, int) else top / bottom


def harmonic_mean(x, y):
    return ratio(2 * x * y, x + y, 0)


def pairs_within(sizes):
    return sum(times * comb(size, 2) for size, times in sizes.items())


@cache
def expected_overlap_term(a, b, n):
    """E[x ln x] for the overlap x of random sets of a and b items out of n."""
    low, high, mode = max(0, a + b - n), min(a, b), (a + 1) * (b + 1) // (n + 2)
    scale = sum(map(log_factorial, (a, b, n - a, n - b))) - log_factorial(n)
    # A bell this wide sums to the same value on a coarser grid, to within exp(-2 (pi * 3)^2).
    deviation = isqrt(a * b * (n - a) * (n - b) // n**3)
    stride = deviation // 3 if deviation >= 20 else 1
    mass = total = 0
    for overlaps in (range(mode, high + 1, stride), range(mode - stride, low - 1, -stride)):
        for x in overlaps:
            weight = stride * mp.exp(scale - sum(map(log_factorial, (x, a - x, b - x, n - a - b + x))))
            mass += weight
            total += weight * x * log(x) if x else 0
            if weight < 1e-50:
                break
    assert abs(mass - 1) < 1e-45
    return total


def minimum(function, low, high):
    """The best point of a grid, refined by golden-section search."""
    step = (high - low) / 12
    least, at = min((function(low + k * step), low + k * step) for k in range(13))
    low, high, shrink = max(low, at - step), min(high, at + step), (mp.sqrt(5) - 1) / 2
    left, right = high - shrink * (high - low), low + shrink * (high - low)
    on_left, on_right = function(left), function(right)
    while high - low > 1e-7:
        if on_left < on_right:
            high, right, on_right = right, left, on_left
            left = high - shrink * (high - low)
            on_left = function(left)
        else:
            low, left, on_left = left, right, on_right
            right = low + shrink * (high - low)
            on_right = function(right)
    return min(least, on_left, on_right)


@cache
def description_length(totals, counts, classes):
    """The least cost over alpha of Dirichlet-multinomial counts given their totals, as (size, times) sets."""

    def cost(sizes, x):
        at_zero = mp.loggamma(x)
        return sum(times * (mp.loggamma(m + x) - at_zero - log_factorial(m)) for m, times in sizes)

    def at(log_alpha):
        alpha = mp.exp(log_alpha)
        return cost(totals, classes * alpha) - cost(counts, alpha)

    return minimum(at, -log(10_000), log(10_000))


def reduced_information(clusters, classes, cells):
    def logs(sizes):
        return sum(times * log_factorial(size) for size, times in sizes.items())

    def length(totals, counts):
        return description_length(frozenset(totals.items()), frozenset(counts.items()), classes.total())

    whole = Counter([sum(size * times for size, times in classes.items())])
    plain = logs(whole) + logs(cells) - logs(clusters) - logs(classes)
    return plain + length(whole, classes) - length(clusters, cells)


@cache
def uncertainty(n, *counts):
    return sum(count * (log(n) - log(count)) for count in counts if count)


@cache
def left_unexplained(n, both, a, b):
    """H(x given y) for a set of a items and one of b, which share `both`."""
    agreeing, differing = uncertainty(n, both, n - a - b + both), uncertainty(n, a - both, b - both)
    return (
        agreeing + differing - uncertainty(n, b, n - b)
        if agreeing - differing > 1e-50
        else uncertainty(n, a, n - a)
    )


def by_best_partners(n, sides):
    """Each side lists its groups as (size, [(overlap, size) of every other group], how many are alike)."""
    shared, entropies, unexplained, f1 = [], [], [], []
    for groups in sides:
        whole = [uncertainty(n, a, n - a) for a, _, _ in groups]
        left = [
            min((left_unexplained(n, both, a, b) for both, b in others), default=entropy)
            for (a, others, _), entropy in zip(groups, whole, strict=True)
        ]
        best = [max((Fraction(2 * both, a + b) for both, b in others), default=0) for a, others, _ in groups]
        times = [times for _, _, times in groups]
        entropies.append(mp.fdot(whole, times))
        shared.append(entropies[-1] - mp.fdot(left, times))
        shares = [ratio(rest, entropy, 1) for rest, entropy in zip(left, whole, strict=True)]
        unexplained.append(ratio(mp.fdot(shares, times), sum(times), 1))
        f1.append(ratio(mp.fdot(map(real, best), times), sum(times), 0))
    return {
        "onmi": ratio(sum(shared) / 2, max(entropies), None),
        "onmi_lfk": 1 - mp.mpf(sum(unexplained)) / 2,
        "best_match_f1": mp.mpf(sum(f1)) / 2,
    }


def of_covers(clusters, classes, items):
    """The scores of two lists of sets, from every pair of sets and every pair of items."""
    sides = [[set(group) for group in side if group] for side in (clusters, classes)]
    homes = [
        {item: {at for at, group in enumerate(side) if item in group} for item in items} for side in sides
    ]
    pairs = Counter(tuple(len(home[u] & home[v]) for home in homes) for u, v in combinations(items, 2))

    def count(test):
        return sum(times for shared, times in pairs.items() if test(*shared))

    total, agreeing = pairs.total(), count(lambda j, k: j == k)
    by_chance = sum(times * count(lambda _, k, j=j: k == j) for (j, _), times in pairs.items())
    t, p, g = count(lambda j, k: j and k), count(lambda j, k: j), count(lambda j, k: k)
    scores = {
        "omega": ratio(total * agreeing - by_chance, total**2 - by_chance, 1),
        "pair_precision": ratio(t, p, 1),
        "pair_recall": ratio(t, g, 1),
        "f1": ratio(2 * t, p + g, 1),
    }
    if Counter(map(frozenset, sides[0])) == Counter(map(frozenset, sides[1])):
        return scores | {"onmi": 1, "onmi_lfk": 1, "best_match_f1": 1}
    partners = [
        [(len(x), [(len(x & y), len(y)) for y in other], 1) for x in own]
        for own, other in (sides, sides[::-1])
    ]
    return scores | by_best_partners(len(items), partners)


class Oracle:
    """Scores for (table, repeat) blocks laid along a diagonal. `Oracle(...)[id]` is one measure."""

    def __init__(self, *blocks):
        self.blocks = []  # (rows of (count, cluster size, class size), repeat)
        self.clusters, self.classes = Counter(), Counter()  # size -> how many
        self.cells = Counter()  # (count, cluster size, class size) -> how many
        for table, repeat in blocks:
            columns = [(j, size) for j, size in enumerate(map(sum, zip(*table, strict=True))) if size]
            rows = [[(row[j], a, b) for j, b in columns] for row in table if (a := sum(row))]
            self.blocks.append((rows, repeat))
            for _, size in columns:
                self.classes[size] += repeat
            for row in rows:
                self.clusters[row[0][1]] += repeat
                for cell in row:
                    if cell[0]:
                        self.cells[cell] += repeat
        self.overlaps = Counter()
        for (count, _, _), times in self.cells.items():
            self.overlaps[count] += times
        self.n = self.over_cells(lambda count, a, b: count)
        self.same = self.cells.total() == self.clusters.total() == self.classes.total()
        self.one_cluster = 1 in (self.clusters.total(), self.classes.total())
        self.singletons = self.n in (self.clusters.total(), self.classes.total())

    def __getitem__(self, measure):
        if self.same and measure != "mi":
            return 0 if measure in DISTANCES else 1
        return DEFINITIONS[measure](self)

    def over_cells(self, term):
        return sum(times * term(*cell) for cell, times in self.cells.items())

    def pair_counts(self):
        """Pairs together in both, in the partition, in gt, and all pairs."""
        return *map(pairs_within, (self.overlaps, self.clusters, self.classes)), comb(self.n, 2)

    def size_logs(self, sizes):
        return sum(times * size * log(size) for size, times in sizes.items()) / self.n

    def entropy(self, sizes):
        return 0 if sizes.total() == 1 else log(self.n) - self.size_logs(sizes)

    @cached_property
    def mi(self):
        return self.over_cells(lambda x, a, b: x * mp.log(mp.mpf(x * self.n) / (a * b))) / self.n

    @cached_property
    def expected_mi(self):
        overlaps = sum(
            rows * columns * expected_overlap_term(min(a, b), max(a, b), self.n)
            for a, rows in self.clusters.items()
            for b, columns in self.classes.items()
        )
        return overlaps / self.n + log(self.n) - self.size_logs(self.clusters) - self.size_logs(self.classes)

    def nmi(self, mean):
        return (
            0 if self.one_cluster else self.mi / mean(self.entropy(self.clusters), self.entropy(self.classes))
        )

    def ami(self, mean):
        if self.one_cluster or self.singletons:
            return 0
        ceiling = mean(self.entropy(self.clusters), self.entropy(self.classes))
        return (self.mi - self.expected_mi) / (ceiling - self.expected_mi)

    def reduced_mi(self):
        if self.classes.total() == 1:
            return None  # such a gt holds no information to normalise by
        about_itself = reduced_information(self.classes, self.classes, self.classes)
        return reduced_information(self.clusters, self.classes, self.overlaps) / about_itself

    def purity(self, lines):
        best = (times * max(line)[0] for rows, times in self.blocks for line in lines(rows))
        return Fraction(sum(best), self.n)

    def best_matching(self, worth):
        """Tries every one-to-one matching of each block."""
        total = 0
        for rows, repeat in self.blocks:
            values = [[worth(*cell) for cell in row] for row in min(rows, transposed(rows), key=len)]
            choices = permutations(range(len(values[0])), len(values))
            total += repeat * max(sum(map(list.__getitem__, values, choice)) for choice in choices)
        return total

    def nca(self):
        k = self.classes.total()
        if k != self.clusters.total():
            return None
        return (self.best_matching(lambda count, a, b: Fraction(count, b)) - 1) / (k - 1)

    def psi(self):
        ranked = [sorted(sizes.elements(), reverse=True) for sizes in (self.clusters, self.classes)]
        expected = Fraction(sum(map(min, *ranked)), self.n)
        matched = self.best_matching(lambda count, a, b: Fraction(count, max(a, b)))
        return max(0, (matched - expected) / (max(map(len, ranked)) - expected))

    def squares_over(self, size):
        return self.over_cells(lambda count, a, b: Fraction(count**2, size(a, b))) / self.n

    @cached_property
    def as_covers(self):
        sides = [[], []]
        for rows, repeat in self.blocks:
            columns = [[(count, b, a) for count, a, b in column] for column in transposed(rows)]
            for side, lines, sizes in zip(sides, (rows, columns), (self.classes, self.clusters), strict=True):
                elsewhere = [(0, size) for size in sizes - Counter(b for _, _, b in lines[0])]
                side += [
                    (line[0][1], [(count, b) for count, _, b in line] + elsewhere, repeat) for line in lines
                ]
        return by_best_partners(self.n, sides)

    def reproduced(self, sizes):
        return Fraction(self.over_cells(lambda count, a, b: count == a == b), sizes.total())


def transposed(table):
    return [list(column) for column in zip(*table, strict=True)]


def of_pairs(formula):
    return lambda o: formula(*o.pair_counts())


def harmonic(first, second):
    return lambda o: harmonic_mean(o[first], o[second])


DISTANCES = {"vi", "split_join"}
DEFINITIONS = {
    "rand": of_pairs(lambda t, p, g, n: Fraction(n + 2 * t - p - g, n)),
    # Defined as the quotient of two integers, each rounded once.
    "ari": of_pairs(lambda t, p, g, n: float(2 * (n * t - p * g)) / float(n * (p + g) - 2 * p * g)),
    "pair_precision": of_pairs(lambda t, p, g, n: ratio(t, p, 1)),
    "pair_recall": of_pairs(lambda t, p, g, n: ratio(t, g, 1)),
    "f1": of_pairs(lambda t, p, g, n: Fraction(2 * t, p + g)),
    "fowlkes_mallows": of_pairs(lambda t, p, g, n: ratio(t, mp.sqrt(p * g), 0)),
    "jaccard": of_pairs(lambda t, p, g, n: Fraction(t, p + g - t)),
    "pair_correlation": of_pairs(
        lambda t, p, g, n: ratio(n * t - p * g, mp.sqrt(p * g * (n - p) * (n - g)), 0)
    ),
    "adjusted_pair_precision": of_pairs(lambda t, p, g, n: ratio(n * t - p * g, p * (n - g), 0)),
    "adjusted_pair_recall": of_pairs(lambda t, p, g, n: ratio(n * t - p * g, g * (n - p), 0)),
    "mi": lambda o: o.mi,
    "vi": lambda o: o.entropy(o.overlaps) - o.mi,
    **{f"nmi{suffix}": lambda o, mean=mean: o.nmi(mean) for suffix, mean in MEANS.items()},
    **{f"ami{suffix}": lambda o, mean=mean: o.ami(mean) for suffix, mean in MEANS.items()},
    "homogeneity": lambda o: ratio(o.mi, o.entropy(o.classes), 1),
    "completeness": lambda o: ratio(o.mi, o.entropy(o.clusters), 1),
    "v_measure": harmonic("homogeneity", "completeness"),
    "reduced_mi": Oracle.reduced_mi,
    "purity": lambda o: o.purity(list),
    "inverse_purity": lambda o: o.purity(transposed),
    "split_join": lambda o: o.n * (2 - o["purity"] - o["inverse_purity"]),
    "accuracy": lambda o: Fraction(o.best_matching(lambda count, a, b: count), o.n),
    "nca": Oracle.nca,
    "psi": Oracle.psi,
    "bcubed_precision": lambda o: o.squares_over(lambda a, b: a),
    "bcubed_recall": lambda o: o.squares_over(lambda a, b: b),
    "bcubed_f1": harmonic("bcubed_precision", "bcubed_recall"),
    "cluster_precision": lambda o: o.reproduced(o.clusters),
    "cluster_recall": lambda o: o.reproduced(o.classes),
    "cluster_f1": harmonic("cluster_precision", "cluster_recall"),
    "element_centric": lambda o: o.squares_over(max),
    "omega": lambda o: o["ari"],
    **{id: lambda o, id=id: o.as_covers[id] for id in ("onmi", "onmi_lfk", "best_match_f1")},
}


def tolerance(measure, exact):
    """The documented accuracy. Reduced MI comes from a numerical fit, not a closed form."""
    absolute = {"ari": 0, "nmi": 3e-16, "ami": 3e-16, "f1": 3e-16}
    return absolute.get(measure, (1e-9 if measure == "reduced_mi" else 2e-15) * max(1, abs(exact)))


def faults(scores, expected):
    """The scores that miss `expected[id]`, as {id: (score, expected)}."""
    missed = {}
    for measure, score in scores.items():
        exact = expected[measure]
        if score is None or exact is None:
            if score is not exact:
                missed[measure] = (score, exact)
        elif not abs(score - real(exact)) <= tolerance(measure, real(exact)):
            missed[measure] = (score, mp.nstr(real(exact), 20))
    return missed
