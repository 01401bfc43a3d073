"""Labels for items that had none."""

import os
from collections.abc import Hashable
from typing import Any


class Unlabelled:
    """The label of items that had none of their own: the missing ones together, or one singleton.

    Tables, findings and `Matching.relabel` hold these. A singleton's label equals no other, so that it
    stays alone when tables are added.

    Attributes:
        reason: Why the items had no label.
        number: Which singleton it is, or None.

    Examples:
        >>> ps.compare([0, None], gt=[0, 1], missing="singleton").table.clusters
        [0, (missing 1)]
    """

    __slots__ = ("_token", "number", "reason")

    def __init__(self, reason: str, number: int | None = None, token: Hashable = None) -> None:
        self.reason, self.number = reason, number
        self._token = (number and os.urandom(12)) if token is None else token

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unlabelled) and (self.reason, self._token) == (other.reason, other._token)

    def __hash__(self) -> int:
        return hash(self._token)

    def __repr__(self) -> str:
        return f"({self.reason})" if self.number is None else f"({self.reason} {self.number})"


def filled_in(labels: list[Any], unnamed: list[tuple[int, str, int | None]], *, scored: bool) -> list[Any]:
    """One side's labels with a stand-in for each group that has none.

    In a `scored` table the missing labels are a cluster like any other, so None will not do for them.
    """
    for at, reason, number in unnamed:
        if scored or number is not None:
            labels[at] = Unlabelled(reason, number)
    return labels
