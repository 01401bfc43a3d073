"""Many runs at once."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from . import _native
from ._catalogue import measure_ids
from ._errors import InputTypeError
from ._foreign import frame_columns
from ._progress import reporting
from ._records import Coverage, Difference, Record
from ._rows import Rows, by_id
from ._types import PartitionLike, Progress, Treatment, Unmatched


def _is_label(value: object) -> bool:
    """Whether an element of a collection shows it to be one partition, not a collection of runs."""
    whole = hasattr(value, "communities") or (
        hasattr(value, "__len__") and not isinstance(value, str | bytes | set | frozenset)
    )
    return not (whole or isinstance(value, Iterator)) or getattr(value, "ndim", 1) == 0


def _named_runs(runs: Any) -> tuple[list[Any], list[Any]]:
    named = frame_columns(runs)
    if named is None and isinstance(runs, Iterable) and not isinstance(runs, str):
        named = list(runs.items() if isinstance(runs, Mapping) else enumerate(runs))
    if named is None or any(_is_label(run) for _, run in named[:1]):
        raise InputTypeError(
            "Runs must be a list of partitions, a dict of them by name, a frame's columns or a 2-D array's "
            "rows. For a single partition, use partscore.compare."
        )
    return [name for name, _ in named], [run for _, run in named]


class _Exported:
    _result: _native.Ranking | _native.Pairwise

    def to_csv(self) -> str:
        return self._result.render("csv")

    def to_json(self) -> str:
        return self._result.render("json")

    def to_markdown(self) -> str:
        return self._result.render("markdown")

    def to_latex(self) -> str:
        return self._result.render("latex")

    def __repr__(self) -> str:
        return self._result.render("text").rstrip("\n")


class Run(Record):
    """One run's row. `run["ari"]` and `run.ari` are its scores."""

    name: Any
    n: int
    clusters: int
    classes: int
    scores: dict[str, float | None]
    coverage: Coverage
    notes: list[str]

    def __getitem__(self, measure: str) -> float | None:
        return self.scores[measure]

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("scores", ()):
            raise AttributeError(f"This run has no attribute or score {name!r}.")
        return self.scores[name]


class Ranking(_Exported):
    """Runs by measures. `ranking["ami"]` is a column of scores, and iteration gives the runs in order."""

    _result: _native.Ranking

    def __init__(self, names: list[Any], native: _native.Ranking) -> None:
        self.names, self._result = names, native

    @cached_property
    def runs(self) -> list[Run]:
        def run(name: Any, report: dict[str, Any]) -> Run:
            scores = {score["id"]: score["value"] for score in report["scores"]}
            return Run({**report, "name": name, "scores": scores, "coverage": Coverage(report["coverage"])})

        return list(map(run, self.names, self._result.reports()))

    @property
    def notes(self) -> list[str]:
        return self._result.notes()

    def best(self, measure: str | None = None) -> Run:
        """The best run by this measure, or by the first one scored.

        It is chosen with the ground truth, so its score is an upper bound on any choice made without it.
        """
        return self.runs[self._result.best(measure)]

    def __getitem__(self, measure: str) -> list[float | None]:
        return self._result.column(measure)

    def __iter__(self) -> Iterator[Run]:
        return iter(self.runs)

    def __len__(self) -> int:
        return len(self.names)

    def _rows(self) -> Rows:
        counts = {field: [getattr(run, field) for run in self] for field in ("name", "n", "clusters")}
        return Rows({**counts, **{measure: self[measure] for measure in self.runs[0].scores}})

    def to_pandas(self) -> Any:
        """A frame with a row for each run."""
        return self._rows().to_pandas().set_index("name")

    def _repr_html_(self) -> str:
        return self._rows()._repr_html_() + _native.paragraphs(self.notes)


