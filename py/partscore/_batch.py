"""Many runs at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, Unpack

from . import _native
from ._catalogue import measure_ids
from ._comparison import Comparison
from ._errors import InputError
from ._forms import recognise, take_apart
from ._frames import frame_runs
from ._inputs import Inputs
from ._joining import study_of
from ._native import Purpose
from ._picture import Picture, Report
from ._progress import reporting
from ._records import ClassChange, Coverage, Difference, Record
from ._rows import Rows, by_id
from ._runs import named_runs, replicates
from ._types import Choices, PartitionLike, Progress, RunsIn


class _Exported:
    _names: list[Any]
    _write: Callable[[str], str]

    @property
    def names(self) -> list[Any]:
        """The name of each run, which in a list is its position."""
        return list(self._names)

    def to_csv(self) -> str:
        return self._write("csv")

    def to_json(self) -> str:
        return self._write("json")

    def to_markdown(self) -> str:
        return self._write("markdown")

    def to_latex(self) -> str:
        return self._write("latex")

    def report(self) -> Report:
        """The picture and the table as one HTML file. A ranking's also has its best row in full."""
        return Report(self._write("html"))

    def __repr__(self) -> str:
        return self._write("text").rstrip("\n")


class Run(Record):
    """The row of one run or group. `run["ari"]` and `run.ari` are its scores."""

    name: Any
    n: int
    clusters: int
    classes: int
    scores: dict[str, float | None]
    reasons: dict[str, str]
    """Why each score that is None has no value."""
    coverage: Coverage
    notes: list[str]

    @property
    def comparison(self) -> Comparison:
        """Everything that `compare` gives for this row."""
        if "_compare" not in vars(self):
            raise InputError(
                "A row that was pickled alone has no items. Pickle its ranking or its comparison."
            )
        if "_comparison" not in vars(self):
            self._comparison: Comparison = self._compare()
        return self._comparison

    def __getstate__(self) -> dict[str, Any]:
        """Rows stay small, as they pass between processes."""
        return {name: value for name, value in vars(self).items() if name not in ("_compare", "_comparison")}

    def __getitem__(self, measure: str) -> float | None:
        return self.scores[measure]

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("scores", ()):
            raise AttributeError(f"This run has no attribute or score {name!r}.")
        return self.scores[name]


class Ranking(_Exported):
    """Runs or groups by measures. `ranking["ami"]` is a column of scores, and iteration gives the rows."""

    def __init__(
        self,
        inputs: Inputs,
        measures: list[str],
        progress: Progress,
        left_out: Sequence[list[str]] | None = None,
        intervals: bool = False,
    ) -> None:
        self._inputs, self._names, self._measures, self._left_out = inputs, inputs.names, measures, left_out
        self._intervals = intervals
        with reporting(progress) as report:
            self._result = inputs.study.rank(measures, report, intervals=intervals, left_out=left_out)
        self._write = partial(inputs.study.write_ranking, self._result)

    @cached_property
    def _runs(self) -> list[Run]:
        return [
            Run(
                report
                | {
                    "name": name,
                    "coverage": Coverage(report["coverage"]),
                    "_compare": partial(self._inputs.compare, row),
                }
            )
            for row, (name, report) in enumerate(zip(self._names, self._result.reports(), strict=True))
        ]

    @property
    def runs(self) -> list[Run]:
        return list(self._runs)

    @property
    def notes(self) -> list[str]:
        return self._result.notes()

    def best(self, measure: str | None = None) -> Run:
        """The best run by this measure, or by the first one scored.

        It is chosen with the ground truth, so its score is an upper bound on any choice made without it.
        """
        return self._runs[self._result.best(measure)]

    def mean(self, measure: str | None = None) -> float | None:
        """The mean over the rows that have a value. Each counts once, whatever its size."""
        return self._result.average(measure)[0]

    def std(self, measure: str | None = None) -> float | None:
        """The standard deviation over those rows, with n - 1. None for fewer than two."""
        return self._result.average(measure)[1]

    def __getitem__(self, measure: str) -> list[float | None]:
        return self._result.column(measure)

    def __iter__(self) -> Iterator[Run]:
        return iter(self._runs)

    def __len__(self) -> int:
        return len(self._names)

    def curve(self, *, width: float | None = None) -> Picture:
        """The scores of each row, in the order given or, for names such as resolutions, of their numbers."""
        return Picture(*self._result.curve(width))

    def _rows(self) -> Rows:
        counts = {field: [getattr(run, field) for run in self] for field in ("name", "n", "clusters")}
        return Rows({**counts, **{measure: self[measure] for measure in self._runs[0].scores}})

    def to_pandas(self) -> Any:
        """A frame with a row for each run or group."""
        return self._rows().to_pandas().set_index("name")

    def _repr_html_(self) -> str:
        return self._result.html()


class Pairwise(_Exported):
    """How well runs agree with each other."""

    def __init__(self, inputs: Inputs, result: _native.Pairwise, progress: Progress) -> None:
        self._inputs, self._names, self._result, self._progress = inputs, inputs.names, result, progress
        self._write, fields = result.write, result.fields()
        self.measure: str = fields["measure"]
        self.matrix: list[list[float | None]] = fields["matrix"]
        """Entry `[i][j]` scores run `i` with run `j` as its ground truth."""
        self.mean: float | None = fields["mean"]
        """The mean off the diagonal."""
        self.run_means: list[float | None] = fields["run_means"]
        self.medoid: Any = None if fields["medoid"] is None else self._names[fields["medoid"]]
        """The name, or in a list the position, of the run that agrees best with the others."""

    @cached_property
    def stability(self) -> list[float | None] | dict[Any, float | None]:
        """Each item's mean element-centric score over the pairs of runs: by id, or a list by position."""
        with reporting(self._progress) as report:
            values = self._inputs.study.stability(report)
        return by_id(self._inputs.first_ids(), values)

    def heatmap(self, *, width: float | None = None) -> Picture:
        """The matrix, shaded over the range of its values, with like runs together and the medoid marked."""
        return Picture(*self._result.heatmap(width))

    def to_pandas(self) -> Any:
        import pandas as pd

        return pd.DataFrame(
            self._result.fields()["matrix"], index=self._names, columns=self._names, dtype="float64"
        )


