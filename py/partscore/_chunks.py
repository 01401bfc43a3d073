"""Counts labels that come a chunk at a time."""

from collections.abc import Iterable, Iterator
from typing import Any

from . import _contents
from ._contents import Contents
from ._errors import InputTypeError
from ._forms import take_apart
from ._forms.recognised import Recognised
from ._joining import labellings, study_of
from ._native import Labelling, Purpose

# Chunks are counted together up to this many items, so that each label is handled less often.
_BATCH = 1 << 20
_FEWEST = 64


def _sides(partition: Any, gt: Any) -> list[Recognised]:
    sides = [Recognised(labelling.as_chunk(), index) for labelling, index in map(take_apart, (partition, gt))]
    if any(side.labelling.is_clusters for side in sides):
        raise InputTypeError("Sets have no labels that mean the same in every chunk. Pass labels.")
    return sides


def _counted(partition: Recognised, gt: Recognised, weights: Any = None) -> Contents:
    return _contents.of_study(study_of([("", partition)], gt, weights, {}, Purpose.Tabulate)[0])


def count(partition: Any, gt: Any, weights: Any = None) -> Contents:
    first, second = _sides(partition, gt)
    return _counted(first, second, weights)


def count_all(chunks: Iterable[tuple[Any, Any]]) -> Iterator[Contents]:
    """Tables that add up to that of the chunks."""
    batch: list[list[Labelling]] = []
    items = 0
    for partition, gt in chunks:
        sides, _ = labellings(_sides(partition, gt), {})
        size = sides[0].size
        may_wait = size == sides[1].size < _BATCH and not any(side.has_ids for side in sides)
        if batch and not (may_wait and items < _BATCH and all(map(Labelling.can_follow, sides, batch[0]))):
            yield _together(batch)
            batch, items = [], 0
        if may_wait:
            # The stream may fill the same buffers again.
            batch.append([side.owned() for side in sides])
            items += max(size, _FEWEST)
        else:
            yield _counted(*map(Recognised, sides))
    if batch:
        yield _together(batch)


def _together(batch: list[list[Labelling]]) -> Contents:
    return _counted(*(Recognised(first.end_to_end(rest)) for first, *rest in zip(*batch, strict=True)))
