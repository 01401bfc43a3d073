"""What a table holds, and how tables add up."""

from collections.abc import Iterable, Iterator, Sequence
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
    """Tables that wait to be added until the small ones outweigh the largest, which keeps the work linear."""

    terms: "tuple[Term, Term]"
    cells: int
    largest: int
    n: int


Term = Contents | Sum


def added(first: Term, second: Term) -> Term:
    def figures(term: Term) -> tuple[int, int, int]:
        if isinstance(term, Sum):
            return term.cells, term.largest, term.n
        return len(term.counts) + _OVERHEAD, len(term.counts), sum(term.counts)

    cells, largest, n = zip(figures(first), figures(second), strict=True)
    total = Sum((first, second), sum(cells), max(largest), sum(n))
    # A sum past the limit is refused now.
    is_due = total.cells > 2 * total.largest + _MAY_WAIT or total.n > _native.MAX_TOTAL
    return settled(total) if is_due else total


def settled(term: Term) -> Contents:
    return merged(list(_parts(term))) if isinstance(term, Sum) else term


def _parts(total: Sum) -> Iterator[Contents]:
    waiting: list[Term] = [total]
    while waiting:
        term = waiting.pop()
        if isinstance(term, Sum):
            waiting.extend(reversed(term.terms))
        else:
            yield term
