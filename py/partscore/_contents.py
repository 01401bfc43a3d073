"""What a table holds, and how tables add up."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

from . import _native
from ._native import Labelling, Purpose, Study
from ._unlabelled import filled_in

# What a table costs besides its cells, in cells.
_OVERHEAD = 64
# However small a sum is, this many cells may wait to be added to it.
_MAY_WAIT = 1 << 18


class Contents(NamedTuple):
    clusters: list[Any]
    classes: list[Any]
    rows: Sequence[int]
    columns: Sequence[int]
    counts: Sequence[int]


def of_study(study: Study) -> Contents:
    (clusters, classes), cells = study.tabulate()
    return Contents(filled_in(*clusters, scored=False), filled_in(*classes, scored=False), *cells)


def of_cells(clusters: Labelling, classes: Labelling, counts: Labelling) -> Contents:
    return of_study(Study([("", clusters)], classes, counts, {}, Purpose.Tabulate))


def merged(parts: list[Contents]) -> Contents:
    def joined(columns: list[Sequence[int]], shifts: Iterable[int]) -> Sequence[int]:
        return _native.shifted(list(zip(map(Labelling, columns), shifts, strict=False)))

    def side(labels: list[list[Any]], codes: list[Sequence[int]]) -> Labelling:
        starts = accumulate(map(len, labels), initial=0)
        return Labelling(joined(codes, starts), categories=list(chain(*labels)))

    return of_cells(
        side([part.clusters for part in parts], [part.rows for part in parts]),
        side([part.classes for part in parts], [part.columns for part in parts]),
        Labelling(joined([part.counts for part in parts], [0] * len(parts))),
    )


class Sum(NamedTuple):
    """Tables that wait to be added until the small ones outweigh the largest, so that merges stay few."""

    # Not nested sums: freeing a long chain of those overflows Pyodide's stack.
    parts: tuple[Contents, ...]
    cells: int
    largest: int
    n: int


Term = Contents | Sum


def _as_sum(term: Term) -> Sum:
    if isinstance(term, Sum):
        return term
    return Sum((term,), len(term.counts) + _OVERHEAD, len(term.counts), sum(term.counts))


def added(first: Term, second: Term) -> Term:
    a, b = _as_sum(first), _as_sum(second)
    total = Sum(a.parts + b.parts, a.cells + b.cells, max(a.largest, b.largest), a.n + b.n)
    # A sum past the limit is refused now.
    is_due = total.cells > 2 * total.largest + _MAY_WAIT or total.n > _native.MAX_TOTAL
    return settled(total) if is_due else total


def settled(term: Term) -> Contents:
    return merged(list(term.parts)) if isinstance(term, Sum) else term
