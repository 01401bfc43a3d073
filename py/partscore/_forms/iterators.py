"""Iterators, which give their values only once."""

from collections.abc import Iterable, Iterator
from itertools import chain
from types import GeneratorType
from typing import TypeVar

from .._errors import InputError

T = TypeVar("T")


def unspent(values: Iterable[T]) -> Iterable[T]:
    """The same values, unless they come from an iterator that may have been used up."""
    if not isinstance(values, Iterator):
        return values
    # A generator that has not started is known to be whole, even if it yields nothing.
    if isinstance(values, GeneratorType) and values.gi_frame is not None and not values.gi_suspended:
        return values
    for first in values:
        return chain([first], values)
    raise InputError(
        "This iterator gives nothing, so it was probably used up by an earlier call. "
        "Put its values in a list before the first use."
    )