class Pairwise(_Exported):
    """How well runs agree with each other."""

    _result: _native.Pairwise

    def __init__(self, names: list[Any], native: _native.Pairwise, progress: Progress) -> None:
        self.names, self._result, self._progress = names, native, progress
        fields = native.data()
        self.measure: str = fields["measure"]
        self.matrix: list[list[float | None]] = fields["matrix"]
        """Entry `[i][j]` scores run `i` with run `j` as its ground truth."""
        self.mean: float | None = fields["mean"]
        """The mean off the diagonal."""
        self.run_means: list[float | None] = fields["run_means"]
        self.medoid: Any = None if fields["medoid"] is None else names[fields["medoid"]]
        """The name, or in a list the position, of the run that agrees best with the others."""

    @cached_property
    def stability(self) -> list[float | None] | dict[Any, float | None]:
        """Each item's mean element-centric score over the pairs of runs: by id, or a list by position."""
        with reporting(self._progress) as report:
            values = self._result.stability(report)
        return by_id(self._result.ids(), values)

    def to_pandas(self) -> Any:
        import pandas as pd

        return pd.DataFrame(self.matrix, index=self.names, columns=self.names, dtype="float64")


def compare_many(
    runs: Iterable[Any],
    *,
    gt: PartitionLike,
    measures: str | Iterable[str] | None = None,
    unmatched: Unmatched | None = None,
    missing: Treatment | None = None,
    noise: Treatment | None = None,
    noise_label: Hashable | None = None,
    weights: PartitionLike | None = None,
    progress: Progress = None,
) -> Ranking:
    """Scores many runs against one ground truth, which is prepared once.

    `runs` is a list of partitions, a dict of them by name, a frame's columns or a 2-D array's rows.
    `progress` is True, False or a function of `(done, total)`. The other options are those of `compare`.

    >>> compare_many({"coarse": [0, 0, 0, 0], "fine": [0, 0, 1, 2]}, gt=[0, 0, 1, 1]).best("ami").name
    'fine'
    """
    names, partitions = _named_runs(runs)
    choices = (unmatched, missing, noise, noise_label)
    with reporting(progress) as report:
        native = _native.Ranking(
            list(map(str, names)), [*partitions, gt], weights, choices, measure_ids(measures), report
        )
    return Ranking(names, native)


def pairwise(
    runs: Iterable[Any],
    measure: str = "ami",
    *,
    unmatched: Unmatched | None = None,
    missing: Treatment | None = None,
    noise: Treatment | None = None,
    noise_label: Hashable | None = None,
    progress: Progress = None,
) -> Pairwise:
    """Scores every run against every other. The arguments are those of `compare_many`.

    >>> pairwise([[0, 0, 1, 1], [1, 1, 0, 0], [0, 1, 0, 1]]).matrix[0]
    [1.0, 1.0, -0.5]
    """
    names, partitions = _named_runs(runs)
    choices = (unmatched, missing, noise, noise_label)
    with reporting(progress) as report:
        return Pairwise(
            names, _native.Pairwise(list(map(str, names)), partitions, choices, measure, report), progress
        )


def _replicates(side: Any) -> list[Any]:
    """A side's runs: itself, unless it is a collection of them. A tuple inside it is a label."""
    if getattr(side, "ndim", 1) == 2 or frame_columns(side) is not None:
        return [side] if side.shape[1] == 1 else _named_runs(side)[1]
    if isinstance(side, Iterator):
        side = list(side)
    if isinstance(side, list | tuple | dict) and side:
        first = next(iter(side.values() if isinstance(side, dict) else side))
        if not _is_label(first) and not isinstance(first, tuple):
            return _named_runs(side)[1]
    return [side]


def difference(
    a: PartitionLike,
    b: PartitionLike,
    *,
    gt: PartitionLike,
    measure: str = "ari",
    level: float = _native.DEFAULT_LEVEL,
    unmatched: Unmatched | None = None,
    missing: Treatment | None = None,
    noise: Treatment | None = None,
    noise_label: Hashable | None = None,
    weights: PartitionLike | None = None,
) -> Difference:
    """Whether `a` really scores differently from `b`.

    For two partitions, the interval covers the sampling of items. For a list of replicate runs on
    either side, it covers the variation between runs. The options are those of `compare`.
    """
    first, second = _replicates(a), _replicates(b)
    choices = (unmatched, missing, noise, noise_label)
    return Difference(
        *_native.difference([*first, *second, gt], len(first), weights, choices, measure, level)
    )
