"""What is written in two languages agrees, and no part of the code imports itself in a circle."""

import ast
import re
import typing
from collections import Counter, defaultdict
from graphlib import TopologicalSorter

import pytest

import partscore as ps
from corpus import ROOT
from partscore import _native, _types

PACKAGE = ROOT / "py" / "partscore"
RESULT = ps.compare([0, 0, 1, 1, 2, 2, 2, 3] * 9, gt=[0, 0, 0, 1, 1, 2, 2, 3] * 9)


def assert_no_cycle(imports):
    assert any(imports.values())
    TopologicalSorter({name: used - {name} for name, used in imports.items()}).prepare()


def imported_files(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if not isinstance(node, ast.ImportFrom) or not (node.level or node.module.startswith("partscore")):
            continue
        base = (path.parents[node.level - 1] if node.level else PACKAGE.parent).joinpath(
            *(node.module or "").split(".")
        )
        for alias in node.names:
            places = [
                f"{base / alias.name}.py",
                f"{base / alias.name}.pyi",
                base / alias.name / "__init__.py",
            ]
            places += [f"{base}.py", f"{base}.pyi", base / "__init__.py"]
            yield next(place for place in map(type(path), places) if place.exists())


def test_the_python_package_has_no_import_cycle():
    assert_no_cycle({path: set(imported_files(path)) for path in PACKAGE.rglob("*.py")})


def test_the_cores_folders_have_no_import_cycle():
    source = ROOT / "crates" / "core" / "src"
    texts = defaultdict(str)
    for path in source.rglob("*.rs"):
        part = path.relative_to(source).parts[0].removesuffix(".rs")
        code = re.sub(r"//.*", "", path.read_text().split("#[cfg(test)]")[0])
        texts[part] += "" if path.name == "tests.rs" else code
    # A name that the crate's root hands on belongs to the part that it came from.
    homes = dict.fromkeys(re.findall(r"pub (?:struct|enum|trait|fn) (\w+)", texts["input"]), "input")
    for part, names in re.findall(r"pub use (\w+)::([^;]+);", texts.pop("lib")):
        homes |= dict.fromkeys(re.findall(r"\w+", names), part)
    homes |= {part: part for part in texts}

    def used(text):
        names = " ".join(re.findall(r"crate::(\{[^;]+|\w+)", text))
        return {homes[name] for name in re.findall(r"(?<!::)\b\w+", names) if name in homes}

    assert_no_cycle({part: used(text) for part, text in texts.items()})


def test_a_public_rust_type_name_has_one_meaning():
    crates = [ROOT / "crates" / name / "src" for name in ("core", "io", "render", "study")]
    source = "".join(path.read_text() for crate in crates for path in crate.rglob("*.rs"))
    names = Counter(re.findall(r"^pub(?:\(\w+\))? (?:struct|enum|trait) (\w+)", source, re.MULTILINE))
    assert names["Side"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def listed_words(annotation):
    if typing.get_origin(annotation) is typing.Literal:
        return list(typing.get_args(annotation))
    return [word for part in typing.get_args(annotation) for word in listed_words(part)]


def test_the_keyword_types_are_the_extensions_options():
    typed = typing.get_type_hints(_types.Choices) | typing.get_type_hints(_types.ReadOptions)
    options = {option["name"]: option["words"] for option in _native.options()}
    untyped = {name for name in options if name not in typed and not name.startswith("gt_")}
    assert untyped == {"by", "column", "file_option", "weight_column"}
    assert {name: listed_words(kind) for name, kind in typed.items()} == {
        name: options[name] for name in typed
    }
    assert tuple(listed_words(_types.Mean)) == _native.MEANS


def records_in(value):
    if isinstance(value, list):
        return [record for element in value for record in records_in(element)]
    if not hasattr(value, "to_dict") or not typing.get_type_hints(type(value)):
        return []
    return [value, *records_in([field for name, field in vars(value).items() if not name.startswith("_")])]


@pytest.mark.parametrize(
    "record",
    {
        type(record): record
        for record in records_in(
            [
                RESULT.coverage,
                RESULT.entropies,
                RESULT.interval("ari"),
                RESULT.chance(),
                RESULT.explain(),
                ps.difference([0, 0, 1, 1] * 9, [0, 1, 1, 1] * 9, gt=[0, 0, 1, 2] * 9),
                ps.compare_many([[0, 1]], gt=[0, 1]).runs,
                list(ps.measures()),
            ]
        )
    }.values(),
    ids=lambda record: type(record).__name__,
)
def test_a_record_declares_the_fields_that_the_core_fills_in(record):
    assert set(typing.get_type_hints(type(record))) == set(record.to_dict())
