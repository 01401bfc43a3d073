"""Many runs at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, Unpack

from . import _native
from ._catalogue import measure_ids
from ._comparison import Comparison
from ._errors import InputError
from ._forms import recognise, sets, take_apart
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
        """The table as CSV text, at full precision."""
        return self._write("csv")

    def to_json(self) -> str:
        """The result as JSON text, at full precision."""
        return self._write("json")

    def to_markdown(self) -> str:
        """The table as Markdown, to four decimals."""
        return self._write("markdown")

    def to_latex(self) -> str:
        """The table as LaTeX, to four decimals."""
        return self._write("latex")

    def report(self) -> Report:
        """The picture and the table as one HTML file. A ranking's also has its best row in full."""
        return Report(self._write("html"))

    def __repr__(self) -> str:
        return self._write("text").rstrip("\n")


class Run(Record):
    """One row of a `Ranking`. `run["ari"]` and `run.ari` are its scores.

    Attributes:
        name: The run's name or position, or the group's label.
        n: The number of items scored.
        clusters: The number of clusters among them.
        classes: The number of classes among them.
        scores: Each measure's value, or None, by id.
        reasons: Why each score that is None has no value.
        coverage: Where the items went.
        notes: What a reader of the scores should know.
    """

    name: Any
    n: int
    clusters: int
    classes: int
    scores: dict[str, float | None]
    reasons: dict[str, str]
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
    """A row of scores for each run or group, as `compare_many` and `compare_by` return it.

    `ranking["ami"]` is a column of scores. Iteration gives the rows in the order of the input, each with
    its `name`, `n`, `clusters`, `scores` and full `comparison`.

    Examples:
        >>> ranking = ps.compare_many([[0, 0, 0, 1], [0, 0, 1, 1]], gt=[0, 0, 1, 1])
        >>> ranking["f1"], ranking.best().name
        ([0.4, 1.0], 1)
    """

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
        self._runs: dict[int, Run] = {}

    def _run(self, row: int) -> Run:
        if row not in self._runs:
            report = self._result.report(row)
            own = {"name": self._names[row], "_compare": partial(self._inputs.compare, row)}
            self._runs[row] = Run(report | own | {"coverage": Coverage(report["coverage"])})
        return self._runs[row]

    @property
    def runs(self) -> list[Run]:
        """The rows, as a list."""
        return list(self)

    @property
    def notes(self) -> list[str]:
        """What a reader of the ranking should know, such as which columns were left out."""
        return self._result.notes()

    def best(self, measure: str | None = None) -> Run:
        """The best row by `measure`, an id, or else by the first one scored. For a distance it is the lowest.

        It is chosen with the ground truth, so its score is an upper bound on any choice made without it.
        """
        return self._run(self._result.best(measure))

    def mean(self, measure: str | None = None) -> float | None:
        """The mean of `measure`, or else of the first one scored, over the rows that have a value.

        Each row counts once, whatever its size.
        """
        return self._result.average(measure)[0]

    def std(self, measure: str | None = None) -> float | None:
        """The standard deviation of `measure`, or else of the first one scored, with n - 1.

        It is None if fewer than two rows have a value.
        """
        return self._result.average(measure)[1]

    def __getitem__(self, measure: str) -> list[float | None]:
        return self._result.column(measure)

    def __iter__(self) -> Iterator[Run]:
        return map(self._run, range(len(self)))

    def __len__(self) -> int:
        return len(self._names)

    def curve(self, *, width: float | None = None) -> Picture:
        """A `Picture` of each row's scores, in the order given or of the number in their names.

        Args:
            width
        """
        return Picture(*self._result.curve(width))

    def to_pandas(self) -> Any:
        """A frame of `n`, `clusters` and the scores, with a row for each run or group, by name."""
        n, clusters = self._result.counts()
        scores = {measure: self[measure] for measure in self._result.measures()}
        rows = Rows({"name": self._names, "n": n, "clusters": clusters, **scores})
        return rows.to_pandas().astype(dict.fromkeys(scores, "float64")).set_index("name")

    def _repr_html_(self) -> str:
        return self._result.html()


