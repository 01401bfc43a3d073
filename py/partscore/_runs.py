"""Collections of partitions."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from . import _native
from ._errors import InputTypeError, Refusal
from ._foreign import frame_columns, is_a
from ._forms import recognise, tabular
from ._forms.iterators import unspent
from ._forms.recognised import Recognised
from ._types import RunsIn

_NOT_RUNS = (
    "Runs must be a list of partitions, a dict of them by name, a frame's columns or a 2-D array. "
    "For a single partition, use partscore.compare."
)


def _is_label(value: object) -> bool:
    """Whether an element of a collection shows it to be one partition, not a collection of runs."""
    if isinstance(value, str | bytes | set | frozenset) or getattr(value, "ndim", 1) == 0:
        return True
    return not any(hasattr(value, name) for name in ("__len__", "__next__", "communities"))


def _entries(runs: Any, runs_in: RunsIn | None) -> Iterable[tuple[Any, Any]]:
    if (columns := frame_columns(runs)) is not None:
        is_pandas = is_a(runs, "pandas", "DataFrame")
        # Columns with names are runs. A frame that was made from an array may lie as the array did.
        is_open = runs_in is not None or (is_pandas and is_a(runs.columns, "pandas", "RangeIndex"))
        if not is_open or _native.runs_are_columns(runs.shape, True, runs_in):
            return columns
        if is_pandas:
            return list(runs.T.items())
    elif getattr(runs, "ndim", None) == 2:
        return enumerate(runs.T if _native.runs_are_columns(runs.shape, False, runs_in) else runs)
    if runs_in is not None:
        raise InputTypeError("runs_in is for a 2-D array or a pandas frame. Pass one, or leave runs_in out.")
    if isinstance(runs, Mapping | ItemsView):
        return runs.items() if isinstance(runs, Mapping) else runs
    if not isinstance(runs, Iterable) or isinstance(runs, str | bytes):
        raise InputTypeError(_NOT_RUNS)
    return enumerate(unspent(runs))


def named_runs(runs: Any, runs_in: RunsIn | None, choices: Mapping[str, Any]) -> list[tuple[Any, Recognised]]:
    named: list[tuple[Any, Recognised]] = []
    runs = tabular.computed(runs)
    # Anything that makes its runs as it goes may give one buffer again and again.
    exist_together = type(runs) in (list, tuple, dict) or hasattr(runs, "shape")
    for name, run in _entries(runs, runs_in):
        if not named and _is_label(run):
            raise InputTypeError(_NOT_RUNS)
        try:
            labelling, index = recognise(run, choices)
        except Refusal as refusal:
            refusal.add_note(f"This is about the run {name!r}.")
            raise
        named.append((name, Recognised(labelling if exist_together else labelling.owned(), index)))
    return named


def replicates(side: Any, runs_in: RunsIn | None, choices: Mapping[str, Any]) -> list[Recognised]:
    """A side's runs: itself, unless it is a collection of them. A tuple inside it is a label."""
    side = tabular.computed(side)
    if isinstance(side, Iterator) and not hasattr(side, "readline"):
        rest = iter(unspent(side))
        first = list(islice(rest, 1))
        side = chain(first, rest)
    elif isinstance(side, list | tuple | Mapping):
        first = list(islice(side.values() if isinstance(side, Mapping) else side, 1))
    else:
        first = []
    is_wide = (getattr(side, "ndim", 1) == 2 or frame_columns(side) is not None) and side.shape[1] > 1
    are_several = is_wide or any(not _is_label(value) and not isinstance(value, tuple) for value in first)
    if are_several and isinstance(side, Mapping) and choices.get("overlap") is not None:
        raise InputTypeError(
            "This mapping could hold runs by name, or each item's clusters. Pass a list of runs."
        )
    return (
        [run for _, run in named_runs(side, runs_in, choices)] if are_several else [recognise(side, choices)]
    )
