"""The commands and options, with their help. The values are checked where they are used."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from partscore import _native
from partscore._files import as_utf8

EXAMPLES = {
    "score": """\
  partscore score leiden.csv --gt truth.csv
  partscore score runs/*.clu --gt truth.clu --format csv
  partscore score obs.csv --column 'leiden_*' --gt-column cell_type
  partscore score found.tsv --gt truth.tsv --unmatched drop --measure all""",
    "explain": """\
  partscore explain leiden.csv --gt truth.csv
  partscore explain leiden.csv --gt truth.csv --heatmap overlap.svg --flow flow.svg""",
    "pairwise": """\
  partscore pairwise seed1.csv seed2.csv seed3.csv
  partscore pairwise obs.csv --column 'leiden_*' --measure ari""",
    "measures": """\
  partscore measures
  partscore measures --format markdown""",
}

LAYOUTS = """\
A file may be a table (CSV, TSV and the like), one label a line, one cluster a
line, JSON, an Infomap tree, CD-HIT clusters or GML, gzipped or not. Its content
decides, and the output says how it was read. - is standard input."""

# Each has a --gt- twin.
FILE_OPTIONS = {
    "id-column": ("NAME", "the column that identifies the items, or none to match by row order"),
    "layout": ("NAME", "table, labels, clusters, json, tree, cdhit or gml"),
    "header": ("yes|no", "whether the first row names the columns"),
    "separator": ("NAME", "comma, semicolon, tab, space or pipe"),
    "level": ("N", "the depth in an Infomap tree: 1 is the top (default) and -1 the finest"),
    "encoding": ("NAME", "such as windows-1252 (default: UTF-8, or as a byte-order mark says)"),
}

ITEM_OPTIONS = {
    "unmatched": ("drop|singleton", "ids that only one file has"),
    "missing": ("drop|singleton|cluster", "labels that are empty, NA, NaN or null"),
    "case": ("keep|fold", "labels that differ only in letter case"),
    "noise": ("cluster|drop|singleton", "items with the noise label (default: cluster)"),
    "noise-label": ("LABEL", "the label that marks noise (default: -1)"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {_native.printable(message)}\nSee {self.prog} --help.\n")


def _formatter(prog: str) -> argparse.HelpFormatter:
    # Asking the terminal for its width would import shutil on every run.
    return argparse.RawDescriptionHelpFormatter(prog, max_help_position=28, width=80)


def _whole_number(lowest: int) -> Callable[[str], int]:
    def parse(argument: str) -> int:
        if not argument.removeprefix("-").isdecimal() or not lowest <= int(argument) < 2**31:
            raise argparse.ArgumentTypeError(f"expected a whole number from {lowest}, not {argument}")
        return int(argument)

    return parse


def _add_file_options(parser: argparse.ArgumentParser, *, has_gt: bool) -> None:
    kinds = dict.fromkeys(FILE_OPTIONS, as_utf8) | {"level": _whole_number(-1)}
    files = parser.add_argument_group("reading the files")
    files.add_argument(
        "--column",
        action="append",
        type=as_utf8,
        metavar="NAME",
        help="the label column, by name, glob or number; repeat it for several runs",
    )
    for name, (metavar, meaning) in FILE_OPTIONS.items():
        files.add_argument(f"--{name}", type=kinds[name], metavar=metavar, help=meaning)
    if has_gt:
        gt = parser.add_argument_group("reading the ground truth")
        gt.add_argument("--gt", metavar="FILE", help="the ground-truth file")
        meaning = "its label column; with no --gt, a column of the first FILE"
        gt.add_argument("--gt-column", type=as_utf8, metavar="NAME", help=meaning)
        for name, (metavar, _) in FILE_OPTIONS.items():
            gt.add_argument(f"--gt-{name}", type=kinds[name], metavar=metavar, help=f"as --{name}")
        meaning = "its column of whole numbers that say how often each item counts"
        gt.add_argument("--weight-column", type=as_utf8, metavar="NAME", help=meaning)
    items = parser.add_argument_group("choices that change the score (you are asked when one matters)")
    for name, (metavar, meaning) in ITEM_OPTIONS.items():
        items.add_argument(f"--{name}", type=as_utf8, metavar=metavar, help=meaning)


def build_parser() -> argparse.ArgumentParser:
    first_examples = "\n".join(examples.splitlines()[0] for examples in EXAMPLES.values())
    parser = _Parser(
        prog="partscore",
        description="How well two partitions of the same items agree, and where they differ.",
        epilog=f"examples:\n{first_examples}\n\nEach command has its own --help.",
        formatter_class=_formatter,
    )
    parser.add_argument("--version", action="version", version=f"partscore {_native.__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND", prog="partscore")

    def add(name: str, summary: str, operands: str = "") -> argparse.ArgumentParser:
        command = commands.add_parser(
            name,
            help=summary,
            usage=f"partscore {name} {operands}[options]",
            description=f"{summary.capitalize()}.\n\n{LAYOUTS if operands else ''}".strip(),
            epilog=f"examples:\n{EXAMPLES[name]}",
            formatter_class=_formatter,
            allow_abbrev=False,
        )
        meaning = "text (default), json, csv, markdown or latex"
        command.add_argument("--format", default="text", type=as_utf8, metavar="NAME", help=meaning)
        if operands:
            count = 1 if name == "explain" else "+"
            command.add_argument("files", nargs=count, metavar="FILE", help="a partition to judge")
            _add_file_options(command, has_gt="--gt" in operands)
        return command

    def add_measure(command: argparse.ArgumentParser, meaning: str) -> None:
        command.add_argument(
            "--measure", action="append", default=[], type=as_utf8, metavar="ID", help=meaning
        )

    score = add("score", "score partitions against a ground truth", "FILE... --gt FILE ")
    add_measure(score, "a measure to show, or all; repeatable, and the first ranks the runs")

    explain = add("explain", "say which classes were split, merged or recovered", "FILE --gt FILE ")
    meaning = "the most findings in each list (default: 10)"
    explain.add_argument("--top", type=_whole_number(0), default=10, metavar="N", help=meaning)
    explain.add_argument("--heatmap", metavar="FILE", help="save a heat map of the overlaps as SVG")
    explain.add_argument("--flow", metavar="FILE", help="save a flow diagram as SVG")

    pairwise = add("pairwise", "compare partitions with each other", "FILE... ")
    add_measure(pairwise, "the one measure to use (default: ami)")

    add("measures", "list the measures")
    return parser
