"""Small results with named fields, filled in from the core's data."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple


class Record:
    """Fields as attributes. Subclasses declare them."""

    def __init__(self, fields: Mapping[str, Any], text: str | None = None) -> None:
        self.__dict__.update(fields)
        self._text = text

    def to_dict(self) -> dict[str, Any]:
        return {name: _plain(value) for name, value in vars(self).items() if not name.startswith("_")}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        fields = (f"{name}={value!r}" for name, value in vars(self).items() if not name.startswith("_"))
        return self._text or f"{type(self).__name__}({', '.join(fields)})"


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        return value.to_dict()
    return [_plain(element) for element in value] if isinstance(value, list) else value


class Pairs(NamedTuple):
    """Unordered pairs of items, by where they are together."""

    tp: int
    """On both sides."""
    fp: int
    """In the partition only."""
    fn: int
    """In the ground truth only."""
    tn: int
    """On neither side."""


class Coverage(Record):
    """Where the items went."""

    joined_by: str
    scored: int
    partition_items: int
    gt_items: int
    only_in_partition: int
    only_in_gt: int
    missing_in_partition: int
    missing_in_gt: int
    noise_in_partition: int
    noise_in_gt: int
    sample: str | None = None
    """How the ground truth was drawn, if it is a sample of classes."""
    outside_sample: int = 0
    as_covers: bool = False
    overlapping_in_partition: int = 0
    """The scored items that lie in several clusters."""
    overlapping_in_gt: int = 0
    unassigned_in_partition: int = 0
    """The scored items that lie in no cluster."""
    unassigned_in_gt: int = 0


class Entropies(Record):
    """Entropies in nats, or in the base given to `in_base`."""

    partition: float
    gt: float
    joint: float
    partition_given_gt: float
    gt_given_partition: float
    mutual_information: float

    def __init__(
        self, source: Callable[[float | None], Mapping[str, float]], base: float | None = None
    ) -> None:
        super().__init__(source(base))
        self._source = source

    def in_base(self, base: float) -> "Entropies":
        """The same entropies in another unit: base 2 gives bits."""
        return Entropies(self._source, base)


class Interval(Record):
    """A score and how far it could move. `low` and `high` are None, with a `reason`, if that is unknown."""

    measure: str
    value: float
    level: float
    low: float | None
    high: float | None
    reason: str | None
    standard_error: float | None
    covers: str


class ClassChange(Record):
    """A class, and the F1 of its best cluster on each side of a difference."""

    label: Any
    size: int
    a: float
    b: float


class Difference(Interval):
    """The interval of `a - b`. `better` is "a" or "b" if it excludes zero."""

    a: float
    b: float
    p_value: float | None
    better: str | None
    gained: Sequence[ClassChange] = ()
    """The classes that `a` finds better than `b` does, by the change in F1 times their size."""
    lost: Sequence[ClassChange] = ()


class Baseline(Record):
    """One measure beside what partitions that know nothing would score."""

    measure: str
    observed: float | None
    shuffled: float | None
    exact: bool
    """Whether `shuffled` comes from a closed form, and not from seeded shufflings."""
    singletons: float | None
    one_cluster: float | None


class Chance(Record):
    """Baselines by measure, as in `chance["nmi"].singletons`."""

    baselines: list[Baseline]
    z_score: float | None
    """Standard deviations by which the shared pairs exceed their mean under shuffling."""

    def __getitem__(self, measure: str) -> Baseline:
        return {baseline.measure: baseline for baseline in self.baselines}[measure]
