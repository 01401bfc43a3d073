"""What pickles call to come back to life.

Stored pickles name these functions, so each keeps its name and arguments. A new layout gets a new
function.
"""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from ._types import Choices

if TYPE_CHECKING:
    from ._comparison import Comparison
    from ._table import Table, Unlabelled


def partition(
    codes: Sequence[int],
    categories: list[Any],
    ids: list[Any] | None,
    kind: str,
    written: Sequence[bool],
) -> _native.Partition:
    labels = _native.Partition(codes, categories=categories, written=written[0])
    return labels if ids is None else labels.with_ids(ids, kind=kind, written=written[1])


def table(
    clusters: list[Any],
    classes: list[Any],
    rows: Sequence[int],
    columns: Sequence[int],
    counts: Sequence[int],
) -> "Table":
    from ._table import Table

    return Table(clusters, classes, rows, columns, counts)


def unlabelled(reason: str, number: int | None, token: Hashable) -> "Unlabelled":
    from ._table import Unlabelled

    return Unlabelled(reason, number, token)


def comparison(
    judged: _native.Partition,
    gt: _native.Partition,
    weights: _native.Partition | None,
    choices: Choices,
    has_items: bool,
) -> "Comparison":
    from ._comparison import Comparison

    return Comparison(_native.Comparison(judged, gt, weights, choices), choices, has_items)
