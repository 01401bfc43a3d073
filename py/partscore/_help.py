"""Completes what `help()` shows, so that a text which several calls share is written once.

Under a docstring's "Args:", a line of bare names stands for those parameters' shared texts. A name there
that the function takes only through `**` joins its displayed signature, which has no annotations. The
functions are not wrapped, so a call costs the same, and `inspect` is not imported.
"""

from collections.abc import Iterable, Iterator, Mapping
from types import FunctionType
from typing import Any

_SHARED = {
    "partition": """The clusters being judged. Labels in a list, array or column go by position.
        A mapping or Series from item to label, a collection of sets, a graph library's
        clustering and a `Partition` go by id.""",
    "gt": """The ground truth, whose groups are called classes, in any form that a partition takes.
        Two inputs with ids are joined by id, in any order.""",
    "runs": """A list of partitions, a dict of them by name, a frame's columns or a 2-D array. A
        partition is a list, array or column of labels, a mapping from item to label, a
        collection of sets, a graph library's clustering or a `Partition`.""",
    "runs_in": """Whether an array's, or an unnamed frame's, runs are its "rows" or its "columns".
        Needed only if the usual way, an array's rows or a frame's columns, gives no fewer
        runs than items.""",
    "weights": "How many items each entry stands for: whole numbers, joined like labels.",
    "average_method": """The mean of the two entropies that scales NMI and AMI: "arithmetic",
        "geometric", "min" or "max".""",
    "measures": """One measure's id, a list of them, or "all"; `partscore.measures()` lists them. By
        default, all but those that need a matching or a fit and, for partitions, those
        that are made for covers.""",
    "intervals": """Whether the exports hold an interval and the level of chance for each leading or
        named measure.""",
    "progress": """True, False, or a function of `(done, total)`. By default a terminal or notebook
        shows progress after a second.""",
    "width": "The most pixels from side to side, from 280 to 1,600.",
    "cluster": "The label of a cluster to show, with its parts, ahead of any other.",
    "gt_class": "Or that of a class.",
    # The choices.
    "unmatched": """For ids on one side only: "drop" leaves them out, and "singleton" makes each a
        cluster of its own on the other side. By default they are an error.""",
    "id_offset": "An integer to add to the partition's ids, or to the number that ends each.",
    "missing": """For labels that are None, NaN, NA or masked: "drop", "singleton", or "cluster" to
        keep them together. By default they are an error.""",
    "noise": """For items with a noise label: "drop", "singleton", or by default "cluster", which
        treats it as any other label.""",
    "noise_label": "The label that marks noise, or a set or list of them. By default -1.",
    "noise_side": """Where that label marks noise: "partition", "gt" or "both". Needed only to drop
        noise, or make singletons of it, when both sides have the label.""",
    "sample": """Says that `gt` holds only some classes, each of them whole: "uniform" if they were
        drawn with equal chance, "by_size" if by drawing items. Pair and B-cubed scores then
        estimate those of the whole partition.""",
    "overlap": """With "keep", an item may lie in several clusters or in none, and `unmatched`,
        `missing` and `noise` may be "unassigned", which keeps items in no cluster. By
        default an overlap is an error.""",
    # How a file is read.
    "source": """A path, an open file, or the file's content as bytes. Only a path lets a large
        binary file be read in part.""",
    "id_column": """The column that identifies the items, a list of columns that do so together or are
        the two ends of pairs, or "none" to go by row order.""",
    "layout": """The layout, where the content does not decide it, such as "table", "labels",
        "clusters", "memberships", "pairs" or "links".""",
    "header": "Whether the first row names the columns.",
    "separator": """What separates the columns: "comma", "semicolon", "tab", "pipe", "space" for any
        run of spaces, or "single_space".""",
    "score_column": 'In a file of pairs, the column whose high values mark matches, or "none".',
    "threshold": "The least score at which a pair is a match.",
    "sheet": "A workbook's sheet, by name or by number from 1.",
    "encoding": "The encoding of a file that is not UTF-8 and has no byte-order mark.",
    "blank_lines": """In a file with no ids, whether all blank lines are "missing" labels, only the
        "inner" ones are, or to "skip" them.""",
    "literal": "Whether to take as written labels that look like lists, measurements or stray text.",
    "repeated_rows": 'With "once", rows that are exact copies, id and all, count once.',
    "case": """Whether to "keep" apart or "fold" labels that differ only in letter case, character
        width, inner spaces, a final full stop or the spelling of a number.""",
}
_TAKES_ANY_KEYWORD = 0x08


def complete(public: Iterable[Any], texts: Mapping[str, str] | None = None, **defaults: object) -> None:
    """Completes functions, and classes' methods, once each.

    `texts` come before the shared ones. `defaults` are those of keywords whose default is not None.
    """
    shared = {**_SHARED, **(texts or {})}
    for value in public:
        for function in _methods(value) if isinstance(value, type) else [value]:
            if isinstance(function, FunctionType) and not hasattr(function, "__text_signature__"):
                names = _fill_in(function, shared)
                function.__text_signature__ = _signature(function, names, defaults)  # type: ignore[attr-defined]


def _methods(kind: type) -> Iterator[FunctionType]:
    """The constructor and the public methods, if they take anything."""
    for name, member in vars(kind).items():
        method = member.__func__ if isinstance(member, classmethod) else member
        if not isinstance(method, FunctionType) or (name[0] == "_" and name != "__init__"):
            continue
        if method.__code__.co_argcount + method.__code__.co_kwonlyargcount > 1:
            yield method


def _fill_in(function: FunctionType, texts: Mapping[str, str]) -> list[str]:
    """Expands the docstring's bare names, and returns every name under "Args:"."""
    before, heading, rest = (function.__doc__ or "").partition("Args:\n")
    if not heading:
        return []
    section, gap, after = rest.partition("\n\n")
    # Python 3.13 takes the common indent off a docstring, and earlier versions leave it.
    indent = section[: len(section) - len(section.lstrip())]
    names, lines = [], []
    for line in section.split("\n"):
        entry = line[len(indent) :]
        if not entry or entry[0] == " ":
            lines.append(line)
        elif ":" in entry:
            names.append(entry.partition(":")[0])
            lines.append(line)
        else:
            for name in entry.split(", "):
                names.append(name)
                lines.append(f"{indent}{name}: " + texts[name].replace("\n    ", "\n" + indent))
    function.__doc__ = "".join([before, heading, "\n".join(lines), gap, after])
    return names


def _signature(function: FunctionType, described: list[str], keyword_defaults: Mapping[str, object]) -> str:
    code = function.__code__
    names = list(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
    positional, given = names[: code.co_argcount], function.__defaults__ or ()
    defaults = dict(zip(positional[::-1], given[::-1], strict=False)) | (function.__kwdefaults__ or {})
    if code.co_flags & _TAKES_ANY_KEYWORD:
        options = {name: keyword_defaults.get(name) for name in described if name not in names}
        # `python -OO` leaves no docstring to name them.
        names += options or [f"**{code.co_varnames[len(names)]}"]
        defaults |= options
    shown = {name: "=..." if value is ... else f"={value!r}" for name, value in defaults.items()}
    parts = [name + shown.get(name, "") for name in names]
    if len(parts) > len(positional) and not parts[len(positional)].startswith("**"):
        parts.insert(len(positional), "*")
    if code.co_posonlyargcount:
        parts.insert(code.co_posonlyargcount, "/")
    return f"({', '.join(parts)})"
