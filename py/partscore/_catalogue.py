"""The list of measures."""

from collections.abc import Iterable

from . import _native
from ._records import Record


class Measure(Record):
    """One entry of the catalogue. A bound is None where there is none."""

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
    """Every measure, with its range, meaning and citation.

    >>> [measure.id for measure in measures()][:4]
    ['ari', 'ami', 'nmi', 'f1']
    """
    return [Measure(fields) for fields in _native.catalogue()]


def measure_ids(chosen: str | Iterable[str] | None) -> list[str]:
    return [chosen] if isinstance(chosen, str) else list(chosen or ())
