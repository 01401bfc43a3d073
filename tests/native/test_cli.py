"""The command line, as a process."""

import csv
import gzip
import io
import json
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import partscore as ps

COMMAND = [sys.executable, "-m", "partscore"]
FOUND = dict(zip("abcdef", [1, 1, 2, 2, 2, 2], strict=True))
TRUTH = dict(zip("fedcba", "yyyxxx", strict=True))
FILES = {
    "found.csv": "node,cluster\n" + "".join(f"{node},{label}\n" for node, label in FOUND.items()),
    "truth.json": json.dumps(TRUTH),
    "perfect.txt": "x: a b c\ny: d e f\n",
    "part.txt": "a b c\nd e\n",
    "obs.csv": ",k1,k2,type,reads\na,0,0,B,2\nb,0,0,B,2\nc,0,1,T,3\nd,0,-1,T,1\n",
}
SCORE = "score found.csv --gt truth.json"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, terminals or pipes by name")


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.path.dirname(ps.__path__[0]))


def run(arguments, status=0, **options):
    done = subprocess.run([*COMMAND, *arguments.split()], capture_output=True, **options)
    assert done.returncode == status, done.stderr
    return done.stdout.decode(), done.stderr.decode()


def document(arguments, **options):
    return json.loads(run(f"{arguments} --format json", **options)[0])


def test_json_has_the_librarys_bits():
    found = document(SCORE)
    [result] = found["results"]
    assert (found["version"], result["name"], result["n"]) == (1, "found.csv", 6)
    assert result["scores"] == ps.compare(FOUND, gt=TRUTH).scores()
    assert result["scores"]["ari"] == 12 / 37
    assert [file["layout"] for file in found["files"]] == ["table", "json"]


def test_text_leads_with_the_four_and_says_how_files_were_read():
    output, errors = run(SCORE)
    assert [line.split()[0] for line in output.splitlines()[:4]] == ["ari", "ami", "nmi", "f1"]
    assert "0.3243" in output and "Scored 6 items" in output and not errors
    assert 'Read found.csv: comma-separated table, header, ids from "node"' in output


def test_many_files_are_ranked_by_the_first_measure():
    found = document("score found.csv perfect.txt --gt truth.json --measure vi --measure f1")
    assert [list(result["scores"]) for result in found["results"]] == [["vi", "f1"]] * 2
    assert found["best"] == {"run": 1, "measure": "vi", "value": 0}


@pytest.mark.parametrize("gt", ["", "--gt obs.csv"])
def test_columns_of_one_table(gt):
    output, _ = run(f"score obs.csv --column k* {gt} --gt-column type --measure rand --format csv")
    rows = [(row["name"], float(row["rand"])) for row in csv.DictReader(io.StringIO(output))]
    assert rows == [("k1", 2 / 6), ("k2", 5 / 6)]


@pytest.mark.parametrize(
    ("flags", "n"), [("--noise drop", 3), ("--noise drop --noise-label 0", 2), ("--weight-column reads", 8)]
)
def test_flags_that_change_the_items(flags, n):
    assert document(f"score obs.csv --column k2 --gt-column type {flags}")["results"][0]["n"] == n


def test_standard_input():
    [result] = document("score - --gt truth.json", input=gzip.compress(FILES["found.csv"].encode()))[
        "results"
    ]
    assert (result["name"], result["scores"]["ari"]) == ("standard input", 12 / 37)


def test_pairwise():
    found = document("pairwise found.csv truth.json perfect.txt --measure ari")
    assert found["matrix"] == [[1, 12 / 37, 12 / 37], [12 / 37, 1, 1], [12 / 37, 1, 1]]
    assert found["names"][found["medoid"]] == "truth.json"
    assert document("pairwise obs.csv --column k1 --column k2")["measure"] == "ami"


def test_explain_saves_pictures():
    found = document("explain found.csv --gt truth.json --heatmap h.svg --flow f.svg")["explanation"]
    assert (found["false_pairs"], found["missed_pairs"]) == (3, 2)
    heatmap, flow = (ElementTree.parse(name).getroot() for name in ("h.svg", "f.svg"))
    assert heatmap.tag == flow.tag == "{http://www.w3.org/2000/svg}svg"
    assert ElementTree.tostring(heatmap) != ElementTree.tostring(flow)


