"""What `help()` shows of each public name stands alone, and is true."""

import inspect
import pydoc
import re
import subprocess
import sys
import typing
from functools import cached_property

import pytest

import partscore as ps
import partscore.sklearn
from partscore import _records, _types

NAMED = {name: getattr(ps, name) for name in ps.__all__ if name != "__version__"}
NAMED |= {f"sklearn.{name}": getattr(ps.sklearn, name) for name in ps.sklearn.__all__}
CLASSES = {name: value for name, value in NAMED.items() if inspect.isclass(value)}
FUNCTIONS = {name: value for name, value in NAMED.items() if name not in CLASSES}
MEMBERS = {
    f"{owner}.{name}": getattr(kind, name)
    for owner, kind in CLASSES.items()
    for base in kind.__mro__
    if base.__module__.startswith("partscore")
    for name, member in vars(base).items()
    if name[0] != "_" and (inspect.isroutine(getattr(kind, name)) or isinstance(member, property))
}
CALLS = FUNCTIONS | {
    name: member for name, member in MEMBERS.items() if not isinstance(member, property | cached_property)
}

LABELS, OTHER = [0, 0, 1, 1, 2, 2] * 2, [0, 0, 0, 1, 1, 2] * 2
PAIRS = b"left,right,score\na,b,0.9\nc,d,0.4\n"
TABLE = b"id,cluster\na,1\nb,1\nc,2\n"
# A call to each function that takes its options through `**`.
ARGUMENTS = {
    **dict.fromkeys(["ami", "ari", "f1", "gt_metrics", "nmi"], (({0: 0, 1: 0, 2: 1}, {0: 0, 1: 0}), {})),
    **dict.fromkeys(["flow", "pairwise"], (([LABELS, OTHER],), {})),
    **dict.fromkeys(["read", "read_columns"], ((TABLE,), {})),
    "compare": ((LABELS,), {"gt": OTHER}),
    "compare_by": ((LABELS,), {"gt": OTHER, "by": [0] * 6 + [1] * 6}),
    "compare_many": (([LABELS, OTHER],), {"gt": OTHER}),
    "difference": ((LABELS, OTHER), {"gt": OTHER}),
    "sweep": ((ps.Hierarchy.from_pairs([(0, 1), (1, 2)], [2, 1]),), {"gt": [0, 0, 1]}),
    "Hierarchy.from_file": ((PAIRS,), {}),
    "Table.from_labels": ((LABELS, OTHER), {}),
}
# The options that a call refuses, or that can change nothing in it, so that its help leaves them out.
LEFT_OUT = {
    **{name: {"sample", "overlap"} for name in ("ami", "ari", "gt_metrics", "nmi")},
    "pairwise": {"id_offset", "noise_side", "sample"},
    "flow": {"id_offset", "noise_side", "sample", "overlap"},
    "sweep": {"noise_side", "overlap"},
    "Hierarchy.from_file": {"level", "threshold", "blank_lines", "repeated_rows", "case", "overlap"},
}


def section(value, heading):
    found = re.search(rf"^{heading}:\n((?: +.*\n?)+)", inspect.getdoc(value), re.MULTILINE)
    return found[1] if found else ""


def entries(value, heading):
    lines = re.findall(r"^    (\w[\w, .]*): \S", section(value, heading), re.MULTILINE)
    return [name for line in lines for name in line.split(", ")]


def parameters(function):
    return [name for name in inspect.signature(function).parameters if name != "self"]


def options(function):
    """The keywords that a function takes through `**`, by its annotation."""
    hints = typing.get_type_hints(function).values()
    packed = [typing.get_args(hint)[0] for hint in hints if typing.get_origin(hint) is typing.Unpack]
    return {name for kind in packed for name in typing.get_type_hints(kind)}


@pytest.mark.parametrize("name", NAMED | MEMBERS)
def test_a_public_name_has_a_docstring(name):
    assert (NAMED | MEMBERS)[name].__doc__


@pytest.mark.parametrize("name", CALLS)
def test_a_docstring_names_each_parameter(name):
    call = CALLS[name]
    if name in FUNCTIONS or section(call, "Args"):
        assert entries(call, "Args") == parameters(call)
    else:
        assert [one for one in parameters(call) if f"`{one}`" not in call.__doc__] == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_says_what_it_returns_and_has_an_example(name):
    function = FUNCTIONS[name]
    assert section(function, "Returns")
    assert ">>> " in section(function, "Examples")
    assert set(entries(function, "See Also")) <= {*NAMED, *MEMBERS}


@pytest.mark.parametrize("kind", [ps.Pairs, ps.Difference, *_records.Record.__subclasses__()])
def test_a_record_describes_each_field(kind):
    assert sorted(entries(kind, "Attributes")) == sorted(typing.get_type_hints(kind))


@pytest.mark.parametrize("name", NAMED)
def test_help_shows_no_expanded_types(name):
    page = pydoc.render_doc(NAMED[name], renderer=pydoc.plaintext)
    assert not re.search(r"Unpack|Literal\[|Iterable\[|PathLike|\*\*(choices|options)", page)


def test_every_call_with_options_is_tried():
    assert {name for name, call in CALLS.items() if options(call)} == set(ARGUMENTS)
    assert options(ps.compare) == set(typing.get_type_hints(_types.Choices))


@pytest.mark.parametrize("name", ARGUMENTS)
def test_the_signature_shows_the_options_with_their_defaults(name):
    call, (positional, named) = CALLS[name], ARGUMENTS[name]
    declared = set(typing.get_type_hints(call)) - {"choices", "options", "return"}
    assert set(parameters(call)) == declared | options(call) - LEFT_OUT.get(name, set())
    bound = inspect.signature(call).bind(*positional, **named)
    bound.apply_defaults()
    assert repr(call(*bound.args, **bound.kwargs)) == repr(call(*positional, **named))


def test_a_signature_keeps_its_kinds_and_defaults():
    assert str(inspect.signature(ps.Hierarchy.cut)) == "(self, threshold=None, *, clusters=None)"
    assert str(inspect.signature(ps.Hierarchy.from_pairs)) == "(pairs, scores, items=())"
    assert str(inspect.signature(ps.Hierarchy)) == "(merges, items, is_single=False, /)"


def test_the_import_needs_no_docstrings_and_no_inspect():
    script = """
import sys, partscore.sklearn, partscore as ps
print("inspect" in sys.modules, ps.ari([0, 0, 1], [0, 0, -1], noise="drop"), ps.ari.__doc__)
import inspect
print(inspect.signature(ps.ari), inspect.signature(ps.read))
"""
    run = subprocess.run([sys.executable, "-OO", "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines() == [
        "False 1.0 None",
        "(partition, gt, *, weights=None, **choices) (source, column=None, **options)",
    ]
