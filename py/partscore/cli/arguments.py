"""The commands and options, with their help. The values are checked where they are used."""

import argparse
from typing import Any, NoReturn

from partscore import _native
from partscore._files import as_utf8

EXAMPLES = {
    "score": """\
  partscore score leiden.csv --gt truth.csv
  partscore score runs/*.clu --gt truth.clu --format csv
  partscore score obs.csv --column 'leiden_*' --gt-column cell_type
  partscore score found.tsv --gt truth.tsv --unmatched drop --measure all
  partscore score obs.csv --column leiden --gt-column cell_type --by batch
  partscore score found.csv --gt truth.csv --format html > report.html
  partscore score found.csv --gt truth.csv --intervals --fail-under f1=0.95""",
    "explain": """\
  partscore explain leiden.csv --gt truth.csv
  partscore explain leiden.csv --gt truth.csv --heatmap overlap.svg --flow flow.svg""",
    "sweep": """\
  partscore sweep predictions.csv --gt truth.csv
  partscore sweep pairs.csv --score-column similarity --gt truth.csv --curve curve.svg
  partscore sweep links.csv --layout links --gt matches.csv --gt-layout links --format csv""",
    "difference": """\
  partscore difference new.csv old.csv --gt truth.csv
  partscore difference obs.csv --column leiden --column louvain --gt-column cell_type""",
    "pairwise": """\
  partscore pairwise seed1.csv seed2.csv seed3.csv
  partscore pairwise obs.csv --column 'leiden_*' --measure ari""",
    "measures": """\
  partscore measures
  partscore measures --format markdown""",
}

LAYOUTS = """\
A file may be a table (CSV, TSV and the like), one label a line, one cluster a
line, matched pairs, values as Python or R prints them, JSON, GMT, an
OrthoFinder table, an Infomap tree, CD-HIT clusters, GML, GraphML, GEXF, a
workbook, Parquet, h5ad or npy, gzipped or not. Its content decides, and the
output says how it was read. - is standard input."""

OPTIONS = _native.options()


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {_native.printable(message)}\nSee {self.prog} --help.\n")


def _formatter(prog: str) -> argparse.HelpFormatter:
    # Asking the terminal for its width would import shutil on every run.
    return argparse.RawDescriptionHelpFormatter(prog, max_help_position=28, width=80)


def _count(argument: str) -> int:
    if not argument.isdecimal() or int(argument) >= 2**31:
        raise argparse.ArgumentTypeError(f"expected a whole number from 0, not {argument}")
    return int(argument)


def _add_options(parser: argparse.ArgumentParser, *, has_gt: bool, has_groups: bool) -> None:
    files = parser.add_argument_group("reading the files")
    gt = parser.add_argument_group("reading the ground truth")
    choices = parser.add_argument_group("choices that change the score (you are asked when one matters)")
    if has_gt:
        meaning = "the ground-truth file; without it, --gt-column names a column of the first FILE"
        gt.add_argument("--gt", metavar="FILE", help=meaning)
    for option in OPTIONS:
        is_for_gt = option["twin_of"] is not None or option["topic"] == "gt"
        if (is_for_gt and not has_gt) or (option["topic"] == "groups" and not has_groups):
            continue
        group = gt if is_for_gt else files if option["topic"] in ("file", "together") else choices
        metavar, meaning = _described(option)
        action = "append" if option["takes_several"] else "store"
        group.add_argument(_flag(option["name"]), action=action, type=as_utf8, metavar=metavar, help=meaning)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _described(option: dict[str, Any]) -> tuple[str, str]:
    """The placeholder for an option's value, and its help."""
    words, meaning = option["words"], option["help"] + ("; repeatable" if option["takes_several"] else "")
    if option["is_number"]:
        metavar = "|".join(["N", *words])
    elif 0 < len(words) <= 3:
        metavar = "|".join(words)
    else:
        metavar = "NAME"
        meaning += f": {', '.join(words)}" if words else ""
    return metavar, f"as {_flag(option['twin_of'])}" if option["twin_of"] else meaning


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
        meaning = f"{', '.join(_native.FORMATS)} (default: text)"
        command.add_argument("--format", default="text", type=as_utf8, metavar="NAME", help=meaning)
        if operands:
            count = "+" if "FILE..." in operands else 1
            meaning = "pairs of ids, with a score each" if name == "sweep" else "a partition to judge"
            command.add_argument("files", nargs=count, metavar="FILE", help=meaning)
            _add_options(command, has_gt="--gt" in operands, has_groups=name == "score")
        return command

    def add_measure(command: argparse.ArgumentParser, meaning: str) -> None:
        command.add_argument(
            "--measure", action="append", default=[], type=as_utf8, metavar="ID", help=meaning
        )

    def add_picture(command: argparse.ArgumentParser, flag: str, what: str) -> None:
        command.add_argument(flag, metavar="FILE", help=f"save {what} as .svg, .png or .pdf")

    score = add("score", "score partitions against a ground truth", "FILE... --gt FILE ")
    add_measure(score, "a measure to show, or all; repeatable, and the first ranks the runs")
    meaning = "add a 95%% interval and the level of chance to each leading or named measure"
    score.add_argument("--intervals", action="store_true", help=meaning)
    meaning = "exit with status 1 if any run scores less, as in f1=0.95; repeatable"
    score.add_argument(
        "--fail-under", action="append", default=[], type=as_utf8, metavar="ID=N", help=meaning
    )
    add_picture(score, "--curve", "the scores of the runs")

    explain = add("explain", "say which classes were split, merged or recovered", "FILE --gt FILE ")
    meaning = "the most findings in each list (default: %(default)s)"
    explain.add_argument("--top", type=_count, default=_native.DEFAULT_TOP, metavar="N", help=meaning)
    add_picture(explain, "--heatmap", "a heat map of the overlaps")
    add_picture(explain, "--flow", "a flow diagram")

    sweep = add("sweep", "score matched pairs at every threshold", "FILE --gt FILE ")
    add_measure(sweep, "a measure to show, or all; repeatable, and the first picks the best threshold")
    add_picture(sweep, "--curve", "the scores over the threshold")

    difference = add(
        "difference", "say whether one partition is really better than another", "FILE... --gt FILE "
    )
    add_measure(difference, "the one measure to use (default: ari, f1 with --sample, or onmi for covers)")
    meaning = "the level of the interval (default: %(default)s)"
    difference.add_argument(
        "--confidence", type=float, default=_native.DEFAULT_LEVEL, metavar="P", help=meaning
    )

    pairwise = add("pairwise", "compare partitions with each other", "FILE... ")
    add_measure(pairwise, "the one measure to use (default: ami, or onmi for covers)")
    add_picture(pairwise, "--heatmap", "the matrix")
    add_picture(pairwise, "--flow", "a flow diagram across the runs")

    add("measures", "list the measures")
    return parser
