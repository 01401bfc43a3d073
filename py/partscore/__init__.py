"""How well two partitions of the same items agree, and where they differ.

The partition being judged has clusters, and the ground truth (`gt`) has classes.

    ari, ami, nmi, f1, gt_metrics     the common scores, as floats
    compare                           every measure, with intervals, findings and pictures
    compare_many, compare_by          a row of scores for each run, or each group of items
    difference                        whether one run really beats another
    pairwise, flow                    runs against each other
    Hierarchy, sweep                  every threshold of scored pairs, or cut of a dendrogram
    read, read_columns                partitions from files
    from_clusters, from_pairs         partitions from lists of members, or from matched pairs
    Table                             counts that add up, for data that does not fit in memory
    measures                          the list of measures
    partscore.sklearn                 scikit-learn's functions, under their own names

Examples:
    >>> import partscore as ps
    >>> ps.ari([0, 0, 1, 1], ["a", "a", "b", "b"])
    1.0
    >>> ps.compare([0, 0, 1, 1], gt=[0, 1, 0, 1]).ari
    -0.5
"""

from . import _help, _stored
from ._batch import Pairwise, Ranking, compare_by, compare_many, difference, flow, pairwise
from ._catalogue import Measure, measures
from ._comparison import Comparison, compare
from ._errors import AlignmentError, ChoiceError, InputError, InputTypeError, LimitError
from ._explain import Explanation, Matching
from ._files import read, read_columns
from ._groups import from_clusters, from_pairs
from ._hierarchy import Hierarchy
from ._native import __version__
from ._partition import Partition
from ._picture import Picture, Report
from ._records import Chance, Coverage, Difference, Entropies, Interval, Pairs
from ._rows import Rows
from ._scores import ami, ari, f1, gt_metrics, nmi
from ._sweep import Cut, Sweep, sweep
from ._table import Table
from ._unlabelled import Unlabelled

_stored.register()

__all__ = [
    "AlignmentError",
    "Chance",
    "ChoiceError",
    "Comparison",
    "Coverage",
    "Cut",
    "Difference",
    "Entropies",
    "Explanation",
    "Hierarchy",
    "InputError",
    "InputTypeError",
    "Interval",
    "LimitError",
    "Matching",
    "Measure",
    "Pairs",
    "Pairwise",
    "Partition",
    "Picture",
    "Ranking",
    "Report",
    "Rows",
    "Sweep",
    "Table",
    "Unlabelled",
    "__version__",
    "ami",
    "ari",
    "compare",
    "compare_by",
    "compare_many",
    "difference",
    "f1",
    "flow",
    "from_clusters",
    "from_pairs",
    "gt_metrics",
    "measures",
    "nmi",
    "pairwise",
    "read",
    "read_columns",
    "sweep",
]

_help.complete(map(globals().get, __all__))
