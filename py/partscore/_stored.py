"""How results are pickled, and what their pickles call to come back to life.

Stored pickles name these functions, so each keeps its name and arguments. A new layout gets a new
function.
"""

import copyreg
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any

from . import _native
from ._batch import Pairwise, Ranking
from ._comparison import Comparison, of_labellings
from ._contents import Contents
from ._errors import InputError
from ._forms.recognised import Recognised
from ._hierarchy import Hierarchy
from ._inputs import Inputs
from ._native import Labelling
from ._partition import FilePartition, Partition
from ._sweep import Cut, Sweep, sweep
from ._table import Table
from ._unlabelled import Unlabelled


def partition(
    codes: Sequence[int], categories: list[Any], ids: list[Any] | None, kind: str, written: Sequence[bool]
) -> Partition:
    labelling = Labelling(codes, categories=categories, written=written[0])
    # The first format's vertex names had met their other input, and joined as row names do.
    kind = "row names" if kind == "vertex names" else kind
    return Partition(labelling if ids is None else labelling.with_ids(ids, kind=kind, written=written[1]))


def table(
    clusters: list[Any],
    classes: list[Any],
    rows: Sequence[int],
    columns: Sequence[int],
    counts: Sequence[int],
) -> Table:
    return Table(Contents(clusters, classes, rows, columns, counts))


def unlabelled(reason: str, number: int | None, token: Hashable) -> Unlabelled:
    return Unlabelled(reason, number, token)


def comparison_2(
    judged: Partition, gt: Partition, weights: Partition | None, choices: dict[str, Any], has_items: bool
) -> Comparison:
    counts = None if weights is None else weights._labelling
    return of_labellings(judged._labelling, gt._labelling, counts, choices, has_items=has_items)


def comparison(
    judged: Partition, gt: Partition, weights: Partition | None, choices: Sequence[Any], has_items: bool
) -> Comparison:
    """The first format. Its noise applied on both sides, and its noise label was found by printed form."""
    unmatched, missing, noise, label = choices
    labels = None if label is None else [label]
    if label is not None and not isinstance(label, str) and not _is_whole(label):
        distinct = [one for side in (judged, gt) for one in side._labelling.parts()[1]]
        are_written = any(side._labelling.parts()[4][0] for side in (judged, gt))
        labels = [
            one for one in distinct if str(one) == str(label) and (are_written or not isinstance(one, str))
        ]
    named = {"unmatched": unmatched, "missing": missing, "noise": noise, "noise_label": labels}
    # A side that has only a lookalike of the label is now refused. It had no noise.
    for side in "both", "partition":
        with suppress(InputError):
            return comparison_2(judged, gt, weights, named | {"noise_side": side}, has_items)
    return comparison_2(judged, gt, weights, named | {"noise_side": "gt"}, has_items)


def hierarchy(
    items: Partition, merges: Sequence[int], levels: Sequence[float], kind: str, is_single: bool
) -> Hierarchy:
    return Hierarchy(
        _native.Hierarchy.of_parts(len(items), merges, levels, kind), items._labelling, is_single
    )


def swept(
    judged: Hierarchy, gt: Partition, weights: Partition | None, choices: dict[str, Any], measures: list[str]
) -> Sweep:
    return sweep(judged, gt=gt, weights=weights, measures=measures, **choices)


def cut(source: Sweep, row: int) -> Cut:
    return source.at(row)


def inputs(
    runs: list[tuple[Any, Partition]],
    gt: Partition | None,
    weights: Partition | None,
    by: Partition | None,
    choices: dict[str, Any],
    index: Any,
) -> Inputs:
    truth, groups = (None if one is None else Recognised(one._labelling) for one in (gt, by))
    named = [(name, Recognised(run._labelling)) for name, run in runs]
    return Inputs.of(named, truth, weights, choices, groups)._replace(row_names=index)


def ranking(
    given: Inputs, measures: list[str], left_out: list[list[str]] | None, intervals: bool = False
) -> Ranking:
    return Ranking(given, measures, False, left_out, intervals)


def matrix(given: Inputs, measure: str, scores: list[list[float | None]]) -> Pairwise:
    return Pairwise(given, _native.Pairwise(measure, list(map(str, given.names)), scores), None)


def _is_whole(label: Any) -> bool:
    try:
        return bool(int(label) == label)
    except (TypeError, ValueError, OverflowError):
        return False


def _partitions(*labellings: Labelling | None) -> list[Partition | None]:
    return [None if labelling is None else Partition(labelling) for labelling in labellings]


def _with_row_names(labelling: Labelling | None, index: Any) -> Labelling | None:
    if labelling is None or index is None:
        return labelling
    return labelling.with_ids(index.tolist(), kind="row names")


def _reduce_comparison(result: Comparison) -> Any:
    study = result._study
    given = _partitions(_with_row_names(study.run(0), result._index), study.gt(), study.weights())
    return comparison_2, (*given, result._choices, result._has_items)


def _reduce_inputs(value: Inputs) -> Any:
    study = value.study
    gt, weights, by = _partitions(study.gt(), study.weights(), study.by())
    runs = [(name, Partition(study.run(at))) for at, name in enumerate(value.names if by is None else [""])]
    return inputs, (runs, gt, weights, by, value.choices, value.row_names)


def _reduce_ranking(result: Ranking) -> Any:
    return ranking, (result._inputs, result._measures, result._left_out, result._intervals)


def _reduce_pairwise(result: Pairwise) -> Any:
    return matrix, (result._inputs, result.measure, result._result.fields()["matrix"])


def _reduce_hierarchy(value: Hierarchy) -> Any:
    return hierarchy, (Partition(value._items), *value._merges.parts(), value._is_single)


def _reduce_sweep(result: Sweep) -> Any:
    given = _partitions(_with_row_names(result._study.gt(), result._index), result._study.weights())
    return swept, (result._hierarchy, *given, result._choices, result.measures)


def _reduce_cut(value: Cut) -> Any:
    return cut, (value._sweep, value.row)


def _reduce_partition(value: Partition) -> Any:
    return partition, value._labelling.parts()


def _reduce_table(value: Table) -> Any:
    return table, tuple(value._held)


def _reduce_unlabelled(value: Unlabelled) -> Any:
    return unlabelled, (value.reason, value.number, value._token)


def register() -> None:
    copyreg.pickle(Comparison, _reduce_comparison)
    copyreg.pickle(Partition, _reduce_partition)
    copyreg.pickle(FilePartition, _reduce_partition)
    copyreg.pickle(Inputs, _reduce_inputs)
    copyreg.pickle(Ranking, _reduce_ranking)
    copyreg.pickle(Pairwise, _reduce_pairwise)
    copyreg.pickle(Hierarchy, _reduce_hierarchy)
    copyreg.pickle(Sweep, _reduce_sweep)
    copyreg.pickle(Cut, _reduce_cut)
    copyreg.pickle(Table, _reduce_table)
    copyreg.pickle(Unlabelled, _reduce_unlabelled)