def test_measures():
    assert [entry["id"] for entry in document("measures")["measures"]] == [one.id for one in ps.measures()]


@pytest.mark.parametrize("format", ["text", "json", "csv", "markdown", "latex"])
def test_labels_stay_text(tmp_path, format):
    labels = ["=1+1", "=1+1", "\x1b[2J<b>é", "\x1b[2J<b>é", "\\input", "\\input"]
    (tmp_path / "odd.json").write_text(json.dumps(dict(zip("abcdef", labels, strict=True))))
    ascii_locale = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output, _ = run(f"explain odd.json --gt odd.json --format {format}", env=ascii_locale)
    forbidden = {"csv": ",=1+1", "markdown": "<b>", "latex": " \\input"}.get(format, "\x1b")
    assert "=1+1" in output and "\x1b" not in output and forbidden not in output


def test_warnings_reach_the_user_in_every_format():
    assert "against itself" in run("score found.csv --gt found.csv")[0]
    assert "against itself" in run("score found.csv --gt found.csv --format csv")[1]


@pytest.mark.parametrize("flags", ["--column gmm --column k2", "--column k2 --file-option p.csv:column=gmm"])
def test_files_may_call_their_labels_differently(tmp_path, flags):
    (tmp_path / "p.csv").write_text("id,gmm,other\na,5,1\nb,5,2\nc,6,1\nd,6,2\n")
    found = document(f"score p.csv obs.csv --gt obs.csv --gt-column type {flags}")
    assert [file["label_columns"] for file in found["files"]] == [["gmm"], ["k2"], ["type"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "examples:"),
        ("score found.csv", "--gt FILE"),
        ("score absent.csv --gt truth.json", "absent.csv: "),
        ("score . --gt truth.json", ".: "),
        ("score part.txt --gt truth.json", "--unmatched drop"),
        ("score obs.csv --gt-column type", "--column k2"),
        ("score found.csv --gt obs.csv --gt-column kind", "--gt-column type"),
        ("score absent.csv --gt truth.json --measure arj", '"arj"'),
        (f"{SCORE} --format xml", '"markdown"'),
        (f"{SCORE} --missing maybe", '"singleton"'),
        (f"{SCORE} --level 99999999999", "whole number"),
        ("explain obs.csv --column k* --gt-column type", "--column k1"),
        ("explain found.csv --gt truth.json --flow found.csv", "overwrite"),
        ("explain found.csv --gt truth.json --flow no/f.svg", "f.svg: "),
        ("pairwise found.csv", "at least two"),
        ("pairwise found.csv truth.json --measure ari --measure ami", "one --measure"),
    ],
)
def test_refusals(arguments, message):
    output, errors = run(arguments, status=2)
    assert message in errors and "Traceback" not in errors and not output


@pytest.mark.parametrize("command", ["score", "explain", "pairwise", "measures"])
def test_help_has_examples(command):
    assert f"examples:\n  partscore {command}" in run(f"{command} --help")[0].replace("\r", "")


@posix_only
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *SCORE.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_ctrl_c_stops_a_read():
    os.mkfifo("slow.csv")
    process = subprocess.Popen(
        [*COMMAND, "score", "slow.csv", "--gt", "truth.json"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # Opening returns once the command has begun to read.
    with open("slow.csv", "wb"):
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", -signal.SIGINT)


@posix_only
def test_a_terminal_hears_of_a_long_read_and_a_huge_file_is_refused_unread():
    with open("huge.csv", "wb") as file:
        file.truncate(5_000_000_000)
    screen, terminal = os.openpty()
    done = subprocess.run([*COMMAND, "score", "huge.csv", "--gt", "truth.json"], stderr=terminal)
    shown = os.read(screen, 1000)
    os.close(terminal)
    os.close(screen)
    assert done.returncode == 2 and shown.startswith(b"Reading 5,000 MB")
    assert "which is the limit" in run("score huge.csv --gt truth.json", status=2)[1]