class Pairwise(_Exported):
    """How well runs agree with each other, as `pairwise` returns it.

    Attributes:
        measure: The measure's id.
        matrix: Entry `[i][j]` scores run `i` with run `j` as its ground truth.
        mean: The mean off the diagonal.
        run_means: Each row's mean off the diagonal.
        medoid: The name, or in a list the position, of the run that agrees best with the others.

    Examples:
        >>> agreement = ps.pairwise({"a": [0, 0, 1, 1], "b": [1, 1, 0, 0], "c": [0, 0, 0, 1]}, "f1")
        >>> agreement.run_means, agreement.medoid
        ([0.7, 0.7, 0.4], 'a')
    """

    def __init__(self, inputs: Inputs, result: _native.Pairwise, progress: Progress) -> None:
        self._inputs, self._names, self._result, self._progress = inputs, inputs.names, result, progress
        self._write, fields = result.write, result.fields()
        self.measure: str = fields["measure"]
        self.matrix: list[list[float | None]] = fields["matrix"]
        self.mean: float | None = fields["mean"]
        self.run_means: list[float | None] = fields["run_means"]
        self.medoid: Any = None if fields["medoid"] is None else self._names[fields["medoid"]]

    @cached_property
    def stability(self) -> list[float | None] | dict[Any, float | None]:
        """Each item's mean element-centric score over the pairs of runs: by id, or a list by position."""
        with reporting(self._progress) as report:
            values = self._inputs.study.stability(report)
        return by_id(self._inputs.first_ids(), values)

    def heatmap(self, *, width: float | None = None) -> Picture:
        """A `Picture` of the matrix, with like runs together and the medoid marked.

        Args:
            width
        """
        return Picture(*self._result.heatmap(width))

    def to_pandas(self) -> Any:
        """The matrix as a frame, with the runs' names on both axes."""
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

    A frame's columns of measurements or ids, and the ground truth's own, are left out with a note.

    Args:
        runs, gt, measures, weights, progress, runs_in, intervals
        unmatched, id_offset, missing, noise, noise_label, noise_side, sample, overlap

    Returns:
        A `Ranking` with a row for each run, whose scores have the same bits as those of `compare`.

    See Also:
        difference: Whether one run really beats another.
        pairwise: Runs against each other, with no ground truth.

    Examples:
        >>> runs = {"coarse": [0, 0, 0, 0], "fine": [0, 0, 1, 2]}
        >>> ps.compare_many(runs, gt=[0, 0, 1, 1]).best("ami").name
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
        partition, gt
        by: Each item's group, joined like labels. Items whose group is missing form the group None.
        measures, weights, progress, intervals
        unmatched, id_offset, missing, noise, noise_label, noise_side, sample, overlap

    Returns:
        A `Ranking` with a row for each group. Its `mean` and `std` count each group once.

    See Also:
        compare_many: A row for each of several partitions.

    Examples:
        >>> groups = ps.compare_by([0, 0, 1, 0, 1, 1], gt=[0, 0, 1, 0, 0, 1], by=list("xxxyyy"))
        >>> groups.names, groups["f1"], groups.mean("f1")
        (['x', 'y'], [1.0, 0.0], 0.5)
    """
    run = [("", recognise(partition, choices))]
    groups = take_apart(by)
    sets.refuse_nan_parts(groups.labelling.objects())
    inputs = Inputs.of(run, gt=recognise(gt, choices), weights=weights, choices=choices, by=groups)
    return Ranking(inputs, measure_ids(measures), progress, intervals=intervals)


def pairwise(
    runs: Iterable[Any],
    measure: str | None = None,
    *,
    progress: Progress = None,
    runs_in: RunsIn | None = None,
    **choices: Unpack[Choices],
) -> Pairwise:
    """Scores every run against every other, which shows how stable a method is without a ground truth.

    It takes at most 5,000 runs. Noise applies to both runs of a pair.

    Args:
        runs
        measure: A measure's id. By default ami, or for covers onmi.
        progress, runs_in, unmatched, missing, noise, noise_label, overlap

    Returns:
        A `Pairwise`, with the `matrix`, its `mean`, the `medoid` and each item's `stability`.

    See Also:
        compare_many: Runs against a ground truth.
        flow: A picture of how clusters change from run to run.

    Examples:
        >>> ps.pairwise([[0, 0, 1, 1], [1, 1, 0, 0], [0, 1, 0, 1]]).matrix[0]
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

    The runs keep their order. It shows at most 30, with 24 clusters each and the rest as one.

    Args:
        runs, width, progress, runs_in, unmatched, missing, noise, noise_label

    Returns:
        A `Picture`, to show in a notebook or `save`.

    See Also:
        Comparison.flow: One partition against its ground truth.
        pairwise: The scores between runs.

    Examples:
        >>> ps.flow({"k=2": [0, 0, 1, 1], "k=3": [0, 0, 1, 2]}).save("levels.svg")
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
    """Whether `a` really scores differently from `b` against one ground truth.

    For two partitions, the interval covers the sampling of items, or with `sample` of classes. For a list
    of replicate runs on either side, it is Welch's interval for the variation between runs.

    Args:
        a: A partition, such as a list of labels, a mapping from item to label or a collection of
            sets; or a list of replicate runs.
        b: The same for the other side.
        gt
        measure: A measure's id. By default ari, with `sample` f1, and for covers onmi. Two single
            partitions need a pair, information or B-cubed score to get an interval.
        level: The interval's confidence level.
        weights, runs_in
        unmatched, id_offset, missing, noise, noise_label, noise_side, sample, overlap

    Returns:
        A `Difference`: the interval of `a - b`, its `p_value`, and `better`, which is "a", "b" or None.

    See Also:
        Comparison.interval: The interval of one score.

    Examples:
        >>> truth = [0, 0, 1, 1] * 50
        >>> ps.difference(truth, [0, 1, 1, 1] * 50, gt=truth).better
        'a'
    """
    first, second = replicates(a, runs_in, choices), replicates(b, runs_in, choices)
    named = [(name, run) for name, side in (("a", first), ("b", second)) for run in side]
    study, _ = study_of(named, recognise(gt, choices), weights, choices, Purpose.Score)
    fields, text = study.difference(len(first), measure, level)
    return Difference(
        fields | {name: list(map(ClassChange, fields[name])) for name in ("gained", "lost")}, text
    )
