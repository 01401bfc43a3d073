"""A partition that this package made."""

from typing import Any

from ._native import Labelling, printable


class Partition:
    """Labels, and the ids of their items if they have any. It goes anywhere a partition goes.

    `from_clusters`, `from_pairs`, `read` and `Hierarchy.cut` make one. Where clusters overlap it is a
    cover, and has an entry for each membership.

    Examples:
        >>> partition = ps.from_clusters([["a", "b"], ["c"]])
        >>> partition.ids, partition.labels, len(partition)
        (['a', 'b', 'c'], [0, 0, 1], 3)
    """

    def __init__(self, labelling: Labelling, /) -> None:
        if not isinstance(labelling, Labelling):
            raise TypeError(
                "Pass labels as they are, or make a Partition with from_clusters, from_pairs or read."
            )
        self._labelling = labelling

    @property
    def ids(self) -> list[Any] | None:
        """The ids as a list, or None if the items are known by position."""
        return self._labelling.ids()

    @property
    def labels(self) -> list[Any]:
        """The labels as a list, with None for a missing one."""
        return self._labelling.labels()

    def __len__(self) -> int:
        return self._labelling.size

    def __repr__(self) -> str:
        items, overlaps = self._labelling.items()
        return f"<{'Cover' if overlaps else 'Partition'} of {items:,} item{'' if items == 1 else 's'}>"


class FilePartition(Partition):
    """A partition from a file, with its `ids` and `labels` as text.

    Attributes:
        reading: How the file was read: its layout, header, columns, number of items and more.
    """

    def __init__(self, labelling: Labelling, reading: dict[str, Any], /) -> None:
        super().__init__(labelling)
        self.reading = reading

    def __repr__(self) -> str:
        return f"<{printable(self.reading['name'])}: {self.reading['summary']}>"
