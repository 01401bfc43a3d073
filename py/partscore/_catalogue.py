"""The list of measures."""

from collections.abc import Iterable

from . import _native
from ._records import Record


class Measure(Record):
    """One entry of the catalogue that `measures` returns.

    Attributes:
        id: What calls and results know it by, such as "ari".
        name: Its name in reports.
        family: Its kind, such as "Pair counting".
        lower: Its least value, or None if it has no fixed one.
        upper: Its greatest value, or None likewise.
        higher_is_better: False for a distance.
        symmetric: Whether the two sides may be swapped.
        chance_corrected: Whether shuffled labels score 0 on average.
        default: Whether it is scored when no measure is named.
        meaning: What it tells, in a sentence or two.
        formula: Its definition.
        citation: Its authors and year.
    """

    id: str
    name: str
    family: str
    lower: float | None
    upper: float | None
    higher_is_better: bool
    symmetric: bool
    chance_corrected: bool
    default: bool
    meaning: str
    formula: str
    citation: str


def measures() -> list[Measure]:
    """The catalogue of measures.

    Returns:
        A `Measure` for each, with its id, range, meaning, formula and citation.

    Examples:
        >>> [measure.id for measure in ps.measures()][:4]
        ['ari', 'ami', 'nmi', 'f1']
    """
    return [Measure(fields) for fields in _native.catalogue()]


def measure_ids(chosen: str | Iterable[str] | None) -> list[str]:
    return [chosen] if isinstance(chosen, str) else list(chosen or ())