def compare_many(
    runs: Iterable[Any],
    *,
    gt: PartitionLike,
    measures: str | Iterable[str] | None = None,
    weights: PartitionLike | None = None,
    progress: Progress = None,
    runs_in: RunsIn | None = None,
    intervals: bool = False,
    **choices: Unpack[Choices],
) -> Ranking:
    """Scores many runs against one ground truth, which is prepared once.

    `runs` is a list of partitions, a dict of them by name, a frame's columns or a 2-D array. An array with
    fewer rows than columns has a run in each row; for any other, `runs_in` says "rows" or "columns".
    A frame's columns of measurements or ids, and the ground truth's own, are left out with a note.
    With `intervals`, the exports hold an interval and the level of chance for each leading or named measure.
    `progress` is True, False or a function of `(done, total)`. The other options are those of `compare`.

    >>> compare_many({"coarse": [0, 0, 0, 0], "fine": [0, 0, 1, 2]}, gt=[0, 0, 1, 1]).best("ami").name
    'fine'
    """
    named = named_runs(runs, runs_in, choices)
    inputs, left_out = frame_runs(
        runs, gt, named, partial(Inputs.of, gt=recognise(gt, choices), weights=weights, choices=choices)
    )
    return Ranking(inputs, measure_ids(measures), progress, left_out, intervals)


def compare_by(
    partition: PartitionLike,
    *,
    gt: PartitionLike,
    by: PartitionLike,
    measures: str | Iterable[str] | None = None,
    weights: PartitionLike | None = None,
    progress: Progress = None,
    intervals: bool = False,
    **choices: Unpack[Choices],
) -> Ranking:
    """Scores each group of items on its own, such as each batch, sample or data set.

    Args:
        partition: the labels being judged.
        gt: the reference labels.
        by: each item's group, joined like labels. Items whose group is missing form the group None.
        measures: as in `compare_many`, like `intervals`. The other options are those of `compare`.

    Returns:
        A ranking with a row for each group. Its `mean` and `std` count each group once.

    >>> ranking = compare_by([0, 0, 1, 0, 1, 1], gt=[0, 0, 1, 0, 0, 1], by=["x"] * 3 + ["y"] * 3)
    >>> ranking.names, ranking["f1"], ranking.mean("f1")
    (['x', 'y'], [1.0, 0.0], 0.5)
    """
    run = [("", recognise(partition, choices))]
    inputs = Inputs.of(run, gt=recognise(gt, choices), weights=weights, choices=choices, by=take_apart(by))
    return Ranking(inputs, measure_ids(measures), progress, intervals=intervals)


def pairwise(
    runs: Iterable[Any],
    measure: str | None = None,
    *,
    progress: Progress = None,
    runs_in: RunsIn | None = None,
    **choices: Unpack[Choices],
) -> Pairwise:
    """Scores every run against every other. The arguments are those of `compare_many`.

    The measure is AMI unless named, or for covers overlapping NMI.

    >>> pairwise([[0, 0, 1, 1], [1, 1, 0, 0], [0, 1, 0, 1]]).matrix[0]
    [1.0, 1.0, -0.5]
    """
    named = named_runs(runs, runs_in, choices)
    inputs = Inputs.of(named, gt=None, weights=None, choices=choices)
    with reporting(progress) as report:
        return Pairwise(inputs, inputs.study.pairwise(measure, report), progress)


def flow(
    runs: Iterable[Any],
    *,
    width: float | None = None,
    progress: Progress = None,
    runs_in: RunsIn | None = None,
    **choices: Unpack[Choices],
) -> Picture:
    """One flow diagram across a series of runs, such as resolutions, levels or time slices.

    The runs keep their order, in at most `width` pixels. The other arguments are those of `pairwise`.
    """
    inputs = Inputs.of(named_runs(runs, runs_in, choices), gt=None, weights=None, choices=choices)
    with reporting(progress) as report:
        return Picture(*inputs.study.flow(width, report))


def difference(
    a: PartitionLike,
    b: PartitionLike,
    *,
    gt: PartitionLike,
    measure: str | None = None,
    level: float = _native.DEFAULT_LEVEL,
    weights: PartitionLike | None = None,
    runs_in: RunsIn | None = None,
    **choices: Unpack[Choices],
) -> Difference:
    """Whether `a` really scores differently from `b`.

    For two partitions, the interval covers the sampling of items. For a list of replicate runs on
    either side, it covers the variation between runs. The options are those of `compare`. The measure is
    ARI unless named. With `sample` it is pair F1, and the interval covers the sampling of classes.
    """
    first, second = replicates(a, runs_in, choices), replicates(b, runs_in, choices)
    named = [(name, run) for name, side in (("a", first), ("b", second)) for run in side]
    study, _ = study_of(named, recognise(gt, choices), weights, choices, Purpose.Score)
    fields, text = study.difference(len(first), measure, level)
    return Difference(
        fields | {name: list(map(ClassChange, fields[name])) for name in ("gained", "lost")}, text
    )
