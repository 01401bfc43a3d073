"""Names for the types of arguments."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal, Protocol, TypeAlias

from ._native import Partition


class _Array(Protocol):
    def __array__(self) -> Any: ...


class _Communities(Protocol):
    communities: Any


PartitionLike: TypeAlias = Iterable[Any] | Partition | _Array | _Communities
Unmatched: TypeAlias = Literal["drop", "singleton"]
Treatment: TypeAlias = Literal["drop", "singleton", "cluster"]
Mean: TypeAlias = Literal["arithmetic", "geometric", "min", "max"]
Progress: TypeAlias = bool | Callable[[int, int], object] | None
Choices: TypeAlias = tuple[Unmatched | None, Treatment | None, Treatment | None, Hashable | None]
"""unmatched, missing, noise and noise_label, with None for the core's default."""

NO_CHOICES: Choices = (None, None, None, None)
