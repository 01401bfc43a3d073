"""What recognising an input gives."""

from typing import Any, NamedTuple

from .._native import Labelling


class Recognised(NamedTuple):
    labelling: Labelling
    row_names: Any = None
    """A pandas index, which is read only if a join needs it."""
