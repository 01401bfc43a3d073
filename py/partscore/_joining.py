"""Brings the inputs of one call together."""

from collections.abc import Mapping, Sequence
from typing import Any

from ._forms import pandas, recognise
from ._forms.recognised import Recognised
from ._native import Hierarchy, Labelling, Purpose, Study


def labellings(inputs: Sequence[Recognised], options: Mapping[str, Any]) -> tuple[list[Labelling], Any]:
    """The inputs with their ids, and the pandas index left unread if positions give the same join."""
    indexes = [one.row_names for one in inputs if one.row_names is not None]
    pandas.refuse_swapped_levels(indexes)
    needs_ids = options.get("id_offset") is not None or any(one.labelling.has_ids for one in inputs)
    if not indexes or (not needs_ids and pandas.join_by_position(indexes)):
        return [one.labelling for one in inputs], indexes[0] if indexes else None
    found: list[Labelling] = []
    last_index = last = None
    for labelling, index in inputs:
        if index is not None:
            # The columns of one frame share an index, which is then read and hashed once.
            if last is not None and index.is_(last_index):
                labelling = labelling.with_ids_of(last)
            else:
                labelling = labelling.with_ids(pandas.index_column(index), kind="row names")
            last_index, last = index, labelling
        found.append(labelling)
    return found, None


def study_of(
    runs: Sequence[tuple[Any, Recognised]],
    gt: Recognised | None,
    weights: Any,
    options: Mapping[str, Any],
    purpose: Purpose,
    hierarchy: Hierarchy | None = None,
    by: Recognised | None = None,
) -> tuple[Study, Any]:
    """A study of named runs, and the pandas index that names its items if it does not know them itself."""
    others = [gt, None if weights is None else recognise(weights), by]
    found, index = labellings([run for _, run in runs] + [one for one in others if one is not None], options)
    given = iter(found)
    named = [(str(name), next(given)) for name, _ in runs]
    truth, counts, groups = (None if one is None else next(given) for one in others)
    if index is not None and purpose == Purpose.Keep:
        index = pandas.owned_index(index)
    return Study(named, truth, counts, dict(options), purpose, hierarchy, groups), index


def copied(choices: Mapping[str, Any]) -> dict[str, Any]:
    """Choices to keep, which their caller can no longer change."""
    return {name: value.copy() if isinstance(value, set | list) else value for name, value in choices.items()}
