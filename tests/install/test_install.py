"""A wheel, an sdist and a git URL each install outside the checkout and score the example.

Each environment has only Python: the oldest that is supported or, for the sdist, one without the GIL. Source
builds also get Rust, git and a C toolchain.
"""

import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

import corpus
import oracle

OLDEST_PYTHON = corpus.ROOT / ".env/oldest/bin/python"
FREE_THREADED_PYTHON = corpus.ROOT / ".env/free-threaded/bin/python"
BUILD_TOOLS = ["cargo", "rustc", "git", "cc", "ar", "sh", "uname"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built(pattern):
    (path,) = (path for path in corpus.ROOT.glob(f"dist/{pattern}") if "wasm32" not in path.name)
    return str(path)


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_install_and_score(source, tmp_path, tmp_path_factory):
    run(FREE_THREADED_PYTHON if source == "sdist" else OLDEST_PYTHON, "-m", "venv", tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    requirement = {"wheel": built("*.whl"), "sdist": built("*.tar.gz"), "git": f"git+{corpus.ROOT.as_uri()}"}
    for tool in BUILD_TOOLS if source != "wheel" else []:
        # Not a symbolic link: compilers find their own parts from the path they are called by.
        (programs / tool).write_text(f'#!/bin/sh\nexec "{Path(shutil.which(tool))}" "$@"\n')
        (programs / tool).chmod(0o755)
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYO3", "PYTHON"))
    }
    environment |= {
        "PATH": str(programs),
        # This checks the packaging; optimising it again would only take minutes longer.
        "MATURIN_PEP517_ARGS": "--profile dev",
        "CARGO_PROFILE_DEV_DEBUG": "false",
        "CARGO_TARGET_DIR": str(tmp_path_factory.getbasetemp() / "target"),
    }
    shutil.copytree(corpus.ROOT / "examples/karate", tmp_path, dirs_exist_ok=True)
    outside = {"cwd": tmp_path, "env": environment}

    run(programs / "pip", "install", requirement[source], **outside)
    assert [line.split()[0].split("==")[0] for line in run("pip", "freeze", **outside).splitlines()] == [
        "partscore"
    ]

    expected = corpus.KARATE[0]["scores"]
    for program in (["partscore"], ["python", "-m", "partscore"]):
        printed = run(
            *program, "score", "detected.csv", "--gt", "factions.csv", "--format", "json", **outside
        )
        scores = json.loads(printed)["results"][0]["scores"]
        assert oracle.faults({measure: scores[measure] for measure in expected}, expected) == {}

    if source == "sdist":
        code = "import sys; print(sys._is_gil_enabled()); import partscore; print(sys._is_gil_enabled())"
        assert run("python", "-c", code, **outside).split() == ["False", "True"]


def test_the_wheel_looks_for_no_library_where_it_was_built(tmp_path):
    with zipfile.ZipFile(built("*.whl")) as wheel:
        module = wheel.extract("partscore/_native.abi3.so", tmp_path)
    entries = run("readelf", "--dynamic", module)
    assert "(NEEDED)" in entries
    assert "RPATH" not in entries and "RUNPATH" not in entries


def test_the_package_names_no_folder_of_the_build():
    cargo = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    folders = [corpus.ROOT / "crates", corpus.ROOT / "target", corpus.ROOT / ".env", cargo / "registry"]
    with zipfile.ZipFile(built("*.whl")) as wheel:
        package = b"".join(wheel.read(name) for name in wheel.namelist() if name.startswith("partscore/"))
    assert b"PyInit__native" in package
    assert [folder for folder in folders if bytes(folder) in package] == []


def test_old_releases_of_other_libraries(tmp_path):
    python, locks = tmp_path / "bin/python", corpus.ROOT / "locks"
    run(OLDEST_PYTHON, "-m", "venv", "--without-pip", tmp_path)
    install = ["uv", "pip", "install", "--python", python]
    run(*install, built("*.whl"), "--requirement", locks / "old-libraries.txt")
    run(*install, "pytest", "mpmath", "--constraint", locks / "pypi.txt")
    run(python, "-m", "pytest", "tests/native/test_columns.py", cwd=corpus.ROOT)
