"""The examples in the README, the manual and the docstrings run, and print what they show."""

import doctest
import importlib
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest

import partscore
from corpus import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MODULES = ["partscore", *(found.name for found in pkgutil.walk_packages(partscore.__path__, "partscore."))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
# A command, with its continuation lines, and everything up to the next prompt.
COMMAND = re.compile(r"^\$ (partscore\b(?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture
def in_examples(tmp_path, monkeypatch):
    """Paths work as written from examples/ and from the top of the checkout."""
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def run_doctest(test):
    report = []
    doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(test, out=report.append, clear_globs=False)
    if report:
        pytest.fail("".join(report), pytrace=False)


def run_command(command, shown):
    script = f'partscore() {{ {shlex.quote(sys.executable)} -m partscore "$@"; }}; exec 2>&1; {command}'
    run = subprocess.run(["bash", "-c", script], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if not doctest.OutputChecker().check_output(shown, run.stdout, FLAGS):
        pytest.fail(f"$ {command}\nshown:\n{shown}\nprinted:\n{run.stdout}", pytrace=False)
    assert run.returncode == 0 or "error" in shown.lower(), f"$ {command}\n{run.stdout}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_examples(page, in_examples):
    text = page.read_text("utf-8")
    namespace = {}
    for block in BLOCK.finditer(text):
        language, body = block[2], dedent(block[3])
        if language == "pycon":
            line = text.count("\n", 0, block.start(3))
            test = doctest.DocTestParser().get_doctest(body, namespace, page.name, str(page), line)
            run_doctest(test)
            namespace = test.globs
        elif language == "console":
            for command, shown in COMMAND.findall(body):
                run_command(command, shown)
        else:
            assert not body.startswith((">>> ", "$ partscore")), "fence examples as pycon or console"


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("name", [name for name in MODULES if name != "partscore.__main__"])
def test_docstrings(name, in_examples):
    module = importlib.import_module(name)
    for test in doctest.DocTestFinder().find(module, extraglobs={"ps": partscore}):
        run_doctest(test)
