"""The columns of a frame that are runs."""

from collections.abc import Callable
from typing import Any

from . import _native
from ._foreign import frame_columns, is_a
from ._forms.recognised import Recognised
from ._inputs import Inputs

Named = list[tuple[Any, Recognised]]


def frame_runs(
    runs: Any, gt: Any, named: Named, join: Callable[[Named], Inputs]
) -> tuple[Inputs, list[list[str]] | None]:
    """The inputs, and the names of any columns that are no runs and of any that are the ground truth.

    A frame that has nothing else keeps them, to be scored or refused as they are.
    """
    columns = frame_columns(runs)
    if columns is None or [name for name, _ in columns] != [name for name, _ in named]:
        return join(named), None
    kept, others = _divided(named, [_native.is_no_run(str(name), run.labelling) for name, run in named])
    inputs, gt_name = join(kept), _name_of(gt, columns)
    kept, truth = _divided(kept, [inputs.study.is_the_truth(at, gt_name) for at in range(len(kept))])
    return join(kept) if truth else inputs, [others, truth]


def _divided(named: Named, are_left_out: list[bool]) -> tuple[Named, list[str]]:
    if all(are_left_out):
        return named, []
    marked = list(zip(named, are_left_out, strict=True))
    kept = [run for run, is_out in marked if not is_out]
    return kept, [str(name) for (name, _), is_out in marked if is_out]


def _name_of(gt: Any, columns: list[tuple[Any, Any]]) -> str | None:
    """The ground truth's own name, or that of the column whose memory it is."""
    name = next((name for name, _ in frame_columns(gt) or ()), getattr(gt, "name", None))
    if name is None and is_a(gt, "numpy", "ndarray"):
        name = next((name for name, column in columns if _shares_memory(column, gt)), None)
    return None if name is None else str(name)


def _shares_memory(column: Any, array: Any) -> bool:
    import numpy as np

    values: Any = column.values if is_a(column, "pandas", "Series") else None
    return is_a(values, "numpy", "ndarray") and np.shares_memory(values, array)
