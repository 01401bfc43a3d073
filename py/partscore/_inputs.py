"""What a batch keeps of its inputs, to say more about any row later."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ._comparison import Comparison, of_labellings
from ._forms.recognised import Recognised
from ._joining import copied, study_of
from ._native import Purpose, Study


class Inputs(NamedTuple):
    names: list[Any]
    """Of the runs or, if the one run is divided, of its groups."""
    study: Study
    row_names: Any
    """The pandas index that names the items, where they were joined by position."""
    choices: dict[str, Any]

    @classmethod
    def of(
        cls,
        runs: Sequence[tuple[Any, Recognised]],
        gt: Recognised | None,
        weights: Any,
        choices: Mapping[str, Any],
        by: Recognised | None = None,
    ) -> "Inputs":
        study, index = study_of(runs, gt, weights, choices, Purpose.Keep, by=by)
        groups = study.group_names()
        return cls([name for name, _ in runs] if groups is None else groups[0], study, index, copied(choices))

    def compare(self, row: int) -> Comparison:
        study = self.study.row(row)
        if self.study.by() is None:
            return Comparison(study, self.choices, self.row_names)
        # A group's ids are shifted already, and items without ids are named by their positions in the whole.
        choices, judged, gt = self.choices | {"id_offset": None}, study.run(0), study.gt()
        if self.row_names is None or gt is None:
            return Comparison(study, choices, None)
        judged = judged.with_ids(self.row_names.take(judged.ids()).tolist(), kind="row names")
        return of_labellings(judged, gt, study.weights(), choices, has_items=True)

    def first_ids(self) -> list[Any] | None:
        return self.study.run(0).ids() if self.row_names is None else self.row_names.tolist()
