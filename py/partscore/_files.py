"""Partitions from files."""

import os
import warnings
from collections.abc import Sequence
from typing import IO, TypeAlias, Unpack

from ._native import Study
from ._partition import FilePartition
from ._types import ReadOptions

Source: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]


def read(source: Source, column: str | int | None = None, **options: Unpack[ReadOptions]) -> FilePartition:
    """Reads a partition from a file. The result goes anywhere a partition goes.

    The content decides the layout: a table, one label a line, one cluster a line, matched pairs, values
    as Python or R prints them, JSON, GMT, an OrthoFinder table, an Infomap tree, CD-HIT clusters, GML,
    GraphML, GEXF, a workbook, Parquet, h5ad or npy, gzipped or not. Ids and labels are text, but ids that
    are all plainly written integers also join integer ids.

    Args:
        source
        column: The label column or node attribute, by name or by number from 1; -1 is the last.
        id_column, layout, header, separator
        level: The depth in an Infomap tree: 1, the default, is the top and -1 the finest.
        score_column, threshold, sheet, encoding, blank_lines, literal, repeated_rows, case
        overlap: With "keep", an item may lie in several clusters.

    Returns:
        A `Partition` with `ids`, `labels`, and a `reading` that says how the file was read.

    Raises:
        ChoiceError: If the file could be read in two ways. It lists the options that settle it.
        InputError: If the file is malformed. It gives the line.

    See Also:
        read_columns: Several label columns of one file.
        Hierarchy.from_file: Scored pairs, to be cut at any threshold.

    Examples:
        >>> truth = ps.read(b"node,club\\n0,red\\n1,red\\n2,blue\\n")
        >>> truth.ids, truth.labels
        (['0', '1', '2'], ['red', 'red', 'blue'])
        >>> ps.ari([{0, 1}, {2}], truth)
        1.0
    """
    [partition] = _read(source, [] if column is None else [column], options, one_run=True).values()
    return partition


def read_columns(
    source: Source, columns: str | Sequence[str | int] = "*", **options: Unpack[ReadOptions]
) -> dict[str, FilePartition]:
    """Reads several label columns of one file, ready for `compare_many` or `pairwise`.

    Args:
        source
        columns: Names, globs or numbers from 1. By default, all that could hold labels.
        id_column, layout, header, separator
        level: The depth in an Infomap tree: 1, the default, is the top and -1 the finest. "all" makes
            each level a run.
        score_column, threshold, sheet, encoding, blank_lines, literal, repeated_rows, case
        overlap: With "keep", an item may lie in several clusters.

    Returns:
        A dict from each column's name to its `Partition`.

    See Also:
        read: One column, and the list of formats.

    Examples:
        >>> list(ps.read_columns(b"cell,k2,k3,type\\na,1,1,B\\nb,1,2,T\\n", "k*"))
        ['k2', 'k3']
    """
    return _read(source, [columns] if isinstance(columns, str) else columns, options, one_run=False)


def _read(
    source: Source, columns: Sequence[str | int], options: ReadOptions, *, one_run: bool
) -> dict[str, FilePartition]:
    study = study_of_file(source, {**options, "column": list(columns)}, one_run=one_run)
    for warning in study.warnings():
        warnings.warn(warning, stacklevel=3)
    [reading] = study.readings()
    return {
        column: FilePartition(study.run(at), reading) for at, column in enumerate(reading["label_columns"])
    }


def study_of_file(
    source: Source, settings: dict[str, object], *, one_run: bool, for_sweep: bool = False
) -> Study:
    name, content = "the data", source
    if isinstance(source, str | os.PathLike):
        content = os.fsdecode(source)
        name = as_utf8(content)
    elif hasattr(source, "read"):
        name, content = as_utf8(str(getattr(source, "name", name))), source.read()
        if isinstance(content, str):
            content, settings["encoding"] = content.encode(), None
    if not isinstance(content, str | bytes):
        raise TypeError(f"Expected a path, an open file or bytes, not {type(source).__name__}.")
    return Study.of_files(
        [(name, content)], None, settings, together=False, one_run=one_run, for_sweep=for_sweep
    )


def as_utf8(text: str) -> str:
    """A file name or an argument as UTF-8, even where the locale could not decode it."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
