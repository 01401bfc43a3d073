"""Names for the types of arguments. Tests check the options against the extension's list."""

from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from ._partition import Partition


class _Array(Protocol):
    def __array__(self) -> Any: ...


class _Communities(Protocol):
    communities: Any


PartitionLike: TypeAlias = Iterable[Any] | Partition | _Array | _Communities
Treatment: TypeAlias = Literal["drop", "singleton", "cluster", "unassigned"]
Mean: TypeAlias = Literal["arithmetic", "geometric", "min", "max"]
RunsIn: TypeAlias = Literal["rows", "columns"]
Layout: TypeAlias = Literal[
    "table",
    "labels",
    "clusters",
    "named",
    "memberships",
    "gmt",
    "orthogroups",
    "pairs",
    "links",
    "printed",
    "json",
    "tree",
    "cdhit",
    "gml",
    "graphml",
    "gexf",
    "workbook",
    "parquet",
    "h5ad",
    "npy",
]
Progress: TypeAlias = bool | Callable[[int, int], object] | None


class JoinOptions(TypedDict, total=False):
    unmatched: Literal["drop", "singleton", "unassigned"] | None
    id_offset: int | None


class Choices(JoinOptions, total=False):
    missing: Treatment | None
    noise: Treatment | None
    noise_label: Hashable | Set[Any] | list[Any] | None
    noise_side: Literal["partition", "gt", "both"] | None
    sample: Literal["uniform", "by_size"] | None
    overlap: Literal["keep"] | None


class ReadOptions(TypedDict, total=False):
    id_column: str | int | Sequence[str | int] | None
    layout: Layout | None
    header: bool | Literal["yes", "no"] | None
    separator: Literal["tab", "semicolon", "comma", "space", "pipe", "single_space"] | None
    level: int | Literal["all"] | None
    score_column: str | int | None
    threshold: float | None
    sheet: str | int | None
    encoding: str | None
    blank_lines: Literal["missing", "inner", "skip"] | None
    literal: bool | Literal["yes", "no"] | None
    repeated_rows: Literal["once"] | None
    case: Literal["keep", "fold"] | None
    overlap: Literal["keep"] | None
