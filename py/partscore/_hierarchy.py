"""Clusters that merge step by step."""

import operator
from array import array
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Unpack

from . import _native
from ._errors import AlignmentError, InputError, InputTypeError
from ._files import Source, study_of_file
from ._foreign import is_a
from ._forms import arrays, dendrograms, graphs
from ._forms.numbers import floats
from ._groups import mentions
from ._native import Labelling
from ._partition import Partition
from ._types import ReadOptions


class Hierarchy:
    """Items that merge into ever fewer clusters. `sweep` scores all its cuts, and `cut` gives one.

    `from_pairs`, `from_linkage` and `from_file` make one. Its length is its number of items.

    Examples:
        >>> ps.Hierarchy.from_pairs([("a", "b"), ("b", "c")], [0.9, 0.4])
        <Hierarchy of 3 items, with 3 cuts>
    """

    def __init__(self, merges: _native.Hierarchy, items: Labelling, is_single: bool = False, /) -> None:
        if not isinstance(merges, _native.Hierarchy):
            raise TypeError("Make a Hierarchy with its from_pairs, from_linkage or from_file.")
        self._merges, self._items = merges, items
        self._is_single = is_single
        """Whether the scores were float32, in which 0.9 is a little less than 0.9."""

    @classmethod
    def from_pairs(cls, pairs: Any, scores: Any, items: Any = ()) -> "Hierarchy":
        """A hierarchy from scored pairs. A higher score links sooner, so negate a distance.

        Args:
            pairs: 2-tuples, or an array or frame of two columns. A repeated pair has its highest score,
                and a pair of an item with itself adds only the item.
            scores: One number for each pair, in the same order. NaN is refused.
            items: Ids that may be in no pair, or a ground truth that has them. They come first in a cut.

        Examples:
            >>> pairs = [("a", "b"), ("b", "c")]
            >>> ps.Hierarchy.from_pairs(pairs, [0.9, 0.4], items=list("abcd")).cut(0.5).labels
            [0, 0, 1, 2]
        """
        _check_same_order(pairs, scores)
        _refuse_distances(scores)
        numbers, is_single = floats(scores, "The scores")
        return cls(*_native.Hierarchy.of_pairs(*mentions(pairs, items, items_first=True), numbers), is_single)

    @classmethod
    def from_linkage(cls, Z: Any, ids: Iterable[Hashable] | None = None) -> "Hierarchy":
        """A hierarchy from agglomerative clustering.

        Args:
            Z: SciPy's linkage matrix, a fitted `AgglomerativeClustering` or an igraph dendrogram.
            ids: The items' ids, in their order. Without them, items go by position or vertex name.

        Examples:
            >>> ps.Hierarchy.from_linkage([[0, 1, 0.5, 2], [2, 3, 4.0, 3]]).cut(clusters=2).labels
            [0, 0, 1]
        """
        merges, graph = dendrograms.recognise(Z)
        items = merges.cut(0)
        if ids is None:
            return cls(merges, graphs.with_vertex_names(items, graph))
        if isinstance(ids, str | bytes | Mapping | set | frozenset) or not isinstance(ids, Iterable):
            raise InputTypeError(f"ids must list the items in their order, unlike a {type(ids).__name__}.")
        listed = arrays.as_list(ids)
        merges.check_id_count(len(listed))
        return cls(merges, items.with_ids(listed))

    @classmethod
    def from_file(cls, source: Source, **options: Unpack[ReadOptions]) -> "Hierarchy":
        """A hierarchy from a file of scored pairs: a table with two columns of ids and one of scores.

        Args:
            source
            id_column: The two columns that hold the ends of each pair.
            layout: "pairs" within one set of records, or "links" between two whose ids may be the same.
            header, separator, score_column, sheet, encoding, literal

        Examples:
            >>> ps.Hierarchy.from_file(b"left,right,score\\na,b,0.9\\nc,d,0.4\\n", layout="pairs")
            <Hierarchy of 4 items, with 3 cuts>
        """
        study = study_of_file(source, dict(options), one_run=True, for_sweep=True)
        merges = study.hierarchy()
        assert merges is not None
        return cls(merges, study.run(0))

    def cut(self, threshold: float | None = None, *, clusters: int | None = None) -> Partition:
        """The partition at a threshold, or the one with so many clusters.

        Args:
            threshold: The least score at which a pair links, or the height up to which a linkage merges.
                None, the threshold of a sweep's first row, merges nothing.
            clusters: The number of clusters, in place of a threshold.

        Returns:
            A `Partition` of all the items.
        """
        if clusters is not None and threshold is not None:
            raise InputTypeError("Pass a threshold or a number of clusters, not both.")
        if clusters is not None:
            labels = self._merges.cut_into(operator.index(clusters))
        elif threshold is not None:
            labels = self._merges.cut_at(array("f", [threshold])[0] if self._is_single else threshold)
        else:
            labels = self._merges.cut(0)
        return self._partition(labels)

    def _partition(self, labels: Labelling) -> Partition:
        return Partition(labels.with_ids_of(self._items))

    @property
    def ids(self) -> list[Any] | None:
        """The ids as a list, or None if the items are known by position."""
        return self._items.ids()

    def __len__(self) -> int:
        return self._items.size

    def __repr__(self) -> str:
        return f"<Hierarchy of {len(self):,} items, with {self._merges.cuts:,} cuts>"


def _refuse_distances(scores: Any) -> None:
    name = getattr(scores, "name", None)
    if isinstance(name, str) and _native.names_a_distance(name) and len(scores) and scores.max() > 0:
        raise InputError(
            f"The scores are called {name!r}, but a higher score links sooner. Negate a distance. "
            "If higher is better here, pass scores.to_numpy()."
        )


def _check_same_order(pairs: Any, scores: Any) -> None:
    """Scores go with their pairs by position."""
    if isinstance(pairs, set | frozenset):
        raise InputTypeError("A set of pairs has no order, so the scores cannot follow it. Pass a list.")
    if not is_a(scores, "pandas", "Series", "DataFrame"):
        return
    index = pairs.index if is_a(pairs, "pandas", "Series", "DataFrame") else pairs
    is_comparable = index is not pairs or (is_a(pairs, "pandas", "MultiIndex") and scores.index.nlevels == 2)
    if is_comparable and len(index) == len(scores) and not index.equals(scores.index):
        raise AlignmentError(
            "The pairs and their scores have different indexes. Put them in one order, "
            "or pass scores.to_numpy() if they already are."
        )
