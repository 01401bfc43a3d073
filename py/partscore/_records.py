"""Small results with named fields, filled in from the core's data."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple


class Record:
    """Fields as attributes. Subclasses declare them."""

    def __init__(self, fields: Mapping[str, Any], text: str | None = None) -> None:
        self.__dict__.update(fields)
        self._text = text

    def to_dict(self) -> dict[str, Any]:
        """The fields, as a dict."""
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
    """Counts of unordered pairs of items, by where they are together. It is a comparison's `pairs`.

    Attributes:
        tp: On both sides.
        fp: In the partition only.
        fn: In the ground truth only.
        tn: On neither side.
    """

    tp: int
    fp: int
    fn: int
    tn: int


class Coverage(Record):
    """Where the items went. It is a comparison's `coverage`.

    Attributes:
        joined_by: "id" or "position".
        scored: The items that the scores describe.
        partition_items, gt_items: The items that each side was given.
        only_in_partition, only_in_gt: Those whose id the other side lacks.
        missing_in_partition, missing_in_gt: Those with a missing label.
        noise_in_partition, noise_in_gt: Those with a noise label.
        sample: How the ground truth was drawn, if it is a sample of classes.
        outside_sample: The partition's items outside that sample.
        as_covers: Whether the two sides were scored as covers.
        overlapping_in_partition, overlapping_in_gt: The scored items that lie in several groups.
        unassigned_in_partition, unassigned_in_gt: The scored items that lie in none.
    """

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
    outside_sample: int = 0
    as_covers: bool = False
    overlapping_in_partition: int = 0
    overlapping_in_gt: int = 0
    unassigned_in_partition: int = 0
    unassigned_in_gt: int = 0


class Entropies(Record):
    """A comparison's `entropies`: in nats, or in the base given to `in_base`.

    Attributes:
        partition: The entropy of an item's cluster.
        gt: That of its class.
        joint: That of both.
        partition_given_gt: That of its cluster once its class is known, which splitting raises.
        gt_given_partition: That of its class once its cluster is known, which merging raises.
        mutual_information: What either tells about the other.
    """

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
        """The same entropies in another unit: a `base` of 2 gives bits."""
        return Entropies(self._source, base)


class Interval(Record):
    """A score and how far it could move, as `Comparison.interval` returns it.

    Attributes:
        measure: The measure's id.
        value: The score.
        level: The confidence level.
        low, high: The interval's ends, or None if they cannot be estimated.
        reason: Why they are None.
        standard_error: The jackknife's, or None if there is no interval.
        covers: Which variation the interval allows for, in words.
    """

    measure: str
    value: float
    level: float
    low: float | None
    high: float | None
    reason: str | None
    standard_error: float | None
    covers: str


class ClassChange(Record):
    """A class that one side of a `Difference` finds better than the other.

    Attributes:
        label: The class's label.
        size: Its number of items.
        a, b: The F1 of its best cluster on each side.
    """

    label: Any
    size: int
    a: float
    b: float


class Difference(Interval):
    """How far two runs' scores differ, as `difference` returns it.

    Attributes:
        measure: The measure's id.
        a, b: Each side's score, or its mean over replicate runs.
        value: `a - b`.
        level: The confidence level.
        low, high: The ends of the interval of `a - b`, or None if they cannot be estimated.
        reason: Why they are None.
        standard_error: That of `a - b`, or None if there is no interval.
        covers: Which variation the interval allows for, in words.
        p_value: One less the level at which the interval reaches zero.
        better: "a" or "b" if the interval excludes zero, and else None.
        gained: Up to five classes that `a` finds better than `b` does, by the change in F1 times their
            size. Each has its `label`, its `size`, and its F1 in `a` and in `b`.
        lost: Likewise, those that it finds worse.
    """

    a: float
    b: float
    p_value: float | None
    better: str | None
    gained: Sequence[ClassChange] = ()
    lost: Sequence[ClassChange] = ()


class Baseline(Record):
    """One measure beside what partitions that know nothing would score.

    Attributes:
        measure: The measure's id.
        observed: The partition's own score.
        shuffled: The mean score of its labels when shuffled.
        exact: Whether that comes from a closed form, and not from seeded shufflings.
        singletons: The score of a cluster for each item.
        one_cluster: The score of one cluster for all.
    """

    measure: str
    observed: float | None
    shuffled: float | None
    exact: bool
    singletons: float | None
    one_cluster: float | None


class Chance(Record):
    """What partitions that know nothing would score, as `Comparison.chance` returns it.

    Attributes:
        baselines: For each measure, its `observed`, `shuffled`, `singletons` and `one_cluster` scores.
            `chance["nmi"]` picks one.
        z_score: Standard deviations by which the shared pairs exceed their mean under shuffling.
    """

    baselines: list[Baseline]
    z_score: float | None

    def __getitem__(self, measure: str) -> Baseline:
        return {baseline.measure: baseline for baseline in self.baselines}[measure]
